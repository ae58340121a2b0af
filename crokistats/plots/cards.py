"""The report's pictures, as SVG. They are small enough for a phone, and hold no user's text."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from crokistats.analysis.drawing import rim_radius
from crokistats.analysis.play import Play
from crokistats.analysis.statistics.intervals import Estimate
from crokistats.analysis.sweep import Sweep
from crokistats.game.board import Board
from crokistats.players.player import Player
from crokistats.players.rates import LEVELS
from crokistats.plots.analysis.heatmap import colours_of, draw_shooting_line
from crokistats.plots.board_plot import BoardPlot
from crokistats.plots.figures import (
    ACCENT,
    CARD_WIDTH,
    add_axes,
    add_colour_bar,
    picture_bytes,
    plain_axes,
    unshown_figure,
)
from crokistats.plots.fitting import draw_balance, plot_trend
from crokistats.plots.strategy import review
from crokistats.strategy.reviewing.moments import Moment
from crokistats.strategy.reviewing.shots import ReviewedShot
from crokistats.strategy.reviewing.summaries import KindSummary

if TYPE_CHECKING:
    from crokistats.fitting.player.trend import Trend


_WIDE = 4.3  # inches, for a chart that has a row to itself
_GREY = "#b9b2a4"
_own_style = style.context("default")  # so that a user's own style cannot change a report


@_own_style
def shot(played: Play) -> str:
    """Return an SVG of a played shot's paths on the board."""
    ax = _axes(left=0, top=0, width=CARD_WIDTH, height=3.27, figure_height=3.1)
    BoardPlot(ax, played.board).play(played)
    return _svg(ax)


@_own_style
def diagram(played: Play) -> str:
    """Return an SVG of a drill's shot. It is shown too small for any lettering, so it has none."""
    ax = _axes(left=0, top=0, width=CARD_WIDTH, height=CARD_WIDTH, figure_height=CARD_WIDTH)
    BoardPlot(ax, played.board, ring_numbers=False).play(played, key=False)
    reach = 1.03 * rim_radius(played.board)
    ax.set(xlim=(-reach, reach), ylim=(-reach, reach))
    return _svg(ax)


@_own_style
def heatmap(sweep: Sweep) -> str:
    """Return an SVG of a sweep's coloured shooting line, with its best shot and a colour bar."""
    ax = _axes(left=0.15, top=0, width=3.1, height=2.98, figure_height=3.35)
    colours = colours_of(sweep)
    draw_shooting_line(ax, sweep, colours)
    add_colour_bar(ax, colours, sweep.objective.scale, "")
    return _svg(ax)


@_own_style
def levels(rate: Estimate) -> str:
    """Return an SVG bar chart of a player's open-20 rate and its interval, among the levels."""
    ax = _axes(left=0.98, top=0.05, width=2.2, height=1.6, figure_height=2.1)
    rates = LEVELS | {"you": rate.rate}
    names = sorted(rates, key=lambda name: rates[name])
    colours = [ACCENT if name == "you" else _GREY for name in names]
    ax.barh(names, [rates[name] for name in names], color=colours)
    if rate.low < rate.high:
        ax.plot([rate.low, rate.high], ["you", "you"], "|-", color="black", lw=1.2)
    ax.get_yticklabels()[names.index("you")].set_fontweight("bold")
    ax.set_xlim(0, 1)
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    ax.set_xticks([0, 0.25, 0.5, 0.75, 1])
    plain_axes(ax, "Open 20s made", "")
    return _svg(ax)


@_own_style
def balance(player: Player, draws: list[Player], board: Board) -> str:
    """Return an SVG chart of a player's aim error against their weight error.

    `draws` are players who fit the record.
    """
    ax = _axes(left=0.6, top=0.62, width=2.65, height=2.1, figure_height=3.2)
    draw_balance(ax, player, draws, board)
    return _svg(ax)


@_own_style
def trend(found: "Trend") -> str:
    """Return an SVG chart of the open-20 rate by date."""
    ax = _axes(left=0.72, top=0.1, width=2.35, height=1.6, figure_height=2.25)
    return _svg(plot_trend(found, ax))


@_own_style
def chances(shots: Sequence[ReviewedShot]) -> str:
    """Return an SVG chart of my chance through one round of a review."""
    ax = add_axes(unshown_figure(_WIDE, 2.95), 0.72, 0.4, _WIDE - 0.8, 2.05)
    review.draw_chances(ax, shots)
    return _svg(ax)


@_own_style
def kinds(summaries: Sequence[KindSummary]) -> str:
    """Return an SVG chart of the points that each kind of my recorded shots gained or lost."""
    ax = add_axes(unshown_figure(_WIDE, 2.7), 1.85, 0.05, _WIDE - 1.95, 2.0)
    review.draw_kinds(ax, summaries)
    return _svg(ax)


@_own_style
def moment(found: Moment, board: Board) -> tuple[str, str]:
    """Return two SVGs from my seat: what a recorded shot did, and the shot to play next time."""
    happened, lesson = (_axes(0, 0, CARD_WIDTH, 3.27, 3.1) for _ in range(2))
    review.draw_outcome(happened, found, board)
    review.draw_lesson(lesson, found)
    return _svg(happened), _svg(lesson)


def _axes(left: float, top: float, width: float, height: float, figure_height: float) -> Axes:
    """Return axes on a new figure of a card's width.

    All lengths are in inches, from the top left.
    """
    return add_axes(unshown_figure(CARD_WIDTH, figure_height), left, top, width, height)


def _svg(ax: Axes) -> str:
    """Return the figure as SVG text, without the XML preamble and the web address in that."""
    text = picture_bytes(ax, "svg").decode()
    return text[text.index("<svg") :]
