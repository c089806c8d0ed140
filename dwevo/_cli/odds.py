"""The command odds."""

from __future__ import annotations

import argparse
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate, pairwise
from math import isfinite
from typing import TYPE_CHECKING

import dwevo
from dwevo._cli import console
from dwevo._cli.options import Commands, Options, chosen_bag, chosen_catalogue, command
from dwevo._notation import cost
from dwevo._notation import odds as notation_odds
from dwevo._notation.dice_lists import (
    is_expression,
    parse_dice,
    parse_dice_words,
    parse_numbers,
    split_list,
)
from dwevo._notation.expressions import read
from dwevo._odds.distribution import is_numeric, numeric, percent
from dwevo._pieces.contests import duel_from_lead
from dwevo._support.errors import BadInput
from dwevo._support.stored import exact
from dwevo._support.text import csv_text, printable, readable, spelt

if TYPE_CHECKING:
    from dwevo import Bag, Distribution

_MOST_INDENTED = 10_000  # Outcomes in JSON.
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


def add_question(parser: argparse.ArgumentParser) -> Commands:
    """Add the options that choose a distribution. Return the group of rival questions."""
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
        "dice",
        nargs="*",
        type=str.strip,
        metavar="DIE",
        help="dice to roll, or an expression such as 2d6+3P",
    )
    parser.add_argument("-k", "--draw", type=int, metavar="K", help="dice to draw (default: 1)")
    parser.add_argument("--replace", action="store_true", help="return each die once it is rolled")
    parser.add_argument("--without", metavar="DICE", help="dice that are already out")


def chosen_expression(options: Options) -> str | None:
    """Return the command's words as one expression, unless they name dice."""
    if not is_expression(options.dice, chosen_catalogue(options)):
        return None
    expression = " ".join(options.dice)
    for name in _FOR_DRAWS:
        given = getattr(options, name, None)
        if given is not None and given is not False:
            # A mistyped die is the likelier cause, so that error comes first.
            read(expression, own_bag(options), chosen_catalogue(options))
            raise BadInput(f"an expression says what to roll; leave out --{name}")
    return expression


def left_in_bag(options: Options) -> Bag:
    return chosen_bag(options).without(split_list(options.without or ""))


def own_bag(options: Options) -> Bag | None:
    """Return the bag for an expression, or None if it is simply the whole catalogue."""
    if options.bag is None and options.without is None:
        return None
    return left_in_bag(options)


def expression_odds(expression: str, options: Options) -> Distribution:
    """Return the odds of an expression. Showing them is paid from the same few seconds."""
    budget = cost.Budget()
    parsed = read(expression, own_bag(options), chosen_catalogue(options))
    chances = notation_odds.expression_odds(parsed, budget)
    has_exact_tails = options.cumulative and options.json
    work = cost.printing_work(chances.weights, chances_in_a_row=3 if has_exact_tails else 1)
    budget.spend(work, f"showing the {len(chances):,} outcomes of this is")
    return chances


def chosen_draw(options: Options) -> tuple[Bag, int]:
    """Return the bag and the number to draw. Named dice are a bag that is drawn whole."""
    if options.dice:
        if options.replace or {options.draw, options.bag, options.without} != {None}:
            raise BadInput("name the dice to roll, or draw from a bag (--bag, --draw), not both")
        catalogue = chosen_catalogue(options)
        hand = catalogue.bag(parse_dice_words(options.dice, catalogue))
        return hand, len(hand)
    return left_in_bag(options), 1 if options.draw is None else options.draw


def chosen_distribution(options: Options) -> tuple[str, Distribution]:
    """Return a title, and the distribution that the options ask for."""
    expression = chosen_expression(options)
    if expression is not None:
        return printable(expression), expression_odds(expression, options)
    bag, k = chosen_draw(options)
    if options.after is not None:
        return _next_face(bag, k, options)

    drawn_from = f"drawn from {len(bag)}"
    if options.replace:
        drawn_from += ", with replacement"
    hand = console.labels(bag) if options.dice else f"{k} {drawn_from}"

    if options.zeros:
        return f"Zeros among {hand}", bag.zeros(k, options.replace)
    if options.throws:
        return f"Throws of {hand}", bag.throws(k, options.replace)
    if options.highest is not None:
        keep = options.highest
        return f"The highest {keep} of {hand}", bag.highest(k, keep, options.replace)
    if options.lowest is not None:
        keep = options.lowest
        return f"The lowest {keep} of {hand}", bag.lowest(k, keep, options.replace)
    if options.against is not None and options.dice:
        others = dwevo.Bag(parse_dice(options.against, chosen_catalogue(options)))
        lead = bag.total(k) - others.total(len(others))
        return f"The lead of {hand} over {console.labels(others)}", lead
    if options.against is not None:
        sizes = parse_numbers(options.against, "--against")
        if len(sizes) != 1:
            raise BadInput("--against takes one number of dice")
        (against,) = sizes
        title = f"The lead of {k} over {against}, {drawn_from}"
        return title, bag.lead(k, against, options.replace)
    return f"The total of {hand}", bag.total(k, options.replace)


def _next_face(bag: Bag, k: int, options: Options) -> tuple[str, Distribution]:
    if k != 1 or options.replace or options.dice:
        raise BadInput(
            "--after gives the next face from a bag; leave out --draw, --replace and dice"
        )
    shown = parse_numbers(options.after, "--after")
    return "The next face after " + ", ".join(map(str, shown)), bag.next_face(shown)


def _show_showdown(options: Options) -> None:
    if options.replace or options.dice:
        raise BadInput("--showdown draws from a bag, without replacement")
    bag, k = chosen_draw(options)
    chance = bag.showdown(k)
    if options.json:
        console.show_json({"showdown": exact(chance)})
    else:
        in_full = readable(chance)
        exactly = in_full if in_full.startswith("about") else f"exactly {in_full}"
        console.say(f"{k} drawn from {len(bag)} beat the rest: {percent(chance)} ({exactly})")


def odds(options: Options) -> None:
    """Print the exact odds of an expression, dice, or draws from the bag."""
    if options.csv and (options.json or options.showdown):
        raise BadInput("--csv prints a table; leave out --json and --showdown")
    if options.showdown:
        _show_showdown(options)
        return
    title, chances = chosen_distribution(options)
    results = {} if options.against is None else duel_from_lead(chances)._asdict()
    if options.csv:
        _print_csv(chances, options.cumulative)
    elif options.json:
        _print_json(chances, results, options.cumulative)
    else:
        console.say(title)
        print()
        if options.cumulative:
            _print_cumulative(chances)
        else:
            _print_plain(chances)
        if results:
            print(", ".join(f"{name} {percent(chance)}" for name, chance in results.items()))


def _tails(chances: Distribution) -> tuple[list[tuple[int, int]], int]:
    """Return the weight of at least each outcome, and of at most, and then the whole weight."""
    weights = numeric(chances, "--cumulative").weights.values()
    total = sum(weights)
    so_far = pairwise([0, *accumulate(weights)])
    return [(total - below, up_to) for below, up_to in so_far], total


def _print_plain(chances: Distribution) -> None:
    print(chances)
    if is_numeric(chances):
        print(f"\nmean {readable(chances.mean)}, variance {readable(chances.variance)}")


def _print_cumulative(chances: Distribution) -> None:
    tails, total = _tails(chances)

    def in_percent(weight: int) -> str:
        # A Fraction is slow, and is needed only where a float would say never or always.
        share = weight / total
        return percent(share if 0 < share < 1 else Fraction(weight, total))

    rows = [
        [outcome, *map(in_percent, (weight, *both))]
        for (outcome, weight), both in zip(chances.weights.items(), tails, strict=True)
    ]
    console.show_table(("outcome", "exactly", "at least", "at most"), rows, "rrrr")
    mean = Decimal(chances.mean.numerator) / chances.mean.denominator  # It may be past the floats.
    print(f"\nmean {mean:.4f}, standard deviation {chances.std:.4f}")


def _print_csv(chances: Distribution, is_cumulative: bool) -> None:
    header = ["outcome", "probability", "numerator", "denominator"]
    rows = [
        [outcome, float(chance), spelt(chance.numerator), spelt(chance.denominator)]
        for outcome, chance in chances.items()
    ]
    if is_cumulative:
        header += ["at_least", "at_most"]
        tails, total = _tails(chances)
        for row, both in zip(rows, tails, strict=True):
            row += [weight / total for weight in both]
    print(csv_text(header, rows), end="")


def _print_json(chances: Distribution, results: dict[str, Fraction], is_cumulative: bool) -> None:
    answer = chances.to_dict()
    moments = {"mean": chances.mean, "variance": chances.variance} if is_numeric(chances) else {}
    answer |= {name: exact(value) for name, value in (moments | results).items()}
    if is_cumulative:
        tails, total = _tails(chances)
        for row, both in zip(answer["outcomes"], tails, strict=True):
            row["at_least"], row["at_most"] = (exact(Fraction(weight, total)) for weight in both)
        answer["std"] = chances.std if isfinite(chances.std) else None
    console.show_json(answer, on_one_line=len(chances) > _MOST_INDENTED)
