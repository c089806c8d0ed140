"""The key, followed as a person would: by what its rows say."""

import re
from xml.etree import ElementTree

import numpy as np

import dwevo
from tests.making.test_nets import SVG, middle, texts_in


def rows_in(path):
    """The numbers, the sentences and the id of each row."""
    numbers, said = None, []
    for text in texts_in(path):
        if re.fullmatch(r"\d(  \d){5}", text):
            numbers, said = tuple(map(int, text.split())), []
        elif re.fullmatch(r"\d\dx\d\dx\d\d", text):
            yield numbers, " ".join(said), text
            said = []
        else:
            said.append(text)


def turns_of(pose):
    found = {pose}
    for _ in range(6):
        found |= {turned for held in found for turned in (held.spin(), held.tip("front"))}
    return found


def is_true(said, pose):
    pairs = [(pose.top, pose.bottom), (pose.front, pose.back), (pose.right, pose.left)]
    pairs += [pair[::-1] for pair in pairs]
    for number, listed in re.findall(r"Opposite the (\d)s?: ((?:\d(?:, | and )?)+)", said):
        across = sorted(other for face, other in pairs if face == int(number))
        if across != sorted(map(int, re.findall(r"\d", listed))):
            return False
    form = r"Hold (\d) on top, (?:(\d) under, )?(\d) in front: a (\d) is .*?(right|left|back)"
    for top, bottom, front, number, side in re.findall(form, said):
        held = [
            way
            for way in turns_of(pose)
            if (way.top, way.front, way.bottom) == (int(top), int(front), int(bottom or way.bottom))
        ]
        if not held or any(getattr(way, side) != int(number) for way in held):
            return False
    return True


def test_every_pose_leads_to_its_own_die_and_to_no_other(cli):
    assert cli("key", "--out", "key.svg").code == 0
    rows, poses = list(rows_in("key.svg")), [p for d in dwevo.dice(zero=True) for p in d.poses]
    assert (len(rows), len(poses)) == (30, 463)
    assert max(len(re.findall("Opposite|Hold", said)) for _, said, _ in rows) == 2
    for pose in poses:
        own = tuple(sorted(pose.faces, reverse=True))
        found = [id_ for numbers, said, id_ in rows if numbers == own and is_true(said, pose)]
        assert found == [pose.die.id]


def pictures_in(path):
    """For each row: the middle of each face that is drawn, with its pips. A box ends a row."""
    faces = []
    for group in ElementTree.parse(path).iter(f"{SVG}g"):
        role = group.get("id", "").partition("-")[0]
        if role == "side":
            corners = re.findall(r"-?[0-9.]+", group.find(f"{SVG}path").get("d"))
            faces.append([*middle(np.array(corners, float).reshape(-1, 2)).round(2), 0])
        elif role == "spot":
            faces[-1][2] += 1
        elif role == "box":
            yield faces
            faces = []


def test_each_picture_is_of_its_own_die_held_as_the_row_says():
    dwevo.write_key("key.svg")
    cubes = 0
    for (_, said, id_), faces in zip(rows_in("key.svg"), pictures_in("key.svg"), strict=True):
        from_the_left = [pips for _, _, pips in sorted(faces)]
        if len(faces) == 6:
            left, top, front, bottom, right, back = from_the_left
            assert dwevo.Die((top, bottom, front, back, right, left)).id == id_
            continue
        front, top, right = from_the_left
        assert re.search(f"Hold {top} on top, (. under, )?{front} in front", said)
        assert (top, front, right) in [(p.top, p.front, p.right) for p in dwevo.die(id_).poses]
        cubes += 1
    assert cubes >= 4  # Only a cube tells mirror images apart.
