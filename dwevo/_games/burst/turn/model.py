"""One turn as a problem of its own: what each way of ending it pays, and how to play it.

A *payoff* has an entry for each number of points banked, from 0 (which is also a burst) to the
*reach*, whose entry stands for that many or more. Tables count the points still *missing* from the
reach.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple, Protocol

import numpy as np

from dwevo._games.burst.automaton import BURST
from dwevo._games.burst.rules import BurstState
from dwevo._games.common.legality import checked_face, taken_from
from dwevo._pieces.bag import MAX_DICE, Bag, require_possible
from dwevo._pieces.die import Die, DieLike
from dwevo._support.arguments import listed, whole

TIE = 1e-13  # Banking wins a tie, and rounding must not break one.


class Policy(NamedTuple):
    reach: int
    # [sub-bag, phase, missing // 8]: bit missing % 8 says to bank. One sub-bag stands for all.
    bits: np.ndarray
    share: float = 1.0  # How often a set bit is obeyed.

    def banks(self, sub_bag: int, phase: int, points: int) -> bool:
        byte, bit = divmod(max(self.reach - points, 0), 8)
        return bool(self.bits[min(sub_bag, len(self.bits) - 1), phase, byte] >> bit & 1)


class Moment(NamedTuple):
    """A point in a turn, at which some of the dice that are out may be unknown."""

    phase: int
    points: int
    can_bank: bool
    bag: Bag  # Less the known dice only.
    known: tuple[Die, ...]
    unknown: tuple[int, ...]  # The faces that the others showed.
    dice_to_roll: int


class Turn(Protocol):
    size: int  # Sub-bags times phases: the cost of a pass, for each point of reach.
    most_points: float
    can_sketch: bool  # Whether to leave out rare paths: there are many, and scoring is not rare.

    def number(self, out: Iterable[Die]) -> int:
        """Where a policy keeps the sub-bag that lacks these dice."""

    def first_choices(self, phase: int) -> list[tuple[int, int]]:
        """The fullest sub-bags in which a roll can end in `phase`, each with its fewest points."""

    def best(self, payoff: np.ndarray) -> tuple[float, Policy]:
        """The highest expected payoff of a whole turn, and how to get it."""

    def roll_values(self, payoff: np.ndarray, policy: Policy | None) -> Callable[[Moment], float]:
        """The expected payoff of rolling at any moment, and then playing `policy`, or the best."""

    def outcomes(self, policy: Policy, cap: int, floor: float = 0) -> np.ndarray:
        """The chance of banking each total up to `cap`. Paths rarer than `floor` may be lost."""


def moment_of(state: BurstState, faces: Iterable[int | tuple[DieLike, int]] = ()) -> Moment:
    """Where the turn stands after further dice: each a face, or a pair of a die and its face."""
    game, automaton = state.game, state.game._automaton
    state._require_open()
    phase, points, bag, in_hand = state._phase, state.turn_total, state.bag, state._in_hand
    known, unknown = [die for die, _ in state.rolls], []
    shown = listed(faces, "faces", MAX_DICE)
    for roll in shown:
        if isinstance(roll, tuple | list) and len(roll) == 2:
            place = taken_from(bag, roll[0], game.bag, "drawn dice stay out")
            known.append(bag[place])
            face, bag = checked_face(bag[place], roll[1]), bag._less(place)
        else:
            unknown.append(face := whole(roll, "a face"))
        require_possible(bag, unknown)
        in_hand += 1
        is_empty = len(bag) == len(unknown)
        ends_roll = in_hand == game.handful or is_empty
        phase, points = automaton.step[phase][ends_roll][face > 0], points + face
        if phase == BURST or (is_empty and not game.replace):
            how = "burst" if phase == BURST else "empty the bag"
            raise ValueError(
                f"these rolls {how}, so the turn is over and nothing is left to decide"
            )
        if ends_roll:
            in_hand = 0
            if game.replace:
                bag, unknown = game.bag, []
    if game.replace and unknown:
        raise ValueError(f"a roll is {game.handful} dice; give all its faces, or name its dice")
    can_bank = bool(state.rolls or shown) and not in_hand and automaton.can_bank[phase]
    to_roll = min(game.handful - in_hand, len(bag) - len(unknown))
    return Moment(phase, points, can_bank, bag, tuple(known), tuple(unknown), to_roll)
