"""The search for small families, such as the 29. It compiles in a fraction of `search`'s time."""

import numpy as np

from dwevo._support.jit import kernel

MAX_LABELLINGS = 10_000


@kernel
def sieve(moves: np.ndarray, faces: np.ndarray, kept: np.ndarray) -> int:
    """Keep each labelling from `faces` down that no move makes greater, and return how many.

    The next labelling in falling order takes a point from the last face but one that has any, and
    puts it, with those of the last face, on the face that follows: after 2 1 0 3 comes 2 0 4 0.
    """
    found = 0
    last = len(faces) - 1
    while True:
        lead = 0  # By how much a move's image is greater, at the first face where they differ.
        for move in range(len(moves)):
            for at in range(last + 1):
                lead = faces[moves[move, at]] - faces[at]
                if lead:
                    break
            if lead > 0:
                break
        if lead <= 0:
            for at in range(last + 1):
                kept[found, at] = faces[at]
            found += 1

        giver = last - 1
        while giver >= 0 and faces[giver] == 0:
            giver -= 1
        if giver < 0:
            return found
        moved = faces[last] + 1
        faces[last] = 0
        faces[giver] -= 1
        faces[giver + 1] = moved
