"""SIMD vectors: 8 or 16 numbers, singles or doubles, that are worked on at once.

They take `+ - * /` and comparisons, with each other or with a plain number, and the truths that
comparisons give take `& |`. Each element gets exactly the answer that it would get alone, on any
processor. Compiled code gets them from `simd.py`, and under `NUMBA_DISABLE_JIT=1` from its plain
twin.
"""

from typing import Any

from crokistats.engine.jit import plain, simd
from crokistats.engine.jit.compiling import INTERPRETED

Vector = Any

_chosen: Any = plain if INTERPRETED else simd
load_8 = _chosen.load_8
load_16 = _chosen.load_16
store = _chosen.store
where = _chosen.where
root = _chosen.root
dense = _chosen.dense
minimum = _chosen.minimum
maximum = _chosen.maximum
least = _chosen.least
as_bits = _chosen.as_bits
from_bits = _chosen.from_bits
bits_between = _chosen.bits_between
count_bits = _chosen.count_bits
each_bit = _chosen.each_bit
