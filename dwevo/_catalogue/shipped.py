"""The shipped dice. A program that only rolls one loads nothing more, not even pathlib."""

from __future__ import annotations

import csv
from functools import cache

from dwevo._catalogue import published
from dwevo._pieces.die import Die, DieLike, knowing_mirror, resolve
from dwevo._pieces.rows import FACE_COLUMNS, Row, die_from_row, name_order
from dwevo._support.arguments import flag
from dwevo._support.data import data_file
from dwevo._support.errors import BadInput
from dwevo._support.text import shell_word


def die(key: DieLike) -> Die:
    """Look a die up.

    Parameters
    ----------
    key : DieLike
        A name in any case, an ASCII alias (AE, OE, UE, SS), an id, or faces in any rotation.

    Returns
    -------
    Die
        An id or faces that are not in the catalogue give a die that goes by its id.

    Examples
    --------
    >>> dwevo.die("ae")
    Die((4, 0, 1, 0, 1, 0), name='Ä')
    """
    return resolve(key, _shipped_dice())


def dice(zero: bool = False) -> tuple[Die, ...]:
    """Return the 29 Dwevo, in the order of their names.

    Parameters
    ----------
    zero : bool
        Add the blank ß after them.

    Returns
    -------
    tuple of Die

    Examples
    --------
    >>> len(dwevo.dice()), dwevo.dice(zero=True)[-1].name
    (29, 'ß')
    """
    return _shipped_dice() if flag(zero, "zero") else _shipped_dice()[:-1]


@cache
def _shipped_dice() -> tuple[Die, ...]:
    """Read the dice from the CSV, which spares a look-up the import of pyarrow."""
    rows = [
        row | {column: int(row[column]) for column in FACE_COLUMNS}
        for row in shipped_rows("dwevo.csv")
    ]
    return dice_from_rows(rows, data_file("dwevo.parquet"))


def shipped_rows(name: str) -> list[dict[str, str]]:
    with open(data_file(name), encoding="utf-8", newline="") as lines:
        return list(csv.DictReader(lines))


def dice_from_rows(rows: list[Row], path: object) -> tuple[Die, ...]:
    try:
        dice = [die_from_row(row) for row in rows]
        names = {die.id: die.name for die in dice}
        is_sound = (
            [row["id"] for row in rows] == list(names)
            and len(set(names.values())) == published.NAMES
            and sorted(sum(die.faces) for die in dice) == [0] + [6] * published.DICE
        )
    except BadInput:
        is_sound = False
    if not is_sound:
        command = f"dwevo check {shell_word(path)}"
        raise BadInput(f"{path} does not hold the 30 dice; `{command}` says why")
    return tuple(knowing_mirror(die, names[die.mirror.id]) for die in sorted(dice, key=name_order))
