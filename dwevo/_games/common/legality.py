"""What the two games' rules have in common."""

from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from dwevo._catalogue import lookup
from dwevo._pieces.bag import Bag
from dwevo._pieces.die import Dice, Die, DieLike, require_cubes, resolve
from dwevo._pieces.matching import place_in_bag
from dwevo._support.arguments import listed, whole
from dwevo._support.errors import BadInput
from dwevo._support.public import public

MAX_SEATS = 1000
MAX_ROLLS = 100_000  # Dice or moves in one game, unless the caller sets another cap.


@public
class IllegalMove(BadInput):
    """A move that the rules forbid. The message gives the rule. It is a `BadInput`.

    Examples
    --------
    >>> try:
    ...     dwevo.Burst().start().bank()
    ... except dwevo.IllegalMove as error:
    ...     print(error)
    banking is never allowed before the first roll of a turn
    """


def game_bag(dice: Dice | None) -> Bag:
    bag = Bag(dice) if isinstance(dice, Bag) else lookup.bag(dice)
    if not bag:
        raise BadInput("the bag is empty; give the game at least one die")
    require_cubes(bag, "the games")
    return bag


def per_seat(values: Iterable[Any], what: str, seats: int) -> list[Any]:
    items = listed(values, what, MAX_SEATS)
    if len(items) != seats:
        raise BadInput(f"{what} needs one entry for each of {seats} seats, not {len(items)}")
    return items


def taken_from(left: Bag, key: DieLike, whole_bag: Bag, rule: str) -> int:
    """Return the place in `left` of the die that a player says was drawn."""
    die = resolve(key, whole_bag.dice)
    if die not in whole_bag.dice:
        raise IllegalMove(f"{die} is not in this game's bag")
    if die not in left.dice:
        raise IllegalMove(f"{die} is already out: {rule}")
    return place_in_bag(left, die)


def checked_face(die: Die, face: int) -> int:
    face = whole(face, "a face")
    if face not in die.faces:
        faces = " ".join(map(str, die.numbers))
        raise IllegalMove(f"{die} has no {face}: its faces are {faces}")
    return face


def game_repr(game: Any) -> str:
    """Spell out a game's rules. The bag is left out only where it is the usual 29."""
    names = [option.name for option in fields(game)]
    if game.bag == lookup.bag():
        names.remove("bag")
    arguments = ", ".join(f"{name}={getattr(game, name)!r}" for name in names)
    return f"{type(game).__name__}({arguments})"
