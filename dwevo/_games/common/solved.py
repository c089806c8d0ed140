"""What the solutions of both games share."""

from typing import Any, Generic, TypeVar

from dwevo._support.arguments import real
from dwevo._support.errors import BadInput

AnyGame = TypeVar("AnyGame")


class Solution(Generic[AnyGame]):
    """A value that stands for its game. What it has worked out so far is only a cache."""

    def __init__(self, game: AnyGame, effort: float, threads: int | None) -> None:
        self._game: AnyGame = game
        self._effort: float = real(effort, "effort", 100)
        self._threads: int | None = threads

    @property
    def game(self) -> AnyGame:
        """The game that was solved."""
        return self._game

    @property
    def effort(self) -> float:
        """The factor on the limit up to which positions are solved exactly."""
        return self._effort

    def _has_rules_of(self, game: AnyGame) -> bool:
        raise NotImplementedError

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


def fits(solution: Solution[Any], game: Any) -> bool:
    """Whether `game` differs from the one solved in nothing but its starting position."""
    own = solution.game
    return game is own or (type(game) is type(own) and solution._has_rules_of(game))


def require_own(solution: Solution[Any], state: Any) -> None:
    if not fits(solution, getattr(state, "game", None)):
        raise BadInput("expected a position of the game that was solved, such as game.start()")
