"""A solid with a number on each face, and the ways in which a cube can lie."""

from __future__ import annotations

import reprlib
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, Self, TypeAlias, overload

from dwevo._odds.distribution import Distribution, Rollable
from dwevo._pieces import cube
from dwevo._pieces.faces import (
    Faces,
    checked_faces,
    greatest_rotation,
    leading_rotations,
    mirrored,
    parse_id,
    rotations,
    spell_id,
    turned,
)
from dwevo._solids import SIDES, solid
from dwevo._support.arguments import one_of
from dwevo._support.errors import BadInput
from dwevo._support.public import public
from dwevo._support.randomness import Seed, array_generator, pick
from dwevo._support.stored import Fields, Stored, of_type, require
from dwevo._support.text import folded, in_ascii, printable

if TYPE_CHECKING:
    import numpy as np
    from matplotlib.axes import Axes

MAX_NAME = 100
MOST_NAMES_SHOWN = 30


@public
@dataclass(frozen=True, init=False, repr=False)
class Die(Rollable[int], Stored):
    """A die: a solid with a whole number on each face.

    Two dice are equal when one is a rotation of the other, whatever their names. A die takes part
    in arithmetic as its `distribution` does, so `a + b` gives the odds of their sum.

    Parameters
    ----------
    faces : list of int
        For a cube: top, bottom, front, back, right, left. The 4, 8, 10, 12 or 20 faces of another
        solid are in the order of `dwevo.solid`. The die keeps their greatest rotation.
    name : str, optional
        By default the id. `dwevo.die` gives a die with the catalogue's letter.

    Examples
    --------
    >>> dwevo.Die([0, 3, 0, 2, 1, 0]) == dwevo.die("P")
    True
    >>> dwevo.Die([0, 1, 1, 2]).id
    'd4x2110'
    """

    faces: tuple[int, ...]
    name: str = field(compare=False)
    _mirror_name: str | None = field(compare=False)
    # False for a die from a list that numbers its faces, and does not say which lies where.
    _has_layout: bool = field(compare=False, default=True)

    def __init__(self, faces: Iterable[int], name: str | None = None) -> None:
        object.__setattr__(self, "faces", greatest_rotation(checked_faces(faces)))
        object.__setattr__(self, "name", self.id if name is None else checked_name(name))
        object.__setattr__(self, "_mirror_name", None)

    @cached_property
    def id(self) -> str:
        """The greatest rotation, for a cube as three opposite pairs. It never changes."""
        return spell_id(self.faces)

    @property
    def sides(self) -> int:
        """How many faces there are."""
        return len(self.faces)

    @property
    def ascii_name(self) -> str:
        """The name with its umlauts spelt out, or else the id."""
        return in_ascii(self.name) or self.id

    @property
    def is_dwevo(self) -> bool:
        """Whether this is a cube whose faces sum to 6."""
        return sum(self.faces) == self.sides == 6

    @property
    def numbers(self) -> tuple[int, ...]:
        """The faces in falling order: all that the odds depend on."""
        return tuple(sorted(self.faces, reverse=True))

    @property
    def counts(self) -> tuple[int, ...]:
        """How many faces show 0, 1, ... up to 6 or the greatest face."""
        greatest = max(6, *self.faces)
        return tuple(self.faces.count(number) for number in range(greatest + 1))

    @property
    def mean(self) -> Fraction:
        """The expected value of one roll."""
        return Fraction(sum(self.faces), self.sides)

    @property
    def variance(self) -> Fraction:
        """The mean squared distance of one roll from the mean."""
        squares = sum([face * face for face in self.faces])
        return Fraction(self.sides * squares - sum(self.faces) ** 2, self.sides**2)

    @property
    def symmetries(self) -> int:
        """How many rotations, of a cube's 24, leave the die unchanged."""
        return leading_rotations(self.faces).count(self.faces)

    @property
    def mirror(self) -> Die:
        """The mirror image, which for most dice is the die itself."""
        image = Die(mirrored(self.faces), self._mirror_name)
        if image == self:
            return self
        if not self._has_layout:
            image = without_layout(image)
        return knowing_mirror(image, self.name)

    @property
    def distribution(self) -> Distribution[int]:
        """The face that one roll shows."""
        return Distribution(Counter(self.faces))

    def _as_distribution(self) -> Distribution[int]:
        return self.distribution

    @overload
    def roll(self, n: None = None, rng: Seed = None) -> int: ...
    @overload
    def roll(self, n: int, rng: Seed = None) -> np.ndarray: ...
    def roll(self, n: int | None = None, rng: Seed = None) -> int | np.ndarray:
        """Roll the die.

        Parameters
        ----------
        n : int, optional
            How many times. Leave it out for a single face.
        rng : Seed, optional
            Where chance comes from.
        """
        if n is None:
            return pick(self.faces, rng)
        source = array_generator(rng, one_result="die.roll(rng=rng)")
        from dwevo._pieces.sampling import sample

        (faces,) = sample([self.faces], n, k=1, replace=True, source=source)
        return faces.ravel()

    @cached_property
    def poses(self) -> tuple[Pose, ...]:
        """The different ways in which a cube can lie, all equally likely. The first has `faces`.

        Examples
        --------
        >>> [pose.faces.index(6) for pose in dwevo.die("Z").poses]
        [0, 1, 2, 3, 4, 5]
        """
        require_layouts([self], "poses")
        different = sorted(set(rotations(self.faces)), reverse=True)
        return tuple(_lying(self, faces) for faces in different)

    def toss(self, rng: Seed = None) -> Pose:
        """Throw a cube, and see how it lies.

        Parameters
        ----------
        rng : Seed, optional
            Where chance comes from.

        Returns
        -------
        Pose
            One of `poses`, at random.
        """
        return pick(self.poses, rng)

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw a cube's net, seen from the outside.

        Parameters
        ----------
        ax : matplotlib.axes.Axes, optional
            Where to draw. By default there is a new figure.
        """
        require_layouts([self], "nets")
        from dwevo._drawing import cubes

        places = [cube.NET[name] for name in cube.FACE_NAMES]
        squares = zip(places, self.faces, strict=True)
        return cubes.plot_net(squares, self.name, self.id, ax)

    def _fields(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "name": self.name,
            "faces": list(self.faces),
            "mirror_name": self._mirror_name,
            "has_layout": self._has_layout,
        }

    @classmethod
    def _from_fields(cls, fields: Fields) -> Self:
        faces = fields.each("faces", lambda face: of_type(face, "a face", int), max(SIDES))
        die = cls(faces, fields.of("name", str))
        require(fields.of("id", str) == die.id, "a die's id is not that of its faces")
        mirror_name = fields.of("mirror_name", str, None)
        vars(die)["_mirror_name"] = None if mirror_name is None else checked_name(mirror_name)
        vars(die)["_has_layout"] = fields.of("has_layout", bool)
        return die

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name not in ("id", "poses")}

    def _repr_html_(self) -> str:
        return card(self)

    def __repr__(self) -> str:
        named = "" if self.name == self.id else f", name={self.name!r}"
        return f"Die({self.faces}{named})"

    def __str__(self) -> str:
        return printable(self.name)


@public
@dataclass(frozen=True, init=False, repr=False)
class Pose:
    """A cube that lies one way. Two poses are equal only when their faces lie alike.

    Parameters
    ----------
    faces : list of int
        Top, bottom, front, back, right, left.

    Examples
    --------
    >>> pose = dwevo.Pose([3, 0, 2, 0, 1, 0])
    >>> pose.top, pose.tip("right").right, pose.spin().right
    (3, 3, 2)
    """

    faces: tuple[int, ...]
    die: Die = field(compare=False)

    def __init__(self, faces: Iterable[int]) -> None:
        lying = checked_faces(faces)
        object.__setattr__(self, "faces", lying)
        object.__setattr__(self, "die", Die(lying))
        require_cubes([self.die], "poses")

    @property
    def top(self) -> int:
        """The number that was rolled."""
        return self.faces[0]

    @property
    def bottom(self) -> int:
        """The number on the table."""
        return self.faces[1]

    @property
    def front(self) -> int:
        """The number towards the viewer."""
        return self.faces[2]

    @property
    def back(self) -> int:
        """The number away from the viewer."""
        return self.faces[3]

    @property
    def right(self) -> int:
        """The number on the viewer's right."""
        return self.faces[4]

    @property
    def left(self) -> int:
        """The number on the viewer's left."""
        return self.faces[5]

    def tip(self, towards: Direction) -> Pose:
        """Tip the cube over one edge.

        Parameters
        ----------
        towards : {"right", "left", "front", "back"}
            Where the top goes.
        """
        one_of(towards, "the way to tip", cube.FACE_NAMES[2:])
        return _lying(self.die, turned(self.faces, cube.quarter_turn("top", towards)))

    def spin(self) -> Pose:
        """Give the cube a quarter turn on the table, so that the front goes to the right."""
        return _lying(self.die, turned(self.faces, cube.quarter_turn("front", "right")))

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the cube as it lies: its top, its front and its right. The rest are written out.

        Parameters
        ----------
        ax : matplotlib.axes.Axes, optional
            Where to draw. By default there is a new figure.
        """
        from dwevo._drawing import cubes

        hidden = f"bottom {self.bottom}, back {self.back}, left {self.left}"
        return cubes.plot_cube((self.top, self.front, self.right), hidden, ax)

    def __repr__(self) -> str:
        return f"Pose({self.faces})"


def _lying(die: Die, faces: tuple[int, ...]) -> Pose:
    """Make a pose of a die that keeps its name, from faces that need no check."""
    pose = object.__new__(Pose)
    object.__setattr__(pose, "faces", faces)
    object.__setattr__(pose, "die", die)
    return pose


def require_cubes(dice: Iterable[Die], what: str) -> None:
    for die in dice:
        if die.sides != 6:
            raise BadInput(
                f"{what} are for cubes alone, and {die} is a d{die.sides} ({solid(die.sides).name})"
            )


def require_layouts(dice: Iterable[Die], what: str) -> None:
    """Refuse any die but a cube of which it is known which face lies where."""
    for die in dice:
        require_cubes([die], what)
        if not has_layout(die):
            raise BadInput(f"{what} depend on where each face lies; {unknown_layout(die)}")


def has_layout(die: Die) -> bool:
    """Return whether it is known which face of the die lies where."""
    return die._has_layout


def unknown_layout(die: Die) -> str:
    """Say why a die has no layout, and how to state one."""
    return (
        f"the faces of {die} are only numbered or listed in its file, which leaves that open; "
        f"head six columns {', '.join(cube.FACE_NAMES)}, or give a column called id"
    )


def without_layout(die: Die) -> Die:
    """Return a copy of `die` that serves for odds and games, and not where its layout counts."""
    duplicate = copy(die)
    object.__setattr__(duplicate, "_has_layout", False)
    return duplicate


def card(die: Die) -> str:
    """Show a die in a notebook: its net, or another solid's faces, over its name."""
    from html import escape

    has_net = die.sides == 6 and has_layout(die)
    picture = cube.net_svg(die.faces) if has_net else " ".join(map(str, die.faces))
    return (
        '<figure style="display:inline-block;margin:0.5em;text-align:center">'
        f"{picture}<figcaption>{escape(printable(die.name))}</figcaption></figure>"
    )


Direction: TypeAlias = Literal["right", "left", "front", "back"]
"""A way to tip a cube."""

DieLike: TypeAlias = Die | str | Iterable[int]
"""One die: a `Die`, a name such as "P", an id such as "30x20x10", or its faces."""

Dice: TypeAlias = DieLike | Iterable[DieLike] | Mapping[Any, int]
"""One die, a list of dice, or a mapping from each die to how many there are."""


def knowing_mirror(die: Die, mirror_name: str | None) -> Die:
    """Return a copy of `die` whose `mirror` has a name."""
    if mirror_name is None:
        return die
    duplicate = copy(die)
    object.__setattr__(duplicate, "_mirror_name", mirror_name)
    return duplicate


def resolve(key: DieLike, among: Sequence[Die]) -> Die:
    """Return the die that `key` means. It has a name from `among` if it is one of them."""
    if isinstance(key, str):
        named = _die_called(key, among)
        if named is not None:
            return named
        faces = typed_id(key)
        if faces is None:
            raise _unknown_name(key, among)
        key = faces

    wanted = key if isinstance(key, Die) else Die(key)
    copies = [die for die in among if die == wanted]
    for die in copies:
        if die.name == wanted.name:
            return die
    return copies[0] if copies else wanted


def typed_id(word: str) -> Faces | None:
    """Return the faces of an id as people type it. Print and Japanese keyboards have × for x."""
    return parse_id(folded(word).replace("×", "x"))


def is_known(word: str, among: Sequence[Die]) -> bool:
    """Return whether a word is an id, or the name of one of these dice."""
    return _die_called(word, among) is not None or typed_id(word) is not None


def _die_called(name: str, among: Sequence[Die]) -> Die | None:
    """Find a die by its exact name, or else whatever the case, or else by its ASCII alias."""
    wanted = folded(name)
    candidates = (
        [die for die in among if die.name == name]
        or [die for die in among if folded(die.name) == wanted]
        or [die for die in among if folded(die.ascii_name) == wanted]
    )
    if len(set(candidates)) > 1:
        ids = " and ".join(sorted({die.id for die in candidates}))
        raise BadInput(f"the name {name!r} fits both {ids}; use the id")
    return candidates[0] if candidates else None


class UnknownName(BadInput):
    """Text that is neither the name nor the id of a die."""


def _unknown_name(name: str, among: Sequence[Die]) -> UnknownName:
    names = list(dict.fromkeys(die.name for die in among))
    if len(names) > MOST_NAMES_SHOWN:
        names = [*names[:MOST_NAMES_SHOWN], "..."]
    known = " ".join(names)
    return UnknownName(
        f"there is no die called {reprlib.repr(name)} here; give a name ({known}), "
        "an id such as 30x20x10, or six faces"
    )


def checked_name(name: str) -> str:
    """Return a name in its normal form. An id will do as a name, however long it is."""
    if not isinstance(name, str) or not (0 < len(name.strip()) <= MAX_NAME or parse_id(name)):
        raise BadInput(f"a name is text of 1 to {MAX_NAME} characters, not {reprlib.repr(name)}")
    return unicodedata.normalize("NFC", name.strip())
