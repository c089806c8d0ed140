"""A chance to win, which says how far it can be trusted."""

from __future__ import annotations

import math
from collections.abc import Iterable
from numbers import Real
from typing import Literal, get_args

from dwevo._odds.outcomes import outward
from dwevo._support.arguments import one_of
from dwevo._support.errors import BadInput
from dwevo._support.public import public

ChanceKind = Literal["exact", "bound", "estimate"]
_Z_95 = 1.959963984540054


@public
class Chance(float):
    """A float with `low`, `high` and `kind`.

    "exact" is within 1e-9. For a "bound", the true value is proven to lie from `low` to `high`.
    For an "estimate", they cover the errors that were measured, or are a simulation's 95% interval.
    """

    low: float
    high: float
    kind: ChanceKind

    def __new__(
        cls,
        value: float,
        low: float | None = None,
        high: float | None = None,
        kind: ChanceKind = "exact",
    ) -> Chance:
        ends = (value, value if low is None else low, value if high is None else high)
        if not all(isinstance(end, Real) and math.isfinite(end) for end in ends):
            raise BadInput(f"a chance and its ends are numbers from 0 to 1, not {ends!r:.80}")
        one_of(kind, "a chance's kind", get_args(ChanceKind))
        # Rounding, or a margin, can take an end a little past 0 or 1.
        value, low, high = (min(max(float(end), 0.0), 1.0) for end in ends)
        chance = super().__new__(cls, value)
        vars(chance).update(low=low, high=high, kind=kind)
        return chance

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Chance is immutable")

    def __delattr__(self, name: str) -> None:
        raise AttributeError("a Chance is immutable")

    def __repr__(self) -> str:
        if self.kind == "exact":
            return repr(float(self))
        low, high = outward(self.low, self.high, 6)
        ends = f"low={low:.6f}, high={high:.6f}"
        return f"Chance({float(self):.6f}, {ends}, kind={self.kind!r})"


def complement(chance: Chance) -> Chance:
    return Chance(1 - chance, 1 - chance.high, 1 - chance.low, chance.kind)


def observed(successes: int, trials: int, undecided: int = 0) -> Chance:
    """Return a simulated rate with Wilson's 95% interval.

    `undecided` of the trials might have gone either way, so the interval covers both.
    """
    low, _ = _wilson_interval(successes, trials)
    _, high = _wilson_interval(successes + undecided, trials)
    return Chance(successes / trials, low, high, "estimate")


def _wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    middle = (successes + _Z_95**2 / 2) / (trials + _Z_95**2)
    spread = successes * (trials - successes) / trials + _Z_95**2 / 4
    margin = _Z_95 * math.sqrt(spread) / (trials + _Z_95**2)
    rate = successes / trials
    return min(middle - margin, rate), max(middle + margin, rate)


def require_informative(chances: Iterable[Chance]) -> None:
    """Refuse to give a chance whose range is from 0 to 100%, since it says nothing."""
    if any(chance.low <= 0 and chance.high >= 1 for chance in chances):
        raise BadInput(
            "this position is too large to solve, and no estimate of it can be trusted; "
            "play it out with simulate, where this solution is still a strategy"
        )
