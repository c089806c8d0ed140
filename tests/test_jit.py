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
