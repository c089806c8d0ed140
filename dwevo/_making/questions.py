"""The fewest plain questions that tell apart the dice with one set of numbers."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import Any, NamedTuple

from dwevo._pieces.cube import opposite
from dwevo._pieces.die import Die, Pose


class Opposite(NamedTuple):
    """What lies opposite each face that shows `number`?"""

    number: int

    def answer(self, die: Die) -> tuple[int, ...]:
        sides = [side for side, face in enumerate(die.faces) if face == self.number]
        return tuple(sorted((die.faces[opposite(side)] for side in sides), reverse=True))


class Hold(NamedTuple):
    """Held with these faces on top, underneath and in front, on which other side is `number`?"""

    top: int
    bottom: int
    front: int
    number: int

    def poses(self, die: Die) -> list[Pose]:
        """Return each way to hold the die so."""
        wanted = (self.top, self.bottom, self.front)
        return [pose for pose in die.poses if (pose.top, pose.bottom, pose.front) == wanted]

    def answer(self, die: Die) -> str | None:
        """Return the side, or None unless it is the same one in every way to hold the die so."""
        sides = {
            side
            for pose in self.poses(die)
            for side in ("right", "left", "back")
            if getattr(pose, side) == self.number
        }
        return sides.pop() if len(sides) == 1 else None


class Clue(NamedTuple):
    question: Opposite | Hold
    answer: Any


Clues = dict[Die, list[Clue]]


def find_clues(dice: Sequence[Die], most_questions: int = 2) -> Clues | None:
    """Return what to find out about each die, in a sheet's order, or None if nothing will do."""
    if len(dice) == 1:
        return {dice[0]: []}
    for allowed in range(1, most_questions + 1):
        for question in _questions(dice[0].numbers):
            clues = _clues_starting_with(question, dice, allowed)
            if clues is not None:
                return clues
    return None


def _clues_starting_with(question: Opposite | Hold, dice: Sequence[Die], most: int) -> Clues | None:
    dice_by_answer: dict[Any, list[Die]] = {}
    for die in dice:
        dice_by_answer.setdefault(question.answer(die), []).append(die)
    if None in dice_by_answer:
        return None

    clues = {}
    for answer, group in dice_by_answer.items():
        further = find_clues(group, most - 1)
        if further is None:
            return None
        for die, later_clues in further.items():
            clues[die] = [Clue(question, answer), *later_clues]
    return clues


def _questions(numbers: Sequence[int]) -> Iterator[Opposite | Hold]:
    """Yield the plainest questions first. Nobody is asked to look for a blank face."""
    for number in dict.fromkeys(numbers):
        if number:
            yield Opposite(number)
    for top, bottom, front, number in dict.fromkeys(permutations(numbers, 4)):
        if top and front and number:
            yield Hold(top, bottom, front, number)
