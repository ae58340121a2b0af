"""SIMD vectors: 8 doubles or 16 singles that are worked on at once.

They take `+ - * /` and comparisons, with each other or with a plain number, and the truths that comparisons give take
`& |`. Each element gets exactly the answer that it would get alone, on any processor. Compiled code gets them from
`simd.py`, and under `NUMBA_DISABLE_JIT=1` from its plain twin.
"""

from typing import Any

from crokistats.engine.jit import plain, simd
from crokistats.engine.jit.compiling import INTERPRETED, inlined

Vector = Any

_chosen: Any = plain if INTERPRETED else simd
load, store, where, root, dense = _chosen.load, _chosen.store, _chosen.where, _chosen.root, _chosen.dense
minimum, maximum, least, lowest_bit = _chosen.minimum, _chosen.maximum, _chosen.least, _chosen.lowest_bit
as_bits, from_bits = _chosen.as_bits, _chosen.from_bits
bits_between, count_bits = _chosen.bits_between, _chosen.count_bits


@inlined
def has_bit(bits: int, index: int) -> bool:
    """Return whether a plain integer's bit is set. Sets of discs are kept as such masks."""
    return bool(bits >> index & 1)
