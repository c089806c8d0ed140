"""The mean of simulated payoffs, with its interval."""

from __future__ import annotations

from math import inf, nan, sqrt
from numbers import Real
from typing import NamedTuple

from dwevo._support.errors import BadInput
from dwevo._support.public import public


@public
class Mean(float):
    """A simulated mean: a float with its 95% interval.

    Parameters
    ----------
    value : float
        The mean itself.
    low, high : float
        The ends of the interval.

    Examples
    --------
    >>> mean = dwevo.Mean(3.5, 3.4, 3.6)
    >>> mean + 1, mean.low
    (4.5, 3.4)
    """

    low: float
    high: float

    def __new__(cls, value: float, low: float = -inf, high: float = inf) -> Mean:
        if not all(isinstance(number, Real) for number in (value, low, high)):
            raise BadInput(f"a mean and its ends are numbers, not {(value, low, high)!r:.80}")
        mean = super().__new__(cls, value)
        vars(mean).update(low=float(low), high=float(high))
        return mean

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Mean is immutable")

    def __delattr__(self, name: str) -> None:
        raise AttributeError("a Mean is immutable")

    def __repr__(self) -> str:
        return f"Mean({float(self):.6g}, low={self.low:.6g}, high={self.high:.6g})"


class Sample(NamedTuple):
    """Some numbers, known by their count, their mean, and their squared distances from it."""

    size: int = 0
    mean: float = 0.0
    squares: float = 0.0

    def joined(self, other: Sample) -> Sample:
        size = self.size + other.size
        gap = other.mean - self.mean
        share = other.size / max(size, 1)
        squares = self.squares + other.squares + gap**2 * self.size * share
        return Sample(size, self.mean + gap * share, squares)

    @property
    def error(self) -> float:
        """The standard error of the mean."""
        return sqrt(self.squares / (self.size - 1) / self.size) if self.size > 1 else inf

    def estimate(self) -> Mean:
        """Return the mean with Student's interval, whose factor is a short series.

        Numbers that are all alike say nothing of a rare one that is still to come.
        """
        freedom = max(self.size - 1, 1)
        factor = 1.96 + 2.37 / freedom + 2.82 / freedom**2 + 5.56 / freedom**3
        margin = factor * self.error if self.squares else inf
        return Mean(self.mean if self.size else nan, self.mean - margin, self.mean + margin)
