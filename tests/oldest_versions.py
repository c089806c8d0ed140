"""The main job of each dependency and extra. .ci/installs runs this at their oldest versions."""

from pathlib import Path

import openpyxl
import trimesh

import dwevo
from dwevo._cli import main

assert dwevo.build("built").passed
assert dwevo.check("built").passed
assert int(dwevo.load("built").to_pandas(zero=False).count_0.sum()) == 79
assert len(dwevo.find_dice(12)) == 22_677
assert dwevo.die("P").roll(4, rng=1).tolist() == [2, 0, 1, 0]
assert "107/522" in str(dwevo.odds("2bag"))
assert dwevo.simulate(dwevo.Burst(), [dwevo.hold_at(5), dwevo.hold_at(0)], 99, 1).wins[0] > 50

book = openpyxl.Workbook()
book.active.append(["id"])
book.active.append(["60x00x00"])
book.save("mine.xlsx")
assert dwevo.read_dice("mine.xlsx") == [dwevo.die("Z")]

for command in ("nets P --out p.pdf", "key --out key.svg", "plot odds 3P --versus 3Z --out p.png"):
    assert main(command.split()) == 0, command
    assert Path(command.split()[-1]).stat().st_size > 5000, command

for name in ("p.3mf", "p.stl"):
    dwevo.write_models(name, "P", letters=True)
    assert 3900 < trimesh.load(name, force="mesh").volume < 16**3, name
