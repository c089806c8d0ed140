import gc
import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from dwevo._cli import main
from dwevo._support import machine, work

ROOT = Path(__file__).resolve().parents[1]
os.environ.setdefault("NUMBA_CACHE_DIR", str(ROOT / ".pytest_cache" / "kernels"))


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        _, _, reason = report.longrepr
        report.outcome, report.longrepr = "failed", f"Every test must run. {reason}"
    return report


def pytest_collection_finish():
    gc.freeze()  # Every page that is drawn collects garbage, which need not visit all the imports.


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def own_folders(tmp_path, tmp_path_factory, monkeypatch):
    """No test writes into the project's files or the user's cache."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DWEVO_CACHE", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture(autouse=True)
def same_machine(monkeypatch):
    """Forecasts, thread counts and refusals follow the machine, so every test gets the same one."""
    monkeypatch.setattr(work, "cores", lambda: 2)
    monkeypatch.setattr(machine, "free_memory", lambda: 4 * 10**9)


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run a command in this process, with `typed` as its input."""

    def run(*words, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        try:
            code = main([str(word) for word in words])
        except SystemExit as stop:
            code = stop.code
        out, err = capsys.readouterr()
        # Whether a progress bar shows depends on the machine's speed, so no test may see one.
        return Ran(code, out, re.sub(r"(\r[^\r\n]*)+\r", "", err))

    return run


@pytest.fixture
def python():
    """Start a fresh interpreter that can import the checkout."""

    def start(*words, **variables):
        return subprocess.Popen(
            [sys.executable, *map(str, words)],
            env=os.environ | {"PYTHONPATH": str(ROOT)} | variables,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )

    return start
