"""A review's pictures: the chance to win shot by shot, points by kind, and what one shot did."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from crokistats.analysis.statistics.intervals import widest
from crokistats.game.board import Board
from crokistats.game.clock import point_at, read_clock
from crokistats.game.position import Position
from crokistats.game.recorded_round import RecordedRound, Seat
from crokistats.plots.board import DISC_COLOURS, OWNERS, TEXT_LAYER, draw_disc, draw_discs
from crokistats.plots.board_plot import BoardPlot
from crokistats.plots.figures import (
    ACCENT,
    FAINT_INK,
    INK,
    add_axes,
    add_footnote,
    add_heading,
    figure_of,
    new_figure,
    plain_axes,
)
from crokistats.plots.paths import draw_play_seen_from
from crokistats.presentation import draw
from crokistats.strategy.reviewing.moments import Moment, weightiest
from crokistats.strategy.reviewing.record import ReviewedRecord
from crokistats.strategy.reviewing.shots import ReviewedShot
from crokistats.strategy.reviewing.summaries import KindSummary, Performance
from crokistats.words.strategy.review import round_words, shot_kind_name
from crokistats.words.strategy.review_shots import with_minus_signs

# A disc that is within so many mm of where it was has not moved.
_UNMOVED = 5.0
# The axis of a chart with more shots than this has only the even numbers.
_MOST_NUMBERED = 8
_MY_COLOUR, _THEIR_COLOUR = DISC_COLOURS


@draw.register
def plot_review(
    record: ReviewedRecord, ax: Axes | None = None, played: RecordedRound | None = None
) -> Axes:
    """Draw one round's chances, or my points by kind if there are several and none is chosen."""
    board = record.setting.board
    if played is None and len(record.rounds) > 1:
        heading = f"Your shots by kind, in {len(record.rounds):,} rounds, with 95% intervals"
        ax = ax or _titled_axes(heading, board, label_width=2.0)
        draw_kinds(ax, record.my_summaries)
        return ax
    played = played or record.rounds[0]
    ax = ax or _titled_axes(round_words(record, played), board, label_width=0.8)
    draw_chances(ax, record.shots_of(played))
    return ax


def _titled_axes(heading: str, board: Board, label_width: float) -> Axes:
    """Return the axes of a new chart under a heading, with so many inches for its labels."""
    ax = add_axes(new_figure(6.4, 5.3), label_width, 0.95, 6.2 - label_width, 3.05)
    add_heading(figure_of(ax), heading)
    add_footnote(figure_of(ax), board)
    return ax


def draw_chances(ax: Axes, shots: Sequence[ReviewedShot]) -> None:
    """Draw my chance through one round, with its wider range, and mark the weightiest shots."""
    estimates = [shots[0].before, *(shot.after for shot in shots)]
    numbers = shots[0].number - 1 + np.arange(len(estimates))
    lows, highs = np.transpose(list(map(widest, estimates)))
    ax.axhline(0.5, color=FAINT_INK, lw=0.6, ls=(0, (4, 3)))
    ax.fill_between(numbers, lows, highs, color=ACCENT, alpha=0.13, lw=0)
    ax.plot(numbers, [estimate.rate for estimate in estimates], color=ACCENT, lw=1.4)
    _mark(ax, weightiest(shots))
    mine = [shot for shot in shots if shot.seat.is_my_side]
    theirs = [shot for shot in shots if not shot.seat.is_my_side]
    _draw_dots(ax, mine, _MY_COLOUR, "your shot")
    _draw_dots(ax, theirs, _THEIR_COLOUR, "theirs")
    ax.set(xlim=(numbers[0], numbers[-1] + 0.4), ylim=(-0.04, 1.04), yticks=np.linspace(0, 1, 5))
    step = 2 if len(shots) > _MOST_NUMBERED else 1
    ax.set_xticks([number for number in numbers[1:] if number % step == 0])
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    plain_axes(ax, "Shot", "Your chance to win")
    ax.legend(loc="best", frameon=False, fontsize=9, handletextpad=0, borderaxespad=0.2)


def _mark(ax: Axes, shots: Sequence[ReviewedShot]) -> None:
    """Make some shots stand out, and write each one's change above the chart."""
    marked = {shot.number for shot in shots}
    for shot in shots:
        span = (shot.number - 1, shot.number)
        ax.axvspan(*span, color=FAINT_INK, alpha=0.1, lw=0)
        ax.plot(span, (shot.before.rate, shot.after.rate), color=INK, lw=2.8)
        # The second of a run of marked shots is written higher, so that the labels do not overlap.
        is_second = shot.number - 1 in marked and shot.number - 2 not in marked
        change = with_minus_signs(f"{100 * shot.change:+z.0f}")
        _write_above(ax, shot.number - 0.5, 1.12 if is_second else 1.05, change)


def _draw_dots(ax: Axes, shots: Sequence[ReviewedShot], colour: str, label: str) -> None:
    numbers = [shot.number for shot in shots]
    chances = [shot.after.rate for shot in shots]
    ax.plot(numbers, chances, "o", ms=6, mfc=colour, mec=INK, mew=0.8, label=label, clip_on=False)


def _write_above(ax: Axes, x: float, y: float, text: str) -> None:
    label = ax.text(x, y, text, ha="center", va="bottom", fontsize=9, weight="bold", color=INK)
    label.set_zorder(TEXT_LAYER)


def draw_kinds(ax: Axes, summaries: Sequence[KindSummary]) -> None:
    """Draw the points a round that each kind of one shooter's shots gained, with intervals."""
    bottom_first = summaries[::-1]
    labels = [f"{shot_kind_name(each.kind)} ({each.shots:,})" for each in bottom_first]
    colours = [
        _THEIR_COLOUR if each.performance is Performance.WEAKER else ACCENT for each in bottom_first
    ]
    ax.axvline(0, color=FAINT_INK, lw=0.8)
    lows = [100 * each.gain.low for each in bottom_first]
    highs = [100 * each.gain.high for each in bottom_first]
    ax.hlines(labels, lows, highs, colors=colours, lw=1.6)
    ax.scatter([100 * each.gain.rate for each in bottom_first], labels, c=colours, zorder=3)
    ax.margins(y=0.12)
    plain_axes(ax, "Points a round, against\nwhat you should expect", "")


def draw_outcome(ax: Axes, moment: Moment, board: Board) -> None:
    """Draw what a shot did, from my seat: its paths if it was measured, or else what changed."""
    shot = moment.shot.recorded
    BoardPlot(ax, board)
    if moment.played:
        draw_play_seen_from(ax, moment.played, shot.seat)
        return
    draw_discs(ax, shot.after.position, board, key=OWNERS)
    _draw_gone_discs(ax, shot.before.position, shot.after.position, board)
    my_twenties, their_twenties = shot.twenties
    if my_twenties or their_twenties:
        draw_disc(ax, (0, 0), bool(my_twenties), board)
        _write_above(ax, 0, 24, "20")
    _point_from_seat(ax, shot.seat, board)


def draw_lesson(ax: Axes, moment: Moment) -> None:
    """Draw the paths of the shot to play next time."""
    play = moment.lesson.candidate.play
    draw_play_seen_from(BoardPlot(ax, play.board).ax, play, moment.shot.seat)


def _draw_gone_discs(ax: Axes, before: Position, after: Position, board: Board) -> None:
    """Draw a pale disc with a cross wherever a disc was, and is no longer."""
    sides = ((True, before.mine, after.mine), (False, before.theirs, after.theirs))
    for is_mine, old_discs, new_discs in sides:
        for disc in old_discs:
            if all(math.dist(disc, new) > _UNMOVED for new in new_discs):
                draw_disc(ax, disc, is_mine, board, ghost=True)
                ax.plot(*disc, "x", color=INK, ms=4.5, mew=1.2, zorder=TEXT_LAYER)


def _point_from_seat(ax: Axes, seat: Seat, board: Board) -> None:
    """Draw an arrow across the shooting line, from where the shooter sits."""
    hours = read_clock(seat.at)
    head = point_at(hours, board.shooting_radius - 5)
    tail = point_at(hours, board.shooting_radius + 55)
    arrow = {"arrowstyle": "-|>", "color": INK, "lw": 1.6}
    ax.annotate("", head, tail, arrowprops=arrow, zorder=TEXT_LAYER)
