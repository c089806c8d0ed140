"""Nets and cubes on any axes. Their text is outlines, so all of it scales.

A point is the complex number x + yj, with y running down, so that points add and scale as vectors.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from dwevo._drawing.figures import BLUE, GREY, INK, axes_or_new, drawable, text_outline
from dwevo._drawing.pen import numeral
from dwevo._pips import PIP_RADIUS, PIPS, pip_centres

DEPTH = 0.45 - 0.38j  # Where the back of a cube lies from its front, in sides.
_SHADES = ("#FFFFFF", "#F1EDE3", "#DCD6C6")  # Of the top, the front and the right.
_FLOOR = "#E3ECF3"
_HALF_A_CAPITAL = 0.36  # Of the font's size. The baseline lies this far under the middle.

# A stack that is pulled apart, in sides.
_PITCH_ACROSS = 2.5
_PITCH_BACK = 3.9
_PITCH_UP = 1.9
_GAP_BETWEEN_FLOORS = 0.5


class Frame(NamedTuple):
    """Where a face lies. A square of side 1 is mapped onto it."""

    corner: complex  # Its top left.
    across: complex = 1  # Its top edge.
    down: complex = 1j  # Its left edge.


class StackedCube(NamedTuple):
    seen: Sequence[int]  # Its top, its front and its right.
    name: str
    id: str


def _add(ax: Axes, path: Path, frame: Frame, linewidth: float = 0, **style: Any) -> None:
    corner, across, down = frame
    onto_frame = Affine2D.from_values(
        across.real, across.imag, down.real, down.imag, corner.real, corner.imag
    )
    patch = PathPatch(path.transformed(onto_frame), linewidth=linewidth, **style)
    patch.set(clip_on=False, snap=False, joinstyle="round")
    ax.add_patch(patch)


def write(
    ax: Axes, text: str, frame: Frame, size: float, room: float = 0.8, colour: str = INK
) -> None:
    """Write in the middle of a frame, no wider than `room`. That and `size` are in its sides."""
    outline = text_outline(text)
    extent = outline.get_extents()
    if size * extent.width > room:
        size = room / extent.width
    left = 0.5 - size * (extent.x0 + extent.x1) / 2
    baseline = 0.5 + size * _HALF_A_CAPITAL
    start = frame.corner + frame.across * left + frame.down * baseline
    _add(ax, outline, Frame(start, frame.across * size, -frame.down * size), facecolor=colour)


def face(ax: Axes, frame: Frame, shown: int | str, fill: str) -> None:
    """Draw a face with pips, or with a numeral if they would be too many, or with a word."""
    _add(
        ax, Path.unit_rectangle(), frame, facecolor=fill, edgecolor=GREY, linewidth=0.6, gid="side"
    )
    if isinstance(shown, str):
        write(ax, shown, frame, size=0.42, room=0.85)
    elif shown >= len(PIPS):
        write(ax, numeral(shown), frame, size=0.55)
    else:
        radius = 1.2 * PIP_RADIUS  # These pictures are small, so their pips are bolder.
        for centre in pip_centres(shown):
            _add(ax, Path.circle(centre, radius), frame, facecolor=INK, gid="spot")


def cube(ax: Axes, at: complex, side: float, seen: Sequence[int | str]) -> None:
    """Draw a cube's top, front and right. `at` is the top left corner of its front."""
    depth = side * DEPTH
    top = Frame(at + depth, side, -depth)
    front = Frame(at, side, side * 1j)
    right = Frame(at + side, depth, side * 1j)
    for frame, shown, fill in zip((top, front, right), seen, _SHADES, strict=True):
        face(ax, frame, shown, fill)


def net(
    ax: Axes, at: complex, side: float, squares: Iterable[tuple[tuple[int, int], int, str]]
) -> None:
    """Draw a net. Each square has its column and row, its number and its colour."""
    for (column, row), number, fill in squares:
        corner = at + side * complex(column, row)
        face(ax, Frame(corner, side, side * 1j), number, fill)


def _fitted(ax: Axes) -> Axes:
    ax.set(aspect=1)
    ax.set_axis_off()
    ax.autoscale_view()
    ax.yaxis.set_inverted(True)
    return ax


def plot_net(
    squares: Iterable[tuple[tuple[int, int], int]], name: str, id_: str, ax: Axes | None
) -> Axes:
    """Draw a net, with the die's name and id in its empty top right corner."""
    ax = axes_or_new(ax)
    net(ax, 0, 1, [(place, number, "white") for place, number in squares])
    write(ax, drawable(name, id_), Frame(2.5 - 0.15j), size=0.45, room=1.7)
    write(ax, id_, Frame(2.5 + 0.25j), size=0.22, room=1.7, colour=GREY)
    return _fitted(ax)


def plot_cube(seen: Sequence[int], caption: str, ax: Axes | None) -> Axes:
    """Draw one cube over a caption."""
    ax = axes_or_new(ax)
    cube(ax, 0, 1, seen)
    write(ax, caption, Frame(0.22 + 0.65j), size=0.09, room=1.45, colour=GREY)
    return _fitted(ax)


def _pitches(shape: Sequence[int], apart: bool) -> tuple[complex, complex, complex]:
    """Return the way from a cube to the next one rightward, towards you, and upward."""
    if not apart:
        return 1, -DEPTH, -1j
    _, deep, _ = shape
    towards_you = -_PITCH_BACK * DEPTH
    rise = _PITCH_UP
    if deep > 1:  # A whole floor must fit under the next.
        rise += (deep - 1) * towards_you.imag + _GAP_BETWEEN_FLOORS
    return _PITCH_ACROSS, towards_you, -rise * 1j


def stack_figure(shape: Sequence[int], apart: bool) -> Figure:
    """Return an empty figure that fits a stack, at 0.6 inches to a side or 12 inches in all."""
    spans = [(n - 1) * pitch for n, pitch in zip(shape, _pitches(shape, apart), strict=True)]
    one_cube = 2.5 + 2j  # With its name and a margin.
    width = one_cube.real + sum(abs(span.real) for span in spans)
    height = one_cube.imag + sum(abs(span.imag) for span in spans)
    inches = min(0.6, 12 / max(width, height))
    return Figure((width * inches, height * inches), layout="constrained")


def plot_stack(
    stack: Mapping[tuple[int, ...], StackedCube], shape: Sequence[int], apart: bool, ax: Axes | None
) -> Axes:
    """Draw the cube in each cell (x, y, z). Nearer cubes are drawn later, over the others."""
    ax = axes_or_new(ax)
    wide, deep, _ = shape
    if apart and wide * deep > 1:
        _draw_floors(ax, shape)
    pitches = _pitches(shape, apart)
    for cell, die in sorted(stack.items()):
        at = sum(n * pitch for n, pitch in zip(cell, pitches, strict=True))
        cube(ax, at, 1, die.seen)
        if apart:
            to_its_left = Frame(at - 0.8 + 0.25j)
            write(ax, drawable(die.name, die.id), to_its_left, size=0.42, room=0.55, colour=BLUE)
    return _fitted(ax)


def _draw_floors(ax: Axes, shape: Sequence[int]) -> None:
    """Shade the ground under each layer, a little beyond its cubes, to show what lies together."""
    wide, deep, high = shape
    rightward, towards_you, upward = _pitches(shape, apart=True)
    back = 1.5 * DEPTH
    front = (deep - 1) * towards_you - 0.6 * DEPTH
    left_foot = -0.9 + 1j
    for z in range(high):
        floor = Frame(z * upward + back + left_foot, wide * rightward + 0.4, front - back)
        _add(ax, Path.unit_rectangle(), floor, facecolor=_FLOOR)
