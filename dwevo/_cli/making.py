"""nets, key and models."""

import argparse

import dwevo
from dwevo._cli.options import Commands, Options, catalogue_of, check_output, command
from dwevo._cli.pictures import add_out, chosen_dice, report_files


def add_commands(commands: Commands) -> None:
    parser = command(commands, "nets", nets, "json", "bag")
    _add_dice(parser, "(default: 20; stickers 16)", "sticker")
    _add_sheet(parser)
    parser.add_argument("--numerals", action="store_true", help="print numerals, not pips")
    parser.add_argument("--stickers", action="store_true", help="stickers for blank cubes")

    parser = command(commands, "models", models, "json", "bag")
    _add_dice(parser, "(default: 16)", "face")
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
        options.out, dice, paper=options.paper, size=options.size, numerals=options.numerals,
        stickers=options.stickers, letters=options.letters, language=options.language,
    )  # fmt: skip
    report_files(files, options, dice)


def models(options: Options) -> None:
    """Write models for a 3D printer."""
    check_output(options)
    dice, size = chosen_dice(options, options.dice), 16 if options.size is None else options.size
    report_files(
        dwevo.write_models(options.out, dice, size=size, letters=options.letters), options, ()
    )


def key(options: Options) -> None:
    """Write the sheet that names any die in the hand, and checks a set."""
    check_output(options)
    catalogue = catalogue_of(options)
    files = dwevo.write_key(options.out, catalogue, paper=options.paper, language=options.language)
    report_files(files, options, catalogue.dice(zero=True))
