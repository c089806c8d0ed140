"""plot and page."""

from __future__ import annotations

import argparse
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import dwevo
from dwevo._cli import console
from dwevo._cli.games import add_auction_rules, add_burst_rules, auction_of, burst_of
from dwevo._cli.odds import add_question, distribution_of, odds_of
from dwevo._cli.options import (
    Commands,
    Options,
    add_force,
    bag_of,
    catalogue_of,
    check_output,
    command,
)
from dwevo._drawing import figures
from dwevo._notation.dice_lists import dice_in

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from dwevo import Die

_PLOTS = {
    "set": "Every die's net at a glance.",
    "faces": "How many faces in the bag show each number.",
    "odds": "Any distribution that `dwevo odds` prints.",
    "duels": "Who beats whom.",
    "boundary": "When to roll and when to bank in burst.",
    "auction": "The starter's chance in the auction, by number of chips.",
}


def add_commands(commands: Commands) -> None:
    parent = commands.add_parser("plot", help=plot.__doc__, description=plot.__doc__)
    kinds = parent.add_subparsers(title="plots", dest="plot", required=True)
    plots = {
        name: command(kinds, name, plot, "json", "bag", about=about)
        for name, about in _PLOTS.items()
    }
    for name, parser in plots.items():
        parser.add_argument(
            "--out",
            metavar="FILE",
            default=f"dwevo-{name}.png",
            help=".pdf, .svg or .png (default: %(default)s)",
        )
    add_question(plots["odds"])
    plots["odds"].add_argument(
        "--versus", action="append", metavar="EXPRESSION", help="draw this beside it; repeatable"
    )
    add_burst_rules(plots["boundary"])
    add_auction_rules(plots["auction"])

    parser = command(commands, "page", page, "json", "catalogue")
    add_out(parser, "an .html file")
    add_force(parser)


def add_out(parser: argparse.ArgumentParser, what: str) -> None:
    parser.add_argument("--out", metavar="FILE", required=True, help=what)


def plot(options: Options) -> None:
    """Draw a plot."""
    from dwevo._making.nets import set_figure

    check_output(options)
    figures.format_of(options.out)
    with figures.own_settings():
        if options.plot == "set":
            named = chosen_dice(options, ())
            figure = set_figure(named)
        else:
            height = 5.6 if options.plot in ("duels", "boundary") else 4
            figure = figures.new_figure(7, height, layout="constrained")
            named = _draw(options, figure.add_subplot())
        figures.save([figure], [Path(options.out)], dpi=130)
    report_files([Path(options.out)], options, named)


def _draw(options: Options, ax: Axes) -> Sequence[Die]:
    """Returns the dice whose names the plot shows."""
    match options.plot:
        case "faces":
            bag_of(options).plot(ax)
        case "duels":
            bag = bag_of(options)
            bag.plot_duels(ax)
            return bag
        case "odds":
            title, chances = distribution_of(options)
            chances.plot(ax, title if options.versus else None)
            for expression in options.versus or ():
                odds_of(expression, options).plot(ax, expression)
            ax.set_title("" if options.versus else title, **figures.plain_text())
        case "boundary":
            dwevo.solve(burst_of(options)).plot(ax)
        case "auction":
            dwevo.solve(auction_of(options)).plot(ax)
    return ()


def page(options: Options) -> None:
    """Write the web page for playing both games offline, in English and Japanese."""
    check_output(options)
    dwevo.write_page(options.out, catalogue_of(options), force=options.force)
    report_files([Path(options.out)], options, ())


def chosen_dice(options: Options, names: Sequence[str]) -> Sequence[Die]:
    catalogue = catalogue_of(options)
    own = () if options.bag is None else bag_of(options).dice
    chosen = [die for name in names for die in dice_in(name, catalogue, own)]
    return chosen or own or catalogue.dice(zero=True)


def report_files(files: list[Path], options: Options, named: Iterable[Die]) -> None:
    if undrawn := [
        die for die in named if figures.drawable(die.name, die.id) == die.id != die.name
    ]:
        console.warn(f"no installed font has the names {console.labels(undrawn)}; drew their ids")
    if options.json:
        console.show_json({"files": [str(file) for file in files]})
        return
    for file in files:
        console.say(f"wrote {file}")
