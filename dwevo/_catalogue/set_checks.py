"""Comparing a list of dice with a fresh enumeration, and the 29 with the published facts too."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from dwevo._catalogue import published
from dwevo._catalogue.families import BLANK, DWEVO, Family
from dwevo._catalogue.report import Check
from dwevo._enumeration import plain
from dwevo._pieces.die import Die, has_layout, unknown_layout
from dwevo._pieces.faces import Faces, parse_id
from dwevo._pieces.rows import why_outside_family
from dwevo._reader.entries import DiceFile, Entry
from dwevo._support.errors import BadInput
from dwevo._support.extras import install_advice
from dwevo._support.files import StrPath
from dwevo._support.text import folded


def check_list(file: DiceFile, path: StrPath, family: Family, is_whole: bool = True) -> list[Check]:
    """Check somebody's list of a family's dice. If it `is_whole`, none may be missing."""
    for entry in file.entries:
        if not has_layout(entry.die):
            raise BadInput(
                f"{path}: which die a row is depends on where each face lies; "
                + unknown_layout(entry.die)
            )
    checks = _check_members(file.entries, family)
    if is_whole:
        checks += _check_complete(file.entries, family, family.usual_names())
    named = [entry for entry in file.entries if entry.is_named]
    if named:
        checks.append(Check("no name is used twice", _name_faults(named)))
    if file.conflicts:
        checks.append(Check("each id agrees with its faces", tuple(file.conflicts)))
    return checks


def check_catalogue_dice(
    entries: Sequence[Entry], family: Family, has_usual_letters: bool
) -> list[Check]:
    """Check everything that is known about a catalogue's dice, their names and their order."""
    names = family.usual_names() if has_usual_letters else {}
    checks = _check_members(entries, family) + _check_complete(entries, family, names)
    if family == DWEVO:
        dice = [entry.die for entry in entries]
        checks.append(_check_published_count(dice, names))
        checks.append(_check_published_faces(dice))
        checks.append(_check_published_names(entries))
        checks.append(_check_mirror_pairs(dice, has_usual_letters))
    else:
        checks.append(Check("no name is used twice", _name_faults(entries)))
    checks.append(_check_order(entries, family))
    if has_usual_letters:
        checks.append(_check_usual_letters(entries, family))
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


@lru_cache(maxsize=1)
def _fresh_enumeration(family: Family) -> list[Faces]:
    """List a family. The 29 come from the plain enumeration, and not from `build`'s search."""
    if family == DWEVO:
        return plain.dwevo()
    with install_advice():
        from dwevo._enumeration.listing import find_dice
    return list(map(tuple, find_dice(family.sides, family.total).tolist()))


def _check_members(entries: Sequence[Entry], family: Family) -> list[Check]:
    member = "a Dwevo" if family == DWEVO else f"a d{family.sides} with the sum {family.total}"
    strangers = tuple(
        f"{entry} is not {member}: {why_outside_family(entry.die, *family)}"
        for entry in entries
        if not family.holds(entry.die) and entry.die not in family.extra_dice
    )
    twice = tuple(
        f"{later} is a rotation of {first}" for first, later in _repeats(entries, lambda die: die)
    )
    allowed = f"{member} or the blank" if family.extra_dice else member
    return [Check(f"every die is {allowed}", strangers), Check("no die is entered twice", twice)]


def _check_complete(
    entries: Sequence[Entry], family: Family, names: Mapping[str, str]
) -> list[Check]:
    """Check that no die is missing. `names` has our letter for each id, to call such a die by."""
    fresh = _fresh_enumeration(family)
    by_faces = {entry.die.faces: entry for entry in reversed(entries)}  # The first of each wins.
    unnamed = [Die(faces) for faces in fresh if faces not in by_faces]
    missing = tuple(Die(die.faces, names.get(die.id)) for die in unnamed)
    absences = tuple(_describe_absence(die, by_faces) for die in missing)

    found = sum(family.holds(entry.die) for entry in by_faces.values())
    burnside = family.dice_count
    return [
        Check(f"all {len(fresh):,} dice of a fresh enumeration are there", absences, missing),
        _expect(f"Burnside's lemma counts {burnside:,} dice", found, burnside),
    ]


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
        name = folded(entry.die.name)
        if name != entry.die.id and parse_id(name):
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


def _check_order(entries: Sequence[Entry], family: Family) -> Check:
    comparable = entries
    title = "the rows are in the order of the enumeration"
    if family == DWEVO:
        # CSV spells a control character as an escape, which sorts in another place than it did.
        comparable = [entry for entry in entries if "\\" not in entry.die.name]
        title = "the rows are in name order, with the blank last"
    misplaced = tuple(
        f"{later} comes after {earlier}"
        for earlier, later in pairwise(comparable)
        if family.row_order(later.die) < family.row_order(earlier.die)
    )
    return Check(title, misplaced)


def _check_usual_letters(entries: Sequence[Entry], family: Family) -> Check:
    names = family.usual_names()
    renamed = []
    for entry in entries:
        id_ = entry.die.id
        usual = names.get(id_, id_)
        is_catalogued = family.holds(entry.die) or entry.die in family.extra_dice
        if is_catalogued and entry.die.name != usual:
            renamed.append(f"{entry} should be {usual}")
    title = "each die has its provisional letter" if names else "each die goes by its id"
    return Check(title, tuple(renamed))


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
