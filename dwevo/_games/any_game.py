"""Following any game move by move, and checking what it does."""

from __future__ import annotations

import reprlib
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from dwevo._games.common.legality import MAX_SEATS, IllegalMove
from dwevo._games.common.strategies import Strategy, choose, strategy_name
from dwevo._games.protocol import Game, State, require_members
from dwevo._support.arguments import whole

if TYPE_CHECKING:
    import numpy as np


def seat_count(game: Game) -> int:
    require_members(game, Game, "a game")
    return whole(game.players, "the game's players", 1, MAX_SEATS)


def moves_from(
    state: State, strategies: Sequence[Strategy], rng: np.random.Generator
) -> Iterator[tuple[int | None, Any, State]]:
    """Yield each move's seat, its action and the state after it. Chance has None for the two."""
    require_members(state, State, "a state")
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
        state = state.play(action, rng)
        if type(state) not in kinds:
            require_members(state, State, "a state from play()")
            kinds.add(type(state))
        yield seat, action, state


def winner_of(last: State, seats: int) -> int | None:
    """Return the seat that has won, or None if the game is drawn or goes on."""
    if not last.is_over or last.winner is None:
        return None
    return whole(last.winner, "the winner", 0, seats - 1)
