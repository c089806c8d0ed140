"""The command duel."""

from math import lcm

from dwevo._cli import console
from dwevo._cli.options import Commands, Options, chosen_bag, chosen_catalogue, command
from dwevo._notation.dice_lists import is_expression, parse_dice
from dwevo._notation.expressions import duel_with
from dwevo._odds.distribution import percent
from dwevo._pieces.contests import Duel
from dwevo._pieces.die import Die
from dwevo._support.errors import BadInput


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
    rows = [(name, chance, percent(chance)) for name, chance in result._asdict().items()]
    console.show_table(("result", "probability", "percent"), rows, "lrr")


def _as_json(result: Duel) -> dict[str, object]:
    return {name: console.exact(chance) for name, chance in result._asdict().items()}


def _show_all_duels(options: Options) -> None:
    bag = chosen_bag(options)
    duels = bag.duels()
    if options.json:
        pairs = [
            {"first": first.name, "second": second.name, **_as_json(result)}
            for (first, second), result in duels.items()
        ]
        console.show_json(pairs)
        return

    rolls = lcm(*(die.sides for die in bag)) ** 2
    opponents = [kind[0] for kind in bag.kinds]
    rows = []
    for kind in bag.kinds:
        results = [duels[kind[0], opponent] for opponent in opponents]
        leads = [rolls * (result.win - result.lose) for result in results]
        rows.append([console.labels(kind), *leads])
    console.say(f"Wins less losses of the row against the column, out of {rolls:,} rolls")
    console.show_table(["dice", *map(console.label, opponents)], rows, "l" + "r" * len(opponents))


def _show_circles(options: Options) -> None:
    circles = chosen_bag(options).circles(options.circles)
    if options.json:
        console.show_json([[[die.name for die in hand] for hand in ring] for ring in circles])
        return
    for ring in circles:
        console.say("  >  ".join(console.labels(hand) for hand in (*ring, ring[0])))
    console.say(f"{len(circles)} circles")
