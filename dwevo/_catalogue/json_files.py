"""The catalogue for other languages: its rows as JSON, and a Data Package descriptor of its CSV."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from dwevo._catalogue.letters import CREDIT, Letters, letters_from, letters_owner
from dwevo._pieces.cube import FACE_NAMES
from dwevo._pieces.rows import COLUMNS, FACE_COLUMNS, Row
from dwevo._support.versions import CATALOGUE_FORMAT, Format

Document = dict[str, Any]

DESCRIPTOR_FORMAT = Format("catalogue descriptor", 1)
_COUNT_COLUMNS = [column for column in COLUMNS if column.startswith("count_")]
_PROFILES = "https://datapackage.org/profiles/2.0"
_TITLE = "The 29 six-sided dice with expected value one, and the blank die"
_MAX_BYTES = 10**6


def dice_document(rows: Sequence[Row], letters: Letters) -> Document:
    """Return the contents of dwevo.json."""
    return {
        "format": CATALOGUE_FORMAT.name,
        "format_version": CATALOGUE_FORMAT.version,
        "face_order": list(FACE_NAMES),
        "letters": letters.source,
        "letters_note": letters.note,
        "credit": CREDIT,
        "dice": [with_lists(row) for row in rows],
    }


def with_lists(row: Row) -> Row:
    """Return a cube's row with the two lists that JSON adds to it."""
    faces = [row[column] for column in FACE_COLUMNS]
    counts = [row[column] for column in _COUNT_COLUMNS]
    return row | {"faces": faces, "counts": counts}


def descriptor_document(letters: Letters) -> Document:
    """Return the contents of datapackage.json."""
    fields = []
    for name, column in COLUMNS.items():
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
    return {
        "format": DESCRIPTOR_FORMAT.name,
        "format_version": DESCRIPTOR_FORMAT.version,
        "$schema": f"{_PROFILES}/datapackage.json",
        "name": "dwevo",
        "title": _TITLE,
        "description": f"{CREDIT} {letters.note}",
        "licenses": [{"name": "MIT"}],
        "resources": [table],
    }


def json_text(document: Document) -> str:
    return json.dumps(document, ensure_ascii=False, indent=1) + "\n"


def read_start(path: Path) -> bytes:
    """Return as much of a file as one of ours could hold."""
    with path.open("rb") as stream:
        return stream.read(_MAX_BYTES)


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
    return parse_object(contents) is None and opening.startswith(remains[: len(opening)])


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
    return letters_from(letters_owner(note))


def are_same(first: object, second: object) -> bool:
    """Compare two pieces of JSON. Unlike `==`, this tells false from 0."""
    return json.dumps(first, sort_keys=True) == json.dumps(second, sort_keys=True)


def foreign_note(path: Path) -> str:
    return f"{path} was not written by dwevo, and is left alone."
