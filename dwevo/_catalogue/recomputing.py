"""Working out each column of ours afresh from a row's faces, and comparing the file's cell."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from fractions import Fraction

from dwevo._catalogue.json_files import LIST_COLUMNS, with_lists
from dwevo._catalogue.report import Check
from dwevo._pieces.die import Die
from dwevo._pieces.rows import COLUMNS, Row, catalogue_rows
from dwevo._reader.cells import is_empty, read_name, read_rounded, split_list
from dwevo._reader.entries import Entry
from dwevo._reader.sheet import Cells, cell_at
from dwevo._solids import SIDES
from dwevo._support.errors import BadInput
from dwevo._support.text import folded

_NUMBERED_COLUMN = re.compile("(count|face)_[0-9]+")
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


def our_headings(header: Cells) -> list[str | None]:
    """Return the name of our column that each heading stands for, or None."""
    headings: list[str | None] = []
    for cell in header:
        name = folded(cell) if isinstance(cell, str) else ""
        is_ours = name in COLUMNS or name in LIST_COLUMNS or _NUMBERED_COLUMN.fullmatch(name)
        headings.append(name if is_ours else None)
    return headings


def check_columns(header: Cells, entries: Sequence[Entry], rigour: Rigour) -> list[Check]:
    """Check every column of ours that the header has. With none, there is no check."""
    columns = [(at, name) for at, name in enumerate(our_headings(header)) if name]
    if rigour is Rigour.PARTIAL:
        columns = [(at, name) for at, name in columns if not _is_given(name)]
    if not columns:
        return []

    rows = catalogue_rows([entry.die for entry in entries])
    if any(name in LIST_COLUMNS for _, name in columns):
        rows = [with_lists(row) for row in rows]
    faults: list[str] = []
    for at, column in columns:
        cells = [cell_at(entry.cells, at) for entry in entries]
        faults += _column_faults(column, cells, entries, rows, rigour)
    return [Check("every derived column follows from the faces", tuple(dict.fromkeys(faults)))]


def _is_given(column: str) -> bool:
    """A person's own list may hold its own keys under id, and each die in any rotation."""
    return column in ("id", "name") or column.startswith("face_")


def _column_faults(
    column: str, cells: Cells, entries: Sequence[Entry], rows: Sequence[Row], rigour: Rigour
) -> Iterator[str]:
    # A number that no die shows has no column in our rows, and its count is 0.
    absent = 0 if column.startswith("count_") else None
    expected_cells = [row.get(column, absent) for row in rows]
    if _is_as_written(cells, expected_cells, rigour):
        return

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
            agrees = _has_numbers(cell, entry.die)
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
    if repr(cells) == repr(expected):  # Unlike ==, this tells False from 0.
        return True
    return rigour is not Rigour.EXACT and cells == list(map(str, expected))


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


def _has_numbers(cell: object, die: Die) -> bool:
    """Return whether a cell lists the die's numbers, in any order and however they are joined."""
    items = re.split("-", cell) if isinstance(cell, str) and "-" in cell else split_list(cell)
    if len(items) == 1:
        items = list(str(cell).zfill(die.sides))  # As in 321000, which a spreadsheet may shorten.
    shown = [read_rounded(item) for item in items]
    return sorted(number.value if number else -1 for number in shown) == sorted(die.faces)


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
        return cell == expected or read_name(cell) == expected
    except BadInput:
        return False
