"""Sheets as people keep them: nothing is misread, and nothing is skipped in silence."""

import io
import warnings
import zipfile
from pathlib import Path

import openpyxl
import pytest

import dwevo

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
        ([HEAD, A, Z, ",7,1,1,1,1,1"], "A Z", "row 4: skipped as a row of totals"),
        ([HEAD, ",7,1,1,1,1,1", A, Z], "A Z", "row 2: skipped as a row of totals"),
        ([HEAD, A, Z, ",7,1,1,1,1,1", ALL[1]], "A Z B", "row 4: skipped as a row of totals"),
        ([HEAD, A, Z, "Yhteensä,7,1,1,1,1,1"], "A Z", "row 4: skipped as a row of totals"),
        ([HEAD, A, Z, "Total,9,1,1,1,1,1"], "A Z", "row 4: skipped the row called Total, which"),
        ([HEAD, "Gesamt:,9,1,1,1,1,1", A], "A", "row 2: skipped the row called Gesamt"),
        ([HEAD, *ALL, ",90,10,30,10,20,8"], NAMES, "row 31: skipped as a row of totals"),
        ([HEAD, A, Z, "Average,3.5,.5,.5,.5,.5,.5"], "A Z", "row 4: skipped"),
        ([HEAD, A, Z, "W,7,1,1,1,1,1"], "A Z W", "row 4: took it for a die"),
        ([HEAD, A, Z, "", "Counted on paper, twice"], "A Z", "row 5: skipped 'Counted on paper'"),
        (["My dice", HEAD, A, Z], "A Z", "row 1: skipped"),
        ([HEAD, A, HEAD, Z], "A Z", "row 3: skipped, as it repeats the header"),
        ([HEAD + ",Quantity", A + ",1", Z + ",3"], "A Z Z Z", None),
        ([HEAD + ",個数", A + ",0", Z + ",2"], "Z Z", "row 2: skipped, as its quantity is 0"),
        ([HEAD + ",qty", A + ",", Z + ",2"], "A Z Z", "row 2: took the empty quantity for 1"),
        ([HEAD + ",owned", A + ",1", Z + ",3"], "A Z", "row 1: ignored column 8 (owned)"),
        ([HEAD.replace("name", "ID"), A, Z], "A Z", "row 1: took column 1 (ID) for"),
        ([HEAD.replace("name", ""), A, Z], "A Z", "row 1: took column 1"),
        ([HEAD.replace("name", "Die"), A, Z], "A Z", None),
        ([HEAD + ',"paint', 'colour"', A + ",red", Z + ",blue"], "A Z", None),
        ([HEAD, "Ã„,6,0,0,0,0,0"], "Ã„", "row 2: the name Ã„ looks like Ä"),
        (["name,A,Z", "id,11x11x11,60x00x00"], "A Z", None),
        (["face_0,face_1,face_2,face_3", "0,1,1,2"], "d4x2110", None),
    ],
)
def test_what_is_read_and_what_is_noted(lines, names, note):
    found, notes = read(*lines)
    assert (found, [note in text for text in notes]) == (names, [True] * bool(note))


def test_other_layouts_give_the_same_dice(cli):
    rows = [line.split(",") for line in [HEAD, *ALL]]
    across = [";".join(column) for column in zip(*rows, strict=True)]
    table = [f"| {' | '.join(row)} |" for row in [rows[0], [":--"] * 7, *rows[1:]]]
    for lines in (across, table, [cli("list", "--json", "--no-zero").out]):
        assert read(*lines) == (NAMES, ())
        assert dwevo.read_dice("dice.csv") == list(dwevo.dice())
    with pytest.raises(ValueError, match=r"column 3, row 2 \(top\)"):
        read(across[0], across[1].replace(";2", ";x", 1), *across[2:])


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
