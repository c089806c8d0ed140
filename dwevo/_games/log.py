"""The record of a game in progress: a header line, then one move to a line, all in JSON."""

from __future__ import annotations

import json
from dataclasses import dataclass, field, fields
from typing import Any

from dwevo._games.auction.rules import Auction, AuctionState
from dwevo._games.burst.rules import Burst, BurstState
from dwevo._games.common.legality import per_seat
from dwevo._games.seating import OurGame
from dwevo._pieces.die import Die, checked_name
from dwevo._support.arguments import flag, whole
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath, append_text, read_small, write_text
from dwevo._support.versions import Format

# A log takes version 2 only for a head start, so that the others still open in older releases.
FORMAT = Format("game log", 2)
MAX_BYTES = 10**7
GAMES: dict[str, Any] = {"burst": Burst, "auction": Auction}

Move = list[Any]  # A method of the state, then its arguments.
OurState = BurstState | AuctionState
_VERBS = {Burst: ("roll", "bank"), Auction: ("draw", "bid", "drop", "showdown")}


@dataclass
class GameLog:
    game: OurGame
    players: list[str]
    table: bool  # Whether the dice are real.
    seed: int
    start: list[int] | None = None  # Each seat's score, or stack of chips, if not the usual.
    names: list[str] | None = None  # What the players are called, where the page was told.
    moves: list[Move] = field(default_factory=list)
    states: list[OurState] = field(default_factory=list)  # Before each move, and after the last.

    def __post_init__(self) -> None:
        self.states.append(self.game.start(self.start))

    def add(self, move: Move) -> None:
        if not isinstance(move, list) or not move or move[0] not in _VERBS[type(self.game)]:
            raise BadInput("this is not a move of the game")
        self.states.append(getattr(self.states[-1], move[0])(*move[1:]))
        self.moves.append(move)

    def rewind(self, moves: int) -> None:
        del self.moves[moves:], self.states[moves + 1 :]

    def save(self, path: StrPath) -> None:
        rules = {option.name: getattr(self.game, option.name) for option in fields(self.game)}
        header = {
            "format": FORMAT.name,
            "format_version": 1 if self.start is None else 2,
            "game": type(self.game).__name__.lower(),
            "rules": rules | {"bag": [[die.name, die.faces] for die in self.game.bag]},
            "players": self.players,
            "table": self.table,
            "seed": self.seed,
        }
        header |= {key: value for key in ("start", "names") if (value := getattr(self, key))}
        write_text(path, "".join(json.dumps(line) + "\n" for line in [header, *self.moves]))

    def save_last_move(self, path: StrPath) -> None:
        """Add the last move to a file that holds all the others.

        Writing the whole log again after each move would take quadratic time.
        """
        append_text(path, json.dumps(self.moves[-1]) + "\n")


def key_of(die: Die, game: OurGame) -> str:
    """How a move names a die: by name, unless that fits another die of the bag too."""
    is_shared = any(other.name == die.name and other != die for other in game.bag)
    return die.id if is_shared else die.name


def read_log(path: StrPath) -> GameLog:
    """Replay a saved game, checking every move by the rules."""
    lines = read_small(path, MAX_BYTES).splitlines()
    first, *lines = [line for line in lines if line.strip()] or [b""]
    try:
        header = json.loads(first)
        notes = {key: str(header[key]) for key in ("format", "format_version")}
    except (ValueError, TypeError, KeyError, RecursionError):
        raise BadInput(f"{path} is not a dwevo game log, or its first line is damaged") from None
    FORMAT.require(notes, path)
    try:
        game_type, rules = GAMES[header["game"]], header["rules"]
        options = {option.name: rules[option.name] for option in fields(game_type)}
        game = game_type(**options | {"bag": [Die(faces, name) for name, faces in rules["bag"]]})
        players = list(map(str, per_seat(header["players"], "players", game.players)))
        names = header.get("names") and list(
            map(checked_name, per_seat(header["names"], "names", game.players))
        )
        table, seed = flag(header["table"], "table"), whole(header["seed"], "seed")
        start = None if notes["format_version"] == "1" else header["start"]
        log = GameLog(game, players, table, seed, start, names)
    except (ValueError, TypeError, KeyError) as error:
        unknown = f"{error} is missing or unknown; if a later dwevo wrote it, upgrade"
        cause = unknown if isinstance(error, KeyError) else error
        raise BadInput(f"{path} has a damaged header: {cause}") from None
    for number, line in enumerate(lines, 1):
        try:
            log.add(json.loads(line))
        except (ValueError, TypeError, RecursionError) as error:
            is_rule = isinstance(error, BadInput)
            raise BadInput(
                f"{path} goes wrong at move {number}, {line[:60].decode(errors='replace')}: "
                f"{error if is_rule else 'this is not a whole move'}; "
                "delete from that line on to keep the moves before it"
            ) from None
    return log
