"""The public functions that take dice notation."""

from __future__ import annotations

from functools import lru_cache
from os import PathLike
from typing import Any

from dwevo._catalogue.lookup import Catalogue, catalogue_or_shipped, shipped
from dwevo._notation.cost import Budget
from dwevo._notation.dice_lists import is_expression, parse_dice, read_bag
from dwevo._notation.odds import duel_of_sides, expression_odds
from dwevo._notation.parser import parse, require_enough_in_bag
from dwevo._notation.rolled import Rolled
from dwevo._notation.rolling import Roller
from dwevo._notation.tree import Expression
from dwevo._odds.distribution import Distribution
from dwevo._pieces.bag import Bag
from dwevo._pieces.contests import Duel
from dwevo._pieces.die import Dice
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath
from dwevo._support.randomness import Seed


def odds(
    expression: str,
    *,
    bag: Dice | StrPath | None = None,
    catalogue: Catalogue | StrPath | None = None,
) -> Distribution:
    """Return the exact distribution of an expression in dice notation.

    Parameters
    ----------
    expression : str
        Such as "3P + 2d6 - 1", "4d6 dl1" or "5bag > 4bag".
    bag : Dice or StrPath, optional
        What "5bag" draws from. By default the 29. Its dice's names come before the catalogue's.
    catalogue : Catalogue or StrPath, optional
        Whose letters the names are. By default ours.

    Returns
    -------
    Distribution
        Of the total, or for a comparison of True and False.

    Raises
    ------
    BadInput
        If the text is no expression, or its odds would take more than a few seconds.

    Examples
    --------
    >>> dwevo.odds("4d6kh3").mean, dwevo.odds("2bag = 0")[True]
    (Fraction(15869, 1296), Fraction(107, 522))
    """
    return expression_odds(read(expression, bag, catalogue))


def roll(
    expression: str,
    rng: Seed = None,
    *,
    bag: Dice | StrPath | None = None,
    catalogue: Catalogue | StrPath | None = None,
) -> Rolled:
    """Roll an expression in dice notation.

    Parameters
    ----------
    expression : str
        Such as "3P + 2d6 - 1", "4d6 dl1" or "1d20 + 5 >= 15 # attack".
    rng : Seed, optional
        Where chance comes from.
    bag : Dice or StrPath, optional
        What "5bag" draws from. By default the 29. Its dice's names come before the catalogue's.
    catalogue : Catalogue or StrPath, optional
        Whose letters the names are. By default ours.

    Examples
    --------
    >>> import random
    >>> print(dwevo.roll("4d6kh3 + P - 1", rng=random.Random(1)))
    4d6kh3 [2, 5, 3; dropped 1] + P [P: 3] - 1 = 12
    """
    if bag is None and catalogue is None and isinstance(expression, str):
        return _usual_roller(expression)(rng)
    return Roller(read(expression, bag, catalogue))(rng)


@lru_cache(maxsize=256)
def _usual_roller(expression: str) -> Roller:
    """Keep what was parsed, since a bot is asked for the same few rolls again and again."""
    return Roller(read(expression, None, None))


def duel(first: Dice | Distribution, second: Dice | Distribution) -> Duel:
    """Return the chances that one side rolls more than another, the same, or less.

    Parameters
    ----------
    first, second : Dice, str or Distribution
        Each is a die, a hand of dice that are added up, such as "A,B", an expression, or a
        distribution of numbers. Two expressions draw from one bag.

    Examples
    --------
    >>> dwevo.duel("A", "Z").win, dwevo.duel("3A", "3Z").win
    (Fraction(5, 6), Fraction(125, 216))
    """
    ours, theirs = (read_side(side, None, shipped()) for side in (first, second))
    return duel_with(ours, theirs, None, shipped())


def read_side(side: Any, bag: Bag | None, catalogue: Catalogue) -> Any:
    """Return the dice that a side of a duel lists. Any text that is left is an expression."""
    if not isinstance(side, str):
        return side
    try:
        return parse_dice(side, catalogue, bag or ())
    except BadInput:
        if is_expression([side], catalogue):
            return side
        raise


def duel_with(
    first: Dice | Distribution, second: Dice | Distribution, bag: Bag | None, catalogue: Catalogue
) -> Duel:
    ours = _as_expression(first, bag, catalogue)
    theirs = _as_expression(second, bag, catalogue)
    if ours is None or theirs is None:
        return catalogue.duel(
            first if ours is None else expression_odds(ours),
            second if theirs is None else expression_odds(theirs),
        )
    shared_bag = theirs.bag if ours.bag is None else ours.bag
    require_enough_in_bag([*ours.terms, *theirs.terms], shared_bag)
    return duel_of_sides(ours.left, theirs.left, shared_bag, Budget())


def _as_expression(side: object, bag: Bag | None, catalogue: Catalogue) -> Expression | None:
    if not isinstance(side, str):
        return None
    expression = parse(side, bag, catalogue)
    if expression.comparison:
        raise BadInput("a duel compares its two sides, so a side cannot be a comparison itself")
    return expression


def read(
    expression: str, bag: Dice | StrPath | None, catalogue: Catalogue | StrPath | None
) -> Expression:
    """Parse an expression, with the bag and the catalogue in any form that `odds` takes."""
    if isinstance(catalogue, str | PathLike):
        from dwevo._catalogue.loading import load

        letters = load(catalogue)
    else:
        letters = catalogue_or_shipped(catalogue)

    if bag is None:
        return parse(expression, None, letters)
    own_bag = read_bag(bag, letters) if isinstance(bag, str | PathLike) else letters.bag(bag)
    return parse(expression, own_bag, letters)
