"""Choosing how to add dice up. Rolls are as in `exact`, and their numbers hold no floats.

Packed sums are the rule. Numbers that lie far apart would leave them mostly gaps, so there the
throws are listed instead. `alike` says that the rolls are copies of one, and are all taken.
"""

from collections.abc import Sequence
from typing import Any

from dwevo._odds import packed_sums, throws
from dwevo._odds.outcomes import merged, simplest
from dwevo._odds.packed_sums import Weights


def highest(rolls: Sequence[Weights], k: int, keep: int, alike: bool = False) -> dict[Any, int]:
    """The sum of the highest `keep` of `k`, which may be all of them."""
    if keep == 0:
        return {0: 1}
    if throws.are_quicker_than_sums(rolls, [k]):
        return merged([(simplest(sum(t[:keep])), w) for t, w in throws.throws(rolls, k).items()])
    if keep == k:
        return packed_sums.total_of_rolls(rolls[0], k) if alike else packed_sums.lead(rolls, k)
    return (
        packed_sums.highest_of_rolls(rolls[0], k, keep)
        if alike
        else packed_sums.highest(rolls, k, keep)
    )


def lead(rolls: Sequence[Weights], k: int, against: int) -> dict[Any, int]:
    if throws.are_quicker_than_sums(rolls, [k, against]):
        hands = throws.deal(rolls, [k, against]).items()
        return merged([(simplest(sum(ours) - sum(theirs)), w) for (ours, theirs), w in hands])
    return packed_sums.lead(rolls, k, against)
