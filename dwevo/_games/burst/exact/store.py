"""Solved values on disk: the shipped tables, and the cache from which long solves resume."""

import json
import os
import time
import warnings
from collections.abc import Generator
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import numpy as np
from platformdirs import user_cache_dir

from dwevo._games.burst.exact.value_table import Cells
from dwevo._games.burst.rules import VARIANTS, Burst
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath, data_path, require_output, would_lose
from dwevo._support.parquet import metadata, notes_of, opened, table_of, write_table
from dwevo._support.versions import Format

FORMAT = Format("burst values", 1)
_file_of = "{}-values.parquet".format
SHIPPED = {_file_of(variant): variant for variant in VARIANTS}
_SAVE_EVERY = 20  # Seconds.


def rules_key(game: Burst) -> str:
    """All that the values depend on. They go by needs, so the target is no part of it."""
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


def variant_of(game: Burst) -> str | None:
    """Which of the article's variants this is, for any number of players and any target."""
    key = rules_key(game)
    return next((v for v in VARIANTS if rules_key(Burst(game.players, **VARIANTS[v])) == key), None)


def known_cells(game: Burst) -> Cells:
    """What is shipped for these rules, and what earlier solves have left in the cache."""
    return cached_cells(game, "values") | shipped_cells(game)


def shipped_cells(game: Burst) -> Cells:
    variant = variant_of(game) if game.players == 2 else None
    return read_cells(data_path(_file_of(variant)), game) if variant else {}


def cache_path(game: Burst, purpose: str) -> Path:
    folder = os.environ.get("DWEVO_CACHE") or user_cache_dir("dwevo")
    digest = sha256(rules_key(game).encode()).hexdigest()[:16]
    return Path(folder) / f"{purpose}-v{FORMAT.version}-{digest}.parquet"


def cached_cells(game: Burst, purpose: str) -> Cells:
    path = cache_path(game, purpose)
    try:
        return read_cells(path, game) if path.exists() else {}
    except (ValueError, OSError) as error:
        warnings.warn(f"{error}; solving afresh", stacklevel=2)
        return {}


def run_saving(
    steps: Generator[None, None, None],
    game: Burst,
    cells: Cells,
    purpose: str,
    is_slow: bool = True,
) -> None:
    """Run a solve that adds to `cells`. Save them now and then, and at its end if it `is_slow`."""

    def save() -> None:
        try:
            write_cells(cache_path(game, purpose), game, cached_cells(game, purpose) | cells)
        except (ValueError, OSError) as error:
            warnings.warn(f"progress cannot be saved ({error}); set DWEVO_CACHE", stacklevel=2)

    saved, known = time.monotonic(), len(cells)
    try:
        with closing(steps):
            for _ in steps:
                if time.monotonic() - saved > _SAVE_EVERY:
                    save()
                    saved = time.monotonic()
    finally:
        if len(cells) > known and is_slow:
            save()


def _columns(players: int) -> list[str]:
    """The last holds a cell's margin, under the name that the format gave it."""
    return [f"{what}_{seat}" for what in ("need", "win") for seat in range(players)] + ["doubt"]


def write_cells(path: StrPath, game: Burst, cells: Cells) -> None:
    positions = sorted(cells)
    values = np.array([cells[needs] for needs in positions])
    arrays = [*np.array(positions, np.int64).T.copy(), *values.T.copy()]
    notes = metadata(
        FORMAT,
        rules=rules_key(game),
        meaning="Chances to win at the start of a turn under optimal play. Seat 0 is to move.",
    )
    write_table(table_of(dict(zip(_columns(game.players), arrays, strict=True)), notes), path)


def require_replaceable(path: StrPath, force: bool) -> None:
    """Refuse to write values over any file but a table of values, unless forced."""
    target = require_output(path)
    if force or not target.exists() or not target.stat().st_size:
        return
    try:
        with opened(target) as file:
            notes = notes_of(file.schema_arrow)
            columns = file.schema_arrow.names
    except BadInput:
        raise would_lose(path, "is not a table of values") from None
    FORMAT.refuse_newer(notes, path)
    players = len(columns) // 2
    if notes.get("format") != FORMAT.name or columns != _columns(players):
        raise would_lose(path, "is not a table of values as dwevo wrote it")


def read_cells(path: StrPath, game: Burst) -> Cells:
    with opened(path) as file:
        notes = notes_of(file.schema_arrow)
        FORMAT.require(notes, path)
        if notes.get("rules") != rules_key(game) or file.schema_arrow.names != _columns(
            game.players
        ):
            raise BadInput(f"{path} holds the values of other rules")
        rows = np.array(list(file.read(use_threads=False).to_pydict().values()), np.float64).T
    positions, values = rows[:, : game.players], rows[:, game.players :]
    if not (np.isfinite(rows).all() and np.allclose(values[:, :-1].sum(axis=1), 1)):
        raise BadInput(f"{path} is damaged: its chances do not add up to 1")
    return dict(zip(map(tuple, positions.astype(int).tolist()), values, strict=True))
