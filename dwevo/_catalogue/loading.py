"""Opening a catalogue, or any list that has a whole family under names."""

from __future__ import annotations

import warnings
from pathlib import Path

from dwevo._catalogue.families import DWEVO, Family
from dwevo._catalogue.letters import Letters
from dwevo._catalogue.lookup import Catalogue
from dwevo._catalogue.naming import unstated_letters
from dwevo._catalogue.report import Check
from dwevo._catalogue.set_checks import check_table, check_whole_list
from dwevo._catalogue.shipped import with_mirror_names
from dwevo._catalogue.table import Table, read_file
from dwevo._reader.entries import Entry
from dwevo._reader.ignoring import Ignore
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
    found = read_file(checked_path(path), encoding, ignore)
    if isinstance(found, Table):
        missing = [column for column in found.columns if column not in found.headings]
        faults = [f"the column {column} is missing" for column in missing if found.states_format]
        checks = [Check("", tuple(faults)), *check_table(found)]
        _require_whole(found.path, found.family, checks)
        return _catalogue(found.path, found.family, found.rows.entries, found.letters)

    file = Path(found.path)
    _require_whole(file, DWEVO, check_whole_list(found), ". Another family needs all our columns")
    for note in found.notes:
        warnings.warn(note, stacklevel=2)
    return _catalogue(file, DWEVO, found.entries, None)


def _require_whole(path: Path, family: Family, checks: list[Check], remark: str = "") -> None:
    faults = [fault for check in checks for fault in check.faults]
    if faults:
        wanted = "the 30 dice" if family == DWEVO else family
        advice = f"`dwevo check {shell_word(path)}` lists every fault{remark}"
        raise BadInput(printable(f"{path} does not hold {wanted}: {faults[0]}; {advice}"))


def _catalogue(
    path: Path, family: Family, entries: list[Entry], letters: Letters | None
) -> Catalogue:
    dice = [entry.die for entry in entries]
    for blank in family.extra_dice:
        if blank not in dice:
            raise BadInput(f"{path} lacks the blank die; add a row for ß, {blank.id}")
    for entry in entries:
        if not entry.is_named:
            raise BadInput(f"{path}: {entry} has no name, and a catalogue names every die")
    dice.sort(key=lambda die: family.row_order(die.faces, die.name))
    letters = letters or unstated_letters({die.id: die.name for die in dice}, family, path)
    return Catalogue(path, letters.note, with_mirror_names(dice))
