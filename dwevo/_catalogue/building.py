"""Enumerating the dice, naming them, checking them and writing the catalogue."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from dwevo._catalogue import schema
from dwevo._catalogue.checks import BLANK, Check, check_catalogue, enumerate_dwevo
from dwevo._catalogue.letters import OUR_LETTERS, Letters, our_names
from dwevo._catalogue.rows import Row, as_csv, rows_of
from dwevo._pieces.die import Die
from dwevo._support.files import StrPath, write_text
from dwevo._support.parquet import notes_of, write_table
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


def check(path: StrPath) -> Report:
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
