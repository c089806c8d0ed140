"""A listing as a folder of Parquet parts."""

import json
import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from dwevo._enumeration.listing import Listing, Span
from dwevo._support.errors import BadInput
from dwevo._support.files import (
    DRAFT_SUFFIX,
    FOLDER_LOCK,
    StrPath,
    existing_file,
    locked,
    require_folder,
)
from dwevo._support.parquet import metadata, notes_of, opened, table_of, write_table
from dwevo._support.versions import Format
from dwevo._support.work import in_order, progress_bar, stop_if_abandoned

# Where the parts begin and end belongs to the format: a resumed run must cut them alike.
FORMAT = Format("dice listing", 1)
PART_BYTES = 2**26
_MAX_WRITERS = 4  # Each holds a part, so this bounds the memory.
_PART = re.compile(r"part-([0-9]{8})\.parquet")
_FOLDER_LITTER = (".DS_Store", "Thumbs.db", "desktop.ini", FOLDER_LOCK)


class Written(NamedTuple):
    parts: int
    new_parts: int
    bytes: int


def write_dataset(listing: Listing, out: StrPath, threads: int) -> Written:
    """Write the parts that `out` lacks, and check their rows against Burnside's count.

    A part that is there is compared with a fresh listing, and written again if it differs.
    """
    folder, family = require_folder(out), _description(listing)
    folder.mkdir(parents=True, exist_ok=True)

    def write_part(job: tuple[int, list[Span]]) -> tuple[Path, int, bool]:
        number, spans = job
        columns = np.empty((listing.family.sides, sum(span.room for span in spans)), listing.dtype)
        filled, path = 0, folder / f"part-{number:08}.parquet"
        for span in spans:
            stop_if_abandoned()
            filled += _transpose(listing.rows(span), columns, filled)
        notes = metadata(FORMAT, dice=family, part=str(number))
        table = table_of(dict(zip(listing.column_names, columns[:, :filled], strict=True)), notes)
        if is_new := not _holds(path, table):
            write_table(table, path)
        return path, filled, is_new

    with locked(folder), progress_bar(listing.count, "dice") as bar:
        unchecked, parts, new_parts, rows, size = _parts_in(folder, family), 0, 0, 0, 0
        jobs = in_order(write_part, enumerate(_parts(listing)), min(threads, _MAX_WRITERS))
        with closing(jobs):
            for path, filled, is_new in jobs:
                if is_new and path in unchecked:
                    warnings.warn(f"{path} was damaged, and is written again", stacklevel=2)
                unchecked.discard(path)
                parts, new_parts = parts + 1, new_parts + is_new
                rows, size = rows + filled, size + path.stat().st_size
                bar.update(filled)
    if unchecked:
        raise BadInput(f"{min(unchecked)} is no part of this listing; move it away")
    listing.confirm(rows)
    return Written(parts, new_parts, size)


def _holds(path: Path, table: pa.Table) -> bool:
    try:
        with opened(path) as file:
            return file.read(use_threads=False).equals(table)
    except BadInput:
        return False


def _transpose(rows: np.ndarray, columns: np.ndarray, start: int) -> int:
    for first in range(0, len(rows), 8192):  # Blocks that stay in cache.
        block = rows[first : first + 8192]
        columns[:, start + first : start + first + len(block)] = block.T
    return len(rows)


def _parts(listing: Listing) -> Iterator[list[Span]]:
    part: list[Span] = []
    room = 0
    for span in listing.spans():
        if part and (room + span.room) * listing.row_bytes > PART_BYTES:
            yield part
            part, room = [], 0
        part.append(span)
        room += span.room
    yield part


def _description(listing: Listing) -> str:
    dice = listing.family
    group = dice.group and {
        "order": len(dice.group),
        "sha256": sha256(json.dumps(dice.group).encode()).hexdigest(),
    }
    return json.dumps({**vars(dice), "group": group, "count": listing.count})


def _parts_in(folder: Path, family: str) -> set[Path]:
    """Refuses a folder with anything else. Drafts that a killed run left are cleared away."""
    parts, drafts = set(), []
    for path in sorted(folder.iterdir()):
        if _PART.match(path.name, 1) and path.name.startswith(".") and path.suffix == DRAFT_SUFFIX:
            drafts.append(path)
        elif name := _PART.fullmatch(path.name):
            _require_own(path, family, int(name[1]))
            parts.add(path)
        elif path.name not in _FOLDER_LITTER and not path.name.startswith("._"):
            raise BadInput(
                f"{folder} holds something else ({path.name}); use a new or empty folder"
            )
    for draft in drafts:
        draft.unlink()
    return parts


def _require_own(path: Path, family: str, number: int) -> None:
    try:
        with opened(path) as file:
            notes = notes_of(file.schema_arrow)
    except BadInput:
        with existing_file(path).open("rb") as stream:
            if b"PAR1".startswith(stream.read(4).rstrip(b"\0")):  # As a crash leaves a part.
                return
        raise
    FORMAT.require(notes, path)
    if (notes.get("dice"), notes.get("part")) != (family, str(number)):
        raise BadInput(f"{path} is part of another listing; use another folder")
