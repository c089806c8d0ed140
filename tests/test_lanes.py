"""Each vector operation against NumPy."""

import numba
import numpy as np
import pytest

from dwevo._support import lanes
from dwevo._support.lanes import any_set, blend, load, lowest_bit, not_below, spread, store

RNG = np.random.default_rng(1)


def test_arithmetic_comparison_and_blending_at_any_offset():
    @numba.njit
    def run(numbers, at, out):
        left, right = load(numbers, at), load(numbers, at + 8)
        lanes.prefetch(numbers, 10**9)
        store(out, 1, left * spread(2.0) + right)
        store(out, 9, blend(not_below(left, right), left, right))
        return not_below(left, right)

    for at in range(9):
        numbers, out = RNG.integers(4, size=32).astype(float), np.full(18, -1.0)
        left, right = numbers[at : at + 8], numbers[at + 8 : at + 16]
        assert run(numbers, at, out) == np.packbits(left >= right, bitorder="little")[0]
        assert out.tolist() == [-1, *(2 * left + right), *np.maximum(left, right), -1]


@pytest.mark.parametrize("dtype", [np.uint8, np.int64])
def test_bitwise_operations(dtype):
    @numba.njit
    def run(left, right, out):
        a, b = load(left, 0), load(right, 0)
        store(out[0], 0, a & b)
        store(out[1], 0, a | b)
        store(out[2], 0, a ^ b)
        return any_set(a ^ b)

    left, right = RNG.integers(256, size=(2, lanes.VECTOR_BYTES), dtype=np.uint8).view(dtype)
    out = np.zeros((3, len(left)), dtype)
    assert run(left, right, out)
    assert np.array_equal(out, [left & right, left | right, left ^ right])
    assert not run(left, left, out)
    assert all(run(left, left ^ one, out) for one in np.eye(len(left), dtype=dtype))


def test_the_lowest_bit():
    lowest = numba.njit(lambda word: lowest_bit(word))
    assert [lowest(-1 << place) for place in range(64)] == list(range(64))


def test_aligned_zeros():
    for size in range(1, 20):
        array = lanes.aligned_zeros(size, np.float64)
        assert (array.ctypes.data % lanes.VECTOR_BYTES, array.tolist()) == (0, [0] * size)
