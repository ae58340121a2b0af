"""One shot's paths on the board."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib import patheffects
from matplotlib.axes import Axes
from matplotlib.cbook import normalize_kwargs
from matplotlib.lines import Line2D

from crokistats.analysis.play import Event, Play, has_dropped
from crokistats.game.board import Board
from crokistats.game.clock import seen_from
from crokistats.game.primitives import Point
from crokistats.game.recorded_round import Seat
from crokistats.plots.board import OWNERS, PATH_LAYER, draw_disc, draw_discs
from crokistats.plots.figures import INK, PAPER, width_of

_PATH: dict[str, Any] = {
    "color": INK,
    "path_effects": [patheffects.withStroke(linewidth=3.2, foreground=PAPER)],
    "zorder": PATH_LAYER,
}
_SHOOTER_PATH = _PATH | {"linewidth": 1.6, "linestyle": "-"}
_OTHER_PATH = _PATH | {"linewidth": 1.1, "linestyle": (0, (3, 2))}
_LEAST_ARROW = 30.0  # mm; a shorter slide has no room for one


def draw_paths(ax: Axes, play: Play, style: dict[str, Any], *, swapped: bool = False) -> Line2D:
    """Draw each moving disc's path, up to a pale copy of it where it ends. Return the shooter's.

    That is solid, and the others are dashed. If `swapped`, the shooter's side has the dark discs.
    """
    style = normalize_kwargs(style, Line2D)
    paths = []
    for disc in sorted({event.disc for event in play.events}):
        points = [(event.x, event.y) for event in play.events if event.disc == disc]
        its_style: dict[str, Any] = (
            _OTHER_PATH | style | {"label": None} if disc else _SHOOTER_PATH | style
        )
        paths += ax.plot(*np.transpose(points), **its_style)
        _draw_arrowhead(ax, points, play.board, paths[-1])
        end = (0, 0) if has_dropped(play, disc) else points[-1]
        is_light = (disc <= len(play.start.mine)) != swapped
        draw_disc(ax, end, is_light, play.board, ghost=True)
    draw_disc(ax, (play.events[0].x, play.events[0].y), not swapped, play.board)
    return paths[0]


def _draw_arrowhead(ax: Axes, points: list[Point], board: Board, path: Line2D) -> None:
    """Draw an arrowhead on the longest slide of a path, if there is room."""
    slides = list(itertools.pairwise(points)) or [(points[0], points[0])]
    start, end = np.array(max(slides, key=lambda slide: math.dist(*slide)))
    if math.dist(start, end) <= _LEAST_ARROW + 2 * board.disc_radius:
        return
    arrow = {
        "arrowstyle": "-|>",
        "color": path.get_color(),
        "alpha": path.get_alpha(),
        "lw": 0.5,
        "shrinkA": 0,
        "shrinkB": 0,
        "mutation_scale": min(13, 5 * width_of(ax)),
    }
    tail = start + 0.55 * (end - start)
    head = start + 0.6 * (end - start)
    ax.annotate("", tuple(head), tuple(tail), arrowprops=arrow, zorder=PATH_LAYER)


def draw_play_seen_from(ax: Axes, play: Play, seat: Seat, key: Sequence[str] = OWNERS) -> None:
    """Draw the discs and paths of a play that was shot from a seat, as I see them from mine."""

    def turned(event: Event) -> Event:
        x, y = seen_from(seat.mine_at, (event.x, event.y))
        return event._replace(x=x, y=y)

    draw_discs(ax, seat.my_view(play.start), play.board, key=key)
    seen = replace(play, events=tuple(map(turned, play.events)))
    draw_paths(ax, seen, {}, swapped=not seat.is_my_side)
