"""The catalogue's rows, as they follow from a set of named dice."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from dwevo._pieces.cube import FACE_NAMES
from dwevo._pieces.die import Die
from dwevo._pieces.faces import mirrored, rotations, spell_id
from dwevo._solids import SIDES
from dwevo._support.text import csv_text, folded

Item = TypeVar("Item")
Row = dict[str, Any]
_MANY = 10_000
FACE_COLUMNS = tuple(f"face_{name}" for name in FACE_NAMES)
_DWEVO_GREATEST = 6  # Every table counts the numbers up to this, which are all that a Dwevo shows.


class Column(NamedTuple):
    type: str  # As the Data Package standard names it.
    meaning: str


def face_labels(sides: int) -> list[str]:
    """Return what each face of a solid is called: a cube's by name, and others by number."""
    return list(FACE_NAMES) if sides == 6 else [str(at) for at in range(sides)]


def face_columns(sides: int) -> list[str]:
    return [f"face_{label}" for label in face_labels(sides)]


def table_columns(sides: int, greatest: int) -> dict[str, Column]:
    """Return the columns of a catalogue of one solid, whose faces go up to `greatest`."""
    if sides == 6:
        turns = "the 24 rotations"
        key = f"The key: the greatest of {turns}, as three opposite pairs"
        faces = [f"the {name} face" for name in FACE_NAMES]
    else:
        turns = "the solid's rotations"
        key = f"The key: the number of faces, and the greatest of {turns}"
        faces = [f"face {at}" for at in range(sides)]

    columns = {
        "id": Column("string", key),
        "name": Column("string", "The die's letter"),
        "ascii_name": Column("string", "The name in ASCII, such as AE for Ä, or else the id"),
        "is_dwevo": Column("boolean", "False for the blank alone"),
    }
    if (sides, greatest) != (6, _DWEVO_GREATEST):
        columns["is_dwevo"] = Column("boolean", "False, since these dice are not Dwevo")
    for name, face in zip(face_columns(sides), faces, strict=True):
        columns[name] = Column("integer", f"The number on {face}, in the id's rotation")
    for number in range(max(greatest, _DWEVO_GREATEST) + 1):
        columns[f"count_{number}"] = Column("integer", f"How many faces show {number}")
    return columns | {
        "numbers": Column("string", "The faces in falling order, such as 3-2-1-0-0-0"),
        "mean": Column("number", "The mean of one roll"),
        "variance": Column("number", "The variance of one roll"),
        "symmetries": Column("integer", f"How many of {turns} leave the die unchanged"),
        "mirror_id": Column("string", "The id of its mirror image, which may be its own"),
    }


COLUMNS = table_columns(6, _DWEVO_GREATEST)


def catalogue_rows(dice: Sequence[Die], among: Iterable[Die] = ()) -> list[Row]:
    """Return a row for each die, in the order given.

    An ASCII alias must fit one die alone, of these and of those `among` which they stand. Each
    number above 6 that any of the dice shows gets a count column too.
    """
    dice_by_alias = defaultdict(set)
    if not all(die.name.isascii() for die in dice):
        for die in [*dice, *among]:
            dice_by_alias[folded(die.ascii_name)].add(die)
    numbers = {*range(_DWEVO_GREATEST + 1), *(face for die in dice for face in die.faces)}
    count_columns = {number: f"count_{number}" for number in sorted(numbers)}
    faces_by_sides = {sides: face_columns(sides) for sides in SIDES}

    rows = []
    for die in with_progress_if_many(dice):
        ascii_name = die.name
        if not die.name.isascii():
            # Ä cannot go by AE where another die already does.
            is_taken = len(dice_by_alias[folded(die.ascii_name)]) > 1
            ascii_name = die.id if is_taken else die.ascii_name

        row = {"id": die.id, "name": die.name, "ascii_name": ascii_name, "is_dwevo": die.is_dwevo}
        row.update(zip(faces_by_sides[die.sides], die.faces, strict=True))
        row.update((column, die.faces.count(number)) for number, column in count_columns.items())
        row["numbers"] = "-".join(map(str, die.numbers))
        row["mean"] = float(die.mean)
        row["variance"] = float(die.variance)
        row["symmetries"] = die.symmetries
        row["mirror_id"] = spell_id(max(rotations(mirrored(die.faces))))
        rows.append(row)
    return rows


def with_progress_if_many(rows: Sequence[Item]) -> Iterable[Item]:
    """Put a progress bar on the dice of a large family. A small one is spared the import."""
    if len(rows) < _MANY:
        return rows
    from dwevo._support.work import with_progress

    return with_progress(rows, len(rows), "dice")


def name_order(die: Die) -> tuple[bool, list[str | int], str]:
    """Return a key that sorts by code point, except that 2 comes before 10, and the blank last."""
    is_blank = not any(die.faces)
    parts = re.split("([0-9]+)", die.name)  # Text and digits alternate, and text comes first.
    natural = [int(part) if at % 2 else part for at, part in enumerate(parts)]
    return is_blank, natural, die.name


def as_csv(rows: Sequence[Row]) -> str:
    return csv_text(list(rows[0]), (row.values() for row in rows))


def why_outside_family(die: Die, sides: int = 6, total: int = 6) -> str:
    if die.sides != sides:
        return f"it has {die.sides} faces, not {sides}"
    return f"its faces sum to {sum(die.faces)}, not {total}"
