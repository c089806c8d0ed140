"""Options that several commands share."""

from __future__ import annotations

import argparse
import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from dwevo._catalogue.lookup import load, shipped
from dwevo._pieces.die import UnknownName, resolve

if TYPE_CHECKING:
    from dwevo import Bag, Catalogue, Die

Options = argparse.Namespace
Commands = Any  # argparse keeps the type of its subparsers private.


def command(
    commands: Commands, name: str, run: Callable[[Options], int | None], *shared: str
) -> argparse.ArgumentParser:
    """Add a command, whose help is the docstring of `run`, with the shared options named."""
    parser = commands.add_parser(
        name, help=run.__doc__, description=run.__doc__, allow_abbrev=False
    )
    parser.set_defaults(run=run)
    if "json" in shared:
        parser.add_argument("--json", action="store_true", help="print the result as JSON")
    if "catalogue" in shared or "bag" in shared:
        parser.add_argument("--catalogue", metavar="FILE", help="use this catalogue's letters")
    if "bag" in shared:
        parser.add_argument("--bag", metavar="DICE", help="a list such as Z,M,A (default: the 29)")
    if "seed" in shared:
        parser.add_argument("--seed", type=int, help="make the random results repeatable")
    if "threads" in shared:
        parser.add_argument("--threads", type=int, metavar="N", help="default: one for each core")
    return parser


def catalogue_of(options: Options) -> Catalogue:
    return shipped() if options.catalogue is None else load(options.catalogue)


def bag_of(options: Options) -> Bag:
    catalogue = catalogue_of(options)
    return catalogue.bag(None if options.bag is None else dice_in(options.bag, catalogue))


def words_in(line: str) -> list[str]:
    """The items of a list typed with commas, or else with spaces."""
    line = unicodedata.normalize("NFKC", line).replace("、", ",")
    return [word.strip() for word in line.split("," if "," in line else None) if word.strip()]


def numbers_in(line: str, what: str) -> list[int]:
    words = words_in(line.replace(",", " "))
    if not all(re.fullmatch("-?[0-9]{1,18}", word) for word in words):
        raise ValueError(f"{what} takes whole numbers such as 1,2,0, not {line!r}")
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
