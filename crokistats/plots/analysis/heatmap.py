"""The heatmap: the shooting line coloured by each place's best rate, above place by aim."""

import functools
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.ticker import FuncFormatter, MaxNLocator

from crokistats.analysis.drawing import cell_edges
from crokistats.analysis.play import play_in
from crokistats.analysis.statistics.intervals import Scale, widest
from crokistats.analysis.sweep import Sweep, needs_the_drill
from crokistats.engine.scene import Scene
from crokistats.players.player import possible_hands
from crokistats.plots.board_plot import BoardPlot
from crokistats.plots.figures import (
    INK,
    add_axes,
    add_caption,
    add_colour_bar,
    add_footnote,
    add_heading,
    add_title,
    draw_mesh,
    draw_star,
    new_figure,
    rate_colours,
    wrapped,
)
from crokistats.presentation import draw
from crokistats.text import sentence
from crokistats.words.analysis.maps import sweep_words
from crokistats.words.analysis.plays import shooter_words
from crokistats.words.numbers import precision_words, range_words, short_value_words
from crokistats.words.players import DRILL_HINT, title_words

_PANEL = 5.7  # inches for each goal
_HEIGHT = 12.4  # inches
_NOTE_TOP = 11.95  # inches from the top
_NOTE_SIZE = 10  # points
_NOTE_LINE = 0.19  # inches
_LABELS = {
    Scale.SHARE: "How often the best shot from each place works",
    Scale.POINTS: "Points gained by the best shot from each place",
}
_TYPICAL_HAND = (
    "The bold figure has the range for such players. The colours and the other figures are for a"
    " typical one: every place is ranked with that same hand."
)


@draw.register
def plot_sweep(sweep: Sweep, ax: Axes | None = None) -> Axes:
    """Draw a sweep's heatmap, and return the board's axes.

    On a given `ax`, the chart of place by aim is left out.
    """
    if ax is None:
        return plot_sweeps([sweep])
    is_exact = possible_hands(sweep.question.player) is None
    _draw_map(
        ax,
        sweep,
        colours_of(sweep),
        "" if is_exact else "The colours are for a typical such player.",
    )
    return ax


def plot_sweeps(sweeps: Sequence[Sweep]) -> Axes:
    """Draw heatmaps side by side, each above its chart of place by aim. Return the first axes."""
    width = _PANEL * len(sweeps)
    note = wrapped(_note_on_hands(sweeps), width - 0.5, _NOTE_SIZE)
    height = _HEIGHT + _NOTE_LINE * (len(note.splitlines()) + 1)
    figure = new_figure(width, height)
    figure.text(
        0.25 / width,
        1 - _NOTE_TOP / height,
        note,
        va="top",
        fontsize=_NOTE_SIZE,
        color=INK,
        linespacing=1.3,
    )
    for column, sweep in enumerate(sweeps):
        left = column * _PANEL
        colours = colours_of(sweep)
        _draw_map(add_axes(figure, left + 0.25, 1.1, _PANEL - 0.5, 5.0), sweep, colours)
        _draw_detail(add_axes(figure, left + 1.05, 9.25, _PANEL - 1.45, 2.1), sweep, colours)
    question = sweeps[0].question
    add_heading(figure, title_words(question.position, question.setting, question.player))
    add_footnote(figure, question.setting.board)
    return figure.axes[0]


def _note_on_hands(sweeps: Sequence[Sweep]) -> str:
    """Return a note on whose rates a picture shows, and on any drill that would help."""
    if possible_hands(sweeps[0].question.player) is None:
        return ""
    return f"{_TYPICAL_HAND}\n{DRILL_HINT}" if any(map(needs_the_drill, sweeps)) else _TYPICAL_HAND


def colours_of(sweep: Sweep) -> ScalarMappable:
    """Return the colour scale that covers a sweep's rates."""
    rates = np.nan_to_num(sweep.rows["rate"])
    return rate_colours(sweep.objective.scale, rates.min(), rates.max())


def draw_shooting_line(ax: Axes, sweep: Sweep, colours: ScalarMappable) -> str:
    """Draw the board, its coloured shooting line and the sweep's best shot.

    Returns a sentence on what the shooter's disc does in that shot, or "" if no shot works.
    """
    position = sweep.question.position
    setting = sweep.question.setting
    plot = BoardPlot(ax, setting.board, rules=setting.rules)
    scale = sweep.objective.scale
    words = functools.partial(short_value_words, scale=scale)
    best = sweep.best_rate if sweep.is_found else None
    bold = best and (sweep.best.place, f"{words(best.rate)} ({range_words(*widest(best), scale)})")
    places, firsts = np.unique(sweep.rows["place"], return_index=True)
    plot.line(places, sweep.rows["rate"][firsts], step=0, mark=bold, fmt=words, norm=colours.norm)
    if not best:
        plot.discs(position)
        return ""
    played = play_in(Scene(position, setting), sweep.best)
    plot.play(played)
    return shooter_words(played)


def _draw_map(ax: Axes, sweep: Sweep, colours: ScalarMappable, note: str = "") -> None:
    """Draw the board of `draw_shooting_line`, with its title, colour bar and caption."""
    objective = sweep.objective
    shooter = draw_shooting_line(ax, sweep, colours)
    caption = sweep_words(sweep) if sweep.notes else f"{sweep_words(sweep)} {shooter}".rstrip()
    if not sweep.rows["n"].all():
        caption += " Hatched: a disc blocks the line."
    add_title(ax, sentence(objective.words))
    bar_height = add_colour_bar(ax, colours, objective.scale, _LABELS[objective.scale])
    add_caption(ax, f"{caption} {note}".rstrip(), bar_height)


def _draw_detail(ax: Axes, sweep: Sweep, colours: ScalarMappable) -> None:
    """Draw the chart of place by aim, with each cell coloured by its rate at the best weight."""
    detail = sweep.detail_rows
    size = 8.5
    if not len(detail):
        ax.set_axis_off()
        return
    places = np.unique(sweep.rows["place"])
    aims, bands = np.unique(detail["aim_from"], return_inverse=True)
    # Every second column is left clear, for any gap between two places.
    grid = np.full((len(aims), 2 * len(places) - 1), np.nan)
    grid[bands, 2 * np.searchsorted(places, detail["place"])] = detail["rate"]
    across = np.column_stack(cell_edges(places)).ravel()
    draw_mesh(ax, across, [*aims, detail["aim_to"].max()], grid, colours)
    if sweep.is_found:
        draw_star(ax, sweep.best.place, sweep.best.aim, markersize=12, clip_on=False)
    for axis, straight in ((ax.xaxis, "middle"), (ax.yaxis, "at hole")):
        axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], integer=True))
        axis.set_major_formatter(
            FuncFormatter(lambda degrees, _, straight=straight: _side(degrees) or straight)
        )
    ax.tick_params(labelsize=size, colors=INK)
    ax.set_xlabel("Place on the shooting line", fontsize=size + 0.5, color=INK)
    ax.set_ylabel("Aim", fontsize=size + 0.5, color=INK)
    ax.grid(False)
    title = "Each aim at its best weight, in the same colours. Star: the best shot.\n"
    each = "a cell" if possible_hands(sweep.question.player) is None else "a cell by a typical hand"
    title += precision_words(detail, sweep.objective.scale, each)
    ax.set_title(title, y=1, fontsize=size, color=INK)


def _side(degrees: float) -> str:
    """Return an angle in words, such as `10° left`, or "" for zero."""
    return f"{abs(degrees):g}° {'right' if degrees > 0 else 'left'}" if degrees else ""
