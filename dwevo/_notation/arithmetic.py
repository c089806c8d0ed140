"""Arithmetic on the weights of two independent rolls, within a budget."""

from collections import defaultdict
from itertools import accumulate, repeat
from operator import sub

from dwevo._notation import cost
from dwevo._notation.cost import Budget
from dwevo._notation.tree import OPERATIONS
from dwevo._odds.weights import Weights

_FOR_A_WINDOW = 3 * cost.FOR_A_PAIR  # To slide it by one place.


def combined(first: Weights, symbol: str, second: Weights, budget: Budget) -> Weights:
    """Weigh the result of an operation on each pair of outcomes."""
    bytes_each = cost.weight_bytes(first) + cost.weight_bytes(second)
    bytes_each += cost.number_bytes(first) + cost.number_bytes(second)
    for_a_pair = cost.FOR_A_PAIR + cost.product_work(
        cost.weight_bytes(first), cost.weight_bytes(second)
    )
    for_a_pair += cost.product_work(cost.number_bytes(first), cost.number_bytes(second))
    budget.spend(len(first) * len(second) * for_a_pair)

    operation = OPERATIONS[symbol]
    results: defaultdict[int, int] = defaultdict(int)
    inner = list(second.items())
    for x, x_weight in first.items():
        known = len(results)
        for y, y_weight in inner:
            results[operation(x, y)] += x_weight * y_weight
        # How many results differ shows only as they come.
        budget.spend(cost.storing_work(len(results) - known, bytes_each))
    return results


def added(first: Weights, second: Weights, budget: Budget) -> Weights:
    """Weigh a sum. Adding an ordinary die needs no look at each pair."""
    for weights, die in ((first, second), (second, first)):
        places = _span(weights) + _span(die)
        is_ordinary = _span(die) == len(die) and len(set(die.values())) == 1
        if is_ordinary and 2 * places < len(weights) * len(die):
            size = cost.weight_bytes(weights) + cost.weight_bytes(die)
            budget.spend(places * (_FOR_A_WINDOW + 3 * size))
            return _with_ordinary_die(weights, die)
    return combined(first, "+", second, budget)


def _span(weights: Weights) -> int:
    return max(weights) - min(weights) + 1


def _with_ordinary_die(weights: Weights, die: Weights) -> Weights:
    """Each sum weighs as much as a window of outcomes, which is a difference of running totals."""
    least = min(weights)
    places = range(least, max(weights) + len(die))
    running = list(accumulate(map(weights.get, places, repeat(0))))
    windows = map(sub, running, [0] * len(die) + running)
    each = die[min(die)]
    return {total: each * ways for total, ways in enumerate(windows, least + min(die)) if ways}
