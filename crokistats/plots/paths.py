"""One shot's paths on the board."""

import math

from matplotlib import patheffects
from matplotlib.axes import Axes

from crokistats.analysis.play import Play
from crokistats.plots.board import PATH_LAYER, draw_board, draw_disc, draw_discs
from crokistats.plots.figures import INK, PAPER, add_axes, add_caption, add_title, new_figure, width_of

_HALO = [patheffects.withStroke(linewidth=3.2, foreground=PAPER)]
_LEAST_ARROW = 30.0  # mm; a shorter slide has no room for one


def draw_paths(ax: Axes, play: Play, *, swapped: bool = False) -> None:
    """The shooter's path solid and the others dashed, from each disc to a pale copy of it where it ends.

    If `swapped`, the shooter's side has the dark discs.
    """
    for disc in sorted({event.disc for event in play.events}):
        points = [(event.x, event.y) for event in play.events if event.disc == disc]
        ax.plot(
            *zip(*points, strict=True), color=INK, lw=1.6 if disc == 0 else 1.1, ls="-" if disc == 0 else (0, (3, 2)),
            path_effects=_HALO, zorder=PATH_LAYER,
        )  # fmt: skip
        start, end = max(zip(points, points[1:] or points, strict=False), key=lambda leg: math.dist(*leg))
        if math.dist(start, end) > _LEAST_ARROW + 2 * play.board.disc_radius:
            tail, head = ((start[0] + (end[0] - start[0]) * k, start[1] + (end[1] - start[1]) * k) for k in (0.55, 0.6))
            arrow = {
                "arrowstyle": "-|>",
                "color": INK,
                "lw": 0.5,
                "shrinkA": 0,
                "shrinkB": 0,
                "mutation_scale": min(13, 5 * width_of(ax)),
            }
            ax.annotate("", head, tail, arrowprops=arrow, zorder=PATH_LAYER)
        dropped = any(event.disc == disc and event.kind == "drop" for event in play.events)
        draw_disc(
            ax, (0, 0) if dropped else points[-1], (disc <= len(play.start.mine)) != swapped, play.board, ghost=True
        )
    draw_disc(ax, (play.events[0].x, play.events[0].y), not swapped, play.board)


def plot_play(play: Play, ax: Axes | None = None) -> Axes:
    ax = ax or add_axes(new_figure(5.6, 7.4), 0.2, 0.9, 5.2, 5.0)
    draw_board(ax, play.board)
    draw_discs(ax, play.start, play.board)
    draw_paths(ax, play)
    add_title(ax, "The shot, played exactly")
    add_caption(ax, f"{play.shot.describe(play.start, board=play.board)}\n{play}")
    return ax
