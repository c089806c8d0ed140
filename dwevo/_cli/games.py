"""Games and players as the command line gives them."""

from __future__ import annotations

import argparse
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from functools import wraps
from typing import TYPE_CHECKING, Any, assert_never

import dwevo
from dwevo._cli.options import Commands, Options, chosen_bag, command
from dwevo._games.burst.rules import VARIANTS
from dwevo._notation.dice_lists import parse_numbers, split_list
from dwevo._odds.distribution import percent
from dwevo._odds.outcomes import outward
from dwevo._support.errors import BadInput

if TYPE_CHECKING:
    from dwevo import Auction, Burst, Chance
    from dwevo._games.common.strategies import Strategy
    from dwevo._games.seating import OurGame

STRATEGIES = {
    "burst": "hold:N, random, quick or optimal",
    "auction": "upto:N, share:FACTOR, force, random, quick or optimal",
}
_NEAR = 0.01  # Poor bids whose chances are this close share a row of advice.
_MOST_DIGITS = 100  # Python refuses to read a number of thousands.
_BURST_NUMBERS = {
    "target": "the score to exceed",
    "zeros": "the zero that bursts",
    "handful": "dice in one roll",
}
_BURST_SWITCHES = {
    "consecutive": "zeros count only in a row",
    "forced": "banking is allowed only straight after a zero",
    "replace": "dice go back after each roll",
    "exceed": "reaching the target is not enough",
}
RULE_OPTIONS = (
    "variant",
    *_BURST_NUMBERS,
    *_BURST_SWITCHES,
    "chips",
    "face_down",
    "bag",
    "scores",
    "stacks",
)


def compiling(run: Callable[[Options], None]) -> Callable[[Options], None]:
    """Make a command say so while its kernels compile."""

    @wraps(run)
    def saying_so(options: Options) -> None:
        with ExitStack() as saying:
            with suppress(ImportError):  # A light install compiles nothing.
                from dwevo._support.jit import saying_when_compiling

                saying.enter_context(saying_when_compiling())
            run(options)

    return saying_so


def game_commands(
    parent: argparse.ArgumentParser,
    runs: Mapping[str, Callable[[Options], None]],
    *shared: str,
    required: bool = True,
) -> dict[str, argparse.ArgumentParser]:
    """Give `parent` a subcommand for each game, with that game's rules as options."""
    games: Commands = parent.add_subparsers(title="games", dest="game", required=required)
    parsers = {
        name: command(games, name, compiling(run), "bag", *shared) for name, run in runs.items()
    }
    add_burst_rules(parsers["burst"])
    add_auction_rules(parsers["auction"])
    return parsers


def add_auction_rules(parser: argparse.ArgumentParser) -> None:
    rules = parser.add_argument_group("rules")
    rules.add_argument("--chips", type=int, metavar="N", help="for each player (default: 30)")
    rules.add_argument("--face-down", action="store_true", default=None, help="hide the dice")


def add_burst_rules(parser: argparse.ArgumentParser) -> None:
    rules = parser.add_argument_group("rules", "Each option changes the variant's own setting.")
    rules.add_argument("--variant", choices=VARIANTS, help="default: ddnb")
    rules.add_argument(
        "--draft",
        dest="variant",
        action="store_const",
        const="draft",
        help="short for --variant draft",
    )
    for name, meaning in _BURST_NUMBERS.items():
        rules.add_argument(f"--{name}", type=int, metavar="N", help=meaning)
    for name, meaning in _BURST_SWITCHES.items():
        rules.add_argument(f"--{name}", action=argparse.BooleanOptionalAction, help=meaning)


def chosen_burst(options: Options, players: int = 2, **defaults: int) -> Burst:
    given = {name: getattr(options, name) for name in (*_BURST_NUMBERS, *_BURST_SWITCHES)}
    changes = {name: value for name, value in given.items() if value is not None}
    rules: dict[str, Any] = VARIANTS[options.variant or "ddnb"] | defaults | changes
    return dwevo.Burst(players, bag=chosen_bag(options), **rules)


def chosen_auction(options: Options) -> Auction:
    chips = {} if options.chips is None else {"chips": options.chips}
    return dwevo.Auction(**chips, bag=chosen_bag(options), face_down=bool(options.face_down))


def chosen_game(options: Options, players: int) -> OurGame:
    match options.game:
        case "burst":
            return chosen_burst(options, players)
        case "auction":
            return chosen_auction(options)
    assert_never(options.game)


def add_head_start(parsers: Mapping[str, argparse.ArgumentParser]) -> None:
    parsers["burst"].add_argument("--scores", metavar="LIST", help="a head start, such as 0,2")
    parsers["auction"].add_argument("--stacks", metavar="LIST", help="each player's own chips")


def head_start(options: Options) -> list[int] | None:
    name = {"burst": "scores", "auction": "stacks"}[options.game]
    typed = getattr(options, name)
    return None if typed is None else parse_numbers(typed, f"--{name}")


def parse_players(line: str) -> list[str]:
    return split_list(line.casefold())


def parse_strategy(word: str, game: OurGame) -> Strategy:
    from dwevo._games.seating import require_fit

    if word in ("optimal", "quick"):
        return dwevo.solve(game, quick=word == "quick")
    kind, _, setting = word.partition(":")
    is_whole = setting.isdecimal() and len(setting) < _MOST_DIGITS
    strategy: Strategy
    if word == "random":
        strategy = dwevo.random_play()
    elif word == "force":
        strategy = dwevo.force_dice()
    elif kind == "hold" and is_whole:
        strategy = dwevo.hold_at(int(setting))
    elif kind == "upto" and is_whole:
        strategy = dwevo.bid_up_to(int(setting))
    elif kind == "share" and setting.replace(".", "", 1).isdecimal():
        strategy = dwevo.bid_share(float(setting))
    else:
        accepted = STRATEGIES[type(game).__name__.lower()]
        raise BadInput(f"there is no strategy {word!r}; use {accepted}")
    require_fit(strategy, game)
    return strategy


def chance_text(chance: Chance) -> str:
    if chance.kind == "exact":
        return f"{percent(chance)} (exact)"
    value = percent(chance)
    is_extreme = value.startswith(("<", ">"))  # Such as "<0.01%".
    if is_extreme and percent(chance.low) == percent(chance.high):
        return f"{value} (proven)" if chance.kind == "bound" else f"{value} (an estimate)"
    low, high = outward(chance.low, chance.high, 4)
    how = "proven to lie" if chance.kind == "bound" else "an estimate,"
    about = "" if is_extreme else "about "
    return f"{about}{value} ({how} from {low:.2%} to {high:.2%})"


def chance_json(chance: Chance) -> dict[str, float | str]:
    return {"value": float(chance), "low": chance.low, "high": chance.high, "kind": chance.kind}


def advice_rows(advice: dict[Any, Chance]) -> list[tuple[str, str]]:
    """Return a row for each action, with runs of bids that are worth the same put together."""
    runs: list[list[Any]] = []
    best = max(advice.values())
    for action, chance in advice.items():
        first = runs[-1][0] if runs else None
        if isinstance(first, int) and _are_alike(advice[first], chance, best):
            runs[-1].append(action)
        else:
            runs.append([action])
    rows = []
    for first, *others in runs:
        chances = [advice[action] for action in (first, *others)]
        low = min(chance.low for chance in chances)
        high = max(chance.high for chance in chances)
        name = f"bid {first}" if isinstance(first, int) else first
        chance = dwevo.Chance(max(chances), low, high, advice[first].kind)
        rows.append((f"{name} to {others[-1]}" if others else name, chance_text(chance)))
    return rows


def _are_alike(first: Chance, second: Chance, best: float) -> bool:
    """Among bounds, bids that are plainly worse than the best need not be told apart finely."""
    are_poor = first.kind == "bound" and max(first.high, second.high) < best - _NEAR
    are_near = abs(first - second) < min(_NEAR, first / 10)
    return chance_text(first) == chance_text(second) or (are_poor and are_near)
