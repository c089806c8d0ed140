"""Finding the shipped data."""

import os


def data_file(name: str) -> str:
    """Return the path of a shipped file: inside an installed package, or beside a clone's."""
    support = os.path.dirname(os.path.realpath(__file__))
    package = os.path.dirname(support)
    folder = os.path.join(package, "_data")
    if not os.path.isdir(folder):
        folder = os.path.join(os.path.dirname(package), "catalogue")
    return os.path.join(folder, name)
