"""The throws that drawing one die after another can reach, and the weight of each.

Outcomes come in *groups* that need not be told apart, and a group's *rank* is its place among them.
One group, which comes up a lot, is *packed*. A throw is how often that group shows, and the *rest*:
the ranks of its other dice. Many throws share one rest, so the work is done once for each rest.

A throw goes by its size and its *code*, which numbers its rest. Its other dice show the packed.
"""

from bisect import bisect
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import repeat
from math import comb, factorial, lcm, prod
from operator import add, mul
from typing import Any

from dwevo._odds.polynomials import bytes_to_hold
from dwevo._odds.throws import Throw
from dwevo._odds.weights import Weights
from dwevo._odds.work_limit import OBJECT_BYTES
from dwevo._support.errors import BadInput

Rest = tuple[int, ...]  # Ranks, in falling order.
# An outcome, the dice drawn for it, and its weight among the ways in which that many can fall.
Ending = tuple[Any, int, int | Fraction]

NO_DICE = 0  # The code of the empty throw.
MAX_BYTES = 5 * 10**8


class Draws:
    """Numbers the throws as they come up, and weighs them, with or without replacement."""

    def __init__(
        self,
        rolls: Sequence[Weights],
        groups: Sequence[Sequence[Any]],
        packed: int,
        replace: bool,
        most: int,
    ) -> None:
        rank_of = {outcome: rank for rank, group in enumerate(groups) for outcome in group}
        weights = [[0] * len(rolls) for _ in groups]  # [rank][die]
        for die, roll in enumerate(rolls):
            for outcome, weight in roll.items():
                weights[rank_of[outcome]][die] += weight

        self.replace = replace
        self.totals = [sum(by_die) for by_die in weights]  # [rank]
        self._faces = [group[0] for group in groups]
        self._dice = len(rolls)
        self._scale = sum(rolls[0].values())
        self._packed = packed
        self._ways = None if replace else _Ways(weights, packed, self._scale, most)
        self._rests: list[Rest] = [()]
        self._codes: dict[Rest, int] = {(): 0}
        self.one_more = cache(self._one_more)
        self._describe = cache(self._describe_rest)
        self._packed_part = cache(lambda times: self._part([packed] * times))

    def weigh(self, code: int, size: int) -> tuple[Throw, int]:
        """Return a throw's faces and the weight of one order of it, which is 0 if impossible."""
        above, below, factor, packed_ways = self._describe(code)
        times = size - len(above) - len(below)
        ways = 1 if self._ways is None else self._ways.unpack(packed_ways, times)
        if not ways:
            return (), 0
        middle, packed_factor = self._packed_part(times)
        return above + middle + below, ways * factor * packed_factor

    def on_one_scale(self, endings: Sequence[Ending]) -> list[tuple[Any, int]]:
        """Return each outcome with a whole weight that compares with the others.

        A short throw goes with every way in which the dice that were not drawn could have fallen.
        """
        longest = max(dice for _, dice, _ in endings)
        factors = {longest: lcm(*{weight.denominator for _, _, weight in endings})}
        for drawn in reversed(range(longest)):
            in_the_bag = self._dice if self.replace else self._dice - drawn
            factors[drawn] = factors[drawn + 1] * in_the_bag * self._scale
        return [(outcome, int(weight * factors[dice])) for outcome, dice, weight in endings]

    def _one_more(self, code: int) -> list[int]:
        """Return, for each rank, the code of the throw with one more die that shows it."""
        codes = []
        for rank in range(len(self._faces)):
            if rank == self._packed:
                codes.append(code)
                continue
            longer = tuple(sorted((*self._rests[code], rank), reverse=True))
            if longer not in self._codes:
                self._codes[longer] = len(self._rests)
                self._rests.append(longer)
            codes.append(self._codes[longer])
        return codes

    def _describe_rest(self, code: int) -> tuple[Throw, Throw, int, int]:
        """Return a rest's faces above and below the packed group, its factor, and its ways."""
        rest = self._rests[code]
        faces, factor = self._part(rest)
        above = len(rest) - bisect(rest[::-1], self._packed)
        packed_ways = 0 if self._ways is None else self._ways.among_all(rest)
        return faces[:above], faces[above:], factor, packed_ways

    def _part(self, ranks: Sequence[int]) -> tuple[Throw, int]:
        """Return what some dice of a throw show, and their factor in the weight of one order."""
        faces = tuple([self._faces[rank] for rank in ranks])
        if self.replace:
            return faces, prod(self.totals[rank] for rank in ranks)
        # The dice that show one group can be drawn in any order.
        return faces, prod(map(factorial, map(ranks.count, set(ranks))))


class _Ways:
    """The ways for different dice to show a throw, worked out only for the rests that come up.

    For each rest we keep a list whose item i is the ways among the first i dice. The last of those
    dice is left out, shows the packed group, or shows one of the rest. Each item is one large
    integer, with a field of bits for each number of times that the packed group shows.
    """

    def __init__(
        self, weights: Sequence[Sequence[int]], packed: int, scale: int, most: int
    ) -> None:
        dice = len(weights[0])
        greatest = max(comb(dice, drawn) * scale**drawn for drawn in range(most + 1))
        self._weights = weights
        self._packed = packed
        self._bits = 8 * bytes_to_hold(greatest)
        self._one_field = (1 << self._bits) - 1
        self._all_fields = (1 << (self._bits * (most + 1))) - 1
        self._lists: dict[Rest, list[int]] = {}
        self._bytes = 0

    def among_all(self, rest: Rest) -> int:
        ways = self._lists.get(rest) or self._work_out(rest)
        return ways[-1]

    def unpack(self, packed_ways: int, times: int) -> int:
        return (packed_ways >> (self._bits * times)) & self._one_field

    def _work_out(self, rest: Rest) -> list[int]:
        # For each die: the ways in which it shows one of the rest.
        shown: Iterator[int] = repeat(0)
        for rank in set(rest):
            at = rest.index(rank)
            fewer = rest[:at] + rest[at + 1 :]
            among_earlier = self._lists.get(fewer) or self._work_out(fewer)
            shown = map(add, shown, map(mul, among_earlier, self._weights[rank]))

        so_far = 0 if rest else 1  # No dice can show only the empty throw.
        ways = [so_far]
        bits = self._bits
        all_fields = self._all_fields
        for weight, shows_another in zip(self._weights[self._packed], shown, strict=False):
            so_far = (so_far + shows_another + ((so_far * weight) << bits)) & all_fields
            ways.append(so_far)

        # The integers grow along the list, so on average they are half as long as the last.
        self._bytes += len(ways) * (so_far.bit_length() // 16 + OBJECT_BYTES // 2)
        if self._bytes > MAX_BYTES:
            raise too_long(f"{MAX_BYTES // 10**6} MB")
        self._lists[rest] = ways
        return ways


def too_long(limit: str) -> BadInput:
    return BadInput(
        f"drawing goes on past the limit of {limit}; end it sooner with most=, "
        "or merge the faces that the condition treats alike with each="
    )
