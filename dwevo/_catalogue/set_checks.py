"""Comparing a list of dice with a fresh enumeration and with the published facts.

The fresh enumeration is the plain one, which shares no search with what builds a catalogue.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from itertools import pairwise

from dwevo._catalogue import published
from dwevo._catalogue.letters import our_names
from dwevo._catalogue.report import Check
from dwevo._enumeration import plain
from dwevo._enumeration.counting import count_dice
from dwevo._pieces.die import Die, has_layout, unknown_layout
from dwevo._pieces.faces import parse_id
from dwevo._pieces.rows import name_order, why_no_dwevo
from dwevo._reader.entries import DiceFile, Entry
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath
from dwevo._support.text import folded, printable

BLANK = Die((0,) * 6)
_MOST_NOTED_LETTERS = 30


def check_list(file: DiceFile, path: StrPath) -> list[Check]:
    """Check that somebody's list is the whole set."""
    for entry in file.entries:
        if not has_layout(entry.die):
            raise BadInput(
                f"{path}: which die a row is depends on where each face lies; "
                + unknown_layout(entry.die)
            )
    checks = _check_set(file.entries, our_names())
    if named := [entry for entry in file.entries if entry.is_named]:
        checks.append(Check("no name is used twice", _name_faults(named)))
    if file.conflicts:
        checks.append(Check("each id agrees with its faces", tuple(file.conflicts)))
    return checks


def check_catalogue_dice(entries: Sequence[Entry], has_our_letters: bool) -> list[Check]:
    """Check everything that is known about a catalogue's dice, their names and their order."""
    names = our_names() if has_our_letters else {}
    dice = [entry.die for entry in entries]
    checks = [
        *_check_set(entries, names),
        _check_published_count(dice, names),
        _check_published_faces(dice),
        _check_published_names(entries),
        _check_mirror_pairs(dice, has_our_letters),
        _check_order(entries),
    ]
    if has_our_letters:
        checks.append(_check_our_letters(entries))
    return checks


def letter_notes(entries: Sequence[Entry], catalogue: Sequence[Die]) -> list[str]:
    """Say which dice have other names in the catalogue. Letters are a choice, so it is no fault."""
    catalogued = {die: die for die in catalogue}
    differences = []
    for entry in entries:
        known = catalogued.get(entry.die)
        if known is None:
            continue
        spellings = {folded(known.name), folded(known.ascii_name), known.id}
        if folded(entry.die.name) not in spellings:
            differences.append(f"{entry} is {known.name} there")
    if not differences:
        return []
    listed = "; ".join(differences[:_MOST_NOTED_LETTERS])
    return [printable(f"These names differ from the catalogue's letters: {listed}.")]


def _check_set(entries: Sequence[Entry], names: Mapping[str, str]) -> list[Check]:
    """Check that these are the Dwevo, each once. The blank may be there too.

    `names` has our letter for each id, by which a missing die is called.
    """
    fresh = [Die(faces) for faces in plain.dwevo()]
    allowed = {*fresh, BLANK}
    present = {entry.die for entry in entries}
    burnside = count_dice(6, 6)

    strangers = tuple(
        f"{entry} is not a Dwevo: {why_no_dwevo(entry.die)}"
        for entry in entries
        if entry.die not in allowed
    )
    twice = tuple(
        f"{later} is a rotation of {first}" for first, later in _repeats(entries, lambda die: die)
    )
    missing = tuple(Die(die.faces, names.get(die.id)) for die in fresh if die not in present)
    absences = tuple(_describe_absence(die, entries) for die in missing)
    found = sum(die.is_dwevo for die in present)
    return [
        Check("every die is a Dwevo or the blank", strangers),
        Check("no die is entered twice", twice),
        Check(f"all {len(fresh)} dice of a fresh enumeration are there", absences, missing),
        _expect(f"Burnside's lemma counts {burnside} dice", found, burnside),
    ]


def _describe_absence(die: Die, entries: Sequence[Entry]) -> str:
    called = die.id if die.name == die.id else f"{die.id} ({die.name} in our letters)"
    image = die.mirror
    for entry in entries:
        if entry.die == image:
            return f"{called} is missing; it is the mirror image of {entry}"
    return f"{called} is missing"


def _name_faults(entries: Sequence[Entry]) -> tuple[str, ...]:
    """Return the faults that would make a look-up by name ambiguous."""
    faults = []
    for first, later in _repeats(entries, lambda die: folded(die.name)):
        faults.append(f"{later} has the same name as {first}")
    for entry in entries:
        name = folded(entry.die.name)
        if parse_id(name) and name != entry.die.id:
            faults.append(f"{entry} is named like the id of another die")
    return tuple(faults)


def _check_published_count(dice: Sequence[Die], names: Mapping[str, str]) -> Check:
    blanks = dice.count(BLANK)
    return _expect(
        f"published: {published.DICE} dice and the blank {names.get(BLANK.id, 'die')}",
        found=f"{len(dice) - blanks} dice and {blanks} blank",
        expected=f"{published.DICE} dice and 1 blank",
    )


def _check_published_faces(dice: Sequence[Die]) -> Check:
    showing = Counter(face for die in dice if die != BLANK for face in die.faces)
    stated = published.FACES_SHOWING
    found = "/".join(str(showing[number]) for number in range(len(stated)))
    expected = "/".join(map(str, stated))
    return _expect(f"published: {sum(stated)} faces, split {expected}", found, expected)


def _check_published_names(entries: Sequence[Entry]) -> Check:
    distinct = len({entry.die.name for entry in entries})
    counted = _expect(f"published: {published.NAMES} distinct names", distinct, published.NAMES)
    return Check(counted.title, _name_faults(entries) + counted.faults)


def _check_mirror_pairs(dice: Sequence[Die], has_our_letters: bool) -> Check:
    names = {die: die.name for die in dice}
    pairs = set()
    for die in dice:
        if die.mirror != die and die.mirror in names:
            pairs.add("/".join(sorted([names[die], names[die.mirror]])))
    if not has_our_letters:
        return _expect("published: two mirror pairs", len(pairs), len(published.MIRROR_PAIRS))
    expected = " and ".join("/".join(pair) for pair in published.MIRROR_PAIRS)
    found = " and ".join(sorted(pairs)) or "none"
    return _expect(f"published: two mirror pairs, {expected}", found, expected)


def _check_order(entries: Sequence[Entry]) -> Check:
    # CSV spells a control character as an escape, which sorts in another place than it did.
    comparable = [entry for entry in entries if "\\" not in entry.die.name]
    misplaced = tuple(
        f"{later} comes after {earlier}"
        for earlier, later in pairwise(comparable)
        if name_order(later.die) < name_order(earlier.die)
    )
    return Check("the rows are in name order, with the blank last", misplaced)


def _check_our_letters(entries: Sequence[Entry]) -> Check:
    names = our_names()
    renamed = tuple(
        f"{entry} should be {names[entry.die.id]}"
        for entry in entries
        if entry.die.id in names and entry.die.name != names[entry.die.id]
    )
    return Check("each die has its provisional letter", renamed)


def _expect(title: str, found: object, expected: object) -> Check:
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
