"""The catalogue's format: its files, and the columns and metadata of each version.

A version never changes once it is released. To add a column, add a version that has it.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from dwevo._pieces.cube import FACE_NAMES

PARQUET = "dwevo.parquet"
CSV = "dwevo.csv"
JSON = "dwevo.json"
DESCRIPTOR = "datapackage.json"
TABLES = (PARQUET, CSV, JSON)  # The files that hold the dice.
FILES = (*TABLES, DESCRIPTOR)

FORMAT_NAME = "catalogue"
LIST_COLUMNS = ("faces", "counts")  # JSON has these too. They repeat the faces and the counts.
COUNT_COLUMN = re.compile("count_([0-9]+)")
ALWAYS_COUNTED = 6  # Every table counts the numbers up to this, which are all that a Dwevo shows.


class Column(NamedTuple):
    type: str  # As the Data Package standard names it.
    meaning: str


class Version(NamedTuple):
    columns: Callable[[int, int], dict[str, Column]]  # From a family's sides and its total.
    metadata: tuple[str, ...]
    is_for_the_29: bool
    is_for_others: bool


def face_labels(sides: int) -> list[str]:
    """Return what each face of a solid is called: a cube's by name, and others by number."""
    return list(FACE_NAMES) if sides == 6 else [str(at) for at in range(sides)]


def face_columns(sides: int) -> list[str]:
    return [f"face_{label}" for label in face_labels(sides)]


def _first_columns(sides: int, total: int) -> dict[str, Column]:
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
    if (sides, total) != (6, 6):
        columns["is_dwevo"] = Column("boolean", "False, since these dice are not Dwevo")
    for name, face in zip(face_columns(sides), faces, strict=True):
        columns[name] = Column("integer", f"The number on {face}, in the id's rotation")
    for number in range(max(total, ALWAYS_COUNTED) + 1):
        columns[f"count_{number}"] = Column("integer", f"How many faces show {number}")
    return columns | {
        "numbers": Column("string", "The faces in falling order, such as 3-2-1-0-0-0"),
        "mean": Column("number", "The mean of one roll"),
        "variance": Column("number", "The variance of one roll"),
        "symmetries": Column("integer", f"How many of {turns} leave the die unchanged"),
        "mirror_id": Column("string", "The id of its mirror image, which may be its own"),
    }


_OPENING = ("format", "format_version", "face_order", "letters", "letters_note")

# A family is written in the latest version that is for it. The 29 still have the first, so that
# every release can read them.
VERSIONS = {
    1: Version(_first_columns, (*_OPENING, "credit"), is_for_the_29=True, is_for_others=False),
    2: Version(
        _first_columns, (*_OPENING, "sides", "total"), is_for_the_29=False, is_for_others=True
    ),
}

DWEVO_COLUMNS = VERSIONS[1].columns(6, 6)
