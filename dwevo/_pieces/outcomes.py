"""What a distribution can range over: numbers, text, and tuples of those."""

import math
import reprlib
from collections.abc import Iterable
from fractions import Fraction
from numbers import Integral, Rational, Real
from typing import Any, TypeAlias

from dwevo._support.errors import BadInput

Outcome: TypeAlias = int | Fraction | float | str | tuple[Any, ...]


def checked_outcome(value: Any) -> Outcome:
    """The same value in Python's own types."""
    if type(value) in (int, bool, str):
        return value
    if isinstance(value, tuple):
        return tuple([part if type(part) is int else checked_outcome(part) for part in value])
    if isinstance(value, str):
        return str(value)
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Rational):
        return simplest(Fraction(int(value.numerator), int(value.denominator)))
    if isinstance(value, Real) and math.isfinite(value):
        return float(value)
    if getattr(value, "dtype", None) == "bool" and value.ndim == 0:
        return bool(value)
    raise BadInput(f"an outcome is a number, a tuple or text, not {reprlib.repr(value)}")


def simplest(number: int | Fraction) -> int | Fraction:
    return number.numerator if number.denominator == 1 else number


def exact_number(number: int | Fraction | float) -> int | Fraction:
    """By way of its text, 0.1 is one tenth and not the float just above it."""
    return simplest(Fraction(str(number)) if isinstance(number, float) else number)


def family_of(outcome: object) -> int:
    """0 for a number, 1 for text, 2 for a tuple, and 3 for what is no outcome."""
    if isinstance(outcome, Real):
        return 0
    return 1 if isinstance(outcome, str) else 2 if isinstance(outcome, tuple) else 3


def rising(outcomes: Iterable[Any]) -> list[Any]:
    """Rising. Where they cannot be compared, numbers come before text, and text before tuples."""

    def key(outcome: Any) -> tuple[int, Any]:
        return family_of(outcome), tuple(map(key, outcome)) if type(outcome) is tuple else outcome

    outcomes = list(outcomes)
    try:
        return sorted(outcomes)
    except TypeError:
        return sorted(outcomes, key=key)
