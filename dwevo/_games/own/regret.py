"""Learning by regret: Monte Carlo counterfactual regret minimisation, with external sampling.

One seat tries each of its actions, while chance and the other seats are sampled. Each view adds up
how much better each action did than its mix, and then plays in proportion to the positive sums. It
is the average of those mixes that tends to an equilibrium, with later rounds weighing more
(Lanctot and others, 2009). That is proven for two players, a zero sum and perfect recall; elsewhere
only the judge can say. Trying every action at every decision costs too much in a long game.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from dwevo._games.own.arena import ENOUGH_TRIES, Arena, Frozen, Lesson, require_few_choices
from dwevo._games.own.learned import Mix, Situation, drawn_from
from dwevo._games.protocol import State

_TRIAL_ROUNDS = 20
_MOVES_IN_A_ROUND = 500  # On average, for one seat, at the most.
_DEEPEST = 200  # Of one seat's own decisions in a game, each of which is a call within the last.
_LEFT_OVER = 0.03  # Of the likeliest action's probability. What is rarer remains from early rounds.


class _OutOfMoves(Exception):
    pass


def _sums() -> defaultdict[Any, float]:
    return defaultdict(float)


@dataclass
class _View:
    """Sums over the rounds, each weighted by its number."""

    visits: int = 0
    regrets: defaultdict[Any, float] = field(default_factory=_sums)
    played: defaultdict[Any, float] = field(default_factory=_sums)
    paid: defaultdict[Any, float] = field(default_factory=_sums)
    tried: defaultdict[Any, float] = field(default_factory=_sums)

    def mix(self, actions: Sequence[Any]) -> Mix:
        positive = [max(self.regrets[action], 0) for action in actions]
        total = sum(positive)
        if not total:
            return dict.fromkeys(actions, 1 / len(actions))
        return {action: regret / total for action, regret in zip(actions, positive, strict=True)}


class RegretLearner:
    """The player in every seat, or in one seat against a frozen player."""

    def __init__(self, arena: Arena, frozen: Frozen | None = None) -> None:
        self._arena = arena
        self._frozen = frozen
        self._seats = [frozen.attacker] if frozen else range(arena.seats)
        self._views: defaultdict[Situation, _View] = defaultdict(_View)
        self._round = 0
        self._moves = 0
        self._most_moves = 0
        self._decisions = 0.0  # Weighted as the sums are.
        self._seldom_decisions = 0.0

    def suits_the_game(self) -> bool:
        """Try some rounds, and return whether they are short enough to have many."""
        self._most_moves = _TRIAL_ROUNDS * _MOVES_IN_A_ROUND * len(self._seats)
        with suppress(_OutOfMoves):
            for _ in range(_TRIAL_ROUNDS):
                self._play_a_round()
            return True
        return False

    def learn(self, most: int) -> Lesson:
        """Go on up to `most` moves in all."""
        self._most_moves = most
        with suppress(_OutOfMoves):
            while True:
                self._play_a_round()
        rows = []
        mixes = []
        for (seat, seen), view in self._views.items():
            if view.tried:
                mix = self._final_mix(view)
                ranked = tuple((action, view.paid[action] / view.tried[action]) for action in mix)
                rows.append((seat, seen, view.visits, ranked))
                mixes.append(tuple(mix.values()))
        seldom = self._seldom_decisions / max(self._decisions, 1)
        return Lesson(tuple(rows), tuple(mixes), self._moves, seldom)

    def _play_a_round(self) -> None:
        self._round += 1
        for seat in self._seats:
            self._worth(self._arena.game.start(), seat, depth=0)
        require_few_choices(2 * len(self._views))

    def _worth(self, state: State, seat: int, depth: int) -> float:
        """Sample the game up to the seat's next decision, and try each of its actions there."""
        while not state.is_over and depth < _DEEPEST:
            actions = self._arena.actions(state)
            situation = self._arena.situation(state) if len(actions) > 1 else None
            if situation is None:
                state = self._play(state, actions[0] if actions else None)
            elif situation[0] != seat:
                state = self._play(state, self._others_choice(situation, actions))
            else:
                worths = self._worths(state, actions, seat, depth + 1)
                return self._add_regrets(self._views[situation], worths)
        return self._arena.payoffs(state)[seat]

    def _worths(self, state: State, actions: Sequence[Any], seat: int, depth: int) -> Mix:
        """Every action meets the same dice, so that a rare prize does not pass for its merit."""
        worths = {}
        for action in actions[:-1]:
            with self._arena.same_dice_afterwards():
                worths[action] = self._worth(self._play(state, action), seat, depth)
        worths[actions[-1]] = self._worth(self._play(state, actions[-1]), seat, depth)
        return worths

    def _play(self, state: State, action: Any) -> State:
        if self._moves >= self._most_moves:
            raise _OutOfMoves
        self._moves += 1
        return self._arena.play(state, action)

    def _others_choice(self, situation: Situation, actions: Sequence[Any]) -> Any:
        if self._frozen:
            return self._arena.choice_of(self._frozen.policy, situation, actions)
        # A seat comes here as often as its own play brings it, which is how the average must weigh.
        view = self._views[situation]
        mix = view.mix(actions)
        for action, share in mix.items():
            view.played[action] += self._round * share
        return drawn_from(mix, self._arena.rng.random())

    def _add_regrets(self, view: _View, worths: dict[Any, float]) -> float:
        mix = view.mix(list(worths))
        expected = sum(mix[action] * worth for action, worth in worths.items())
        for action, worth in worths.items():
            view.regrets[action] += self._round * (worth - expected)
            view.paid[action] += self._round * worth
            view.tried[action] += self._round
        view.visits += 1
        self._decisions += self._round
        if view.visits <= ENOUGH_TRIES:
            self._seldom_decisions += self._round
        return expected

    def _final_mix(self, view: _View) -> Mix:
        """Return the average mix, the likeliest first. With no rival, one action is best."""
        ranked = sorted(view.tried, key=lambda a: (view.played[a], view.regrets[a]), reverse=True)
        likeliest = view.played[ranked[0]]
        if not likeliest:
            return {action: float(action is ranked[0]) for action in ranked}
        kept = {a: view.played[a] for a in ranked if view.played[a] >= _LEFT_OVER * likeliest}
        return {action: kept.get(action, 0) / sum(kept.values()) for action in ranked}
