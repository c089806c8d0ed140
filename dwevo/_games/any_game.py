"""Following any game move by move, and checking what it does."""

from __future__ import annotations

import reprlib
from collections.abc import Iterator, Sequence
from math import isfinite
from numbers import Real
from typing import Any

from dwevo._games.common.legality import MAX_SEATS, IllegalMove
from dwevo._games.common.strategies import Strategy, choose, strategy_name
from dwevo._games.protocol import Game, State, require_members
from dwevo._games.snapshot import Snapshot
from dwevo._support.arguments import listed, whole
from dwevo._support.errors import BadInput

Payoffs = tuple[float, ...]


def seat_count(game: Game) -> int:
    require_members(game, Game, "a game")
    return whole(game.players, "the game's players", 1, MAX_SEATS)


def moves_from(
    state: State, strategies: Sequence[Strategy], rng: Any, watched: int = 0
) -> Iterator[tuple[int | None, Any, State]]:
    """Yield each move's seat, its action and the state after it. Chance has None for the two.

    For the first `watched` moves, a `play` that changes its own state is refused.
    """
    require_members(state, State, "a state")
    if state.is_over:
        raise BadInput(
            "this game is over at its start; start() must give a fresh position each time, which "
            "play() leaves as it is"
        )
    last_seat = len(strategies) - 1
    kinds = {type(state)}
    while not state.is_over:
        seat = None
        action = None
        actions = tuple(state.actions())
        if actions:
            seat = whole(state.player, "the state's player", 0, last_seat)
            action = choose(strategies[seat], state, rng)
            if action not in actions:
                raise IllegalMove(
                    f"the strategy {strategy_name(strategies[seat])} chose {action!r}, "
                    f"which is not among {reprlib.repr(actions)}"
                )
        before = Snapshot(state) if watched > 0 else None
        state = state.play(action, rng)
        if before:
            before.require_unchanged()
            watched -= 1
        if type(state) not in kinds:
            require_members(state, State, "a state from play()")
            kinds.add(type(state))
        yield seat, action, state


def stated_payoffs(last: State, seats: int) -> Payoffs | None:
    """Return a finished state's own `payoffs`, if it has them."""
    stated = getattr(last, "payoffs", None)
    if stated is None:
        return None
    if callable(stated):
        raise BadInput("`payoffs` of a state must be a value or a property, not a method")
    # Learning asks this of a million games, so the usual types are tried first.
    payoffs = stated if type(stated) is tuple else listed(stated, "a state's payoffs", MAX_SEATS)
    are_numbers = all(isinstance(x, (int, float, Real)) and isfinite(x) for x in payoffs)
    if len(payoffs) != seats or not are_numbers:
        raise BadInput(f"payoffs are a finite number for each of {seats} seats, not {stated!r:.80}")
    return tuple(map(float, payoffs))


def winner_of(last: State, seats: int) -> int | None:
    """Return the seat that has won, or None if the game is drawn or goes on."""
    if not last.is_over:
        return None
    if hasattr(last, "winner"):
        return None if last.winner is None else whole(last.winner, "the winner", 0, seats - 1)
    payoffs = stated_payoffs(last, seats)
    if payoffs is None:
        raise BadInput(
            f"a finished state needs `winner` or `payoffs`, and {last!r:.80} has neither"
        )
    most = max(payoffs)
    return payoffs.index(most) if payoffs.count(most) == 1 else None


def payoffs_by_winner(winner: int | None, seats: int) -> Payoffs:
    """A win pays 1, and a draw an equal share. Alone, whoever does not win has lost."""
    if winner is None:
        return (1 / seats if seats > 1 else 0.0,) * seats
    return tuple(float(seat == winner) for seat in range(seats))
