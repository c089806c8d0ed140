"""A worth for each die, such that their sum comes close to a hand's chance in the showdown.

The fit is for hands of half the bag, rounded up, where close games end, and keeps the greatest
residue small. Kinds of nearly equal worth are merged into groups, until the sub-bags are few.
"""

from itertools import pairwise
from math import prod
from typing import NamedTuple

import numpy as np

from dwevo._games.auction.solver.showdowns import Showdowns

_ROUNDS = 150
_SAMPLE = 4000  # Hands with the greatest weights, which are all that the later rounds need.


class Worths(NamedTuple):
    group_of: np.ndarray  # [kind]
    sizes: tuple[int, ...]  # [group]
    worths: np.ndarray  # [group], in chance to win

    def by_group(self, counts: list[int]) -> np.ndarray:
        return np.bincount(self.group_of, counts).astype(int)


def fit_worths(showdowns: Showdowns, most_sub_bags: int) -> Worths:
    is_close = showdowns.sizes == (showdowns.dice + 1) // 2
    hands, chances = np.argwhere(is_close).astype(float), showdowns.chances[is_close]
    sizes = np.array(showdowns.sub_bags.sizes)
    worths = _least_greatest_residue(hands, chances)
    groups = [[kind] for kind in np.argsort(worths, kind="stable")]

    def spread(kinds: list[int]) -> float:
        """What the residues may gain when these kinds share one worth."""
        each = np.repeat(worths[kinds], sizes[kinds])
        return float(abs(each - np.median(each)).sum())

    while len(groups) > 1 and prod(sizes[kinds].sum() + 1 for kinds in groups) > most_sub_bags:
        costs = [spread(a + b) - spread(a) - spread(b) for a, b in pairwise(groups)]
        at = int(np.argmin(costs))
        groups[at : at + 2] = [groups[at] + groups[at + 1]]
    members = np.array([np.isin(range(len(sizes)), kinds) for kinds in groups]).T
    shared = _least_greatest_residue(hands @ members, chances)
    return Worths(members.argmax(axis=1), tuple((sizes @ members).tolist()), shared - shared.mean())


def _least_greatest_residue(hands: np.ndarray, chances: np.ndarray) -> np.ndarray:
    """Lawson's method: least squares, each round stressing the hands that the last one missed."""
    weights = np.ones(len(hands))
    for number in range(_ROUNDS):
        weighted = hands.T * weights
        worths = np.linalg.lstsq(weighted @ hands, weighted @ chances, rcond=None)[0]
        weights = weights * (abs(chances - hands @ worths) + 1e-15)
        weights /= weights.sum()
        if number == _ROUNDS // 5:
            kept = np.argsort(-weights, kind="stable")[:_SAMPLE]
            hands, chances, weights = hands[kept], chances[kept], weights[kept]
    return worths
