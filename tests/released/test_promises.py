"""What was written or stored with a release keeps working. Each folder here is one release."""

import json
import pickle
import re
import shutil
from collections.abc import Sequence
from operator import attrgetter
from pathlib import Path

import pandas as pd
import pytest

import dwevo
from dwevo._cli import parser
from dwevo._games.burst import store
from tests.released import record

RELEASES = [path.parent for path in Path(__file__).parent.glob("*/interface.json")]


@pytest.fixture(autouse=True, params=RELEASES, ids=lambda folder: folder.name)
def release(request, own_folders):
    shutil.copytree(request.param, ".", dirs_exist_ok=True)


def releases_with(name):
    """Run a test only for the releases that stored this file."""
    folders = [folder for folder in RELEASES if (folder / name).exists()]
    assert folders
    return pytest.mark.parametrize("release", folders, indirect=True, ids=attrgetter("name"))


def recorded(name):
    return Path(name).read_text("utf-8")


def as_released(text):
    """Take out of a repr the fields that rolls have gained since."""
    return re.sub(r", rolls=\(-?\d+,\), id=[^)]+|, comment=''", "", text)


@releases_with("seeded.json")
def test_seeds_give_what_they_gave(cli):
    then = json.loads(recorded("seeded.json"))
    printed = {command: cli(*command.split()).out for command in record.SEEDED_COMMANDS}
    now = record.seeded() | printed
    for question in then.keys() & {"roll", "roll by random.Random"}:
        now[question] = list(map(as_released, now[question]))
        then[question] = list(map(as_released, then[question]))

    # The JSON of a roll has more keys now, and the same values under the old ones.
    (old_roll,) = json.loads(then.pop("roll --seed 1 --json"))
    (new_roll,) = json.loads(now["roll --seed 1 --json"])
    assert {key: new_roll[key] for key in old_roll} == old_roll
    assert {question: now[question] for question in then} == then


@releases_with("parts.json")
def test_a_listing_is_cut_where_it_was():
    then = json.loads(recorded("parts.json"))
    assert record.part_starts() == then
    assert min(map(len, then.values())) > 1


@releases_with("head-start.log")
def test_games_with_a_head_start_resume(cli):
    assert '"format_version": 2' in recorded("head-start.log")
    assert cli("play", "--resume", "head-start.log", "--json").json["scores"] == [3, 2]
    assert cli("play", "--resume", "stacks.log", "--json").json["chips"] == [27, 30]


def test_every_name_argument_and_flag_is_still_there():
    then = json.loads(Path("interface.json").read_text())
    for method in (Sequence.count, Sequence.index):  # What a release inherits goes unrecorded.
        name = f"Bag.{method.__name__}"
        then[name] = then[name] or record.parameters(method)
    now = record.names() | record.flags(parser())
    assert len(then) > 150
    for name, promised in then.items():
        promised = [parameter for parameter in promised if not parameter.startswith("_")]
        assert set(promised) <= set(now[name]), name
        if not name.startswith("dwevo"):
            in_order = [p for p in promised if "KEYWORD_ONLY" not in p and "VAR_KEYWORD" not in p]
            assert now[name][: len(in_order)] == in_order, name
            added = {p for p in set(now[name]) - set(promised) if not p.startswith("_")}
            assert all(" = " in p or "VAR_" in p for p in added), name


def test_the_catalogue_opens(cli):
    catalogue = dwevo.load("catalogue")
    assert [(die.name, die) for die in catalogue.dice()] == [
        (f"甲{number}", die) for number, die in enumerate(dwevo.dice())
    ]
    assert "the-club" in catalogue.letters
    assert cli("check", "catalogue").code == 0


@releases_with("family.csv")
def test_the_catalogue_of_another_family_opens():
    for name in ("", "dwevo.parquet", "dwevo.csv", "dwevo.json"):
        assert dwevo.load(Path("family", name)).die("wild").id == "d8x30000000"
        assert dwevo.check(Path("family", name)).passed
    rebuilt = dwevo.build("family", "family.csv", sides=8, total=3)
    assert [was_written for _, was_written in rebuilt.files] == [False] * 4


@releases_with("learned.json")
def test_the_learned_player_plays_as_it_did():
    then = json.loads(recorded("learned.json"))
    player = pickle.loads(Path("learned.pickle").read_bytes())
    assert list(record.moves_against_a_holder(player).values()) == list(then.values())
    assert len(player.to_pandas()) == len(player.table)


def test_the_burst_values_open():
    game = dwevo.Burst(target=9, bag=record.SMALL)
    cells, best = store.read_values("values.parquet", game), dwevo.solve(game)
    assert len(cells) == 100
    for needs, cell in cells.items():
        assert cell[:2] == pytest.approx(best.value(game.start([10 - need for need in needs])))


def test_the_listing_resumes(cli):
    assert cli("enumerate", "--sides", 8, "--out", "listing", "--json").json["new_parts"] == 0
    assert pd.read_parquet("listing").to_numpy().tolist() == dwevo.find_dice(8).tolist()


@pytest.mark.slow
def test_the_games_resume(cli):
    burst = cli("play", "--resume", "burst.log", "--json", typed="Y 0\nb\n").json
    assert (burst["scores"], len(burst["moves"])) == ([3, 4], 6)
    auction = cli("play", "--resume", "auction.log", "--json", typed="d\n").json
    assert (auction["chips"], auction["hands"]) == ([28, 29], [["Z"], ["A"]])


def test_the_pickles_open_whole():
    then, now = pickle.loads(Path("values.pickle").read_bytes()), record.values()
    if report := then.pop("report", None):  # A new check may say more, or say it otherwise.
        assert (type(report), len(report.checks), report.passed) == (dwevo.Report, 5, True)
        assert report.notes[0].startswith(("Read names.csv as utf-8.", "These names differ"))
    if rolled := then.pop("rolled", None):  # It did not keep the ids of its dice.
        assert as_released(repr(rolled)) == as_released(repr(now["rolled"]))
        assert [die.rolls for die in rolled.dice] == [die.rolls for die in now["rolled"].dice]
    for name, value in then.items():
        assert (type(value), repr(value)) == (type(now[name]), repr(now[name]))
        assert value == now[name] or isinstance(value, dwevo.BadInput)
    if "pose" in then:
        assert (then["pose"].die.name, then["noted list"].notes) == ("P", ("a note",))
        assert then["duels"]["a", "Z"] == dwevo.duel("A", "Z")
    if "puzzles" in then:
        assert then["puzzles"]["tower"].faults(then["arrangement"]) == ()
        assert then["puzzles"]["cube"].count() == 288
    assert then["die"].mirror.name == "Q"
    assert (then["chance"].low, then["chance"].kind) == (0.4, "bound")
    assert then["dice list"].encoding == "utf-8"
    assert then["catalogue"].to_arrow().equals(now["catalogue"].to_arrow())
    assert then["bag"].total(3) == then["distribution"]
    assert then["burst state"].bank().scores == (4, 5)
    assert then["auction state"].drop().chips == (2, 3)
    assert then["burst solution"].advise(then["burst state"]) == pytest.approx(
        now["burst solution"].advise(now["burst state"])
    )


@releases_with("values.json")
def test_the_values_in_json_open_whole():
    then, now = json.loads(recorded("values.json")), record.values()
    assert len({data["format"] for data in then.values()}) == 8
    for name, data in then.items():
        opened = dwevo.from_dict(data)
        assert (opened, repr(opened)) == (now[name], repr(now[name]))


def test_the_pickles_open_in_a_fresh_interpreter(python):
    program = "import pickle; print(pickle.load(open('values.pickle', 'rb'))['die'])"
    printed, errors = python("-c", program).communicate()
    assert (printed.split(), errors) == ([b"P"], b"")


def test_new_pickles_do_not_depend_on_the_layout():
    for name, value in record.values().items():
        # A puzzle's rules are functions, which a pickle can only name.
        assert b"dwevo._" not in pickle.dumps(value) or name == "puzzles", name
    classes = [value for name in dwevo.__all__ if type(value := getattr(dwevo, name)) is type]
    assert {kind.__module__ for kind in classes} == {"dwevo"}
