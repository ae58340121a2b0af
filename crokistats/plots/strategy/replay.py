"""A round shot by shot, all from one seat."""

import math

from matplotlib.axes import Axes

from crokistats.errors import whole_number
from crokistats.game.recorded_round import seats_of
from crokistats.plots.board_plot import BoardPlot
from crokistats.plots.figures import add_axes, add_caption, new_figure
from crokistats.plots.paths import draw_play_seen_from
from crokistats.presentation import draw
from crokistats.strategy.replay import Replay, Turn
from crokistats.words.strategy.rounds import SIDES

_COLUMNS = 4
# These sizes are in inches.
_PANEL_WIDTH = 3.4
_LONE_PANEL_WIDTH = 5.0
_TITLE_HEIGHT = 0.6
_CAPTION_HEIGHT = 0.4


@draw.register
def plot_replay(replay: Replay, ax: Axes | None = None, *, turn: int | None = None) -> Axes:
    """Draw a panel for every turn or for just one, as `Replay.plot` says."""
    if turn is None and ax is None:
        return _draw_panels(dict(enumerate(replay.turns)))
    last = len(replay.turns) - 1
    index = last if turn is None else whole_number("turn", turn, 0, last)
    if ax is None:
        return _draw_panels({index: replay.turns[index]})
    _draw_turn(ax, replay.turns[index], index)
    return ax


def _draw_panels(turns_by_index: dict[int, Turn]) -> Axes:
    """Draw the turns in a grid on a new figure, and return the first axes."""
    count = len(turns_by_index)
    columns = min(count, _COLUMNS)
    rows = math.ceil(count / columns)
    width = _PANEL_WIDTH if count > 1 else _LONE_PANEL_WIDTH
    height = width + _CAPTION_HEIGHT
    figure = new_figure(columns * width, _TITLE_HEIGHT + rows * height)
    for panel, (index, turn) in enumerate(turns_by_index.items()):
        row, column = divmod(panel, columns)
        left = column * width + 0.1
        top = _TITLE_HEIGHT + row * height
        _draw_turn(add_axes(figure, left, top, width - 0.2, width - 0.3), turn, index)
    return figure.axes[0]


def _draw_turn(ax: Axes, turn: Turn, index: int) -> None:
    """Draw one turn, rotated so that side A sits at the bottom.

    A's discs are always the light ones.
    """
    seat = seats_of(turn.play.rules)[turn.seat]
    BoardPlot(ax, turn.play.board, ring_numbers=False)
    draw_play_seen_from(ax, turn.play, seat, SIDES)
    add_caption(ax, f"{index + 1}. {turn}", below=-0.04)
