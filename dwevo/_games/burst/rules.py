"""A game of burst and its positions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil
from typing import Any, Self

from dwevo._games.burst.automaton import BURST, Automaton, automaton
from dwevo._games.common.as_data import Places, game_fields, read_rules
from dwevo._games.common.legality import (
    MAX_ROLLS,
    IllegalMove,
    checked_face,
    game_bag,
    game_repr,
    per_seat,
    taken_from,
)
from dwevo._pieces.bag import Bag, less
from dwevo._pieces.die import Dice, Die, DieLike
from dwevo._pieces.matching import place_in_bag
from dwevo._pieces.several import as_list
from dwevo._support.arguments import flag, listed, whole
from dwevo._support.errors import BadInput
from dwevo._support.public import public, public_record, unchecked
from dwevo._support.randomness import Seed, pick, random_stream
from dwevo._support.stored import Fields, Stored, of_type, require

MAX_PLAYERS = 32
MAX_TARGET = 1_000_000
MAX_ZEROS = 30
MAX_HANDFUL = 30

DRAFT: dict[str, Any] = {"target": 30, "zeros": 1, "consecutive": False, "forced": False}
VARIANTS: dict[str, dict[str, Any]] = {
    "ddnb": {},
    "draft": DRAFT,
    "rescue1": DRAFT | {"handful": 2},
    "rescue2": DRAFT | {"zeros": 2},
    "rescue2-row": DRAFT | {"zeros": 2, "consecutive": True},
}


@public
@dataclass(frozen=True, init=False, repr=False)
class Burst(Stored):
    """The rules of a game of burst. The defaults are Dwevo Double Null Burst.

    In a turn, a player draws and rolls dice to add up points, and then banks them. Too many zeros
    burst the turn, and its points are lost.

    Parameters
    ----------
    players : int
        From 2 to 32.
    target : int
        The score to pass.
    bag : Dice, optional
        By default the 29.
    zeros : int
        A turn bursts at this many zeros.
    consecutive : bool
        Those zeros must come in a row.
    forced : bool
        Banking is allowed only straight after a zero.
    handful : int
        The dice that one roll draws. The roll is a zero only if all of them show 0.
    replace : bool
        Dice go back after each roll, and not at the end of the turn.
    exceed : bool
        The winner must pass the target, and not merely reach it.

    Examples
    --------
    >>> dwevo.Burst().goal, dwevo.Burst(target=20, exceed=False).goal
    (51, 20)
    """

    players: int
    target: int
    bag: Bag
    zeros: int
    consecutive: bool
    forced: bool
    handful: int
    replace: bool
    exceed: bool

    def __init__(
        self,
        players: int = 2,
        target: int = 50,
        *,
        bag: Dice | None = None,
        zeros: int = 2,
        consecutive: bool = True,
        forced: bool = True,
        handful: int = 1,
        replace: bool = False,
        exceed: bool = True,
    ) -> None:
        exceed = flag(exceed, "exceed")
        rules = {
            "players": whole(players, "players", 2, MAX_PLAYERS),
            "target": whole(target, "target", 0 if exceed else 1, MAX_TARGET),
            "bag": game_bag(bag),
            "zeros": whole(zeros, "zeros", 1, MAX_ZEROS),
            "consecutive": flag(consecutive, "consecutive"),
            "forced": flag(forced, "forced"),
            "handful": whole(handful, "handful", 1, MAX_HANDFUL),
            "replace": flag(replace, "replace"),
            "exceed": exceed,
        }
        for name, value in rules.items():
            object.__setattr__(self, name, value)
        self._require_playable()

    def __repr__(self) -> str:
        return game_repr(self)

    def _fields(self) -> dict[str, Any]:
        return game_fields(self)

    @classmethod
    def _from_fields(cls, fields: Fields) -> Self:
        return cls(**read_rules(cls, fields))

    @classmethod
    def draft(cls, players: int = 2, target: int = DRAFT["target"], **options: Any) -> Burst:
        """Return the author's first draft of the game: one zero bursts, and banking is free.

        Parameters
        ----------
        players, target : int
            As for `Burst`.
        **options
            Any other argument of `Burst`. `zeros=2` and `handful=2` give the draft's rescues.
        """
        rules: dict[str, Any] = DRAFT | {"target": target} | options
        return cls(players, **rules)

    @property
    def goal(self) -> int:
        """The least score that wins."""
        return self.target + 1 if self.exceed else self.target

    def start(self, scores: Iterable[int] | None = None, player: int = 0) -> BurstState:
        """Set up the start of a turn.

        Parameters
        ----------
        scores : list of int, optional
            Each seat's banked score. By default all are 0.
        player : int
            The seat to move.
        """
        given = [0] * self.players if scores is None else per_seat(scores, "scores", self.players)
        what = "a score that has not yet won"
        checked = tuple(whole(score, what, 0, self.goal - 1) for score in given)
        return BurstState(self, checked, whole(player, "player", 0, self.players - 1), self.bag)

    def _require_playable(self) -> None:
        can_score = sum(any(die.faces) for die in self.bag)
        can_blank = sum(0 in die.faces for die in self.bag)
        if not can_score:
            raise BadInput("nobody can win: every face in the bag is 0; add a die that scores")
        if self.forced and self.replace and can_blank < min(self.handful, len(self.bag)):
            raise BadInput(
                "a turn can never end: banking waits for a zero, which these dice cannot roll; "
                "use --no-forced or --no-replace (forced=False or replace=False in Python)"
            )
        rolls_to_empty = ceil(len(self.bag) / self.handful)
        if self.forced and self.zeros == 1 and (self.replace or can_score < rolls_to_empty):
            raise BadInput(
                "nobody can win: banking waits for a zero, and the first zero bursts; "
                "use more zeros, or --no-forced (forced=False in Python)"
            )


@public_record
@dataclass(frozen=True)
class BurstState(Stored):
    """A position in burst. `Burst.start` makes the first, and each move returns a new one.

    A move that the rules forbid raises `IllegalMove`.

    Attributes
    ----------
    game : Burst
        The rules.
    scores : tuple of int
        Each seat's banked score.
    player : int
        The seat to move.
    bag : Bag
        The dice that are still to be drawn.
    rolls : tuple of (Die, int)
        This turn's dice, each with its face.
    turn_total : int
        This turn's points so far.
    winner : int or None
        The seat that has won.
    just_burst : bool
        Whether the last move burst.

    Examples
    --------
    >>> state = dwevo.Burst().start(scores=(40, 45)).roll("M", 2).roll("Z", 0)
    >>> state.actions(), state.bank().scores
    (('roll', 'bank'), (42, 45))
    """

    game: Burst = field(repr=False)
    scores: tuple[int, ...]
    player: int
    bag: Bag = field(repr=False)
    rolls: tuple[tuple[Die, int], ...] = ()
    turn_total: int = 0
    winner: int | None = None
    just_burst: bool = field(default=False, compare=False, repr=False)
    _phase: int = field(default=0, repr=False)

    def __str__(self) -> str:
        scores = " to ".join(map(str, self.scores))
        text = f"Scores {scores}; {self.game.goal} wins."
        if self.just_burst:
            text = f"Seat {(self.player - 1) % self.game.players} has burst. {text}"
        if self.rolls:
            rolls = ", ".join(f"{die}: {face}" for die, face in self.rolls)
            text += f" Seat {self.player} has rolled {rolls}, for {self.turn_total}."
        return text

    @property
    def is_over(self) -> bool:
        """Whether somebody has won."""
        return self.winner is not None

    @property
    def needs(self) -> tuple[int, ...]:
        """The points that each seat must still bank to win."""
        return tuple(max(self.game.goal - score, 0) for score in self.scores)

    @property
    def zeros(self) -> int:
        """The zeros that count towards a burst."""
        return game_automaton(self.game).phases[self._phase].zeros

    @property
    def dice_to_roll(self) -> int:
        """How many dice the next roll draws, or how many are missing from the one under way."""
        return min(self.game.handful - dice_in_hand(self), len(self.bag))

    @property
    def burst_chance(self) -> Fraction:
        """The exact chance that the next roll bursts."""
        after_a_zero = game_automaton(self.game).next_phase(self._phase, ends_roll=True, face=0)
        if self.is_over or after_a_zero != BURST:
            return Fraction(0)
        return self.bag.zeros(self.dice_to_roll)[self.dice_to_roll]

    def actions(self) -> tuple[str, ...]:
        """List the legal moves.

        Returns
        -------
        tuple of str
            "roll", and "bank" where it is allowed. It is empty after the end.
        """
        if self.is_over:
            return ()
        return ("roll",) if self._bars_banking() else ("roll", "bank")

    def roll(self, die: Dice, face: int | Iterable[int]) -> BurstState:
        """Enter a die that was drawn, and the face that it showed.

        Parameters
        ----------
        die : DieLike, or list of them
            A handful is entered die by die, or as a list.
        face : int, or list of int
            The face of each die.
        """
        if not isinstance(face, Iterable) or isinstance(face, str):
            return self._roll_named(die, face)  # type: ignore[arg-type]

        if isinstance(die, Set):
            raise BadInput("the dice must be a list in the order of their faces, not a set")
        dice = as_list(die)
        faces = listed(face, "faces", MAX_HANDFUL)
        require_open(self)
        if len(dice) != len(faces) or not 0 < len(dice) <= self.dice_to_roll:
            raise IllegalMove(f"this roll takes {self.dice_to_roll} dice, with a face for each")
        state = self
        for key, shown in zip(dice, faces, strict=True):
            state = state._roll_named(key, shown)
        return state

    def bank(self) -> BurstState:
        """Add the turn's points to the score, and end the turn."""
        require_open(self)
        rule = self._bars_banking()
        if rule:
            raise IllegalMove(rule)
        return self._end_turn(self.turn_total)

    def play(self, action: str, rng: Seed = None) -> BurstState:
        """Make a move, and leave the dice and their faces to chance.

        Parameters
        ----------
        action : {"roll", "bank"}
            One of `actions()`.
        rng : Seed, optional
            Where chance comes from.
        """
        if not isinstance(action, str) or action not in ("roll", "bank"):
            raise IllegalMove(f'a move in burst is "roll" or "bank", not {action!r}')
        if action == "bank":
            return self.bank()
        require_open(self)
        source = random_stream(rng)
        state = self
        for _ in range(self.dice_to_roll):
            place, side = divmod(pick(range(6 * len(state.bag)), source), 6)
            state = state._rolled(place, state.bag[place].faces[side])
        return state

    def _bars_banking(self) -> str | None:
        """Return the rule that forbids banking now, if any does."""
        if not self.rolls:
            return "banking is never allowed before the first roll of a turn"
        if dice_in_hand(self):
            return f"a roll is {self.game.handful} dice; enter the rest of them before banking"
        if not game_automaton(self.game).can_bank[self._phase]:
            return "banking is allowed only directly after a zero"
        return None

    def _roll_named(self, key: DieLike, face: int) -> BurstState:
        require_open(self)
        until = "roll" if self.game.replace else "turn"
        place = taken_from(self.bag, key, self.game.bag, f"dice stay out until the {until} ends")
        return self._rolled(place, checked_face(self.bag[place], face))

    def _rolled(self, place: int, face: int) -> BurstState:
        ends_roll = self.dice_to_roll == 1
        phase = game_automaton(self.game).next_phase(self._phase, ends_roll, face)
        if phase == BURST:
            return self._end_turn(0, burst=True)
        total = self.turn_total + face
        bag = self.game.bag if ends_roll and self.game.replace else less(self.bag, place)
        if not bag:  # A turn that empties the bag banks.
            return self._end_turn(total)
        rolls = (*self.rolls, (self.bag[place], face))
        return self._with(bag=bag, rolls=rolls, turn_total=total, just_burst=False, _phase=phase)

    def _end_turn(self, points: int, burst: bool = False) -> BurstState:
        scores = list(self.scores)
        scores[self.player] += points
        has_won = scores[self.player] >= self.game.goal
        return self._with(
            scores=tuple(scores),
            player=self.player if has_won else (self.player + 1) % len(scores),
            bag=self.game.bag,
            rolls=(),
            turn_total=0,
            winner=self.player if has_won else None,
            just_burst=burst,
            _phase=0,
        )

    def _fields(self) -> dict[str, Any]:
        places = Places(self.game.bag)
        return {
            "game": self.game.to_dict(),
            "scores": list(self.scores),
            "player": self.player,
            "bag": list(map(places.of, self.bag)),
            "rolls": [{"die": places.of(die), "face": face} for die, face in self.rolls],
            "turn_total": self.turn_total,
            "winner": self.winner,
            "just_burst": self.just_burst,
        }

    @classmethod
    def _from_fields(cls, fields: Fields) -> BurstState:
        """Start the turn afresh and enter its rolls, so that the rules judge all of it."""
        game = fields.value("game", Burst)
        places = Places(game.bag)
        scores = fields.each("scores", lambda score: of_type(score, "a score", int), MAX_PLAYERS)
        player = fields.of("player", int)
        winner = fields.of("winner", int, None)
        just_burst = fields.of("just_burst", bool)
        rolls = [
            (places.die(roll.get("die")), roll.of("face", int))
            for roll in fields.each("rolls", Fields, MAX_ROLLS)
        ]

        state = game.start([0 if seat == winner else n for seat, n in enumerate(scores)], player)
        if winner is not None:
            require(winner == player and scores[player] >= game.goal, "its winner has not won")
            state = state._end_turn(scores[player])
        for die, face in rolls:
            state = state._with(rolls=())._roll_named(die, face)
            require(state.rolls, "its turn has rolls after its end")

        bag = places.bag_in(fields)
        out = rolls[len(rolls) - dice_in_hand(state) :] if game.replace else rolls
        places.require_same([*bag, *(die for die, _ in out)], game.bag)
        require(fields.of("turn_total", int) == state.turn_total, "its rolls have another total")
        require(not just_burst or (winner is None and not rolls), "its last move cannot have burst")
        return state._with(bag=bag, rolls=tuple(rolls), just_burst=just_burst)

    def _with(self, **changes: Any) -> BurstState:
        return unchecked(BurstState, **(vars(self) | changes))


def game_automaton(game: Burst) -> Automaton:
    return automaton(game.zeros, game.consecutive, game.forced, game.handful)


def current_phase(state: BurstState) -> int:
    """Return where the turn stands in the game's automaton."""
    return state._phase


def dice_in_hand(state: BurstState) -> int:
    """Count the dice already entered of a roll that is under way."""
    return (len(state.game.bag) - len(state.bag)) % state.game.handful


def require_open(state: BurstState) -> None:
    if state.is_over:
        raise IllegalMove("the game is over, and no move is allowed after its end")


def next_dice(state: BurstState) -> Iterator[tuple[BurstState, float]]:
    """Yield the position after each kind of die and face that can come next, with its chance."""
    for kind in state.bag.kinds:
        place = place_in_bag(state.bag, kind[0])
        for face, times in Counter(kind[0].faces).items():
            yield state._rolled(place, face), len(kind) * times / (6 * len(state.bag))
