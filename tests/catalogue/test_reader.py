import csv
import datetime
import gzip
import io
import random
import sys
import unicodedata
import zipfile
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import dwevo
from dwevo import Die, read_dice

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")  # Notes have tests of their own.

ENGLISH = ["name", "top", "bottom", "front", "back", "right", "left"]
JAPANESE = ["名前", "上", "下", "前", "後", "右", "左"]
HEADER = ",".join(ENGLISH) + "\n"
NAMES = ["NA", "007", "=1+1", "[red]x", 'a,"b";c', "null", "1.50", "two words", "-"]
FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")


def saved(contents, name="dice.csv"):
    Path(name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
    return name


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save("dice.xlsx")
    return "dice.xlsx"


def named(dice):
    return [(die.name, die.id) for die in dice]


def messy_table(rng, encoding):
    """Random dice, and a header and rows for them in one of the many accepted forms."""
    pool = NAMES + {"cp932": ["壱", "さいころ"], "cp1252": list("ÄÖÜßé")}.get(
        encoding, list("Äß壱")
    )
    faces = [rng.choices([0, 0, 1, 2, 3, 12], k=6) for _ in range(rng.randint(1, 8))]
    # A die with no name is in doubt if it has the most points, so only a poorer one lacks it.
    most = max(map(sum, faces))
    may_lack_a_name = [len(faces) > 3 and 2 * sum(sides) < most for sides in faces]
    dice = [
        Die(sides, rng.choice([*pool, None] if may_lack else pool))
        for sides, may_lack in zip(faces, may_lack_a_name, strict=True)
    ]
    wide = encoding != "cp1252"
    spell = rng.choice(
        [
            str,
            "{}.0".format,
            " {} ".format,
            lambda n: str(n).translate(FULL_WIDTH) if wide else str(n),
        ]
    )
    form = rng.choice(["NFC", "NFD"]) if encoding.startswith("utf") else "NFC"
    names = ["" if die.name == die.id else unicodedata.normalize(form, die.name) for die in dice]
    header = JAPANESE if wide and rng.random() < 0.5 else ENGLISH
    columns = [names, *([spell(sides[at]) for sides in faces] for at in range(6))]
    if rng.random() < 0.3:
        header, columns = [header[0], "id"], [names, [die.id for die in dice]]
    case = rng.choice([str.upper, str.title, " {} ".format])
    pairs = [*zip(map(case, header), columns, strict=True), ("notes", ["a\nb"] * len(dice))]
    rng.shuffle(pairs)
    header, columns = zip(*pairs, strict=True)
    return dice, list(header), [list(row) for row in zip(*columns, strict=True)]


def with_title_and_gaps(rng, header, rows):
    rows = [*rows]
    rows.insert(rng.randint(0, len(rows)), rng.choice([[], [""] * len(header)]))
    return [*rng.choice([[], [['My "dice", top; left'], []]]), header, *rows]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp932", "cp1252"]
)
def test_any_list_survives_a_text_file(encoding):
    rng = random.Random(encoding)
    for _ in range(60):
        dice, header, rows = messy_table(rng, encoding)
        text = io.StringIO()
        quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
        csv.writer(text, delimiter=rng.choice(",;\t"), quoting=quoting).writerows(
            with_title_and_gaps(rng, header, rows)
        )
        contents = text.getvalue().replace("\r\n", rng.choice(["\n", "\r\n", "\r"]))
        is_marked_or_default = encoding in ("utf-8", "utf-8-sig", "utf-16")
        stated = None if is_marked_or_default else encoding
        assert named(read_dice(saved(contents.encode(encoding)), stated)) == named(dice)


@pytest.mark.parametrize("seed", range(20))
def test_any_list_survives_parquet_and_xlsx(seed):
    rng = random.Random(seed)
    dice, header, rows = messy_table(rng, "utf-8")
    pq.write_table(pa.table(list(map(list, zip(*rows, strict=True))), header), "dice.parquet")
    assert named(read_dice("dice.parquet")) == named(dice)
    assert named(read_dice(workbook(with_title_and_gaps(rng, header, rows)))) == named(dice)


def test_arbitrary_bytes_give_dice_or_a_clear_error():
    rng = random.Random(1)
    book = workbook([ENGLISH, ["A", 1, 1, 1, 1, 1, 1]])
    samples = [Path(path).read_bytes() for path in (book, dwevo.catalogue_path())]
    samples += [(HEADER + '"A",1,1,1,1,1,1\n').encode(encoding) for encoding in ("utf-8", "utf-16")]
    refusals = []
    for _ in range(600):
        contents = bytearray(rng.choice([*samples, rng.randbytes(60)]))
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(contents))
            contents[at : at + rng.choice([1, 1, 1, 9])] = rng.randbytes(1)
        try:
            assert {type(die) for die in read_dice(saved(bytes(contents)))} == {Die}
        except ValueError as error:
            refusals.append(str(error))
    assert 300 < len(refusals) < 600
    assert [message for message in refusals if "dice.csv" not in message] == []


def test_our_own_files_are_valid_input():
    for path in (dwevo.catalogue_path(), dwevo.catalogue_path().with_suffix(".csv")):
        assert named(read_dice(path)) == named(dwevo.dice(zero=True))


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("ÄÖÜß", "cp1252"), ("Bob’s", "cp1252"), ("A型", "cp932"), ("ﾄ", "cp932"), ("Ä", "mac-roman")],
)
def test_an_encoding_is_never_guessed(name, encoding):
    path = saved(f"name,id\n{name},60x00x00\n".encode(encoding))
    advice = r'"CSV UTF-8" or as xlsx.*--encoding cp932 .*Japanese.*--encoding cp1252 .*Western'
    with pytest.raises(ValueError, match=advice):
        read_dice(path)
    dice = read_dice(path, encoding)
    assert (dice[0].name, dice.encoding, dice.notes) == (name, encoding, ())


def test_a_sound_name_that_happens_to_be_valid_utf_8_is_not_called_garbled():
    dice = read_dice(saved("name,id\n骰子,60x00x00\n".encode("cp932")), "cp932")
    assert (dice[0].name, dice.notes) == ("骰子", ())


def test_other_encodings_get_their_own_cause():
    with pytest.raises(ValueError, match="no text encoding"):
        read_dice(saved("id\n60x00x00\n"), "klingon")
    with pytest.raises(ValueError, match="--encoding utf-16-le"):
        read_dice(saved("id\n60x00x00\n".encode("utf-16-le")))


@pytest.mark.parametrize("odd_line", ["", '"Odd, they said'])
def test_prose_is_not_quoted_in_scraps(odd_line):
    prose = f"# Odd dice\n\nThey beat each other, as rock, paper and scissors do.\n{odd_line}\n"
    table = "| Dice | Sets | Seconds |\n|---|---|---|\n| 3 | 12 | 0.1 |\n"
    with pytest.raises(
        ValueError, match=r"^notes.md: no list of dice was found; .* # Odd dice$"
    ) as refusal:
        read_dice(saved(prose + table, "notes.md"))
    assert "rock" not in str(refusal.value)


@pytest.mark.parametrize("label", ["Total,,", ",TOTAL:,", ",,合計", "Grand Total,,"])
def test_a_row_of_totals_is_no_die_wherever_its_label_stands(label):
    rows = f",,Z,6,0,0,0,0,0\n,,A,1,1,1,1,1,1\n{label},7,1,1,1,1,1\n"
    assert [die.name for die in read_dice(saved("note,id," + HEADER + rows))] == ["Z", "A"]


def test_harmless_oddities():
    assert named(read_dice(saved(HEADER + "a\xa0b,6.00E+00,0,0,0,0,0"))) == [("a b", "60x00x00")]
    assert read_dice(saved(HEADER + '"a b" , 6,0,0,0,0,0,,\n'))[0].name == "a b"
    assert read_dice(saved("id," + HEADER + "17,Z,6,0,0,0,0,0\n"))[0].id == "60x00x00"
    book = openpyxl.load_workbook(workbook([["about"]], [ENGLISH, [7, 6.0, 0, 0, 0, 0, 0]]))
    book.worksheets[-1]["A2"].number_format = "000"
    book.save("dice.xlsx")
    assert named(read_dice("dice.xlsx")) == [("007", "60x00x00")]


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (HEADER + "\nZ,6,,0,0,0,0", r"row 3, column 3 \(bottom\): the cell is empty"),
        (HEADER + "Z,6,0,0,0,0", r"row 2, column 7 \(left\): the cell is empty"),
        (HEADER + "Z,1.5,0,0,0,0,0", r"row 2, column 2 \(top\).*whole number.*1\.5"),
        (HEADER + "Z,-1,0,0,0,0,0", "row 2, column 2.*whole number"),
        (HEADER + "Z,1²,0,0,0,0,0", "row 2, column 2.*whole number"),
        (HEADER + "Z,1.000,0,0,0,0,0", "row 2, column 2.*whole number"),
        (HEADER + "Z,1,5,0,0,0,0,0", "row 2: column 8 has no heading"),
        (HEADER + '"Z,6,0,0,0,0,0\nY,5,1,0,0,0,0', "row 2: a quote is open"),
        ("上," + HEADER, "row 1: columns 1 and 3 are both headed top"),
        ("top,bottom,front,back,right\n", "row 1: no column is headed left"),
        ("title\nname,a,b,c,d,e,f\nZ,6,0,0,0,0,0", "a list needs .* first row holds: title$"),
        ("6,0,0,0,0,0", "first row holds: 6,0,0,0,0,0$"),
        ("name,id\nZ,60-00-00", r"row 2, column 2 \(id\).*not an id"),
        ("id," + HEADER + "60x00x00,Z,5,1,0,0,0,0", "row 2.*disagree with its id"),
        (",a,b,c,d,e,f\nZ,6,0,0,0,0,0", "first row holds: ,a,b,c,d,e,f$"),
        ("name,face1,face2,face3,face4,face5\nZ,6,0,0,0,0", "face 1 to face 4, 6, 8"),
        ('[{"faces": [6, 0, 0, 0, 0, 0]}, {"faces": [1, 2]}]', r"row 2.*it has \[1, 2\]"),
        ('// mine\n[{"id": "60x00x00"}]', "not one piece of JSON"),
        (HEADER, "no dice"),
        (HEADER + "A,1,1,1,1,1,1\n\nAE", r"row 4, column 2 \(top\): the cell is empty"),
        (HEADER + "A,1,1,1,1,1,1\nWild", r"row 3, column 2 \(top\): the cell is empty"),
        ("a,e,i,o,u,u\nb,c,d,f,g,h", "first row holds: a,e,i,o,u,u$"),
        (
            ",".join(["Hero", *(f"{run}{n}" for run in ("Move", "Coins") for n in range(1, 7))]),
            "one set of columns .* Hero,Move1,.*Coins6$",
        ),
        (
            ",".join(f"{run} {n}" for run in ("Face", "Side") for n in range(1, 7)),
            "one set of columns",
        ),
        ('{"old": [{"id": "60x00x00"}], "new": [{"id": "11x11x11"}]}', r"lists .*\(old, new\)"),
        ("|---|---|\n| i | ii |\n| 1 | 4 |", r"first row holds: \| i \| ii \|$"),
        ("", "it is empty"),
        (gzip.compress(b"id", mtime=0), "compressed"),
    ],
)
def test_an_ambiguous_file_names_the_place_and_the_cause(contents, cause):
    with pytest.raises(ValueError, match=cause):
        read_dice(saved(contents))


@pytest.mark.parametrize(
    ("sheets", "cause"),
    [
        ([[["id"], ["60x00x00"]]] * 2, "several sheets"),
        ([[ENGLISH, ["Z", "=3+3", 0, 0, 0, 0, 0]]], "row 2, column 2.*=3"),
        ([[ENGLISH, ["Z", True, 0, 0, 0, 0, 0]]], "row 2, column 2.*True"),
        ([[ENGLISH, [datetime.date(2020, 1, 2), 6, 0, 0, 0, 0, 0]]], "store it as text"),
    ],
)
def test_an_ambiguous_workbook(sheets, cause):
    with pytest.raises(ValueError, match=cause):
        read_dice(workbook(*sheets))


def test_limits():
    with zipfile.ZipFile("bomb.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(3 * 10**7))
    pq.write_table(pa.table({"id": ["60x00x00"] * 10_001}), "long.parquet")
    pq.write_table(pa.table({"id": ["x" * 3 * 10**7]}), "wide.parquet", compression="zstd")
    for path, cause in [
        (saved(bytes(10**7 + 1), "large.csv"), "limit of 10 MB"),
        (saved("id\n" + "60x00x00\n" * 10_001, "long.csv"), "limit of 10,000 rows"),
        (saved("id" + "\n" * 10**6, "empty.csv"), "limit of 50,000 rows"),
        ("long.parquet", "limit of 10,000 rows"),
        ("wide.parquet", "limit of 20 MB"),
        ("bomb.xlsx", "limit of 20 MB"),
    ]:
        with pytest.raises(ValueError, match=cause):
            read_dice(path)


def test_a_workbook_without_openpyxl_says_what_to_install(cli, monkeypatch):
    path = workbook([["id"], ["60x00x00"]])
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    monkeypatch.delitem(sys.modules, "dwevo._reader.workbook", raising=False)
    assert 'pip install ".[xlsx]"' in cli("check", path).err
