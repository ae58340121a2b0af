"""Sets of discs or pegs, kept as the bits of one integer: a mask."""

from collections.abc import Callable, Iterator

from crokistats.engine.jit import vectors
from crokistats.engine.jit.compiling import inlined

each_bit: Callable[[int], Iterator[int]] = vectors.each_bit


@inlined
def has_bit(mask: int, index: int) -> bool:
    """Return whether a mask has the bit of this index set."""
    return bool(mask >> index & 1)


@inlined
def lowest_bit(mask: int) -> int:
    """Return the index of the lowest set bit of a mask that is not empty."""
    return next(each_bit(mask))


@inlined
def without_lowest_bit(mask: int) -> int:
    """Return a mask with its lowest set bit cleared, which is 0 unless it has several bits."""
    return mask & (mask - 1)
