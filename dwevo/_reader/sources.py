"""Opening a file of any format as a sheet."""

import codecs
import json
import re
from collections.abc import Mapping
from datetime import date
from typing import Any

from dwevo._pieces import schema
from dwevo._reader.cells import MAX_CELL
from dwevo._reader.delimited import delimited_sheet
from dwevo._reader.diagnosis import no_dice
from dwevo._reader.headings import header_strength
from dwevo._reader.sheet import LIST_LIMITS, MAX_COLUMNS, Cells, Limits, Sheet
from dwevo._support.errors import BadInput
from dwevo._support.extras import install_advice
from dwevo._support.files import StrPath, read_small
from dwevo._support.versions import Format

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
        return _json_sheet(text, path, limits)._replace(encoding=encoding)
    sheet = delimited_sheet(text, path, limits)
    return sheet._replace(encoding=encoding, holds_any_letter=is_unicode)


def _require_known_version(metadata: Mapping[str, object], path: StrPath) -> None:
    if metadata.get("format") == schema.FORMAT_NAME:
        Format(schema.FORMAT_NAME, max(schema.VERSIONS)).require(metadata, path)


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


def _json_sheet(text: str, path: StrPath, limits: Limits) -> Sheet:
    text = _FENCE.sub("", text)
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path} is cut off, or is not one piece of JSON ({error})") from None

    records = document
    metadata = {}
    if isinstance(document, dict):
        _require_known_version(document, path)
        list_key = _find_list_of_dice(document, path)
        if list_key is not None:
            records = document[list_key]
            metadata = {key: value for key, value in document.items() if key != list_key}
        elif _maps_names_to_faces(document):
            pairs = json.loads(text, object_pairs_hook=list)  # A dict would drop a repeated name.
            records = [{"name": name, "faces": faces} for name, faces in pairs]
        else:
            records = [document]
    if not _is_list_of_objects(records):
        raise BadInput(f"{path} is JSON, but no list of objects such as `dwevo list --json` prints")

    header = list(dict.fromkeys(key for record in records for key in record))
    if len(records) > limits.dice or len(header) > MAX_COLUMNS:
        raise BadInput(f"{path} is past the limit of {limits.dice:,} rows or {MAX_COLUMNS:,} keys")
    if not header_strength(header):
        raise no_dice(path, [header])
    rows = [list(map(record.get, header)) for record in records]
    return Sheet(0, header, list(enumerate(rows, 1)), metadata=metadata)


def _find_list_of_dice(document: dict[str, Any], path: StrPath) -> str | None:
    """Return the key under which an object lists its dice, or None if it is one die itself."""
    if isinstance(document.get("dice"), list):
        return "dice"
    keys = [key for key, value in document.items() if value and _is_list_of_objects(value)]
    with_dice = [key for key in keys if header_strength(list(document[key][0]))]
    if len(with_dice) > 1:
        raise BadInput(
            f"{path} has several lists that may hold the dice ({', '.join(with_dice)}); "
            'keep one, or call it "dice"'
        )
    if with_dice:
        return with_dice[0]
    if len(keys) == 1 and not header_strength(list(document)):
        return keys[0]  # The refusal will then name the keys of its records.
    return None


def _maps_names_to_faces(document: dict[str, Any]) -> bool:
    are_lists = all(isinstance(value, list) for value in document.values())
    return bool(document) and are_lists and not header_strength(list(document))


def _is_list_of_objects(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def _parquet_sheet(path: StrPath, limits: Limits) -> Sheet:
    with install_advice():
        from dwevo._support.parquet import opened, our_metadata, require_small

    with opened(path) as file:
        unpacked = require_small(file, path, limits.dice, limits.unpacked_bytes)
        metadata = our_metadata(file.schema_arrow)
        _require_known_version(metadata, path)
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
