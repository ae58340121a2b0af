"""Advice in one column, for a phone: the best plan on a large board, and the others beneath."""

import functools
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle
from numpy.typing import NDArray

from crokistats.analysis.play import EventKind, Play
from crokistats.analysis.statistics.intervals import (
    HAND_COLUMNS,
    NO_ESTIMATE,
    ranged_row,
    rate_rows,
)
from crokistats.plots.board import DISC_LAYER
from crokistats.plots.board_plot import BoardPlot
from crokistats.plots.figures import (
    ACCENT,
    FAINT_INK,
    INK,
    add_axes,
    add_colour_bar,
    add_footnote,
    add_heading,
    add_title,
    new_figure,
    rate_colours,
    wrapped,
)
from crokistats.presentation import draw
from crokistats.strategy.advice import Advice
from crokistats.strategy.advising.candidates import Candidate, Odds
from crokistats.words.game.shots import exact_words
from crokistats.words.numbers import precision_words, short_value_words
from crokistats.words.players import title_words
from crokistats.words.strategy.advice import (
    basis_words,
    hand_words,
    heading_words,
    odds_words,
    short_lines,
    state_words,
)
from crokistats.words.strategy.plans import coach_words, plan_name

# Lengths on the page, in inches.
_WIDTH = 5.6
_MARGIN = 0.2
_BOARD = 5.0
_CLOSE_UP = 2.3
_THUMBNAIL = 1.7
# Sizes of type, in points.
_LARGE = 14.0
_BODY = 12.0
_SMALL = 8.5
# The height of a line in inches, for each point of type.
_LINE = 1.36 / 72
# The distance from the contact to the close-up's edge, in disc radii.
_CLOSE_REACH = 4.2


@dataclass(frozen=True)
class _Paragraph:
    """Wrapped text with its place on the page, in inches from the top left."""

    left: float
    top: float
    text: str
    size: float
    is_bold: bool
    ink: str


class _Page:
    """Text that is set down the page, and drawn once the page's height is known.

    `top` is how far down the next thing goes, in inches.
    """

    def __init__(self) -> None:
        self.top = 0.75
        self._paragraphs: list[_Paragraph] = []

    def write(
        self, text: str, size: float, *, left: float = _MARGIN, bold: bool = False, ink: str = INK
    ) -> None:
        """Set a paragraph from `left` to the right margin, and move down past it."""
        letter_size = size * (1.05 if bold else 0.94)
        lines = wrapped(text, _WIDTH - _MARGIN - left, letter_size)
        self._paragraphs.append(_Paragraph(left, self.top, lines, size, bold, ink))
        self.top += (lines.count("\n") + 1) * size * _LINE + 0.07

    def skip(self, inches: float) -> float:
        """Leave a space, and return the top of it."""
        top = self.top
        self.top += inches
        return top

    def figure(self) -> Figure:
        """Return a figure with all the text on it, and room for a footnote."""
        height = self.top + 0.55
        figure = new_figure(_WIDTH, height)
        for paragraph in self._paragraphs:
            figure.text(
                paragraph.left / _WIDTH,
                1 - paragraph.top / height,
                paragraph.text,
                va="top",
                linespacing=1.3,
                parse_math=False,
                fontsize=paragraph.size,
                color=paragraph.ink,
                weight="bold" if paragraph.is_bold else None,
            )
        return figure


@draw.register
def plot_advice(advice: Advice, ax: Axes | None = None, *, full: bool = False) -> Axes:
    """Draw the advice, and return the large board's axes. On a given `ax`, only that is drawn."""
    if ax is None:
        return _draw_page(advice) if full else _draw_card(advice)
    _draw_shooting_line(ax, advice)
    add_title(ax, f"{plan_name(advice.turn.candidates[0].plan)}. {state_words(advice)}")
    return ax


def _draw_card(advice: Advice) -> Axes:
    """Draw the board with the short advice, on a figure of about a phone's shape."""
    question = advice.question
    needs, shot, *alternatives = short_lines(advice)
    page = _Page()
    page.write(f"{state_words(advice)}. {needs}", _BODY)
    board_top = page.skip(_BOARD + 0.75)
    page.write(shot, _BODY, bold=True, ink=ACCENT)
    for line in alternatives:
        page.write(line, _BODY)
    precision = precision_words(
        _shown_places(advice), advice.turn.candidates[0].odds.headline_scale, "a place"
    )
    page.write(f"In brackets: 95% ranges. On the line, {precision}", _SMALL, ink=FAINT_INK)
    figure = page.figure()
    ax = add_axes(figure, _MARGIN, board_top, _WIDTH - 2 * _MARGIN, _BOARD)
    _draw_shooting_line(ax, advice)
    heading = title_words(question.position, question.setting, question.player, question.opponent)
    add_heading(figure, heading)
    add_footnote(figure, question.setting.board)
    return ax


def _draw_page(advice: Advice) -> Axes:
    question = advice.question
    best, *others = advice.turn.candidates
    page = _Page()
    page.write(f"{state_words(advice)}. {advice.needs}", _BODY)
    page.write(f"1. {heading_words(best)}", _LARGE, bold=True, ink=ACCENT)
    board_top = page.skip(_BOARD + 0.75)
    page.write(coach_words(best, question.state), _BODY)
    close_up_top = _write_beside_picture(page, best, _CLOSE_UP, hand_words(advice))
    page.skip(0.4)
    thumbnail_tops = []
    for number, candidate in enumerate(others, start=2):
        page.write(f"{number}. {heading_words(candidate)}", _BODY, bold=True)
        thumbnail_tops.append(_write_beside_picture(page, candidate, _THUMBNAIL))
        page.skip(0.02)
        page.write(coach_words(candidate, question.state), _BODY - 1.5)
        page.skip(0.15)
    precision = precision_words(_shown_places(advice), best.odds.headline_scale, "a place")
    page.write(f"{basis_words(advice)} On the line, {precision}", _SMALL, ink=FAINT_INK)

    figure = page.figure()
    ax = add_axes(figure, _MARGIN, board_top, _WIDTH - 2 * _MARGIN, _BOARD)
    _draw_shooting_line(ax, advice)
    _draw_close_up(add_axes(figure, _MARGIN, close_up_top, _CLOSE_UP, _CLOSE_UP), best.play)
    for candidate, top in zip(others, thumbnail_tops, strict=True):
        _draw_small(add_axes(figure, _MARGIN, top, _THUMBNAIL, _THUMBNAIL), candidate.play)
    heading = title_words(question.position, question.setting, question.player, question.opponent)
    add_heading(figure, heading)
    add_footnote(figure, question.setting.board)
    return ax


def _write_beside_picture(page: _Page, candidate: Candidate, side: float, note: str = "") -> float:
    """Set a candidate's odds and exact numbers right of a square picture, and return its top."""
    top = page.top
    left = _MARGIN + side + 0.15
    shot = candidate.shot
    page.write(odds_words(candidate), _BODY - 1, left=left)
    if note:
        page.write(note, _BODY - 2.5, left=left)
    page.write(exact_words(shot.place, shot.aim, shot.speed), _SMALL, left=left, ink=FAINT_INK)
    page.top = max(page.top, top + side)
    return top


def _shown_places(advice: Advice) -> NDArray[np.void]:
    """Return a row for each place, with its `headline` figure. A blocked place has NaN."""
    by_place = {shot.place: odds.headline for shot, odds in advice.turn.places.items()}
    rows = [
        (place, *ranged_row(by_place.get(place, NO_ESTIMATE))) for place in advice.question.places
    ]
    return rate_rows(rows, ["place"], HAND_COLUMNS)


def _draw_shooting_line(ax: Axes, advice: Advice) -> None:
    """Draw the best shot, and colour each place by what the best shot from there is worth."""
    best = advice.turn.candidates[0]
    places = _shown_places(advice)
    scale = best.odds.headline_scale
    best_rate = best.odds.headline.rate
    rates = np.append(places["rate"], best_rate)
    colours = rate_colours(scale, np.nanmin(rates), np.nanmax(rates), from_zero=False)
    plot = BoardPlot(ax, best.play.board, rules=best.play.rules)
    plot.play(best.play)
    words = functools.partial(short_value_words, scale=scale)
    bold = best.shot.place, words(best_rate)
    distinct, firsts = np.unique(places["place"], return_index=True)
    plot.line(distinct, places["rate"][firsts], step=0, mark=bold, fmt=words, norm=colours.norm)
    caption = f"{_measure_words(best.odds)}, with the best shot from each place"
    add_colour_bar(ax, colours, scale, caption)


def _measure_words(odds: Odds) -> str:
    if odds.game_win:
        return "Your chance in the game"
    return "Points from the round" if odds.objective.by_difference else "Your chance in the round"


def _draw_small(ax: Axes, play: Play) -> None:
    """Draw a shot's paths, with no ring numbers and no key."""
    BoardPlot(ax, play.board, ring_numbers=False).play(play, key=False)


def _draw_close_up(ax: Axes, play: Play) -> None:
    """Draw the board around the shooter's first contact with a disc, or else where it ends."""
    _draw_small(ax, play)
    radius = play.board.disc_radius
    events = [event for event in play.events if event.disc == 0]
    hit = next((event for event in events if event.kind == EventKind.DISC), None)
    if hit and isinstance(hit.other, int):
        ring = Circle((hit.x, hit.y), radius, fill=False, edgecolor=ACCENT, lw=2.5)
        ring.set_zorder(DISC_LAYER + 1)
        ax.add_artist(ring)
        x, y = np.mean([(hit.x, hit.y), play.start.discs[hit.other - 1]], axis=0)
        label = "Blue: your disc as it hits"
    else:
        x = events[-1].x
        y = events[-1].y
        label = "Where your disc ends"
    reach = _CLOSE_REACH * radius
    ax.set(xlim=(x - reach, x + reach), ylim=(y - reach, y + reach), xticks=[], yticks=[])
    ax.set_axis_on()
    ax.set_xlabel(label, fontsize=_SMALL + 1, color=INK)
