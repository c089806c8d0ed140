"""Proven bounds on seat 0's chance, from the dice and the worth that it can force.

Either player can hold seat 0 to its forced number of dice, so its chance lies between those of the
worst and the best hand of that size. Where one more die also outweighs any choice of dice, best
play ends with exactly that number. A hand's chance is then slope × its worth + a residue, for any
slope that is not negative, and the game's value is slope × the forced worth + something between
the least and the greatest residue.
"""

from typing import NamedTuple

import numpy as np

from dwevo._games.common.chance import Chance

_ROUNDING = 1e-12


class _Line(NamedTuple):
    """Chance as slope × worth + residue. Each array goes by the number of dice added."""

    slope: np.ndarray
    least_residue: np.ndarray
    greatest_residue: np.ndarray


class Completions:
    """All the ways to complete seat 0's hand, summed up by the number of dice that they add."""

    def __init__(
        self, added: np.ndarray, chances: np.ndarray, worths: np.ndarray, ways: np.ndarray
    ) -> None:
        """Each array has an entry for each completion: its dice, chance, worth and likelihood."""

        def mean(values: np.ndarray) -> np.ndarray:
            return np.bincount(added, ways * values) / np.bincount(added, ways)

        def least_and_greatest(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            least = np.full(added.max() + 1, np.inf)
            greatest = np.full(added.max() + 1, -np.inf)
            np.minimum.at(least, added, values)
            np.maximum.at(greatest, added, values)
            return least, greatest

        def line(slope: np.ndarray) -> _Line:
            residues = chances - slope[added] * worths
            return _Line(slope, *least_and_greatest(residues))

        self._mean_chance = mean(chances)
        self._mean_worth = mean(worths)
        self._worst, self._best = least_and_greatest(chances)

        # Worths were fitted with a slope of 1. Least squares gives another, and both bounds hold.
        deviations = worths - self._mean_worth[added]
        covariance = np.maximum(mean(deviations * chances), 0)
        variance = mean(deviations**2) + _ROUNDING**2
        self._fitted_line = line(covariance / variance)
        self._unit_line = line(np.ones_like(variance))

    def chance(self, dice: int, worth: float) -> Chance:
        """Bound the chance of a seat that can force so many more dice, of this worth."""
        low = self._worst[dice]
        high = self._best[dice]
        guess = self._mean_chance[dice]

        best_with_fewer = self._best[:dice].max(initial=0)
        worst_with_more = self._worst[dice + 1 :].min(initial=1)
        if best_with_fewer <= low and high <= worst_with_more:
            for line in (self._unit_line, self._fitted_line):
                on_the_line = line.slope[dice] * worth
                low = max(low, on_the_line + line.least_residue[dice] - _ROUNDING)
                high = min(high, on_the_line + line.greatest_residue[dice] + _ROUNDING)
            guess += self._fitted_line.slope[dice] * (worth - self._mean_worth[dice])
        return Chance(min(max(guess, low), high), low, high, "bound")
