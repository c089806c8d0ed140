"""The whole idea of Dwevo, as plainly as it can be put. The fast searches must agree with it."""

from itertools import product

from dwevo._solids import solid


def dwevo() -> list[tuple[int, ...]]:
    """Write 6 points on a cube in every way, and know each die by its greatest rotation."""
    dice = set()
    for five_faces in product(range(7), repeat=5):
        if sum(five_faces) <= 6:
            faces = (*five_faces, 6 - sum(five_faces))
            dice.add(max(tuple(faces[i] for i in turn) for turn in solid(6).rotations))
    return sorted(dice, reverse=True)
