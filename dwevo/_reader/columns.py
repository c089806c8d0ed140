"""Which column of a sheet holds what, and what to make of the columns that no heading explains."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import zip_longest

from dwevo._pieces.cube import FACE_NAMES
from dwevo._pieces.faces import Faces
from dwevo._pieces.schema import DWEVO_COLUMNS
from dwevo._reader.cells import is_count, is_empty, is_words, read_count, split_list
from dwevo._reader.headings import (
    column_roles,
    is_never_a_quantity,
    is_no_heading,
    is_our_numbering,
    may_be_a_quantity,
)
from dwevo._reader.sheet import Cells, Sheet, cell_at
from dwevo._solids import SIDES
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath


class Columns:
    """The place of each role in a sheet. Roles are those of `column_roles`."""

    def __init__(self, sheet: Sheet, path: StrPath) -> None:
        self._sheet = sheet
        self._where = f"{path}, {sheet.name_header()}"
        self.places = self._place_roles()
        self.face_roles = self._find_face_roles()  # Empty if only an id gives the faces.

    @property
    def states_layout(self) -> bool:
        """Whether the headings say which face lies where."""
        if self.face_roles == list(FACE_NAMES):
            return True
        return is_our_numbering(self.cell(self._sheet.header, "face0"), len(self.face_roles))

    def cell(self, cells: Cells, role: str) -> object:
        return cell_at(cells, self.places.get(role))

    def face_cells(self, cells: Cells) -> Cells:
        """Return what stands where a row's faces should: a cell for each, or else its id."""
        if self.face_roles != ["faces"]:
            return [self.cell(cells, role) for role in self.face_roles or ["id"]]
        listed = self.cell(cells, "faces")
        items = split_list(listed)
        return [listed] if is_words(items[0]) else items

    def adopt_names(self, rows: Sequence[Cells]) -> int | None:
        """Take an unknown column of words for the names, if none is headed so, and return it.

        It must be headed id, or stand before the faces and tell the dice apart.
        """
        if "name" in self.places:
            return None
        first_face = min(self.places[role] for role in self.face_roles or ["id"])
        candidates = set(range(first_face)) - {self.places.get("quantity")}
        id_column = self.places.get("id")
        if id_column is not None and self.face_roles:
            candidates.add(id_column)
        for at in sorted(candidates):
            values = [cell_at(cells, at) for cells in rows if not is_empty(cell_at(cells, at))]
            words = [str(value) for value in values if is_words(value)]
            is_mostly_words = 2 * len(words) > len(values)
            tells_apart = len(set(words)) >= len(rows) - 1  # A row of totals may have no name.
            if is_mostly_words and (tells_apart or at == id_column):
                self.places["name"] = at
                return at
        return None

    def find_ignored_counts(self, rows: Sequence[Cells], faces: Sequence[Faces]) -> list[int]:
        """Return the unknown columns of whole numbers, or refuse one that may be a quantity."""
        ignored = []
        for at, values in enumerate(zip_longest(*rows)):
            heading = cell_at(self._sheet.header, at)
            if at in self.places.values() or is_never_a_quantity(heading):
                continue
            if not _holds_counts(values):
                continue
            if not may_be_a_quantity(heading):
                ignored.append(at)
            elif not self._is_explained(at, values, faces):
                raise BadInput(
                    f"{self._where}: {self._sheet.name_field(at)} has whole numbers, which may be "
                    "quantities; head it quantity, or remove it"
                )
        return ignored

    def _is_explained(self, at: int, values: Cells, faces: Sequence[Faces]) -> bool:
        """Return whether a column counts the rows, sums the faces, or is the index of pandas."""
        if any(map(is_empty, values)):
            return False
        numbers = [read_count(value) for value in values]
        counts_rows = numbers in (list(range(len(numbers))), list(range(1, len(numbers) + 1)))
        sums_faces = numbers == [sum(die) for die in faces]
        return counts_rows or sums_faces or self._is_pandas_index(at, numbers)

    def _is_pandas_index(self, at: int, numbers: Sequence[int]) -> bool:
        """Return whether this is what pandas saves before the columns of our own table."""
        header = self._sheet.header
        if not all(map(is_no_heading, header[: at + 1])):
            return False
        headings = {heading for heading in header if isinstance(heading, str) and heading}
        typed_by_anybody = {"id", "name"}
        if headings & (DWEVO_COLUMNS.keys() - typed_by_anybody):
            return True
        return headings == typed_by_anybody and len(set(numbers)) == len(numbers)

    def _place_roles(self) -> dict[str, int]:
        sheet = self._sheet
        places: dict[str, int] = {}
        for at, role in enumerate(column_roles(sheet.header)):
            if role is None:
                continue
            first = places.setdefault(role, at)
            # Beside a list of faces, a column called sides may only say how many there are.
            if first != at and role != "faces":
                both = f"{sheet.field_number(first)} and {sheet.field_number(at)}"
                raise BadInput(
                    f"{self._where}: {sheet.field_word}s {both} are both headed {role}; "
                    "rename or remove one"
                )
        missing = [face for face in FACE_NAMES if face not in places]
        if 0 < len(missing) < len(FACE_NAMES):
            raise BadInput(
                f"{self._where}: no {sheet.field_word} is headed {' or '.join(missing)}; "
                "all six are needed"
            )
        return places

    def _find_face_roles(self) -> list[str]:
        if "top" in self.places:
            return list(FACE_NAMES)
        if "face0" in self.places:
            sides = sum(role[-1].isdigit() for role in self.places)
            return [f"face{side}" for side in range(sides)]
        if "id" not in self.places:
            return ["faces"]
        for _, cells in self._sheet.rows:
            items = split_list(self.cell(cells, "faces"))
            if len(items) in SIDES and is_count(items[0]):
                return ["faces"]
        return []


def _holds_counts(values: Cells) -> bool:
    """Return whether a column has whole numbers, and nothing else but empty cells."""
    with suppress(TypeError):  # A list in a cell cannot be hashed, and is found to be no count.
        values = list(set(values))  # A wide sheet has millions of cells, and few different ones.
    has_any = False
    for value in values:
        if is_count(value):
            has_any = True
        elif not is_empty(value):
            return False
    return has_any
