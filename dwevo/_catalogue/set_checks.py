"""Whether a table has each die of its family once, and the 29 what their authors published."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise

from dwevo._catalogue import published
from dwevo._catalogue.families import BLANK, DWEVO, Family
from dwevo._catalogue.letters import ID_LETTERS, OUR_LETTERS
from dwevo._catalogue.report import Check
from dwevo._catalogue.table import Table
from dwevo._enumeration import plain
from dwevo._pieces.die import Die, has_layout, unknown_layout
from dwevo._pieces.faces import Faces, parse_id
from dwevo._pieces.rows import why_outside_family
from dwevo._reader.entries import DiceFile, Entry
from dwevo._support.errors import BadInput
from dwevo._support.text import folded


def check_table(table: Table) -> list[Check]:
    """Check that a catalogue is a whole set. `load` asks no more of its dice than this."""
    family = table.family
    entries, conflicts, unreadable = table.rows
    names = family.usual_names() if table.letters == family.usual_letters else {}
    return [
        Check(f"every row has a name and {family.sides} faces", tuple(unreadable)),
        *_check_rows(entries, conflicts, family),
        *_check_complete(entries, family, names),
    ]


def check_whole_list(file: DiceFile) -> list[Check]:
    return check_list(file, DWEVO) + _check_complete(file.entries, DWEVO, DWEVO.usual_names())


def check_list(file: DiceFile, family: Family) -> list[Check]:
    """Check a list of some of a family's dice, of which any may be missing."""
    for entry in file.entries:
        if not has_layout(entry.die):
            raise BadInput(
                f"{file.path}: which die a row is depends on where each face lies; "
                + unknown_layout(entry.die)
            )
    return _check_rows(file.entries, file.conflicts, family)


def _check_rows(entries: list[Entry], conflicts: list[str], family: Family) -> list[Check]:
    checks = _check_members(entries, family)
    named = [entry for entry in entries if entry.is_named]
    if named:
        checks.append(Check("no name is used twice", _name_faults(named)))
    if conflicts:
        checks.append(Check("each id agrees with its faces", tuple(conflicts)))
    return checks


def check_arrangement(table: Table) -> list[Check]:
    """Check what a catalogue adds to a whole set: the published facts, and its order."""
    family = table.family
    entries = table.rows.entries
    checks = _check_published(entries, table.letters == OUR_LETTERS) if family == DWEVO else []
    checks.append(_check_order(entries, family))
    if table.letters == ID_LETTERS:
        named = (entry for entry in entries if entry.die.name != entry.die.id)
        faults = tuple(f"{entry} has a name" for entry in named if family.holds(entry.die))
        checks.append(Check("each die goes by its id", faults))
    return checks


def letter_differences(entries: Sequence[Entry], catalogue: Sequence[Die]) -> list[str]:
    """Say which of the dice that have a name here have another in the catalogue."""
    catalogued = {die: die for die in catalogue}
    differences = []
    for entry in entries:
        known = catalogued.get(entry.die)
        if known is None or not entry.is_named or entry.die.name == known.name:
            continue
        if folded(entry.die.name) not in (folded(known.name), folded(known.ascii_name)):
            differences.append(f"{entry} is {known.name} there")
    return differences


def _check_members(entries: Sequence[Entry], family: Family) -> list[Check]:
    member = "a Dwevo" if family == DWEVO else f"a d{family.sides} with the sum {family.total}"
    strangers = tuple(
        f"{entry} is not {member}: {why_outside_family(entry.die, *family)}"
        for entry in entries
        if not family.lists(entry.die)
    )
    twice = tuple(
        f"{later} is a rotation of {first}"
        for first, later in _repeats(entries, lambda die: die.faces)
    )
    allowed = f"{member} or the blank" if family.extra_dice else member
    return [Check(f"every die is {allowed}", strangers), Check("no die is entered twice", twice)]


def _check_complete(
    entries: Sequence[Entry], family: Family, names: Mapping[str, str]
) -> list[Check]:
    """Check that no die is missing. `names` has our letter for each id, to call such a die by.

    As many different dice as Burnside's lemma counts are all of them. So the 29 are always compared
    with the plain enumeration, but a larger family is listed only to name what it lacks.
    """
    by_faces = {entry.die.faces: entry for entry in reversed(entries)}  # The first of each wins.
    found = sum(family.holds(entry.die) for entry in by_faces.values())
    burnside = family.dice_count
    counted = expect(f"Burnside's lemma counts {burnside:,} dice", found, burnside)

    fresh: list[Faces] = []
    if family == DWEVO:
        fresh = plain.dwevo()
    elif counted.faults:
        with suppress(ImportError):  # A light install can count them, and no more.
            from dwevo._enumeration.listing import find_dice

            fresh = list(map(tuple, find_dice(family.sides, family.total).tolist()))
    if not fresh:
        return [counted]

    unnamed = [Die(faces) for faces in fresh if faces not in by_faces]
    missing = tuple(Die(die.faces, names.get(die.id)) for die in unnamed)
    absences = tuple(_describe_absence(die, by_faces) for die in missing)
    title = f"all {len(fresh):,} dice of a fresh enumeration are there"
    return [Check(title, absences, missing), counted]


def _describe_absence(die: Die, by_faces: Mapping[Faces, Entry]) -> str:
    called = die.id if die.name == die.id else f"{die.id} ({die.name} in our letters)"
    image = by_faces.get(die.mirror.faces)
    if image is None:
        return f"{called} is missing"
    return f"{called} is missing; it is the mirror image of {image}"


def _name_faults(entries: Sequence[Entry]) -> tuple[str, ...]:
    """Return the faults that would make a look-up by name ambiguous."""
    faults = []
    for first, later in _repeats(entries, lambda die: folded(die.name)):
        faults.append(f"{later} has the same name as {first}")
    for entry in entries:
        die = entry.die
        if die.name != die.id and folded(die.name) != die.id and parse_id(folded(die.name)):
            faults.append(f"{entry} is named like the id of another die")
    return tuple(faults)


def _check_published(entries: Sequence[Entry], has_our_letters: bool) -> list[Check]:
    dice = [entry.die for entry in entries]
    blanks = dice.count(BLANK)
    showing = Counter(face for die in dice if die != BLANK for face in die.faces)
    stated = published.FACES_SHOWING
    split = "/".join(map(str, stated))
    return [
        expect(
            f"published: {published.DICE} dice and the blank {'ß' if has_our_letters else 'die'}",
            found=f"{len(dice) - blanks} dice and {blanks} blank",
            expected=f"{published.DICE} dice and 1 blank",
        ),
        expect(
            f"published: {sum(stated)} faces, split {split}",
            found="/".join(str(showing[number]) for number in range(len(stated))),
            expected=split,
        ),
        expect(
            f"published: {published.NAMES} distinct names",
            found=len({die.name for die in dice}),
            expected=published.NAMES,
        ),
        _check_mirror_pairs(dice, has_our_letters),
    ]


def _check_mirror_pairs(dice: Sequence[Die], has_our_letters: bool) -> Check:
    names = {die: die.name for die in dice}
    pairs = set()
    for die in dice:
        if die.mirror != die and die.mirror in names:
            pairs.add("/".join(sorted([names[die], names[die.mirror]])))
    if not has_our_letters:
        return expect("published: two mirror pairs", len(pairs), len(published.MIRROR_PAIRS))
    expected = " and ".join("/".join(pair) for pair in published.MIRROR_PAIRS)
    found = " and ".join(sorted(pairs)) or "none"
    return expect(f"published: two mirror pairs, {expected}", found, expected)


def _check_order(entries: Sequence[Entry], family: Family) -> Check:
    comparable = entries
    title = "the rows are in the order of the enumeration"
    if family == DWEVO:
        # CSV spells a control character as an escape, which sorts in another place than it did.
        comparable = [entry for entry in entries if "\\" not in entry.die.name]
        title = "the rows are in name order, with the blank last"
    keyed = [(family.row_order(entry.die.faces, entry.die.name), entry) for entry in comparable]
    misplaced = tuple(
        f"{later} comes after {earlier}"
        for (earlier_key, earlier), (later_key, later) in pairwise(keyed)
        if later_key < earlier_key
    )
    return Check(title, misplaced)


def expect(title: str, found: object, expected: object) -> Check:
    if found == expected:
        return Check(title, ())
    return Check(title, (f"found {found}, expected {expected}",))


def _repeats(
    entries: Sequence[Entry], key: Callable[[Die], Hashable]
) -> Iterator[tuple[Entry, Entry]]:
    """Yield each entry whose key has come before, after the first entry with that key."""
    firsts: dict[Hashable, Entry] = {}
    for entry in entries:
        value = key(entry.die)
        if value in firsts:
            yield firsts[value], entry
        else:
            firsts[value] = entry
