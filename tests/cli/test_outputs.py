"""We replace only what we wrote, and only if nobody has changed it since."""

import os
from pathlib import Path

import pytest

import dwevo
from dwevo._support import text

COMMANDS = [
    "nets P --out f.pdf", "nets P --out f.svg", "key --out f.pdf", "models P --out f.3mf",
    "plot faces --out f.png", "puzzle tower --out f.png", "page --out f.html",
]  # fmt: skip


def everything():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def sheets(dice, **options):
    return [file.name for file in dwevo.write_nets("p.svg", list(dice), size=44, **options)]


@pytest.mark.parametrize("command", COMMANDS)
def test_only_an_unchanged_file_of_ours_is_replaced(cli, command, monkeypatch, tmp_path_factory):
    words = command.split()
    file = Path(words[-1])

    def assert_refused():
        before = everything()
        ran = cli(*words)
        assert (ran.code, "--force" in ran.err, everything()) == (2, True, before)

    file.write_text("thesis")
    assert_refused()
    assert cli(*words, "--force").code == 0
    monkeypatch.setenv("DWEVO_CACHE", str(tmp_path_factory.mktemp("a colleague's")))
    written = file.stat().st_ino
    assert (cli(*words).code, file.stat().st_ino) == (0, written)
    file.write_bytes(file.read_bytes() + b" ")
    assert_refused()


def test_where_no_record_can_be_kept_other_contents_are_refused(monkeypatch):
    dwevo.write_models("recorded.stl", "A")
    dwevo.write_models("recorded.stl", "Z")
    Path("file").touch()
    monkeypatch.setenv("DWEVO_CACHE", "file/cache")
    dwevo.write_models("f.stl", "A")
    with pytest.raises(dwevo.BadInput, match="force=True"):
        dwevo.write_models("f.stl", "Z")


def test_a_copy_of_ours_is_somebody_elses():
    dwevo.write_models("f.stl", "A")
    Path("f.stl").rename("kept.stl")
    with pytest.raises(dwevo.BadInput, match="not a file that dwevo wrote"):
        dwevo.write_models("kept.stl", "Z")


def test_a_shorter_set_removes_the_sheets_of_the_longer_one():
    assert sheets("ABCD") == ["p.svg", "p-2.svg", "p-3.svg", "p-4.svg"]
    Path("p-3.svg").unlink()
    Path("p-2024.svg").write_text("a photograph")
    dwevo.write_nets("p-5.svg", "Z")
    assert sheets("A") == ["p.svg"]
    assert sorted(everything()) == ["p-2024.svg", "p-5.svg", "p.svg"]


@pytest.mark.parametrize("force", [False, True])
@pytest.mark.parametrize("name", ["p-3.svg", "p-4.svg"])
def test_a_further_sheet_that_is_not_as_we_wrote_it_stops_the_set(name, force):
    sheets("ABC")
    Path(name).write_text("coloured in")
    before = everything()
    with pytest.raises(dwevo.BadInput, match=f"^{name} would pass for part of this set"):
        sheets("Z", force=force)
    assert everything() == before


def test_a_set_is_written_whole_or_not_at_all(monkeypatch):
    sheets("AB")
    before = everything()
    outcomes = iter([None, OSError(28, "full")])

    def fill_the_disk(_):
        if error := next(outcomes):
            raise error

    monkeypatch.setattr(os, "fsync", fill_the_disk)
    with pytest.raises(OSError, match="p-2"):
        sheets("YZ")
    assert everything() == before


@pytest.mark.parametrize("other", ["--bag A,Y --target 4", "--bag A,Z --target 3"])
def test_a_table_of_another_or_a_longer_game_is_kept(cli, other):
    def solve(rules, *options):
        return cli("solve", "burst", *rules.split(), "--out", "t.parquet", *options).code

    Path("t.parquet").write_text("thesis")
    assert (solve("--bag A,Z --target 2"), solve("--bag A,Z --target 2", "--force")) == (2, 0)
    assert [solve("--bag A,Z --target 4") for _ in range(2)] == [0, 0]
    assert (solve(other), solve(other, "--force")) == (2, 0)


@pytest.mark.parametrize(
    ("path", "typed"),
    [
        (r"C:\R&D\game.log", r'"C:\R&D\game.log"'),
        (r"C:\ゲーム\game.log", r"C:\ゲーム\game.log"),
        ("a (1);b^\\", '"a (1);b^\\\\"'),
    ],
)
def test_advice_for_windows_quotes_whatever_is_not_plain(monkeypatch, path, typed):
    with monkeypatch.context() as patch:
        patch.setattr(os, "name", "nt")
        word = text.shell_word(path)
    assert word == typed


def test_no_value_prints_an_escape_character():
    die = dwevo.Die([6, 0, 0, 0, 0, 0], "\x1b[31mred")
    bag = dwevo.Bag([die, dwevo.die("A")])
    with pytest.raises(dwevo.BadInput) as refusal:
        bag.without(die, die)
    values = [
        die, bag, bag.duels(), refusal.value, dwevo.roll("2bag", bag=bag),
        dwevo.Burst(bag=bag).start().roll(die, 6), dwevo.Auction(bag=bag).start().draw(die),
        dwevo.Auction(bag=bag).start().draw(die).bid(0),
    ]  # fmt: skip
    for value in values:
        assert ("\x1b" in str(value), "\\x1b" in str(value)) == (False, True), repr(value)
