"""The shooter's part of the shooting line, coloured by a value at each place."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PatchCollection
from matplotlib.patches import Wedge
from numpy.typing import NDArray

from crokistats.analysis.drawing import cell_edges, rim_radius
from crokistats.engine.layout import Floats
from crokistats.game.board import Board
from crokistats.game.sight import start_point
from crokistats.plots.board import MAP_LAYER, TEXT_LAYER
from crokistats.plots.figures import FAINT_INK, INK, PAPER, font_size, width_of
from crokistats.plots.shading import Shading

_LABEL_STEP = 12  # degrees between printed values, where there is room
_LABEL_GAP = 8.0  # the fewest degrees between them
# A letter's width in degrees, for one point of type on a board that is one inch wide.
_LETTER_WIDTH = 1.25
_FEWEST_LETTERS = 3.8  # Every label is given room for so many.


def means_by_place(places: Floats, values: Floats) -> tuple[Floats, Floats, NDArray[np.int64]]:
    """Return the distinct places in order, the mean of the known values at each, and how many."""
    distinct, cells = np.unique(places, return_inverse=True)
    is_known = np.isfinite(values)
    counts = np.bincount(cells[is_known], minlength=len(distinct))
    sums = np.bincount(cells[is_known], values[is_known], minlength=len(distinct))
    return distinct, sums / np.where(counts, counts, np.nan), counts


def draw_arc(
    ax: Axes,
    board: Board,
    places: Floats,
    step: float,
    shading: Shading,
    style: dict[str, Any],
) -> PatchCollection:
    """Colour the band between the shooting line and the rim, and return its cells.

    There is one around each of the sorted places, `step` degrees wide unless that is 0. A cell of
    NaN is hatched.
    """
    outer = rim_radius(board)
    if step or not len(places):
        lows, highs = places + np.array([[-0.5], [0.5]]) * step
    else:
        lows, highs = cell_edges(places)
    wedges = [
        Wedge((0, 0), outer, low - 90, high - 90, width=outer - board.shooting_radius)
        for low, high in zip(lows, highs, strict=True)
    ]
    cells = PatchCollection(wedges, edgecolor="face", lw=0.3, zorder=MAP_LAYER)
    shading.colour(cells, style)
    ax.add_collection(cells, autolim=False)
    for wedge, value in zip(wedges, shading.values, strict=True):
        if np.isnan(value):
            wedge.set(facecolor=PAPER, edgecolor=FAINT_INK, hatch="/////", lw=0, zorder=MAP_LAYER)
            ax.add_artist(wedge)
    return cells


def label_arc(ax: Axes, board: Board, labels: Mapping[float, str], bold: float | None) -> None:
    """Print as many labels as fit outside the rim, each at its place.

    The place that is `bold` comes first, then even steps from the middle, then wherever fits.
    """
    size = max(font_size(ax) - 2, 5.5)
    rim = rim_radius(board)
    widths: dict[float, float] = {}  # in degrees, by the place of each label so far
    for place in sorted(labels, key=lambda at: (at != bold, at % _LABEL_STEP != 0, abs(at))):
        letters = max(_FEWEST_LETTERS, *map(len, labels[place].splitlines()), 0)
        width = max(_LABEL_GAP, _LETTER_WIDTH * letters * size / width_of(ax))
        if any(abs(place - other) < (width + widths[other]) / 2 for other in widths):
            continue
        widths[place] = width
        outwards = np.array(start_point(place, board)) / board.shooting_radius
        ax.plot(*np.outer(outwards, (rim, rim + 7)), color=INK, lw=0.7)
        x, y = outwards * (rim + 13)
        ax.text(
            x,
            y,
            labels[place],
            rotation=place,
            rotation_mode="anchor",
            ha="center",
            va="top",
            fontsize=size,
            fontweight="bold" if place == bold else "normal",
            linespacing=1,
            color=INK,
            parse_math=False,
            zorder=TEXT_LAYER,
        )
