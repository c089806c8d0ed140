"""Small games with hidden information or scores, and their exact best replies.

Chance is explicit here, as a list of equally likely outcomes, so that a game can be walked whole.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from itertools import permutations, product
from typing import Any

History = tuple[Any, ...]
Player = Callable[[Any], dict[Any, float]]


@dataclass(frozen=True)
class Rules:
    """A game whose state is its history."""

    players: int
    outcomes: Callable[[History], Sequence[Any]]  # Of chance, or empty where a player is to move.
    turn: Callable[[History], tuple[int, Sequence[Any]]]  # The seat, and its actions.
    payoffs: Callable[[History], Sequence[float] | None]
    sees: Callable[[History, int], Hashable]

    def start(self) -> "Position":
        return Position(self, ())

    def view(self, state: "Position") -> Hashable:
        return self.sees(state.history, state.player)


@dataclass(frozen=True)
class Position:
    rules: Rules
    history: History

    @property
    def payoffs(self) -> Sequence[float] | None:
        return self.rules.payoffs(self.history)

    @property
    def is_over(self) -> bool:
        return self.payoffs is not None

    @property
    def player(self) -> int:
        return 0 if self.rules.outcomes(self.history) else self.rules.turn(self.history)[0]

    def actions(self) -> Sequence[Any]:
        return () if self.rules.outcomes(self.history) else self.rules.turn(self.history)[1]

    def play(self, action: Any, rng: Any = None) -> "Position":
        if action is None:
            outcomes = self.rules.outcomes(self.history)
            action = outcomes[int(rng.random() * len(outcomes))]
        return replace(self, history=(*self.history, action))


def _dealt_first(outcomes: Sequence[Any]) -> Callable[[History], Sequence[Any]]:
    return lambda history: () if history else outcomes


def _won_by(seat: int, stake: float = 1) -> tuple[float, float]:
    return (stake, -stake) if seat == 0 else (-stake, stake)


def secrets(rounds: int, needed: int, faces: int = 3) -> Rules:
    """Seat 0 sees a secret and names it, and seat 1 passes. No view holds the score."""

    def payoffs(history: History) -> Sequence[float] | None:
        if len(history) < 3 * rounds:
            return None
        hits = sum(history[at] == history[at + 1] for at in range(0, len(history), 3))
        return _won_by(int(hits < needed))

    return Rules(
        players=2,
        outcomes=lambda history: () if len(history) % 3 else range(faces),
        turn=lambda history: (0, range(faces)) if len(history) % 3 == 1 else (1, ["pass"]),
        payoffs=payoffs,
        sees=lambda history, seat: history[-1] if seat == 0 else None,
    )


def _hands_payoffs(history: History) -> Sequence[float] | None:
    if len(history) < 2:
        return None
    return [(0, 0), _won_by(0), _won_by(1)][(history[0] - history[1]) % 3]


ROCK_PAPER_SCISSORS = Rules(
    2, lambda _: (), lambda history: (len(history), range(3)), _hands_payoffs, lambda *_: None
)


def _with_a_costly_move(history: History) -> Sequence[float] | None:
    if len(history) == 2 and 3 in history:
        return [-500 if hand == 3 else 0 for hand in history]
    return _hands_payoffs(history)


def _with_a_rare_jackpot(history: History) -> Sequence[float] | None:
    if len(history) < 3:
        return None
    return _won_by(0, 1000) if history[2] == 0 else _hands_payoffs(history)


COSTLY_MOVE = replace(
    ROCK_PAPER_SCISSORS, turn=lambda history: (len(history), range(4)), payoffs=_with_a_costly_move
)
RARE_JACKPOT = replace(
    ROCK_PAPER_SCISSORS,
    outcomes=lambda history: range(1000) if len(history) == 2 else (),
    payoffs=_with_a_rare_jackpot,
)


def absent_minded_driver(pays: Sequence[float]) -> Rules:
    """Two exits look alike. `pays` are for taking the first, the second, or neither."""

    def payoffs(history: History) -> Sequence[float] | None:
        has_arrived = "exit" in history or len(history) == 2
        return [pays[history.count("go on")]] if has_arrived else None

    return Rules(1, lambda _: (), lambda _: (0, ("exit", "go on")), payoffs, lambda *_: None)


def _own_card_and_the_bids(history: History, seat: int) -> Hashable:
    return history[0][seat], history[1:]


def _kuhn_payoffs(history: History) -> Sequence[float] | None:
    bets = "".join(history[1:])
    if bets in ("bp", "pbp"):
        return _won_by(bets.index("b"))
    if bets in ("pp", "bb", "pbb"):
        first, second = history[0]
        return _won_by(int(second > first), 2 if "b" in bets else 1)
    return None


KUHN = Rules(
    players=2,
    outcomes=_dealt_first(list(permutations(range(3), 2))),
    turn=lambda history: ((len(history) - 1) % 2, "pb"),
    payoffs=_kuhn_payoffs,
    sees=_own_card_and_the_bids,
)
LIAR = 6  # The bids before it are one 0, one 1, one 2, two 0s and so on. A 2 is wild.


def _liars_turn(history: History) -> tuple[int, Sequence[Any]]:
    bids = history[1:]
    return len(bids) % 2, range(bids[-1] + 1, LIAR + 1) if bids else range(LIAR)


def _liars_payoffs(history: History) -> Sequence[float] | None:
    if len(history) < 3 or history[-1] != LIAR:
        return None
    count, face = divmod(history[-2], 3)
    caller = len(history) % 2
    is_true = sum(die in (face, 2) for die in history[0]) > count
    return _won_by(1 - caller if is_true else caller)


LIARS_DICE = Rules(
    2,
    _dealt_first(list(product(range(3), repeat=2))),
    _liars_turn,
    _liars_payoffs,
    _own_card_and_the_bids,
)


def _solitaire_score(history: History) -> Sequence[float] | None:
    kept = [history[at - 1] for at, step in enumerate(history) if step == "keep"]
    return [sum(kept)] if len(kept) == 3 else None


# Keep three rolls of P, with two rerolls to spend. The view leaves out the score so far.
SOLITAIRE = Rules(
    players=1,
    outcomes=lambda history: () if len(history) % 2 else (3, 2, 1, 0, 0, 0),
    turn=lambda history: (0, ("keep", "reroll") if history.count("reroll") < 2 else ("keep",)),
    payoffs=_solitaire_score,
    sees=lambda history, _: (history[-1], history.count("keep"), history.count("reroll")),
)


def mean_payoff(state: Position, seat: int, player: Player) -> float:
    """Return exactly what a seat gets when the player has every seat."""
    if state.payoffs is not None:
        return state.payoffs[seat]
    steps = _steps(state, player)
    return sum(share * mean_payoff(state.play(step), seat, player) for step, share in steps)


def best_reply(reached: list[tuple[Position, float]], seat: int, player: Player) -> float:
    """Return exactly what the best reply gets from positions that it cannot tell apart."""
    total = 0.0
    by_view = defaultdict(list)
    while reached:
        state, chance = reached.pop()
        if state.payoffs is not None:
            total += chance * state.payoffs[seat]
        elif state.actions() and state.player == seat:
            by_view[state.rules.view(state)].append((state, chance))
        else:
            reached += [(state.play(step), chance * share) for step, share in _steps(state, player)]
    for alike in by_view.values():
        total += max(
            best_reply([(state.play(action), chance) for state, chance in alike], seat, player)
            for action in alike[0][0].actions()
        )
    return total


def _steps(state: Position, player: Player) -> list[tuple[Any, float]]:
    outcomes = state.rules.outcomes(state.history)
    return [(outcome, 1 / len(outcomes)) for outcome in outcomes] or list(player(state).items())


def exploitability(game: Rules, player: Player, payoff_range: float) -> float:
    start = game.start()
    gains = [
        best_reply([(start, 1.0)], seat, player) - mean_payoff(start, seat, player)
        for seat in range(game.players)
    ]
    return sum(gains) / game.players / payoff_range
