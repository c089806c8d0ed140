"""What a learner has seen of a game, and what each of its choices is worth by that.

A *view* here is a seat together with what it looks at, and a *choice* is a view with one action.
There are two ways to weigh a choice. `Model` goes by what came next, and `Results` by how the game
came out.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from dwevo._games.any_game import Payoffs
from dwevo._games.own.arena import require_few_choices
from dwevo._games.own.learned import Situation

_ROUNDS = 25  # Of value iteration after each batch. Each starts from the values before.
# Each move draws a value this far towards the usual payoff, so that a winner never prefers to wait.
_IMPATIENCE = 1e-4
_RECENT_GAMES = 100


class Experience:
    """Views and choices go by number."""

    def __init__(self) -> None:
        self.views: dict[Situation, int] = {}
        self.choices_in: list[dict[Any, int]] = []  # [view], by action
        self.view_of: list[int] = []  # [choice]
        self.seat_of: list[int] = []  # [choice]
        self.tries: list[int] = []  # [choice]
        self.worths: dict[int, float] = {}  # By choice: to the seat that makes it

    def choices(self, situation: Situation, actions: Sequence[Any]) -> list[int]:
        view = self.views.setdefault(situation, len(self.views))
        if view == len(self.choices_in):
            self.choices_in.append({})
        known = self.choices_in[view]
        for action in actions:
            if action not in known:
                known[action] = len(self.tries)
                self.view_of.append(view)
                self.seat_of.append(situation[0])
                self.tries.append(0)
                require_few_choices(len(self.tries))
        return [known[action] for action in actions]

    def record(self, made: Sequence[int], payoffs: Payoffs | None) -> None:
        """Note the choices of one game, in order, and its payoffs unless it was given up."""
        raise NotImplementedError

    def update(self, usual_payoff: float) -> None:
        """Bring the worths up to date, after a batch of games."""

    def mean_payoff(self, choice: int) -> float:
        return self.worths[choice]


class Model(Experience):
    """For each choice, count what came next: the view of the next decision, or the end.

    Those counts are a small model of the game, which value iteration solves:

        worth[choice] = the mean, over what came next, of its value
        value[view]   = the worth of the choice that is best for the seat to move

    Each is a vector with every seat's payoff, so this holds for any number of players. It needs few
    games even if they are long, but is wrong wherever the next view forgets something that matters.
    """

    def __init__(self, seats: int) -> None:
        super().__init__()
        self._links: Counter[tuple[int, int]] = Counter()  # A choice, and the view that came next.
        self._ends: Counter[tuple[int, Payoffs]] = Counter()
        self._values = np.empty((0, seats))

    def record(self, made: Sequence[int], payoffs: Payoffs | None) -> None:
        for choice, following in pairwise(made):
            self._links[choice, self.view_of[following]] += 1
            self.tries[choice] += 1
        if made and payoffs is not None:
            self._ends[made[-1], payoffs] += 1
            self.tries[made[-1]] += 1

    def update(self, usual_payoff: float) -> None:
        seats = self._values.shape[1]
        tries = np.array(self.tries, np.int64)
        tried = np.flatnonzero(tries)
        view_of = np.array(self.view_of, np.int64)
        seat_of = np.array(self.seat_of, np.int64)
        choices, following = np.array(list(self._links), np.int64).reshape(-1, 2).T
        shares = np.fromiter(self._links.values(), float) / tries[choices]
        by_ending = np.zeros((len(tries), seats))
        for (choice, payoffs), times in self._ends.items():
            by_ending[choice] += np.multiply(payoffs, times / tries[choice])

        new_views = len(self.views) - len(self._values)
        values = np.vstack([self._values, np.full((new_views, seats), usual_payoff)])
        for _ in range(_ROUNDS):
            by_seat = [
                np.bincount(choices, shares * own[following], len(tries)) for own in values.T
            ]
            worths = by_ending + np.column_stack(by_seat)
            worths += (usual_payoff - worths) * _IMPATIENCE
            own_worths = worths[tried, seat_of[tried]]

            highest = np.full(len(values), -np.inf)
            np.maximum.at(highest, view_of[tried], own_worths)
            best = tried[own_worths == highest[view_of[tried]]]
            values[view_of[best]] = worths[best]
        self._values = values
        self.worths = dict(zip(tried.tolist(), own_worths.tolist(), strict=True))


class Results(Experience):
    """A choice is worth the mean payoff of the games in which it was made: Monte Carlo control.

    It needs many more games than a model, but a view may forget. Later games, which are played
    better, weigh more. A payoff counts by how far it is above the seat's recent ones, or else
    whatever was chosen lately would get the credit for all that has been learned.
    """

    def __init__(self, seats: int) -> None:
        super().__init__()
        self._games = 0
        self._recent = [0.0] * seats
        self._weights: Counter[int] = Counter()

    def record(self, made: Sequence[int], payoffs: Payoffs | None) -> None:
        if payoffs is None:
            return
        self._games += 1
        for seat, payoff in enumerate(payoffs):
            self._recent[seat] += (payoff - self._recent[seat]) / min(self._games, _RECENT_GAMES)
        for choice in made:
            seat = self.seat_of[choice]
            self.tries[choice] += 1
            self._weights[choice] += self._games
            worth = self.worths.get(choice, 0.0)
            surprise = payoffs[seat] - self._recent[seat] - worth
            self.worths[choice] = worth + surprise * self._games / self._weights[choice]

    def mean_payoff(self, choice: int) -> float:
        return self._recent[self.seat_of[choice]] + self.worths[choice]
