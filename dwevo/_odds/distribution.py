"""An exact probability distribution, and the few operations that combine into any question."""

from __future__ import annotations

import math
import operator
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cache
from itertools import accumulate, islice
from numbers import Rational, Real
from random import Random
from typing import TYPE_CHECKING, Any, Generic, Literal, Self, TypeAlias, TypeVar, overload

from dwevo._odds import as_data, export, sums
from dwevo._odds.outcomes import checked_outcome, exact_form, exact_number, merged, sort_rank
from dwevo._support import stored, text
from dwevo._support.arguments import flag, function, one_of, whole
from dwevo._support.errors import BadInput
from dwevo._support.public import public
from dwevo._support.randomness import Seed, array_generator, random_stream
from dwevo._support.stored import Fields, Stored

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
_GREATEST_FLOAT = 10**308
_BAR_WIDTH = 30
_NOTEBOOK_ROWS = 400


class Rollable(Generic[T]):
    """A distribution or a die, which can be rolled. In arithmetic, two are independent."""

    __slots__ = ()
    __array_ufunc__ = None  # Or NumPy's numbers would take this for an array of outcomes.

    def _as_distribution(self) -> Distribution[T]:
        raise NotImplementedError

    # Whole numbers stay whole, and the overloads tell a type checker so.

    @overload
    def __add__(self: Rollable[int], other: Whole) -> Distribution[int]: ...
    @overload
    def __add__(self, other: Operand) -> Distribution: ...
    def __add__(self, other: Operand) -> Distribution:
        return _combined(self, other, operator.add)

    @overload
    def __radd__(self: Rollable[int], other: int) -> Distribution[int]: ...
    @overload
    def __radd__(self, other: float | Fraction) -> Distribution: ...
    def __radd__(self, other: Operand) -> Distribution:
        return _combined(other, self, operator.add)

    @overload
    def __sub__(self: Rollable[int], other: Whole) -> Distribution[int]: ...
    @overload
    def __sub__(self, other: Operand) -> Distribution: ...
    def __sub__(self, other: Operand) -> Distribution:
        return _combined(self, other, operator.sub)

    @overload
    def __rsub__(self: Rollable[int], other: int) -> Distribution[int]: ...
    @overload
    def __rsub__(self, other: float | Fraction) -> Distribution: ...
    def __rsub__(self, other: Operand) -> Distribution:
        return _combined(other, self, operator.sub)

    @overload
    def __mul__(self: Rollable[int], other: Whole) -> Distribution[int]: ...
    @overload
    def __mul__(self, other: Operand) -> Distribution: ...
    def __mul__(self, other: Operand) -> Distribution:
        return _combined(self, other, operator.mul)

    @overload
    def __rmul__(self: Rollable[int], other: int) -> Distribution[int]: ...
    @overload
    def __rmul__(self, other: float | Fraction) -> Distribution: ...
    def __rmul__(self, other: Operand) -> Distribution:
        return _combined(other, self, operator.mul)

    @overload
    def __floordiv__(self: Rollable[int], other: Whole) -> Distribution[int]: ...
    @overload
    def __floordiv__(self, other: Operand) -> Distribution: ...
    def __floordiv__(self, other: Operand) -> Distribution:
        return _combined(self, other, operator.floordiv)

    @overload
    def __rfloordiv__(self: Rollable[int], other: int) -> Distribution[int]: ...
    @overload
    def __rfloordiv__(self, other: float | Fraction) -> Distribution: ...
    def __rfloordiv__(self, other: Operand) -> Distribution:
        return _combined(other, self, operator.floordiv)

    def __truediv__(self, other: Operand) -> Distribution[int | Fraction]:
        return _combined(self, other, Fraction)

    def __rtruediv__(self, other: Operand) -> Distribution[int | Fraction]:
        return _combined(other, self, Fraction)

    def __matmul__(self, other: Rollable[U]) -> Distribution[U]:
        if not isinstance(other, Rollable):
            raise BadInput("the number of rolls comes first, as in 3 @ d")
        return as_distribution(self).map(other.__rmatmul__)

    def __rmatmul__(self, times: int) -> Distribution[T]:
        times = whole(times, "the number of rolls", 0, MAX_DRAWS)
        weights = exact_weights(self._as_distribution(), "a sum")
        return from_sorted(sums.highest([weights] * times, times, times, copies=True))

    def __neg__(self) -> Distribution[T]:
        return numeric(self._as_distribution(), "arithmetic").map(operator.neg)

    def __abs__(self) -> Distribution[T]:
        return numeric(self._as_distribution(), "arithmetic").map(abs)


Operand: TypeAlias = Rollable[Any] | float | Fraction
Whole: TypeAlias = Rollable[int] | int


@public
class Distribution(Rollable[T], Mapping[T, Fraction], Stored):
    """An exact probability distribution: a read-only mapping from each outcome to its chance.

    The outcomes are in rising order. Looking up a number that cannot occur gives 0, as does text or
    a tuple in a distribution of those.

    `+`, `-`, `*`, `/` and `//` take a number, or an independent distribution or die. `3 @ d` is the
    sum of three rolls. A float is read as the decimal that it prints as, so 0.1 is exactly 1/10.

    Parameters
    ----------
    weights : mapping
        From each outcome to its weight, which is a whole number or a Fraction. An outcome is a
        number, text, or a tuple of those.

    Examples
    --------
    >>> z = dwevo.Distribution({0: 5, 6: 1})
    >>> (z + z)[6]
    Fraction(5, 18)
    >>> abs(z - 1).weights
    {1: 5, 5: 1}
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
        scaled = []
        for outcome, weight in weights.items():
            whole_weight = int(weight.numerator) * (scale // int(weight.denominator))
            if whole_weight:
                scaled.append((checked_outcome(outcome), whole_weight))
        if not scaled:
            raise BadInput("a Distribution needs an outcome with a weight above 0")
        self._fill(merged(scaled))

    def _fill(self, weights: dict[Any, int]) -> None:
        common = math.gcd(*weights.values())
        if common > 1:
            weights = {outcome: weight // common for outcome, weight in weights.items()}
        self._weights = weights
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
        except TypeError:  # It cannot be hashed.
            return 0

    def __getitem__(self, outcome: Any) -> Fraction:
        weight = self._weight_of(outcome)
        if weight or any(sort_rank(outcome) == sort_rank(ours) for ours in self):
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

    def _fields(self) -> dict[str, Any]:
        return {"outcomes": as_data.outcome_rows(self._weights)}

    @classmethod
    def _from_fields(cls, fields: Fields) -> Self:
        return cls(as_data.read_weights(fields))  # type: ignore[arg-type]

    @property
    def weights(self) -> dict[T, int]:
        """The smallest whole numbers in the proportions of the probabilities."""
        return dict(self._weights)

    @overload
    def map(self, change: Callable[[T], Rollable[U]]) -> Distribution[U]: ...
    @overload
    def map(self, change: Callable[[T], Rollable[U] | U]) -> Distribution[U]: ...
    def map(self, change: Callable[[T], Any]) -> Distribution:
        """Return the distribution of a function of the outcome.

        Parameters
        ----------
        change : function
            From an outcome to a new one. If it returns a Distribution or a die, that is rolled.

        Examples
        --------
        >>> z = dwevo.die("Z").distribution
        >>> z.map(lambda face: "hit" if face else "miss")
        Distribution({'hit': 1, 'miss': 5})
        >>> z.map(lambda face: face or z)  # Roll a 0 again, once.
        Distribution({0: 25, 6: 11})
        """
        change = function(change, "map")
        plain: defaultdict[Any, int] = defaultdict(int)
        others = []
        further_rolls = []
        pairs = 0
        for outcome, weight in self._weights.items():
            result = change(outcome)
            if type(result) is int or (type(result) is tuple and {*map(type, result)} == {int}):
                plain[result] += weight  # The commonest results need no check, and have one form.
            elif isinstance(result, Rollable):
                roll = result._as_distribution()
                further_rolls.append((roll, weight))
                pairs += len(roll)
                _require_pairs(pairs)
            else:
                others.append((checked_outcome(result), weight))

        # A further roll divides its outcome's weight, so all weights are scaled up to stay whole.
        scale = math.lcm(*{roll._total for roll, _ in further_rolls})
        results = [(result, weight * scale) for result, weight in (*plain.items(), *others)]
        for roll, weight in further_rolls:
            share = weight * (scale // roll._total)
            results += [(result, ways * share) for result, ways in roll._weights.items()]
        return from_sorted(merged(results))

    def given(self, condition: Callable[[T], object]) -> Distribution[T]:
        """Return the distribution once something is known about the outcome.

        Parameters
        ----------
        condition : function
            From an outcome to true or false. As in `map`, it may return a further roll.

        Raises
        ------
        BadInput
            If the condition holds for no outcome.

        Examples
        --------
        >>> dwevo.die("P").distribution.given(lambda face: face > 0).mean
        Fraction(2, 1)
        """
        kept = self._weights_where(function(condition, "given"))
        if not kept:
            raise BadInput("the condition holds for no outcome, so nothing can be given it")
        scale = math.lcm(*{weight.denominator for weight in kept.values()})
        return from_sorted({outcome: int(weight * scale) for outcome, weight in kept.items()})

    def chance(self, condition: Callable[[T], object]) -> Fraction:
        """Return the probability that something is true of the outcome.

        Parameters
        ----------
        condition : function
            From an outcome to true or false. As in `map`, it may return a further roll.

        Examples
        --------
        >>> dwevo.bag().throws(2).chance(lambda throw: throw[0] == throw[1])
        Fraction(4493, 14616)
        """
        kept = self._weights_where(function(condition, "chance"))
        return Fraction(sum(kept.values()), self._total)

    def _weights_where(self, holds: Callable[[Any], object]) -> dict[Any, int | Fraction]:
        kept = {}
        for outcome, weight in self._weights.items():
            share = chance_of_truth(holds(outcome))
            if share:
                kept[outcome] = weight * share
        return kept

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
        variance = self.variance
        if variance < _GREATEST_FLOAT:
            return math.sqrt(variance)
        return float(Decimal(math.isqrt(int(variance))))  # Past the floats, this is infinity.

    @property
    def median(self) -> T:
        """The least outcome that at least half do not exceed."""
        return self.quantile(Fraction(1, 2))

    @property
    def mode(self) -> T:
        """The least of the likeliest outcomes."""
        return max(self._weights, key=self._weights.__getitem__)

    def at_least(self, n: float | Fraction) -> Fraction:
        """Return the chance of `n` or more.

        Parameters
        ----------
        n : number
            The least outcome that counts.
        """
        bound = _number(n, "n")
        return numeric(self, "at_least").chance(lambda x: exact_number(x) >= bound)

    def at_most(self, n: float | Fraction) -> Fraction:
        """Return the chance of `n` or less.

        Parameters
        ----------
        n : number
            The greatest outcome that counts.
        """
        bound = _number(n, "n")
        return numeric(self, "at_most").chance(lambda x: exact_number(x) <= bound)

    def quantile(self, share: float | Fraction) -> T:
        """Return the least outcome n for which `at_most(n) >= share`.

        Parameters
        ----------
        share : number
            From 0 to 1. A half gives the median.
        """
        numeric(self, "a median or quantile")
        exact_share = _number(share, "share")
        if not 0 <= exact_share <= 1:
            raise BadInput(f"share must be from 0 to 1, not {share}")
        return self._first_reaching(exact_share * self._total)

    def _first_reaching(self, weight: int | Fraction) -> T:
        """Return the first outcome at which the running total of the weights reaches `weight`."""
        running = zip(self._weights, accumulate(self._weights.values()), strict=True)
        return next(outcome for outcome, so_far in running if so_far >= weight)

    @overload
    def sample(self, n: None = None, rng: Seed = None) -> T: ...
    @overload
    def sample(self, n: int, rng: Seed = None) -> np.ndarray: ...
    def sample(self, n: int | None = None, rng: Seed = None) -> Any:
        """Return random outcomes.

        Parameters
        ----------
        n : int, optional
            How many. Leave it out for a single outcome.
        rng : Seed, optional
            Where chance comes from.

        Returns
        -------
        outcome or numpy.ndarray
            In an array, tuples, text and Fractions are objects.
        """
        if n is None:
            source = random_stream(rng)
        else:
            source = array_generator(rng, one_result="distribution.sample(rng=rng)")
        if isinstance(source, Random):
            return self._first_reaching(source.randrange(self._total) + 1)
        from dwevo._odds.sampling import choose

        return choose(self._weights, n, source)

    def __repr__(self) -> str:
        items = [f"{outcome!r}: {text.spelt(weight)}" for outcome, weight in self._weights.items()]
        return "Distribution({" + ", ".join(items) + "})"

    def __str__(self) -> str:
        return self._table("simple", len(self))

    def _repr_html_(self) -> str:
        more = len(self) - _NOTEBOOK_ROWS
        note = f"<p>and {more:,} more outcomes</p>" if more > 0 else ""
        return str(self._table("html", _NOTEBOOK_ROWS)) + note

    def plot(
        self,
        ax: Axes | None = None,
        label: str | None = None,
        *,
        kind: Literal["bars", "line"] = "bars",
        show: Literal["chance", "at_least", "at_most"] = "chance",
        **style: Any,
    ) -> Axes:
        """Draw the distribution, in percent.

        Tails that hold under a thousandth lie outside the picture, unless you have set the limits
        of the axes. Of many tuples or texts, only the likeliest are shown.

        Parameters
        ----------
        ax : matplotlib.axes.Axes, optional
            Where to draw. Bars on the same axes stand side by side.
        label : str, optional
            This distribution's name in the legend.
        kind : {"bars", "line"}
            Lines are clearer for three or more distributions.
        show : {"chance", "at_least", "at_most"}
            The chance of each outcome, or of that and more, or of that and less.
        **style
            Passed on to matplotlib's `bar` or `plot`, as in `color="black"`.
        """
        one_of(kind, "kind", ("bars", "line"))
        if one_of(show, "show", ("chance", "at_least", "at_most")) != "chance":
            numeric(self, f"a plot of {show}")
        from dwevo._drawing import histograms

        chances = {outcome: weight / self._total for outcome, weight in self._weights.items()}
        is_on_a_line = is_numeric(self) and not all(isinstance(x, bool) for x in self)
        # Past this, floats could not tell neighbouring outcomes apart.
        is_on_a_line = is_on_a_line and max(map(abs, self._weights)) <= stored.GREATEST_SAFE
        return histograms.add_distribution(chances, is_on_a_line, kind, show, label, style, ax)

    def to_icepool(self) -> Any:
        """Export to icepool, exactly."""
        return export.to_icepool(self.weights)

    def to_dyce(self) -> Any:
        """Export to dyce, exactly. The outcomes must be numbers."""
        return export.to_dyce(numeric(self, "dyce").weights)

    def to_scipy(self) -> Any:
        """Export to SciPy, whose probabilities are floats. The outcomes must be numbers."""
        return export.to_scipy(numeric(self, "SciPy").weights)

    def to_pandas(self, exact: bool = False) -> pd.Series:
        """Export to pandas.

        Parameters
        ----------
        exact : bool
            Keep the probabilities as Fractions, and not as floats.

        Returns
        -------
        pandas.Series
            The probabilities, indexed by outcome.
        """
        return export.to_pandas(self._weights, flag(exact, "exact"))

    def to_anydice(self) -> str:
        """Export to AnyDice. The outcomes must be whole numbers.

        Returns
        -------
        str
            A program. If large weights had to be rounded, a comment in it says so.
        """
        return export.to_anydice(numeric(self, "AnyDice").weights)

    def _moment(self, power: int, what: str) -> Fraction:
        weights = exact_weights(self, what)
        terms = (outcome**power * weight for outcome, weight in weights.items())
        return Fraction(sum(terms), self._total)

    def _table(self, style: str, most_rows: int) -> str:
        @cache  # A long table has few different weights.
        def cells(weight: int) -> tuple[str, str, str]:
            chance = Fraction(weight, self._total)
            bar = "#" * round(Fraction(_BAR_WIDTH * weight, tallest))
            return text.readable(chance), percent(chance), bar

        tallest = max(self._weights.values())
        shown = islice(self._weights.items(), most_rows)
        rows = [(outcome, *cells(weight)) for outcome, weight in shown]
        align = "rrrl" if is_numeric(self) else "lrrl"
        return text.table(("outcome", "probability", "percent", ""), rows, align, style)


def _combined(left: Any, right: Any, operation: Callable[[Any, Any], Any]) -> Distribution:
    if not all(isinstance(side, Rollable | Real) for side in (left, right)):
        return NotImplemented
    ours = exact_weights(as_distribution(left), "arithmetic")
    theirs = exact_weights(as_distribution(right), "arithmetic")
    _require_pairs(len(ours) * len(theirs))
    if operation in (Fraction, operator.floordiv) and 0 in theirs:
        raise BadInput("the divisor can be 0; rule that out first, as with .given(bool)")
    results: defaultdict[Any, int] = defaultdict(int)
    for x, x_weight in ours.items():
        for y, y_weight in theirs.items():
            results[operation(x, y)] += x_weight * y_weight
    return from_sorted({exact_number(x): results[x] for x in sorted(results)})


def from_sorted(weights: dict[Any, int]) -> Distribution:
    """Make a Distribution without checks, from weights above 0 and sound outcomes in order."""
    distribution = object.__new__(Distribution)
    distribution._fill(weights)
    return distribution


def as_distribution(value: Any) -> Distribution:
    """Return the distribution of a die, or of an outcome that is certain."""
    if isinstance(value, Rollable):
        return value._as_distribution()
    return from_sorted({checked_outcome(value): 1})


def chance_of_truth(answer: object) -> int | Fraction:
    """Return what a condition's answer counts for. A further roll is true with some chance."""
    if isinstance(answer, Rollable):
        return answer._as_distribution().chance(bool)
    return bool(answer)


def is_numeric(distribution: Distribution) -> bool:
    return isinstance(next(reversed(distribution)), Real)  # Numbers come first.


def numeric(distribution: Distribution, what: str) -> Distribution:
    """Return the distribution, once it is known to be of numbers, as `what` needs."""
    if not is_numeric(distribution):
        raise BadInput(
            f"{what} needs outcomes that are numbers, and {next(reversed(distribution))!r} is not "
            "a number; turn them into numbers first, as with .map(sum)"
        )
    return distribution


def exact_weights(distribution: Distribution, what: str) -> Mapping[Any, int]:
    """Return the weights by exact number. `what` names the step that needs numbers."""
    return numeric(distribution, what)._by_exact_form()


def percent(chance: float | Fraction) -> str:
    """Format a chance to two decimals. Only the impossible reads 0, and only the certain 100."""
    share = float(chance)
    if share < 0.00005 and chance > 0:
        return "<0.01%"
    if share >= 0.99995 and chance < 1:
        return ">99.99%"
    return f"{share:.2%}"


def _number(value: Any, what: str) -> Any:
    if isinstance(value, bool) or not isinstance(value, Real) or value != value:
        raise BadInput(f"{what} must be a number, not {value!r}")
    if abs(value) == math.inf:
        return value
    return exact_form(checked_outcome(value))


def _require_pairs(pairs: int) -> None:
    if pairs > _MAX_PAIRS:
        raise BadInput(
            f"one step can combine at most {_MAX_PAIRS:,} pairs of outcomes; "
            "map them to fewer first, or estimate it with sample"
        )
