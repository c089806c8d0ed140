"""Making a class part of the public interface."""

import sys
from collections.abc import Callable
from functools import cache, wraps
from numbers import Integral, Real
from types import UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

from dwevo._support.errors import BadInput

Class = TypeVar("Class", bound=type)
Record = TypeVar("Record")

# NumPy's numbers will do where Python's are asked for, and a whole number for a float.
_NUMBERS: dict[type, type] = {int: Integral, float: Real}


def public(kind: Class) -> Class:
    """Name `dwevo` as the class's home, so that pickles and help() outlast any layout."""
    kind.__module__ = "dwevo"
    return kind


def public_record(kind: Class) -> Class:
    """Make a dataclass or a named tuple public, and refuse any field of another type than its own.

    That keeps a list out of a value that is said to be immutable and hashable.
    """
    home = vars(sys.modules[kind.__module__])

    @cache
    def field_tests() -> list[tuple[str, Callable[[Any], bool]]]:
        hints = get_type_hints(kind, localns=home)
        return [(name, _type_test(hint)) for name, hint in hints.items()]

    def check_fields(record: object) -> None:
        for name, fits in field_tests():
            value = getattr(record, name)
            if not fits(value):
                raise BadInput(f"the {name} of a {kind.__name__} cannot be {value!r:.80}")

    method = "__new__" if issubclass(kind, tuple) else "__init__"
    construct = getattr(kind, method)

    @wraps(construct)
    def construct_and_check(first: Any, *arguments: Any, **keywords: Any) -> Any:
        made = construct(first, *arguments, **keywords)
        check_fields(made if method == "__new__" else first)
        return made

    setattr(kind, method, construct_and_check)
    return public(kind)


def unchecked(kind: type[Record], **fields: Any) -> Record:
    """Make a public dataclass from fields known to be right, where checks would cost too much."""
    record = object.__new__(kind)
    vars(record).update(fields)
    return record


def _type_test(hint: Any) -> Callable[[Any], bool]:
    """Return a function that says whether a value has the type that an annotation names."""
    origin = get_origin(hint)
    if hint is Any:
        return lambda value: True
    if origin is None:
        accepted = _NUMBERS.get(hint, hint)
        return lambda value: type(value) is hint or isinstance(value, accepted)

    if origin is Callable:
        return callable

    parts = [_type_test(part) for part in get_args(hint) if part is not ...]
    if origin in (Union, UnionType):
        return lambda value: any(fits(value) for fits in parts)
    assert origin is tuple
    if ... in get_args(hint):
        return lambda value: isinstance(value, tuple) and all(map(parts[0], value))

    def fits_each_place(value: Any) -> bool:
        if not isinstance(value, tuple) or len(value) != len(parts):
            return False
        return all(fits(item) for fits, item in zip(parts, value, strict=True))

    return fits_each_place
