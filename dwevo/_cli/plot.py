"""The command plot."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import dwevo
from dwevo._cli.games import add_auction_rules, add_burst_rules, chosen_auction, chosen_burst
from dwevo._cli.making import chosen_dice, report_files, warn_of_undrawn
from dwevo._cli.odds import add_question, chosen_distribution, expression_odds
from dwevo._cli.options import (
    Commands,
    Options,
    add_force,
    check_output,
    chosen_kinds,
    command,
)
from dwevo._pieces.contests import plot_duels, require_few_kinds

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
_MOST_KINDS = 100  # In a heat map of duels, which grows so that each kind's label is legible.
_INCHES_PER_KIND = 0.19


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
        add_force(parser)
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
    output = figures.picture(options.out, options.force)
    with figures.own_settings():
        if options.plot == "set":
            named = chosen_dice(options, ())
            figure = overview(named)
        else:
            figure = figures.Figure(_size(options), layout="constrained")
            named = _draw(options, figure.add_subplot())
        figures.save([figure], output)
    warn_of_undrawn(named)
    report_files(output.files, options)


def _size(options: Options) -> tuple[float, float]:
    if options.plot == "duels":
        kinds = chosen_kinds(options)
        require_few_kinds(kinds, _MOST_KINDS)
        height = max(5.6, 1.5 + _INCHES_PER_KIND * len(kinds))
        return 1.25 * height, height
    return 7, 5.6 if options.plot == "boundary" else 4


def _draw(options: Options, ax: Axes) -> Sequence[Die]:
    """Draw the plot, and return the dice whose names the plot shows."""
    from dwevo._drawing.histograms import add_face_counts

    match options.plot:
        case "faces":
            faces = [die.faces for kind in chosen_kinds(options) for die in kind]
            add_face_counts(faces, None, {}, ax)
        case "duels":
            kinds = chosen_kinds(options)
            plot_duels(kinds, ax)
            return [die for kind in kinds for die in kind]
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
