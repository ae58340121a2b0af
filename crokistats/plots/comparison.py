"""A comparison: each option's rate, and its difference from the best with the verdict."""

from typing import TYPE_CHECKING, Any

import pandas as pd
from matplotlib.ticker import PercentFormatter

from crokistats.analysis.face_off import BEST, BLOCKED, CLOSE
from crokistats.analysis.goals import as_goal
from crokistats.analysis.phrases import difference_words, range_words, value_words
from crokistats.errors import InputError
from crokistats.game.words import sentence
from crokistats.plots.figures import INK, PAPER, add_axes, add_footnote, add_title, new_figure, wrapped

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_NEEDED = {
    "place",
    "aim",
    "speed",
    "rate",
    "low",
    "high",
    "n",
    "difference",
    "difference_low",
    "difference_high",
    "verdict",
}
_SHADES = {BEST: "#173f74", CLOSE: "#7fb1d8"}  # the others are hollow
_ROW = 0.72  # inches
_SIZE = 9


def plot_comparison(table: pd.DataFrame, ax: "Axes | None" = None) -> "Axes":
    """Draw the table that `compare` or `compare_players` returned."""
    if not isinstance(table, pd.DataFrame) or table.empty or not set(table.columns) >= _NEEDED:
        raise InputError("This is not a comparison. Give the table that compare or compare_players returned.")
    goal = as_goal(table.attrs.get("goal", "valid" if table["rate"].dropna().between(0, 1).all() else "points"))
    if ax is None:
        height = min(_ROW * len(table), 40) + 0.2
        figure = new_figure(8.4, height + 2.2)
        ax = add_axes(figure, 2.3, 1.05, 5.7, height)
        add_footnote(figure, None)
    rows: list[Any] = list(table.itertuples())
    for line, row in enumerate(rows):
        if row.verdict == BLOCKED:
            words = "A disc blocks this place"
        else:
            ax.barh(line, row.rate, 0.36, facecolor=_SHADES.get(row.verdict, PAPER), edgecolor=INK, lw=0.8)
            ax.plot([row.low, row.high], [line, line], color="#d9822b", lw=2.5, solid_capstyle="butt")
            words = f"{value_words(row.rate, goal)} ({range_words(row.low, row.high, goal)}): {row.verdict}"
            if row.verdict != BEST:
                gap = difference_words(row.difference, row.difference_low, row.difference_high, goal)
                words += f", {gap} against the best"
        ax.text(
            0.01,
            line - 0.22,
            words,
            transform=ax.get_yaxis_transform(),
            va="bottom",
            fontsize=_SIZE,
            color=INK,
        )
    ax.set_yticks(range(len(rows)), [_label(row, table.index.name == "player") for row in rows], parse_math=False)
    ax.set_ylim(len(rows) - 0.55, -0.65)
    if not goal.is_points:
        ax.set_xlim(0, min(max(1.1 * table["high"].max(), 0.05), 1))
        ax.locator_params(axis="x", nbins=6, steps=[1, 2, 5, 10])
        ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.tick_params(labelsize=_SIZE, colors=INK)
    ax.spines[["top", "right"]].set_visible(False)
    measure = "Points gained" if goal.is_points else "How often it works"
    ax.set_xlabel(
        f"{measure}, with 95% intervals; n = {table['n'].max():,}, the same draws for all",
        fontsize=_SIZE,
        color=INK,
    )
    add_title(ax, sentence(goal.words) if "goal" in table.attrs else "Options compared")
    return ax


def _label(row: Any, by_player: bool) -> str:
    place = f"{abs(row.place):g}° {'right' if row.place > 0 else 'left'}" if row.place else "the middle"
    if by_player:
        return f"{wrapped(str(row.Index)[:60], 2.1, _SIZE)}\nfrom {place}"
    return f"From {place}" + ("" if row.verdict == BLOCKED else f"\naim {row.aim:z.1f}°, {row.speed:.2f} m/s")
