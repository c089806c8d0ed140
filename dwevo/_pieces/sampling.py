"""Drawing and rolling many hands at once with NumPy.

Each die's faces are repeated up to a common number of sides, and laid end to end in one table. A
*pick* is a place in that table, so one random number both draws a die and rolls it.
"""

from collections.abc import Sequence
from math import lcm
from typing import Any

import numpy as np

from dwevo._odds.sampling import CHUNK, chunks
from dwevo._pieces.faces import Faces
from dwevo._support.arguments import whole
from dwevo._support.machine import require_memory

_SLOW = 10**8  # Faces that take long enough to want a progress bar.


def sample(
    dice: Sequence[Faces],
    n: int,
    k: int,
    replace: bool,
    source: np.random.Generator,
    with_dice: bool = False,
    with_sides: bool = False,
) -> list[np.ndarray]:
    """Return the faces of `n` hands of `k`, then their dice's places and sides if asked for."""
    n = whole(n, "n")
    sides = lcm(*map(len, dice))
    meanings = [(place, at % len(die)) for place, die in enumerate(dice) for at in range(sides)]
    tables = [np.array([dice[place][side] for place, side in meanings], np.int64)]
    if with_dice:
        tables.append(np.array([place for place, _ in meanings], np.int64))
    if with_sides:
        tables.append(np.array([side for _, side in meanings], np.int64))

    require_memory(n * max(k, 1) * 8 * len(tables), f"{n:,} rows of {k}", "take them in parts")
    results = [np.empty((n, k), np.int64) for _ in tables]

    # The size of a chunk decides what a seed gives, so it must stay as it is.
    are_independent = replace or k <= 1
    rows_at_a_time = CHUNK // max(k, 1) if are_independent else 4 * CHUNK // len(dice)
    for chunk in chunks(n, max(rows_at_a_time, 1), is_slow=n * k > _SLOW):
        rows = chunk.stop - chunk.start
        if are_independent:
            picks = source.integers(len(meanings), size=(rows, k))
        else:
            picks = _deal(len(dice), sides, rows, k, source)
        for table, result in zip(tables, results, strict=True):
            table.take(picks, out=result[chunk], mode="clip")  # "raise" would buffer the output.
    return results


def _deal(dice: int, sides: int, rows: int, k: int, source: np.random.Generator) -> np.ndarray:
    """Return picks of different dice, by `k` steps of a Fisher-Yates shuffle in every row."""
    narrow: Any = np.int16 if sides * dice < 2**15 else np.int32
    first_picks = np.arange(0, sides * dice, sides, dtype=narrow)
    bags = np.repeat(first_picks, rows)  # A bag for each row, flat in the order [place, row].
    row = np.arange(rows)

    picks = source.integers(sides, size=(k, rows), dtype=narrow)
    for drawn in range(k):
        left = dice - drawn
        places = source.integers(left, size=rows) * rows + row
        picks[drawn] += bags.take(places)
        last_dice = bags[(left - 1) * rows : left * rows]
        bags[places] = last_dice.copy()
    return picks.T
