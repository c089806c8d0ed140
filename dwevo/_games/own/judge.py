"""Judging a player: freeze it, find replies to it in each seat, and measure what they gain.

Each seat gets three replies. A model is sharp in long games, but blind to what a view forgets, so
the second goes by real results. Neither mixes, so the third is random play. Every reply is measured
in fresh games, beside the player itself. They share a game up to the first move on which they
differ, and its dice after that, so that luck cancels as far as it can.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import hypot, inf
from typing import Any, NamedTuple

from dwevo._games.common.means import Sample
from dwevo._games.own.arena import ENOUGH_TRIES, LONGEST_GAME, Arena, Frozen, Policy
from dwevo._games.own.experience import Model, Results
from dwevo._games.own.exploring import Explorer
from dwevo._games.own.regret import RegretLearner
from dwevo._games.protocol import State

_MOST_GAMES = 15_000
_TRIAL_GAMES = 1000  # Random play costs the most to measure, so it stops here if it plainly loses.
_MOST_MEASURING = 400_000  # Moves.
_BEYOND_DOUBT = 4  # Standard errors.


class Verdict(NamedTuple):
    """What the best replies gain, averaged over the seats."""

    gain: float = inf
    error: float = 0  # The standard error.
    share: float = inf  # The gain, over the range of the payoffs in their games and the player's.
    is_worse_than_random: bool = False


@dataclass
class _Reply:
    seat: int
    policy: Policy | None  # None is random play.
    gains: Sample = field(default_factory=Sample)
    payoffs: set[float] = field(default_factory=set)

    def choice(self, arena: Arena, player: Policy, state: State, actions: Sequence[Any]) -> Any:
        situation = arena.situation(state)
        if self.policy is None and state.player == self.seat:
            return arena.rng.choice(actions)
        return arena.choice_of(self.policy or player, situation, actions)

    def plainly_loses(self) -> bool:
        return self.gains.mean < -_BEYOND_DOUBT * self.gains.error


def judge(arena: Arena, player: Policy, effort: int, is_short: bool) -> Verdict:
    """`effort` is the moves for each kind of reply. Regret attacks only if the game `is_short`."""
    replies = []
    for seat in range(arena.seats):
        frozen = Frozen(player, seat)
        by_model = Explorer(arena, Model(arena.seats), frozen)
        by_results = Explorer(arena, Results(arena.seats), frozen)
        for learner in (by_model, RegretLearner(arena, frozen) if is_short else by_results):
            lesson = learner.learn(effort // arena.seats)
            # Where a reply has seen little, it does better to play as the player does.
            known = {(at, seen) for at, seen, visits, _ in lesson.table if visits >= ENOUGH_TRIES}
            changes = {where: mix for where, mix in lesson.policy.items() if where in known}
            replies.append(_Reply(seat, {**player, **changes}))
        replies.append(_Reply(seat, None))

    last_move = arena.moves + _MOST_MEASURING
    for games in range(_MOST_GAMES):
        if games == _TRIAL_GAMES:
            replies = [reply for reply in replies if reply.policy or not reply.plainly_loses()]
        _measure_in_one_game(arena, player, replies)
        if arena.moves >= last_move:
            break
    return _verdict(replies, arena.seats)


def _measure_in_one_game(arena: Arena, player: Policy, replies: list[_Reply]) -> None:
    """Let the player meet itself, and each reply play on from where it would do otherwise."""
    endings: dict[int, State] = {}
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
                agrees = reply.policy and reply.policy.get(situation) is player.get(situation)
                if at in endings or agrees or reply.seat != state.player:
                    continue
                other = reply.choice(arena, player, state, actions)
                if other != action:
                    with arena.same_dice_afterwards():
                        endings[at] = _played_out(arena, player, arena.play(state, other), reply)
        state = arena.play(state, action)

    players_payoffs = arena.payoffs(state)
    for at, reply in enumerate(replies):
        payoffs = arena.payoffs(endings[at]) if at in endings else players_payoffs
        gain = payoffs[reply.seat] - players_payoffs[reply.seat]
        reply.gains = reply.gains.joined(Sample(1, gain))
        reply.payoffs.update(payoffs, players_payoffs)


def _played_out(arena: Arena, player: Policy, state: State, reply: _Reply) -> State:
    for _ in range(LONGEST_GAME):
        if state.is_over:
            break
        actions = arena.actions(state)
        action = actions[0] if actions else None
        if len(actions) > 1:
            action = reply.choice(arena, player, state, actions)
        state = arena.play(state, action)
    return state


def _verdict(replies: list[_Reply], seats: int) -> Verdict:
    replies = sorted(replies, key=lambda reply: reply.gains.mean)
    best_by_seat = {reply.seat: reply for reply in replies}
    best = [reply for reply in best_by_seat.values() if reply.gains.mean > 0]
    gain = sum(reply.gains.mean for reply in best) / seats
    error = hypot(*(reply.gains.error for reply in best)) / seats
    paid = [payoff for reply in best for payoff in reply.payoffs]
    share = gain / (max(paid) - min(paid)) if best else 0.0
    by_chance = [reply.gains for reply in replies if reply.policy is None]
    is_beaten = any(gains.mean > _BEYOND_DOUBT * gains.error for gains in by_chance)
    return Verdict(gain, error, share, is_beaten)
