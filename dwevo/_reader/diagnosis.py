"""Saying why a file has no header that we know."""

from dwevo._pieces.cube import FACE_NAMES
from dwevo._reader.cells import is_count, is_empty
from dwevo._reader.headings import is_face_stem, numbered_runs
from dwevo._reader.sheet import MAX_COLUMNS, MAX_TITLE_ROWS, Cells, Rows, is_blank
from dwevo._solids import SIDES
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath

_ADVICE = (
    f"head the columns {', '.join(FACE_NAMES)} (or 上, 下, 前, 後, 右, 左), "
    "or face 1 to face 6, or give a column called id"
)
_MOST_QUOTED = 9  # Headings in one message.
_LONGEST_QUOTE = 20


def missing_header(path: StrPath, rows: Rows) -> BadInput:
    """Return the error for rows of cells among which no header was found."""
    first_rows = [
        (number, cells[:MAX_COLUMNS])
        for number, cells in rows[:MAX_TITLE_ROWS]
        if not is_blank(cells)
    ]
    if not first_rows:
        return BadInput(f"{path}: it is empty; {_ADVICE}")
    if _has_letters_for_faces(first_rows):
        return BadInput(f"{path}: the faces are letters, and must be whole numbers")
    for number, cells in first_rows:
        if cause := _fault_in_numbering(cells):
            return BadInput(f"{path}, row {number}: {cause}")
    cause = _fault_above_faces(first_rows) or "no list of dice was found"
    return BadInput(f"{path}: {cause}; {_ADVICE}")


def unknown_headings(path: StrPath, header: Cells) -> BadInput:
    """Return the error for a format that always has a header, such as JSON or Parquet."""
    if cause := _fault_in_numbering(header):
        return BadInput(f"{path}: {cause}")
    if is_blank(header):
        return BadInput(f"{path}: it is empty; {_ADVICE}")
    return BadInput(
        f"{path}: it has {_quoted(header)}, and no heading for six faces or an id; {_ADVICE}"
    )


def _has_letters_for_faces(rows: Rows) -> bool:
    """Return whether the table has no faces, and its last row has six single letters."""
    if any(_has_faces(cells) for _, cells in rows):
        return False
    _, last = rows[-1]
    letters = [cell for cell in last if isinstance(cell, str) and len(cell) == 1 and cell.isalpha()]
    return len(letters) >= len(FACE_NAMES)


def _has_faces(cells: Cells) -> bool:
    return sum(map(is_count, cells)) >= len(FACE_NAMES)


def _fault_in_numbering(cells: Cells) -> str | None:
    """Explain why headings such as Move1 to Move6 were not taken for the faces."""
    runs = [run for run in numbered_runs(cells) if run.stem]
    whole_dice = [run for run in runs if len(run.columns) in SIDES]
    advice = "head the faces face 1, face 2 and so on"
    if len(whole_dice) > 1:
        first, second = whole_dice[:2]
        are_both_cubes = len(first.columns) == len(second.columns) == len(FACE_NAMES)
        columns = "six columns" if are_both_cubes else "columns"
        return (
            f"both {first.label} and {second.label} number {columns}, "
            f"and only one can be the faces; {advice}, and no other columns like them"
        )
    if whole_dice:
        return f"it is unknown whether {whole_dice[0].label} numbers the faces; if so, {advice}"
    for run in runs:
        if is_face_stem(run.stem):
            return f"it numbers {len(run.columns)} faces, and a die has 4, 6, 8, 10, 12 or 20"
    return None


def _fault_above_faces(rows: Rows) -> str | None:
    """Find the first row that has six numbers, and explain what is wrong with the row above it."""
    for at, (number, cells) in enumerate(rows):
        if not _has_faces(cells):
            continue
        if at == 0:
            return f"row {number} has no header above it, so the order of the faces is unknown"
        header_row, header = rows[at - 1]
        return f"row {header_row} has {_quoted(header)}, so the order of the faces is unknown"
    return None


def _quoted(header: Cells) -> str:
    headings = [str(cell)[:_LONGEST_QUOTE] for cell in header if not is_empty(cell)]
    return ", ".join(headings[:_MOST_QUOTED])
