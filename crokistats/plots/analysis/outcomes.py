"""Where the discs end, and how the misses divide."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter
from scipy import ndimage

from crokistats.analysis.breakdown import CAUSES, AttemptResult, Breakdown, DiscEnds, share_of
from crokistats.analysis.drawing import rim_radius
from crokistats.analysis.play import play_in
from crokistats.analysis.statistics.intervals import widest
from crokistats.engine.layout import Floats
from crokistats.engine.scene import Scene
from crokistats.errors import one_of
from crokistats.game.board import Board
from crokistats.plots.analysis.play import plot_play
from crokistats.plots.board import MAP_LAYER
from crokistats.plots.board_plot import BoardPlot
from crokistats.plots.figures import (
    INK,
    add_axes,
    add_caption,
    add_footnote,
    add_heading,
    add_title,
    font_size,
    new_figure,
)
from crokistats.presentation import draw
from crokistats.text import sentence
from crokistats.words.analysis.attempts import CAUSE_NAMES
from crokistats.words.numbers import estimate_words, widest_words
from crokistats.words.players import title_words

_PANEL_WIDTH = 5.7  # inches
_PANEL_HEIGHT = 6.9  # inches
_CELL = 3.0  # mm
_BLUR = 5.0  # mm
# This share of the discs lies within each shade or a darker one.
_SHARES = (0.95, 0.8, 0.5)
_SHADES = colormaps["Blues"]([0.35, 0.65, 0.98])


class _Panel(NamedTuple):
    """One of a breakdown's pictures, with its left margin, width and height in inches."""

    draw: Callable[[Axes, Breakdown], None]
    left: float = 0.25
    width: float = _PANEL_WIDTH - 0.5
    height: float = 5.0


@draw.register
def plot_breakdown(found: Breakdown, ax: Axes | None, show: str | None) -> Axes:
    """Draw a breakdown's pictures, or only the one to `show`, and return the first axes.

    `show` is "shooter", "struck" or "misses". A given `ax` takes one picture, by default "shooter".
    """
    shooter = _Panel(_draw_shooter)
    struck = _Panel(_draw_struck)
    misses = _Panel(_draw_misses, left=0.9, width=_PANEL_WIDTH - 1.2, height=4.5)
    named = {"shooter": shooter, "struck": struck, "misses": misses}
    chosen = None if show is None else named[one_of("picture", show, named)]
    if ax is not None:
        (chosen or shooter).draw(ax, found)
        return ax
    question = found.question
    if chosen:
        panels = [chosen]
    elif question.position.theirs:
        panels = [_Panel(_draw_path), misses, shooter, struck]
    else:
        panels = [_Panel(_draw_path), misses, shooter]
    columns = 2 if len(panels) == 4 else len(panels)
    figure = new_figure(_PANEL_WIDTH * columns, 0.75 + _PANEL_HEIGHT * (len(panels) // columns))
    add_heading(figure, title_words(question.position, question.setting, question.player))
    for index, panel in enumerate(panels):
        row, column = divmod(index, columns)
        left = column * _PANEL_WIDTH + panel.left
        top = 1.0 + row * _PANEL_HEIGHT
        panel.draw(add_axes(figure, left, top, panel.width, panel.height), found)
    add_footnote(figure, question.setting.board)
    return figure.axes[0]


def _draw_path(ax: Axes, found: Breakdown) -> None:
    """Draw the shot as it goes when played exactly."""
    question = found.question
    plot_play(play_in(Scene(question.position, question.setting), question.shot), ax)


def _draw_shooter(ax: Axes, found: Breakdown) -> None:
    """Draw where the shooter's disc ends, over all attempts."""
    _draw_ends(ax, found, found.outcomes.shooter, "Where your disc ends", "shots")


def _draw_struck(ax: Axes, found: Breakdown) -> None:
    """Draw where the struck disc ends, over the attempts that hit one."""
    _draw_ends(ax, found, found.outcomes.struck, "Where the disc that you hit ends", "hits")


def _draw_ends(ax: Axes, found: Breakdown, ends: DiscEnds, title: str, counted: str) -> None:
    """Draw how a disc's ends are spread. `counted` is the caption's noun for those attempts."""
    board = found.question.setting.board
    BoardPlot(ax, board, title=title).discs(found.question.position)
    if ends.out_of_play is None:
        add_caption(ax, f"No disc of theirs was hit, in {len(ends.x):,} shots.")
        return
    _draw_density(ax, np.column_stack([ends.x, ends.y])[~np.isnan(ends.x)], board)
    add_caption(
        ax,
        "Half end in the darkest patch, 80% within the next shade and 95% within the lightest. "
        f"In the ditch or on the shooting line: {estimate_words(ends.out_of_play, of=counted)}.",
    )


def _draw_density(ax: Axes, ends: Floats, board: Board) -> None:
    """Shade the densest regions of the board that hold half, 80% and 95% of the points `ends`."""
    edges = np.arange(-rim_radius(board), rim_radius(board) + _CELL, _CELL)
    counts = np.histogram2d(ends[:, 1], ends[:, 0], bins=(edges, edges))[0]
    density = ndimage.gaussian_filter(counts, _BLUR / _CELL)
    # For each band, find the density above which that share of the discs lie.
    cells = np.searchsorted(edges, ends, side="right") - 1
    levels = np.quantile(density[cells[:, 1], cells[:, 0]], [1 - share for share in _SHARES])
    middles = (edges[1:] + edges[:-1]) / 2
    for level, shade in zip(levels, _SHADES, strict=True):
        level = min(level, density.max() / 2)  # so that discs that all end on one spot still show
        ax.contourf(
            middles,
            middles,
            density,
            [level, 2 * density.max()],
            colors=[shade],
            zorder=MAP_LAYER + 1.5,
        )


def _draw_misses(ax: Axes, found: Breakdown) -> None:
    """Draw a bar for each cause of a miss, with the fouls among them darker."""
    size = font_size(ax)
    misses = [share_of(found, cause) for cause in CAUSES]
    fouls = [found.outcomes.share_of_fouls(cause) for cause in CAUSES]
    names = [sentence(CAUSE_NAMES[cause]) for cause in CAUSES]
    ax.barh(
        names,
        [miss.rate for miss in misses],
        color=_SHADES[0],
        edgecolor=INK,
        lw=0.6,
        label="Valid, but a miss",
    )
    ax.barh(names, fouls, color=_SHADES[2], edgecolor=INK, lw=0.6, label="A foul as well")
    for row, miss in enumerate(misses):
        words = f"  {widest_words(miss)}"
        ax.text(miss.rate, row, words, va="center", fontsize=size, color=INK)
    ax.set(
        xlim=(0, max(1.7 * max(widest(miss)[1] for miss in misses), 0.05)),
        ylim=(len(CAUSES) + 0.2, -0.6),
    )
    ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.locator_params(axis="x", nbins=6, steps=[1, 2, 5, 10])
    ax.set_xticks([tick for tick in ax.get_xticks() if tick <= min(ax.get_xlim()[1], 1)])
    ax.tick_params(labelsize=size, colors=INK)
    ax.spines[["top", "right"]].set_visible(False)
    ax.set_xlabel("Share of all attempts", fontsize=size, color=INK)
    ax.legend(loc="lower center", ncols=2, frameon=False, fontsize=size - 1, labelcolor=INK)
    add_title(ax, "How the misses divide")
    made = estimate_words(share_of(found, AttemptResult.MADE))
    foul = estimate_words(share_of(found, AttemptResult.FOUL))
    add_caption(ax, f"{sentence(found.objective.words)}: {made}.\nA foul: {foul}.", below=0.11)
