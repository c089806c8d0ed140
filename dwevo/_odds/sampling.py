"""Sampling with NumPy, a chunk at a time so that only the result is large."""

from collections.abc import Iterable
from itertools import accumulate
from math import ceil
from typing import Any

import numpy as np

from dwevo._odds.weights import Weights
from dwevo._support.arguments import whole
from dwevo._support.machine import require_memory

CHUNK = 2**16  # Values at a time: small enough to stay in cache.
_SLOW = 10**7  # Outcomes that take long enough to want a progress bar.


def choose(weights: Weights, n: int | None, source: np.random.Generator) -> Any:
    """Return `n` outcomes by their weights, or one. Chances are followed to a float's precision."""
    outcomes = list(weights)
    total = sum(weights.values())
    upper_edges = np.array([so_far / total for so_far in accumulate(weights.values())])
    if n is None:
        return outcomes[upper_edges.searchsorted(source.random(), "right")]

    n = whole(n, "n")
    require_memory(8 * n, f"{n:,} outcomes", "take them in parts")
    fit_an_array = all(isinstance(x, int | float) and abs(x) < 2**63 for x in outcomes)
    table = np.array(outcomes) if fit_an_array else np.fromiter(outcomes, object)
    result = np.empty(n, table.dtype)
    for chunk in chunks(n, CHUNK, is_slow=n > _SLOW):
        uniform = source.random(chunk.stop - chunk.start)
        result[chunk] = table[upper_edges.searchsorted(uniform, "right")]
    return result


def chunks(n: int, size: int, is_slow: bool) -> Iterable[slice]:
    """Cut `n` rows into slices of `size`, under a progress bar if the work is slow."""
    slices = (slice(start, min(start + size, n)) for start in range(0, n, size))
    if not is_slow:
        return slices
    from dwevo._support.work import with_progress

    return with_progress(slices, ceil(n / size), "parts")
