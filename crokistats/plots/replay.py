"""A round shot by shot, all from one seat."""

import math
from collections.abc import Sequence
from dataclasses import replace

from matplotlib.axes import Axes

from crokistats.analysis.play import Event
from crokistats.game.clock import seen_from
from crokistats.game.position import Position
from crokistats.plots.board import add_key, draw_board, draw_discs
from crokistats.plots.figures import add_axes, add_caption, new_figure
from crokistats.plots.paths import draw_paths
from crokistats.strategy.replay import Turn
from crokistats.words.advice import SIDES

_COLUMNS = 4
_FIRST_SEAT_AT = ("6:00", "3:00", "12:00", "9:00")  # as each seat of doubles sees it


def plot_replay(turns: Sequence[Turn], shown: Sequence[int], ax: Axes | None) -> Axes:
    """Draw a panel for each turn whose index is in `shown`, and return the first axes.

    A given `ax` takes only the first of them.
    """
    if ax is not None:
        _draw_turn(ax, turns[shown[0]], shown[0])
        return ax
    columns = min(len(shown), _COLUMNS)
    side = 3.4 if len(shown) > 1 else 5.0
    figure = new_figure(columns * side, 0.6 + math.ceil(len(shown) / columns) * (side + 0.4))
    for panel, index in enumerate(shown):
        left, top = panel % columns * side + 0.1, 0.6 + panel // columns * (side + 0.4)
        _draw_turn(add_axes(figure, left, top, side - 0.2, side - 0.3), turns[index], index)
    return figure.axes[0]


def _draw_turn(ax: Axes, turn: Turn, index: int) -> None:
    """Draw one turn, rotated so that side A sits at the bottom. A's discs are always the light ones."""
    play, swapped = turn.play, turn.seat % 2 == 1
    seat = _FIRST_SEAT_AT[turn.seat if play.rules.doubles else 2 * turn.seat]
    sides = [[seen_from(seat, disc) for disc in discs] for discs in (play.start.mine, play.start.theirs)]

    def turned(event: Event) -> Event:
        """Return the event with its point as side A sees it."""
        x, y = seen_from(seat, (event.x, event.y))
        return event._replace(x=x, y=y)

    draw_board(ax, play.board, ring_numbers=False)
    draw_discs(ax, Position(*(sides[::-1] if swapped else sides)), play.board, key=False)
    add_key(ax, SIDES)
    draw_paths(ax, replace(play, events=tuple(map(turned, play.events))), swapped=swapped)
    add_caption(ax, f"{index + 1}. {turn}", below=-0.04)
