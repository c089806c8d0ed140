"""A die as the algorithms here see it: a whole-number weight for each of its outcomes.

Z, with five zeros and a six, is {0: 5, 6: 1}. All the dice of one question have the same total
weight, which keeps each of them equally likely to be drawn.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import gcd, lcm
from typing import Any

from dwevo._odds.outcomes import exact_number, simplest

Weights = Mapping[Any, int]
_SPARSE = 50  # Steps for each number, beyond which a packed polynomial is mostly gaps.


def on_one_scale(dice: Sequence[Weights]) -> Sequence[Weights]:
    """Multiply each die's weights so that all have the same total."""
    totals = [sum(die.values()) for die in dice]
    common_total = lcm(*totals)
    scaled = []
    for die, total in zip(dice, totals, strict=True):
        factor = common_total // total
        if factor > 1:
            die = {outcome: weight * factor for outcome, weight in die.items()}
        scaled.append(die)
    return scaled


def mixture(dice: Sequence[Weights]) -> Weights:
    """Return the weights of a die that is drawn at random from these."""
    mixed: Counter[Any] = Counter()
    for die in dice:
        mixed.update(die)
    return mixed


class Steps:
    """Dice whose numbers are counted in whole steps up from the least of them all.

    The numbers -1, 1/2 and 2 become the steps 0, 1 and 2, each of size 3/2. Steps can be the
    powers of a polynomial, which fractions and negative numbers cannot.
    """

    def __init__(self, dice: Sequence[Weights]) -> None:
        different = {number for die in dice for number in die}
        exact = {number: exact_number(number) for number in different}
        self._least = min(exact.values(), default=0)
        self._size = _greatest_common_step([number - self._least for number in exact.values()])
        step = {number: (exact[number] - self._least) // self._size for number in different}

        self.dice = [{step[number]: weight for number, weight in die.items()} for die in dice]
        self.used = sorted(step.values())
        self.top = max(self.used, default=0)
        self.is_sparse = self.top > _SPARSE * len(self.used)
        self.total_weight = sum(dice[0].values()) if dice else 1

    def to_sums(self, weights: Iterable[int], dice: int, first_step: int = 0) -> dict[Any, int]:
        """Turn the weights of consecutive steps into weights by the sum of `dice` dice."""
        least_sum = dice * self._least
        return {
            simplest(least_sum + self._size * step): weight
            for step, weight in enumerate(weights, first_step)
            if weight
        }


def _greatest_common_step(gaps: Sequence[int | Fraction]) -> int | Fraction:
    denominator = lcm(*(gap.denominator for gap in gaps))
    numerator = gcd(*(int(gap * denominator) for gap in gaps)) or 1
    return numerator if denominator == 1 else Fraction(numerator, denominator)


def wasted_steps(dice: Sequence[Weights]) -> int:
    """Return how many steps the dice's numbers span if those are mostly gaps, and otherwise 0."""
    different_dice = {id(die): die for die in dice}.values()  # With replacement they are all one.
    numbers = {number for die in different_dice for number in die}
    steps = Steps([dict.fromkeys(numbers, 1)])
    return steps.top if steps.is_sparse else 0
