"""Checks on callers' arguments, each with a message that names the cause."""

from __future__ import annotations

import operator
import reprlib
from collections.abc import Callable, Collection, Iterable, KeysView, Mapping, Set
from decimal import Decimal
from itertools import islice
from numbers import Real
from typing import Any

from dwevo._support.errors import BadInput


def whole(value: Any, what: str, least: int = 0, most: int | None = None) -> int:
    """Return `value` as a plain int within the bounds."""
    try:
        number = None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        number = None
    if number is not None and least <= number and (most is None or number <= most):
        return number

    span = f"of at least {least:,}" if most is None else f"from {least:,} to {most:,}"
    shown = reprlib.repr(value) if number is None else f"{Decimal(number):.30g}"
    raise BadInput(f"{what} must be a whole number {span}, not {shown}")


def real(value: Any, what: str, most: int) -> float:
    """Return `value` as a float from 0 to `most`."""
    if not isinstance(value, Real) or value < 0 or not value <= most:  # NaN fails the last.
        raise BadInput(f"{what} must be a number from 0 to {most}, not {value!r}")
    return float(value)


def flag(value: Any, what: str) -> bool:
    """Return `value` as a bool. The text "false" is refused, as it would count as true."""
    is_scalar = isinstance(value, Real) or getattr(value, "ndim", None) == 0
    if not is_scalar or value not in (True, False):
        raise BadInput(f"{what} must be True or False, not {reprlib.repr(value)}")
    return bool(value)


def one_of(value: Any, what: str, words: Collection[str]) -> str:
    if not isinstance(value, str) or value not in words:
        raise BadInput(f"{what} is one of {', '.join(words)}, not {reprlib.repr(value)}")
    return value


def function(value: Any, what: str) -> Callable[..., Any]:
    if not callable(value):
        raise BadInput(f"{what} takes a function, not {reprlib.repr(value)}")
    return value


def listed(values: Any, what: str, most: int, any_order: bool = False) -> list[Any]:
    """Return the items of a collection, without reading an endless one to its end.

    A mapping would give only its keys, so it is refused. So is a set, unless `any_order` will do.
    """
    is_set = isinstance(values, Set) and not isinstance(values, KeysView)
    if is_set and not any_order:
        raise BadInput(f"{what} must be a list, not a set (it has no order)")
    if isinstance(values, Mapping):
        raise BadInput(f"{what} must be a list, not a mapping (only its keys would count)")
    is_single = isinstance(values, str | bytes) or getattr(values, "ndim", None) == 0
    if is_single or not isinstance(values, Iterable):
        raise BadInput(f"{what} must be a list, not {reprlib.repr(values)}")
    if hasattr(values, "columns"):
        raise BadInput(f"{what} must be a list, not a table; give one column, or .to_numpy()")

    items = list(islice(values, most + 1))
    if len(items) > most:
        raise BadInput(f"{what} can hold at most {most:,} items")
    if is_set:
        items.sort(key=repr)  # A set's own order changes between runs.
    return items
