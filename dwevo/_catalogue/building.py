"""Enumerating the dice, naming them, checking them and writing the catalogue."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from dwevo._catalogue import schema
from dwevo._catalogue.checks import BLANK, Check, check_catalogue, check_list, enumerate_dwevo
from dwevo._catalogue.letters import OUR_LETTERS, Letters, our_names
from dwevo._catalogue.rows import Row, as_csv, rows_of
from dwevo._pieces.die import Die
from dwevo._reader import read_file
from dwevo._reader.decoding import encoding_note
from dwevo._reader.sheet import DiceFile
from dwevo._reader.sources import is_parquet
from dwevo._support.files import StrPath, data_path, write_text
from dwevo._support.parquet import notes_of, write_table
from dwevo._support.text import printable
from dwevo._support.versions import NewerFormat


class Report(NamedTuple):
    checks: list[Check]
    notes: Sequence[str] = ()
    files: Sequence[tuple[Path, bool]] = ()  # Each file, and whether it had to be written.

    @property
    def passed(self) -> bool:
        return not any(check.faults for check in self.checks)


def build(out: StrPath) -> Report:
    """Write dwevo.parquet and dwevo.csv into the folder `out`, if every check passes."""
    return _build(Path(out), our_names(), OUR_LETTERS)


def build_renamed(out: StrPath, path: StrPath, encoding: str | None, owner: str | None) -> Report:
    """The same with the letters in somebody's list, once that names every die exactly once."""
    if Path(out).resolve() == data_path("").resolve():
        raise ValueError(f"{out} holds the shipped catalogue; give another folder with --out")
    file = read_file(path, encoding)
    unnamed = (
        f"{entry} has no name"
        for entry in file.entries
        if entry.die != BLANK and not entry.is_named
    )
    report = Report(
        [*check_list(file), Check("every die has a name", tuple(unnamed))], _how_read(file, path)
    )
    if not report.passed:
        return report
    names = {BLANK.id: our_names()[BLANK.id]}
    names |= {entry.die.id: entry.die.name for entry in file.entries if entry.is_named}
    whose = printable(owner or Path(path).name)
    letters = Letters("custom", f"The letters are those of {whose}. Store ids, which never change.")
    built = _build(Path(out), names, letters)
    return built._replace(notes=[*report.notes, *built.notes])


def check(path: StrPath, encoding: str | None = None) -> Report:
    """A file with our metadata gets the full check. Any other is checked as a list of dice."""
    if not (is_parquet(path) and schema.claims_to_be_one(path)):
        file = read_file(path, encoding)
        return Report(check_list(file), _how_read(file, path))
    table = schema.read_table(path)
    our_letters = notes_of(table.schema).get("letters") == OUR_LETTERS.source
    rows = table.to_pylist()
    checks = check_catalogue(rows, our_letters)
    twin = Path(path).with_suffix(".csv")
    if rows and twin.name == "dwevo.csv" and twin.is_file():
        fault = f"{twin} differs from {path}; build them again"
        checks.append(
            Check("the CSV twin has the same rows", () if _reads(twin, rows) else (fault,))
        )
    return Report(checks)


def _how_read(file: DiceFile, path: StrPath) -> list[str]:
    return [encoding_note(path, file.encoding)] if file.encoding else []


def _build(out: Path, names: dict[str, str], letters: Letters) -> Report:
    rows = rows_of(Die(die.faces, names.get(die.id)) for die in [*enumerate_dwevo(), BLANK])
    report = Report(check_catalogue(rows, letters == OUR_LETTERS), [letters.note])
    if not report.passed:
        return report
    table = pa.Table.from_pylist(rows, schema.schema_with(letters))
    parquet, twin = out / "dwevo.parquet", out / "dwevo.csv"
    new_parquet = not _holds(parquet, table)
    new_twin = not _reads(twin, rows)
    if new_parquet:
        write_table(table, parquet)
    if new_twin:
        write_text(twin, as_csv(rows))
    return report._replace(files=[(parquet, new_parquet), (twin, new_twin)])


def _reads(twin: Path, rows: list[Row]) -> bool:
    return twin.is_file() and twin.read_bytes().splitlines() == as_csv(rows).encode().splitlines()


def _holds(path: Path, table: pa.Table) -> bool:
    """Compares contents, since the bytes differ between versions of pyarrow."""
    try:
        found = schema.read_table(path)
    except NewerFormat:
        raise  # Overwriting it could lose what a later release stored.
    except ValueError:
        return False
    return found.equals(table) and notes_of(found.schema) == notes_of(table.schema)
