"""Which dice a catalogue holds: all those of one solid and one sum. The 29 are the first case."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from dwevo._catalogue.letters import CREDIT, ID_LETTERS, OUR_LETTERS, Letters, our_names
from dwevo._pieces.die import Die
from dwevo._pieces.rows import Column, face_columns, face_labels, name_order, table_columns
from dwevo._solids import solid
from dwevo._support.arguments import whole
from dwevo._support.errors import BadInput
from dwevo._support.versions import CATALOGUE_FORMAT

MAX_DICE = 100_000
BLANK = Die((0,) * 6)


class Family(NamedTuple):
    sides: int
    total: int

    def __str__(self) -> str:
        if self == DWEVO:
            return "the 29 Dwevo"
        return f"the {self.dice_count:,} d{self.sides} whose faces sum to {self.total}"

    @property
    def dice_count(self) -> int:
        """How many dice there are, by Burnside's lemma."""
        from dwevo._enumeration.counting import count_dice

        return count_dice(self.sides, self.total)

    @property
    def extra_dice(self) -> list[Die]:
        """What the catalogue lists after the family's own dice."""
        return [BLANK] if self == DWEVO else []

    @property
    def row_count(self) -> int:
        return self.dice_count + len(self.extra_dice)

    @property
    def columns(self) -> dict[str, Column]:
        return table_columns(self.sides, self.total)

    @property
    def face_columns(self) -> list[str]:
        return face_columns(self.sides)

    @property
    def format_version(self) -> int:
        """The 29 keep the first version, so that every release can read them."""
        return 1 if self == DWEVO else 2

    @property
    def usual_letters(self) -> Letters:
        return OUR_LETTERS if self == DWEVO else ID_LETTERS

    def usual_names(self) -> dict[str, str]:
        """Return the name for each id. A die that has none goes by its id."""
        return our_names() if self == DWEVO else {}

    def holds(self, die: Die) -> bool:
        return die.sides == self.sides and sum(die.faces) == self.total

    def row_order(self, die: Die) -> Any:
        """Return a key that sorts the rows: the 29 by name, and others as they are enumerated."""
        return name_order(die) if self == DWEVO else [-face for face in die.faces]

    def metadata(self, letters: Letters) -> dict[str, object]:
        """Return what a file says about itself, beside its rows."""
        notes: dict[str, object] = {
            "format": CATALOGUE_FORMAT.name,
            "format_version": self.format_version,
            "face_order": face_labels(self.sides),
            "letters": letters.source,
            "letters_note": letters.note,
        }
        if self == DWEVO:
            return notes | {"credit": CREDIT}
        return notes | {"sides": self.sides, "total": self.total}


DWEVO = Family(6, 6)


def checked_family(sides: int | None, total: int | None) -> Family:
    """Return a family that is small enough for a catalogue."""
    sides = solid(6 if sides is None else sides).sides
    total = sides if total is None else whole(total, "total", 1, 10**18)
    family = Family(sides, total)
    if family.dice_count > MAX_DICE:
        raise BadInput(
            f"{family} are past the limit of {MAX_DICE:,} dice for a catalogue; "
            f"`dwevo enumerate --sides {sides} --total {total} --out DIR` writes their faces"
        )
    return family


def stated_family(metadata: Mapping[str, object]) -> Family | None:
    """Return the family that a file's metadata names, if it names one."""
    sides = str(metadata.get("sides"))
    total = str(metadata.get("total"))
    if not all(number.isdecimal() and len(number) < 10 for number in (sides, total)):
        return None
    return checked_family(int(sides), int(total))


def as_parquet_text(value: object) -> str:
    """Spell a piece of metadata as Parquet keeps it."""
    return ",".join(value) if isinstance(value, list) else str(value)
