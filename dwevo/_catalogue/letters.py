"""Who made the dice, and whose letters they carry."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from dwevo._pieces.die import Die
from dwevo._support.files import data_path

SOURCE = "names.csv"
_INVENTOR = "珍ぬ"
_DESIGNER = "刺身夜行"
AUTHORS = {
    _INVENTOR: "note.com/ztatak/n/nb42b34c466fb",
    _DESIGNER: "note.com/sashimiyakou/n/na592b81bcbc7",
}
CREDIT = (
    f"Dwevo were invented by {_INVENTOR}, who named 26 of them A to Z ({AUTHORS[_INVENTOR]}). "
    f"{_DESIGNER} found Ä, Ö and Ü and designed both games ({AUTHORS[_DESIGNER]})."
)
_BEFORE_OWNER = "The letters are those of "
_AFTER_OWNER = ". Store ids, which never change."


class Letters(NamedTuple):
    """Whose names a catalogue carries."""

    source: str
    note: str


OUR_LETTERS = Letters(
    "provisional",
    "The letters are provisional: they are this project's own assignment, and may differ from "
    "the authors' pictures. Store ids, which never change.",
)
ID_LETTERS = Letters("ids", "Each die goes by its id, which never changes.")


def letters_from(note: str) -> Letters:
    """Return the letters that a catalogue's note speaks of."""
    for letters in (OUR_LETTERS, ID_LETTERS):
        if note == letters.note:
            return letters
    return custom_letters(note.removeprefix(_BEFORE_OWNER).removesuffix(_AFTER_OWNER))


def custom_letters(owner: str) -> Letters:
    return Letters("custom", _BEFORE_OWNER + owner + _AFTER_OWNER)


def letters_owner(note: str) -> str | None:
    """Return whose letters a catalogue's note says they are, or None if they are nobody's own."""
    if note in (OUR_LETTERS.note, ID_LETTERS.note):
        return None
    return note.removeprefix(_BEFORE_OWNER).removesuffix(_AFTER_OWNER)


def our_dice() -> tuple[Die, ...]:
    """Return the 30 dice under the letters of names.csv, from which all other files follow."""
    path = data_path(SOURCE)
    return _listed_dice(path, path.read_bytes())


@lru_cache(1)
def _listed_dice(path: Path, contents: bytes) -> tuple[Die, ...]:
    """The contents are part of the cache's key, since regenerating corrects the file as it runs."""
    from dwevo._reader.entries import read_entries
    from dwevo._reader.sources import read_sheet

    entries = read_entries(read_sheet(path), path, only_names=True).entries
    return tuple(entry.die for entry in entries)
