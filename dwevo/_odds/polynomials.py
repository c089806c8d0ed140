"""Polynomials packed into integers.

Weights outgrow int64, so they are Python's integers. A polynomial is one integer too, with `width`
bytes for the weight of each power: its value at x = 256^width. With one byte, 5 + 2x + x² is
0x010205. Multiplying by x is then a shift, and CPython's own loops do the arithmetic. This is
Kronecker substitution. Only the weights that are read must fit their bytes.
"""

from collections.abc import Mapping
from typing import Any

_DENSE_BYTES = 128  # Up to this size, one multiplication beats a shift for each term.


def bytes_to_hold(greatest_weight: int) -> int:
    """Return the width that a polynomial needs for weights up to this."""
    return greatest_weight.bit_length() // 8 + 1


class _SparseFactor:
    """A polynomial with wide gaps, which multiplies term by term."""

    def __init__(self, shifts: list[tuple[int, int]]) -> None:
        self._shifts = shifts

    def __rmul__(self, packed: int) -> int:
        return sum([(packed * weight) << shift for shift, weight in self._shifts])


def factor(terms: Mapping[int, int], width: int) -> Any:
    """Return the polynomial with these weights by power, to multiply a packed one by."""
    shifts = [(8 * width * power, weight) for power, weight in terms.items()]
    if width * max(terms, default=0) > _DENSE_BYTES:
        return _SparseFactor(shifts)
    return sum([weight << shift for shift, weight in shifts])


def packed(terms: Mapping[int, int], width: int) -> int:
    """Pack a polynomial, given its weights by power."""
    fields = [terms.get(power, 0).to_bytes(width, "little") for power in range(max(terms) + 1)]
    return int.from_bytes(b"".join(fields), "little")


def unpacked(polynomial: int, width: int) -> list[int]:
    """Return the weight of each power, up to the highest that has any."""
    data = polynomial.to_bytes(bytes_to_hold(polynomial), "little")
    read = int.from_bytes
    return [read(data[at : at + width], "little") for at in range(0, len(data), width)]
