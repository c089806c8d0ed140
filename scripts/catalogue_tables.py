"""The tables of docs/catalogue.md."""

import dwevo
from dwevo._pieces.schema import DWEVO_COLUMNS


def dice() -> list[list[object]]:
    rows: list[list[object]] = [
        ["Letter", "Id", "Numbers", "Variance", "Symmetries", "Mirror image"]
    ]
    for die in dwevo.dice(zero=True):
        numbers = "-".join(map(str, die.numbers))
        mirror = "" if die.mirror == die else die.mirror
        rows.append([die, f"`{die.id}`", f"`{numbers}`", die.variance, die.symmetries, mirror])
    return [list(map(str, row)) for row in rows]


def columns() -> list[list[object]]:
    rows: list[list[object]] = [[f"`{name}`", *column] for name, column in DWEVO_COLUMNS.items()]
    return [["Column", "Type", "Meaning"], *rows]


TABLES = {"dice": dice, "columns": columns}
