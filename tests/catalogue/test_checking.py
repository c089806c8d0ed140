"""`check` cannot be fooled: whatever is changed in a file, it and its folder fail."""

import csv
import json
import shutil
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import dwevo

SHIPPED = dwevo.catalogue_path().parent
FILES = ["dwevo.parquet", "dwevo.csv", "dwevo.json", "datapackage.json"]
FOLDER = Path("copy")
# The quick tests change one row of each column. The sweep changes every cell.
SWEEPS = [7, pytest.param(None, marks=pytest.mark.slow)]


@pytest.fixture(autouse=True)
def copied(own_folders):
    FOLDER.mkdir()
    for name in FILES:
        shutil.copy(SHIPPED / name, FOLDER)


def passes(path):
    try:
        return dwevo.check(path).passed
    except dwevo.BadInput:
        return False


def assert_caught(name, what):
    assert not passes(FOLDER / name), what
    assert not passes(FOLDER), what


def changed(value):
    if isinstance(value, bool):
        return not value
    return value + "1" if isinstance(value, str) else value + 1


def is_swept(row, column, step):
    return step is None or row == column * step % 30


def leaves(value, path=()):
    """The path to each number, text or boolean in a piece of JSON."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from leaves(value[key], (*path, key))
    else:
        yield path


def test_the_copy_passes():
    assert [passes(FOLDER / name) for name in ["", *FILES]] == [True] * 5


@pytest.mark.parametrize("step", SWEEPS)
@pytest.mark.parametrize("keeps_metadata", [True, False])
def test_each_cell_of_the_parquet_file(step, keeps_metadata):
    table = dwevo.to_arrow()
    schema = table.schema if keeps_metadata else table.schema.remove_metadata()
    for row in range(30):
        for at, column in enumerate(table.column_names):
            if is_swept(row, at, step):
                rows = table.to_pylist()
                rows[row][column] = changed(rows[row][column])
                pq.write_table(pa.Table.from_pylist(rows, schema), FOLDER / "dwevo.parquet")
                assert_caught("dwevo.parquet", (row, column))


@pytest.mark.parametrize("step", SWEEPS)
def test_each_cell_of_the_csv_file(step):
    typed = [list(row.values()) for row in dwevo.to_arrow().to_pylist()]
    table = [dwevo.to_arrow().column_names, *typed]
    for row, cells in enumerate(table):
        for column, cell in enumerate(cells):
            if row == 0 or is_swept(row - 1, column, step):
                edited = [list(cells) for cells in table]
                edited[row][column] = changed(cell) if (row + column) % 3 else ""
                with open(FOLDER / "dwevo.csv", "w", encoding="utf-8", newline="") as file:
                    csv.writer(file).writerows(edited)
                assert_caught("dwevo.csv", (row, column))


@pytest.mark.parametrize("step", [37, pytest.param(1, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", ["dwevo.json", "datapackage.json"])
def test_each_cell_of_the_json_files(name, step):
    text = (SHIPPED / name).read_text("utf-8")
    paths = list(leaves(json.loads(text)))
    for *parents, last in paths[:11] + paths[11::step]:
        document = holder = json.loads(text)
        for key in parents:
            holder = holder[key]
        holder[last] = changed(holder[last])
        (FOLDER / name).write_text(json.dumps(document))
        assert_caught(name, (*parents, last))


def test_a_file_that_pandas_saved_gets_every_check():
    table = pd.read_parquet(FOLDER / "dwevo.parquet")
    table.to_parquet(FOLDER / "dwevo.parquet")
    report = dwevo.check(FOLDER / "dwevo.parquet")
    assert (report.passed, "lost our metadata" in report.notes[0]) == (True, True)
    assert "lost our metadata" in dwevo.check(FOLDER).faults[0]

    table.loc[3, "variance"] = 9
    for path in ("copy/dwevo.parquet", "other.parquet"):
        table.to_parquet(path)
        assert "D (row 4, 22x11x00): variance is 9.0" in dwevo.check(path).faults[0]


def test_json_without_its_format_and_one_die():
    document = json.loads((FOLDER / "dwevo.json").read_bytes())
    del document["format"], document["dice"][3]
    (FOLDER / "dwevo.json").write_text(json.dumps(document))
    assert any("22x11x00" in fault for fault in dwevo.check(FOLDER).faults)
    assert_caught("dwevo.json", "no format")


@pytest.mark.parametrize("contents", ['{"name": "mine"}', "name,id\nA,11x11x11\n", ""])
@pytest.mark.parametrize("name", ["dwevo.csv", "dwevo.json"])
def test_any_other_file_under_one_of_our_names_is_a_fault(name, contents):
    (FOLDER / name).write_text(contents)
    assert f"{name} agrees" in dwevo.check(FOLDER).faults[0]


def test_a_csv_with_other_letters_passes_alone_but_not_in_the_folder():
    text = (FOLDER / "dwevo.csv").read_text("utf-8").replace(",Z,Z,", ",Zed,Zed,")
    (FOLDER / "dwevo.csv").write_text(text, "utf-8")
    assert (passes(FOLDER / "dwevo.csv"), passes(FOLDER)) == (True, False)


@pytest.mark.parametrize(
    ("shown", "agrees"),
    [
        ("1.33", True),
        ("1.333333333", True),
        ('"1,3333"', True),
        ("4/3", True),
        ("1.33E+00", True),
        ("1.34", False),
        ("1.30", False),
        ("1.3333333333334", False),
        ("1", False),
        ("about 1.3", False),
    ],
)
def test_a_rounded_float_must_agree_to_the_digits_shown(shown, agrees):
    text = (FOLDER / "dwevo.csv").read_text("utf-8").replace("1.3333333333333333", shown)
    (FOLDER / "dwevo.csv").write_text(text.replace("True", "TRUE"), "utf-8")
    assert (passes(FOLDER / "dwevo.csv"), passes(FOLDER)) == (agrees, agrees)


def test_a_list_with_some_of_our_columns_has_those_recomputed():
    table = dwevo.to_pandas(zero=False)[["name", "id", "numbers", "variance"]].round(0)
    table["numbers"] = table["numbers"].str.replace("-", " ")
    table.rename(columns=str.title).to_excel("mine.xlsx")
    assert dwevo.check("mine.xlsx").passed
    table.loc[25, "numbers"] = "5 1 0 0 0 0"
    table.to_csv("mine.csv")
    assert "Z (row 27, 60x00x00): numbers" in dwevo.check("mine.csv").faults[0]


def test_a_renaming_leaves_a_stale_alias_which_build_ignores(cli):
    Path("mine.csv").write_text(cli("list", "--csv").out.replace(",Z,Z,", ",Zed,Z,"), "utf-8")
    (fault,) = dwevo.check("mine.csv").faults
    assert "ascii_name is 'Z', but should be 'Zed'" in fault
    assert "build --names" in fault
    assert dwevo.build("mine", "mine.csv").passed
    assert dwevo.load("mine").die("60x00x00").ascii_name == "Zed"


def test_the_first_line_says_what_was_checked(cli):
    assert str(SHIPPED) in cli("check").out.splitlines()[0]
    assert cli("check", "copy").out.splitlines()[0] == "Checked copy"
    assert cli("check", "copy", "--json").json["path"] == "copy"


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("is_alone", [False, True])
def test_with_no_path_what_was_built_is_checked_too(cli, name, is_alone):
    Path("catalogue").mkdir()
    for copied in [name] if is_alone else FILES:
        shutil.copy(SHIPPED / copied, "catalogue")
    shape = cli("check", "copy", "--json").json.keys()
    ran = cli("check")
    assert (ran.code, "ok    the files in ./catalogue" in ran.out) == (0, True)
    assert ("is not there" in ran.out) == (is_alone and name != "datapackage.json")

    file = Path("catalogue", name)
    file.write_bytes(file.read_bytes()[:-400])
    ran = cli("check", "--json")
    assert (ran.code, ran.json.keys(), dwevo.check().passed) == (1, shape, False)
    assert cli("check", "--catalogue", "copy").code == 0


def test_with_no_path_somebody_elses_files_are_no_fault():
    Path("catalogue").mkdir()
    Path("catalogue/dwevo.csv").write_text("name,id\nmine,60x00x00\n")
    report = dwevo.check()
    assert (report.passed, "left alone" in report.notes[-1]) == (True, True)


@pytest.mark.parametrize(
    ("name", "columns", "kind"),
    [
        ("dwevo.csv", slice(None), "a catalogue"),
        ("dwevo.csv", slice(2), "a list of dice"),
        ("mine.csv", slice(None), "a list of dice"),
    ],
)
def test_the_report_says_what_the_file_was_taken_for(name, columns, kind):
    dwevo.to_pandas().iloc[:, columns].to_csv(name, index=False)
    report = dwevo.check(name)
    assert (report.passed, report.notes) == (True, (f"{name} was taken for {kind}.",))


def test_a_copy_of_all_our_columns_may_be_sorted_and_lack_the_blank_but_no_cell():
    table = dwevo.to_pandas(zero=False).sort_values("variance")
    table.to_csv("mine.csv")
    assert passes("mine.csv")
    table.assign(variance=None).to_csv("mine.csv")
    assert "variance is empty" in dwevo.check("mine.csv").faults[0]


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("dwevo.csv", "mirror_id\n", "mirror_id,mean\n", "the column mean is there 2 times"),
        ("dwevo.csv", "11x11x11\n", "11x11x11,mine\n", "cells with no heading"),
        ("dwevo.csv", "id,name,", "My dice\nid,name,", "rows of its own, such as row 1"),
        ("dwevo.json", '"letters":', '"shelf": 3, "letters":', "metadata of its own"),
    ],
)
def test_an_addition_to_a_catalogue_is_named_and_kept(name, old, new, cause):
    file = FOLDER / name
    edited = file.read_text("utf-8").replace(old, new, 1)
    file.write_text(edited, "utf-8")
    assert cause in " ".join(dwevo.check(FOLDER).faults)
    with pytest.raises(dwevo.BadInput, match="would be lost"):
        dwevo.build(FOLDER)
    assert file.read_text("utf-8") == edited
