"""Finding and reading the shipped data."""

import csv
import os


def data_file(name: str) -> str:
    """Return the path of a shipped file: inside an installed package, or beside a clone's."""
    support = os.path.dirname(os.path.realpath(__file__))
    package = os.path.dirname(support)
    folder = os.path.join(package, "_data")
    if not os.path.isdir(folder):
        folder = os.path.join(os.path.dirname(package), "catalogue")
    return os.path.join(folder, name)


def shipped_rows(name: str) -> list[dict[str, str]]:
    with open(data_file(name), encoding="utf-8", newline="") as lines:
        return list(csv.DictReader(lines))
