"""Drawing and rolling with NumPy, a chunk at a time so that only the result is large."""

from collections.abc import Sequence

import numpy as np

from dwevo._pieces.cube import Faces
from dwevo._support.arguments import Seed, generator, require_memory, whole

_CHUNK = 2**16  # Values at a time: small enough to stay in cache.
_SLOW = 10**8


def roll(dice: Sequence[Faces], n: int | None, rng: Seed) -> int | np.ndarray:
    faces = sample(dice, 1 if n is None else n, 1, True, rng, False)[0].ravel()
    return int(faces[0]) if n is None else faces


def sample(
    dice: Sequence[Faces], n: int, k: int, replace: bool, rng: Seed, with_dice: bool
) -> list[np.ndarray]:
    """The faces of `n` hands of `k`, and then the places of their dice if `with_dice`."""
    from dwevo._support.work import progress_bar

    n = whole(n, "n")
    source = generator(rng)
    require_memory(n * max(k, 1) * 8 * (1 + with_dice), f"{n:,} rows of {k}", "take them in parts")
    every_face = np.array(dice, np.int64).ravel()
    results = [np.empty((n, k), np.int64) for _ in range(1 + with_dice)]
    independent = replace or k <= 1
    rows = max(_CHUNK // max(k, 1), 1) if independent else max(4 * _CHUNK // len(dice), 1)
    with progress_bar(n, "rows", shown=n * k > _SLOW) as bar:
        for start in range(0, n, rows):
            faces = results[0][start : start + rows]
            if independent:
                picks = source.integers(len(every_face), size=faces.shape)
            else:
                picks = _deal(len(dice), len(faces), k, source)
            every_face.take(picks, out=faces, mode="clip")  # "raise" would buffer the output.
            if with_dice:
                np.floor_divide(picks, 6, out=results[1][start : start + rows])
            bar.update(len(faces))
    return results


def _deal(dice: int, rows: int, k: int, source: np.random.Generator) -> np.ndarray:
    """6 × die + face for each draw: the first `k` steps of a Fisher-Yates shuffle, in every row."""
    bags = np.repeat(np.arange(0, 6 * dice, 6, dtype=np.int16), rows)  # [place, row]
    row = np.arange(rows)
    picks = source.integers(6, size=(k, rows), dtype=np.int16)
    for drawn in range(k):
        left = dice - drawn
        places = source.integers(left, size=rows) * rows + row
        picks[drawn] += bags.take(places)
        bags[places] = bags[(left - 1) * rows : left * rows].copy()
    return picks.T


def d30_rolls(dice: int, rng: Seed) -> list[int]:
    """Roll a d30 until it shows the place of a die, counting from 1."""
    source = generator(rng)
    rolls = [int(source.integers(1, 31))]
    while rolls[-1] > dice:
        rolls.append(int(source.integers(1, 31)))
    return rolls
