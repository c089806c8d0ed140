"""Checks on callers' arguments, each with a message that names the cause."""

from __future__ import annotations

import operator
import reprlib
from collections.abc import Iterable
from numbers import Real
from typing import TYPE_CHECKING, Any, TypeAlias, Union

from dwevo._support.errors import BadInput

if TYPE_CHECKING:
    import numpy as np

Seed: TypeAlias = Union[int, "np.random.Generator", "np.random.SeedSequence", None]


def whole(value: Any, what: str, least: int = 0, most: int | None = None) -> int:
    """Return `value` as a plain int within the bounds."""
    try:
        number = None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        number = None
    if number is None or number < least or (most is not None and number > most):
        span = f"of at least {least:,}" if most is None else f"from {least:,} to {most:,}"
        shown = reprlib.repr(value if number is None else number)
        raise BadInput(f"{what} must be a whole number {span}, not {shown}")
    return number


def real(value: Any, what: str, most: int) -> float:
    """Return `value` as a float from 0 to `most`."""
    if not isinstance(value, Real) or value < 0 or not value <= most:  # NaN fails the last.
        raise BadInput(f"{what} must be a number from 0 to {most}, not {value!r}")
    return float(value)


def flag(value: Any, what: str) -> bool:
    """Return `value` as a bool. The text "false" is refused, as it would count as true."""
    if value not in (True, False):
        raise BadInput(f"{what} must be True or False, not {reprlib.repr(value)}")
    return bool(value)


def listed(values: Any, what: str, most: int) -> list[Any]:
    """Return the items of a collection, without reading an endless one to its end."""
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise BadInput(f"{what} must be a list, not {reprlib.repr(values)}")
    items = [item for _, item in zip(range(most + 1), values, strict=False)]
    if len(items) > most:
        raise BadInput(f"{what} can hold at most {most:,} items")
    return items


def generator(rng: Seed) -> np.random.Generator:
    import numpy as np

    try:
        return np.random.default_rng(rng)
    except (TypeError, ValueError):
        raise BadInput(
            f"rng must be a non-negative whole number or a numpy Generator, not {rng!r}"
        ) from None


def require_memory(size: int, what: str, way_out: str) -> None:
    """Refuse an allocation of `size` bytes that the machine cannot hold."""
    if size < 2**26:
        return
    import psutil

    free = psutil.virtual_memory().available
    if size > free:
        raise BadInput(
            f"{what} would take {size // 10**6:,} MB of memory, "
            f"and {free // 10**6:,} MB are free; {way_out}"
        )
