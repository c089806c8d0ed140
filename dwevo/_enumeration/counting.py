"""Counting dice without listing them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from math import comb

from dwevo._enumeration.wanted import Group, Wanted, wanted_dice
from dwevo._solids import Permutation


def count_dice(
    sides: int | None = None,
    total: int | None = None,
    symmetry: str = "rotation",
    *,
    least: int = 0,
    greatest: int | None = None,
    group: Group | None = None,
) -> int:
    """Count the dice that `find_dice` would list, without listing them, by Burnside's lemma.

    Parameters
    ----------
    sides : int, optional
        4, 6, 8, 10, 12 or 20. By default 6.
    total : int, optional
        The sum of the faces. By default the number of sides, for a mean of 1.
    symmetry : {"rotation", "mirror", "numbers"}
        What counts as the same die: a rotation of it, its mirror image too, or any die with the
        same numbers.
    least, greatest : int, optional
        Bounds on each face.
    group : Group, optional
        Any group of permutations of the faces, in place of a solid and its symmetry.

    Examples
    --------
    >>> dwevo.count_dice(), dwevo.count_dice(sides=20)
    (29, 1148745898)
    """
    return count(wanted_dice(sides, total, symmetry, least, greatest, group))


def count(dice: Wanted) -> int:
    """Count a family: the mean, over its group, of the labellings that each permutation fixes."""
    if dice.group is None:
        return partitions(dice.sides, dice.spare, dice.headroom)
    # A permutation fixes the labellings that are constant along each of its cycles. A cycle of
    # length c adds 0, c, 2c... to the sum, so its polynomial is (1 - x^(c × values)) / (1 - x^c).
    values = dice.headroom + 1
    fixed = 0
    for cycles, permutations in Counter(map(_cycle_lengths, dice.group)).items():
        numerator = [length * values for length in cycles]
        fixed += permutations * _coefficient(numerator, cycles, dice.spare)
    return fixed // len(dice.group)


@lru_cache(maxsize=2**16)
def partitions(faces: int, total: int, cap: int) -> int:
    """Count the ways to write `total` as `faces` numbers from 0 to `cap`, in any order."""
    sizes = range(1, faces + 1)
    return _coefficient([cap + size for size in sizes], sizes, total)


@lru_cache(maxsize=2**16)
def labellings(faces: int, total: int, cap: int) -> int:
    """Count the same where order matters, by inclusion and exclusion of faces above `cap`."""
    if faces == 0:
        return int(total == 0)
    ways = 0
    for over in range(min(faces, total // (cap + 1)) + 1):
        left = total - over * (cap + 1)
        ways += (-1) ** over * comb(faces, over) * comb(left + faces - 1, faces - 1)
    return ways


def _cycle_lengths(move: Permutation) -> tuple[int, ...]:
    unseen = set(move)
    lengths = []
    while unseen:
        face = move[unseen.pop()]
        length = 1
        while face in unseen:
            unseen.remove(face)
            face = move[face]
            length += 1
        lengths.append(length)
    return tuple(sorted(lengths))


def _coefficient(above: Iterable[int], below: Iterable[int], power: int) -> int:
    """Return the coefficient of x^power in Π(1 - x^a) / Π(1 - x^b), in log(power) steps.

    1/(1 - x^b) is (1 + x^b)/(1 - x^2b). Once the denominator has even powers alone, only the
    terms with the parity of `power` matter, and every exponent can be halved.
    """
    terms = {0: 1}

    def multiply(exponent: int, sign: int) -> None:
        for old, weight in list(terms.items()):
            if old + exponent <= power:
                terms[old + exponent] = terms.get(old + exponent, 0) + sign * weight

    for exponent in above:
        multiply(exponent, -1)
    while power:
        for exponent in below:
            if exponent % 2:
                multiply(exponent, +1)
        below = [exponent if exponent % 2 else exponent // 2 for exponent in below]
        terms = {old // 2: weight for old, weight in terms.items() if old % 2 == power % 2}
        power //= 2
    return terms.get(0, 0)
