"""What a project that depends on dwevo relies on."""

import os
import random
import re
import subprocess
import tomllib
from pathlib import Path

import pytest

import dwevo

ROOT = Path(__file__).resolve().parents[1]


def test_the_light_build_is_the_same_project():
    full, light = (
        tomllib.loads((ROOT / folder / "pyproject.toml").read_text()) for folder in (".", "light")
    )
    assert light["build-system"] == full["build-system"]
    ours, theirs = light["project"], full["project"]
    assert ours.pop("version") == f"{dwevo.__version__}+light"
    needed = {requirement.replace("[widechars]", "") for requirement in theirs["dependencies"]}
    assert set(ours.pop("dependencies")) < needed
    assert ours.items() < theirs.items()


@pytest.mark.parametrize("folder", [".", "light"])
def test_every_dependency_has_a_lower_bound(folder):
    project = tomllib.loads((ROOT / folder / "pyproject.toml").read_text("utf-8"))["project"]
    groups = [project["dependencies"], *project.get("optional-dependencies", {}).values()]
    others = [name for group in groups for name in group if not name.startswith("dwevo[")]
    assert [name for name in others if not re.match("[^;]*[>=]=", name)] == []


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this is not a clone")
def test_a_checkout_for_windows_keeps_every_byte():
    git = ["git", "-C", ROOT, "-c", "core.autocrlf=true"]
    for name in ("catalogue/dwevo.csv", "dwevo/_page/page.html", ".ci/run", "docs/make/key.pdf"):
        stored = subprocess.check_output([*git, "cat-file", "blob", f"HEAD:{name}"])
        assert subprocess.check_output([*git, "cat-file", "--filters", f"HEAD:{name}"]) == stored


def test_single_results_load_no_numpy(python):
    program = """
import sys, dwevo
from tests.downstream import dicebot
dicebot.main(), dwevo.die("P").roll(), dwevo.bag().draw(2), dwevo.bag().total(2).sample()
print("numpy" in sys.modules)
"""
    assert python("-c", program).communicate()[0].split()[-1] == b"False"


def test_the_standard_generator_serves_arrays_and_simulations_too():
    def results(seed):
        rng, players = random.Random(seed), [dwevo.hold_at(5)] * 2
        return dwevo.bag().roll(20, rng).tolist(), dwevo.simulate(dwevo.Burst(), players, 9, rng)

    assert results(1) == results(1) != results(2)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")
def test_forked_workers_roll_differently_and_the_random_module_is_left_alone(python):
    program = """
import os, random, dwevo
bag, state = dwevo.bag(), random.getstate()
bag.roll()
assert random.getstate() == state
if os.fork():
    os.wait()
print([bag.roll() for _ in range(99)])
"""
    assert len(set(python("-c", program).communicate()[0].splitlines())) == 2
