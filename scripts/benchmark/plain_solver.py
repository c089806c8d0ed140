"""DDNB's turn as anyone would first write it in numba: every bag, every total, one core."""

import numba
import numpy as np


@numba.njit
def turn_value(
    sizes: np.ndarray, chances: np.ndarray, payoff: np.ndarray, values: np.ndarray
) -> float:
    """`chances` is [kind, face], and `values` is room for [bag, after a zero, points]."""
    need = len(payoff) - 1
    strides = np.cumprod(sizes + 1) // (sizes + 1)
    left = np.zeros_like(sizes)
    for bag in range(len(values)):
        for kind in range(len(sizes)):
            left[kind] = bag // strides[kind] % (sizes[kind] + 1)
        dice = left.sum()
        for points in range(need + 1):
            scoring, first_zero, zero_chance = 0.0, 0.0, 0.0
            for kind in range(len(sizes)):
                if left[kind]:
                    rest, share = bag - strides[kind], left[kind] / dice
                    zero_chance += share * chances[kind, 0]
                    first_zero += share * chances[kind, 0] * values[rest, 1, points]
                    for face in range(1, chances.shape[1]):
                        if chances[kind, face]:
                            scoring += (
                                share
                                * chances[kind, face]
                                * values[rest, 0, min(points + face, need)]
                            )
            values[bag, 0, points] = scoring + first_zero if dice else payoff[points]
            values[bag, 1, points] = max(payoff[points], scoring + zero_chance * payoff[0])
    return values[-1, 0, 0]
