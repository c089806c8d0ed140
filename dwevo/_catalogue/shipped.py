"""The shipped dice. A program that only rolls one loads nothing more, not even pathlib."""

from __future__ import annotations

from functools import cache

from dwevo._catalogue import published
from dwevo._pieces.die import Die, DieLike, knowing_mirror, resolve
from dwevo._pieces.schema import CSV, face_columns
from dwevo._support.arguments import flag
from dwevo._support.data import shipped_rows
from dwevo._support.errors import BadInput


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

    Examples
    --------
    >>> len(dwevo.dice()), dwevo.dice(zero=True)[-1].name
    (29, 'ß')
    """
    return _shipped_dice() if flag(zero, "zero") else _shipped_dice()[:-1]


@cache
def _shipped_dice() -> tuple[Die, ...]:
    """Read the dice from the CSV, which spares a look-up the import of pyarrow."""
    rows = shipped_rows(CSV)
    dice = [Die([int(row[column]) for column in face_columns(6)], row["name"]) for row in rows]
    if sum(die.is_dwevo for die in set(dice)) != published.DICE or len(dice) != published.NAMES:
        raise BadInput("the installed catalogue does not hold the 30 dice; `dwevo check` says why")
    return with_mirror_names(dice)


def with_mirror_names(dice: list[Die]) -> tuple[Die, ...]:
    """Return the dice of a whole catalogue, each knowing the name of its mirror image."""
    named = {die: die.name for die in dice if die.name != die.id}
    mirror_names = {die.mirror: name for die, name in named.items()}
    if not named:
        return tuple(dice)
    return tuple(knowing_mirror(die, mirror_names.get(die)) for die in dice)
