"""The command plot."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import dwevo
from dwevo._cli.games import add_auction_rules, add_burst_rules, chosen_auction, chosen_burst
from dwevo._cli.making import chosen_dice, report_files, warn_of_undrawn
from dwevo._cli.odds import add_question, chosen_distribution, expression_odds
from dwevo._cli.options import (
    Commands,
    Options,
    check_output,
    chosen_bag,
    command,
)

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
_MOST_BAR_SERIES = 2  # More would be hairlines, so they are drawn as lines.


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
    plots["odds"].add_argument(
        "--cumulative", action="store_true", help="the chance of at least each outcome"
    )
    add_burst_rules(plots["boundary"])
    add_auction_rules(plots["auction"])


def plot(options: Options) -> None:
    """Draw odds, duels, the set or best play."""
    from dwevo._drawing import figures
    from dwevo._making.nets import overview

    check_output(options)
    figures.picture_format(options.out)
    with figures.own_settings():
        if options.plot == "set":
            named = chosen_dice(options, ())
            figure = overview(named)
        else:
            height = 5.6 if options.plot in ("duels", "boundary") else 4
            figure = figures.Figure((7, height), layout="constrained")
            named = _draw(options, figure.add_subplot())
        figures.save([figure], [Path(options.out)])
    warn_of_undrawn(named)
    report_files([Path(options.out)], options)


def _draw(options: Options, ax: Axes) -> Sequence[Die]:
    """Draw the plot, and return the dice whose names the plot shows."""
    match options.plot:
        case "faces":
            chosen_bag(options).plot(ax)
        case "duels":
            bag = chosen_bag(options)
            bag.plot_duels(ax)
            return bag
        case "odds":
            _draw_odds(options, ax)
        case "boundary":
            dwevo.solve(chosen_burst(options)).plot(ax)
        case "auction":
            dwevo.solve(chosen_auction(options)).plot(ax)
    return ()


def _draw_odds(options: Options, ax: Axes) -> None:
    from dwevo._drawing.figures import plain_text

    title, chances = chosen_distribution(options)
    others = [(text, expression_odds(text, options)) for text in options.versus or ()]
    how: dict[str, Any] = {
        "kind": "bars" if 1 + len(others) <= _MOST_BAR_SERIES else "line",
        "show": "at_least" if options.cumulative else "chance",
    }
    if not others:
        chances.plot(ax, **how)
        ax.set_title(title, **plain_text())
        return
    for label, distribution in [(title, chances), *others]:
        distribution.plot(ax, label, **how)
