"""The entry points for solving either game, and for questions about one turn."""

from __future__ import annotations

from typing import overload

from dwevo._games.auction.rules import Auction
from dwevo._games.auction.solution import AuctionSolution
from dwevo._games.burst.rules import Burst
from dwevo._games.burst.solution import BurstSolution, whole_turn
from dwevo._games.burst.strategies import HoldAt
from dwevo._games.burst.turn import questions
from dwevo._games.common.strategies import RandomPlay, Strategy
from dwevo._games.seating import OurGame, require_fit
from dwevo._support.errors import BadInput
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
    """Find the best play of one of our two games.

    Positions are solved when they are first asked about. Every chance says whether it is exact.

    Parameters
    ----------
    game : Burst or Auction
        The rules.
    effort : float
        Scales the limit up to which three or more players of burst, and the face-up auction, are
        solved exactly.
    threads : int, optional
        By default one for each core. The result is the same on any number.
    quick : bool
        Answer in seconds. Burst is then estimated, and the auction leaves long endgames to bounds.

    Returns
    -------
    BurstSolution or AuctionSolution
        It has `value` and `advise` for any position, and is a strategy too.

    Examples
    --------
    >>> game = dwevo.Burst()
    >>> round(dwevo.solve(game).value(game.start())[0], 4)
    0.5323
    """
    threads = thread_count(threads)
    if isinstance(game, Burst):
        return BurstSolution(game, effort, threads, quick)
    if isinstance(game, Auction):
        return AuctionSolution(game, effort, threads, quick)
    raise BadInput(
        f"only a game of Burst() or Auction() can be solved, not {game!r:.80}; "
        "simulate and round_robin take a game of your own"
    )


def turn_outcomes(game: Burst, strategy: Strategy) -> dict[int, float]:
    """Return the chance of banking each number of points in the first turn of burst.

    Parameters
    ----------
    game : Burst
        The rules.
    strategy : Strategy
        How the turn is played. A quick solution plays the best turn for its own estimates.

    Returns
    -------
    dict
        From points to their chance. A burst banks 0. With replacement a turn has no bound, so all
        the totals that win are pooled under the least of them.

    Examples
    --------
    >>> round(dwevo.turn_outcomes(dwevo.Burst.draft(), dwevo.hold_at(1))[0], 4)
    0.454
    """
    questions.require_burst(game)
    require_fit(strategy, game)
    if isinstance(strategy, HoldAt | RandomPlay):
        return questions.policy_outcomes(game, questions.fixed_policy(game, strategy))
    if isinstance(strategy, BurstSolution):
        return questions.policy_outcomes(game, whole_turn(strategy, game.start().needs).policy)
    return questions.walked_outcomes(game, strategy)
