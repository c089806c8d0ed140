"""`check`: of somebody's list of dice, of one file of a catalogue, or of its whole folder."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from dwevo._catalogue import descriptor
from dwevo._catalogue.families import DWEVO, as_parquet_text
from dwevo._catalogue.lookup import Catalogue, catalogue_or_shipped, catalogue_path, family_in
from dwevo._catalogue.recomputing import RightColumns, check_identities
from dwevo._catalogue.report import Check, Report
from dwevo._catalogue.set_checks import check_arrangement, check_dice, letter_differences
from dwevo._catalogue.table import Table, main_file, read_table
from dwevo._pieces import schema
from dwevo._reader.entries import Entry
from dwevo._reader.ignoring import Ignore, ignoring
from dwevo._support.arguments import flag
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath, checked_path
from dwevo._support.text import printable, shell_word
from dwevo._support.versions import NewerFormat
from dwevo._support.work import with_progress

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
        is the installed catalogue.
    encoding : str, optional
        The encoding of a text file, as for `read_dice`.
    catalogue : Catalogue, optional
        A note says which names differ from the letters of this catalogue. For a file that does not
        say whose letters it has, the default is ours.
    strict : bool
        Make it a fault if any name differs from those letters.
    ignore : list of str or int
        Columns to leave out, as for `read_dice`.

    Returns
    -------
    Report
        Each check, with its faults.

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
    reference = catalogue_or_shipped(catalogue)
    target = catalogue_path().parent if path is None else checked_path(path)
    package = descriptor.read_ours(target) if target.name == schema.DESCRIPTOR else None
    if package is not None:
        if strict:
            raise BadInput(f"{target} has no letters to compare; check its folder")
        faults = tuple(descriptor.faults(target, package))
        return Report((Check(f"{target.name} describes the catalogue's columns", faults),))

    is_folder = target.is_dir()
    table = read_table(main_file(target) if is_folder else target, encoding)
    if strict and table.family != family_in(reference):
        raise BadInput(
            f"{table.path} holds {table.family}, and the letters to compare with are those of "
            f"{family_in(reference)}; give a catalogue of the same family (--catalogue)"
        )

    table.is_catalogue |= is_folder
    with ignoring(ignore) as ignored:
        table.ignore(ignored)
    if table.is_catalogue:
        report = _check_with_its_neighbours(table, is_folder, encoding)
    else:
        columns = RightColumns(table.dice.entries).check(table)
        report = Report((*check_dice(table), *columns), tuple(table.dice.notes))
    if strict or catalogue is not None or table.letters is None:
        return _with_letters(report, table.dice.entries, reference, strict)
    return report


def check_catalogue(table: Table, is_in_folder: bool = False) -> tuple[list[Check], RightColumns]:
    """Check all that can be known about one table, and return its right columns too."""
    form = Check("the metadata and the columns are ours", tuple(_form_faults(table, is_in_folder)))
    right = RightColumns(table.dice.entries)
    checks = [form, *check_dice(table), *check_arrangement(table), *right.check(table)]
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


def _check_with_its_neighbours(main: Table, is_folder: bool, encoding: str | None) -> Report:
    checks, right = check_catalogue(main, is_folder)
    notes = []
    if not is_folder and main.path.name != schema.PARQUET:
        return Report(tuple(checks))
    if not is_folder and not main.sheet.metadata:
        notes.append(f"{main.path} has lost our metadata, so it does not say whose letters it has.")

    missing = []
    for name in with_progress(schema.FILES, len(schema.FILES), "files"):
        file = main.path.with_name(name)
        if not file.exists():
            missing.append(name)
        elif name == schema.DESCRIPTOR and descriptor.read_ours(file) is None:
            notes.append(descriptor.foreign_note(file))
        elif file != main.path:
            faults = tuple(_neighbours_faults(file, main, right, encoding))
            checks.append(Check(f"{name} agrees with the catalogue", faults))

    if is_folder and not _is_from_the_first_releases(main, missing):
        faults = tuple(f"{name} is missing; {_restoring(main)} restores it" for name in missing)
        checks.append(Check("the folder has all four files", faults))
    else:
        notes += [f"{main.path.with_name(name)} is not there." for name in missing]
    return Report(tuple(checks), tuple(notes))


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


def _with_letters(
    report: Report, entries: list[Entry], reference: Catalogue, strict: bool
) -> Report:
    """Add how the names differ from a catalogue's. Letters are a choice, so it is only a note."""
    differences = letter_differences(entries, reference.dice(zero=True))
    if strict:
        unnamed = [f"{entry} has no name" for entry in entries if not entry.is_named]
        same = Check(f"the letters are those of {reference.path}", (*differences, *unnamed))
        return report._replace(checks=(*report.checks, same))
    if not differences:
        return report
    listed = "; ".join(differences[:_MOST_NOTED_LETTERS])
    note = printable(f"These names differ from the catalogue's letters: {listed}.")
    return report._replace(notes=(*report.notes, note))
