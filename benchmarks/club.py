"""The first pages of some invented clubs, whose players each have a known weakness.

Exits 1 unless, in most clubs, every page names its player's weakness, the improver is coached near
today's rate, and every pass mark is within reach and not certain.

python -m benchmarks.club    # about six minutes

For eight weeks, each player records 100 open 20s with their misses, and 25 tries of four drills.
"""

import multiprocessing
import sys
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

import crokistats as cs
from benchmarks import manual
from benchmarks.photos import out_of
from crokistats.coaching.assessment import Assessment
from crokistats.coaching.exercises import EXERCISES
from crokistats.coaching.options import as_options
from crokistats.coaching.pupil_sources import as_pupil
from crokistats.fitting.player.shot_effects import purpose_of
from crokistats.game.setting import Setting
from scripts.simulated_sheets import BOARD, WORSE, drills_at_a_disc, open_twenties, stops

CLUBS = 10
DATES = pd.date_range("2026-01-05", periods=8, freq="7D").strftime("%Y-%m-%d")
RISE = (0.25, 0.45)
NEAR = 0.06
_TYPICAL = cs.Player.from_open_twenty(0.55)


class Member(NamedTuple):
    """A player with a weakness: of the stroke, which `words` name, or else in one drill."""

    words: str = ""
    player: cs.Player = _TYPICAL
    weak_drill: str = ""


MEMBERS = [
    Member("weight on every shot", replace(_TYPICAL, speed_sd=WORSE * _TYPICAL.speed_sd)),
    Member("aim on every shot", replace(_TYPICAL, aim_sd=WORSE * _TYPICAL.aim_sd)),
    Member("you miss right", replace(_TYPICAL, aim_bias=_TYPICAL.aim_sd)),
    Member(weak_drill="far"),
    Member(weak_drill="ricochet"),
    Member(weak_drill="stick"),
]


class Club(NamedTuple):
    """What the first pages of one club said."""

    named: list[bool]
    improvers_error: float
    marks: list[float]  # each out of 25

    @property
    def is_well_coached(self) -> bool:
        is_near = abs(self.improvers_error) <= NEAR
        return all(self.named) and is_near and min(self.marks) >= 8 and max(self.marks) <= 22


def assessed(players: list[cs.Player], weak_drill: str, seed: int) -> Assessment:
    """Return the assessment of somebody who shoots as each of these players in turn, by week."""
    rows = []
    for week, (date, player) in enumerate(zip(DATES, players, strict=True)):
        weeks_seed = len(DATES) * seed + week
        sets = [open_twenties(player, 100, weeks_seed), stops(player, 25, weeks_seed)]
        sets += drills_at_a_disc(player, 25, weeks_seed, weak_drill)
        rows += [each | {"date": date} for each in sets]
    setting = Setting(seed=seed)
    pupil = as_pupil(pd.DataFrame(rows), None, setting)
    return Assessment(pupil, as_options(setting, positions=["open"]))


def names(page: Assessment, member: Member) -> bool:
    """Return whether a page names a weakness: a drill's as beyond luck, any other as an action."""
    if not member.weak_drill:
        return any(member.words in each.weakness.title for each in page.priorities)
    purpose = purpose_of(EXERCISES[member.weak_drill].kind(BOARD), BOARD)
    return any(kind is purpose and each.sign > 0 for kind, each in page.pupil.shot_effects.items())


def coached(number: int) -> Club:
    seeds = iter(range(100 * number, 100 * (number + 1)))
    pages = [assessed([each.player] * len(DATES), each.weak_drill, next(seeds)) for each in MEMBERS]
    rising = [cs.Player.from_open_twenty(rate) for rate in np.linspace(*RISE, len(DATES))]
    improver = assessed(rising, "", next(seeds))
    tasks = [task for page in (*pages, improver) for task in page.tasks]
    marks = [25 * task.mark.made / task.exercise.tries for task in tasks]
    return Club(list(map(names, pages, MEMBERS)), improver.pupil.rate - RISE[-1], marks)


if __name__ == "__main__":
    with multiprocessing.get_context("spawn").Pool() as pool:
        clubs = pool.map(coached, range(CLUBS))
    for club in clubs:
        print(club.named, f"{club.improvers_error:+.3f}", min(club.marks), max(club.marks))
    named = np.array([club.named for club in clubs])
    near = sum(abs(club.improvers_error) <= NEAR for club in clubs)
    marks = np.concatenate([club.marks for club in clubs])
    manual.summarise(
        "club",
        f"The first page names the weakness of {out_of(named.sum(), named.size)} players. The"
        f" improver is coached within {100 * NEAR:.0f} points in {out_of(near, CLUBS)} clubs. The"
        f" pass marks are from {marks.min():.0f} to {marks.max():.0f} of 25.",
    )
    sys.exit(sum(club.is_well_coached for club in clubs) <= CLUBS / 2)
