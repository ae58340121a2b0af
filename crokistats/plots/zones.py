"""A statistic of a caller's rows in each zone of the board, as labelled cells."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import PolyCollection
from numpy.typing import NDArray

from crokistats.analysis.statistics.intervals import Scale, mean_of, outwards, wilson
from crokistats.engine.layout import Floats
from crokistats.errors import InputError, quoted
from crokistats.game.board import Board
from crokistats.game.zones import NO_ZONE, ZONES, Zone
from crokistats.plots.board import SURFACE, TEXT_LAYER, ZONE_LAYER
from crokistats.plots.figures import FAINT_INK, INK, PAPER, font_size, width_of
from crokistats.plots.shading import FEW_ROWS, Format, Shading, count_words, scale_of
from crokistats.rows import check_lengths

Statistic = str | Callable[["pd.Series[Any]"], Any]

_COUNTS = ("count", "size", "sum", "nunique")  # These are never shares, however small.
# The room that a label takes, in sizes of its type.
_BOLD_LETTER_WIDTH = 0.83
_FEWEST_LETTERS = 3.5
_SMALL_PRINT_WIDTH = 3.9
_LINE_SPACING = 1.1
_LEAST_TYPE = 4.3  # points
_LUMINANCE = (0.299, 0.587, 0.114)  # of red, green and blue


class ZoneSummary(NamedTuple):
    """Each zone's statistic, and the values of the rows that are behind it."""

    shading: Shading
    rows: list["pd.Series[Any]"]
    is_mean: bool


def summarise(codes: NDArray[np.int8], values: Any, statistic: Statistic) -> ZoneSummary:
    """Return a statistic of the values in each zone, leaving out rows that lack either."""
    if isinstance(values, str) or np.ndim(values) > 1:
        raise InputError("values is no one column. Give a list, array or Series, or none to count.")
    column = pd.Series(values).reset_index(drop=True)
    check_lengths({"x": len(codes), "values": len(column)})
    is_kept = (codes != NO_ZONE) & ~(column.isna() | column.isin([np.inf, -np.inf])).to_numpy()
    column = column[is_kept].infer_objects()
    if pd.api.types.is_bool_dtype(column) and isinstance(statistic, str):
        column = column.astype(float)  # pandas has no quantiles of truths
    is_numeric = pd.api.types.is_numeric_dtype(column) or column.empty
    groups = column.groupby(codes[is_kept])
    try:
        found = groups.agg(statistic) if len(column) else pd.Series()
        figures = found.reindex(range(len(ZONES))).to_numpy(dtype=float, na_value=np.nan)
        figures = figures.reshape(len(ZONES))
    except (AttributeError, TypeError, ValueError) as error:
        raise InputError(
            f"The statistic {quoted(getattr(statistic, '__name__', statistic))} gives no one number"
            " for each zone of these values. Give one that does, such as 'mean', 'median' or "
            "'count', or a function of a Series."
        ) from error
    rows = [column[codes[is_kept] == code] for code in range(len(ZONES))]
    is_count = statistic in _COUNTS or statistic in (len, sum) or not is_numeric
    scale = Scale.POINTS if is_count else scale_of(np.append(figures, column.to_numpy(float)))
    is_thin = np.array([0 < len(each) < FEW_ROWS for each in rows]) & (statistic not in _COUNTS)
    is_mean = is_numeric and statistic in ("mean", np.mean)
    return ZoneSummary(Shading(figures, is_thin, scale), rows, is_mean)


def draw_zones(ax: Axes, board: Board, shading: Shading, style: dict[str, Any]) -> PolyCollection:
    """Colour each zone, over the board's own lines, and return the cells."""
    outlines = [zone.outline(board) for zone in ZONES]
    ground = PolyCollection(outlines, facecolor=SURFACE, edgecolor=PAPER, zorder=ZONE_LAYER)
    cells = PolyCollection(outlines, edgecolor=PAPER, lw=1, zorder=ZONE_LAYER)
    shading.colour(cells, style)
    ax.add_collection(ground, autolim=False)
    ax.add_collection(cells, autolim=False)
    return cells


def label_zones(
    ax: Axes, board: Board, summary: ZoneSummary, cells: PolyCollection, fmt: Format | None
) -> None:
    """Write each zone's value and, where there is room, its interval and n beneath."""
    shading = summary.shading
    words = shading.formatter(fmt)
    intervals = _intervals(summary.rows, words, fmt is None) if summary.is_mean else {}
    fills = cells.to_rgba(shading.values)
    counts = np.array(list(map(len, summary.rows)))
    is_count = np.array_equal(np.nan_to_num(shading.values), counts)
    for code, zone in enumerate(ZONES):
        value = shading.values[code]
        size = count_words(counts[code])
        if np.isnan(value):
            label = _ZoneLabel(ax, board, zone, ["–", size], FAINT_INK)
        else:
            small_print = [intervals[code], size] if intervals else [size]
            lines = [words(value)] if is_count and not intervals else [words(value), *small_print]
            is_dark = np.dot(fills[code, :3], _LUMINANCE) < 0.5 and not shading.is_thin[code]
            label = _ZoneLabel(ax, board, zone, lines, PAPER if is_dark else INK)
        ax.add_artist(label)
    key = ["Small print:\n95% interval, n"] if intervals else []
    if shading.is_thin.any():
        key.append(f"Pale: n < {FEW_ROWS}")
    style: dict[str, Any] = {"ha": "right", "va": "top", "fontsize": max(font_size(ax) - 2, 5.5)}
    ax.text(1, 1, "\n".join(key), transform=ax.transAxes, color=FAINT_INK, **style)


def _intervals(
    rows: list["pd.Series[Any]"], words: Callable[[float], str], in_percent: bool
) -> dict[int, str]:
    """Return the 95% interval of each zone's mean: as `55–70` for a rate, or else as `±0.4`."""
    by_zone = {code: each.to_numpy(float) for code, each in enumerate(rows) if len(each)}
    every_row = np.concatenate([[], *by_zone.values()])
    is_rate = np.isin(every_row, (0, 1)).all()
    extremes = every_row.min(initial=np.inf), every_row.max(initial=-np.inf)

    def interval(values: Floats) -> str:
        if not is_rate:
            mean = mean_of(values, extremes)
            return f"±{words(mean.high - mean.rate).lstrip('+')}"
        low, high = map(float, wilson(values.sum(), len(values)))
        if in_percent:
            return "{:.0f}–{:.0f}".format(*outwards(100 * low, 100 * high))
        return f"{words(low)}–{words(high)}"

    return {code: interval(values) for code, values in by_zone.items()}


class _ZoneLabel(Artist):
    """A bold value in the middle of a zone, above any lines of small print that fit.

    The type is sized as the figure is drawn, since a layout engine may resize the axes until then.
    """

    zorder = 0  # It is drawn before its two texts.

    def __init__(self, ax: Axes, board: Board, zone: Zone, lines: list[str], ink: str) -> None:
        super().__init__()
        inner, outer = zone.radii(board)
        x, y = zone.typical_point(board)
        is_round = zone is Zone.HANGER
        reach = 0 if is_round else (inner + outer) / 2 / math.hypot(x, y)
        middle = reach * x, reach * y
        self._depth = 1.5 * outer if is_round else outer - inner  # mm that the label may take
        self._ax = ax
        self._small_lines = len(lines) - 1
        style: dict[str, Any] = {"textcoords": "offset points", "ha": "center", "color": ink}
        style |= {"xytext": (0, 0), "zorder": TEXT_LAYER, "parse_math": False, "in_layout": False}
        self._value = ax.annotate(lines[0], middle, weight="bold", **style)
        self._small = ax.annotate("\n".join(lines[1:]), middle, va="top", **style)

    def draw(self, renderer: RendererBase) -> None:
        """Fit the two texts to the zone as it now is."""
        ax = self._ax
        room = self._depth * 72 * width_of(ax) / np.ptp(ax.get_xlim())  # in points
        letters = max(len(self._value.get_text()), _FEWEST_LETTERS)
        size = min(font_size(ax) + 2, room / (_BOLD_LETTER_WIDTH * letters))
        small_size = min(font_size(ax) - 1, room / _SMALL_PRINT_WIDTH)
        has_room = bool(small_size >= _LEAST_TYPE)
        small_height = self._small_lines * _LINE_SPACING * small_size if has_room else 0
        foot = (small_height - size) / 2
        self._value.set(fontsize=size, position=(0, foot + 0.15 * size))
        self._small.set(
            fontsize=small_size, position=(0, foot), linespacing=_LINE_SPACING, visible=has_room
        )
