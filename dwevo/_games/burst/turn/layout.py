"""What a pass needs to know of every sub-bag, worked out once for a game."""

from typing import NamedTuple

import numpy as np

from dwevo._games.burst.automaton import BURST
from dwevo._games.burst.rule_arrays import Rules
from dwevo._support.jit import inlined, kernel

MAX_REACH = 30_000
NEVER = 32_767  # The greatest int16, for a place that no turn reaches.


class Layout(NamedTuple):
    """Sub-bags are numbered by the dice that are out of them."""

    strides: np.ndarray  # [kind]
    row_steps: np.ndarray  # [kind]: the same in rows of the window
    zeros: np.ndarray  # [kind]: how many faces show 0
    first_term: np.ndarray  # [kind]: a term is one number above 0 on one kind
    term_kind: np.ndarray
    term_face: np.ndarray
    term_times: np.ndarray  # How many faces show it.
    left: np.ndarray  # [sub-bag, kind]
    size: np.ndarray  # [sub-bag]
    row: np.ndarray  # [sub-bag]
    fewest: np.ndarray  # [sub-bag, phase]: the fewest points with which a turn can be there
    fewest_any: np.ndarray  # [sub-bag]: the same in any phase
    fewest_before: np.ndarray  # [sub-bag]: the same one die earlier


@inlined
def roll_stage(dice: int, left: int, handful: int) -> tuple[bool, int]:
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
        _, ends_roll = roll_stage(layout.size[0], layout.size[sub_bag], rules.handful)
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
