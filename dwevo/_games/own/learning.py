"""Learning a game by playing it against itself. `experience` explains views and choices."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any

from dwevo._games.any_game import moves_from, seat_count, winner_of
from dwevo._games.own.experience import Experience
from dwevo._games.own.learned import Learned, Row, looked_at
from dwevo._games.protocol import Game, State
from dwevo._support.arguments import function, whole
from dwevo._support.errors import BadInput
from dwevo._support.randomness import Seed, generator
from dwevo._support.work import progress_bar

LEAST_MOVES = 30_000
MOST_MOVES = 1_000_000
MAX_MOVES = 10**8  # With `moves=`.
MAX_CHOICES = 2_000_000  # About 1 GB.
_BATCH = 5000  # Moves between updates, at first. Later it is a share of all the moves so far.
_GROWTH = 0.1
_LONGEST_GAME = 10_000  # Moves, after which a new game is begun.
_EXPLORING = 0.2  # The share of decisions that are made at random.
_ENOUGH_TRIES = 10  # A view is seldom seen until each of its actions has had so many.
# Shares of the decisions that fall in such views. The page on own games has the measurements.
_SELDOM_AIMED_AT = 0.05
_SELDOM_ALLOWED = 0.2


def learn(
    game: Game, view: Callable[[Any], Hashable], rng: Seed = None, *, moves: int | None = None
) -> Learned:
    """Find good play for any game, by playing it against itself. The result is an estimate.

    Parameters
    ----------
    game : Game
        `Burst`, `Auction`, or a game of your own for two or more players.
    view : function
        From a state to what the player looks at, such as a tuple of a few numbers. The seat to
        move is always added. The strategy knows nothing else about a state.
    rng : Seed, optional
        Where chance comes from.
    moves : int, optional
        Stop after so many, and warn if that is too few. By default it learns until little of its
        play rests on views that it seldom saw.

    Raises
    ------
    BadInput
        If `moves` is not given, and 1,000,000 are too few for this view.

    Examples
    --------
    >>> game = dwevo.Burst.draft(target=2, bag=["A", "Z"])
    >>> bot = dwevo.learn(game, view=lambda state: (state.needs, state.turn_total), rng=1)
    >>> far_behind = game.start(scores=(0, 2))
    >>> bot(far_behind.roll("A", 1))
    'roll'
    """
    function(view, "view")
    limit = MOST_MOVES if moves is None else whole(moves, "moves", 1, MAX_MOVES)
    learner = _Learner(game, view, rng)
    self_play = learner.play_for_ever()

    made = 0
    with progress_bar(limit, "moves") as bar:
        while made < limit:
            batch = max(_BATCH, int(made * _GROWTH))
            if made + 2 * batch > limit:  # A short last batch would say little about the views.
                batch = limit - made
            learner.start_batch()
            for _ in islice(self_play, batch):
                bar.update()
            made += batch
            learner.experience.update_chances()
            if moves is None and made >= LEAST_MOVES and learner.is_within(_SELDOM_AIMED_AT):
                break

    if not learner.is_within(_SELDOM_ALLOWED):
        if moves is None:
            raise BadInput(
                f"after {made:,} moves, {learner.doubt()}; use a coarser view, with fewer or "
                "rounded numbers, or give moves= to learn for longer or to take this player anyway"
            )
        advice = "it may play badly, so give more moves or a coarser view"
        warnings.warn(f"after {made:,} moves, {learner.doubt()}; {advice}", stacklevel=2)
    return Learned(view, _table(learner.experience), made, learner.seldom_share())


class _Learner:
    """The player in every seat. It mostly takes the best action so far, and notes what follows."""

    def __init__(self, game: Game, view: Callable[[Any], Hashable], rng: Seed) -> None:
        self._seats = whole(seat_count(game), "the players of a game to learn", 2)
        self._game = game
        self._view = view
        self._dice = generator(rng)
        self._whim = Random(int(self._dice.integers(2**63)))
        self.experience = Experience(self._seats)
        self._last_choice: int | None = None
        self._games_finished = 0
        self._decisions = 0  # In this batch, with more than one action.
        self._seldom_decisions = 0

    def start_batch(self) -> None:
        self._decisions = 0
        self._seldom_decisions = 0

    def seldom_share(self) -> float:
        return self._seldom_decisions / max(self._decisions, 1)

    def is_within(self, share: float) -> bool:
        return self._games_finished > 0 and self.seldom_share() <= share

    def doubt(self) -> str:
        if self._games_finished == 0:
            return f"no game has ended within {_LONGEST_GAME:,} moves"
        return (
            f"{self.seldom_share():.0%} of the learner's decisions still rest on views that it "
            f"seldom saw, among {len(self.experience.views):,}"
        )

    def play_for_ever(self) -> Iterator[None]:
        """Play game after game, and pause after each move."""
        players = [self._decide] * self._seats
        while True:
            start = self._game.start()
            self._last_choice = None
            moves = islice(moves_from(start, players, self._dice), _LONGEST_GAME)
            for _, _, state in moves:
                if state.is_over:
                    self._games_finished += 1
                    self._arrive(self.experience.end(winner_of(state, self._seats)))
                yield
            if start.is_over:
                raise BadInput("this game is over at its start, so there is nothing to learn")

    def _arrive(self, following: int) -> None:
        if self._last_choice is not None:
            self.experience.record(self._last_choice, following)

    def _decide(self, state: State) -> Any:
        experience = self.experience
        seat = int(state.player)
        view = experience.view(seat, looked_at(self._view, state))
        self._arrive(view)

        actions = {experience.choice(view, seat, action): action for action in state.actions()}
        if len(experience.tries) > MAX_CHOICES:
            raise BadInput(
                f"the views have over {MAX_CHOICES:,} actions in all; use a coarser view"
            )
        self._last_choice = self._pick(list(actions))
        return actions[self._last_choice]

    def _pick(self, choices: list[int]) -> int:
        if len(choices) == 1:
            return choices[0]
        tries = self.experience.tries
        fewest_tries = min(tries[choice] for choice in choices)
        self._decisions += 1
        if fewest_tries < _ENOUGH_TRIES:
            self._seldom_decisions += 1

        if fewest_tries == 0 or self._whim.random() < _EXPLORING:
            return self._whim.choice(choices)
        return max(choices, key=self.experience.chances.__getitem__)


def _table(experience: Experience) -> tuple[Row, ...]:
    rows = []
    for (seat, seen), view in experience.views.items():
        choices = experience.choices_in[view]
        visits = sum(experience.tries[choice] for choice in choices.values())
        tried = [
            (action, experience.chances[choice])
            for action, choice in choices.items()
            if experience.tries[choice]
        ]
        tried.sort(key=lambda pair: pair[1], reverse=True)
        if tried:
            rows.append((seat, seen, visits, tuple(tried)))
    with suppress(TypeError):  # Views that have no order stay as they were met.
        rows = sorted(rows, key=lambda row: row[:2])
    return tuple(rows)
