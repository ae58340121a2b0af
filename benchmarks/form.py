"""How near to today's rate a report coaches a player, beside the best that any method could do.

Exits 1 if an improver is coached over 3 points short on average, or a steady player jumps about.

python -m benchmarks.form    # about half a minute

A cell of the printed table has the share of players who are coached within `NEAR` of today's rate,
that share for a fit which is told the shape of the change, and the mean error in points.
"""

import datetime as dt
import sys
from collections.abc import Callable

import numpy as np

from benchmarks.manual import summarise, table
from crokistats.engine.layout import Floats
from crokistats.fitting.player.batches import Batch, Batches, BatchKind
from crokistats.fitting.player.form import form_of
from crokistats.players.profile import Context
from crokistats.records.practice.wording.labels import OPEN_TWENTY

SEED = 2029  # The method was chosen on other draws, and on sheets with even dates and sets.
PLAYERS = 1_000
TODAY = 0.45
RISE = 0.2
NEAR = 0.06
DAILY_SD = 0.02  # how much true form varies from one date to the next
# A sheet has so many dates, with about so many open 20s on each.
SHEETS = [(8, 50), (12, 25), (16, 50)]
# The share of the rise that has been made, at each share of the time.
COURSES: dict[str, Callable[[Floats], Floats]] = {
    "Steadily": lambda time: time,
    "Fast, then slowly": lambda time: np.expm1(-3 * time) / np.expm1(-3),
    "Suddenly, halfway": lambda time: (time > 0.5).astype(np.float64),
    "Suddenly, late": lambda time: (time > 0.7).astype(np.float64),
    "Not at all": np.ones_like,
}


def errors(
    course: Callable[[Floats], Floats], dates: int, shots: int, random: np.random.Generator
) -> tuple[float, float]:
    """Return one player's error as they are coached, and as fitted by one who knows the course."""
    days = np.cumsum(random.integers(4, 11, dates))
    progress = course((days - days[0]) / np.ptp(days))
    tries = np.round(shots * random.uniform(0.6, 1.4, dates)).astype(int)
    made = random.binomial(tries, TODAY - RISE * (1 - progress) + random.normal(0, DAILY_SD, dates))
    when = [dt.datetime(2026, 1, 1) + dt.timedelta(int(day)) for day in days]
    rows = list(map(Batch, tries.tolist(), made.tolist(), [{} for _ in when], when))
    form = form_of(Batches({BatchKind(OPEN_TWENTY, "middle", Context.DRILL): rows}, "middle"))
    assert form, "the sheet has several dates"
    latest = slice(when.index(form.start), None)
    degree = int(np.ptp(progress) > 0)
    fitted = np.polyfit(progress - 1, made / tries, degree, w=np.sqrt(tries))[-1]
    return made[latest].sum() / tries[latest].sum() - TODAY, fitted - TODAY


if __name__ == "__main__":
    random = np.random.default_rng(SEED)
    lines = []
    shares = {}
    is_good = True
    for name, course in COURSES.items():
        cells = [name]
        for dates, shots in SHEETS:
            found = np.array([errors(course, dates, shots, random) for _ in range(PLAYERS)])
            near, best = (abs(found) <= NEAR).mean(axis=0)
            shares[name, dates, shots] = near, best
            bias = 100 * found[:, 0].mean()
            cells.append(f"{near:.0%} ({best:.0%}), {bias:+z.1f}")
            is_good &= abs(bias) <= 3 and (course is not np.ones_like or near >= 0.88)
        lines.append(cells)
    header = ["From 25% to 45%", *(f"{dates} dates of {shots}" for dates, shots in SHEETS)]
    print(table(header, lines))
    rising, rising_best = shares["Steadily", *SHEETS[0]]
    level, level_best = shares["Not at all", *SHEETS[0]]
    summarise(
        "form",
        f"A report coaches a player who rose steadily from {TODAY - RISE:.0%} to {TODAY:.0%} within"
        f" {100 * NEAR:.0f} points of today's rate {rising:.0%} of the time. A fit that is told the"
        f" shape of the rise manages {rising_best:.0%}. For a player who did not change, those are"
        f" {level:.0%} and {level_best:.0%}.",
    )
    sys.exit(not is_good)
