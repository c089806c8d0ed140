"""What the odds of an expression will cost, worked out before any of that work is done.

Work has the unit of `work_limit`. The factors here were fitted to measured times.
"""

from collections.abc import Sequence
from itertools import product
from math import comb
from typing import NamedTuple

from dwevo._notation.tree import MAX_EXPLOSIONS, OPERATIONS, Dice, Throwing
from dwevo._odds.weights import Weights
from dwevo._odds.work_limit import MAX_WORK, OBJECT_BYTES
from dwevo._support.errors import BadInput

_LIMIT = MAX_WORK // 20  # About three seconds, since the text may be a stranger's.
_FOR_A_FACE = 200 * OBJECT_BYTES  # On its way from a die to the weights of a term.
_FOR_A_PAIR = 5 * OBJECT_BYTES  # Of outcomes, beside the arithmetic on their weights.
_FOR_AN_OUTCOME = 20 * OBJECT_BYTES  # To be stored and sorted. This also bounds the memory.


class Size(NamedTuple):
    """Bounds on a distribution that has not been worked out yet."""

    low: int
    high: int
    outcomes: int
    weight_bytes: int


class Budget:
    def __init__(self) -> None:
        self._spent = 0

    def spend(self, work: int) -> None:
        self._spent += work
        if self._spent > _LIMIT:
            raise BadInput(
                "the exact odds of this are past the limit for an expression, which is a few "
                "seconds; use fewer or smaller dice, or roll it"
            )


def combined_size(first: Size, symbol: str, second: Size) -> Size:
    """Bound the result of an operation. Each of the four has its extremes at the ends."""
    pairs = product((first.low, first.high), (second.low, second.high))
    ends = [OPERATIONS[symbol](x, y) for x, y in pairs]
    outcomes = min(first.outcomes * second.outcomes, max(ends) - min(ends) + 1)
    return Size(min(ends), max(ends), outcomes, first.weight_bytes + second.weight_bytes)


def combining_work(first: Size, second: Size, result: Size) -> int:
    arithmetic = result.weight_bytes + first.weight_bytes * second.weight_bytes // 8
    pairs = first.outcomes * second.outcomes
    return pairs * (_FOR_A_PAIR + arithmetic) + storing_work(result)


def storing_work(size: Size) -> int:
    number_bytes = max(-size.low, size.high).bit_length() // 8
    return size.outcomes * (_FOR_AN_OUTCOME + 10 * (size.weight_bytes + number_bytes))


def throwing_work(faces: Sequence[int], throwing: Throwing) -> int:
    """Estimate the work of one die's weights. Each explosion adds a face to every sum so far."""
    work = len(faces) * _FOR_A_FACE
    if not throwing.explodes or work > _LIMIT:
        return work
    explosion = throwing.explosion(faces)
    exploding = {face for face in faces if explosion.holds(face)}
    span = max(exploding, default=0) - min(exploding, default=0)
    pairs = 0
    for throws in range(1, MAX_EXPLOSIONS + 1):
        sums = min(comb(len(exploding) + throws - 1, throws), span * throws + 1)
        pairs += sums * len(faces)
    outcomes = min(pairs, (MAX_EXPLOSIONS + 1) * (max(faces) - min(faces) + 1))
    return work + pairs * 2 * _FOR_A_PAIR + outcomes * _FOR_A_FACE


def term_size(term: Dice, dice: Sequence[Weights]) -> Size:
    """Bound a term, given the weights of each die that it may roll."""
    numbers = {number for die in dice for number in die} or {0}
    weight_bytes = term.times * sum(sum(die.values()) for die in dice).bit_length() // 8
    if term.count is not None:
        return Size(0, term.keep, term.keep + 1, weight_bytes)
    low = term.keep * min(numbers)
    high = term.keep * max(numbers)
    hands = comb(len(numbers) + term.keep - 1, term.keep)
    return Size(low, high, min(high - low + 1, hands), weight_bytes)
