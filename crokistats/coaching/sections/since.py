"""What has changed since an earlier profile."""

from collections.abc import Callable
from typing import NamedTuple

from crokistats.analysis.statistics.intervals import Scale, difference_interval, outwards
from crokistats.coaching.assessment import Assessment
from crokistats.coaching.blocks import Block, Paragraph, Section, Table
from crokistats.coaching.later import Later
from crokistats.coaching.pupil import Pupil
from crokistats.game.board import Board
from crokistats.players.on_board import player_on
from crokistats.players.profile import RATE, Context, Fitted
from crokistats.players.resizing import holds_on
from crokistats.words.fitting.trends import day_words
from crokistats.words.numbers import range_words
from crokistats.words.players import aim_error_mm

_TITLE = "Since last time"
_CONTEXT_WORDS = {Context.DRILL: "drills", Context.MATCH: "matches"}
_ANOTHER_BOARD = (
    "The earlier profile was not fitted on this board, so only the open-20 rate is compared."
)


class _Measure(NamedTuple):
    """A row of the table: a parameter of the player, and how it is shown."""

    parameter: str
    heading: str
    in_units: Callable[[float], float]
    more_is_better: bool


def since_section(assessment: Assessment) -> Section | None:
    """Return the section "Since last time", if there is an earlier profile to compare with."""
    earlier = assessment.options.since
    later = assessment.later
    if earlier is None or later is None:
        return None
    pupil = assessment.pupil
    now = later.pupil
    basis = _basis_words(later)
    if now is None:
        return Section(_TITLE, [Paragraph(basis)])

    board = assessment.setting.board
    then = Pupil("", player_on(earlier, board), board, profile=earlier)
    rate, *errors = _measures(board)
    measures = [rate]
    if holds_on(earlier, board):
        measures += [
            each for each in errors if then.knows(each.parameter) and now.knows(each.parameter)
        ]
    else:
        basis += f" {_ANOTHER_BOARD}"
    rows = [_row(measure, then, now) for measure in measures]

    blocks: list[Block] = []
    if earlier.name and pupil.name and earlier.name.casefold() != pupil.name.casefold():
        blocks.append(Paragraph(f"The earlier profile has another name: {earlier.name}."))
    blocks += [
        Paragraph(basis),
        Table("Then and now", ["", "Then", "Now", "Change", "Verdict"], rows),
        Paragraph("In brackets: 95% intervals. n counts the record behind each.", small=True),
    ]
    return Section(_TITLE, blocks)


def _measures(board: Board) -> list[_Measure]:
    def in_100(share: float) -> float:
        return 100 * share

    def in_mm(degrees: float) -> float:
        return aim_error_mm(degrees, board)

    return [
        _Measure(RATE, "Open 20s in 100", in_100, more_is_better=True),
        _Measure("aim_sd", "Aim strays, in mm", in_mm, more_is_better=False),
        _Measure("speed_sd", "Weight varies, in %", in_100, more_is_better=False),
    ]


def _basis_words(later: Later) -> str:
    """Return which shots count as now, or that there are none."""
    if later.context is None or later.after is None:
        return "One side is a player as given, and not a record of shots."
    shots = f"shots in {_CONTEXT_WORDS[later.context]} dated after {day_words(later.after)}"
    if later.pupil is None:
        return f"There are no {shots}, so there is nothing to compare with the earlier profile."
    return f"“Now” counts only the {shots}."


def _row(measure: _Measure, earlier: Pupil, later: Pupil) -> list[str]:
    """Return a measure's heading, its value then and now, the change, and a verdict."""
    then = _measured(earlier, measure)
    now = _measured(later, measure)
    change = now.estimate - then.estimate
    low, high = difference_interval(now, then)
    if low <= 0 <= high:
        verdict = "too close to call"
    elif (change > 0) == measure.more_is_better:
        verdict = "better"
    else:
        verdict = "worse"
    change_words = f"{change:+z.1f} ({range_words(low, high, Scale.POINTS)})"
    return [measure.heading, _value_words(then), _value_words(now), change_words, verdict]


def _measured(pupil: Pupil, measure: _Measure) -> Fitted:
    """Return a pupil's estimate of a measure, in the units in which it is shown."""
    estimate, low, high, n = pupil.measured(measure.parameter)
    return Fitted(measure.in_units(estimate), measure.in_units(low), measure.in_units(high), n)


def _value_words(found: Fitted) -> str:
    """Return a cell such as `58.0 (48.2 to 67.4), n = 100`, or `58.0, as given`."""
    if found.low == found.high:
        return f"{found.estimate:.1f}, as given"
    low, high = outwards(found.low, found.high, 1)
    return f"{found.estimate:.1f} ({low:.1f} to {high:.1f}), n = {found.n:,}"
