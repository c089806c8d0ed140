"""What the solutions of both games share."""

from typing import Any, Generic, TypeVar

from dwevo._support.arguments import real

AnyGame = TypeVar("AnyGame")


class Solution(Generic[AnyGame]):
    """A value that stands for its game. What it has worked out so far is only a cache."""

    def __init__(self, game: AnyGame, effort: float, threads: int | None) -> None:
        self._game: AnyGame = game
        self._effort: float = real(effort, "effort", 100)
        self._threads: int | None = threads

    @property
    def game(self) -> AnyGame:
        return self._game

    @property
    def effort(self) -> float:
        """The factor on the limit up to which positions are solved exactly."""
        return self._effort

    def _fits(self, game: Any) -> bool:
        """Whether `game` differs from ours in nothing but its starting position."""
        return game is self.game or (type(game) is type(self.game) and self._has_rules_of(game))

    def _has_rules_of(self, game: AnyGame) -> bool:
        raise NotImplementedError

    def _require_own(self, state: Any) -> None:
        if not self._fits(getattr(state, "game", None)):
            raise ValueError(
                "expected a position of the game that was solved, such as game.start()"
            )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Solution) and (self.game, self.effort) == (
            other.game,
            other.effort,
        )

    def __hash__(self) -> int:
        return hash((self.game, self.effort))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.game, self.effort, self._threads)

    def __repr__(self) -> str:
        return f"solve({self.game!r})"

    def __str__(self) -> str:
        return "optimal"
