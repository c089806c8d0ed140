"""Who made the dice, and whose letters they carry."""

from typing import NamedTuple

from dwevo._catalogue.shipped import shipped_rows

AUTHORS = {
    "珍ぬ": "note.com/ztatak/n/nb42b34c466fb",
    "刺身夜行": "note.com/sashimiyakou/n/na592b81bcbc7",
}
CREDIT = (
    "Dwevo were invented by {}, who named 26 of them A to Z ({}). "
    "{} found Ä, Ö and Ü and designed both games ({})."
).format(*(part for author in AUTHORS.items() for part in author))
_CUSTOM = ("The letters are those of ", ". Store ids, which never change.")


class Letters(NamedTuple):
    """Whose names a catalogue carries."""

    source: str
    note: str


OUR_LETTERS = Letters(
    "provisional",
    "The letters are provisional: they are this project's own assignment, and may differ from "
    "the authors' pictures. Store ids, which never change.",
)


def letters_of(owner: str | None) -> Letters:
    """Return the letters of `owner`, or ours if there is none."""
    if owner is None:
        return OUR_LETTERS
    opening, closing = _CUSTOM
    return Letters("custom", opening + owner + closing)


def owner_in(note: str) -> str | None:
    """Whose letters a catalogue's note says they are, unless they are ours."""
    return (
        None if note == OUR_LETTERS.note else note.removeprefix(_CUSTOM[0]).removesuffix(_CUSTOM[1])
    )


def our_names() -> dict[str, str]:
    """Our letter for each id."""
    return {row["id"]: row["name"] for row in shipped_rows("names.csv")}
