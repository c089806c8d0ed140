"""Learning a game by playing it against itself, in whichever way its judge finds soundest.

No one way suits every game. A model (`experience.py`) learns long games from few moves, but never
mixes, and trusts the view. Regret (`regret.py`) is right with hidden information, but only short
games allow it. Plain results serve a long game whose views forget. `judge.py` measures each player.
"""

from __future__ import annotations

import warnings
from collections.abc import Callable, Hashable
from contextlib import suppress
from itertools import chain
from math import inf
from typing import Any

from dwevo._games.own.arena import LONGEST_GAME, Arena, Lesson
from dwevo._games.own.experience import Model, Results
from dwevo._games.own.exploring import Explorer
from dwevo._games.own.judge import Verdict, judge
from dwevo._games.own.learned import Learned
from dwevo._games.own.regret import RegretLearner
from dwevo._games.protocol import Game
from dwevo._support.arguments import function, whole
from dwevo._support.errors import BadInput
from dwevo._support.randomness import Seed
from dwevo._support.work import progress_bar

LEAST_MOVES = 60_000
MOST_MOVES = 1_000_000  # For each way of learning.
MAX_MOVES = 10**8  # With `moves=`.
_FIRST_STAGE = 0.3  # The share of those moves after which a longer attempt is first judged.
# Shares of the decisions that fall in views seldom seen.
_SELDOM_AIMED_AT = 0.05
_SELDOM_ALLOWED = 0.2
_NOISE = 3  # Standard errors. The best of several replies seems to gain one or two by chance.
_GAIN_ALLOWED = 0.05  # To a reply, as a share of the range of the payoffs.
# The judge trains each kind of reply on so many games, within these bounds on its moves.
_JUDGES_GAMES = 4000
_JUDGES_MOVES = (60_000, 400_000)


def learn(
    game: Game, view: Callable[[Any], Hashable], rng: Seed = None, *, moves: int | None = None
) -> Learned:
    """Find good play for any game, by playing it against itself. The result is an estimate.

    Parameters
    ----------
    game : Game
        `Burst`, `Auction`, or a game of your own, for any number of players.
    view : function
        From a state to what the player looks at, such as a tuple of a few numbers. The seat to
        move is always added. The strategy knows nothing else about a state.
    rng : Seed, optional
        Where chance comes from.
    moves : int, optional
        Learn from so many, and warn if the player is unsound. The judge takes more. By default it
        learns until no reply gains beyond doubt, from up to 1,000,000 in each way.

    Raises
    ------
    BadInput
        If `moves` is not given, and a trained opponent gains over 5 points, random play does
        better, or much of the play rests on views that were seldom seen.

    Examples
    --------
    >>> game = dwevo.Burst.draft(target=2, bag=["A", "Z"])
    >>> bot = dwevo.learn(game, view=lambda state: (state.needs, state.turn_total), rng=1)
    >>> far_behind = game.start(scores=(0, 2))
    >>> bot(far_behind.roll("A", 1))
    'roll'
    """
    function(view, "view")
    if moves is not None:
        moves = whole(moves, "moves", 1, MAX_MOVES)
    with progress_bar(None, "moves") as bar:
        arena = Arena(game, view, rng, bar)
        lesson, verdict = _soundest(arena, moves)

    doubt = _doubt(arena, lesson, verdict)
    if doubt and moves is None:
        raise BadInput(
            f"after {lesson.moves:,} moves, {doubt}; or give moves= to learn for longer, or to "
            "take this player anyway"
        )
    if doubt:
        warnings.warn(f"after {lesson.moves:,} moves, {doubt}; or give more moves", stacklevel=2)

    rows = list(zip(lesson.table, lesson.mixes, strict=True))
    with suppress(TypeError):  # Views that have no order stay as they were met.
        rows = sorted(rows, key=lambda row: row[0][:2])
    return Learned(
        view,
        tuple(row for row, _ in rows),
        lesson.moves,
        lesson.seldom,
        exploitability=verdict.share if verdict.share < inf else None,
        _mixes=tuple(mix for _, mix in rows),
        _has_payoffs=arena.has_payoffs,
    )


def _soundest(arena: Arena, moves: int | None) -> tuple[Lesson, Verdict]:
    """Try each way of learning in turn, until what the judge gains is within its noise."""
    most = moves or MOST_MOVES
    first_stage = moves or int(_FIRST_STAGE * most)
    by_model = Explorer(arena, Model(arena.seats))
    first = by_model.learn(most, moves or LEAST_MOVES, _SELDOM_AIMED_AT)
    effort = _judges_effort(first, arena.games_finished)
    is_short = RegretLearner(arena).suits_the_game()
    by_regret = RegretLearner(arena)
    by_results = Explorer(arena, Results(arena.seats))

    attempts: list[tuple[bool, Explorer | RegretLearner, int]] = [
        (is_short, by_regret, first_stage),
        (first.moves < first_stage, by_model, first_stage),
        (is_short and first_stage < most, by_regret, most),
        (not is_short, by_results, most),
    ]
    later = (learner.learn(stage) for applies, learner, stage in attempts if applies)
    judged = []
    for lesson in chain([first], later):
        is_known = lesson.seldom <= _SELDOM_ALLOWED
        can_see = arena.games_finished and (is_short or arena.has_varied)
        verdict = Verdict()
        if can_see and (is_known or moves):  # Any other player is refused as it is.
            verdict = judge(arena, lesson.policy, effort, is_short)
        if is_known and verdict.gain <= _NOISE * verdict.error:
            return lesson, verdict
        judged.append((lesson, verdict))
    # The judge too learns little of views that are seldom seen, so those players come last.
    return min(judged, key=lambda pair: (pair[0].seldom > _SELDOM_ALLOWED, pair[1].gain))


def _judges_effort(first: Lesson, games: int) -> int:
    fewest, most = _JUDGES_MOVES
    game_length = first.moves // max(games, 1)
    return min(max(fewest, first.moves, _JUDGES_GAMES * game_length), most)


def _doubt(arena: Arena, lesson: Lesson, verdict: Verdict) -> str | None:
    """Say why a player may be unsound, and what to try."""
    if not arena.games_finished:
        return f"no game has ended within {LONGEST_GAME:,} moves; see that random play can end one"
    if lesson.seldom > _SELDOM_ALLOWED:
        return (
            f"{lesson.seldom:.0%} of the learner's decisions still rest on views that it seldom "
            f"saw, among {len(lesson.table):,}; use a coarser view, with fewer or rounded numbers"
        )
    if verdict.gain == inf:
        return (
            "nearly every game has ended alike, so nothing shows which moves are good; "
            "give payoffs for coming close, or learn an easier game"
        )
    if verdict.is_worse_than_random and (arena.seats == 1 or verdict.share <= _GAIN_ALLOWED):
        return (
            "random play does better than the player, so it needs to mix its moves, which is "
            "learned only against an opponent; where one view comes twice in a game, put into it "
            "what tells the two apart"
        )
    if verdict.share > _GAIN_ALLOWED:
        return (
            f"an opponent that was trained against the player gains {100 * verdict.share:.0f} "
            "points; put into the view all that a player knows and needs, such as the score, or "
            "learn a shorter game, such as one round, since bluffs are learned only in short ones"
        )
    return None
