"""Counting what a user's function says about the last position of each game."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from dwevo._games.protocol import State
from dwevo._odds.distribution import Distribution
from dwevo._odds.outcomes import Outcome, checked_outcome
from dwevo._support.arguments import function
from dwevo._support.errors import BadInput

Question = Callable[[Any], Any]


class FinalPositions:
    def __init__(self, question: Question | None) -> None:
        self._question = None if question is None else function(question, "tally")
        self._answers: Counter[Outcome] = Counter()

    @property
    def are_wanted(self) -> bool:
        return self._question is not None

    def add(self, last: State, games: int = 1) -> None:
        if self._question is None or not last.is_over:
            return
        try:
            answer = checked_outcome(self._question(last))
        except BadInput as error:
            raise BadInput(f"in tally: {error}; str() makes text of anything") from None
        self._answers[answer] += games

    def distribution(self) -> Distribution | None:
        return Distribution(self._answers) if self._answers else None
