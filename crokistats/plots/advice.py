"""Advice: the shooting line coloured by the chance to win, and the plans beside it."""

from typing import Any

from matplotlib.axes import Axes

from crokistats.analysis.objectives import RoundObjective
from crokistats.analysis.play import play_in
from crokistats.analysis.statistics.paired import WORSE
from crokistats.engine.scene import Scene
from crokistats.game.shot import Shot
from crokistats.plots.arc import draw_arc
from crokistats.plots.board import draw_board, draw_discs
from crokistats.plots.figures import (
    FAINT_INK,
    INK,
    add_axes,
    add_caption,
    add_colour_bar,
    add_footnote,
    add_title,
    new_figure,
    rate_colours,
    wrapped,
)
from crokistats.plots.paths import draw_paths
from crokistats.strategy.advice import MOST_PLANS, Advice
from crokistats.text import sentence
from crokistats.words.advice import basis_words, odds_words, plan_words
from crokistats.words.numbers import precision_words

_ROW, _TEXT_WIDTH, _SIZE = 1.42, 5.2, 9  # inches for each plan, and points


def plot_advice(advice: Advice, ax: Axes | None = None) -> Axes:
    """Draw the coloured shooting line, and beside it each plan, and return the line's axes.

    On a given `ax`, only the line is drawn.
    """
    if ax is not None:
        _draw_shooting_line(ax, advice)
        return ax
    figure = new_figure(13.2, 1.5 + _ROW * MOST_PLANS)
    ax = add_axes(figure, 0.25, 1.2, 5.4, 5.2)
    _draw_shooting_line(ax, advice)
    rows: list[Any] = list(advice.table.itertuples())
    for row in rows:
        _draw_plan(add_axes(figure, 6.1, 0.8 + _ROW * row.Index, _ROW, _ROW - 0.06), advice, row)
    add_footnote(figure, advice.question.setting.board)
    return ax


def _draw_shooting_line(ax: Axes, advice: Advice) -> None:
    """Draw the best shot, and the shooting line coloured by what the round is worth from each place, with captions."""
    setting = advice.question.setting
    value = RoundObjective(by_difference=setting.rules.by_difference)
    places = advice.places.assign(rate=advice.places["value"])
    places[["rate", "low", "high"]] = value.shown(places[["rate", "low", "high"]])
    best = value.shown(advice.table["value"].iloc[0])
    colours = rate_colours(value.scale, places["rate"].min(), max(places["rate"].max(), best), from_zero=False)
    _draw_shot(ax, advice, advice.best)
    draw_arc(ax, setting.board, places, colours, (advice.best.place, best), value.scale)
    add_title(ax, sentence(str(advice.question.state)))
    label = (
        "Points that the round gives you" if value.by_difference else "Your chance to win the round (a tie counts half)"
    )
    precision = precision_words(places, value.scale, "a place")
    caption = f"Colours: the best shot from each place; {precision}\n{basis_words(advice)}"
    add_caption(ax, caption, add_colour_bar(ax, colours, value.scale, label))


def _draw_shot(ax: Axes, advice: Advice, shot: Shot, *, small: bool = False) -> None:
    """Draw a shot's paths in the advice's position. A `small` picture has no ring numbers and no key."""
    position, setting = advice.question.position, advice.question.setting
    draw_board(ax, setting.board, ring_numbers=not small)
    draw_discs(ax, position, setting.board, key=not small)
    draw_paths(ax, play_in(Scene(position, setting), shot))


def _draw_plan(ax: Axes, advice: Advice, row: Any) -> None:
    """Draw one row of the advice's table: a small picture of its shot, with its name, odds and how to play it."""
    setting, shot = advice.question.setting, Shot(row.place, row.aim, row.speed)
    _draw_shot(ax, advice, shot, small=True)
    how = shot.describe(advice.question.position, board=setting.board)
    details = f"{odds_words(row, setting.rules.by_difference)}\n{how}"
    place: dict[str, Any] = {"xy": (1, 1), "xycoords": "axes fraction", "textcoords": "offset points", "va": "top"}
    ink = FAINT_INK if row.verdict == WORSE else INK
    ax.annotate(
        f"{row.Index + 1}. {plan_words(row)}",
        xytext=(6, -2),
        fontsize=_SIZE + 1.5,
        fontweight="bold",
        color=ink,
        **place,
    )
    ax.annotate(wrapped(details, _TEXT_WIDTH, _SIZE), xytext=(6, -18), fontsize=_SIZE, color=INK, **place)
