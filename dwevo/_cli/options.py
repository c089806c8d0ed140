"""Options that several commands share."""

from __future__ import annotations

import argparse
import re
import unicodedata
from collections.abc import Callable, Sequence
from os.path import isfile
from typing import TYPE_CHECKING, Any

from dwevo._catalogue.lookup import load, shipped
from dwevo._cli import console
from dwevo._pieces.die import UnknownName, resolve

if TYPE_CHECKING:
    from dwevo import Bag, Catalogue, Die

Options = argparse.Namespace
Commands = Any  # argparse keeps the type of its subparsers private.


def command(
    commands: Commands,
    name: str,
    run: Callable[[Options], int | None],
    *shared: str,
    about: str | None = None,
) -> argparse.ArgumentParser:
    """Add a command, whose help is the docstring of `run`, with the shared options named."""
    about = about or run.__doc__
    parser = commands.add_parser(name, help=about, description=about, allow_abbrev=False)
    parser.set_defaults(run=run)
    if "json" in shared:
        parser.add_argument("--json", action="store_true", help="print the result as JSON")
    if "catalogue" in shared or "bag" in shared:
        parser.add_argument("--catalogue", metavar="FILE", help="use this catalogue's letters")
    if "bag" in shared:
        parser.add_argument(
            "--bag", metavar="DICE", help="a file, or a list such as Z,M,A (default: the 29)"
        )
    if "bag" in shared or "encoding" in shared:
        parser.add_argument("--encoding", metavar="NAME", help="of a CSV file (default: detected)")
    if "seed" in shared:
        parser.add_argument("--seed", type=int, help="make the random results repeatable")
    if "threads" in shared:
        parser.add_argument("--threads", type=int, metavar="N", help="default: one for each core")
    return parser


def inherit(parser: argparse.ArgumentParser, *names: str) -> None:
    """Keep a subcommand's defaults from overwriting the same options given before its name."""
    for action in parser._actions:
        if action.dest in names:
            action.default = argparse.SUPPRESS


def catalogue_of(options: Options) -> Catalogue:
    return shipped() if options.catalogue is None else load(options.catalogue)


def bag_of(options: Options) -> Bag:
    catalogue = catalogue_of(options)
    if options.bag is None:
        return catalogue.bag()
    try:
        return catalogue.bag(dice_in(options.bag, catalogue))
    except UnknownName:
        if not isfile(options.bag) and not re.search(r"[/\\]|\.[A-Za-z]{3,7}$", options.bag):
            raise
    from dwevo._reader import read_dice
    from dwevo._reader.decoding import encoding_note

    dice = read_dice(options.bag, options.encoding)
    if dice.encoding in ("cp932", "cp1252") and options.encoding is None:
        console.warn(encoding_note(options.bag, dice.encoding))
    return catalogue.bag(dice)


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
