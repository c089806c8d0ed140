"""The command roll."""

from __future__ import annotations

from typing import Any

from dwevo._cli import console
from dwevo._cli.odds import add_drawing, chosen_draw, chosen_expression, left_in_bag
from dwevo._cli.options import Commands, Options, chosen_catalogue, command
from dwevo._notation.expressions import roller
from dwevo._pieces.bag import places_drawn
from dwevo._support.arguments import whole
from dwevo._support.errors import BadInput
from dwevo._support.extras import install_advice
from dwevo._support.randomness import random_stream

_MAX_PRINTED = 10**6


def add_commands(commands: Commands) -> None:
    parser = command(commands, "roll", roll, "json", "bag", "seed")
    add_drawing(parser)
    parser.add_argument("-n", "--times", type=int, default=1, metavar="N", help="default: 1")
    parser.add_argument("--d30", action="store_true", help="choose the die with a d30")


def roll(options: Options) -> None:
    """Roll an expression, some dice, or draws from the bag."""
    if options.seed is not None:
        _require_seeded_stream()
    if (expression := chosen_expression(options)) is not None:
        _roll_expression(expression, options)
        return
    bag, k = chosen_draw(options)
    times = whole(options.times, "--times", 1, _MAX_PRINTED // max(k, 1))
    rng = random_stream(options.seed)
    if options.d30 and (k != 1 or options.dice):
        raise BadInput("--d30 chooses one die from the bag; leave out --draw and the dice")
    d30 = [bag.choose_by_d30(rng)[1] for _ in range(times)] if options.d30 else []
    if options.d30 or options.dice or options.seed is None:
        drawn = [[rolls[-1] - 1] for rolls in d30] or [list(range(k))] * times
        if not (options.d30 or options.dice):
            drawn = [places_drawn(bag, k, options.replace, rng) for _ in range(times)]
        faces = [[bag[at].roll(rng=rng) for at in row] for row in drawn]
    else:  # A seed has always given these.
        sample = bag.sample(times, k, options.replace, rng, return_dice=True)
        faces, drawn = (array.tolist() for array in sample)
    names = [die.name if options.json else console.label(die) for die in bag]
    results: list[dict[str, Any]] = [
        {"dice": [names[at] for at in drawn[row]], "faces": faces[row], "total": sum(faces[row])}
        | ({"d30": d30[row]} if d30 else {})
        for row in range(times)
    ]
    if options.json:
        console.show_json(results)
        return
    for result in results:
        shown = "  ".join(map("{}: {}".format, result["dice"], result["faces"]))
        chosen = f"d30: {', '.join(map(str, result['d30']))}  ->  " if d30 else ""
        print(chosen + shown + (f"  total {result['total']}" if k != 1 else ""))


def _require_seeded_stream() -> None:
    try:
        with install_advice():
            import numpy  # noqa: F401
    except ImportError as error:
        raise ImportError(f"{error}. Only --seed needs it, so you may leave that out") from None


def _roll_expression(expression: str, options: Options) -> None:
    roll_once = roller(expression, left_in_bag(options), chosen_catalogue(options))
    rng = random_stream(options.seed)
    results = [roll_once(rng)]
    times = whole(options.times, "--times", 1, _MAX_PRINTED // max(len(results[0].dice), 1))
    results += [roll_once(rng) for _ in range(times - 1)]
    if not options.json:
        print(*results, sep="\n")
        return
    console.show_json(
        [
            {
                "dice": [die.name for die in result.dice],
                "faces": [die.face for die in result.dice],
                "kept": [die.kept for die in result.dice],
                "total": result.total,
                "success": result.success,
            }
            for result in results
        ]
    )
