"""datapackage.json, which describes the CSV file after the Data Package standard."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from dwevo._catalogue.families import DWEVO, Family, stated_family
from dwevo._catalogue.letters import CREDIT, Letters, letters_from
from dwevo._pieces import schema
from dwevo._reader.sheet import LIST_LIMITS
from dwevo._support.files import remains_of
from dwevo._support.versions import Format

Document = dict[str, Any]

_FORMAT_NAME = "catalogue descriptor"
_OPENING = f'{{\n "format": "{_FORMAT_NAME}"'.encode()
_PROFILES = "https://datapackage.org/profiles/2.0"
_TITLE = "The 29 six-sided dice with expected value one, and the blank die"


def document(family: Family, version: int, letters: Letters) -> Document:
    fields = []
    for name, column in family.columns(version).items():
        field: Document = {"name": name, "type": column.type, "description": column.meaning}
        if column.type == "boolean":
            field |= {"trueValues": ["True"], "falseValues": ["False"]}
        fields.append(field)
    table = {
        "$schema": f"{_PROFILES}/dataresource.json",
        "name": "dwevo",
        "type": "table",
        "path": schema.CSV,
        "format": "csv",
        "mediatype": "text/csv",
        "encoding": "utf-8",
        "schema": {"fields": fields, "primaryKey": ["id"]},
    }
    package = {
        "format": _FORMAT_NAME,
        "format_version": version,
        "$schema": f"{_PROFILES}/datapackage.json",
        "name": "dwevo",
        "title": _TITLE,
        "description": f"{CREDIT} {letters.note}",
        "licenses": [{"name": "MIT"}],
        "resources": [table],
    }
    if family != DWEVO:
        package["title"] = str(family).capitalize()
        package["description"] = letters.note
        package |= {"sides": family.sides, "total": family.total}
    return package


def read_ours(path: Path) -> Document | None:
    """Return a descriptor that we wrote, however it has been changed, or None for any other file.

    Of one that a crash cut off, nothing is left.
    """
    if not path.is_file() or path.stat().st_size > LIST_LIMITS.file_bytes:
        return None
    contents = path.read_bytes()
    try:
        found = json.loads(contents)
    except (ValueError, RecursionError):
        remains = remains_of(contents)
        return {} if _OPENING.startswith(remains[: len(_OPENING)]) else None
    if not isinstance(found, dict):
        return None
    Format(_FORMAT_NAME, max(schema.VERSIONS)).refuse_newer(found, path)
    return found if found.get("format") == _FORMAT_NAME or found.get("title") == _TITLE else None


def faults(path: Path, found: Document, expected: Document | None = None) -> Iterator[str]:
    """Compare a descriptor with ours: by default, ours for the catalogue that it speaks of."""
    if not found:
        yield f"{path} is cut off or damaged; build it again"
        return
    if expected is None:
        family = stated_family(found) or DWEVO
        stated = found.get("format_version")
        version = int(stated) if stated in family.versions else family.versions[-1]
        expected = document(family, version, stated_letters(found) or family.usual_letters)
    for key in expected | found:
        # Unlike ==, JSON's own spelling tells false from 0.
        theirs, ours = (json.dumps(each.get(key), sort_keys=True) for each in (found, expected))
        if theirs != ours:
            yield f"{path} differs from ours under {key!r:.60}"


def stated_letters(found: Document) -> Letters | None:
    """Return whose letters a descriptor speaks of, if it does so in our words."""
    note = str(found.get("description")).removeprefix(f"{CREDIT} ")
    letters = letters_from(note)
    return letters if letters.note == note else None


def foreign_note(path: Path) -> str:
    return f"{path} was not written by dwevo, and is left alone."
