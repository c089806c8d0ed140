"""Columns that no heading explains.

A bag holds whole dice, so a whole number may be a quantity, and a number for each face may be a
weight. Either would change the odds, so neither is ignored unasked.
"""

import re
from collections.abc import Sequence
from itertools import zip_longest

from dwevo._pieces import schema
from dwevo._pieces.die import Die
from dwevo._reader.cells import (
    could_count,
    is_empty,
    is_number,
    lists_numbers,
    read_rounded,
    split_list,
)
from dwevo._reader.columns import Columns
from dwevo._reader.headings import (
    NUMBER_OF_SIDES,
    ROW_NUMBER,
    SUM_OF_FACES,
    may_head_an_index,
    plain_word,
)
from dwevo._reader.ignoring import ignoring_advice
from dwevo._reader.sheet import Cells, Sheet, cell_at
from dwevo._solids import SIDES
from dwevo._support.data import shipped_rows
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath
from dwevo._support.text import printable

_BEYOND_COINCIDENCE = 5  # Different values in which a column matches.
_UNFAIR = "a second number for each face, and our dice are fair;"


def ignorable_numbers(
    sheet: Sheet,
    path: StrPath,
    columns: Columns,
    rows: Sequence[Cells],
    dice: Sequence[Die],
    has_quantities: bool,
) -> list[int]:
    """Return the unknown columns with digits that can do no harm, and refuse any others."""

    def refusal(places: list[int], cause: str) -> BadInput:
        fields = ", ".join(map(sheet.name_field, places))
        advice = ignoring_advice([sheet.field_key(at) for at in places])
        return BadInput(printable(f"{path}, {fields}: {cause} {advice}"))

    headings = [heading.replace(" ", "_") for heading in sheet.folded_header]
    in_use = columns.in_use
    unknown, numbers, counts = [], [], []
    for at, cells in enumerate(zip_longest(*rows)):
        if at in in_use:
            continue
        texts = set(map(str, cells))  # A wide sheet has millions of cells, and few different ones.
        has_counts = any(map(could_count, texts))
        has_digits = has_counts or any(re.search(r"\d", text) for text in texts)
        if not has_digits or _is_explained(at, headings, cells, dice):
            continue
        if any(map(_lists_one_for_each_face, cells, dice)):
            raise refusal([at], f"this is {_UNFAIR}")
        unknown.append(at)
        if has_counts or any(map(is_number, texts)):
            numbers.append(at)
        if has_counts:
            counts.append(at)

    if len(numbers) >= min(die.sides for die in dice):
        raise refusal(numbers, f"these may be {_UNFAIR}")
    if columns.has_only_letters and len(numbers) >= min(SIDES):
        raise refusal(numbers, "these may be faces; head them face 1, face 2 and so on, or else")
    if counts and not has_quantities:
        cause = "these numbers may be quantities; if a column counts dice, head it quantity,"
        raise refusal(counts, f"{cause} or else")
    for key, value in sheet.metadata.items():
        if key != "face_order" and _may_weigh(value, dice):
            cause = f"the numbers under {key} may be quantities or weights"
            raise BadInput(printable(f"{path}: {cause}; {ignoring_advice([key])}"))
    return unknown


def _lists_one_for_each_face(cell: object, die: Die) -> bool:
    items = list(cell.values()) if isinstance(cell, dict) else split_list(cell)
    return len(items) == die.sides and all(map(is_number, items))


def _may_weigh(beside: object, dice: Sequence[Die]) -> bool:
    """Return whether a piece of JSON beside the dice has numbers for them, or for their faces."""
    if isinstance(beside, list):
        return any(is_number(item) or _may_weigh(item, dice) for item in beside)
    if not isinstance(beside, dict):
        return False
    words = {*beside, *map(str, beside.values())}
    names_a_die = any(die.name in words or die.id in words for die in dice)
    has_numbers = _may_weigh(list(beside.values()), dice)
    return has_numbers and (names_a_die or _lists_one_for_each_face(beside, dice[0]))


def _is_explained(at: int, headings: list[str], cells: Cells, dice: Sequence[Die]) -> bool:
    """Return whether a column repeats what follows from the rows."""
    heading = str(cell_at(headings, at) or "")
    if _is_ours(heading, headings, cells):
        return True
    if heading in ("numbers", "faces") and all(map(lists_numbers, cells, dice)):
        return True

    shown = [read_rounded(cell) for cell in cells]
    numbers = [number.value for number in shown if number]
    known: list[tuple[re.Pattern[str], Sequence[int]]] = [
        (ROW_NUMBER, range(len(dice))),
        (ROW_NUMBER, range(1, len(dice) + 1)),
        (SUM_OF_FACES, [sum(die.faces) for die in dice]),
        (NUMBER_OF_SIDES, [die.sides for die in dice]),
    ]
    for words, values in known:
        is_no_coincidence = len(set(values)) >= _BEYOND_COINCIDENCE
        if numbers == list(values) and (is_no_coincidence or words.fullmatch(plain_word(heading))):
            return True
    if count := schema.COUNT_COLUMN.fullmatch(heading):
        return numbers == [die.faces.count(int(count[1])) for die in dice]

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
        return all(is_empty(cell) or len(split_list(cell)) >= fewest for cell in cells)
    return heading in schema.DWEVO_COLUMNS


def _places_in_catalogue(dice: Sequence[Die]) -> list[int | None]:
    places = {row["id"]: place for place, row in enumerate(shipped_rows(schema.CSV))}
    return [places.get(die.id) for die in dice]
