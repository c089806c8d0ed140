"""Dice notation, against plain enumeration of every roll."""

import pickle
import random
import re
from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from pathlib import Path

import pytest
from matplotlib.figure import Figure
from scipy.stats import chisquare

import dwevo
from dwevo import BadInput, Distribution, odds, roll

BAG = dwevo.bag(list("ZMDA"))
FACES = {"d4": (1, 2, 3, 4), "P": dwevo.die("P").faces, "d{-2,0,0}": (-2, 0, 0), "bag": None}


def random_terms(rng):
    for _ in range(rng.randint(1, 2)):
        times = rng.randint(0, 2)
        keep = rng.choice([("", times), ("kh", rng.randint(0, times)), ("kl", times // 2)])
        yield rng.choice("+-"), times, rng.choice(list(FACES)), *keep


def by_brute_force(terms):
    totals, kinds = Counter(), [die for _, times, die, *_ in terms for _ in range(times)]
    for drawn in map(iter, permutations(BAG, kinds.count("bag"))):
        for faces in map(iter, product(*[FACES[die] or next(drawn).faces for die in kinds])):
            total = 0
            for sign, times, _, end, keep in terms:
                hand = sorted((next(faces) for _ in range(times)), reverse=end == "kh")
                total += int(f"{sign}1") * sum(hand[:keep])
            totals[total] += 1
    return Distribution(totals)


@pytest.mark.parametrize("seed", range(40))
def test_odds_match_brute_force_and_rolls_follow_them(seed):
    rng = random.Random(seed)
    terms = list(random_terms(rng))
    text = " ".join(f"{s} {n}{die} {end and end + str(keep)}" for s, n, die, end, keep in terms)
    chances = odds(text, bag=BAG)
    assert chances == by_brute_force(terms)
    rolled = Counter(roll(text, rng, bag=BAG).total for _ in range(300))
    assert rolled.keys() <= chances.keys()
    expected = [300 * float(chance) for chance in chances.values()]
    assert len(chances) == 1 or chisquare([rolled[x] for x in chances], expected).pvalue > 1e-4


def test_known_values():
    assert odds("4d6kh3").mean == Fraction(15869, 1296)
    assert odds("2bag kh - 2bag kh >= 1")[True] == Fraction(5511977, 14206752)
    assert odds("4bag kh2") == dwevo.bag().highest(4, keep=2)
    tests = ["<7", "<=7", "=7", "==7", ">=7", ">7", "> -1"]
    assert [36 * odds(f"2d6{test}")[True] for test in tests] == [15, 21, 6, 6, 21, 15, 36]


@pytest.mark.parametrize(
    "forms",
    [
        ["3P", "3dP", "3 d p", "３ｐ", "3 30x20x10", "3d30x20x10", "p+P+30x20x10"],
        ["3dD", "D + D + D", "3d{2,2,1,1,0,0}"],
        ["2K kh", "2Kkh1", "2dK KH 1"],
        ["2d6 - 1", "２Ｄ６ー１", "-1 + 2 d 6"],
        ["Ä + ß", "ae+SS", "A\u0308"],
        ["2d4x2110", "2d{0,1,1,2}"],
        ["4d6kh3", "4d6k3", "4d6dl1", "4d6 dl", "4d6kh3 # strength"],
        ["d%", "1d100"],
        ["1d20+-5", "1d20 - 5", "-(5 - d20)", "--d20-+5"],
        ["d6*2/3", "d6×2÷3", "(d6 * 2) / (1 + 2)"],
        ["P", "30×20×10"],
        ["2d6r1", "2d6rr1", "2d6r<2", "2d{2,3,4,5,6}"],
        ["3d6!", "3d6!!", "3d6!6", "3d6!>5"],
    ],
)
def test_forms_that_mean_the_same(forms):
    assert len(set(map(odds, forms))) == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4dF", r"4F .*4d\{-1,0,1\}"),
        ("d66", "1d66 for a die with 66 sides"),
        ("2d66", r"2d\{10,20,30,40,50,60\} \+ 2d6.*1d66\+1d66"),
        ("2D>=7", "2d6 for ordinary dice, or 2dD for the die D"),
        ("P + 3 d kh", "3dD"),
        ("4d6-L", "4d6kh3 .* 4d6-1L"),
        ("2d20 + 1 - h", "4d6kl3 .* 4d6-1H"),
        ("2d6 ~ 2", r'character 5 of "2d6 \[here\]~ 2"; try'),
        ("PK", "may be more dice"),
        ("A E", "is needed"),
        ("D P", "is needed"),
        ("1 0d6", "a die is needed"),
        ("d6²", "is needed"),
        ("3cat", "no die called 'cat'"),
        ("4d6kh5", "no more can be kept"),
        ("d6 > 2 > 1", "only one comparison"),
        ("(d6", "never closed"),
        ("d6)", "never opened"),
        ("(d6 > 2) * 3", "cannot stand in brackets"),
        ("(" * 200 + "d6" + ")" * 200, "at most 50 deep"),
        ("d6 / d4", "a divisor has no dice"),
        ("d6 / (2 - 2)", "divides by 0"),
        ("4d6kh3ro1", "in the order reroll, explode"),
        ("4d6ro1ro2", "once each"),
        ("10d10!kh5", "!!kh5"),
        ("3d6!>=10", r"\(3d6!\)>=10"),
        ("A!", "every face of A would explode"),
        ("3bag!", "every face of A would explode"),
        ("2d6r7", "no face can meet"),
        ("2d6r<7", "for ever"),
        ("d1000r<1000", "over 100 throws"),
        ("5d10cs>7", "count>=8"),
        ("5d10cf1", "cs and cf"),
        ("4d6d1", "4d6dl1"),
        ("4d6s", "sorts"),
        ("4d6min3", "min and max"),
        ("max(d6,d8)", "2d20kh"),
        ("{2d6,d8}kh1", "braces"),
        ("3d6!p", "penetrate"),
        ("2d6[fire]", "# fire"),
        ("5B10", "BCDice"),
        ("d6 != 3", "unequal"),
        ("2 + 1d20!=1", 'unequal.*"1d20!1"'),
        ("4d6k>3", '"4d6kh > 3"'),
        ("4d6ro1 k <= 2", '"4d6ro1kh <= 2"'),
        ("d100!>1", "more than 300 times"),
        ("1D6+3/2U", "U after a divisor .* BCDice"),
        ("d6/2P", "a divisor has no dice"),
        *[
            (text, "^[+].* is needed")
            for text in ("(2+3)d6", "2d6 d8", "2d6d8", "(d6)s", "2d6 S", "d6[")
        ],
        ("d0", "from 1 to 1,000,000 sides"),
        ("600d6 + 600d6", "at most 1,000 dice"),
        ("20bag + 10bag", "bag of 29"),
        ("1+" * 300, "at most 500 characters"),
        ("\x1b[2J", r"\\x1b"),
    ],
)
def test_a_mistake_is_pointed_at(text, cause):
    for use in (odds, roll):
        with pytest.raises(BadInput, match=cause):
            use(text)


@pytest.mark.parametrize(
    "text", ["d6 + 999d1000", "500d6 * 500d6", "d10000 * d10000", "d100000!", "bag*" * 9 + "bag"]
)
def test_too_much_work_is_refused(text):
    with pytest.raises(BadInput, match="past the limit"):
        odds(text)
    assert roll(text).total >= 0


def test_the_command_pays_for_printing_from_the_same_budget(cli):
    assert "showing the 900,000 outcomes" in cli("odds", "d900000").err


def test_a_long_table_is_laid_out_like_a_short_one(monkeypatch):
    chances = odds("d20*d20 - 50")
    usual = str(chances)
    monkeypatch.setattr("dwevo._support.text._MANY_ROWS", 3)
    assert str(chances) == usual


def test_a_fraction_that_is_too_long_to_read_gives_way_to_a_decimal(cli):
    printed = cli("odds", "3d6!").out
    assert printed.splitlines()[-1] == "mean about 12.6, variance about 31.92"
    assert ("1/216" in printed, max(map(len, printed.splitlines())) < 80) == (True, True)
    assert "about 7.05910e-779" in str(odds("1000d6"))


@pytest.mark.parametrize("command", ["odds", "odds --csv", "odds --cumulative", "plot odds"])
def test_numbers_past_the_floats(cli, command):
    assert cli(*command.split(), "d6*" + "*".join(["999999999"] * 40)).code == 0


@pytest.mark.parametrize(
    ("text", "zeros"), [("d6!", [6, 12]), ("10Z", []), ("d{0,2,4,12}", [6, 10])]
)
def test_a_line_drops_to_zero_at_each_impossible_step(text, zeros):
    (line,) = odds(text).plot(Figure().add_subplot(), kind="line").lines
    assert [x for x, y in line.get_xydata() if y == 0 and x < 13] == zeros


def test_any_text_gives_an_answer_or_bad_input():
    rng, answered = random.Random(1), 0
    pieces = [
        *"dddd+++--  {},x.=<>kPßä²٣()*/!r%#\0\ud800",
        "count",
        "ro",
        "dl",
        "bag",
        "kh",
        "kl",
        "9" * 12,
        "30x20x10",
        *"012366",
    ]
    for _ in range(6000):
        text = "".join(rng.choices(pieces, k=rng.randint(0, 6)))
        try:
            total, chances = roll(text, rng).total, odds(text)
        except BadInput:
            continue
        assert total in chances or isinstance(next(iter(chances)), bool), text
        answered += 1
    assert answered > 200


def test_a_roll_shows_its_dice():
    rolled = roll("3bag kl2 - d4 + 2 > 0", random.Random(1))
    assert str(rolled) == "3bag kl2 [E: 2, Ö: 2; dropped S: 3] - d4 [4] + 2 = 2 (> 0: success)"
    assert [die.kept for die in rolled.dice].count(False) == 1
    assert {pickle.loads(pickle.dumps(rolled))} == {rolled}
    assert roll("9d6", 1) == roll("9d6", 1) != roll("9d6", 2)


def test_a_bags_own_names_come_first():
    Path("mine.csv").write_text("name,id\nbig-one,60x00x00\nA,33x00x00\n")
    for bag in ("mine.csv", Path("mine.csv"), dwevo.read_dice("mine.csv")):
        assert odds("2big-one - a + 2bag", bag=bag) == odds("3Z - R + R")


def test_the_commands_take_an_expression(cli):
    assert cli("odds", "2d6", "+", "1", "--json").json["mean"]["fraction"] == "8"
    assert (
        cli("odds", "1bag", "--bag", "A,Z", "--without", "Z", "--json").json["variance"]["value"]
        == 0
    )
    rolls = cli("roll", "4d6kh3", "-n", 2, "--seed", 1, "--json").json
    assert [sum(sorted(one["faces"])[1:]) - one["total"] for one in rolls] == [0, 0]
    assert "leave out --draw" in cli("odds", "2d6", "--draw", 2).err
    assert cli("odds", "d2", "--csv", "--cumulative").out.splitlines() == [
        "outcome,probability,numerator,denominator,at_least,at_most",
        "1,0.5,1,2,1.0,0.5",
        "2,0.5,1,2,0.5,1.0",
    ]


@pytest.mark.parametrize(
    ("text", "printed", "means"),
    [
        ("2dD", "2dD", "D + D"),
        ("D", "D", "1d{2,2,1,1,0,0}"),
        ("P-L", "L", "P - 30x11x10"),
        ("d6-L", "L", "d6 - 30x11x10"),
        ("4d6-1L", "1L", "4d6 - 30x11x10"),
        ("4d6-dH", "dH", "4d6 - 22x20x00"),
        ("1d66", "1d66", "1d{" + ",".join(map(str, range(1, 67))) + "}"),
    ],
)
def test_our_own_spelling_of_what_is_ambiguous_prints_so(text, printed, means):
    assert odds(text) == odds(means)
    assert printed in str(roll(text, 1)).split()


@pytest.mark.parametrize("die", FACES)
@pytest.mark.parametrize(("end", "keep"), [("", 2), ("kh", 1), ("kl", 1), ("kh", 2), ("kl", 0)])
@pytest.mark.parametrize("sign", "+-")
@pytest.mark.parametrize("others", [[], [("-", 1, "bag", "", 1)]])
def test_every_kind_of_term_keeps_its_sign(others, sign, end, keep, die):
    terms = [(sign, 2, die, end, keep), *others]
    text = " ".join(f"{s} {n}{die} {end and end + str(keep)}" for s, n, die, end, keep in terms)
    chances = odds(text, bag=BAG)
    assert chances == by_brute_force(terms)
    assert {roll(text, seed, bag=BAG).total for seed in range(9)} <= chances.keys()


@pytest.mark.parametrize(
    ("symbols", "holding"),
    [
        ("< ＜", [1]),
        ("<= ≤ ≦ ＜＝", [1, 2]),
        ("= == ＝", [2]),
        (">= ≥ ≧ ＞＝", [2, 3, 4]),
        ("> ＞", [3, 4]),
    ],
)
def test_every_spelling_of_a_comparison(symbols, holding):
    for symbol in symbols.split():
        assert odds(f"d4 {symbol} 2")[True] == Fraction(len(holding), 4)
        assert [n for n in range(1, 5) if roll(f"{n} {symbol} 2").success] == holding


@pytest.mark.parametrize("minus", "-−–ー－")
def test_every_spelling_of_a_minus(minus):
    assert roll(f"5 {minus} 2").total == 3


def test_each_rolled_die_says_where_it_belongs():
    rolled = roll("2A kh - 3 + d1 - 1bag", bag=[dwevo.Die((2,) * 6, "two")])
    assert [(die.name, die.face, die.kept, die.term) for die in rolled.dice] == [
        ("A", 1, True, 0),
        ("A", 1, False, 0),
        ("d1", 1, True, 2),
        ("two", 2, True, 3),
    ]


@pytest.mark.parametrize(
    "text", ["4dF", "2d66", "2d{1", "2d{1 2}", "2d6 >", "d6 > 1 > 1", "2d6 ~", "3?"]
)
def test_advice_survives_a_shell(text):
    with pytest.raises(BadInput) as refusal:
        odds(text)
    advice = str(refusal.value).partition("; try ")[2]
    unquoted = re.sub('"[^"]*"', "", advice)
    assert advice
    assert not set(unquoted) & set("{}<>*!#()")


def test_a_number_takes_its_turn_in_the_stream():
    rng = random.Random(1)
    expected = [rng.choice(faces) for faces in [[3], range(1, 21), [5], range(1, 7)]]
    rolled = roll("3 + d20 + 5 + d6 >= 7", shared := random.Random(1))
    assert [die.face for die in rolled.dice] == expected[1::2]
    assert shared.getstate() == rng.getstate()


def test_a_bot_can_rebuild_the_line():
    rolled = roll("(4d6ro1kh3 - P) * 2 >= d4 # strength", random.Random(2))
    shown = rolled.format(lambda die: "kept" if die.kept else "dropped")
    assert re.fullmatch(r"\(4d6ro1kh3 \[.*\] - P \[kept\]\) \* 2 = \d+ \(>= d4 .*# strength", shown)
    assert (shown.count("kept"), shown.count("dropped")) == (5, 1)
    assert rolled.comment == "strength"
    assert [die.id for die in rolled.dice] == [None] * 4 + ["30x20x10", None]
    assert all(len(die.rolls) == 1 + (die.rolls[0] == 1) for die in rolled.dice[:4])
    assert pickle.loads(pickle.dumps(rolled)).format(repr) == rolled.format(repr)


def test_a_comment_cannot_drive_a_terminal():
    assert "\x1b" not in str(roll("d6 # \x1b[2J"))


def test_the_shell_takes_a_term_with_a_minus(cli):
    assert cli("roll", "1d20", "-1d4", "--seed", 1).out == f"{roll('1d20 - 1d4', 1)}\n"
    assert cli("odds", "-1d4", "--json").json["mean"]["fraction"] == "-5/2"


def test_every_roll_has_one_json_form(cli):
    asked = [["2bag"], ["--draw", 2], ["--d30"]]
    assert len({tuple(cli("roll", *words, "--json").json[0]) for words in asked}) == 1


def test_a_duel_takes_expressions(cli):
    assert dwevo.duel("3P", "3Z") == dwevo.duel(["P"] * 3, ["Z"] * 3)
    assert dwevo.duel("3bag", "2bag").win == odds("3bag > 2bag")[True]
    assert f"{float(dwevo.duel('3P', '3Z').win):.2%}" in cli("duel", "3P", "3Z").out
    with pytest.raises(BadInput, match="cannot be a comparison"):
        dwevo.duel("d6 > 2", "P")
