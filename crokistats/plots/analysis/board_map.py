"""A whole-board map: each point coloured by the best rate against a disc there."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.patches import Circle, Wedge
from numpy.typing import NDArray

from crokistats.analysis.board_maps import BoardMap, best_point, rows_from
from crokistats.analysis.drawing import rim_radius
from crokistats.analysis.statistics.intervals import Scale
from crokistats.game.board import Board
from crokistats.game.clock import point_at, read_clock
from crokistats.plots.board import MAP_LAYER, TEXT_LAYER
from crokistats.plots.board_plot import BoardPlot
from crokistats.plots.figures import (
    INK,
    add_axes,
    add_caption,
    add_colour_bar,
    add_footnote,
    add_heading,
    add_title,
    draw_mesh,
    draw_star,
    font_size,
    new_figure,
    rate_colours,
)
from crokistats.presentation import draw
from crokistats.text import sentence
from crokistats.words.analysis.maps import map_reading
from crokistats.words.players import title_words

_PANEL = 6.4  # inches for each seat
_LABELS = {
    Scale.SHARE: "How often your best shot works",
    Scale.POINTS: "Points gained by your best shot",
}


@draw.register
def plot_board_map(found: BoardMap, ax: Axes | None = None) -> Axes:
    """Draw a whole-board map, and return the first axes.

    A map of hides has a panel for each opposing seat. On a given `ax` the seats share one panel,
    which shows the highest of their rates at each point.
    """
    question = found.question
    seats = question.seats
    if ax is not None:
        _draw_panel(ax, found, _highest_at_each_point(found.rows), seats)
        return ax
    panels = [(rows_from(found, seat), [seat]) for seat in seats] or [(found.rows, [])]
    figure = new_figure(_PANEL * len(panels), 10.1 if found.notes else 9.3)
    for column, (rows, its_seats) in enumerate(panels):
        panel = add_axes(figure, column * _PANEL + 0.25, 1.1, _PANEL - 0.5, 5.7)
        _draw_panel(panel, found, rows, its_seats)
    if seats:
        add_heading(figure, title_words(None, question.setting, None, question.player))
    else:
        add_heading(figure, title_words(None, question.setting, question.player))
    add_footnote(figure, question.setting.board)
    return figure.axes[0]


def _highest_at_each_point(rows: NDArray[np.void]) -> NDArray[np.void]:
    highest_first = rows[np.argsort(-rows["rate"])]
    _, firsts = np.unique(highest_first[["x", "y"]], return_index=True)
    highest: NDArray[np.void] = highest_first[firsts]
    return highest


def _draw_panel(ax: Axes, found: BoardMap, rows: NDArray[np.void], seats: Sequence[str]) -> None:
    """Draw some rows of a map, with a star on the best point.

    `seats` are the clock positions of the opponents who shoot. If it is empty, the player at the
    bottom shoots.
    """
    board = found.question.setting.board
    scale = found.objective.scale
    colours = rate_colours(scale, rows["rate"].min(), rows["rate"].max(), from_zero=False)
    BoardPlot(ax, board, ring_numbers=False)
    _draw_cells(ax, rows, found.question.spacing, board, colours)
    draw_star(ax, *best_point(found, rows), markersize=13, zorder=TEXT_LAYER)
    if seats:
        for seat in seats:
            _mark_seat(ax, seat, "they shoot from here", board)
        _mark_seat(ax, "6:00", "your side", board, shoots=False)
        title = "Where to hide"
        label = "How often their best shot takes it out"
        key = "Each square is your disc, alone on the board. Lighter is safer."
    else:
        _mark_seat(ax, "6:00", "you shoot from here", board)
        title = f"{sentence(found.objective.words)}, wherever their disc is"
        label = _LABELS[scale]
        key = "Each square is their disc, alone on the board. Darker is better for you."
    add_title(ax, title)
    caption = "\n".join([f"{key} {map_reading(found, rows)}", *found.notes])
    add_caption(ax, caption, add_colour_bar(ax, colours, scale, label))


def _draw_cells(
    ax: Axes, rows: NDArray[np.void], spacing: float, board: Board, colours: ScalarMappable
) -> None:
    """Colour a square around each row's point by its rate."""
    across = np.rint(rows["x"] / spacing).astype(int)
    up = np.rint(rows["y"] / spacing).astype(int)
    reach = up.max()
    grid = np.full((2 * reach + 1, 2 * reach + 1), np.nan)
    grid[up + reach, across + reach] = rows["rate"]
    edges = spacing * (np.arange(-reach, reach + 2) - 0.5)
    cells = draw_mesh(ax, edges, edges, grid, colours, zorder=MAP_LAYER)
    cells.set_clip_path(Circle((0, 0), board.shooting_radius, transform=ax.transData))


def _mark_seat(ax: Axes, seat: str, words: str, board: Board, *, shoots: bool = True) -> None:
    """Write `words` in the ditch at a seat. If that seat `shoots`, thicken its shooting line."""
    hours = read_clock(seat)
    middle = (board.surface_radius + rim_radius(board)) / 2
    if shoots:
        angle = 90 - 30 * hours
        ax.add_patch(
            Wedge(
                (0, 0),
                board.shooting_radius + 7,
                angle - 45,
                angle + 45,
                width=7,
                color=INK,
                zorder=MAP_LAYER,
            )
        )
    turn = {3: -90, 9: 90}.get(round(hours), 0)
    ax.text(
        *point_at(hours, middle - 2),
        words,
        rotation=turn,
        ha="center",
        va="center",
        fontsize=font_size(ax) - 2,
        color=INK,
        zorder=TEXT_LAYER,
    )
