"""The catalogue for other languages: its rows as JSON, and a Data Package descriptor of its CSV."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from dwevo._catalogue.families import DWEVO, Family
from dwevo._catalogue.letters import CREDIT, Letters, letters_from
from dwevo._catalogue.reading import CATALOGUE_LIMITS
from dwevo._pieces.rows import Row
from dwevo._support.versions import Format

Document = dict[str, Any]

DESCRIPTOR_FORMAT = Format("catalogue descriptor", 2)
LIST_COLUMNS = ("faces", "counts")
_PROFILES = "https://datapackage.org/profiles/2.0"
_TITLE = "The 29 six-sided dice with expected value one, and the blank die"


def dice_document(rows: Sequence[Row], family: Family, letters: Letters) -> Document:
    """Return the contents of dwevo.json."""
    return family.metadata(letters) | {"dice": [with_lists(row) for row in rows]}


def with_lists(row: Row) -> Row:
    """Return a row with the two lists that JSON adds to it."""
    faces = [value for column, value in row.items() if column.startswith("face_")]
    counts = [value for column, value in row.items() if column.startswith("count_")]
    return row | {"faces": faces, "counts": counts}


def descriptor_document(family: Family, letters: Letters) -> Document:
    """Return the contents of datapackage.json."""
    fields = []
    for name, column in family.columns.items():
        field: Document = {"name": name, "type": column.type, "description": column.meaning}
        if column.type == "boolean":
            field |= {"trueValues": ["True"], "falseValues": ["False"]}
        fields.append(field)
    table = {
        "$schema": f"{_PROFILES}/dataresource.json",
        "name": "dwevo",
        "type": "table",
        "path": "dwevo.csv",
        "format": "csv",
        "mediatype": "text/csv",
        "encoding": "utf-8",
        "schema": {"fields": fields, "primaryKey": ["id"]},
    }
    document = {
        "format": DESCRIPTOR_FORMAT.name,
        "format_version": family.format_version,
        "$schema": f"{_PROFILES}/datapackage.json",
        "name": "dwevo",
        "title": _TITLE,
        "description": f"{CREDIT} {letters.note}",
        "licenses": [{"name": "MIT"}],
        "resources": [table],
    }
    if family != DWEVO:
        document["title"] = str(family).capitalize()
        document["description"] = letters.note
        document |= {"sides": family.sides, "total": family.total}
    return document


def json_text(document: Document) -> str:
    return json.dumps(document, ensure_ascii=False, indent=1) + "\n"


def dice_text(document: Document, family: Family) -> str:
    """Spell dwevo.json. A family other than the 29 may be large, so each die takes one line."""
    if family == DWEVO:
        return json_text(document)
    opening, _ = json_text(document | {"dice": []}).rsplit("[]", 1)
    lines = ["  " + json.dumps(row, ensure_ascii=False) for row in document["dice"]]
    return opening + "[\n" + ",\n".join(lines) + "\n ]\n}\n"


def read_start(path: Path) -> bytes:
    """Return as much of a file as one of ours could hold."""
    size = min(path.stat().st_size, CATALOGUE_LIMITS.file_bytes)
    with path.open("rb") as stream:
        return stream.read(size)


def parse_object(contents: bytes) -> Document | None:
    """Return the JSON object in a file's contents, or None if there is none."""
    try:
        document = json.loads(contents)
    except (ValueError, RecursionError):
        return None
    return document if isinstance(document, dict) else None


def is_cut_off(contents: bytes, format_: Format) -> bool:
    """Return whether these are the remains of a file of ours, which opens with its format."""
    opening = f'{{\n "format": "{format_.name}"'.encode()
    remains = contents.rstrip(b"\0").replace(b"\r\n", b"\n")
    return opening.startswith(remains[: len(opening)]) and parse_object(contents) is None


def is_our_descriptor(path: Path) -> bool:
    """Return whether we wrote this datapackage.json, however it has been changed since."""
    if not path.is_file():
        return False
    contents = read_start(path)
    document = parse_object(contents)
    if document is None:
        return is_cut_off(contents, DESCRIPTOR_FORMAT)
    return document.get("format") == DESCRIPTOR_FORMAT.name or document.get("title") == _TITLE


def described_letters(descriptor: Document) -> Letters:
    """Return the letters that a descriptor's description speaks of."""
    note = str(descriptor.get("description")).removeprefix(f"{CREDIT} ")
    return letters_from(note)


def are_same(first: object, second: object) -> bool:
    """Compare two pieces of JSON. Unlike `==`, this tells false from 0."""
    return json.dumps(first, sort_keys=True) == json.dumps(second, sort_keys=True)


def foreign_note(path: Path) -> str:
    return f"{path} was not written by dwevo, and is left alone."
