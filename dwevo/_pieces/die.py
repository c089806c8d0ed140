"""A solid with a number on each face, and the ways in which a cube can lie."""

from __future__ import annotations

import reprlib
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, overload

from dwevo._odds.distribution import Distribution, Rollable
from dwevo._pieces import cube
from dwevo._pieces.faces import checked_faces, faces_in, id_of, mirrored, rotations, turned
from dwevo._solids import solid
from dwevo._support.arguments import one_of
from dwevo._support.errors import BadInput
from dwevo._support.extras import optional
from dwevo._support.public import public
from dwevo._support.randomness import Seed, generator, pick
from dwevo._support.text import folded, in_ascii, printable

if TYPE_CHECKING:
    import numpy as np
    from matplotlib.axes import Axes

MAX_NAME = 100


@public
@dataclass(frozen=True, init=False, repr=False)
class Die(Rollable[int]):
    """Two dice are equal when one is a rotation of the other, whatever their names.

    A cube's faces are in the order top, bottom, front, back, right, left. The 4, 8, 10, 12 or 20
    faces of another solid are in the order of `dwevo.solid`.

    >>> dwevo.Die((0, 1, 1, 2)).id
    'd4x2110'
    """

    faces: tuple[int, ...]
    name: str = field(compare=False)
    _mirror_name: str | None = field(compare=False)
    # False for a die from a list that numbers its faces, and does not say which lies where.
    _has_layout: bool = field(compare=False, default=True)

    def __init__(self, faces: Iterable[int], name: str | None = None) -> None:
        object.__setattr__(self, "faces", max(rotations(checked_faces(faces))))
        object.__setattr__(self, "name", self.id if name is None else checked_name(name))
        object.__setattr__(self, "_mirror_name", None)

    @property
    def id(self) -> str:
        """The greatest rotation, for a cube as three opposite pairs. It never changes."""
        return id_of(self.faces)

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
        return tuple(self.faces.count(number) for number in range(max(6, *self.faces) + 1))

    @property
    def symmetries(self) -> int:
        """How many rotations, of a cube's 24, leave the die unchanged."""
        return rotations(self.faces).count(self.faces)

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
        """An array of `n` faces, or one face if `n` is left out."""
        if n is None:
            return pick(self.faces, rng)
        source = generator(rng)
        from dwevo._pieces.sampling import sample

        return sample([self.faces], n, 1, True, source)[0].ravel()

    @cached_property
    def poses(self) -> tuple[Pose, ...]:
        """The different ways in which a cube can lie, all equally likely. The first has `faces`.

        >>> [pose.faces.index(6) for pose in dwevo.die("Z").poses]
        [0, 1, 2, 3, 4, 5]
        """
        require_layouts([self], "poses")
        return tuple(_lying(self, faces) for faces in sorted(set(rotations(self.faces)))[::-1])

    def toss(self, rng: Seed = None) -> Pose:
        """One of `poses`, at random."""
        return pick(self.poses, rng)

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw a cube's net, seen from the outside."""
        require_layouts([self], "nets")
        optional("matplotlib")
        from dwevo._drawing import cubes

        squares = zip(map(cube.NET.__getitem__, cube.FACE_NAMES), self.faces, strict=True)
        return cubes.plot_net(squares, self.name, self.id, ax)

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "poses"}

    def _repr_html_(self) -> str:
        return card(self)

    def __repr__(self) -> str:
        named = "" if self.name == self.id else f", name={self.name!r}"
        return f"Die({self.faces}{named})"

    def __str__(self) -> str:
        return self.name


@public
@dataclass(frozen=True, init=False, repr=False)
class Pose:
    """A cube that lies one way. Two poses are equal only when their faces lie alike.

    >>> pose = dwevo.die("P").poses[0]
    >>> pose, pose.tip("right").right, pose.spin().right
    (Pose((3, 0, 2, 0, 1, 0)), 3, 2)
    """

    faces: tuple[int, ...]
    die: Die = field(compare=False)

    def __init__(self, faces: Iterable[int]) -> None:
        lying = checked_faces(faces)
        vars(self).update(faces=lying, die=Die(lying))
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
        """After a quarter turn that brings the top to the "right", "left", "front" or "back"."""
        one_of(towards, "the way to tip", cube.FACE_NAMES[2:])
        return _lying(self.die, turned(self.faces, cube.quarter_turn("top", towards)))

    def spin(self) -> Pose:
        """After a quarter turn on the table that brings the front to the right."""
        return _lying(self.die, turned(self.faces, cube.quarter_turn("front", "right")))

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the cube as it lies: its top, its front and its right. The rest are written out."""
        optional("matplotlib")
        from dwevo._drawing import cubes

        hidden = f"bottom {self.bottom}, back {self.back}, left {self.left}"
        return cubes.plot_cube(self.faces[::2], hidden, ax)

    def __repr__(self) -> str:
        return f"Pose({self.faces})"


def _lying(die: Die, faces: tuple[int, ...]) -> Pose:
    pose = object.__new__(Pose)
    vars(pose).update(faces=faces, die=die)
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
    duplicate = object.__new__(Die)
    vars(duplicate).update(die.__getstate__(), _has_layout=False)
    return duplicate


def card(die: Die) -> str:
    """A die for a notebook: its net, or another solid's faces, over its name."""
    from html import escape

    has_net = die.sides == 6 and has_layout(die)
    picture = cube.net_svg(die.faces) if has_net else " ".join(map(str, die.faces))
    return (
        '<figure style="display:inline-block;margin:0.5em;text-align:center">'
        f"{picture}<figcaption>{escape(printable(die.name))}</figcaption></figure>"
    )


Direction: TypeAlias = Literal["right", "left", "front", "back"]
DieLike: TypeAlias = Die | str | Iterable[int]
Dice: TypeAlias = DieLike | Iterable[DieLike] | Mapping[Any, int]


def knowing_mirror(die: Die, mirror_name: str) -> Die:
    """A copy of `die` whose `mirror` has a name."""
    duplicate = object.__new__(Die)
    vars(duplicate).update(die.__getstate__(), _mirror_name=mirror_name)
    return duplicate


def resolve(key: DieLike, among: Sequence[Die]) -> Die:
    """The die that `key` means. It has a name from `among` if it is one of them."""
    if isinstance(key, str):
        wanted = folded(key)
        for fits in (
            lambda die: die.name == key,
            lambda die: folded(die.name) == wanted,
            lambda die: folded(die.ascii_name) == wanted,
        ):
            candidates = list(filter(fits, among))
            if len(set(candidates)) > 1:
                ids = " and ".join(sorted({die.id for die in candidates}))
                raise BadInput(f"the name {key!r} fits both {ids}; use the id")
            if candidates:
                return candidates[0]
        faces = faces_in(wanted.replace("×", "x"))  # As print and Japanese keyboards have it.
        if faces is None:
            names = list(dict.fromkeys(die.name for die in among))
            raise UnknownName(
                f"there is no die called {reprlib.repr(key)} here; give a name "
                f"({' '.join(names[:30])}{' ...' * (len(names) > 30)}), "
                "an id such as 30x20x10, or six faces"
            )
        key = faces
    found = key if isinstance(key, Die) else Die(key)
    equals = [die for die in among if die == found]
    return next((die for die in equals if die.name == found.name), equals[0] if equals else found)


class UnknownName(BadInput):
    pass


def checked_name(name: str) -> str:
    """A die with no name goes by its id, so an id will do however long it is."""
    if not isinstance(name, str) or not (0 < len(name.strip()) <= MAX_NAME or faces_in(name)):
        raise BadInput(f"a name is text of 1 to {MAX_NAME} characters, not {reprlib.repr(name)}")
    return unicodedata.normalize("NFC", name.strip())
