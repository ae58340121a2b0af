"""A board on which to draw one's own data. The product's pictures are drawn on it too."""

from collections.abc import Callable, Sequence
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.cbook import normalize_kwargs
from matplotlib.collections import (
    Collection,
    EllipseCollection,
    PatchCollection,
    PathCollection,
    PolyCollection,
)
from matplotlib.lines import Line2D
from matplotlib.quiver import Quiver
from numpy.typing import ArrayLike

from crokistats.analysis.play import Play, play_in
from crokistats.engine.scene import Scene
from crokistats.errors import instance, number
from crokistats.game.board import DEFAULT_BOARD, BoardLike, as_board
from crokistats.game.position import Position, as_position
from crokistats.game.rules import Rules, as_rules
from crokistats.game.setting import Setting
from crokistats.game.shot import PLACE_STEP, Shot, as_place, as_shot
from crokistats.game.zones import zone_codes
from crokistats.plots.arc import draw_arc, label_arc, means_by_place
from crokistats.plots.board import PATH_LAYER, draw_board, draw_discs
from crokistats.plots.figures import (
    COLOUR_MAP,
    SERIES_COLOURS,
    add_axes,
    add_colour_bar,
    add_title,
    new_figure,
    picture_bytes,
    width_of,
)
from crokistats.plots.paths import draw_paths
from crokistats.plots.shading import FEW_ROWS, Format, Shading, count_words, scale_of
from crokistats.rows import numeric_columns

_MOST_PLACES = 200  # More distinct places than this are shots, and no table by place.
_MANY_POINTS = 300  # More points than this are drawn smaller, and more arrows thinner.


class BoardPlot:
    """An empty board, to scale, on which to draw your own data.

    Lengths are in mm. The hole is the origin, and the shooter sits at the bottom, at -y. Data may
    be lists, arrays or Series, which are paired by order. A row with a missing number is left out.
    Each method returns its matplotlib artist, and gives that any other keywords.

    Args:
        ax: The matplotlib axes to draw on. By default, a new figure.
        board: A Board, "tournament", "slow" or the path of a saved board.
        rules: A Rules, "tournament", "classic" or a race such as "race-to-9".
        title: The text above the board.
        ring_numbers: Whether to write 15, 10 and 5 on the rings.

    Attributes:
        ax: The matplotlib axes.

    Example:
        >>> shots = cs.simulate("open", cs.Shot(0, 0, 0.45), "60%", n=500)
        >>> plot = cs.BoardPlot(title="Where a missed 20 stays")
        >>> dots = plot.scatter(shots["x"], shots["y"], color="black")
    """

    ax: Axes

    def __init__(
        self,
        ax: Axes | None = None,
        board: BoardLike = DEFAULT_BOARD,
        *,
        rules: Rules | str = "tournament",
        title: str = "",
        ring_numbers: bool = True,
    ) -> None:
        self._board = as_board(board)
        self._rules = as_rules(rules)
        if ax is None:
            ax = add_axes(new_figure(6.4, 7.3), 0.1, 0.6, 6.2, 5.95)
        self.ax = instance("ax", ax, Axes, "Give one of the axes that plt.subplots returns.")
        draw_board(ax, self._board, ring_numbers=ring_numbers)
        ax.set_prop_cycle(color=SERIES_COLOURS)
        if title:
            add_title(ax, str(title))

    def discs(
        self, position: Position | str, *, key: bool | Sequence[str] = True, **style: Any
    ) -> EllipseCollection:
        """Draw a position's discs: mine light, and theirs dark.

        Args:
            position: The discs on the board: a Position, or text such as "opp 15 @ 2:00".
            key: Whether a legend says whose they are, or its two labels.
            **style: Keywords for matplotlib's `EllipseCollection`.
        """
        discs = draw_discs(self.ax, as_position(position, self._board), self._board, key=key)
        discs.set(**style)
        return discs

    def scatter(self, x: ArrayLike, y: ArrayLike, **style: Any) -> PathCollection:
        """Draw a dot at each point. Each call takes the next colour.

        Args:
            x, y: The points, in mm.
            **style: Keywords for matplotlib's `scatter`, such as `c`, `s` and `label`.
        """
        x, y = numeric_columns(x=x, y=y)
        crowding = _crowding(np.isfinite(x + y).sum())
        area = max(4 * width_of(self.ax) / crowding, 1)
        alpha = max(1 / crowding, 0.6)
        defaults: dict[str, Any] = {"s": area, "alpha": alpha, "zorder": PATH_LAYER}
        with mpl.rc_context({"image.cmap": COLOUR_MAP, "scatter.edgecolors": "none"}):
            return self.ax.scatter(x, y, **defaults | normalize_kwargs(style, Collection))

    def arrows(
        self, x: ArrayLike, y: ArrayLike, to_x: ArrayLike, to_y: ArrayLike, **style: Any
    ) -> Quiver:
        """Draw an arrow from each point to another.

        Args:
            x, y: The tails, in mm.
            to_x, to_y: The heads, in mm.
            **style: Keywords for matplotlib's `quiver`, such as `color` and `width`. With `c`, a
                number for each arrow gives its colour.
        """
        shades = {"c": style.pop("c")} if "c" in style else {}
        x, y, to_x, to_y, *colours = numeric_columns(x=x, y=y, to_x=to_x, to_y=to_y, **shades)
        width = 0.004 / _crowding(np.isfinite(x + y + to_x + to_y).sum())
        defaults: dict[str, Any] = {"angles": "xy", "scale_units": "xy", "scale": 1, "width": width}
        defaults |= {"headwidth": 4.5, "color": SERIES_COLOURS[0], "zorder": PATH_LAYER}
        with mpl.rc_context({"image.cmap": COLOUR_MAP}):
            return self.ax.quiver(x, y, to_x - x, to_y - y, *colours, **defaults | style)

    def zones(
        self,
        x: ArrayLike,
        y: ArrayLike,
        values: ArrayLike | None = None,
        statistic: str | Callable[[Any], Any] = "mean",
        *,
        labels: bool = True,
        fmt: Format | None = None,
        colorbar: bool | str = False,
        **style: Any,
    ) -> PolyCollection:
        """Colour each zone of `zone` by a statistic of the values of the points in it.

        Each cell gives its n, and a mean has its 95% interval, which takes the rows as independent.
        A cell with fewer than 20 rows is pale. The artist's `get_array()` has the zones' figures.

        Args:
            x, y: The points, in mm.
            values: A value for each point. By default, the points are counted.
            statistic: Any that pandas knows, such as "median" or "sum", or a function of a Series.
            labels: Whether to write each cell's figures in it.
            fmt: A format such as "{:+.2f}", or a function. By default, values that are all from 0
                to 1 are percentages.
            colorbar: Whether to add a colour bar, or its label.
            **style: Keywords for matplotlib's `PolyCollection`, such as `cmap`, `vmin` and `vmax`.
        """
        # Only this needs pandas, which is slow to import.
        from crokistats.plots.zones import draw_zones, label_zones, summarise

        x, y = numeric_columns(x=x, y=y)
        codes = zone_codes(x, y, self._board)
        if values is None:
            summary = summarise(codes, codes, "count")
        else:
            summary = summarise(codes, values, statistic)
        cells = draw_zones(self.ax, self._board, summary.shading, style)
        if labels:
            label_zones(self.ax, self._board, summary, cells, fmt)
        self._add_bar(cells, summary.shading, fmt, colorbar)
        return cells

    def line(
        self,
        places: ArrayLike,
        values: ArrayLike,
        *,
        step: float | None = None,
        labels: bool = True,
        mark: tuple[float, str] | None = None,
        fmt: Format | None = None,
        colorbar: bool | str = False,
        **style: Any,
    ) -> PatchCollection:
        """Colour the shooting line by a value at each place, as a heatmap does.

        Rows that share a place are averaged. The labels then give n, and a cell with fewer than 20
        rows is pale. A place with no value is hatched.

        Args:
            places: Degrees along the shooting line, right of the middle.
            values: A number or a truth for each place.
            step: The width in degrees of bins for the places. With 0, each has its own cell. The
                default is 0, or 2 if there are over 200 places.
            labels: Whether to print some of the values outside the rim.
            mark: A place, and words to print there in bold.
            fmt: A format such as "{:+.2f}", or a function. By default, values that are all from 0
                to 1 are percentages.
            colorbar: Whether to add a colour bar, or its label.
            **style: Keywords for matplotlib's `PatchCollection`, such as `cmap`, `vmin` and `vmax`.
        """
        places, values = numeric_columns(places=places, values=values)
        values = values[~np.isnan(places)]
        places = places[~np.isnan(places)]
        if len(places):
            as_place(places[np.abs(places).argmax()], self._rules)
        if step is None:
            step = PLACE_STEP if len(np.unique(places)) > _MOST_PLACES else 0
        if step := number("step", step, 0, 90, "degrees"):
            places = step * np.round(places / step)
        places, means, counts = means_by_place(places, values)
        is_pooled = bool(np.any(counts > 1))
        shading = Shading(means, is_pooled & (counts < FEW_ROWS), scale_of(values))
        cells = draw_arc(self.ax, self._board, places, step, shading, style)

        words = shading.formatter(fmt)
        printed = {
            place: f"{words(mean)}\n{count_words(n)}" if is_pooled else words(mean)
            for place, mean, n in zip(places, means, counts, strict=True)
            if n and labels
        }
        if mark:
            printed[as_place(mark[0], self._rules)] = str(mark[1])
        label_arc(self.ax, self._board, printed, mark[0] if mark else None)
        self._add_bar(cells, shading, fmt, colorbar)
        return cells

    def shot(self, position: Position | str, shot: Shot, **style: Any) -> Line2D:
        """Play a shot exactly, and draw it as `play` does.

        Args:
            position: The discs on the board: a Position, or text such as "opp 15 @ 2:00".
            shot: The Shot to play, with no error.
            **style: The keywords of `play`.
        """
        scene = Scene(position, Setting(self._board, self._rules), hides=False)
        return self.play(play_in(scene, as_shot(shot)), **style)

    def play(self, play: Play, *, key: bool | Sequence[str] = True, **style: Any) -> Line2D:
        """Draw a played shot's discs and their paths, and return the shooter's path.

        That is solid, and the others are dashed. A pale disc shows where one ends.

        Args:
            play: What `cs.play` returns.
            key: Whether a legend says whose the discs are, or its two labels.
            **style: Keywords for the paths, as for matplotlib's `plot`.
        """
        play = instance("play", play, Play, "Make one with cs.play(position, shot).")
        draw_discs(self.ax, play.start, self._board, key=key)
        return draw_paths(self.ax, play, style)

    def _add_bar(
        self, cells: Collection, shading: Shading, fmt: Format | None, label: bool | str
    ) -> None:
        if label:
            ticks = None if fmt is None else shading.formatter(fmt)
            add_colour_bar(self.ax, cells, shading.scale, "" if label is True else label, ticks)

    def _repr_png_(self) -> bytes:
        return picture_bytes(self.ax, "png", dpi=90)


def _crowding(count: int) -> float:
    """Return how many times smaller than usual so many marks are drawn."""
    return float(max(count / _MANY_POINTS, 1) ** 0.5)
