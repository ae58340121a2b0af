"""A position, as it draws itself."""

from matplotlib.axes import Axes

from crokistats.game.board import DEFAULT_BOARD, Board
from crokistats.game.position import Position
from crokistats.plots.board import draw_discs
from crokistats.plots.board_plot import BoardPlot
from crokistats.plots.figures import add_axes, new_figure, notebook_png
from crokistats.presentation import draw, draw_png


@draw.register
def plot_position(position: Position, board: Board, ax: Axes | None = None) -> Axes:
    """Draw the board with a position's discs, and return the axes."""
    ax = ax or add_axes(new_figure(4.6, 4.4), 0.05, 0.05, 4.5, 4.3)
    draw_discs(BoardPlot(ax, board).ax, position, board)
    return ax


@draw_png.register
def position_png(position: Position) -> bytes:
    """Return a PNG of a position on the tournament board.

    The position is not checked, because a notebook should show even one that is impossible.
    """
    return notebook_png(lambda: plot_position(position, DEFAULT_BOARD))
