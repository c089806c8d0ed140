"""Telling a spreadsheet's row of totals, averages or maxima from a die.

A row with an id is a die. Any other is skipped only where both its name and its arithmetic say so:
it is called Total or Average, or alone has no name. Where only one of them says so, it is refused,
except that war games have a die called Average. A total may be weighted by the quantities.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from dwevo._reader.cells import Rounded
from dwevo._reader.headings import mentions_total, says_mean

_FEW = 2  # A die may well be the sum of so many others, as a large one of a small and a medium.
_MANY = 8  # No die has half as many points as this many others together.


class Line(NamedTuple):
    """What decides whether a row is a die."""

    figures: Sequence[Rounded]  # What stands where the faces do. It is empty if that is no number.
    quantity: int
    name: str  # Empty if it has none.
    label: str | None  # A word such as Total.
    has_id: bool

    @property
    def values(self) -> list[Fraction]:
        return [figure.value for figure in self.figures]


class Verdict(NamedTuple):
    skipped_because: str | None = None
    doubt: str | None = None


_A_DIE = Verdict()


class _Sums:
    """Running sums of some lines, so that judging a line costs the same however many there are."""

    def __init__(self, lines: Iterable[Line] = ()) -> None:
        self.columns: Counter[int] = Counter()
        self.weighted: Counter[int] = Counter()
        self.count = 0
        self.scoring = 0  # The lines that are not all zeros.
        for line in lines:
            self.add(line)

    def add(self, line: Line, times: int = 1) -> None:
        for at, value in enumerate(line.values):
            self.columns[at] += times * int(value)
            self.weighted[at] += times * int(value) * line.quantity
        self.count += times
        self.scoring += times * any(line.values)

    def add_up_to(self, line: Line) -> bool:
        return _equals(line, self.columns) or _equals(line, self.weighted)

    def average_to(self, line: Line) -> bool:
        means = [Fraction(self.columns[at], self.count or 1) for at in range(len(line.figures))]
        return self.count > 0 and all(map(Rounded.agrees_with, line.figures, means))


def _equals(line: Line, columns: Counter[int]) -> bool:
    return any(line.values) and all(value == columns[at] for at, value in enumerate(line.values))


def judge_lines(lines: Sequence[Line]) -> Iterator[Verdict]:
    """Yield a verdict for each line."""
    unlabelled = [line for line in lines if line.has_id or not line.label]
    named = [line for line in unlabelled if line.has_id or line.name]
    has_names = any(line.name for line in named)
    most_named_points = max((sum(line.values) for line in named), default=0)
    *_, second_most_points, _ = sorted([0, 0, *(sum(line.values) for line in lines)])
    dwevo = [line.values for line in unlabelled if len(line.values) == 6 == sum(line.values)]
    maxima = [max(column) for column in zip(*dwevo, strict=True)]

    others = _Sums(unlabelled)
    sure_dice = _Sums(named)
    above = _Sums()  # Every die so far.
    section = _Sums()  # The dice since the last row that summed up.
    for at, line in enumerate(lines):
        own_share = 0 if line.label else 1
        others.add(line, -own_share)
        groups = [others, above, section]
        has_most_points = sum(line.values) > second_most_points
        if line.has_id:
            verdict = _A_DIE
        elif says_mean(line.label):
            verdict = _judge_average(line, [*groups, sure_dice])
        elif line.label or (mentions_total(line.name) and has_most_points and len(lines) > 1):
            verdict = _judge_total(line, [*groups, sure_dice], others)
        elif not line.figures:
            verdict = _A_DIE
        elif line.name:
            verdict = _judge_named(line, groups)
        elif has_names:
            stands_out = sure_dice.count > 1 and sum(line.values) > most_named_points
            verdict = _judge_unnamed(line, [*groups, sure_dice], stands_out)
        else:
            verdict = _judge_in_nameless_list(line, others, is_at_an_end=at in (0, len(lines) - 1))
        if verdict == _A_DIE and not line.has_id:
            verdict = _judge_under_any_name(line, others, maxima)

        if verdict.skipped_because:
            section = _Sums()
        else:
            for sums in (above, section):
                sums.add(line)
            others.add(line, own_share)
        yield verdict


def _judge_average(line: Line, groups: Sequence[_Sums]) -> Verdict:
    if line.figures and any(group.average_to(line) for group in groups):
        return Verdict(f"it is called {line.label}, and is the average of the others")
    return _A_DIE


def _judge_total(line: Line, groups: Sequence[_Sums], others: _Sums) -> Verdict:
    called = f"it is called {line.label or line.name}"
    # A copy of the one die above is no subtotal.
    summed = [group for group in groups if group is others or group.scoring > 1]
    if any(group.add_up_to(line) for group in summed):
        return Verdict(f"{called}, and adds up the others")
    return Verdict(doubt=f"{called}, like a total, and is not one")


def _judge_named(line: Line, groups: Sequence[_Sums]) -> Verdict:
    few = 1 if mentions_total(line.name) else _FEW
    if any(group.scoring > few and group.add_up_to(line) for group in groups):
        return Verdict(doubt="it adds up the others, so it may be a total")
    return _A_DIE


def _judge_unnamed(line: Line, groups: Sequence[_Sums], stands_out: bool) -> Verdict:
    summed = [group for group in groups if group.add_up_to(line)]
    if any(group.scoring > 1 for group in summed):
        return Verdict("it has no name, and adds up the others")
    is_average = any(group.count > 1 and group.average_to(line) for group in groups)
    if is_average and any(value.denominator > 1 for value in line.values):
        return Verdict("it has no name, and is the average of the others")

    if is_average:
        return Verdict(doubt="it has no name, and may be the others' average, rounded")
    if summed:
        return Verdict(doubt="it has no name, and may be the total of a single die")
    if stands_out:
        return Verdict(doubt="it has no name, and may be a row of totals that is out of date")
    return _A_DIE


def _judge_in_nameless_list(line: Line, others: _Sums, is_at_an_end: bool) -> Verdict:
    """No name sets a die apart from a total here, so only the first or last row is in doubt."""
    if is_at_an_end and others.scoring > 1 and others.add_up_to(line):
        return Verdict(doubt="it has no name, and adds up the others")
    if is_at_an_end and others.scoring >= _MANY and 2 * sum(line.values) > others.columns.total():
        return Verdict(doubt="it has no name, and may be a row of totals that is out of date")
    return _A_DIE


def _judge_under_any_name(line: Line, others: _Sums, maxima: list[Fraction]) -> Verdict:
    if others.weighted != others.columns and _equals(line, others.weighted):
        return Verdict(doubt="it adds up the others by their quantities, so it may be a total")
    if line.values == maxima and sum(maxima) > 6:
        return Verdict(doubt="each face is the others' highest, so it may be a summary")
    return _A_DIE
