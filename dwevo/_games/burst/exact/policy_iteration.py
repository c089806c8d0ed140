"""One player's turn while the scores stand still.

What a turn is worth depends on what a burst is worth, which is the next player's turn at the same
scores. For one fixed way of playing, that dependence is a straight line:

    value = gain + passes × the value of a burst

`gain` is what each seat gets from the turns that bank something, and `passes` is the chance that
the turn banks nothing. `improve` finds the best way of playing for the latest value of a burst,
and so draws a new line. "Sketches and secants" in docs/methods.md gives the whole scheme.
"""

from hashlib import sha256
from typing import NamedTuple

import numpy as np

from dwevo._games.burst.turn.model import Policy, Turn

# A line is exact at the value of bursting for which it was drawn, and off by less than the
# distance from there. Values are promised to 1e-9, and this leaves room for errors to add up.
_SETTLED = 1e-11
# The slope of the line can be read off two passes: the change in the turn's value, divided by the
# change in the value of a burst. That is the secant method. Each value has a rounding error of
# about 1e-15, so a secant shorter than this would give mostly noise.
_SHORTEST_SECANT = 1e-9
# The true value curves, so following a secant beyond its end is off by about its length × the step
# taken × the curvature. While length × step stays under this, the error is too small to matter.
_SECANT_TIMES_STEP = 3e-11
_LONGEST_STEP = 1e-6  # A longer one always gets a new pass.
_LEAST_SCORING = 1e-12  # A turn that passed for certain would leave the values undefined.
_RAREST_PATH = 1e-7  # Rarer ones are left out of a sketch.


class WarmStart(NamedTuple):
    """How a turn was played, which is the first guess for a position much like it."""

    outcomes: np.ndarray  # The chance of banking each total.
    digest: bytes = b""  # Of the policy that they follow exactly, if any.
    value_error: float = 0  # What a sketch of the outcomes turned out to miss.
    passes_error: float = 0


class Mover:
    """A player who follows the outcomes exactly, which is what three or more seats need."""

    def __init__(self, turn: Turn, pays: np.ndarray, play: WarmStart) -> None:
        """`pays` is [points banked, seat], with zeros for 0 points."""
        self.turn = turn
        self.pays = pays
        self.play = play
        self.solved_for = np.inf  # The value of bursting at the last pass.
        self.tolerance = _SETTLED  # How far that may move before the line needs redrawing.

    @property
    def passes(self) -> float:
        return self.play.outcomes[0]

    @property
    def gain(self) -> np.ndarray:
        return self.play.outcomes @ self.pays

    def improve(self, burst: float) -> None:
        self.solved_for = burst
        _, policy = self.turn.best(self._payoff(burst))
        digest = sha256(policy.bits.data).digest()
        if digest != self.play.digest:
            self.play = WarmStart(self.turn.outcomes(policy, policy.reach), digest)

    def _payoff(self, burst: float) -> np.ndarray:
        return np.concatenate([[burst], self.pays[1:, 0]])


class SketchingMover(Mover):
    """One of two players with a large bag, where exact outcomes would cost several passes.

    A pass gives the mover's exact value, and with it the other seat's. Only the line's slope is
    wanting. A *sketch* of the outcomes, without the rare paths, gives it at first, and then the
    secant through two passes does.
    """

    _value = 0.0  # Of the last pass.

    @property
    def gain(self) -> np.ndarray:
        return super().gain + np.array([1, -1]) * self.play.value_error

    def improve(self, burst: float) -> None:
        payoff = self._payoff(burst)
        value, policy = self.turn.best(payoff)
        outcomes = self.play.outcomes
        passes = self.passes
        passes_error = self.play.passes_error

        moved = burst - self.solved_for
        is_first_pass = self.solved_for == np.inf
        if is_first_pass:
            outcomes = self._sketch(policy)
            passes = outcomes[0] / outcomes.sum() + passes_error
        elif abs(moved) > _SHORTEST_SECANT:
            passes = (value - self._value) / moved
            passes_error += passes - self.passes
            self.tolerance = _safe_step(abs(moved), burst)

        outcomes = _passing_with(passes, outcomes)
        value_error = value - outcomes @ payoff  # With it, the line goes through the exact value.
        self.play = WarmStart(outcomes, value_error=value_error, passes_error=passes_error)
        self.solved_for = burst
        self._value = value

    def _sketch(self, policy: Policy) -> np.ndarray:
        outcomes = self.turn.outcomes(policy, policy.reach, _RAREST_PATH)
        outcomes[-1] += _RAREST_PATH  # One who must go for broke scores only by rare paths.
        return outcomes


def _safe_step(secant_length: float, burst: float) -> float:
    """Return how far a secant may be followed beyond its end."""
    step = min(_SECANT_TIMES_STEP / secant_length, _LONGEST_STEP)
    # The curvature is gentle, except in a game that is all but decided.
    return max(step * 4 * burst * (1 - burst), _SETTLED)


def _passing_with(chance: float, outcomes: np.ndarray) -> np.ndarray:
    """Return the outcomes with another chance of banking nothing, and the rest scaled to fit."""
    passes = min(max(chance, 0), 1 - _LEAST_SCORING)
    scoring = outcomes[1:] * (1 - passes) / outcomes[1:].sum()
    return np.concatenate([[passes], scoring])
