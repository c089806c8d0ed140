"""Each seat's chance to win at the start of a turn, for every position up to some needs.

Needs and chances are listed from the player to move. A turn that banks nothing passes the same
scores on, so the rotations of one position are solved together, by policy iteration: with every
mover's chances of each outcome held fixed, the values are a linear system.
"""

from collections import defaultdict
from collections.abc import Callable, Generator
from functools import partial
from itertools import product

import numpy as np

from dwevo._games.burst.exact.policy_iteration import Mover, SketchingMover, WarmStart
from dwevo._games.burst.positions import Needs, ValueTable, require_scoring, rotations
from dwevo._games.burst.rounds import link
from dwevo._games.burst.turn.model import Turn
from dwevo._support.errors import CheckFailed
from dwevo._support.work import in_order, progress_bar

WarmStarts = dict[Needs, WarmStart]

_MAX_ROUNDS = 25
_LARGE_TURN = 1000  # Below this size, threads cost more than they save.


def payoffs(turn: Turn, needs: Needs, values_at: Callable[[Needs], np.ndarray]) -> np.ndarray:
    """Return the values after each number of points banked, with the seats from this mover."""
    seats = len(needs)
    own_need, *others = needs
    short_of_a_win = int(min(own_need, turn.most_points + 2))
    following = [values_at((*others, own_need - points)) for points in range(short_of_a_win)]
    if short_of_a_win == own_need:
        win = np.zeros(seats + 1)
        win[seats - 1] = 1
        following.append(win)
    # Those list the seats from the next player, so this mover comes last in them.
    mover_first = [seats - 1, *range(seats - 1), seats]
    return np.array(following)[:, mover_first]


def require_room(turn: Turn, needs: Needs, threads: int) -> None:
    turn.require_room(int(min(max(needs), turn.most_points + 1)), threads)


def fill(turn: Turn, table: ValueTable, needs: Needs, threads: int) -> Generator[None, None, None]:
    """Solve every position that can follow `needs`, pausing after each for the caller to save."""
    require_room(turn, needs, threads)
    best_chance_to_score, _ = turn.best(np.array([0.0, 1.0]))
    require_scoring(best_chance_to_score)

    # Banking lowers the total of the needs, so positions with the same total are independent.
    cycles_by_total = defaultdict(set)
    for position in product(*(range(1, need + 1) for need in needs)):
        if position not in table:
            cycles_by_total[sum(position)].add(min(rotations(position)))
    # Higher needs cost more, and weighting by them keeps the time left honest.
    steps = sum(total * len(cycles) for total, cycles in cycles_by_total.items())
    workers = threads if turn.size >= _LARGE_TURN else 1

    warm_starts: WarmStarts = {}
    with progress_bar(steps, "steps") as bar:
        for total, cycles in sorted(cycles_by_total.items()):
            solve = partial(_solve_cycle, turn, table, warm_starts)
            warm_starts = {}
            for solved, plays in in_order(solve, sorted(cycles), workers):
                table.update(solved)
                warm_starts.update(plays)
                bar.update(total)
                yield


def _solve_cycle(
    turn: Turn, table: ValueTable, warm_starts: WarmStarts, position: Needs
) -> tuple[ValueTable, WarmStarts]:
    """Solve a position's rotations, and return their values and how their turns were played."""
    cycle = list(dict.fromkeys(rotations(position)))
    unknown = np.zeros(len(position) + 1)
    mover_type = SketchingMover if len(position) == 2 and turn.can_sketch else Mover

    movers = []
    margin = 0.0
    for needs in cycle:
        pays = payoffs(turn, needs, lambda later: unknown if later in cycle else table[later])
        movers.append(mover_type(turn, pays[:, :-1], _warm_start(warm_starts, needs, len(pays))))
        margin = max(margin, pays[:, -1].max())

    values, unsettled = _iterate_policies(movers)
    if not np.isfinite(values).all():
        raise CheckFailed(f"the solver lost its footing at the needs {position}")
    margin = max(margin, unsettled)
    solved = {needs: np.append(row, margin) for needs, row in zip(cycle, values, strict=True)}
    plays = {needs: mover.play for needs, mover in zip(cycle, movers, strict=True)}
    return solved, plays


def _iterate_policies(movers: list[Mover]) -> tuple[np.ndarray, float]:
    """Let each mover improve in turn. Return their values, and by how much those still swing."""
    history = [_linked(movers)]
    for _ in range(_MAX_ROUNDS):
        has_improved = False
        for seat, mover in enumerate(movers):
            next_movers_values = history[-1][(seat + 1) % len(movers)]
            burst = next_movers_values[-1]
            if abs(burst - mover.solved_for) > mover.tolerance:
                mover.improve(burst)
                history.append(_linked(movers))
                has_improved = True
        if not has_improved:
            return history[-1], 0.0

    # Three or more players can chase each other's tactics round and round.
    later_half = history[len(history) // 2 :]
    return history[-1], np.ptp(later_half, axis=0).max()


def _warm_start(warm_starts: WarmStarts, needs: Needs, totals: int) -> WarmStart:
    """Guess that a mover plays as against an opponent who needs one point less."""
    for opponent in range(1, len(needs)):
        near = (*needs[:opponent], needs[opponent] - 1, *needs[opponent + 1 :])
        if near in warm_starts:
            return warm_starts[near]
    return WarmStart(np.full(totals, 1 / totals))


def _linked(movers: list[Mover]) -> np.ndarray:
    """Return each mover's values. Where needs repeat round the table, one has several seats."""
    seats = movers[0].pays.shape[1]
    seated = movers * (seats // len(movers))
    gain = np.array([mover.gain for mover in seated])
    passes = np.array([mover.passes for mover in seated])
    values = np.zeros((seats, seats))
    link(gain, passes, np.arange(seats), values)
    return values[: len(movers)]
