"""Columns that no heading explains. Numbers that we do not understand are never ignored unasked.

Such numbers may be quantities or weights, and either would change the odds. So a column of them
passes only if it repeats what we can work out, or if the file gives its quantities elsewhere.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import zip_longest

from dwevo._pieces import schema
from dwevo._pieces.die import Die
from dwevo._reader.cells import (
    is_empty,
    lists_numbers,
    read_rounded,
    split_list,
    starts_with_a_number,
)
from dwevo._reader.headings import may_head_an_index
from dwevo._reader.sheet import Cells, Sheet
from dwevo._solids import SIDES
from dwevo._support.data import shipped_rows
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath
from dwevo._support.text import printable, shell_word


def ignorable_numbers(
    sheet: Sheet,
    path: StrPath,
    in_use: set[int],
    rows: Sequence[Cells],
    dice: Sequence[Die],
    has_quantities: bool,
) -> list[int]:
    """Return the unknown columns of numbers that can do no harm, and refuse any others."""
    headings = [heading.replace(" ", "_") for heading in sheet.folded_header]
    unknown = {}
    for at, cells in enumerate(zip_longest(*rows)):
        is_unknown = at not in in_use and _has_numbers(cells)
        if is_unknown and not _is_explained(at, headings, cells, dice):
            unknown[at] = cells

    def refusal(places: list[int], cause: str) -> BadInput:
        fields = ", ".join(map(sheet.name_field, places))
        advice = _ignoring_advice([sheet.field_key(at) for at in places])
        return BadInput(printable(f"{path}, {fields}: {cause} {advice}"))

    for at, cells in unknown.items():
        if any(map(_lists_one_for_each_face, cells, dice)):
            raise refusal([at], "this is a second number for each face, and our dice are fair;")
    if len(unknown) >= min(die.sides for die in dice):
        cause = "these may be a second number for each face, and our dice are fair;"
        raise refusal(list(unknown), cause)
    if unknown and not has_quantities:
        cause = (
            "these numbers may be quantities; if a column counts dice, head it quantity, or else"
        )
        raise refusal(list(unknown), cause)

    for key, value in sheet.metadata.items():
        if key != "face_order" and isinstance(value, list | dict) and starts_with_a_number(value):
            cause = f"the numbers under {key} may be quantities or weights"
            raise BadInput(printable(f"{path}: {cause}; {_ignoring_advice([key])}"))
    return list(unknown)


def _ignoring_advice(keys: list[str]) -> str:
    options = [f"--ignore{'=' if key[:1] == '-' else ' '}{_quoted(key)}" for key in keys]
    return f"give {' '.join(options)} (ignore={keys} in Python)"


def _quoted(key: str) -> str:
    """Double quotes serve every shell, unless something within them is special to one."""
    if re.fullmatch(r"\w+", key):
        return key
    return f'"{key}"' if re.fullmatch(r"[\w .#?()/-]+", key) else shell_word(key)


def _has_numbers(cells: Cells) -> bool:
    with suppress(TypeError):  # A list in a cell cannot be hashed.
        cells = list(set(cells))  # A wide sheet has millions of cells, and few different ones.
    return any(map(starts_with_a_number, cells))


def _lists_one_for_each_face(cell: object, die: Die) -> bool:
    items = list(cell.values()) if isinstance(cell, dict) else split_list(cell)
    return len(items) == die.sides and all(map(starts_with_a_number, items))


def _is_explained(at: int, headings: list[str], cells: Cells, dice: Sequence[Die]) -> bool:
    """Return whether a column repeats what follows from the rows."""
    heading = headings[at] if at < len(headings) else ""
    if _is_ours(heading, headings, cells):
        return True
    if heading in ("numbers", "faces") and all(map(lists_numbers, cells, dice)):
        return True

    shown = [read_rounded(cell) for cell in cells]
    numbers = [number.value for number in shown if number]
    known: list[Sequence[int]] = [
        range(len(dice)),
        range(1, len(dice) + 1),
        [sum(die.faces) for die in dice],
        [die.sides for die in dice],
    ]
    if count := schema.COUNT_COLUMN.fullmatch(heading):
        known.append([die.faces.count(int(count[1])) for die in dice])
    if any(numbers == list(values) for values in known):
        return True

    # pandas keeps a row's old place when it filters a table, such as one of ours.
    if heading != "__index_level_0__" and not all(map(may_head_an_index, headings[: at + 1])):
        return False
    if at >= len(headings) or len(set(numbers)) < len(dice):
        return False
    is_from_our_table = any(name in schema.DWEVO_COLUMNS for name in {*headings} - {"id", "name"})
    return is_from_our_table or heading.startswith("__") or numbers == _places_in_catalogue(dice)


def _is_ours(heading: str, headings: list[str], cells: Cells) -> bool:
    """Return whether this is a column of our catalogue. `check` then finds any wrong cell in it.

    People put their own numbers under a few of our headings, so those must look like ours too.
    """
    if schema.COUNT_COLUMN.fullmatch(heading):
        return "count_0" in headings
    if heading in ("numbers", "counts"):
        fewest = min(SIDES) if heading == "numbers" else schema.ALWAYS_COUNTED + 1
        lists = (cell.replace("-", " ") if isinstance(cell, str) else cell for cell in cells)
        return all(is_empty(cell) or len(split_list(cell)) >= fewest for cell in lists)
    return heading in schema.DWEVO_COLUMNS


def _places_in_catalogue(dice: Sequence[Die]) -> list[int | None]:
    places = {row["id"]: place for place, row in enumerate(shipped_rows(schema.CSV))}
    return [places.get(die.id) for die in dice]
