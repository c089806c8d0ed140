"""Dice and numbers as people type them, or list them in a file."""

from __future__ import annotations

import re
import unicodedata
import warnings
from collections.abc import Sequence
from itertools import groupby
from os.path import isfile
from typing import TYPE_CHECKING

from dwevo._catalogue.lookup import Catalogue, catalogue_or_shipped, knows
from dwevo._pieces.bag import Bag
from dwevo._pieces.die import Die, UnknownName, is_known, resolve
from dwevo._solids import SIDES
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath
from dwevo._support.text import folded

if TYPE_CHECKING:
    from dwevo._reader import DiceList
    from dwevo._reader.ignoring import Ignore

_LOOKS_LIKE_A_PATH = re.compile(r"[/\\]|\.[A-Za-z]{2,7}$")
# A list that names no dice is mistyped, and no expression: it has commas, or is bare numbers.
_LOOKS_LIKE_A_LIST = re.compile(r"[^{]*[,、，][^{]*|[0-9]+( -?[0-9.]+){2,}")


def read_dice(
    path: StrPath,
    encoding: str | None = None,
    *,
    ignore: Ignore = (),
    catalogue: Catalogue | None = None,
) -> DiceList:
    """Read the dice in a CSV, TSV, Markdown, JSON, Parquet or xlsx file.

    Each row has an optional name and quantity, and either six faces or an id. Letters with
    quantities need neither. Faces that are only numbered or listed serve for odds and games. Poses,
    nets, models and puzzles refuse such dice, since the file does not say which face lies where.

    Parameters
    ----------
    path : str or path
        The file. Its contents say which format it has, whatever its name.
    encoding : str, optional
        The encoding of a text file, such as "cp932". By default it is UTF-8, or what a byte-order
        mark says.
    ignore : list of str or int
        Columns to leave out: headings in any letter case, or the number of one that has none. An
        unknown column that may hold quantities or weights is otherwise refused.
    catalogue : Catalogue, optional
        Whose letters they are, in a list that has no faces. By default ours.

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
    from dwevo._reader import DiceList
    from dwevo._reader.entries import read_entries
    from dwevo._reader.ignoring import ignoring
    from dwevo._reader.sources import read_sheet

    with ignoring(ignore) as ignored:
        sheet = ignored.applied_to(read_sheet(path, encoding))
    file = read_entries(sheet, path, look_up=catalogue_or_shipped(catalogue).die)
    if file.conflicts:
        raise BadInput(f"{path}: {file.conflicts[0]}")
    for note in file.notes:
        warnings.warn(note, stacklevel=2)
    dice = [entry.die for entry in file.entries]
    return DiceList(dice, sheet.encoding, file.notes)


def read_bag(
    source: StrPath,
    catalogue: Catalogue | None = None,
    encoding: str | None = None,
    *,
    ignore: Ignore = (),
) -> Bag:
    """Make a bag from what a person typed, as `--bag` does.

    Parameters
    ----------
    source : StrPath
        A list of names or ids, six faces, or the path of a file that `read_dice` takes.
    catalogue : Catalogue, optional
        Whose letters the names are. By default ours.
    encoding : str, optional
        Of a text file. By default UTF-8.
    ignore : list of str or int
        Columns to leave out, as for `read_dice`.

    Examples
    --------
    >>> dwevo.read_bag("z, m, ae")
    Bag(['Z', 'M', 'Ä'])
    """
    catalogue = catalogue_or_shipped(catalogue)
    from dwevo._reader.ignoring import ignoring

    with ignoring(ignore) as ignored:
        if isinstance(source, str):
            try:
                return catalogue.bag(parse_dice(source, catalogue))
            except UnknownName:
                if not isfile(source) and not _LOOKS_LIKE_A_PATH.search(source):
                    raise
        return catalogue.bag(read_dice(source, encoding, ignore=ignored, catalogue=catalogue))


def split_list(line: str) -> list[str]:
    """Split a list that is typed with commas, or else with spaces."""
    line = unicodedata.normalize("NFKC", line).replace("、", ",")
    words = line.split(",") if "," in line else line.split()
    return [word.strip() for word in words if word.strip()]


def parse_numbers(line: str, what: str) -> list[int]:
    words = split_list(line.replace(",", " "))
    if not all(re.fullmatch("-?[0-9]{1,18}", word) for word in words):
        raise BadInput(f"{what} takes whole numbers such as 1,2,0, not {line!r}")
    return [int(word) for word in words]


def parse_dice(line: str, catalogue: Catalogue, own: Sequence[Die] = ()) -> list[Die]:
    """Return the dice that a user typed: one name, a list of names or ids, or six faces.

    The names of the dice in `own` come before the catalogue's.
    """

    def is_a_die(word: str) -> bool:
        return is_known(word, own) or knows(catalogue, word)

    def named(word: str) -> Die:
        return resolve(word, own) if own and is_known(word, own) else catalogue.die(word)

    words = split_list(line)
    if is_a_die(line) or not words:  # A name may itself hold a comma or a space.
        words = [line]
    are_numbers = all(re.fullmatch("-?[0-9.]+", word) for word in words)
    if are_numbers and not all(map(is_a_die, words)):
        return [catalogue.die(parse_numbers(line, "a die"))]
    return [named(word) for word in words]


def parse_dice_words(
    words: Sequence[str], catalogue: Catalogue, own: Sequence[Die] = ()
) -> list[Die]:
    """Return the dice in a command's words. A word that lists a die's faces is one by itself."""
    dice = []
    for is_whole, run in groupby(words, key=_lists_a_die):
        lines = list(run)
        if not is_whole:
            lines = [",".join(lines)]
        for line in lines:
            dice += parse_dice(line, catalogue, own)
    return dice


def is_expression(words: Sequence[str], catalogue: Catalogue) -> bool:
    """Return whether a command's words are an expression, and not a list of dice."""
    try:
        parse_dice_words(words, catalogue)
    except BadInput:
        before_any_comment, *_ = re.split("[#＃]", " ".join(words))
        if _LOOKS_LIKE_A_LIST.fullmatch(before_any_comment):
            raise
        return True
    return False


def _lists_a_die(word: str) -> bool:
    items = split_list(word)
    return len(items) in SIDES and all(item.isdecimal() for item in items)


def having_numbers(word: str, among: Sequence[Die]) -> list[Die]:
    """Return the dice whose numbers are typed in any order, as 3-2-1-0-0-0, 321000 or 321."""
    text = folded(word)
    if not re.fullmatch(r"[0-9]{1,5}([-, ]+[0-9]{1,5})+|[0-9]{1,20}", text):
        return []
    parts = list(text) if text.isdecimal() else re.findall("[0-9]+", text)
    numbers = sorted(map(int, parts), reverse=True)

    def with_zeros(sides: int) -> tuple[int, ...]:
        return (*numbers, *[0] * (sides - len(numbers)))

    return [die for die in among if die.numbers == with_zeros(die.sides)]


def drawn_die(word: str, left: Bag, whole_bag: Bag) -> Die:
    """Return the die that somebody at a table means. Numbers mean the first such that is left."""
    if not is_known(word, whole_bag.dice):
        dice = having_numbers(word, left.dice)
        if dice:
            return dice[0]
        if having_numbers(word, whole_bag.dice):
            raise BadInput(f"every die with the numbers {word} is already out")
    return resolve(word, whole_bag.dice)
