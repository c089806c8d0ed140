"""Reading people's own lists of dice, as they really save them.

`sources` and `workbook` turn a file into rows of cells. `sheet` finds the header among them,
`headings` says what each column holds, and `entries` makes dice of the rows that are dice.
"""

import warnings
from collections.abc import Iterable

from dwevo._pieces.die import Die
from dwevo._reader import sources
from dwevo._reader.decoding import encoding_note
from dwevo._reader.entries import DiceFile, dice_in
from dwevo._reader.workbook import xlsx_sheet
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath, read_small
from dwevo._support.public import public

MAX_BYTES = 10**7


@public
class DiceList(list[Die]):
    """A list with `notes` on what was skipped or guessed, and the `encoding` of a text file."""

    notes: tuple[str, ...] = ()  # Older pickles have none.

    def __init__(
        self, dice: Iterable[Die] = (), encoding: str | None = None, notes: Iterable[str] = ()
    ) -> None:
        super().__init__(dice)
        self.encoding, self.notes = encoding, tuple(notes)


def read_dice(path: StrPath, encoding: str | None = None) -> DiceList:
    """The dice in a CSV, TSV, Markdown, JSON, Parquet or xlsx file, with the file's names.

    Each has an optional name and quantity, and either six faces or an id. Every row that is
    skipped and every guess gets a warning, and a place in the list's `notes`.
    """
    file = read_file(path, encoding)
    if file.conflicts:
        raise BadInput(f"{path}: {file.conflicts[0]}")
    notes = file.notes
    if encoding is None and file.encoding in ("cp932", "cp1252"):
        notes = [encoding_note(path, file.encoding), *notes]
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return DiceList((entry.die for entry in file.entries), file.encoding, notes)


def read_file(path: StrPath, encoding: str | None = None) -> DiceFile:
    contents = read_small(path, MAX_BYTES)
    if sources.is_parquet(path):
        return dice_in(sources.parquet_sheet(path), path)
    if contents.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadInput(f"{path} is an old or locked Excel file; save it as plain xlsx or CSV")
    if contents.startswith((b"\x1f\x8b", b"BZh9", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd")):
        raise BadInput(f"{path} is compressed; unpack it first")
    if contents.startswith(b"PK\x03\x04"):
        return dice_in(xlsx_sheet(contents, path), path)
    return dice_in(sources.text_sheet(contents, encoding, path), path)
