"""A box that is filled with dice."""

from __future__ import annotations

import io
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from dwevo._pieces.die import Pose
from dwevo._puzzles.box import Cell, all_cells
from dwevo._support.arguments import flag
from dwevo._support.errors import BadInput
from dwevo._support.public import public
from dwevo._support.text import table

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LEGEND = (
    "Seen from above, with the front towards you. Each top is in brackets, among its four sides."
)


@public
class Arrangement(Mapping[Cell, Pose]):
    """A box that is filled with dice: a read-only mapping from each cell to the pose there.

    A cell is (x, y, z): rightward, towards you, and upward. It prints as layers.

    Parameters
    ----------
    poses : mapping
        From every cell of a box, starting at (0, 0, 0), to a `Pose`.

    Examples
    --------
    >>> one = dwevo.Arrangement({(0, 0, 0): dwevo.die("Z").poses[0]})
    >>> one.shape, one[0, 0, 0].top
    ((1, 1, 1), 6)
    """

    __slots__ = ("_poses",)

    def __init__(self, poses: Mapping[Cell, Pose]) -> None:
        self._poses = dict(sorted(checked_poses(poses).items()))
        if not poses or list(self._poses) != all_cells(self.shape):
            raise BadInput("an Arrangement has a pose for every cell of a box, from (0, 0, 0)")

    @property
    def shape(self) -> tuple[int, ...]:
        """How many dice the box is wide, deep and high."""
        last_cell = next(reversed(self._poses))
        return tuple(at + 1 for at in last_cell)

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
        _, _, high = self.shape
        return "\n\n".join([_LEGEND, *map(self._layer_text, range(high))])

    def _layer_text(self, z: int) -> str:
        wide, deep, high = self.shape
        title = f"Layer {z + 1} of {high}"
        if z == 0:
            title += ", on the table"
        lines: list[tuple[str, ...]] = []
        for y in range(deep):
            if y > 0:
                lines.append(("",) * wide)
            dice = [_from_above(self[x, y, z]) for x in range(wide)]
            lines += zip(*dice, strict=True)
        return title + "\n" + table((), lines, "c" * wide, "plain")

    def plot(self, ax: Axes | None = None, apart: bool = True) -> Axes:
        """Draw the stack of cubes.

        Parameters
        ----------
        ax : matplotlib.axes.Axes, optional
            Where to draw. By default there is a new figure.
        apart : bool
            Pull the dice apart and name them, so that the inner ones show.
        """
        from dwevo._drawing import cubes

        stack = {
            cell: cubes.StackedCube((pose.top, pose.front, pose.right), pose.die.name, pose.die.id)
            for cell, pose in self._poses.items()
        }
        return cubes.plot_stack(stack, self.shape, flag(apart, "apart"), ax)

    def _repr_png_(self) -> bytes | None:
        """Draw for a notebook, which falls back on text where matplotlib is missing."""
        try:
            from dwevo._drawing import cubes
        except ImportError:
            return None
        figure = cubes.stack_figure(self.shape, apart=True)
        self.plot(figure.add_subplot())
        picture = io.BytesIO()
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
    return [str(pose.back), middle, str(pose.front), f"{pose.die.name}, {pose.bottom} under"]
