"""One game at a time on the readable engine, for strategies that only Python can run."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np

from dwevo._games.auction import simulator as auction
from dwevo._games.auction.rules import Auction, AuctionState
from dwevo._games.burst.rules import Burst, BurstState
from dwevo._games.burst.simulation.compiled import BURSTS, POINTS, ROLLS, TURNS, WINS, empty_tally
from dwevo._games.common.legality import IllegalMove
from dwevo._games.common.strategies import Strategy, choose, name_of
from dwevo._support.errors import BadInput

State = TypeVar("State", BurstState, AuctionState)


def play_burst(
    game: Burst, strategies: Sequence[Strategy], max_rolls: int, rng: np.random.Generator
) -> np.ndarray:
    tally = empty_tally(game.players)
    state, rolled = game.start(), 0
    while not state.is_over and rolled < max_rolls:
        seat, score = state.player, state.scores[state.player]
        tally[TURNS, seat] += 1
        while True:
            action = choose(strategies[seat], state, rng)
            dice = state.dice_to_roll if action == "roll" else 0
            if rolled + dice > max_rolls:
                return tally
            state = _moved(state, action, strategies[seat], rng)
            rolled += dice
            tally[ROLLS, seat] += dice
            if not state.rolls:
                break
        tally[BURSTS, seat] += state.just_burst
        tally[POINTS, seat] += state.scores[seat] - score
    if state.winner is not None:
        tally[WINS, state.winner] += 1
    return tally


def play_auction(
    game: Auction, strategies: Sequence[Strategy], rng: np.random.Generator
) -> auction.Tally:
    tally = auction.empty_tally(game)
    state = game.start()
    while state.stage == "draw":
        chips = sum(state.chips)
        state = state.play(rng=rng)
        while state.stage == "bid":
            strategy = strategies[state.player]
            state = _moved(state, choose(strategy, state, rng), strategy, rng)
        tally.prices[chips - sum(state.chips)] += 1
    winner = state.play(rng=rng).winner
    tally.outcomes[auction.DRAWN if winner is None else winner] += 1
    tally.splits[len(state.hands[0])] += 1
    return tally


def _moved(state: State, action: Any, strategy: Strategy, rng: np.random.Generator) -> State:
    try:
        return state.play(action, rng)
    except BadInput as error:
        raise IllegalMove(f"the strategy {name_of(strategy)} chose {action!r}: {error}") from None
