"""Dice and numbers as people type them."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby
from os.path import isfile

from dwevo._catalogue.lookup import Catalogue, catalogue_or_shipped
from dwevo._pieces.bag import Bag
from dwevo._pieces.die import Die, UnknownName, resolve
from dwevo._solids import SIDES
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath
from dwevo._support.text import folded


def read_bag(
    source: StrPath, catalogue: Catalogue | None = None, encoding: str | None = None
) -> Bag:
    """The bag that `--bag` takes: a typed list of names or ids, six faces, or a file's path.

    >>> dwevo.read_bag("z, m, ae")
    Bag(['Z', 'M', 'Ä'])
    """
    catalogue = catalogue_or_shipped(catalogue)
    if isinstance(source, str):
        try:
            return catalogue.bag(dice_in(source, catalogue))
        except UnknownName:
            if not isfile(source) and not re.search(r"[/\\]|\.[A-Za-z]{2,7}$", source):
                raise
    from dwevo._reader import read_dice

    return catalogue.bag(read_dice(source, encoding))


def words_in(line: str) -> list[str]:
    """The items of a list typed with commas, or else with spaces."""
    line = unicodedata.normalize("NFKC", line).replace("、", ",")
    return [word.strip() for word in line.split("," if "," in line else None) if word.strip()]


def numbers_in(line: str, what: str) -> list[int]:
    words = words_in(line.replace(",", " "))
    if not all(re.fullmatch("-?[0-9]{1,18}", word) for word in words):
        raise BadInput(f"{what} takes whole numbers such as 1,2,0, not {line!r}")
    return [int(word) for word in words]


def dice_in(line: str, catalogue: Catalogue, own: Sequence[Die] = ()) -> list[Die]:
    """The dice that a user typed: one name, a list of names or ids, or six faces.

    The names of the dice in `own` come before the catalogue's.
    """

    def named(word: str) -> Die:
        try:
            return resolve(word, own) if own else catalogue.die(word)
        except UnknownName:
            return catalogue.die(word)

    try:
        return [named(line)]  # A name may itself hold a comma or a space.
    except UnknownName:
        words = words_in(line) or [line]
    try:
        return [named(word) for word in words]
    except UnknownName:
        if not all(re.fullmatch("-?[0-9.]+", word) for word in words):
            raise
    return [catalogue.die(numbers_in(line, "a die"))]


def dice_in_words(words: Sequence[str], catalogue: Catalogue, own: Sequence[Die] = ()) -> list[Die]:
    """The dice in a command's words. A word that lists all the faces of a die is one by itself."""
    dice = []
    for is_whole, run in groupby(words, key=_lists_a_die):
        for line in run if is_whole else [",".join(run)]:
            dice += dice_in(line, catalogue, own)
    return dice


def _lists_a_die(word: str) -> bool:
    items = words_in(word)
    return len(items) in SIDES and all(item.isdecimal() for item in items)


def having_numbers(word: str, among: Sequence[Die]) -> list[Die]:
    """The dice whose numbers are typed, in any order: 3-2-1-0-0-0, 3 2 1 0 0 0, 321000 or 321."""
    text = folded(word)
    if not re.fullmatch(r"[0-9]{1,5}([-, ]+[0-9]{1,5})+|[0-9]{1,20}", text):
        return []
    numbers = [int(part) for part in (text if text.isdecimal() else re.findall("[0-9]+", text))]
    return [
        die
        for die in among
        if sorted(numbers + [0] * (die.sides - len(numbers))) == sorted(die.faces)
    ]


def drawn_die(word: str, left: Bag, whole_bag: Bag) -> Die:
    """The die that somebody at a table means. A die's numbers mean the first such that is left."""
    try:
        return resolve(word, whole_bag.dice)
    except UnknownName:
        if dice := having_numbers(word, left.dice):
            return dice[0]
        if having_numbers(word, whole_bag.dice):
            raise BadInput(f"every die with the numbers {word} is already out") from None
        raise
