"""A caller's values as the colours and the figures of some cells."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from matplotlib.collections import Collection
from numpy.typing import NDArray

from crokistats.analysis.drawing import colour_limits
from crokistats.analysis.statistics.intervals import Scale
from crokistats.engine.layout import Floats
from crokistats.errors import InputError, quoted
from crokistats.plots.figures import COLOUR_MAP

Format = str | Callable[[float], str]
# A cell with fewer rows than this is drawn pale. The interval of a half is then ±20 points.
FEW_ROWS = 20
_PALE = 0.3
_FIGURES = 3  # significant figures of the largest value


class Shading(NamedTuple):
    """A value for each cell, which is NaN in an empty one, and whether it rests on few rows."""

    values: Floats
    is_thin: NDArray[np.bool_]
    scale: Scale

    def colour(self, cells: Collection, style: dict[str, Any]) -> None:
        """Colour the cells, and then give them a caller's keywords of matplotlib."""
        shown = self.values[np.isfinite(self.values)]
        low, high = (shown.min(), shown.max()) if len(shown) else (0, 1)
        if self.scale is Scale.SHARE:
            low, high = colour_limits(self.scale, low, high, from_zero=False)
        ends = style.pop("vmin", low), style.pop("vmax", high)
        cells.set(array=np.ma.masked_invalid(self.values), cmap=COLOUR_MAP, clim=ends)
        cells.set(**style)
        if np.any(self.is_thin):
            cells.set_alpha(np.where(self.is_thin, _PALE, 1) * style.get("alpha", 1))

    def formatter(self, fmt: Format | None) -> Callable[[float], str]:
        """Return the function that prints a value: the caller's `fmt`, or one that suits them."""
        if callable(fmt):
            return fmt
        if fmt is not None:
            return _checked_template(fmt).format
        if self.scale is Scale.SHARE:
            return "{:.0%}".format
        known = self.values[np.isfinite(self.values)]
        if np.all(known == known.round()):
            return "{:z,.0f}".format
        whole_digits = max(math.floor(math.log10(np.abs(known).max())) + 1, -3)
        return f"{{:z,.{max(_FIGURES - (whole_digits or 1), 0)}f}}".format


def scale_of(values: Floats) -> Scale:
    """Return `Scale.SHARE` if no value is below 0 or above 1, and else the scale of any number."""
    return Scale.POINTS if np.any((values < 0) | (values > 1)) else Scale.SHARE


def count_words(n: int) -> str:
    """Return a sample size for a tight space, such as `n=340`, `n=1.2k` or `n=25k`."""
    for unit, letter in ((1e6, "M"), (1e3, "k")):
        if n >= unit:
            return f"n={n / unit:.{int(n < 10 * unit)}f}{letter}"
    return f"n={n}"


def _checked_template(fmt: str) -> str:
    try:
        if fmt.format(0.25) != fmt:
            return fmt
    except (AttributeError, LookupError, ValueError):
        pass
    raise InputError(f"fmt is {quoted(fmt)}. Give a format such as '{{:+.1f}}', or a function.")
