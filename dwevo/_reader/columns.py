"""Which column of a sheet holds what."""

from collections.abc import Sequence

from dwevo._pieces.cube import FACE_NAMES
from dwevo._reader.cells import could_count, is_empty, is_words, lists_faces, read_count, split_list
from dwevo._reader.headings import column_roles, is_our_numbering, plain_word
from dwevo._reader.ignoring import ignoring_advice
from dwevo._reader.sheet import Cells, Sheet, cell_at, is_blank
from dwevo._solids import SIDES
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath


class Columns:
    """The place of each role in a sheet. Roles are those of `column_roles`."""

    def __init__(self, sheet: Sheet, path: StrPath) -> None:
        self._sheet = sheet
        self._where = f"{path}, {sheet.name_header()}"
        self.places = self._place_roles()
        self.face_roles = self._find_face_roles()  # Empty if an id or a letter gives the faces.
        self.has_only_letters = not self.face_roles and "id" not in self.places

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
            may_count = any(map(could_count, values))  # As 9個 does.
            if is_mostly_words and ((tells_apart and not may_count) or at == id_column):
                self.places["name"] = at
                return at
        return None

    def require_no_face_counts(self, rows: Sequence[Cells]) -> None:
        """Refuse bare numbers over rows that also read as our catalogue's counts of each number."""
        headings = [
            plain_word(str(self.cell(self._sheet.header, role))) for role in self.face_roles
        ]
        if not headings or not all(map(str.isdecimal, headings)):
            return
        for cells in rows:
            if is_blank(self.face_cells(cells)):  # An id gives its faces.
                continue
            counts = [read_count(cell) for cell in self.face_cells(cells)]
            points = sum(
                int(number) * count for number, count in zip(headings, counts, strict=True)
            )
            is_a_die = sum(counts) in SIDES and points in (0, sum(counts))
            leaves_zeros_out = int(headings[0]) == 1 and points in (0, len(FACE_NAMES))
            if not is_a_die and not leaves_zeros_out:
                return
        raise BadInput(
            f"{self._where}: these {self._sheet.field_word}s may count how many faces show each "
            "number; if they are the faces themselves, head them face 1, face 2 and so on"
        )

    def _lists_faces(self, at: int | None) -> bool:
        return any(lists_faces(cell_at(cells, at)) for _, cells in self._sheet.rows)

    def _place_roles(self) -> dict[str, int]:
        sheet = self._sheet
        places: dict[str, int] = {}
        for at, role in enumerate(column_roles(sheet.header)):
            if role is None:
                continue
            first = places.setdefault(role, at)
            if first == at:
                continue
            if role != "faces":
                both = f"{sheet.field_number(first)} and {sheet.field_number(at)}"
                raise BadInput(
                    f"{self._where}: {sheet.field_word}s {both} are both headed {role}; rename "
                    f"one, or leave one out: {ignoring_advice([sheet.field_key(at)])}"
                )
            if not self._lists_faces(first):  # A column called sides may say how many there are.
                places[role] = at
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
        if "id" in self.places:
            return ["faces"] if self._lists_faces(self.places.get("faces")) else []
        return ["faces"] if "faces" in self.places else []
