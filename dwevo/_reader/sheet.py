"""Finding the header among rows of cells, whether the dice run down or across."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from dwevo._pieces.cube import FACE_NAMES
from dwevo._reader.cells import faces_of_id, is_empty
from dwevo._reader.headings import Strength, header_strength
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath
from dwevo._support.text import folded, printable

MAX_ENTRIES = 10_000
MAX_ROWS = 50_000
MAX_COLUMNS = 1000
MAX_TITLE_ROWS = 100
MAX_UNPACKED = 2 * 10**7
_LONGEST_QUOTE = 120
_MAX_TITLE_COLUMNS = 9  # Where the dice stand in columns, the headings are in one of the first.


class Limits(NamedTuple):
    file_bytes: int
    unpacked_bytes: int
    dice: int
    lines: int


LIST_LIMITS = Limits(10**7, MAX_UNPACKED, MAX_ENTRIES, MAX_ROWS)

Cells = Sequence[object]
Rows = Sequence[tuple[int, Cells]]  # Each with its number, as a spreadsheet counts.


class Sheet(NamedTuple):
    """A table with one die to a row. If the file had them in columns, it has been transposed."""

    header_row: int  # 0 where the header is no row, as in Parquet.
    header: Cells
    rows: Rows
    titles: Sequence[int] = ()  # The rows outside the table that are not empty.
    encoding: str | None = None
    heading_rows: Sequence[int] = ()  # If transposed: the file's row for each heading.
    metadata: Mapping[str, object] = {}  # Our notes in Parquet, or the keys beside a JSON list.
    holds_any_letter: bool = True  # False for text that shows no sign of being Unicode.

    @property
    def folded_header(self) -> list[str]:
        return [folded(cell) if isinstance(cell, str) else "" for cell in self.header]

    @property
    def field_word(self) -> str:
        """What the file's owner calls the cells under one heading."""
        return "row" if self.heading_rows else "column"

    def field_number(self, at: int) -> int:
        return self.heading_rows[at] if self.heading_rows else at + 1

    def field_key(self, at: int) -> str:
        """Return what `--ignore` calls some cells: their own heading, or else their number."""
        heading = cell_at(self.header, at)
        is_unique = not is_empty(heading) and self.header.count(heading) == 1
        return str(heading if is_unique else self.field_number(at)).strip()

    def name_field(self, at: int) -> str:
        """Say where a heading's cells are, as in "column 2 (top)"."""
        heading = cell_at(self.header, at)
        shown = "no heading" if is_empty(heading) else heading
        return f"{self.field_word} {self.field_number(at)} ({shown})"

    def name_line(self, number: int) -> str:
        """Say where a die's cells are, as in "row 5"."""
        return f"column {number}" if self.heading_rows else f"row {number}"

    def name_header(self) -> str:
        return self.name_line(self.header_row) if self.header_row else "the header"


def cell_at(cells: Cells, at: int | None) -> object:
    """Return a cell, or None if there is no such column or the row ends before it."""
    return cells[at] if at is not None and at < len(cells) else None


def count_filled(cells: Cells) -> int:
    return sum(not is_empty(cell) for cell in cells)


def is_blank(cells: Cells) -> bool:
    return all(map(is_empty, cells))


def strength(cells: Cells) -> Strength:
    """Return `header_strength`, except that "id" beside an id heads a row, and no column."""
    found = header_strength(cells[:MAX_COLUMNS])
    if found == Strength.ID and any(faces_of_id(cell) for cell in cells):
        return Strength.NONE
    return found


def find_sheet(rows: Rows) -> Sheet | None:
    """Return the table under the surest header, or None if nothing looks like a header."""
    rows = [(number, cells) for number, cells in rows if not is_blank(cells)]
    sheet = None
    best = Strength.NONE
    for at, (number, cells) in enumerate(rows[:MAX_TITLE_ROWS]):
        if strength(cells) > best:
            best = strength(cells)
            titles = [title for title, _ in rows[:at]]
            sheet = Sheet(number, cells, rows[at + 1 :], titles)
    if best == Strength.FACES or len(rows) > MAX_TITLE_ROWS:
        return sheet
    return _find_transposed_sheet(rows, best) or sheet


def with_dice(sheets: Mapping[str, Sheet | None]) -> dict[str, Sheet]:
    """Return those of a file's tables that hold dice. Letters count only where none has faces."""
    found = {place: sheet for place, sheet in sheets.items() if sheet}
    with_faces = {
        place: sheet for place, sheet in found.items() if strength(sheet.header) != Strength.LETTERS
    }
    return with_faces or found


def _find_transposed_sheet(rows: Rows, to_beat: Strength) -> Sheet | None:
    """Return the table whose headings run down the side, if they are surer than `to_beat`."""
    widest = MAX_ENTRIES + _MAX_TITLE_COLUMNS
    columns = list(zip_longest(*(cells[:widest] for _, cells in rows)))
    for at, column in enumerate(columns[:_MAX_TITLE_COLUMNS]):
        if strength(column) <= to_beat:
            continue
        # A title or a footnote has nothing beside it.
        in_table = [row for row, (_, cells) in enumerate(rows) if not is_blank(cells[at + 1 :])]
        if not in_table:
            continue
        header, *dice = [[cells[row] for row in in_table] for cells in columns[at:]]
        heading_rows = [rows[row][0] for row in in_table]
        titles = [number for number, _ in rows if number not in heading_rows]
        lines = list(enumerate(dice, at + 2))
        return Sheet(at + 1, header, lines, titles, heading_rows=heading_rows)
    return None


def no_dice(path: StrPath, rows: Iterable[Iterable[object]]) -> BadInput:
    """Say what a list needs, and what the file starts with. Why it is no list is not guessed."""
    lines = (", ".join(str(cell).strip() for cell in row if not is_empty(cell)) for row in rows)
    first = next((line for line in lines if any(map(str.isalnum, line))), None)
    if first is None:
        seen = "it is empty"
    else:
        cut = "..." if len(first) > _LONGEST_QUOTE else ""
        seen = f"its first row holds: {printable(first[:_LONGEST_QUOTE])}{cut}"
    return BadInput(
        f"{path}: no list of dice was found; a list needs one set of columns headed "
        f"{', '.join(FACE_NAMES)} (or 上, 下, 前, 後, 右, 左), "
        f"or face 1 to face 4, 6, 8, 10, 12 or 20, or a column called id or faces; {seen}"
    )
