import errno
import os
import re
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import dwevo
from dwevo._catalogue import building
from dwevo._enumeration import listing
from dwevo._pieces.schema import face_columns

TABLE = dwevo.to_arrow()
SHIPPED = dwevo.catalogue_path()


def faces(*numbers):
    return dict(zip(face_columns(6), numbers, strict=True))


def test_a_fresh_build_is_the_shipped_catalogue_and_is_then_left_alone(cli):
    assert cli("build").code == 0
    files = [Path("catalogue/dwevo.csv"), Path("catalogue/dwevo.parquet")]
    assert set(Path("catalogue").iterdir()) - set(Path().glob("*/*.json")) == set(files)
    assert pq.read_table(files[1]).equals(TABLE, check_metadata=True)
    assert files[0].read_text("utf-8") == SHIPPED.with_suffix(".csv").read_text("utf-8")

    pq.write_table(TABLE, files[1], compression="gzip")  # Other bytes, as another pyarrow gives.
    before = [(file.stat().st_ino, file.stat().st_mtime_ns) for file in files]
    assert [file["written"] for file in cli("build", "--json").json["files"]] == [False] * 4
    assert [(file.stat().st_ino, file.stat().st_mtime_ns) for file in files] == before


def test_a_broken_fast_enumerator_is_caught_and_nothing_is_written(cli, monkeypatch):
    sieve = listing.sieve.sieve

    def confusing_mirror_images(moves, faces, kept):
        found = sieve(moves, faces, kept)
        kept[kept.tolist().index([3, 0, 2, 0, 0, 1])] = (3, 0, 2, 0, 1, 0)
        return found  # The count is still Burnside's.

    monkeypatch.setattr(listing.sieve, "sieve", confusing_mirror_images)
    report = dwevo.build()
    assert not report.passed
    assert any("30x20x01 (Q in our letters) is missing" in fault for fault in report.faults)
    assert (cli("build").code, Path("catalogue").exists()) == (1, False)


def test_an_internal_error_is_not_blamed_on_the_input(cli, monkeypatch):
    monkeypatch.setattr(building, "find_dice", lambda sides, total: int("a slip of ours"))
    ran = cli("build")
    assert ran.code == 70
    assert "ValueError: invalid literal" in ran.err
    assert "not in your input" in ran.err


def test_a_failed_write_leaves_the_old_file(cli, monkeypatch):
    drafts = []

    def fill_the_disk(descriptor):
        drafts.append(os.fstat(descriptor).st_size)
        raise OSError(errno.ENOSPC, "No space left on device")

    Path("dwevo.parquet").write_bytes(b"PAR1")
    monkeypatch.setattr(os, "fsync", fill_the_disk)
    ran = cli("build", "--out", ".")
    assert (ran.code, "dwevo.parquet: No space left" in ran.err) == (2, True)
    assert drafts[0] > 1000  # The new table had reached the disk.
    assert {file.name: file.read_bytes() for file in Path().iterdir()} == {"dwevo.parquet": b"PAR1"}


def test_the_shipped_catalogue_passes(cli):
    ran = cli("check")
    assert ran.code == 0
    assert "ok    published: 174 faces, split 79/48/27/12/5/2/1" in ran.out


@pytest.mark.parametrize(
    ("name", "change", "fault"),
    [
        ("M", None, "32x10x00 (M in our letters) is missing"),
        ("ß", None, "29 dice and 0 blank"),
        ("Z", {"face_top": 5}, "Z (row 26, 50x00x00) is not a Dwevo: its faces sum to 5"),
        ("Z", {"face_top": -6}, "Z (row 26, 60x00x00): a face must be"),
        ("Z", {"face_top": None}, "Z (row 26, 60x00x00): a face must be"),
        ("Z", faces(0, 6, 0, 0, 0, 0), "Z (row 26, 60x00x00): face_top is 0, but should be 6"),
        ("Y", faces(0, 0, 6, 0, 0, 0), "Z (row 26, 60x00x00) is a rotation of Y (row 25"),
        ("Q", faces(3, 0, 2, 0, 1, 0), "is missing; it is the mirror image of P"),
        ("K", {"count_1": 2}, "K (row 11, 31x10x10): count_1 is 2, but should be 3"),
        ("K", {"variance": 1.5}, "K (row 11, 31x10x10): variance"),
        ("P", {"mirror_id": "30x20x10"}, "P (row 16, 30x20x10): mirror_id"),
        ("B", {"name": "A"}, "A (row 2, 21x11x10) has the same name as A (row 1"),
        ("B", {"name": "B2"}, "B2 (row 2, 21x11x10): ascii_name is 'B', but should be 'B2'"),
    ],
)
def test_each_fault_is_found_and_named(cli, name, change, fault):
    rows = [row | (change or {}) if row["name"] == name else row for row in TABLE.to_pylist()]
    kept = [row for row in rows if change or row["name"] != name]
    pq.write_table(pa.Table.from_pylist(kept, TABLE.schema), "bad.parquet")
    ran = cli("check", "bad.parquet")
    assert ran.code == 1
    assert fault in ran.out


def test_a_twin_that_differs_is_a_fault(cli):
    cli("build", "--out", ".")
    Path("dwevo.csv").write_text("id\n")
    ran = cli("check", "dwevo.parquet")
    assert (ran.code, "FAIL  dwevo.csv agrees" in ran.out) == (1, True)


def newer(path):
    notes = TABLE.schema.metadata | {b"dwevo.format_version": b"3"}
    pq.write_table(TABLE.replace_schema_metadata(notes), path)


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (lambda path: path.write_bytes(SHIPPED.read_bytes()[:-100]), "cut off"),
        (lambda path: pq.write_table(pa.table({"price": [1]}), path), "no heading|no list"),
        (newer, "upgrade dwevo"),
        (lambda path: None, "does not exist"),
    ],
)
def test_unreadable_files_get_a_clear_error(cli, write, cause):
    write(Path("other.parquet"))
    ran = cli("check", "other.parquet")
    assert ran.code == 2
    assert re.search(cause, ran.err)
    with pytest.raises(ValueError, match=cause):
        dwevo.load("other.parquet")


def test_a_newer_catalogue_is_not_overwritten(cli):
    newer("dwevo.parquet")
    assert "upgrade" in cli("build", "--out", ".").err


def test_an_incomplete_catalogue_does_not_load():
    pq.write_table(TABLE.slice(1), "short.parquet")
    with pytest.raises(ValueError, match="dwevo check"):
        dwevo.load("short.parquet")
