import numpy as np
import pytest

import dwevo

ORDERS = {4: 12, 6: 24, 8: 24, 10: 10, 12: 60, 20: 60}


@pytest.mark.parametrize(("sides", "order"), ORDERS.items())
def test_each_symmetry_is_a_rigid_motion_of_the_right_hand(sides, order):
    solid = dwevo.solid(sides)
    normals = np.array(solid.normals)
    for moves, determinant in ((solid.rotations, 1), (solid.reflections, -1)):
        assert len(set(moves)) == order
        for move in moves:
            matrix = np.linalg.lstsq(normals, normals[list(move)], rcond=None)[0]
            assert normals @ matrix == pytest.approx(normals[list(move)], abs=1e-9)
            assert np.linalg.det(matrix) == pytest.approx(determinant)


@pytest.mark.parametrize("sides", ORDERS)
def test_rotations_form_a_group_that_reaches_every_face(sides):
    turns = dwevo.solid(sides).rotations
    assert turns[0] == tuple(range(sides))
    assert {tuple(a[i] for i in b) for a in turns for b in turns} == set(turns)
    assert {turn[0] for turn in turns} == set(range(sides))


def test_a_quarter_turn_of_the_cube_is_a_rotation_and_a_swap_is_not():
    assert (0, 1, 4, 5, 3, 2) in dwevo.solid(6).rotations
    assert (0, 1, 2, 3, 5, 4) in dwevo.solid(6).reflections


@pytest.mark.parametrize(
    ("sides", "rings"),
    [(4, [1, 3]), (8, [1, 3, 3, 1]), (10, [5, 5]), (12, [1, 5, 5, 1]), (20, [1, 3, 6, 6, 3, 1])],
)
def test_faces_are_numbered_ring_by_ring_and_anticlockwise(sides, rings):
    normals = iter(dwevo.solid(sides).normals)
    heights = []
    for size in rings:
        x, y, z = np.array([next(normals) for _ in range(size)]).T
        assert np.ptp(z) < 1e-9
        assert all(np.diff(np.degrees(np.arctan2(y, x)).round() % 360) > 0)
        heights.append(z[0])
    assert heights == sorted(heights, reverse=True)


@pytest.mark.parametrize("sides", [7, 0, -6, 6.5, "6", None, [6]])
def test_an_unknown_solid_is_refused(sides):
    with pytest.raises(ValueError, match="4, 6, 8, 10, 12, 20"):
        dwevo.solid(sides)
