from pathlib import Path

PROGRAM = """
from dwevo._support.jit import kernel
from rules import ANSWER

@kernel
def answer():
    return ANSWER

print(answer(), sum(answer.stats.cache_hits.values()))
"""


def test_a_cached_kernel_is_reused_until_a_file_beside_it_changes(python):
    Path("program.py").write_text(PROGRAM)
    printed = []
    for answer in (1, 1, 22):
        Path("rules.py").write_text(f"ANSWER = {answer}")
        printed.append(python("program.py").communicate()[0].split())
    assert printed == [[b"1", b"0"], [b"1", b"1"], [b"22", b"0"]]


def test_kernels_are_cached_outside_the_package(python, tmp_path):
    Path("program.py").write_text(PROGRAM + "import numba; print(repr(numba.config.CACHE_DIR))")
    Path("rules.py").write_text("ANSWER = 1")
    home = tmp_path / "home"
    folders = {"HOME": str(home), "XDG_CACHE_HOME": str(home), "NUMBA_CACHE_DIR": ""}
    assert python("program.py", **folders).communicate()[0].split() == [b"1", b"0", b"''"]
    assert [home in index.parents for index in tmp_path.rglob("*.nbi")] == [True]
