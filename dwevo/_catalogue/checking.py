"""`check`: of somebody's list of dice, of one file of a catalogue, or of its whole folder."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from dwevo._catalogue import json_files
from dwevo._catalogue.catalogue_checks import CheckedCatalogue, check_catalogue, claims_our_format
from dwevo._catalogue.file_names import CSV, DESCRIPTOR, JSON, PARQUET, TABLES
from dwevo._catalogue.letters import Letters
from dwevo._catalogue.lookup import Catalogue, catalogue_or_shipped, catalogue_path
from dwevo._catalogue.recomputing import Rigour, check_columns, our_headings
from dwevo._catalogue.report import Check, Report
from dwevo._catalogue.set_checks import check_list, letter_notes
from dwevo._pieces.rows import COLUMNS
from dwevo._reader.entries import read_entries
from dwevo._reader.sheet import Sheet
from dwevo._reader.sources import read_sheet
from dwevo._support.errors import BadInput
from dwevo._support.files import StrPath, checked_path
from dwevo._support.text import printable
from dwevo._support.versions import NewerFormat


def check(
    path: StrPath | None = None, encoding: str | None = None, catalogue: Catalogue | None = None
) -> Report:
    """Check a catalogue, or any list of dice, against a fresh enumeration.

    Every column of ours that a file has is worked out again from the faces. In a folder, or beside
    a dwevo.parquet, the catalogue's other files must agree.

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
    known_dice = catalogue_or_shipped(catalogue).dice(zero=True)
    target = catalogue_path().parent if path is None else checked_path(path)
    if target.name == DESCRIPTOR and json_files.is_our_descriptor(target):
        return _check_lone_descriptor(target)

    is_folder = target.is_dir()
    file = _main_file(target) if is_folder else target
    sheet = read_sheet(file, encoding)
    if not is_folder and not _is_a_catalogue(file, sheet):
        listed = read_entries(sheet, file)
        has_all_columns = COLUMNS.keys() <= set(our_headings(sheet.header))
        rigour = Rigour.COMPLETE if has_all_columns else Rigour.PARTIAL
        checks = check_list(listed, file) + check_columns(sheet.header, listed.entries, rigour)
        return Report(tuple(checks), (*listed.notes, *letter_notes(listed.entries, known_dice)))

    main = _check_catalogue_file(file, sheet)
    checks = list(main.checks)
    notes = []
    if is_folder:
        form_faults = (*checks[0].faults, *_folder_faults(file, sheet))
        checks[0] = Check(checks[0].title, form_faults)
    elif not sheet.metadata and file.name == PARQUET:
        notes.append(f"{file} has lost our metadata, so it does not say whose letters it has.")
    if is_folder or file.name == PARQUET:
        beside = _check_files_beside(file, main)
        checks += beside.checks
        notes += beside.notes
    if catalogue is not None or main.letters is None:
        notes += letter_notes(main.entries, known_dice)
    return Report(tuple(checks), tuple(notes))


def _main_file(folder: Path) -> Path:
    """Return the file of a folder's catalogue with which the others are compared."""
    for name in (PARQUET, JSON, CSV):  # CSV comes last, since it has no metadata.
        if (folder / name).exists():
            return folder / name
    raise BadInput(f"{folder} holds no catalogue: {folder / PARQUET} does not exist")


def _is_a_catalogue(file: Path, sheet: Sheet) -> bool:
    """Return whether a file stands for a whole catalogue, and is not just a list of dice."""
    if claims_our_format(sheet) or "letters_note" in sheet.metadata:
        return True
    our_columns = COLUMNS.keys() & set(sheet.header)
    return file.name in TABLES and 2 * len(our_columns) > len(COLUMNS)


def _check_catalogue_file(file: Path, sheet: Sheet) -> CheckedCatalogue:
    is_parquet = sheet.encoding is None
    if is_parquet and claims_our_format(sheet):
        from dwevo._catalogue import schema

        schema.read_table(file)  # Refuses what `load` would: other columns, or other types.
    return check_catalogue(sheet)


def _folder_faults(file: Path, sheet: Sheet) -> Iterator[str]:
    """Yield what a lone copy may do, but a file in a catalogue's folder may not."""
    if file.name != CSV and not sheet.metadata:
        yield f"{file} has lost our metadata; build it again"
    lists = ("faces", "counts") if file.name == JSON else ()
    for heading in sheet.header:
        if heading not in (*COLUMNS, *lists):
            yield f"{file} has a column of its own, {heading!r:.60}"


def _check_files_beside(main_file: Path, main: CheckedCatalogue) -> Report:
    checks = []
    notes = []
    for name in (*TABLES, DESCRIPTOR):
        file = main_file.with_name(name)
        if file == main_file:
            continue
        if not file.exists():
            notes.append(f"{file} is not there.")
            continue
        if name != DESCRIPTOR:
            faults = tuple(_table_faults(file, main))
        elif json_files.is_our_descriptor(file):
            faults = tuple(_descriptor_faults(file, main.letters))
        else:
            notes.append(json_files.foreign_note(file))
            continue
        checks.append(Check(f"{name} agrees with the catalogue", faults))
    return Report(tuple(checks), tuple(notes))


def _table_faults(file: Path, main: CheckedCatalogue) -> Iterator[str]:
    """Check a further table by itself, and then that it has the main one's letters."""
    try:
        sheet = read_sheet(file)
    except NewerFormat:
        raise
    except BadInput as error:
        yield str(error)
        return
    copy = check_catalogue(sheet)
    yield from _folder_faults(file, sheet)
    for each in copy.checks:
        for fault in each.faults:
            yield f"{file}: {fault}"

    if main.letters and copy.letters and copy.letters != main.letters:
        yield f"{file} says that the letters are somebody else's"
    names = {entry.die: entry.die.name for entry in main.entries}
    for entry in copy.entries:
        name = names.get(entry.die, entry.die.name)
        if printable(entry.die.name) != printable(name):
            yield f"{file}: {entry} is {name} in the catalogue"


def _check_lone_descriptor(file: Path) -> Report:
    faults = tuple(_descriptor_faults(file, None))
    return Report((Check(f"{DESCRIPTOR} describes the catalogue's columns", faults),))


def _descriptor_faults(file: Path, letters: Letters | None) -> Iterator[str]:
    found = json_files.parse_object(json_files.read_start(file))
    if found is None:
        yield f"{file} is cut off or damaged; build it again"
        return
    json_files.DESCRIPTOR_FORMAT.refuse_newer(found, file)
    expected = json_files.descriptor_document(letters or json_files.described_letters(found))
    for key in expected | found:
        if not json_files.are_same(found.get(key), expected.get(key)):
            yield f"{file} differs from ours under {key!r:.60}"
