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
_ROUNDS_WITH_ALL_HANDS = 30
_SAMPLE = 4000  # Hands with the greatest weights, which are all that the later rounds need.


class Worths(NamedTuple):
    group_of: np.ndarray  # [kind]
    sizes: tuple[int, ...]  # [group]
    worths: np.ndarray  # [group], in chance to win

    def by_group(self, counts: list[int]) -> np.ndarray:
        return np.bincount(self.group_of, counts).astype(int)


def fit_worths(showdowns: Showdowns, most_sub_bags: int) -> Worths:
    is_close = showdowns.sizes == (showdowns.dice + 1) // 2
    hands = np.argwhere(is_close).astype(float)  # [hand, kind]
    chances = showdowns.chances[is_close]
    sizes = np.array(showdowns.sub_bags.sizes)

    groups = _merge_kinds(_minimax_fit(hands, chances), sizes, most_sub_bags)
    is_member = np.array([np.isin(range(len(sizes)), kinds) for kinds in groups]).T  # [kind, group]
    worths = _minimax_fit(hands @ is_member, chances)
    return Worths(
        group_of=is_member.argmax(axis=1),
        sizes=tuple((sizes @ is_member).tolist()),
        worths=worths - worths.mean(),
    )


def _merge_kinds(worths: np.ndarray, sizes: np.ndarray, most_sub_bags: int) -> list[list[int]]:
    """Merge neighbours in worth, the cheapest pair first, until there are few enough sub-bags."""

    def spread(kinds: list[int]) -> float:
        """Return what the residues may gain when these kinds share one worth."""
        each = np.repeat(worths[kinds], sizes[kinds])
        return float(abs(each - np.median(each)).sum())

    groups = [[kind] for kind in np.argsort(worths, kind="stable")]
    while len(groups) > 1 and prod(sizes[kinds].sum() + 1 for kinds in groups) > most_sub_bags:
        costs = [spread(a + b) - spread(a) - spread(b) for a, b in pairwise(groups)]
        at = int(np.argmin(costs))
        groups[at : at + 2] = [groups[at] + groups[at + 1]]
    return groups


def _minimax_fit(hands: np.ndarray, chances: np.ndarray) -> np.ndarray:
    """Fit by Lawson's method: least squares, stressing the hands that the last round missed."""
    weights = np.ones(len(hands))
    for number in range(_ROUNDS):
        weighted = hands.T * weights
        worths, *_ = np.linalg.lstsq(weighted @ hands, weighted @ chances, rcond=None)
        residues = abs(chances - hands @ worths)
        weights = weights * (residues + 1e-15)  # A perfect fit must not leave all weights 0.
        weights /= weights.sum()
        if number == _ROUNDS_WITH_ALL_HANDS:
            kept = np.argsort(-weights, kind="stable")[:_SAMPLE]
            hands = hands[kept]
            chances = chances[kept]
            weights = weights[kept]
    return worths
