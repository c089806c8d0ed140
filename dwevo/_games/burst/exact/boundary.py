"""Where optimal play stops rolling, boiled down to one number for each pair of scores."""

from collections.abc import Callable
from math import ceil
from statistics import median_low

import numpy as np

from dwevo._games.burst.positions import Needs
from dwevo._games.burst.rules import Burst, game_automaton
from dwevo._games.burst.turn.questions import turn_model
from dwevo._games.burst.turn.solved_turn import SolvedTurn
from dwevo._support.errors import BadInput
from dwevo._support.work import in_order, with_progress

_GRID = 11  # Scores along each side of the picture, at most.


def banking_points(
    game: Burst, solve_turn: Callable[[Needs], SolvedTurn], threads: int
) -> tuple[np.ndarray, range]:
    """Return the points to bank if the next zero would burst, by [own score, opponent's].

    That depends on the dice that are out. This is the median over the fullest bags in which the
    choice can arise. It is NaN where one banks only to win. The scores are returned too.
    """
    automaton = game_automaton(game)
    risky = [
        number
        for number, phase in enumerate(automaton.phases)
        if automaton.can_bank[number] and phase.zeros == game.zeros - 1 and not phase.scored
    ]
    starts = turn_model(game).first_choices(risky[0]) if risky else []
    if game.players != 2 or not starts:
        raise BadInput("the boundary is for two players who can choose between rolling and banking")
    solve_turn(game.start().needs)  # All the values, before threads ask for them.

    def least_banked(needs: Needs) -> int:
        policy = solve_turn(needs).policy
        thresholds = []
        for sub_bag, points in starts:
            while not policy.banks(sub_bag, risky[0], points):
                points += 1
            thresholds.append(points)
        return median_low(thresholds)

    spacing = max(ceil((game.goal - 1) / (_GRID - 1)), 1)
    scores = range(0, game.goal, spacing)
    grid = [(game.goal - mine, game.goal - theirs) for mine in scores for theirs in scores]
    turns = in_order(least_banked, grid, threads)
    points = np.array(list(with_progress(turns, len(grid), "turns")), float)
    points[points >= [mine for mine, _ in grid]] = np.nan
    return points.reshape(len(scores), len(scores)), scores
