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
from dwevo._notation.dice_lists import is_expression, parse_dice
from dwevo._notation.expressions import duel_with
from dwevo._odds.distribution import percent
from dwevo._pieces.bag import Bag
from dwevo._pieces.contests import Duel, circles, duels_of_kinds, kind_label, require_few_kinds
from dwevo._pieces.die import Die
from dwevo._pieces.several import MAX_DICE
from dwevo._support.errors import BadInput
from dwevo._support.stored import exact
from dwevo._support.text import readable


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


def duel(options: Options) -> None:
    """Print the odds of two sides head to head, or of every pair."""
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

    def read_side(side: str) -> list[Die] | str:
        try:
            return parse_dice(side, catalogue, bag or ())
        except BadInput:
            if is_expression([side], catalogue):
                return side
            raise

    first, second = map(read_side, options.sides)
    result = duel_with(first, second, bag, catalogue)
    if options.json:
        console.show_json(_as_json(result))
        return
    labels = [side if isinstance(side, str) else console.labels(side) for side in (first, second)]
    console.say(" against ".join(labels))
    rows = [(name, readable(chance), percent(chance)) for name, chance in result._asdict().items()]
    console.show_table(("result", "probability", "percent"), rows, "lrr")


def _as_json(result: Duel) -> dict[str, object]:
    return {name: exact(chance) for name, chance in result._asdict().items()}


def _show_all_duels(options: Options) -> None:
    kinds = chosen_kinds(options)
    if options.json:
        # Of a family that is too large for a bag, the first die of each kind stands for the rest.
        require_few_kinds(kinds)
        fits_a_bag = sum(map(len, kinds)) <= MAX_DICE
        bag = chosen_bag(options) if fits_a_bag else Bag([kind[0] for kind in kinds])
        pairs = [
            {"first": first.name, "second": second.name, **_as_json(result)}
            for (first, second), result in bag.duels().items()
        ]
        console.show_json(pairs)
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


def _show_circles(options: Options) -> None:
    rings = circles(chosen_kinds(options), options.circles, length=3)
    if options.json:
        console.show_json([[[die.name for die in hand] for hand in ring] for ring in rings])
        return
    for ring in rings:
        hands = [" ".join(kind_label((die,), console.label) for die in hand) for hand in ring]
        console.say("  >  ".join([*hands, hands[0]]))
    console.say(f"{len(rings)} circles")
    _explain_labels([die for ring in rings for hand in ring for die in hand])


def _explain_labels(dice: list[Die]) -> None:
    if any(console.label(die) == die.id for die in dice):
        console.say("Dice with no name go by their numbers: 521 has a 5, a 2, a 1, and zeros.")
