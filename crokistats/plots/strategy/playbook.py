"""A playbook's map: the plan in each zone, for each lead in 20s and either hammer."""

from collections.abc import Sequence

import numpy as np
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Polygon

from crokistats.analysis.drawing import rim_radius
from crokistats.game.board import Board
from crokistats.game.primitives import Point
from crokistats.game.zones import Zone
from crokistats.plots.board import TEXT_LAYER, ZONE_LAYER
from crokistats.plots.board_plot import BoardPlot
from crokistats.plots.figures import (
    INK,
    PAPER,
    add_axes,
    add_footnote,
    add_heading,
    new_figure,
    picture_bytes,
    unshown_figure,
    width_of,
    wrapped,
)
from crokistats.presentation import draw
from crokistats.strategy.playbook.findings import PlaybookFindings, Score
from crokistats.strategy.playbook.tactics import Tactic
from crokistats.words.players import title_words
from crokistats.words.strategy.playbook import map_words, score_words, tactic_name

# Each tactic's letter, so that the map reads in grey too, and its colour. Warm colours attack.
_MARKS = {
    Tactic.TAKEOUT: ("T", "#dddddd"),
    Tactic.STICK: ("S", "#8fcf8f"),
    Tactic.TAKEOUT_TWENTY: ("20", "#f4a261"),
    Tactic.TAKEOUT_AND_HIDE: ("H", "#8ec5ea"),
    Tactic.PEEL: ("P", "#d7a9d6"),
    Tactic.ROLL_OUT: ("R", "#6fc2b4"),
    Tactic.TWENTY: ("G", "#ee8f8f"),
    Tactic.TWENTY_OR_HIDE: ("A", "#f7e27f"),
    Tactic.TWENTY_HIDE_OR_STICK: ("C", "#d9ecc4"),
    Tactic.POINTS: ("M", "#d2c29a"),
    Tactic.TOUCH_AND_HIDE: ("J", "#a9a9ee"),
}
_MOST_LEAD = 2  # that the whole map shows
_PANEL = 2.2  # inches
_LABEL = 0.28  # inches, for a line of lettering


@draw.register
def plot_playbook(found: PlaybookFindings, ax: Axes | None, score: Score) -> Axes:
    """Draw one score's map on `ax`, or else every score's on a new figure, and return the axes."""
    if ax is not None:
        _draw_map(ax, found, score)
        _add_key(ax, found.tactics_shown([[score]]), columns=1)
        return ax
    columns = found.scores_shown(_MOST_LEAD)
    width = _PANEL * (2 * _MOST_LEAD + 1)
    size = _PANEL if len(columns[0]) > 1 else 2 * _PANEL
    bottom = 0.6 + len(columns[0]) * (size + _LABEL)
    figure = new_figure(width, bottom + 1.8)
    margin = (width - size * len(columns)) / 2
    for index, column in enumerate(columns):
        _draw_column(figure, found, column, margin + index * size, 0.6, size)
    below = add_axes(figure, 0.2, bottom, width - 0.4, 0.01)
    below.set_axis_off()
    _add_key(below, found.tactics_shown(columns), columns=3)
    caption = wrapped(map_words(found), width - 0.4, 9)
    figure.text(0.5, 0.5 / figure.get_figheight(), caption, ha="center", fontsize=9, color=INK)
    seating = found.seating
    add_heading(figure, title_words(None, seating.setting, *seating.players[:2]))
    add_footnote(figure, seating.setting.board)
    return figure.axes[0]


@style.context("default")  # so that a user's own style cannot change the page
def column_svg(found: PlaybookFindings, scores: Sequence[Score]) -> str:
    """Return an SVG of some scores' maps, one below another."""
    figure = unshown_figure(_PANEL, len(scores) * (_PANEL + _LABEL))
    _draw_column(figure, found, scores, 0, 0, _PANEL)
    return picture_bytes(figure.axes[0], "svg").decode()


def key_line(tactic: Tactic) -> str:
    """Return a tactic's line in the key, such as `H = Take out and hide`."""
    return f"{_MARKS[tactic][0]}\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}{tactic_name(tactic)}"


def _draw_column(
    figure: Figure,
    found: PlaybookFindings,
    scores: Sequence[Score],
    left: float,
    top: float,
    size: float,
) -> None:
    """Draw some scores' maps one below another. Lengths are in inches."""
    for row, score in enumerate(scores):
        below_label = top + _LABEL + row * (size + _LABEL)
        _draw_map(add_axes(figure, left, below_label, size, size), found, score)


def _draw_map(ax: Axes, found: PlaybookFindings, score: Score) -> None:
    """Draw the advised tactic of each zone. A score that no round reaches is left blank."""
    board = found.seating.setting.board
    advised = found.advised(score)
    if not advised:
        ax.set_axis_off()
        return
    BoardPlot(ax, board, ring_numbers=False)
    reach = 1.02 * rim_radius(board)
    ax.set(xlim=(-reach, reach), ylim=(-reach, reach))
    size = min(4 * width_of(ax), 12)
    for zone, tactic in advised.items():
        letter, colour = _MARKS[tactic]
        ax.add_artist(
            Polygon(zone.outline(board), facecolor=colour, edgecolor=PAPER, lw=1, zorder=ZONE_LAYER)
        )
        ax.text(
            *_middle(zone, board),
            letter,
            ha="center",
            va="center_baseline",
            fontsize=size * (0.8 if zone.points == 15 else 1),
            fontweight="bold",
            color=INK,
            zorder=TEXT_LAYER,
        )
    title = score_words(score, found.seating.setting.rules)
    ax.set_title(title, y=1, pad=3, fontsize=size, color=INK)


def _middle(zone: Zone, board: Board) -> Point:
    """Return where a zone's letter goes: halfway across its ring."""
    if zone is Zone.HANGER:
        return 0.0, 0.0
    direction = np.array(zone.typical_point(board))
    x, y = direction * np.mean(zone.radii(board)) / np.linalg.norm(direction)
    return x, y


def _add_key(ax: Axes, tactics: Sequence[Tactic], columns: int) -> None:
    """Add a legend of some tactics under the axes."""
    ax.legend(
        [Patch(facecolor=_MARKS[tactic][1], edgecolor=INK, lw=0.5) for tactic in tactics],
        [key_line(tactic) for tactic in tactics],
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        ncols=columns,
        frameon=False,
        fontsize=9,
        labelcolor=INK,
    )
