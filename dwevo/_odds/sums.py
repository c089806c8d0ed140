"""Choosing how to add dice up. Their numbers are whole or fractions, and never floats.

Packed sums are the rule. Numbers that lie far apart would leave them mostly gaps, so there the
throws are listed instead.
"""

from collections.abc import Sequence
from typing import Any

from dwevo._odds import packed_sums, throws
from dwevo._odds.outcomes import merged, simplest
from dwevo._odds.weights import Steps, Weights


def highest(dice: Sequence[Weights], k: int, keep: int, copies: bool = False) -> dict[Any, int]:
    """Weigh the sum of the highest `keep` of `k` dice, which may be all of them.

    `copies` says that the dice are `k` copies of one, for which there are quicker ways.
    """
    if keep == 0:
        return {0: 1}
    if throws.are_quicker_than_sums(dice, [k]):
        listed = throws.throws(dice, k).items()
        return merged([(simplest(sum(throw[:keep])), weight) for throw, weight in listed])
    if copies and keep == k:
        return packed_sums.total_of_copies(dice[0], k)
    if copies:
        return packed_sums.highest_of_copies(dice[0], k, keep)
    if keep == k:
        return packed_sums.lead(dice, k)
    return packed_sums.highest(dice, k, keep)


def highest_work(dice: Sequence[Weights], k: int, keep: int, copies: bool = False) -> int:
    """Estimate the work of `highest`."""
    if keep == 0:
        return 0
    if throws.are_quicker_than_sums(dice, [k]):
        return throws.throws_work(dice, k)
    steps = Steps(dice[:1] if copies else dice)
    if copies and keep == k:
        return packed_sums.total_of_copies_work(steps, k)
    if copies:
        return packed_sums.highest_of_copies_work(steps, k, keep)
    if keep == k:
        return packed_sums.lead_work(steps, k)
    return packed_sums.highest_work(steps, k, keep)


def lead_work(dice: Sequence[Weights], k: int, against: int) -> int:
    """Estimate the work of `lead`."""
    if throws.are_quicker_than_sums(dice, [k, against]):
        return throws.deal_work(dice, [k, against])
    return packed_sums.lead_work(Steps(dice), k, against)


def lead(dice: Sequence[Weights], k: int, against: int) -> dict[Any, int]:
    """Weigh the sum of `k` of the dice, less that of `against` others."""
    if not throws.are_quicker_than_sums(dice, [k, against]):
        return packed_sums.lead(dice, k, against)
    leads = []
    for (ours, theirs), weight in throws.deal(dice, [k, against]).items():
        leads.append((simplest(sum(ours) - sum(theirs)), weight))
    return merged(leads)
