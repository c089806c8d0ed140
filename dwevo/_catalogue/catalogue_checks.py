"""Checking a table that should be a whole catalogue, in whichever format it came.

Nothing is skipped or forgiven here, as it is in somebody's own list: every row must be a die.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from dwevo._catalogue.families import Family, as_parquet_text
from dwevo._catalogue.json_files import LIST_COLUMNS
from dwevo._catalogue.letters import ID_LETTERS, OUR_LETTERS, Letters, letters_from
from dwevo._catalogue.reading import has_dice_columns, read_rows
from dwevo._catalogue.recomputing import Rigour, check_columns
from dwevo._catalogue.report import Check
from dwevo._catalogue.set_checks import check_catalogue_dice
from dwevo._reader.entries import Entry
from dwevo._reader.sheet import Sheet
from dwevo._support.versions import CATALOGUE_FORMAT


class CheckedCatalogue(NamedTuple):
    checks: list[Check]
    entries: list[Entry]
    family: Family
    letters: Letters | None  # None if the file does not say whose they are.


def claims_our_format(sheet: Sheet) -> bool:
    return sheet.metadata.get("format") == CATALOGUE_FORMAT.name


def stated_letters(sheet: Sheet, family: Family) -> Letters | None:
    """Return whose letters the file's metadata says that it has."""
    if "letters_note" not in sheet.metadata:
        return None
    letters = letters_from(str(sheet.metadata["letters_note"]))
    return family.usual_letters if letters in (OUR_LETTERS, ID_LETTERS) else letters


def check_catalogue(sheet: Sheet, family: Family) -> CheckedCatalogue:
    """Check all that can be known about one file of a catalogue."""
    letters = stated_letters(sheet, family)
    form_faults = (*_metadata_faults(sheet, family, letters), *_header_faults(sheet, family))
    checks = [Check("the metadata and the columns are ours", form_faults)]
    if not has_dice_columns(sheet, family):
        return CheckedCatalogue(checks, [], family, letters)

    entries, unreadable = read_rows(sheet, family)
    rigour = Rigour.EXACT if claims_our_format(sheet) else Rigour.COMPLETE
    checks.append(Check(f"every row has a name and {family.sides} faces", tuple(unreadable)))
    checks += check_catalogue_dice(entries, family, letters == family.usual_letters)
    checks += check_columns(sheet.header, entries, rigour)
    return CheckedCatalogue(checks, entries, family, letters)


def _metadata_faults(sheet: Sheet, family: Family, letters: Letters | None) -> Iterator[str]:
    """Compare the metadata with ours. A file may have none of it, but not a part."""
    expected = family.metadata(letters or family.usual_letters)
    if expected.keys().isdisjoint(sheet.metadata):
        return
    for key, value in expected.items():
        if key not in sheet.metadata:
            yield f"the metadata has no {key}"
        elif sheet.metadata[key] not in (value, as_parquet_text(value)):
            yield f"the metadata's {key} is {sheet.metadata[key]!r:.80}, but should be {value!r}"


def _header_faults(sheet: Sheet, family: Family) -> Iterator[str]:
    headings = Counter(sheet.header)
    for column in family.columns:
        if headings[column] == 0:
            yield f"the column {column} is missing"
        elif headings[column] > 1:
            yield f"the column {column} is there {headings[column]} times"
    is_json = isinstance(sheet.metadata.get("face_order"), list)
    for column in LIST_COLUMNS if is_json else ():
        if headings[column] == 0:
            yield f"the list {column} is missing"
    for number in sheet.titles:
        yield f"row {number} lies outside the table"
