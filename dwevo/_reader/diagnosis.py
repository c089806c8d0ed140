"""The refusal of a file in which no list of dice was found."""

from collections.abc import Iterable

from dwevo._pieces.cube import FACE_NAMES
from dwevo._reader.cells import is_empty
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath
from dwevo._support.text import printable

_LONGEST_QUOTE = 120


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
