"""Telling a catalogue from somebody's list, and reading a catalogue's table by the schema."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from dwevo._catalogue.families import DWEVO, MAX_DICE, Family, checked_family, stated_family
from dwevo._catalogue.letters import ID_LETTERS, OUR_LETTERS, Letters, letters_from
from dwevo._pieces import schema
from dwevo._pieces.die import Die
from dwevo._pieces.faces import Faces
from dwevo._reader.cells import is_empty, read_count, read_name
from dwevo._reader.entries import DiceFile, Entry, read_entries
from dwevo._reader.ignoring import Ignore, ignoring
from dwevo._reader.sheet import LIST_LIMITS, Cells, Limits, Sheet, cell_at, is_blank
from dwevo._reader.sources import read_sheet
from dwevo._solids import SIDES
from dwevo._support.errors import BadInput
from dwevo._support.files import existing_file

CATALOGUE_LIMITS = Limits(10**9, 10**9, MAX_DICE, MAX_DICE + 1)
FULLEST_FIRST = (schema.PARQUET, schema.JSON, schema.CSV)  # CSV has no metadata.
_PEEK_BYTES = 2**17
_SHARED_COLUMNS = {name for name in schema.DWEVO_COLUMNS if not name.startswith("face_")}


class Rows(NamedTuple):
    entries: list[Entry]
    conflicts: list[str]  # Rows whose id and faces disagree. Their entries follow the faces.
    unreadable: list[str]


class Table:
    """A catalogue's table, in any format. Nothing is skipped or forgiven: each row is a die."""

    def __init__(self, path: Path, sheet: Sheet, family: Family | None = None) -> None:
        self.path = path
        self.sheet = sheet
        self.headings = sheet.folded_header
        self.family = family or stated_family(sheet.metadata) or self._family_of_rows()
        self.states_format = sheet.metadata.get("format") == schema.FORMAT_NAME

    @property
    def letters(self) -> Letters | None:
        """Whose letters the metadata says that it has."""
        if "letters_note" not in self.sheet.metadata:
            return None
        letters = letters_from(str(self.sheet.metadata["letters_note"]))
        return self.family.usual_letters if letters in (OUR_LETTERS, ID_LETTERS) else letters

    @cached_property
    def version(self) -> int:
        """The version that it states, or else the latest whose columns it has."""
        versions = self.family.versions
        stated = str(self.sheet.metadata.get("format_version"))
        fitting = [number for number in versions if str(number) == stated]
        fitting = fitting or [
            number for number in versions if self.family.columns(number).keys() <= {*self.headings}
        ]
        return max(fitting, default=versions[0])

    @cached_property
    def columns(self) -> list[str]:
        """The columns that it should have."""
        is_json = isinstance(self.sheet.metadata.get("face_order"), list)
        lists = schema.LIST_COLUMNS if is_json or self.path.name == schema.JSON else ()
        return [*self.family.columns(self.version), *lists]

    def additions(self) -> Iterator[str]:
        """Say what it has that its version has not."""
        for cell, heading in zip(self.sheet.header, self.headings, strict=True):
            if heading not in self.columns or self.headings.count(heading) > 1:
                yield f"columns of its own, such as {cell!r:.60}"
        if any(not is_blank(cells[len(self.headings) :]) for _, cells in self.sheet.rows):
            yield "cells with no heading"
        for key in self.sheet.metadata:
            if key not in schema.VERSIONS[self.version].metadata:
                yield f"metadata of its own, such as {key!r:.60}"
        for number in self.sheet.titles:
            yield f"rows of its own, such as row {number}"

    def cells_under(self, heading: str) -> list[object]:
        at = self._place(heading)
        return [cell_at(cells, at) for _, cells in self.sheet.rows]

    @cached_property
    def rows(self) -> Rows:
        rows = Rows([], [], [])
        name_place = self._place("name")
        id_place = self._place("id")
        face_places = [self._place(face) for face in schema.face_columns(self.family.sides)]
        for number, cells in self.sheet.rows:
            place = self.sheet.name_line(number)
            name = cell_at(cells, name_place)
            stated_id = cell_at(cells, id_place)
            try:
                if not is_blank(cells[len(self.headings) :]):
                    raise BadInput("it is longer than the header")
                if is_empty(name):
                    raise BadInput("it has no name")
                entry = Entry(place, Die(_faces(cells, face_places), read_name(name)), cells=cells)
            except BadInput as error:
                rows.unreadable.append(f"{name} ({place}, {stated_id}): {error}")
                continue
            rows.entries.append(entry)
            if stated_id != entry.die.id:
                rows.conflicts.append(f"the faces of {entry} disagree with its id, {stated_id}")
        return rows

    def sound_names(self) -> dict[str, str]:
        """Return the name for each id, from the rows that plainly are a die of the family."""
        id_place = self._place("id")
        names: dict[str, str] = {}
        for entry in self.rows.entries:
            die = entry.die
            if self.family.lists(die) and cell_at(entry.cells, id_place) == die.id:
                names.setdefault(die.id, die.name)
        return names

    def _place(self, heading: str) -> int | None:
        return self.headings.index(heading) if heading in self.headings else None

    def _family_of_rows(self) -> Family:
        """A table with all our columns holds the family of most of its rows. Others hold the 29."""
        for sides in sorted(SIDES, reverse=True):  # A d8's columns include a d4's.
            faces = schema.face_columns(sides)
            if not _SHARED_COLUMNS.union(faces) <= set(self.headings):
                continue
            places = [self._place(face) for face in faces]
            totals: Counter[int] = Counter()
            for _, cells in self.sheet.rows:
                with suppress(BadInput):
                    totals[sum(_faces(cells, places))] += 1
            del totals[0]
            if totals:
                return checked_family(sides, max(totals, key=totals.__getitem__))
        return DWEVO


def _faces(cells: Cells, places: list[int | None]) -> Faces:
    faces = [cell_at(cells, at) for at in places]
    try:
        return tuple(map(read_count, faces))
    except BadInput:
        if any(map(is_empty, faces)):
            raise BadInput("a face must be a whole number, and one is empty") from None
        raise


def read_file(path: Path, encoding: str | None = None, ignore: Ignore = ()) -> Table | DiceFile:
    """Read a folder or a file as a catalogue, or else as a list, whose columns may be ignored."""
    table = read_table(_main_file(path) if path.is_dir() else path, encoding)
    with ignoring(ignore) as ignored:
        sheet = ignored.applied_to(table.sheet)
    return table if path.is_dir() or is_catalogue(table) else read_entries(sheet, path)


def is_catalogue(table: Table) -> bool:
    """A catalogue has our metadata, or our columns and either our file name or another family."""
    has_our_metadata = table.states_format or table.letters is not None
    our_columns = schema.DWEVO_COLUMNS.keys() & set(table.headings)
    has_our_columns = 2 * len(our_columns) > len(schema.DWEVO_COLUMNS)  # A few may be damaged.
    has_our_name = table.path.name in schema.TABLES
    return has_our_metadata or (has_our_columns and has_our_name) or table.family != DWEVO


def read_table(path: Path, encoding: str | None = None, family: Family | None = None) -> Table:
    """Read what should be a catalogue. Only a file that names our columns may be as large."""
    with existing_file(path).open("rb") as file:
        start = file.read(_PEEK_BYTES)
        file.seek(max(path.stat().st_size - _PEEK_BYTES, 0))
        end = file.read(_PEEK_BYTES)  # Parquet names its columns there.
    peeked = (start + end).lower().replace(b"\0", b"")  # UTF-16 puts a zero beside each letter.
    limits = CATALOGUE_LIMITS if b"mirror_id" in peeked else LIST_LIMITS
    if path.name == schema.JSON:
        encoding = None  # No spreadsheet saves it, so it is in UTF-8 whatever the other files are.
    return Table(path, read_sheet(path, encoding, limits), family)


def _main_file(folder: Path) -> Path:
    """Return the file that speaks for a folder. Without pyarrow, Parquet comes last."""
    names = list(FULLEST_FIRST)
    if not find_spec("pyarrow"):
        names.append(names.pop(0))
    for name in names:
        if (folder / name).exists():
            return folder / name
    raise BadInput(f"{folder} holds no catalogue: {folder / schema.PARQUET} does not exist")
