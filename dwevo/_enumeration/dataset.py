"""A listing as a folder of Parquet parts. A part that exists is finished."""

import json
import re
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from dwevo._enumeration.listing import Listing, Span
from dwevo._support.errors import BadInput
from dwevo._support.files import DRAFT_SUFFIX, StrPath
from dwevo._support.parquet import metadata, notes_of, opened, write_table
from dwevo._support.versions import Format
from dwevo._support.work import in_order, progress_bar

# Where the parts begin and end belongs to the format: a resumed run must cut them alike.
FORMAT = Format("dice listing", 1)
PART_BYTES = 2**26
_MAX_WRITERS = 4  # Each holds a part, so this bounds the memory.
_PART = re.compile(r"part-([0-9]{8})\.parquet")
_FOLDER_LITTER = (".DS_Store", "Thumbs.db", "desktop.ini")


class Written(NamedTuple):
    parts: int
    new_parts: int
    bytes: int


def write_dataset(listing: Listing, out: StrPath, threads: int) -> Written:
    """Write the parts that `out` lacks, and check their rows against Burnside's count."""
    folder, family = Path(out), _description(listing)
    if folder.exists() and not folder.is_dir():
        raise BadInput(f"{folder} is a file; give a new or empty folder")
    folder.mkdir(parents=True, exist_ok=True)
    rows = _finished_parts(folder, family)
    old_parts = len(rows)

    def write_part(job: tuple[int, list[Span]]) -> tuple[int, int]:
        number, spans = job
        columns = np.empty((listing.family.sides, sum(span.room for span in spans)), listing.dtype)
        filled = 0
        for span in spans:
            filled += _transpose(listing.rows(span), columns, filled)
        notes = metadata(FORMAT, dice=family, part=str(number))
        table = pa.table(list(columns[:, :filled]), listing.column_names, metadata=notes)
        write_table(table, folder / f"part-{number:08}.parquet")
        return number, filled

    missing = (job for job in enumerate(_parts(listing)) if job[0] not in rows)
    with progress_bar(listing.count, "dice", done=sum(rows.values())) as bar:
        for number, filled in in_order(write_part, missing, min(threads, _MAX_WRITERS)):
            rows[number] = filled
            bar.update(filled)
    listing.confirm(sum(rows.values()))
    size = sum(part.stat().st_size for part in folder.glob("part-*.parquet"))
    return Written(len(rows), len(rows) - old_parts, size)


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


def _finished_parts(folder: Path, family: str) -> dict[int, int]:
    """The rows in each part. Drafts that a killed run left behind are cleared away."""
    rows, drafts = {}, []
    for path in sorted(folder.iterdir()):
        if _PART.match(path.name, 1) and path.name.startswith(".") and path.suffix == DRAFT_SUFFIX:
            drafts.append(path)
        elif name := _PART.fullmatch(path.name):
            with opened(path) as file:
                notes = notes_of(file.schema_arrow)
                FORMAT.require(notes, path)
                if (notes.get("dice"), notes.get("part")) != (family, str(int(name[1]))):
                    raise BadInput(f"{path} is part of another listing; use another folder")
                rows[int(name[1])] = file.metadata.num_rows
        elif path.name not in _FOLDER_LITTER:
            raise BadInput(
                f"{folder} holds something else ({path.name}); use a new or empty folder"
            )
    for draft in drafts:
        draft.unlink()
    return rows
