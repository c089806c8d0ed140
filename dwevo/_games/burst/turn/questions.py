"""Questions about a single turn."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from dwevo._games.burst.rules import (
    Burst,
    BurstState,
    automaton_of,
    dice_in_hand,
    next_dice,
    phase_of,
)
from dwevo._games.burst.strategies import HoldAt
from dwevo._games.burst.turn.model import Policy, Turn
from dwevo._games.burst.turn.with_replacement import Returned
from dwevo._games.burst.turn.without_replacement import KeptOut
from dwevo._games.common.strategies import RandomPlay, Strategy, name_of
from dwevo._support.errors import BadInput
from dwevo._support.work import progress_bar

MAX_WALK = 100_000
_MAX_REACH = 2**20
_NEGLIGIBLE = 1e-18


def require_burst(game: Burst) -> None:
    if not isinstance(game, Burst):
        raise BadInput(f"turns belong to burst; give a Burst game, not {game!r}")


@lru_cache(maxsize=2)
def turn_of(game: Burst) -> Turn:
    return Returned(game) if game.replace else KeptOut(game)


def best_turn(game: Burst) -> float:
    """The highest expected points of one turn, ignoring the target."""
    require_burst(game)
    turn = turn_of(game)
    if not game.replace:
        return turn.best(np.arange(turn.most_points + 2, dtype=np.float64))[0]
    # Counting at most `reach` points gives a lower bound, which rises to the answer.
    reach, bound = 8 * max(game.bag.total(game.start().dice_to_roll)), -1.0
    while reach <= _MAX_REACH:
        earlier, (bound, _) = bound, turn.best(np.arange(reach + 1, dtype=np.float64))
        if bound - earlier <= 1e-12 * bound:
            return bound
        reach *= 2
    raise BadInput(
        f"the best turn does not converge within {_MAX_REACH:,} points: with replacement, "
        "these dice burst too rarely or never"
    )


def policy_of(game: Burst, strategy: HoldAt | RandomPlay) -> Policy:
    bits = np.ones((1, len(automaton_of(game).phases), 1), np.uint8)
    if isinstance(strategy, RandomPlay):
        return Policy(0, bits, share=0.5)
    reach = min(strategy.points, game.goal)
    return Policy(reach, np.pad(bits, ((0, 0), (0, 0), (0, reach // 8))))


def outcomes_of(game: Burst, policy: Policy) -> dict[int, float]:
    turn = turn_of(game)
    chances = turn.outcomes(policy, game.goal if game.replace else int(turn.most_points) + 1)
    return {points: chance for points, chance in enumerate(chances.tolist()) if chance}


def walked_outcomes(game: Burst, strategy: Strategy) -> dict[int, float]:
    """The same for any function, which is asked once for each position that differs in numbers."""
    banked: defaultdict[int, float] = defaultdict(float)
    layer, seen = [(game.start(), 1.0)], 0
    with progress_bar(MAX_WALK, "positions") as bar:
        while layer:
            following: dict[object, tuple[BurstState, float]] = {}
            for state, chance in layer:
                for after, share in _successors(state, strategy):
                    points = after.turn_total if after.rolls else after.scores[0]
                    points = min(points, game.goal) if game.replace else points
                    if not after.rolls:
                        banked[points] += chance * share
                        continue
                    key = (phase_of(after), points, *sorted(die.numbers for die in after.bag))
                    first, so_far = following.get(key, (after, 0.0))
                    following[key] = first, so_far + chance * share
                if seen + len(following) > MAX_WALK:
                    raise BadInput(
                        f"a turn of {name_of(strategy)} has over {MAX_WALK:,} positions, too many "
                        "to ask a Python function about; use hold_at, or simulate it"
                    )
                bar.update()
            seen += len(following)
            layer = [pair for pair in following.values() if pair[1] > _NEGLIGIBLE]
    return dict(sorted(banked.items()))


def _successors(state: BurstState, strategy: Strategy) -> Iterator[tuple[BurstState, float]]:
    action = "roll" if dice_in_hand(state) else strategy(state)
    if action != "roll":
        yield state.play(action), 1.0  # type: ignore[arg-type]
        return
    yield from next_dice(state)
