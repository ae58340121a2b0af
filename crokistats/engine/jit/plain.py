"""The plain twin of `simd.py`, in NumPy: the same answers bit for bit, slowly, so that a debugger can step through."""

from typing import Any

import numpy as np

_BYTES = 64


class _Vector(np.ndarray[Any, Any]):
    """An array that rounds a plain number to its own precision before using it, as a vector instruction does."""

    def __array_ufunc__(self, ufunc: Any, method: str, *operands: Any, **options: Any) -> Any:
        return getattr(ufunc, method)(*(np.asarray(each, self.dtype) for each in operands), **options).view(_Vector)


def load(array: Any, first: int) -> Any:
    return array[first : first + _BYTES // array.itemsize].copy().view(_Vector)


def store(array: Any, first: int, vector: Any) -> None:
    array[first : first + len(vector)] = vector


def where(truths: Any, if_true: Any, if_false: Any) -> Any:
    return np.where(truths, if_true, if_false).astype(if_false.dtype).view(_Vector)


def minimum(one: Any, other: Any) -> Any:
    return np.fmin(one, other)


def maximum(one: Any, other: Any) -> Any:
    return np.fmax(one, other)


def root(vector: Any) -> Any:
    return np.sqrt(vector)


def as_bits(truths: Any) -> int:
    return sum(1 << index for index, truth in enumerate(truths.tolist()) if truth)


def lowest_bit(bits: int) -> int:
    return (int(bits) & -int(bits)).bit_length() - 1


def bits_between(low: Any, high: Any) -> Any:
    from_low, from_high = (np.int64(-1) << np.asarray(end).astype(np.int64) for end in (low, high))
    return (from_low & ~from_high).astype(np.uint32).view(_Vector)


def count_bits(vector: Any) -> int:
    return int(np.bitwise_count(np.asarray(vector)).sum())


def dense(inputs: Any, weights: Any, biases: Any, outputs: Any) -> None:
    totals = [biases.copy(), *(np.zeros_like(biases) for _ in range(3))]  # four sums, in the order of the compiled one
    for row, level in enumerate(inputs):
        totals[row % 4] += level * weights[row]
    outputs[:] = (totals[0] + totals[1]) + (totals[2] + totals[3])
