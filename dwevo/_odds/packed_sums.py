"""Exact sums over dice drawn from a bag, without listing their throws.

A die is given as its *roll*: a weight for each number. All rolls of a bag have the same total
weight, which keeps each die equally likely to be drawn.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import comb, gcd, lcm, prod
from typing import Any

from dwevo._odds.outcomes import exact_number, simplest
from dwevo._odds.polynomials import (
    MAX_WORK,
    OBJECT_BYTES,
    factor,
    require_work,
    unpacked,
    watched,
    width_for,
)

Weights = Mapping[Any, int]
_SPARSE = 50  # Steps for each number, beyond which a packed polynomial is mostly gaps.


def on_one_scale(rolls: Sequence[Weights]) -> Sequence[Weights]:
    totals = [sum(roll.values()) for roll in rolls]
    scale = lcm(*totals)
    return [
        roll if total == scale else {x: weight * (scale // total) for x, weight in roll.items()}
        for roll, total in zip(rolls, totals, strict=True)
    ]


def mixture(rolls: Sequence[Weights]) -> Weights:
    """The roll of a die drawn at random."""
    mixed: Counter[Any] = Counter()
    for roll in rolls:
        mixed.update(roll)
    return mixed


class _Steps:
    """Rolls whose numbers are counted in whole steps up from the least of them all."""

    def __init__(self, rolls: Sequence[Weights]) -> None:
        numbers = {x: exact_number(x) for x in {x for roll in rolls for x in roll}}
        self._least = min(numbers.values(), default=0)
        gaps = [number - self._least for number in numbers.values()]
        below = lcm(*(gap.denominator for gap in gaps))
        self._above, self._below = gcd(*(int(gap * below) for gap in gaps)) or 1, below
        steps = {x: int(gap * below) // self._above for x, gap in zip(numbers, gaps, strict=True)}
        self.rolls = [{steps[x]: weight for x, weight in roll.items()} for roll in rolls]
        self.used = sorted(steps.values())
        self.top = max(self.used, default=0)
        self.is_sparse = self.top > _SPARSE * len(self.used)
        self.scale = sum(rolls[0].values()) if rolls else 1
        self.terms = max([6, *map(len, rolls)])

    def require_work(self, work: int) -> None:
        cause = (
            f"the outcomes are spread over {self.top:,} of the least step between them, and the "
            "dice fall in too many ways to list; round the outcomes, "
        )
        require_work(work, cause if self.is_sparse else "")

    def sums(self, weights: Sequence[int], dice: int, first_step: int = 0) -> dict[Any, int]:
        """Weights by steps as weights by the sum, of which `dice` dice make up the least."""
        unit = self._above if self._below == 1 else Fraction(self._above, self._below)
        return {
            simplest(dice * self._least + unit * step): weight
            for step, weight in enumerate(weights, first_step)
            if weight
        }


def wasted_steps(rolls: Sequence[Weights]) -> int:
    """How many steps one die's numbers span, if they are mostly gaps, and otherwise 0."""
    different = {id(roll): roll for roll in rolls}.values()  # With replacement they are all one.
    steps = _Steps([dict.fromkeys({number for roll in different for number in roll}, 1)])
    return steps.top if steps.is_sparse else 0


def _two_hands(
    dice: Sequence[tuple[Any, Any]], most: tuple[int, int], size: int, work: int
) -> list[list[int]]:
    """[i][j]: the packed weights of hands of i and of j dice, where i + j is `size`.

    Each die has a factor for joining each hand. It joins one, or stays in the bag:

        hands[i][j] += hands[i - 1][j] × its first factor + hands[i][j - 1] × its second
    """
    hands = [[0] * (most[1] + 1) for _ in range(most[0] + 1)]
    hands[0][0] = 1
    for seen, (first, second) in enumerate(watched(dice, work), 1):
        fewest, taken = size - (len(dice) - seen), min(size, seen)
        for i in range(min(most[0], taken), max(fewest - most[1], 0) - 1, -1):
            row, fewer = hands[i], hands[i - 1]
            for j in range(min(most[1], taken - i), max(fewest - i, 0) - 1, -1):
                if i:
                    row[j] += fewer[j] * first
                if j:
                    row[j] += row[j - 1] * second
        for i in range(max(fewest - 1 - most[1], 0), min(fewest - 1, most[0]) + 1):
            hands[i][fewest - 1 - i] = 0  # These can no longer reach the size.
    return hands


def lead(rolls: Sequence[Weights], k: int, m: int = 0) -> dict[Any, int]:
    """Weights for the sum of `k` of the dice, less that of `m` others.

    A die of the second hand counts as the top step less its own, so that no power is negative.
    """
    steps, n = _Steps(rolls), len(rolls)
    width = width_for(comb(n, k) * comb(n - k, m) * steps.scale ** (k + m))
    size, extents = ((k + m) * steps.top + 1) * width, (k + 1, m + 1, n - k - m + 1)
    work = prod(extents) * size * steps.terms // (1 if m else 2)
    steps.require_work(max(work, 100 * prod(extents) // max(extents) * size))  # Time, and memory.
    dice = [
        (factor(roll, width), m and factor({steps.top - x: w for x, w in roll.items()}, width))
        for roll in steps.rolls
    ]
    packed = _two_hands(dice, (k, m), k + m, work)[k][m]
    return steps.sums(unpacked(packed, width), k - m, -m * steps.top)


def highest(rolls: Sequence[Weights], k: int, keep: int) -> dict[Any, int]:
    """Weights for the sum of the highest `keep` of `k` dice.

    Let above[t][a] weigh the hands with exactly a dice above t, by the sum of those. The last die
    kept shows t when fewer than `keep` are above t, but not fewer are above the number before t.
    The other dice kept then show t too:

        Σ over t, and a < keep, of (above[t][a] - above[the number before t][a]) × x^((keep - a) t)
    """
    steps, n = _Steps(rolls), len(rolls)
    width = width_for(comb(n, k) * steps.scale**k)
    size = (keep * steps.top + 1) * width + 2 * OBJECT_BYTES
    live = keep * (min(k, n - k) + 1)
    work = live * (max(k, n - k) + 1) * size * steps.terms // 4 * len(steps.used)
    steps.require_work(max(work, 100 * live * size))
    packed, before = 0, [0] * keep
    for t in watched(steps.used, work):
        dice = [
            (
                factor({x: weight for x, weight in roll.items() if x > t}, width),
                sum([weight for x, weight in roll.items() if x <= t]),
            )
            for roll in steps.rolls
        ]
        hands = _two_hands(dice, (keep - 1, k), k, 0)
        for a in range(keep):
            packed += hands[a][k - a] - before[a] << 8 * width * (keep - a) * t
            before[a] = hands[a][k - a]
    return steps.sums(unpacked(packed, width), keep)


def highest_of_rolls(roll: Weights, k: int, keep: int) -> dict[Any, int]:
    """Weights for the sum of the highest `keep` of `k` independent rolls.

    Let the last die kept show t, with a dice above it. Their sum is the a-th power of the part of
    the roll above t. The other dice show t or less, and no more of them are below t than are
    dropped. `others` weighs that. Each further die shows t or less too, but must not be one too
    many below t:

        others[m + 1] = others[m] × (at + below) - the ways with exactly that one too many
    """
    steps, dropped = _Steps([roll]), k - keep
    (roll,), width = steps.rolls, width_for(steps.scale ** (keep - 1))
    each_slot = width * (steps.terms + k * steps.scale.bit_length() // 40) + 6 * OBJECT_BYTES
    work = len(roll) * (
        keep * ((keep - 1) * steps.top + 1) * each_slot // 4 + len(roll) * OBJECT_BYTES
    )
    steps.require_work(max(work, 100 * OBJECT_BYTES * keep * steps.top))
    sums, below = [0] * (keep * steps.top + 1), 0
    for t in watched(steps.used, work):
        at, others = roll[t], {dropped: (roll[t] + below) ** dropped}
        for m in range(dropped, k):
            too_many = comb(m, dropped) * below ** (dropped + 1) * at ** (m - dropped)
            others[m + 1] = others[m] * (at + below) - too_many
        above = (
            factor({x - t: weight for x, weight in roll.items() if x > t}, width) if keep > 1 else 0
        )
        power = 1
        for a in range(keep):
            ways, power = comb(k, a) * others[k - a], power * above if a else 1
            for place, weight in enumerate(unpacked(power, width), keep * t):
                if weight:
                    sums[place] += ways * weight
        below += at
    return steps.sums(sums, keep)


def total_of_rolls(roll: Weights, k: int) -> dict[Any, int]:
    """Weights for the sum of `k` independent rolls: the polynomial Q = P^k.

    A few rolls with many numbers are quickest as a packed power. Otherwise each weight follows from
    those before it, since P·Q' = k·P'·Q.
    """
    steps = _Steps([roll])
    (_, first), *others = sorted(steps.rolls[0].items())
    slots, width = k * steps.top + 1, width_for(steps.scale**k)
    work = slots * (width + 2 * OBJECT_BYTES) * max(5 * len(roll), 100)
    as_a_power = int(min(slots * width, MAX_WORK) ** 1.6) // 3 + 30 * OBJECT_BYTES * slots
    if as_a_power < min(work, MAX_WORK // 30):  # Short, as Ctrl-C cannot stop one product.
        steps.require_work(as_a_power)
        weights = (steps.rolls[0].get(x, 0).to_bytes(width, "little") for x in range(steps.top + 1))
        return steps.sums(unpacked(int.from_bytes(b"".join(weights), "little") ** k, width), k)
    steps.require_work(work)
    sums = [first**k]
    for n in watched(range(1, slots), work):
        terms = ((j * (k + 1) - n) * weight * sums[n - j] for j, weight in others if j <= n)
        sums.append(sum(terms) // (n * first))
    return steps.sums(sums, k)


def next_face(rolls: Sequence[Weights], shown: Sequence[int]) -> dict[int, int]:
    """Weights for the next face, after other dice from the same bag have shown `shown`.

    Each die stays in the bag, accounts for one shown face, or is the next one drawn. The ways are
    packed with a place for each part of `shown`, before there is a next die and for each next face.
    """
    wanted, numbers, n = Counter(shown), sorted(mixture(rolls)), len(rolls)
    places = prod(times + 1 for times in wanted.values())
    require_work(work := places * (len(numbers) + 1) * max(n * 6, 100) * OBJECT_BYTES)
    scale = sum(rolls[0].values())
    width = width_for(n * scale * min((scale + 1) ** n, (n * scale) ** len(shown)))
    moves, stride = {}, width  # For each face: the parts that lack one, and the shift to add it.
    for face, times in wanted.items():
        block = b"\xff" * (stride * times) + bytes(stride)
        moves[face] = int.from_bytes(block * (places * width // len(block)), "little"), 8 * stride
        stride = len(block)

    def with_die(ways: int, roll: Weights) -> int:
        return ways + sum((ways & moves[x][0]) * roll[x] << moves[x][1] for x in roll if x in moves)

    no_next, by_next = 1, dict.fromkeys(numbers, 0)
    for roll in watched(rolls, work):
        by_next = {
            x: with_die(ways, roll) + no_next * roll.get(x, 0) for x, ways in by_next.items()
        }
        no_next = with_die(no_next, roll)
    return {face: ways >> 8 * width * (places - 1) for face, ways in by_next.items()}
