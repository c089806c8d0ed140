"""The commands solve and advise."""

from __future__ import annotations

import argparse
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import dwevo
from dwevo._cli import console
from dwevo._cli.games import (
    advice_rows,
    chance_json,
    chance_text,
    chosen_auction,
    chosen_burst,
    compiling,
    game_commands,
)
from dwevo._cli.options import Commands, Options, add_force, check_output, command, inherit
from dwevo._notation.dice_lists import parse_numbers, split_list
from dwevo._support.arguments import whole
from dwevo._support.errors import BadInput

if TYPE_CHECKING:
    from dwevo import AuctionState, BurstSolution, BurstState, Chance, Roll

_UNKNOWN_DICE = (
    "Some dice are not named, so each bag that fits these faces counts by its probability. "
    "The dice are taken to be in view from here on."
)
_FORCING = "These are bounds, from the number and the worth of the dice that can be forced."
_LONG = 10  # Seconds.


def add_commands(commands: Commands) -> None:
    parent = command(commands, "solve", compiling(rebuild), "json", "threads")
    parent.add_argument("--out", metavar="DIR", help="with no game (default: catalogue)")
    runs = {"burst": solve_burst, "auction": solve_auction}
    solvers = game_commands(parent, runs, "json", "threads", required=False)
    solvers["burst"].add_argument("--players", type=int, default=2, metavar="N", help="default: 2")
    solvers["burst"].add_argument("--out", metavar="FILE", help="write every value as Parquet")
    add_force(solvers["burst"])
    for parser in solvers.values():
        inherit(parser, "json", "threads", "out")

    parent = commands.add_parser("advise", description="Print what each move is worth.")
    advisers = game_commands(
        parent, {"burst": advise_burst, "auction": advise_auction}, "json", "threads"
    )
    position = advisers["burst"].add_mutually_exclusive_group()
    position.add_argument("--scores", metavar="LIST", help="yours first, then in order of play")
    position.add_argument("--needs", metavar="LIST", help="points needed, in the same order")
    advisers["burst"].add_argument(
        "--rolls", default="", metavar="LIST", help="this turn so far: 1,2,0 or M:1,E:2,Z:0"
    )
    _add_sale(advisers["auction"])
    for parser in (*solvers.values(), *advisers.values()):
        parser.add_argument(
            "--effort",
            type=float,
            default=1,
            metavar="FACTOR",
            help="scale the limit on exact work",
        )
        parser.add_argument("--quick", action="store_true", help="an estimate, in seconds")


def _add_sale(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stacks", metavar="YOURS,THEIRS", help="the chips left")
    for option, whose in (("--mine", "your"), ("--theirs", "their")):
        parser.add_argument(
            option, default="", metavar="DICE", help=f"{whose} dice; face down, how many"
        )
    parser.add_argument("--die", metavar="DIE", help="the die on offer, unless face down")
    parser.add_argument("--bid", type=int, metavar="N", help="their standing bid; else you open")
    parser.add_argument(
        "--starter", choices=("me", "them"), help="who opened, if there is a bid (default: them)"
    )


def rebuild(options: Options) -> None:
    """Find the chances under best play. With no game, regenerate the shipped tables of burst."""
    from dwevo._games.burst.exact.solver import rebuild_shipped

    console.warn("regenerating the shipped tables takes minutes; Ctrl-C keeps what is done")
    folder = "catalogue" if options.out is None else options.out
    written = dict(rebuild_shipped(folder, options.threads))
    if options.json:
        console.show_json({str(path): chance_json(chance) for path, chance in written.items()})
        return
    for path, chance in written.items():
        console.say(f"wrote {path}; the first player wins {chance_text(chance)}")


def solve_burst(options: Options) -> None:
    """Print each seat's chance to win at burst under optimal play."""
    check_output(options)
    game = chosen_burst(options, options.players)

    def first_seat(quick: BurstSolution) -> str:
        return f"player 1 wins {chance_text(quick.value(game.start())[0])}"

    best = _solved_after_a_word(game.start(), first_seat, options)
    if options.out is not None:
        best.save(options.out, force=options.force)
    _show_values(best.value(game.start()), {}, options)


def _solved_after_a_word(
    state: BurstState, answer: Callable[[BurstSolution], str], options: Options
) -> BurstSolution:
    """Before a long exact solve, give the quick answer and the time to expect."""
    from dwevo._games.burst.solution import seconds_to_wait

    best = dwevo.solve(
        state.game, effort=options.effort, threads=options.threads, quick=options.quick
    )
    seconds = seconds_to_wait(best, state)
    if seconds > _LONG:
        with suppress(BadInput):  # No estimate may be good enough to give.
            quick = dwevo.solve(state.game, quick=True)
            console.warn(f"quick answer: {answer(quick)}")
        console.warn(
            f"the exact answer will take roughly {_rough_time(seconds)}; "
            "Ctrl-C keeps what is done, and --quick skips it"
        )
    return best


def _rough_time(seconds: float) -> str:
    """Spell a time to one significant digit, in the largest unit of which it has two."""
    if seconds >= 2 * 3600:
        return f"{_one_digit(seconds / 3600):,} hours"
    if seconds >= 2 * 60:
        return f"{_one_digit(seconds / 60)} minutes"
    return f"{_one_digit(seconds)} seconds"


def _one_digit(amount: float) -> int:
    return int(float(f"{amount:.1g}"))


def solve_auction(options: Options) -> None:
    """Print each seat's chance to win the auction under optimal play."""
    if options.out is not None:
        raise BadInput("the auction has no table of values to write; leave out --out")
    game = chosen_auction(options)
    best = dwevo.solve(game, effort=options.effort, quick=options.quick)
    start = game.start()
    dice = [None] if game.face_down else [kind[0] for kind in game.bag.kinds]
    openings = {
        "any die" if die is None else die.name: best.best_actions(start.draw(die)) for die in dice
    }
    _show_values(best.value(start), openings, options)


def _show_values(chances: tuple[Chance, ...], openings: dict[str, Any], options: Options) -> None:
    if options.json:
        extra = {"best_openings": openings} if openings else {}
        console.show_json({"values": [chance_json(chance) for chance in chances], **extra})
        return
    for seat, chance in enumerate(chances, 1):
        console.say(f"Player {seat} wins {chance_text(chance)}")
    if len(set(openings.values())) == 1:
        openings = {"any die": next(iter(openings.values()))}
    for die, bids in openings.items():
        console.say(
            f"Best opening for {die}: bid {bids[0]}; the highest that is as good is {bids[-1]}"
        )


def advise_burst(options: Options) -> None:
    """Say whether to roll or bank, with the chance to win after each."""
    from dwevo._games.burst.turn.solved_turn import better_action

    state = _burst_position(options)
    rolls = [_parse_roll(word) for word in split_list(options.rolls)]

    def each_move(quick: BurstSolution) -> str:
        return "; ".join(" ".join(row) for row in advice_rows(quick.advise(state, rolls)))

    advice = _solved_after_a_word(state, each_move, options).advise(state, rolls)
    notes = []
    if "bank" not in advice:
        notes.append("Banking is not allowed here.")
    if not state.game.replace and any(isinstance(roll, int) for roll in rolls):
        notes.append(_UNKNOWN_DICE)
    _show_advice(better_action(advice), advice, notes, options)


def _parse_roll(word: str) -> Roll:
    die, colon, face = word.replace("=", ":").rpartition(":")
    shown = parse_numbers(face, "--rolls")
    if len(shown) != 1:
        raise BadInput(f"a roll is a face, or a die and its face such as M:2, not {word!r}")
    return (die, shown[0]) if colon else shown[0]


def _burst_position(options: Options) -> BurstState:
    if options.needs is None:
        scores = parse_numbers(options.scores or "0,0", "--scores")
        return chosen_burst(options, len(scores)).start(scores)
    needs = [whole(need, "a need", 1) for need in parse_numbers(options.needs, "--needs")]
    game = chosen_burst(options, len(needs), target=max(needs, default=1))
    return game.start([game.goal - whole(need, "a need", 1, game.goal) for need in needs])


def advise_auction(options: Options) -> None:
    """Value every legal bid."""
    sale = _auction_position(options)
    best = dwevo.solve(sale.game, effort=options.effort, quick=options.quick)
    advice = best.advise(sale)
    tied = best.best_actions(sale)
    notes = []
    if len(tied) > 1:
        notes.append(f"The highest bid that is as good is {tied[-1]}.")
    if any(chance.kind == "bound" for chance in advice.values()):
        notes.append(_FORCING)
    _show_advice(best(sale), advice, notes, options, highest_optimal=tied[-1])


def _auction_position(options: Options) -> AuctionState:
    game = chosen_auction(options)
    if not game.face_down and options.die is None:
        raise BadInput("name the die on offer with --die, or use --face-down")
    hands: list[int | list[str]] = []
    for typed in (options.mine, options.theirs):
        is_a_count = game.face_down and typed.strip().isdecimal()
        hands.append(int(typed) if is_a_count else split_list(typed))
    stacks = None if options.stacks is None else parse_numbers(options.stacks, "--stacks")
    starter = {"me": 0, "them": 1}.get(options.starter)
    return game.sale(options.die, options.bid, chips=stacks, hands=hands, starter=starter)


def _show_advice(
    move: int | str, advice: dict[Any, Chance], notes: list[str], options: Options, **extra: object
) -> None:
    if options.json:
        actions = {action: chance_json(chance) for action, chance in advice.items()}
        console.show_json({"best": move, **extra, "actions": actions, "notes": notes})
        return
    console.say(f"Bid {move}." if isinstance(move, int) else f"{move.capitalize()}.")
    console.say()
    console.show_table(("move", "chance to win"), advice_rows(advice), "ll")
    for note in notes:
        console.say_wrapped(note)
