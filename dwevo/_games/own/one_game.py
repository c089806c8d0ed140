"""Playing one game, and keeping its moves."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from dwevo._games.any_game import moves_from, seat_count, stated_payoffs, winner_of
from dwevo._games.common.legality import MAX_ROLLS, per_seat
from dwevo._games.common.strategies import Strategy
from dwevo._games.own.human import Quit, human, show
from dwevo._games.protocol import Game, State
from dwevo._games.seating import require_fit, require_start
from dwevo._support.arguments import whole
from dwevo._support.public import public_record
from dwevo._support.randomness import Seed, generator, random_stream

_MOST_MOVES = 10**7  # Every state is kept.
_WATCHED = 1000


@public_record
@dataclass(frozen=True)
class Move:
    """One move of a game that `play` played.

    Attributes
    ----------
    player : int or None
        The seat that moved, or None for chance.
    action : object
        What it chose. For chance it is None.

    Examples
    --------
    >>> dwevo.play(dwevo.Burst(), [dwevo.hold_at(5)] * 2, rng=1).moves[0]
    Move(player=0, action='roll')
    """

    player: int | None
    action: Any


@public_record
@dataclass(frozen=True)
class Played:
    """A game that `play` played. Printed, it says how the game ended.

    Attributes
    ----------
    moves : tuple of Move
        In order, with those of chance.
    states : tuple of State
        The first position, and the one after each move.
    winner : int or None
        None if the game was drawn or left unfinished. `states[-1].is_over` tells which.

    Examples
    --------
    >>> played = dwevo.play(dwevo.Burst(), [dwevo.hold_at(5)] * 2, rng=1)
    >>> len(played.states) - len(played.moves), played.states[-1].is_over
    (1, True)
    """

    moves: tuple[Move, ...] = field(repr=False)
    states: tuple[Any, ...] = field(repr=False)
    winner: int | None
    _is_solitaire: bool = field(default=False, kw_only=True, repr=False, compare=False)

    def __str__(self) -> str:
        after = f"after {len(self.moves):,} move{'' if len(self.moves) == 1 else 's'}"
        last = self.states[-1]
        if last.is_over and getattr(last, "payoffs", None) is not None:
            payoffs = ", ".join(f"{float(payoff):g}" for payoff in last.payoffs)
            if len(last.payoffs) == 1:
                return f"The payoff is {payoffs}, {after}."
            after += f", with payoffs of {payoffs}"
        if self.winner is not None:
            return f"Seat {self.winner} wins, {after}."
        if last.is_over:
            return f"A {'loss' if self._is_solitaire else 'draw'}, {after}."
        return f"Unfinished, {after}."


def play(
    game: Game,
    strategies: Iterable[Strategy],
    rng: Seed = None,
    *,
    max_rolls: int = MAX_ROLLS,
    start: State | None = None,
) -> Played:
    """Play one game, and return its moves.

    If `human` has a seat, the last position and the result are printed. A game that the person
    quits is returned as far as it went.

    Parameters
    ----------
    game : Game
        `Burst`, `Auction`, or a game of your own.
    strategies : list of Strategy
        One for each seat.
    rng : Seed, optional
        Where chance comes from.
    max_rolls : int
        The game is left unfinished after so many moves.
    start : State, optional
        The position from which to start.

    Examples
    --------
    >>> dwevo.play(dwevo.Auction(), [dwevo.bid_up_to(2), dwevo.bid_up_to(0)], rng=1).winner
    0
    """
    seated = per_seat(strategies, "strategies", seat_count(game))
    for strategy in seated:
        require_fit(strategy, game)
    max_moves = whole(max_rolls, "max_rolls", 1, _MOST_MOVES)
    source = _chance_for_games(rng)
    require_start(start, game)
    has_a_person = any(strategy is human for strategy in seated)

    moves = []
    states = [game.start() if start is None else start]
    try:
        for seat, action, state in islice(
            moves_from(states[0], seated, source, _WATCHED), max_moves
        ):
            moves.append(Move(seat, action))
            states.append(state)
    except Quit:
        pass  # What was played so far is still worth having.

    if states[-1].is_over:
        stated_payoffs(states[-1], len(seated))  # It refuses unsound ones.
    winner = winner_of(states[-1], len(seated))
    played = Played(tuple(moves), tuple(states), winner, _is_solitaire=len(seated) == 1)
    if has_a_person:
        if states[-1].is_over:
            show(states[-1])
        print(played)
    return played


def _chance_for_games(rng: Seed) -> Seed:
    """Games get NumPy's generator, as in `simulate`. A light install has only the standard one."""
    try:
        return generator(rng)
    except ImportError:
        return random_stream(rng)
