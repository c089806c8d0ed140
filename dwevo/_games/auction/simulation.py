"""Many auctions between built-in bidders, in numba."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from dwevo._games.auction.rules import AuctionState, Holding
from dwevo._games.auction.strategies import Bidder
from dwevo._games.common.strategies import Strategy
from dwevo._pieces.contests import verdict
from dwevo._support.jit import inlined, kernel

NO_SALE = -1  # In place of a price, for a die that went to the only player with chips.
DRAWS = 2  # Where drawn games are counted, after the two seats' wins.
_verdict = inlined(verdict)


class Counts(NamedTuple):
    outcomes: np.ndarray  # Each seat's wins, and then the draws.
    prices: np.ndarray  # As in AuctionResult.
    splits: np.ndarray


class _Bidders(NamedTuple):
    """Each seat's strategy, as arrays."""

    is_random: np.ndarray
    chips: np.ndarray  # As in Bidder.
    factor: np.ndarray


def empty_counts(state: AuctionState) -> Counts:
    highest_price = max(state.game.chips, *state.chips)
    return Counts(
        outcomes=np.zeros(DRAWS + 1, np.int64),
        prices=np.zeros(highest_price + 1, np.int64),
        splits=np.zeros(len(state.game.bag) + 1, np.int64),
    )


def play(
    start: AuctionState,
    strategies: Sequence[Strategy],
    keeps_log: bool,
    games: int,
    rng: np.random.Generator,
) -> tuple[Counts, np.ndarray]:
    """Play games from `start`, which has any stacks and starter, but no die drawn.

    Return their counts and, if it is wanted, the log: for each game and each die in its turn, the
    buyer, the price, the die and its face.
    """
    faces = np.array([die.faces for die in start.bag], np.int64)
    bidders = _Bidders(np.ones(2, bool), np.zeros(2), np.zeros(2))
    for seat, strategy in enumerate(strategies):
        if isinstance(strategy, Bidder):
            bidders.is_random[seat] = False
            bidders.chips[seat] = strategy.chips
            bidders.factor[seat] = strategy.factor
    counts = empty_counts(start)
    log = np.zeros((games if keeps_log else 0, len(faces), 4), np.int32)
    _play(faces, start.chips, start.starter, bidders, games, rng, counts, log)
    return counts, log


def last_positions(start: AuctionState, log: np.ndarray) -> Iterator[AuctionState]:
    game = start.game
    hidden = start.bag if game.face_down else start.bag[:0]
    for entries in log:
        chips = list(start.chips)
        hands: list[Holding] = [(), ()]
        sums = [0, 0]
        starter = start.starter
        for buyer, price, die, face in entries.tolist():
            hands[buyer] += (None if game.face_down else start.bag[die],)
            sums[buyer] += face
            if price != NO_SALE:
                chips[buyer] -= price
                starter = 1 - starter
        yield AuctionState(
            game,
            chips=(chips[0], chips[1]),
            hands=(hands[0], hands[1]),
            starter=starter,
            player=starter,
            bag=hidden,
            sums=(sums[0], sums[1]),
        )


@kernel
def _play(
    faces: np.ndarray,
    stacks: tuple[int, int],
    starter: int,
    bidders: _Bidders,
    games: int,
    rng: np.random.Generator,
    counts: Counts,
    log: np.ndarray,
) -> None:
    """Play the games. These bidders ignore the die, so it is drawn and rolled after its sale."""
    pile = np.arange(len(faces))  # The bag is its first `left` dice.
    chips = np.zeros(2, np.int64)
    held = np.zeros(2, np.int64)
    sums = np.zeros(2, np.int64)
    for game in range(games):
        for seat in range(2):
            chips[seat] = stacks[seat]
            held[seat] = 0
            sums[seat] = 0

        for sale in range(len(pile)):
            left = len(pile) - sale
            buyer = 1 if chips[0] == 0 else 0  # A player without chips leaves all to the other.
            bid = NO_SALE
            if chips[0] and chips[1]:
                bidder = (starter + sale) % 2
                price = 0
                while True:
                    stack = chips[bidder]
                    bid = price  # To bid no more is to drop, or to give the die away.
                    if bidders.is_random[bidder]:
                        bid += int(rng.random() * (stack - price + 1))
                    else:
                        limit = bidders.chips[bidder] + bidders.factor[bidder] * 2 * stack / left
                        if price + 1 <= min(limit, stack):
                            bid += 1
                    buyer = bidder if bid > price else 1 - bidder
                    if bid == price or bid >= chips[1 - bidder]:
                        break
                    bidder = 1 - bidder
                    price = bid
                chips[buyer] -= bid
                counts.prices[bid] += 1

            place, side = divmod(int(rng.random() * (6 * left)), 6)
            die = pile[place]
            pile[place] = pile[left - 1]
            pile[left - 1] = die
            sums[buyer] += faces[die, side]
            held[buyer] += 1
            if len(log):
                log[game, sale] = (buyer, bid, die, faces[die, side])

        result = _verdict(sums[0] - sums[1], held[0] - held[1])
        winner = 0 if result > 0 else 1
        counts.outcomes[DRAWS if result == 0 else winner] += 1
        counts.splits[held[0]] += 1
