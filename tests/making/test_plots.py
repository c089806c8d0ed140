from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from matplotlib.figure import Figure

import dwevo

SMALL = list("ZMDEA")


@pytest.fixture
def ax():
    ax = Figure().add_subplot()
    yield ax
    assert ax.get_xlabel()
    assert ax.get_ylabel()


def test_face_counts(ax):
    assert dwevo.bag().plot(ax) is ax
    assert [bar.get_height() for bar in ax.patches] == [79, 48, 27, 12, 5, 2, 1]


def test_a_distribution(ax):
    dwevo.die("Z").distribution.plot(ax)
    bars = [(bar.get_center()[0], bar.get_height()) for bar in ax.patches]
    assert np.array(bars) == pytest.approx(np.array([(0, 500 / 6), (6, 100 / 6)]))


def test_who_beats_whom(ax):
    dwevo.bag(["A", "Z"]).plot_duels(ax)
    assert [label.get_text() for label in ax.get_yticklabels()] == ["Z", "A"]
    assert ax.images[0].get_array()[1, 0] == pytest.approx(400 / 6)


@pytest.mark.parametrize("replace", [False, True])
def test_the_boundary_is_where_the_strategy_starts_to_bank(ax, replace):
    game = dwevo.Burst.draft(target=10, bag=[(0, 0, 1, 2, 3, 4)] * 4, replace=replace)
    best = dwevo.solve(game)
    cells = best.plot(ax).images[0].get_array()
    assert 0 < cells.count() < cells.size
    for (mine, theirs), least in np.ndenumerate(cells.filled(np.nan)):
        least = game.goal - mine if np.isnan(least) else least
        moves = [best(game.start((mine, theirs)).roll(game.bag[0], face)) for face in (1, 2, 3, 4)]
        assert moves == ["bank" if face >= least else "roll" for face in (1, 2, 3, 4)]


def test_the_auction_by_chips(ax):
    values = dict(dwevo.solve(dwevo.Auction(face_down=True)).plot(ax).lines[0].get_xydata())
    assert (len(values), values[10], values[30]) == pytest.approx((60, 40.94479, 59.05521))


@pytest.mark.parametrize(
    "plot",
    [
        "set",
        "faces",
        "odds --draw 3",
        "odds Z 99.0x0.0x0.0",
        "odds --draw 3 --throws",
        "odds --draw 4 --highest 2",
        "duels",
        "boundary --target 5",
        "auction",
    ],
)
def test_the_command(cli, plot):
    assert cli("plot", *plot.split(), "--out", "plot.svg").code == 0
    picture = Path("plot.svg").read_text("utf-8")
    assert ('<g id="text_1"' in picture, "<text" in picture) == (True, False)


def test_a_bag_file_is_read_once(cli):
    Path("mine.csv").write_text("My dice\nname,id\nwild,60x00x00\n")
    assert cli("plot", "duels", "--bag", "mine.csv").err.count("row 1: skipped") == 1


@pytest.mark.parametrize("change", [int, str])
def test_two_distributions_stand_side_by_side(change):
    ax = Figure().add_subplot()
    dwevo.odds("d2").map(change).plot(ax, label="_a $coin$")
    dwevo.odds("d2 + 1").map(change).plot(ax)
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["_a $coin$", "2"]
    bars = sorted((bar.get_x(), bar.get_width(), bar.get_facecolor()) for bar in ax.patches)
    assert all(a[0] + a[1] <= b[0] + 1e-9 for a, b in pairwise(bars))
    assert len({colour for *_, colour in bars}) == 2
    ax.clear()
    assert len(dwevo.odds("d4").plot(ax).patches) == 4


@pytest.mark.parametrize(
    ("show", "heights"),
    [("chance", [25, 50, 25]), ("at_least", [100, 75, 25]), ("at_most", [25, 75, 100])],
)
def test_lines_and_cumulative_curves(ax, show, heights):
    dwevo.odds("2d2").plot(ax, kind="line", show=show, color="black", lw=3)
    (line,) = ax.lines
    assert line.get_xydata().T.tolist() == [[2, 3, 4], heights]
    assert (line.get_color(), line.get_linewidth()) == ("black", 3)


def test_thin_tails_are_left_off_unless_the_caller_has_set_limits(ax):
    total = dwevo.odds("10d6")
    low, high = total.plot(ax).get_xlim()
    assert (np.ceil(low), np.floor(high)) == (total.quantile(0.001), total.quantile(0.999))
    ax.set_xlim(0, 70)
    assert dwevo.odds("d6").plot(ax).get_xlim() == (0, 70)


def test_the_callers_labels_and_curves_stay(ax):
    ax.set(xlabel="damage", title="Mine")
    ax.plot([0, 20], [5, 5], label="target")
    dwevo.odds("d4").plot(ax, "sword")
    dwevo.odds("d6").plot(ax, "axe", kind="line")
    assert (ax.get_xlabel(), ax.get_title(), ax.get_xlim()[1] >= 20) == ("damage", "Mine", True)
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["target", "sword", "axe"]
    with pytest.raises(dwevo.BadInput, match="colr"):
        dwevo.odds("d8").plot(ax, colr="red")
    assert len(ax.patches) == 4


@pytest.mark.parametrize(("inches", "numbers"), [(10, 12), (2, 0)])
def test_numbers_stand_over_the_bars_only_where_they_have_room(inches, numbers):
    ax = dwevo.odds("d12").plot(Figure((inches, 3)).add_subplot())
    assert len(ax.texts) == numbers


def test_a_second_bag_stands_beside_the_first(ax):
    dwevo.bag(["A"]).plot(ax)
    dwevo.bag(["A", "A"]).plot(ax, label="two")
    first, second = ax.patches
    assert (first.get_height(), second.get_height()) == (6, 12)
    assert first.get_x() + first.get_width() <= second.get_x() + 1e-9


def test_the_command_draws_lines_for_three_series(cli, monkeypatch):
    saved = []
    monkeypatch.setattr("dwevo._drawing.figures.save", lambda pages, _: saved.extend(pages))
    cli("plot", "odds", "2d2", "--versus", "d4", "--versus", "d3", "--cumulative")
    cli("plot", "odds", "2d2", "--versus", "d4")
    three, two = (figure.axes[0] for figure in saved)
    assert (len(three.lines), len(three.patches), len(two.lines)) == (3, 0, 0)
    assert three.lines[0].get_ydata().tolist() == [100, 75, 25]


@pytest.mark.parametrize("expressions", [("7bag", "7Z"), ("7Z", "7bag"), ("7Z", "7Z + 3")])
def test_lines_share_one_grid_of_outcomes(expressions):
    ax = Figure().add_subplot()
    for expression in expressions:
        dwevo.odds(expression).plot(ax, kind="line")
    for expression, line in zip(expressions, ax.lines, strict=True):
        heights = np.interp([3, 6, 9], *line.get_data())
        chances = [100 * float(dwevo.odds(expression)[outcome]) for outcome in (3, 6, 9)]
        assert list(heights) == pytest.approx(chances)
