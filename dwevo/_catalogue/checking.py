"""`check`: of somebody's list of dice, of one file of a catalogue, or of its whole folder."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from dwevo._catalogue import descriptor
from dwevo._catalogue.families import DWEVO, Family, as_parquet_text
from dwevo._catalogue.letters import OUR_LETTERS, our_dice
from dwevo._catalogue.lookup import Catalogue, catalogue_or_shipped, catalogue_path, family_in
from dwevo._catalogue.recomputing import RightColumns, check_identities
from dwevo._catalogue.report import Check, Report
from dwevo._catalogue.set_checks import (
    check_arrangement,
    check_table,
    check_whole_list,
    letter_differences,
)
from dwevo._catalogue.table import (
    FULLEST_FIRST,
    Table,
    is_catalogue,
    main_file,
    read_file,
    read_table,
)
from dwevo._pieces import schema
from dwevo._reader.entries import DiceFile, Entry
from dwevo._reader.ignoring import Ignore, ignoring
from dwevo._support.arguments import flag
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath, checked_path, is_same_file
from dwevo._support.text import printable, shell_word
from dwevo._support.versions import NewerFormat
from dwevo._support.work import with_progress

USUAL_FOLDER = Path("catalogue")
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
    strict = flag(strict, "strict")
    target = catalogue_path().parent if path is None else checked_path(path)
    package = descriptor.read_ours(target) if target.name == schema.DESCRIPTOR else None
    if package is not None:
        if strict:
            raise BadInput(f"{target} has no letters to compare; check its folder")
        faults = tuple(descriptor.faults(target, package))
        return Report((Check(f"{target.name} describes the catalogue's columns", faults),))

    letters = _Letters(catalogue, strict)
    if target.is_dir():
        table = read_table(main_file(target), encoding)
        with ignoring(ignore) as ignored:
            ignored.applied_to(table.sheet)  # A catalogue is checked whole all the same.
        report = letters.of_table(table, _check_folder(table, encoding))
    elif isinstance(found := read_file(target, encoding, ignore), Table):
        report = letters.of_table(found, _check_file(found, encoding))
    else:
        report = letters.of_dice(found.entries, DWEVO, _check_list(found))

    if path is None and catalogue is None and not is_same_file(USUAL_FOLDER, target):
        return _joined(report, _check_what_was_built(encoding, strict))
    return report


class _Letters(NamedTuple):
    """The letters to compare with: a catalogue's, or else ours. They are a choice, and no fact."""

    catalogue: Catalogue | None
    is_strict: bool

    def of_table(self, table: Table, report: Report) -> Report:
        are_its_own = table.letters not in (None, OUR_LETTERS)
        if are_its_own and self.catalogue is None and not self.is_strict:
            return report
        return self.of_dice(table.rows.entries, table.family, report)

    def of_dice(self, entries: list[Entry], family: Family, report: Report) -> Report:
        """Add how the names differ, as a note or as a fault."""
        reference = catalogue_or_shipped(self.catalogue)
        dice = our_dice() if self.catalogue is None else reference.dice(zero=True)
        differences = letter_differences(entries, dice)
        if not self.is_strict:
            listed = "; ".join(differences[:_MOST_NOTED_LETTERS])
            note = printable(f"These names differ from the catalogue's letters: {listed}.")
            return _joined(report, Report((), (note,))) if differences else report
        if family != family_in(reference):
            raise BadInput(
                f"these are {family}, and the letters to compare with are those of "
                f"{family_in(reference)}; give a catalogue of the same family (--catalogue)"
            )
        unnamed = [f"{entry} has no name" for entry in entries if not entry.is_named]
        same = Check(f"the letters are those of {reference.path}", (*differences, *unnamed))
        return _joined(report, Report((same,)))


def _joined(first: Report, second: Report) -> Report:
    return Report(first.checks + second.checks, first.notes + second.notes)


def _check_list(file: DiceFile) -> Report:
    checks = check_whole_list(file) + RightColumns(file.entries).check_list(file)
    return Report(tuple(checks), (f"{file.path} was taken for a list of dice.", *file.notes))


def _check_file(table: Table, encoding: str | None) -> Report:
    checks, right = check_catalogue(table)
    kind = f"{table.path} was taken for a catalogue."
    if table.path.name != schema.PARQUET:
        return Report(tuple(checks), (kind,))
    if not table.sheet.metadata:
        kind += " It has lost our metadata, so it does not say whose letters it has."
    report = _joined(Report(tuple(checks), (kind,)), _check_neighbours(table, right, encoding))
    return _joined(report, _noting_missing(table))


def _check_folder(main: Table, encoding: str | None, may_lack_files: bool = False) -> Report:
    checks, right = check_catalogue(main, is_in_folder=True)
    kind = f"{main.path.parent} was taken for a catalogue."
    report = _joined(Report(tuple(checks), (kind,)), _check_neighbours(main, right, encoding))
    if may_lack_files or _is_from_the_first_releases(main):
        return _joined(report, _noting_missing(main))
    faults = tuple(f"{name} is missing; {_restoring(main)} restores it" for name in _missing(main))
    return _joined(report, Report((Check("the folder has all four files", faults),)))


def _check_what_was_built(encoding: str | None, strict: bool) -> Report:
    """Check the files of ours that lie where a plain `build` writes. People copy just one there."""
    tables = [USUAL_FOLDER / name for name in FULLEST_FIRST if (USUAL_FOLDER / name).exists()]
    package = USUAL_FOLDER / schema.DESCRIPTOR
    try:
        found = (read_table(file, encoding) for file in tables)
        main = next(filter(is_catalogue, found), None)
        if main is not None:
            letters = _Letters(None, strict and main.family == DWEVO)
            report = letters.of_table(main, _check_folder(main, encoding, may_lack_files=True))
        elif descriptor.read_ours(package) is not None:
            report = check(package)
        else:
            return Report((), tuple(map(descriptor.foreign_note, tables)))
    except BadInput as error:
        report = Report((Check("they can be read", (str(error),)),))
    summary = Check(f"the files in ./{USUAL_FOLDER} pass every check too", report.faults)
    return Report((summary,), report.notes)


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


def _check_neighbours(main: Table, right: RightColumns, encoding: str | None) -> Report:
    checks = []
    notes = []
    for name in with_progress(schema.FILES, len(schema.FILES), "files"):
        file = main.path.with_name(name)
        if file == main.path or not file.exists():
            continue
        if name == schema.DESCRIPTOR and descriptor.read_ours(file) is None:
            notes.append(descriptor.foreign_note(file))
        else:
            faults = tuple(_neighbours_faults(file, main, right, encoding))
            checks.append(Check(f"{name} agrees with the catalogue", faults))
    return Report(tuple(checks), tuple(notes))


def _missing(main: Table) -> list[str]:
    return [name for name in schema.FILES if not main.path.with_name(name).exists()]


def _noting_missing(main: Table) -> Report:
    return Report(
        (), tuple(f"{main.path.with_name(name)} is not there." for name in _missing(main))
    )


def _is_from_the_first_releases(main: Table) -> bool:
    """They wrote the first version, and neither JSON file."""
    has_our_descriptor = descriptor.read_ours(main.path.with_name(schema.DESCRIPTOR)) is not None
    lacks_only_json = set(_missing(main)) - {schema.DESCRIPTOR} == {schema.JSON}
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
