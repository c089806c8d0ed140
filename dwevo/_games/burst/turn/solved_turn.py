"""The chances within one turn, once each of its endings has a value."""

from collections.abc import Callable, Mapping

import numpy as np

from dwevo._games.burst.turn.model import TIE, Moment, Policy, Turn
from dwevo._games.common.chance import Chance, complement

_EXACT = 1e-9


class SolvedTurn:
    """A turn whose endings have their values. Seats count from the mover."""

    def __init__(self, turn: Turn, pays: np.ndarray) -> None:
        """`pays` is as value_table.payoffs gives it."""
        self._turn = turn
        self._pays = pays[:, :-1].T.copy()  # [seat, points banked]
        self._margin = pays[:, -1].max()
        self._policy: Policy | None = None
        self._roll_values: dict[int, Callable[[Moment], float]] = {}

    @property
    def policy(self) -> Policy:
        # Not a cached_property: before Python 3.12 its lock would let only one thread solve.
        if self._policy is None:
            _, self._policy = self._turn.best(self._pays[0])
        return self._policy

    def rolling(self, moment: Moment, seat: int) -> float:
        """Return a seat's chance if the mover rolls now, and then plays best."""
        if seat not in self._roll_values:
            policy = self.policy if seat else None
            self._roll_values[seat] = self._turn.roll_values(self._pays[seat], policy)
        return self._roll_values[seat](moment)

    def after(self, action: str, moment: Moment, seat: int = 0) -> Chance:
        """Return a seat's chance after the mover's action."""
        if len(self._pays) == 2 and seat == 1:
            return complement(self.after(action, moment))
        if action == "roll":
            chance = self.rolling(moment, seat)
        elif moment.points >= self._pays.shape[1] - 1:  # Banking wins.
            return Chance(seat == 0)
        else:
            chance = self._pays[seat, moment.points]
        return with_margin(chance, self._margin)


def with_margin(value: float, margin: float) -> Chance:
    """Return a chance that is an estimate if it has a margin, and otherwise exact."""
    if margin > _EXACT:
        return Chance(value, value - margin, value + margin, "estimate")
    return Chance(value)


def better_action(advice: Mapping[str, float]) -> str:
    """Return the better action. Banking wins a tie."""
    if "bank" in advice and advice["bank"] + TIE >= advice["roll"]:
        return "bank"
    return "roll"
