"""Parquet files that say which of our formats they hold, and in which version."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from dwevo._support.files import StrPath, existing_file, replacing

_PREFIX = "dwevo."


class NewerFormat(ValueError):
    pass


class Format(NamedTuple):
    name: str
    version: int

    def metadata(self, **notes: str) -> dict[str, str]:
        fields = {"format": self.name, "format_version": str(self.version), **notes}
        return {_PREFIX + key: value for key, value in fields.items()}

    def require(self, notes: Mapping[str, str], path: StrPath) -> None:
        """Refuse a file of another kind, or one from a later release."""
        if notes.get("format") != self.name:
            raise ValueError(f"{path} is not a dwevo {self.name} file: its metadata says otherwise")
        version = notes.get("format_version", "")
        if not version.isdecimal() or int(version) < 1:
            raise ValueError(f"{path} is damaged: its format version is {version!r}")
        if int(version) > self.version:
            raise NewerFormat(
                f"{path} has format version {version}, and this dwevo reads up to "
                f"{self.version}; upgrade dwevo to open it"
            )


def notes_of(schema: pa.Schema) -> dict[str, str]:
    """Our own entries in a file's metadata."""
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
            raise ValueError(
                f"{path} is cut off, damaged or not a Parquet file ({str(error).strip()})"
            ) from None


def write_table(table: pa.Table, path: StrPath) -> None:
    with replacing(path) as draft:
        pq.write_table(table, draft, compression="zstd", write_page_checksum=True)
