"""Comparing a table's cells with the columns that follow from its faces."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import chain, zip_longest
from math import comb
from typing import NamedTuple, cast

from dwevo._catalogue.families import Family
from dwevo._catalogue.report import Check
from dwevo._catalogue.set_checks import expect
from dwevo._catalogue.table import Table
from dwevo._pieces.rows import Columns, catalogue_columns, list_columns
from dwevo._pieces.schema import COUNT_COLUMN, DWEVO_COLUMNS, LIST_COLUMNS
from dwevo._reader.cells import is_empty, lists_numbers, read_name, read_rounded, split_list
from dwevo._reader.entries import DiceFile, Entry
from dwevo._reader.sheet import Cells
from dwevo._solids import SIDES, solid
from dwevo._support.errors import BadInput
from dwevo._support.text import folded, printable

_TRUTH_VALUES = {"true": True, "1": True, "false": False, "0": False}
_STALE_ALIAS = (
    "; after renaming a die, change this cell too or delete the column, "
    "or let `dwevo build --names FILE --out DIR` write it afresh"
)


class Cell(NamedTuple):
    """A cell as it was found, and what it should be."""

    column: str
    found: object
    expected: object
    entry: Entry
    is_beside_decimals: bool  # A spreadsheet rounds a whole column, so 1 beside 0.33 is not 4/3.


Comparison = Callable[[Cell], bool]


class RightColumns:
    """The columns of some dice. They are worked out once, for all the files of a folder."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._entries = entries
        self._dice = [entry.die for entry in entries]
        self.columns = catalogue_columns(self._dice)

    def check_table(self, table: Table) -> list[Check]:
        """Check the catalogue that these dice came from."""
        return self._check(table.headings, _comparison_for(table))

    def check_list(self, file: DiceFile) -> list[Check]:
        """Check the list that these dice came from. A copy of all our columns may have no gaps."""
        if DWEVO_COLUMNS.keys() <= set(file.headings):
            return self._check(file.headings, _is_as_saved)
        derived = ["" if _gives_the_die(heading) else heading for heading in file.headings]
        return self._check(derived, _is_as_listed)

    def faults_of_copy(self, table: Table) -> list[str]:
        """Compare another table, which should have the same rows in the same order."""
        rows = [cells for _, cells in table.sheet.rows]
        if len(rows) == len(self._entries):
            return self._faults(table.headings, rows, _comparison_for(table))
        ids = set(map(str, table.cells_under("id")))
        lacked = [f"it lacks {entry}" for entry in self._entries if entry.die.id not in ids]
        return [f"it has {len(rows):,} rows, and not {len(self._entries):,}", *lacked]

    def _check(self, headings: list[str], agrees: Comparison) -> list[Check]:
        if not any(map(self._is_ours, headings)):
            return []
        faults = self._faults(headings, [entry.cells for entry in self._entries], agrees)
        return [Check("every derived column follows from the faces", tuple(faults))]

    def _faults(self, headings: list[str], rows: Sequence[Cells], agrees: Comparison) -> list[str]:
        faults: list[str] = []
        for heading, cells in zip_longest(headings, zip_longest(*rows)):
            if heading and self._is_ours(heading):
                found = list(cells or [None] * len(rows))
                faults += self._column_faults(heading, found, agrees)
        return list(dict.fromkeys(faults))

    def _column_faults(self, column: str, cells: Cells, agrees: Comparison) -> Iterator[str]:
        right = self._expected(column)
        # Most columns are untouched, which spares a look at each cell. Equality cannot tell
        # False from 0, and only a file that states our format must not spell a number as text.
        if cells == right and _types(cells) == _types(right):
            return
        if agrees is not _is_exact and cells == list(map(str, right)):
            return

        shown = [read_rounded(cell) for cell in cells] if column in ("mean", "variance") else []
        has_decimals = any(number.value.denominator > 1 for number in shown if number)
        for found, expected, entry in zip(cells, right, self._entries, strict=True):
            if expected is None:  # Another solid has no such column.
                continue
            if not agrees(Cell(column, found, expected, entry, has_decimals)):
                seen = "empty" if is_empty(found) else f"{found!r:.60}"
                advice = _STALE_ALIAS if column == "ascii_name" else ""
                yield f"{entry}: {column} is {seen}, but should be {expected!r}{advice}"

    def _is_ours(self, heading: str) -> bool:
        is_count = COUNT_COLUMN.fullmatch(heading) is not None
        return heading in self.columns or heading in LIST_COLUMNS or is_count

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


def _comparison_for(table: Table) -> Comparison:
    return _is_exact if table.states_format else _is_as_saved


def _gives_the_die(column: str) -> bool:
    """A person's own list may hold its own keys under id, and each die in any rotation."""
    return column in ("id", "name") or column.startswith("face_")


def _types(cells: Cells) -> set[type]:
    types = set(map(type, cells))
    if types == {list}:
        return set(map(type, chain.from_iterable(cast(list[list[object]], cells))))
    return types


def _is_exact(cell: Cell) -> bool:
    """Parquet and JSON keep our very values, and their types."""
    found, expected = cell.found, cell.expected
    if isinstance(expected, list):
        return repr(found) == repr(expected)
    if isinstance(expected, float):
        return type(found) in (int, float) and found == expected  # JavaScript writes 1.0 as 1.
    return type(found) is type(expected) and found == expected


def _is_as_saved(cell: Cell) -> bool:
    """A spreadsheet may spell a value in its own way, and round it."""
    die = cell.entry.die
    if isinstance(cell.expected, float):
        return _rounds_from(cell.found, getattr(die, cell.column), cell.is_beside_decimals)
    if cell.column == "ascii_name" and "\\" in die.name and cell.found == die.id:
        return True  # CSV spells an unprintable name in escapes, which makes it ASCII.
    return _reads_as(cell.found, cell.expected)


def _is_as_listed(cell: Cell) -> bool:
    """A person may also leave a cell empty, and list a die's numbers in any order."""
    if is_empty(cell.found) or (cell.column == "ascii_name" and not cell.entry.is_named):
        return True
    if cell.column in LIST_COLUMNS and len(split_list(cell.found)) < min(SIDES):
        return True  # These headings may stand over one number: how many there are.
    if cell.column in ("numbers", "faces"):
        return lists_numbers(cell.found, cell.entry.die)
    return _is_as_saved(cell)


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
