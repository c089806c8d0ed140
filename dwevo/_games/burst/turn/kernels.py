"""Passes over every sub-bag of a turn: backward for values, and forward for chances.

Both keep their numbers in a sliding window of rows, which `window` describes.
"""

from typing import Any, NamedTuple

import numpy as np

from dwevo._games.burst.automaton import BURST
from dwevo._games.burst.rule_arrays import Rules
from dwevo._games.burst.turn.layout import NEVER, Layout, roll_stage
from dwevo._games.burst.turn.model import TIE, Policy, bank_bit
from dwevo._games.burst.turn.window import (
    LANES,
    Window,
    keep,
    keep_ending,
    recount,
    sum_over_scores,
    sum_over_zeros,
)
from dwevo._support.jit import inlined, kernel, lean_kernel
from dwevo._support.lanes import blend, load, not_below, spread, store

# In place of a slot in a Record: a sub-bag is worked out and not kept, or is not even needed.
UNKEPT = -1
SKIPPED = -2


class Record(NamedTuple):
    """Asks a pass to keep what rolling is worth in some sub-bags."""

    slots: np.ndarray  # [sub-bag]: its place in `values`, or UNKEPT, or SKIPPED. May stop short.
    values: np.ndarray  # [slot, phase, missing]


class Endings(NamedTuple):
    banked: np.ndarray  # [pad + missing]: the payoff of banking
    won_from: int  # Sub-bags that are only reached with this many points count as won.


@lean_kernel
def backward(
    layout: Layout,
    rules: Rules,
    endings: Endings,
    policy: Policy,
    chooses: bool,  # Whether to write the best policy, or follow the one given.
    record: Record,
    window: Window,
) -> None:
    """Value every sub-bag from the empty one back to the full one, LANES totals at a time.

        roll[bag, phase, missing] = the mean, over each face of each die in the bag, of
            value[bag less that die, the phase after that face, missing - face]
        value = the payoff of banking where the policy banks, and roll elsewhere

    A face that bursts is worth the payoff of banking 0. Only totals that a turn can have are
    computed. The other lanes of a vector hold stale numbers, which nothing reachable reads.
    """
    burst = endings.banked[window.pad + policy.reach]
    zeros = 0

    for sub_bag in range(len(layout.size) - 1, -1, -1):
        slot = record.slots[sub_bag] if sub_bag < len(record.slots) else UNKEPT
        if slot == SKIPPED or _settle_if_over(window, layout, endings, sub_bag):
            continue
        row = layout.row[sub_bag]
        zeros += recount(window, layout, sub_bag)
        each_face = spread(1 / (6 * layout.size[sub_bag]))
        between_rolls, ends_roll = roll_stage(layout.size[0], layout.size[sub_bag], rules.handful)

        for missing in range(0, _most_missing(policy, layout.fewest_any[sub_bag]) + 1, LANES):
            scoring = spread(0.0)
            scoring_phase = BURST  # No scoring face leads there, so the first sum is always made.
            for phase in range(window.phases):
                if missing > _most_missing(policy, layout.fewest[sub_bag, phase]):
                    continue
                after_zero = rules.step[phase, ends_roll, 0]
                after_score = rules.step[phase, ends_roll, 1]
                if after_score != scoring_phase:  # Phases often share this sum.
                    scoring_phase = after_score
                    scoring = sum_over_scores(window, row, after_score, missing)
                if after_zero == BURST:
                    blank = spread(zeros * burst)
                else:
                    blank = sum_over_zeros(window, row, after_zero, missing)
                value = (scoring + blank) * each_face
                _note(record, slot, phase, missing, value)
                if between_rolls and rules.can_bank[phase]:
                    bank = load(endings.banked, window.pad + missing)
                    byte = sub_bag, phase, missing // LANES
                    value = _decide(policy, chooses, byte, bank, value)
                keep(window, row, phase, missing, value)


@inlined
def _most_missing(policy: Policy, fewest_points: int) -> int:
    return -1 if fewest_points == NEVER else max(policy.reach - fewest_points, 0)


@inlined
def _settle_if_over(window: Window, layout: Layout, endings: Endings, sub_bag: int) -> bool:
    """Return whether a turn is over in this sub-bag. If a turn can get there, store its value."""
    has_dice = layout.size[sub_bag] > 0
    is_over = layout.fewest_any[sub_bag] >= endings.won_from or not has_dice
    if is_over and layout.fewest_before[sub_bag] < endings.won_from:
        keep_ending(window, layout.row[sub_bag], endings.banked, has_dice)
    return is_over


@inlined
def _note(record: Record, slot: int, phase: int, missing: int, roll: Any) -> None:
    if slot >= 0:
        _, phases, width = record.values.shape
        store(record.values, (slot * phases + phase) * width + missing, roll)


@inlined
def _decide(policy: Policy, chooses: bool, byte: tuple[int, int, int], bank: Any, roll: Any) -> Any:
    """Return the value of the policy's move, once it has been chosen if that is asked for."""
    if chooses:
        policy.bits[byte] = not_below(bank + spread(TIE), roll)
    return blend(policy.bits[byte], bank, roll)


@kernel
def forward(
    layout: Layout,
    rules: Rules,
    policy: Policy,
    floor: float,
    window: np.ndarray,  # [row, phase, points], flat: the chance of being there
    banked: np.ndarray,
) -> None:
    """Add to `banked` the chance of each total under `policy`.

    The chance of being at [sub-bag, phase, points] either banks, or is shared among the faces left
    and passed to the sub-bags with one die less. Each place is zeroed as it is read.

    Indices are made unsigned, which spares numba's check for those that count from the end.
    """
    left = layout.left
    size = layout.size
    first_term = layout.first_term
    phases = len(rules.step)
    width = len(banked)
    cap = width - 1
    bits = policy.bits
    is_reached = np.zeros(len(size), np.bool_)
    window[layout.row[0] * phases * width] = 1.0
    is_reached[0] = True

    for sub_bag in range(len(size)):
        if not is_reached[sub_bag]:
            continue
        here = layout.row[sub_bag] * phases * width
        between_rolls, ends_roll = roll_stage(size[0], size[sub_bag], rules.handful)
        policy_row = min(sub_bag, len(policy.bits) - 1)
        for phase in range(phases):
            after_zero = rules.step[phase, ends_roll, 0]
            after_score = rules.step[phase, ends_roll, 1]
            for points in range(min(layout.fewest[sub_bag, phase], cap), width):
                at = np.uint64(here + phase * width + points)
                chance = window[at]
                window[at] = 0.0
                if chance <= floor:
                    continue
                missing = max(policy.reach - points, 0)
                stops = 0.0
                if size[sub_bag] == 0 or (points == cap and rules.enough_wins):
                    stops = 1.0
                elif sub_bag and between_rolls and rules.can_bank[phase]:
                    stops = policy.share * bank_bit(bits, policy_row, phase, missing)
                banked[points] += chance * stops
                if stops == 1:
                    continue

                each_face = chance * (1 - stops) / (6 * size[sub_bag])
                bursts = 0.0
                for kind in range(len(layout.strides)):
                    if left[sub_bag, kind] == 0:
                        continue
                    is_reached[np.uint64(sub_bag + layout.strides[kind])] = True
                    child = here + layout.row_steps[kind] * phases * width
                    share = each_face * left[sub_bag, kind]
                    if after_zero == BURST:
                        bursts += share * layout.zeros[kind]
                    else:
                        same_points = np.uint64(child + after_zero * width + points)
                        window[same_points] += share * layout.zeros[kind]
                    child += after_score * width
                    for term in range(np.uint64(first_term[kind]), np.uint64(first_term[kind + 1])):
                        total = min(points + layout.term_face[term], cap)
                        window[np.uint64(child + total)] += share * layout.term_times[term]
                banked[0] += bursts
