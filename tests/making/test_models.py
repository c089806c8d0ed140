"""The models, read back from their meshes."""

from pathlib import Path

import manifold3d
import numpy as np
import pytest
import trimesh

import dwevo
from dwevo import Die
from dwevo._making import models

DOCS = Path(__file__).resolve().parents[2] / "docs"
# Top, bottom, front, back, right, left, for someone at -y with z up.
DIRECTIONS = [(0, 0, 1), (0, 0, -1), (0, -1, 0), (0, 1, 0), (1, 0, 0), (-1, 0, 0)]


def meshes_in(path):
    scene = trimesh.load_scene(path)
    return {mesh.metadata.get("name", ""): mesh for mesh in scene.dump()}


def die_from_row(mesh):
    """A pip's tip is the one corner that lies well under a face."""
    points = (mesh.vertices - mesh.bounds.mean(axis=0)) / mesh.extents
    tips = points[abs(points).max(axis=1) < 0.43]
    return Die([int((tips @ direction > 0.4).sum()) for direction in DIRECTIONS])


@pytest.mark.parametrize("is_committed", [False, True])
def test_every_model_is_watertight_and_is_its_own_die(is_committed):
    (path,) = [DOCS / "make/set.3mf"] if is_committed else dwevo.write_models("set.3mf")
    meshes = meshes_in(path)
    assert dwevo.Bag(map(die_from_row, meshes.values())) == dwevo.Bag(dwevo.dice(zero=True))
    for name, mesh in meshes.items():
        assert (mesh.is_volume, die_from_row(mesh).id in name) == (True, True)
        assert (*mesh.extents, mesh.bounds[0, 2]) == pytest.approx((16, 16, 16, 0), abs=1e-4)
    assert trimesh.load_scene(path).extents.max() < 180


def test_only_the_rounding_at_the_plate_overhangs():
    (mesh,) = meshes_in(*dwevo.write_models("a.3mf", [(9, 8, 7, 6, 5, 4)])).values()
    is_steep = (mesh.face_normals[:, 2] < -0.72) & (mesh.triangles[:, :, 2].max(axis=1) > 0.5)
    assert (die_from_row(mesh), is_steep.sum()) == (Die((9, 8, 7, 6, 5, 4)), 0)


def test_the_pips_hardly_move_the_centre_of_mass():
    meshes = meshes_in(*dwevo.write_models("set.3mf")).values()
    off = {
        die_from_row(m).id: np.linalg.norm(m.center_mass - m.bounds.mean(axis=0)) for m in meshes
    }
    assert max(off, key=off.get) == "60x00x00"
    assert max(off.values()) == pytest.approx(0.030, abs=0.0005)


@pytest.mark.parametrize("is_committed", [False, True])
def test_the_reference_reader_loads_it_strictly_with_no_warning(is_committed):
    lib3mf = pytest.importorskip("lib3mf")
    dice = [*dwevo.dice()[1:], Die((0,) * 6, '<"&>'), "Z"]
    (path,) = [DOCS / "make/set.3mf"] if is_committed else dwevo.write_models("set.3mf", dice)
    model = lib3mf.get_wrapper().CreateModel()
    reader = model.QueryReader("3mf")
    reader.SetStrictModeActive(True)
    reader.ReadFromFile(str(path))
    assert (reader.GetWarningCount(), model.GetBuildItems().Count()) == (0, 30)


def test_an_empty_mesh_is_never_written(cli, monkeypatch):
    monkeypatch.setattr(models, "carve", lambda *_: manifold3d.Manifold())
    ran = cli("models", "--out", "set.stl")
    assert (ran.code, "manifold3d>=3.4" in ran.err, list(Path().iterdir())) == (1, True, [])


def test_stl_copies_and_letters(cli):
    assert cli("models", "P", "P", "Ü", "--size", 20, "--letters", "--out", "some.stl").code == 0
    parts = trimesh.load_mesh("some.stl").split()
    assert sorted(dwevo.die(die_from_row(part)).name for part in parts) == list("PPÜ")
    (plain,) = meshes_in(*dwevo.write_models("p.3mf", "P", size=20)).values()
    assert 1 < plain.volume - parts[0].volume < 20
    assert (
        len(meshes_in(*dwevo.write_models("two.3mf", [Die((1,) * 6, "<a>")] * 2, letters=True)))
        == 2
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--out m.obj", ".3mf or .stl"),
        ("--out m.stl --size 3", "from 8 to 100 mm, not 3"),
        ("--out m.stl 10,0,0,0,0,0", "10.0x0.0x0.0 has a 10"),
        ("--out m.stl d4x2110", "for cubes alone"),
        ("--out m.stl 1,2,3,4,5,6 --letters", "too small to print"),
    ],
)
def test_what_cannot_be_made_is_refused_by_name(cli, options, cause):
    ran = cli("models", *options.split())
    assert (ran.code, cause in ran.err, list(Path().iterdir())) == (2, True, [])


def test_the_ready_made_files_are_small():
    assert 0 < sum(file.stat().st_size for file in (DOCS / "make").iterdir()) < 3 * 10**6
