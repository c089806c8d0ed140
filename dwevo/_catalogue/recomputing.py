"""Comparing a table's cells with the columns that follow from its faces."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property
from itertools import chain, zip_longest
from math import comb
from typing import cast

from dwevo._catalogue.families import Family
from dwevo._catalogue.report import Check
from dwevo._catalogue.set_checks import expect
from dwevo._catalogue.table import Table
from dwevo._pieces.rows import Columns, catalogue_columns, list_columns
from dwevo._pieces.schema import COUNT_COLUMN, DWEVO_COLUMNS, LIST_COLUMNS
from dwevo._reader.cells import is_empty, lists_numbers, read_name, read_rounded, split_list
from dwevo._reader.entries import Entry
from dwevo._reader.sheet import Cells
from dwevo._solids import SIDES, solid
from dwevo._support.errors import BadInput
from dwevo._support.text import folded, printable

_TRUTH_VALUES = {"true": True, "1": True, "false": False, "0": False}
_STALE_ALIAS = (
    "; after renaming a die, change this cell too or delete the column, "
    "or let `dwevo build --names FILE --out DIR` write it afresh"
)


class Rigour(Enum):
    """How closely a file's cells must follow ours."""

    EXACT = auto()  # It says that it is our format, so each cell has our very value and type.
    COMPLETE = auto()  # It is our table, which a spreadsheet may have saved and rounded.
    PARTIAL = auto()  # It is somebody's list with some of our columns, which may have gaps.


class RightColumns:
    """The columns of some dice. They are worked out once, for all the files of a folder."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._entries = entries
        self._dice = [entry.die for entry in entries]
        self.columns = catalogue_columns(self._dice)

    def check(self, table: Table) -> list[Check]:
        """Check the table that these dice came from. If it has no column of ours, there is none."""
        if not any(self._is_compared(heading, table) for heading in table.headings):
            return []
        faults = self._faults(table, [entry.cells for entry in self._entries])
        return [Check("every derived column follows from the faces", tuple(faults))]

    def faults_of_copy(self, table: Table) -> list[str]:
        """Compare another table, which should have the same rows in the same order."""
        if len(table.sheet.rows) != len(self._entries):
            ids = set(map(str, table.cells_under("id")))
            lacked = [f"it lacks {entry}" for entry in self._entries if entry.die.id not in ids]
            return [
                f"it has {len(table.sheet.rows):,} rows, and not {len(self._entries):,}",
                *lacked,
            ]
        return self._faults(table, [cells for _, cells in table.sheet.rows])

    def _faults(self, table: Table, rows: Sequence[Cells]) -> list[str]:
        rigour = _rigour(table)
        faults: list[str] = []
        for heading, cells in zip_longest(table.headings, zip_longest(*rows)):
            if heading and self._is_compared(heading, table):
                found = list(cells or [None] * len(rows))
                expected = self._expected(heading)
                if not _is_as_written(found, expected, rigour):
                    faults += _cell_faults(heading, found, expected, self._entries, rigour)
        return list(dict.fromkeys(faults))

    def _is_compared(self, heading: str, table: Table) -> bool:
        is_ours = (
            heading in self.columns or heading in LIST_COLUMNS or COUNT_COLUMN.fullmatch(heading)
        )
        return bool(is_ours) and not (_is_given(heading) and _rigour(table) is Rigour.PARTIAL)

    def _expected(self, heading: str) -> list[object]:
        if heading in LIST_COLUMNS:
            return self._lists[heading]
        return self.columns.get(heading) or [0] * len(self._dice)  # No die shows that number.

    @cached_property
    def _lists(self) -> Columns:
        return list_columns(self._dice, self.columns)


def check_identities(columns: Columns, family: Family) -> list[Check]:
    """Hold the symmetries to a count that needs no geometry: that of all the labellings."""
    rotations = len(solid(family.sides).rotations)
    labellings = sum(rotations // symmetries for symmetries in columns["symmetries"])
    ways = comb(family.total + family.sides - 1, family.sides - 1)
    title = f"their rotations are all {ways:,} ways to share {family.total} points out"
    return [expect(title, labellings - len(family.extra_dice), ways)]


def _rigour(table: Table) -> Rigour:
    if table.states_format:
        return Rigour.EXACT
    is_complete = table.is_catalogue or DWEVO_COLUMNS.keys() <= set(table.headings)
    return Rigour.COMPLETE if is_complete else Rigour.PARTIAL


def _is_given(column: str) -> bool:
    """A person's own list may hold its own keys under id, and each die in any rotation."""
    return column in ("id", "name") or column.startswith("face_")


def _cell_faults(
    column: str, cells: Cells, expected_cells: Cells, entries: Sequence[Entry], rigour: Rigour
) -> Iterator[str]:
    # A spreadsheet rounds a whole column, so a bare 1 beside 0.33 is not 4/3 rounded.
    shown = [read_rounded(cell) for cell in cells] if column in ("mean", "variance") else []
    has_decimals = any(number.value.denominator > 1 for number in shown if number)

    for cell, expected, entry in zip(cells, expected_cells, entries, strict=True):
        if expected is None:  # Another solid has no such column.
            continue
        if rigour is Rigour.EXACT:
            agrees = _is_exactly(cell, expected)
        elif rigour is Rigour.PARTIAL and _says_nothing(column, cell, entry):
            agrees = True
        elif isinstance(expected, float):
            true_value = getattr(entry.die, column)
            agrees = _rounds_from(cell, true_value, has_decimals)
        elif rigour is Rigour.PARTIAL and column in ("numbers", "faces"):
            agrees = lists_numbers(cell, entry.die)
        elif column == "ascii_name" and "\\" in entry.die.name and cell == entry.die.id:
            agrees = True  # CSV spells an unprintable name in escapes, which makes it ASCII.
        else:
            agrees = _reads_as(cell, expected)
        if not agrees:
            found = "empty" if is_empty(cell) else f"{cell!r:.60}"
            advice = _STALE_ALIAS if column == "ascii_name" else ""
            yield f"{entry}: {column} is {found}, but should be {expected!r}{advice}"


def _is_as_written(cells: Cells, expected: list[object], rigour: Rigour) -> bool:
    """Return whether a whole column is untouched, which spares a look at each of its cells."""
    if cells == expected:
        return _types(cells) == _types(expected)  # Equality cannot tell False from 0.
    return rigour is not Rigour.EXACT and cells == list(map(str, expected))


def _types(cells: Cells) -> set[type]:
    types = set(map(type, cells))
    if types == {list}:
        return set(map(type, chain.from_iterable(cast(list[list[object]], cells))))
    return types


def _is_exactly(cell: object, expected: object) -> bool:
    if isinstance(expected, list):
        return repr(cell) == repr(expected)
    if isinstance(expected, float):
        return type(cell) in (int, float) and cell == expected  # JavaScript writes 1.0 as 1.
    return type(cell) is type(expected) and cell == expected


def _says_nothing(column: str, cell: object, entry: Entry) -> bool:
    """Return whether a cell of somebody's list makes no claim that we could check."""
    if column in LIST_COLUMNS:  # These headings may stand over one number: how many there are.
        return len(split_list(cell)) < min(SIDES)
    return is_empty(cell) or (column == "ascii_name" and not entry.is_named)


def _rounds_from(cell: object, true_value: Fraction, column_has_decimals: bool) -> bool:
    shown = read_rounded(cell)
    if shown is None:
        return False
    if shown.last_place > 1 or (shown.last_place == 1 and column_has_decimals):
        return shown.value == true_value
    return shown.agrees_with(true_value)


def _reads_as(cell: object, expected: object) -> bool:
    """Return whether a cell holds this value, in any spelling that a spreadsheet may give it."""
    if isinstance(expected, bool):
        return _TRUTH_VALUES.get(folded(str(cell))) is expected
    if isinstance(expected, int):
        shown = read_rounded(cell)
        return shown is not None and shown.value == expected
    if isinstance(expected, list):
        items = split_list(cell)
        return len(items) == len(expected) and all(map(_reads_as, items, expected))
    try:
        return expected in (cell, read_name(cell)) or cell == printable(str(expected))
    except BadInput:
        return False
