"""Reading one of a catalogue's tables, in whichever format, and learning its family."""

from collections.abc import Iterable
from pathlib import Path

from dwevo._catalogue.families import DWEVO, MAX_DICE, Family, checked_family, stated_family
from dwevo._pieces.die import Die
from dwevo._pieces.rows import COLUMNS, face_columns, with_progress_if_many
from dwevo._reader.cells import is_empty, read_count, read_name
from dwevo._reader.entries import Entry
from dwevo._reader.sheet import LIST_LIMITS, Cells, Limits, Sheet, cell_at, is_blank
from dwevo._reader.sources import read_sheet
from dwevo._solids import SIDES
from dwevo._support.errors import BadInput
from dwevo._support.files import existing_file

# The widest family is the d4, with a count column for each number up to nearly 200.
CATALOGUE_LIMITS = Limits(10**9, 10**9, MAX_DICE, MAX_DICE + 1)
_PEEK_BYTES = 2**17
_SHARED_COLUMNS = [name for name in COLUMNS if not name.startswith("face_")]


def read_table_file(path: Path, encoding: str | None = None) -> Sheet:
    """Read any list of dice. One that names all our columns may be as large as a catalogue."""
    with existing_file(path).open("rb") as file:
        start = file.read(_PEEK_BYTES)
        file.seek(max(path.stat().st_size - _PEEK_BYTES, 0))
        end = file.read(_PEEK_BYTES)  # Parquet names its columns there.
    names_our_columns = all(name.encode() in start + end for name in ("symmetries", "mirror_id"))
    return read_sheet(path, encoding, CATALOGUE_LIMITS if names_our_columns else LIST_LIMITS)


def find_family(sheet: Sheet) -> Family | None:
    """Return a table's family: by its rows if they agree on one, or else by its metadata."""
    return _family_of_rows(sheet) or stated_family(sheet.metadata)


def _family_of_rows(sheet: Sheet) -> Family | None:
    """Only a table with all our columns, and one solid and sum throughout, has a family."""
    header = set(sheet.header)
    solids = [sides for sides in SIDES if header.issuperset(face_columns(sides))]
    if not solids or not header.issuperset(_SHARED_COLUMNS):
        return None
    sides = max(solids)  # A d8's columns include a d4's.
    places = [list(sheet.header).index(column) for column in face_columns(sides)]
    try:
        totals = {sum(_read_faces(cells, places)) for _, cells in sheet.rows}
    except BadInput:
        return None
    if sides == 6 and totals <= {0, 6}:
        return DWEVO
    if len(totals) != 1 or totals == {0}:
        return None
    return checked_family(sides, totals.pop())


def _read_faces(cells: Cells, places: Iterable[int]) -> list[int]:
    faces = [cell_at(cells, at) for at in places]
    try:
        return [read_count(face) for face in faces]
    except BadInput:
        if any(map(is_empty, faces)):
            raise BadInput("a face must be a whole number, and one is empty") from None
        raise


def has_dice_columns(sheet: Sheet, family: Family) -> bool:
    return {"name", *family.face_columns} <= set(sheet.header)


def read_rows(sheet: Sheet, family: Family) -> tuple[list[Entry], list[str]]:
    """Return the rows that are dice, and a fault for each of the others. Nothing is skipped."""
    place_of = {heading: at for at, heading in enumerate(sheet.header)}
    face_places = [place_of[column] for column in family.face_columns]
    entries = []
    unreadable = []
    for number, cells in with_progress_if_many(sheet.rows):
        place = sheet.name_line(number)
        name = cell_at(cells, place_of["name"])
        try:
            if not is_blank(cells[len(sheet.header) :]):
                raise BadInput("it is longer than the header")
            if is_empty(name):
                raise BadInput("it has no name")
            die = Die(_read_faces(cells, face_places), read_name(name))
        except BadInput as error:
            unreadable.append(f"{name} ({place}, {cell_at(cells, place_of.get('id'))}): {error}")
        else:
            entries.append(Entry(place, die, cells=cells))
    return entries, unreadable
