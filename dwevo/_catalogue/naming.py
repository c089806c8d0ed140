"""The names that a build gives: those of a person's list, and for the other dice what they had."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from dwevo._catalogue.families import Family
from dwevo._catalogue.file_names import CSV, JSON, PARQUET
from dwevo._catalogue.letters import Letters, custom_letters, letters_owner
from dwevo._catalogue.loading import load
from dwevo._catalogue.report import Check, Report
from dwevo._catalogue.set_checks import check_list
from dwevo._reader.entries import DiceFile, read_entries
from dwevo._reader.sources import read_sheet
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath
from dwevo._support.text import folded, printable

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


class Naming(NamedTuple):
    """Names go by id. A die that is in neither mapping is called by its id."""

    letters: Letters
    earlier: Mapping[str, str]  # What the dice were called before.
    given: Mapping[str, str]
    report: Report = Report(())  # What was found about the list.

    def name(self, id_: str) -> str:
        return self.given.get(id_) or self.earlier.get(id_, id_)


def usual_naming(family: Family) -> Naming:
    return Naming(family.usual_letters, family.usual_names(), {})


def read_naming(
    path: StrPath, encoding: str | None, owner: str | None, folder: Path, family: Family
) -> Naming:
    """Read a list of names. Its derived columns are of no account."""
    listed = read_entries(read_sheet(path, encoding), path)
    _require_sound_names(listed, path)
    given = {entry.die.id: entry.die.name for entry in listed.entries if entry.is_named}
    earlier, earlier_owner = _earlier_names(folder, family)

    checks = check_list(listed, path, family, is_whole=False)
    checks.append(Check("the list names some dice", () if given else ("no row has a name",)))
    checks.append(Check("no name would stand twice", _clashes(given, earlier)))
    report = Report(tuple(checks), (*listed.notes, _describe_changes(given, earlier)))

    if not owner:
        owner = Path(path).name
        keeps_some = len(given) < family.dice_count
        if keeps_some and earlier_owner:
            is_credited = earlier_owner.endswith(printable(owner))
            owner = earlier_owner if is_credited else f"{earlier_owner} and {owner}"
    return Naming(custom_letters(printable(owner)), earlier, given, report)


def _require_sound_names(listed: DiceFile, path: StrPath) -> None:
    if listed.garbled:
        raise BadInput(f"{listed.garbled[0]}; correct the name, and build again")
    for entry in listed.entries:
        if _LONE_SURROGATE.search(entry.die.name):
            cause = f"the name of {entry} has half of a character (a lone surrogate)"
            raise BadInput(printable(f"{path}: {cause}"))


def _earlier_names(folder: Path, family: Family) -> tuple[Mapping[str, str], str | None]:
    """Return the names in the first sound file of a folder, or else ours, and whose they are."""
    for name in (PARQUET, JSON, CSV):
        try:
            catalogue = load(folder / name)
        except BadInput:
            continue
        dice = catalogue.dice(zero=True)
        names = {die.id: die.name for die in dice if die.name != die.id}
        return names, letters_owner(catalogue.letters)
    return family.usual_names(), None


def _clashes(given: Mapping[str, str], earlier: Mapping[str, str]) -> tuple[str, ...]:
    """Return a fault for each new name that a die outside the list still has."""
    kept = {folded(name): id_ for id_, name in earlier.items() if id_ not in given}
    return tuple(
        f"{name} would be both {id_} and {kept[folded(name)]}; give that die another name too"
        for id_, name in given.items()
        if folded(name) in kept
    )


def _describe_changes(given: Mapping[str, str], earlier: Mapping[str, str]) -> str:
    changes = []
    for id_, name in given.items():
        before = earlier.get(id_, id_)
        if name == before:
            continue
        changes.append(
            f"{id_} is now {name}" if before == id_ else f"{id_} was {before}, now {name}"
        )
    if not changes:
        return "No name changes."
    return printable("Changed: " + "; ".join(changes) + ".")
