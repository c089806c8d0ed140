"""The budget for an expression's odds. Each step is priced from its operands, and pays first.

Work has the unit of `work_limit`. The prices here were fitted to measured times.
"""

from dwevo._odds.weights import Weights
from dwevo._odds.work_limit import OBJECT_BYTES
from dwevo._support.errors import BadInput

_LIMIT = 5 * 10**9  # About three seconds, since the text may be a stranger's.
FOR_A_PAIR = 3 * OBJECT_BYTES  # Of outcomes, beside the arithmetic on their weights.
FOR_AN_OUTCOME = 20 * OBJECT_BYTES  # To be stored and sorted. This also bounds the memory.
_FOR_A_BYTE_HELD = 20


class Budget:
    def __init__(self) -> None:
        self._spent = 0

    def spend(self, work: int, what: str = "the exact odds of this are") -> None:
        self._spent += work
        if self._spent > _LIMIT:
            raise BadInput(
                f"{what} past the limit for an expression, which is a few seconds; "
                "use fewer or smaller dice, or roll it"
            )


def weight_bytes(weights: Weights) -> int:
    """Return the mean size of a weight. Those of exploding dice run from very long to short."""
    return sum(map(int.bit_length, weights.values())) // (8 * len(weights) or 1)


def number_bytes(weights: Weights) -> int:
    return max(-min(weights), max(weights)).bit_length() // 8


def product_work(first_bytes: int, second_bytes: int) -> int:
    """Price multiplying two numbers, and adding the result to a third."""
    return first_bytes + second_bytes + first_bytes * second_bytes // 8


def storing_work(outcomes: int, bytes_each: int) -> int:
    return outcomes * (FOR_AN_OUTCOME + _FOR_A_BYTE_HELD * bytes_each)


def printing_work(weights: Weights, chances_in_a_row: int) -> int:
    """Price a row for each outcome. Reducing a fraction, and spelling it, are both quadratic."""
    size = sum(weights.values()).bit_length() // 8
    for_a_chance = 45 * OBJECT_BYTES + 150 * size + size**2 // 5
    for_an_outcome = 40 * OBJECT_BYTES + 100 * number_bytes(weights)
    return len(weights) * (for_an_outcome + chances_in_a_row * for_a_chance)
