import csv
import io
from fractions import Fraction

import pytest

import dwevo


@pytest.mark.parametrize(
    ("command", "chance_of_zero"),
    [
        ("odds", "79/174"),
        ("odds Z", "5/6"),
        ("odds Z Z", "25/36"),
        ("odds --draw 2", "107/522"),
        ("odds --draw 2 --replace --bag Z,A", "25/144"),
        ("odds --without Z", "37/84"),
        ("odds --zeros --bag Z", "1/6"),
        ("odds --draw 2 --highest", "107/522"),
        ("odds Z Z --lowest", "35/36"),
        ("odds --draw 2 --throws", "107/522"),
        ("odds Z --against A", "5/6"),
        ("odds --after 1,2,0,1,0", "768055075/1667790144"),
    ],
)
def test_odds(cli, command, chance_of_zero):
    assert cli(*command.split(), "--json").json["outcomes"][0]["fraction"] == chance_of_zero
    assert chance_of_zero in cli(*command.split()).out


def test_one_hand_against_another(cli):
    lead = cli("odds", "--draw", 2, "--against", 2, "--json").json
    assert lead["tie"]["fraction"] == "432661/2367792"


def test_showdown(cli):
    assert "59.06%" in cli("odds", "--draw", 15, "--showdown").out


def test_duel(cli):
    assert cli("duel", "A", "Z", "--json").json["win"]["fraction"] == "5/6"
    assert "A A against Z" in cli("duel", "A,A", "Z").out
    assert cli("duel").out.splitlines()[-1].split()[:2] == ["A", "24"]
    assert len(cli("duel", "--json").json) == 29 * 29
    assert cli("duel", "--circles", 2).out.endswith("118 circles\n")


def test_roll(cli):
    rows = cli("roll", "--draw", 29, "-n", 2, "--seed", 1, "--json").json
    assert [len(set(row["dice"])) for row in rows] == [29, 29]
    assert rows == cli("roll", "--draw", 29, "-n", 2, "--seed", 1, "--json").json
    assert cli("roll", "A", "ß").out == "A: 1  ß: 0  total 1\n"
    assert cli("roll", "--d30", "--bag", "A", "--json").json[0]["d30"][-1] == 1


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("odds --draw 30", "cannot draw 30 dice from a bag of 29"),
        ("odds --draw -1", "from 0 to 1,000, not -1"),
        ("odds --draw 1.5", "invalid int value"),
        ("odds --after 6,6", "cannot all come from different dice"),
        ("odds A --draw 2", "not both"),
        ("odds --bag ,", "no die called ','"),
        ("odds --without Z,Z", "Z is not in the bag"),
        ("duel A", "two sides"),
        ("roll -n 0", "--times must be"),
        ("roll --seed -1", "non-negative"),
        ("roll --d30 --draw 2", "--d30 chooses one die"),
    ],
)
def test_bad_input_is_exit_2(cli, command, cause):
    ran = cli(*command.split())
    assert (ran.code, ran.out) == (2, "")
    assert cause in ran.err


@pytest.mark.parametrize(
    ("words", "mean"),
    [("1,2,3,4,5,6 1,2,3,4,5,6", "7"), ("P 1,2,3,4,5,6", "9/2"), ("1 2 3 4 5 6", "7/2")],
)
def test_a_word_that_lists_a_die_is_that_die(cli, words, mean):
    assert cli("odds", *words.split(), "--json").json["mean"]["fraction"] == mean


def table_of(ran):
    header, *rows = csv.reader(io.StringIO(ran.out))
    return header, [[*row[:-3], *map(float, row[-3:])] for row in rows]


def test_duels_as_csv(cli):
    frame = dwevo.bag().duels().to_pandas()
    assert table_of(cli("duel", "--csv")) == (list(frame), frame.to_numpy().tolist())
    row = ["3P", "Y Z", *map(float, dwevo.duel("3P", ["Y", "Z"]))]
    assert table_of(cli("duel", "3P", "Y,Z", "--csv")) == (list(frame), [row])
    assert cli("duel", "--csv", "--json").code == 2


def test_circles_come_strongest_first_with_their_links(cli):
    rings = dwevo.bag().circles(2)
    links = [[(ring[at - 3], ring[at - 2]) for at in range(3)] for ring in rings]
    duels = [[dwevo.duel(*link) for link in ring] for ring in links]
    strengths = [min(duel.win - duel.lose for duel in ring) for ring in duels]
    assert (strengths[0], strengths) == (Fraction(1, 18), sorted(strengths, reverse=True))

    header, rows = table_of(cli("duel", "--circles", 2, "--csv"))
    assert header == ["circle", "first", "second", "win", "tie", "lose"]
    assert rows == [
        [str(at + 1), *(" ".join(map(str, hand)) for hand in link), *map(float, duel)]
        for at in range(len(rings))
        for link, duel in zip(links[at], duels[at], strict=True)
    ]
    printed = cli("duel", "--circles", 2, "--json").json
    assert [[Fraction(link["win"]["fraction"]) for link in ring] for ring in printed] == [
        [duel.win for duel in ring] for ring in duels
    ]


@pytest.mark.parametrize("side", ["A,B", "p q", "1,6,2,5,3,4", "ae", "3P", "7", "d{1,2}", "2bag"])
def test_a_side_means_the_same_in_python_and_in_the_shell(cli, side):
    printed = cli("duel", side, "Y,Z", "--json").json
    assert tuple(Fraction(part["fraction"]) for part in printed.values()) == dwevo.duel(side, "Y,Z")


@pytest.mark.parametrize(("count", "die"), [(100, "d6!"), (50, "d10!")])
def test_many_exploding_dice_are_not_refused(count, die):
    assert dwevo.odds(f"{count}{die}").mean == count * dwevo.odds(die).mean
