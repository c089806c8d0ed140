"""Exact sums of dice, without listing their throws.

A die is a polynomial, with a power of x for each number and its weight as the coefficient. Z is
5 + x⁶. The product of two is the polynomial of their sum: Z times Z is 25 + 10x⁶ + x¹².

Each algorithm stands before the function that estimates its work.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import comb, prod
from typing import Any

from dwevo._odds.polynomials import bytes_to_hold, factor, packed, unpacked
from dwevo._odds.weights import Steps, Weights
from dwevo._odds.work_limit import (
    BRIEF_WORK,
    MAX_BYTE_STEPS,
    OBJECT_BYTES,
    WORK_PER_BYTE_HELD,
    require_work,
    watched,
)

_KARATSUBA = 1.6  # CPython multiplies two numbers of n bytes in about n to this power steps.


def lead(dice: Sequence[Weights], k: int, against: int = 0) -> dict[Any, int]:
    """Weigh the sum of `k` of the dice, less that of `against` others.

    A die of the second hand counts as the top step less its own, so that no power is negative.
    """
    steps = Steps(dice)
    work = _require(lead_work(steps, k, against), steps)
    width = _lead_width(steps, k, against)

    factors = []
    for die in steps.dice:
        upside_down = {steps.top - step: weight for step, weight in die.items()}
        factors.append((factor(die, width), factor(upside_down, width) if against else 0))
    hands = _two_hands(factors, k, against, k + against, work)
    weights = unpacked(hands[k][against], width)
    return steps.to_sums(weights, k - against, first_step=-against * steps.top)


def _lead_width(steps: Steps, k: int, against: int) -> int:
    n = len(steps.dice)
    deals = comb(n, k) * comb(n - k, against)
    return bytes_to_hold(deals * steps.total_weight ** (k + against))


def lead_work(steps: Steps, k: int, against: int = 0) -> int:
    polynomial_bytes = ((k + against) * steps.top + 1) * _lead_width(steps, k, against)
    left_in_bag = len(steps.dice) - k - against
    extents = (k + 1, against + 1, left_in_bag + 1)

    time = prod(extents) * polynomial_bytes * _terms(steps)
    if not against:
        time //= 2  # There is one product for each entry, and not two.
    memory = prod(extents) // max(extents) * polynomial_bytes
    return max(time, WORK_PER_BYTE_HELD * memory)


def highest(dice: Sequence[Weights], k: int, keep: int) -> dict[Any, int]:
    """Weigh the sum of the highest `keep` of `k` of the dice.

    Sort the hands by t, the last number kept. Let above[t][a] be the polynomial of the hands with
    exactly a dice above t, by the sum of those. The last die kept shows t when fewer than `keep`
    are above t, but not fewer are above the number before t. The other dice kept then show t too:

        Σ over t, and a < keep, of (above[t][a] - above[the number before t][a]) × x^((keep - a) t)

    In keeping one die, that is the ways that none is above t, less the ways that none reaches it.
    """
    steps = Steps(dice)
    work = _require(highest_work(steps, k, keep), steps)
    width = _lead_width(steps, k, 0)

    sums = 0
    above_previous = [0] * keep
    for t in watched(steps.used, work):
        factors = []
        for die in steps.dice:
            higher = {step: weight for step, weight in die.items() if step > t}
            no_higher = sum([weight for step, weight in die.items() if step <= t])
            factors.append((factor(higher, width), no_higher))
        hands = _two_hands(factors, keep - 1, k, k, work=0)
        for a in range(keep):
            above = hands[a][k - a]
            power = (keep - a) * t
            sums += (above - above_previous[a]) << (8 * width * power)
            above_previous[a] = above
    return steps.to_sums(unpacked(sums, width), keep)


def highest_work(steps: Steps, k: int, keep: int) -> int:
    polynomial_bytes = (keep * steps.top + 1) * _lead_width(steps, k, 0) + 2 * OBJECT_BYTES
    left_in_bag = len(steps.dice) - k
    entries = keep * (min(k, left_in_bag) + 1)
    passes = max(k, left_in_bag) + 1

    # On average a polynomial has half its full length, and a die half its terms.
    time_for_one_number = entries * passes * polynomial_bytes * _terms(steps) // 4
    memory = entries * polynomial_bytes
    return max(time_for_one_number * len(steps.used), WORK_PER_BYTE_HELD * memory)


def _two_hands(
    factors: Sequence[tuple[Any, Any]], most_first: int, most_second: int, size: int, work: int
) -> list[list[int]]:
    """Return the polynomials of all ways to deal i dice to one hand and j to another, as [i][j].

    Only the entries where i + j is `size` are complete. Each die has a factor for joining each
    hand. It joins one of them, or stays in the bag:

        hands[i][j] += hands[i - 1][j] × its first factor + hands[i][j - 1] × its second
    """
    hands = [[0] * (most_second + 1) for _ in range(most_first + 1)]
    hands[0][0] = 1
    for seen, (first, second) in enumerate(watched(factors, work), 1):
        most_dealt = min(size, seen)
        fewest_dealt = size - (len(factors) - seen)  # With fewer, the rest cannot make up the size.

        # Going downwards, each entry is updated from entries that do not yet have this die.
        least_i = max(fewest_dealt - most_second, 0)
        for i in range(min(most_first, most_dealt), least_i - 1, -1):
            row = hands[i]
            row_before = hands[i - 1]
            least_j = max(fewest_dealt - i, 0)
            for j in range(min(most_second, most_dealt - i), least_j - 1, -1):
                if i:
                    row[j] += row_before[j] * first
                if j:
                    row[j] += row[j - 1] * second

        too_few = fewest_dealt - 1
        for i in range(max(too_few - most_second, 0), min(too_few, most_first) + 1):
            hands[i][too_few - i] = 0  # This frees its memory.
    return hands


def highest_of_copies(die: Weights, k: int, keep: int) -> dict[Any, int]:
    """Weigh the sum of the highest `keep` of `k` independent rolls of one die.

    Let the last roll kept show t, with a rolls above it. Their sum is the a-th power of the part of
    the die above t, and the other k - a rolls only multiply its weight.
    """
    steps = Steps([die])
    work = _require(highest_of_copies_work(steps, k, keep), steps)
    width = bytes_to_hold(steps.total_weight ** (keep - 1))
    (weights,) = steps.dice

    falling = sorted(weights, reverse=True)
    if keep < len(falling):
        all_powers = _powers_by_adding(weights, falling, keep, width)
    else:
        all_powers = (_powers_afresh(weights, t, keep, width) for t in falling)

    sums = [0] * (keep * steps.top + 1)
    weight_below = steps.total_weight
    for t, powers in zip(watched(falling, work), all_powers, strict=True):
        weight_below -= weights[t]
        others = _ways_up_to(weights[t], weight_below, k, dropped=k - keep)
        for a, power in enumerate(powers):
            ways = comb(k, a) * others[k - a]
            for total, weight in enumerate(unpacked(power, width), keep * t):
                if weight:
                    sums[total] += ways * weight
    return steps.to_sums(sums, keep)


def _powers_afresh(weights: Weights, t: int, count: int, width: int) -> Iterator[int]:
    """Yield the first powers of the part of a die above t, with its steps counted from t."""
    above = factor({step - t: weight for step, weight in weights.items() if step > t}, width)
    power = 1
    yield power
    for _ in range(1, count):
        power *= above
        yield power


def _powers_by_adding(
    weights: Weights, falling: Sequence[int], count: int, width: int
) -> Iterator[Iterable[int]]:
    """Yield the same powers for each t in turn, where a die has more numbers than are kept.

    One number lower, the part above is x^gap · (A + w), where A was the last such part and w is the
    weight that joins it. The powers of A + w follow from those of A as in Pascal's triangle.
    """
    powers = [1] + [0] * (count - 1)
    yield powers
    for joining, t in pairwise(falling):
        for row in range(1, count):
            for a in range(count - 1, row - 1, -1):
                powers[a] += weights[joining] * powers[a - 1]
        gap_bits = 8 * width * (joining - t)
        powers = [power << (a * gap_bits) for a, power in enumerate(powers)]
        yield powers


def _ways_up_to(at: int, below: int, k: int, dropped: int) -> dict[int, int]:
    """Weigh m rolls that show t or less, with at most `dropped` below t, for each m up to `k`.

    `at` and `below` are the weights of t and of all that is less. Each further roll may show
    either, unless it is one too many below t.
    """
    ways = {dropped: (at + below) ** dropped}
    for m in range(dropped, k):
        one_too_many = comb(m, dropped) * below ** (dropped + 1) * at ** (m - dropped)
        ways[m + 1] = ways[m] * (at + below) - one_too_many
    return ways


def highest_of_copies_work(steps: Steps, k: int, keep: int) -> int:
    numbers = len(steps.used)
    width = bytes_to_hold(steps.total_weight ** (keep - 1))
    multiplier_words = k * steps.total_weight.bit_length() // 40
    is_by_adding = keep < numbers
    products = keep // 2 + 1 if is_by_adding else _terms(steps)
    for_each_weight = width * (products + multiplier_words // 3) + 6 * OBJECT_BYTES
    longest_power = (keep - 1) * steps.top + 1

    # On average a power has a quarter of the greatest length.
    for_the_powers = keep * longest_power * for_each_weight // 4
    for_the_others = keep * (50 * OBJECT_BYTES + 10 * multiplier_words**2)
    time_for_one_number = for_the_powers + for_the_others
    memory = OBJECT_BYTES * keep * steps.top
    return max(numbers * time_for_one_number, WORK_PER_BYTE_HELD * memory)


def total_of_copies(die: Weights, k: int) -> dict[Any, int]:
    """Weigh the sum of `k` independent rolls of one die: the polynomial Q = P^k.

    A few rolls with many numbers are quickest as a packed power. Otherwise each weight follows from
    those before it, since P·Q' = k·P'·Q. That is J. C. P. Miller's recurrence.
    """
    steps = Steps([die])
    work = _require(total_of_copies_work(steps, k), steps)
    (weights,) = steps.dice
    if work == _power_work(steps, k):
        width = bytes_to_hold(steps.total_weight**k)
        return steps.to_sums(unpacked(packed(weights, width) ** k, width), k)

    higher = sorted((step, weight) for step, weight in weights.items() if step > 0)
    sums = [weights[0] ** k]
    for n in watched(range(1, k * steps.top + 1), work):
        terms = [(j * (k + 1) - n) * weight * sums[n - j] for j, weight in higher if j <= n]
        sums.append(sum(terms) // (n * weights[0]))
    return steps.to_sums(sums, k)


def total_of_copies_work(steps: Steps, k: int) -> int:
    sums = k * steps.top + 1
    weight_bytes = bytes_to_hold(steps.total_weight**k) + 2 * OBJECT_BYTES
    # Each term multiplies a sum's weight by one of the die's, which is long if the die explodes.
    terms = len(steps.used) * (16 + bytes_to_hold(steps.total_weight)) // 16
    recurrence = sums * weight_bytes * max(terms, WORK_PER_BYTE_HELD)
    power = _power_work(steps, k)
    # Ctrl-C cannot stop one multiplication, so the power must be brief.
    return power if power < min(recurrence, BRIEF_WORK) else recurrence


def _power_work(steps: Steps, k: int) -> int:
    sums = k * steps.top + 1
    polynomial_bytes = min(sums * bytes_to_hold(steps.total_weight**k), MAX_BYTE_STEPS)
    multiplying = int(polynomial_bytes**_KARATSUBA) // 3
    unpacking = 30 * OBJECT_BYTES * sums
    return multiplying + unpacking


def _terms(steps: Steps) -> int:
    """Return how many terms a product is charged for. None is cheaper than a cube's six."""
    return max([6, *map(len, steps.dice)])


def _require(work: int, steps: Steps) -> int:
    cause = ""
    if steps.is_sparse:
        cause = (
            f"the outcomes are spread over {steps.top:,} of the least step between them, and the "
            "dice fall in too many ways to list; round the outcomes, "
        )
    require_work(work, cause)
    return work
