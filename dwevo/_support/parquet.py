"""Reading and writing Parquet files that carry our metadata."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath, existing_file, replacing
from dwevo._support.versions import Format

_PREFIX = "dwevo."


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
        except (pa.ArrowException, OSError, UnicodeDecodeError, OverflowError) as error:
            raise BadInput(
                f"{path} is cut off, damaged or not a Parquet file ({str(error).strip()})"
            ) from None


def require_small(file: pq.ParquetFile, path: StrPath, rows: int, unpacked: int) -> None:
    """Refuse a large file by its footer, before any of it is unpacked."""
    groups = [file.metadata.row_group(at) for at in range(file.metadata.num_row_groups)]
    rows_in_groups = sum(group.num_rows for group in groups)
    if max(file.metadata.num_rows, rows_in_groups) > rows:
        raise BadInput(f"{path} has more than the limit of {rows:,} rows")
    if sum(group.total_byte_size for group in groups) > unpacked:
        raise BadInput(f"{path} unpacks to more than the limit of {unpacked / 10**6:g} MB")


def table_from_arrays(columns: Mapping[str, Any], notes: dict[str, str]) -> pa.Table:
    """Make a table of contiguous NumPy arrays, without `pa.array`, which would import pandas."""
    arrays = []
    for column in columns.values():
        buffers = [None, pa.py_buffer(column)]  # The first would mark the missing values.
        arrays.append(
            pa.Array.from_buffers(pa.from_numpy_dtype(column.dtype), len(column), buffers)
        )
    return pa.Table.from_arrays(arrays, list(columns), metadata=notes)


def write_table(table: pa.Table, path: StrPath) -> None:
    # pyarrow takes a path that is not UTF-8 only as bytes.
    with replacing(path) as temporary, pa.OSFile(os.fsencode(temporary), "wb") as stream:
        pq.write_table(table, stream, compression="zstd", write_page_checksum=True)
