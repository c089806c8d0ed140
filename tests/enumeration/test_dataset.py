import io
import json
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow.parquet as pq
import pytest

import dwevo
from dwevo._enumeration import dataset, listing

D10 = ["enumerate", "--sides", 10, "--out", "d10"]


@pytest.fixture
def small_parts(monkeypatch):
    monkeypatch.setattr(listing, "SPAN_BYTES", 2**13)
    monkeypatch.setattr(dataset, "PART_BYTES", 2**15)


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def test_other_tools_read_the_rows_in_order(cli, small_parts):
    assert cli(*D10, "--json").json["parts"] > 3
    expected = dwevo.find_dice(10)
    assert np.array_equal(pd.read_parquet("d10").to_numpy(), expected)
    assert np.array_equal(pl.read_parquet("d10").to_numpy(), expected)
    assert np.array_equal(duckdb.read_parquet("d10/*.parquet").df().to_numpy(), expected)
    assert set(map(str, pq.read_table("d10").schema.types)) == {"int8"}


def test_large_faces_get_wider_columns(cli):
    cli("enumerate", "--total", 1000, "--least", 166, "--out", "cubes")
    assert pd.read_parquet("cubes")["face_top"].max() == 170


@pytest.mark.parametrize(("failure", "code"), [(KeyboardInterrupt, 130), (OSError("disk full"), 2)])
def test_a_stopped_run_resumes_to_the_same_parts(cli, small_parts, monkeypatch, failure, code):
    cli("enumerate", "--sides", 10, "--out", "whole", "--threads", 1)
    write = pq.write_table

    def failing_halfway(table, stream, **options):
        write(table, stream, **options)
        if table.schema.metadata[b"dwevo.part"] == b"2":
            raise failure

    with monkeypatch.context() as patch:
        patch.setattr(pq, "write_table", failing_halfway)
        assert cli(*D10, "--threads", 3).code == code
    kept = contents("d10")
    assert {"part-00000000.parquet"} <= kept.keys() < contents("whole").keys()
    assert cli(*D10, "--json").json["new_parts"] == len(contents("whole")) - len(kept)
    assert contents("d10") == contents("whole")


DYING = """
import os, sys
from dwevo._cli import main
from dwevo._enumeration import dataset, listing

listing.SPAN_BYTES, dataset.PART_BYTES, rename = 2**13, 2**15, os.replace
os.replace = lambda draft, part: os._exit(9) if "02.parquet" in str(part) else rename(draft, part)
main(sys.argv[1:])
"""


def test_a_killed_run_resumes(cli, python, small_parts):
    process = python("-c", DYING, *D10, "--threads", 1)
    process.communicate()
    assert (process.returncode, len(list(Path("d10").glob(".dwevo-temporary-*")))) == (9, 1)
    assert cli(*D10).code == 0
    assert all(name.startswith("part-") for name in contents("d10"))
    assert np.array_equal(pd.read_parquet("d10").to_numpy(), dwevo.find_dice(10))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda cli: Path("d10/notes.txt").write_text("mine"), "something else (notes.txt)"),
        (lambda cli: Path("d10/part-00000000.parquet").write_text("mine"), "cut off"),
        (lambda cli: cli(*D10, "--total", 9), "another listing"),
        (lambda cli: cli(*D10, "--symmetry", "mirror"), "another listing"),
    ],
)
def test_a_folder_with_something_else_is_refused_and_left_alone(cli, spoil, cause):
    Path("d10").mkdir()
    spoil(cli)
    before = contents("d10")
    ran = cli(*D10)
    assert (ran.code, contents("d10")) == (2, before)
    assert cause in ran.err


def test_counting_and_printing(cli):
    assert cli("enumerate", "--sides", 20, "--count").out == "1148745898\n"
    assert cli("enumerate", "--sides", 8, "--json").json == dwevo.find_dice(8).tolist()
    assert np.array_equal(pd.read_csv(io.StringIO(cli("enumerate").out)), dwevo.find_dice())
    Path("ring.json").write_text(json.dumps([[0, 1, 2], [1, 2, 0], [2, 0, 1]]))
    assert cli("enumerate", "--group", "ring.json", "--count", "--json").json == {"count": 4}
    assert cli("enumerate", "--sides", 7).code == 2


@pytest.mark.parametrize(
    ("add", "cause"),
    [
        (lambda table: table.append_column("liked", table.column(0)), "columns of its own"),
        (lambda table: table.append_column(table.field(0), table.column(1)), "columns of its own"),
        (lambda table: table.take([0, *range(len(table))]), "rows of its own"),
    ],
)
def test_a_part_that_somebody_has_added_to_is_kept(cli, add, cause):
    command = ["enumerate", "--sides", 8, "--out", "d8"]
    cli(*command)
    part = Path("d8/part-00000000.parquet")
    pq.write_table(add(pq.read_table(part)), part)
    before = part.read_bytes()
    ran = cli(*command)
    assert (ran.code, cause in ran.err, part.read_bytes()) == (2, True, before)
