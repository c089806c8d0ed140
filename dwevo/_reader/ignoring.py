"""The columns that a person has told us to ignore."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeAlias

from dwevo._support.arguments import listed
from dwevo._support.errors import BadInput
from dwevo._support.text import folded, printable, shell_word

if TYPE_CHECKING:
    from dwevo._reader.sheet import Sheet

Ignore: TypeAlias = Iterable[str | int] | str
"""Headings in any letter case, or the number of a column that has none."""

_MOST_IGNORED = 1000


class Ignoring:
    """Columns to ignore in one file or in several, and which of them no file has had so far."""

    def __init__(self, columns: Ignore) -> None:
        given = (
            [columns]
            if isinstance(columns, str)
            else listed(columns, "ignore", _MOST_IGNORED, any_order=True)
        )
        if not all(type(column) in (str, int) for column in given):
            raise BadInput(f"ignore takes headings, and the numbers of columns, not {given!r:.80}")
        self._spellings = {folded(str(column)): str(column) for column in given}
        self._unseen = set(self._spellings)

    def __iter__(self) -> Iterator[str]:
        return iter(self._spellings.values())

    def applied_to(self, sheet: Sheet) -> Sheet:
        """Return the sheet with those columns emptied. The others keep their numbers."""
        if not self._spellings:
            return sheet
        width = max(len(cells) for _, cells in [(0, sheet.header), *sheet.rows])
        headings = sheet.folded_header + [""] * width
        keys = [{folded(sheet.field_key(at)), headings[at]} - {""} for at in range(width)]
        self._unseen.difference_update(*keys, map(folded, sheet.metadata))
        is_kept = [key.isdisjoint(self._spellings) for key in keys]

        def emptied(cells: Iterable[object]) -> list[object]:
            return [cell if kept else None for kept, cell in zip(is_kept, cells, strict=False)]

        return sheet._replace(
            header=emptied(sheet.header),
            rows=[(number, emptied(cells)) for number, cells in sheet.rows],
            metadata={k: v for k, v in sheet.metadata.items() if folded(k) not in self._spellings},
        )

    def require_all_seen(self) -> None:
        for key, spelling in self._spellings.items():
            if key in self._unseen:
                raise BadInput(
                    printable(f"there is no column {spelling!r} to ignore; give its heading, ")
                    + "or its number if it has none"
                )


@contextmanager
def ignoring(columns: Ignore) -> Iterator[Ignoring]:
    """Read files with columns ignored, and then refuse a column that none of them had.

    A caller who reads further files passes an `Ignoring`, and makes that last check itself.
    """
    if isinstance(columns, Ignoring):
        yield columns
        return
    own = Ignoring(columns)
    yield own
    own.require_all_seen()


def ignoring_advice(keys: list[str]) -> str:
    options = [f"--ignore{'=' if key[:1] == '-' else ' '}{_quoted(key)}" for key in keys]
    return f"give {' '.join(options)} (ignore={keys} in Python)"


def _quoted(key: str) -> str:
    """Double quotes serve every shell, unless something within them is special to one."""
    if re.fullmatch(r"\w+", key):
        return key
    return f'"{key}"' if re.fullmatch(r"[\w .#?()/-]+", key) else shell_word(key)
