"""The command duel."""

from math import lcm

from dwevo._cli import console
from dwevo._cli.options import (
    Commands,
    Options,
    chosen_bag,
    chosen_catalogue,
    chosen_kinds,
    command,
)
from dwevo._notation.expressions import duel_with, read_side
from dwevo._odds.distribution import percent
from dwevo._pieces.bag import Bag
from dwevo._pieces.contests import (
    Duel,
    Duels,
    Hand,
    circles,
    duels_of_kinds,
    kind_label,
    require_few_kinds,
)
from dwevo._pieces.die import Die
from dwevo._pieces.several import MAX_DICE
from dwevo._support.errors import BadInput
from dwevo._support.stored import exact
from dwevo._support.text import csv_text, readable

_COLUMNS = ("first", "second", "win", "tie", "lose")


def add_commands(commands: Commands) -> None:
    parser = command(commands, "duel", duel, "json", "bag")
    parser.add_argument(
        "sides",
        nargs="*",
        type=str.strip,
        metavar="SIDE",
        help="two dice, hands such as A,B, or expressions such as 3P",
    )
    parser.add_argument(
        "--circles", type=int, metavar="SIZE", help="list non-transitive circles of hands"
    )
    parser.add_argument("--csv", action="store_true", help="print the duels as CSV")


def duel(options: Options) -> None:
    """Print the odds of two sides head to head, or of every pair."""
    if options.csv and options.json:
        raise BadInput("--csv prints a table; leave out --json")
    if len(options.sides) == 2 and options.circles is None:
        _show_duel(options)
    elif options.sides:
        raise BadInput("duel takes two sides, such as `A Z` or `A,B Y,Z`, or none for a table")
    elif options.circles is not None:
        _show_circles(options)
    else:
        _show_all_duels(options)


def _show_duel(options: Options) -> None:
    catalogue = chosen_catalogue(options)
    # With --bag, the sides go by that bag's names.
    bag = None if options.bag is None else chosen_bag(options)

    first, second = (read_side(side, bag, catalogue) for side in options.sides)
    result = duel_with(first, second, bag, catalogue)
    labels = [side if isinstance(side, str) else console.labels(side) for side in (first, second)]
    if options.json:
        console.show_json(_as_json(result))
        return
    if options.csv:
        print(csv_text(_COLUMNS, [[*labels, *map(float, result)]]), end="")
        return
    console.say(" against ".join(labels))
    rows = [(name, readable(chance), percent(chance)) for name, chance in result._asdict().items()]
    console.show_table(("result", "probability", "percent"), rows, "lrr")


def _as_json(result: Duel) -> dict[str, object]:
    return {name: exact(chance) for name, chance in result._asdict().items()}


def _show_all_duels(options: Options) -> None:
    kinds = chosen_kinds(options)
    if options.json or options.csv:
        # Of a family that is too large for a bag, the first die of each kind stands for the rest.
        require_few_kinds(kinds)
        fits_a_bag = sum(map(len, kinds)) <= MAX_DICE
        bag = chosen_bag(options) if fits_a_bag else Bag([kind[0] for kind in kinds])
        _export_duels(bag.duels(), options)
        return

    rolls = lcm(*(die.sides for kind in kinds for die in kind)) ** 2
    rows = []
    for kind, results in zip(kinds, duels_of_kinds(kinds), strict=True):
        leads = [rolls * (result.win - result.lose) for result in results]
        rows.append([kind_label(kind, console.label), *leads])
    opponents = [kind_label(kind, console.label, most=1) for kind in kinds]
    console.say(f"Wins less losses of the row against the column, out of {rolls:,} rolls")
    console.show_table(["dice", *opponents], rows, "l" + "r" * len(kinds))
    _explain_labels([die for kind in kinds for die in kind])


def _export_duels(duels: Duels, options: Options) -> None:
    if options.json:
        pairs = [{"first": a.name, "second": b.name, **_as_json(duels[a, b])} for a, b in duels]
        console.show_json(pairs)
    else:
        rows = [[*map(console.label, pair), *map(float, duels[pair])] for pair in duels]
        print(csv_text(_COLUMNS, rows), end="")


def _show_circles(options: Options) -> None:
    rings = circles(chosen_kinds(options), options.circles, length=3)
    links = [zip(ring, (*ring[1:], ring[0]), duels, strict=True) for ring, duels in rings.items()]
    if options.json:
        console.show_json([[_link_as_json(*link) for link in ring] for ring in links])
    elif options.csv:
        rows = [
            [number, console.labels(first), console.labels(second), *map(float, result)]
            for number, ring in enumerate(links, 1)
            for first, second, result in ring
        ]
        print(csv_text(("circle", *_COLUMNS), rows), end="")
    else:
        for ring, duels in rings.items():
            hands = [" ".join(kind_label((die,), console.label) for die in hand) for hand in ring]
            chances = [f"{percent(duel.win)} to {percent(duel.lose)}" for duel in duels]
            console.say("  >  ".join([*hands, hands[0]]) + "    " + ", ".join(chances))
        console.say("Beside each circle are its links' wins to losses. The strongest is first.")
        _explain_labels([die for ring in rings for hand in ring for die in hand])
        console.say(f"{len(rings)} circles")


def _link_as_json(first: Hand, second: Hand, result: Duel) -> dict[str, object]:
    hands = {"first": [die.name for die in first], "second": [die.name for die in second]}
    return {**hands, **_as_json(result)}


def _explain_labels(dice: list[Die]) -> None:
    if any(console.label(die) == die.id for die in dice):
        console.say("Dice with no name go by their numbers: 521 has a 5, a 2, a 1, and zeros.")
