"""Low-discrepancy sequences: numbers that are spread more evenly than chance would do it."""

import functools
import math

import numpy as np

from crokistats.engine.layout import Floats


@functools.lru_cache(maxsize=512)
def low_discrepancy_offsets(count: int) -> Floats:
    """Return `count` offsets from -0.5 to 0.5, of the golden-ratio sequence.

    Any run of them is well spread. They are cached, so they cannot be changed.
    """
    offsets: Floats = (np.arange(count) * (math.sqrt(5) - 1) / 2 + 0.5) % 1 - 0.5
    offsets.flags.writeable = False
    return offsets
