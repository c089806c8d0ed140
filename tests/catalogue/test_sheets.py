"""Sheets as people keep them: nothing is misread, and nothing is skipped in silence."""

import io
import json
import warnings
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import dwevo
from dwevo._reader import entries

HEAD = "name,top,bottom,front,back,right,left"
A, Z = "A,1,1,1,1,1,1", "Z,6,0,0,0,0,0"
ALL = [",".join(map(str, [die.name, *die.faces])) for die in dwevo.dice()]
NAMES = " ".join(die.name for die in dwevo.dice())


def read(*lines, path="dice.csv"):
    if lines:
        Path(path).write_text("\n".join(lines), "utf-8")
    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        dice = dwevo.read_dice(path)
    assert tuple(str(warning.message) for warning in warned) == dice.notes
    return " ".join(die.name for die in dice), dice.notes


@pytest.mark.parametrize(
    ("lines", "names", "note"),
    [
        ([HEAD, A, Z, ",7,1,1,1,1,1"], "A Z", "row 4: skipped, as it has no name, and adds up"),
        ([HEAD, ",7,1,1,1,1,1", A, Z], "A Z", "row 2: skipped, as it has no name, and adds up"),
        ([HEAD, A, Z, ",7,1,1,1,1,1", ALL[1]], "A Z B", "row 4: skipped, as it has no name"),
        ([HEAD, A, Z, ",3.5,.5,.5,.5,.5,.5"], "A Z", "row 4: skipped, as it has no name, and is"),
        ([HEAD, A, Z, ",3,3,0,0,0,0"], "A Z 33x00x00", None),
        ([HEAD, A, Z, "Total,7,1,1,1,1,1"], "A Z", "row 4: skipped, as it is called Total"),
        ([HEAD, A, "Total,1,1,1,1,1,1"], "A", "row 3: skipped, as it is called Total"),
        ([HEAD, "Gesamt:,1,1,1,1,1,1", A], "A", "row 2: skipped, as it is called Gesamt"),
        (["name,id", "Total,60x00x00"], "Total", None),
        ([HEAD, A, Z, "Average,3.5,.5,.5,.5,.5,.5"], "A Z", "row 4: skipped"),
        ([HEAD, A, Z, ALL[2], "平均,3,0.3,0.67,0.667,1,1"], "A Z C", "row 5: skipped"),
        ([HEAD, A, Z, "Average,2,5,3,4,3,4"], "A Z Average", None),
        ([HEAD, A, Z, "W,7,1,1,1,1,1"], "A Z W", None),
        ([HEAD, "Small" + ",1" * 6, "Mid" + ",2" * 6, "Large" + ",3" * 6], "Small Mid Large", None),
        ([HEAD, A, Z, "", "Counted on paper, twice"], "A Z", "row 5: skipped 'Counted on paper'"),
        (["My dice", HEAD, A, Z], "A Z", "row 1: skipped"),
        ([HEAD, A, HEAD, Z], "A Z", "row 3: skipped, as it repeats the header"),
        ([HEAD + ",Quantity", A + ",1", Z + ",3"], "A Z Z Z", None),
        ([HEAD + ",個数", A + ",0", Z + ",2"], "Z Z", "row 2: skipped, as its quantity is 0"),
        ([HEAD + ",qty", A + ",", Z + ","], "A Z", None),
        ([HEAD + ",Qty.", A + ",1", Z + ",2"], "A Z Z", None),
        ([HEAD + ",How many?", A + ",1", Z + ",2"], "A Z Z", None),
        ([HEAD + ",Number of dice", A + ",1", Z + ",2"], "A Z Z", None),
        (["No.," + HEAD, "1," + A, "2," + Z], "A Z", None),
        (["," + HEAD, "0," + A, "1," + Z], "A Z", None),
        ([HEAD + ",Total", A + ",6", Z + ",6", "Total,7,1,1,1,1,1,12"], "A Z", "row 4: skipped"),
        ([",id,name", "25,60x00x00,Z", "0,11x11x11,A"], "Z A", None),
        (['{"version": 2, "items": [{"name": "Z", "id": "60x00x00"}]}'], "Z", None),
        ([HEAD + ",qty,cost", A + ",1,4", Z + ",1,3"], "A Z", "row 1: ignored column 9 (cost)"),
        ([HEAD + ",Sides,Pips in all,番号", A + ",6,6,1", Z + ",6,6,2"], "A Z", None),
        ([HEAD + ",Variance,numbers", A + ",0,111111", Z + ",5,600000"], "A Z", None),
        (["name,id,qty", "Z,60x00x00,2", "Total,,2"], "Z Z", "row 3: skipped 'Total', which has"),
        (['{"a": [1, 1, 1, 1, 1, 1], "a": [6, 0, 0, 0]}'], "a a", "which face lies where"),
        ([HEAD.replace("name", "ID"), A, Z], "A Z", "row 1: took column 1 (ID) for"),
        ([HEAD.replace("name", ""), A, Z], "A Z", "row 1: took column 1"),
        ([HEAD.replace("name", "Die"), A, Z], "A Z", None),
        ([HEAD + ',"paint', 'colour"', A + ",red", Z + ",blue"], "A Z", None),
        ([HEAD, "Ã„,6,0,0,0,0,0"], "Ã„", "row 2: the name Ã„ looks like Ä"),
        (["name,A,Z", "id,11x11x11,60x00x00"], "A Z", None),
        (
            ["Name," + ",".join(f"Side {n}" for n in range(1, 7)), A],
            "A",
            "row 1: it is not stated which face lies where",
        ),
        (["名前,1,2,3,4,5,6", A, Z], "A Z", "row 1: it is not stated which face lies where"),
        (
            ["id,name,面1,面2,面3,面4,面5,面6", "key-7," + A],
            "A",
            "row 1: it is not stated which face lies where",
        ),
        (["name,faces", 'A,"1, 1, 1, 1, 1, 1"', "Z,[6 0 0 0 0 0]"], "A Z", "which face lies where"),
        (
            ['[{"id": "key", "name": "Z", "faces": [0, 0, 6, 0, 0, 0]}]'],
            "Z",
            "which face lies where",
        ),
        (['{"dice": [{"faces": [0, 1, 1, 2]}]}'], "d4x2110", "which face lies where"),
        (["```json", '[{"id": "60x00x00"}]', "```"], "60x00x00", None),
        (["id,faces", "30x20x01,3 2 1 0 0 0"], "30x20x01", None),
        (["Faces", "id,sides", "60x00x00,six"], "60x00x00", "row 1: skipped"),
        (["id," + HEAD, "," + A, "d4x2110,small,,,,,,"], "A small", None),
        (["name,1,2,3,4,5,6", "id" + ",60x00x00" * 6], "1 2 3 4 5 6", None),
        (["face_0,face_1,face_2,face_3", "0,1,1,2"], "d4x2110", None),
    ],
)
def test_what_is_read_and_what_is_noted(lines, names, note):
    found, notes = read(*lines)
    assert (found, [note in text for text in notes]) == (names, [True] * bool(note))


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([HEAD, *ALL, ",90,10,30,10,20,8"], "row 31: .* totals that is out of date"),
        ([HEAD, A, Z, ",9,1,1,1,1,1"], "row 4: .* give it another name or an id"),
        ([HEAD, "A,n/a,1,1,1,1,1", Z, ",7,1,1,1,1,1"], "row 2, column 2 .* not 'n/a'"),
        ([HEAD, A, ",1,1,1,1,1,1"], "row 3: .* total of a single die"),
        ([HEAD, A, "C" + ",3" * 6, ",2" * 6], "row 4: .* average, rounded"),
        ([HEAD[5:], "1,1,1,1,1,1", "2,2,2,2,2,2", "3,3,3,3,3,3"], "row 4: .* adds up the others"),
        ([HEAD, A, Z, "Average,3.5,.5,.5,.5,.5,.7"], "row 4, .* is not the average"),
        ([HEAD + ",qty", A + ",", Z + ",2"], r"row 2, column 8 \(qty\): the cell is empty"),
        (["id,", "11x11x11,2", "60x00x00,3"], r"column 2 \(no heading\): .* head it quantity"),
        ([",id", "2,11x11x11", "3,60x00x00"], r"column 1 \(no heading\): .* head it quantity"),
        ([HEAD + ",Number", A + ",1", Z + ",9"], r"column 8 \(Number\): .* give --ignore Number"),
        (
            [HEAD + ",Quantity owned", A + ",1", Z + ",9"],
            'quantity, or else give --ignore "Quantity owned"',
        ),
        ([HEAD + ",所持数", A + ",", Z + ",９個"], "--ignore 所持数"),
        ([HEAD + ",have", A + ",some", Z + ",×9"], "--ignore have"),
        ([HEAD + ",qty,Stock", A + ",,1", Z + ",,9"], "--ignore Stock"),
        ([HEAD + ",numbers", A + ",1", Z + ",9"], "--ignore numbers"),
        ([HEAD + ",counts", A + ",1", Z + ",9"], "--ignore counts"),
        (["所持数,id", "9個,60x00x00", "1個,11x11x11"], "--ignore 所持数"),
        ([",id,name", "9,60x00x00,Z", "1,11x11x11,A"], "--ignore 1 "),
        (['[{"id": "60x00x00", "qty": 1, "weights": [1, 1, 1, 1, 1, 5]}]'], "our dice are fair"),
        (["id,qty,p", "60x00x00,1,.1 .1 .1 .1 .1 .5"], "our dice are fair; give --ignore p"),
        (["id,qty,a,b,c,d,e,f", "60x00x00,1,2,2,2,2,2,5"], "fair; give --ignore a --ignore b"),
        (['{"dice": [{"id": "60x00x00"}], "copies": [9]}'], "--ignore copies"),
        (
            [HEAD, Z, "Soma,1,1,1,1,1,1", ALL[1]],
            "row 3: it is called Soma, like a total, and is not",
        ),
        ([HEAD, A, "Soma,1,1,1,1,1,1", Z], "row 3: it is called Soma, like a total, and is not"),
        ([HEAD, A, Z, "Total,9,1,1,1,1,1"], "row 4: .* delete the row"),
        ([HEAD, A, Z, A, "Yhteensä,8,2,2,2,2,2"], "row 5: it adds up the others"),
        ([HEAD + ",No.", A + ",2", Z + ",1"], r"column 8 \(No.\)"),
        ([HEAD + ",Total", A + ",2"], r"column 8 \(Total\)"),
    ],
)
def test_what_leaves_a_doubt_is_refused(lines, cause):
    with pytest.raises(dwevo.BadInput, match=cause):
        read(*lines)


def test_the_index_of_pandas_is_no_quantity():
    steady = dwevo.to_pandas().query("variance < 1").sort_values("symmetries")
    steady.to_csv("dice.csv")
    steady.to_parquet("dice.parquet")
    for path in ("dice.csv", "dice.parquet"):
        assert read(path=path) == (" ".join(steady.name), ())


def test_other_layouts_give_the_same_dice(cli):
    rows = [line.split(",") for line in [HEAD, *ALL]]
    across = [";".join(column) for column in zip(*rows, strict=True)]
    table = [f"| {' | '.join(row)} |" for row in [rows[0], [":--"] * 7, *rows[1:]]]
    for lines in (across, table, [cli("list", "--json", "--no-zero").out]):
        assert read(*lines) == (NAMES, ())
        assert dwevo.read_dice("dice.csv") == list(dwevo.dice())
    with pytest.raises(ValueError, match=r"column 3, row 2 \(top\)"):
        read(across[0], across[1].replace(";2", ";x", 1), *across[2:])


def test_numbers_with_no_role_are_noticed_in_any_format():
    book = openpyxl.Workbook()
    book.active.append(["id"])
    book.active.append(["60x00x00", 3])
    book.save("dice.xlsx")
    with pytest.raises(dwevo.BadInput, match="head it quantity"):
        read(path="dice.xlsx")
    pq.write_table(pa.table({"faces": [[6, 0, 0, 0, 0, 0]], "owned": [3]}), "dice.parquet")
    with pytest.raises(dwevo.BadInput, match="--ignore owned"):
        read(path="dice.parquet")


def test_ignoring_is_the_way_out(cli):
    Path("mine.csv").write_text("name,id,Cost,\nZ,60x00x00,9,4\nA,11x11x11,1,7\n")
    both = ["cost", 4]
    assert dwevo.read_dice("mine.csv", ignore=both) == list(dwevo.read_bag("mine.csv", ignore=both))
    for ignore, cause in ((["COST"], "column 4"), ([*both, "price"], "no column 'price'")):
        with pytest.raises(dwevo.BadInput, match=cause):
            dwevo.read_dice("mine.csv", ignore=ignore)
    assert cli("build", "--names", "mine.csv", "--out", "named").code == 0


def test_ignore_holds_for_every_file_of_a_command(cli):
    Path("bag.csv").write_text("id,cost\n60x00x00,9\n")
    rows = [f"{die},{die.id},3" for die in dwevo.dice(zero=True)]
    Path("set.csv").write_text("\n".join(["name,id,weight", *rows]), "utf-8")
    ignored = ["--catalogue", "set.csv", "--ignore", "cost", "--ignore", "weight"]
    assert cli("odds", "--bag", "bag.csv", *ignored).code == 0
    assert cli("check", "bag.csv", *ignored).code == 1
    for command in ("odds --bag Z", "list", "check"):
        assert "no column 'cost'" in cli(*command.split(), *ignored).err
    assert "no column 'cost'" in cli("build", "--ignore", "cost").err


@pytest.mark.parametrize("names", ["name", "note"])
@pytest.mark.parametrize(
    "command",
    [
        "check dice.csv",
        "build --names dice.csv --out mine",
        "nets --bag dice.csv --out nets.pdf",
        "models --bag dice.csv --out set.stl",
        "plot set --bag dice.csv",
    ],
)
def test_what_depends_on_the_layout_refuses_numbered_faces(cli, command, names):
    read(f"f1,f2,f3,f4,f5,f6,{names}", *(f"{line[2:]},{line[0]}" for line in ALL))
    ran = cli(*command.split())
    assert (ran.code, [path.name for path in Path().iterdir()]) == (2, ["dice.csv"])
    assert "head six columns top, bottom, front, back, right, left" in ran.err
    assert cli("odds", "2bag", "--bag", "dice.csv").out == cli("odds", "2bag").out


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_python_refuses_them_too():
    read("name,faces", "P,3 0 2 0 1 0")
    bag = dwevo.read_bag("dice.csv")
    for use in (
        lambda: bag[0].poses,
        lambda: bag[0].mirror.toss(),
        lambda: dwevo.Puzzle(bag, [1] * 3),
    ):
        with pytest.raises(dwevo.BadInput, match="depend on where each face lies"):
            use()
    assert dwevo.Burst(bag=bag).start().roll("P", 3).scores == (3, 0)


@pytest.mark.parametrize("garbled", ["Ã„", "√Ñ", "ﾃ・", "\ufffd"])
def test_a_garbled_name_makes_no_catalogue(cli, garbled):
    read(HEAD, *(line.replace("Ä", garbled) for line in ALL))
    ran = cli("build", "--names", "dice.csv", "--out", "mine")
    assert (ran.code, "row 28" in ran.err, Path("mine").exists()) == (2, True, False)


def test_check_notes_letters_that_are_on_other_dice(cli):
    read(HEAD, *(line.translate(str.maketrans("PQ", "QP")) for line in ALL))
    ran = cli("check", "dice.csv", "--json")
    assert (ran.code, ran.json["notes"][-1].partition(": ")[2]) == (
        0,
        "Q (row 17, 30x20x10) is P there; P (row 18, 30x20x01) is Q there.",
    )
    cli("build", "--names", "dice.csv", "--out", "mine")
    assert "differ" not in cli("check", "dice.csv", "--catalogue", "mine").out
    assert "differ" in cli("check", dwevo.catalogue_path(), "--catalogue", "mine").out


def test_half_a_character_makes_no_catalogue(cli):
    rows = [{"name": die.name + "\ud800", "id": die.id} for die in dwevo.dice()]
    Path("dice.json").write_text(json.dumps(rows))
    ran = cli("build", "--names", "dice.json", "--out", "mine")
    assert (ran.code, "lone surrogate" in ran.err) == (2, True)


def test_too_many_rows_are_refused_before_any_is_read(monkeypatch):
    monkeypatch.setattr(entries, "judge_lines", None)
    with pytest.raises(ValueError, match="limit of 10,000 rows"):
        read(HEAD, *[A, Z, ",6,0,0,0,0,0"] * 4000)


def test_threads_leave_the_warning_filters_alone():
    path, before = workbook((b"><f>", b' t="str"><f>')), list(warnings.filters)
    with ThreadPoolExecutor(4) as pool:
        assert set(map(len, pool.map(dwevo.read_dice, [path] * 40))) == {2}
    assert warnings.filters == before


def test_notes_reach_the_shell(cli):
    read(HEAD, A, Z, ",7,1,1,1,1,1")
    assert "row 4: skipped" in cli("odds", "--bag", "dice.csv").err
    assert "row 4: skipped" in cli("check", "dice.csv").out


def test_excel_gets_a_mark_that_we_read_too(cli):
    assert cli("list", "--excel").out.startswith("\ufeffid,name")
    cli("list", "--no-zero", "--out", "dice.csv")
    assert Path("dice.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert read() == (NAMES, ())


def workbook(*changes, far=False):
    book, plain = openpyxl.Workbook(), io.BytesIO()
    for row in (HEAD.split(","), A.split(","), ["=J1", 3, 3, 0, 0, 0, 0], ["=J1"] * 7):
        book.active.append(row)
    if far:
        book.active["XFD2"].number_format = book.active["A1048576"].number_format = "0.0"
    book.save(plain)
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile("dice.xlsx", "w") as new:
        for name in old.namelist():
            part = old.read(name)
            for change in changes:
                part = part.replace(*change)
            new.writestr(name, part)
    return "dice.xlsx"


def test_workbooks():
    shows_nothing = (b"><f>", b' t="str"><f>')
    strict = [
        (b"schemas.openxmlformats.org/spreadsheetml/2006/", b"purl.oclc.org/ooxml/spreadsheetml/"),
        (
            b"schemas.openxmlformats.org/officeDocument/2006/",
            b"purl.oclc.org/ooxml/officeDocument/",
        ),
    ]
    assert read(path=workbook(shows_nothing, far=True)) == ("A 33x00x00", ())
    assert read(path=workbook(shows_nothing, *strict)) == ("A 33x00x00", ())
    with pytest.raises(ValueError, match=r"row 4, column 2.*no stored result"):
        read(path=workbook())
