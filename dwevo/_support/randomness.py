"""Where chance comes from: the standard library for single results, or NumPy.

A whole-number seed always means NumPy's stream, so that it gives one result in every install.
"""

from __future__ import annotations

import os
from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, TypeAlias, TypeVar, Union

from dwevo._support.errors import BadInput
from dwevo._support.extras import optional

if TYPE_CHECKING:
    import numpy as np

Item = TypeVar("Item")
Seed: TypeAlias = Union[int, Random, "np.random.Generator", "np.random.SeedSequence", None]

_UNSEEDED = Random()  # Our own, which leaves the state of the random module alone.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_UNSEEDED.seed)  # Or forked workers would all roll alike.


def generator(rng: Seed) -> np.random.Generator:
    """NumPy's generator, for arrays and kernels."""
    if type(rng).__name__ == "Generator":  # A single roll has no time for an import.
        return rng  # type: ignore[return-value]
    try:
        return optional("numpy.random").default_rng(
            rng.getrandbits(128) if isinstance(rng, Random) else rng
        )
    except (TypeError, ValueError):
        raise BadInput(
            "rng must be a non-negative whole number, a random.Random or a numpy Generator, "
            f"not {rng!r}"
        ) from None


def source_of(rng: Seed) -> Random | np.random.Generator:
    """One stream for several single results."""
    if rng is None or isinstance(rng, Random):
        return _UNSEEDED if rng is None else rng
    try:
        return generator(rng)
    except ImportError as error:
        way_out = "A whole-number seed means NumPy's stream; rng=random.Random(seed) needs no NumPy"
        raise ImportError(f"{error}. {way_out}", name=error.name) from None


def pick(items: Sequence[Item], rng: Seed) -> Item:
    source = _UNSEEDED if rng is None else rng if type(rng) is Random else source_of(rng)
    if isinstance(source, Random):
        return source.choice(items)
    return items[int(source.integers(len(items)))]


def places(size: int, k: int, rng: Seed) -> list[int]:
    """`k` different numbers below `size`, in a random order."""
    source = source_of(rng)
    if isinstance(source, Random):
        return source.sample(range(size), k)
    return source.permutation(size).tolist()[:k]
