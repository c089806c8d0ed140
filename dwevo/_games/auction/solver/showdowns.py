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


class Showdowns:
    """Seat 0's chance to win with each hand, by how many dice of each kind it has.

    The lead is a sum over kinds. Each half of the kinds is worked out alone, and one matrix product
    joins every hand of one half to every hand of the other.
    """

    def __init__(self, bag: Bag) -> None:
        self.sub_bags = SubBags(bag)
        spread = sum(max(die.faces) for die in bag)
        if spread > MAX_SPREAD or self.sub_bags.count * spread > 10**9:
            raise BadInput(
                f"face up, the dice's greatest faces may sum to {MAX_SPREAD:,}, or less in a bag "
                "of many kinds; use smaller faces, or --face-down (face_down=True in Python)"
            )
        self.dice = len(bag)

    @cached_property
    def chances(self) -> np.ndarray:
        shape = tuple(size + 1 for size in self.sub_bags.sizes)
        middle = int(np.argmin(abs(np.cumprod(shape) - self.sub_bags.count**0.5))) + 1
        ours, theirs = self._leads(slice(middle)), self._leads(slice(middle, None))
        lead = np.arange(ours.shape[1]) - ours.shape[1] // 2
        # Pad the second half, so that it can be read at minus any lead of the first.
        theirs = np.pad(theirs, ((0, 0), (len(lead), len(lead))))
        above = theirs[:, ::-1].cumsum(axis=1)[:, ::-1]
        level = theirs.shape[1] // 2 - lead
        wins, ties = ours @ above[:, level + 1].T, ours @ theirs[:, level].T
        tie_share = (1 + verdict(0, 2 * self.sizes - self.dice)) / 2
        return wins.reshape(shape) + ties.reshape(shape) * tie_share

    @cached_property
    def sizes(self) -> np.ndarray:
        """How many dice each hand has."""
        return reduce(np.add.outer, (np.arange(size + 1) for size in self.sub_bags.sizes))

    def completions(self, held: list[int], open_dice: list[int], worths: np.ndarray) -> Completions:
        """Every way to add open dice to the hand `held`. `worths` go by kind."""
        box = tuple(slice(h, h + o + 1) for h, o in zip(held, open_dice, strict=True))
        sums = (
            worth * np.arange(count + 1) for worth, count in zip(worths, open_dice, strict=True)
        )
        picks = ([float(comb(count, k)) for k in range(count + 1)] for count in open_dice)
        return Completions(
            self.sizes[tuple(slice(count + 1) for count in open_dice)].ravel(),
            self.chances[box].ravel(),
            reduce(np.add.outer, sums).ravel(),
            reduce(np.multiply.outer, picks, np.ones(())).ravel(),
        )

    def _leads(self, kinds: slice) -> np.ndarray:
        """[hand of these kinds, lead]: the chance of each lead over the rest, 0 in the middle."""
        leads = np.ones((1, 1))
        for faces, size in zip(self.sub_bags.kinds[kinds], self.sub_bags.sizes[kinds], strict=True):
            roll = np.bincount(np.add(faces, max(faces))) / 6
            sums = [np.ones(1)]
            for _ in range(size):
                sums.append(np.convolve(sums[-1], roll))
            splits = [np.convolve(sums[ours], sums[size - ours][::-1]) for ours in range(size + 1)]
            leads = np.array([np.convolve(lead, split) for lead in leads for split in splits])
        return leads
