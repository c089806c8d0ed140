"""What `build` may replace unasked: a file of ours, sound or damaged, that nobody has added to."""

import csv
import io
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from dwevo._catalogue import json_files
from dwevo._catalogue.families import Family
from dwevo._catalogue.file_names import CSV, DESCRIPTOR, JSON, PARQUET
from dwevo._catalogue.reading import find_family, read_table_file
from dwevo._support.errors import BadInput
from dwevo._support.files import would_lose
from dwevo._support.parquet import opened, our_metadata
from dwevo._support.text import printable, unguarded
from dwevo._support.versions import CATALOGUE_FORMAT, NewerFormat

_NOT_OURS = "was not written by dwevo"
_ADDED_COLUMNS = "has columns of its own"
_ADDED_ROWS = "has rows of its own"
_OWN_LETTERS = "has letters of its own"


class _Contents(NamedTuple):
    """What can still be read of a table that is about to be replaced."""

    addition: str | None = None  # What a person has put there, apart from letters.
    rows: Sequence[Mapping[str, Any]] = ()
    says_custom_letters: bool = False


def require_same_family(folder: Path, family: Family) -> None:
    """Refuse to build over another family. Even `force` does not mean that."""
    for name in (PARQUET, JSON, CSV):
        try:
            found = find_family(read_table_file(folder / name))
        except BadInput:
            continue
        if found == family:
            return
        if found is not None:
            raise BadInput(f"{folder} holds {found}; build {family} in another folder (--out)")


def require_nothing_lost(
    folder: Path, family: Family, kept_names: Mapping[str, str], has_new_letters: bool
) -> None:
    """Refuse to build in a folder where that would replace something that a person typed.

    `kept_names` has the name, by id, of each die that is not being named anew.
    """
    readers = {PARQUET: _read_parquet, CSV: _read_csv, JSON: _read_json}
    for name, read in readers.items():
        file = folder / name
        if not file.is_file():
            continue
        contents = read(file, family)
        if contents.addition:
            raise would_lose(file, contents.addition)
        if len(contents.rows) > family.row_count:
            raise would_lose(file, _ADDED_ROWS)
        if _loses_letters(contents, kept_names, has_new_letters):
            raise would_lose(file, _OWN_LETTERS)
    _require_plain_descriptor(folder / DESCRIPTOR, family)


def _loses_letters(
    contents: _Contents, kept_names: Mapping[str, str], has_new_letters: bool
) -> bool:
    if contents.says_custom_letters and not has_new_letters:
        return True
    known_names = set(kept_names.values())
    for row in contents.rows:
        name = row.get("name")
        kept = kept_names.get(str(row.get("id")))
        if kept is not None:
            is_lost = name != kept and unguarded(str(name)) != printable(kept)
        else:  # The die is being named anew, or else its id is damaged.
            is_lost = not has_new_letters and str(name) not in known_names
        if name and is_lost:
            return True
    return False


def _read_parquet(file: Path, family: Family) -> _Contents:
    try:
        with opened(file) as parquet:
            metadata = our_metadata(parquet.schema_arrow)
            CATALOGUE_FORMAT.refuse_newer(metadata, file)
            columns = set(parquet.schema_arrow.names)
            if columns - family.columns.keys():
                return _Contents(_ADDED_COLUMNS)
            if columns != family.columns.keys() and not metadata:
                return _Contents(_NOT_OURS)
            if parquet.metadata.num_rows > family.row_count:
                return _Contents(_ADDED_ROWS)
            is_custom = metadata.get("letters") == "custom"
            rows = parquet.read(use_threads=False).to_pylist()
            return _Contents(None, rows, is_custom)
    except NewerFormat:
        raise
    except BadInput:
        return _Contents()  # Nothing in it can be read, so nothing can be lost.


def _read_csv(file: Path, family: Family) -> _Contents:
    # A crash can cut a file off anywhere, and can leave zeros where the rest should be.
    text = json_files.read_start(file).rstrip(b"\0").decode("utf-8-sig", errors="replace")
    if ",".join(family.columns).startswith(text):
        return _Contents()
    try:
        header, *records = csv.reader(io.StringIO(text, newline=""))
    except csv.Error:
        return _Contents(_NOT_OURS)
    if header != list(family.columns):
        has_added = bool(set(header) - family.columns.keys())
        return _Contents(_ADDED_COLUMNS if has_added else _NOT_OURS)
    if any(any(record[len(header) :]) for record in records):
        return _Contents(_ADDED_COLUMNS)

    rows = [dict(zip(header, record, strict=False)) for record in records if record]
    is_cut_in_a_name = rows and "ascii_name" not in rows[-1] and not text.endswith("\n")
    if is_cut_in_a_name:
        rows[-1].pop("name", None)
    return _Contents(None, rows)


def _read_json(file: Path, family: Family) -> _Contents:
    contents = json_files.read_start(file)
    if json_files.is_cut_off(contents, CATALOGUE_FORMAT):
        return _Contents(says_custom_letters=b'"letters": "custom"' in contents)
    document = json_files.parse_object(contents) or {}
    CATALOGUE_FORMAT.refuse_newer(document, file)
    rows = document.get("dice")
    has_our_mark = document.get("format") == CATALOGUE_FORMAT.name or "letters_note" in document
    if not has_our_mark or not isinstance(rows, list):
        return _Contents(_NOT_OURS)

    rows = [row for row in rows if isinstance(row, dict)]
    if document.keys() - json_files.dice_document([], family, family.usual_letters).keys():
        return _Contents("has keys of its own")
    our_keys = {*family.columns, *json_files.LIST_COLUMNS}
    if any(row.keys() - our_keys for row in rows):
        return _Contents(_ADDED_COLUMNS)
    return _Contents(None, rows, document.get("letters") == "custom")


def _require_plain_descriptor(file: Path, family: Family) -> None:
    """Refuse a descriptor of ours that somebody has extended. Another's is never replaced."""
    if not json_files.is_our_descriptor(file):
        return
    found = json_files.parse_object(json_files.read_start(file)) or {}
    json_files.DESCRIPTOR_FORMAT.refuse_newer(found, file)
    if _has_additions(found, json_files.descriptor_document(family, family.usual_letters)):
        raise would_lose(file, "has entries of its own")


def _has_additions(found: object, ours: object) -> bool:
    """Return whether a piece of JSON has more keys or items than ours, at any depth."""
    if isinstance(found, dict) and isinstance(ours, dict):
        shared = found.keys() & ours.keys()
        is_deeper = any(_has_additions(found[key], ours[key]) for key in shared)
        return len(found) > len(ours) or is_deeper
    if isinstance(found, list) and isinstance(ours, list):
        return len(found) > len(ours) or any(map(_has_additions, found, ours))
    return False
