"""Opening a file of any format as a sheet."""

import codecs
import json
import re
from typing import Any

from dwevo._pieces.rows import COLUMNS
from dwevo._reader.cells import MAX_CELL
from dwevo._reader.delimited import delimited_sheet
from dwevo._reader.diagnosis import unknown_headings
from dwevo._reader.headings import column_roles, header_strength
from dwevo._reader.sheet import LIST_LIMITS, MAX_COLUMNS, Cells, Limits, Sheet
from dwevo._support.errors import BadInput
from dwevo._support.extras import install_advice
from dwevo._support.files import StrPath, read_small
from dwevo._support.versions import CATALOGUE_FORMAT

# The bytes with which each kind of file begins.
_PARQUET = b"PAR1"
_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_COMPRESSED = (b"\x1f\x8b", b"BZh9", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd")

# UTF-32 comes first, because its little-endian mark begins with that of UTF-16.
_BYTE_ORDER_MARKS = {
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

# One long text that many rows repeat takes little room until it is read, so batches are small.
_PARQUET_BATCH = 8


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

    if encoding is None:
        encoding = _marked_encoding(contents)
    text = _decode(contents, encoding, path)
    parse = _json_sheet if _JSON_START.match(text) else delimited_sheet
    return parse(text, path, limits)._replace(encoding=encoding)


def _marked_encoding(contents: bytes) -> str:
    """Return the encoding that a byte-order mark states, or else UTF-8.

    Nothing more is tried, because a short list cannot tell: ÄÖÜ in cp1252 is ﾄﾖﾜ in cp932.
    """
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if contents.startswith(mark):
            return encoding
    return "utf-8"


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
    try:
        document = json.loads(_FENCE.sub("", text))
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path} is cut off, or is not one piece of JSON ({error})") from None

    records = document
    metadata = {}
    if isinstance(document, dict):
        if document.get("format") == CATALOGUE_FORMAT.name:
            CATALOGUE_FORMAT.require(document, path)
        list_key = _find_list_of_dice(document, path)
        if list_key is None:
            records = [document]
        else:
            records = document[list_key]
            metadata = {key: value for key, value in document.items() if key != list_key}
    if not _is_list_of_objects(records):
        raise BadInput(f"{path} is JSON, but no list of objects such as `dwevo list --json` prints")

    header = list(dict.fromkeys(key for record in records for key in record))
    if len(records) > limits.dice or len(header) > MAX_COLUMNS:
        raise BadInput(f"{path} is past the limit of {limits.dice:,} rows or {MAX_COLUMNS:,} keys")
    if not header_strength(header):
        raise unknown_headings(path, header)
    rows = [[record.get(key) for key in header] for record in records]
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


def _is_list_of_objects(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def _parquet_sheet(path: StrPath, limits: Limits) -> Sheet:
    with install_advice():
        import pyarrow as arrow
    from dwevo._support.parquet import opened, our_metadata, require_small

    with opened(path) as file:
        require_small(file, path, limits.dice, limits.unpacked_bytes)
        schema = file.schema_arrow
        metadata = our_metadata(schema)
        if metadata.get("format") == CATALOGUE_FORMAT.name:
            CATALOGUE_FORMAT.require(metadata, path)
        if not header_strength(schema.names):
            raise unknown_headings(path, schema.names)

        wanted = []
        for field, role in zip(schema, column_roles(schema.names), strict=True):
            is_nested = field.type.num_fields > 0
            if role and is_nested and role != "faces":
                raise BadInput(f"{path}: the column {field.name} holds lists; it must be flat")
            # Whole numbers are read even where they have no role, since they may be quantities.
            is_whole = arrow.types.is_integer(field.type)
            if role or is_whole or field.name in COLUMNS or field.name == "counts":
                wanted.append(field.name)

        rows: list[Cells] = []
        for batch in file.iter_batches(_PARQUET_BATCH, columns=wanted, use_threads=False):
            batch.validate(full=True)
            for record in batch.to_pylist():
                rows.append([_shortened(record.get(name)) for name in schema.names])
    return Sheet(0, schema.names, list(enumerate(rows, 1)), metadata=metadata)


def _shortened(cell: object) -> object:
    return cell[:MAX_CELL] if isinstance(cell, str | bytes) else cell
