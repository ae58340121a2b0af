"""The twin of `simd.py` in NumPy. It is slow, but gives the same bits, and can be debugged."""

from collections.abc import Iterator
from typing import Any

import numpy as np


class _Vector(np.ndarray[Any, Any]):
    """An array that first rounds a plain number to its own precision, as SIMD code does."""

    def __array_ufunc__(self, ufunc: Any, method: str, *operands: Any, **options: Any) -> Any:
        rounded = [np.asarray(operand, self.dtype) for operand in operands]
        return getattr(ufunc, method)(*rounded, **options).view(_Vector)


def load_8(array: Any, first: int) -> Any:
    """Return eight elements of an array as a vector, from index `first` on."""
    return array.flat[first : first + 8].view(_Vector)


def load_16(array: Any, first: int) -> Any:
    """Return sixteen elements of an array as a vector, from index `first` on."""
    return array.flat[first : first + 16].view(_Vector)


def store(array: Any, first: int, vector: Any) -> None:
    """Write a vector into an array, from index `first` on."""
    array.flat[first : first + len(vector)] = vector


def where(truths: Any, if_true: Any, if_false: Any) -> Any:
    """Return `if_true` where `truths` holds, and `if_false` elsewhere."""
    return np.where(truths, if_true, if_false).astype(if_false.dtype).view(_Vector)


def minimum(one: Any, other: Any) -> Any:
    """Return the lesser of each pair of elements."""
    return np.fmin(one, other)


def maximum(one: Any, other: Any) -> Any:
    """Return the greater of each pair of elements."""
    return np.fmax(one, other)


def root(vector: Any) -> Any:
    """Return the square root of each element."""
    return np.sqrt(vector)


def least(vector: Any) -> float:
    """Return the least element."""
    return float(np.fmin.reduce(np.asarray(vector)))


def as_bits(truths: Any) -> int:
    """Return a vector of booleans as a mask, with the first element in the lowest bit."""
    return sum(1 << index for index, truth in enumerate(truths.tolist()) if truth)


def from_bits(bits: int) -> Any:
    """Return the lowest 8 bits of a mask as a vector of booleans, the reverse of `as_bits`."""
    return (int(bits) >> np.arange(8)) & 1 == 1


def each_bit(mask: int) -> Iterator[int]:
    """Yield the index of each set bit of a mask, lowest first.

    A later change to the mask makes no difference.
    """
    return (index for index in range(int(mask).bit_length()) if mask >> index & 1)


def bits_between(low: Any, high: Any) -> Any:
    """Return a vector of 32-bit masks, each with the bits of `range(low, high)` set."""
    from_low = np.int64(-1) << np.asarray(low).astype(np.int64)
    from_high = np.int64(-1) << np.asarray(high).astype(np.int64)
    return (from_low & ~from_high).astype(np.uint32).view(_Vector)


def count_bits(vector: Any) -> int:
    """Return the number of set bits in all the elements together."""
    return int(np.bitwise_count(np.asarray(vector)).sum())


def dense(inputs: Any, weights: Any, biases: Any, outputs: Any) -> None:
    """Set `outputs` to `inputs @ weights + biases`: one layer, without its activation."""
    # The compiled twin keeps four running sums, and the same order gives the same rounding.
    totals = [biases.copy(), *(np.zeros_like(biases) for _ in range(3))]
    for row, level in enumerate(inputs):
        totals[row % 4] += level * weights[row]
    outputs[:] = (totals[0] + totals[1]) + (totals[2] + totals[3])
