"""An exact probability distribution over whole numbers."""

from __future__ import annotations

import math
import operator
from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from numbers import Integral, Rational, Real
from typing import TYPE_CHECKING, Any

from dwevo._support import text
from dwevo._support.errors import BadInput
from dwevo._support.extras import optional
from dwevo._support.public import public

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_MAX_PAIRS = 10**7
_BAR_WIDTH = 30


@public
class Distribution(Mapping[int, Fraction]):
    """Maps each outcome, in rising order, to its probability. Any other number maps to 0.

    Build one from whole or Fraction weights: `Distribution({0: 5, 6: 1})`.
    """

    __slots__ = ("_total", "_weights")

    def __init__(self, weights: Mapping[int, int] | Mapping[int, Fraction]) -> None:
        if not isinstance(weights, Mapping):
            raise BadInput("a Distribution takes a mapping from outcomes to weights")
        for outcome, weight in weights.items():
            if not (isinstance(outcome, Integral) and isinstance(weight, Rational)) or weight < 0:
                raise BadInput(
                    "outcomes are whole numbers, and weights are ints or Fractions of at least 0, "
                    f"not {outcome!r}: {weight!r}"
                )
        parts = {int(x): (int(w.numerator), int(w.denominator)) for x, w in weights.items() if w}
        scale = math.lcm(*(below for _, below in parts.values()))
        scaled = {x: above * (scale // below) for x, (above, below) in sorted(parts.items())}
        if not scaled:
            raise BadInput("a Distribution needs an outcome with a weight above 0")
        common = math.gcd(*scaled.values())
        self._weights = {outcome: weight // common for outcome, weight in scaled.items()}
        self._total = sum(self._weights.values())

    def __getitem__(self, outcome: int) -> Fraction:
        if not isinstance(outcome, Real):
            raise KeyError(outcome)
        return Fraction(self._weights.get(outcome, 0), self._total)

    def __contains__(self, outcome: object) -> bool:
        return outcome in self._weights

    def __iter__(self) -> Iterator[int]:
        return iter(self._weights)

    def __reversed__(self) -> Iterator[int]:
        return reversed(self._weights)

    def __len__(self) -> int:
        return len(self._weights)

    def __hash__(self) -> int:
        return hash(tuple(self._weights.items()))

    def __reduce__(self) -> tuple[type, tuple[dict[int, int]]]:
        return Distribution, (self._weights,)

    @property
    def weights(self) -> dict[int, int]:
        """The smallest whole numbers in the proportions of the probabilities."""
        return dict(self._weights)

    @property
    def mean(self) -> Fraction:
        """The expected value."""
        return self._moment(1)

    @property
    def variance(self) -> Fraction:
        """The mean squared distance from the mean."""
        return self._moment(2) - self.mean**2

    @property
    def median(self) -> int:
        """The least outcome that at least half do not exceed."""
        return self.quantile(Fraction(1, 2))

    def at_least(self, n: float) -> Fraction:
        """The chance of `n` or more."""
        _require_number(n, "n")
        return Fraction(sum(w for x, w in self._weights.items() if x >= n), self._total)

    def at_most(self, n: float) -> Fraction:
        """The chance of `n` or less."""
        _require_number(n, "n")
        return Fraction(sum(w for x, w in self._weights.items() if x <= n), self._total)

    def quantile(self, share: float | Fraction) -> int:
        """The least outcome n with `at_most(n) >= share`."""
        _require_number(share, "share")
        if not 0 <= share <= 1:
            raise BadInput(f"share must be from 0 to 1, not {share}")
        # By way of its text, 0.1 is one tenth and not the float just above it.
        missing = Fraction(str(share)) * self._total
        return next(x for x, weight in self._weights.items() if (missing := missing - weight) <= 0)

    def __add__(self, other: Distribution | int) -> Distribution:
        if isinstance(other, Integral):
            other = Distribution({operator.index(other): 1})
        if not isinstance(other, Distribution):
            return NotImplemented
        if len(self) * len(other) > _MAX_PAIRS:
            raise BadInput(f"a sum can combine at most {_MAX_PAIRS:,} pairs of outcomes")
        sums: Counter[int] = Counter()
        for x, x_weight in self._weights.items():
            for y, y_weight in other._weights.items():
                sums[x + y] += x_weight * y_weight
        return Distribution(sums)

    __radd__ = __add__

    def __neg__(self) -> Distribution:
        return Distribution({-outcome: weight for outcome, weight in self._weights.items()})

    def __sub__(self, other: Distribution | int) -> Distribution:
        return -(-self + other)

    def __rsub__(self, other: int) -> Distribution:
        return -self + other

    def __repr__(self) -> str:
        return f"Distribution({self._weights})"

    def __str__(self) -> str:
        return self._table("simple")

    def _repr_html_(self) -> str:
        return str(self._table("html"))

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw a bar for each outcome."""
        from dwevo._drawing import plots

        return plots.distribution(self, ax)

    def to_icepool(self) -> Any:
        """An `icepool.Die`, which is exact."""
        return optional("icepool").Die(self.weights)

    def to_dyce(self) -> Any:
        """A `dyce.H`, which is exact."""
        return optional("dyce").H(self.weights)

    def to_scipy(self) -> Any:
        """A `scipy.stats.rv_discrete`, whose probabilities are floats."""
        return optional("scipy.stats").rv_discrete(values=(list(self), self._floats()))

    def to_pandas(self, exact: bool = False) -> pd.Series:
        """Probabilities by outcome, as floats, or as Fractions if `exact`."""
        import pandas as pd

        outcomes = pd.Index(list(self), name="outcome")
        return pd.Series(
            list(self.values()) if exact else self._floats(), outcomes, name="probability"
        )

    def to_anydice(self) -> str:
        """An AnyDice program. Weights past 32 bits are rounded, and a comment in it says so."""
        weights, comment = self._weights, ""
        if self._total >= 2**31:
            weights = {outcome: round(chance * 10**6) for outcome, chance in self.items()}
            comment = "\\ Not exact: probabilities are rounded to millionths. \\\n"
        sequence = ", ".join(f"{outcome}:{weight}" for outcome, weight in weights.items() if weight)
        return f"{comment}output d{{{sequence}}}"

    def _moment(self, power: int) -> Fraction:
        return Fraction(sum(x**power * w for x, w in self._weights.items()), self._total)

    def _floats(self) -> list[float]:
        return [weight / self._total for weight in self._weights.values()]

    def _table(self, style: str) -> str:
        tallest = max(self.values())
        rows = [
            (outcome, chance, percent(chance), "#" * round(_BAR_WIDTH * chance / tallest))
            for outcome, chance in self.items()
        ]
        return text.table(("outcome", "probability", "percent", ""), rows, "rrrl", style)


def percent(chance: float | Fraction) -> str:
    """Two decimals, except that only the impossible reads 0 and only the certain 100."""
    if 0 < chance < 0.00005:
        return "<0.01%"
    return ">99.99%" if 0.99995 <= chance < 1 else f"{float(chance):.2%}"


def _require_number(value: object, what: str) -> None:
    if isinstance(value, bool) or not isinstance(value, Real) or value != value:
        raise BadInput(f"{what} must be a number, not {value!r}")
