"""From a sheet to dice, with a note for every row or column that is skipped."""

import reprlib
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from dwevo._pieces.cube import FACE_NAMES
from dwevo._pieces.die import Die, has_layout, without_layout
from dwevo._pieces.faces import Faces
from dwevo._reader.cells import (
    Uncomputed,
    faces_of_id,
    is_count,
    is_empty,
    is_words,
    read_count,
    read_face_list,
    read_id,
    read_name,
    read_rounded,
)
from dwevo._reader.columns import Columns
from dwevo._reader.garbling import describe_garbling
from dwevo._reader.headings import column_roles, mentions_total, says_mean, says_total
from dwevo._reader.sheet import MAX_ENTRIES, Cells, Sheet, count_filled, is_blank, no_dice
from dwevo._reader.totals import Line, judge_lines
from dwevo._reader.unknown import ignorable_numbers
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath
from dwevo._support.text import printable

Value = TypeVar("Value")
LookUp = Callable[[str], Die]

_NO_LAYOUT = (
    "it is not stated which face lies where, so these dice serve for odds and games alone; "
    f"their ids take the order to be {', '.join(FACE_NAMES)}"
)
_UNLABELLED_TOTALS = 2  # A first and a last row may be totals with no label.
_LABEL_WITHIN = 40  # Columns. That leaves room for twenty faces before a label such as Total.


class Entry(NamedTuple):
    """A die, and where in the file it stands."""

    place: str
    die: Die
    is_named: bool = True
    cells: Cells = ()

    def __str__(self) -> str:
        if self.die.name == self.die.id:
            return f"{self.die.id} ({self.place})"
        return f"{self.die.name} ({self.place}, {self.die.id})"


class DiceFile(NamedTuple):
    """Somebody's list of dice."""

    path: StrPath
    headings: list[str]
    entries: list[Entry]
    conflicts: list[str]  # Rows whose id and faces disagree. Their entries follow the faces.
    garbled: list[str]  # Rows whose name is not what its owner typed.
    notes: list[str]


class _Row(NamedTuple):
    place: str
    cells: Cells
    label: str | None  # A word such as Total.


def read_entries(
    sheet: Sheet, path: StrPath, only_names: bool = False, look_up: LookUp | None = None
) -> DiceFile:
    """Make dice of the rows of a sheet. For `only_names`, no unknown column can do any harm.

    A bag may give letters and no faces, which `look_up` turns into dice.
    """
    return _Reading(sheet, path, look_up).read(only_names)


class _Reading:
    def __init__(self, sheet: Sheet, path: StrPath, look_up: LookUp | None) -> None:
        self.sheet = sheet
        self.path = path
        self.columns = Columns(sheet, path)
        self.look_up = look_up if self.columns.has_only_letters else None
        self.file = DiceFile(path, sheet.folded_header, [], [], [], [])

    def read(self, only_names: bool) -> DiceFile:
        header = self.sheet.name_header()
        if self.columns.has_only_letters and not self.look_up:
            raise no_dice(self.path, [self.sheet.header])
        if self.sheet.titles:
            places = ", ".join(f"row {number}" for number in self.sheet.titles)
            self._note(places, "skipped, as outside the table")
        self._require_few_rows()
        self._require_headings()

        rows = self._skip_remarks()
        adopted = self.columns.adopt_names([row.cells for row in rows if not row.label])
        if adopted is not None:
            self._note(header, f"took {self.sheet.name_field(adopted)} for the dice's names")
        rows = self._skip_totals(rows)
        if not rows:
            raise BadInput(
                f"{self.path}: no list of dice was found; {header} looks like a header, "
                "but has no dice under it"
            )

        entries = [self._read_entry(row) for row in rows]
        self.columns.require_no_face_counts([row.cells for row in rows])
        has_quantities = not is_blank([self.columns.cell(row.cells, "quantity") for row in rows])
        if not only_names:
            self._settle_unknown_columns(entries, has_quantities)
        if not all(has_layout(entry.die) for entry in entries):
            self._note(header, _NO_LAYOUT)
        for row, entry in zip(rows, entries, strict=True):
            copies = self._read(row, "quantity", _read_quantity) if has_quantities else 1
            self._add(entry, copies)
        if not self.file.entries:
            raise BadInput(f"{self.path} has no dice, since every quantity is 0")
        return self.file

    def _require_few_rows(self) -> None:
        """Refuse a list that is plainly too long, before any work is spent on its rows."""
        if len(self.sheet.rows) <= MAX_ENTRIES:
            return
        dice = 0
        for _, cells in self.sheet.rows:
            first_face = self.columns.face_cells(cells)[0]
            has_faces = is_count(first_face) or faces_of_id(self.columns.cell(cells, "id"))
            is_wanted = self.columns.cell(cells, "quantity") not in (0, "0")
            if has_faces and is_wanted and not self._find_label(cells):
                dice += 1
            if dice > MAX_ENTRIES + _UNLABELLED_TOTALS:
                raise self._too_many()

    def _too_many(self) -> BadInput:
        return BadInput(f"{self.path} has more than the limit of {MAX_ENTRIES:,} rows of dice")

    def _skip_remarks(self) -> list[_Row]:
        """Return the rows that are no footnote, no total without faces, and no second header."""
        rows = []
        header_roles = column_roles(self.sheet.header)
        previous = self.sheet.header_row
        quantities = [(at, self.columns.cell(cells, "quantity")) for at, cells in self.sheet.rows]
        last = max((number for number, cell in quantities if is_count(cell)), default=0)
        for number, cells in self.sheet.rows:
            if is_blank(cells):
                continue
            row = _Row(self.sheet.name_line(number), cells, self._find_label(cells))
            is_set_apart = number > previous + 1
            previous = number
            has_words = any(map(is_words, self.columns.face_cells(cells)))
            if has_words and column_roles(cells)[: len(header_roles)] == header_roles:
                self._note(row.place, "skipped, as it repeats the header")
            elif self._is_remark(row, is_set_apart, is_last=number >= last):
                words = next(cell for cell in cells if not is_empty(cell))
                self._note(row.place, f"skipped {reprlib.repr(words)}, which has no faces")
            else:
                rows.append(row)
        return rows

    def _is_remark(self, row: _Row, is_set_apart: bool, is_last: bool) -> bool:
        face_cells = self.columns.face_cells(row.cells)
        name = self.columns.cell(row.cells, "name")
        if self._has_id(row) or not all(is_empty(cell) or is_words(cell) for cell in face_cells):
            return False

        # It cannot be a die, so it need not add up.
        title = next(cell for cell in (name, *row.cells) if not is_empty(cell))
        if row.label or mentions_total(title):
            return True
        if is_last and is_blank([name, self.columns.cell(row.cells, "id"), *face_cells]):
            return True
        if count_filled(face_cells) == len(face_cells) and count_filled(row.cells) > 1:
            return False  # These may be numbers that are spelt out.
        if is_count(self.columns.cell(row.cells, "quantity")):
            return False

        # A letter or two, or one word within the table, names a die whose faces were forgotten.
        word = "" if is_empty(name) else str(name).strip()
        is_letter = len(word) <= 2
        is_word_in_table = word.isascii() and not is_set_apart
        return not (word.isalnum() and (is_letter or is_word_in_table))

    def _find_label(self, cells: Cells) -> str | None:
        """Return the word that calls a row a total or a mean. Beside a name, it must come first."""
        name = self.columns.cell(cells, "name")
        if is_empty(name):
            candidates = list(filter(is_words, cells[:_LABEL_WITHIN]))
        else:
            candidates = [name, next(cell for cell in cells if not is_empty(cell))]
        for cell in candidates:
            if says_total(cell) or says_mean(cell):
                return str(cell)
        return None

    def _skip_totals(self, rows: list[_Row]) -> list[_Row]:
        kept: list[_Row] = []
        verdicts = judge_lines([self._line(row) for row in rows])
        for row, verdict in zip(rows, verdicts, strict=True):
            if verdict.doubt:
                # A faulty cell above is the likelier cause, so it is reported first.
                for earlier in kept:
                    self._read_entry(earlier)
                raise BadInput(
                    f"{self.path}, {row.place}: {verdict.doubt}; "
                    "delete the row or, if it is a die, give it another name or an id"
                )
            if verdict.skipped_because:
                way_out = "if it is a die, give its id in a column called id"
                self._note(row.place, f"skipped, as {verdict.skipped_because}; {way_out}")
            else:
                kept.append(row)
        return kept

    def _has_id(self, row: _Row) -> bool:
        """Return whether an id, or a letter that we know, says which die a row is."""
        if not self.look_up:
            return self._read(row, "id", faces_of_id) is not None
        try:
            self._looked_up(self.columns.cell(row.cells, "name"))
        except BadInput:
            return False
        return True

    def _looked_up(self, letter: object) -> Die:
        assert self.look_up
        return self.look_up(read_name(letter) or "")

    def _line(self, row: _Row) -> Line:
        cells = self.columns.face_cells(row.cells)
        id_faces = self._read(row, "id", faces_of_id)
        if id_faces and (is_blank(cells) or not self.columns.face_roles):
            cells = id_faces
        shown = [read_rounded(cell) for cell in cells]
        figures = [figure for figure in shown if figure is not None]
        name = self.columns.cell(row.cells, "name")
        quantity = self.columns.cell(row.cells, "quantity")
        return Line(
            figures=figures if len(figures) == len(shown) else [],
            quantity=read_count(quantity) if is_count(quantity) else 1,
            name="" if is_empty(name) else str(name),
            label=row.label,
            has_id=self._has_id(row),
        )

    def _read_entry(self, row: _Row) -> Entry:
        if self.look_up:
            return Entry(row.place, self._read(row, "name", self._looked_up), True, row.cells)
        name = self._read(row, "name", read_name)
        id_faces = self._read(row, "id", faces_of_id)
        faces = self._read_faces(row, id_faces)
        die = Die(faces, name)
        if id_faces is None and not self.columns.states_layout:
            die = without_layout(die)
        entry = Entry(row.place, die, name is not None, row.cells)

        if id_faces is not None and Die(id_faces) != die:
            stated = self.columns.cell(row.cells, "id")
            self.file.conflicts.append(
                f"the faces of {entry} disagree with its id column, {stated}"
            )
        self._note_garbled_name(entry)
        return entry

    def _require_headings(self) -> None:
        """Refuse a row of a text file that is longer than the header."""
        width = len(self.sheet.header)
        longer = [number for number, cells in self.sheet.rows if not is_blank(cells[width:])]
        if self.sheet.encoding is None or not longer:
            return
        cause = "a stray separator may have shifted the cells"
        if all(len(cells) == width + 1 for _, cells in self.sheet.rows):
            cause = (
                "every row has one cell more than the header, as when R writes its row names; "
                "add the missing heading, or write the file with row.names=FALSE"
            )
        raise BadInput(f"{self.path}, row {longer[0]}: column {width + 1} has no heading; {cause}")

    def _read_faces(self, row: _Row, id_faces: Faces | None) -> Faces:
        roles = self.columns.face_roles
        if not roles:
            return self._read(row, "id", read_id)
        if id_faces and is_blank(self.columns.face_cells(row.cells)):
            return id_faces
        if roles == ["faces"]:
            faces = self._read(row, "faces", read_face_list)
        else:
            faces = tuple(self._read(row, role, read_count) for role in roles)
        # Faces in no stated order cannot disagree with an id about the layout.
        if id_faces and not self.columns.states_layout and sorted(id_faces) == sorted(faces):
            return id_faces
        return faces

    def _note_garbled_name(self, entry: Entry) -> None:
        name = entry.die.name
        if isinstance(self.columns.cell(entry.cells, "name"), Uncomputed):
            fault = f"the name {name} is a formula with no stored result"
        elif garbling := describe_garbling(name):
            fault = (
                f"the name {name} {garbling}, garbled by a program that did not read it as "
                "UTF-8; `dwevo list --out FILE` gives a file that Excel reads rightly"
            )
        else:
            return
        self.file.garbled.append(self._note(entry.place, fault))

    def _settle_unknown_columns(self, entries: list[Entry], has_quantities: bool) -> None:
        rows = [entry.cells for entry in entries]
        dice = [entry.die for entry in entries]
        ignored = ignorable_numbers(self.sheet, self.path, self.columns, rows, dice, has_quantities)
        if ignored:
            names = ", ".join(map(self.sheet.name_field, ignored))
            self._note(self.sheet.name_header(), f"ignored {names}")

    def _add(self, entry: Entry, copies: int) -> None:
        if copies == 0:
            self._note(entry.place, "skipped, as its quantity is 0")
        if len(self.file.entries) + copies > MAX_ENTRIES:
            raise self._too_many()
        self.file.entries.extend([entry] * copies)

    def _read(self, row: _Row, role: str, reader: Callable[[object], Value]) -> Value:
        """Read one cell of a row, and say where it is if that fails."""
        try:
            return reader(self.columns.cell(row.cells, role))
        except BadInput as error:
            field = self.sheet.name_field(self.columns.places[role])
            cause = str(error)
            if row.label:
                cause += f"; the row is called {row.label}, but is not the average of the others"
            raise BadInput(f"{self.path}, {row.place}, {field}: {cause}") from None

    def _note(self, place: str, words: str) -> str:
        note = printable(f"{self.path}, {place}: {words}")
        self.file.notes.append(note)
        return note


def _read_quantity(cell: object) -> int:
    if is_empty(cell):
        raise BadInput("the cell is empty; write 1 for one such die, or 0 for none")
    return read_count(cell, "a quantity")
