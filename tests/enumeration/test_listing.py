import itertools
import multiprocessing
import random
import shutil
from pathlib import Path

import numpy as np
import pytest

import dwevo
from dwevo._enumeration import listing, tails

SEQUENCES = {  # OEIS A054473, A097513, A008627 and A039959, by sum from 0
    (6, "rotation"): [1, 1, 3, 5, 10, 15, 29, 41, 68, 98, 147, 202, 291],
    (6, "mirror"): [1, 1, 3, 5, 10, 15, 27, 38, 60, 84, 122, 164, 229],
    (4, "rotation"): [1, 1, 2, 3, 5, 6, 10, 12, 17, 21, 28, 33, 43],
    (8, "rotation"): [1, 1, 4, 7, 21, 37, 85, 151, 292, 490, 848, 1346, 2157],
}
MEAN_ONE = {
    4: (5, 5, 5),
    6: (29, 27, 11),
    8: (292, 210, 22),
    10: (9302, 4752, 42),
    12: (22677, 12193, 77),
    20: (1148745898, 574553230, 627),
}
SYMMETRIES = ("rotation", "mirror", "numbers")


def labellings(sides, total):
    for bars in itertools.combinations(range(total + sides - 1), sides - 1):
        edges = (-1, *bars, total + sides - 1)
        yield tuple(b - a - 1 for a, b in itertools.pairwise(edges))


def brute_force(sides, total, group, least=0, greatest=10**9):
    def greatest_image(faces):
        if group is None:
            return tuple(sorted(faces, reverse=True))
        return max(tuple(faces[i] for i in move) for move in group)

    allowed = (f for f in labellings(sides, total) if least <= min(f) and max(f) <= greatest)
    return [list(faces) for faces in sorted(set(map(greatest_image, allowed)), reverse=True)]


def group_of(sides, symmetry):
    solid = dwevo.solid(sides)
    return {"rotation": solid.rotations, "mirror": solid.rotations + solid.reflections}.get(
        symmetry
    )


def random_group(rng):
    sides = rng.randint(1, 6)
    generators = [tuple(rng.sample(range(sides), sides)) for _ in range(rng.randint(0, 2))]
    group = [tuple(range(sides))]
    for move in group:
        products = {tuple(move[i] for i in step) for step in generators}
        group.extend(products.difference(group))
    return sides, group


def test_the_cube_has_462_labellings():
    assert len(list(labellings(6, 6))) == dwevo.count_dice(total=6, group=[range(6)]) == 462


@pytest.mark.parametrize(("sides", "symmetry"), SEQUENCES)
def test_published_sequences(sides, symmetry):
    for total, expected in enumerate(SEQUENCES[sides, symmetry]):
        assert dwevo.count_dice(sides, total, symmetry) == expected
        assert dwevo.find_dice(sides, total, symmetry).shape == (expected, sides)


@pytest.mark.parametrize("sides", MEAN_ONE)
def test_mean_one_dice(sides):
    for symmetry, expected in zip(SYMMETRIES, MEAN_ONE[sides], strict=True):
        assert dwevo.count_dice(sides, symmetry=symmetry) == expected
        if expected < 10**6:
            assert len(dwevo.find_dice(sides, symmetry=symmetry)) == expected


@pytest.mark.parametrize("symmetry", SYMMETRIES)
@pytest.mark.parametrize(("sides", "total"), [(4, 37), (6, 9), (8, 7), (10, 6), (12, 5), (20, 3)])
def test_solids_match_brute_force(sides, total, symmetry):
    expected = brute_force(sides, total, group_of(sides, symmetry))
    assert dwevo.find_dice(sides, total, symmetry).tolist() == expected


@pytest.mark.parametrize("seed", range(60))
def test_random_groups_and_bounds_match_brute_force(seed, monkeypatch):
    rng = random.Random(seed)
    # Small limits make these small cases cross every seam between spans and between tails.
    monkeypatch.setattr(listing, "SPAN_BYTES", rng.choice([8, 64, 4096]))
    monkeypatch.setattr(tails, "_MAX_TAILS", rng.choice([1, 5, 1000]))
    monkeypatch.setattr(listing.sieve, "MAX_LABELLINGS", seed % 2 * 10**4)
    sides, group = random_group(rng)
    least = rng.randint(0, 1)
    greatest = least + rng.randint(0, 6)
    total = rng.randint(sides * least, min(sides * greatest, sides * least + 7))
    bounds = {"total": total, "least": least, "greatest": greatest, "group": group}
    expected = brute_force(sides, total, group, least, greatest)
    assert dwevo.find_dice(**bounds).tolist() == expected
    assert dwevo.count_dice(**bounds) == len(expected)


def test_a_large_listing_is_distinct_canonical_and_the_same_on_any_threads(monkeypatch):
    monkeypatch.setattr(listing, "SPAN_BYTES", 2**16)
    rows = dwevo.find_dice(20, 8, threads=1)
    chunks = list(dwevo.iter_dice(20, 8, threads=3))
    assert len(chunks) > 10
    assert max(chunk.nbytes for chunk in chunks) <= 2**16
    assert np.array_equal(np.concatenate(chunks), rows)

    def keys(array):
        return (np.ascontiguousarray(array, np.int8) + 1).view("S20").ravel()

    assert (rows.sum(axis=1) == 8).all()
    assert (keys(rows)[:-1] > keys(rows)[1:]).all()
    assert all((keys(rows[:, turn]) <= keys(rows)).all() for turn in dwevo.solid(20).rotations)


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("keep", [lambda rows: rows[-1:], np.transpose, memoryview])
def test_a_view_outlives_its_chunk(monkeypatch, keep, threads):
    monkeypatch.setattr(listing, "SPAN_BYTES", 2**12)
    chunks = dwevo.iter_dice(12, 9, threads=threads)
    kept = [(keep(rows), np.array(keep(rows))) for rows in itertools.islice(chunks, 0, None, 2)]
    assert len(kept) > 10
    assert all(np.array_equal(view, copy) for view, copy in kept)


@pytest.mark.parametrize("least", [125, 126, 32766, 40000])
def test_large_faces_are_not_wrapped(least):
    small = dwevo.find_dice(20, 2).astype(int)
    assert np.array_equal(dwevo.find_dice(20, 20 * least + 2, least=least), small + least)


def test_large_sums():
    rows = dwevo.find_dice(4, 300)
    assert rows[0].tolist() == [300, 0, 0, 0]
    assert (rows.sum(axis=1) == 300).all()
    assert dwevo.find_dice(6, 6000, "numbers", greatest=1000).tolist() == [[1000] * 6]
    n = 10**12 + 1  # Odd and 2 modulo 3: only the identity and the eight 3-cycles fix anything.
    fixed = (n + 1) * (n + 2) * (n + 3) // 6 + 8 * (n // 3 + 1)
    assert dwevo.count_dice(4, n) == fixed // 12


def test_a_listing_that_disagrees_with_burnside_is_an_error(monkeypatch):
    monkeypatch.setattr(listing, "count", lambda family: 30)
    with pytest.raises(RuntimeError, match="29 dice were listed"):
        list(dwevo.iter_dice())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"sides": 7}, "no solid"),
        ({"total": -1}, "total must be"),
        ({"total": 2.5}, "total must be"),
        ({"symmetry": "flip"}, "rotation, mirror, numbers"),
        ({"least": 3, "greatest": 2}, "above greatest"),
        ({"least": 2}, "cannot sum to 6"),
        ({"total": 7, "greatest": 1}, "cannot sum to 7"),
        ({"group": []}, "empty"),
        ({"group": [(1, 0)]}, "identity"),
        ({"group": [(0, 1, 2), (1, 2, 0)]}, "not a group"),
        ({"group": [(0, 1, 2), (1, 0, 2), (0, 2, 1)]}, "not a group"),
        ({"group": [(0, 1), (1, 1)]}, "not a permutation"),
        ({"group": [(0, 1), (0, 1, 2)]}, "not a permutation"),
        ({"group": [(0, 1)], "sides": 6}, "permutes 2 faces"),
        ({"group": [(0, 1)], "symmetry": "mirror"}, "not both"),
    ],
)
@pytest.mark.parametrize("function", ["count_dice", "find_dice", "iter_dice"])
def test_bad_input_is_refused_at_the_call(function, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        getattr(dwevo, function)(**arguments)


def test_a_result_too_large_for_memory_is_refused():
    with pytest.raises(ValueError, match=f"{dwevo.count_dice(20, 60):,} dice.*iter_dice"):
        dwevo.find_dice(20, 60)


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_worker_can_enumerate():
    expected = dwevo.find_dice(8)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert np.array_equal(pool.apply_async(dwevo.find_dice, (8,)).get(60), expected)


def test_enumeration_works_where_no_cache_can_be_written(python, tmp_path):
    # Root ignores permissions, so a file stands wherever numba would make a folder.
    shutil.copytree(
        Path(dwevo.__file__).parent,
        tmp_path / "dwevo",
        ignore=shutil.ignore_patterns("__pycache__"),
    )
    for package in tmp_path.glob("dwevo/**/__init__.py"):
        package.with_name("__pycache__").touch()
    blocked = tmp_path / "home"
    blocked.touch()
    folders = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(blocked))
    out, err = python("-c", "import dwevo; print(len(dwevo.find_dice()))", **folders).communicate()
    assert (out.strip(), err) == (b"29", b"")
    assert not list(tmp_path.rglob("*.nbi"))


def test_arithmetic_on_found_dice_does_not_wrap_round():
    dice = dwevo.find_dice(total=12)
    assert dice.dtype == "int64"
    assert ((dice**2).mean(axis=1) - 4).max() == 20
    assert next(dwevo.iter_dice(total=12)).dtype == "int8"
