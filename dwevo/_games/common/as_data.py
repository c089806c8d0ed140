"""What the two games share in going through JSON.

A state names each die by its place in the game's bag. Of dice that are alike in every way, the
first stands for all.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import fields as options_of
from typing import Any

from dwevo._pieces.bag import Bag
from dwevo._pieces.die import Die
from dwevo._pieces.several import MAX_DICE
from dwevo._support.errors import BadInput
from dwevo._support.stored import Fields, of_type, require


def game_fields(game: Any) -> dict[str, Any]:
    rules = {option.name: getattr(game, option.name) for option in options_of(game)}
    return rules | {"bag": game.bag.to_dict()}


def read_rules(kind: Any, fields: Fields) -> dict[str, Any]:
    """Return the arguments for a game's constructor, which checks them."""
    names = [option.name for option in options_of(kind) if option.name != "bag"]
    return {name: fields.of(name, int, bool) for name in names} | {"bag": fields.value("bag", Bag)}


class Places:
    """The place of each die in a game's bag, and back."""

    def __init__(self, bag: Bag) -> None:
        self._bag = bag
        self._first = {_in_full(die): place for place, die in reversed(list(enumerate(bag)))}

    def of(self, die: Die | None) -> int | None:
        if die is None:
            return None
        if _in_full(die) not in self._first:
            raise BadInput(f"{die} is not in this game's bag, so the state cannot be stored")
        return self._first[_in_full(die)]

    def die(self, place: object) -> Die:
        at = of_type(place, "a die's place", int)
        require(0 <= at < len(self._bag), "a die is not in the game's bag")
        return self._bag[at]

    def die_or_none(self, place: object) -> Die | None:
        return None if place is None else self.die(place)

    def bag_in(self, fields: Fields) -> Bag:
        return Bag(fields.each("bag", self.die, MAX_DICE))

    def require_same(self, found: Iterable[Die | None], expected: Iterable[Die]) -> None:
        """Refuse dice that are not those expected, in any order. A hidden die is not counted."""
        counted = Counter(self.of(die) for die in found if die is not None)
        require(counted == Counter(map(self.of, expected)), "a die is in two places, or in none")


def _in_full(die: Die) -> tuple[object, ...]:
    return die.faces, die.name
