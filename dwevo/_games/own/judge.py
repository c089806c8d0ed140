"""Judging a player: freeze it, learn replies to it in each seat, and measure what they gain.

Each seat gets two replies. A model is sharp in long games, but blind to what a view forgets, so the
other goes by real results. Every reply is measured in fresh games, beside the player itself. They
share a game up to the first move on which they differ, so a reply that agrees adds no noise.
"""

from __future__ import annotations

from collections.abc import Mapping
from math import hypot
from typing import NamedTuple

from dwevo._games.common.means import Sample
from dwevo._games.own.arena import ENOUGH_TRIES, LONGEST_GAME, Arena, Frozen, Lesson, Policy
from dwevo._games.own.experience import Model, Results
from dwevo._games.own.exploring import Explorer
from dwevo._games.own.learned import Mix, Situation
from dwevo._games.own.regret import RegretLearner
from dwevo._games.protocol import State

_GAMES_IN_A_BATCH = 1000
_ERROR_AIMED_AT = 0.003  # Of the range of the payoffs.
_MOST_MEASURING = 400_000  # Moves.


class Verdict(NamedTuple):
    """What the best replies gain, averaged over the seats, as shares of the payoffs' range."""

    gain: float
    error: float  # The standard error.


class _Reply(NamedTuple):
    seat: int
    policy: Policy  # For all the seats.


def judge(arena: Arena, player: Policy, effort: int, is_short: bool) -> Verdict:
    """`effort` is the moves for each kind of reply. Regret attacks only if the game `is_short`."""
    replies = []
    moves = effort // arena.seats
    for seat in range(arena.seats):
        frozen = Frozen(player, seat)
        by_results = (
            RegretLearner(arena, frozen)
            if is_short
            else Explorer(arena, Results(arena.seats), frozen)
        )
        for learner in (Explorer(arena, Model(arena.seats), frozen), by_results):
            replies.append(_Reply(seat, {**player, **_well_tried(learner.learn(moves))}))

    gains = [Sample()] * len(replies)
    last_move = arena.moves + _MOST_MEASURING
    while arena.moves < last_move:
        more = _gains_in_one_game(arena, player, replies)
        gains = [so_far.joined(Sample(1, gain)) for so_far, gain in zip(gains, more, strict=True)]
        is_time_to_look = gains[0].size % _GAMES_IN_A_BATCH == 0
        if is_time_to_look and _is_settled(_verdict(arena, replies, gains)):
            break
    return _verdict(arena, replies, gains)


def _is_settled(verdict: Verdict) -> bool:
    """A large gain need not be known as closely as a small one."""
    return verdict.error <= max(_ERROR_AIMED_AT, min(verdict.gain / 30, 2 * _ERROR_AIMED_AT))


def _well_tried(lesson: Lesson) -> Mapping[Situation, Mix]:
    """Where a reply has seen little, it does better to play as the player does."""
    policy = lesson.policy
    return {
        (seat, seen): policy[seat, seen]
        for seat, seen, visits, ranked in lesson.table
        if visits >= ENOUGH_TRIES
    }


def _gains_in_one_game(arena: Arena, player: Policy, replies: list[_Reply]) -> list[float]:
    """Let the player meet itself, and each reply play on from where it would do otherwise."""
    own_payoffs: dict[int, float] = {}
    state = arena.game.start()
    for _ in range(LONGEST_GAME):
        if state.is_over:
            break
        actions = arena.actions(state)
        action = actions[0] if actions else None
        if len(actions) > 1:
            situation = arena.situation(state)
            action = arena.choice_of(player, situation, actions)
            for at, reply in enumerate(replies):
                may_differ = reply.policy.get(situation) is not player.get(situation)
                if at in own_payoffs or not may_differ:
                    continue
                other = arena.choice_of(reply.policy, situation, actions)
                if other != action:
                    own_payoffs[at] = _payoff(arena, arena.play(state, other), reply)
        state = arena.play(state, action)

    payoffs = arena.payoffs(state)
    seats = [reply.seat for reply in replies]
    return [own_payoffs.get(at, payoffs[seat]) - payoffs[seat] for at, seat in enumerate(seats)]


def _payoff(arena: Arena, state: State, reply: _Reply) -> float:
    for _ in range(LONGEST_GAME):
        if state.is_over:
            break
        actions = arena.actions(state)
        action = actions[0] if actions else None
        if len(actions) > 1:
            action = arena.choice_of(reply.policy, arena.situation(state), actions)
        state = arena.play(state, action)
    return arena.payoffs(state)[reply.seat]


def _verdict(arena: Arena, replies: list[_Reply], gains: list[Sample]) -> Verdict:
    best = [
        max(
            (gain for reply, gain in zip(replies, gains, strict=True) if reply.seat == seat),
            key=lambda gain: gain.mean,
        )
        for seat in range(arena.seats)
    ]
    scale = arena.seats * ((arena.most - arena.least) or 1)
    gain = sum(max(gain.mean, 0) for gain in best)  # The player itself is a reply that gains 0.
    return Verdict(gain / scale, hypot(*(gain.error for gain in best)) / scale)
