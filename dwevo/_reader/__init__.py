"""Reading people's own lists of dice, as they really save them.

`sources` turns a file of any format into a sheet: a header, and rows of cells. `headings` says what
each column holds, `unknown` settles the columns that no heading explains, `totals` sets aside the
rows that sum up others, and `entries` makes dice of the rest.
"""

from __future__ import annotations

from collections.abc import Iterable

from dwevo._pieces.die import Die
from dwevo._reader.sheet import MAX_ENTRIES, MAX_ROWS
from dwevo._support.arguments import listed
from dwevo._support.errors import BadInput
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
