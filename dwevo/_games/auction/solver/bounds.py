"""Proven bounds on seat 0's chance, from the dice and the worth that it can force.

Either player can hold seat 0 to its forced number of dice, so its chance lies between those of the
worst and the best hand of that size. Where one more die also outweighs any choice of dice, best
play ends with exactly that number. A hand's chance is then slope × its worth + a residue, for any
slope that is not negative, and the game's value is slope × the forced worth + something between
the least and the greatest residue.
"""

import numpy as np

from dwevo._games.common.chance import Chance

_ROUNDING = 1e-12


class Completions:
    """Each way to complete seat 0's hand: the dice and worth added, its chance, and its ways."""

    def __init__(
        self, added: np.ndarray, chances: np.ndarray, worths: np.ndarray, ways: np.ndarray
    ) -> None:
        def mean(values: np.ndarray) -> np.ndarray:
            return np.bincount(added, ways * values) / np.bincount(added, ways)

        def ends(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            least, greatest = np.full((2, added.max() + 1), [[np.inf], [-np.inf]])
            np.minimum.at(least, added, values)
            np.maximum.at(greatest, added, values)
            return least, greatest

        self._mean_chance, self._mean_worth = mean(chances), mean(worths)
        spread = worths - self._mean_worth[added]
        fitted = np.maximum(mean(spread * chances), 0) / (mean(spread**2) + _ROUNDING**2)
        self._worst, self._best = ends(chances)
        self._lines = [
            (slopes, *ends(chances - slopes[added] * worths))
            for slopes in (np.ones_like(fitted), fitted)
        ]

    def chance(self, dice: int, worth: float) -> Chance:
        low, high = self._worst[dice], self._best[dice]
        guess, fewer, more = self._mean_chance[dice], self._best[:dice], self._worst[dice + 1 :]
        if fewer.max(initial=0) <= low and high <= more.min(initial=1):
            for slopes, least, greatest in self._lines:
                low = max(low, slopes[dice] * worth + least[dice] - _ROUNDING)
                high = min(high, slopes[dice] * worth + greatest[dice] + _ROUNDING)
            guess += self._lines[-1][0][dice] * (worth - self._mean_worth[dice])
        return Chance(min(max(guess, low), high), low, high, "bound")
