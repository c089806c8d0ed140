"""The commands nets, models and key."""

import argparse
from collections.abc import Iterable, Sequence
from pathlib import Path

import dwevo
from dwevo._cli import console
from dwevo._cli.options import (
    Commands,
    Options,
    add_out,
    check_output,
    chosen_bag,
    chosen_catalogue,
    command,
)
from dwevo._notation.dice_lists import parse_dice
from dwevo._pieces.die import Die


def add_commands(commands: Commands) -> None:
    parser = command(commands, "nets", nets, "json", "bag")
    _add_dice(parser, "(default: 20; stickers 16)", "sticker")
    _add_sheet(parser)
    parser.add_argument("--numerals", action="store_true", help="print numerals, not pips")
    parser.add_argument("--stickers", action="store_true", help="stickers for blank cubes")

    parser = command(commands, "models", models, "json", "bag")
    _add_dice(parser, "(default: 16)", "face")
    parser.set_defaults(size=16)
    add_out(parser, "a .3mf or .stl file")

    _add_sheet(command(commands, "key", key, "json", "catalogue"))


def _add_dice(parser: argparse.ArgumentParser, usual_size: str, lettered: str) -> None:
    parser.add_argument("dice", nargs="*", metavar="DIE", help="default: all 30")
    parser.add_argument("--size", type=float, metavar="MM", help=f"a cube's edge {usual_size}")
    parser.add_argument(
        "--letters", action="store_true", help=f"put each die's letter on one {lettered}"
    )


def _add_sheet(parser: argparse.ArgumentParser) -> None:
    add_out(parser, "a .pdf, .svg or .png file")
    parser.add_argument(
        "--paper",
        type=str.lower,
        choices=("a4", "letter", "both"),
        default="a4",
        help="both fits either at true size (default: a4)",
    )
    parser.add_argument("--language", choices=("en", "ja"), default="en", help="default: en")


def nets(options: Options) -> None:
    """Write nets or stickers to print, at true size."""
    check_output(options)
    dice = chosen_dice(options, options.dice)
    files = dwevo.write_nets(
        options.out,
        dice,
        paper=options.paper,
        size=options.size,
        numerals=options.numerals,
        stickers=options.stickers,
        letters=options.letters,
        language=options.language,
        force=options.force,
    )
    warn_of_undrawn(dice)
    report_files(files, options)


def models(options: Options) -> None:
    """Write models for a 3D printer."""
    check_output(options)
    dice = chosen_dice(options, options.dice)
    files = dwevo.write_models(
        options.out, dice, size=options.size, letters=options.letters, force=options.force
    )
    report_files(files, options)


def key(options: Options) -> None:
    """Write the sheet that names any die in the hand, and checks a set."""
    check_output(options)
    catalogue = chosen_catalogue(options)
    files = dwevo.write_key(
        options.out, catalogue, paper=options.paper, language=options.language, force=options.force
    )
    warn_of_undrawn(catalogue.dice(zero=True))
    report_files(files, options)


def chosen_dice(options: Options, names: Sequence[str]) -> Sequence[Die]:
    """Return the dice that are named, or else those of --bag, or else all 30."""
    catalogue = chosen_catalogue(options)
    own = () if options.bag is None else chosen_bag(options).dice
    named = [die for name in names for die in parse_dice(name, catalogue, own)]
    return named or own or catalogue.dice(zero=True)


def warn_of_undrawn(dice: Iterable[Die]) -> None:
    from dwevo._drawing.figures import can_draw

    undrawn = [die for die in dice if not can_draw(die.name)]
    if undrawn:
        console.warn(f"no installed font has the names {console.labels(undrawn)}; drew their ids")


def report_files(files: list[Path], options: Options) -> None:
    if options.json:
        console.show_json({"files": [str(file) for file in files]})
        return
    for file in files:
        console.say(f"wrote {file}")
