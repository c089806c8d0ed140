"""Looking dice up in a catalogue: the shipped one, or one with other letters."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dwevo._catalogue.letters import OUR_LETTERS
from dwevo._catalogue.shipped import dice, dice_of_rows
from dwevo._catalogue.shipped import die as die  # Released pickles look for it here.
from dwevo._odds.distribution import Distribution, numeric
from dwevo._pieces import contests
from dwevo._pieces.bag import Bag, as_list
from dwevo._pieces.die import Dice, Die, DieLike, has_layout, resolve, without_layout
from dwevo._support.arguments import flag
from dwevo._support.errors import BadInput
from dwevo._support.extras import optional
from dwevo._support.files import StrPath, checked_path, data_path
from dwevo._support.public import public_record

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa


@public_record
@dataclass(frozen=True, eq=False)
class Catalogue:
    """The 30 dice under one set of names. `dwevo.load` opens one."""

    path: Path
    letters: str = field(repr=False)
    _dice: tuple[Die, ...] = field(repr=False)
    _table: Any = field(repr=False, default=None)  # From pyarrow, unless it is the shipped one.

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Catalogue) and self._names() == other._names()

    def __hash__(self) -> int:
        return hash(self._names())

    def die(self, key: DieLike) -> Die:
        """The die with this name, ASCII alias, id or six faces, in any rotation.

        An id or faces that are not in the catalogue give an unnamed die.
        """
        return resolve(key, self._dice)

    def dice(self, zero: bool = False) -> tuple[Die, ...]:
        """The 29 Dwevo in name order, and the blank after them if `zero`."""
        return self._dice if flag(zero, "zero") else self._dice[:-1]

    def bag(self, dice: Dice | None = None) -> Bag:
        """A bag of the 29, or of the dice given. Repeats and other dice are allowed."""
        return Bag(self.dice() if dice is None else self._hand(dice))

    def duel(self, first: Dice | Distribution, second: Dice | Distribution) -> contests.Duel:
        """The chances that `first` rolls more than `second`, the same, or less."""
        ours = self._duel_side(first, opponent=second)
        theirs = self._duel_side(second, opponent=first)
        return contests.duel_of(ours, theirs)

    def _duel_side(self, side: Dice | Distribution, opponent: object) -> Distribution:
        if isinstance(side, Distribution):
            return numeric(side, "a duel")
        hand = self.bag(side)
        is_one_die = len(hand) == 1 and not isinstance(side, Bag)
        if is_one_die and isinstance(opponent, Bag) and len(opponent) > 1:
            raise BadInput(
                "one die against a bag can mean two things; give bag.distribution for one die "
                f"drawn from it, or bag.dice for all {len(opponent)} together"
            )
        return contests.hand_total(hand)

    def showdown(self, first: Dice, second: Dice) -> Fraction:
        """The chance that `first` wins by sum, then by number of dice. A draw counts as half."""
        ours, theirs = self._hand(first), self._hand(second)
        duel = contests.duel_of(contests.hand_total(ours), contests.hand_total(theirs))
        return duel.showdown(len(ours) - len(theirs))

    def to_arrow(self, zero: bool = True) -> pa.Table:
        """The 30 rows as an Arrow table, or without `zero` the 29 Dwevo."""
        table = load(self.path).to_arrow() if self._table is None else self._table
        return table if flag(zero, "zero") else table.filter(table["is_dwevo"])

    def to_pandas(self, zero: bool = True) -> pd.DataFrame:
        """The same as a new DataFrame."""
        optional("pandas")
        return self.to_arrow(zero).to_pandas()

    def _hand(self, dice: Dice) -> list[Die]:
        return [self._named(key) for key in as_list(dice)]

    def _named(self, key: DieLike) -> Die:
        """Return a die under the catalogue's name, unless its owner has given it one."""
        if not isinstance(key, Die):
            return self.die(key)
        if key.name != key.id:
            return key
        return self.die(key) if has_layout(key) else without_layout(self.die(key))

    def _names(self) -> tuple[tuple[Die, str], ...]:
        return tuple((die, die.name) for die in self._dice)


def load(path: StrPath) -> Catalogue:
    """Open a catalogue that `dwevo build` wrote, given the file or its folder."""
    optional("pyarrow")
    from dwevo._catalogue.schema import read_table
    from dwevo._support.parquet import notes_of

    path = file_in(path)
    table = read_table(path)
    letters = notes_of(table.schema).get("letters_note", "")
    return Catalogue(Path(path), letters, dice_of_rows(table.to_pylist(), path), table)


def file_in(path: StrPath) -> StrPath:
    """`path` itself, or the catalogue inside it if it is a folder."""
    return Path(path) / "dwevo.parquet" if checked_path(path).is_dir() else path


def files_of(path: StrPath) -> tuple[Path, Path]:
    """A catalogue's Parquet file, and its CSV twin."""
    return Path(file_in(path)), Path(file_in(path)).with_suffix(".csv")


def catalogue_or_shipped(catalogue: Catalogue | None) -> Catalogue:
    if not isinstance(catalogue, Catalogue | None):
        raise BadInput(f"expected a Catalogue, which dwevo.load(path) opens, not {catalogue!r}")
    return catalogue or shipped()


def catalogue_path() -> Path:
    """The shipped Parquet file. Its CSV twin lies beside it."""
    return data_path("dwevo.parquet")


@cache
def shipped() -> Catalogue:
    return Catalogue(catalogue_path(), OUR_LETTERS.note, dice(zero=True))


def bag(dice: Dice | None = None) -> Bag:
    """A bag of the 29, or of the dice given. Repeats and other dice are allowed.

    >>> dwevo.bag({"Z": 2, "30x20x10": 1})
    Bag(['Z', 'Z', 'P'])
    """
    return shipped().bag(dice)


def duel(first: Dice | Distribution, second: Dice | Distribution) -> contests.Duel:
    """The chances that `first` rolls more than `second`, the same, or less.

    Each side is a die, a hand, or a Distribution.

    >>> dwevo.duel("A", "Z").win
    Fraction(5, 6)
    """
    return shipped().duel(first, second)


def showdown(first: Dice, second: Dice) -> Fraction:
    """The chance that the hand `first` wins by sum, then by number of dice. A draw is half."""
    return shipped().showdown(first, second)


def to_arrow(zero: bool = True) -> pa.Table:
    """The catalogue's 30 rows as an Arrow table, or without `zero` the 29 Dwevo."""
    return shipped().to_arrow(zero)


def to_pandas(zero: bool = True) -> pd.DataFrame:
    """The catalogue's 30 rows as a new DataFrame, or without `zero` the 29 Dwevo.

    >>> int(dwevo.to_pandas(zero=False).count_0.sum())
    79
    """
    return shipped().to_pandas(zero)
