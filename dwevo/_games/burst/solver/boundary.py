"""Where optimal play stops rolling, boiled down to one number for each pair of scores."""

from collections.abc import Sequence
from itertools import count
from statistics import median_low

import numpy as np

from dwevo._games.burst.solver.burst_solution import BurstSolution
from dwevo._games.burst.solver.value_table import Needs
from dwevo._support.work import in_order, thread_count, with_progress


def banking_points(best: BurstSolution, scores: Sequence[int]) -> np.ndarray:
    """[own score, opponent's]: the least points to bank when the next zero would burst.

    That depends on the dice that are out. This is the median over the fullest bags in which the
    choice can arise.
    """
    game, automaton = best.game, best.game._automaton
    risky = [
        number
        for number, phase in enumerate(automaton.phases)
        if automaton.can_bank[number] and phase.zeros == game.zeros - 1 and not phase.scored
    ]
    starts = best._turn.first_choices(risky[0]) if risky else []
    if game.players != 2 or not starts:
        raise ValueError(
            "the boundary is for two players who can choose between rolling and banking"
        )
    best._cell(game.start().needs)

    def least_banked(needs: Needs) -> int:
        policy = best._solve_turn(needs).policy
        return median_low(
            next(points for points in count(fewest) if policy.banks(sub_bag, risky[0], points))
            for sub_bag, fewest in starts
        )

    grid = [(game.goal - mine, game.goal - theirs) for mine in scores for theirs in scores]
    turns = in_order(least_banked, grid, thread_count(best._threads))
    points = list(with_progress(turns, len(grid), "turns"))
    return np.reshape(points, (len(scores), len(scores)))
