"""The catalogue's Parquet file: its columns, its metadata, and reading it."""

import json

import pyarrow as pa

from dwevo._catalogue.letters import CREDIT, Letters
from dwevo._pieces.cube import FACE_NAMES
from dwevo._pieces.rows import COLUMNS, Row
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath
from dwevo._support.parquet import metadata, opened, our_metadata, require_small
from dwevo._support.versions import CATALOGUE_FORMAT as FORMAT

_TYPES = {
    "string": pa.string(),
    "boolean": pa.bool_(),
    "integer": pa.int64(),
    "number": pa.float64(),
}
SCHEMA = pa.schema([(name, _TYPES[column.type]) for name, column in COLUMNS.items()])
_MAX_ROWS = 1000
_MAX_BYTES = 500_000


def table_of(rows: list[Row], letters: Letters) -> pa.Table:
    """Make the table by way of JSON, since pyarrow imports pandas to convert Python's values."""
    from pyarrow.json import ParseOptions, read_json

    lines = pa.BufferReader("\n".join(map(json.dumps, rows)).encode())
    notes = metadata(
        FORMAT,
        face_order=",".join(FACE_NAMES),
        credit=CREDIT,
        letters=letters.source,
        letters_note=letters.note,
    )
    table = read_json(lines, parse_options=ParseOptions(explicit_schema=SCHEMA))
    return table.replace_schema_metadata(notes)


def read_table(path: StrPath) -> pa.Table:
    """Return a catalogue file's table, if its format, version and columns are right."""
    with opened(path) as file:
        found = file.schema_arrow
        FORMAT.require(our_metadata(found), path)
        # pandas and Polars save text as large_string, which is the same on disk.
        columns = {f"{field.name} ({field.type})".replace("large_", "") for field in found}
        wrong = columns ^ {f"{field.name} ({field.type})" for field in SCHEMA}
        if wrong or len(found) != len(SCHEMA):
            cause = ", ".join(sorted(wrong)) or "one is there twice"
            raise BadInput(f"{path} has missing or unexpected columns: {cause}")
        require_small(file, path, _MAX_ROWS, _MAX_BYTES)
        table = file.read(use_threads=False)
        table.validate(full=True)
        return table
