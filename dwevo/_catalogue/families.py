"""Which dice a catalogue holds: all those of one solid and one sum. The 29 are the first case."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from dwevo._catalogue.letters import CREDIT, ID_LETTERS, OUR_LETTERS, Letters, our_dice
from dwevo._pieces import schema
from dwevo._pieces.die import Die
from dwevo._pieces.faces import Faces
from dwevo._pieces.rows import name_order
from dwevo._solids import solid
from dwevo._support.arguments import whole
from dwevo._support.errors import BadInput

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
    def versions(self) -> list[int]:
        """The versions of the format that can hold it. `build` writes the last."""
        return [
            number
            for number, version in schema.VERSIONS.items()
            if (version.is_for_the_29 if self == DWEVO else version.is_for_others)
        ]

    @property
    def usual_letters(self) -> Letters:
        return OUR_LETTERS if self == DWEVO else ID_LETTERS

    def usual_names(self) -> dict[str, str]:
        """Return the name for each id. A die that has none goes by its id."""
        return {die.id: die.name for die in our_dice()} if self == DWEVO else {}

    def holds(self, die: Die) -> bool:
        return len(die.faces) == self.sides and sum(die.faces) == self.total

    def lists(self, die: Die) -> bool:
        """Return whether the die has a row in the family's catalogue."""
        return self.holds(die) or die in self.extra_dice

    def row_order(self, faces: Faces, name: str) -> Any:
        """Return a key that sorts the rows: the 29 by name, and others as they are enumerated."""
        if self == DWEVO:
            return faces == BLANK.faces, name_order(name)
        return [-face for face in faces]

    def columns(self, version: int) -> dict[str, schema.Column]:
        return schema.VERSIONS[version].columns(self.sides, self.total)

    def metadata(self, version: int, letters: Letters) -> dict[str, object]:
        """Return what a file says about itself, beside its rows."""
        facts = {
            "format": schema.FORMAT_NAME,
            "format_version": version,
            "face_order": schema.face_labels(self.sides),
            "letters": letters.source,
            "letters_note": letters.note,
            "credit": CREDIT,
            "sides": self.sides,
            "total": self.total,
        }
        return {key: facts[key] for key in schema.VERSIONS[version].metadata}


DWEVO = Family(6, 6)


def checked_family(sides: int | None, total: int | None) -> Family:
    """Return a family that has few enough dice for a catalogue."""
    sides = solid(6 if sides is None else sides).sides
    total = sides if total is None else whole(total, "total", 1, 10**18)
    family = Family(sides, total)
    if family.dice_count > MAX_DICE:
        raise too_large(family, f"{MAX_DICE:,} dice")
    return family


def too_large(family: Family, limit: str) -> BadInput:
    return BadInput(
        f"{family} are past the limit of {limit} for a catalogue; `dwevo enumerate --sides "
        f"{family.sides} --total {family.total} --out DIR` writes their faces"
    )


def stated_family(metadata: Mapping[str, object]) -> Family | None:
    """Return the family that a file's metadata names, if it names one."""
    sides = str(metadata.get("sides"))
    total = str(metadata.get("total"))
    if not all(number.isdecimal() and len(number) < 10 for number in (sides, total)):
        return None
    return checked_family(int(sides), int(total))


def as_parquet_text(value: object) -> str:
    """Spell a piece of metadata as Parquet keeps it."""
    return ",".join(map(str, value)) if isinstance(value, list) else str(value)
