"""What the opponent can do next: their best takeout and their best 20, from my seat."""

from collections.abc import Sequence

from matplotlib.axes import Axes

from crokistats.analysis.play import play_in
from crokistats.analysis.reply import BestChance, Chance, Reply, shots_in
from crokistats.engine.scene import Scene
from crokistats.game.recorded_round import THEM, Seat
from crokistats.plots.board_plot import BoardPlot
from crokistats.plots.figures import add_axes, add_caption, add_footnote, add_heading, new_figure
from crokistats.plots.paths import draw_play_seen_from
from crokistats.plots.tables import plot_rates
from crokistats.presentation import draw
from crokistats.words.numbers import estimate_words
from crokistats.words.players import title_words

_TITLES = {Chance.TAKEOUT: "Their best takeout", Chance.TWENTY: "Their best 20"}
_WORTH_DRAWING = 0.01  # the least rate; for less, the best shot is only a fluke
_WIDTH = 5.6  # inches
_PANEL_HEIGHT = 6.1  # inches


@draw.register
def plot_reply(found: Reply, ax: Axes | None = None) -> Axes:
    """Draw a reply's shots, or its bars if it has means over many positions."""
    if found.question.shot:
        return plot_rates(found.table, "What this shot leaves them", ax=ax)
    return plot_replies([found], ax)


def plot_replies(replies: Sequence[Reply], ax: Axes | None = None) -> Axes:
    """Draw a board for each reply's takeout and 20, one beneath another. Return the first axes."""
    shots = [(found, row) for found in replies for row in shots_in(found) if row.chance in _TITLES]
    likely = [(found, row) for found, row in shots if row.estimate.rate >= _WORTH_DRAWING]
    panels = likely or shots[:1]
    if ax is not None:
        _draw_shot(ax, *panels[0])
        return ax
    figure = new_figure(_WIDTH, 1.2 + _PANEL_HEIGHT * len(panels))
    for number, (found, row) in enumerate(panels):
        top = 1.0 + number * _PANEL_HEIGHT
        _draw_shot(add_axes(figure, 0.2, top, _WIDTH - 0.4, 5.0), found, row)
    question = replies[0].question
    add_heading(figure, title_words(question.position, question.setting, None, question.opponent))
    add_footnote(figure, question.setting.board)
    return figure.axes[0]


def _draw_shot(ax: Axes, found: Reply, row: BestChance) -> None:
    """Draw the shot that gives them one chance."""
    question = found.question
    scene = Scene(question.position.seen_from(question.seat), question.setting, hides=False)
    BoardPlot(ax, scene.board, title=f"{_TITLES[row.chance]}, from {question.seat}")
    draw_play_seen_from(ax, play_in(scene, row.shot), Seat(THEM, question.seat))
    add_caption(ax, f"It works {estimate_words(row.estimate)}.", below=-0.03)
