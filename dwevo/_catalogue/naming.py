"""The names that a build gives: those of a person's list, and for the other dice what they had."""

import re
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from dwevo._catalogue import descriptor
from dwevo._catalogue.families import Family
from dwevo._catalogue.letters import Letters, custom_letters, letters_owner
from dwevo._catalogue.report import Check, Report
from dwevo._catalogue.set_checks import check_list
from dwevo._catalogue.table import FULLEST_FIRST, is_catalogue, read_table
from dwevo._pieces import schema
from dwevo._reader.entries import DiceFile, read_entries
from dwevo._reader.sheet import Sheet
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath
from dwevo._support.text import folded, printable
from dwevo._support.versions import NewerFormat

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_PLAIN_CSV_LOSES_LETTERS = (
    'plain CSV may turn a letter such as Ä into ? or A, so type it again and save as "CSV UTF-8"'
)


class Names(NamedTuple):
    letters: Letters
    by_id: Mapping[str, str]

    def of(self, id_: str) -> str:
        return self.by_id.get(id_, id_)


class Naming(NamedTuple):
    before: Names
    after: Names
    told: Collection[str] = ()  # The ids of the dice whose names a person has just chosen.
    report: Report = Report(())  # What was found about the list.


def held_names(folder: Path, family: Family) -> Names:
    """Return a folder's names, each from the fullest table that has it, or else the usual ones.

    A folder that holds another family is refused. Even `force` does not mean to replace that.
    """
    held: dict[str, str] = {}
    letters = None
    for file in (folder / name for name in FULLEST_FIRST):
        try:
            table = read_table(file)
        except NewerFormat:
            raise
        except BadInput:
            continue
        if not is_catalogue(table):
            continue
        if table.family != family:
            raise BadInput(
                f"{folder} holds {table.family}; build {family} in another folder (--out)"
            )
        held = table.sound_names() | held
        letters = letters or table.letters
        if letters and len(held) == family.dice_count + len(family.extra_dice):
            break

    if held and letters is None:
        letters = descriptor.stated_letters(descriptor.read_ours(folder / schema.DESCRIPTOR) or {})
    names = family.usual_names() | held
    return Names(letters or unstated_letters(names, family, folder / schema.CSV), names)


def unstated_letters(names: Mapping[str, str], family: Family, file: StrPath) -> Letters:
    """Say whose some names are, where nothing says so: ours if they are, or else the file's."""
    usual = family.usual_names()
    if all(name == usual.get(id_, id_) for id_, name in names.items()):
        return family.usual_letters
    return custom_letters(printable(Path(file).name))


def read_naming(
    sheet: Sheet, path: StrPath, owner: str | None, before: Names, family: Family
) -> Naming:
    """Read a list of names. Its other columns are of no account."""
    listed = read_entries(sheet, path, only_names=True)
    _require_sound_names(listed, path, sheet.holds_any_letter)
    given = {entry.die.id: entry.die.name for entry in listed.entries if entry.is_named}
    names = {**before.by_id, **given}

    checks = check_list(listed, family)
    checks.append(Check("the list names some dice", () if given else ("no row has a name",)))
    checks.append(Check("no name would stand twice", _clashes(given, before.by_id)))
    notes = list(listed.notes)
    repeats_a_name = len(set(map(folded, names.values()))) < len(names)
    if repeats_a_name and not sheet.holds_any_letter:
        notes.append(f"If a name in {path} is not what you typed: {_PLAIN_CSV_LOSES_LETTERS}.")

    letters = custom_letters(printable(owner)) if owner else unstated_letters(names, family, path)
    if not owner and len(given) < family.dice_count:
        letters = _crediting_both(before.letters, letters)
    return Naming(before, Names(letters, names), given, Report(tuple(checks), tuple(notes)))


def _crediting_both(earlier: Letters, later: Letters) -> Letters:
    first = letters_owner(earlier.note)
    second = letters_owner(later.note)
    if first is None or second is None:
        return later
    return earlier if first.endswith(second) else custom_letters(f"{first} and {second}")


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


def _clashes(given: Mapping[str, str], earlier: Mapping[str, str]) -> tuple[str, ...]:
    """Return a fault for each new name that a die outside the list still has."""
    kept = {folded(name): id_ for id_, name in earlier.items() if id_ not in given}
    return tuple(
        f"{name} would be both {id_} and {kept[folded(name)]}; give that die another name too"
        for id_, name in given.items()
        if folded(name) in kept
    )


def describe_changes(naming: Naming, other_names: Iterable[tuple[str, str]]) -> str | None:
    """Say which names change. `other_names` are those that only some of the tables had."""
    earlier = [(id_, naming.before.of(id_)) for id_ in (*naming.told, *naming.after.by_id)]
    changes = []
    for id_, was in dict.fromkeys([*earlier, *other_names]):
        now = naming.after.of(id_)
        if was != now:
            changes.append(f"{id_} is now {now}" if was == id_ else f"{id_} was {was}, now {now}")
    return printable("Changed: " + "; ".join(changes) + ".") if changes else None
