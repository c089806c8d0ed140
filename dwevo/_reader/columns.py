"""Which column of a sheet holds what."""

from collections.abc import Sequence

from dwevo._pieces.cube import FACE_NAMES
from dwevo._reader.cells import is_count, is_empty, is_words, split_list, starts_with_a_number
from dwevo._reader.headings import column_roles, is_our_numbering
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

    @property
    def in_use(self) -> set[int]:
        """The columns that are read. A list of faces is not, where other columns give them."""
        roles = {"name", "id", "quantity", *self.face_roles}
        return {at for role, at in self.places.items() if role in roles}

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
            may_count = any(map(starts_with_a_number, values))  # As 9個 does.
            if is_mostly_words and ((tells_apart and not may_count) or at == id_column):
                self.places["name"] = at
                return at
        return None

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
