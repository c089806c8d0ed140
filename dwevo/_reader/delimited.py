"""Splitting CSV or TSV into rows of cells."""

import csv
import io
import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from dwevo._reader.headings import column_roles
from dwevo._reader.markdown import markdown_sheet
from dwevo._reader.sheet import (
    MAX_COLUMNS,
    MAX_TITLE_ROWS,
    Cells,
    Limits,
    Sheet,
    count_filled,
    find_sheet,
    no_dice,
    strength,
)
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath
from dwevo._support.text import unguarded

_DELIMITERS = ",;\t|"
_MOST_HEADER_LINES = 30  # A quoted heading may hold line breaks.
_END_OF_FILE = "\x1a"  # Old Windows programs end a text file with this.


class _Start(NamedTuple):
    """One way in which the table might begin: at some line, split at some delimiter."""

    line: int
    delimiter: str
    cells: list[str]


class _BadQuote(Exception):
    """The row at which the csv module gave up, and its reason."""


def delimited_sheet(text: str, path: StrPath, limits: Limits) -> Sheet:
    """Find the table in a text. The delimiter is the one under which a line reads as a header."""
    stream = io.StringIO(text.rstrip(_END_OF_FILE), newline="")
    lines = list(islice(stream, limits.lines + 1))
    if len(lines) > limits.lines:
        raise BadInput(f"{path} has more than the limit of {limits.lines:,} rows")
    # A line is quoted whole, since no delimiter is known where there is no table.
    refusal = no_dice(path, ([line] for line in lines))
    if not lines:
        raise refusal
    if sheet := markdown_sheet(lines, path):
        return sheet

    # A title may have stray quotes, so each line is tried as the start of the table.
    starts = []
    for line in range(min(len(lines), MAX_TITLE_ROWS)):
        for delimiter in _DELIMITERS:
            cells = _first_record(lines[line : line + _MOST_HEADER_LINES], delimiter)
            starts.append(_Start(line, delimiter, cells))
    start = max(starts, key=_promise_as_header)
    has_header = bool(strength(start.cells))
    if not has_header:  # The dice may stand in columns.
        start = max(starts, key=lambda candidate: count_filled(candidate.cells))

    first_rows = [(s.line + 1, s.cells) for s in starts if s.delimiter == start.delimiter]
    try:
        records = _records(lines[start.line :], start.delimiter)
    except _BadQuote as error:
        if not has_header and find_sheet(first_rows) is None:
            raise refusal from None
        sound_rows, cause = error.args
        row = start.line + sound_rows + 1
        raise BadInput(
            f"{path}, row {row}: a quote is open or misplaced, or a cell is huge ({cause})"
        ) from None

    rows = [*first_rows[: start.line], *enumerate(records, start.line + 1)]
    sheet = find_sheet(rows)
    if sheet is None:
        raise refusal
    return sheet


def _promise_as_header(start: _Start) -> tuple[int, ...]:
    """Rank a start: by how sure its header is, by its known headings, and then the earliest."""
    known_headings = sum(role is not None for role in column_roles(start.cells))
    return strength(start.cells), known_headings, -start.line, len(start.cells)


def _first_record(lines: list[str], delimiter: str) -> list[str]:
    try:
        record = next(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return []
    return record[:MAX_COLUMNS]


def _records(lines: list[str], delimiter: str) -> list[Cells]:
    try:
        return _strict_records(lines, delimiter)
    except _BadQuote:
        # People who type CSV leave spaces after a closing quote, which the strict reader refuses.
        spaces_after_quote = re.compile(f'" +(?=[{delimiter}\r\n]|$)')
        tidied = (spaces_after_quote.sub('"', line) for line in lines)
        return _strict_records(tidied, delimiter)


def _strict_records(lines: Iterable[str], delimiter: str) -> list[Cells]:
    """Read quotes strictly, since an open one would silently swallow the rows after it."""
    records: list[Cells] = []
    try:
        for record in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True):
            cells = list(map(str.strip, record))
            if "'" in "".join(cells):  # Few rows have one, and a sheet may have millions of cells.
                cells = list(map(unguarded, cells))
            records.append(cells)
    except csv.Error as error:
        raise _BadQuote(len(records), error) from None
    return records
