"""The types that an entry point declares, in terms that need no compiler."""

from typing import Any, Literal, NamedTuple

import numpy as np


class ArgumentType(NamedTuple):
    """The type of a number, of a record, or of an array of either.

    Attributes:
        dimensions: Those of the array, or 0 for a single number or record.
        order: "C" for an array whose rows lie end to end, and "A" for one with any strides.
    """

    dtype: np.dtype[Any]
    dimensions: int
    order: Literal["C", "A"]
