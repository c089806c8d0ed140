"""A game as its learners and their judge see it: through a view, with its payoffs and its dice."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from tqdm import tqdm

from dwevo._games import any_game
from dwevo._games.any_game import Payoffs
from dwevo._games.common.strategies import random_play
from dwevo._games.own.learned import Mix, Row, Situation, among, drawn_from, looked_at, mixes_of
from dwevo._games.protocol import Game, State
from dwevo._support.arguments import whole
from dwevo._support.errors import BadInput
from dwevo._support.randomness import Seed, generator

LONGEST_GAME = 10_000  # Moves, after which a game is given up.
ENOUGH_TRIES = 10  # A view is seldom seen until each of its actions has had so many.
MAX_CHOICES = 2_000_000  # Actions in all the views together. That is about 1 GB.
_ENOUGH_RESULTS = 100
_TRIAL_MOVES = 1000
_MOVES_IN_A_STEP = 1000  # Of the progress bar.

Policy = Mapping[Situation, Mix]


class Lesson(NamedTuple):
    """What one way of learning has made of a game."""

    table: tuple[Row, ...]
    mixes: tuple[tuple[float, ...], ...]
    moves: int
    seldom: float

    @property
    def policy(self) -> Policy:
        return mixes_of(self.table, self.mixes)


class Frozen(NamedTuple):
    """A player that no longer learns, and sits in every seat but its attacker's."""

    policy: Policy
    attacker: int


class Arena:
    def __init__(self, game: Game, view: Callable[[Any], Hashable], rng: Seed, bar: tqdm) -> None:
        self.seats = any_game.seat_count(game)
        self.game = game
        self._view = view
        self._bar = bar
        self._dice = generator(rng)
        self.rng = Random(int(self._dice.integers(2**63)))  # For the players. It is quicker.
        self.moves = 0
        self.games_finished = 0
        self.has_payoffs = False
        self._results: Counter[Payoffs] = Counter()  # Of the first kinds that came.
        self._paid = 0.0
        self._try_the_rules()

    def _try_the_rules(self) -> None:
        """Play at random with every check, so that later moves can do without."""
        left = _TRIAL_MOVES
        while left:
            start = self.game.start()
            moves = any_game.moves_from(start, [random_play()] * self.seats, self._dice, left)
            left -= len(list(islice(moves, left)))

    @property
    def usual_payoff(self) -> float:
        """The mean of all that has been paid. A game that is given up counts for this."""
        return self._paid / self.games_finished if self.games_finished else 1 / self.seats

    @property
    def has_varied(self) -> bool:
        """Whether enough games have ended in different ways to show which moves are good."""
        commonest = max(self._results.values(), default=0)
        return self.games_finished - commonest >= _ENOUGH_RESULTS

    def situation(self, state: State) -> Situation:
        seat = state.player
        if type(seat) is not int or not 0 <= seat < self.seats:
            seat = whole(seat, "the state's player", 0, self.seats - 1)
        return seat, looked_at(self._view, state)

    def actions(self, state: State) -> tuple[Any, ...]:
        actions = tuple(state.actions())
        try:
            hash(actions)
        except TypeError:
            raise BadInput(
                f"to be learned, actions must be hashable, and {actions!r:.80} are not; "
                "use a tuple in place of a list"
            ) from None
        return actions

    def play(self, state: State, action: Any) -> State:
        self.moves += 1
        if self.moves % _MOVES_IN_A_STEP == 0:
            self._bar.update(_MOVES_IN_A_STEP)
        return state.play(action, self._dice)

    @contextmanager
    def same_dice_afterwards(self) -> Iterator[None]:
        before = self._dice.bit_generator.state
        yield
        self._dice.bit_generator.state = before

    def choice_of(self, policy: Policy, situation: Situation, actions: Sequence[Any]) -> Any:
        if len(actions) == 1:
            return actions[0]
        return drawn_from(among(actions, policy.get(situation, {})), self.rng.random())

    def payoffs(self, last: State) -> Payoffs:
        """Return what each seat gets, and keep count of how the games end."""
        if not last.is_over:
            return (self.usual_payoff,) * self.seats
        payoffs = any_game.stated_payoffs(last, self.seats)
        self.has_payoffs |= payoffs is not None
        if payoffs is None:
            payoffs = any_game.payoffs_by_winner(any_game.winner_of(last, self.seats), self.seats)
        self.games_finished += 1
        if payoffs in self._results or len(self._results) < _ENOUGH_RESULTS:
            self._results[payoffs] += 1
        self._paid += sum(payoffs) / self.seats
        return payoffs


def require_few_choices(count: int) -> None:
    if count > MAX_CHOICES:
        raise BadInput(f"the views have over {MAX_CHOICES:,} actions in all; use a coarser view")
