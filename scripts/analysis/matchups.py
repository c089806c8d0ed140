"""Simple ways to play two-player burst, valued without simulation."""

import io
from collections.abc import Callable
from functools import cache, cached_property
from itertools import product

import numpy as np

import dwevo
from dwevo._games.burst import store
from dwevo._games.burst.exact.solver import Solver
from dwevo._games.burst.rules import game_automaton
from dwevo._games.burst.turn.model import Policy
from dwevo._games.burst.turn.questions import fixed_policy, turn_model
from dwevo._support.files import write_bytes
from dwevo._support.work import in_order, thread_count, with_progress

# From one's own need and the opponent's to the points at which to bank. None is random play.
Rule = Callable[[int, int], int | None]

_FLOOR = 1e-8  # Rarer paths of the optimal player are bounded, and not followed.


class Matchups:
    def __init__(self, game: dwevo.Burst) -> None:
        self.game, self.turn = game, turn_model(game)
        self._solver = Solver(game, effort=1, threads=None)
        self.positions = list(product(range(1, game.goal + 1), repeat=2))
        self._outcomes = cache(self._follow)

    def outcomes(self, hold: int | None, need: int) -> np.ndarray:
        """[points up to `need`]: for one who banks at `hold` when at risk, and any time to win."""
        if hold is None:
            chances = self._outcomes(None, 0)
        else:
            has_safe_choices = not self.game.forced and self.game.zeros > 1
            chances = self._outcomes(min(hold, need), need if has_safe_choices else self.game.goal)
        return np.append(chances[:need], chances[need:].sum())

    def whole_turn(self, hold: int) -> np.ndarray:
        """The same far from the target, with no total pooled."""
        cap = int(self.turn.most_points) + 1
        return self.turn.outcomes(self._policy(hold, cap), cap)

    def mean_turns(self, hold: int) -> float:
        """The length of a game between two who hold alike."""
        turns = np.zeros((self.game.goal + 1,) * 2)
        for mine, theirs in sorted(self.positions, key=sum):
            (stay, first), (back, second) = (
                (chances[0], 1 + chances[1:] @ turns[other, need - 1 :: -1])
                for need, other in ((mine, theirs), (theirs, mine))
                for chances in [self.outcomes(hold, need)]
            )
            turns[mine, theirs] = (first + stay * second) / (1 - stay * back)
        return turns[-1, -1]

    def against_optimal(self, rule: Rule) -> tuple[float, float]:
        """Bounds on the rule's share of wins against optimal play, starting every other game.

        What the rule loses is the sum of its regrets in the turns that it plays, each of them
        exact. Only how often it meets them depends on the optimal player's rare paths.
        """
        goal = self.game.goal
        losses = []
        for is_worst in (True, False):
            # [the rule's need, the other's], with the rule or the other to move
            ours, theirs = np.zeros((2, goal + 1, goal + 1))
            for need, other in self.positions:
                p, q = (
                    self.outcomes(rule(need, other), need),
                    self._optimal[need, other, : other + 1],
                )
                regret = self._values[need, other] - p @ (1 - self._values[other, need::-1])
                own = regret + p[1:] @ theirs[need - 1 :: -1, other]
                given, lost = q[1:] @ ours[need, other - 1 :: -1], (1 - q.sum()) * is_worst
                # A lost path ends in the worst place: an earlier position, or this one again.
                ends = [(given + lost * ours[need].max(), q[0]), (given, q[0] + lost)]
                theirs[need, other] = max((g + stay * own) / (1 - stay * p[0]) for g, stay in ends)
                ours[need, other] = own + p[0] * theirs[need, other]
            losses.append((ours[goal, goal] + theirs[goal, goal]) / 2)
        return 0.5 - losses[0], 0.5 - losses[1]

    @cached_property
    def _values(self) -> np.ndarray:
        """[the mover's need, the other's]. Against one who needs nothing, the game is lost."""
        self._solver.values_at(self.game.start().needs)
        values = np.zeros((self.game.goal + 1,) * 2)
        for needs in self.positions:
            values[needs] = self._solver.values_at(needs)[0]
        return values

    @cached_property
    def _optimal(self) -> np.ndarray:
        """[the rule's need, the optimal mover's, points]: its outcomes, less the rare paths."""
        path = store.cache_path(self.game, f"outcomes-{self.game.goal}").with_suffix(".npy")
        if path.exists():
            return np.load(path)
        self._solver.values_at(self.game.start().needs)

        def sketch(needs: tuple[int, ...]) -> np.ndarray:
            return self.turn.outcomes(self._solver.solve_turn(needs).policy, needs[0], _FLOOR)

        outcomes = np.zeros((self.game.goal + 1,) * 3)
        sketches = in_order(sketch, self.positions, thread_count(None))
        watched = with_progress(sketches, len(self.positions), "turns")
        for (mover, other), chances in zip(self.positions, watched, strict=True):
            outcomes[other, mover, : mover + 1] = chances
        saved = io.BytesIO()
        np.save(saved, outcomes)
        write_bytes(path, saved.getvalue())
        return outcomes

    def _follow(self, hold: int | None, need: int) -> np.ndarray:
        if hold is None:
            return self.turn.outcomes(
                fixed_policy(self.game, dwevo.random_play()), int(self.turn.most_points) + 1
            )
        return self.turn.outcomes(self._policy(hold, need), need)

    def _policy(self, hold: int, need: int) -> Policy:
        is_at_risk = [
            phase.zeros == self.game.zeros - 1 for phase in game_automaton(self.game).phases
        ]
        points = need - np.arange(need + 1)
        banks = (points == need) | np.outer(is_at_risk, points >= hold)
        return Policy(need, np.packbits(banks, axis=1, bitorder="little")[None])
