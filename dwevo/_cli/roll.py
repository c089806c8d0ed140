"""The command roll."""

from __future__ import annotations

from typing import NamedTuple

from dwevo._cli import console
from dwevo._cli.odds import add_drawing, chosen_draw, chosen_expression, own_bag
from dwevo._cli.options import Commands, Options, chosen_catalogue, command
from dwevo._notation.expressions import read
from dwevo._notation.rolled import Rolled, RolledDie, dice_text
from dwevo._notation.rolling import Roller
from dwevo._pieces.bag import Bag, places_drawn
from dwevo._support.arguments import whole
from dwevo._support.errors import BadInput
from dwevo._support.extras import install_advice
from dwevo._support.randomness import random_stream

_MAX_PRINTED = 10**6  # Dice, in all the rolls together.


class _Hand(NamedTuple):
    places: list[int]  # In the bag.
    faces: list[int]
    d30: tuple[int, ...] = ()


def add_commands(commands: Commands) -> None:
    parser = command(commands, "roll", roll, "json", "bag", "seed")
    add_drawing(parser)
    parser.add_argument("-n", "--times", type=int, default=1, metavar="N", help="default: 1")
    parser.add_argument("--d30", action="store_true", help="choose the die with a d30")


def roll(options: Options) -> None:
    """Roll an expression, some dice, or draws from the bag."""
    if options.seed is not None:
        _require_seeded_stream()
    expression = chosen_expression(options)
    if expression is not None:
        _roll_expression(expression, options)
        return

    bag, k = chosen_draw(options)
    times = whole(options.times, "--times", 1, _MAX_PRINTED // max(k, 1))
    hands = _roll_hands(bag, k, times, options)
    if options.json:
        console.show_json([_hand_as_json(hand, bag) for hand in hands])
        return
    names = [console.label(die) for die in bag]
    for hand in hands:
        dice = zip(hand.places, hand.faces, strict=True)
        line = "  ".join(f"{names[place]}: {face}" for place, face in dice)
        if hand.d30:
            line = "d30: " + ", ".join(map(str, hand.d30)) + "  ->  " + line
        if k != 1:
            line += f"  total {sum(hand.faces)}"
        print(line)


def _roll_hands(bag: Bag, k: int, times: int, options: Options) -> list[_Hand]:
    """Draw all the hands, and then roll them. That order decides what a seed gives."""
    rng = random_stream(options.seed)
    d30_rolls: list[tuple[int, ...]] = [()] * times
    if options.d30:
        if k != 1 or options.dice:
            raise BadInput("--d30 chooses one die from the bag; leave out --draw and the dice")
        d30_rolls = [rolls for _, rolls in (bag.choose_by_d30(rng) for _ in range(times))]
        drawn = [[rolls[-1] - 1] for rolls in d30_rolls]
    elif options.dice:
        drawn = [list(range(k))] * times
    elif options.seed is None:  # This needs no NumPy.
        drawn = [places_drawn(bag, k, options.replace, rng) for _ in range(times)]
    else:
        faces, places = bag.sample(times, k, options.replace, rng, return_dice=True)
        return list(map(_Hand, places.tolist(), faces.tolist()))
    return [
        _Hand(hand, [bag[place].roll(rng=rng) for place in hand], d30)
        for hand, d30 in zip(drawn, d30_rolls, strict=True)
    ]


def _hand_as_json(hand: _Hand, bag: Bag) -> dict[str, object]:
    dice = tuple(
        RolledDie(bag[place].name, face, kept=True, term=0, id=bag[place].id)
        for place, face in zip(hand.places, hand.faces, strict=True)
    )
    total = sum(hand.faces)
    ending = f" = {total}"
    rolled = Rolled(total, dice, None, dice_text(dice) + ending, _pieces=(0, ending))
    return _as_json(rolled, hand.d30)


def _as_json(rolled: Rolled, d30: tuple[int, ...] = ()) -> dict[str, object]:
    return rolled.to_dict() | {"d30": d30}


def _require_seeded_stream() -> None:
    try:
        with install_advice():
            import numpy  # noqa: F401
    except ImportError as error:
        raise ImportError(f"{error}. Only --seed needs it, so you may leave that out") from None


def _roll_expression(expression: str, options: Options) -> None:
    parsed = read(expression, own_bag(options), chosen_catalogue(options))
    dice = sum(term.times for term in parsed.terms)
    times = whole(options.times, "--times", 1, _MAX_PRINTED // max(dice, 1))
    rng = random_stream(options.seed)
    roll_once = Roller(parsed)
    if options.json:
        console.show_json([_as_json(roll_once(rng)) for _ in range(times)])
        return
    for _ in range(times):
        print(roll_once(rng))
