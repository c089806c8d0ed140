"""Exporting a distribution's weights to other tools."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING, Any

from dwevo._odds.weights import Weights
from dwevo._support.errors import BadInput
from dwevo._support.extras import install_advice

if TYPE_CHECKING:
    import pandas as pd

# AnyDice has no weights: {1:4} is a sequence of four ones, which it builds in full.
ANYDICE_ELEMENTS = 100_000


def to_icepool(weights: Weights) -> Any:
    try:
        sorted(weights)
    except TypeError:
        raise BadInput(
            "icepool needs outcomes that can be compared; map them to one sort"
        ) from None
    with install_advice():
        import icepool
    return icepool.Die(weights)


def to_dyce(weights: Weights) -> Any:
    with install_advice():
        import dyce
    return dyce.H(weights)


def to_scipy(weights: Weights) -> Any:
    with install_advice():
        from scipy.stats import rv_discrete
    outcomes = [outcome if isinstance(outcome, int) else float(outcome) for outcome in weights]
    return rv_discrete(values=(outcomes, _float_chances(weights)))


def to_pandas(weights: Weights, exact: bool) -> pd.Series:
    with install_advice():
        import pandas as pd
    outcomes = pd.Index(list(weights), name="outcome", tupleize_cols=False)
    chances = _exact_chances(weights) if exact else _float_chances(weights)
    return pd.Series(chances, outcomes, name="probability")


def to_anydice(weights: Weights) -> str:
    if any(outcome != int(outcome) for outcome in weights):
        raise BadInput("AnyDice takes only whole numbers; multiply or round the outcomes first")
    comment = ""
    if sum(weights.values()) > ANYDICE_ELEMENTS:
        weights = _apportioned(weights, ANYDICE_ELEMENTS)
        dropped = list(weights.values()).count(0)
        comment = (
            f"\\ Not exact: probabilities are rounded to multiples of 1/{ANYDICE_ELEMENTS}, "
            f"which drops {dropped} of {len(weights)} outcomes. \\\n"
        )
    elements = [f"{int(outcome)}:{weight}" for outcome, weight in weights.items() if weight]
    return comment + "output d{" + ", ".join(elements) + "}"


def _apportioned(weights: Weights, new_total: int) -> Weights:
    """Scale weights down to a total, rounding up those with the largest remainders."""
    total = sum(weights.values())
    rounded = {}
    remainders = {}
    for outcome, weight in weights.items():
        rounded[outcome], remainders[outcome] = divmod(weight * new_total, total)
    spare = new_total - sum(rounded.values())
    for outcome in sorted(remainders, key=remainders.__getitem__, reverse=True)[:spare]:
        rounded[outcome] += 1
    return rounded


def _exact_chances(weights: Weights) -> list[Fraction]:
    total = sum(weights.values())
    return [Fraction(weight, total) for weight in weights.values()]


def _float_chances(weights: Weights) -> list[float]:
    total = sum(weights.values())
    return [weight / total for weight in weights.values()]
