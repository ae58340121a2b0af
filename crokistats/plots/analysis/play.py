"""One exact shot, with a caption that tells it."""

from matplotlib.axes import Axes

from crokistats.analysis.play import Play
from crokistats.plots.board_plot import BoardPlot
from crokistats.plots.figures import add_axes, add_caption, add_heading, figure_of, new_figure
from crokistats.presentation import draw
from crokistats.text import sentence
from crokistats.words.game.shots import position_words


@draw.register
def plot_play(play: Play, ax: Axes | None = None) -> Axes:
    """Draw a played shot on the board, with a caption that tells it, and return the axes."""
    if ax is None:
        ax = add_axes(new_figure(5.6, 7.4), 0.2, 0.9, 5.2, 5.0)
        add_heading(figure_of(ax), sentence(position_words(play.start, play.board)))
    BoardPlot(ax, play.board, title="The shot, played exactly").play(play)
    add_caption(ax, f"{play.shot.describe(play.start, board=play.board)}\n{play}")
    return ax
