"""A review of recorded rounds as a whole: how each round went, and each kind of shot."""

from collections.abc import Sequence

from crokistats.analysis.statistics.intervals import Scale
from crokistats.game.recorded_round import RecordedRound
from crokistats.presentation import describe
from crokistats.strategy.reviewing.choices import TOO_CLOSE, effort_of
from crokistats.strategy.reviewing.grades import ERRORS, Grade
from crokistats.strategy.reviewing.kinds import ShotKind
from crokistats.strategy.reviewing.moments import MOMENTS, Moment, turning_point
from crokistats.strategy.reviewing.record import ReviewedRecord
from crokistats.strategy.reviewing.shots import ReviewedShot
from crokistats.strategy.reviewing.summaries import KindSummary, Performance
from crokistats.text import counted, sentence
from crokistats.words.numbers import difference_words, widest_words
from crokistats.words.strategy.plans import plan_name
from crokistats.words.strategy.review_shots import (
    happened_words,
    lesson_label,
    lesson_words,
    moment_title,
    outcome_words,
    shot_line,
    shot_name,
    swing_words,
    why_words,
    with_minus_signs,
)

_KINDS = {
    ShotKind.OPEN_TWENTY: "open 20s",
    ShotKind.NEAR_TAKEOUT: "near takeouts",
    ShotKind.FAR_TAKEOUT: "far takeouts",
    ShotKind.CENTRE_TAKEOUT: "takeouts in the 15",
    ShotKind.HANGER: "hangers",
    ShotKind.HIDE: "hides",
    ShotKind.OTHER: "other shots",
}
_PERFORMANCES = {
    Performance.WEAKER: "weaker",
    Performance.AS_EXPECTED: "as expected",
    Performance.STRONGER: "stronger",
}


@describe.register
def shot_kind_name(kind: ShotKind) -> str:
    """Return the name of a kind of shot, in the plural."""
    return _KINDS[kind]


@describe.register
def performance_name(performance: Performance) -> str:
    """Return the verdict on a count, such as `weaker`."""
    return _PERFORMANCES[performance]


@describe.register
def review_words(record: ReviewedRecord) -> str:
    """Return the result, my costliest shots, and then each shot or each kind."""
    has_several_rounds = len(record.rounds) > 1
    lines = [result_words(record)]
    for moment in record.moments:
        lines += _moment_lines(moment, names_the_round=has_several_rounds)
    lines += [f"\n{line}" for line in no_more_lines(record)]
    if has_several_rounds:
        lines += ["", *rounds_lines(record)]
    if record.has_few_rounds:
        for played in record.rounds:
            name = sentence(_round_name(record, played))
            lines.append(f"\n{name}, with your chance after each shot:")
            lines += [shot_line(shot, record.better_plan(shot)) for shot in record.shots_of(played)]
    if has_several_rounds:
        lines.append(
            "\nYour shots by kind, and their points a round against what you should expect:"
        )
        lines += [
            f"   {sentence(shot_kind_name(each.kind))}: {made_words(each)}; {gain_words(each)}."
            for each in record.my_summaries
        ]
    notes = [f"\n{note}" for note in record.notes]
    return "\n".join([*lines, "", *basis_paragraphs(record), *notes])


def _moment_lines(moment: Moment, *, names_the_round: bool) -> list[str]:
    return [
        f"\n{moment_title(moment, names_the_round=names_the_round)}. {happened_words(moment)}",
        f"   {why_words(moment)}",
        f"   {lesson_label(moment)} {lesson_words(moment)}",
    ]


def opening_lines(record: ReviewedRecord) -> list[str]:
    """Return a review in short: the result, and a line for each of my costliest shots."""
    has_several_rounds = len(record.rounds) > 1
    costliest = [_short_line(each, names_the_round=has_several_rounds) for each in record.moments]
    kinds = kinds_lines(record.my_summaries) if has_several_rounds else []
    return [result_words(record), *(costliest or no_more_lines(record)), *kinds]


def _short_line(moment: Moment, *, names_the_round: bool) -> str:
    title = moment_title(moment, names_the_round=names_the_round)
    lesson = f"{lesson_label(moment)} {plan_name(moment.lesson.candidate.plan)}."
    if moment.lesson.is_as_meant:
        lesson = "The plan was sound."
    return f"{title}. {outcome_words(moment.shot)} {lesson}"


def result_words(record: ReviewedRecord) -> str:
    """Return a review's first sentences: how its one round went, or how many were won."""
    if len(record.rounds) == 1:
        return round_words(record, record.rounds[0])
    return _results_words(record)


def no_more_lines(record: ReviewedRecord) -> list[str]:
    """Return a line that says why there are fewer costly shots than usual, if there are."""
    if len(record.moments) == MOMENTS:
        return []
    which = "No other shot" if record.moments else "No shot"
    return [f"{which} of yours cost as much as {TOO_CLOSE} points."]


def rounds_lines(record: ReviewedRecord) -> list[str]:
    """Return what several rounds show: how each went if they are few, and my kinds of shot."""
    listed = record.rounds if record.has_few_rounds else ()
    return [*(round_words(record, each) for each in listed), *kinds_lines(record.my_summaries)]


def _round_name(record: ReviewedRecord, played: RecordedRound) -> str:
    return "the round" if len(record.rounds) == 1 else f"round {played.number}"


def round_words(record: ReviewedRecord, played: RecordedRound, name: str = "") -> str:
    """Return how a round ended and where it turned. `name` replaces its usual name."""
    name = name or _round_name(record, played)
    shots = record.shots_of(played)
    turn = _turning_words(turning_point(shots))
    mine, theirs = played.shots[-1].after.totals(record.setting.board)
    totals = f"{mine}–{theirs}"
    if not played.is_finished:
        length = f"{counted(shots[-1].number, 'shot')} of {2 * played.rules.side_discs}"
        return (
            f"The record of {name} stops after {length}, at {totals}, "
            f"with your chance at {widest_words(shots[-1].after)}. The largest swing was {turn}."
        )
    if mine == theirs:
        return f"You tied {name} {totals}. The largest swing was {turn}."
    result = "won" if mine > theirs else "lost"
    return f"You {result} {name} {totals}. It was {result} on {turn}."


def _turning_words(shot: ReviewedShot) -> str:
    """Return a shot with its swing, such as `your shot 10: your chance fell from 78% to 63%`."""
    if shot.is_last:
        chance = widest_words(shot.before)
        return f"the last shot, {shot_name(shot)}: before it your chance was {chance}"
    verb = "rose" if shot.change > 0 else "fell"
    return f"{shot_name(shot)}: your chance {verb} {swing_words(shot)}"


def _results_words(record: ReviewedRecord) -> str:
    """Return how many rounds were won, tied and lost."""
    board = record.setting.board
    totals = [each.shots[-1].after.totals(board) for each in record.rounds if each.is_finished]
    won = sum(mine > theirs for mine, theirs in totals)
    tied = sum(mine == theirs for mine, theirs in totals)
    lost = sum(mine < theirs for mine, theirs in totals)
    results = f"Of {len(record.rounds):,} rounds you won {won:,}, tied {tied:,} and lost {lost:,}."
    if unfinished := len(record.rounds) - len(totals):
        return f"{results} The record of {unfinished:,} stops early."
    return results


def made_words(summary: KindSummary) -> str:
    """Return a count beside the expected one, such as `28 of 56, against 43 (35–50) expected`."""
    tally = summary.tally
    if tally is None:
        return counted(summary.shots, "shot")
    expected = f"{tally.expected:.0f}"
    low, high = map(round, tally.expected_range)
    if low < high:
        expected += f" ({low}–{high})"
    return f"{tally.made} of {summary.shots}, against {expected} expected"


def gain_words(summary: KindSummary) -> str:
    """Return the points a round that a kind's strokes gained or lost, with their interval."""
    gain = summary.gain
    points = difference_words(100 * gain.rate, 100 * gain.low, 100 * gain.high, Scale.POINTS)
    return with_minus_signs(points)


def choices_words(summary: KindSummary) -> str:
    """Return the points a round that a kind's choices gained or lost."""
    if summary.choice is None:
        return "not known"
    return with_minus_signs(f"{100 * summary.choice:z.1f}")


def kinds_lines(summaries: Sequence[KindSummary]) -> list[str]:
    """Return what one shooter's summaries show beyond luck, the weaknesses first."""
    worst_first = sorted(summaries, key=lambda summary: summary.gain.rate)
    weaker = [each for each in worst_first if each.performance is Performance.WEAKER]
    stronger = [each for each in worst_first if each.performance is Performance.STRONGER]
    lines = list(map(_beyond_luck_words, [*weaker, *stronger]))
    return lines if weaker else ["No kind of shot went worse for you than luck explains.", *lines]


def _beyond_luck_words(summary: KindSummary) -> str:
    return (
        f"Your {shot_kind_name(summary.kind)} are {performance_name(summary.performance)} "
        f"than they should be for you: you made {made_words(summary)}. "
        f"In each round, that is worth {gain_words(summary)} points of your chance."
    )


def basis_paragraphs(record: ReviewedRecord) -> list[str]:
    """Return what the review's figures and verdicts mean, and what they rest on."""
    unit = "points of the score" if record.setting.rules.by_difference else "points"
    meanings = (
        "A chance is yours to win the round, with a tie as half, if both sides then play well. "
        "A point is 1% of it. The choice is the plan against the best one, "
        "and the stroke is what happened against what that plan gives on average. "
        f"A choice that costs {ERRORS[Grade.INACCURACY]} {unit} is an inaccuracy, "
        f"{ERRORS[Grade.MISTAKE]} a mistake and {ERRORS[Grade.BLUNDER]} a blunder; "
        f"under {TOO_CLOSE} is too close to call. "
        "A stroke is never called any of these. A verdict is for the shooter."
    )
    ranges = "intervals" if record.is_exact else "ranges over the hands that such players have"
    draws = effort_of(record.is_thorough).draws
    correction = "which in this quick review is not corrected"
    if record.is_thorough:
        correction = "corrected by playing the round on"
    basis = (
        f"In brackets: 95% {ranges}, n = {draws:,} simulated shots a plan. "
        f"What follows a shot is a learned estimate, {correction}."
    )
    if record.has_rough_discs:
        basis += (
            " A disc told by ring and clock is taken at the middle of that patch. "
            "The intervals allow for the rest of it, and a verdict that hangs on it says so."
        )
    return [meanings, basis]
