"""The search: every labelling that no permutation of the group makes greater.

This is orderly generation (R. C. Read, "Every one a winner", 1978). Only the greatest labelling of
each die is kept, so no list of the dice already seen is needed. And a start that some permutation
already beats cannot end as the greatest, so it is never carried on.

Faces are filled in order, greatest value first. A permutation stays a *rival* while its image
of the faces so far ties with them; one that wins prunes the branch, and one that loses is
forgotten. Once few ways are left to fill the open faces, the rivals judge them all together. The
filled faces are then the *head*, and each way to fill the rest is a *tail*.

On a cube that starts with 1 on top and 2 underneath, the rotation that turns it over already wins,
so nothing that starts so is ever visited.
"""

from typing import NamedTuple

import numpy as np

from dwevo._enumeration.tails import SLICE, Tails
from dwevo._support.jit import inlined, lean_kernel
from dwevo._support.lanes import VECTOR_BYTES, any_set, load, lowest_bit, store

_WORDS = VECTOR_BYTES // 8
# A rival's two fields: which permutation it is, and the face up to which it has tied.
_MOVE = 0
_TIED_TO = 1


class Problem(NamedTuple):
    moves: np.ndarray  # [permutation, face], without the identity
    capped_by: np.ndarray  # [face]: an earlier face that it may not exceed, or -1
    caps_rest: np.ndarray  # [face]: whether no later face may exceed it
    spare: int  # The points to share out, once every face has the least value.
    headroom: int  # The most of those that one face may take.
    least: int  # It is added to every face as a row is written.
    face_bytes: int  # The width of one face in a row.


class _Head(NamedTuple):
    """The faces that are filled so far, and what the search knows of them."""

    faces: np.ndarray
    rivals: np.ndarray  # [faces filled, rival, field]
    rival_count: np.ndarray  # [faces filled]: how many rivals still tie, or -1 if one wins
    operand: np.ndarray  # [face]: what stands for it in the tables of tails
    row: np.ndarray  # The filled faces as the bytes of an output row, with zeros on the others.


class _Limits(NamedTuple):
    """What the filled faces leave for each face."""

    floor: np.ndarray  # The least value to try on it.
    left: np.ndarray  # The points for it and those after it.
    cap: np.ndarray  # The most that any of those may show.


def search(problem: Problem, tails: Tails, highs: np.ndarray, low: int, out: np.ndarray) -> int:
    """Write rows into the bytes `out`, and return how many.

    The rows start with `highs`, except that the last of those faces runs down to `low`.
    """
    moves, sides = problem.moves.shape
    rivals = np.empty((sides + 1, moves, 2), np.int32)
    rivals[0, :, _MOVE] = np.arange(moves)  # With no face filled, every permutation ties.
    rivals[0, :, _TIED_TO] = 0
    head = _Head(
        faces=np.zeros(sides, np.int64),
        rivals=rivals,
        rival_count=np.full(sides + 1, moves, np.int64),
        operand=np.zeros(sides, np.int64),
        row=np.zeros(sides * problem.face_bytes + VECTOR_BYTES, np.uint8),
    )
    limits = _Limits(
        floor=np.zeros(sides, np.int64),
        left=np.full(sides + 1, problem.spare, np.int64),
        cap=np.full(sides + 1, problem.headroom, np.int64),
    )
    return _walk(problem, tails, highs, low, out, head, limits, np.zeros(_WORDS, np.int64))


@lean_kernel
def _walk(
    problem: Problem,
    tails: Tails,
    highs: np.ndarray,
    low: int,
    out: np.ndarray,
    head: _Head,
    limits: _Limits,
    alive: np.ndarray,  # A bit for each tail of a slice.
) -> int:
    """Go depth first. No move makes faces[:depth] greater, and rivals[depth] still tie there."""
    moves = problem.moves
    caps_rest = problem.caps_rest
    faces = head.faces
    floor, left, cap = limits
    sides = len(faces)
    row_bytes = sides * problem.face_bytes

    written = 0
    depth = 0
    entering = True
    while depth >= 0:
        if entering:
            entering = False
            floor[depth], high = _face_range(problem, faces, depth, left[depth], cap[depth])
            if depth < len(highs):
                high = min(high, highs[depth])
                floor[depth] = max(floor[depth], low if depth == len(highs) - 1 else highs[depth])
            faces[depth] = high + 1
        faces[depth] -= 1
        if faces[depth] < floor[depth]:
            depth -= 1
            continue
        filled = depth + 1
        head.rival_count[filled] = _keep_rivals(moves, head, depth)
        if head.rival_count[filled] < 0:
            continue
        points = left[depth] - faces[depth]
        left[filled] = points
        cap[filled] = faces[depth] if caps_rest[depth] else cap[depth]
        open_faces = sides - filled
        if (
            filled < len(highs)
            or points >= tails.sizes.shape[1]
            or tails.sizes[open_faces, points] == 0
        ):
            depth += 1
            entering = True
            continue

        _describe_head(problem, head, filled, points)
        size = tails.sizes[open_faces, points]
        operands = open_faces + points + 2
        for first in range(0, size, SLICE):
            _revive(alive, size - first)
            start = tails.first_word[open_faces, points] + first // 64 * operands * operands
            _strike_out(alive, moves, head, filled, tails.greater, start, operands)
            start = tails.first_row[open_faces, points] + first * row_bytes
            written = _write_rows(out, written, head.row, tails.rows, start, row_bytes, alive)
    return written // row_bytes


@inlined
def _face_range(
    problem: Problem, faces: np.ndarray, depth: int, points: int, cap: int
) -> tuple[int, int]:
    """Return the least and the greatest next face that leave a way to fill the rest."""
    after = len(faces) - depth - 1
    low = max(0, points - after * cap)
    high = min(points, cap)
    if problem.capped_by[depth] >= 0:
        high = min(high, faces[problem.capped_by[depth]])
    if problem.caps_rest[depth]:
        even_share = (points + after) // (after + 1)  # Rounded up.
        low = max(low, even_share)
    return low, high


@inlined
def _describe_head(problem: Problem, head: _Head, filled: int, points: int) -> None:
    """Write the head's `operand` and `row`, for tails that share out `points`."""
    faces, _, _, operand, row = head
    open_faces = len(faces) - filled
    for face in range(len(faces)):
        is_open = face >= filled
        operand[face] = face - filled if is_open else open_faces + min(faces[face], points + 1)
        shown = 0 if is_open else faces[face] + problem.least
        for byte in range(problem.face_bytes):
            row[face * problem.face_bytes + byte] = shown >> (8 * byte)


@inlined
def _revive(alive: np.ndarray, tails: int) -> None:
    """Set the bits of the first `tails` tails, and clear the rest."""
    for word in range(_WORDS):
        bits = tails - 64 * word
        alive[word] = -1 if bits >= 64 else (1 << max(bits, 0)) - 1


@inlined
def _keep_rivals(moves: np.ndarray, head: _Head, depth: int) -> int:
    """Pass the rivals that still tie on to the next depth. Return how many, or -1 if one wins."""
    faces, rivals, rival_count, _, _ = head
    kept = 0
    for rival in range(rival_count[depth]):
        move = rivals[depth, rival, _MOVE]
        at = np.int64(rivals[depth, rival, _TIED_TO])
        lead = 0
        while lead == 0 and at <= depth and moves[move, at] <= depth:
            lead = faces[moves[move, at]] - faces[at]
            at += 1
        if lead > 0:
            kept = -1
            break
        # Every rival is written, and a loser is then overwritten. A branch here is unpredictable.
        rivals[depth + 1, kept, _MOVE] = move
        rivals[depth + 1, kept, _TIED_TO] = at
        kept += lead == 0
    return kept


@inlined
def _strike_out(
    alive: np.ndarray,
    moves: np.ndarray,
    head: _Head,
    filled: int,
    greater: np.ndarray,
    start: int,
    operands: int,
) -> None:
    """Clear the bit of each tail with which some rival wins, in the slice at `greater[start]`.

    A rival's image is compared with the die face by face, for all the tails at once. A tail stays
    `tied` up to the first face that differs.
    """
    faces, rivals, rival_count, operand, _ = head
    survivors = load(alive, 0)
    for rival in range(rival_count[filled]):
        move = rivals[filled, rival, _MOVE]
        tied = survivors
        for at in range(rivals[filled, rival, _TIED_TO], len(faces)):
            source = moves[move, at]
            if at < filled and source < filled:
                if faces[source] == faces[at]:
                    continue
                if faces[source] > faces[at]:
                    survivors = survivors ^ tied
                break
            theirs = operand[source]
            ours = operand[at]
            wins = tied & load(greater, start + (theirs * operands + ours) * _WORDS)
            loses = tied & load(greater, start + (ours * operands + theirs) * _WORDS)
            survivors = survivors ^ wins
            tied = tied ^ (wins | loses)
            if not any_set(tied):
                break
    store(alive, 0, survivors)


@inlined
def _write_rows(
    out: np.ndarray,
    written: int,
    head: np.ndarray,
    rows: np.ndarray,
    start: int,
    row_bytes: int,
    alive: np.ndarray,
) -> int:
    """Append the head joined to each tail that is alive. Each row overwrites the last's excess."""
    front = load(head, 0)
    for word in range(_WORDS):
        bits = alive[word]
        while bits:
            tail = start + (64 * word + lowest_bit(bits)) * row_bytes
            store(out, written, front | load(rows, tail))
            byte = VECTOR_BYTES
            while byte < row_bytes:
                store(out, written + byte, load(head, byte) | load(rows, tail + byte))
                byte += VECTOR_BYTES
            written += row_bytes
            bits &= bits - 1
    return written
