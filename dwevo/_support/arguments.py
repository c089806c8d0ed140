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
    if number is None or number < least or (most is not None and number > most):
        span = f"of at least {least:,}" if most is None else f"from {least:,} to {most:,}"
        shown = reprlib.repr(value) if number is None else f"{Decimal(number):.30g}"
        raise BadInput(f"{what} must be a whole number {span}, not {shown}")
    return number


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
    if (
        isinstance(values, str | bytes | Mapping)
        or not isinstance(values, Iterable)
        or getattr(values, "ndim", 1) == 0
        or (is_set and not any_order)
    ):
        why = {"a set": " (it has no order)", "a mapping": " (only its keys would count)"}
        kind = "a set" if is_set else "a mapping" if isinstance(values, Mapping) else ""
        raise BadInput(
            f"{what} must be a list, not {kind or reprlib.repr(values)}{why.get(kind, '')}"
        )
    if hasattr(values, "columns"):
        raise BadInput(f"{what} must be a list, not a table; give one column, or .to_numpy()")
    items = list(islice(values, most + 1))
    if len(items) > most:
        raise BadInput(f"{what} can hold at most {most:,} items")
    return sorted(items, key=repr) if is_set else items  # A set's own order changes between runs.
