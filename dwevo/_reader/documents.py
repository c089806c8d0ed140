"""The dice in a JSON document: a list of records, or an object from names to faces or records."""

import json
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from dwevo._pieces import schema
from dwevo._reader.cells import faces_of_id, lists_faces, split_list
from dwevo._reader.headings import column_roles, header_strength
from dwevo._reader.sheet import MAX_COLUMNS, Limits, Sheet, no_dice
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath
from dwevo._support.versions import Format

_MOST_NAMED = 5  # Of the places that hold dice. More than one is refused.
_strength = lru_cache(1000)(header_strength)  # Records mostly have the same keys.


class _Repeating(dict[str, Any]):
    """A JSON object that has a name twice. It remembers every pair, as a dict would drop one."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    plain = dict(pairs)
    return plain if len(plain) == len(pairs) else _Repeating(pairs)


def _pairs(value: dict[str, Any]) -> Iterable[tuple[str, Any]]:
    return value.pairs if isinstance(value, _Repeating) else value.items()


class _Found(NamedTuple):
    records: Any
    place: str = ""  # The keys that lead to it.
    beside: Mapping[str, object] = {}  # The other entries of the objects round it.


def require_known_version(metadata: Mapping[str, object], path: StrPath) -> None:
    if metadata.get("format") == schema.FORMAT_NAME:
        Format(schema.FORMAT_NAME, max(schema.VERSIONS)).require(metadata, path)


def json_sheet(text: str, path: StrPath, limits: Limits) -> Sheet:
    try:
        found = _collections_in(text)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path} is cut off, or is not one piece of JSON ({error})") from None
    if len(found) > 1:
        places = ", ".join(each.place for each in found)
        raise BadInput(f"{path} has several lists that may hold the dice ({places:.200}); keep one")
    records, _, metadata = found[0]
    require_known_version(metadata, path)
    if not isinstance(records, list) or not all(isinstance(item, dict) for item in records):
        raise BadInput(f"{path} is JSON, but no list of objects such as `dwevo list --json` prints")

    header = list(dict.fromkeys(key for record in records for key in record))
    if len(records) > limits.dice or len(header) > MAX_COLUMNS:
        raise BadInput(f"{path} is past the limit of {limits.dice:,} rows or {MAX_COLUMNS:,} keys")
    if not header_strength(header):
        raise no_dice(path, [header])
    rows = [list(map(record.get, header)) for record in records]
    return Sheet(0, header, list(enumerate(rows, 1)), metadata=metadata)


def _collections_in(text: str) -> list[_Found]:
    """Return each place that holds dice or, if none does, the likeliest, to say what it lacks."""
    document = json.loads(text, object_pairs_hook=_object)
    if isinstance(document, dict) and isinstance(document.get("dice"), list):
        return [_Found(document.pop("dice"), "dice", document)]  # As in a catalogue, however large.
    if isinstance(document, dict) and _has_faces(document):
        return [_Found([document])]
    found = _search(document, _has_faces) or _search(document, _has_headings)
    return found or [_Found([document] if isinstance(document, dict) else document)]


def _search(value: Any, is_record: Callable[[Any], bool]) -> list[_Found]:
    """Find the outermost lists and objects of such records, or else the innermost of faces."""
    if isinstance(value, list):
        if any(map(is_record, value)):
            return [_Found(value)]
        return [found for item in value for found in _search(item, is_record)]
    if not isinstance(value, dict):
        return []
    if not any(map(is_record, value.values())):
        inner = [(key, found) for key, item in _pairs(value) for found in _search(item, is_record)]
        if inner or not any(lists_faces(item) or faces_of_id(item) for item in value.values()):
            return [_within(value, key, found) for key, found in inner[:_MOST_NAMED]]
    return [_Found([_named(name, item) for name, item in _pairs(value)])]


def _within(parent: dict[str, Any], key: str, found: _Found) -> _Found:
    others = {other: value for other, value in parent.items() if other != key}
    return _Found(found.records, f"{key} {found.place}".strip(), {**others, **found.beside})


def _named(name: str, item: object) -> dict[str, object]:
    if not isinstance(item, dict):
        return {"name": name, "id" if faces_of_id(item) else "faces": item}
    return item if "name" in column_roles(list(item)) else {"name": name, **item}


def _has_headings(record: object) -> bool:
    return isinstance(record, dict) and bool(_strength(tuple(record)))


def _has_faces(record: Any) -> bool:
    """Return whether a record is meant as a die. Anything at all may have an id of its own."""
    if not _has_headings(record):
        return False
    for role, cell in zip(column_roles(list(record)), record.values(), strict=True):
        is_listed = role == "faces" and len(split_list(cell)) > 1
        if is_listed or role in ("top", "face0") or (role == "id" and faces_of_id(cell)):
            return True
    return False
