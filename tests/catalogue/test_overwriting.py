"""Nothing that a person typed is replaced unasked, and a damaged file of ours is mended."""

from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq
import pytest

import dwevo

SHIPPED = dwevo.catalogue_path().parent
CSV = (SHIPPED / "dwevo.csv").read_text("utf-8")
JSON = (SHIPPED / "dwevo.json").read_text("utf-8")
DESCRIPTOR = (SHIPPED / "datapackage.json").read_text("utf-8")


def contents():
    return {file.name: file.read_bytes() for file in Path().iterdir() if file.is_file()}


def assert_needs_force(cli, *command):
    before = contents()
    ran = cli(*command)
    assert (ran.code, "--force" in ran.err) == (2, True)
    assert contents() == before
    assert cli(*command, "--force").code == 0
    assert contents() != before


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("dwevo.csv", "name,id\nmine,60x00x00\n"),
        ("dwevo.csv", "id,name\n60x00x00,Z\n"),
        ("dwevo.csv", "\nname,id\nmine,60x00x00\n"),
        ("dwevo.csv", CSV.replace("mirror_id", "mirror_id,colour")),
        ("dwevo.csv", CSV.replace("False,0,0,0,0,0,0", "False,1,6,2,5,3,4")),
        ("dwevo.csv", CSV + "61x52x34,plain\n"),
        ("dwevo.json", '{"name": "mine"}'),
        ("dwevo.json", JSON.replace('"name": "Z"', '"name": "Z", "colour": "red"')),
        ("datapackage.json", DESCRIPTOR.replace("The 29 six-sided", "Our club's")),
        ("datapackage.json", DESCRIPTOR.replace("never change.", "never change. Ask Mum.")),
        ("datapackage.json", DESCRIPTOR.replace("The die's letter", "As painted")),
        ("datapackage.json", DESCRIPTOR.replace('"licenses"', '"keywords"').replace("MIT", "dice")),
        ("datapackage.json", DESCRIPTOR.replace('"licenses"', '"keywords": ["a"], "licenses"')),
    ],
    ids=range(13),
)
def test_build_spares_a_text_file_of_ones_own(cli, name, text):
    Path(name).write_text(text, "utf-8")
    assert_needs_force(cli, "build", "--out", ".")
    assert dwevo.check(".").passed


@pytest.mark.parametrize(
    "edit",
    [
        lambda table: table.assign(colour="red"),
        lambda table: table[["id", "name"]],
        lambda table: table.replace({"id": {"00x00x00": "61x52x34"}, "name": {"ß": "plain"}}),
        lambda table: pd.concat([table, table], ignore_index=True),
    ],
)
def test_build_spares_a_parquet_file_of_ones_own(cli, edit):
    edit(dwevo.to_pandas()).to_parquet("dwevo.parquet")
    assert_needs_force(cli, "build", "--out", ".")


def type_over_the_blank(row):
    def edit():
        Path("dwevo.csv").write_text(CSV[: CSV.index("00x00x00,ß")] + row, "utf-8")

    return edit


def add_metadata():
    table = pq.read_table("dwevo.parquet")
    notes = table.schema.metadata | {b"bought": b"2026"}
    pq.write_table(table.replace_schema_metadata(notes), "dwevo.parquet")


def credit_somebody():
    Path("dwevo.json").write_text(JSON.replace("are provisional", "are the club's"), "utf-8")


@pytest.mark.parametrize(
    "edit",
    [
        type_over_the_blank("61x52x34,plain,plain,False,6,1,5,2,3,4"),
        type_over_the_blank("00x00x00,plain,SS,False,9,0,0,0,0,0"),
        type_over_the_blank("60x00x00,spare,spare,True,6,0,0,0,0,0"),
        add_metadata,
        credit_somebody,
    ],
)
def test_a_list_of_all_the_names_is_no_leave_to_replace_anything_else(cli, edit):
    dwevo.build(".")
    rows = [f"new{die},{die.id}" for die in dwevo.dice(zero=True)]
    Path("all.csv").write_text("\n".join(["name,id", *rows]), "utf-8")
    edit()
    assert_needs_force(cli, "build", "--out", ".", "--names", "all.csv")


@pytest.mark.parametrize("name", ["dwevo.parquet", "dwevo.csv", "dwevo.json", "datapackage.json"])
def test_a_file_that_was_cut_off_anywhere_is_mended(name):
    dwevo.build(".")
    whole = Path(name).read_bytes()
    in_a_name = whole.find("Ä".encode()) + 1
    for end in (0, 7, 300, in_a_name, len(whole) - 2):
        for rest in (b"", bytes(50)):
            Path(name).write_bytes(whole[:end] + rest)
            assert dict(dwevo.build(".").files)[Path(name)]
            assert Path(name).read_bytes() == whole


def test_wrong_figures_are_mended():
    Path("dwevo.csv").write_text(CSV.replace("True,6", "True,5"), "utf-8")
    Path("dwevo.json").write_text(JSON.replace('"format": "catalogue",', ""), "utf-8")
    dwevo.to_pandas().assign(variance=9.0).to_parquet("dwevo.parquet")
    assert dwevo.build(".").passed
    assert dwevo.check(".").passed


def test_the_list_for_excel_is_not_written_over_an_edited_one(cli):
    assert [cli("list", "--out", "dice.csv").code for _ in range(2)] == [0, 0]
    Path("dice.csv").write_bytes(Path("dice.csv").read_bytes().replace(b",Z,", b",Zed,"))
    assert_needs_force(cli, "list", "--out", "dice.csv")
