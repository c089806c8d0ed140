"""What a person has put into a catalogue's file, which `build` must not replace unasked.

A file of ours that is only damaged holds nothing of theirs.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from dwevo._catalogue import descriptor
from dwevo._catalogue.families import Family
from dwevo._catalogue.naming import Naming
from dwevo._catalogue.table import CATALOGUE_LIMITS, Table, is_catalogue, read_table
from dwevo._pieces import schema
from dwevo._pieces.faces import parse_id
from dwevo._reader.cells import is_empty
from dwevo._support.errors import BadInput
from dwevo._support.files import read_small, remains_of, would_lose
from dwevo._support.parquet import DamagedParquet, foreign_metadata
from dwevo._support.text import printable

_TECHNICAL_ENTRIES = ("type", "format_version")  # In a descriptor. Any other may be a person's.


class Own(NamedTuple):
    cause: str | None = None  # Such as "has rows of its own".
    names: Mapping[str, str] = {}  # By id, where they are neither the folder's nor the new ones.


def require_nothing_lost(file: Path, own: Own, naming: Naming) -> None:
    if own.cause:
        raise would_lose(file, own.cause)
    for id_, name in own.names.items():
        if id_ not in naming.told:
            raise BadInput(
                f"{file} calls {id_} {name}, and the rest of the folder calls it "
                f"{printable(naming.before.of(id_))}; put the right name in a list and give it as "
                "--names (in a clone, edit names.csv), or keep the second with --force"
            )


def own_contents(file: Path, new: bytes, family: Family, naming: Naming, ids: set[str]) -> Own:
    """Look into a file whose place `new` would take. `ids` are those of all the dice."""
    if not file.is_file():
        return Own()
    if new.startswith(remains_of(read_small(file, CATALOGUE_LIMITS.file_bytes))):
        return Own()  # A crash can cut a file off anywhere.
    letters = (naming.before.letters, naming.after.letters)
    if file.name == schema.DESCRIPTOR:
        found = descriptor.read_ours(file)
        ours = (descriptor.document(family, family.versions[-1], each) for each in letters)
        is_edited = all(_has_own_entries(found, document) for document in ours)
        return Own("has entries of its own" if is_edited else None)

    try:
        table = read_table(file, family=family)
    except DamagedParquet:
        return Own()  # Nothing in it can be read, so nothing can be lost.
    except BadInput:
        return Own("is no catalogue that dwevo can read")
    additions = [*table.additions(), *foreign_metadata(file)]
    if table.letters not in (None, *letters):
        additions.append("a note of its own on whose letters they are")
    own = _own_rows(table, naming, ids)
    if additions:
        return own._replace(cause=f"has {additions[0]}")
    return own if is_catalogue(table) else own._replace(cause="was not written by dwevo")


def _own_rows(table: Table, naming: Naming, ids: set[str]) -> Own:
    """A row is ours if it differs from a die's in at most one of the id, the name and the faces."""
    unseen = set(ids)
    id_by_name = {printable(name): id_ for id_, name in naming.before.by_id.items()}
    columns = ["id", "name", *schema.face_columns(table.family.sides)]
    cause = None
    names = {}
    for stated_id, name, *faces in zip(*map(table.cells_under, columns), strict=True):
        name = "" if is_empty(name) else printable(str(name))
        id_ = str(stated_id) if str(stated_id) in ids else id_by_name.get(name, name)
        if id_ not in unseen:
            cause = "has rows of its own"
            continue
        unseen.remove(id_)
        is_renamed = name not in (
            "",
            *map(printable, (naming.before.of(id_), naming.after.of(id_))),
        )
        if is_renamed:
            names[id_] = name
        slips = sum(map(_differs, [stated_id, *faces], [id_, *(parse_id(id_) or ())]))
        if slips > (0 if is_renamed else 1):
            cause = "has a die of its own"
    return Own(cause, names)


def _differs(cell: object, right: object) -> bool:
    return cell != right and cell != str(right) and not is_empty(cell)


def _has_own_entries(found: object, ours: object) -> bool:
    """Return whether a piece of JSON says anything that ours does not, at any depth."""
    if isinstance(found, list) and isinstance(ours, list):
        return len(found) > len(ours) or any(map(_has_own_entries, found, ours))
    if not isinstance(found, dict) or not isinstance(ours, dict):
        return found != ours
    added = [value for key, value in found.items() if key not in ours]
    lost = [value for key, value in ours.items() if key not in found]
    shared = (found.keys() & ours.keys()).difference(_TECHNICAL_ENTRIES)
    is_new = any(value not in lost for value in added)  # Under a damaged key, the value is ours.
    return is_new or any(_has_own_entries(found[key], ours[key]) for key in shared)
