"""Which dice are wanted: the arguments of every enumeration, checked."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from dwevo._solids import Permutation, solid
from dwevo._support.arguments import listed, one_of, whole
from dwevo._support.errors import BadInput

SYMMETRIES = ("rotation", "mirror", "numbers")
MAX_SIDES = 64
MAX_GROUP = 50_000
MAX_TOTAL = 10**18

Group: TypeAlias = Iterable[Sequence[int]]
"""A group of permutations of the faces 0, 1, 2..., with every member listed."""


@dataclass(frozen=True)
class Wanted:
    """Dice with `sides` faces from `least` to `greatest` that sum to `total`.

    Two are the same if `group` turns one into the other. With no group, layout is ignored.
    """

    sides: int
    total: int
    least: int
    greatest: int
    group: tuple[Permutation, ...] | None

    @property
    def spare(self) -> int:
        """The points left to place once every face has `least`."""
        return self.total - self.sides * self.least

    @property
    def headroom(self) -> int:
        """How many of those one face can take."""
        return self.greatest - self.least


def wanted_dice(
    sides: int | None = None,
    total: int | None = None,
    symmetry: str = "rotation",
    least: int = 0,
    greatest: int | None = None,
    group: Group | None = None,
) -> Wanted:
    """Check the arguments that `find_dice` describes, and return the family that they mean."""
    one_of(symmetry, "symmetry", SYMMETRIES)
    if group is None:
        shape = solid(6 if sides is None else sides)
        sides = shape.sides
        moves = {
            "rotation": shape.rotations,
            "mirror": tuple(sorted(shape.rotations + shape.reflections)),
            "numbers": None,
        }[symmetry]
    else:
        moves = _checked_group(group)
        if symmetry != "rotation":
            raise BadInput("give either a group or a symmetry, not both")
        if sides is not None and whole(sides, "sides") != len(moves[0]):
            raise BadInput(f"the group permutes {len(moves[0])} faces, but sides is {sides!r}")
        sides = len(moves[0])

    total = sides if total is None else whole(total, "total", 0, MAX_TOTAL)
    least = whole(least, "least")
    greatest = max(total, least) if greatest is None else whole(greatest, "greatest")
    if least > greatest:
        raise BadInput(f"least ({least}) is above greatest ({greatest})")
    if not sides * least <= total <= sides * greatest:
        bound = f"at least {least}" if total < sides * least else f"at most {greatest}"
        raise BadInput(f"{sides} faces of {bound} cannot sum to {total}; loosen the bounds")
    greatest_possible = total - (sides - 1) * least
    return Wanted(sides, total, least, min(greatest, greatest_possible), moves)


def _checked_group(group: Group) -> tuple[Permutation, ...]:
    members = {
        tuple(whole(face, "a face's number") for face in listed(move, "a permutation", MAX_SIDES))
        for move in listed(group, "group", MAX_GROUP, any_order=True)
    }
    identity = tuple(range(max(map(len, members), default=0)))
    if not identity:
        raise BadInput("the group is empty; it needs at least the identity, such as (0, 1, 2)")
    for move in members:
        if tuple(sorted(move)) != identity:
            raise BadInput(f"{move} is not a permutation of the faces 0 to {identity[-1]}")
    if identity not in members:
        raise BadInput(f"these permutations are not a group: the identity {identity} is missing")
    _require_closed(members, identity)
    return tuple(sorted(members))


def _require_closed(members: set[Permutation], identity: Permutation) -> None:
    """Grow a subgroup one generator at a time, which spares trying every pair of members."""
    reached = {identity}
    generators = []
    for candidate in sorted(members):
        if candidate in reached:
            continue
        generators.append(candidate)
        frontier = list(reached)
        for move in frontier:
            for step in generators:
                product = tuple(move[face] for face in step)
                if product not in members:
                    raise BadInput(
                        f"these permutations are not a group: {move} and {step} "
                        f"combine to {product}, which is missing"
                    )
                if product not in reached:
                    reached.add(product)
                    frontier.append(product)
