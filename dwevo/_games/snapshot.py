"""Finding out that a game's `play` has changed a state, where it should return a new one."""

from collections import deque
from collections.abc import Iterator
from typing import Any

from dwevo._support.errors import BadInput

_MOST_PARTS = 2000  # A state may refer to a large table, which need not be looked through.
_PLAIN = (int, float, str, bool, bytes, type(None))


class Snapshot:
    """What a state holds, and each list, dict or object within it.

    Only what was there is compared, so that a state may still work things out late and keep them.
    """

    def __init__(self, state: object) -> None:
        self._contents = {id(part): (part, contents) for part, contents in _parts(state)}

    def require_unchanged(self, within: object = None) -> None:
        """Refuse any change, or with `within`, any change to what that state has too."""
        shared = (
            self._contents.keys() if within is None else {id(part) for part, _ in _parts(within)}
        )
        for key in shared & self._contents.keys():
            part, before = self._contents[key]
            after = _contents(part)
            if any(
                name not in after or _differ(item, after[name]) for name, item in before.items()
            ):
                raise BadInput(
                    f"play() changed a {type(part).__name__} of the state that it was given; it "
                    "must return a new state, and leave the old one as it is, as "
                    "dataclasses.replace does for a frozen dataclass of tuples"
                )


def _differ(before: object, after: object) -> bool:
    return before is not after and (type(before) not in _PLAIN or before != after)


def _parts(state: object) -> Iterator[tuple[object, dict[Any, Any]]]:
    waiting = deque([state])
    seen = {id(state)}
    while waiting and len(seen) < _MOST_PARTS:
        part = waiting.popleft()
        contents = _contents(part)
        yield part, contents
        for item in contents.values():
            if type(item) not in _PLAIN and id(item) not in seen:
                seen.add(id(item))
                waiting.append(item)


def _contents(part: Any) -> dict[Any, Any]:
    kind = type(part)
    if isinstance(part, list | tuple | deque | bytearray):
        return {"length": len(part), **dict(enumerate(part))}
    if isinstance(part, dict):
        return dict(part)
    if isinstance(part, set):
        return {"length": len(part), **{(item,): True for item in part}}
    if hasattr(part, "tobytes"):  # An array.
        return {"bytes": part.tobytes()}
    is_a_game = hasattr(kind, "start") and not hasattr(kind, "play")  # It may keep its own notes.
    if kind.__module__ == "dwevo" or is_a_game or callable(part):
        return {}
    slots = [name for base in kind.__mro__ for name in getattr(base, "__slots__", ())]
    names = [*getattr(part, "__dict__", ()), *(name for name in slots if name[:2] != "__")]
    values = {name: getattr(part, name, None) for name in names}
    return {name: value for name, value in values.items() if value is not None or name[0] != "_"}
