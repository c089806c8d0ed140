"""Opening a catalogue, or any list that has a whole family under names."""

from __future__ import annotations

import warnings
from pathlib import Path

from dwevo._catalogue.families import DWEVO, Family
from dwevo._catalogue.letters import custom_letters
from dwevo._catalogue.lookup import Catalogue
from dwevo._catalogue.set_checks import check_dice
from dwevo._catalogue.shipped import with_mirror_names
from dwevo._catalogue.table import Table, main_file, read_table
from dwevo._pieces.die import Die
from dwevo._reader.ignoring import Ignore, ignoring
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath, checked_path
from dwevo._support.text import printable, shell_word


def load(path: StrPath, *, encoding: str | None = None, ignore: Ignore = ()) -> Catalogue:
    """Open a catalogue that `build` wrote, or a list of all 30 dice with their names.

    Parameters
    ----------
    path : StrPath
        A catalogue's folder, one of its tables, or a list as for `read_dice`. Only Parquet needs
        the full install.
    encoding : str, optional
        The encoding of a text file, as for `read_dice`.
    ignore : list of str or int
        Columns to leave out, as for `read_dice`.

    Raises
    ------
    BadInput
        If the file does not hold each die of one family once, under a name of its own.

    Examples
    --------
    >>> dwevo.load(dwevo.catalogue_path().with_suffix(".csv")).die("P").id
    '30x20x10'
    """
    file = checked_path(path)
    if file.is_dir():
        file = main_file(file, is_light=True)
    table = read_table(file, encoding)
    with ignoring(ignore) as ignored:
        table.ignore(ignored)
    catalogue = catalogue_in(table)
    for note in table.dice.notes:
        warnings.warn(note, stacklevel=2)
    return catalogue


def catalogue_in(table: Table) -> Catalogue:
    """Return a table's dice, if they pass the checks of a whole set and each has a name."""
    _require_whole(table)
    family = table.family
    entries = table.dice.entries
    dice = [entry.die for entry in entries]
    for blank in family.extra_dice:
        if blank not in dice:
            raise BadInput(f"{table.path} lacks the blank die; add a row for ß, {blank.id}")
    for entry in entries:
        if not entry.is_named:
            raise BadInput(f"{table.path}: {entry} has no name, and a catalogue names every die")

    dice.sort(key=lambda die: family.row_order(die.faces, die.name))
    note = table.letters.note if table.letters else _letters_note(dice, family, table.path)
    return Catalogue(table.path, note, with_mirror_names(dice))


def _require_whole(table: Table) -> None:
    faults = []
    if table.is_catalogue:
        missing = [column for column in table.columns if column not in table.headings]
        faults += [f"the column {column} is missing" for column in missing if table.states_format]
    faults += [fault for check in check_dice(table) for fault in check.faults]
    if not faults:
        return
    wanted = "the 30 dice" if table.family == DWEVO else table.family
    advice = f"`dwevo check {shell_word(table.path)}` lists every fault"
    if not table.is_catalogue:
        advice += ". Another family needs all our columns"
    raise BadInput(printable(f"{table.path} does not hold {wanted}: {faults[0]}; {advice}"))


def _letters_note(dice: list[Die], family: Family, file: Path) -> str:
    """Say whose letters a file with no metadata has."""
    usual = family.usual_names()
    if all(die.name == usual.get(die.id, die.id) for die in dice):
        return family.usual_letters.note
    return custom_letters(printable(file.name)).note
