"""Reading people's own lists of dice, as they really save them."""

from collections.abc import Iterable

from dwevo._pieces.die import Die
from dwevo._reader import sources
from dwevo._reader.sheet import DiceFile, dice_in
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath, read_small
from dwevo._support.public import public

MAX_BYTES = 10**7


@public
class DiceList(list[Die]):
    """A list that also says in which `encoding` its file was read, if that was text."""

    def __init__(self, dice: Iterable[Die] = (), encoding: str | None = None) -> None:
        super().__init__(dice)
        self.encoding = encoding


def read_dice(path: StrPath, encoding: str | None = None) -> DiceList:
    """The dice in a CSV, TSV, Parquet or xlsx file, with the file's names.

    A row has an optional name, and either six face columns or an id.
    """
    file = read_file(path, encoding)
    if file.conflicts:
        raise BadInput(f"{path}: {file.conflicts[0]}")
    return DiceList((entry.die for entry in file.entries), file.encoding)


def read_file(path: StrPath, encoding: str | None = None) -> DiceFile:
    contents = read_small(path, MAX_BYTES)
    if sources.is_parquet(path):
        return dice_in(sources.parquet_sheet(path), path)
    if contents.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadInput(f"{path} is an old or locked Excel file; save it as plain xlsx or CSV")
    if contents.startswith((b"\x1f\x8b", b"BZh9", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd")):
        raise BadInput(f"{path} is compressed; unpack it first")
    if contents.startswith(b"PK\x03\x04"):
        return dice_in(sources.xlsx_sheet(contents, path), path)
    return dice_in(sources.text_sheet(contents, encoding, path), path)
