"""A playbook's map: the plan in each zone, for each lead in 20s and either hammer."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib import style
from matplotlib.axes import Axes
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
from crokistats.strategy.playbook.findings import PlaybookFindings
from crokistats.strategy.playbook.tactics import Tactic
from crokistats.words.players import title_words
from crokistats.words.strategy.playbook import hammer_words, lead_words, map_words, tactic_name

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
_HAMMERS = (True, False)
_MOST_LEAD = 2  # that the whole map shows
_PANEL = 2.2  # inches
_LABEL = 0.28  # inches, for a line of lettering


@draw.register
def plot_playbook(
    found: PlaybookFindings, ax: Axes | None = None, lead: int = 0, has_hammer: bool = False
) -> Axes:
    """Draw one score's map on `ax`, or else every score's on a new figure, and return the axes."""
    if ax is not None:
        _draw_map(ax, found, lead, has_hammer)
        _add_key(ax, found.tactics_shown([lead], [has_hammer]), columns=1)
        return ax
    leads = [each for each in found.leads if abs(each) <= _MOST_LEAD]
    width = _PANEL * (2 * _MOST_LEAD + 1)
    row_height = _PANEL + _LABEL
    figure = new_figure(width, 2 * row_height + 2.4)
    margin = (width - _PANEL * len(leads)) / 2
    for row, is_mine in enumerate(_HAMMERS):
        for column, each in enumerate(leads):
            top = 0.6 + _LABEL + row * row_height
            panel = add_axes(figure, margin + column * _PANEL, top, _PANEL, _PANEL)
            _draw_map(panel, found, each, is_mine)
    below = add_axes(figure, 0.2, 0.6 + 2 * row_height, width - 0.4, 0.01)
    below.set_axis_off()
    _add_key(below, found.tactics_shown(leads, _HAMMERS), columns=3)
    caption = wrapped(map_words(found), width - 0.4, 9)
    figure.text(0.5, 0.5 / figure.get_figheight(), caption, ha="center", fontsize=9, color=INK)
    seating = found.seating
    add_heading(figure, title_words(None, seating.setting, *seating.players[:2]))
    add_footnote(figure, seating.setting.board)
    return figure.axes[0]


@style.context("default")  # so that a user's own style cannot change the page
def lead_svg(found: PlaybookFindings, lead: int) -> str:
    """Return an SVG of one lead's maps, with the hammer above and without it below."""
    figure = unshown_figure(_PANEL, 2 * (_PANEL + _LABEL))
    for row, has_hammer in enumerate(_HAMMERS):
        ax = add_axes(figure, 0, _LABEL + row * (_PANEL + _LABEL), _PANEL, _PANEL)
        _draw_map(ax, found, lead, has_hammer)
    return picture_bytes(ax, "svg").decode()


def key_line(tactic: Tactic) -> str:
    """Return a tactic's line in the key, such as `H = Take out and hide`."""
    return f"{_MARKS[tactic][0]} = {tactic_name(tactic)}"


def _draw_map(ax: Axes, found: PlaybookFindings, lead: int, has_hammer: bool) -> None:
    """Draw the advised tactic of each zone. A score that no round reaches is left blank."""
    board = found.seating.setting.board
    advised: Mapping[Zone, Tactic] = found.advised(lead, has_hammer)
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
    title = f"{lead_words(lead)}, {hammer_words(has_hammer).lower()}"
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
