"""Each seat's chance to win at the start of a turn, for every position up to some needs.

Needs and chances are listed from the player to move. A turn that banks nothing passes the same
scores on, so the rotations of one position are solved together, by policy iteration: with every
mover's chances of each outcome held fixed, the values are a linear system.
"""

from collections import defaultdict
from collections.abc import Callable, Generator
from functools import partial
from hashlib import sha256
from itertools import product
from typing import NamedTuple

import numpy as np

from dwevo._games.burst.turn import Turn
from dwevo._support.work import in_order, progress_bar

Needs = tuple[int, ...]
# A chance for each seat, and then a doubt: how far an iteration on the way was from settling.
Cells = dict[Needs, np.ndarray]

_MAX_ROUNDS = 25
# How far the value of bursting may have moved since a turn was solved. With two players the turn's
# value follows it along a known slope, so that what is left of the error is a hundred times less.
_SETTLED, _SETTLED_FOR_TWO = 1e-11, 1e-9
_SKETCH_FLOOR, _NEW_SKETCH = 1e-8, 1e-5
_LARGE_TURN = 1000  # Below this size, threads and sketches cost more than they save.


class Habit(NamedTuple):
    outcomes: np.ndarray  # The chance of banking each total.
    digest: bytes  # Of the policy that they follow exactly, if any.


Habits = dict[Needs, Habit]


def rotations(needs: Needs) -> list[Needs]:
    return [needs[seat:] + needs[:seat] for seat in range(len(needs))]


def positions_after(turn: Turn, needs: Needs) -> list[Needs]:
    """[points banked]: the next mover's position, for each total that does not win."""
    totals = range(int(min(needs[0], turn.most_points + 2)))
    return [(*needs[1:], needs[0] - points) for points in totals]


def payoffs(turn: Turn, needs: Needs, cell_of: Callable[[Needs], np.ndarray]) -> np.ndarray:
    """[points banked]: the cell that follows, with the seats listed from this mover."""
    seats = len(needs)
    later = [cell_of(position) for position in positions_after(turn, needs)]
    if len(later) == needs[0]:
        later.append(np.eye(1, seats + 1, seats - 1)[0])  # A win.
    return np.array(later)[:, [seats - 1, *range(seats - 1), seats]]


def fill(turn: Turn, cells: Cells, needs: Needs, threads: int) -> Generator[None, None, None]:
    """Solve every position that can follow `needs`, pausing after each for the caller to save."""
    by_total = defaultdict(set)
    for position in product(*(range(1, need + 1) for need in needs)):
        if position not in cells:
            by_total[sum(position)].add(min(rotations(position)))
    # Higher needs cost more, and weighting by them keeps the time left honest.
    with progress_bar(
        sum(total * len(cycles) for total, cycles in by_total.items()), "steps"
    ) as bar:
        habits: Habits = {}
        for total, cycles in sorted(by_total.items()):
            solve = partial(_solve_cycle, turn, cells, habits)
            habits = {}
            workers = threads if turn.size >= _LARGE_TURN else 1
            for solved, outcomes in in_order(solve, sorted(cycles), workers):
                cells.update(solved)
                habits.update(outcomes)
                bar.update(total)
                yield


def _solve_cycle(turn: Turn, cells: Cells, habits: Habits, position: Needs) -> tuple[Cells, Habits]:
    """The cells of a position's rotations, and the outcomes of their turns for a warm start."""
    movers = [_Mover(turn, cells, habits, needs) for needs in dict.fromkeys(rotations(position))]
    history = [_linked(movers)]
    for _ in range(_MAX_ROUNDS):
        passes = len(history)
        for following, mover in enumerate(movers, 1):
            burst = history[-1][following % len(movers), -1]
            if abs(burst - mover.solved_for) > (_SETTLED_FOR_TWO if mover.sketches else _SETTLED):
                mover.improve(burst)
                history.append(_linked(movers))
        if len(history) == passes:
            doubt = 0.0
            break
    else:  # Three or more players can chase each other's tactics round and round.
        doubt = np.ptp(history[len(history) // 2 :], axis=0).max()
    doubt = max(doubt, *(mover.doubt for mover in movers))
    return (
        {
            mover.needs: np.append(row, doubt)
            for mover, row in zip(movers, history[-1], strict=True)
        },
        {mover.needs: Habit(mover.outcomes, mover.digest) for mover in movers},
    )


class _Mover:
    """One player's turn in a cycle: each seat gets `gain`, and `outcomes[0]` passes the turn on."""

    def __init__(self, turn: Turn, cells: Cells, habits: Habits, needs: Needs) -> None:
        self.turn, self.needs = turn, needs
        passed_on = (*needs[1:], needs[0])
        unknown = np.zeros(len(needs) + 1)
        pays = payoffs(turn, needs, lambda later: unknown if later == passed_on else cells[later])
        self.pays, self.doubt = pays[:, :-1], pays[:, -1].max()
        self.solved_for = np.inf
        self.sketches = len(needs) == 2 and turn.size >= _LARGE_TURN
        # The same mover played much alike against an opponent who needed one point less.
        alike = ((*needs[:at], needs[at] - 1, *needs[at + 1 :]) for at in range(1, len(needs)))
        even = Habit(np.full(len(pays), 1 / len(pays)), b"")
        self.outcomes, self.digest = next((habits[near] for near in alike if near in habits), even)
        self.gain = self.outcomes @ self.pays

    def improve(self, burst: float) -> None:
        """Play the turn at its best, given what bursting is worth to the mover."""
        moved, self.solved_for = abs(burst - self.solved_for), burst
        payoff = self.pays[:, 0].copy()
        payoff[0] = burst
        value, policy = self.turn.best(payoff)
        if self.sketches and self.outcomes[0] < 0.99:
            # One value settles both seats. The outcomes only steer the iteration: a sketch will do.
            if moved > _NEW_SKETCH:
                sketch = self.turn.outcomes(policy, policy.reach, _SKETCH_FLOOR)
                self.outcomes, self.digest = sketch / sketch.sum(), b""
            shortfall = value - self.outcomes @ payoff
            self.gain = self.outcomes @ self.pays + (shortfall, -shortfall)
        elif (digest := sha256(policy.bits.data).digest()) != self.digest:
            self.outcomes, self.digest = self.turn.outcomes(policy, policy.reach), digest
            self.gain = self.outcomes @ self.pays


def _linked(movers: list[_Mover]) -> np.ndarray:
    """Solve value = gain + P(nothing banked) × the next mover's value, for each mover."""
    seats = len(movers[0].needs)
    values = np.zeros((len(movers), seats))
    for first, value in enumerate(values):
        reached = 1.0
        for later in range(seats):
            mover = movers[(first + later) % len(movers)]
            value[later:] += reached * mover.gain[: seats - later]
            value[:later] += reached * mover.gain[seats - later :]
            reached *= mover.outcomes[0]
    # One round's gains sum to the chance that somebody scores in it. Later rounds repeat it.
    return values / values.sum(axis=1, keepdims=True)
