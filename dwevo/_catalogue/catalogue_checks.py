"""Checking a table that should be a whole catalogue, in whichever format it came.

Nothing is skipped or forgiven here, as it is in somebody's own list: every row must be a die.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from dwevo._catalogue.json_files import dice_document
from dwevo._catalogue.letters import OUR_LETTERS, Letters, letters_from, letters_owner
from dwevo._catalogue.recomputing import Rigour, check_columns
from dwevo._catalogue.report import Check
from dwevo._catalogue.set_checks import check_catalogue_dice
from dwevo._pieces.die import Die
from dwevo._pieces.rows import COLUMNS, FACE_COLUMNS
from dwevo._reader.cells import is_empty, read_count, read_name
from dwevo._reader.entries import Entry
from dwevo._reader.sheet import Sheet, is_blank
from dwevo._support.errors import BadInput
from dwevo._support.versions import CATALOGUE_FORMAT


class CheckedCatalogue(NamedTuple):
    checks: list[Check]
    entries: list[Entry]
    letters: Letters | None  # None if the file does not say whose they are.


def claims_our_format(sheet: Sheet) -> bool:
    return sheet.metadata.get("format") == CATALOGUE_FORMAT.name


def stated_letters(sheet: Sheet) -> Letters | None:
    """Return whose letters the file's metadata says that it has."""
    if "letters_note" not in sheet.metadata:
        return None
    return letters_from(letters_owner(str(sheet.metadata["letters_note"])))


def check_catalogue(sheet: Sheet) -> CheckedCatalogue:
    """Check all that can be known about one file of a catalogue."""
    letters = stated_letters(sheet)
    form_faults = (*_metadata_faults(sheet, letters), *_header_faults(sheet))
    checks = [Check("the metadata and the columns are ours", form_faults)]
    if not {"name", *FACE_COLUMNS} <= set(sheet.header):
        return CheckedCatalogue(checks, [], letters)

    entries, unreadable = _read_rows(sheet)
    rigour = Rigour.EXACT if claims_our_format(sheet) else Rigour.COMPLETE
    checks.append(Check("every row has a name and six faces", tuple(unreadable)))
    checks += check_catalogue_dice(entries, has_our_letters=letters == OUR_LETTERS)
    checks += check_columns(sheet.header, entries, rigour)
    return CheckedCatalogue(checks, entries, letters)


def _metadata_faults(sheet: Sheet, letters: Letters | None) -> Iterator[str]:
    """Compare the metadata with ours. A file may have none of it, but not a part."""
    expected = dice_document([], letters or OUR_LETTERS)
    del expected["dice"]
    if expected.keys().isdisjoint(sheet.metadata):
        return
    for key, value in expected.items():
        in_parquet = ",".join(value) if isinstance(value, list) else str(value)
        if key not in sheet.metadata:
            yield f"the metadata has no {key}"
        elif sheet.metadata[key] not in (value, in_parquet):
            yield f"the metadata's {key} is {sheet.metadata[key]!r:.80}, but should be {value!r}"


def _header_faults(sheet: Sheet) -> Iterator[str]:
    headings = Counter(sheet.header)
    for column in COLUMNS:
        if headings[column] == 0:
            yield f"the column {column} is missing"
        elif headings[column] > 1:
            yield f"the column {column} is there {headings[column]} times"
    is_json = isinstance(sheet.metadata.get("face_order"), list)
    for column in ("faces", "counts") if is_json else ():
        if headings[column] == 0:
            yield f"the list {column} is missing"
    for number in sheet.titles:
        yield f"row {number} lies outside the table"


def _read_rows(sheet: Sheet) -> tuple[list[Entry], list[str]]:
    """Return the rows that are dice, and a fault for each of the others."""
    entries = []
    unreadable = []
    for number, cells in sheet.rows:
        place = sheet.name_line(number)
        row = dict(zip(sheet.header, cells, strict=False))
        try:
            if not is_blank(cells[len(sheet.header) :]):
                raise BadInput("it is longer than the header")
            if is_empty(row.get("name")):
                raise BadInput("it has no name")
            if any(is_empty(row.get(column)) for column in FACE_COLUMNS):
                raise BadInput("a face must be a whole number, and one is empty")
            faces = [read_count(row[column]) for column in FACE_COLUMNS]
            die = Die(faces, read_name(row["name"]))
        except BadInput as error:
            unreadable.append(f"{row.get('name')} ({place}, {row.get('id')}): {error}")
        else:
            entries.append(Entry(place, die, cells=cells))
    return entries, unreadable
