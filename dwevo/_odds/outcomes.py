"""What a distribution can range over: numbers, text, and tuples of those."""

import math
import operator
import reprlib
from collections.abc import Iterable, Sequence
from fractions import Fraction
from numbers import Integral, Rational, Real
from typing import Any, TypeAlias

from dwevo._support.errors import BadInput

Outcome: TypeAlias = int | Fraction | float | str | tuple[Any, ...]
"""What a distribution ranges over: a number, text, or a tuple of those."""


def checked_outcome(value: Any) -> Outcome:
    """Return the same value in Python's own types."""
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
    """Return a whole Fraction as an int."""
    return number.numerator if number.denominator == 1 else number


def exact_number(number: int | Fraction | float) -> int | Fraction:
    """Read a float as the decimal that it prints as, so that 0.1 is exactly one tenth."""
    if isinstance(number, float):
        number = Fraction(str(number))
    return simplest(number)


def exact_form(outcome: Any) -> Any:
    """Return the outcome with each float made exact. With no float, it is the very same object."""
    if type(outcome) is int:
        return outcome
    if isinstance(outcome, float) and math.isfinite(outcome):
        return exact_number(outcome)
    if isinstance(outcome, tuple) and not {int, str}.issuperset(map(type, outcome)):
        parts = tuple(map(exact_form, outcome))
        return outcome if all(map(operator.is_, parts, outcome)) else parts
    return outcome


def common_forms(outcomes: Iterable[Any]) -> dict[Any, Any]:
    """Map each exact form to the form that is kept. Where 0.1 and 1/10 meet, that is 1/10."""
    forms: dict[Any, Any] = {}
    for outcome in outcomes:
        exact = exact_form(outcome)
        kept = forms.setdefault(exact, outcome)
        if exact is outcome and kept is not outcome and _has_a_float(kept):
            forms[exact] = outcome
    return forms


def _has_a_float(outcome: Any) -> bool:
    return exact_form(outcome) is not outcome


def merged(pairs: Sequence[tuple[Any, int]]) -> dict[Any, int]:
    """Return weights by outcome, in rising order, with those of equal outcomes added up."""
    forms = common_forms(outcome for outcome, _ in pairs)
    weights = dict.fromkeys(rising(forms), 0)
    for outcome, weight in pairs:
        weights[exact_form(outcome)] += weight
    return {forms[exact]: weight for exact, weight in weights.items()}


def sort_rank(outcome: object) -> int:
    """Return 0 for a number, 1 for text, 2 for a tuple, and 3 for what is no outcome."""
    for rank, sort in enumerate([Real, str, tuple]):
        if isinstance(outcome, sort):
            return rank
    return 3


def rising(outcomes: Iterable[Any]) -> list[Any]:
    """Sort outcomes. Where they cannot be compared, numbers come first, then text, then tuples."""
    outcomes = list(outcomes)
    try:
        return sorted(outcomes)
    except TypeError:
        return sorted(outcomes, key=_mixed_order)


def _mixed_order(outcome: Any) -> tuple[int, Any]:
    if type(outcome) is tuple:
        return sort_rank(outcome), tuple(map(_mixed_order, outcome))
    return sort_rank(outcome), outcome


def outward(low: float, high: float, places: int) -> tuple[float, float]:
    """Round two bounds away from each other, so that they still hold."""
    unit = 10**places
    rounded_low = math.floor(exact_number(low) * unit) / unit
    rounded_high = math.ceil(exact_number(high) * unit) / unit
    return rounded_low, rounded_high
