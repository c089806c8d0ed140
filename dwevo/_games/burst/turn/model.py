"""One turn as a problem of its own: what each way of ending it pays, and how to play it.

A *payoff* has an entry for each number of points banked, from 0 (which is also a burst) to the
*reach*, whose entry stands for that many or more. Tables count the points still *missing* from the
reach.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np

from dwevo._games.burst.rules import BurstState, current_phase, dice_in_hand, require_open
from dwevo._games.common.legality import taken_from
from dwevo._pieces.bag import Bag, less
from dwevo._pieces.die import Die, DieLike
from dwevo._pieces.matching import dice_showing
from dwevo._pieces.several import MAX_DICE
from dwevo._support.arguments import listed, whole
from dwevo._support.errors import BadInput
from dwevo._support.jit import inlined

Roll: TypeAlias = int | tuple[DieLike, int]
"""One die of a turn in burst: its face alone, or the die and its face."""

TIE = 1e-13  # Banking wins a tie, and rounding must not break one.


class Policy(NamedTuple):
    reach: int
    # [sub-bag, phase, missing // 8]: bit missing % 8 says to bank. One sub-bag stands for all.
    bits: np.ndarray
    share: float = 1.0  # How often a set bit is obeyed.

    def banks(self, sub_bag: int, phase: int, points: int) -> bool:
        row = min(sub_bag, len(self.bits) - 1)
        return bool(_bank_bit(self.bits, row, phase, max(self.reach - points, 0)))


def always_banking(reach: int, sub_bags: int, phases: int) -> Policy:
    """Return a policy with every bit set, for a pass to clear those where rolling is better."""
    return Policy(reach, np.full((sub_bags, phases, reach // 8 + 1), 0xFF, np.uint8))


def _bank_bit(bits: np.ndarray, row: int, phase: int, missing: int) -> int:
    byte = bits[row, phase, missing >> 3]
    return (byte >> (missing & 7)) & 1


bank_bit = inlined(_bank_bit)  # The same look-up, for kernels.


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
        """Return where a policy keeps the sub-bag that lacks these dice."""

    def require_room(self, reach: int, threads: int = 0) -> None:
        """Refuse a reach that is past the limits, or past the memory that these threads have."""

    def first_choices(self, phase: int) -> list[tuple[int, int]]:
        """List the fullest sub-bags in which a roll can end in `phase`, with their least points."""

    def best(self, payoff: np.ndarray) -> tuple[float, Policy]:
        """Return the highest expected payoff of a whole turn, and how to get it."""

    def roll_values(self, payoff: np.ndarray, policy: Policy | None) -> Callable[[Moment], float]:
        """Return a function for the payoff of rolling, and then playing `policy` or the best."""

    def outcomes(self, policy: Policy, cap: int, floor: float = 0) -> np.ndarray:
        """Return the chance of banking each total up to `cap`. Paths under `floor` may be lost."""


def moment_after(state: BurstState, faces: Iterable[Roll] = ()) -> Moment:
    """Return where the turn stands after further dice: each a face, or a die and its face.

    The rules replay them. Any dice that could show the bare faces stand in for the unknown ones.
    """
    require_open(state)
    game = state.game
    pending = listed(faces, "faces", MAX_DICE)
    bag = state.bag
    known = [die for die, _ in state.rolls]
    unknown: list[int] = []
    while pending:
        out_together = state.dice_to_roll if game.replace else len(pending)
        rolls = [_die_and_face(roll) for roll in pending[:out_together]]
        del pending[:out_together]

        for named in (key for key, _ in rolls if key is not None):
            place = taken_from(bag, named, game.bag, "drawn dice stay out")
            known.append(bag[place])
            bag = less(bag, place)
        unknown = [face for key, face in rolls if key is None]
        stand_ins = iter(dice_showing(bag, unknown))

        for key, face in rolls:
            state = state.roll(next(stand_ins) if key is None else key, face)
            if not state.rolls:
                how = "burst" if state.just_burst else "empty the bag"
                raise BadInput(
                    f"these rolls {how}, so the turn is over and nothing is left to decide"
                )
        if game.replace and not dice_in_hand(state):
            bag = game.bag
            unknown = []

    if game.replace and unknown:
        raise BadInput(f"a roll is {game.handful} dice; give all its faces, or name its dice")
    return Moment(
        phase=current_phase(state),
        points=state.turn_total,
        can_bank="bank" in state.actions(),
        bag=bag,
        known=tuple(known),
        unknown=tuple(unknown),
        dice_to_roll=state.dice_to_roll,
    )


def _die_and_face(roll: Any) -> tuple[DieLike | None, int]:
    if isinstance(roll, tuple | list) and len(roll) == 2:
        die, face = roll
        return die, whole(face, "a face")
    return None, whole(roll, "a face")
