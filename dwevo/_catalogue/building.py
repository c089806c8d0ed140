"""Enumerating the dice, naming them, checking them and writing the catalogue."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from dwevo._catalogue import descriptor, writing
from dwevo._catalogue.checking import check_catalogue
from dwevo._catalogue.families import DWEVO, Family, checked_family, too_large
from dwevo._catalogue.letters import OUR_LETTERS, SOURCE, Letters
from dwevo._catalogue.naming import Names, Naming, describe_changes, held_names, read_naming
from dwevo._catalogue.overwriting import own_contents, require_nothing_lost
from dwevo._catalogue.report import Check, Report
from dwevo._catalogue.table import Table
from dwevo._enumeration.listing import find_dice
from dwevo._pieces import schema
from dwevo._pieces.rows import Columns, as_csv
from dwevo._reader.ignoring import Ignore, ignoring
from dwevo._reader.sheet import Sheet
from dwevo._reader.sources import read_sheet
from dwevo._support.arguments import flag
from dwevo._support.cache import locked
from dwevo._support.errors import BadInput
from dwevo._support.files import (
    StrPath,
    checked_path,
    data_path,
    is_same_file,
    require_folder,
    require_output,
    write_files,
)
from dwevo._support.parquet import holds_table, table_bytes
from dwevo._support.work import progress_bar

# This keeps a build, and a check, within 1 GB. Only the d4 has so many count columns that it binds.
MAX_CELLS = 6_500_000


def build(
    out: StrPath = "catalogue",
    names: StrPath | None = None,
    *,
    sides: int | None = None,
    total: int | None = None,
    encoding: str | None = None,
    letters_by: str | None = None,
    force: bool = False,
    ignore: Ignore = (),
) -> Report:
    """Enumerate a family of dice, and write its catalogue if every check passes.

    Parameters
    ----------
    out : str or path
        The folder for dwevo.parquet, dwevo.csv, dwevo.json and datapackage.json.
    names : str or path, optional
        A list of dice with new names, as for `read_dice`. Nothing else changes a name: the other
        dice keep the names that they have in `out`, or else ours.
    sides, total : int, optional
        The solid, and the sum of its faces. By default they are 6 and the number of sides, which
        gives the 29. The family may have up to 100,000 dice, and its table 6,500,000 cells.
    encoding : str, optional
        The encoding of that list, as for `read_dice`.
    letters_by : str, optional
        Whose letters they are, for the metadata. By default it is the list's file name.
    force : bool
        Replace the files in `out` even if a person has added to them. The names are kept.
    ignore : list of str or int
        Columns of that list to leave out, as for `read_dice`. Unknown ones need no mention.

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
    if family.dice_count * len(family.columns(family.versions[-1])) > MAX_CELLS:
        raise too_large(family, f"{MAX_CELLS:,} cells")
    folder = require_folder(out)
    with ignoring(ignore) as ignored:
        sheet = None if names is None else ignored.applied_to(read_sheet(names, encoding))

    with locked(folder):
        _require_outputs(folder, names, family)
        held = held_names(folder, family)
        if sheet is not None and names is not None:
            naming = read_naming(sheet, names, letters_by, held, family)
        elif _is_shipped(folder):
            naming = _naming_of_source(folder / SOURCE, held)
        else:
            naming = Naming(held, held)
        return _build(folder, family, naming, force) if naming.report.passed else naming.report


def _require_outputs(folder: Path, names: StrPath | None, family: Family) -> None:
    inputs = [] if names is None else [checked_path(names)]
    if (inputs or family != DWEVO) and _is_shipped(folder):
        raise BadInput(
            f"{folder} holds the shipped catalogue; give another folder with --out, or correct our "
            "letters in a clone with `python3 scripts/run.py regenerate FILE`"
        )
    for name in schema.TABLES:
        require_output(folder / name, inputs)


def _is_shipped(folder: Path) -> bool:
    """Return whether this is the installed catalogue, or that of any clone."""
    is_beside_the_source = (folder.resolve().parent / "dwevo" / "__init__.pyi").exists()
    is_in_a_clone = is_beside_the_source and (folder / SOURCE).exists()
    return is_in_a_clone or is_same_file(folder, data_path(""))


def _naming_of_source(source: Path, held: Names) -> Naming:
    """Whatever names.csv says are our letters. It settles only the names that it changes."""
    naming = read_naming(read_sheet(source), source, None, held, DWEVO)
    changed = [id_ for id_ in naming.told if naming.after.of(id_) != held.of(id_)]
    return naming._replace(after=naming.after._replace(letters=OUR_LETTERS), told=changed)


def _build(folder: Path, family: Family, naming: Naming, force: bool) -> Report:
    letters = naming.after.letters
    notes = [*naming.report.notes, letters.note]
    with progress_bar(3, "steps") as bar:
        blanks = np.zeros((len(family.extra_dice), family.sides), np.int64)
        faces = np.vstack([find_dice(family.sides, family.total), blanks])
        columns = writing.derived_columns(family, faces, naming.after.of)
        checks = _check_columns(columns, family, letters)
        if not Report(checks).passed:
            return Report(checks, tuple(notes))
        bar.update()

        ids = set(columns["id"])
        contents, unchanged = _file_contents(folder, columns, family, letters)
        del columns  # The guard may need the memory.
        package = folder / schema.DESCRIPTOR
        if package.exists() and descriptor.read_ours(package) is None:
            notes.append(descriptor.foreign_note(package))
            del contents[package]
        bar.update()

        changed = {file: new for file, new in contents.items() if file not in unchanged}
        other_names: list[tuple[str, str]] = []
        for file, new in changed.items():
            require_output(file)
            own = own_contents(file, new, family, naming, ids)
            other_names += own.names.items()
            if not force:
                require_nothing_lost(file, own, naming)
        write_files(changed.items())

    changes = describe_changes(naming, other_names)
    if changes or naming.told:
        notes.insert(0, changes or "No name changes.")
    return Report(checks, tuple(notes), tuple((file, file in changed) for file in contents))


def _check_columns(columns: Columns, family: Family, letters: Letters) -> tuple[Check, ...]:
    """Check the columns as `check` would find them in dwevo.json."""
    rows = list(enumerate(zip(*columns.values(), strict=True), 1))
    metadata = family.metadata(family.versions[-1], letters)
    table = Table(Path(schema.JSON), Sheet(0, list(columns), rows, metadata=metadata))
    checks, _ = check_catalogue(table)
    return tuple(checks)


def _file_contents(
    folder: Path, columns: Columns, family: Family, letters: Letters
) -> tuple[dict[Path, bytes], list[Path]]:
    """Return what each file should hold, and the files that hold it already."""
    version = family.versions[-1]
    flat = {name: columns[name] for name in family.columns(version)}
    lists = {name: columns[name] for name in schema.LIST_COLUMNS}
    package = descriptor.document(family, version, letters)
    texts = {
        folder / schema.CSV: as_csv(flat).encode(),
        folder / schema.JSON: writing.json_bytes(flat | lists, family, letters),
        folder / schema.DESCRIPTOR: writing.indented(package),
    }
    unchanged = [file for file, text in texts.items() if _holds_text(file, text)]
    parquet = folder / schema.PARQUET
    table = writing.arrow_table(flat, family, letters)
    if holds_table(parquet, table):
        unchanged.append(parquet)
    return {parquet: table_bytes(table), **texts}, unchanged


def _holds_text(file: Path, new: bytes) -> bool:
    """Compare lines, since git may have changed their ends."""
    is_near = file.is_file() and file.stat().st_size <= 2 * len(new)
    return is_near and file.read_bytes().replace(b"\r\n", b"\n") == new
