"""Options that several commands share."""

from __future__ import annotations

import argparse
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import dwevo
from dwevo._catalogue.lookup import catalogue_files, catalogue_path, shipped
from dwevo._notation.dice_lists import read_bag
from dwevo._support.files import StrPath, require_output

if TYPE_CHECKING:
    from dwevo import Bag, Catalogue, Hand

Options = argparse.Namespace
Commands = Any  # argparse keeps the type of its subparsers private.


def command(
    commands: Commands,
    name: str,
    run: Callable[[Options], None],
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
        parser.add_argument(
            "--catalogue", metavar="FILE", help="use this catalogue's dice and letters"
        )
    if "bag" in shared:
        parser.add_argument(
            "--bag", metavar="DICE", help="a file, or a list such as Z,M,A (default: the 29)"
        )
    if {"bag", "catalogue", "encoding"} & set(shared):
        parser.add_argument("--encoding", metavar="NAME", help="of a CSV file (default: UTF-8)")
        parser.add_argument(
            "--ignore",
            action="append",
            default=[],
            metavar="COLUMN",
            help="leave this column of a file out: its heading, or else its number; repeatable",
        )
    if "seed" in shared:
        parser.add_argument("--seed", type=int, help="make the random results repeatable")
    if "threads" in shared:
        parser.add_argument("--threads", type=int, metavar="N", help="default: one for each core")
    return parser


def add_force(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--force", action="store_true", help="replace a file even if something in it would be lost"
    )


def add_out(parser: argparse.ArgumentParser, what: str) -> None:
    parser.add_argument("--out", metavar="FILE", required=True, help=what)
    add_force(parser)


def inherit(parser: argparse.ArgumentParser, *names: str) -> None:
    """Keep a subcommand's defaults from overwriting the same options given before its name."""
    for action in parser._actions:
        if action.dest in names:
            action.default = argparse.SUPPRESS


def read_inputs(options: Options) -> None:
    """Read a command's files before its work, to refuse an --ignore that none of them has."""
    reads_its_own = "file" in options or "names" in options  # check and build do.
    if reads_its_own or not getattr(options, "ignore", None):
        return
    from dwevo._reader.ignoring import ignoring

    with ignoring(options.ignore) as options.ignore:
        chosen_catalogue(options)
        if getattr(options, "bag", None) is not None:
            chosen_bag(options)


def chosen_catalogue(options: Options) -> Catalogue:
    """Return the catalogue of --catalogue. It is read once, and kept with the options."""
    if options.catalogue is None:
        return shipped()
    if "catalogue_read" not in options:
        options.catalogue_read = dwevo.load(
            options.catalogue, encoding=options.encoding, ignore=options.ignore
        )
    return options.catalogue_read


def chosen_bag(options: Options) -> Bag:
    """Return the bag of --bag. It too is read only once."""
    catalogue = chosen_catalogue(options)
    if options.bag is None:
        return catalogue.bag()
    if "bag_read" not in options:
        options.bag_read = read_bag(options.bag, catalogue, options.encoding, ignore=options.ignore)
    return options.bag_read


def chosen_kinds(options: Options) -> Sequence[Hand]:
    """Return the kinds of --bag, or else those of the catalogue, which may not fit in a bag."""
    return (chosen_catalogue(options) if options.bag is None else chosen_bag(options)).kinds


def check_output(options: Options, name: str = "out") -> None:
    """Refuse a bad file to write, or one that the command reads, before any work."""
    path = getattr(options, name)
    if path is None:
        return
    inputs: list[StrPath] = list(catalogue_files(catalogue_path()))
    if getattr(options, "catalogue", None):
        inputs += catalogue_files(options.catalogue)
    if getattr(options, "bag", None):
        inputs.append(options.bag)
    require_output(path, inputs)
