"""The showdown for every way to split a bag."""

from functools import cached_property, reduce
from math import comb

import numpy as np

from dwevo._games.auction.solver.bounds import Completions
from dwevo._games.common.sub_bags import SubBags
from dwevo._pieces.bag import Bag
from dwevo._pieces.contests import verdict
from dwevo._support.errors import BadInput

MAX_SPREAD = 2000
_MAX_SUB_BAGS_TIMES_SPREAD = 10**9


class Showdowns:
    """Seat 0's chance to win with each hand, by how many dice of each kind it has.

    The lead is a sum over kinds. Each half of the kinds is worked out alone, and one matrix product
    joins every hand of one half to every hand of the other.
    """

    def __init__(self, bag: Bag) -> None:
        self.sub_bags = SubBags(bag)
        spread = sum(max(die.faces) for die in bag)
        if spread > MAX_SPREAD or self.sub_bags.count * spread > _MAX_SUB_BAGS_TIMES_SPREAD:
            raise BadInput(
                f"face up, the dice's greatest faces may sum to {MAX_SPREAD:,}, or less in a bag "
                "of many kinds; use smaller faces, or --face-down (face_down=True in Python)"
            )
        self.dice = len(bag)

    @cached_property
    def chances(self) -> np.ndarray:
        shape = tuple(size + 1 for size in self.sub_bags.sizes)
        imbalance = abs(np.cumprod(shape) - self.sub_bags.count**0.5)
        middle = int(np.argmin(imbalance)) + 1
        first_half = self._leads(slice(middle))
        second_half = self._leads(slice(middle, None))

        # Pad the second half, so that it can be read at minus any lead of the first.
        first_leads = np.arange(first_half.shape[1]) - first_half.shape[1] // 2
        second_half = np.pad(second_half, ((0, 0), (len(first_leads), len(first_leads))))
        at_least = second_half[:, ::-1].cumsum(axis=1)[:, ::-1]
        cancelling = second_half.shape[1] // 2 - first_leads

        wins = first_half @ at_least[:, cancelling + 1].T
        ties = first_half @ second_half[:, cancelling].T
        extra_dice = self.sizes - (self.dice - self.sizes)
        share_of_ties = (1 + verdict(0, extra_dice)) / 2
        return wins.reshape(shape) + ties.reshape(shape) * share_of_ties

    @cached_property
    def sizes(self) -> np.ndarray:
        """How many dice each hand has."""
        return reduce(np.add.outer, (np.arange(size + 1) for size in self.sub_bags.sizes))

    def completions(self, held: list[int], open_dice: list[int], worths: np.ndarray) -> Completions:
        """Return every way to add open dice to the hand `held`. All three go by kind."""
        added_dice = []
        whole_hands = []
        added_worths = []
        ways = []
        for have, open_count, worth in zip(held, open_dice, worths, strict=True):
            added_dice.append(slice(open_count + 1))
            whole_hands.append(slice(have, have + open_count + 1))
            added_worths.append(worth * np.arange(open_count + 1))
            ways.append([float(comb(open_count, k)) for k in range(open_count + 1)])
        return Completions(
            added=self.sizes[tuple(added_dice)].ravel(),
            chances=self.chances[tuple(whole_hands)].ravel(),
            worths=reduce(np.add.outer, added_worths).ravel(),
            ways=reduce(np.multiply.outer, ways, np.ones(())).ravel(),
        )

    def _leads(self, kinds: slice) -> np.ndarray:
        """Return the chance of each [hand of these kinds, its lead over the rest of them].

        A lead of 0 is in the middle. Reversing a distribution then negates it.
        """
        leads = np.ones((1, 1))
        for faces, size in zip(self.sub_bags.kinds[kinds], self.sub_bags.sizes[kinds], strict=True):
            one_die = np.bincount(np.add(faces, max(faces))) / 6
            sums = [np.ones(1)]
            for _ in range(size):
                sums.append(np.convolve(sums[-1], one_die))
            splits = [np.convolve(sums[ours], sums[size - ours][::-1]) for ours in range(size + 1)]
            leads = np.array([np.convolve(lead, split) for lead in leads for split in splits])
        return leads
