"""Telling a spreadsheet's row of totals from a die, by its label or by its arithmetic."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dwevo._pieces.faces import Faces
from dwevo._reader.headings import says_mean

_WAY_OUT = "if it is a die, give its id in a column called id"
_MANY = 8  # With this many other dice, no die has nearly as many points as all of them.


class Line(NamedTuple):
    faces: Faces
    name: str | None
    label: str | None  # A word such as Total.
    has_id: bool


def verdicts(lines: Sequence[Line]) -> Iterator[tuple[bool, str | None]]:
    """For each line: whether it is a die, and a note if there was any doubt."""
    plain = [line for line in lines if not line.label]
    above: list[Line] = []  # Since the last total.
    for at, line in enumerate(lines):
        is_at_an_end = at in (0, len(lines) - 1)
        has_lost_its_name = (
            not line.name and bool(above) and all(other.name for other in above[-2:])
        )
        verdict: tuple[bool, str | None] = True, None
        if not line.has_id and (line.label or is_at_an_end or has_lost_its_name):
            others = [other for other in plain if other is not line]
            verdict = _judge(line, others, above)
        above = above if verdict[0] else []
        if verdict[0]:
            above.append(line)
        else:
            plain = [other for other in plain if other is not line]
        yield verdict


def _judge(line: Line, others: list[Line], above: list[Line]) -> tuple[bool, str | None]:
    adds_up = any(_is_sum(line, group) for group in (others, above))
    points, rest = sum(line.faces), [sum(other.faces) for other in others]
    if line.label:
        if says_mean(line.label) or adds_up:
            return False, f"skipped, as the row called {line.label} sums up the others"
        if points == 6 and line.name == line.label:
            return True, f"took the row called {line.label} for a die, as it is a Dwevo"
        return False, f"skipped the row called {line.label}, which does not add up; {_WAY_OUT}"
    has_a_letter = line.name is not None and len(line.name) == 1 and line.name < "\u3000"
    is_near = len(rest) >= _MANY and 0.75 * sum(rest) < points < 1.33 * sum(rest)
    if (adds_up or (is_near and points > 3 * max(rest))) and not has_a_letter:
        how = "it adds up the others" if adds_up else "it does not add up, but nearly"
        return False, f"skipped as a row of totals, since {how}; {_WAY_OUT}"
    stands_out = (
        not line.name and len(rest) > 1 and points > max(rest) and all(o.name for o in others)
    )
    if adds_up or stands_out:
        return True, "took it for a die, though it looks like a row of totals"
    return True, None


def _is_sum(line: Line, group: list[Line]) -> bool:
    sums = tuple(map(sum, zip(*(other.faces for other in group), strict=False)))
    return sum(any(other.faces) for other in group) > 1 and line.faces == sums
