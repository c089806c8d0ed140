"""Reading and writing Parquet files that carry our metadata."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath, existing_file, write_bytes
from dwevo._support.versions import Format

_PREFIX = "dwevo."
_OURS = (_PREFIX, "ARROW:", "PARQUET:", "pandas")  # The libraries write the others unasked.


class DamagedParquet(BadInput):
    """A file from which pyarrow can read no table."""


def metadata(format_: Format, **notes: str) -> dict[str, str]:
    return prefixed({"format": format_.name, "format_version": str(format_.version), **notes})


def prefixed(notes: Mapping[str, str]) -> dict[str, str]:
    """Mark entries of the metadata as ours."""
    return {_PREFIX + key: value for key, value in notes.items()}


def our_metadata(schema: pa.Schema) -> dict[str, str]:
    """Return our own entries in a file's metadata."""
    prefix = _PREFIX.encode()
    return {
        key.removeprefix(prefix).decode(errors="replace"): value.decode(errors="replace")
        for key, value in (schema.metadata or {}).items()
        if key.startswith(prefix)
    }


@contextmanager
def opened(path: StrPath) -> Iterator[pq.ParquetFile]:
    """Open a file, and turn the many ways in which reading it can fail into one clear error."""
    with existing_file(path).open("rb") as stream:
        try:
            # Unlike read_table, ParquetFile does not import pandas.
            yield pq.ParquetFile(stream, page_checksum_verification=True)
        except BadInput:
            raise
        except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
            raise DamagedParquet(
                f"{path} is cut off, damaged or not a Parquet file ({str(error).strip()})"
            ) from None


def foreign_metadata(path: StrPath) -> list[str]:
    """Say what somebody has added to a file's metadata. Anything but sound Parquet has none."""
    keys: list[bytes] = []
    with suppress(DamagedParquet), opened(path) as file:
        keys += file.metadata.metadata or ()
        for field in file.schema_arrow:
            keys += field.metadata or ()
    names = (key.decode(errors="replace") for key in keys)
    return [
        f"metadata of its own, such as {name!r:.60}" for name in names if not name.startswith(_OURS)
    ]


def require_small(file: pq.ParquetFile, path: StrPath, rows: int, unpacked: int) -> int:
    """Refuse a large file by its footer, before any of it is unpacked. Return its unpacked size."""
    groups = [file.metadata.row_group(at) for at in range(file.metadata.num_row_groups)]
    rows_in_groups = sum(group.num_rows for group in groups)
    if max(file.metadata.num_rows, rows_in_groups) > rows:
        raise BadInput(f"{path} has more than the limit of {rows:,} rows")
    size = sum(group.total_byte_size for group in groups)
    chunks = [group.column(at) for group in groups for at in range(group.num_columns)]
    values = sum(chunk.num_values for chunk in chunks)  # A long run of one value packs into little.
    if max(size, values) > unpacked:
        raise BadInput(f"{path} unpacks to more than the limit of {unpacked / 10**6:g} MB")
    return size


def table_from_arrays(columns: Mapping[str, Any], notes: dict[str, str]) -> pa.Table:
    """Make a table of contiguous NumPy arrays, or of lists that each hold values of one type."""
    return pa.Table.from_arrays(list(map(_array, columns.values())), list(columns), metadata=notes)


def _array(cells: Any) -> pa.Array:
    """Lay cells out as Arrow keeps them, since `pa.array` would import pandas to do it."""
    parts: list[Any]
    if len(cells) and isinstance(cells[0], str):
        texts = [cell.encode() for cell in cells]
        starts = np.cumsum([0, *map(len, texts)], dtype=np.int32)
        arrow_type, parts = pa.string(), [starts, b"".join(texts)]
    elif len(cells) and isinstance(cells[0], bool):
        arrow_type, parts = pa.bool_(), [np.packbits(cells, bitorder="little")]
    else:
        is_whole = isinstance(cells, list) and isinstance(cells[0], int)
        numbers = np.asarray(cells, np.int64 if is_whole else None)  # Windows would take 32 bits.
        arrow_type, parts = pa.from_numpy_dtype(numbers.dtype), [numbers]
    buffers = [None, *map(pa.py_buffer, parts)]  # The first would mark the missing values.
    return pa.Array.from_buffers(arrow_type, len(cells), buffers)


def holds_table(path: StrPath, table: pa.Table) -> bool:
    """Compare a file with a table and our metadata. Its bytes differ between pyarrow's versions."""
    try:
        with opened(path) as file:
            is_alike = file.metadata.num_rows == table.num_rows
            is_alike &= our_metadata(file.schema_arrow) == our_metadata(table.schema)
            return is_alike and file.read(use_threads=False).equals(table)
    except BadInput:
        return False


def table_bytes(table: pa.Table) -> bytes:
    stream = pa.BufferOutputStream()
    pq.write_table(table, stream, compression="zstd", write_page_checksum=True)
    return stream.getvalue().to_pybytes()


def write_table(table: pa.Table, path: StrPath) -> None:
    write_bytes(path, table_bytes(table))
