"""What a roll of an expression gives."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, NamedTuple, Self

from dwevo._pieces.die import checked_name
from dwevo._pieces.faces import parse_id
from dwevo._support.arguments import function
from dwevo._support.errors import BadInput
from dwevo._support.public import public_record
from dwevo._support.stored import (
    Fields,
    Stored,
    each_of,
    of_type,
    read_whole_number,
    require,
)
from dwevo._support.text import printable, spelt

MAX_DICE = 1000  # In all the terms together.
_MOST_PIECES = 2000
_MOST_THROWS = 10_000  # Of one die.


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
class Rolled(Stored):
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

    def _fields(self) -> dict[str, Any]:
        return {
            "dice": [die.name for die in self.dice],
            "ids": [die.id for die in self.dice],
            "faces": [die.face for die in self.dice],
            "rolls": [list(die.rolls) for die in self.dice],
            "kept": [die.kept for die in self.dice],
            "terms": [die.term for die in self.dice],
            "total": self.total,
            "success": self.success,
            "comment": self.comment,
            "text": self.text,
            "pieces": list(self._pieces),
        }

    @classmethod
    def _from_fields(cls, fields: Fields) -> Self:
        keys = ("dice", "faces", "kept", "terms", "rolls", "ids")
        columns = [fields.each(key, lambda cell: cell, MAX_DICE) for key in keys]
        require(len(set(map(len, columns))) == 1, "its lists are not one for each die")
        dice = tuple(map(_read_die, *columns))
        pieces = fields.each("pieces", lambda at: of_type(at, "a piece", str, int), _MOST_PIECES)
        total = read_whole_number(fields.get("total"))
        success = fields.of("success", bool, None)
        text = fields.of("text", str)
        require(text == printable(text), "its text has a control character")
        rolled = cls(total, dice, success, text, fields.of("comment", str), tuple(pieces))
        if pieces:
            rolled._require_one_story()
        return rolled

    def _require_one_story(self) -> None:
        """Refuse a roll whose line says something else than its dice and its result do."""
        terms = [piece for piece in self._pieces if isinstance(piece, int)]
        require(len(set(terms)) == len(terms), "a term is in its line twice")
        require({die.term for die in self.dice} <= set(terms), "a die is not in its line")
        shown = {term: dice_text([die for die in self.dice if die.term == term]) for term in terms}
        line = "".join(shown[piece] if isinstance(piece, int) else piece for piece in self._pieces)
        require(line == self.text, "its text is not that of its dice")
        require(f" = {spelt(self.total)}" in self._pieces, "its text has another total")

        comment = f" # {printable(self.comment)}" if self.comment else ""
        verdict = {True: ": success)", False: ": failure)", None: f" = {spelt(self.total)}"}
        require(line.endswith(verdict[self.success] + comment), "its text has another result")


def _read_face(face: object) -> int:
    return of_type(read_whole_number(face), "a face", int)


def _read_die(name: Any, face: Any, kept: Any, term: Any, rolls: Any, id_: Any) -> RolledDie:
    shown = each_of(rolls, "rolls", _read_face, _MOST_THROWS)
    # Rerolled faces come first, and count for nothing.
    require(_read_face(face) in accumulate(reversed(shown)), "a face was not rolled")
    require(of_type(id_, "an id", str, None) is None or parse_id(id_), "an id is not that of a die")
    name = checked_name(of_type(name, "a name", str))
    kept = of_type(kept, "kept", bool)
    return RolledDie(name, face, kept, of_type(term, "a term", int), tuple(shown), id_)


def dice_text(dice: Sequence[RolledDie]) -> str:
    """Spell a term's dice, as in "6, 4, 2; dropped 1"."""
    kept = [_die_text(die) for die in dice if die.kept]
    dropped = [_die_text(die) for die in dice if not die.kept]
    parts = []
    if kept:
        parts.append(", ".join(kept))
    if dropped:
        parts.append("dropped " + ", ".join(dropped))
    return "; ".join(parts)


def _die_text(die: RolledDie) -> str:
    """Spell a die, as in "4", "P: 3", or "8 (6, 2)" where it was thrown more than once."""
    text = str(die.face)
    if len(die.rolls) > 1:
        text += " (" + ", ".join(map(str, die.rolls)) + ")"
    return text if die.id is None else f"{printable(die.name)}: {text}"
