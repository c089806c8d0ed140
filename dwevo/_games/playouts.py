"""One game at a time on the readable engine, for strategies that only Python can run."""

import reprlib
from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np

from dwevo._games.auction import simulation as auction
from dwevo._games.auction.rules import AuctionState
from dwevo._games.burst.rules import BurstState
from dwevo._games.burst.simulation.compiled import BURSTS, DICE, POINTS, TURNS, WINS, empty_tally
from dwevo._games.common.legality import IllegalMove
from dwevo._games.common.strategies import Strategy, choose, strategy_name
from dwevo._games.protocol import State, require_members
from dwevo._support.arguments import whole
from dwevo._support.errors import BadInput

OurState = TypeVar("OurState", BurstState, AuctionState)
# How a game can end without a winner's seat.
DRAWN = -1
UNFINISHED = -2


def play_burst(
    state: BurstState, strategies: Sequence[Strategy], max_rolls: int, rng: np.random.Generator
) -> np.ndarray:
    """Play one game of burst, and return its tally."""
    tally = empty_tally(state.game.players)
    rolled = 0
    while not state.is_over and rolled < max_rolls:
        seat = state.player
        score = state.scores[seat]
        tally[TURNS, seat] += 1
        while True:
            action = choose(strategies[seat], state, rng)
            dice = state.dice_to_roll if action == "roll" else 0
            if rolled + dice > max_rolls:
                return tally
            state = _moved(state, action, strategies[seat], rng)
            rolled += dice
            tally[DICE, seat] += dice
            if not state.rolls:  # The turn has ended.
                break
        tally[BURSTS, seat] += state.just_burst
        tally[POINTS, seat] += state.scores[seat] - score
    if state.winner is not None:
        tally[WINS, state.winner] += 1
    return tally


def play_auction(
    state: AuctionState, strategies: Sequence[Strategy], rng: np.random.Generator
) -> auction.Tally:
    """Play one auction, and return its tally."""
    tally = auction.empty_tally(state)
    while state.stage != "showdown":
        chips_before = sum(state.chips)
        if state.stage == "draw":
            state = state.play(rng=rng)
        while state.stage == "bid":
            strategy = strategies[state.player]
            state = _moved(state, choose(strategy, state, rng), strategy, rng)
        tally.prices[chips_before - sum(state.chips)] += 1
    winner = state.play(rng=rng).winner
    tally.outcomes[auction.DRAWS if winner is None else winner] += 1
    tally.splits[len(state.hands[0])] += 1
    return tally


def play_any(
    state: State, strategies: Sequence[Strategy], max_moves: int, rng: np.random.Generator
) -> int:
    """Play one game of a user's own, and return the winner, DRAWN or UNFINISHED."""
    require_members(state, State, "a state")
    last_seat = len(strategies) - 1
    kinds = {type(state)}
    for _ in range(max_moves):
        if state.is_over:
            break
        action = None
        actions = tuple(state.actions())
        if actions:
            strategy = strategies[whole(state.player, "the state's player", 0, last_seat)]
            action = choose(strategy, state, rng)
            if action not in actions:
                raise IllegalMove(
                    f"the strategy {strategy_name(strategy)} chose {action!r}, "
                    f"which is not among {reprlib.repr(actions)}"
                )
        state = state.play(action, rng)
        if type(state) not in kinds:
            require_members(state, State, "a state from play()")
            kinds.add(type(state))
    if not state.is_over:
        return UNFINISHED
    return DRAWN if state.winner is None else whole(state.winner, "the winner", 0, last_seat)


def _moved(state: OurState, action: Any, strategy: Strategy, rng: np.random.Generator) -> OurState:
    try:
        return state.play(action, rng)
    except BadInput as error:
        raise IllegalMove(
            f"the strategy {strategy_name(strategy)} chose {action!r}: {error}"
        ) from None
