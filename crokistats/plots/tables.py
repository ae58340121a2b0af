"""A picture of any table of rates or means, with their intervals."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from crokistats.analysis.statistics.intervals import has_hand_columns, widest_in
from crokistats.errors import InputError, quoted
from crokistats.plots.figures import INK, SERIES_COLOURS, new_figure, plain_axes, wrapped

_MARKERS = "osD^vPX"  # so that series differ in grey too
_MOST_ROWS = 2000


def plot_rates(
    table: pd.DataFrame,
    title: str = "",
    ax: Axes | None = None,
    *,
    column: str | None = None,
    label: str | None = None,
) -> Axes:
    """Return axes that show a table of rates or means, each with its 95% interval.

    Where the table has `hand_low` and `hand_high`, the interval is widened to hold that range for
    such players. An index of numbers gives a curve, and any other a row for each label. With two
    levels, the first is the series.

    Args:
        table: A DataFrame of up to 2,000 rows with `rate` or `mean`, `low`, `high` and `n`, such as
            `rates`, `means` or a sweep gives.
        title: The text above the picture.
        ax: The matplotlib axes to draw on. By default, a new figure.
        column: Another column to draw, such as a comparison's "difference", which gets a line at
            zero. Its interval is in `difference_low` and `difference_high`, and so on by its name.
        label: What the figures are, for their axis. By default, "Rate" or "Mean".

    Example:
        >>> table = cs.tally("open", cs.Shot(0, 0, 0.45), "expert", n=1000).loc[["valid", "twenty"]]
        >>> ax = cs.plot_rates(table, "An expert's open 20")
        >>> [label.get_text() for label in ax.get_yticklabels()]
        ['valid', 'twenty']
    """
    if column is not None:
        table = _column_as_means(table, column)
    measure = _checked_measure(table)
    has_series = table.index.nlevels == 2
    series = (
        list(table.groupby(level=0, sort=False, observed=True)) if has_series else [("", table)]
    )
    labels = table.index.get_level_values(-1)
    is_curve = pd.api.types.is_any_real_numeric_dtype(labels)
    rows = {name: row for row, name in enumerate(labels.unique())}
    if ax is None:
        height = 3.8 if is_curve else min(1.3 + len(rows) * (0.24 + 0.1 * len(series)), 30)
        ax = new_figure(7.2, height, layout="constrained").add_subplot()
    for number, (name, part) in enumerate(series):
        colour = SERIES_COLOURS[number % len(SERIES_COLOURS)]
        marker = _MARKERS[number % len(_MARKERS)]
        style: dict[str, Any] = {"color": colour, "marker": marker, "label": _as_label(name)}
        if is_curve:
            part = part.sort_index(level=-1)
            across = part.index.get_level_values(-1)
            ax.plot(across, part[measure], markersize=3.5, lw=1.4, **style)
            ax.fill_between(across, *widest_in(part), color=colour, alpha=0.2, lw=0)
        else:
            part = part[part["n"] != 0]  # no sample gives no interval
            lines = np.array([rows[each] for each in part.index.get_level_values(-1)], float)
            lines += 0.7 * ((number + 0.5) / len(series) - 0.5)  # each series a little apart
            ax.hlines(lines, *widest_in(part), color=colour, lw=1.6)
            ax.plot(part[measure], lines, ls="", markersize=5.5, **style)
    if column == "difference":
        draw_line = ax.axhline if is_curve else ax.axvline
        draw_line(0, color=INK, lw=0.8)
    _label_axes(ax, table, measure, is_curve, label)
    if not is_curve:
        ax.set_yticks(range(len(rows)), [wrapped(_as_label(row), 2.4, 9) for row in rows])
        ax.set_ylim(len(rows) - 0.5, -0.5)
    if has_series:
        ax.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False, fontsize=9)
    ax.set_title(wrapped(_as_label(title), 5.5, 12), fontsize=11, fontweight="bold", color=INK)
    return ax


def _column_as_means(table: object, column: str) -> pd.DataFrame:
    """Return a column and its own intervals under the names that a table of means has."""
    names = {column: "mean", f"{column}_low": "low", f"{column}_high": "high", "n": "n"}
    if not isinstance(table, pd.DataFrame) or not set(table.columns) >= set(names):
        raise InputError(f"To draw {quoted(column)}, give a table with {quoted(list(names))}.")
    names |= {f"{column}_hand_low": "hand_low", f"{column}_hand_high": "hand_high"}
    return table.filter(list(names)).rename(columns=names)


def _checked_measure(table: object) -> str:
    """Return the column to draw, "rate" or "mean", or raise InputError if the table will not do."""
    if (
        isinstance(table, pd.DataFrame)
        and 0 < len(table) <= _MOST_ROWS
        and table.index.nlevels <= 2
    ):
        for measure in ("rate", "mean"):
            if set(table.columns) >= {measure, "low", "high", "n"}:
                return measure
    raise InputError(
        f"Give a table of 1 to {_MOST_ROWS:,} rows with rate (or mean), low, high and n, "
        "and 1 or 2 index levels."
    )


def _label_axes(
    ax: Axes, table: pd.DataFrame, measure: str, is_curve: bool, label: str | None
) -> None:
    """Name the axes of `plot_rates`, with the sample sizes, and show shares as percentages."""
    is_share = measure == "rate" and table[measure].dropna().between(0, 1).all()
    if label is None:
        label = "Rate" if is_share else "Mean"
    what = f"{_as_label(label)}, with {ranges_words(table)}"
    sizes = f"(n = {_sizes_words(table)})"
    if is_curve:
        plain_axes(ax, _as_label(table.index.names[-1] or ""), f"{what}\n{sizes}")
        is_whole = pd.api.types.is_integer_dtype(table.index.get_level_values(-1))
        ax.locator_params(axis="x", integer=is_whole)
    else:
        plain_axes(ax, f"{what} {sizes}", "")
    axis = ax.yaxis if is_curve else ax.xaxis
    axis.grid(color="#e4e0d6")
    if is_share:
        axis.set_major_formatter(PercentFormatter(1))
        set_limits = ax.set_ylim if is_curve else ax.set_xlim
        set_limits(0, None)


def _sizes_words(table: pd.DataFrame) -> str:
    """Return the sample size of a table's rows, or the least and the most if they differ."""
    sizes = table["n"][table["n"] > 0]
    if sizes.empty:
        return "0"
    if sizes.min() == sizes.max():
        return f"{sizes.min():,.0f}"
    return f"{sizes.min():,.0f} to {sizes.max():,.0f}"


def ranges_words(table: pd.DataFrame) -> str:
    """Return what the lines about a table's rates show."""
    is_ranged = has_hand_columns(table) and (table["hand_low"] < table["hand_high"]).any()
    return "95% ranges for such players" if is_ranged else "95% intervals"


def _as_label(label: object) -> str:
    """Return a label cut to 120 characters. A $ is escaped, or matplotlib would set mathematics."""
    return str(label)[:120].replace("$", r"\$")
