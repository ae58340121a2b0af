"""Advice: the shooting line coloured by the chance to win, and the plans beside it."""

from typing import Any

from matplotlib.axes import Axes

from crokistats.analysis.objectives import as_goal
from crokistats.analysis.play import play
from crokistats.analysis.statistics.paired import WORSE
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
from crokistats.words.numbers import doubt_words

_ROW, _TEXT_WIDTH, _SIZE = 1.42, 5.2, 9  # inches for each plan, and points


def plot_advice(advice: Advice, ax: Axes | None = None) -> Axes:
    if ax is not None:
        _draw_line(ax, advice)
        return ax
    figure = new_figure(13.2, 1.5 + _ROW * MOST_PLANS)
    ax = add_axes(figure, 0.25, 1.2, 5.4, 5.2)
    _draw_line(ax, advice)
    rows: list[Any] = list(advice.table.itertuples())
    for row in rows:
        _draw_plan(add_axes(figure, 6.1, 0.8 + _ROW * row.Index, _ROW, _ROW - 0.06), advice, row)
    add_footnote(figure, advice._search.scene.board)
    return ax


def _draw_line(ax: Axes, advice: Advice) -> None:
    scene = advice._search.scene
    by_difference = scene.rules.scoring == "difference"
    goal, scale = (as_goal("points"), 1) if by_difference else (as_goal("valid"), 0.5)
    places = advice.places.assign(rate=advice.places["value"])
    places[["rate", "low", "high"]] *= scale
    best = scale * advice.table["value"].iloc[0]
    colours = rate_colours(goal, places["rate"].min(), max(places["rate"].max(), best), from_zero=False)
    _draw_shot(ax, advice, advice.best)
    draw_arc(ax, scene.board, places, colours, (advice.best.place, best), by_difference)
    add_title(ax, sentence(str(advice._situation)))
    label = "Points that the round gives you" if by_difference else "Your chance to win the round (a tie counts half)"
    caption = f"Colours: the best shot from each place; {doubt_words(places, goal, 'a place')}\n{basis_words(advice)}"
    add_caption(ax, caption, add_colour_bar(ax, colours, goal, label))


def _draw_shot(ax: Axes, advice: Advice, shot: Shot, *, small: bool = False) -> None:
    scene = advice._search.scene
    draw_board(ax, scene.board, ring_numbers=not small)
    draw_discs(ax, scene.position, scene.board, key=not small)
    draw_paths(ax, play(scene.position, shot, board=scene.board, rules=scene.rules))


def _draw_plan(ax: Axes, advice: Advice, row: Any) -> None:
    scene, shot = advice._search.scene, Shot(row.place, row.aim, row.speed)
    _draw_shot(ax, advice, shot, small=True)
    details = (
        f"{odds_words(row, scene.rules.scoring == 'difference')}\n{shot.describe(scene.position, board=scene.board)}"
    )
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
