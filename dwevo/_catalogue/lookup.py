"""Looking dice up in a catalogue: the shipped one, or one with other letters."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from fractions import Fraction
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from dwevo._catalogue.families import BLANK, DWEVO, Family
from dwevo._catalogue.letters import OUR_LETTERS, letters_from
from dwevo._catalogue.shipped import dice
from dwevo._odds.distribution import Distribution, numeric
from dwevo._pieces import contests
from dwevo._pieces.bag import Bag
from dwevo._pieces.die import (
    MOST_NAMES_SHOWN,
    Dice,
    Die,
    DieLike,
    has_layout,
    is_known,
    resolve,
    typed_id,
    without_layout,
)
from dwevo._pieces.rows import catalogue_columns
from dwevo._pieces.schema import TABLES
from dwevo._pieces.several import MAX_DICE, as_list
from dwevo._support.arguments import flag
from dwevo._support.errors import BadInput
from dwevo._support.extras import install_advice
from dwevo._support.files import StrPath, checked_path, data_path
from dwevo._support.public import public_record
from dwevo._support.text import folded

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa


@public_record
@dataclass(frozen=True, eq=False)
class Catalogue:
    """A family of dice under one set of names. `dwevo.load` opens one.

    Its methods are the look-ups of `dwevo` itself, with these dice and names in place of ours.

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

    def __post_init__(self) -> None:
        if not self._dice:
            raise BadInput("a Catalogue has dice; dwevo.load(path) opens one")

    @property
    def sides(self) -> int:
        """How many faces each die has."""
        return self._dice[0].sides

    @property
    def total(self) -> int:
        """What the faces of each die add up to."""
        return sum(self._dice[0].faces)

    @cached_property
    def kinds(self) -> tuple[contests.Hand, ...]:
        """The dice grouped by their numbers, as in `Bag.kinds`. The blank is not among them.

        Examples
        --------
        >>> kinds = dwevo.load(dwevo.catalogue_path()).kinds
        >>> len(kinds), [die.name for die in kinds[1]]
        (11, ['X', 'Y'])
        """
        return contests.by_numbers(self.dice())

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
        if not isinstance(key, str):
            wanted = key if isinstance(key, Die) else Die(key)
            return resolve(wanted, self._index.get(wanted.id, ()))
        candidates = self._index.get(folded(key))
        if candidates:
            return resolve(key, candidates)
        faces = typed_id(key)
        if faces is not None:
            return self.die(faces)
        return resolve(key, self._dice[: MOST_NAMES_SHOWN + 1])  # It refuses, and shows some names.

    def dice(self, zero: bool = False) -> tuple[Die, ...]:
        """Return the dice: the 29 in the order of their names, or others as `find_dice` has them.

        Parameters
        ----------
        zero : bool
            Add the blank ß after the 29. Other families have no blank.
        """
        has_blank = self._dice[-1] == BLANK
        return self._dice[:-1] if not flag(zero, "zero") and has_blank else self._dice

    def bag(self, dice: Dice | None = None) -> Bag:
        """Make a bag to draw from.

        Parameters
        ----------
        dice : Dice, optional
            By default all of them. Repeats and other dice are allowed, and a mapping gives counts.
        """
        if dice is not None:
            return Bag(self._hand(dice))
        if len(self._dice) > MAX_DICE:
            raise BadInput(
                f"a bag holds at most {MAX_DICE} dice, and this catalogue has {family_in(self)}; "
                "choose some, with --bag or bag(dice)"
            )
        return Bag(self.dice())

    def duel(self, first: Dice | Distribution, second: Dice | Distribution) -> contests.Duel:
        """Return the chances that one side rolls more than another, the same, or less.

        Parameters
        ----------
        first, second : Dice or Distribution
            Each is a die, a hand of dice that are added up, or a distribution of numbers.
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
        """
        with install_advice():
            from dwevo._catalogue.writing import arrow_table
        columns = catalogue_columns(self.dice(zero))
        return arrow_table(columns, family_in(self), letters_from(self.letters))

    def to_pandas(self, zero: bool = True) -> pd.DataFrame:
        """Return the catalogue as a new DataFrame, with a row for each die.

        Parameters
        ----------
        zero : bool
            Keep the row of the blank ß.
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

    @cached_property
    def _index(self) -> dict[str, list[Die]]:
        """The dice that each spelling may mean, so that a look-up need not try them all."""
        index: dict[str, list[Die]] = {}
        for die in self._dice:
            id_ = die.id
            spellings = (
                {id_} if die.name == id_ else {id_, folded(die.name), folded(die.ascii_name)}
            )
            for spelling in spellings:
                index.setdefault(spelling, []).append(die)
        return index

    @cached_property
    def _named_dice(self) -> tuple[Die, ...]:
        return tuple(die for die in self._dice if die.name != die.id)

    def __getstate__(self) -> dict[str, object]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def _names(self) -> tuple[tuple[Die, str], ...]:
        return tuple((die, die.name) for die in self._dice)


def catalogue_files(path: StrPath) -> list[Path]:
    """Return a catalogue's files, given its folder or one of them, so that none is written over."""
    given = checked_path(path)
    if given.is_dir():
        return [given / name for name in TABLES]
    return [given, *(given.with_suffix(Path(name).suffix) for name in TABLES)]


def knows(catalogue: Catalogue, word: str) -> bool:
    """Return whether `catalogue.die` takes a word."""
    return is_known(word, catalogue._index.get(folded(word), ()))


def catalogue_or_shipped(catalogue: Catalogue | None) -> Catalogue:
    if not isinstance(catalogue, Catalogue | None):
        raise BadInput(f"expected a Catalogue, which dwevo.load(path) opens, not {catalogue!r}")
    return catalogue or shipped()


def named_dice(catalogue: Catalogue) -> tuple[Die, ...]:
    """Return the dice that have a name other than their id."""
    return catalogue._named_dice


def family_in(catalogue: Catalogue) -> Family:
    return Family(catalogue.sides, catalogue.total)


def dwevo_catalogue(catalogue: Catalogue | None, what: str) -> Catalogue:
    """Return a catalogue of the 29, and refuse any other family, which `what` cannot use."""
    catalogue = catalogue_or_shipped(catalogue)
    if family_in(catalogue) != DWEVO:
        raise BadInput(
            f"{what} is for the 29 Dwevo, and {catalogue.path} holds {family_in(catalogue)}"
        )
    return catalogue


def catalogue_path() -> Path:
    """Return the path of the shipped Parquet file. The CSV and the JSON lie beside it.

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

    Examples
    --------
    >>> dwevo.bag({"Z": 2, "30x20x10": 1})
    Bag(['Z', 'Z', 'P'])
    """
    return shipped().bag(dice)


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

    Examples
    --------
    >>> int(dwevo.to_pandas(zero=False).count_0.sum())
    79
    """
    return shipped().to_pandas(zero)
