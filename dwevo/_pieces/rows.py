"""The catalogue's rows, as they follow from a set of named dice."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from dwevo._pieces.cube import FACE_NAMES
from dwevo._pieces.die import Die
from dwevo._support.text import csv_text, folded

Row = dict[str, Any]
FACE_COLUMNS = tuple(f"face_{name}" for name in FACE_NAMES)
_COUNTED_NUMBERS = range(7)  # All that a Dwevo can show.


class Column(NamedTuple):
    type: str  # As the Data Package standard names it.
    meaning: str


COLUMNS = {
    "id": Column("string", "The key: the greatest of the 24 rotations, as three opposite pairs"),
    "name": Column("string", "The die's letter"),
    "ascii_name": Column("string", "The name in ASCII, such as AE for Ä, or else the id"),
    "is_dwevo": Column("boolean", "False for the blank alone"),
    **{
        column: Column("integer", f"The number on the {side} face, in the id's rotation")
        for column, side in zip(FACE_COLUMNS, FACE_NAMES, strict=True)
    },
    **{f"count_{n}": Column("integer", f"How many faces show {n}") for n in _COUNTED_NUMBERS},
    "numbers": Column("string", "The faces in falling order, such as 3-2-1-0-0-0"),
    "mean": Column("number", "The mean of one roll"),
    "variance": Column("number", "The variance of one roll"),
    "symmetries": Column("integer", "How many of the 24 rotations leave the die unchanged"),
    "mirror_id": Column("string", "The id of its mirror image, which may be its own"),
}


def catalogue_rows(dice: Sequence[Die], among: Iterable[Die] = ()) -> list[Row]:
    """Return a row for each die, in the order given.

    An ASCII alias must fit one die alone, of these and of those `among` which they stand. Each
    number above 6 that any of the dice shows gets a count column too.
    """
    dice_by_alias = defaultdict(set)
    for die in [*dice, *among]:
        dice_by_alias[folded(die.ascii_name)].add(die)
    numbers = sorted({*_COUNTED_NUMBERS, *(face for die in dice for face in die.faces)})

    rows = []
    for die in dice:
        # Ä cannot go by AE where another die already does.
        is_taken = len(dice_by_alias[folded(die.ascii_name)]) > 1 and not die.name.isascii()
        rows.append(_row(die, die.id if is_taken else die.ascii_name, numbers))
    return rows


def _row(die: Die, ascii_name: str, counted_numbers: Iterable[int]) -> Row:
    face_columns = FACE_COLUMNS if die.sides == 6 else [f"face_{at}" for at in range(die.sides)]
    showing = Counter(die.faces)
    roll = die.distribution
    return {
        "id": die.id,
        "name": die.name,
        "ascii_name": ascii_name,
        "is_dwevo": die.is_dwevo,
        **dict(zip(face_columns, die.faces, strict=True)),
        **{f"count_{number}": showing[number] for number in counted_numbers},
        "numbers": "-".join(map(str, die.numbers)),
        "mean": float(roll.mean),
        "variance": float(roll.variance),
        "symmetries": die.symmetries,
        "mirror_id": die.mirror.id,
    }


def name_order(die: Die) -> tuple[bool, list[str | int], str]:
    """Return a key that sorts by code point, except that 2 comes before 10, and the blank last."""
    is_blank = not any(die.faces)
    parts = re.split("([0-9]+)", die.name)  # Text and digits alternate, and text comes first.
    natural = [int(part) if at % 2 else part for at, part in enumerate(parts)]
    return is_blank, natural, die.name


def die_from_row(row: Row) -> Die:
    return Die([row[column] for column in FACE_COLUMNS], row["name"] or "")


def as_csv(rows: Sequence[Row]) -> str:
    return csv_text(list(rows[0]), (row.values() for row in rows))


def why_no_dwevo(die: Die) -> str:
    if die.sides != 6:
        return f"it has {die.sides} faces, not 6"
    return f"its faces sum to {sum(die.faces)}, not 6"
