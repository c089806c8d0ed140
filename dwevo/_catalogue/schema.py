"""The catalogue's Parquet file: its columns, its metadata, and reading it."""

import json

import pyarrow as pa

from dwevo._catalogue.families import DWEVO, Family, as_parquet_text, stated_family
from dwevo._catalogue.letters import Letters
from dwevo._pieces.rows import Row
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath
from dwevo._support.parquet import opened, our_metadata, prefixed, require_small
from dwevo._support.versions import CATALOGUE_FORMAT

_TYPES = {
    "string": pa.string(),
    "boolean": pa.bool_(),
    "integer": pa.int64(),
    "number": pa.float64(),
}
# A file may be this much larger than ours, so that `check` can still say what is wrong with it.
_SPARE_ROWS = 1000
_BYTES_PER_CELL = 20


def _schema(family: Family) -> pa.Schema:
    return pa.schema([(name, _TYPES[column.type]) for name, column in family.columns.items()])


def make_table(rows: list[Row], family: Family, letters: Letters) -> pa.Table:
    """Make the table by way of JSON, since pyarrow imports pandas to convert Python's values."""
    from pyarrow.json import ParseOptions, read_json

    lines = pa.BufferReader("\n".join(map(json.dumps, rows)).encode())
    table = read_json(lines, parse_options=ParseOptions(explicit_schema=_schema(family)))
    notes = {key: as_parquet_text(value) for key, value in family.metadata(letters).items()}
    return table.replace_schema_metadata(prefixed(notes))


def read_table(path: StrPath) -> pa.Table:
    """Return a catalogue file's table, if its format, version and columns are right."""
    with opened(path) as file:
        found = file.schema_arrow
        metadata = our_metadata(found)
        CATALOGUE_FORMAT.require(metadata, path)
        family = stated_family(metadata) or DWEVO
        expected = _schema(family)

        # pandas and Polars save text as large_string, which is the same on disk.
        columns = {f"{field.name} ({field.type})".replace("large_", "") for field in found}
        wrong = columns ^ {f"{field.name} ({field.type})" for field in expected}
        if wrong or len(found) != len(expected):
            cause = ", ".join(sorted(wrong)) or "one is there twice"
            raise BadInput(f"{path} has missing or unexpected columns: {cause}")

        most_rows = family.row_count + _SPARE_ROWS
        require_small(file, path, most_rows, most_rows * len(expected) * _BYTES_PER_CELL)
        table = file.read(use_threads=False)
        table.validate(full=True)
        return table
