"""The rows of an xlsx file."""

import io
import re
import threading
import warnings
import zipfile
from typing import Any

from dwevo._reader.cells import Uncomputed
from dwevo._reader.sheet import (
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_UNPACKED,
    Cells,
    Rows,
    Sheet,
    find_sheet,
    no_dice,
    with_dice,
)
from dwevo._support.errors import BadInput
from dwevo._support.extras import install_advice
from dwevo._support.files import StrPath

with install_advice():
    import openpyxl

_MAX_CELLS = 3 * 10**7  # Empty ones included, up to the last that is formatted in each row.
_LAST_ROW = 2**20
# The filters belong to the whole process. Two threads would each put back the other's change.
_CHANGING_WARNINGS = threading.Lock()
# For plain cells, Strict Open XML differs from the usual kind only in these names.
_STRICT = {
    b"purl.oclc.org/ooxml/spreadsheetml/": b"schemas.openxmlformats.org/spreadsheetml/2006/",
    b"purl.oclc.org/ooxml/officeDocument/": b"schemas.openxmlformats.org/officeDocument/2006/",
    b"purl.oclc.org/ooxml/drawingml/": b"schemas.openxmlformats.org/drawingml/2006/",
}


def xlsx_sheet(contents: bytes, path: StrPath) -> Sheet:
    """Return the one visible sheet of a workbook that has dice."""
    try:
        contents = _as_usual_xlsx(contents, path)
        with _CHANGING_WARNINGS, warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")  # About styles and the like.
            results = openpyxl.load_workbook(io.BytesIO(contents), read_only=True, data_only=True)
            formulas = openpyxl.load_workbook(io.BytesIO(contents), read_only=True)
            grids = {
                sheet.title: _grid(sheet, formulas[sheet.title], path)
                for sheet in results.worksheets
                if sheet.sheet_state == "visible"
            }
    except BadInput:
        raise
    except Exception as error:  # A damaged workbook can make openpyxl raise almost anything.
        raise BadInput(f"{path} is cut off, damaged or not an xlsx file ({error})") from None

    sheets = with_dice({title: find_sheet(grid) for title, grid in grids.items()})
    if len(sheets) > 1:
        titles = ", ".join(sheets)
        raise BadInput(f"{path} has dice on several sheets ({titles}); keep one")
    if not sheets:
        longest = max(grids.values(), key=len, default=[])
        raise no_dice(path, (cells for _, cells in longest))
    (sheet,) = sheets.values()
    return sheet


def _as_usual_xlsx(contents: bytes, path: StrPath) -> bytes:
    rewritten = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(contents)) as archive, zipfile.ZipFile(rewritten, "w") as copy:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
            raise BadInput(f"{path} unpacks to more than the limit of {MAX_UNPACKED // 10**6} MB")
        if {"mimetype", "Index/Document.iwa", "xl/workbook.bin"} & set(archive.namelist()):
            raise BadInput(
                f"{path} is an OpenDocument, Numbers or xlsb file; save it as xlsx or CSV"
            )
        for name in set(archive.namelist()):
            part = archive.read(name)
            for strict, usual in _STRICT.items():
                part = part.replace(strict, usual)
            copy.writestr(name, part)
    return rewritten.getvalue()


def _grid(results: Any, formulas: Any, path: StrPath) -> Rows:
    """Return the rows that hold anything. Formatting alone counts for nothing, however far out."""
    grid: list[tuple[int, Cells]] = []
    for sheet in (results, formulas):
        sheet.reset_dimensions()  # Some programs record a wrong size.
    seen = 0
    pairs = zip(results.iter_rows(), formulas.iter_rows(values_only=True), strict=False)
    for number, (cells, written) in enumerate(pairs, 1):
        seen += len(cells)
        if cells and _holds_anything(written):
            shown = list(map(_shown, cells[:MAX_COLUMNS], written))
            if _holds_anything(written[MAX_COLUMNS:]):
                raise BadInput(f"{path} has more than the limit of {MAX_COLUMNS:,} columns")
            while shown and shown[-1] is None:
                shown.pop()
            grid.append((number, shown))
        if len(grid) > MAX_ROWS or seen > _MAX_CELLS or number > _LAST_ROW:
            raise BadInput(
                f"{path} has more than the limit of {MAX_ROWS:,} rows or {_MAX_CELLS:,} cells"
            )
    return grid


def _holds_anything(values: tuple[object, ...]) -> bool:
    return values.count(None) < len(values)


def _shown(cell: Any, formula: object) -> object:
    """Return a cell as its owner sees it: 007 if so formatted, and nothing for an empty result."""
    if cell.value is None:
        return None if formula is None or cell.data_type in ("str", "s") else Uncomputed(formula)
    if type(cell.value) is int and re.fullmatch("00+", cell.number_format or ""):
        return str(cell.value).zfill(len(cell.number_format))
    return cell.value
