"""The shooter's part of the shooting line, coloured by a rate."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.patches import Wedge

from crokistats.analysis.drawing import cell_edges, rim_radius
from crokistats.analysis.statistics.intervals import RateTable, Scale
from crokistats.engine.layout import Floats
from crokistats.game.board import Board
from crokistats.game.primitives import Point
from crokistats.game.sight import start_point
from crokistats.plots.board import MAP_LAYER, TEXT_LAYER
from crokistats.plots.figures import FAINT_INK, INK, PAPER, font_size, width_of
from crokistats.words.numbers import range_words, short_value_words

_LABEL_STEP = 12  # degrees between printed rates, where there is room
_LABEL_GAP = 8.0  # the fewest degrees between them
# Widths in degrees, for one point of type on a board that is one inch wide.
_LABEL_WIDTH = 4.8
_BOLD_LETTER_WIDTH = 1.25


def draw_arc(
    ax: Axes,
    board: Board,
    table: RateTable,
    colours: ScalarMappable,
    best: tuple[float, float] | None,
    scale: Scale,
    best_range: tuple[float, float] | None = None,
) -> None:
    """Colour the shooting line by each place's rate, and print some of the rates outside the rim.

    `table` has a `rate` for each `place`: NaN, drawn hatched, where it is blocked. `best` is a
    place and a rate to print in bold, with any `best_range` after it.
    """
    places, firsts = np.unique(table["place"], return_index=True)
    rates = np.asarray(table["rate"])[firsts]
    _draw_cells(ax, board, places, rates, colours)

    # The best place is labelled first, then even steps from the middle, then wherever fits.
    first = best[0] if best else 0.0
    by_priority = sorted(
        zip(places, rates, strict=True),
        key=lambda cell: (cell[0] != first, cell[0] % _LABEL_STEP != 0, abs(cell[0])),
    )
    size = font_size(ax) - 2
    widths: dict[float, float] = {}  # in degrees, by the place of each label so far
    for place, rate in by_priority:
        is_best = best is not None and place == first
        words = short_value_words(best[1] if best and is_best else rate, scale)
        width = max(_LABEL_GAP, _LABEL_WIDTH * size / width_of(ax))
        if is_best and best_range:
            words += f" ({range_words(*best_range, scale)})"
            width = max(width, _BOLD_LETTER_WIDTH * len(words) * size / width_of(ax))
        overlaps = any(abs(place - other) < (width + widths[other]) / 2 for other in widths)
        if not (np.isnan(rate) or overlaps):
            widths[place] = width
            _draw_label(ax, board, place, words, is_bold=is_best)


def _draw_cells(
    ax: Axes, board: Board, places: Floats, rates: Floats, colours: ScalarMappable
) -> None:
    """Colour the band between the shooting line and the rim, around each of the sorted places."""
    outer = rim_radius(board)
    depth = outer - board.shooting_radius
    lows, highs = cell_edges(places)
    for low, high, rate, colour in zip(lows, highs, rates, colours.to_rgba(rates), strict=True):
        cell = Wedge((0, 0), outer, low - 90, high - 90, width=depth, lw=0.3, zorder=MAP_LAYER)
        if np.isnan(rate):
            cell.set(facecolor=PAPER, edgecolor=FAINT_INK, hatch="/////", lw=0)
        else:
            cell.set_color(colour)
        ax.add_artist(cell)


def _draw_label(ax: Axes, board: Board, place: float, words: str, *, is_bold: bool) -> None:
    """Print words outside the rim at a place, with a tick."""
    rim = rim_radius(board)
    tick = [_outwards(place, rim, board), _outwards(place, rim + 7, board)]
    ax.plot(*np.transpose(tick), color=INK, lw=0.7)
    ax.text(
        *_outwards(place, rim * 1.065, board),
        words,
        rotation=place,
        ha="center",
        va="center",
        fontsize=font_size(ax) - 2,
        fontweight="bold" if is_bold else "normal",
        color=INK,
        zorder=TEXT_LAYER,
    )


def _outwards(place: float, radius: float, board: Board) -> Point:
    """Return the point `radius` mm from the hole, towards a place on the shooting line."""
    x, y = start_point(place, board)
    return x * radius / board.shooting_radius, y * radius / board.shooting_radius
