"""What a learner has seen of a game, and the chances that follow from it.

A *view* here is a seat together with what it looks at, and a *choice* is a view with one action.
For each choice we count what came next: the view of the next decision, or the end of the game.
Those counts are a small model of the game, which value iteration solves:

    worth[choice] = the mean, over what came next, of its value
    value[view]   = the worth of the choice that is best for the seat to move

Each is a vector of every seat's chance, so this holds for any number of players.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from typing import Any

import numpy as np

from dwevo._support.errors import BadInput

_ROUNDS = 25  # Of value iteration after each batch. Each starts from the values before.
# Each move draws a value this far towards a draw, so that a winner never prefers to wait.
_IMPATIENCE = 1e-4


class Experience:
    """Views and choices go by number. The first numbers stand for the ends of the game."""

    def __init__(self, seats: int) -> None:
        self._seats = seats
        self._ends = seats + 1  # Each seat's win, and then a draw.
        self.views: dict[tuple[int, Hashable], int] = {}
        self.choices_in: list[dict[Any, int]] = [{} for _ in range(self._ends)]  # By action.
        self._view_of: list[int] = []  # [choice]
        self._seat_of: list[int] = []  # [choice]
        self._links: Counter[tuple[int, int]] = Counter()  # A choice, and what came next.
        self._values = np.vstack([np.eye(seats), np.full(seats, 1 / seats)])
        self.tries: list[int] = []  # [choice]
        self.chances: list[float] = []  # [choice]: of the seat that makes it

    def end(self, winner: int | None) -> int:
        return self._seats if winner is None else winner

    def view(self, seat: int, seen: Hashable) -> int:
        number = self.views.setdefault((seat, seen), len(self.choices_in))
        if number == len(self.choices_in):
            self.choices_in.append({})
        return number

    def choice(self, view: int, seat: int, action: Any) -> int:
        try:
            number = self.choices_in[view].setdefault(action, len(self.tries))
        except TypeError:
            raise BadInput(
                f"to be learned, an action must be hashable, and {action!r:.80} is not; "
                "use a tuple in place of a list"
            ) from None
        if number == len(self.tries):
            self._view_of.append(view)
            self._seat_of.append(seat)
            self.tries.append(0)
            self.chances.append(1 / self._seats)
        return number

    def record(self, choice: int, following: int) -> None:
        self._links[choice, following] += 1
        self.tries[choice] += 1

    def update_chances(self) -> None:
        if not self._links:
            return
        choices, following = np.array(list(self._links)).T
        tries = np.array(self.tries)
        shares = np.fromiter(self._links.values(), float) / tries[choices]
        view_of = np.array(self._view_of)
        seat_of = np.array(self._seat_of)
        every_choice = np.arange(len(tries))
        tried = np.flatnonzero(tries)

        even = 1 / self._seats
        new_views = len(self.choices_in) - len(self._values)
        values = np.vstack([self._values, np.full((new_views, self._seats), even)])
        for _ in range(_ROUNDS):
            by_seat = [
                np.bincount(choices, shares * own[following], len(tries)) for own in values.T
            ]
            worths = np.column_stack(by_seat)
            worths += (even - worths) * _IMPATIENCE
            chances = worths[every_choice, seat_of]

            highest = np.zeros(len(values))
            np.maximum.at(highest, view_of[tried], chances[tried])
            best = tried[chances[tried] == highest[view_of[tried]]]
            values[view_of[best]] = worths[best]
        self._values = values
        self.chances = chances.tolist()
