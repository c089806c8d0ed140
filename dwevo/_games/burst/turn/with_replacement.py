"""A turn in which the dice go back after each roll, so that every roll is alike.

The quick solver's chain gives the same values, but stores a link for every total from every state.
These passes store none, which is what lets `best_turn` and `turn_outcomes` reach a million points.
The benchmark's part "passes" compares the two.
"""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from dwevo._games.burst.automaton import BURST
from dwevo._games.burst.rules import Burst, game_automaton
from dwevo._games.burst.turn.model import TIE, Moment, Policy, always_banking, bank_bit
from dwevo._pieces.die import Die
from dwevo._support.jit import kernel


class Rolls(NamedTuple):
    zero_chance: float
    totals: np.ndarray  # Those above 0.
    chances: np.ndarray
    step: np.ndarray  # [phase, the roll scores]
    can_bank: np.ndarray
    order: np.ndarray  # The phases between rolls, most zeros first.


class Returned:
    most_points = math.inf
    can_sketch = False

    def __init__(self, game: Burst) -> None:
        roll = game.bag.total(game.start().dice_to_roll)
        automaton = game_automaton(game)
        totals = [total for total in roll if total]
        order = [number for number, phase in enumerate(automaton.phases) if not phase.scored]
        order.sort(key=lambda number: -automaton.phases[number].zeros)
        self.size = len(automaton.phases)
        self.rolls = Rolls(
            zero_chance=float(roll[0]),
            totals=np.array(totals, np.int64),
            chances=np.array([float(roll[total]) for total in totals]),
            step=np.array([at_end_of_roll for _, at_end_of_roll in automaton.step], np.int64),
            can_bank=np.array(automaton.can_bank),
            order=np.array(order, np.int64),
        )
        # Random play takes half of its chances to bank, and every other policy takes all.
        self.kept = {share: self._chance_to_keep(share) for share in (0.5, 1.0)}

    def number(self, out: Iterable[Die]) -> int:
        return 0

    def require_room(self, reach: int, threads: int = 0) -> None:
        """Any need fits."""

    def first_choices(self, phase: int) -> list[tuple[int, int]]:
        fewest_points = 1 if phase == 0 else 0  # Only a roll that scores leads back to phase 0.
        return [(0, fewest_points)]

    def best(self, payoff: np.ndarray) -> tuple[float, Policy]:
        reach = len(payoff) - 1
        policy = always_banking(reach, sub_bags=1, phases=self.size)
        value, _ = _backward(self.rolls, payoff, self.kept[1.0], policy.bits, True)
        return value, policy

    def roll_values(self, payoff: np.ndarray, policy: Policy | None) -> Callable[[Moment], float]:
        if policy is None:
            _, policy = self.best(payoff)
        _, values = _backward(self.rolls, payoff, self.kept[1.0], policy.bits, False)

        def roll_value(moment: Moment) -> float:
            expected = 0.0
            for total, chance in moment.bag.total(moment.dice_to_roll).items():
                phase = self.rolls.step[moment.phase, int(total > 0)]
                missing = max(policy.reach - moment.points - total, 0)
                value = payoff[0] if phase == BURST else values[missing, phase]
                expected += float(chance) * value
            return expected

        return roll_value

    def outcomes(self, policy: Policy, cap: int, floor: float = 0) -> np.ndarray:
        return _forward(self.rolls, policy, self.kept[policy.share], cap)

    def _chance_to_keep(self, share: float) -> np.ndarray:
        """Return each phase's chance to end by banking, for one who takes `share` of the chances.

        It is a linear system: each phase banks, or flows on by a zero or by a score.
        """
        rolls = self.rolls
        stops = np.where(rolls.can_bank, share, 0.0)
        flows = np.eye(self.size)
        for phase in rolls.order:
            flows[phase, phase] = stops[phase]
            chances = (rolls.zero_chance, rolls.chances.sum())
            for target, chance in zip(rolls.step[phase], chances, strict=True):
                if target != phase:  # Adding up the ways out keeps a tiny one from rounding away.
                    flows[phase, phase] += (1 - stops[phase]) * chance
                if target not in (phase, BURST):
                    flows[phase, target] -= (1 - stops[phase]) * chance
        return np.linalg.solve(flows, stops)


@kernel
def _backward(
    rolls: Rolls, payoff: np.ndarray, kept: np.ndarray, bits: np.ndarray, chooses: bool
) -> tuple[float, np.ndarray]:
    """Return the value of the first roll, and that of every [missing, phase] after it.

        roll[missing, phase] = Σ chance of a total × value[missing - total, the phase after it]
        value = the payoff of banking where the policy banks, and roll elsewhere

    A zero leaves `missing` as it is and adds to the zeros, so phases with more zeros come first.
    """
    reach = len(payoff) - 1
    values = np.zeros((reach + 1, len(kept)))
    for phase in rolls.order:
        values[0, phase] = kept[phase] * payoff[reach] + (1 - kept[phase]) * payoff[0]
    first_roll = 0.0
    for missing in range(1, reach + 1):
        for phase in rolls.order:
            after_zero = rolls.step[phase, 0]
            after_score = rolls.step[phase, 1]
            value_of_a_zero = payoff[0] if after_zero == BURST else values[missing, after_zero]
            value = rolls.zero_chance * value_of_a_zero
            for at, total in enumerate(rolls.totals):
                value += rolls.chances[at] * values[max(missing - total, 0), after_score]
            if phase == 0:
                first_roll = value
            bank = payoff[reach - missing]
            if chooses and bank + TIE < value:
                bits[0, phase, missing >> 3] &= 255 - (1 << (missing & 7))
            banks = rolls.can_bank[phase] and bank_bit(bits, 0, phase, missing) == 1
            values[missing, phase] = bank if banks else value
    return first_roll, values


@kernel
def _forward(rolls: Rolls, policy: Policy, kept: np.ndarray, cap: int) -> np.ndarray:
    """Return the chance of banking each total, with `cap` and above pooled.

    there[points, phase] is the chance of coming there. It banks, or flows on to more points or more
    zeros, so it is complete when its turn comes. At the cap, `kept` says how much survives.
    """
    there = np.zeros((cap + 1, len(kept)))
    banked = np.zeros(cap + 1)
    there[0, 0] = 1
    for points in range(cap):
        missing = max(policy.reach - points, 0)
        for phase in rolls.order[::-1]:
            chance = there[points, phase]
            has_rolled = points > 0 or phase > 0
            if rolls.can_bank[phase] and has_rolled:
                stops = policy.share * bank_bit(policy.bits, 0, phase, missing)
                banked[points] += chance * stops
                chance *= 1 - stops
            after_zero = rolls.step[phase, 0]
            after_score = rolls.step[phase, 1]
            if after_zero == BURST:
                banked[0] += chance * rolls.zero_chance
            else:
                there[points, after_zero] += chance * rolls.zero_chance
            for at, total in enumerate(rolls.totals):
                there[min(points + total, cap), after_score] += chance * rolls.chances[at]
    for phase in rolls.order:
        banked[cap] += there[cap, phase] * kept[phase]
        banked[0] += there[cap, phase] * (1 - kept[phase])
    return banked
