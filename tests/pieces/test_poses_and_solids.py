import pickle
from collections import Counter
from xml.etree import ElementTree

import numpy as np
import pytest

import dwevo
from dwevo import Die, Pose

D8 = Die((2, 1, 1, 1, 1, 1, 1, 0))


def test_tips_and_spins_move_the_faces_as_named():
    pose = Pose(range(6))
    top, bottom, front, back, right, left = range(6)
    assert (pose.top, pose.bottom, pose.front, pose.back, pose.right, pose.left) == pose.faces
    assert pose.tip("right").faces == (left, right, front, back, top, bottom)
    assert pose.tip("front").faces == (back, front, top, bottom, right, left)
    assert pose.spin().faces == (top, bottom, left, right, front, back)
    assert pose.tip("left").tip("right") == pose.tip("back").tip("front") == pose != pose.spin()
    with pytest.raises(ValueError, match="front, back, right, left"):
        pose.tip("top")


@pytest.mark.parametrize("die", dwevo.dice(zero=True), ids=str)
def test_the_poses_are_what_tipping_reaches(die):
    reached = [die.poses[0]]
    for pose in reached:
        reached += {pose.tip("right"), pose.spin()} - set(reached)
    assert (set(reached), len(die.poses)) == (set(die.poses), 24 // die.symmetries)
    assert reached[0].faces == die.faces
    assert {pickle.loads(pickle.dumps(pose)).die.name for pose in reached} == {die.name}


def test_a_toss_is_fair():
    rng, die = np.random.default_rng(1), dwevo.die("P")
    seen = Counter(die.toss(rng) for _ in range(24_000))
    assert list(seen.values()) == pytest.approx([1000] * 24, abs=130)


@pytest.mark.parametrize("sides", [4, 6, 8, 10, 12, 20])
def test_a_die_of_any_solid(sides):
    rows = dwevo.find_dice(sides, 4).tolist()
    dice = [Die(row) for row in rows]
    assert [list(die.faces) for die in dice] == rows
    assert len({frozenset([die, die.mirror]) for die in dice}) == dwevo.count_dice(
        sides, 4, "mirror"
    )
    for die in (*dice[:20], Die(range(7, sides + 7))):
        turned = [die.faces[at] for at in dwevo.solid(sides).rotations[-1]]
        assert Die(turned) == dwevo.die(die.id.upper()) == die


def test_other_solids_in_the_shell(cli):
    assert (D8.id, Die((0, 6, 0, 0)).is_dwevo) == ("d8x21111110", False)
    assert "it has 8 faces" in cli("show", D8.id).out
    assert cli("show", D8.id, "--json").json["face_7"] == 0
    assert "out of 576 rolls" in cli("duel", "--bag", f"{D8.id},Z").out


@pytest.mark.parametrize(
    "use",
    [
        lambda: dwevo.Burst(bag=["A", D8]),
        lambda: dwevo.Auction(bag=dwevo.bag(D8)),
        lambda: dwevo.write_nets("nets.pdf", D8),
        lambda: D8.toss(),
        lambda: Pose(D8.faces),
    ],
)
def test_what_needs_a_cube_refuses_others_by_name(use):
    with pytest.raises(ValueError, match=r"d8x21111110 is a d8 \(octahedron\)"):
        use()


def test_a_notebook_shows_the_nets():
    page = ElementTree.fromstring(dwevo.bag([Die(range(6), "<b>"), D8])._repr_html_())
    assert [caption.text for caption in page.iter("figcaption")] == ["<b>", D8.id]
    numbers = [int(text.text) for text in page.iter("{http://www.w3.org/2000/svg}text")]
    assert tuple(numbers) == Die(range(6)).faces
