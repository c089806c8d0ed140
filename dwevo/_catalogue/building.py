"""Enumerating the dice, naming them, checking them and writing the catalogue."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path

import pyarrow as pa

from dwevo._catalogue import json_files, schema
from dwevo._catalogue.catalogue_checks import check_catalogue
from dwevo._catalogue.file_names import CSV, DESCRIPTOR, JSON, PARQUET, TABLES
from dwevo._catalogue.letters import OUR_LETTERS, Letters, letters_from, our_names
from dwevo._catalogue.overwriting import require_nothing_lost
from dwevo._catalogue.report import Check, Report
from dwevo._catalogue.set_checks import BLANK, check_list
from dwevo._enumeration.listing import find_dice
from dwevo._pieces.die import Die
from dwevo._pieces.rows import Row, as_csv, catalogue_rows, name_order
from dwevo._reader.entries import DiceFile, read_entries
from dwevo._reader.sheet import Sheet
from dwevo._reader.sources import read_sheet
from dwevo._support.arguments import flag
from dwevo._support.errors import BadInput
from dwevo._support.files import (
    StrPath,
    checked_path,
    data_path,
    is_same_file,
    locked,
    require_folder,
    require_output,
    write_text,
)
from dwevo._support.parquet import our_metadata, write_table
from dwevo._support.text import printable

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def build(
    out: StrPath = "catalogue",
    names: StrPath | None = None,
    *,
    encoding: str | None = None,
    letters_by: str | None = None,
    force: bool = False,
) -> Report:
    """Enumerate the dice, and write the catalogue if every check passes.

    Parameters
    ----------
    out : str or path
        The folder for dwevo.parquet, dwevo.csv, dwevo.json and datapackage.json.
    names : str or path, optional
        A list of dice, as for `read_dice`, whose names replace our letters.
    encoding : str, optional
        The encoding of that list, as for `read_dice`.
    letters_by : str, optional
        Whose letters they are, for the metadata. By default it is the list's file name.
    force : bool
        Replace the files in `out` even if they hold letters, columns or rows of their own.

    Returns
    -------
    Report
        The checks, and each file with whether it had to be written.

    Raises
    ------
    BadInput
        If something that a person typed would be lost, or the list cannot be read.

    Examples
    --------
    >>> report = dwevo.build("out")
    >>> report.passed, [path.name for path, was_written in report.files]
    (True, ['dwevo.parquet', 'dwevo.csv', 'dwevo.json', 'datapackage.json'])
    """
    force = flag(force, "force")
    if not isinstance(letters_by, str | None):
        raise BadInput(f"letters_by must be text, not {letters_by!r}")
    folder = require_folder(out)
    _require_outputs(folder, names)
    if names is None:
        if letters_by or encoding is not None:
            raise BadInput(
                "whose letters they are, and the encoding, describe a file of names (--names)"
            )
        return _build(folder, our_names(), OUR_LETTERS, force)

    listed = read_entries(read_sheet(names, encoding), names)
    report = _check_names(listed, names)
    if not report.passed:
        return report
    given = {entry.die.id: entry.die.name for entry in listed.entries if entry.is_named}
    given.setdefault(BLANK.id, our_names()[BLANK.id])
    owner = printable(letters_by or Path(names).name)
    built = _build(folder, given, letters_from(owner), force)
    return built._replace(notes=report.notes + built.notes)


def _require_outputs(folder: Path, names: StrPath | None) -> None:
    inputs = [] if names is None else [checked_path(names)]
    if inputs and _is_shipped(folder):
        raise BadInput(f"{folder} holds the shipped catalogue; give another folder with --out")
    for name in TABLES:
        require_output(folder / name, inputs)


def _is_shipped(folder: Path) -> bool:
    """Return whether this is the installed catalogue, or that of any clone."""
    is_beside_the_source = (folder.resolve().parent / "dwevo" / "__init__.pyi").exists()
    is_in_a_clone = is_beside_the_source and (folder / "names.csv").exists()
    return is_in_a_clone or is_same_file(folder, data_path(""))


def _check_names(listed: DiceFile, path: StrPath) -> Report:
    """Check that a list names every die once. Its derived columns are of no account."""
    if listed.garbled:
        raise BadInput(f"{listed.garbled[0]}; correct the name, and build again")
    for entry in listed.entries:
        if _LONE_SURROGATE.search(entry.die.name):
            cause = f"the name of {entry} has half of a character (a lone surrogate)"
            raise BadInput(printable(f"{path}: {cause}"))
    unnamed = tuple(
        f"{entry} has no name"
        for entry in listed.entries
        if entry.die != BLANK and not entry.is_named
    )
    checks = (*check_list(listed, path), Check("every die has a name", unnamed))
    return Report(checks, tuple(listed.notes))


def _build(folder: Path, names: Mapping[str, str], letters: Letters, force: bool) -> Report:
    unnamed = [*map(Die, find_dice().tolist()), BLANK]
    dice = [Die(die.faces, names.get(die.id)) for die in unnamed]
    rows = catalogue_rows(sorted(dice, key=name_order))
    document = json_files.dice_document(rows, letters)
    report = Report(tuple(check_catalogue(_as_sheet(document)).checks), (letters.note,))
    if not report.passed:
        return report

    texts = {folder / CSV: as_csv(rows), folder / JSON: json_files.json_text(document)}
    descriptor = folder / DESCRIPTOR
    notes = list(report.notes)
    if descriptor.exists() and not json_files.is_our_descriptor(descriptor):
        notes.append(json_files.foreign_note(descriptor))
    else:
        texts[descriptor] = json_files.json_text(json_files.descriptor_document(letters))

    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder):
        if not force:
            require_nothing_lost(folder, replaces_letters=letters != OUR_LETTERS)
        files = _write_what_changed(folder / PARQUET, schema.table_of(rows, letters), texts)
    return Report(report.checks, tuple(notes), files)


def _as_sheet(document: json_files.Document) -> Sheet:
    """Return the catalogue as the reader would find it in dwevo.json."""
    metadata = dict(document)
    rows: list[Row] = metadata.pop("dice")
    cells = [list(row.values()) for row in rows]
    return Sheet(0, list(rows[0]), list(enumerate(cells, 1)), metadata=metadata)


def _write_what_changed(
    parquet: Path, table: pa.Table, texts: Mapping[Path, str]
) -> tuple[tuple[Path, bool], ...]:
    """Write each file that differs. Return all of them, each with whether it was written."""
    differs = {parquet: not _holds_table(parquet, table)}
    for file, text in texts.items():
        differs[file] = not _holds_text(file, text)
    changed = [file for file in differs if differs[file]]

    for file in changed:  # All must be writable before the first is replaced.
        require_output(file)
    for file in changed:
        if file == parquet:
            write_table(table, file)
        else:
            write_text(file, texts[file])
    return tuple(differs.items())


def _holds_table(file: Path, table: pa.Table) -> bool:
    """Compare contents, since the bytes of Parquet differ between versions of pyarrow."""
    try:
        found = schema.read_table(file)
    except BadInput:
        return False
    return found.equals(table) and our_metadata(found.schema) == our_metadata(table.schema)


def _holds_text(file: Path, text: str) -> bool:
    """Compare lines, since git may have changed their ends."""
    return file.is_file() and file.read_bytes().splitlines() == text.encode().splitlines()
