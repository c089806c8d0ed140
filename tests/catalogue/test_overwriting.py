"""Nothing that a person typed is replaced unasked, and a damaged file of ours is mended."""

import json
from pathlib import Path

import pandas as pd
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
        ("dwevo.csv", CSV.replace(",Z,Z,", ",Zed,Z,")),
        ("dwevo.csv", CSV + "61x52x34,plain\n"),
        ("dwevo.json", '{"name": "mine"}'),
        ("dwevo.json", JSON.replace('"name": "Z"', '"name": "Z", "colour": "red"')),
        ("dwevo.json", JSON.replace('"name": "Z"', '"name": "Zed"')),
        ("datapackage.json", DESCRIPTOR.replace('"licenses"', '"keywords": ["a"], "licenses"')),
    ],
    ids=range(10),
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
        lambda table: table.replace({"name": {"Z": "Zed"}}),
        lambda table: pd.concat([table, table], ignore_index=True),
    ],
)
def test_build_spares_a_parquet_file_of_ones_own(cli, edit):
    edit(dwevo.to_pandas()).to_parquet("dwevo.parquet")
    assert_needs_force(cli, "build", "--out", ".")


def test_a_plain_build_spares_custom_letters_and_new_names_replace_them(cli):
    for prefix in ("old", "new"):
        rows = [{"name": prefix + die.name, "id": die.id} for die in dwevo.dice()]
        Path("names.json").write_text(json.dumps(rows))
        assert dwevo.build(".", "names.json").passed
        assert dwevo.load(".").die("60x00x00").name == f"{prefix}Z"
    Path("dwevo.parquet").write_bytes(b"PAR1")  # The other files still hold the letters.
    assert_needs_force(cli, "build", "--out", ".")
    assert dwevo.load(".").die("60x00x00").name == "Z"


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
