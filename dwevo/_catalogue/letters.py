"""Who made the dice, and whose letters they carry."""

import csv
from typing import NamedTuple

from dwevo._support.files import data_path

CREDIT = (
    "Dwevo were invented by 珍ぬ, who named 26 of them A to Z (note.com/ztatak/n/nb42b34c466fb). "
    "刺身夜行 found Ä, Ö and Ü and designed both games (note.com/sashimiyakou/n/na592b81bcbc7)."
)


class Letters(NamedTuple):
    """Whose names a catalogue carries."""

    source: str
    note: str


OUR_LETTERS = Letters(
    "provisional",
    "The letters are provisional: they are this project's own assignment, and may differ from "
    "the authors' pictures. Store ids, which never change.",
)


def our_names() -> dict[str, str]:
    """Our letter for each id."""
    return {row["id"]: row["name"] for row in shipped_rows("names.csv")}


def shipped_rows(name: str) -> list[dict[str, str]]:
    with data_path(name).open(encoding="utf-8", newline="") as lines:
        return list(csv.DictReader(lines))
