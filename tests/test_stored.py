"""Values go through JSON whole, and a stranger's data gives a sound value or BadInput."""

import json
import random
from collections import Counter
from copy import deepcopy
from fractions import Fraction
from pathlib import Path

import pytest

import dwevo
from dwevo import Auction, Burst, Die, Distribution, from_dict
from dwevo._pieces.die import without_layout
from dwevo._support.text import spelt

# Two Z lie apart, so that it matters which of them is drawn. A third has another name.
BAG = dwevo.bag(["Z", "P", "Z", "A", Die([6, 0, 0, 0, 0, 0], "壱\x1b"), Die([9, 1, 0, 2, 0, 0])])
GAMES = [
    Burst(3, 9, bag=BAG),
    Burst.draft(target=9, bag=BAG, handful=2, replace=True),
    Burst(target=12, bag=BAG, handful=4, zeros=3, consecutive=False, exceed=False),
    Auction(4, bag=BAG),
    Auction(9, bag=BAG),
    Auction(4, bag=BAG, face_down=True),
]
VALUES = [
    dwevo.die("P"),
    without_layout(Die([0, 1, 1, 12], "d4")),
    BAG,
    dwevo.bag([]),
    dwevo.odds("d6 > 2"),
    dwevo.odds("d2!") * 10**20,
    Distribution({0: 1, 1: 7**9000}),
    Distribution(
        {Fraction(1, 3): 1, "1/3": 2, 1.0: 3, (): 1, (2**60, ("a", 0.1), False): 5, 1e20: 1}
    ),
    dwevo.roll("4d6ro1!!kh3 + 2bag - 0d6 >= d4 # a\tb", random.Random(1)),
    dwevo.roll("*".join(["999999999"] * 40)),
    dwevo.Rolled(3, (dwevo.RolledDie("d6", 3, True, 0),), None, "three"),
    *GAMES,
]
ODD = [None, True, False, 0, 1, 2, 5, -1, 2**70, 0.5, float("nan"), "", "x", "1/0", "1/2", [], {}]


def through_javascript(data):
    """JavaScript has only floats, and writes a whole one without its point."""

    def number(text):
        return (
            int(float(text))
            if float(text).is_integer() and abs(float(text)) < 1e21
            else float(text)
        )

    return json.loads(json.dumps(data, allow_nan=False), parse_int=number, parse_float=number)


def states_of(game, seed):
    return dwevo.play(game, [dwevo.random_play()] * game.players, seed).states


def played_on(state):
    rng = random.Random(1)
    for _ in range(40):
        if not state.is_over:
            state = state.play(rng.choice(state.actions() or [None]), rng)
            yield str(state)


@pytest.mark.parametrize("value", VALUES, ids=lambda value: type(value).__name__)
def test_a_value_comes_back_whole(value):
    data = value.to_dict()
    assert json.loads(json.dumps(data)) == data
    back = from_dict(through_javascript(data))
    assert (back, repr(back), str(back), back.to_dict()) == (value, repr(value), str(value), data)


def test_what_equality_does_not_see_comes_back_too():
    assert from_dict(VALUES[0].to_dict()).mirror.name == "Q"
    with pytest.raises(dwevo.BadInput, match="where each face lies"):
        from_dict(without_layout(VALUES[0]).to_dict()).toss()
    rolled = dwevo.roll("4d6kh3 + P")
    assert from_dict(rolled.to_dict()).format(repr) == rolled.format(repr)


@pytest.mark.parametrize("game", GAMES, ids=range(len(GAMES)))
def test_every_state_comes_back_and_plays_on_alike(game):
    for seed in range(4):
        for state in states_of(game, seed):
            back = from_dict(through_javascript(state.to_dict()))
            assert (back, str(back), repr(back.bag)) == (state, str(state), repr(state.bag))
            assert list(played_on(back)) == list(played_on(state))


def paths(data, path=()):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield *path, key
        if isinstance(data[key], dict | list):
            yield from paths(data[key], (*path, key))


def changed(data, path, rng):
    copy = holder = deepcopy(data)
    for key in path[:-1]:
        holder = holder[key]
    old = holder[path[-1]]
    near = [old + 1, old - 1] if type(old) is int else [old * 2] if type(old) in (list, str) else []
    holder[path[-1]] = rng.choice(rng.choice([ODD, near or ODD]))
    if rng.random() < 0.1:
        del holder[path[-1]]
    return copy


def assert_sound(value):
    assert from_dict(value.to_dict()) == value
    assert "\x1b" not in str(value)
    if isinstance(value, Distribution):
        assert sum(value.values()) == 1
    if isinstance(value, dwevo.BurstState):
        out = [] if value.game.replace else [die for die, _ in value.rolls]
        assert Counter([*value.bag, *out]) <= Counter(value.game.bag)
        assert value.turn_total == sum(face for die, face in value.rolls if face in die.faces)
        assert value.is_over == (0 in value.needs)
    if isinstance(value, dwevo.AuctionState):
        dice = [*value.hands[0], *value.hands[1], value.lot, *value.bag]
        assert Counter(filter(None, dice)) == Counter(value.game.bag)
        assert min(value.chips) >= 0
    if isinstance(value, dwevo.BurstState | dwevo.AuctionState):
        list(played_on(value))


@pytest.mark.parametrize("seed", range(len(GAMES)))
def test_any_field_may_be_changed(seed):
    rng = random.Random(seed)
    states = states_of(GAMES[seed], seed)
    opened = Counter()
    for value in [*VALUES[seed : 11 : len(GAMES)], *rng.sample(states, 3), states[-1]]:
        data = value.to_dict()
        for path in paths(data):
            for _ in range(1 if "dice" in path[1:] else 6):
                try:
                    back = from_dict(changed(data, path, rng))
                except dwevo.BadInput:
                    opened[False] += 1
                else:
                    opened[True] += 1
                    assert_sound(back)
    assert opened[False] > opened[True] > 0


def nested(depth):
    outcome = []
    for _ in range(depth):
        outcome = [outcome]
    return {"outcomes": [{"outcome": outcome, "fraction": "1"}]}


@pytest.mark.parametrize(
    ("value", "change", "cause"),
    [
        (BAG, {"format_version": 2}, "upgrade dwevo"),
        (BAG, {"format": "os.system"}, "is none of"),
        (BAG, {"dice": [BAG[0].to_dict()] * 501}, "at most 500"),
        (BAG, {"dice": [BAG.to_dict()]}, "expected a Die"),
        (GAMES[0].start().roll("P", 3), {"bag": [0, 1, 0, 3, 4, 5]}, "in two places"),
        (GAMES[3].start().draw("P"), {"hands": [[1], []]}, "in two places"),
        (GAMES[3].start().draw("P"), {"price": 4, "player": 1}, "no moves lead"),
        (VALUES[4], nested(5000), "nested too deeply"),
        (
            VALUES[4],
            {"outcomes": [{"outcome": 1, "fraction": "1e999999999"}]},
            "not a whole number",
        ),
        (dwevo.roll("2A"), {"total": 20}, "another total"),
        (dwevo.roll("2A > 5"), {"success": True}, "another result"),
    ],
    ids=range(11),
)
def test_what_is_unsound_is_named(value, change, cause):
    with pytest.raises(dwevo.BadInput, match=cause):
        from_dict(value.to_dict() | change)


@pytest.mark.parametrize(
    "text", ["4d6kh3 + 2bag # x", "d6 > 3", "d2*" + "*".join(["999999999"] * 40)]
)
def test_what_the_commands_print_opens(cli, text):
    printed = cli("roll", text, "--seed", 1, "--json").json
    assert from_dict(printed) == from_dict(printed[0]) == dwevo.roll(text, 1)
    for options in ([], ["--cumulative"]):
        assert from_dict(cli("odds", text, "--json", *options).json) == dwevo.odds(text)
    assert from_dict(cli("roll", "--draw", 2, "--json").json).format(str).count("RolledDie") == 2


def test_version_1_opens():
    """This file is what the first version of each format looks like. It must never change."""
    stored = json.loads(Path(__file__).with_name("values-1.json").read_text())
    assert len({data["format"] for data, _ in stored}) == 8
    for data, printed in stored:
        assert str(from_dict(data)) == printed


def odds_of(fractions):
    rows = [{"outcome": at, "fraction": fraction} for at, fraction in enumerate(fractions)]
    return {"format": "distribution", "format_version": 1, "outcomes": rows}


@pytest.mark.parametrize("lacking", range(6))
def test_a_distribution_that_lacks_a_row_is_refused(lacking):
    data = dwevo.odds("d6").to_dict()
    del data["outcomes"][lacking]
    with pytest.raises(dwevo.BadInput, match="do not add up to 1"):
        from_dict(data)


def test_chances_are_added_as_fractions_are():
    rng = random.Random(1)
    for _ in range(50):
        chances = [Fraction(1, rng.randint(20, 10**700)) for _ in range(rng.randint(0, 15))]
        chances.append(1 - sum(chances))
        assert list(from_dict(odds_of(map(spelt, chances))).values()) == chances


def test_a_number_past_its_limit_is_told_the_limit():
    unrelated = odds_of(f"1/{at}{'0' * 20_000}1" for at in range(1, 50))
    ours = dwevo.Distribution({0: 1, 1: 10**60_000}).to_dict()
    for data in (unrelated, ours):
        with pytest.raises(dwevo.BadInput, match="past the limit of 50,000"):
            from_dict(data)
    at_the_limit = dwevo.Distribution({0: 1, 1: 10**50_000 - 2})
    assert from_dict(at_the_limit.to_dict()) == at_the_limit

    rolled = dwevo.roll("A").to_dict()
    for huge in ("9" * 5000, 10**5000):
        for change in ({"rolls": [[huge, 1]]}, {"faces": [huge]}):
            with pytest.raises(dwevo.BadInput, match="past the limit of 9,007,199,254,740,991"):
                from_dict(rolled | change)


def test_no_command_prints_a_number_that_javascript_would_round(cli):
    counted = cli("enumerate", "--sides", 20, "--total", 200, "--count", "--json").json
    assert counted == {"count": str(dwevo.count_dice(20, 200))}
    assert cli("enumerate", "--count", "--json").json == {"count": 29}
