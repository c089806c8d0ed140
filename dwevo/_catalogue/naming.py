"""The names that a build gives: those of a person's list, and for the other dice what they had."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from dwevo._catalogue.families import Family
from dwevo._catalogue.letters import Letters, custom_letters, letters_from, letters_owner
from dwevo._catalogue.lookup import Catalogue, named_dice
from dwevo._catalogue.report import Check, Report
from dwevo._catalogue.set_checks import check_rows
from dwevo._reader.entries import DiceFile, read_entries
from dwevo._reader.sheet import Sheet
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath
from dwevo._support.text import folded, printable

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_PLAIN_CSV_LOSES_LETTERS = (
    'plain CSV may turn a letter such as Ä into ? or A, so type it again and save as "CSV UTF-8"'
)


class Naming(NamedTuple):
    """Names go by id. A die that is in neither mapping is called by its id."""

    letters: Letters
    earlier: Mapping[str, str]  # What the dice were called before.
    given: Mapping[str, str] = {}
    report: Report = Report(())  # What was found about the list.

    def name(self, id_: str) -> str:
        return self.given.get(id_) or self.earlier.get(id_, id_)


def naming_of(catalogue: Catalogue | None, family: Family) -> Naming:
    """Return the names of a catalogue, or with none, the family's usual ones."""
    if catalogue is None:
        return Naming(family.usual_letters, family.usual_names())
    names = {die.id: die.name for die in named_dice(catalogue)}
    return Naming(letters_from(catalogue.letters), names)


def read_naming(
    sheet: Sheet, path: StrPath, owner: str | None, before: Naming, family: Family
) -> Naming:
    """Read a list of names. Its other columns are of no account."""
    listed = read_entries(sheet, path, only_names=True)
    _require_sound_names(listed, path, sheet.holds_any_letter)
    given = {entry.die.id: entry.die.name for entry in listed.entries if entry.is_named}

    checks = check_rows(listed, path, family)
    checks.append(Check("the list names some dice", () if given else ("no row has a name",)))
    checks.append(Check("no name would stand twice", _clashes(given, before.earlier)))
    notes = list(listed.notes)
    if Report(tuple(checks)).passed:
        notes.append(_describe_changes(given, before.earlier))
    elif _repeats_a_name(given, before.earlier) and not sheet.holds_any_letter:
        notes.append(f"If a name in {path} is not what you typed: {_PLAIN_CSV_LOSES_LETTERS}.")

    if not owner:
        owner = Path(path).name
        earlier_owner = letters_owner(before.letters.note)
        keeps_some = len(given) < family.dice_count
        if keeps_some and earlier_owner:
            is_credited = earlier_owner.endswith(printable(owner))
            owner = earlier_owner if is_credited else f"{earlier_owner} and {owner}"
    report = Report(tuple(checks), tuple(notes))
    return Naming(custom_letters(printable(owner)), before.earlier, given, report)


def _require_sound_names(listed: DiceFile, path: StrPath, holds_any_letter: bool) -> None:
    if listed.garbled:
        raise BadInput(f"{listed.garbled[0]}; correct the name, and build again")
    for entry in listed.entries:
        name = entry.die.name
        if _LONE_SURROGATE.search(name):
            cause = "has half of a character (a lone surrogate)"
        elif not name.strip("?") or ("?" in name and not holds_any_letter):
            cause = f"has a question mark; {_PLAIN_CSV_LOSES_LETTERS}"
        else:
            continue
        raise BadInput(printable(f"{path}: the name of {entry} {cause}"))


def _repeats_a_name(given: Mapping[str, str], earlier: Mapping[str, str]) -> bool:
    names = [folded(name) for name in {**earlier, **given}.values()]
    return len(set(names)) < len(names)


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
