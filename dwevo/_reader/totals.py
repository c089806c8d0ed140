"""Telling a spreadsheet's row of totals or averages from a die.

A row with an id is a die. Of the others:

- one that is called Total is skipped if it adds up the others, and is otherwise refused;
- one that is called Average is skipped if it is their average, to the digits shown. Otherwise it is
  a die, as war games have one of that name;
- any other row with a name is a die, unless it adds up too many others for that to be chance;
- one with no name among named rows is skipped if its arithmetic holds;
- one with no name that could be either is refused.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from dwevo._reader.cells import Rounded
from dwevo._reader.headings import says_mean, says_total

_FEW = 2  # A die may well be the sum of so many others, as a large one of a small and a medium.
_MANY = 8  # No die has half as many points as this many others together.


class Line(NamedTuple):
    """What decides whether a row is a die."""

    figures: Sequence[Rounded]  # What stands where the faces do. It is empty if that is no number.
    is_named: bool
    label: str | None  # A word such as Total.
    has_id: bool

    @property
    def points(self) -> Fraction:
        return sum((figure.value for figure in self.figures), Fraction(0))


class Verdict(NamedTuple):
    skipped_because: str | None = None
    doubt: str | None = None


_A_DIE = Verdict()


class _Sums:
    """Running sums of some lines, so that judging a line costs the same however many there are."""

    def __init__(self, lines: Sequence[Line] = ()) -> None:
        self.columns: Counter[int] = Counter()
        self.count = 0
        self.scoring = 0  # The lines that are not all zeros.
        self.most_points = 0
        for line in lines:
            self.add(line)

    def add(self, line: Line) -> None:
        faces = [int(figure.value) for figure in line.figures]
        self.columns.update(dict(enumerate(faces)))
        self.count += 1
        self.scoring += any(faces)
        self.most_points = max(self.most_points, sum(faces))

    def add_up_to(self, line: Line) -> bool:
        figures = enumerate(line.figures)
        return self.scoring > 0 and all(shown.value == self.columns[at] for at, shown in figures)

    def average_to(self, line: Line) -> bool:
        if self.count == 0:
            return False
        means = [Fraction(self.columns[at], self.count) for at in range(len(line.figures))]
        return all(map(Rounded.agrees_with, line.figures, means))


def judge_lines(lines: Sequence[Line]) -> Iterator[Verdict]:
    """Yield a verdict for each line."""
    named = [line for line in lines if line.has_id or (line.is_named and not line.label)]
    has_names = any(line.is_named for line in named)
    sure_dice = _Sums(named)
    above = _Sums()  # Every die so far.
    section = _Sums()  # The dice since the last row that summed up.
    for at, line in enumerate(lines):
        groups = [sure_dice, above, section]
        if at == 0:
            groups.append(_Sums([later for later in lines[1:] if not later.label]))

        if line.has_id:
            verdict = _A_DIE
        elif line.label:
            verdict = _judge_labelled(line, groups, sure_dice)
        elif not line.figures:
            verdict = _A_DIE
        elif line.is_named:
            verdict = _judge_named(line, [above, section, _Sums(lines[1:] if at == 0 else ())])
        elif has_names:
            verdict = _judge_unnamed(line, groups, sure_dice)
        elif at in (0, len(lines) - 1):
            others = groups[-1] if at == 0 else above
            verdict = _judge_in_nameless_list(line, others)
        else:
            verdict = _A_DIE

        if verdict.skipped_because:
            section = _Sums()
        else:
            above.add(line)
            section.add(line)
        yield verdict


def _judge_named(line: Line, groups: Sequence[_Sums]) -> Verdict:
    if any(group.scoring > _FEW and group.add_up_to(line) for group in groups):
        return Verdict(doubt="it adds up the others, so it may be a total")
    return _A_DIE


def _judge_labelled(line: Line, groups: Sequence[_Sums], sure_dice: _Sums) -> Verdict:
    if says_total(line.label):
        # A copy of the one die above is no subtotal.
        summed = [group for group in groups if group is sure_dice or group.scoring > 1]
        if line.figures and any(group.add_up_to(line) for group in summed):
            return Verdict(f"it is called {line.label}, and adds up the others")
        return Verdict(doubt=f"it is called {line.label}, like a total, and is not one")
    assert says_mean(line.label)
    if line.figures and any(group.average_to(line) for group in groups):
        return Verdict(f"it is called {line.label}, and is the average of the others")
    return _A_DIE


def _judge_unnamed(line: Line, groups: Sequence[_Sums], sure_dice: _Sums) -> Verdict:
    summed = [group for group in groups if group.add_up_to(line)]
    if any(group.scoring > 1 for group in summed):
        return Verdict("it has no name, and adds up the others")
    is_average = any(group.count > 1 and group.average_to(line) for group in groups)
    if is_average and any(figure.value.denominator > 1 for figure in line.figures):
        return Verdict("it has no name, and is the average of the others")

    if is_average:
        return Verdict(doubt="it has no name, and may be the others' average, rounded")
    if summed:
        return Verdict(doubt="it has no name, and may be the total of a single die")
    if sure_dice.count > 1 and line.points > sure_dice.most_points:
        return Verdict(doubt="it has no name, and may be a row of totals that is out of date")
    return _A_DIE


def _judge_in_nameless_list(line: Line, others: _Sums) -> Verdict:
    """Judge the first or last row of a list in which no name sets a die apart from a total."""
    if others.scoring > 1 and others.add_up_to(line):
        return Verdict(doubt="it has no name, and adds up the others")
    if others.scoring >= _MANY and 2 * line.points > others.columns.total():
        return Verdict(doubt="it has no name, and may be a row of totals that is out of date")
    return _A_DIE
