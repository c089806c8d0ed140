"""The table of dice in a Markdown file."""

import re
from itertools import groupby

from dwevo._reader.cells import MAX_CELL, faces_of_id, is_count, lists_faces
from dwevo._reader.sheet import Cells, Sheet, find_sheet, with_dice
from dwevo._solids import SIDES
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath

_RULE = re.compile(r"(?=.*[-=])(?=.*[|+])[\s|:+=-]*")  # The line under a table's header.
_COMMENT = re.compile(r"<!--.*?(-->|\Z)", re.DOTALL)
_BAR = re.compile(r"(?<!\\)\|")
_EMPHASIS = re.compile(r"^(\*\*|`)(.+)\1$")


def markdown_sheet(lines: list[str], path: StrPath) -> Sheet | None:
    """Return the one table that holds dice, or None if there is none, or this is no Markdown."""
    if not any(map(_is_rule, lines)):
        return None
    shown = _without_comments(lines)
    runs = groupby(shown, key=lambda row: "|" in row[1] or _is_rule(row[1]))
    blocks = [list(run) for is_a_table, run in runs if is_a_table]
    tables = {
        str(block[0][0]): [(number, _cells(line)) for number, line in block if not _is_rule(line)]
        for block in blocks
    }
    sheets = with_dice({start: find_sheet(rows) for start, rows in tables.items()})
    if not sheets:
        return None
    starts = [
        start
        for start, rows in tables.items()
        if start in sheets or any(_may_be_a_die(cells) for _, cells in rows)
    ]
    if len(starts) > 1:
        raise BadInput(
            f"{path} has several tables that may hold dice, from rows {', '.join(starts)}; keep "
            "one, with no empty line in it"
        )
    sheet = sheets[starts[0]]
    inside = {number for block in blocks if str(block[0][0]) in sheets for number, _ in block}
    outside = [number for number, line in shown if number not in inside and line.strip("` \t")]
    return sheet._replace(titles=sorted([*sheet.titles, *outside]))


def _is_rule(line: str) -> bool:
    return _RULE.fullmatch(line[:MAX_CELL]) is not None


def _without_comments(lines: list[str]) -> list[tuple[int, str]]:
    """Return the lines with their numbers. One that is all comment is none, and ends no table."""
    text = "\n".join(line.rstrip("\r\n") for line in lines)
    marked = _COMMENT.sub(lambda comment: "\0" + "\n\0" * comment[0].count("\n"), text)
    numbered = enumerate(marked.split("\n"), 1)
    kept = [(at, line) for at, line in numbered if "\0" not in line or line.strip("\0 \t")]
    return [(at, line.replace("\0", "")) for at, line in kept]


def _cells(line: str) -> list[str]:
    cells = []
    for cell in _BAR.split(line.strip().removeprefix("|")):
        plain = _EMPHASIS.sub(r"\2", cell.strip())
        cells.append(plain.replace("\\|", "|"))
    if not cells[-1]:  # The line ended in a bar.
        cells.pop()
    return cells


def _may_be_a_die(cells: Cells) -> bool:
    has_faces = any(faces_of_id(cell) or lists_faces(cell) for cell in cells)
    return has_faces or sum(map(is_count, cells)) >= min(SIDES)
