"""A box that is filled with dice."""

from __future__ import annotations

import io
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from dwevo._pieces.die import Pose
from dwevo._puzzles.box import Cell, cells_of
from dwevo._support.arguments import flag
from dwevo._support.errors import BadInput
from dwevo._support.extras import optional
from dwevo._support.public import public
from dwevo._support.text import table

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LEGEND = (
    "Seen from above, with the front towards you. Each top is in brackets, among its four sides."
)


@public
class Arrangement(Mapping[Cell, Pose]):
    """The pose in each cell (x, y, z): rightward, towards you, and upward. It prints as layers."""

    __slots__ = ("_poses",)

    def __init__(self, poses: Mapping[Cell, Pose]) -> None:
        self._poses = dict(sorted(checked_poses(poses).items()))
        if not poses or list(self._poses) != cells_of(self.shape):
            raise BadInput("an Arrangement has a pose for every cell of a box, from (0, 0, 0)")

    @property
    def shape(self) -> tuple[int, ...]:
        """How many dice the box is wide, deep and high."""
        return tuple(last + 1 for last in next(reversed(self._poses)))

    def __getitem__(self, cell: Cell) -> Pose:
        return self._poses[cell]

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._poses)

    def __len__(self) -> int:
        return len(self._poses)

    def __hash__(self) -> int:
        return hash(tuple(self._poses.items()))

    def __reduce__(self) -> tuple[type, tuple[dict[Cell, Pose]]]:
        return Arrangement, (self._poses,)

    def __repr__(self) -> str:
        return f"Arrangement({self._poses})"

    def __str__(self) -> str:
        wide, deep, high = self.shape
        layers = [_LEGEND]
        for z in range(high):
            rows = [
                line
                for y in range(deep)
                for line in zip(*(_from_above(self[x, y, z]) for x in range(wide)), strict=True)
            ]
            title = f"Layer {z + 1} of {high}{', on the table' * (z == 0)}"
            layers.append(f"{title}\n{table((), rows[:-1], 'c' * wide, 'plain')}")
        return "\n\n".join(layers)

    def plot(self, ax: Axes | None = None, apart: bool = True) -> Axes:
        """Draw the stack of cubes, pulled `apart` so that the inner dice show, or else as built."""
        optional("matplotlib")
        from dwevo._drawing import cubes

        seen = {cell: (p.faces[::2], p.die.name, p.die.id) for cell, p in self._poses.items()}
        return cubes.plot_stack(seen, self.shape, flag(apart, "apart"), ax)

    def _repr_png_(self) -> bytes | None:
        """For a notebook, which falls back on text where matplotlib is missing."""
        try:
            from dwevo._drawing import cubes

            figure, picture = cubes.figure_for_stack(self.shape, apart=True), io.BytesIO()
        except ImportError:
            return None
        self.plot(figure.add_subplot())
        figure.savefig(picture, format="png")
        return picture.getvalue()


def checked_poses(poses: Any) -> Mapping[Cell, Pose]:
    def is_a_cell(cell: object) -> bool:
        return isinstance(cell, tuple) and [type(at) for at in cell] == [int] * 3

    if not isinstance(poses, Mapping) or not all(
        is_a_cell(cell) and isinstance(pose, Pose) for cell, pose in poses.items()
    ):
        raise BadInput("expected a mapping from cells (x, y, z) to poses, as in {(0, 0, 0): pose}")
    return poses


def _from_above(pose: Pose) -> list[str]:
    middle = f"{pose.left} [{pose.top}] {pose.right}"
    return [str(pose.back), middle, str(pose.front), f"{pose.die.name}, {pose.bottom} under", ""]
