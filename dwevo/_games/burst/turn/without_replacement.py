"""A turn in which drawn dice stay out. This prepares and calls the passes of `kernels`."""

import threading
from collections import Counter
from collections.abc import Callable, Iterable
from functools import reduce
from math import ceil

import numpy as np

from dwevo._games.burst.rule_arrays import rule_arrays
from dwevo._games.burst.rules import Burst
from dwevo._games.burst.turn.kernels import SKIPPED, UNKEPT, Endings, Record, backward, forward
from dwevo._games.burst.turn.layout import MAX_REACH, NEVER, Layout, survey
from dwevo._games.burst.turn.model import Moment, Policy, always_banking
from dwevo._games.burst.turn.window import LANES, open_window
from dwevo._games.common.sub_bags import SubBags
from dwevo._pieces.die import Die
from dwevo._support.errors import BadInput
from dwevo._support.lanes import aligned_zeros
from dwevo._support.machine import require_memory
from dwevo._support.work import stop_if_abandoned

MAX_PASS_BYTES = 800_000_000
_RECORD_BYTES = 2**25  # Of values that one pass keeps for the questions that follow.
# A sketch pays only for a large turn, and is sound only if scoring is not rare.
_SKETCH_FROM = 50_000
_LEAST_SCORING_SHARE = 0.1


class KeptOut:
    def __init__(self, game: Burst) -> None:
        self.sub_bags = SubBags(game.bag)
        self.rules = rule_arrays(game)
        self.phases = len(self.rules.step)
        self.size = self.sub_bags.count * self.phases
        self.most_points: float = sum(max(die.faces) for die in game.bag)

        scoring_faces = sum(face > 0 for die in game.bag for face in die.faces)
        scores_often = scoring_faces / (6 * len(game.bag)) > _LEAST_SCORING_SHARE
        self.can_sketch = self.size > _SKETCH_FROM and self.rules.enough_wins and scores_often

        # The window has a row for each value of the lower digits. Each step of the highest digit
        # slides it by one row, and a draw may look up to the longest lower stride beyond it.
        *lower_strides, highest_stride = self.sub_bags.strides.values()
        slide = self.sub_bags.sizes[-1] + 1
        self._rows = highest_stride + slide + max(lower_strides, default=0) + 1
        self.require_room(1)

        kinds = self.sub_bags.kinds
        count = self.sub_bags.count
        terms = [sorted(Counter(face for face in faces if face).items()) for faces in kinds]
        highest_digit, lower_digits = np.divmod(np.arange(count, dtype=np.int32), highest_stride)
        self.layout = Layout(
            strides=np.array([*lower_strides, highest_stride]),
            row_steps=np.array([*lower_strides, -1]),
            zeros=np.array([faces.count(0) for faces in kinds]),
            first_term=np.cumsum([0, *map(len, terms)]),
            term_kind=np.array([at for at, kind in enumerate(terms) for _ in kind], np.int64),
            term_face=np.array([face for kind in terms for face, _ in kind]),
            term_times=np.array([times for kind in terms for _, times in kind]),
            left=np.empty((count, len(kinds)), np.int16),
            size=np.empty(count, np.int16),
            row=lower_digits - highest_digit + slide,
            fewest=np.full((count, self.phases), NEVER, np.int16),
            fewest_any=np.empty(count, np.int16),
            fewest_before=np.full(count, NEVER, np.int16),
        )
        survey(self.layout, self.rules, np.array(self.sub_bags.sizes, np.int64))
        self._scratch = threading.local()

    def number(self, out: Iterable[Die]) -> int:
        return self.sub_bags.number(out)

    def first_choices(self, phase: int) -> list[tuple[int, int]]:
        size = self.layout.size
        fewest = self.layout.fewest[:, phase]
        drawn = size[0] - size
        is_after_a_roll = (drawn > 0) & (drawn % self.rules.handful == 0)
        is_choice = (fewest != NEVER) & is_after_a_roll & (size > 0)
        greatest_size = size.max(where=is_choice, initial=0)
        fullest = np.flatnonzero(is_choice & (size == greatest_size))
        return list(zip(fullest.tolist(), fewest[fullest].tolist(), strict=True))

    def best(self, payoff: np.ndarray) -> tuple[float, Policy]:
        reach = len(payoff) - 1
        won_from = reach if self.rules.enough_wins else NEVER
        values, policy = self._pass(payoff, None, won_from, np.zeros(1, np.int32))
        return float(values[0, 0, reach]), policy

    def roll_values(self, payoff: np.ndarray, policy: Policy | None) -> Callable[[Moment], float]:
        # One pass serves the next several rolls too: it keeps the nearest sub-bags' values.
        record: Record | None = None
        reach = len(payoff) - 1
        bytes_per_sub_bag = 8 * self.phases * (len(payoff) + 8)

        def roll_value(moment: Moment) -> float:
            nonlocal record
            numbers, weights = self._possible_sub_bags(moment)
            if record is None or (record.slots[numbers] < 0).any():
                slots = self._slots_from(moment, room=_RECORD_BYTES // bytes_per_sub_bag)
                values, _ = self._pass(payoff, policy, NEVER, slots)
                record = Record(slots, values)
            slots, values = record
            missing = max(reach - moment.points, 0)
            return float(values[slots[numbers], moment.phase, missing] @ weights)

        return roll_value

    def outcomes(self, policy: Policy, cap: int, floor: float = 0) -> np.ndarray:
        self.require_room(cap)
        stop_if_abandoned()
        banked = np.zeros(cap + 1)
        # A pass forward takes out all that it puts in, so its window is zero between passes.
        window = self._buffer("forward", self._rows * self.phases * (cap + 1))
        forward(self.layout, self.rules, policy, float(floor), window, banked)
        return banked

    def _pass(
        self, payoff: np.ndarray, policy: Policy | None, won_from: int, slots: np.ndarray
    ) -> tuple[np.ndarray, Policy]:
        """Follow `policy`, or find the best. Return the values in the slots, and the policy."""
        reach = len(payoff) - 1
        self.require_room(reach)
        stop_if_abandoned()
        chooses = policy is None
        if policy is None:
            policy = always_banking(reach, self.sub_bags.count, self.phases)

        pad = self._pad(reach)
        lanes = LANES * (reach // LANES + 1)
        missing = np.arange(-pad, lanes)
        endings = Endings(payoff[np.clip(reach - missing, 0, reach)], won_from)
        memory = self._buffer("backward", self._rows * self.phases * len(missing))
        window = open_window(memory, self.layout, pad, len(missing))
        record = Record(slots, np.zeros((slots.max() + 1, self.phases, lanes)))
        backward(self.layout, self.rules, endings, policy, chooses, record, window)
        return record.values, policy

    def _slots_from(self, moment: Moment, room: int) -> np.ndarray:
        """Skip the sub-bags that cannot follow, and keep the fullest, as far as `room` allows."""
        size = self.layout.size
        dice = len(moment.bag) - len(moment.unknown)
        left_now = self.layout.left[self.number(moment.known)]
        digit_can_follow = [
            np.arange(most, -1, -1) <= left
            for most, left in zip(self.sub_bags.sizes, left_now, strict=True)
        ]
        can_follow = reduce(np.logical_and.outer, reversed(digit_can_follow)).ravel()
        can_follow &= size <= dice

        this_full_or_fuller = np.bincount(size[can_follow])[::-1].cumsum()
        sizes_kept = max(int(np.searchsorted(this_full_or_fuller, room)), 1)
        is_kept = can_follow & (size > dice - sizes_kept)
        slots = np.where(can_follow, UNKEPT, SKIPPED).astype(np.int32)
        slots[is_kept] = np.arange(is_kept.sum())
        return slots

    def _pad(self, reach: int) -> int:
        """Count the places before "0 missing", for faces that overshoot, in whole vectors."""
        greatest_face = max(map(max, self.sub_bags.kinds))
        return LANES * ceil(min(greatest_face, reach) / LANES)

    def require_room(self, reach: int, threads: int = 0) -> None:
        window_bytes = self._rows * self.phases * (self._pad(reach) + reach + 8) * 8
        policy_and_layout_bytes = self.size * (reach // 8 + 3)
        needed = window_bytes + policy_and_layout_bytes
        if needed > MAX_PASS_BYTES or reach > MAX_REACH:
            raise BadInput(
                f"a turn of up to {reach:,} points with this bag needs {needed // 10**6:,} MB; the "
                f"limits are {MAX_REACH:,} points and {MAX_PASS_BYTES // 10**6} MB, "
                "so use a lower target or a smaller bag"
            )
        require_memory(2 * needed * threads, f"solving on {threads} threads", "use fewer threads")

    def _buffer(self, name: str, size: int) -> np.ndarray:
        """Return memory that this thread keeps between passes, which spares the page faults."""
        buffers = vars(self._scratch)
        if name not in buffers or len(buffers[name]) < size:
            buffers[name] = aligned_zeros(size, np.float64)
        return buffers[name][:size]

    def _possible_sub_bags(self, moment: Moment) -> tuple[np.ndarray, np.ndarray]:
        """Return each sub-bag that the faces allow, and its probability given them."""
        numbers = np.array([self.number(moment.known)])
        weights = np.ones(1)
        for face in moment.unknown:
            showing = np.array([faces.count(face) for faces in self.sub_bags.kinds])
            ways = weights[:, None] * self.layout.left[numbers] * showing
            reached = (numbers[:, None] + self.layout.strides)[ways > 0]
            numbers, groups = np.unique(reached, return_inverse=True)
            weights = np.bincount(groups, ways[ways > 0]) / ways.sum()
        return numbers, weights
