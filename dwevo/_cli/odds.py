"""odds and duel."""

from __future__ import annotations

import argparse
import re
from fractions import Fraction
from itertools import accumulate, pairwise
from math import lcm
from typing import TYPE_CHECKING

import dwevo
from dwevo._cli import console
from dwevo._cli.options import Commands, Options, bag_of, catalogue_of, command
from dwevo._notation.dice_lists import dice_in, dice_in_words, numbers_in, words_in
from dwevo._notation.expressions import roller
from dwevo._odds.distribution import is_numeric, numeric, percent
from dwevo._pieces.contests import outcome_of
from dwevo._support.errors import BadInput
from dwevo._support.text import csv_text, printable, spelt

if TYPE_CHECKING:
    from dwevo import Bag, Distribution

_LIST_GONE_WRONG = r"[^{]*[,、，][^{]*|[0-9]+( -?[0-9.]+){2,}"
_FOR_DRAWS = ("draw", "replace", "zeros", "after", "highest", "lowest", "throws", "against", "d30")


def add_commands(commands: Commands) -> None:
    parser = command(commands, "odds", odds, "json", "bag")
    parser.add_argument(
        "--cumulative", action="store_true", help="add at least, at most and the standard deviation"
    )
    parser.add_argument("--csv", action="store_true", help="print the table as CSV")
    add_question(parser).add_argument(
        "--showdown", action="store_true", help="the K dice against the rest"
    )

    parser = command(commands, "duel", duel, "json", "bag")
    parser.add_argument("sides", nargs="*", metavar="HAND", help="two dice, or hands such as A,B")
    parser.add_argument(
        "--circles", type=int, metavar="SIZE", help="list non-transitive circles of hands"
    )


def add_question(parser: argparse.ArgumentParser) -> Commands:
    """Add the options that choose a distribution. Returns the group of rival questions."""
    add_drawing(parser)
    question = parser.add_mutually_exclusive_group()
    question.add_argument("--zeros", action="store_true", help="count the zeros, not the total")
    question.add_argument("--after", metavar="FACES", help="the next face, after faces like 1,2,0")
    for end in ("highest", "lowest"):
        question.add_argument(
            f"--{end}", type=int, nargs="?", const=1, metavar="KEEP",
            help=f"the sum of the {end} KEEP dice (default: 1)",
        )  # fmt: skip
    question.add_argument("--throws", action="store_true", help="all the faces, highest first")
    question.add_argument(
        "--against", metavar="M", help="the lead over M more dice; or, with dice named, over others"
    )
    return question


def add_drawing(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "dice", nargs="*", metavar="DIE", help="dice to roll, or an expression such as 2d6+3P"
    )
    parser.add_argument("-k", "--draw", type=int, metavar="K", help="dice to draw (default: 1)")
    parser.add_argument("--replace", action="store_true", help="return each die once it is rolled")
    parser.add_argument("--without", metavar="DICE", help="dice that are already out")


def expression_in(options: Options) -> str | None:
    """The words as one expression, unless they name dice."""
    try:
        dice_in_words(options.dice, catalogue_of(options))
    except BadInput:
        expression = " ".join(options.dice)
        if re.fullmatch(_LIST_GONE_WRONG, expression):
            raise
        for name in _FOR_DRAWS:
            if getattr(options, name, None) is not None and getattr(options, name) is not False:
                # A mistyped die is the likelier cause, so that error comes first.
                roller(expression, left_in_bag(options), catalogue_of(options))
                raise BadInput(f"an expression says what to roll; leave out --{name}") from None
        return expression
    return None


def left_in_bag(options: Options) -> Bag:
    return bag_of(options).without(words_in(options.without or ""))


def odds_of(expression: str, options: Options) -> Distribution:
    return dwevo.odds(expression, bag=left_in_bag(options), catalogue=catalogue_of(options))


def drawing_in(options: Options) -> tuple[Bag, int]:
    """The bag and the number to draw. Named dice are a bag that is drawn whole."""
    if options.dice:
        if options.replace or {options.draw, options.bag, options.without} != {None}:
            raise BadInput("name the dice to roll, or draw from a bag (--bag, --draw), not both")
        catalogue = catalogue_of(options)
        hand = catalogue.bag(dice_in_words(options.dice, catalogue))
        return hand, len(hand)
    return left_in_bag(options), 1 if options.draw is None else options.draw


def distribution_of(options: Options) -> tuple[str, Distribution]:
    """The distribution asked for, with a title."""
    if (expression := expression_in(options)) is not None:
        return printable(expression), odds_of(expression, options)
    bag, k = drawing_in(options)
    if options.after is not None:
        if k != 1 or options.replace or options.dice:
            raise BadInput(
                "--after gives the next face from a bag; leave out --draw, --replace and dice"
            )
        shown = numbers_in(options.after, "--after")
        return f"The next face after {', '.join(map(str, shown))}", bag.next_face(shown)
    drawn = f"{k} drawn from {len(bag)}{', with replacement' * options.replace}"
    hand = console.labels(bag) if options.dice else drawn
    if options.zeros:
        return f"Zeros among {hand}", bag.zeros(k, options.replace)
    if options.throws:
        return f"Throws of {hand}", bag.throws(k, options.replace)
    for end in ("highest", "lowest"):
        if (keep := getattr(options, end)) is not None:
            return f"The {end} {keep} of {hand}", getattr(bag, end)(k, keep, options.replace)
    if options.against is not None and options.dice:
        others = dwevo.Bag(dice_in(options.against, catalogue_of(options)))
        lead = bag.total(k) - others.total(len(others))
        return f"The lead of {hand} over {console.labels(others)}", lead
    if options.against is not None:
        sizes = numbers_in(options.against, "--against")
        if len(sizes) != 1:
            raise BadInput("--against takes one number of dice")
        title = f"The lead of {k} over {sizes[0]}, {drawn.removeprefix(f'{k} ')}"
        return title, bag.lead(k, sizes[0], options.replace)
    return f"The total of {hand}", bag.total(k, options.replace)


def _show_showdown(options: Options) -> None:
    if options.replace or options.dice:
        raise BadInput("--showdown draws from a bag, without replacement")
    bag, k = drawing_in(options)
    chance = bag.showdown(k)
    if options.json:
        console.show_json({"showdown": console.exact(chance)})
    else:
        console.say(
            f"{k} drawn from {len(bag)} beat the rest: {percent(chance)} (exactly {spelt(chance)})"
        )


def odds(options: Options) -> None:
    """Print an exact distribution: of a die, a hand, an expression, or draws from the bag."""
    if options.csv and (options.json or options.showdown):
        raise BadInput("--csv prints a table; leave out --json and --showdown")
    if options.showdown:
        _show_showdown(options)
        return
    title, chances = distribution_of(options)
    moments = {"mean": chances.mean, "variance": chances.variance} if is_numeric(chances) else {}
    results = {} if options.against is None else outcome_of(chances)._asdict()
    tails = _tails(chances) if options.cumulative else [{}] * len(chances)
    rows = list(zip(chances, chances.values(), tails, strict=True))
    if options.csv:
        header = ["outcome", "probability", "numerator", "denominator", *tails[0]]
        cells = (
            [x, float(p), spelt(p.numerator), spelt(p.denominator), *map(float, tail.values())]
            for x, p, tail in rows
        )
        print(csv_text(header, cells), end="")
        return
    if options.json:
        outcomes = [
            {"outcome": x, **console.exact(p)} | {end: console.exact(q) for end, q in tail.items()}
            for x, p, tail in rows
        ]
        summary = {name: console.exact(value) for name, value in (moments | results).items()}
        spread = {"std": chances.std} if options.cumulative else {}
        console.show_json({"outcomes": outcomes, **summary, **spread})
        return
    console.say(title)
    print()
    if options.cumulative:
        percents = [[x, *map(percent, (p, *tail.values()))] for x, p, tail in rows]
        console.show_table(("outcome", "exactly", "at least", "at most"), percents, "rrrr")
        print(f"\nmean {float(chances.mean):.4f}, standard deviation {chances.std:.4f}")
    else:
        print(chances)
        if moments:
            print("\n" + ", ".join(f"{name} {spelt(value)}" for name, value in moments.items()))
    if results:
        print(", ".join(f"{name} {percent(chance)}" for name, chance in results.items()))


def _tails(chances: Distribution) -> list[dict[str, Fraction]]:
    below = accumulate(numeric(chances, "--cumulative").values(), initial=Fraction(0))
    return [{"at_least": 1 - less, "at_most": up_to} for less, up_to in pairwise(below)]


def duel(options: Options) -> None:
    """Print the odds of two dice or hands head to head, or of every pair in the bag."""
    if not options.sides:
        return _show_circles(options) if options.circles is not None else _show_duels(options)
    if len(options.sides) != 2 or options.circles is not None:
        raise BadInput("duel takes two sides, such as `A Z` or `A,B Y,Z`, or none for a table")
    catalogue = catalogue_of(options)
    # With --bag, the sides go by that bag's names.
    own = () if options.bag is None else bag_of(options).dice
    first, second = (dice_in(side, catalogue, own) for side in options.sides)
    chances = catalogue.duel(first, second)._asdict()
    if options.json:
        return console.show_json({name: console.exact(p) for name, p in chances.items()})
    console.say(f"{console.labels(first)} against {console.labels(second)}")
    rows = [(name, chance, percent(chance)) for name, chance in chances.items()]
    return console.show_table(("result", "probability", "percent"), rows, "lrr")


def _show_duels(options: Options) -> None:
    bag = bag_of(options)
    duels = bag.duels()
    if options.json:
        console.show_json(
            [
                {"first": a.name, "second": b.name}
                | {name: console.exact(chance) for name, chance in result._asdict().items()}
                for (a, b), result in duels.items()
            ]
        )
        return
    rolls = lcm(*(die.sides for die in bag)) ** 2
    console.say(f"Wins less losses of the row against the column, out of {rolls:,} rolls")
    heads = [kind[0] for kind in bag.kinds]
    rows = [
        [console.labels(kind), *(rolls * (duels[a, b].win - duels[a, b].lose) for b in heads)]
        for kind, a in zip(bag.kinds, heads, strict=True)
    ]
    console.show_table(["dice", *map(console.label, heads)], rows, "l" + "r" * len(heads))


def _show_circles(options: Options) -> None:
    circles = bag_of(options).circles(options.circles)
    if options.json:
        console.show_json([[[die.name for die in hand] for hand in ring] for ring in circles])
        return
    for ring in circles:
        console.say("  >  ".join(console.labels(hand) for hand in (*ring, ring[0])))
    console.say(f"{len(circles)} circles")
