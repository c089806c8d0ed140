"""Building, loading, checking and the guard agree, and the check owes nothing to the writer."""

import errno
import os
import shutil
from pathlib import Path

import pytest

import dwevo
from dwevo._catalogue import building, recomputing, writing
from dwevo._pieces import schema

RELEASED = Path(__file__).parents[1] / "released" / "0f34f9b"
HEAD = "name,top,bottom,front,back,right,left\n"
ALL_30 = "".join(",".join(map(str, [die, *die.faces[::-1]])) + "\n" for die in dwevo.dice(True))


def contents(folder):
    return {file.name: file.read_bytes() for file in Path(folder).iterdir()}


def changed(value):
    if isinstance(value, list):
        return [*value[:-1], changed(value[-1])]
    if isinstance(value, bool):
        return not value
    return value + "1" if isinstance(value, str) else value + 1


@pytest.mark.parametrize("column", [*schema.DWEVO_COLUMNS, *schema.LIST_COLUMNS])
def test_a_fault_in_the_writer_stops_the_build(column, monkeypatch):
    sound = writing.derived_columns

    def faulty(*arguments):
        columns = sound(*arguments)
        columns[column][7] = changed(columns[column][7])
        return columns

    monkeypatch.setattr(writing, "derived_columns", faulty)
    assert (dwevo.build("out").passed, Path("out").exists()) == (False, False)


@pytest.mark.parametrize("member", ["mean", "variance", "symmetries", "is_dwevo"])
def test_the_writer_and_the_check_share_no_arithmetic(member, monkeypatch):
    dwevo.dice()  # The shipped dice are read while all is well.
    monkeypatch.setattr(dwevo.Die, member, 7)
    assert (dwevo.build("out").passed, dwevo.check().passed) == (False, False)


@pytest.mark.parametrize("sides", [4, 6, 8, 10, 12, 20])
def test_the_greatest_rotation_is_that_of_trying_them_all(sides):
    turns = dwevo.solid(sides).rotations
    for faces in dwevo.find_dice(sides, 4)[:, ::-1].tolist():
        turned = [tuple(faces[at] for at in turn) for turn in turns]
        die = dwevo.Die(faces)
        assert (die.faces, die.symmetries) == (max(turned), turned.count(max(turned)))


def test_a_later_version_can_add_a_column(monkeypatch):
    def columns(sides, total):
        return schema.VERSIONS[2].columns(sides, total) | {"most": schema.Column("integer", "")}

    def with_most(derive):
        def derive_more(*arguments):
            found = derive(*arguments)
            return found | {"most": [int(numbers.split("-")[0]) for numbers in found["numbers"]]}

        return derive_more

    third = schema.Version(columns, schema.VERSIONS[2].metadata, True, True)
    monkeypatch.setitem(schema.VERSIONS, 3, third)
    monkeypatch.setattr(writing, "derived_columns", with_most(writing.derived_columns))
    monkeypatch.setattr(recomputing, "catalogue_columns", with_most(recomputing.catalogue_columns))

    shutil.copytree(RELEASED / "d4", "second")
    assert dwevo.build("third", sides=4, total=7).passed
    assert ",most\n" in Path("third/dwevo.csv").read_text()
    for folder in (RELEASED / "catalogue", "second", "third"):
        for name in ("", *schema.TABLES):
            assert dwevo.check(Path(folder, name)).passed
            assert dwevo.load(Path(folder, name)).dice()
    assert dwevo.build("second", sides=4, total=7).passed
    assert contents("second") == contents("third")


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    "text",
    [
        HEAD + ALL_30,
        "My dice\n" + HEAD.upper() + ALL_30,
        "name;id\n" + "".join(f"{die};{die.id}\n" for die in reversed(dwevo.dice(True))),
    ],
    ids=range(3),
)
def test_what_passes_as_a_whole_set_opens(cli, text):
    Path("mine.csv").write_text(text, "cp1252")
    assert dwevo.check("mine.csv", "cp1252").passed
    assert set(dwevo.load("mine.csv", encoding="cp1252").dice()) == set(dwevo.dice())
    for command in ("list", "show Ä", "odds Ä", "puzzle", "page --out p.html", "check"):
        assert cli(*command.split(), "--catalogue", "mine.csv", "--encoding", "cp1252").code == 0


@pytest.mark.parametrize(
    ("old", "new", "cause"), [("ß,0,0,0,0,0,0", "", "lacks the blank"), ("Z,", ",", "has no name")]
)
def test_a_set_that_passes_but_is_no_catalogue_is_not_sent_back_to_check(old, new, cause):
    Path("mine.csv").write_text(HEAD + ALL_30.replace(old, new), "utf-8")
    assert dwevo.check("mine.csv").passed
    with pytest.raises(dwevo.BadInput, match=cause):
        dwevo.load("mine.csv")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_headings_in_capitals_keep_the_family(encoding):
    header, rows = (RELEASED / "family/dwevo.csv").read_text().split("\n", 1)
    Path("mine.csv").write_text(f"{header.upper()}\n{rows}", encoding)
    assert (dwevo.check("mine.csv").passed, dwevo.load("mine.csv").sides) == (True, 8)


@pytest.mark.parametrize("folder", ["catalogue", "family", "d4"])
@pytest.mark.parametrize("name", schema.FILES)
def test_a_missing_file_is_a_fault_which_the_advised_build_mends(cli, folder, name):
    shutil.copytree(RELEASED / folder, "mine")
    Path("mine", name).unlink()
    (fault,) = dwevo.check("mine").faults
    assert cli(*fault.split("`")[1].split()[1:]).code == 0
    assert dwevo.check("mine").passed
    assert dwevo.load("mine") == dwevo.load(RELEASED / folder)


@pytest.mark.parametrize(("folder", "passes"), [("catalogue", True), ("family", False)])
def test_only_the_first_version_may_lack_both_json_files(folder, passes):
    shutil.copytree(RELEASED / folder, "mine", ignore=shutil.ignore_patterns("*.json"))
    assert dwevo.check("mine").passed == passes
    assert dwevo.check("mine/dwevo.parquet").passed


def test_strict_checks_the_copy_too(cli):
    dwevo.build("copy")
    file = Path("copy/dwevo.csv")
    file.write_bytes(file.read_bytes().replace(b"5.0", b"5.5"))
    for options in ([], ["--strict"]):
        ran = cli("check", "--catalogue", "copy", *options)
        assert (ran.code, "variance is '5.5'" in ran.out) == (1, True)


@pytest.mark.parametrize("files_that_fit", range(4))
def test_a_full_disk_changes_no_file(cli, monkeypatch, files_that_fit):
    dwevo.build("mine")
    before = contents("mine")
    room = [None] * files_that_fit

    def fill_the_disk(_):
        if not room:
            raise OSError(errno.ENOSPC, "No space left on device")
        room.pop()

    monkeypatch.setattr(os, "fsync", fill_the_disk)
    Path("fix.csv").write_text("id,name\n60x00x00,Zed\n")
    assert cli("build", "--names", "fix.csv", "--out", "mine").code == 2
    assert contents("mine") == before


def test_no_build_gets_in_while_another_enumerates(cli, monkeypatch):
    find_dice = building.find_dice
    meanwhile = []

    def slowly(sides, total):
        meanwhile.append(cli("build", "--sides", 4, "--out", "new").err)
        return find_dice(sides, total)

    monkeypatch.setattr(building, "find_dice", slowly)
    assert dwevo.build("new", sides=8, force=True).passed
    assert ["in use by another dwevo" in said for said in meanwhile] == [True]


def test_a_family_with_too_many_cells_is_refused():
    with pytest.raises(dwevo.BadInput, match="limit of 6,500,000 cells"):
        dwevo.build("out", sides=4, total=143)


@pytest.mark.parametrize(
    ("name", "encoding", "is_refused"),
    [("?", "ascii", True), ("?", "utf-8-sig", True), ("?型", "cp932", True), ("Fu?", "ascii", True),
     ("Why?", "utf-8-sig", False), ("A", "cp932", True)],
)  # fmt: skip
def test_a_letter_that_plain_csv_lost(cli, name, encoding, is_refused):
    Path("names.csv").write_text(f"id,name\n40x10x10,{name}\n", encoding)
    ran = cli("build", "--names", "names.csv", "--encoding", encoding, "--out", "mine")
    said = " ".join((ran.out + ran.err).split())
    assert (ran.code != 0, '"CSV UTF-8"' in said) == (is_refused, is_refused)


def test_a_catalogue_that_has_a_question_mark_opens():
    Path("mine.csv").write_text(HEAD + ALL_30.replace("Ä", "?"), "utf-8")
    assert dwevo.load("mine.csv").die("?").id == "40x10x10"


def test_a_family_too_large_for_a_bag_is_asked_by_its_kinds(cli):
    dwevo.build("d10", sides=10)
    kinds = dwevo.load("d10").kinds
    assert (len(kinds), sum(map(len, kinds))) == (42, 9302)
    assert dwevo.load(dwevo.catalogue_path()).kinds == dwevo.bag().kinds

    family = ["--catalogue", "d10"]
    rows = {line.split()[0]: line.split()[1:] for line in cli("duel", *family).out.splitlines()}
    duel = dwevo.duel(kinds[1][0], kinds[-1][0])
    assert int(rows["91"][-1]) == 100 * (duel.win - duel.lose)
    assert len(cli("duel", *family, "--json").json) == 42 * 42
    assert "5221  >  4411  >  3331" in cli("duel", *family, "--circles", 1).out
    assert [cli("plot", kind, *family).code for kind in ("faces", "duels")] == [0, 0]


def test_too_many_nets_for_one_picture_are_refused(cli):
    dwevo.build("cubes", total=8)
    assert "`dwevo nets" in cli("plot", "set", "--catalogue", "cubes").err
