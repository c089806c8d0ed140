"""Many auctions between built-in bidders, in numba."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dwevo._games.auction.rules import AuctionState
from dwevo._games.auction.strategies import Bidder
from dwevo._games.common.strategies import Strategy
from dwevo._pieces.contests import verdict
from dwevo._support.jit import inlined, kernel

DRAWS = 2  # Where a tally counts drawn games, after the two seats' wins.
_verdict = inlined(verdict)


class Tally(NamedTuple):
    outcomes: np.ndarray
    prices: np.ndarray
    splits: np.ndarray


def empty_tally(state: AuctionState) -> Tally:
    sizes = (3, max(state.game.chips, *state.chips) + 1, len(state.game.bag) + 1)
    return Tally(*(np.zeros(size, np.int64) for size in sizes))


def play(
    start: AuctionState, strategies: Sequence[Strategy], games: int, rng: np.random.Generator
) -> Tally:
    """`start` has any stacks and starter, but no die has been drawn."""
    faces = np.array([die.faces for die in start.bag], np.int64)
    limits = [(s.chips, s.factor) if isinstance(s, Bidder) else (-1, 0) for s in strategies]
    tally = empty_tally(start)
    _play(faces, start.chips, start.starter, np.array(limits, np.float64), games, rng, tally)
    return tally


@kernel
def _play(
    faces: np.ndarray,
    stacks: tuple[int, int],
    starter: int,
    limits: np.ndarray,  # [seat]: a Bidder's chips and factor, or -1 chips for random play
    games: int,
    rng: np.random.Generator,
    tally: Tally,
) -> None:
    """These bidders ignore which die is on offer, so each is rolled as soon as it has an owner."""
    pile = np.arange(len(faces))
    chips, held, sums = np.zeros(2, np.int64), np.zeros(2, np.int64), np.zeros(2, np.int64)
    for _ in range(games):
        chips[0], chips[1], held[:], sums[:] = stacks[0], stacks[1], 0, 0
        for sale in range(len(pile)):
            left = len(pile) - sale
            buyer = 1 if chips[0] == 0 else 0
            if chips[0] and chips[1]:
                bidder, price = (starter + sale) % 2, 0
                while True:
                    stack = chips[bidder]
                    if limits[bidder, 0] < 0:
                        bid = price + int(rng.random() * (stack - price + 1))
                    else:
                        limit = limits[bidder, 0] + limits[bidder, 1] * 2 * stack / left
                        bid = price + (price + 1 <= min(limit, stack))
                    buyer = bidder if bid > price else 1 - bidder
                    if bid == price or bid >= chips[1 - bidder]:
                        break
                    bidder, price = 1 - bidder, bid
                chips[buyer] -= bid
                tally.prices[bid] += 1
            place, side = divmod(int(rng.random() * (6 * left)), 6)
            pile[place], pile[left - 1] = pile[left - 1], pile[place]
            sums[buyer] += faces[pile[left - 1], side]
            held[buyer] += 1
        lead = _verdict(sums[0] - sums[1], held[0] - held[1])
        tally.outcomes[DRAWS if lead == 0 else int(lead < 0)] += 1
        tally.splits[held[0]] += 1
