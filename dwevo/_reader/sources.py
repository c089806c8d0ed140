"""Opening a file of any format as a sheet."""

import codecs
import re
from datetime import date
from typing import Any

from dwevo._reader.cells import MAX_CELL
from dwevo._reader.delimited import delimited_sheet
from dwevo._reader.documents import json_sheet, require_known_version
from dwevo._reader.headings import header_strength
from dwevo._reader.sheet import LIST_LIMITS, Cells, Limits, Sheet, no_dice
from dwevo._support.errors import BadInput
from dwevo._support.extras import install_advice
from dwevo._support.files import StrPath, read_small

# The bytes with which each kind of file begins.
_PARQUET = b"PAR1"
_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_COMPRESSED = (b"\x1f\x8b", b"BZh9", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd")

# UTF-32 comes before UTF-16, because its little-endian mark begins with the other's.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_ENCODING_ADVICE = (
    'save it as "CSV UTF-8" or as xlsx, or give its encoding: --encoding cp932 for the plain CSV '
    "of Japanese Excel, or --encoding cp1252 for that of Western Excel on Windows"
)

# JSON may come in a Markdown fence. A comment before it is refused, but as JSON and not as CSV.
_JSON_START = re.compile(r'(\s*(```|//).*\n){0,9}\s*((\[\s*)?\{\s*"|\[\s*\[)')
_FENCE = re.compile(r"^```.*", re.MULTILINE)


def read_sheet(path: StrPath, encoding: str | None = None, limits: Limits = LIST_LIMITS) -> Sheet:
    """Return the header and the rows of a file, whose first bytes say which format it has."""
    contents = read_small(path, limits.file_bytes)
    if contents.startswith(_PARQUET):
        return _parquet_sheet(path, limits)
    if contents.startswith(_ZIP):
        from dwevo._reader.workbook import xlsx_sheet

        return xlsx_sheet(contents, path)
    if contents.startswith(_OLD_EXCEL):
        raise BadInput(f"{path} is an old or locked Excel file; save it as plain xlsx or CSV")
    if contents.startswith(_COMPRESSED):
        raise BadInput(f"{path} is compressed; unpack it first")

    # No other encoding is tried, because a short list cannot tell: ÄÖÜ in cp1252 is ﾄﾖﾜ in cp932.
    marks = (name for mark, name in _BYTE_ORDER_MARKS.items() if contents.startswith(mark))
    encoding = next(marks, "utf-8" if encoding is None else encoding)
    text = _decode(contents, encoding, path)
    is_unicode = codecs.lookup(encoding).name.startswith("utf") and not contents.isascii()
    del contents  # A large catalogue needs the memory.
    if _JSON_START.match(text):
        return json_sheet(_FENCE.sub("", text), path, limits)._replace(encoding=encoding)
    sheet = delimited_sheet(text, path, limits)
    return sheet._replace(encoding=encoding, holds_any_letter=is_unicode)


def _decode(contents: bytes, encoding: str, path: StrPath) -> str:
    try:
        text = contents.decode(encoding)
    except (LookupError, TypeError):
        raise BadInput(f"there is no text encoding called {encoding!r}") from None
    except UnicodeError:
        raise BadInput(f"{path} cannot be read as {encoding}; {_ENCODING_ADVICE}") from None
    if "\0" in text:
        raise BadInput(
            f"{path} has zero bytes, so it is damaged or is not {encoding} text; "
            "for UTF-16 with no byte-order mark, give --encoding utf-16-le or utf-16-be"
        )
    return text.lstrip("\ufeff")


def _parquet_sheet(path: StrPath, limits: Limits) -> Sheet:
    with install_advice():
        from dwevo._support.parquet import opened, our_metadata, require_small

    with opened(path) as file:
        unpacked = require_small(file, path, limits.dice, limits.unpacked_bytes)
        metadata = our_metadata(file.schema_arrow)
        require_known_version(metadata, path)
        header = file.schema_arrow.names
        if not header_strength(header):
            raise no_dice(path, [header])

        # One long text that many rows repeat takes little room until it is read. No row is larger
        # than the whole file, so a batch of this many stays within the limit.
        batch_size = limits.unpacked_bytes // max(unpacked, 1)
        rows: list[Cells] = []
        for batch in file.iter_batches(batch_size, use_threads=False):
            batch.validate(full=True)
            rows += zip(*map(_parquet_cells, batch.columns), strict=True)
    return Sheet(0, header, list(enumerate(rows, 1)), metadata=metadata)


def _parquet_cells(column: Any) -> Cells:
    from pyarrow import types

    if types.is_temporal(column.type):  # Python has no type for some, and no die has a date.
        return [date.min if is_there else None for is_there in column.is_valid().to_pylist()]
    cells = column.to_pylist()
    if types.is_primitive(column.type):
        return cells
    return [cell[:MAX_CELL] if isinstance(cell, str | bytes) else cell for cell in cells]
