"""What a die does to a turn, stated once as a table for the engine, simulator and solver."""

from functools import cache
from typing import NamedTuple

BURST = -1


class Phase(NamedTuple):
    zeros: int = 0  # Those that count towards a burst.
    scored: bool = False  # Within a handful: a die has shown more than 0.
    after_zero: bool = False  # Kept only where banking depends on it.


class Automaton(NamedTuple):
    """Phases go by their place in `phases`. A turn starts in phase 0."""

    phases: tuple[Phase, ...]
    # [phase][the die is the last of its roll][it shows more than 0]: the next phase, or BURST.
    step: tuple[tuple[tuple[int, int], ...], ...]
    # [phase]: whether banking is allowed, once a roll is complete.
    can_bank: tuple[bool, ...]

    def next_phase(self, phase: int, ends_roll: bool, face: int) -> int:
        return self.step[phase][ends_roll][face > 0]


def enough_wins(zeros: int, consecutive: bool, forced: bool) -> bool:
    """Return whether a turn with enough points to win is sure to bank them."""
    return not forced or (consecutive and zeros > 1)


@cache
def automaton(zeros: int, consecutive: bool, forced: bool, handful: int) -> Automaton:
    def following(phase: Phase, ends_roll: bool, scores: bool) -> Phase:
        scored = phase.scored or scores
        if not ends_roll and handful > 1:
            return Phase(phase.zeros, scored)
        if scored:
            return Phase(0 if consecutive else phase.zeros)
        return Phase(phase.zeros + 1, after_zero=forced)

    def number(phase: Phase) -> int:
        if phase.zeros == zeros:
            return BURST
        if phase not in phases:
            phases.append(phase)
        return phases.index(phase)

    phases = [Phase()]
    step = [
        tuple(
            (number(following(phase, ends, False)), number(following(phase, ends, True)))
            for ends in (False, True)
        )
        for phase in phases  # The list grows as new phases are met.
    ]
    can_bank = tuple(phase.after_zero or not forced for phase in phases)
    return Automaton(tuple(phases), tuple(step), can_bank)
