"""Throws, the highest dice, opposed hands and single rolls.

icepool has no bag of unlike dice. Its quickest route that we found goes kind by kind, or die by
die, with hypergeometric weights and each state packed into one number. The better one counts.
"""

import operator
import sys
import timeit
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache, partial, reduce
from itertools import product
from math import comb, perm, prod
from subprocess import check_output
from typing import Any

import icepool
import numpy as np

import dwevo

from .measure import Row, alone, by_time, duration, peak_megabytes, seconds

BAG = dwevo.bag()
GROUPINGS = (BAG.kinds, [(die,) for die in BAG])
BASE = 128


def dealt(
    groups: Sequence[Sequence[dwevo.Die]],
    sizes: Sequence[int],
    codes: Sequence[Callable[[int], Any]],
    join: Callable[[Any, Any], Any] = operator.add,
    start: Any = 0,
) -> Any:
    """Deal hands of `sizes`. A face in each hand has a code, and `join` combines those."""
    states, seen = {(0,) * len(sizes): icepool.Die([start])}, 0
    for group in groups:
        rolls = [icepool.Die(group[0].faces).map(code, star=False) for code in codes]

        @cache
        def part(taken: tuple[int, ...], rolls: list[Any] = rolls) -> Any:
            return reduce(join, [r for r, n in zip(rolls, taken, strict=True) for _ in range(n)])

        before, states, seen = states, {}, seen + len(group)
        for held in product(*(range(size + 1) for size in sizes)):
            if not sum(sizes) - (len(BAG) - seen) <= sum(held) <= seen:
                continue
            ways, dice = [], []
            for taken in product(*(range(min(n, len(group)) + 1) for n in held)):
                earlier = tuple(map(operator.sub, held, taken))
                if sum(taken) <= len(group) and earlier in before:
                    ways.append(_hands(len(group), taken) * _hands(seen - len(group), earlier))
                    dice.append(
                        join(before[earlier], part(taken)) if any(taken) else before[earlier]
                    )
            states[held] = icepool.Die(dice, times=ways).simplify()
    return states[tuple(sizes)]


def _hands(dice: int, sizes: Sequence[int]) -> int:
    return prod(comb(dice - sum(sizes[:at]), size) for at, size in enumerate(sizes))


def _top_three(first: Any, second: Any) -> Any:
    return icepool.map(lambda a, b: tuple(sorted(a + b)[-3:]), first, second, star=False)


def _throw_in(code: int) -> tuple[int, ...]:
    return tuple(face for face in range(6, -1, -1) for _ in range(code // BASE**face % BASE))


def questions() -> Iterator[Row]:
    tasks: list[tuple[str, Callable[[], Any], Callable[[Any], Any], Callable[[Any], Any]]] = [
        (
            "All throws of 10",
            lambda: BAG.throws(10),
            lambda groups: dealt(groups, [10], [lambda face: BASE**face]),
            _throw_in,
        ),
        (
            "The highest 3 of 10",
            lambda: BAG.highest(10, keep=3),
            lambda groups: dealt(groups, [10], [lambda face: (face,)], _top_three, ()),
            sum,
        ),
        (
            "10 against 10",
            lambda: BAG.lead(10, 10),
            lambda groups: dealt(groups, [10, 10], [operator.pos, operator.neg]),
            int,
        ),
        (
            "Total and zeros of 10, through `map`",
            lambda: BAG.throws(10).map(lambda throw: (sum(throw), throw.count(0))),
            lambda groups: dealt(groups, [10], [lambda face: BASE * face + (face == 0)]),
            lambda code: divmod(code, BASE),
        ),
    ]
    for task, ours, theirs, decode in tasks:
        peers = [partial(theirs, groups) for groups in GROUPINGS]
        assert all(dwevo.Distribution(dict(peer())).map(decode) == ours() for peer in peers)
        rounds = [[*seconds(ours), *seconds(*peers, repeats=1)] for _ in range(3)]
        time, *peer_times = map(min, zip(*rounds, strict=True))
        yield by_time(task, time, "icepool, the better of two dynamic programs", min(peer_times))

    time, k = max((seconds(partial(BAG.throws, k), repeats=2)[0], k) for k in range(30))
    peak = max(
        peak_megabytes("-c", f"import dwevo, time; x = dwevo.bag().throws({n}); time.sleep(0.1)")
        for n in (k, 29)
    )
    yield f"All throws of {k}, the slowest", f"{duration(time)}, {peak:.0f} MB", "", "", ""


def _until_ten_in_icepool(groups: Sequence[Sequence[dwevo.Die]]) -> dict[tuple[int, ...], Fraction]:
    """icepool weighs the throws of every size at once. Then their orders are counted, as we do.

    Each die is left in the bag or rolled. A throw is packed under its total, so that `clip` merges
    all those past 15, at which no drawing ends.
    """
    point, hands = BASE**7, icepool.Die([0])
    for group in sorted(groups, key=lambda group: max(group[0].faces)):
        die = icepool.Die([0, *(face * point + BASE**face for face in group[0].faces)])
        hands = (hands + len(group) @ die).clip(max_outcome=16 * point)
    ended, going = {}, {0: 1}
    for size in range(1, len(BAG) + 1):
        reached: Counter[int] = Counter()
        for code, orders in going.items():
            for face in range(7):
                reached[code + face * point + BASE**face] += orders * (
                    code // BASE**face % BASE + 1
                )
        goal = 10 * point * (size < len(BAG))
        going = {code: n for code, n in reached.items() if code < goal and code in hands}
        for code in reached.keys() - going.keys():
            if ways := hands.quantity(code):
                ended[_throw_in(code)] = Fraction(
                    reached[code] * ways, perm(len(BAG), size) * 6**size
                )
    return ended


def until() -> Iterator[Row]:
    def ten() -> dwevo.Distribution:
        return BAG.until(lambda throw: sum(throw) >= 10)

    peers = [partial(_until_ten_in_icepool, groups) for groups in GROUPINGS]
    assert all(dwevo.Distribution(peer()) == ten() for peer in peers)
    ours, *theirs = seconds(ten, *peers)
    yield by_time("Until the total reaches 10", ours, "icepool, the better of two", min(theirs))
    yield alone("Until a zero", *seconds(lambda: BAG.until(lambda throw: 0 in throw), repeats=3))

    def count_dice_and_zeros(state: tuple[int, int], face: int) -> tuple[int, int]:
        drawn, zeros = state
        return drawn + 1, zeros + 1 if face == 0 else 0

    def two_zeros() -> dwevo.Distribution:
        return BAG.until(lambda state: state[1] == 2, start=(0, 0), step=count_dice_and_zeros)

    yield alone("Until two zeros in a row", *seconds(two_zeros))


def kept_with_replacement() -> Iterator[Row]:
    exploding = dwevo.Distribution(dict(icepool.d10.explode(depth=9)))

    def ours() -> dwevo.Distribution:
        return dwevo.bag("A").highest(10, 5, replace=True, each=lambda _: exploding)

    def theirs() -> Any:
        return icepool.Die(exploding.weights).highest(10, 5)

    assert dwevo.Distribution(dict(theirs())) == ours()
    program = "import icepool, timeit; d = icepool.d10.explode(depth=9); "
    program += "print(timeit.timeit(lambda: d.highest(10, 5), number=1))"
    # icepool remembers its answers, so each of its runs has a new process.
    cold = min(float(check_output([sys.executable, "-c", program])) for _ in range(5))
    yield by_time("The highest 5 of ten exploding d10", seconds(ours)[0], "icepool", cold)


def single_rolls() -> Iterator[Row]:
    rng, die = np.random.default_rng(1), dwevo.die("P")
    calls = {
        "`die.roll`": lambda: die.roll(rng=rng),
        "`bag.roll`": lambda: BAG.roll(rng=rng),
        "`die.toss`": lambda: die.toss(rng=rng),
    }
    timers = map(timeit.Timer, [lambda: rng.integers(6), *calls.values()])
    theirs, *ours = seconds(*(partial(timer.timeit, 10**4) for timer in timers), repeats=20)
    for name, time in zip(calls, ours, strict=True):
        yield by_time(f"10,000 times {name}", time, "`Generator.integers`", theirs)
