"""From a header and rows of cells to dice, whatever the file's format."""

import re
import reprlib
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from dwevo._pieces import cube
from dwevo._pieces.die import Die, checked_name
from dwevo._pieces.faces import MAX_FACE, checked_faces, faces_in
from dwevo._reader.headings import roles_in
from dwevo._support.arguments import whole
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath
from dwevo._support.text import folded

MAX_ENTRIES = 10_000
_MAX_CELL = 1000
# Unlike NFKC, this does not turn 1² into 12.
_NARROWED = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
# 1.000 and 1,000 are a thousand in some countries, so two zeros are the most.
_WHOLE_NUMBER = re.compile(r"\+?([0-9]+)(?:[.,]0{0,2})?")
_SCIENTIFIC = re.compile(r"[0-9](?:\.[0-9]+)?[eE]\+?[0-9]{1,2}")
_TOTALS = ("total", "totals", "grand total", "sum", "summe", "合計", "総計", "計")

Cells = Sequence[object]


class Sheet(NamedTuple):
    header_row: int  # As a spreadsheet counts; 0 in Parquet, whose header is no row.
    header: Cells
    rows: Iterable[Cells]
    encoding: str | None = None


class Entry(NamedTuple):
    """A die, and the row of the file in which it stands."""

    row: int
    die: Die
    is_named: bool = True

    def __str__(self) -> str:
        named = "" if self.die.name == self.die.id else f", {self.die.id}"
        return f"{self.die.name} (row {self.row}{named})"


class DiceFile(NamedTuple):
    entries: list[Entry]
    conflicts: list[str]  # Rows whose id and faces disagree. Their entries follow the faces.
    encoding: str | None


def is_empty(cell: object) -> bool:
    return cell is None or cell != cell or (isinstance(cell, str) and not cell.strip())


def no_header(path: StrPath, row: int, cells: Cells) -> BadInput:
    place = f"row {row}" if row else "its header"
    seen = [str(cell)[:20] for cell in cells if not is_empty(cell)][:9]
    if len(seen) >= 6:
        cause = f"{place} has {', '.join(seen)}, so the order of the faces is unknown"
    elif seen:
        cause = f"{place} has {', '.join(seen)}, and no heading for six faces or an id"
    else:
        cause = "it is empty"
    return BadInput(
        f"{path}: {cause}; head the columns "
        f"{', '.join(cube.FACE_NAMES)} (or 上, 下, 前, 後, 右, 左), or give a column called id"
    )


def dice_in(sheet: Sheet, path: StrPath) -> DiceFile:
    columns = _columns(sheet, path)
    file, sums = DiceFile([], [], sheet.encoding), [0] * 6
    for number, cells in enumerate(sheet.rows, sheet.header_row + 1):
        row = {role: cells[at] if at < len(cells) else None for role, at in columns.items()}
        if all(map(is_empty, row.values())):
            continue
        if len(file.entries) == MAX_ENTRIES:
            raise BadInput(f"{path} has more than the limit of {MAX_ENTRIES:,} rows of dice")
        values = {}
        for role, cell in row.items():
            try:
                values[role] = _value(role, cell, id_alone="top" not in columns)
            except BadInput as error:
                where = f"row {number}, column {columns[role] + 1} ({sheet.header[columns[role]]})"
                raise BadInput(f"{path}, {where}: {error}") from None
        faces = [values[face] for face in cube.FACE_NAMES] if "top" in columns else values["id"]
        if faces == sums and len(file.entries) > 1 and any(map(_says_total, cells)):
            continue  # A spreadsheet's row of totals, and no die.
        sums = [so_far + face for so_far, face in zip(sums, faces, strict=True)]
        entry = Entry(number, Die(faces, values.get("name")), bool(values.get("name")))
        if values.get("id") and Die(values["id"]) != entry.die:
            file.conflicts.append(f"the faces of {entry} disagree with its id column, {row['id']}")
        file.entries.append(entry)
    if not file.entries:
        raise BadInput(f"{path} has a header, but no dice under it")
    return file


def _says_total(cell: object) -> bool:
    return isinstance(cell, str) and folded(cell[:100]).rstrip(":") in _TOTALS


def _columns(sheet: Sheet, path: StrPath) -> dict[str, int]:
    where = f"{path}, row {sheet.header_row}" if sheet.header_row else f"{path}"
    columns: dict[str, int] = {}
    for at, role in enumerate(roles_in(sheet.header)):
        if role and columns.setdefault(role, at) != at:
            raise BadInput(
                f"{where}: columns {columns[role] + 1} and {at + 1} are both headed {role}; "
                "rename or remove one"
            )
    missing = [face for face in cube.FACE_NAMES if face not in columns]
    if 0 < len(missing) < 6:
        raise BadInput(f"{where}: no column is headed {' or '.join(missing)}; all six are needed")
    return columns


def _value(role: str, cell: object, id_alone: bool) -> Any:
    if isinstance(cell, str) and len(cell) > _MAX_CELL:
        raise BadInput(f"the cell is longer than {_MAX_CELL:,} characters")
    if role == "name":
        return None if is_empty(cell) else checked_name(_name_text(cell))
    if role == "id":
        faces = faces_in(folded(cell)) if isinstance(cell, str) else None
        if faces is None and id_alone:  # Beside six faces, it may be somebody's serial number.
            found = "the cell is empty" if is_empty(cell) else f"{reprlib.repr(cell)} is not an id"
            raise BadInput(
                f"{found}; give an id such as 30x20x10, "
                f"or head six columns {', '.join(cube.FACE_NAMES)}"
            )
        return faces and checked_faces(faces)
    if is_empty(cell):
        raise BadInput("the cell is empty; write 0 for a blank face")
    text = _plain(cell).translate(_NARROWED).strip()
    number = _WHOLE_NUMBER.fullmatch(_plain(Decimal(text)) if _SCIENTIFIC.fullmatch(text) else text)
    return whole(int(number[1]) if number else cell, "a face", 0, MAX_FACE)


def _plain(cell: object) -> str:
    return f"{cell.normalize():f}" if isinstance(cell, Decimal) else str(cell)


def _name_text(cell: object) -> str:
    if isinstance(cell, str):
        return cell.replace("\xa0", " ")
    if isinstance(cell, int | float | Decimal) and not isinstance(cell, bool):
        return _plain(cell).removesuffix(".0")
    raise BadInput(f"the name is stored as a {type(cell).__name__} ({cell}); store it as text")
