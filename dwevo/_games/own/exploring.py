"""Learning by playing whole games: mostly the best action so far, and now and then any other."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from dwevo._games.own.arena import ENOUGH_TRIES, LONGEST_GAME, Arena, Frozen, Lesson
from dwevo._games.own.experience import Experience
from dwevo._games.own.learned import Row, Situation

_BATCH = 5000  # Moves between updates, at first. Later it is a share of all the moves so far.
_GROWTH = 0.1
_EXPLORING = 0.2  # The share of decisions that are made at random.


class Explorer:
    """The player in every seat, or in one seat against a frozen player.

    A frozen player's moves are then just more chance, so what "comes next" is one's own next view.
    For the first half of its moves, an attacker takes the frozen player's action for the best, and
    so finds what that player could do better, without having to learn the whole game afresh.
    """

    def __init__(self, arena: Arena, experience: Experience, frozen: Frozen | None = None) -> None:
        self._arena = arena
        self._experience = experience
        self._frozen = frozen
        self._playing = self._play_for_ever()
        self._moves = 0
        self._imitates = False
        self._decisions = 0  # In this batch, with more than one action.
        self._seldom_decisions = 0

    def learn(self, most: int, least: int = 0, seldom_aimed_at: float = -1) -> Lesson:
        """Play up to `most` moves. After `least`, stop once views are seldom new."""
        while self._moves < most:
            batch = max(_BATCH, int(self._moves * _GROWTH))
            if self._moves + 2 * batch > most:  # A short last batch would say little of the views.
                batch = most - self._moves
            self._imitates = self._frozen is not None and 2 * self._moves < most
            self._decisions = 0
            self._seldom_decisions = 0
            self._moves += sum(islice(self._playing, batch))
            self._experience.update(self._arena.usual_payoff)
            has_seen_enough = self._arena.games_finished and self._seldom <= seldom_aimed_at
            if self._moves >= least and has_seen_enough:
                break
        rows = tuple(self._rows())
        return Lesson(rows, ((1.0,),) * len(rows), self._moves, self._seldom)

    @property
    def _seldom(self) -> float:
        return self._seldom_decisions / max(self._decisions, 1)

    def _play_for_ever(self) -> Iterator[int]:
        """Play game after game, and yield 1 after each move."""
        arena = self._arena
        while True:
            state = arena.game.start()
            made: list[int] = []
            for _ in range(LONGEST_GAME):
                if state.is_over:
                    break
                actions = arena.actions(state)
                action = self._decide(arena.situation(state), actions, made) if actions else None
                state = arena.play(state, action)
                yield 1
            self._experience.record(made, arena.payoffs(state) if state.is_over else None)

    def _decide(self, situation: Situation, actions: Sequence[Any], made: list[int]) -> Any:
        seat, _ = situation
        if self._frozen and seat != self._frozen.attacker:
            return self._arena.choice_of(self._frozen.policy, situation, actions)
        choices = self._experience.choices(situation, actions)
        if self._frozen and self._imitates and self._arena.rng.random() >= _EXPLORING:
            action = self._arena.choice_of(self._frozen.policy, situation, actions)
        else:
            action = actions[choices.index(self._pick(choices))]
        made.append(choices[actions.index(action)])
        return action

    def _pick(self, choices: list[int]) -> int:
        if len(choices) == 1:
            return choices[0]
        self._decisions += 1
        if min(map(self._experience.tries.__getitem__, choices)) < ENOUGH_TRIES:
            self._seldom_decisions += 1

        rng = self._arena.rng
        worths = self._experience.worths
        explores = self._imitates or rng.random() < _EXPLORING
        if explores or not all(map(worths.__contains__, choices)):
            return rng.choice(choices)
        best = max(map(worths.__getitem__, choices))
        # Until some game has gone well, many choices tie, and the first would find nothing.
        return rng.choice([choice for choice in choices if worths[choice] == best])

    def _rows(self) -> Iterator[Row]:
        experience = self._experience
        for (seat, seen), view in experience.views.items():
            choices = experience.choices_in[view]
            visits = sum(experience.tries[choice] for choice in choices.values())
            tried = [
                (a, experience.mean_payoff(c)) for a, c in choices.items() if c in experience.worths
            ]
            if tried:
                yield seat, seen, visits, tuple(sorted(tried, key=lambda pair: -pair[1]))
