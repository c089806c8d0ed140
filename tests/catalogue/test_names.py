"""A build changes no name unless it is told to, and correcting our letters breaks nothing."""

import shutil
from pathlib import Path

import pytest

import dwevo
from dwevo._catalogue import letters
from dwevo._pieces.schema import TABLES

SHIPPED = dwevo.catalogue_path().parent
Z = "60x00x00"


def renamed(name, folder="mine", **options):
    Path("fix.csv").write_text(f"id,name\n{Z},{name}\n")
    return dwevo.build(folder, "fix.csv", **options)


def replace(file, old, new):
    text = Path(file).read_text("utf-8")
    assert old in text
    Path(file).write_text(text.replace(old, new), "utf-8")


def contents(folder):
    return {file.name: file.read_bytes() for file in Path(folder).iterdir()}


@pytest.mark.parametrize("force", [False, True])
@pytest.mark.parametrize("survivors", [TABLES, *zip(TABLES)])
def test_a_folder_keeps_its_names_and_their_owner(force, survivors):
    renamed("Zed", letters_by="the club")
    before = contents("mine")
    for name in set(TABLES) - set(survivors):
        Path("mine", name).write_bytes(before[name][:20])
    report = dwevo.build("mine", force=force)
    assert (contents("mine"), "Changed" in " ".join(report.notes)) == (before, False)


def test_a_list_that_equals_our_letters_makes_them_ours_again():
    renamed("Zed")
    report = dwevo.build("mine", dwevo.catalogue_path())
    assert report.notes[0] == f"Changed: {Z} was Zed, now Z."
    assert contents("mine")["dwevo.json"] == (SHIPPED / "dwevo.json").read_bytes()
    renamed("Z", letters_by="the authors")
    assert "the authors" in dwevo.load("mine").letters


@pytest.mark.parametrize(("way_out", "name"), [("--force", "Z"), ("--names fix.csv", "Wild")])
def test_tables_that_disagree_are_refused_and_each_change_is_printed(cli, way_out, name):
    dwevo.build("mine")
    replace("mine/dwevo.csv", ",Z,Z,", ",Zed,Z,")
    before = contents("mine")
    ran = cli("build", "--out", "mine")
    assert (ran.code, contents("mine")) == (2, before)
    assert 0 < ran.err.index("--names") < ran.err.index("--force")

    Path("fix.csv").write_text(f"id,name\n{Z},Wild\n")
    assert f"{Z} was Zed, now {name}" in cli("build", "--out", "mine", *way_out.split()).out
    assert (dwevo.load("mine").die(Z).name, dwevo.check("mine").passed) == (name, True)


@pytest.fixture
def clone(monkeypatch):
    """The working folder, as a clone whose names.csv has A and Z swapped."""
    shutil.copytree(SHIPPED, "catalogue")
    Path("dwevo").mkdir()
    Path("dwevo/__init__.pyi").touch()
    dwevo.build("earlier")
    swapped = Path("catalogue/names.csv").read_text("utf-8").translate(str.maketrans("AZ,", "ZA;"))
    Path("catalogue/names.csv").write_text(swapped, "utf-8-sig")  # As Excel may save it.
    monkeypatch.setattr(letters, "data_path", lambda name: Path("catalogue", name))


def test_in_a_clone_the_list_is_the_source(cli, clone):
    ran = cli("build")
    assert (ran.code, f"{Z} was Z, now A" in ran.out) == (0, True)
    catalogue = dwevo.load("catalogue")
    assert (catalogue.die("A").id, "provisional" in catalogue.letters) == (Z, True)
    assert "run.py regenerate" in cli("build", "--names", "earlier/dwevo.csv").err

    replace("catalogue/dwevo.csv", ",B,B,", ",Bee,B,")
    assert "edit names.csv" in cli("build").err


@pytest.mark.parametrize("name", ["", *TABLES])
def test_earlier_letters_get_a_note_and_are_kept(clone, name):
    report = dwevo.check(Path("earlier", name))
    assert (report.passed, f"{Z}) is A there" in report.notes[-1]) == (True, True)
    assert not dwevo.check(Path("earlier", name), strict=True).passed
    assert dwevo.load(Path("earlier", name)).die("Z").id == Z
    assert not any(written for _, written in dwevo.build("earlier").files)


def test_our_letters_follow_an_edit_in_a_running_program(clone):
    assert not dwevo.check("earlier", strict=True).passed
    shutil.copy(SHIPPED / "names.csv", "catalogue")
    assert dwevo.check("earlier", strict=True).passed


@pytest.mark.parametrize("name", ["dwevo.json", "datapackage.json"])
def test_files_that_credit_different_owners_are_a_fault(name):
    renamed("Zed", letters_by="the club")
    replace(f"mine/{name}", "the club", "the school")
    assert dwevo.check(f"mine/{name}").passed
    (fault,) = dwevo.check("mine").faults
    assert fault.startswith(f"{name} agrees")
