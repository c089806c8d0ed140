"""An exact probability distribution, and the few operations that combine into any question."""

from __future__ import annotations

import math
import operator
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from itertools import islice
from numbers import Rational, Real
from random import Random
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar, overload

from dwevo._odds import export, sums
from dwevo._odds.outcomes import checked_outcome, exact_form, exact_number, family_of, merged
from dwevo._support import text
from dwevo._support.arguments import flag, function, whole
from dwevo._support.errors import BadInput
from dwevo._support.extras import optional
from dwevo._support.public import public
from dwevo._support.randomness import Seed, generator, source_of

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    import typing_extensions
    from matplotlib.axes import Axes

    # Python's own TypeVar takes no default before 3.13.
    T = typing_extensions.TypeVar("T", default=Any)
else:
    T = TypeVar("T")
U = TypeVar("U")

MAX_DRAWS = 1000
_MAX_PAIRS = 10**7
_BAR_WIDTH = 30
_NOTEBOOK_ROWS = 400


class Rollable(Generic[T]):
    """What stands for a roll: a distribution, or a die. In arithmetic, two are independent."""

    __slots__ = ()
    __array_ufunc__ = None  # Or NumPy's numbers would take this for an array of outcomes.

    def _as_distribution(self) -> Distribution[T]:
        raise NotImplementedError

    def __add__(self, other: Operand) -> Distribution:
        return _combined(self, other, operator.add)

    def __sub__(self, other: Operand) -> Distribution:
        return _combined(self, other, operator.sub)

    def __rsub__(self, other: Operand) -> Distribution:
        return _combined(other, self, operator.sub)

    def __mul__(self, other: Operand) -> Distribution:
        return _combined(self, other, operator.mul)

    __radd__, __rmul__ = __add__, __mul__

    def __truediv__(self, other: Operand) -> Distribution:
        return _combined(self, other, Fraction)

    def __rtruediv__(self, other: Operand) -> Distribution:
        return _combined(other, self, Fraction)

    def __floordiv__(self, other: Operand) -> Distribution:
        return _combined(self, other, operator.floordiv)

    def __rfloordiv__(self, other: Operand) -> Distribution:
        return _combined(other, self, operator.floordiv)

    def __matmul__(self, other: Rollable) -> Distribution:
        if not isinstance(other, Rollable):
            raise BadInput("the number of rolls comes first, as in 3 @ d")
        return as_distribution(self).map(other.__rmatmul__)

    def __rmatmul__(self, times: int) -> Distribution:
        times = whole(times, "the number of rolls", 0, MAX_DRAWS)
        roll = exact_weights(self._as_distribution(), "a sum")
        return from_sorted(sums.highest([roll] * times, times, times, alike=True))

    def __neg__(self) -> Distribution:
        return numeric(self._as_distribution(), "arithmetic").map(operator.neg)

    def __abs__(self) -> Distribution:
        return numeric(self._as_distribution(), "arithmetic").map(abs)


Operand: TypeAlias = Rollable[Any] | float | Fraction


@public
class Distribution(Rollable[T], Mapping[T, Fraction]):
    """Maps each outcome, in rising order, to its probability. Any other of their sort maps to 0.

    Outcomes are numbers, tuples or text. Weights are whole numbers or Fractions. `+`, `-`, `*`,
    `/` and `//` take a number, or an independent roll. `3 @ d` is the sum of three rolls.

    >>> z = dwevo.Distribution({0: 5, 6: 1})
    >>> (z + z)[6], abs(z - 1).weights, (2 * z).mean
    (Fraction(5, 18), {1: 5, 5: 1}, Fraction(2, 1))
    """

    __slots__ = ("_exact", "_total", "_weights")

    def __init__(self, weights: Mapping[T, int] | Mapping[T, Fraction]) -> None:
        if not isinstance(weights, Mapping):
            raise BadInput("a Distribution takes a mapping from outcomes to weights")
        for outcome, weight in weights.items():
            if not isinstance(weight, Rational) or weight < 0:
                raise BadInput(
                    f"weights are ints or Fractions of at least 0, not {outcome!r}: {weight!r}"
                )
        scale = math.lcm(*(weight.denominator for weight in weights.values()))
        scaled = [
            (checked_outcome(outcome), int(weight.numerator) * (scale // int(weight.denominator)))
            for outcome, weight in weights.items()
            if weight
        ]
        if not scaled:
            raise BadInput("a Distribution needs an outcome with a weight above 0")
        self._fill(merged(scaled))

    def _fill(self, weights: dict[Any, int]) -> None:
        common = math.gcd(*weights.values())
        self._weights = {x: w // common for x, w in weights.items()} if common > 1 else weights
        self._total = sum(self._weights.values())
        self._exact: dict[Any, int] | None = None

    def _as_distribution(self) -> Distribution:
        return self

    def _by_exact_form(self) -> dict[Any, int]:
        if self._exact is None:
            self._exact = {exact_form(outcome): w for outcome, w in self._weights.items()}
        return self._exact

    def _weight_of(self, outcome: object) -> int:
        try:
            return self._weights.get(outcome) or self._by_exact_form().get(exact_form(outcome), 0)
        except TypeError:
            return 0

    def __getitem__(self, outcome: Any) -> Fraction:
        weight = self._weight_of(outcome)
        if weight or any(family_of(outcome) == family_of(ours) for ours in self):
            return Fraction(weight, self._total)
        raise KeyError(outcome)

    def __contains__(self, outcome: object) -> bool:
        return self._weight_of(outcome) > 0

    def __iter__(self) -> Iterator[T]:
        return iter(self._weights)

    def __reversed__(self) -> Iterator[T]:
        return reversed(self._weights)

    def __len__(self) -> int:
        return len(self._weights)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Distribution):
            return self._by_exact_form() == other._by_exact_form()
        return super().__eq__(other)

    def __hash__(self) -> int:
        return hash(tuple(self._by_exact_form().items()))

    def __reduce__(self) -> tuple[type, tuple[dict[Any, int]]]:
        return Distribution, (self._weights,)

    @property
    def weights(self) -> dict[T, int]:
        """The smallest whole numbers in the proportions of the probabilities."""
        return dict(self._weights)

    @overload
    def map(self, change: Callable[[T], Rollable[U]]) -> Distribution[U]: ...
    @overload
    def map(self, change: Callable[[T], Rollable[U] | U]) -> Distribution[U]: ...
    def map(self, change: Callable[[T], Any]) -> Distribution:
        """The distribution of `change(outcome)`. If that is a Distribution, it is a further roll.

        >>> z = dwevo.die("Z").distribution
        >>> z.map(lambda face: "hit" if face else "miss")
        Distribution({'hit': 1, 'miss': 5})
        >>> z.map(lambda face: face or z)  # roll a 0 again, once
        Distribution({0: 25, 6: 11})
        """
        plain: defaultdict[Any, int] = defaultdict(int)
        mixed, further, pairs = [], [], 0
        results = map(function(change, "map"), self._weights)
        for result, weight in zip(results, self._weights.values(), strict=True):
            if type(result) is int or (type(result) is tuple and {*map(type, result)} == {int}):
                plain[result] += weight  # The commonest results need no check, and have one form.
            elif isinstance(result, Rollable):
                further.append((roll := result._as_distribution(), weight))
                _require_pairs(pairs := pairs + len(roll))
            else:
                mixed.append((checked_outcome(result), weight))
        scale = math.lcm(*{roll._total for roll, _ in further})
        mixed = [(result, weight * scale) for result, weight in (*plain.items(), *mixed)]
        for roll, weight in further:
            share = weight * (scale // roll._total)
            mixed += [(result, ways * share) for result, ways in roll._weights.items()]
        return from_sorted(merged(mixed))

    def given(self, condition: Callable[[T], object]) -> Distribution[T]:
        """The distribution once `condition(outcome)` is known to hold. It may roll again.

        >>> dwevo.die("P").distribution.given(lambda face: face > 0).mean
        Fraction(2, 1)
        """
        kept = self._weights_where(function(condition, "given"))
        if not kept:
            raise BadInput("the condition holds for no outcome, so nothing can be given it")
        scale = math.lcm(*{weight.denominator for weight in kept.values()})
        return from_sorted({outcome: int(weight * scale) for outcome, weight in kept.items()})

    def chance(self, condition: Callable[[T], object]) -> Fraction:
        """The probability that `condition(outcome)` holds. As in `map`, it may roll again.

        >>> dwevo.bag().throws(2).chance(lambda throw: throw[0] == throw[1])
        Fraction(4493, 14616)
        """
        kept = self._weights_where(function(condition, "chance"))
        return Fraction(sum(kept.values()), self._total)

    def _weights_where(self, holds: Callable[[Any], object]) -> dict[Any, int | Fraction]:
        shares = ((x, weight, chance_of_truth(holds(x))) for x, weight in self._weights.items())
        return {outcome: weight * share for outcome, weight, share in shares if share}

    @property
    def mean(self) -> Fraction:
        """The expected value."""
        return self._moment(1, "a mean")

    @property
    def variance(self) -> Fraction:
        """The mean squared distance from the mean."""
        return self._moment(2, "a variance") - self.mean**2

    @property
    def std(self) -> float:
        """The standard deviation, as a float."""
        return math.sqrt(self.variance)

    @property
    def median(self) -> T:
        """The least outcome that at least half do not exceed."""
        return self.quantile(Fraction(1, 2))

    @property
    def mode(self) -> T:
        """The least of the likeliest outcomes."""
        return max(self._weights, key=self._weights.__getitem__)

    def at_least(self, n: float | Fraction) -> Fraction:
        """The chance of `n` or more."""
        bound = _number(n, "n")
        return numeric(self, "at_least").chance(lambda x: exact_number(x) >= bound)

    def at_most(self, n: float | Fraction) -> Fraction:
        """The chance of `n` or less."""
        bound = _number(n, "n")
        return numeric(self, "at_most").chance(lambda x: exact_number(x) <= bound)

    def quantile(self, share: float | Fraction) -> T:
        """The least outcome n with `at_most(n) >= share`."""
        numeric(self, "a median or quantile")
        if not 0 <= _number(share, "share") <= 1:
            raise BadInput(f"share must be from 0 to 1, not {share}")
        missing = _number(share, "share") * self._total
        return next(x for x, weight in self._weights.items() if (missing := missing - weight) <= 0)

    @overload
    def sample(self, n: None = None, rng: Seed = None) -> T: ...
    @overload
    def sample(self, n: int, rng: Seed = None) -> np.ndarray: ...
    def sample(self, n: int | None = None, rng: Seed = None) -> Any:
        """An array of `n` random outcomes, or one. Tuples, text and Fractions are objects in it."""
        source = source_of(rng) if n is None else generator(rng)
        if isinstance(source, Random):
            ticket = source.randrange(self._total)
            return next(x for x, weight in self._weights.items() if (ticket := ticket - weight) < 0)
        from dwevo._pieces.sampling import choose

        return choose(self._weights, n, source)

    def __repr__(self) -> str:
        return (
            "Distribution({"
            + ", ".join(f"{x!r}: {text.spelt(w)}" for x, w in self._weights.items())
            + "})"
        )

    def __str__(self) -> str:
        return self._table("simple", len(self))

    def _repr_html_(self) -> str:
        more = len(self) - _NOTEBOOK_ROWS
        note = f"<p>and {more:,} more outcomes</p>" if more > 0 else ""
        return str(self._table("html", _NOTEBOOK_ROWS)) + note

    def plot(self, ax: Axes | None = None, label: str | None = None) -> Axes:
        """Draw a bar for each outcome, or for the likeliest of many tuples or texts.

        Distributions on the same axes stand side by side, each with its colour and its `label`.
        """
        optional("matplotlib")
        from dwevo._drawing import histograms

        chances = {outcome: weight / self._total for outcome, weight in self._weights.items()}
        is_on_a_line = is_numeric(self) and not all(isinstance(x, bool) for x in self)
        return histograms.add(chances, is_on_a_line, label, ax)

    def to_icepool(self) -> Any:
        """An `icepool.Die`, which is exact."""
        return export.to_icepool(self.weights)

    def to_dyce(self) -> Any:
        """A `dyce.H`, which is exact."""
        return optional("dyce").H(numeric(self, "the hand-over to dyce").weights)

    def to_scipy(self) -> Any:
        """A `scipy.stats.rv_discrete`, whose probabilities are floats."""
        return export.to_scipy(numeric(self, "SciPy").weights)

    def to_pandas(self, exact: bool = False) -> pd.Series:
        """Probabilities by outcome, as floats, or as Fractions if `exact`."""
        return export.to_pandas(self._weights, flag(exact, "exact"))

    def to_anydice(self) -> str:
        """An AnyDice program. Large weights are rounded, and a comment in it says so."""
        return export.to_anydice(numeric(self, "AnyDice").weights)

    def _moment(self, power: int, what: str) -> Fraction:
        weights = numeric(self, what)._weights
        return Fraction(sum(exact_number(x) ** power * w for x, w in weights.items()), self._total)

    def _table(self, style: str, most: int) -> str:
        tallest = max(self._weights.values())
        rows = [
            (x, self[x], percent(self[x]), "#" * round(Fraction(_BAR_WIDTH * weight, tallest)))
            for x, weight in islice(self._weights.items(), most)
        ]
        align = "rrrl" if is_numeric(self) else "lrrl"
        return text.table(("outcome", "probability", "percent", ""), rows, align, style)


def _combined(left: Any, right: Any, operation: Callable[[Any, Any], Any]) -> Distribution:
    if not all(isinstance(side, Rollable | Real) for side in (left, right)):
        return NotImplemented
    ours, theirs = (exact_weights(as_distribution(side), "arithmetic") for side in (left, right))
    _require_pairs(len(ours) * len(theirs))
    if operation in (Fraction, operator.floordiv) and 0 in theirs:
        raise BadInput("the divisor can be 0; rule that out first, as with .given(bool)")
    results: defaultdict[Any, int] = defaultdict(int)
    for x, x_weight in ours.items():
        for y, y_weight in theirs.items():
            results[operation(x, y)] += x_weight * y_weight
    return from_sorted({exact_number(x): results[x] for x in sorted(results)})


def from_sorted(weights: dict[Any, int]) -> Distribution:
    """From weights above 0 whose outcomes are checked and in order, which spares doing that."""
    distribution = object.__new__(Distribution)
    distribution._fill(weights)
    return distribution


def as_distribution(value: Any) -> Distribution:
    """A roll as it is, or an outcome as one that is certain."""
    if isinstance(value, Rollable):
        return value._as_distribution()
    return from_sorted({checked_outcome(value): 1})


def chance_of_truth(answer: object) -> int | Fraction:
    """What a condition's answer counts for. A further roll is true with some chance."""
    return answer._as_distribution().chance(bool) if isinstance(answer, Rollable) else bool(answer)


def is_numeric(distribution: Distribution) -> bool:
    return isinstance(next(reversed(distribution)), Real)  # Numbers come first.


def numeric(distribution: Distribution, what: str) -> Distribution:
    if not is_numeric(distribution):
        raise BadInput(
            f"{what} needs outcomes that are numbers, and {next(reversed(distribution))!r} is not "
            "a number; turn them into numbers first, as with .map(sum)"
        )
    return distribution


def exact_weights(distribution: Distribution, what: str) -> Mapping[Any, int]:
    """Its weights by number, with each float read by its text. `what` needs them to be numbers."""
    return numeric(distribution, what)._by_exact_form()


def percent(chance: float | Fraction) -> str:
    """Two decimals, except that only the impossible reads 0 and only the certain 100."""
    if 0 < chance < 0.00005:
        return "<0.01%"
    return ">99.99%" if 0.99995 <= chance < 1 else f"{float(chance):.2%}"


def _number(value: Any, what: str) -> Any:
    if isinstance(value, bool) or not isinstance(value, Real) or value != value:
        raise BadInput(f"{what} must be a number, not {value!r}")
    return value if abs(value) == math.inf else exact_number(checked_outcome(value))  # type: ignore[arg-type]


def _require_pairs(pairs: int) -> None:
    if pairs > _MAX_PAIRS:
        raise BadInput(
            f"one step can combine at most {_MAX_PAIRS:,} pairs of outcomes; "
            "map them to fewer first, or estimate it with sample"
        )
