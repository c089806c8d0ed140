"""`check`: of somebody's list of dice, of one file of a catalogue, or of its whole folder."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from dwevo._catalogue import descriptor
from dwevo._catalogue.families import DWEVO, Family, as_parquet_text
from dwevo._catalogue.letters import OUR_LETTERS, Letters, our_dice
from dwevo._catalogue.lookup import Catalogue, catalogue_or_shipped, catalogue_path, family_in
from dwevo._catalogue.recomputing import RightColumns, check_identities
from dwevo._catalogue.report import Check, Report
from dwevo._catalogue.set_checks import (
    check_arrangement,
    check_table,
    check_whole_list,
    letter_differences,
)
from dwevo._catalogue.table import FULLEST_FIRST, Table, is_catalogue, read_file, read_table
from dwevo._pieces import schema
from dwevo._reader.entries import DiceFile, Entry
from dwevo._reader.ignoring import Ignore
from dwevo._support.arguments import flag
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath, checked_path, is_same_file
from dwevo._support.text import printable, shell_word
from dwevo._support.versions import NewerFormat
from dwevo._support.work import with_progress

Findings = Iterator[Check | str]  # Checks, and notes.

_BUILT = Path("catalogue")
_MOST_NOTED_LETTERS = 30


def check(
    path: StrPath | None = None,
    encoding: str | None = None,
    catalogue: Catalogue | None = None,
    *,
    strict: bool = False,
    ignore: Ignore = (),
) -> Report:
    """Check a catalogue, or any list of dice, against a fresh enumeration.

    Every column of ours that a file has is worked out again from the faces. In a folder, or beside
    a dwevo.parquet, the catalogue's other files must agree, and a folder must have all four. A file
    is checked as the 29, unless it has all our columns and holds another solid or sum.

    Parameters
    ----------
    path : str or path, optional
        A catalogue's folder, one of its files, or any list that `read_dice` takes. By default it
        is the installed catalogue and, unless `catalogue` is given, our files in ./catalogue too.
    encoding : str, optional
        The encoding of a text file, as for `read_dice`.
    catalogue : Catalogue, optional
        A note says which names differ from the letters of this catalogue. The default is ours,
        unless the file says that its letters are somebody's own.
    strict : bool
        Make it a fault if any name differs from those letters.
    ignore : list of str or int
        Columns to leave out, as for `read_dice`.

    Returns
    -------
    Report
        Each check, with its faults. The first note says whether it was a catalogue or a list.

    Raises
    ------
    BadInput
        If the file cannot be read, or does not say which face lies where.

    Examples
    --------
    >>> report = dwevo.check()
    >>> report.passed, report.faults
    (True, ())
    """
    letters = _Letters(catalogue, flag(strict, "strict"))
    target = catalogue_path().parent if path is None else checked_path(path)
    findings = list(_check_path(target, encoding, ignore, letters))
    if path is None and catalogue is None and not is_same_file(_BUILT, target):
        findings += _check_what_was_built(encoding, letters)
    return _report(findings)


class _Letters(NamedTuple):
    """The letters to compare with: a catalogue's, or else ours. They are a choice, and no fact."""

    catalogue: Catalogue | None
    is_strict: bool

    def compare(self, entries: list[Entry], family: Family, stated: Letters | None) -> Findings:
        reference = catalogue_or_shipped(self.catalogue)
        dice = our_dice() if self.catalogue is None else reference.dice(zero=True)
        differences = letter_differences(entries, dice)
        if self.is_strict and family != family_in(reference):
            raise BadInput(
                f"these are {family}, and the letters to compare with are those of "
                f"{family_in(reference)}; give a catalogue of the same family (--catalogue)"
            )
        if self.is_strict:
            unnamed = [f"{entry} has no name" for entry in entries if not entry.is_named]
            yield Check(f"the letters are those of {reference.path}", (*differences, *unnamed))
        elif differences and (self.catalogue or stated in (None, OUR_LETTERS)):
            listed = "; ".join(differences[:_MOST_NOTED_LETTERS])
            yield printable(f"These names differ from the catalogue's letters: {listed}.")


def _report(findings: list[Check | str]) -> Report:
    checks = tuple(found for found in findings if isinstance(found, Check))
    return Report(checks, tuple(found for found in findings if isinstance(found, str)))


def _check_path(target: Path, encoding: str | None, ignore: Ignore, letters: _Letters) -> Findings:
    package = descriptor.read_ours(target) if target.name == schema.DESCRIPTOR else None
    if package is not None:
        if letters.is_strict:
            raise BadInput(f"{target} has no letters to compare; check its folder")
        faults = tuple(descriptor.faults(target, package))
        yield Check(f"{target.name} describes the catalogue's columns", faults)
        return

    found = read_file(target, encoding, ignore)
    if isinstance(found, DiceFile):
        yield from [f"{target} was taken for a list of dice.", *found.notes]
        yield from check_whole_list(found) + RightColumns(found.entries).check_list(found)
        yield from letters.compare(found.entries, DWEVO, None)
        return
    kind = f"{target} was taken for a catalogue."
    if target.name == schema.PARQUET and not found.sheet.metadata:
        kind += " It has lost our metadata, so it does not say whose letters it has."
    yield kind
    is_folder = target.is_dir()
    yield from _check_with_its_neighbours(found, encoding, is_folder, needs_all_files=is_folder)
    yield from letters.compare(found.rows.entries, found.family, found.letters)


def _check_what_was_built(encoding: str | None, letters: _Letters) -> Findings:
    """Check the files of ours that lie where a plain `build` writes. People copy just one there."""
    files = [_BUILT / name for name in FULLEST_FIRST if (_BUILT / name).exists()]
    findings: list[Check | str] = []
    try:
        main = next(filter(is_catalogue, (read_table(file, encoding) for file in files)), None)
        if main is not None:
            findings += _check_with_its_neighbours(main, encoding, True, needs_all_files=False)
            if main.family == DWEVO:
                findings += letters.compare(main.rows.entries, DWEVO, main.letters)
        elif descriptor.read_ours(_BUILT / schema.DESCRIPTOR) is not None:
            findings += check(_BUILT / schema.DESCRIPTOR).checks
        else:
            yield from map(descriptor.foreign_note, files)
            return
    except BadInput as error:
        findings.append(Check("they can be read", (str(error),)))
    report = _report(findings)
    yield Check(f"the files in ./{_BUILT} pass every check too", report.faults)
    yield from report.notes


def check_catalogue(table: Table, is_in_folder: bool = False) -> tuple[list[Check], RightColumns]:
    """Check all that can be known about one table, and return its right columns too."""
    form = Check("the metadata and the columns are ours", tuple(_form_faults(table, is_in_folder)))
    right = RightColumns(table.rows.entries)
    checks = [form, *check_table(table), *check_arrangement(table), *right.check_table(table)]
    return checks + check_identities(right.columns, table.family), right


def _form_faults(table: Table, is_in_folder: bool) -> Iterator[str]:
    """Compare the metadata and the headings with ours. A lone copy may have lost or gained some."""
    found = table.sheet.metadata
    expected = table.family.metadata(table.version, table.letters or table.family.usual_letters)
    if not expected.keys().isdisjoint(found):
        for key, value in expected.items():
            if key not in found:
                yield f"the metadata has no {key}"
            elif found[key] not in (value, as_parquet_text(value)):
                yield f"the metadata's {key} is {found[key]!r:.80}, but should be {value!r}"
    elif is_in_folder and table.path.name != schema.CSV:
        yield f"{table.path} has lost our metadata; build it again"

    headings = Counter(table.headings)
    for column in table.columns:
        if headings[column] == 0:
            yield f"the column {column} is missing"
        elif headings[column] > 1:
            yield f"the column {column} is there {headings[column]} times"
    if is_in_folder or table.states_format:
        for addition in table.additions():
            yield f"{table.path} has {addition}"


def _check_with_its_neighbours(
    main: Table, encoding: str | None, is_in_folder: bool, needs_all_files: bool
) -> Findings:
    checks, right = check_catalogue(main, is_in_folder)
    yield from checks
    if not is_in_folder and main.path.name != schema.PARQUET:
        return

    missing = []
    for name in with_progress(schema.FILES, len(schema.FILES), "files"):
        file = main.path.with_name(name)
        if not file.exists():
            missing.append(name)
        elif name == schema.DESCRIPTOR and descriptor.read_ours(file) is None:
            yield descriptor.foreign_note(file)
        elif file != main.path:
            faults = tuple(_neighbours_faults(file, main, right, encoding))
            yield Check(f"{name} agrees with the catalogue", faults)

    if needs_all_files and not _is_from_the_first_releases(main, missing):
        faults = tuple(f"{name} is missing; {_restoring(main)} restores it" for name in missing)
        yield Check("the folder has all four files", faults)
    else:
        yield from (f"{main.path.with_name(name)} is not there." for name in missing)


def _is_from_the_first_releases(main: Table, missing: list[str]) -> bool:
    """They wrote the first version, and neither JSON file."""
    has_our_descriptor = descriptor.read_ours(main.path.with_name(schema.DESCRIPTOR)) is not None
    lacks_only_json = set(missing) - {schema.DESCRIPTOR} == {schema.JSON}
    return main.version == 1 and lacks_only_json and not has_our_descriptor


def _restoring(main: Table) -> str:
    sides, total = main.family
    which = "" if main.family == DWEVO else f" --sides {sides} --total {total}"
    return f"`dwevo build{which} --out {shell_word(main.path.parent)}`"


def _neighbours_faults(
    file: Path, main: Table, right: RightColumns, encoding: str | None
) -> Iterator[str]:
    """Compare a further file with what follows from the main table's dice and names."""
    letters = main.letters or main.family.usual_letters
    if file.name == schema.DESCRIPTOR:
        expected = descriptor.document(main.family, main.version, letters)
        found = descriptor.read_ours(file) or {}
        yield from descriptor.faults(file, found, expected if main.letters else None)
        return
    try:
        table = read_table(file, encoding, main.family)
    except NewerFormat:
        raise
    except BadInput as error:
        yield str(error)
        return
    faults = list(_form_faults(table, is_in_folder=True))
    if table.version != main.version:
        faults.append(f"it has format version {table.version}, and not {main.version}")
    if main.letters and table.letters not in (None, main.letters):
        faults.append("it says that the letters are somebody else's")
    faults += right.faults_of_copy(table)
    yield from (fault if str(file) in fault else f"{file}: {fault}" for fault in faults)
