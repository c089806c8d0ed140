"""Making a class part of the public interface."""

from contextlib import suppress
from typing import TypeVar, get_type_hints

Class = TypeVar("Class", bound=type)


def public(kind: Class) -> Class:
    """Name `dwevo` as the class's home, so that pickles and help() outlast any layout."""
    if fields := vars(kind).get("__annotations__"):
        # Annotations are looked up in the home module, so resolve them before it changes.
        with suppress(NameError):  # One names a library that loads on use.
            hints = get_type_hints(kind)
            kind.__annotations__ = {name: hints[name] for name in fields}
    kind.__module__ = "dwevo"
    return kind
