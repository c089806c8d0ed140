"""Learning a game by playing it against itself, in whichever way its judge finds soundest.

No one way suits every game. A model (`experience.py`) learns long games from few moves, but never
mixes, and trusts the view. Regret (`regret.py`) is right with hidden information, but only short
games allow it. Plain results serve a long game whose views forget. `judge.py` measures each player.
"""

from __future__ import annotations

import warnings
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from math import inf
from typing import Any, NamedTuple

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
# Gains of a trained opponent, as shares of the range of the payoffs.
_GAIN_OF_NO_ACCOUNT = 0.001
_GAIN_AIMED_AT = 0.01
_GAIN_FROM_NOISE = 0.02  # A model that gives more away is wrong, and not just short of moves.
_GAIN_ALLOWED = 0.05
# The judge trains each kind of reply on so many games, within these bounds on its moves.
_JUDGES_GAMES = 4000
_JUDGES_MOVES = (60_000, 400_000)


class _Judged(NamedTuple):
    lesson: Lesson
    verdict: Verdict

    @property
    def rank(self) -> tuple[bool, float]:
        """The best is least. The judge too learns little of views that are seldom seen."""
        return self.lesson.seldom > _SELDOM_ALLOWED, self.verdict.gain

    @property
    def is_settled(self) -> bool:
        """Whether the judge has found nothing that chance would not explain."""
        return self.rank <= (False, max(2 * self.verdict.error, _GAIN_OF_NO_ACCOUNT))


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
        learns until a trained opponent gains little, from up to 1,000,000 in each way.

    Raises
    ------
    BadInput
        If `moves` is not given, and a trained opponent gains over 5 points, or much of the play
        rests on views that were seldom seen.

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
        lesson, verdict = min(_Search(arena, moves).players(), key=lambda judged: judged.rank)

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
        exploitability=verdict.gain if verdict.gain < inf else None,
        _mixes=tuple(mix for _, mix in rows),
        _has_payoffs=arena.has_payoffs,
    )


class _Search:
    """Players from each way of learning in turn, until one leaves little to gain."""

    def __init__(self, arena: Arena, moves: int | None) -> None:
        self._arena = arena
        self._moves = moves
        self._most = moves or MOST_MOVES
        self._by_model = Explorer(arena, Model(arena.seats))
        self._first = self._by_model.learn(self._most, moves or LEAST_MOVES, _SELDOM_AIMED_AT)

        fewest, greatest = _JUDGES_MOVES
        game_length = self._first.moves // max(arena.games_finished, 1)
        self._effort = min(max(fewest, self._first.moves, _JUDGES_GAMES * game_length), greatest)
        self._is_short = RegretLearner(arena).suits_the_game()

    def players(self) -> Iterator[_Judged]:
        first_stage = int(_FIRST_STAGE * self._most)
        player = self._judged(self._first)
        yield player
        may_go_on = self._moves is None and self._first.moves < first_stage
        if may_go_on and not player.is_settled and player.verdict.gain < _GAIN_FROM_NOISE:
            player = self._judged(self._by_model.learn(first_stage))
            yield player

        if self._is_short and not player.is_settled:
            by_regret = RegretLearner(self._arena)
            for stage in [self._most] if self._moves else [first_stage, self._most]:
                player = self._judged(by_regret.learn(stage))
                yield player
                if player.rank <= (False, _GAIN_AIMED_AT):
                    return
        is_wrong = _GAIN_FROM_NOISE < player.verdict.gain < inf
        is_blind = self._arena.games_finished > 0 and not self._arena.has_varied
        if not self._is_short and (is_wrong or is_blind):
            by_results = Explorer(self._arena, Results(self._arena.seats))
            yield self._judged(by_results.learn(self._most))

    def _judged(self, lesson: Lesson) -> _Judged:
        """Judge a player, unless the judge could see nothing, or it would be refused anyway."""
        is_refused = self._moves is None and lesson.seldom > _SELDOM_ALLOWED
        can_see = self._arena.games_finished > 0 and (self._is_short or self._arena.has_varied)
        if is_refused or not can_see:
            return _Judged(lesson, Verdict(inf, 0))
        return _Judged(lesson, judge(self._arena, lesson.policy, self._effort, self._is_short))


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
    if verdict.gain > _GAIN_ALLOWED:
        return (
            f"an opponent that was trained against the player gains {100 * verdict.gain:.0f} "
            "points; put into the view all that a player knows and needs, such as the score, or "
            "learn a shorter game, such as one round, since bluffs are learned only in short ones"
        )
    return None
