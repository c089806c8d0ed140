"""One game at a time on the readable engine, for strategies that only Python can run."""

from collections.abc import Sequence
from itertools import islice
from typing import Any, TypeVar

import numpy as np

from dwevo._games.any_game import moves_from
from dwevo._games.auction import simulation as auction
from dwevo._games.auction.rules import AuctionState
from dwevo._games.burst.rules import BurstState
from dwevo._games.burst.simulation.compiled import BURSTS, DICE, POINTS, TURNS, WINS, empty_counts
from dwevo._games.common.legality import IllegalMove
from dwevo._games.common.strategies import Strategy, choose, strategy_name
from dwevo._games.protocol import State
from dwevo._support.errors import BadInput

OurState = TypeVar("OurState", BurstState, AuctionState)


def play_burst(
    state: BurstState, strategies: Sequence[Strategy], max_rolls: int, rng: np.random.Generator
) -> tuple[np.ndarray, BurstState]:
    """Play one game of burst, and return its counts and its last position."""
    counts = empty_counts(state.game.players)
    rolled = 0
    while not state.is_over and rolled < max_rolls:
        seat = state.player
        score = state.scores[seat]
        counts[TURNS, seat] += 1
        while True:
            action = choose(strategies[seat], state, rng)
            dice = state.dice_to_roll if action == "roll" else 0
            if rolled + dice > max_rolls:
                return counts, state
            state = _moved(state, action, strategies[seat], rng)
            rolled += dice
            counts[DICE, seat] += dice
            if not state.rolls:  # The turn has ended.
                break
        counts[BURSTS, seat] += state.just_burst
        counts[POINTS, seat] += state.scores[seat] - score
    if state.winner is not None:
        counts[WINS, state.winner] += 1
    return counts, state


def play_auction(
    state: AuctionState, strategies: Sequence[Strategy], rng: np.random.Generator
) -> tuple[auction.Counts, AuctionState]:
    """Play one auction, and return its counts and its last position."""
    counts = auction.empty_counts(state)
    while state.stage != "showdown":
        chips_before = sum(state.chips)
        if state.stage == "draw":
            state = state.play(rng=rng)
        while state.stage == "bid":
            strategy = strategies[state.player]
            state = _moved(state, choose(strategy, state, rng), strategy, rng)
        counts.prices[chips_before - sum(state.chips)] += 1
    last = state.play(rng=rng)
    winner = last.winner
    counts.outcomes[auction.DRAWS if winner is None else winner] += 1
    counts.splits[len(state.hands[0])] += 1
    return counts, last


def play_any(
    state: State, strategies: Sequence[Strategy], max_moves: int, rng: np.random.Generator
) -> tuple[int, State]:
    """Play one game of a user's own, and return how many moves it took and its last position."""
    length = 0
    last = state
    for _, _, after in islice(moves_from(state, strategies, rng), max_moves):
        length += 1
        last = after
    return length, last


def _moved(state: OurState, action: Any, strategy: Strategy, rng: np.random.Generator) -> OurState:
    try:
        return state.play(action, rng)
    except BadInput as error:
        raise IllegalMove(
            f"the strategy {strategy_name(strategy)} chose {action!r}: {error}"
        ) from None
