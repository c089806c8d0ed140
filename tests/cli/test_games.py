import json
import os
import shlex
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import dwevo
from dwevo._cli.games import chance_text
from dwevo._games import log
from dwevo._games.burst import rules, store


def test_simulate(cli):
    command = ["simulate", "burst", "--players", "hold:5,random", "--games", 5000, "--seed", 1]
    expected = dwevo.simulate(dwevo.Burst(), [dwevo.hold_at(5), dwevo.random_play()], 5000, rng=1)
    printed = cli(*command, "--json").json
    assert printed["wins"] == list(expected.wins)
    assert set(printed) == {
        *("strategies", "games", "wins", "draws", "unfinished", "win_rates", "mean_length"),
        *("rolls", "turns", "bursts", "points", "bust_rate", "points_per_turn"),
    }
    assert "95% interval" in cli(*command).out
    assert "mean price" in cli("simulate", "auction").out
    rivals = ["--players", "upto:1,share:1.5,random", "--games", 100, "--round-robin", "--json"]
    assert len(cli("simulate", "auction", *rivals).json["matches"]) == 6


def test_solve(cli):
    ran = cli("solve", "burst", "--bag", "Z,M,D,E,A", "--target", 9, "--out", "values.parquet")
    assert "Player 1 wins 59.68% (exact)" in ran.out
    assert pq.read_table("values.parquet").num_rows == 100
    assert cli("solve", "auction", "--face-down", "--json").json["best_openings"]["any die"][0] == 2
    assert "proven to lie from 58.21% to 58.33%" in cli("solve", "auction").out


def test_bounds_too_small_to_show_are_said_once(cli):
    assert cli("advise", "auction", "--die", "Y").out.count("<0.01% (proven)") == 1


def test_solve_regenerates_the_shipped_tables(cli, monkeypatch):
    games = {
        name: dwevo.Burst(**rules.VARIANTS[variant]) for name, variant in store.SHIPPED.items()
    }
    for variant in store.SHIPPED.values():
        monkeypatch.setitem(rules.VARIANTS, variant, rules.VARIANTS[variant] | {"target": 2})
    assert cli("solve").code == 0
    for name, game in games.items():
        cells = store.read_values(Path("catalogue", name), game)
        assert len(cells) == 9
        assert cells[3, 3] == pytest.approx(store.known_values(game)[3, 3], abs=1e-10)


def test_advise_burst(cli):
    by_needs = cli("advise", "burst", "--needs", "10,5", "--rolls", "1,2,0,1,0", "--json").json
    assert (
        by_needs
        == cli("advise", "burst", "--scores", "41,46", "--rolls", "1 2 0 1 0", "--json").json
    )
    assert "counts by its probability" in by_needs["notes"][0]
    named = cli("advise", "burst", "--rolls", "Z:6,M:3,Y:0").out
    assert named.startswith("Bank.")
    assert "probability" not in named
    assert "not allowed" in cli("advise", "burst", "--rolls", "1").out


def test_advise_auction(cli):
    advice = cli("advise", "auction", "--face-down", "--json").json
    assert (advice["best"], len(advice["actions"])) == (2, 31)
    assert cli(
        "advise", "auction", "--face-down", "--mine", 3, "--theirs", 3, "--bid", 9
    ).out.startswith("Drop.")
    assert (
        "bounds" in cli("advise", "auction", "--die", "Z", "--mine", "A", "--stacks", "28,30").out
    )


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("simulate burst --players hold:5", "players must be a whole number from 2"),
        ("simulate burst --players hold:x,random", "no strategy 'hold:x'"),
        ("simulate auction --players hold:5,random", "for the other game"),
        ("simulate burst --bag ß", "nobody can win"),
        ("advise burst --scores 51,0", "a score that has not yet won"),
        ("advise burst --needs 0,5", "a need must be"),
        ("advise burst --rolls 0,0", "these rolls burst"),
        ("advise burst --rolls M:5", "M has no 5"),
        ("advise auction", "name the die on offer"),
        ("advise auction --die Z --bid 30", "ends the sale at once"),
        ("play", "say which game"),
        ("play burst --players human,nobody", "no strategy 'nobody'"),
        ("play auction --players human", "each of 2 seats"),
    ],
)
def test_bad_input_is_exit_2(cli, command, cause):
    ran = cli(*command.split())
    assert (ran.code, ran.out) == (2, "")
    assert cause in ran.err


TABLE = ["play", "burst", "--table", "--target", 5]


def test_a_table_game_with_mistakes_hints_and_undo(cli):
    typed = "what\nM 5\nb\nM 3\n?\nZ 6\nundo\nZ 0\nhint\nb\nA 1\nZ 0\nY 0\nr 3\nz 0\nbank\n"
    ran = cli(*TABLE, typed=typed)
    for words in [
        "Not accepted: M has no 5",
        "before the first roll",
        "2 zeros in a row burst",
        "Taken back: roll Z 6",
        "The next roll bursts: 43.83% (71/162)",
        "(exact)",
        "Burst!",
        "Player 1 wins.",
    ]:
        assert words in ran.out
    assert cli(*TABLE, "--json", typed=typed).json["scores"] == [6, 0]


def test_a_table_auction_in_which_dice_are_named_like_requests(cli):
    typed = "u\n1\n2\nundo\nd\nq\n0\nh\n9\n3\nd\n4 3 / 2\n4 3 2 /\n\n"
    ran = cli("play", "auction", "--table", "--bag", "U,Q,H", "--chips", 4, "--json", typed=typed)
    assert (ran.json["hands"], ran.json["sums"]) == ([["U", "Q", "H"], []], [9, 0])
    assert "own stack of 3" in ran.err


@pytest.mark.parametrize(
    ("game", "answers"),
    [
        ("burst --target 9", "b\nr\n" * 99),
        ("auction", "d\n1\n" * 99),
        ("auction --face-down", "d\n1\n" * 99),
    ],
)
def test_a_resumed_game_goes_as_it_would_have_gone(cli, game, answers):
    command = ["play", *game.split(), "--players", "human,random", "--seed", 3, "--json"]
    whole = cli(*command, typed=answers).json
    assert whole["is_over"]
    assert not cli(*command, "--save", "game.log", typed=answers[:4]).json["is_over"]
    assert (
        cli("play", game.split()[0], "--resume", "game.log", "--json", typed=answers).json == whole
    )
    assert "wins" in cli("play", "--resume", "game.log").out
    assert "exists" in cli(*command, "--save", "game.log").err


def test_the_optimal_player_plays_both_games(cli):
    for game in ("burst --target 8", "auction --bag Z,M,D,E,A"):
        assert " wins." in cli("play", *game.split(), "--players", "optimal,random").out


def test_ctrl_c_keeps_the_game(cli, monkeypatch):
    answers = iter(["M 3", "Z 0"])

    def interrupted():
        for answer in answers:
            return answer
        raise KeyboardInterrupt

    monkeypatch.setattr("builtins.input", interrupted)
    assert cli(*TABLE, "--save", "game.log").code == 130
    moves = Path("game.log").read_text().splitlines()[1:]
    assert [json.loads(move) for move in moves] == [["roll", "M", 3], ["roll", "Z", 0]]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:-5], "move 3"),
        (
            lambda text: text.replace('"Z", 0]\n', '"Z", 1]\n'),
            'move 2, ["roll", "Z", 1]: Z has no 1',
        ),
        (lambda text: text.replace('["bank"]', '["start"]'), "move 3"),
        (lambda text: text.replace('"format_version": 1', '"format_version": 3'), "upgrade"),
        (lambda text: text.replace('"zeros"', '"noughts"'), "'zeros' is missing"),
        (lambda text: "", "not a dwevo game log"),
    ],
)
def test_a_damaged_log_is_refused_where_it_goes_wrong(cli, damage, cause):
    cli(*TABLE, "--save", "game.log", typed="M 3\nZ 0\nb\n")
    log = Path("game.log")
    log.write_text(damaged := damage(log.read_text()))
    ran = cli("play", "--resume", log)
    assert (ran.code, log.read_text()) == (2, damaged)
    assert cause in ran.err


def test_head_starts(cli):
    wins = cli("simulate", "burst", "--scores", "0,50", "--games", 200, "--seed", 1, "--json")
    assert wins.json["wins"][1] > 190
    assert (
        cli("simulate", "auction", "--stacks", "1,60", "--games", 9, "--json").json["splits"][0]
        == 9
    )
    cli(*TABLE, "--scores", "0,4", "--save", "game.log", typed="M 3\nZ 0\nb\n")
    assert cli("play", "--resume", "game.log", "--json").json["scores"] == [3, 4]
    assert '"format_version": 2' in Path("game.log").read_text()


def test_one_key_rolls_on_until_there_is_a_choice(cli):
    out = cli("play", "burst", "--players", "human,human", "--seed", 1, typed="r\n" * 30).out
    positions = [text for text in out.split("This turn: ")[1:] if not text.startswith("no rolls")]
    assert positions
    assert all("[b]ank" in text for text in positions)


def test_the_screen_says_when_the_opponent_is_the_quick_one(cli):
    assert "quick" not in cli("play", "burst", "--variant", "rescue1", "--target", 5).out
    out = cli("play", "burst", "--players", "optimal,optimal,human", "--seed", 1, typed="h\n").out
    assert ("Player 2 (quick) draws" in out, "an estimate" in out) == (True, True)


def test_a_long_solve_starts_with_the_quick_answer(cli, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(store, "run_saving", interrupted)
    command = ["advise", "burst", "--needs", "10,5,7,12", "--rolls", "1,2,0,1,0"]
    ran = cli(*command)
    assert (ran.code, ran.out) == (130, "")
    assert all(words in ran.err for words in ("quick answer: roll about 35.0", "minutes"))
    assert "12.42%" in cli(*command, "--quick").out


def test_bounds_are_rounded_outward():
    bound = dwevo.Chance(0.583, 0.582195, 0.5832000001, "bound")
    assert "from 58.21% to 58.33%" in chance_text(bound)
    assert "low=0.582195, high=0.583201" in repr(bound)
    assert "from 50.00% to 50.01%" in chance_text(dwevo.Chance(0.50002, 0.50001, 0.50003, "bound"))


def test_at_a_table_a_dies_numbers_will_do(cli):
    ran = cli(*TABLE, "--json", typed="321 3\n3-2-1-0-0-0 1\n6 0 0 0 0 0 6\n600000 0\n")
    assert ran.json["moves"] == [["roll", "M", 3], ["roll", "N", 1], ["roll", "Z", 6]]
    assert "already out" in ran.err
    assert cli("play", "auction", "--table", "--json", typed="2211\n").json["moves"] == [
        ["draw", "D"]
    ]


def test_saving_writes_each_move_once(cli, monkeypatch):
    whole_saves = []
    save = log.GameLog.save
    monkeypatch.setattr(log.GameLog, "save", lambda *given: whole_saves.append(save(*given)))
    ran = cli("play", "burst", "--players", "hold:5,hold:5", "--save", "game.log", "--json")
    assert len(whole_saves) == 1
    assert log.read_log("game.log").moves == ran.json["moves"]


@pytest.mark.skipif(os.name == "nt", reason="this splits the advice as a POSIX shell does")
def test_the_command_to_resume_survives_a_shell(cli):
    stopped = cli("play", "burst", "--table", "--save", "Ann's game.log", typed="M 3\n").out
    command = shlex.split(stopped.partition("Go on with: dwevo ")[2])
    assert cli(*command, "--json").json["moves"] == [["roll", "M", 3]]
