"""Solved values on disk: the shipped tables, and the cache from which long solves resume."""

import json
import time
import warnings
from collections.abc import Generator
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import numpy as np

from dwevo._games.burst.positions import ValueTable
from dwevo._games.burst.rules import VARIANTS, Burst
from dwevo._support.cache import cache_folder
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath, data_path, require_output, would_lose
from dwevo._support.parquet import metadata, opened, our_metadata, table_from_arrays, write_table
from dwevo._support.versions import Format

FORMAT = Format("burst values", 1)
_SHIPPED_NAME = "{}-values.parquet"
SHIPPED = {_SHIPPED_NAME.format(variant): variant for variant in VARIANTS}
_SAVE_EVERY = 20  # Seconds.


def rules_key(game: Burst) -> str:
    """Describe all that the values depend on. They go by needs, so the target is left out."""
    return json.dumps(
        {
            "players": game.players,
            "zeros": game.zeros,
            "consecutive": game.consecutive and game.zeros > 1,
            "forced": game.forced,
            "handful": game.handful,
            "replace": game.replace,
            "bag": ["-".join(map(str, die.numbers)) for kind in game.bag.kinds for die in kind],
        }
    )


def article_variant(game: Burst) -> str | None:
    """Return which of the article's variants this is, whatever its players and its target."""
    key = rules_key(game)
    for variant, rules in VARIANTS.items():
        if rules_key(Burst(game.players, **rules)) == key:
            return variant
    return None


def known_values(game: Burst) -> ValueTable:
    """Return what is shipped for these rules, and what earlier solves have left in the cache."""
    return cached_values(game, "values") | shipped_values(game)


def shipped_values(game: Burst) -> ValueTable:
    variant = article_variant(game) if game.players == 2 else None
    return read_values(data_path(_SHIPPED_NAME.format(variant)), game) if variant else {}


def cache_path(game: Burst, purpose: str) -> Path:
    digest = sha256(rules_key(game).encode()).hexdigest()[:16]
    return cache_folder() / f"{purpose}-v{FORMAT.version}-{digest}.parquet"


def cached_values(game: Burst, purpose: str) -> ValueTable:
    try:
        path = cache_path(game, purpose)
        if path.exists():
            return read_values(path, game)
    except ValueError as error:
        warnings.warn(f"{error}; solving afresh", stacklevel=2)
    except OSError:  # A solve that has something to save will say that there is no cache.
        pass
    return {}


def run_saving(
    steps: Generator[None, None, None],
    game: Burst,
    table: ValueTable,
    purpose: str,
    is_slow: bool = True,
) -> None:
    """Run a solve that adds to `table`. Save them now and then, and at its end if it `is_slow`."""

    def save() -> None:
        try:
            write_values(cache_path(game, purpose), game, cached_values(game, purpose) | table)
        except (ValueError, OSError) as error:
            warnings.warn(f"progress cannot be saved ({error}); set DWEVO_CACHE", stacklevel=2)

    saved = time.monotonic()
    known = len(table)
    try:
        with closing(steps):
            for _ in steps:
                if time.monotonic() - saved > _SAVE_EVERY:
                    save()
                    saved = time.monotonic()
    finally:
        if len(table) > known and is_slow:
            save()


def _columns(players: int) -> list[str]:
    """Name the file's columns. The last holds the margin, under the format's own name for it."""
    needs = [f"need_{seat}" for seat in range(players)]
    wins = [f"win_{seat}" for seat in range(players)]
    return [*needs, *wins, "doubt"]


def write_values(path: StrPath, game: Burst, table: ValueTable) -> None:
    positions = sorted(table)
    values = np.array([table[needs] for needs in positions])
    arrays = [*np.array(positions, np.int64).T.copy(), *values.T.copy()]
    notes = metadata(
        FORMAT,
        rules=rules_key(game),
        meaning="Chances to win at the start of a turn under optimal play. Seat 0 is to move.",
    )
    columns = dict(zip(_columns(game.players), arrays, strict=True))
    write_table(table_from_arrays(columns, notes), path)


def require_replaceable(path: StrPath, game: Burst, force: bool) -> None:
    """Refuse to write values over a file that holds anything else, or more, unless forced."""
    target = require_output(path)
    if force or not target.exists() or not target.stat().st_size:
        return
    try:
        with opened(target) as file:
            notes = our_metadata(file.schema_arrow)
            columns = file.schema_arrow.names
            positions = file.metadata.num_rows
    except BadInput:
        raise would_lose(path, "is not a table of values") from None
    FORMAT.refuse_newer(notes, path)
    players = len(columns) // 2
    if notes.get("format") != FORMAT.name or columns != _columns(players):
        raise would_lose(path, "is not a table of values as dwevo wrote it")
    if notes.get("rules") != rules_key(game):
        raise would_lose(path, "holds the values of another game")
    if positions > game.goal**game.players:
        raise would_lose(path, "holds the values of a longer game")


def read_values(path: StrPath, game: Burst) -> ValueTable:
    with opened(path) as file:
        notes = our_metadata(file.schema_arrow)
        FORMAT.require(notes, path)
        has_our_columns = file.schema_arrow.names == _columns(game.players)
        if notes.get("rules") != rules_key(game) or not has_our_columns:
            raise BadInput(f"{path} holds the values of other rules")
        columns = file.read(use_threads=False).to_pydict()
    rows = np.array(list(columns.values()), np.float64).T
    positions, values = np.hsplit(rows, [game.players])
    if not (np.isfinite(rows).all() and np.allclose(values[:, :-1].sum(axis=1), 1)):
        raise BadInput(f"{path} is damaged: its chances do not add up to 1")
    return dict(zip(map(tuple, positions.astype(int).tolist()), values, strict=True))
