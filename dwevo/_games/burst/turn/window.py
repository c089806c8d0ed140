"""Where a backward pass keeps its values, and how it sums them over the faces in a bag.

A sub-bag's number has a digit for each kind of die. Sub-bags that differ only in their highest
digit take turns in one window of rows, which slides by one row with each step of that digit. So a
pass holds a fraction of them, and the sub-bag after any draw lies a fixed number of rows away.

A row has a strip of values for each phase, by the points that are missing. A *pad* before each
strip takes the faces that overshoot. Values are read and written LANES at a time.
"""

from typing import Any, NamedTuple

import numpy as np

from dwevo._games.burst.turn.layout import Layout
from dwevo._support.jit import inlined
from dwevo._support.lanes import load, prefetch, spread, store

LANES = 8
# The rows of the highest digits have left the cache, and fetching them early halves a pass.
_FAR_KINDS = 4
_ROWS_AHEAD = 8


class Window(NamedTuple):
    values: np.ndarray  # [row, phase, pad + missing], flat
    phases: int
    pad: int
    width: int  # Of a strip, with its pad.
    # The sub-bag at hand: its dice and zeros of each kind, and its faces of each term.
    dice: np.ndarray
    zero_faces: np.ndarray
    term_faces: np.ndarray
    # How far from a sub-bag's own row the value after each of those faces lies.
    zero_at: np.ndarray
    term_at: np.ndarray


def open_window(values: np.ndarray, layout: Layout, pad: int, width: int) -> Window:
    """Return a window on `values`, with the empty bag at hand."""
    phases = layout.fewest.shape[1]
    zero_at = layout.row_steps * (phases * width) + pad
    term_at = zero_at[layout.term_kind] - np.minimum(layout.term_face, pad)
    dice = np.zeros(len(zero_at), np.int64)
    zero_faces = np.zeros(len(zero_at))
    term_faces = np.zeros(len(term_at))
    return Window(values, phases, pad, width, dice, zero_faces, term_faces, zero_at, term_at)


@inlined
def recount(window: Window, layout: Layout, sub_bag: int) -> int:
    """Take a sub-bag in hand, by the kinds that have changed. Return the zeros gained."""
    gained = 0
    for kind in range(len(window.dice)):
        dice = layout.left[sub_bag, kind]
        if dice != window.dice[kind]:
            gained += (dice - window.dice[kind]) * layout.zeros[kind]
            window.dice[kind] = dice
            window.zero_faces[kind] = dice * layout.zeros[kind]
            for term in range(layout.first_term[kind], layout.first_term[kind + 1]):
                window.term_faces[term] = dice * layout.term_times[term]
    return gained


@inlined
def _strip(window: Window, row: int, phase: int) -> int:
    return (row * window.phases + phase) * window.width


@inlined
def sum_over_scores(window: Window, row: int, phase: int, missing: int) -> Any:
    """Add up the values in `phase` that follow each face above 0 in the bag."""
    lane = _strip(window, row, phase) + missing
    return _weighted(window.values, lane, window.term_at, window.term_faces)


@inlined
def sum_over_zeros(window: Window, row: int, phase: int, missing: int) -> Any:
    """Do the same for each 0."""
    lane = _strip(window, row, phase) + missing
    return _weighted(window.values, lane, window.zero_at, window.zero_faces)


@inlined
def _weighted(values: np.ndarray, lane: int, offsets: np.ndarray, weights: np.ndarray) -> Any:
    total = spread(0.0)
    for at in range(len(offsets)):
        total = total + spread(weights[at]) * load(values, lane + offsets[at])
    return total


@inlined
def keep(window: Window, row: int, phase: int, missing: int, value: Any) -> None:
    """Store a value. To overshoot is as good as to miss nothing, so the pad repeats that."""
    values = window.values
    pad = window.pad
    _fetch(values, _strip(window, row - _ROWS_AHEAD, phase) + missing, window.zero_at)
    start = _strip(window, row, phase)
    store(values, start + pad + missing, value)
    if missing == 0:
        overshoot = spread(values[start + pad])
        for at in range(0, pad, LANES):
            store(values, start + at, overshoot)


@inlined
def _fetch(values: np.ndarray, lane: int, zero_at: np.ndarray) -> None:
    for kind in range(max(len(zero_at) - _FAR_KINDS, 0), len(zero_at)):
        prefetch(values, lane + zero_at[kind] - LANES)
        prefetch(values, lane + zero_at[kind])


@inlined
def keep_ending(window: Window, row: int, banked: np.ndarray, is_won: bool) -> None:
    """Value a sub-bag with nothing to decide: it has won, or it is empty and banks."""
    for at in range(0, window.width, LANES):
        ending = spread(banked[0]) if is_won else load(banked, at)
        for phase in range(window.phases):
            store(window.values, _strip(window, row, phase) + at, ending)
