"""Listing throws. A throw is the faces of a hand, as a tuple in falling order."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from functools import cache
from itertools import accumulate, groupby
from math import comb, prod
from operator import mul
from typing import Any, NamedTuple

from dwevo._odds.outcomes import rising
from dwevo._odds.polynomials import bytes_to_hold
from dwevo._odds.weights import Weights, mixture, wasted_steps
from dwevo._odds.work_limit import OBJECT_BYTES, require_work, watched
from dwevo._support.errors import BadInput

Throw = tuple[Any, ...]

MAX_THROWS = 1_000_000
MAX_FACES = 30_000_000  # In all the throws together.
_STEPS_PER_THROW = 10  # Listing one throw takes about as long as packing this many sums.


class _Coding:
    """Throws of up to `k` dice in a form to which a die can be added quickly.

    The *key* has a digit for how often each number shows, except for the lowest two numbers. The
    throws that share a key share one packed integer, with a field for each count of the second
    lowest. The lowest makes up the rest. With three dice and the numbers 0 to 3, the throw
    (3, 2, 1) has the key 11 in base 4, and its weight is in field 1.
    """

    def __init__(self, dice: Sequence[Weights], k: int) -> None:
        numbers = rising(mixture(dice))
        self._k = k
        self._lowest = numbers[0]
        self._second = numbers[1] if len(numbers) > 1 else None
        self._higher = numbers[2:]
        self._units = [(k + 1) ** digit for digit in range(len(self._higher))]
        self._unit_of = dict(zip(self._higher, self._units, strict=True))
        all_ways = comb(len(dice), k) * sum(dice[0].values()) ** k
        self._field_bits = 8 * bytes_to_hold(all_ways)
        self._decoded: dict[int, Throw] = {0: ()}

    def greatest_unit(self, die: Weights) -> int:
        return max(self._unit_of.get(number, 0) for number in die)

    def terms(self, die: Weights) -> list[tuple[int, int]]:
        """Return the ways to add a die: what each adds to a key, and multiplies its weights by."""
        terms = [(self._unit_of[n], weight) for n, weight in die.items() if n in self._unit_of]
        lowest_two = die.get(self._lowest, 0) + (die.get(self._second, 0) << self._field_bits)
        if lowest_two:
            terms.append((0, lowest_two))
        return terms

    def decode(self, packed_by_key: dict[int, int]) -> dict[Throw, int]:
        """Return the weight of each throw of `k` dice, in rising order."""

        @cache
        def low_faces(dice: int) -> list[Throw]:
            return [(self._second,) * n + (self._lowest,) * (dice - n) for n in range(dice + 1)]

        weights = {}
        field_bits = self._field_bits
        one_field = (1 << field_bits) - 1
        for key, fields in sorted(packed_by_key.items()):
            high_faces = self._high_faces(key)
            for rest in low_faces(self._k - len(high_faces)):
                weight = fields & one_field
                if weight:
                    weights[high_faces + rest] = weight
                fields >>= field_bits
        return weights

    def _high_faces(self, key: int) -> Throw:
        """Return the faces that a key stands for. Keys that share lower digits share the work."""
        pending = []
        while key not in self._decoded:
            top_digit = bisect(self._units, key) - 1
            times, lower_digits = divmod(key, self._units[top_digit])
            pending.append((key, (self._higher[top_digit],) * times))
            key = lower_digits
        faces = self._decoded[key]
        for longer_key, highest_faces in reversed(pending):
            faces = highest_faces + faces
            self._decoded[longer_key] = faces
        return faces


def throws(dice: Sequence[Weights], k: int) -> dict[Throw, int]:
    """Weigh each throw of `k` of the dice, in rising order.

    Each die in turn is taken or left, and by_taken[j] holds the throws of j dice so far.
    """
    if k == 0:
        return {(): 1}
    require_few(dice, [k])
    work = throws_work(dice, k)
    require_work(work)
    coding = _Coding(dice, k)

    by_taken: list[dict[int, int]] = [{} for _ in range(k + 1)]
    by_taken[0][0] = 1
    # High numbers multiply the keys, so the dice that have them come last.
    in_order = sorted(dice, key=coding.greatest_unit)
    for seen, die in enumerate(watched(in_order, work), 1):
        terms = coding.terms(die)
        fewest = k - (len(dice) - seen)  # With fewer taken, the rest cannot make up k.
        for j in range(min(k, seen), max(fewest, 1) - 1, -1):
            taken = by_taken[j]
            one_fewer = by_taken[j - 1].items()
            ways_so_far = taken.get
            for unit, weight in terms:
                for key, ways in one_fewer:
                    key += unit
                    taken[key] = ways_so_far(key, 0) + ways * weight
        if fewest > 0:
            by_taken[fewest - 1].clear()
    return coding.decode(by_taken[k])


def throws_work(dice: Sequence[Weights], k: int) -> int:
    return len(dice) * _most_ways(dice, [k]) * 4 * OBJECT_BYTES


def deal_work(dice: Sequence[Weights], sizes: Sequence[int]) -> int:
    return _most_ways(dice, sizes) * len(sizes) * 100 * OBJECT_BYTES


class _Split(NamedTuple):
    hand: Throw
    rest: Throw
    ways: int


def deal(dice: Sequence[Weights], sizes: Sequence[int]) -> dict[tuple[Throw, ...], int]:
    """Weigh the throws of hands of these sizes.

    The dice come out in a random order, so every way to share out one throw of them all is as
    likely as any other.
    """
    require_few(dice, sizes)
    work = deal_work(dice, sizes)
    require_work(work)
    splits = cache(splits_of)

    def share_out(throw: Throw, sizes: Sequence[int]) -> Iterator[tuple[tuple[Throw, ...], int]]:
        if len(sizes) == 1:
            yield (throw,), 1
            return
        for hand, rest, ways in splits(throw, sizes[0]):
            for other_hands, other_ways in share_out(rest, sizes[1:]):
                yield (hand, *other_hands), ways * other_ways

    all_together = list(throws(dice, sum(sizes)).items())
    dealt = {}
    for throw, weight in watched(all_together, work):
        for hands, ways in share_out(throw, sizes):
            dealt[hands] = weight * ways
    return {hands: dealt[hands] for hands in rising(dealt)}


def splits_of(throw: Throw, size: int) -> list[_Split]:
    """Return each way to take a hand of `size` from a throw, one run of equal faces at a time."""
    splits = [_Split((), (), 1)]
    faces_after = len(throw)
    for _, equal_faces in groupby(throw):
        run = tuple(equal_faces)
        faces_after -= len(run)
        extended = []
        for hand, rest, ways in splits:
            missing = size - len(hand)
            for taken in range(max(missing - faces_after, 0), min(len(run), missing) + 1):
                choices = comb(len(run), taken)
                extended.append(_Split(hand + run[:taken], rest + run[taken:], ways * choices))
        splits = extended
    return splits


def are_quicker_than_sums(dice: Sequence[Weights], sizes: Sequence[int]) -> bool:
    """Return whether the numbers lie so far apart that listing these hands beats packing sums."""
    steps = wasted_steps(dice) * sum(sizes)
    if steps == 0:
        return False
    return _most_ways(dice, sizes) <= min(steps // _STEPS_PER_THROW, _limit(sizes))


def require_few(dice: Sequence[Weights], sizes: Sequence[int]) -> None:
    """Refuse hands that may fall in too many ways to list."""
    most = _most_ways(dice, sizes)
    if most > _limit(sizes):
        raise BadInput(
            f"these dice may fall in {Decimal(most):,.15g} ways, and the limit is "
            f"{_limit(sizes):,}; total, highest, lowest and lead list no throws, or estimate it "
            "with dwevo roll --times N (Bag.sample in Python)"
        )


def _limit(sizes: Sequence[int]) -> int:
    return min(MAX_THROWS, MAX_FACES // max(sum(sizes), 1))


def _most_ways(dice: Sequence[Weights], sizes: Sequence[int]) -> int:
    """Return a bound on how many ways these hands can fall.

    There are two bounds, and the lesser counts. No number shows more often than there are dice that
    have it. And j dice with the same n numbers fall in at most comb(j + n - 1, j) ways.
    """
    dice_by_number = Counter(number for die in dice for number in die)
    dice_by_numbers = Counter(frozenset(die) for die in dice)

    def bound(k: int) -> int:
        by_number = [[1] * (min(count, k) + 1) for count in dice_by_number.values()]
        by_kind = [
            [comb(j + len(numbers) - 1, j) for j in range(min(count, k) + 1)]
            for numbers, count in dice_by_numbers.items()
        ]
        return min(_coefficient(by_number, k), _coefficient(by_kind, k))

    return prod(map(bound, sizes))


def _coefficient(polynomials: Iterable[list[int]], power: int) -> int:
    """Return the coefficient of x^power in the product of the polynomials."""
    product = [1] + [0] * power
    for terms in polynomials:
        if set(terms) == {1}:  # Running sums keep a thousand draws quick.
            sums = [0, *accumulate(product)]
            product = [sums[n + 1] - sums[max(n + 1 - len(terms), 0)] for n in range(power + 1)]
        else:
            product = [sum(map(mul, terms, product[n::-1])) for n in range(power + 1)]
    return product[power]
