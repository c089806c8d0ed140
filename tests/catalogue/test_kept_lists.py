"""Each rule for a list, from both sides: what it must refuse, and what it must still read."""

import json
from pathlib import Path

import pytest

import dwevo
from tests.catalogue.test_sheets import ALL, HEAD, A, Z, read

P = "P,3,0,2,0,1,0"
D6 = "d6,1,6,2,5,3,4"
STOCK = [HEAD + ",qty", Z + ",2", A + ",3", P + ",1"]
WILD = [6, 0, 0, 0, 0, 0]


def with_column(heading, *cells):
    return [
        f"{HEAD},{heading}",
        *(f'{row},"{cell}"' for row, cell in zip(ALL, cells, strict=False)),
    ]


@pytest.mark.parametrize(
    "cell",
    ["9", "9.0", "９", "x9", "× 9", "9x", "9 dice", "9 Stück", "9pcs", "9個", "9 個", "9つ",
     "2セット", "3個ずつ", "9枚", "九個", "約9個", "1,000"],
)  # fmt: skip
def test_a_cell_that_could_be_a_count_is_refused(cell):
    with pytest.raises(dwevo.BadInput, match="may be quantities"):
        read(*with_column("mine", "none", cell))


@pytest.mark.parametrize(
    "cell",
    ["6 or nothing", "3D printed", "2026-03-01", "1/3/2026", "2026年", "3月1日", "12%", "12 %",
     "1.5", "0.125", "6が出たら勝ち", "2nd", "16mm", "v2"],
)  # fmt: skip
def test_any_other_cell_with_digits_passes_with_a_note(cell):
    assert read(*with_column("mine", "none", cell)) == (
        "A B",
        ("dice.csv, row 1: ignored column 8 (mine)",),
    )


@pytest.mark.parametrize(
    ("heading", "cells", "passes"),
    [
        ("Owned", [1, 2, 3], False),
        ("Owned", [0, 1, 2, 3], False),
        ("Owned", [6] * 9, False),
        ("Number", [1, 2], False),
        ("Total owned", [6, 6], False),
        ("No.", [6, 6], False),
        ("Sides", [1, 2], False),
        ("Owned", [1, 2, 3, 4, 5], True),
        ("", [1, 2], True),
        ("#", [1, 2], True),
        ("Total pips", [6, 6], True),
        ("目の合計", [6, 6], True),
        ("Number of sides", [6, 6], True),
    ],
)
def test_a_match_needs_a_heading_or_five_values(heading, cells, passes):
    if passes:
        assert read(*with_column(heading, *cells))[1] == ()
    else:
        with pytest.raises(dwevo.BadInput, match="may be quantities"):
            read(*with_column(heading, *cells))


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        ([*STOCK, "Total pips,18,3,5,3,4,3,6"], "ZZAAAP"),
        ([*STOCK, "Total,18,3,5,3,4,3,"], "ZZAAAP"),
        ([*STOCK, "目の合計,10,1,3,1,2,1,6"], "ZZAAAP"),
        ([*STOCK, ",18,3,5,3,4,3,6"], "ZZAAAP"),
        ([*STOCK, "Total dice,,,,,,,99"], "ZZAAAP"),
        ([*STOCK, ",,,,,,,99", "", "Counted on Sunday"], "ZZAAAP"),
        (["name,id,qty,price", "Z,60x00x00,2,3", "小計（税込）,,2,6", "A,11x11x11,1,4"], "ZZA"),
        ([HEAD, D6, "Total war,3,3,0,0,0,0"], "d6Total war"),
        ([HEAD, A, "Totally,9,9,9,9,9,9"], "ATotally"),
        ([HEAD, Z, A, P, D6], "ZAPd6"),
        ([HEAD, Z, "Max,6,1,1,1,1,1"], "ZMax"),
        ([HEAD + ",qty", A + ",2", "M" + ",2" * 6 + ",1", "L" + ",3" * 6 + ",1"], "AAML"),
        (["name,0,1,2,3", "a,0,6,0,0", "b,1,2,3,4"], "ab"),
        (["name,face 0,face 1,face 2,face 3", "A,0,6,0,0"], "A"),
        (["name,sides,faces", "a,4,0 1 1 2"], "a"),
        (["name,faces", "a,3-2-1-0-0-0", "b,3 - 2 - 1 - 0"], "ab"),
        (["name,numbers", "a,3-2-1-0-0-0"], "a"),
        (["name,qty", "z,2", "ae,1", "60x00x00,1", "Total,4"], "ZZÄZ"),
        (["名前,Z,A", "個数,2,1"], "ZZA"),
        (["name|id", "a|60x00x00", "", "b|11x11x11"], "ab"),
        (
            [
                "|name|id|",
                "|-|-|",
                "|a|60x00x00|",
                "<!-- |b|11x11x11| -->",
                "|c|60x00x00| <!-- x -->",
            ],
            "ac",
        ),
        (
            ["<!--", "|name|id|", "|-|-|", "|a|60x00x00|", "-->", "name|id", "-|-", "b|60x00x00"],
            "b",
        ),
        (
            [
                "|File|Count|",
                "|-|-|",
                "|a.txt|3|",
                *[""] * 200,
                "|name|id|",
                "|-|-|",
                "|a|60x00x00|",
            ],
            "a",
        ),
        (["+--+--+", "|name|id|", "+==+==+", "|a|60x00x00|", "+--+--+", "|b|60x00x00|"], "ab"),
    ],
)
def test_what_is_read(lines, names):
    found, _ = read(*lines)
    assert found.replace(" ", "") == names.replace(" ", "")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([*STOCK, "Total pips,19,3,5,3,4,3,6"], "like a total, and is not one"),
        ([*STOCK, "Everything,18,3,5,3,4,3,6"], "adds up the others"),
        ([*STOCK[:2], "Everything,12,0,0,0,0,0,2"], "by their quantities"),
        ([STOCK[0], "Everything,15,3,3,3,3,3,1", *STOCK[1:3]], "by their quantities"),
        ([HEAD, A, Z, "Red subtotal,7,1,1,1,1,1", D6], "adds up the others"),
        ([HEAD, Z, A, P, "Max,6,1,2,1,1,1"], "others' highest"),
        ([HEAD, "Max,6,1,2,1,1,1", Z, A, P, "Min,1,0,0,0,0,0"], "others' highest"),
        ([STOCK[0], Z + ",2", ",,,,,,,3", A + ",1"], "row 3, .* the cell is empty"),
        (["id,qty", "60x00x00,2", "wild,3"], "'wild' is not an id"),
        (["name,0,1,2,3", "A,0,6,0,0", "R,4,0,0,2", "ß,6,0,0,0"], "may count how many faces"),
        (["name,1,2,3,4,5,6", "A,6,0,0,0,0,0", "Z,0,0,0,0,0,1"], "may count how many faces"),
        (["id,qty,count", "60x00x00,1,2"], "both headed quantity; .* --ignore count"),
        (["id,qty,qty", "60x00x00,1,2"], "both headed quantity; .* --ignore 3"),
        (["id,qty,a,b,c,d,e,f", "60x00x00,1" + ",16.7%" * 6], "our dice are fair"),
        (["id,p", "60x00x00,1-1-1-1-1-5"], "our dice are fair"),
        (["name,qty,a,b,c,d", "A,1,0,1,1,2"], "may be faces"),
        (["name,qty", "Z,1", "wild,2"], r"row 3, column 1 \(name\): .* no die called 'wild'"),
        (["name,faces", "a," + " ".join(["1"] * 700)], "700 faces"),
        ([HEAD, "1," + A, "2," + Z], "as when R writes its row names"),
        ([HEAD, A, "Z,1,5,0,0,0,0,0"], "row 3: .* stray separator"),
        (["|name|id|", "|-|-|", "|a|60x00x00|", "", "|b|11x11x11|"], "several tables"),
        (["|name|id|", "|-|-|", "|a|60x00x00|", "", "|roll|1|2|3|4|", "|-|-|"], "several tables"),
    ],
)  # fmt: skip
def test_what_is_refused(lines, cause):
    with pytest.raises(dwevo.BadInput, match=cause):
        read(*lines)


@pytest.mark.parametrize(
    ("document", "names"),
    [
        ({"dice": {"a": WILD, "b": WILD}}, "a b"),
        ({"a": {"faces": WILD, "qty": 2}, "b": {"faces": WILD, "qty": 1}}, "a a b"),
        ({"key": {"name": "a", "faces": WILD}}, "a"),
        ({"a": "3-2-1-0-0-0", "b": "60x00x00"}, "a b"),
        ({"id": "game", "meta": {"version": 2}, "sets": [{"id": 1, "all": {"a": WILD}}]}, "a"),
        ({"game": {"parts": [{"name": "a", "faces": WILD}]}, "players": [{"id": 1}]}, "a"),
        ({"name": "a", "faces": WILD, "effects": {"burn": [1, 2, 3, 4]}}, "a"),
        ([{"id": "plain", "sides": 6, "faces": WILD, "effect": {"bonus": 0}}], "plain"),
        ({"bag": [{"name": "Z", "qty": 2}]}, "Z Z"),
    ],
)
def test_json_holds_its_dice_anywhere(document, names):
    assert read(json.dumps(document))[0] == names


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ({"red": {"a": WILD}, "blue": {"deep": {"b": WILD}}}, r"several .*\(red, blue deep\)"),
        ({"dice": {"a": WILD}, "owned": {"a": 3}}, "--ignore owned"),
        ({"game": {"dice": {"a": WILD}}, "weights": [1, 1, 1, 1, 1, 5]}, "--ignore weights"),
        ({"a": {"faces": WILD}, "b": {"colour": "red"}}, "row 2, .* the cell is empty"),
        ({"a": WILD, "b": [1, 2, 3]}, "3 faces"),
    ],
)
def test_json_that_leaves_a_doubt_is_refused(document, cause):
    with pytest.raises(dwevo.BadInput, match=cause):
        read(json.dumps(document))


def test_one_of_two_quantities_can_be_ignored():
    Path("bag.csv").write_text("id,qty,qty\n60x00x00,1,2\n")
    assert [len(dwevo.read_dice("bag.csv", ignore=[at])) for at in (2, 3)] == [2, 1]


def test_letters_are_those_of_the_chosen_catalogue_and_say_nothing_to_check(cli):
    Path("swap.csv").write_text("id,name\n60x00x00,A\n11x11x11,Soma\n")
    dwevo.build("mine", "swap.csv")
    Path("bag.csv").write_text("name,qty\nA,2\nSoma,1\n")
    use = ["odds", "2bag", "--catalogue", "mine", "--bag"]
    assert cli(*use, "bag.csv") == cli(*use, "A,A,Soma")
    for command in ("check bag.csv", "build --names bag.csv --out other"):
        assert "no list of dice was found" in cli(*command.split()).err
