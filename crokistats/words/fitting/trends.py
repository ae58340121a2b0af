"""A trend in the open 20, as a player reads it."""

import datetime as dt
import math

from crokistats.analysis.statistics.intervals import Z, outwards
from crokistats.fitting.player.form import Form
from crokistats.fitting.player.trend import Change, Trend, TrendVerdict, verdict_on
from crokistats.presentation import describe

# A player is told how many shots would show this change in their rate, four times in five.
_WORTH_FINDING = 0.10
_POWER_Z = 0.84


@describe.register
def trend_words(trend: Trend) -> str:
    """Return whether the player is improving and by how much, and then any notes."""
    if math.isnan(trend.change.estimate):
        sentences = [
            "Too few shots to tell if you are improving: "
            "record the same open 20s on two dates or more."
        ]
    elif verdict_on(trend.change) is TrendVerdict.TOO_FEW:
        sentences = [
            "Too few shots to tell if you are improving.",
            _change_words(trend),
            *_shots_needed_words(trend.change),
        ]
    else:
        sentences = [f"You are {trend.verdict}.", _change_words(trend)]
    if trend.undated and trend.rows:
        sentences.append(f"Left out: {trend.undated:,} open 20s with no date.")
    return "\n".join([" ".join(sentences), *trend.notes])


def form_words(form: Form) -> str:
    """Return how the open 20 has moved, and from which date a report counts if not from all."""
    change = form.change
    since = f"Since {day_words(form.first)}"
    if not form.has_moved:
        least, most = outwards(100 * change.low, 100 * change.high)
        return f"{since} it shows no sure change (likely {least:+z.0f} to {most:+z.0f})."
    way = "risen" if change.estimate > 0 else "fallen"
    if not form.is_sure:
        way = f"probably {way}"
    sign = math.copysign(100, change.estimate)
    nearer, further = sorted([sign * change.low, sign * change.high])
    least, most = outwards(nearer, further)
    words = (
        f"{since} it has {way} by about {sign * change.estimate:.0f} "
        f"(likely {least:z.0f} to {most:.0f}, from {change.n:,} shots)"
    )
    if form.start == form.first:
        return f"{words}."
    return f"{words}, so this report goes by your form from {day_words(form.start)} on."


def day_words(day: dt.date) -> str:
    """Return a date such as `5 January 2026`."""
    return f"{day.day} {day:%B %Y}"


def _change_words(trend: Trend) -> str:
    change = trend.change
    first = day_words(trend.rows[0].date)
    last = day_words(trend.rows[-1].date)
    least, most = outwards(100 * change.low, 100 * change.high)
    return (
        f"Along a straight line from {first} to {last}, "
        f"the open 20s that you make in 100 changed by {100 * change.estimate:+z.0f} "
        f"(95% interval {least:+z.0f} to {most:+z.0f}, n = {change.n:,} shots)."
    )


def _shots_needed_words(change: Change) -> list[str]:
    """Return a sentence on how many shots would show a change, or none if there are enough."""
    standard_error = (change.high - change.low) / (2 * Z)
    needed = change.n * (standard_error * (Z + _POWER_Z) / _WORTH_FINDING) ** 2
    if needed <= change.n:
        return []
    two_figures = float(f"{needed:.2g}")
    return [f"To show a change of 10 would take about {two_figures:,.0f} shots."]
