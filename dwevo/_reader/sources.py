"""Finding the header and the rows in each kind of file."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from dwevo._reader.decoding import decode
from dwevo._reader.headings import is_header, roles_in
from dwevo._reader.sheet import MAX_ENTRIES, Cells, Sheet, is_empty, no_header
from dwevo._support.errors import BadInput
from dwevo._support.extras import optional
from dwevo._support.files import StrPath, existing_file
from dwevo._support.text import unguarded

MAX_UNPACKED = 2 * 10**7
MAX_ROWS = 50_000  # Empty ones included.
MAX_COLUMNS = 1000
MAX_TITLE_ROWS = 100
_DELIMITERS = ",;\t"


def text_sheet(contents: bytes, encoding: str | None, path: StrPath) -> Sheet:
    text, encoding = decode(contents, encoding, path)
    lines = list(islice(io.StringIO(text.rstrip("\x1a"), newline=""), MAX_ROWS + 1))
    _require_rows(len(lines), path)
    widest: tuple[int, Cells] = (1, [])
    for number, line in enumerate(lines[:MAX_TITLE_ROWS], 1):
        splits = {delimiter: _split(line, delimiter) for delimiter in _DELIMITERS}
        delimiter = max(splits, key=lambda d: (sum(map(bool, roles_in(splits[d]))), len(splits[d])))
        header = splits[delimiter]
        if is_header(header):
            rows = _records(lines[number:], delimiter, len(header), number, path)
            return Sheet(number, header, rows, encoding)
        widest = max(widest, (number, header), key=lambda found: _filled(found[1]))
    raise no_header(path, *widest)


def _split(line: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))[:MAX_COLUMNS]
    except csv.Error:
        return []


def _records(
    lines: list[str], delimiter: str, width: int, header_row: int, path: StrPath
) -> list[Cells]:
    """Quotes are read strictly, since an open one would silently swallow the rows after it."""
    spaces_after_quote = re.compile(f'" +(?=[{delimiter}\r\n]|$)')
    for attempt in (lines, (spaces_after_quote.sub('"', line) for line in lines)):
        rows: list[Cells] = []
        try:
            for cells in csv.reader(
                attempt, delimiter=delimiter, skipinitialspace=True, strict=True
            ):
                if _filled(cells[width:]):
                    raise BadInput(
                        f"{path}, row {header_row + len(rows) + 1}: column {len(cells)} has no "
                        f"heading; a stray {delimiter!r} may have shifted the cells"
                    )
                rows.append([unguarded(cell.strip()) for cell in cells[:width]])
        except csv.Error as error:
            cause = error
        else:
            return rows
    row = header_row + len(rows) + 1
    raise BadInput(f"{path}, row {row}: a quote is open or misplaced, or a cell is huge ({cause})")


def is_parquet(path: StrPath) -> bool:
    file = existing_file(path)
    with file.open("rb") as stream:
        return stream.read(4) == b"PAR1"


def parquet_sheet(path: StrPath) -> Sheet:
    optional("pyarrow")
    from dwevo._support.parquet import opened, require_small

    with opened(path) as file:
        require_small(file, path, MAX_ENTRIES, MAX_UNPACKED)
        schema = file.schema_arrow
    if not is_header(schema.names):
        raise no_header(path, 0, schema.names)
    wanted = [field for field, role in zip(schema, roles_in(schema.names), strict=True) if role]

    def rows() -> Iterator[Cells]:
        for field in wanted:
            if field.type.num_fields:
                raise BadInput(f"{path}: the column {field.name} holds lists; it must be flat")
        with opened(path) as file:
            # Small batches: one long text that many rows repeat takes little room until it is read.
            for batch in file.iter_batches(
                8, columns=[field.name for field in wanted], use_threads=False
            ):
                batch.validate(full=True)
                for row in batch.to_pylist():
                    yield [row.get(name) for name in schema.names]

    return Sheet(0, schema.names, rows())


def xlsx_sheet(contents: bytes, path: StrPath) -> Sheet:
    openpyxl = optional("openpyxl")
    try:
        with zipfile.ZipFile(io.BytesIO(contents)) as archive, warnings.catch_warnings():
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
                raise _PastLimit(
                    f"{path} unpacks to more than the limit of {MAX_UNPACKED // 10**6} MB"
                )
            warnings.simplefilter("ignore")  # About styles and extensions that we do not read.
            results, formulas = (
                openpyxl.load_workbook(io.BytesIO(contents), read_only=True, data_only=data_only)
                for data_only in (True, False)
            )
            grids = {
                sheet.title: _grid(sheet, formulas[sheet.title], path)
                for sheet in results.worksheets
                if sheet.sheet_state == "visible"
            }
    except _PastLimit:
        raise
    except Exception as error:  # A damaged workbook can make openpyxl raise almost anything.
        raise BadInput(f"{path} is cut off, damaged or not an xlsx file ({error})") from None

    sheets = {}
    for title, grid in grids.items():
        for number, cells in enumerate(grid[:MAX_TITLE_ROWS], 1):
            if is_header(cells):
                sheets[title] = Sheet(number, cells, grid[number:])
                break
    if len(sheets) > 1:
        raise BadInput(f"{path} has dice on several sheets ({', '.join(sheets)}); keep one")
    if not sheets:
        rows = (row for grid in grids.values() for row in enumerate(grid[:MAX_TITLE_ROWS], 1))
        raise no_header(path, *max(rows, key=lambda found: _filled(found[1]), default=(1, [])))
    return sheets.popitem()[1]


def _grid(results: Any, formulas: Any, path: StrPath) -> list[Cells]:
    grid: list[Cells] = []
    for sheet in (results, formulas):
        sheet.reset_dimensions()  # Some programs record a wrong size.
    for row in zip(results.iter_rows(), formulas.iter_rows(values_only=True), strict=False):
        _require_rows(len(grid) + 1, path)
        if len(row[0]) > MAX_COLUMNS:
            raise _PastLimit(f"{path} has more than the limit of {MAX_COLUMNS:,} columns")
        grid.append([_shown(cell, formula) for cell, formula in zip(*row, strict=False)])
    return grid


def _shown(cell: Any, formula: object) -> object:
    """A cell as its owner sees it: 007 if so formatted, and a formula with no result as text."""
    if cell.value is None:
        return formula
    if type(cell.value) is int and re.fullmatch("00+", cell.number_format or ""):
        return str(cell.value).zfill(len(cell.number_format))
    return cell.value


class _PastLimit(BadInput):
    pass


def _require_rows(rows: int, path: StrPath) -> None:
    if rows > MAX_ROWS:
        raise _PastLimit(f"{path} has more than the limit of {MAX_ROWS:,} rows")


def _filled(cells: Sequence[object]) -> int:
    return sum(not is_empty(cell) for cell in cells)
