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


def exact_form(outcome: Any) -> Any:
    """The outcome with each float read by its text. If it has no float, the very same object."""
    if isinstance(outcome, float) and math.isfinite(outcome):
        return exact_number(outcome)
    if isinstance(outcome, tuple) and not {int, str}.issuperset(map(type, outcome)):
        parts = tuple(map(exact_form, outcome))
        return outcome if all(map(operator.is_, parts, outcome)) else parts
    return outcome


def common_forms(outcomes: Iterable[Any]) -> dict[Any, Any]:
    """From each exact form to the form that is kept. Where 0.1 and 1/10 meet, that is 1/10."""
    forms: dict[Any, Any] = {}
    for outcome in outcomes:
        exact = exact_form(outcome)
        if exact not in forms or (
            exact is outcome and exact_form(forms[exact]) is not forms[exact]
        ):
            forms[exact] = outcome
    return forms


def merged(pairs: Sequence[tuple[Any, int]]) -> dict[Any, int]:
    """Weights by outcome, in rising order, with those of equal outcomes added up."""
    forms = common_forms(outcome for outcome, _ in pairs)
    weights = dict.fromkeys(rising(forms), 0)
    for outcome, weight in pairs:
        weights[exact_form(outcome)] += weight
    return {forms[exact]: weight for exact, weight in weights.items()}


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


def outward(low: float, high: float, places: int) -> tuple[float, float]:
    """Round two bounds away from each other, so that they still hold."""
    unit = 10**places
    return math.floor(exact_number(low) * unit) / unit, math.ceil(exact_number(high) * unit) / unit
