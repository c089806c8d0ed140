"""A distribution's weights as plain data, in the form that `dwevo odds --json` prints.

An outcome is the nearest thing in JSON. Where that would lose its type, a `type` stands beside it.
"""

from fractions import Fraction
from functools import cache
from math import gcd, log2
from sys import float_info
from typing import Any

from dwevo._odds.outcomes import Outcome, exact_form, simplest
from dwevo._odds.weights import Weights
from dwevo._support import stored
from dwevo._support.errors import BadInput
from dwevo._support.stored import MOST_DIGITS, Fields, of_type, require
from dwevo._support.text import spelt

_MOST_OUTCOMES = 10**7
_MOST_BITS = 4 * 10**9  # In all the weights together, which is 500 MB.


def outcome_rows(weights: Weights) -> list[dict[str, Any]]:
    total = sum(weights.values())

    @cache  # A long distribution has few different weights.
    def chance(weight: int) -> dict[str, Any]:
        return stored.exact(Fraction(weight, total))

    rows = []
    for outcome, weight in weights.items():
        plain, type_ = _plain(outcome)
        rows.append({"outcome": plain, **chance(weight)})
        if type_ is not None:
            rows[-1]["type"] = type_
    return rows


def _plain(outcome: Outcome) -> tuple[Any, Any]:
    """Return an outcome as JSON, and its type if that is needed. A tuple's is a list of types."""
    if isinstance(outcome, int) and abs(outcome) > stored.GREATEST_SAFE:
        return outcome, "integer"
    if isinstance(outcome, int | str):
        return outcome, None
    if isinstance(outcome, tuple):
        parts = [_plain(part) for part in outcome]
        types = [type_ for _, type_ in parts]
        return [plain for plain, _ in parts], types if any(types) else None
    if isinstance(outcome, Fraction):
        return spelt(outcome), "fraction"
    return outcome, "float"  # JavaScript writes 1.0 as 1.


def read_weights(fields: Fields) -> dict[Outcome, int]:
    rows = fields.each("outcomes", Fields, _MOST_OUTCOMES)
    outcomes = [_outcome(row.get("outcome"), row.get("type")) for row in rows]
    chances = [stored.read_ratio(row.of("fraction", str)) for row in rows]
    require(all(0 < ways <= of for ways, of in chances), "a chance is not above 0 and at most 1")
    weight, total = _added(chances)
    require(weight == total, "its chances do not add up to 1")
    require(total.bit_length() * len(rows) <= _MOST_BITS, "its chances are past 500 MB")
    require(len(set(map(exact_form, outcomes))) == len(outcomes), "an outcome is there twice")
    weights = [ways * (total // of) for ways, of in chances]
    return dict(zip(outcomes, weights, strict=True))


def _added(chances: list[tuple[int, int]]) -> tuple[int, int]:
    """Add chances over their common denominator, whose limit keeps the time in step with the data.

    Adding by halves meets few long numbers, where one running sum would at every step.
    """
    if len(chances) < 2:
        return chances[0] if chances else (0, 1)
    half = len(chances) // 2
    first, first_of = _added(chances[:half])
    second, second_of = _added(chances[half:])
    shared = gcd(first_of, second_of)
    first_scale = second_of // shared
    second_scale = first_of // shared
    total = first_of * first_scale
    if total.bit_length() > MOST_DIGITS * log2(10) + 1:
        raise BadInput(f"the common denominator is past the limit of {MOST_DIGITS:,} digits")
    return first * first_scale + second * second_scale, total


def _outcome(plain: Any, type_: Any) -> Outcome:
    if isinstance(plain, list):
        types = of_type(type_, "the type of a tuple", list, None) or [None] * len(plain)
        require(len(types) == len(plain), "a tuple has another number of types than of parts")
        return tuple(map(_outcome, plain, types))
    if type_ == "integer":
        return stored.read_whole_number(plain)
    if type_ == "fraction":
        return simplest(Fraction(*stored.read_ratio(plain)))
    if type_ == "float":
        number = of_type(plain, "a float", int, float)
        require(abs(number) <= float_info.max, "an outcome is not finite")
        return float(number)
    require(type_ is None, "an outcome's type is none of integer, fraction and float")
    return of_type(plain, "an outcome with no type", int, bool, str)
