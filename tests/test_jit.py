from pathlib import Path

import pytest

PROGRAM = """
from dwevo._support.jit import kernel
from rules import ANSWER

@kernel
def answer():
    return ANSWER

print(answer(), sum(answer.stats.cache_hits.values()))
"""


def run(python, answer=1, before="", **variables):
    Path("program.py").write_text(before + PROGRAM)
    Path("rules.py").write_text(f"ANSWER = {answer}")
    out, err = python("program.py", **{"NUMBA_CACHE_DIR": "kernels"} | variables).communicate()
    return (out + err).decode().split()


def test_a_kernel_is_reused_until_a_file_beside_it_changes_and_then_cleared_away(python):
    assert [run(python, answer) for answer in (1, 1, 22)] == [["1", "0"], ["1", "1"], ["22", "0"]]
    assert len(list(Path().rglob("*.nbi"))) == 1


@pytest.mark.parametrize(("pattern", "kept"), [("*.nbi", 0), ("*.nbi", 40), ("*.nbc", 99)])
@pytest.mark.slow
def test_a_cut_file_is_compiled_again(python, pattern, kept):
    run(python)
    (file,) = Path().rglob(pattern)
    file.write_bytes(file.read_bytes()[:kept])
    assert [run(python), run(python)] == [["1", "0"], ["1", "1"]]


def test_code_filed_under_another_signature_is_compiled_again(python):
    doubling = """
from dwevo._support.jit import kernel
double = kernel(lambda number: 2 * number)
print(double(1), double(1.25))
"""
    run(python, before=doubling)
    first, second = Path().rglob("*lambda*.nbc")
    first_code = first.read_bytes()
    second.replace(first)
    second.write_bytes(first_code)
    assert run(python, before=doubling)[:2] == ["2", "2.5"]


def test_a_full_cache_is_done_without(python):
    full = """
from numba.core.caching import IndexDataCacheFile
def save(*_): raise OSError(28, "No space left on device")
IndexDataCacheFile.save = save
"""
    assert run(python, before=full) == ["1", "0"]


def test_kernels_are_cached_in_the_users_cache_folder(python, tmp_path):
    moved = "import pathlib, platformdirs\nplatformdirs.user_cache_path = pathlib.Path"
    assert run(python, before=moved, NUMBA_CACHE_DIR="") == ["1", "0"]
    (edition,) = Path("dwevo/kernels").iterdir()
    assert [edition in index.parents for index in Path().rglob("*.nbi")] == [True]


def test_the_switch_that_turns_compiling_off_is_named(python):
    process = python("-m", "dwevo", "simulate", "burst", NUMBA_DISABLE_JIT="1")
    assert (b"NUMBA_DISABLE_JIT is set" in process.communicate()[1], process.returncode) == (
        True,
        2,
    )


def test_compiling_is_announced(python):
    program = "from dwevo._support.jit import saying_when_compiling as s\n(on := s()).__enter__()"
    assert ["compiling" in run(python, before=program) for _ in range(2)] == [True, False]


def test_building_the_29_needs_no_private_option_of_numba(python):
    without_it = """
import dwevo, numba
njit = numba.njit
def with_it_renamed(*functions, **options):
    return njit(*functions, **{key.replace("_nrt", "gone"): options[key] for key in options})
numba.njit = with_it_renamed
print(dwevo.build().passed)
"""
    out, err = python("-c", without_it, NUMBA_CACHE_DIR="kernels").communicate()
    assert (out.split(), err) == ([b"True"], b"")
