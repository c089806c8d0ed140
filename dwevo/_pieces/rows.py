"""What the catalogue says of any dice, worked out in plain Python.

`build` writes these columns by other code, and `check` holds a file to the ones here.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from dwevo._pieces.die import Die
from dwevo._pieces.faces import greatest_rotation, mirrored, spell_id
from dwevo._pieces.schema import ALWAYS_COUNTED, face_columns
from dwevo._support.text import csv_text, folded

Row = dict[str, Any]
Columns = dict[str, list[Any]]


def catalogue_columns(dice: Sequence[Die], among: Iterable[Die] = ()) -> Columns:
    """Return each column, with a cell for each die. A face that a die's solid lacks is None.

    An ASCII alias must fit one die alone, of these and of those `among` which they stand. Each
    number above 6 that any of the dice shows gets a count column too.
    """
    all_faces = [die.faces for die in dice]
    columns: Columns = {
        "id": [die.id for die in dice],
        "name": [die.name for die in dice],
        "ascii_name": _ascii_names(dice, among),
        "is_dwevo": [die.is_dwevo for die in dice],
    }
    for sides in dict.fromkeys(map(len, all_faces)):
        for at, column in enumerate(face_columns(sides)):
            cells = columns.setdefault(column, [None] * len(dice))
            for row, faces in enumerate(all_faces):
                if len(faces) == sides:
                    cells[row] = faces[at]
    for number in sorted(set(range(ALWAYS_COUNTED + 1)).union(*all_faces)):
        columns[f"count_{number}"] = [faces.count(number) for faces in all_faces]

    # The odds depend on the numbers alone, and a large family has few sets of those.
    all_numbers = [die.numbers for die in dice]
    kinds = dict(zip(all_numbers, dice, strict=True))
    by_kind: dict[str, dict[tuple[int, ...], object]] = {
        "numbers": {numbers: "-".join(map(str, numbers)) for numbers in kinds},
        "mean": {numbers: float(die.mean) for numbers, die in kinds.items()},
        "variance": {numbers: float(die.variance) for numbers, die in kinds.items()},
    }
    for column, values in by_kind.items():
        columns[column] = [values[numbers] for numbers in all_numbers]

    columns["symmetries"] = [die.symmetries for die in dice]
    columns["mirror_id"] = [spell_id(greatest_rotation(mirrored(faces))) for faces in all_faces]
    return columns


def _ascii_names(dice: Sequence[Die], among: Iterable[Die]) -> list[str]:
    dice_by_alias = defaultdict(set)
    if not all(die.name.isascii() for die in dice):
        for die in [*dice, *among]:
            dice_by_alias[folded(die.ascii_name)].add(die)

    def ascii_name(die: Die) -> str:
        if die.name.isascii():
            return die.name
        is_taken = len(dice_by_alias[folded(die.ascii_name)]) > 1  # Another die is called AE.
        return die.id if is_taken else die.ascii_name

    return [ascii_name(die) for die in dice]


def list_columns(dice: Sequence[Die], columns: Columns) -> Columns:
    """Return the two columns of lists that JSON adds to the others."""
    counts = [cells for column, cells in columns.items() if column.startswith("count_")]
    return {
        "faces": [list(die.faces) for die in dice],
        "counts": [list(row) for row in zip(*counts, strict=True)],
    }


def catalogue_rows(dice: Sequence[Die], among: Iterable[Die] = ()) -> list[Row]:
    """Return the same as a row for each die, with only the faces that it has."""
    columns = catalogue_columns(dice, among)
    return [
        {column: cell for column, cell in zip(columns, cells, strict=True) if cell is not None}
        for cells in zip(*columns.values(), strict=True)
    ]


def name_order(name: str) -> tuple[list[str | int], str]:
    """Return a key that sorts by code point, except that 2 comes before 10."""
    parts = re.split("([0-9]+)", name)  # Text and digits alternate, and text comes first.
    return [int(part) if at % 2 else part for at, part in enumerate(parts)], name


def as_csv(columns: Columns) -> str:
    return csv_text(list(columns), zip(*columns.values(), strict=True))


def why_outside_family(die: Die, sides: int = 6, total: int = 6) -> str:
    if die.sides != sides:
        return f"it has {die.sides} faces, not {sides}"
    return f"its faces sum to {sum(die.faces)}, not {total}"
