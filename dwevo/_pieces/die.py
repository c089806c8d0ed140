"""A cube with a number on each face."""

from __future__ import annotations

import reprlib
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeAlias, overload

from dwevo._pieces import cube
from dwevo._pieces.distribution import Distribution
from dwevo._support.arguments import Seed
from dwevo._support.errors import BadInput
from dwevo._support.public import public
from dwevo._support.text import folded, in_ascii

if TYPE_CHECKING:
    import numpy as np

MAX_NAME = 100


@public
@dataclass(frozen=True, init=False, repr=False)
class Die:
    """Two dice are equal when one is a rotation of the other, whatever their names.

    Faces are in the order top, bottom, front, back, right, left.
    """

    faces: tuple[int, ...]
    name: str = field(compare=False)
    _mirror_name: str | None = field(compare=False)

    def __init__(self, faces: Iterable[int], name: str | None = None) -> None:
        object.__setattr__(self, "faces", max(cube.rotations(cube.checked_faces(faces))))
        object.__setattr__(self, "name", self.id if name is None else checked_name(name))
        object.__setattr__(self, "_mirror_name", None)

    @property
    def id(self) -> str:
        """The greatest rotation as three opposite pairs. Unlike a name, it never changes."""
        return cube.id_of(self.faces)

    @property
    def ascii_name(self) -> str:
        """The name with its umlauts spelt out, or else the id."""
        return in_ascii(self.name) or self.id

    @property
    def is_dwevo(self) -> bool:
        """Whether this is a cube whose faces sum to 6."""
        return sum(self.faces) == 6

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
        """How many of the 24 rotations leave the die unchanged."""
        return cube.rotations(self.faces).count(self.faces)

    @property
    def mirror(self) -> Die:
        """The mirror image, which for most dice is the die itself."""
        image = Die(cube.mirrored(self.faces), self._mirror_name)
        return self if image == self else knowing_mirror(image, self.name)

    @property
    def distribution(self) -> Distribution:
        """The face that one roll shows."""
        return Distribution(Counter(self.faces))

    @overload
    def roll(self, n: None = None, rng: Seed = None) -> int: ...
    @overload
    def roll(self, n: int, rng: Seed = None) -> np.ndarray: ...
    def roll(self, n: int | None = None, rng: Seed = None) -> int | np.ndarray:
        """An array of `n` faces, or one face if `n` is left out."""
        from dwevo._pieces.sampling import roll

        return roll([self.faces], n, rng)

    def __repr__(self) -> str:
        named = "" if self.name == self.id else f", name={self.name!r}"
        return f"Die({self.faces}{named})"

    def __str__(self) -> str:
        return self.name


DieLike: TypeAlias = Die | str | Iterable[int]
Dice: TypeAlias = DieLike | Iterable[DieLike]


def knowing_mirror(die: Die, mirror_name: str) -> Die:
    """A copy of `die` whose `mirror` has a name."""
    copy = Die(die.faces, die.name)
    object.__setattr__(copy, "_mirror_name", mirror_name)
    return copy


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
        faces = cube.faces_in(wanted)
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
    if not isinstance(name, str) or not 0 < len(name.strip()) <= MAX_NAME:
        raise BadInput(f"a name is text of 1 to {MAX_NAME} characters, not {reprlib.repr(name)}")
    return unicodedata.normalize("NFC", name.strip())
