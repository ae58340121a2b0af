"""The sizes and scales that the pictures and the interactive boards share."""

import math

import numpy as np

from crokistats.analysis.statistics.intervals import Scale
from crokistats.engine.layout import Floats
from crokistats.game.board import Board
from crokistats.game.shot import PLACE_STEP

_DITCH_WIDTH = 0.12  # as a share of the surface's radius


def rim_radius(board: Board) -> float:
    """Return the radius in mm of the board as it is drawn, ditch included."""
    return board.surface_radius * (1 + _DITCH_WIDTH)


def cell_edges(places: Floats) -> tuple[Floats, Floats]:
    """Return the lower edges and the upper edges, in degrees, of the cells drawn for sorted places.

    A cell reaches halfway to its neighbours, but only so far, so that a lone place does not claim
    the line around it.
    """
    halves = np.minimum(np.diff(places) / 2, 1.5 * PLACE_STEP)
    end_halves = np.minimum(halves[[0, -1]], PLACE_STEP / 2) if len(halves) else PLACE_STEP / 2
    first, last = np.broadcast_to(end_halves, 2)
    return places - np.append(first, halves), places + np.append(halves, last)


def colour_limits(scale: Scale, least: float, most: float, from_zero: bool) -> tuple[float, float]:
    """Return the ends of a colour scale that covers some values, rounded outwards.

    A scale of shares starts at zero if `from_zero`, and one of points always includes zero.
    """
    if scale is Scale.POINTS:
        return 5 * math.floor(min(least, 0) / 5), 5 * math.ceil(max(most, 1) / 5)
    floor = 0 if from_zero else min(math.floor(least * 10) / 10, 0.9)
    return floor, max(math.ceil(most * 20) / 20, floor + 0.05)
