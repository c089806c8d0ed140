"""Listing throws: the faces of a hand, as a tuple in falling order. Rolls are as in `exact`."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from functools import cache
from itertools import accumulate, groupby
from math import comb, prod
from operator import mul
from typing import Any

from dwevo._odds.outcomes import rising
from dwevo._odds.packed_sums import Weights, mixture, wasted_steps
from dwevo._odds.polynomials import OBJECT_BYTES, require_work, watched, width_for
from dwevo._support.errors import BadInput

Throw = tuple[Any, ...]

MAX_THROWS = 1_000_000
MAX_FACES = 30_000_000  # In all the throws together.


def throws(rolls: Sequence[Weights], k: int) -> dict[Throw, int]:
    """Weights for each throw of `k` of the dice, in rising order.

    Each die in turn is taken or left. by_taken[j] holds the throws of j dice so far. A key has a
    digit for how often each number shows, but for the lowest two. Its value is packed by how often
    the second lowest shows, and the lowest makes up the rest.
    """
    if k == 0:
        return {(): 1}
    work = len(rolls) * require_few(rolls, [k]) * 4 * OBJECT_BYTES
    require_work(work)
    lowest, *numbers = rising(mixture(rolls))
    second, *higher = numbers or [None]
    units = {number: (k + 1) ** digit for digit, number in enumerate(higher)}
    bits = 8 * width_for(comb(len(rolls), k) * sum(rolls[0].values()) ** k)

    by_taken: list[dict[int, int]] = [{0: 1}, *({} for _ in range(k))]
    # High numbers multiply the keys, so the dice that have them come last.
    dice = sorted(rolls, key=lambda roll: max(units.get(number, 0) for number in roll))
    for seen, roll in enumerate(watched(dice, work), 1):
        terms = [(units[number], weight) for number, weight in roll.items() if number in units]
        if low := roll.get(lowest, 0) + (roll.get(second, 0) << bits):
            terms.append((0, low))
        fewest = k - (len(dice) - seen)
        for j in range(min(k, seen), max(fewest, 1) - 1, -1):
            taken, fewer = by_taken[j], by_taken[j - 1].items()
            get = taken.get
            for unit, weight in terms:
                for key, ways in fewer:
                    key += unit
                    taken[key] = get(key, 0) + ways * weight
        if fewest > 0:
            by_taken[fewest - 1].clear()  # These can no longer reach k.

    steps = list(units.values())

    heads: dict[int, Throw] = {0: ()}

    def head(key: int) -> Throw:
        """The faces that a key stands for. Keys that share their lower digits share the work."""
        pending = []
        while key not in heads:
            digit = bisect(steps, key) - 1
            times, rest = divmod(key, steps[digit])
            pending.append((key, (higher[digit],) * times))
            key = rest
        faces = heads[key]
        for key, highest in reversed(pending):
            faces = heads[key] = highest + faces
        return faces

    @cache
    def tails(dice: int) -> list[Throw]:
        return [(second,) * times + (lowest,) * (dice - times) for times in range(dice + 1)]

    found, mask = {}, (1 << bits) - 1
    for key, ways in sorted(by_taken[k].items()):
        start = head(key)
        for tail in tails(k - len(start)):
            if weight := ways & mask:
                found[start + tail] = weight
            ways >>= bits
    return found


def deal(rolls: Sequence[Weights], sizes: Sequence[int]) -> dict[tuple[Throw, ...], int]:
    """Weights for the throws of hands of these sizes.

    The dice come out in a random order, so every way to share out one throw of them all is as
    likely as any other.
    """
    require_work(work := require_few(rolls, sizes) * len(sizes) * 100 * OBJECT_BYTES)

    @cache
    def splits(throw: Throw, size: int) -> list[tuple[Throw, Throw, int]]:
        """Each hand of `size` from the throw, with the rest, and the ways to pick it."""
        found: list[tuple[Throw, Throw, int]] = [((), (), 1)]
        after = len(throw)
        for run in (tuple(run) for _, run in groupby(throw)):
            after -= len(run)
            found = [
                (hand + run[:times], rest + run[times:], ways * comb(len(run), times))
                for hand, rest, ways in found
                for times in range(
                    max(size - len(hand) - after, 0), min(len(run), size - len(hand)) + 1
                )
            ]
        return found

    def shares(throw: Throw, sizes: Sequence[int]) -> Iterator[tuple[tuple[Throw, ...], int]]:
        if len(sizes) == 1:
            yield (throw,), 1
            return
        for hand, rest, ways in splits(throw, sizes[0]):
            for others, more in shares(rest, sizes[1:]):
                yield (hand, *others), ways * more

    whole = list(throws(rolls, sum(sizes)).items())
    dealt = {
        hands: weight * ways
        for throw, weight in watched(whole, work)
        for hands, ways in shares(throw, sizes)
    }
    return {hands: dealt[hands] for hands in rising(dealt)}


def are_quicker_than_sums(rolls: Sequence[Weights], sizes: Sequence[int]) -> bool:
    """Whether the numbers lie so far apart that listing these hands beats packing their sums."""
    steps = wasted_steps(rolls) * sum(sizes)
    return steps > 0 and _most_ways(rolls, sizes) <= min(steps // 10, _limit(sizes))


def require_few(rolls: Sequence[Weights], sizes: Sequence[int]) -> int:
    """As `_most_ways`, but refuses if that is too many to list."""
    if (most := _most_ways(rolls, sizes)) > _limit(sizes):
        raise BadInput(
            f"these dice may fall in {Decimal(most):,.15g} ways, and the limit is "
            f"{_limit(sizes):,}; total, highest, lowest and lead list no throws, or estimate it "
            "with dwevo roll --times N (Bag.sample in Python)"
        )
    return most


def _limit(sizes: Sequence[int]) -> int:
    return min(MAX_THROWS, MAX_FACES // max(sum(sizes), 1))


def _most_ways(rolls: Sequence[Weights], sizes: Sequence[int]) -> int:
    """A bound on how many ways these hands can fall."""
    kinds = Counter(frozenset(roll) for roll in rolls)
    having = Counter(number for roll in rolls for number in roll)

    def bound(k: int) -> int:
        by_number = ([1] * (min(dice, k) + 1) for dice in having.values())
        by_kind = (
            [comb(j + len(numbers) - 1, j) for j in range(min(dice, k) + 1)]
            for numbers, dice in kinds.items()
        )
        return min(_coefficient(by_number, k), _coefficient(by_kind, k))

    return prod(map(bound, sizes))


def _coefficient(polynomials: Iterable[list[int]], power: int) -> int:
    """Of x^power in the product."""
    product = [1] + [0] * power
    for terms in polynomials:
        if set(terms) == {1}:  # Running sums keep a thousand draws quick.
            sums = [0, *accumulate(product)]
            product = [sums[n + 1] - sums[max(n + 1 - len(terms), 0)] for n in range(power + 1)]
        else:
            product = [sum(map(mul, terms, product[n::-1])) for n in range(power + 1)]
    return product[power]
