"""What the solutions of both games share."""

from typing import Any, Generic, TypeVar

from dwevo._support.arguments import flag, real, whole
from dwevo._support.errors import BadInput

AnyGame = TypeVar("AnyGame")


class Solution(Generic[AnyGame]):
    """A value that stands for its game. What it has worked out so far is only a cache."""

    _GAME: type  # The class of the games that it solves.

    def __init__(self, game: AnyGame, effort: float, threads: int | None, quick: bool) -> None:
        if not isinstance(game, self._GAME):
            raise BadInput(f"expected a game of {self._GAME.__name__}(), not {game!r:.80}")
        self._game: AnyGame = game
        self._effort: float = real(effort, "effort", 100)
        self._threads = None if threads is None else whole(threads, "threads", 1)
        self._quick: bool = flag(quick, "quick")

    @property
    def game(self) -> AnyGame:
        """The game that was solved."""
        return self._game

    @property
    def effort(self) -> float:
        """The factor on the limit up to which positions are solved exactly."""
        return self._effort

    @property
    def quick(self) -> bool:
        """Whether it answers in seconds, at the price of exactness."""
        return self._quick

    def _key(self) -> tuple[AnyGame, float, bool]:
        return self.game, self.effort, self.quick

    def _has_same_rules(self, game: AnyGame) -> bool:
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Solution) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.game, self.effort, self._threads, self.quick)

    def __repr__(self) -> str:
        return f"solve({self.game!r}, quick=True)" if self.quick else f"solve({self.game!r})"

    def __str__(self) -> str:
        return "quick" if self.quick else "optimal"


def fits(solution: Solution[Any], game: Any) -> bool:
    """Return whether `game` differs from the one solved in nothing but its starting position."""
    own = solution.game
    return game is own or (type(game) is type(own) and solution._has_same_rules(game))


def require_own(solution: Solution[Any], state: Any) -> None:
    if not fits(solution, getattr(state, "game", None)):
        raise BadInput("expected a position of the game that was solved, such as game.start()")
