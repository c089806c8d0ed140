import csv
import io
import json
from pathlib import Path

import pytest

import dwevo

TURNED = {die.name: [die.faces[at] for at in (2, 3, 4, 5, 0, 1)] for die in dwevo.dice()}
ODD_NAMES = {
    "A": "=1+1",
    "B": "[red]x",
    "C": "\x1b[31mC",
    "D": "007",
    "E": "NA",
    "F": "AE",
    "G": "壱",
}


def listed(dice, encoding="utf-8"):
    with open("mine.csv", "w", encoding=encoding, newline="") as file:
        rows = ([name, *faces] for name, faces in dice.items() if faces)
        csv.writer(file).writerows(
            [["name", "top", "bottom", "front", "back", "right", "left"], *rows]
        )
    return "mine.csv"


@pytest.mark.parametrize("blank", [None, [0] * 6])
def test_a_complete_list_passes_with_or_without_the_blank(cli, blank):
    path = listed(TURNED | {"ß": blank}, "cp1252")
    assert cli("check", path, "--encoding", "cp1252").code == 0


@pytest.mark.parametrize(
    ("changes", "missing", "fault"),
    [
        (dict.fromkeys("ÄÖÜ"), ["40x10x10", "21x20x10", "21x20x01"], "| 0 | 1 | 1 | 0 |"),
        (
            {"Q": [3, 0, 2, 0, 1, 0]},
            ["30x20x01"],
            "Q (row 18, 30x20x10) is a rotation of P (row 17",
        ),
        (
            {"Z": [5, 0, 0, 0, 0, 0]},
            ["60x00x00"],
            "Z (row 27, 50x00x00) is not a Dwevo: its faces sum to 5",
        ),
        ({"Z": None, "y": TURNED["Z"]}, [], "y (row 30, 60x00x00) has the same name as Y"),
    ],
)
def test_faults_come_with_their_rows(cli, changes, missing, fault):
    path = listed(TURNED | changes)
    ran = cli("check", path)
    assert (ran.code, cli("check", path, "--json").json["missing"]) == (1, missing)
    assert fault in ran.out
    only_lacks_dice = not any(changes.values())  # A list of names may do that.
    built = cli("build", "--names", path, "--out", "mine")
    assert (built.code == 0, Path("mine").exists()) == (only_lacks_dice, only_lacks_dice)


def test_a_changed_face_in_the_csv_twin_is_a_fault(cli):
    text = cli("list", "--csv").out.replace("Z,Z,True,6", "Z,Z,True,5")
    Path("twin.csv").write_text(text, "utf-8")
    ran = cli("check", "twin.csv")
    assert (ran.code, "disagree with its id column, 60x00x00" in ran.out) == (1, True)


def test_a_catalogue_with_other_letters(cli):
    path = listed({ODD_NAMES.get(name, name): faces for name, faces in TURNED.items()})
    assert cli("build", "--names", path, "--out", "mine", "--letters-by", "the club").code == 0
    assert cli("check", "mine/dwevo.parquet").code == cli("check", "mine/dwevo.csv").code == 0
    mine = dwevo.load("mine/dwevo.parquet")
    assert set(mine.dice(zero=True)) == set(dwevo.dice(zero=True))
    assert "those of the club" in mine.letters
    assert [mine.die(key) for key in ("na", "ae", "ä", "ss")] == [dwevo.die(key) for key in "EFÄß"]
    assert dwevo.die("A").name == "A"
    assert dwevo.Burst(bag=mine.bag()).start().roll("007", 2).turn_total == 2
    assert dwevo.read_dice("mine/dwevo.csv")[2].name == "=1+1"

    use = ["--catalogue", "mine/dwevo.parquet"]
    assert "[red]x against 007" in cli("duel", "[red]x", "007", *use).out
    for command in (
        ["list"],
        ["list", "--csv"],
        ["show", "20x11x11"],
        ["roll", "-k", 29],
        ["duel"],
    ):
        shown = cli(*command, *use).out
        assert ("\\x1b[31mC" in shown, "\x1b" in shown) == (True, False)
    cells = [
        cell for row in csv.reader(io.StringIO(cli("list", "--csv", *use).out)) for cell in row
    ]
    assert ("'=1+1" in cells, any(cell.startswith("=") for cell in cells)) == (True, False)


def test_renaming_needs_names_and_spares_the_shipped_catalogue(cli):
    Path("ids.csv").write_text("id\n" + "\n".join(die.id for die in dwevo.dice()))
    assert cli("check", "ids.csv").code == 0
    assert "no row has a name" in cli("build", "--names", "ids.csv", "--out", "mine").out
    shipped = dwevo.catalogue_path().parent
    assert "shipped catalogue" in cli("build", "--names", "ids.csv", "--out", shipped).err


@pytest.mark.parametrize(
    "command",
    [
        "odds --draw 2",
        "duel",
        "duel Z A",
        "roll --draw 2 --seed 1",
        "simulate burst --games 100 --seed 1",
        "simulate auction --games 100 --seed 1",
        "solve burst --target 5",
        "solve auction --chips 3",
        "advise burst --target 5 --rolls Z:0",
        "advise auction --chips 3 --die Z",
        "play burst --players hold:2,random --target 5 --seed 1",
    ],
)
def test_a_file_is_a_bag_for_every_command(cli, command):
    from_file = cli(*command.split(), "--bag", listed({name: TURNED[name] for name in "ZMA"}))
    assert from_file.code == 0
    assert from_file == cli(*command.split(), "--bag", "Z,M,A")


def test_a_bag_file_brings_its_own_names(cli):
    path = listed({"赤": [1, 6, 2, 5, 3, 4], "A": [9] * 6}, "cp932")
    ran = cli("duel", "A", "赤", "--bag", path, "--encoding", "cp932", "--json")
    assert (ran.json["win"]["value"], ran.err) == (1, "")
    assert "does not exist" in cli("odds", "--bag", "lost.csv").err


@pytest.mark.parametrize("name", ["a;=1+1;", "a; +1", 'a;"@x"', "=1;-2", "a;'=1", "'=1"])
def test_no_name_is_a_formula_where_a_spreadsheet_splits_at_semicolons(cli, name):
    Path("names.json").write_text(
        json.dumps(
            [{"name": name if die.name == "A" else die.name, "id": die.id} for die in dwevo.dice()]
        )
    )
    assert cli("build", "--names", "names.json", "--out", "mine").code == 0
    for delimiter in ",;":
        with open("mine/dwevo.csv", encoding="utf-8", newline="") as file:
            cells = [
                cell.strip(' "') for row in csv.reader(file, delimiter=delimiter) for cell in row
            ]
        assert [cell for cell in cells if cell.startswith(tuple("=+-@"))] == []
    assert name in [die.name for die in dwevo.read_dice("mine/dwevo.csv")]
    assert dwevo.check("mine").passed
