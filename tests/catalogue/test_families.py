"""Catalogues of other solids and sums, and correcting a catalogue's letters."""

import csv
import json
import pickle
import shutil
from fractions import Fraction
from itertools import product
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import dwevo

SHIPPED = dwevo.catalogue_path().parent
TABLES = ["dwevo.parquet", "dwevo.csv", "dwevo.json"]


def passes(path):
    try:
        return dwevo.check(path).passed
    except dwevo.BadInput:
        return False


def plain_family(sides, total):
    """Try every labelling."""
    labellings = (faces for faces in product(range(total + 1), repeat=sides) if sum(faces) == total)
    return sorted({dwevo.Die(faces).faces for faces in labellings}, reverse=True)


@pytest.mark.parametrize(("sides", "total"), [(4, 4), (4, 11), (6, 2), (6, 7), (8, 3)])
def test_a_family_has_every_die_in_each_of_its_files(sides, total):
    assert dwevo.build("out", sides=sides, total=total).passed
    expected = plain_family(sides, total)
    for name in ["", *TABLES]:
        catalogue = dwevo.load(Path("out", name))
        assert [die.faces for die in catalogue.dice(zero=True)] == expected
        assert (catalogue.sides, catalogue.total, passes(Path("out", name))) == (sides, total, True)
        assert catalogue.to_pandas(zero=False).equals(catalogue.bag().to_pandas())
        assert pickle.loads(pickle.dumps(catalogue)) == catalogue

    rows = catalogue.to_arrow().to_pylist()
    for row, die in zip(rows, catalogue.dice(), strict=True):
        roll = die.distribution
        assert (die.mean, die.variance) == (roll.mean, roll.variance)
        assert (row["name"], row["mirror_id"]) == (die.id, die.mirror.id)
        assert (row["mean"], row["variance"]) == (float(roll.mean), float(roll.variance))
    assert json.loads(Path("out/dwevo.json").read_bytes())["format_version"] == 2


def changed(value):
    if isinstance(value, bool):
        return not value
    return value + "1" if isinstance(value, str) else value + 1


def write_parquet(rows):
    schema = pq.read_schema("sound/dwevo.parquet")
    pq.write_table(pa.Table.from_pylist(rows, schema), "out/dwevo.parquet")


def write_csv(rows):
    with open("out/dwevo.csv", "w", newline="") as file:
        csv.writer(file).writerows([rows[0].keys(), *(row.values() for row in rows)])


def write_json(rows):
    document = json.loads(Path("sound/dwevo.json").read_bytes())
    sound = {row["id"]: row for row in document["dice"]}
    document["dice"] = [sound.get(row["id"], document["dice"][0]) | row for row in rows]
    Path("out/dwevo.json").write_text(json.dumps(document))


@pytest.mark.parametrize(
    ("name", "write"), list(zip(TABLES, [write_parquet, write_csv, write_json], strict=True))
)
@pytest.mark.parametrize(("sides", "total"), [(4, 3), pytest.param(6, 2, marks=pytest.mark.slow)])
def test_no_change_to_a_cell_or_a_row_gets_past_the_check(name, write, sides, total):
    dwevo.build("sound", sides=sides, total=total)
    shutil.copytree("sound", "out")
    rows = dwevo.load("sound").to_arrow().to_pylist()
    write(rows)
    assert passes("out")

    damaged = [rows[1:], rows[:-1], rows + rows[:1], rows[::-1]]
    for at, row in enumerate(rows):
        for column, value in row.items():
            damaged.append([*rows[:at], row | {column: changed(value)}, *rows[at + 1 :]])
    for table in damaged:
        write(table)
        assert (passes(Path("out", name)), passes("out")) == (False, False), table


@pytest.mark.parametrize("name", ["dwevo.json", "datapackage.json"])
@pytest.mark.parametrize("change", [{"sides": 8}, {"total": 5}, {"format_version": 1}])
def test_metadata_that_names_another_family_is_a_fault(name, change):
    dwevo.build("out", sides=4)
    file = Path("out", name)
    file.write_text(json.dumps(json.loads(file.read_bytes()) | change))
    assert (passes(file), passes("out")) == (False, False)


def test_a_list_without_all_our_columns_is_checked_as_the_29():
    dwevo.build("out", sides=4)
    dwevo.load("out").to_pandas().drop(columns="variance").to_csv("mine.csv", index=False)
    assert "is not a Dwevo" in dwevo.check("mine.csv").faults[0]
    with pytest.raises(dwevo.BadInput, match="Another family needs all our columns"):
        dwevo.load("mine.csv")


@pytest.mark.parametrize("force", [False, True])
def test_a_family_is_never_written_over_another(force):
    dwevo.build("d4", sides=4)
    dwevo.build("ours")
    for folder, sides, total in [("d4", 6, 6), ("d4", 4, 5), ("ours", 6, 5), (SHIPPED, 4, 4)]:
        with pytest.raises(dwevo.BadInput, match="holds the"):
            dwevo.build(folder, sides=sides, total=total, force=force)
    assert [written for _, written in dwevo.build("d4", sides=4).files] == [False] * 4


def test_a_family_past_the_limit_is_refused_from_its_count():
    with pytest.raises(dwevo.BadInput, match=r"1,148,745,898 d20 .* enumerate --sides 20"):
        dwevo.build("out", sides=20)
    assert not Path("out").exists()


@pytest.mark.slow
def test_a_family_may_be_larger_than_anybodys_list():
    assert dwevo.build("d12", sides=12).passed
    assert dwevo.check("d12").passed
    assert len(dwevo.load("d12/dwevo.csv").dice()) == 22_677


def test_the_commands_on_another_family(cli):
    assert cli("build", "--total", 14, "--out", "m").code == 0
    assert len(cli("list", "--catalogue", "m", "--json").json) == dwevo.count_dice(6, 14) > 500
    for command in ("show 33x33x11", "odds 33x33x11", "duel 33x33x11 77x00x00", "roll 33x33x11"):
        assert cli(*command.split(), "--catalogue", "m").code == 0
    for command in ("page --out p.html", "key --out k.pdf", "puzzle", "odds --draw 2"):
        ran = cli(*command.split(), "--catalogue", "m")
        assert (ran.code, "d6 whose faces sum to 14" in ran.err) == (2, True), command


def test_a_family_that_pandas_saved_for_excel_passes():
    dwevo.build("out", total=7)
    dwevo.load("out").to_pandas().to_excel("family.xlsx")
    assert dwevo.check("family.xlsx").faults == ()


def rename(cli, text, *options):
    Path("fix.csv").write_text("id,name\n" + text, "utf-8")
    return cli("build", "--names", "fix.csv", "--out", "mine", *options)


def test_a_second_correction_keeps_the_first(cli):
    ran = rename(cli, "30x20x10,Q\n30x20x01,P\n")
    assert (ran.code, "30x20x10 was P, now Q; 30x20x01 was Q, now P" in ran.out) == (0, True)
    assert rename(cli, "60x00x00,Zed\n").code == 0
    mine = dwevo.load("mine")
    assert [mine.die(id_).name for id_ in ("30x20x10", "60x00x00", "11x11x11")] == ["Q", "Zed", "A"]
    assert "No name changes." in rename(cli, "60x00x00,Zed\n").out
    assert passes("mine")


def test_a_letter_that_would_stand_twice_is_refused(cli):
    ran = rename(cli, "30x20x10,z\n")
    assert (ran.code, "z would be both 30x20x10 and 60x00x00" in ran.out) == (1, True)
    assert not Path("mine").exists()


def test_a_correction_spares_a_name_that_was_typed_into_another_file(cli):
    dwevo.build("mine")
    file = Path("mine/dwevo.csv")
    file.write_text(file.read_text("utf-8").replace(",A,A,", ",Ace,Ace,"), "utf-8")
    assert "calls 11x11x11 Ace" in rename(cli, "60x00x00,Zed\n").err


def test_some_dice_of_another_family_get_names(cli):
    assert rename(cli, "d4x4000,wild\n", "--sides", 4).code == 0
    for name in TABLES:
        assert dwevo.load(Path("mine", name)).die("WILD").mean == Fraction(1)
    assert not any(written for _, written in dwevo.build("mine", sides=4).files)
    assert rename(cli, "d4x4000,d4x4000\n", "--sides", 4).code == 0
    assert "goes by its id" in dwevo.load("mine").letters


def test_strict_makes_other_letters_a_fault(cli):
    rename(cli, "30x20x10,Q\n30x20x01,P\n")
    assert cli("check", "mine").code == 0
    assert cli("check", "mine", "--strict").code == 1
    assert cli("check", "mine/dwevo.csv", "--strict", "--catalogue", "mine").code == 0
    assert cli("check", "--strict", "--catalogue", "mine").code == 1
    assert cli("check", "--strict", "--catalogue", SHIPPED).code == 0
    dwevo.build("d4", sides=4)
    assert "same family" in cli("check", "d4", "--strict").err


def test_the_first_few_missing_dice_are_drawn_and_the_rest_listed(cli):
    Path("one.csv").write_text("id\n60x00x00\n")
    printed = cli("check", "one.csv").out
    assert len(printed.splitlines()) < 50
    assert all(die.id in printed for die in dwevo.dice() if die.name != "Z")


def test_an_empty_bag_is_a_value_until_it_is_drawn_from():
    _, empty = dwevo.bag(["A"]).draw()
    assert dwevo.bag([]) == dwevo.Bag([]) == dwevo.bag(empty) == empty
    assert dwevo.roll("2d1", bag=empty).total == 2
    for draws in (empty.draw, empty.roll, lambda: dwevo.odds("bag", bag=empty)):
        with pytest.raises(dwevo.BadInput):
            draws()
