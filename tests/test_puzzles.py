"""Puzzles, against trying every filling of the box."""

import dataclasses
import operator
import pickle
import random
from itertools import combinations, permutations, product
from pathlib import Path

import pytest

import dwevo
from dwevo import BadInput, Die, Puzzle

PUZZLES = dwevo.puzzles()
SIDES = {
    "left": (0, 0),
    "right": (0, 1),
    "back": (1, 0),
    "front": (1, 1),
    "bottom": (2, 0),
    "top": (2, 1),
}
MACMAHON = sorted({Die(faces) for faces in permutations(range(1, 7))}, key=str)


def keeps_the_rules(puzzle, box):
    if puzzle.where and not all(puzzle.where(cell, pose) for cell, pose in box.items()):
        return False
    for side, (axis, is_far) in SIDES.items():
        cells = [cell for cell in sorted(box) if cell[axis] == is_far * (puzzle.shape[axis] - 1)]
        if puzzle.sides and not puzzle.sides(side, tuple(getattr(box[c], side) for c in cells)):
            return False
    for (cell, pose), (side, (axis, is_far)) in product(box.items(), SIDES.items()):
        face, beyond = getattr(pose, side), tuple(n + (a == axis) for a, n in enumerate(cell))
        if is_far and beyond in box and puzzle.touching:
            facing = next(name for name, place in SIDES.items() if place == (axis, 0))
            if not puzzle.touching(face, getattr(box[beyond], facing)):
                return False
        if cell[axis] != is_far * (puzzle.shape[axis] - 1):
            continue
        if dict(puzzle.shows).get(side, face) != face:
            return False
        for along in {0, 1, 2} - {axis}:
            row = [c for c in sorted(box) if all(c[a] == cell[a] for a in range(3) if a != along)]
            if (
                puzzle.lines
                and len(row) > 1
                and not puzzle.lines(tuple(getattr(box[c], side) for c in row))
            ):
                return False
    return True


def every_filling(puzzle):
    cells = list(product(*map(range, puzzle.shape)))
    for dice in set(permutations(puzzle.bag, len(cells))):
        for poses in product(*(die.poses for die in dice)):
            yield dict(zip(cells, poses, strict=True))


def every_turn(box):
    """By spinning and tipping the whole box, until nothing new comes."""
    found, pending = set(), [box]
    for held in pending:
        if (key := frozenset(held.items())) not in found:
            found.add(key)
            wide, *_ = max(held)
            pending.append({(y, wide - x, z): pose.spin() for (x, y, z), pose in held.items()})
            pending.append(
                {(z, y, wide - x): pose.tip("right") for (x, y, z), pose in held.items()}
            )
    return frozenset(found)


def pins_z(cell, pose):
    return cell != (0, 0, 0) or pose.die == dwevo.die("Z")


def random_puzzle(seed):
    rng = random.Random(seed)
    shape = rng.sample(rng.choice([(1, 1, 1), (1, 1, 2), (1, 1, 2), (1, 1, 3), (1, 2, 2)]), 3)
    dice = {1: "PQM", 2: "PQMDZ", 3: "RZAI", 4: "RZZA"}[cells := shape[0] * shape[1] * shape[2]]

    def by_chance(*faces):
        return random.Random(f"{seed} {faces}").random() < 0.85

    return Puzzle(
        rng.choices(dice, k=cells + (cells < 4)),
        shape,
        touching=rng.choice([None, operator.eq, operator.le, by_chance]),
        lines=rng.choice([None, by_chance, lambda faces: sum(faces) < 7]),
        shows=rng.choice([None, {rng.choice(list(SIDES)): 0}]),
        where=rng.choice([None, None, pins_z, lambda cell, pose: by_chance(cell, pose.faces)]),
        sides=rng.choice([None, by_chance]),
    )


@pytest.mark.parametrize("seed", range(60))
def test_random_puzzles_match_brute_force(seed):
    puzzle, solved = random_puzzle(seed), set()
    for at, box in enumerate(every_filling(puzzle)):
        if is_a_solution := keeps_the_rules(puzzle, box):
            solved.add(frozenset(box.items()))
        assert at % 20 or is_a_solution != bool(puzzle.faults(box))
    listed = [frozenset(box.items()) for box in puzzle.solutions()]
    assert (set(listed), len(listed), puzzle.count()) == (solved, len(solved), len(solved))
    classes = [every_turn(box) & solved for box in puzzle.solutions(distinct=True)]
    assert sum(map(len, classes)) == len(frozenset().union(*classes)) == len(solved)
    assert puzzle.count(distinct=True) == len(classes)
    found = puzzle.find(seed)
    assert frozenset(found.items()) in solved if solved else found is None


def test_known_counts():
    counts = {
        name: (PUZZLES[name].count(), PUZZLES[name].count(True)) for name in list(PUZZLES)[:3]
    }
    assert counts == {"tower": (960, 120), "giant": (1, 1), "cube": (288, 12)}
    assert (
        len({frozenset(p.die for p in box.values()) for box in PUZZLES["tower"].solutions()}) == 5
    )
    towers = [Puzzle(dwevo.bag(), (1, 1, n), lines=lambda f: sum(f) == len(f)) for n in (3, 4)]
    assert [towers[0].count(threads=1), towers[1].count(threads=3)] == [102_648, 25_134_336]


def doubled(die, dice):
    return Puzzle(dwevo.bag(dice).without(die), (2, 2, 2), touching=operator.eq, shows=die)


def test_only_the_last_mirror_pair_can_be_doubled():
    assert [die.name for die in dwevo.dice() if doubled(die, dwevo.dice()).find(1)] == ["Ö", "Ü"]


def test_each_of_macmahons_cubes_is_doubled_in_two_ways():
    assert [doubled(cube, MACMAHON).count() for cube in MACMAHON] == [2] * 30


def test_any_eight_of_huangs_dice_make_a_chequered_cube():
    boolean = sorted({Die(faces) for faces in product((0, 1), repeat=6)}, key=str)
    boxes = [
        Puzzle(eight, (2, 2, 2), lines=lambda f: f[0] != f[1]).find(1)
        for eight in combinations(boolean, 8)
    ]
    assert (len(boxes), all(boxes)) == (45, True)


@pytest.mark.parametrize("name", PUZZLES)
def test_each_named_puzzle_is_solved_from_any_seed(name):
    puzzle = PUZZLES[name]
    boxes = [puzzle.find(seed) for seed in range(20)]
    assert all(keeps_the_rules(puzzle, box) and not puzzle.faults(box) for box in boxes)
    assert (len(set(boxes)) > 1 or name == "giant", boxes[3]) == (True, puzzle.find(3))
    assert pickle.loads(pickle.dumps({puzzle: boxes[0]})) == {puzzle: boxes[0]}
    assert dataclasses.replace(puzzle) == puzzle


def test_more_poses_than_one_vector_holds():
    assert Puzzle(MACMAHON, (1, 2, 1), touching=operator.eq).count() == 30 * 24 * 29 * 4


def test_a_hopeless_search_ends_with_an_error_and_not_with_none():
    pigeons = Puzzle(dwevo.bag(), (29, 1, 1), shows={"top": 0})  # A has no 0.
    for search in (
        pigeons.find,
        pigeons.count,
        lambda effort: next(pigeons.solutions(effort=effort)),
    ):
        with pytest.raises(BadInput, match="limit of 30,000 dice placed"):
            search(effort=0.0001)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"shape": (4, 4, 4)}, "takes 64 dice, and the bag has 29"),
        ({"shape": (2, 2)}, "a width, a depth and a height"),
        ({"shape": (8, 1, 1), "lines": any}, "table for the rule lines is too large"),
        ({"touching": lambda faces: True}, "raised TypeError.* takes two numbers"),
        ({"lines": lambda faces: 1 / faces[0] > 0}, r"ZeroDivisionError.* \(0, 0\)"),
        ({"lines": lambda faces: None}, "gave None"),
        ({"lines": 3}, "takes a function"),
        ({"shows": {"up": 1}}, "a side is one of top"),
        ({"bag": ["d4x2110"] * 2}, "for cubes alone"),
    ],
)
def test_what_is_wrong_is_named(options, cause):
    with pytest.raises(BadInput, match=cause):
        Puzzle(**{"bag": dwevo.bag(), "shape": (2, 1, 1)} | options).count()


def test_faults_name_each_broken_rule():
    pose = dwevo.die("Z").poses[4]
    puzzle = Puzzle(list("ZAB"), (3, 1, 1), touching=operator.eq, shows={"left": 1})
    assert puzzle.faults({(0, 0, 0): pose, (1, 0, 0): pose}) == (
        "(2, 0, 0) is empty",
        "the box has 2 of Z, and the bag has 1",
        "touching fails for 6, 0, at the right of (0, 0, 0) to the left of (1, 0, 0)",
        "shows fails for 0, at the left of (0, 0, 0)",
    )


def test_an_arrangement_prints_and_draws():
    box = dwevo.Arrangement({(0, 0, 0): dwevo.Pose((1, 2, 3, 4, 5, 6))})
    assert str(box).split("table")[1].split() == [
        "4",
        "6",
        "[1]",
        "5",
        "3",
        f"{box[0, 0, 0].die},",
        "2",
        "under",
    ]
    assert box._repr_png_().startswith(b"\x89PNG")


def test_the_command(cli):
    assert [task["name"] for task in cli("puzzle", "--json").json] == list(PUZZLES)
    said = cli("puzzle", "cube", "--hint", "--solution", "--count", "--out", "c.svg", "--json").json
    box = {tuple(die["cell"]): dwevo.Pose(die["faces"]) for die in said["solution"]}
    assert (PUZZLES["cube"].faults(box), said["distinct"], Path("c.svg").exists()) == ((), 12, True)
    assert f"with {said['solution'][0]['name']}: top {box[0, 0, 0].top}" in said["hint"]
    assert "too many" in cli("puzzle", "box", "--count").err


def test_a_proof_of_no_may_take_many_attempts(monkeypatch):
    monkeypatch.setattr("dwevo._puzzles.search._ATTEMPT", 5)
    pigeons = Puzzle(list("AZYXW"), (5, 1, 1), shows={"top": 0})  # A has no 0.
    assert pigeons.find(1, effort=0.0001) is None


def test_counting_and_listing_go_on_from_where_they_paused(monkeypatch):
    monkeypatch.setattr("dwevo._puzzles.search._STRETCH", 7)
    row = Puzzle(list("AZYX"), (3, 1, 1), touching=operator.lt)
    listed = list(row.solutions(effort=0.0001))
    monkeypatch.undo()
    assert len(set(listed)) == len(listed) == row.count() > 100


@pytest.mark.parametrize("shape", [(2, 3, 1), (3, 2, 1), (1, 2, 3), (2, 1, 3)])
def test_a_side_gets_its_faces_as_their_cells_sort(shape):
    flat_side = ["right", "front", "top"][shape.index(1)]
    picture = (0, 1, 1, 2, 0, 0)
    puzzle = Puzzle(
        list("MMMDDD"), shape, sides=lambda side, faces: side != flat_side or faces == picture
    )
    box = puzzle.find(rng=1)
    assert tuple(getattr(box[cell], flat_side) for cell in sorted(box)) == picture


def test_a_clue_in_the_last_cell_does_not_lead_the_search_astray():
    def pinned(name):
        return lambda cell, pose: cell != (2, 2, 2) or pose.die == dwevo.die(name)

    box = Puzzle(dwevo.bag(), (3, 3, 3), where=pinned("P")).find(rng=1, effort=1e-4)
    assert box[2, 2, 2].die == dwevo.die("P")
    assert Puzzle(dwevo.bag(), (3, 3, 3), where=pinned("ß")).count(effort=1e-4) == 0


@pytest.mark.parametrize("rule", ["where", "sides"])
def test_a_rule_of_the_wrong_form_is_explained(rule):
    with pytest.raises(BadInput, match=f"the rule {rule} raised TypeError.* takes a"):
        Puzzle(["A"], (1, 1, 1), **{rule: lambda faces: True}).count()


def test_a_side_has_the_limit_of_a_row():
    with pytest.raises(BadInput, match="rule sides is too large: 9 faces"):
        Puzzle(dwevo.bag(), (3, 3, 1), sides=lambda side, faces: True)
