"""Questions about a single turn."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from dwevo._games.burst.rules import (
    Burst,
    BurstState,
    current_phase,
    dice_in_hand,
    game_automaton,
    next_dice,
)
from dwevo._games.burst.strategies import HoldAt
from dwevo._games.burst.turn.model import Policy, Turn
from dwevo._games.burst.turn.with_replacement import Returned
from dwevo._games.burst.turn.without_replacement import KeptOut
from dwevo._games.common.strategies import RandomPlay, Strategy, strategy_name
from dwevo._support.errors import BadInput
from dwevo._support.work import progress_bar

MAX_WALK = 100_000
_MAX_REACH = 2**20
_NEGLIGIBLE = 1e-18  # A chance that no float beside 1 can show.


def require_burst(game: Burst) -> None:
    if not isinstance(game, Burst):
        raise BadInput(f"turns belong to burst; give a Burst game, not {game!r}")


@lru_cache(maxsize=2)
def turn_model(game: Burst) -> Turn:
    return Returned(game) if game.replace else KeptOut(game)


def best_turn(game: Burst) -> float:
    """Return the most points that one turn of burst can bring on average, ignoring the target.

    Parameters
    ----------
    game : Burst
        The rules.

    Examples
    --------
    >>> round(dwevo.best_turn(dwevo.Burst.draft(bag=["A", "Z"])), 4)
    1.1667
    """
    require_burst(game)
    turn = turn_model(game)
    if not game.replace:
        points, _ = turn.best(np.arange(turn.most_points + 2, dtype=np.float64))
        return points

    # Counting at most `reach` points gives a lower bound, which rises to the answer.
    greatest_roll = max(game.bag.total(game.start().dice_to_roll))
    reach = 8 * greatest_roll
    earlier_bound = -1.0
    while reach <= _MAX_REACH:
        bound, _ = turn.best(np.arange(reach + 1, dtype=np.float64))
        if bound - earlier_bound <= 1e-12 * bound:
            return bound
        earlier_bound = bound
        reach *= 2
    raise BadInput(
        f"the best turn does not converge within {_MAX_REACH:,} points: with replacement, "
        "these dice burst too rarely or never"
    )


def fixed_policy(game: Burst, strategy: HoldAt | RandomPlay) -> Policy:
    """Return a rule of thumb as a policy, which banks where no points are missing."""
    bits = np.ones((1, len(game_automaton(game).phases), 1), np.uint8)
    if isinstance(strategy, RandomPlay):
        return Policy(0, bits, share=0.5)
    reach = min(strategy.points, game.goal)
    return Policy(reach, np.pad(bits, ((0, 0), (0, 0), (0, reach // 8))))


def policy_outcomes(game: Burst, policy: Policy) -> dict[int, float]:
    turn = turn_model(game)
    cap = game.goal if game.replace else int(turn.most_points) + 1
    chances = turn.outcomes(policy, cap)
    return {points: chance for points, chance in enumerate(chances.tolist()) if chance}


def walked_outcomes(game: Burst, strategy: Strategy) -> dict[int, float]:
    """Follow any function die by die. Positions with the same numbers are asked about once."""
    banked: defaultdict[int, float] = defaultdict(float)
    layer = [(game.start(), 1.0)]
    seen = 0
    with progress_bar(MAX_WALK, "positions") as bar:
        while layer:
            following: dict[object, tuple[BurstState, float]] = {}
            for state, chance in layer:
                for after, share in _successors(state, strategy):
                    points = after.turn_total if after.rolls else after.scores[0]
                    if game.replace:
                        points = min(points, game.goal)
                    if not after.rolls:
                        banked[points] += chance * share
                        continue
                    key = (current_phase(after), points, *sorted(die.numbers for die in after.bag))
                    first, so_far = following.get(key, (after, 0.0))
                    following[key] = first, so_far + chance * share
                if seen + len(following) > MAX_WALK:
                    raise BadInput(
                        f"a turn of {strategy_name(strategy)} has over {MAX_WALK:,} positions, "
                        "too many to ask a Python function about; use hold_at, or simulate it"
                    )
                bar.update()
            seen += len(following)
            layer = [
                (state, chance) for state, chance in following.values() if chance > _NEGLIGIBLE
            ]
    return dict(sorted(banked.items()))


def _successors(state: BurstState, strategy: Strategy) -> Iterator[tuple[BurstState, float]]:
    action = "roll" if dice_in_hand(state) else strategy(state)
    if action != "roll":
        yield state.play(action), 1.0  # type: ignore[arg-type]
        return
    yield from next_dice(state)
