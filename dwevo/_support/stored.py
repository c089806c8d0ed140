"""Values as plain data, which JSON can carry.

Each stored class names its format, lists its fields, and rebuilds itself from them through the
checks of its own constructor or moves. The data may be a stranger's, so nothing in it is trusted.
"""

from __future__ import annotations

import re
import reprlib
import sys
from collections.abc import Callable
from fractions import Fraction
from typing import Any, Self, TypeVar

from dwevo._support.errors import BadInput
from dwevo._support.text import spelt
from dwevo._support.versions import Format

Item = TypeVar("Item")
Value = TypeVar("Value", bound="Stored")

GREATEST_SAFE = 2**53 - 1  # JavaScript rounds a whole number beyond this.
MOST_DIGITS = 50_000
_VERSION = 1
_FRACTION = re.compile("(-?)([0-9]+)(?:/([1-9][0-9]*))?")
# The public class of each format.
_CLASSES = {
    "die": "Die",
    "bag": "Bag",
    "distribution": "Distribution",
    "roll": "Rolled",
    "burst": "Burst",
    "burst state": "BurstState",
    "auction": "Auction",
    "auction state": "AuctionState",
}


class Stored:
    """A value that goes through JSON."""

    __slots__ = ()

    def to_dict(self) -> dict[str, Any]:
        """Return the whole value as data for `json.dumps`. `dwevo.from_dict` opens it.

        Returns
        -------
        dict
            With a `format` and a `format_version`. It holds only dicts with text keys, lists, text,
            numbers, booleans and None.

        Examples
        --------
        >>> dwevo.die("P").to_dict()["faces"]
        [3, 0, 2, 0, 1, 0]
        """
        (name,) = (name for name, kind in _CLASSES.items() if kind in _names_of(type(self)))
        return for_json({"format": name, "format_version": _VERSION, **self._fields()})

    def _fields(self) -> dict[str, Any]:
        raise NotImplementedError

    @classmethod
    def _from_fields(cls, fields: Fields) -> Self:
        raise NotImplementedError


def _names_of(kind: type) -> list[str]:
    return [base.__name__ for base in kind.__mro__ if base.__module__ == "dwevo"]


def from_dict(data: dict[str, Any]) -> Any:
    """Open what `to_dict` gave, or what `dwevo roll --json` or `dwevo odds --json` printed.

    The data may be a stranger's: nothing in it is run, and every limit holds.

    Parameters
    ----------
    data : dict
        As `json.loads` gives it. `roll --json` prints a list, which will do if it has one roll.

    Returns
    -------
    Die, Bag, Distribution, Rolled, Burst, Auction, BurstState or AuctionState
        Equal to the value that was stored. Check its type, if the data could be of another.

    Raises
    ------
    BadInput
        If the data is not a sound value, or is from a later release.

    Examples
    --------
    >>> import json
    >>> text = json.dumps(dwevo.Burst().start().roll("M", 2).to_dict())
    >>> dwevo.from_dict(json.loads(text)).turn_total
    2
    """
    fields = Fields(data[0] if isinstance(data, list) and len(data) == 1 else data)
    name = fields.of("format", str)
    if name not in _CLASSES:
        raise BadInput(f"the format {reprlib.repr(name)} is none of {', '.join(_CLASSES)}")
    try:
        return fields.as_value(getattr(sys.modules["dwevo"], _CLASSES[name]))
    except RecursionError:
        raise BadInput("the data is nested too deeply") from None


class Fields:
    """The entries of a dict, each of which must have its expected type."""

    def __init__(self, data: object) -> None:
        if not isinstance(data, dict):
            raise BadInput(f"expected a dict such as to_dict() gives, not {_shown(data)}")
        self._data = data

    def get(self, key: str) -> Any:
        return self._data.get(key)

    def of(self, key: str, *types: type | None) -> Any:
        if key not in self._data:
            raise BadInput(f"the data has no {key!r}")
        return of_type(self._data[key], key, *types)

    def each(self, key: str, read: Callable[[Any], Item], most: int) -> list[Item]:
        """Read every item of a list."""
        return each_of(self.of(key, list), key, read, most)

    def value(self, key: str, kind: type[Value]) -> Value:
        return Fields(self.of(key, dict)).as_value(kind)

    def as_value(self, kind: type[Value]) -> Value:
        name = self.of("format", str)
        if _CLASSES.get(name) != kind.__name__:
            raise BadInput(f"expected a {kind.__name__}, and found the format {reprlib.repr(name)}")
        stated = {"format": name, "format_version": self.of("format_version", int)}
        Format(name, _VERSION).require(stated, "the data")
        return kind._from_fields(self)


def of_type(item: Any, what: str, *types: type | None) -> Any:
    """Return an item if it has one of these very types, so that True is no whole number."""
    if (None if item is None else type(item)) not in types:
        raise BadInput(f"{what} cannot be {_shown(item)}")
    if type(item) is int and abs(item) > GREATEST_SAFE and float not in types:
        raise BadInput(f"{what} is past the limit of {GREATEST_SAFE:,} for a number in JSON")
    return item


def each_of(items: Any, what: str, read: Callable[[Any], Item], most: int) -> list[Item]:
    """Read every item of what must be a list."""
    if len(of_type(items, what, list)) > most:
        raise BadInput(f"{what} can hold at most {most:,} items")
    return [read(item) for item in items]


def _shown(item: object) -> str:
    try:
        return reprlib.repr(item)
    except ValueError:  # Python spells no whole number of over 4,300 digits.
        return "so large a number"


def require(holds: object, fault: str) -> None:
    if not holds:
        raise BadInput(f"the data is not sound: {fault}")


def for_json(data: Any) -> Any:
    """Return data in which each whole number that JavaScript would round is text."""
    if isinstance(data, dict):
        return {key: for_json(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [for_json(item) for item in data]
    return spelt(data) if isinstance(data, int) and abs(data) > GREATEST_SAFE else data


def exact(number: Fraction) -> dict[str, str | float | None]:
    """Store a fraction as text, with a float beside it if any is so large."""
    try:
        value = number.numerator / number.denominator
    except OverflowError:
        value = None
    return {"fraction": spelt(number), "value": value}


def read_ratio(text: object) -> tuple[int, int]:
    """Return a numerator and a denominator."""
    match = _FRACTION.fullmatch(of_type(text, "a fraction", str))
    if match is None:
        raise BadInput(f"{reprlib.repr(text)} is not a whole number or a fraction such as 1/3")
    sign, numerator, denominator = match.groups("1")
    digits = max(len(numerator), len(denominator))
    if digits > MOST_DIGITS:
        raise BadInput(f"a number has {digits:,} digits, past the limit of {MOST_DIGITS:,}")
    return _from_digits(numerator) * (-1 if sign else 1), _from_digits(denominator)


def _from_digits(digits: str) -> int:
    """Convert by halves, since `int` refuses long numbers, and is quadratic."""
    if len(digits) <= 600:
        return int(digits)
    half = len(digits) // 2
    return _from_digits(digits[:-half]) * 10**half + _from_digits(digits[-half:])


def read_whole_number(item: object) -> int:
    if not isinstance(item, str):
        return of_type(item, "a whole number", int)
    require("/" not in item, "a whole number is a fraction")
    number, _ = read_ratio(item)
    return number
