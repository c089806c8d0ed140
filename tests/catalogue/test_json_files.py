"""dwevo.json and datapackage.json."""

import json
from pathlib import Path

import pytest

import dwevo

SHIPPED = dwevo.catalogue_path().parent
both_files = pytest.mark.parametrize("name", ["dwevo.json", "datapackage.json"])


def test_the_json_has_every_row_with_real_booleans_and_lists():
    dice = json.loads((SHIPPED / "dwevo.json").read_bytes())["dice"]
    lists = [
        {"faces": list(die.faces), "counts": list(die.counts)} for die in dwevo.dice(zero=True)
    ]
    assert dice == [
        row | more for row, more in zip(dwevo.to_arrow().to_pylist(), lists, strict=True)
    ]
    assert dice[-1]["is_dwevo"] is False
    read = dwevo.read_dice(SHIPPED / "dwevo.json")
    assert (list(map(repr, read)), read.notes) == (list(map(repr, dwevo.dice(zero=True))), ())


@both_files
def test_it_is_built_alike_checked_and_mended(cli, name):
    assert f"wrote {Path('out', name)}" in cli("build", "--out", "out").out
    file, whole = Path("out", name), (SHIPPED / name).read_bytes()
    assert file.read_bytes() == whole
    for damaged in (
        whole[:9],
        whole[:-9],
        whole.replace(b"false", b"0").replace(b"boolean", b"any"),
    ):
        file.write_bytes(damaged)
        assert name in dwevo.check("out").faults[0]
        assert (len(dwevo.build("out").files), file.read_bytes()) == (4, whole)
    file.unlink()
    assert dwevo.check("out").faults[0].endswith("`dwevo build --out out` restores it")


@pytest.mark.parametrize("contents", ['{"name": "mine"}', "[1]", "notes"])
def test_somebody_elses_descriptor_is_left_alone(contents):
    Path("datapackage.json").write_text(contents)
    for report in (dwevo.build(".", force=True), dwevo.check(".")):
        assert (report.passed, "left alone" in report.notes[-1]) == (True, True)
    assert Path("datapackage.json").read_text() == contents


def test_a_later_version_is_neither_read_nor_overwritten():
    later = (SHIPPED / "dwevo.json").read_bytes().replace(b'version": 1', b'version": 3')
    Path("dwevo.json").write_bytes(later)
    for use in (lambda: dwevo.build("."), lambda: dwevo.read_dice("dwevo.json")):
        with pytest.raises(ValueError, match="upgrade"):
            use()
