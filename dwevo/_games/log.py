"""The record of a game in progress: a header line, then one move to a line, all in JSON."""

from __future__ import annotations

import errno
import json
from dataclasses import dataclass, field, fields
from pathlib import Path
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
        verb, *arguments = move
        make_move = getattr(self.states[-1], verb)
        self.states.append(make_move(*arguments))
        self.moves.append(move)

    def rewind(self, moves: int) -> None:
        """Take back all but the first `moves` moves."""
        del self.moves[moves:]
        del self.states[moves + 1 :]

    def save(self, path: StrPath) -> None:
        rules = {option.name: getattr(self.game, option.name) for option in fields(self.game)}
        header: dict[str, Any] = {
            "format": FORMAT.name,
            "format_version": 1 if self.start is None else 2,
            "game": type(self.game).__name__.lower(),
            "rules": rules | {"bag": [[die.name, die.faces] for die in self.game.bag]},
            "players": self.players,
            "table": self.table,
            "seed": self.seed,
        }
        if self.start:
            header["start"] = self.start
        if self.names:
            header["names"] = self.names
        write_text(path, "".join(json.dumps(line) + "\n" for line in [header, *self.moves]))


class LogFile:
    """Where a game is kept. Locks hold for one user, so it looks for another's moves itself."""

    def __init__(self, path: StrPath) -> None:
        self.path = path
        self._last_seen = self._contents()

    def save(self, log: GameLog) -> None:
        self._require_unchanged()
        log.save(self.path)
        self._last_seen = self._contents()

    def append(self, move: Move) -> None:
        """Add a move, which is far quicker than to spell and write the whole log again."""
        self._require_unchanged()
        line = json.dumps(move) + "\n"
        append_text(self.path, line)
        self._last_seen += line.encode()

    def _contents(self) -> bytes:
        return read_small(self.path, MAX_BYTES) if Path(self.path).exists() else b""

    def _require_unchanged(self) -> None:
        if self._contents() != self._last_seen:
            cause = "it has been changed meanwhile, so this move is not saved; go on with --resume"
            raise OSError(errno.EBUSY, cause, str(self.path))


def die_key(die: Die, game: OurGame) -> str:
    """Return how a move names a die: by name, unless that fits another die of the bag too."""
    is_shared = any(other.name == die.name and other != die for other in game.bag)
    return die.id if is_shared else die.name


def read_log(path: StrPath) -> GameLog:
    """Replay a saved game, checking every move by the rules."""
    lines = [line for line in read_small(path, MAX_BYTES).splitlines() if line.strip()]
    try:
        header = json.loads(lines[0])
        notes = {key: str(header[key]) for key in ("format", "format_version")}
    except (ValueError, TypeError, LookupError, RecursionError):
        raise BadInput(f"{path} is not a dwevo game log, or its first line is damaged") from None
    FORMAT.require(notes, path)

    try:
        log = _empty_log(header)
    except KeyError as error:
        cause = f"{error} is missing or unknown; if a later dwevo wrote it, upgrade"
        raise BadInput(f"{path} has a damaged header: {cause}") from None
    except (ValueError, TypeError) as error:
        raise BadInput(f"{path} has a damaged header: {error}") from None

    for number, line in enumerate(lines[1:], 1):
        try:
            log.add(json.loads(line))
        except (ValueError, TypeError, RecursionError) as error:
            shown = line[:60].decode(errors="replace")
            cause = str(error) if isinstance(error, BadInput) else "this is not a whole move"
            raise BadInput(
                f"{path} goes wrong at move {number}, {shown}: {cause}; "
                "delete from that line on to keep the moves before it"
            ) from None
    return log


def _empty_log(header: dict[str, Any]) -> GameLog:
    """Return the game that a header describes, before its first move."""
    game_type = GAMES[header["game"]]
    rules = {option.name: header["rules"][option.name] for option in fields(game_type)}
    rules["bag"] = [Die(faces, name) for name, faces in rules["bag"]]
    game = game_type(**rules)

    names = None
    if header.get("names"):
        names = [checked_name(name) for name in per_seat(header["names"], "names", game.players)]
    has_head_start = str(header["format_version"]) != "1"
    return GameLog(
        game=game,
        players=[str(player) for player in per_seat(header["players"], "players", game.players)],
        table=flag(header["table"], "table"),
        seed=whole(header["seed"], "seed"),
        start=header["start"] if has_head_start else None,
        names=names,
    )
