"""Passes over every sub-bag of a turn: backward for values, and forward for chances.

Sub-bags that differ only in their highest digit take turns in one window of rows, so a pass holds a
fraction of them, and the sub-bag after any draw lies a fixed number of rows away.
"""

from typing import Any, NamedTuple

import numpy as np

from dwevo._games.burst.automaton import BURST
from dwevo._games.burst.rule_arrays import Rules
from dwevo._games.burst.turn.model import TIE, Policy, bank_bit
from dwevo._support.jit import inlined, kernel
from dwevo._support.lanes import blend, load, not_below, prefetch, spread, store

MAX_REACH = 30_000
NEVER = 32_767  # The greatest int16, for a place that no turn reaches.
# In place of a slot in a Record: a sub-bag is worked out and not kept, or is not even needed.
UNKEPT = -1
SKIPPED = -2
# The rows of the highest digits have left the cache, and fetching them early halves a pass.
_FAR_KINDS = 4
_ROWS_AHEAD = 8


class Layout(NamedTuple):
    """Sub-bags are numbered by the dice that are out of them."""

    strides: np.ndarray  # [kind]
    row_steps: np.ndarray  # [kind]: the same in rows of the window
    zeros: np.ndarray  # [kind]: how many faces show 0
    first_term: np.ndarray  # [kind]: a term is one number above 0 on one kind
    term_face: np.ndarray
    term_times: np.ndarray  # How many faces show it.
    left: np.ndarray  # [sub-bag, kind]
    size: np.ndarray  # [sub-bag]
    row: np.ndarray  # [sub-bag]
    fewest: np.ndarray  # [sub-bag, phase]: the fewest points with which a turn can be there
    fewest_any: np.ndarray  # [sub-bag]: the same in any phase
    fewest_before: np.ndarray  # [sub-bag]: the same one die earlier


class Record(NamedTuple):
    """Asks a pass to keep what rolling is worth in some sub-bags."""

    slots: np.ndarray  # [sub-bag]: its place in `values`, or UNKEPT, or SKIPPED. May stop short.
    values: np.ndarray  # [slot, phase, missing]


@inlined
def _roll_stage(dice: int, left: int, handful: int) -> tuple[bool, int]:
    """Return whether no roll is under way, and (as 0 or 1) whether the next die completes one."""
    in_hand = (dice - left) % handful if handful > 1 else 0
    return in_hand == 0, int(in_hand + 1 == handful or left == 1)


@kernel
def survey(layout: Layout, rules: Rules, sizes: np.ndarray) -> None:
    """Fill in the layout's tables.

        fewest[a die later, the phase after] = least of fewest[sub-bag, phase] + its least face

    Taking a die out raises a sub-bag's number, so each is final before it is read.
    """
    fewest = layout.fewest
    before = layout.fewest_before
    left = sizes.copy()
    fewest[0, 0] = 0
    for sub_bag in range(len(fewest)):
        layout.size[sub_bag] = left.sum()
        least = fewest[sub_bag].min()
        layout.fewest_any[sub_bag] = least
        _, ends_roll = _roll_stage(layout.size[0], layout.size[sub_bag], rules.handful)
        for kind in range(len(left)):
            layout.left[sub_bag, kind] = left[kind]
            if left[kind] == 0:
                continue
            child = sub_bag + layout.strides[kind]
            least_term = layout.first_term[kind]
            before[child] = min(before[child], least)
            for phase in range(fewest.shape[1]):
                points = fewest[sub_bag, phase]
                after_zero = rules.step[phase, ends_roll, 0]
                after_score = rules.step[phase, ends_roll, 1]
                if layout.zeros[kind] > 0 and after_zero != BURST:
                    fewest[child, after_zero] = min(fewest[child, after_zero], points)
                if layout.zeros[kind] < 6 and points != NEVER:
                    total = min(points + layout.term_face[least_term], MAX_REACH)
                    fewest[child, after_score] = min(fewest[child, after_score], total)
        for kind in range(len(left)):  # Count on to the next sub-bag.
            left[kind] -= 1
            if left[kind] >= 0:
                break
            left[kind] = sizes[kind]


class Endings(NamedTuple):
    banked: np.ndarray  # [pad + missing]: the payoff of banking
    pad: int  # Places before "0 missing", where faces that overshoot land.
    won_from: int  # Sub-bags that are only reached with this many points count as won.


@kernel
def backward(
    layout: Layout,
    rules: Rules,
    endings: Endings,
    policy: Policy,
    chooses: bool,  # Whether to write the best policy, or follow the one given.
    record: Record,
    window: np.ndarray,  # [row, phase, pad + missing], flat
) -> None:
    """Value every sub-bag from the empty one back to the full one, eight totals at a time.

        roll[bag, phase, missing] = the mean, over each face of each die in the bag, of
            value[bag less that die, the phase after that face, missing - face]
        value = the payoff of banking where the policy banks, and roll elsewhere

    A face that bursts is worth the payoff of banking 0. Only totals that a turn can have are
    computed. The other lanes of a vector hold stale numbers, which nothing reachable reads.
    """
    size = layout.size
    fewest = layout.fewest
    fewest_any = layout.fewest_any
    banked, pad, won_from = endings
    step = rules.step
    reach = policy.reach
    bits = policy.bits
    phases = len(step)
    width = len(banked)
    recorded = record.values.shape[2]
    burst = banked[pad + reach]

    # Where the value after each kind's zero, and after each term, lies from a sub-bag's own row.
    zero_at = layout.row_steps * (phases * width) + pad
    term_at = np.repeat(zero_at, np.diff(layout.first_term)) - np.minimum(layout.term_face, pad)

    # The bag's dice and the zeros of each kind, the faces of each term, and all zeros.
    counted = np.zeros(len(zero_at), np.int64)
    zero_faces = np.zeros(len(zero_at))
    term_faces = np.zeros(len(term_at))
    all_zeros = 0

    for sub_bag in range(len(size) - 1, -1, -1):
        slot = record.slots[sub_bag] if sub_bag < len(record.slots) else UNKEPT
        if slot == SKIPPED:
            continue
        here = layout.row[sub_bag] * phases * width
        if fewest_any[sub_bag] >= won_from or size[sub_bag] == 0:
            if layout.fewest_before[sub_bag] < won_from:
                _store_ending(window, here, phases, banked, size[sub_bag] > 0)
            continue

        all_zeros += _recount(layout, sub_bag, counted, zero_faces, term_faces)
        each_face = spread(1 / (6 * size[sub_bag]))
        between_rolls, ends_roll = _roll_stage(size[0], size[sub_bag], rules.handful)
        for missing in range(0, max(reach - fewest_any[sub_bag], 0) + 1, 8):
            lane = here + missing
            scoring = spread(0.0)
            scoring_phase = BURST  # No scoring face leads there, so the first sum is always made.
            for phase in range(phases):
                points = fewest[sub_bag, phase]
                if points == NEVER or missing > max(reach - points, 0):
                    continue
                after_zero = step[phase, ends_roll, 0]
                after_score = step[phase, ends_roll, 1]
                if after_score != scoring_phase:  # Phases often share this sum.
                    scoring_phase = after_score
                    scoring = _weighted(window, lane + after_score * width, term_at, term_faces)
                if after_zero == BURST:
                    blank = spread(all_zeros * burst)
                else:
                    blank = _weighted(window, lane + after_zero * width, zero_at, zero_faces)
                value = (scoring + blank) * each_face
                if slot >= 0:
                    store(record.values, (slot * phases + phase) * recorded + missing, value)
                if between_rolls and rules.can_bank[phase]:
                    bank = load(banked, pad + missing)
                    if chooses:
                        bits[sub_bag, phase, missing >> 3] = not_below(bank + spread(TIE), value)
                    value = blend(bits[sub_bag, phase, missing >> 3], bank, value)
                _fetch_ahead(window, lane + (phase - _ROWS_AHEAD * phases) * width, zero_at)
                _store_value(window, here + phase * width, pad, missing, value)


@inlined
def _store_ending(
    window: np.ndarray, here: int, phases: int, banked: np.ndarray, is_won: bool
) -> None:
    """Value a sub-bag with nothing to decide: it has won, or it is empty and banks."""
    for at in range(0, len(banked), 8):
        ending = spread(banked[0]) if is_won else load(banked, at)
        for phase in range(phases):
            store(window, here + phase * len(banked) + at, ending)


@inlined
def _recount(
    layout: Layout, sub_bag: int, counted: np.ndarray, zero_faces: np.ndarray, faces: np.ndarray
) -> int:
    """Update the faces in the bag, for the kinds that have changed. Return the zeros gained."""
    gained = 0
    for kind in range(len(counted)):
        dice = layout.left[sub_bag, kind]
        if dice != counted[kind]:
            gained += (dice - counted[kind]) * layout.zeros[kind]
            counted[kind] = dice
            zero_faces[kind] = dice * layout.zeros[kind]
            for term in range(layout.first_term[kind], layout.first_term[kind + 1]):
                faces[term] = dice * layout.term_times[term]
    return gained


@inlined
def _fetch_ahead(window: np.ndarray, lane: int, zero_at: np.ndarray) -> None:
    for kind in range(max(len(zero_at) - _FAR_KINDS, 0), len(zero_at)):
        prefetch(window, lane + zero_at[kind] - 8)
        prefetch(window, lane + zero_at[kind])


@inlined
def _store_value(window: np.ndarray, start: int, pad: int, missing: int, value: Any) -> None:
    """Store a vector. To overshoot is as good as to miss nothing, so the pad repeats that."""
    store(window, start + pad + missing, value)
    if missing == 0:
        overshoot = spread(window[start + pad])
        for at in range(0, pad, 8):
            store(window, start + at, overshoot)


@inlined
def _weighted(window: np.ndarray, offset: int, starts: np.ndarray, weights: np.ndarray) -> Any:
    total = spread(0.0)
    for at in range(len(starts)):
        total = total + spread(weights[at]) * load(window, starts[at] + offset)
    return total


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
        between_rolls, ends_roll = _roll_stage(size[0], size[sub_bag], rules.handful)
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
