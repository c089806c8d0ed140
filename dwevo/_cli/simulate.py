"""The command simulate."""

from dataclasses import asdict
from typing import Any

import dwevo
from dwevo._cli import console
from dwevo._cli.games import (
    STRATEGIES,
    add_head_start,
    chance_json,
    chosen_game,
    game_commands,
    head_start,
    parse_players,
    parse_strategy,
)
from dwevo._cli.options import Commands, Options

_DEFAULT_PLAYERS = {"burst": "hold:5,hold:5", "auction": "share:1,share:1"}
_SUMMARIES = ("mean_length", "bust_rate", "points_per_turn", "mean_price", "mean_dice")


def add_commands(commands: Commands) -> None:
    parent = commands.add_parser("simulate", help=simulate.__doc__, description=simulate.__doc__)
    runs = dict.fromkeys(STRATEGIES, simulate)
    parsers = game_commands(parent, runs, "json", "seed", "threads")
    add_head_start(parsers)
    for name, parser in parsers.items():
        parser.add_argument(
            "--players",
            metavar="LIST",
            default=_DEFAULT_PLAYERS[name],
            help=f"each of {STRATEGIES[name]} (default: %(default)s)",
        )
        parser.add_argument(
            "--games", type=int, default=100_000, metavar="N", help="default: %(default)s"
        )
        parser.add_argument(
            "--round-robin", action="store_true", help="play every pair, in both seatings"
        )
    parsers["burst"].add_argument(
        "--max-rolls",
        type=int,
        metavar="N",
        help="dice after which a game counts as unfinished (default: 100,000)",
    )


def simulate(options: Options) -> None:
    """Play many games between strategies, and count the wins."""
    players = parse_players(options.players)
    game = chosen_game(options, 2 if options.round_robin else len(players))
    by_word = {word: parse_strategy(word, game) for word in players}
    strategies = [by_word[word] for word in players]
    play: Any = dwevo.round_robin if options.round_robin else dwevo.simulate
    start = game.start(head_start(options))
    max_rolls = getattr(options, "max_rolls", None)
    cap = {} if max_rolls is None else {"max_rolls": max_rolls}
    result = play(
        game, strategies, options.games, options.seed, threads=options.threads, start=start, **cap
    )
    if not options.json:
        print(result)
        return
    summaries = {name: getattr(result, name) for name in _SUMMARIES if hasattr(result, name)}
    rates = [chance_json(rate) for rate in result.win_rates]
    counts = asdict(result, dict_factory=_fields_to_show)
    console.show_json(counts | summaries | {"win_rates": rates})


def _fields_to_show(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    """Leave out what is private, and the tally, for which the command has no option."""
    return {name: value for name, value in fields if name != "tally" and not name.startswith("_")}
