"""`check`: of somebody's list of dice, of one file of a catalogue, or of its whole folder."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from dwevo._catalogue import json_files
from dwevo._catalogue.catalogue_checks import CheckedCatalogue, check_catalogue, claims_our_format
from dwevo._catalogue.families import DWEVO, Family, stated_family
from dwevo._catalogue.file_names import CSV, DESCRIPTOR, JSON, PARQUET, TABLES
from dwevo._catalogue.letters import Letters
from dwevo._catalogue.loading import main_file
from dwevo._catalogue.lookup import Catalogue, catalogue_or_shipped, catalogue_path, family_in
from dwevo._catalogue.reading import find_family, read_table_file
from dwevo._catalogue.recomputing import Rigour, check_columns, our_headings
from dwevo._catalogue.report import Check, Report
from dwevo._catalogue.set_checks import check_list, letter_differences
from dwevo._pieces.rows import COLUMNS
from dwevo._reader.entries import Entry, read_entries
from dwevo._reader.sheet import Sheet
from dwevo._support.arguments import flag
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath, checked_path
from dwevo._support.text import printable
from dwevo._support.versions import NewerFormat

_MOST_NOTED_LETTERS = 30


def check(
    path: StrPath | None = None,
    encoding: str | None = None,
    catalogue: Catalogue | None = None,
    *,
    strict: bool = False,
) -> Report:
    """Check a catalogue, or any list of dice, against a fresh enumeration.

    Every column of ours that a file has is worked out again from the faces. In a folder, or beside
    a dwevo.parquet, the catalogue's other files must agree. A file is checked as the 29, unless it
    has all our columns and holds another solid or sum throughout.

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
    if target.name == DESCRIPTOR and json_files.is_our_descriptor(target):
        if strict:
            raise BadInput(f"{target} has no letters to compare; check its folder")
        return _check_lone_descriptor(target)

    is_folder = target.is_dir()
    file = _folders_file(target) if is_folder else target
    sheet = read_table_file(file, encoding)
    family = find_family(sheet) or DWEVO
    if strict and family != family_in(reference):
        raise BadInput(
            f"{file} holds {family}, and the letters to compare with are those of "
            f"{family_in(reference)}; give a catalogue of the same family (--catalogue)"
        )

    if is_folder or family != DWEVO or _is_a_catalogue(file, sheet):
        main = _check_catalogue_file(file, sheet, family)
        report = _with_its_surroundings(main, file, sheet, is_folder)
        entries = main.entries
        compares_letters = strict or catalogue is not None or main.letters is None
    else:
        report, entries = _check_own_list(file, sheet)
        compares_letters = True
    return _with_letters(report, entries, reference, strict) if compares_letters else report


def _folders_file(folder: Path) -> Path:
    """Return the file to start from. Even a light install must not pass over the Parquet file."""
    return folder / PARQUET if (folder / PARQUET).exists() else main_file(folder)


def _check_own_list(file: Path, sheet: Sheet) -> tuple[Report, list[Entry]]:
    listed = read_entries(sheet, file)
    has_all_columns = COLUMNS.keys() <= set(our_headings(sheet.header))
    rigour = Rigour.COMPLETE if has_all_columns else Rigour.PARTIAL
    checks = check_list(listed, file, DWEVO) + check_columns(sheet.header, listed.entries, rigour)
    return Report(tuple(checks), tuple(listed.notes)), listed.entries


def _with_its_surroundings(
    main: CheckedCatalogue, file: Path, sheet: Sheet, is_folder: bool
) -> Report:
    """Report on a catalogue's file, and on the others that belong with it."""
    checks = list(main.checks)
    notes = []
    if is_folder:
        form_faults = (*checks[0].faults, *_folder_faults(file, sheet, main.family))
        checks[0] = Check(checks[0].title, form_faults)
    elif not sheet.metadata and file.name == PARQUET:
        notes.append(f"{file} has lost our metadata, so it does not say whose letters it has.")
    if is_folder or file.name == PARQUET:
        beside = _check_files_beside(file, main)
        checks += beside.checks
        notes += beside.notes
    return Report(tuple(checks), tuple(notes))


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


def _is_a_catalogue(file: Path, sheet: Sheet) -> bool:
    """Return whether a file stands for a whole catalogue, and is not just a list of dice."""
    if claims_our_format(sheet) or "letters_note" in sheet.metadata:
        return True
    our_columns = COLUMNS.keys() & set(sheet.header)
    return file.name in TABLES and 2 * len(our_columns) > len(COLUMNS)


def _check_catalogue_file(file: Path, sheet: Sheet, family: Family) -> CheckedCatalogue:
    is_parquet = sheet.encoding is None
    if is_parquet and claims_our_format(sheet):
        from dwevo._catalogue import schema

        schema.read_table(file)  # Refuses what `load` would: other columns, or other types.
    return check_catalogue(sheet, family)


def _folder_faults(file: Path, sheet: Sheet, family: Family) -> Iterator[str]:
    """Yield what a lone copy may do, but a file in a catalogue's folder may not."""
    if file.name != CSV and not sheet.metadata:
        yield f"{file} has lost our metadata; build it again"
    lists = json_files.LIST_COLUMNS if file.name == JSON else ()
    ours = (*family.columns, *lists)
    for heading in sheet.header:
        if heading not in ours:
            yield f"{file} has a column of its own, {heading!r:.60}"


def _check_files_beside(first: Path, main: CheckedCatalogue) -> Report:
    checks = []
    notes = []
    for name in (*TABLES, DESCRIPTOR):
        file = first.with_name(name)
        if file == first:
            continue
        if not file.exists():
            notes.append(f"{file} is not there.")
            continue
        if name != DESCRIPTOR:
            faults = tuple(_table_faults(file, main))
        elif json_files.is_our_descriptor(file):
            faults = tuple(_descriptor_faults(file, main.family, main.letters))
        else:
            notes.append(json_files.foreign_note(file))
            continue
        checks.append(Check(f"{name} agrees with the catalogue", faults))
    return Report(tuple(checks), tuple(notes))


def _table_faults(file: Path, main: CheckedCatalogue) -> Iterator[str]:
    """Check a further table by itself, and then that it has the main one's letters."""
    try:
        sheet = read_table_file(file)
    except NewerFormat:
        raise
    except BadInput as error:
        yield str(error)
        return
    copy = check_catalogue(sheet, main.family)
    yield from _folder_faults(file, sheet, main.family)
    for each in copy.checks:
        for fault in each.faults:
            yield f"{file}: {fault}"

    if main.letters and copy.letters and copy.letters != main.letters:
        yield f"{file} says that the letters are somebody else's"
    names = {entry.die: entry.die.name for entry in main.entries}
    for entry in copy.entries:
        name = names.get(entry.die, entry.die.name)
        if entry.die.name != name and printable(entry.die.name) != printable(name):
            yield f"{file}: {entry} is {name} in the catalogue"


def _check_lone_descriptor(file: Path) -> Report:
    faults = tuple(_descriptor_faults(file, None, None))
    return Report((Check(f"{DESCRIPTOR} describes the catalogue's columns", faults),))


def _descriptor_faults(file: Path, family: Family | None, letters: Letters | None) -> Iterator[str]:
    found = json_files.parse_object(json_files.read_start(file))
    if found is None:
        yield f"{file} is cut off or damaged; build it again"
        return
    json_files.DESCRIPTOR_FORMAT.refuse_newer(found, file)
    family = family or stated_family(found) or DWEVO
    letters = letters or json_files.described_letters(found)
    expected = json_files.descriptor_document(family, letters)
    for key in expected | found:
        if not json_files.are_same(found.get(key), expected.get(key)):
            yield f"{file} differs from ours under {key!r:.60}"
