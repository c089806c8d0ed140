"""Reading people's own lists of dice, as they really save them.

`sources` turns a file of any format into a sheet: a header, and rows of cells. `headings` says what
each column holds, `unknown` settles the columns that no heading explains, `totals` sets aside the
rows that sum up others, and `entries` makes dice of the rest.
"""

from __future__ import annotations

import warnings
from collections.abc import Iterable

from dwevo._pieces.die import Die
from dwevo._reader.entries import read_entries
from dwevo._reader.ignoring import Ignore, ignoring
from dwevo._reader.sheet import MAX_ENTRIES, MAX_ROWS
from dwevo._reader.sources import read_sheet
from dwevo._support.arguments import listed
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath
from dwevo._support.public import public


@public
class DiceList(list[Die]):
    """The dice that `read_dice` found: a list, with a record of how the file was read.

    Parameters
    ----------
    dice : iterable of Die
        The dice, in the file's order.
    encoding : str, optional
        The encoding in which a text file was read. Other files have None.
    notes : iterable of str
        A sentence for each row or column that was skipped.

    Examples
    --------
    >>> dice = dwevo.read_dice(dwevo.catalogue_path().with_suffix(".csv"))
    >>> len(dice), dice.encoding, dice.notes
    (30, 'utf-8', ())
    """

    notes: tuple[str, ...] = ()  # Older pickles have none.

    def __init__(
        self, dice: Iterable[Die] = (), encoding: str | None = None, notes: Iterable[str] = ()
    ) -> None:
        super().__init__(listed(dice, "dice", MAX_ENTRIES))
        self.encoding = encoding
        self.notes = tuple(listed(notes, "notes", MAX_ROWS + MAX_ENTRIES))
        if not all(isinstance(die, Die) for die in self):
            raise BadInput("a DiceList holds Die objects")
        notes_are_text = all(isinstance(note, str) for note in self.notes)
        if not notes_are_text or not isinstance(encoding, str | None):
            raise BadInput("the notes and the encoding of a DiceList are text")


def read_dice(path: StrPath, encoding: str | None = None, *, ignore: Ignore = ()) -> DiceList:
    """Read the dice in a CSV, TSV, Markdown, JSON, Parquet or xlsx file.

    Each row has an optional name and quantity, and either six faces or an id. Faces that are only
    numbered or listed serve for odds and games. Poses, nets, models and puzzles refuse such dice,
    since the file does not say which face lies where.

    Parameters
    ----------
    path : str or path
        The file. Its contents say which format it has, whatever its name.
    encoding : str, optional
        The encoding of a text file, such as "cp932". By default it is UTF-8, or what a byte-order
        mark says.
    ignore : list of str or int
        Columns to leave out: headings in any letter case, or the number of one that has none. An
        unknown column of numbers is otherwise refused, since it may hold quantities or weights.

    Returns
    -------
    DiceList
        The dice, under the file's names. Whatever was skipped gets a warning, and a place in the
        list's `notes`.

    Raises
    ------
    BadInput
        If the file can be read in two ways, or in none. The message names the row and the cause.

    Examples
    --------
    >>> import pathlib
    >>> _ = pathlib.Path("mine.csv").write_text("name,id,quantity\\nwild,60x00x00,2\\n")
    >>> [die.name for die in dwevo.read_dice("mine.csv")]
    ['wild', 'wild']
    """
    with ignoring(ignore) as ignored:
        sheet = ignored.applied_to(read_sheet(path, encoding))
    file = read_entries(sheet, path)
    if file.conflicts:
        raise BadInput(f"{path}: {file.conflicts[0]}")
    for note in file.notes:
        warnings.warn(note, stacklevel=2)
    dice = [entry.die for entry in file.entries]
    return DiceList(dice, sheet.encoding, file.notes)
