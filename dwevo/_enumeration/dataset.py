"""A listing as a folder of Parquet parts."""

import json
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from dwevo._enumeration.listing import Listing, Span
from dwevo._support.cache import locked
from dwevo._support.errors import BadInput
from dwevo._support.files import (
    TEMPORARY_PREFIX,
    StrPath,
    existing_file,
    require_folder,
)
from dwevo._support.parquet import (
    foreign_metadata,
    holds_table,
    metadata,
    opened,
    our_metadata,
    table_from_arrays,
    write_table,
)
from dwevo._support.versions import Format
from dwevo._support.work import in_order, progress_bar, stop_if_abandoned

# Where the parts begin and end belongs to the format: a resumed run must cut them alike.
FORMAT = Format("dice listing", 1)
PART_BYTES = 2**26
_MAX_WRITERS = 4  # Each holds a part, so this bounds the memory.
_PART = re.compile(r"part-([0-9]{8})\.parquet")
_WINDOWS_LITTER = ("Thumbs.db", "desktop.ini")
_TRANSPOSED_ROWS = 8192  # So many stay in cache.


class Written(NamedTuple):
    parts: int
    new_parts: int
    bytes: int


class _Part(NamedTuple):
    path: Path
    rows: int
    is_new: bool


def write_dataset(listing: Listing, out: StrPath, threads: int) -> Written:
    """Write the parts that `out` lacks, and check their rows against Burnside's count.

    A part that is there is compared with a fresh listing, and written again if it differs.
    """
    folder = require_folder(out)
    folder.mkdir(parents=True, exist_ok=True)
    family = _description(listing)

    def write_part(job: tuple[int, list[Span]]) -> _Part:
        number, spans = job
        path = folder / f"part-{number:08}.parquet"
        notes = metadata(FORMAT, dice=family, part=str(number))
        table = table_from_arrays(_columns(listing, spans), notes)
        is_new = not holds_table(path, table)
        if is_new:
            _require_nothing_added(path, table)
            write_table(table, path)
        return _Part(path, table.num_rows, is_new)

    parts = []
    with locked(folder), progress_bar(listing.count, "dice") as bar:
        unchecked = _existing_parts(folder, family)
        jobs = enumerate(_spans_by_part(listing))
        with closing(in_order(write_part, jobs, min(threads, _MAX_WRITERS))) as written:
            for part in written:
                if part.is_new and part.path in unchecked:
                    warnings.warn(f"{part.path} was damaged, and is written again", stacklevel=2)
                unchecked.discard(part.path)
                parts.append(part)
                bar.update(part.rows)
    if unchecked:
        raise BadInput(f"{min(unchecked)} is no part of this listing; move it away")
    listing.confirm(sum(part.rows for part in parts))
    return Written(
        parts=len(parts),
        new_parts=sum(part.is_new for part in parts),
        bytes=sum(part.path.stat().st_size for part in parts),
    )


def _require_nothing_added(path: Path, table: pa.Table) -> None:
    additions = []
    with suppress(BadInput), opened(path) as file:  # A part that cannot be read holds nothing.
        additions = foreign_metadata(path)
        if Counter(file.schema_arrow.names) - Counter(table.column_names):
            additions.append("columns of its own")
        if file.metadata.num_rows > table.num_rows:
            additions.append("rows of its own")
    if additions:
        raise BadInput(f"{path} has {additions[-1]}, and would be lost; move it away")


def _columns(listing: Listing, spans: list[Span]) -> dict[str, np.ndarray]:
    """List some spans, and return their rows as a contiguous column for each face."""
    room = sum(span.room for span in spans)
    columns = np.empty((listing.wanted.sides, room), listing.dtype)
    filled = 0
    for span in spans:
        stop_if_abandoned()
        rows = listing.rows(span)
        for first in range(0, len(rows), _TRANSPOSED_ROWS):
            block = rows[first : first + _TRANSPOSED_ROWS]
            columns[:, filled : filled + len(block)] = block.T
            filled += len(block)
    return dict(zip(listing.column_names, columns[:, :filled], strict=True))


def _spans_by_part(listing: Listing) -> Iterator[list[Span]]:
    part: list[Span] = []
    room = 0
    for span in listing.spans():
        if part and (room + span.room) * listing.row_bytes > PART_BYTES:
            yield part
            part = []
            room = 0
        part.append(span)
        room += span.room
    yield part


def _description(listing: Listing) -> str:
    """Describe the family as JSON, by which each part says what it belongs to."""
    dice = listing.wanted
    group = None
    if dice.group is not None:
        digest = sha256(json.dumps(dice.group).encode()).hexdigest()
        group = {"order": len(dice.group), "sha256": digest}
    return json.dumps({**vars(dice), "group": group, "count": listing.count})


def _existing_parts(folder: Path, family: str) -> set[Path]:
    """Return the parts in a locked folder, and refuse one that shows anything else."""
    parts = set()
    for path in sorted(folder.iterdir()):
        name = _PART.fullmatch(path.name)
        if name:
            _require_own(path, family, int(name[1]))
            parts.add(path)
        elif not path.name.startswith(".") and path.name not in _WINDOWS_LITTER:
            raise BadInput(
                f"{folder} holds something else ({path.name}); use a new or empty folder"
            )
    for left_by_a_kill in folder.glob(f"{TEMPORARY_PREFIX}*"):
        if left_by_a_kill.is_file():
            left_by_a_kill.unlink()
    return parts


def _require_own(path: Path, family: str, number: int) -> None:
    try:
        with opened(path) as file:
            notes = our_metadata(file.schema_arrow)
    except BadInput:
        with existing_file(path).open("rb") as stream:
            start = stream.read(4).rstrip(b"\0")
        if b"PAR1".startswith(start):  # A crash leaves a part cut off, or full of zeros.
            return
        raise
    FORMAT.require(notes, path)
    if (notes.get("dice"), notes.get("part")) != (family, str(number)):
        raise BadInput(f"{path} is part of another listing; use another folder")
