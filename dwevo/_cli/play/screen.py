"""What a session needs to know about a game."""

from typing import Any, Protocol

from dwevo._games.log import Move
from dwevo._support.randomness import Seed


class Screen(Protocol):
    """Every method takes states of the screen's own game."""

    def rules(self) -> str: ...

    def position(self, state: Any) -> list[str]:
        """Return the lines that show how things stand."""

    def choice_prompt(self, state: Any, table: bool) -> str: ...

    def choice_typed(self, state: Any, line: str) -> Any:
        """Return the action that a person means, which the rules have yet to judge."""

    def as_move(self, action: Any) -> Move | None:
        """Return the move that an action is, or None if it leaves that to the dice."""

    def dice_prompt(self, state: Any) -> str | None:
        """Return what to ask about real dice, or None if there is nothing to tell."""

    def awaits_name(self, state: Any) -> bool:
        """Return whether a die's name alone is an answer."""

    def dice_typed(self, state: Any, line: str) -> Move: ...

    def dice_by_chance(self, state: Any, rng: Seed) -> Move: ...

    def narration(self, before: Any, move: Move, after: Any) -> str: ...

    def result(self, state: Any) -> dict[str, Any]:
        """Return how things stand, for JSON."""
