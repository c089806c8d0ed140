import re
import struct
import sys
from collections import Counter, defaultdict
from html import unescape
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.figure import Figure

import dwevo
from dwevo import Die
from dwevo._drawing import figures

SVG = "{http://www.w3.org/2000/svg}"
MM_PER_POINT = 25.4 / 72


def shapes_in(path):
    """The points of each shape in an SVG file, in millimetres, by role."""
    shapes = defaultdict(list)
    for group in ElementTree.parse(path).iter(f"{SVG}g"):
        role = group.get("id", "").partition("-")[0]
        if (outline := group.find(f"{SVG}path")) is not None:
            numbers = re.findall(r"-?[0-9.]+", outline.get("d"))
            shapes[role].append(np.array(numbers, float).reshape(-1, 2) * MM_PER_POINT)
    return shapes


def texts_in(path):
    """Text is drawn as outlines, and matplotlib puts each line of it in a comment beside them."""
    comments = re.findall(r"<!-- (.*) -->", Path(path).read_text("utf-8"))
    return [unescape(comment) for comment in comments]


def middle(points):
    return (points.min(axis=0) + points.max(axis=0)) / 2


def pips_on(face, shapes):
    return sum(
        abs(middle(pip) - middle(face)).max() < np.ptp(face[:, 0]) / 2 for pip in shapes["pip"]
    )


def fold(shapes):
    """Fold one drawn net along its fold lines, away from the viewer, so the print ends up outside.

    Returns the die, and how many times each edge of the cube is joined by a fold or a tab.
    """
    side = np.ptp(shapes["face"][0][:, 0])

    def cell(point):
        return tuple(np.round(2 * (point - middle(shapes["face"][0])) / side).astype(int))

    pips = {cell(middle(face)): pips_on(face, shapes) for face in shapes["face"]}
    folds = {cell(middle(line)) for line in shapes["fold"]}
    tabs = {cell(middle(tab[[0, 3]])) for tab in shapes["tab"]}
    # For each square: where its print faces, and where the page's right and down now point.
    # The viewer stands at -y with z up, and so has +x on their right.
    frames = {(0, 0): np.array([(0, -1, 0), (1, 0, 0), (0, 0, -1)])}
    joins, pending = Counter(), [(0, 0)]
    for x, y in pending:
        out, right, down = frames[x, y]
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            toward, edge, beyond = (
                dx * right + dy * down,
                (x + dx, y + dy),
                (x + 2 * dx, y + 2 * dy),
            )
            if edge in folds and beyond not in frames and (beyond in pips or edge in tabs):
                joins[tuple(out + toward)] += 1
                if beyond in pips:
                    frames[beyond] = np.array(
                        [toward, -dx * out if dx else right, -dy * out if dy else down]
                    )
                    pending.append(beyond)
    showing = {tuple(frame[0]): pips[square] for square, frame in frames.items()}
    order = [(0, 0, 1), (0, 0, -1), (0, -1, 0), (0, 1, 0), (1, 0, 0), (-1, 0, 0)]
    return Die([showing[direction] for direction in order]), joins


@pytest.mark.parametrize("die", [*dwevo.dice(zero=True), Die((1, 6, 2, 5, 3, 4))], ids=str)
def test_a_drawn_net_folds_into_its_die(die):
    folded, joins = fold(shapes_in(*dwevo.write_nets("net.svg", die)))
    assert folded == die
    assert list(joins.values()) == [1] * 12


@pytest.mark.parametrize("name", "PQÖÜ")
def test_a_net_printed_in_reverse_would_fold_into_the_partner(name):
    shapes = shapes_in(*dwevo.write_nets("net.svg", name))
    flipped = {role: [points * (-1, 1) for points in group] for role, group in shapes.items()}
    assert fold(flipped)[0] == dwevo.die(name).mirror != dwevo.die(name)


@pytest.mark.parametrize(
    ("paper", "page"), [("a4", (210, 297)), ("letter", (215.9, 279.4)), ("both", (210, 279.4))]
)
@pytest.mark.parametrize("size", [8, 16.5, 44])
def test_sizes_are_true_and_everything_fits(paper, page, size):
    files = dwevo.write_nets("nets.svg", list("ABC"), paper=paper, size=size)
    root, shapes = ElementTree.parse(files[0]).getroot(), shapes_in(files[0])
    assert [
        float(root.get(side)[:-2]) * MM_PER_POINT for side in ("width", "height")
    ] == pytest.approx(page)
    assert np.ptp(shapes["face"], axis=1) == pytest.approx(size, abs=1e-4)
    assert np.ptp(shapes["ruler"][0][:, 0]) == pytest.approx(100)
    cut = np.vstack(shapes["cut"])
    assert 9.99 < cut.min() < cut[:, 0].max() < page[0] - 9.99
    assert cut[:, 1].max() < shapes["ruler"][0][0, 1] - 10
    assert sum(len(shapes_in(file)["cut"]) for file in files) == 3


def test_stickers_are_in_face_order_and_fit_a_16_mm_cube():
    shapes = shapes_in(*dwevo.write_nets("stickers.svg", "Q", stickers=True))
    faces = sorted(shapes["face"], key=lambda face: face[0, 0])
    assert tuple(pips_on(face, shapes) for face in faces) == dwevo.die("Q").faces
    assert np.ptp(faces, axis=1) == pytest.approx(14, abs=1e-4)


def test_the_command_writes_each_format(cli):
    assert cli("nets", "--out", "all.pdf", "--json").json == {"files": ["all.pdf"]}
    assert len(re.findall(rb"/Type /Page\b", Path("all.pdf").read_bytes())) == 5
    assert cli("nets", "P,Q", "ae", "--out", "some.png", "--numerals").code == 0
    assert struct.unpack(">II", Path("some.png").read_bytes()[16:24]) == (2480, 3507)


def test_names_stay_text():
    names = ["<b>x</b>", "$x^2$", "a&b-->", "</text>"]
    dwevo.write_nets("nets.svg", [Die((10, 6, 2, 5, 3, 4), name) for name in [*names, "\x1b"]])
    tags = {part.tag.removeprefix(SVG) for part in ElementTree.parse("nets.svg").iter()}
    assert not tags & {"b", "text"}
    drawn = {text.replace("- -", "--") for text in texts_in("nets.svg")}
    assert {*names, "\\x1b", "10"} <= drawn


@pytest.mark.parametrize("name", ["nets", "stickers", "key", "nets-ja", "stickers-ja", "key-ja"])
def test_the_ready_made_sheets_fit_both_a4_and_letter(name):
    contents = (Path(__file__).parents[2] / f"docs/make/{name}.pdf").read_bytes()
    pages = re.findall(rb"/MediaBox \[ 0 0 ([0-9.]+)\s+([0-9.]+)\s*\]", contents)
    sizes = np.array(pages, float) * MM_PER_POINT
    assert sizes.max(axis=0) == pytest.approx((210, 279.4))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--out nets.docx", ".pdf, .svg or .png"),
        ("--out n.pdf --size 99", "8 to 44 mm"),
        ("--out n.pdf --size nan", "8 to 44 mm"),
        ("--out n.pdf AA", "no die"),
    ],
)
def test_bad_input_writes_nothing(cli, options, cause):
    ran = cli("nets", *options.split())
    assert (ran.code, list(Path().iterdir())) == (2, [])
    assert cause in ran.err


@pytest.mark.parametrize("command", ["nets --out n.pdf", "plot faces"])
def test_without_matplotlib_a_command_says_what_to_install(cli, monkeypatch, command):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    assert 'pip install ".[plot]"' in cli(*command.split()).err


@pytest.mark.parametrize("stickers", [False, True])
def test_cuts_folds_and_ink_have_their_own_groups_and_colours(stickers):
    root = ElementTree.parse(*dwevo.write_nets("sheet.svg", "P", stickers=stickers))
    groups = {g.get("id"): ElementTree.tostring(g).decode() for g in root.iter(f"{SVG}g")}
    strokes = {name: set(re.findall(r"stroke: (#\w+)", text)) for name, text in groups.items()}
    assert (strokes["cutting"], strokes["folding"]) == (
        {"#ff0000"},
        set() if stickers else {"#0000ff"},
    )
    assert not strokes["ink"] & {"#ff0000", "#0000ff"}
    assert "pip-" in groups["ink"]


def test_a_sticker_has_a_letter_only_if_asked():
    def letters(**options):
        dwevo.write_nets("s.svg", Die((6, 0, 0, 0, 0, 0), "mine"), stickers=True, **options)
        return texts_in("s.svg").count("mine")

    assert (letters(), letters(letters=True)) == (0, 1)


def test_japanese_needs_a_font(cli, monkeypatch):
    if figures.drawable("前", ""):
        dwevo.write_nets("s.svg", "P", stickers=True, language="ja")
        assert "鏡像" in Path("s.svg").read_text("utf-8")
    monkeypatch.setattr(figures, "_fonts", lambda: {"DejaVu Sans": set(range(256))})
    for command in ("nets", "key"):
        assert "can draw Japanese" in cli(command, "--language", "ja", "--out", "j.pdf").err
    assert not Path("j.pdf").exists()


def test_a_die_plots_its_net_and_a_pose_its_three_faces():
    def spots_by_side(ax):
        sides = [patch.get_path() for patch in ax.patches if patch.get_gid() == "side"]
        spots = [middle(p.get_path().vertices) for p in ax.patches if p.get_gid() == "spot"]
        assert ax.yaxis_inverted()
        return {tuple(middle(s.vertices)): sum(map(s.contains_point, spots)) for s in sides}

    net = spots_by_side(dwevo.die("P").plot(Figure().add_subplot()))
    assert [net[at] for at in ((1.5, 0.5), (1.5, 1.5), (2.5, 1.5))] == [3, 2, 1]
    cube = spots_by_side(dwevo.Pose((4, 0, 5, 0, 6, 0)).plot(Figure().add_subplot()))
    assert [cube[at] for at in sorted(cube)] == [5, 4, 6]  # From the left: front, top, right.


def test_an_arrangement_shows_each_dies_top_front_and_right():
    box = dwevo.Arrangement({(0, 0, 0): dwevo.Pose((4, 1, 5, 2, 6, 3))})
    patches = box.plot(Figure().add_subplot()).patches
    sides = [patch.get_path() for patch in patches if patch.get_gid() == "side"]
    spots = [middle(p.get_path().vertices) for p in patches if p.get_gid() == "spot"]
    sides.sort(key=lambda side: middle(side.vertices)[0])
    assert [sum(map(side.contains_point, spots)) for side in sides] == [5, 4, 6]
