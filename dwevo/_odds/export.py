"""Giving a distribution's weights to other tools."""

from fractions import Fraction
from typing import Any

from dwevo._odds.packed_sums import Weights
from dwevo._support.errors import BadInput
from dwevo._support.extras import optional

# AnyDice has no weights: {1:4} is a sequence of four ones, which it builds in full.
ANYDICE_ELEMENTS = 100_000


def to_icepool(weights: Weights) -> Any:
    try:
        sorted(weights)
    except TypeError:
        raise BadInput(
            "icepool needs outcomes that can be compared; map them to one sort"
        ) from None
    return optional("icepool").Die(weights)


def to_scipy(weights: Weights) -> Any:
    outcomes = [x if isinstance(x, int) else float(x) for x in weights]
    return optional("scipy.stats").rv_discrete(values=(outcomes, _floats(weights)))


def to_pandas(weights: Weights, exact: bool) -> Any:
    pd, total = optional("pandas"), sum(weights.values())
    chances = (
        [Fraction(weight, total) for weight in weights.values()] if exact else _floats(weights)
    )
    outcomes = pd.Index(list(weights), name="outcome", tupleize_cols=False)
    return pd.Series(chances, outcomes, name="probability")


def to_anydice(weights: Weights) -> str:
    if any(outcome != int(outcome) for outcome in weights):
        raise BadInput("AnyDice takes only whole numbers; multiply or round the outcomes first")
    total, comment = sum(weights.values()), ""
    if total > ANYDICE_ELEMENTS:
        parts = {x: divmod(weight * ANYDICE_ELEMENTS, total) for x, weight in weights.items()}
        spare = ANYDICE_ELEMENTS - sum(times for times, _ in parts.values())
        raised = set(sorted(parts, key=lambda x: -parts[x][1])[:spare])
        weights = {x: times + (x in raised) for x, (times, _) in parts.items()}
        comment = (
            f"\\ Not exact: probabilities are rounded to multiples of 1/{ANYDICE_ELEMENTS}, "
            f"which drops {list(weights.values()).count(0)} of {len(weights)} outcomes. \\\n"
        )
    sequence = ", ".join(f"{int(x)}:{weight}" for x, weight in weights.items() if weight)
    return f"{comment}output d{{{sequence}}}"


def _floats(weights: Weights) -> list[float]:
    total = sum(weights.values())
    return [weight / total for weight in weights.values()]
