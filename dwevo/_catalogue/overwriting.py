"""What `build` may replace unasked: a file of ours, sound or damaged, that nobody has added to."""

from collections.abc import Mapping
from pathlib import Path

from dwevo._catalogue import descriptor
from dwevo._catalogue.families import Family
from dwevo._catalogue.naming import Naming
from dwevo._catalogue.table import CATALOGUE_LIMITS, Table, read_table
from dwevo._pieces import schema
from dwevo._support.errors import BadInput
from dwevo._support.files import read_small, remains_of, would_lose
from dwevo._support.parquet import DamagedParquet
from dwevo._support.text import printable
from dwevo._support.versions import NewerFormat


def require_nothing_lost(
    file: Path, new: bytes, family: Family, naming: Naming, names: Mapping[str, str]
) -> None:
    """Refuse to replace a file that holds anything which a person typed.

    `new` is what would take its place, in which `names` has the name of each id.
    """
    if not file.is_file():
        return
    if new.startswith(remains_of(read_small(file, CATALOGUE_LIMITS.file_bytes))):
        return  # A crash can cut a file off anywhere.
    if file.name == schema.DESCRIPTOR:
        ours = descriptor.document(family, family.versions[-1], naming.letters)
        if _has_additions(descriptor.read_ours(file), ours):
            raise would_lose(file, "has entries of its own")
        return

    try:
        table = read_table(file, family=family)
    except NewerFormat:
        raise
    except DamagedParquet:
        return  # Nothing in it can be read, so nothing can be lost.
    except BadInput:
        raise would_lose(file, "is no catalogue that dwevo can read") from None
    for addition in table.additions():
        raise would_lose(file, f"has {addition}")
    if table.letters is None and not set(table.columns) <= set(table.headings):
        raise would_lose(file, "was not written by dwevo")
    if len(table.sheet.rows) > len(names):
        raise would_lose(file, "has rows of its own")
    if _loses_letters(table, naming, names):
        raise would_lose(file, "has letters of its own")


def _loses_letters(table: Table, naming: Naming, names: Mapping[str, str]) -> bool:
    usual = table.family.usual_letters
    if naming.letters == usual and table.letters not in (None, usual):
        return True
    kept = {id_: printable(name) for id_, name in names.items() if id_ not in naming.given}
    kept_names = set(kept.values())
    for id_, name in zip(table.cells_under("id"), table.cells_under("name"), strict=True):
        shown = printable(str(name))
        if str(id_) in kept:
            is_lost = shown != kept[str(id_)]
        else:  # The die is being named anew, or else its id is damaged.
            is_lost = not naming.given and shown not in kept_names
        if name and is_lost:
            return True
    return False


def _has_additions(found: object, ours: object) -> bool:
    """Return whether a piece of JSON has more keys or items than ours, at any depth."""
    if isinstance(found, dict) and isinstance(ours, dict):
        shared = found.keys() & ours.keys()
        is_deeper = any(_has_additions(found[key], ours[key]) for key in shared)
        return len(found) > len(ours) or is_deeper
    if isinstance(found, list) and isinstance(ours, list):
        return len(found) > len(ours) or any(map(_has_additions, found, ours))
    return False
