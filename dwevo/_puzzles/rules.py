"""The rules about faces, all as one kind: a test on the numbers of some faces, in order."""

import reprlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any, NamedTuple

from dwevo._puzzles.box import Face
from dwevo._support.errors import BadInput

_FORMS = {
    "touching": "two numbers, as in lambda a, b: a == b",
    "lines": "one tuple of numbers, as in lambda faces: sum(faces) == 3",
    "sides": 'a side and its numbers, as in lambda side, faces: side != "top" or sum(faces) == 4',
    "where": "a cell and a pose, as in lambda cell, pose: cell != (0, 0, 0) or pose.top == 1",
}


@dataclass(frozen=True, eq=False)
class Rule:
    """`test` is a user's function, or for "shows" the number to show."""

    name: str
    test: Any
    side: str = ""  # For "sides", which is a rule of its own on each of the six.

    def holds(self, numbers: Sequence[int]) -> bool:
        if self.name == "shows":
            return numbers[0] == self.test
        if self.name == "touching":
            return ask(self.name, self.test, *numbers)
        if self.name == "sides":
            return ask(self.name, self.test, self.side, tuple(numbers))
        return ask(self.name, self.test, tuple(numbers))


def ask(name: str, test: Callable[..., Any], *arguments: object) -> bool:
    """Call a user's rule, and refuse anything but a plain yes or no."""
    try:
        answer = test(*arguments)
    except Exception as error:
        raise _refusal(name, arguments, f"raised {error!r}") from error
    if not (isinstance(answer, Integral) or getattr(answer, "shape", None) == ()):
        raise _refusal(name, arguments, f"gave {reprlib.repr(answer)}")
    return bool(answer)


def _refusal(name: str, arguments: Sequence[object], what: str) -> BadInput:
    given = ", ".join(map(repr, arguments))
    return BadInput(
        f"the rule {name} {what} for {given}; it must give True or False, and takes {_FORMS[name]}"
    )


class Demand(NamedTuple):
    """One rule, for one list of faces."""

    rule: Rule
    faces: list[Face]
