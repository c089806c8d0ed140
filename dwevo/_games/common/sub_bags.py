"""Numbering the sub-bags: the parts of a bag, where dice with the same numbers count as alike.

The bag A, P, Q has two kinds of dice and 2 × 3 sub-bags, since P and Q are one kind.
"""

from collections.abc import Iterable
from math import prod

from dwevo._pieces.bag import Bag
from dwevo._pieces.die import Die
from dwevo._pieces.faces import Faces
from dwevo._support.errors import BadInput

MAX_SUB_BAGS = 2_000_000


def count_sub_bags(bag: Bag) -> int:
    return prod(len(kind) + 1 for kind in bag.kinds)


class SubBags:
    """A sub-bag's number has one digit for each kind of die: how many of that kind it takes.

    Larger kinds get the higher digits. That keeps the longest stride short, and with it the window
    of values that the burst solver holds.
    """

    def __init__(self, bag: Bag) -> None:
        kinds = sorted(bag.kinds, key=len)
        self.kinds: list[Faces] = [kind[0].numbers for kind in kinds]
        self.sizes = [len(kind) for kind in kinds]
        self.count = count_sub_bags(bag)
        if self.count > MAX_SUB_BAGS:
            raise BadInput(
                f"this bag has {self.count:,} sub-bags, and the limit is {MAX_SUB_BAGS:,} "
                "(the Dwevo set has 653,184); use fewer kinds of dice, or solve burst quickly"
            )
        self.strides = {
            kind: prod(size + 1 for size in self.sizes[:digit])
            for digit, kind in enumerate(self.kinds)
        }

    def number(self, dice: Iterable[Die]) -> int:
        return sum(self.strides[die.numbers] for die in dice)

    def digits(self, number: int) -> list[int]:
        """Return how many dice of each kind a sub-bag takes."""
        counts = []
        for size in self.sizes:
            number, count = divmod(number, size + 1)
            counts.append(count)
        return counts
