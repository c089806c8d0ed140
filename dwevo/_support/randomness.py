"""Where chance comes from: the standard library for single results, or NumPy.

A whole-number seed always means NumPy's stream, so that it gives one result in every install.
"""

from __future__ import annotations

import os
from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, TypeAlias, TypeVar, Union

from dwevo._support.errors import BadInput
from dwevo._support.extras import install_advice

if TYPE_CHECKING:
    import numpy as np

Item = TypeVar("Item")
Seed: TypeAlias = Union[int, Random, "np.random.Generator", "np.random.SeedSequence", None]
"""Where chance comes from: a whole number, a `random.Random`, or a NumPy generator.

`None` gives fresh results each time. A whole number means NumPy's stream, and needs NumPy.
"""

_UNSEEDED = Random()  # Our own, which leaves the state of the random module alone.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_UNSEEDED.seed)  # Or forked workers would all roll alike.


def generator(rng: Seed) -> np.random.Generator:
    """Return NumPy's generator for a seed, as arrays and kernels need."""
    if type(rng).__name__ == "Generator":  # A single roll has no time for an import.
        return rng  # type: ignore[return-value]
    with install_advice():
        from numpy.random import default_rng

    seed = rng.getrandbits(128) if isinstance(rng, Random) else rng
    try:
        return default_rng(seed)
    except (TypeError, ValueError):
        raise BadInput(
            "rng must be a non-negative whole number, a random.Random or a numpy Generator, "
            f"not {rng!r}"
        ) from None


def array_generator(rng: Seed, one_result: str) -> np.random.Generator:
    """Return a generator for an array. `one_result` is the call that needs no NumPy."""
    try:
        return generator(rng)
    except ImportError as error:
        way_out = (
            f"Many results come as an array; for a list, write [{one_result} for _ in range(n)]"
        )
        raise ImportError(f"{error}. {way_out}", name=error.name) from None


def random_stream(rng: Seed) -> Random | np.random.Generator:
    """Return one stream for several single results. A seed would start afresh for each."""
    if rng is None:
        return _UNSEEDED
    if isinstance(rng, Random):
        return rng
    try:
        return generator(rng)
    except ImportError as error:
        way_out = "A whole-number seed means NumPy's stream; rng=random.Random(seed) needs no NumPy"
        raise ImportError(f"{error}. {way_out}", name=error.name) from None


def pick(items: Sequence[Item], rng: Seed) -> Item:
    """Return one of the items at random."""
    # These two cases spare a call, which is a good part of the time of one roll.
    if rng is None:
        return _UNSEEDED.choice(items)
    if type(rng) is Random:
        return rng.choice(items)

    source = random_stream(rng)
    if isinstance(source, Random):
        return source.choice(items)
    return items[int(source.integers(len(items)))]


def places(size: int, k: int, rng: Seed) -> list[int]:
    """Return `k` different numbers below `size`, in a random order."""
    source = random_stream(rng)
    if isinstance(source, Random):
        return source.sample(range(size), k)
    return source.permutation(size).tolist()[:k]
