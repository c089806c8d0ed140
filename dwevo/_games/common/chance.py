"""A chance to win, which says how far it can be trusted."""

from __future__ import annotations

import math
from collections.abc import Iterable
from numbers import Real
from typing import Literal, TypeAlias, get_args

from dwevo._odds.outcomes import outward
from dwevo._support.arguments import one_of
from dwevo._support.errors import BadInput
from dwevo._support.public import public

ChanceKind: TypeAlias = Literal["exact", "bound", "estimate"]
"""How far a `Chance` can be trusted."""

_Z_95 = 1.959963984540054  # Standard deviations, within which 95% of a normal distribution lies.


@public
class Chance(float):
    """A chance to win: a float that also says how far it can be trusted.

    Parameters
    ----------
    value : float
        The chance itself.
    low, high : float, optional
        The range in which the truth lies. By default both are the value.
    kind : {"exact", "bound", "estimate"}
        An exact chance is within 1e-9. A bound's range is proven. An estimate's range covers the
        errors that were measured, or is a simulation's 95% interval.

    Examples
    --------
    >>> chance = dwevo.Chance(0.5, 0.4, 0.6, "estimate")
    >>> chance + 0.25, chance.low, chance.kind
    (0.75, 0.4, 'estimate')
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
        low = value if low is None else low
        high = value if high is None else high
        ends = (value, low, high)
        if not all(isinstance(end, Real) and math.isfinite(end) for end in ends):
            raise BadInput(f"a chance and its ends are numbers from 0 to 1, not {ends!r:.80}")
        one_of(kind, "a chance's kind", get_args(ChanceKind))
        chance = super().__new__(cls, _clamped(value))
        object.__setattr__(chance, "low", _clamped(low))
        object.__setattr__(chance, "high", _clamped(high))
        object.__setattr__(chance, "kind", kind)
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


def _clamped(chance: float) -> float:
    """Bring back a chance that rounding, or a margin, has taken a little past 0 or 1."""
    return min(max(float(chance), 0.0), 1.0)


def complement(chance: Chance) -> Chance:
    return Chance(1 - chance, 1 - chance.high, 1 - chance.low, chance.kind)


def observed(successes: float, trials: int, undecided: int = 0) -> Chance:
    """Return a simulated rate with Wilson's 95% interval.

    `undecided` of the trials might have gone either way, so the interval covers both.
    """
    low, _ = _wilson_interval(successes, trials)
    _, high = _wilson_interval(successes + undecided, trials)
    return Chance(successes / trials, low, high, "estimate")


def _wilson_interval(successes: float, trials: int) -> tuple[float, float]:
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
