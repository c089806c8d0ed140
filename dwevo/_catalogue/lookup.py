"""Looking dice up in a catalogue: the shipped one, or one with other letters."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dwevo._catalogue.letters import OUR_LETTERS
from dwevo._catalogue.shipped import dice, dice_from_rows
from dwevo._odds.distribution import Distribution, numeric
from dwevo._pieces import contests
from dwevo._pieces.bag import Bag, as_list
from dwevo._pieces.die import Dice, Die, DieLike, has_layout, resolve, without_layout
from dwevo._support.arguments import flag
from dwevo._support.errors import BadInput
from dwevo._support.extras import install_advice
from dwevo._support.files import StrPath, checked_path, data_path
from dwevo._support.public import public_record

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa


@public_record
@dataclass(frozen=True, eq=False)
class Catalogue:
    """The 30 dice under one set of names. `dwevo.load` opens one.

    Its methods are the look-ups of `dwevo` itself, with these names in place of ours.

    Attributes
    ----------
    path : Path
        The file that it came from.
    letters : str
        A note that says whose names these are.

    Examples
    --------
    >>> catalogue = dwevo.load(dwevo.catalogue_path())
    >>> catalogue.bag(["A", "Z"])
    Bag(['A', 'Z'])
    """

    path: Path
    letters: str = field(repr=False)
    _dice: tuple[Die, ...] = field(repr=False)
    _table: Any = field(repr=False, default=None)  # From pyarrow, unless it is the shipped one.

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Catalogue) and self._names() == other._names()

    def __hash__(self) -> int:
        return hash(self._names())

    def die(self, key: DieLike) -> Die:
        """Look a die up.

        Parameters
        ----------
        key : DieLike
            A name in any case, an ASCII alias (AE, OE, UE, SS), an id, or faces in any rotation.

        Returns
        -------
        Die
            An id or faces that are not in the catalogue give a die that goes by its id.
        """
        return resolve(key, self._dice)

    def dice(self, zero: bool = False) -> tuple[Die, ...]:
        """Return the 29 Dwevo, in the order of their names.

        Parameters
        ----------
        zero : bool
            Add the blank ß after them.

        Returns
        -------
        tuple of Die
        """
        return self._dice if flag(zero, "zero") else self._dice[:-1]

    def bag(self, dice: Dice | None = None) -> Bag:
        """Make a bag to draw from.

        Parameters
        ----------
        dice : Dice, optional
            By default the 29. Repeats and other dice are allowed, and a mapping gives counts.

        Returns
        -------
        Bag
        """
        return Bag(self.dice() if dice is None else self._hand(dice))

    def duel(self, first: Dice | Distribution, second: Dice | Distribution) -> contests.Duel:
        """Return the chances that one side rolls more than another, the same, or less.

        Parameters
        ----------
        first, second : Dice or Distribution
            Each is a die, a hand of dice that are added up, or a distribution of numbers.

        Returns
        -------
        Duel
        """
        ours = self._duel_side(first, opponent=second)
        theirs = self._duel_side(second, opponent=first)
        return contests.duel_between(ours, theirs)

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
        """Return the chance that one hand beats another: by sum, then by number of dice.

        Parameters
        ----------
        first, second : Dice
            The two hands.

        Returns
        -------
        Fraction
            The first hand's chance. Equal sums of equal hands count as half a win.
        """
        ours = self._hand(first)
        theirs = self._hand(second)
        duel = contests.duel_between(contests.hand_total(ours), contests.hand_total(theirs))
        return duel.showdown(len(ours) - len(theirs))

    def to_arrow(self, zero: bool = True) -> pa.Table:
        """Return the catalogue as an Arrow table, with a row for each die.

        Parameters
        ----------
        zero : bool
            Keep the row of the blank ß.

        Returns
        -------
        pyarrow.Table
        """
        table = load(self.path).to_arrow() if self._table is None else self._table
        return table if flag(zero, "zero") else table.filter(table["is_dwevo"])

    def to_pandas(self, zero: bool = True) -> pd.DataFrame:
        """Return the catalogue as a new DataFrame, with a row for each die.

        Parameters
        ----------
        zero : bool
            Keep the row of the blank ß.

        Returns
        -------
        pandas.DataFrame
        """
        with install_advice():
            import pandas  # noqa: F401 - pyarrow would fail for lack of it, with no advice.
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
    """Open a catalogue that `build` wrote.

    Parameters
    ----------
    path : StrPath
        Its folder, or its Parquet file.

    Returns
    -------
    Catalogue

    Examples
    --------
    >>> dwevo.load(dwevo.catalogue_path()).die("P").id
    '30x20x10'
    """
    with install_advice():
        from dwevo._catalogue.schema import read_table
        from dwevo._support.parquet import our_metadata

    path = parquet_file(path)
    table = read_table(path)
    letters = our_metadata(table.schema).get("letters_note", "")
    return Catalogue(Path(path), letters, dice_from_rows(table.to_pylist(), path), table)


def parquet_file(path: StrPath) -> StrPath:
    """`path` itself, or the catalogue inside it if it is a folder."""
    return Path(path) / "dwevo.parquet" if checked_path(path).is_dir() else path


def catalogue_files(path: StrPath) -> tuple[Path, Path]:
    """A catalogue's Parquet file, and its CSV twin."""
    return Path(parquet_file(path)), Path(parquet_file(path)).with_suffix(".csv")


def catalogue_or_shipped(catalogue: Catalogue | None) -> Catalogue:
    if not isinstance(catalogue, Catalogue | None):
        raise BadInput(f"expected a Catalogue, which dwevo.load(path) opens, not {catalogue!r}")
    return catalogue or shipped()


def catalogue_path() -> Path:
    """Return the path of the shipped Parquet file. The CSV and the JSON lie beside it.

    Returns
    -------
    Path

    Examples
    --------
    >>> dwevo.catalogue_path().name
    'dwevo.parquet'
    """
    return data_path("dwevo.parquet")


@cache
def shipped() -> Catalogue:
    return Catalogue(catalogue_path(), OUR_LETTERS.note, dice(zero=True))


def bag(dice: Dice | None = None) -> Bag:
    """Make a bag to draw from.

    Parameters
    ----------
    dice : Dice, optional
        By default the 29. Repeats and other dice are allowed, and a mapping gives counts.

    Returns
    -------
    Bag

    Examples
    --------
    >>> dwevo.bag({"Z": 2, "30x20x10": 1})
    Bag(['Z', 'Z', 'P'])
    """
    return shipped().bag(dice)


def duel(first: Dice | Distribution, second: Dice | Distribution) -> contests.Duel:
    """Return the chances that one side rolls more than another, the same, or less.

    Parameters
    ----------
    first, second : Dice or Distribution
        Each is a die, a hand of dice that are added up, or a distribution of numbers.

    Returns
    -------
    Duel

    Examples
    --------
    >>> dwevo.duel("A", "Z").win
    Fraction(5, 6)
    """
    return shipped().duel(first, second)


def showdown(first: Dice, second: Dice) -> Fraction:
    """Return the chance that one hand beats another: by sum, then by number of dice.

    Parameters
    ----------
    first, second : Dice
        The two hands.

    Returns
    -------
    Fraction
        The first hand's chance. Equal sums of equal hands count as half a win.

    Examples
    --------
    >>> dwevo.showdown(["A", "A"], ["Z"])
    Fraction(5, 6)
    """
    return shipped().showdown(first, second)


def to_arrow(zero: bool = True) -> pa.Table:
    """Return the catalogue as an Arrow table, with a row for each die.

    Parameters
    ----------
    zero : bool
        Keep the row of the blank ß.

    Returns
    -------
    pyarrow.Table

    Examples
    --------
    >>> dwevo.to_arrow().num_rows
    30
    """
    return shipped().to_arrow(zero)


def to_pandas(zero: bool = True) -> pd.DataFrame:
    """Return the catalogue as a new DataFrame, with a row for each die.

    Parameters
    ----------
    zero : bool
        Keep the row of the blank ß.

    Returns
    -------
    pandas.DataFrame

    Examples
    --------
    >>> int(dwevo.to_pandas(zero=False).count_0.sum())
    79
    """
    return shipped().to_pandas(zero)
