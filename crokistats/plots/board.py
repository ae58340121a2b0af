"""The board and its discs, to scale, with the shooter at the bottom."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import EllipseCollection
from matplotlib.lines import Line2D
from matplotlib.patches import Circle

from crokistats.analysis.drawing import rim_radius
from crokistats.game.board import Board
from crokistats.game.position import Position
from crokistats.game.primitives import Point
from crokistats.plots.figures import (
    FAINT_INK,
    INK,
    PAPER,
    font_size,
)

SURFACE = "#f6ecd9"
_DITCH = "#cdbb9c"
_LINE = "#6b5a41"
# One colour is light and the other dark, so that they differ in grey too.
_MINE = PAPER
_THEIRS = "#8c1d18"
DISC_COLOURS = (_MINE, _THEIRS)
OWNERS = ("yours", "theirs")
_MARGIN = 0.11  # as a share of the rim's radius

# The z-order of the layers, from the bottom up.
SURFACE_LAYER, MAP_LAYER, LINE_LAYER, PATH_LAYER, DISC_LAYER, TEXT_LAYER = range(1, 7)
ZONE_LAYER = LINE_LAYER + 0.25  # Zones hide the lines, as they end where a disc would touch one.


def draw_board(ax: Axes, board: Board, *, ring_numbers: bool = True) -> None:
    """Draw the empty board in mm, with the hole at the origin, and set the axes' limits.

    Shapes are added by `add_artist`, because `add_patch` is slow: it works out limits for each, and
    those are set here.
    """
    limit = rim_radius(board) * (1 + _MARGIN)
    ax.set(xlim=(-limit, limit), ylim=(-limit, rim_radius(board) * 1.02), aspect="equal")
    ax.set_axis_off()

    def circle(radius: float, centre: Point = (0, 0), **style: Any) -> None:
        ax.add_artist(Circle(centre, radius, **style))

    circle(rim_radius(board), facecolor=_DITCH, edgecolor=_LINE, lw=1.5, zorder=SURFACE_LAYER)
    circle(board.surface_radius, facecolor=SURFACE, edgecolor=_LINE, lw=0.5, zorder=SURFACE_LAYER)
    lines = (board.fifteen_radius, board.ten_radius, board.shooting_radius)
    for radius in lines:
        circle(radius, fill=False, edgecolor=_LINE, lw=0.8, zorder=LINE_LAYER)
    across_the_five = np.array(lines[1:]) * math.sqrt(0.5)
    for x, y in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
        ax.plot(x * across_the_five, y * across_the_five, color=_LINE, lw=0.8, zorder=LINE_LAYER)
    circle(board.hole_radius, facecolor=_DITCH, edgecolor=INK, lw=0.8, zorder=LINE_LAYER)
    for peg in board.pegs:
        circle(board.peg_radius, peg, facecolor=INK, edgecolor=PAPER, lw=0.4, zorder=DISC_LAYER)
    if ring_numbers:
        for points, radius in zip((15, 10, 5), lines, strict=True):
            ax.text(
                0,
                radius - 22,
                str(points),
                ha="center",
                va="center",
                fontsize=font_size(ax) - 2,
                color=_LINE,
                zorder=LINE_LAYER,
            )


def draw_disc(ax: Axes, centre: Point, mine: bool, board: Board, *, ghost: bool = False) -> Circle:
    """Draw one disc, light if `mine` and else dark, and return its circle.

    A `ghost` is pale, to show where one ends.
    """
    disc = Circle(
        centre,
        board.disc_radius,
        facecolor=_MINE if mine else _THEIRS,
        edgecolor=INK,
        lw=1,
        zorder=DISC_LAYER,
    )
    if ghost:
        disc.set(alpha=0.55, linestyle=(0, (1.5, 1.2)), zorder=DISC_LAYER - 0.5)
    ax.add_artist(disc)
    return disc


def draw_discs(
    ax: Axes, position: Position, board: Board, *, key: bool | Sequence[str] = True
) -> EllipseCollection:
    """Draw a position's discs, and return them.

    `key` says whether a legend tells whose they are, or gives its labels.
    """
    width = 2 * board.disc_radius
    discs = EllipseCollection(width, width, 0, units="xy", offset_transform=ax.transData)
    discs.set_offsets(np.reshape(position.discs, (-1, 2)))
    fills = [_MINE for _ in position.mine] + [_THEIRS for _ in position.theirs]
    discs.set(facecolor=fills, edgecolor=INK, lw=1, zorder=DISC_LAYER, visible=bool(fills))
    ax.add_collection(discs, autolim=False)
    if isinstance(key, Sequence):
        _add_key(ax, key)
    elif key:
        _add_key(ax, OWNERS if position.theirs else OWNERS[:1])  # The shooter is always mine.
    return discs


def _add_key(ax: Axes, owners: Sequence[str]) -> None:
    """Add a legend of disc colours.

    `owners` has the label of the light discs, and then any label of the dark.
    """
    sides = dict(zip(owners, DISC_COLOURS, strict=False))
    marks = [
        Line2D([], [], marker="o", ls="", markerfacecolor=colour, markeredgecolor=INK)
        for colour in sides.values()
    ]
    ax.legend(
        marks,
        sides,
        loc="upper left",
        frameon=False,
        fontsize=font_size(ax) - 1,
        labelcolor=FAINT_INK,
        borderpad=0,
        borderaxespad=0.2,
        handletextpad=0,
    )
