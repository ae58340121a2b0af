"""A comparison's table as bars, with their verdicts."""

import math
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.text import Text
from matplotlib.ticker import PercentFormatter

from crokistats.analysis.objectives import as_objective
from crokistats.analysis.statistics.intervals import Scale, outwards, widest_in
from crokistats.analysis.statistics.verdicts import Verdict
from crokistats.errors import InputError
from crokistats.frames import GOAL, NEEDS_THE_DRILL
from crokistats.game.shot import SHOT_COLUMNS
from crokistats.plots.figures import (
    FAINT_INK,
    INK,
    PAPER,
    add_axes,
    add_caption,
    add_footnote,
    add_title,
    new_figure,
    wrapped,
)
from crokistats.plots.tables import ranges_words
from crokistats.text import sentence
from crokistats.words.numbers import difference_words, rate_words
from crokistats.words.players import DRILL_HINT

_VERDICTS = {"low", "high", "n", "difference", "difference_low", "difference_high", "verdict"}
# The other bars are hollow.
_SHADES = {Verdict.BEST: "#173f74", Verdict.BETTER: "#173f74", Verdict.CLOSE: "#7fb1d8"}
_RANGE = "#d9822b"
_MANY_POINTS = 10  # Scores from this up are printed with one decimal, and not two.
_ROW_HEIGHT = 0.72  # inches
_SIZE = 9  # points


def plot_comparison(table: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """Return axes that show a comparison as bars, each with its range and its verdict.

    Args:
        table: The table that `compare`, `compare_players`, `compare_strategies` or
            `compare_sides` returned.
        ax: The matplotlib axes to draw on. By default, a new figure.

    Example:
        >>> ax = cs.plot_comparison(cs.compare("open", "expert", "twenty", [20, 0], n=500))
        >>> [label.get_text().splitlines()[0] for label in ax.get_yticklabels()]
        ['From the middle', 'From 20° right']
    """
    columns = set(table.columns) if isinstance(table, pd.DataFrame) and len(table) else set()
    if columns >= {"points", *_VERDICTS}:
        return _plot_differences(table, ax or _new_axes(table))
    if not columns >= {"rate", *SHOT_COLUMNS, *_VERDICTS}:
        raise InputError(
            "This is not a comparison. Give the table that compare, compare_players, "
            "compare_strategies or compare_sides returned."
        )
    if GOAL in table.attrs:
        objective = as_objective(table.attrs[GOAL])
        title = sentence(objective.words)
        scale = objective.scale
    else:
        title = "Options compared"
        scale = Scale.SHARE if table["rate"].dropna().between(0, 1).all() else Scale.POINTS
    ax = ax or _new_axes(table)
    rows: list[Any] = list(table.itertuples())
    lows, highs = widest_in(table)
    for line, row in enumerate(rows):
        _draw_row(ax, line, row, (lows[line], highs[line]), scale)
    labels = [_option_label(row, table.index.name == "player") for row in rows]
    if scale is Scale.SHARE:
        ax.set_xlim(0, min(max(1.1 * np.nanmax(highs), 0.05), 1))
        ax.locator_params(axis="x", nbins=6, steps=[1, 2, 5, 10])
        ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    measure = "Points gained" if scale is Scale.POINTS else "How often it works"
    sizes = f"n = {table['n'].max():,}, the same draws for all"
    _label_axes(ax, labels, f"{measure}, with {ranges_words(table)}; {sizes}")
    add_title(ax, title)
    return ax


def _plot_differences(table: pd.DataFrame, ax: Axes) -> Axes:
    """Draw each strategy's or side's paired difference from the reference, under its points."""
    unit = table.attrs.get("unit", "points")
    lows, highs = widest_in(table)
    digits = 2 if np.abs(table["points"]).max() < _MANY_POINTS else 1

    def amount(value: float, low: float, high: float, sign: str = "") -> str:
        ends = " to ".join(f"{end:{sign}z.{digits}f}" for end in outwards(low, high, digits))
        return f"{value:{sign}z.{digits}f} ({ends})"

    reference = "baseline" if Verdict.BASELINE in set(table["verdict"]) else "best"
    rows: list[Any] = list(table.itertuples())
    for line, row in enumerate(rows):
        words = f"{amount(row.points, lows[line], highs[line])}: {row.verdict}"
        if row.verdict not in (Verdict.BEST, Verdict.BASELINE):
            ends = row.difference_low, row.difference_high
            ax.plot(ends, [line, line], color=_RANGE, lw=2.5, solid_capstyle="butt")
            words += f", {amount(row.difference, *ends, '+')} against the {reference}"
        shade = _SHADES.get(row.verdict, PAPER)
        ax.plot(row.difference, line, "o", markersize=8, color=shade, markeredgecolor=INK)
        _write_row(ax, line, words).set_bbox({"color": PAPER, "pad": 0})
    ax.axvline(0, color=FAINT_INK, lw=0.8, zorder=0)
    names = [wrapped(str(row.Index)[:60], 2.1, _SIZE) for row in rows]
    sizes = f"n = {table['n'].max():,} rounds, the same draws for all"
    _label_axes(ax, names, f"Difference from the {reference}, with 95% intervals; {sizes}")
    add_title(ax, f"{sentence(unit)}, with {ranges_words(table)}")
    return ax


def _label_axes(ax: Axes, rows: list[str], across: str) -> None:
    ax.set_yticks(range(len(rows)), rows, parse_math=False)
    ax.set_ylim(len(rows) - 0.55, -0.65)
    ax.tick_params(labelsize=_SIZE, colors=INK)
    ax.spines[["top", "right"]].set_visible(False)
    ax.set_xlabel(across, fontsize=_SIZE, color=INK)


def _write_row(ax: Axes, line: int, words: str) -> Text:
    left_edge = ax.get_yaxis_transform()
    return ax.text(
        0.01, line - 0.22, words, transform=left_edge, va="bottom", fontsize=_SIZE, color=INK
    )


def _new_axes(table: pd.DataFrame) -> Axes:
    """Return axes on a new figure that fits a comparison, with its footnote and any hint."""
    height = min(_ROW_HEIGHT * len(table), 40) + 0.2
    has_hint = table.attrs.get(NEEDS_THE_DRILL)
    figure = new_figure(8.4, height + (3.1 if has_hint else 2.2))
    ax = add_axes(figure, 2.3, 1.05, 5.7, height)
    if has_hint:
        add_caption(ax, DRILL_HINT, below=0.5 / height)
    add_footnote(figure, None)
    return ax


def _draw_row(ax: Axes, line: int, row: Any, ends: tuple[float, float], scale: Scale) -> None:
    """Draw one option's bar, the range that has these `ends`, and its verdict."""
    if row.verdict == Verdict.BLOCKED:
        words = "A disc blocks this place"
    else:
        shade = _SHADES.get(row.verdict, PAPER)
        ax.barh(line, row.rate, 0.36, facecolor=shade, edgecolor=INK, lw=0.8)
        ax.plot(ends, [line, line], color=_RANGE, lw=2.5, solid_capstyle="butt")
        words = f"{rate_words(row.rate, *ends, scale)}: {row.verdict}"
        if row.verdict != Verdict.BEST:
            low = min(row.difference_low, getattr(row, "difference_hand_low", math.inf))
            high = max(row.difference_high, getattr(row, "difference_hand_high", -math.inf))
            words += f", {difference_words(row.difference, low, high, scale)} against the best"
    _write_row(ax, line, words)


def _option_label(row: Any, by_player: bool) -> str:
    """Return the label of a row: the player's name and their place, or else the whole shot."""
    side = "right" if row.place > 0 else "left"
    place = f"{abs(row.place):g}° {side}" if row.place else "the middle"
    if by_player:
        return f"{wrapped(str(row.Index)[:60], 2.1, _SIZE)}\nfrom {place}"
    if row.verdict == Verdict.BLOCKED:
        return f"From {place}"
    return f"From {place}\naim {row.aim:z.1f}°, {row.speed:.2f} m/s"
