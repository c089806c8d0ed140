"""The command play."""

import secrets
from contextlib import nullcontext
from importlib.util import find_spec
from pathlib import Path

from dwevo._cli import console
from dwevo._cli.games import (
    RULE_OPTIONS,
    STRATEGIES,
    add_head_start,
    chosen_game,
    compiling,
    game_commands,
    head_start,
    parse_players,
)
from dwevo._cli.options import Commands, Options, check_output, command, inherit
from dwevo._games.common.legality import per_seat
from dwevo._games.log import GameLog, LogFile, read_log
from dwevo._support.arguments import whole
from dwevo._support.cache import locked
from dwevo._support.errors import BadInput
from dwevo._support.files import existing_file, is_same_file
from dwevo._support.randomness import generator

_RESUME_HELP = "go on with a saved game"


def add_commands(commands: Commands) -> None:
    parent = command(commands, "play", compiling(play), "json")
    parent.add_argument("--resume", metavar="FILE", help=_RESUME_HELP)
    parent.set_defaults(save=None)
    runs = dict.fromkeys(STRATEGIES, play)
    parsers = game_commands(parent, runs, "seed", "json", required=False)
    add_head_start(parsers)
    for name, parser in parsers.items():
        parser.add_argument(
            "--players",
            metavar="LIST",
            help=f"each of human, {STRATEGIES[name]} "
            "(default: human,optimal; at a table, two humans)",
        )
        parser.add_argument(
            "--table", action="store_true", default=None, help="keep score for real dice"
        )
        parser.add_argument("--save", metavar="FILE", help="record the game after every move")
        parser.add_argument("--resume", metavar="FILE", help=_RESUME_HELP)
        inherit(parser, "resume", "json")


def play(options: Options) -> None:
    """Play in the terminal, or keep score for a game with real dice."""
    from dwevo._cli.play.session import Session

    path = options.resume if options.save is None else options.save
    if options.resume is not None:
        existing_file(options.resume)
    check_output(options, "resume" if options.save is None else "save")
    with nullcontext() if path is None else locked(path):
        is_taken = path is not None and Path(path).exists()
        if is_taken and not is_same_file(path, options.resume or ""):
            raise BadInput(f"{path} exists; go on with --resume, or save under a new name")
        file = None if path is None else LogFile(path)
        log = _new_log(options) if options.resume is None else _saved_log(options)
        Session(log, file).run(options.json)


def _new_log(options: Options) -> GameLog:
    if options.game is None:
        raise BadInput("say which game to play, burst or auction, or --resume a saved one")
    players = parse_players(
        options.players or ("human,human" if options.table else "human,optimal")
    )
    game = chosen_game(options, len(players))
    seed = secrets.randbits(32)
    if options.seed is not None:
        seed = whole(options.seed, "--seed")
        generator(seed)  # It refuses a seed where NumPy is missing.
    players = per_seat(players, "--players", game.players)
    return GameLog(game, players, bool(options.table), seed, head_start(options))


def _saved_log(options: Options) -> GameLog:
    log = read_log(options.resume)
    if options.game not in (None, type(log.game).__name__.lower()):
        raise BadInput(f"{options.resume} is not a game of {options.game}")
    for name in (*RULE_OPTIONS, "seed"):
        if getattr(options, name, None) is not None:
            flag = "--" + name.replace("_", "-")
            raise BadInput(f"a saved game keeps its own rules; leave out {flag}")
    if getattr(options, "players", None) is not None:
        log.players = per_seat(parse_players(options.players), "--players", log.game.players)
    log.table |= bool(getattr(options, "table", None))
    if not log.table and not find_spec("numpy"):
        console.warn("without NumPy, later rolls will differ from those that the game's seed gives")
    return log
