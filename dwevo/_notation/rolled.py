"""What a roll of an expression gives."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from dwevo._support.arguments import function
from dwevo._support.errors import BadInput
from dwevo._support.public import public_record


class _DieFields(NamedTuple):
    name: str
    face: int
    kept: bool
    term: int
    rolls: tuple[int, ...]
    id: str | None


@public_record
class RolledDie(_DieFields):
    """One die of a roll.

    Attributes
    ----------
    name : str
        Such as "P" or "d6".
    face : int
        What it counts as, after any reroll and with its explosions added.
    kept : bool
        False if it was dropped.
    term : int
        The place of its term in the expression, from 0. Plain numbers are terms too.
    rolls : tuple of int
        Every face that it showed, in order.
    id : str or None
        The id of a die of the catalogue or the bag. A plain d6 has none.

    Examples
    --------
    >>> dwevo.roll("2 + A").dice
    (RolledDie(name='A', face=1, kept=True, term=1, rolls=(1,), id='11x11x11'),)
    """

    __slots__ = ()

    def __new__(
        cls,
        name: str,
        face: int,
        kept: bool,
        term: int,
        rolls: tuple[int, ...] = (),
        id: str | None = None,
    ) -> RolledDie:
        return super().__new__(cls, name, face, kept, term, rolls or (face,), id)


@public_record
@dataclass(frozen=True)
class Rolled:
    """What `roll` gives. Printed, it is one line that shows every die.

    Attributes
    ----------
    total : int
        The value of the expression, or of the left side of a comparison.
    dice : tuple of RolledDie
        Each die, in the order of the expression.
    success : bool or None
        Whether the comparison held, if there was one.
    text : str
        The line that it prints as.
    comment : str
        What followed a #, or "".

    Examples
    --------
    >>> rolled = dwevo.roll("2A + 1 >= 3 # attack")
    >>> rolled.total, rolled.success, rolled.comment
    (3, True, 'attack')
    """

    total: int
    dice: tuple[RolledDie, ...]
    success: bool | None
    text: str
    comment: str = ""
    # The line in pieces. A number stands for the dice of the term at that place.
    _pieces: tuple[str | int, ...] = field(default=(), repr=False, compare=False)

    def __str__(self) -> str:
        return self.text

    def format(self, show: Callable[[RolledDie], str]) -> str:
        """Return the whole line, with each die shown in a way of your own.

        Parameters
        ----------
        show : function
            From a die to its text. It is asked about dropped dice too, in the order rolled.

        Examples
        --------
        >>> dwevo.roll("2A kh + 1").format(lambda die: "*1*" if die.kept else "~1~")
        '2A kh1 [*1*, ~1~] + 1 = 2'
        """
        function(show, "format")
        if not self._pieces:
            raise BadInput("this roll does not keep its layout, as those of dwevo 1.0 did not")
        line = ""
        for piece in self._pieces:
            if isinstance(piece, str):
                line += piece
            else:
                line += ", ".join(str(show(die)) for die in self.dice if die.term == piece)
        return line
