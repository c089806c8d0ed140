"""Enumerating the dice, naming them, checking them and writing the catalogue."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

import pyarrow as pa

from dwevo._catalogue import json_files, schema
from dwevo._catalogue.catalogue_checks import check_catalogue
from dwevo._catalogue.families import DWEVO, Family, checked_family
from dwevo._catalogue.file_names import CSV, DESCRIPTOR, JSON, PARQUET, TABLES
from dwevo._catalogue.naming import Naming, read_naming, usual_naming
from dwevo._catalogue.overwriting import require_nothing_lost, require_same_family
from dwevo._catalogue.report import Report
from dwevo._enumeration.listing import find_dice
from dwevo._pieces.die import Die
from dwevo._pieces.faces import spell_id
from dwevo._pieces.rows import Row, as_csv, catalogue_rows
from dwevo._reader.sheet import Sheet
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


def build(
    out: StrPath = "catalogue",
    names: StrPath | None = None,
    *,
    sides: int | None = None,
    total: int | None = None,
    encoding: str | None = None,
    letters_by: str | None = None,
    force: bool = False,
) -> Report:
    """Enumerate a family of dice, and write its catalogue if every check passes.

    Parameters
    ----------
    out : str or path
        The folder for dwevo.parquet, dwevo.csv, dwevo.json and datapackage.json.
    names : str or path, optional
        A list of dice with new names, as for `read_dice`. The other dice keep the names that they
        have in `out`, or else ours.
    sides, total : int, optional
        The solid, and the sum of its faces. By default they are 6 and the number of sides, which
        gives the 29. The family may have up to 100,000 dice.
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
        If another family or something that a person typed would be lost, or the list is unreadable.

    Examples
    --------
    >>> report = dwevo.build("out")
    >>> report.passed, [path.name for path, was_written in report.files]
    (True, ['dwevo.parquet', 'dwevo.csv', 'dwevo.json', 'datapackage.json'])
    """
    force = flag(force, "force")
    if not isinstance(letters_by, str | None):
        raise BadInput(f"letters_by must be text, not {letters_by!r}")
    if names is None and (letters_by or encoding is not None):
        raise BadInput(
            "whose letters they are, and the encoding, describe a file of names (--names)"
        )
    family = checked_family(sides, total)
    folder = require_folder(out)
    _require_outputs(folder, names, family)
    require_same_family(folder, family)

    if names is None:
        return _build(folder, family, usual_naming(family), force)
    naming = read_naming(names, encoding, letters_by, folder, family)
    if not naming.report.passed:
        *list_notes, _changes = naming.report.notes  # Nothing has changed.
        return Report(naming.report.checks, tuple(list_notes))
    built = _build(folder, family, naming, force)
    return built._replace(notes=naming.report.notes + built.notes)


def _require_outputs(folder: Path, names: StrPath | None, family: Family) -> None:
    inputs = [] if names is None else [checked_path(names)]
    if (inputs or family != DWEVO) and _is_shipped(folder):
        raise BadInput(f"{folder} holds the shipped catalogue; give another folder with --out")
    for name in TABLES:
        require_output(folder / name, inputs)


def _is_shipped(folder: Path) -> bool:
    """Return whether this is the installed catalogue, or that of any clone."""
    is_beside_the_source = (folder.resolve().parent / "dwevo" / "__init__.pyi").exists()
    is_in_a_clone = is_beside_the_source and (folder / "names.csv").exists()
    return is_in_a_clone or is_same_file(folder, data_path(""))


def _build(folder: Path, family: Family, naming: Naming, force: bool) -> Report:
    all_faces = [tuple(faces) for faces in find_dice(family.sides, family.total).tolist()]
    all_faces += [die.faces for die in family.extra_dice]
    dice = [Die(faces, naming.name(spell_id(faces))) for faces in all_faces]
    rows = catalogue_rows(sorted(dice, key=family.row_order))

    letters = naming.letters
    document = json_files.dice_document(rows, family, letters)
    report = Report(tuple(check_catalogue(_as_sheet(document), family).checks), (letters.note,))
    if not report.passed:
        return report

    texts = {folder / CSV: as_csv(rows), folder / JSON: json_files.dice_text(document, family)}
    descriptor = folder / DESCRIPTOR
    notes = list(report.notes)
    if descriptor.exists() and not json_files.is_our_descriptor(descriptor):
        notes.append(json_files.foreign_note(descriptor))
    else:
        texts[descriptor] = json_files.json_text(json_files.descriptor_document(family, letters))

    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder):
        if not force:
            kept = {row["id"]: row["name"] for row in rows if row["id"] not in naming.given}
            require_nothing_lost(folder, family, kept, has_new_letters=bool(naming.given))
        table = schema.make_table(rows, family, letters)
        files = _write_what_changed(folder / PARQUET, table, texts)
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
