import shutil

import pytest

import dwevo
from scripts.analysis import __main__ as analysis
from scripts.analysis import matchups

GAME = dwevo.Burst(target=14, bag=list("ZMDEABJT"))
GAMES = 200_000


@pytest.mark.parametrize(("hold", "strategy"), [(3, dwevo.hold_at(3)), (None, dwevo.random_play())])
def test_a_rule_wins_as_often_as_it_does_in_simulation(hold, strategy, monkeypatch):
    low, high = matchups.Matchups(GAME).against_optimal(lambda mine, theirs: hold)
    best = dwevo.solve(GAME)
    first = dwevo.simulate(GAME, [strategy, best], GAMES, rng=1).win_rates[0]
    second = dwevo.simulate(GAME, [best, strategy], GAMES, rng=2).win_rates[1]
    assert high == pytest.approx(low, abs=1e-6)
    assert (first + second) / 2 == pytest.approx(low, abs=4 * 0.5 / (2 * GAMES) ** 0.5)

    monkeypatch.setattr(matchups, "_FLOOR", 1e-3)
    monkeypatch.setenv("DWEVO_CACHE", "another")
    rough_low, rough_high = matchups.Matchups(GAME).against_optimal(lambda mine, theirs: hold)
    assert rough_low < low <= high < rough_high


def test_the_length_of_a_game_matches_simulation():
    simulated = dwevo.simulate(GAME, [dwevo.hold_at(3)] * 2, GAMES, rng=1).mean_length
    assert matchups.Matchups(GAME).mean_turns(3) == pytest.approx(simulated, rel=0.01)


@pytest.mark.parametrize("table", ["first-player", "chips", "openings", "prices", "lead", "worth"])
def test_the_quick_tables_in_the_docs_are_current(table, tmp_path, monkeypatch):
    page = analysis.DOCS / "analysis.md"
    shutil.copy(page, tmp_path)
    monkeypatch.setattr(analysis, "DOCS", tmp_path)
    analysis.rewrite(table)
    assert (tmp_path / "analysis.md").read_text("utf-8") == page.read_text("utf-8")
