"""The entry points for solving either game, and for questions about one turn."""

from typing import overload

from dwevo._games.auction.rules import Auction
from dwevo._games.auction.solution import AuctionSolution
from dwevo._games.burst.rules import Burst
from dwevo._games.burst.solution import BurstSolution, whole_turn
from dwevo._games.burst.strategies import HoldAt
from dwevo._games.burst.turn import questions
from dwevo._games.common.strategies import RandomPlay, Strategy
from dwevo._games.seating import OurGame, require_fit, require_game
from dwevo._support.work import thread_count


@overload
def solve(
    game: Burst, *, effort: float = 1, threads: int | None = None, quick: bool = False
) -> BurstSolution: ...
@overload
def solve(
    game: Auction, *, effort: float = 1, threads: int | None = None, quick: bool = False
) -> AuctionSolution: ...
def solve(
    game: OurGame, *, effort: float = 1, threads: int | None = None, quick: bool = False
) -> BurstSolution | AuctionSolution:
    """The best play of a game: `value` and `advise` for any position, and a strategy to call.

    `effort` scales the limit up to which three or more players of burst, and the face-up auction,
    are solved exactly. With `quick`, burst is estimated in seconds, and the auction leaves long
    endgames to its bounds. Every chance says whether it is exact.

    >>> game = dwevo.Burst()
    >>> round(dwevo.solve(game).value(game.start())[0], 4)
    0.5323
    """
    require_game(game)
    threads = thread_count(threads)
    if isinstance(game, Burst):
        return BurstSolution(game, effort, threads, quick)
    return AuctionSolution(game, effort, threads, quick)


def turn_outcomes(game: Burst, strategy: Strategy) -> dict[int, float]:
    """The chance of banking each number of points in a first turn. A burst banks 0.

    With replacement a turn has no bound, so all winning totals are pooled under the need.
    A quick solution plays the best turn for its own estimates of what follows.
    """
    questions.require_burst(game)
    require_fit(strategy, game)
    if isinstance(strategy, HoldAt | RandomPlay):
        return questions.outcomes_of(game, questions.policy_of(game, strategy))
    if isinstance(strategy, BurstSolution):
        return questions.outcomes_of(game, whole_turn(strategy, game.start().needs).policy)
    return questions.walked_outcomes(game, strategy)
