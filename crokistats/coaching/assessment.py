"""The assessment of one player: the work that several sections of their report share."""

import functools
from dataclasses import dataclass, replace
from typing import NamedTuple

from crokistats.analysis.statistics.intervals import Estimate
from crokistats.coaching.drills import Measurement
from crokistats.coaching.homework import Task, homework_of, measurements_for, tasks_for
from crokistats.coaching.kept import TASK_COUNT
from crokistats.coaching.later import Later
from crokistats.coaching.options import ReportOptions
from crokistats.coaching.prices import gain_per_game
from crokistats.coaching.pupil import Pupil
from crokistats.coaching.weaknesses import Weakness, weaknesses
from crokistats.game.board import Board
from crokistats.game.setting import Setting
from crokistats.players.player import Player
from crokistats.players.scaling import rate_as_played
from crokistats.strategy.pricing import Counterfactual, PricedRounds, opponent_draws, priced_rounds
from crokistats.strategy.seating import Seating
from crokistats.strategy.styles import Style

_LEAST_GAIN = 0.005  # points a game; less would be printed as zero


class PricedWeakness(NamedTuple):
    """A weakness, with the points that mending it gains, as `prices.gain_per_game` gives them."""

    weakness: Weakness
    gain: Estimate


@dataclass(frozen=True, eq=False)
class Assessment:
    """A pupil and the options of their report. Each result is worked out once, when it is read.

    `later` is the pupil as they have played since the options' earlier profile, if there is one.
    """

    pupil: Pupil
    options: ReportOptions
    later: Later | None = None

    @property
    def setting(self) -> Setting:
        return self.options.setting

    @functools.cached_property
    def rival(self) -> Player:
        """Whom gains are measured against: the given opponent, or else the next level up."""
        # The next level up is a yardstick and no person, so it is a copy, which is exact.
        return self.options.opponent or replace(self.pupil.one_level_up)

    @property
    def rival_words(self) -> str:
        """The rival in words, such as `a player one level up, who makes 58 open 20s in 100`."""
        if self.options.opponent is None:
            who = "a player one level up"
        else:
            who = self.options.opponent_name or "your opponent"
        rate = rate_as_played(self.rival, self.setting.board)
        return f"{who}, who makes {100 * rate:.0f} open 20s in 100"

    def brackets_words(self, tries: int) -> str:
        """Return a sentence on what the ranges beside plans are, and on the tries behind them."""
        ranges = "ranges for such players" if self.pupil.is_in_doubt else "intervals"
        return f"In brackets: 95% {ranges}, n = {tries:,} tries of each plan."

    @property
    def rivals_hand(self) -> Counterfactual:
        """A version of the pupil who plays their own shots with the rival's accuracy."""
        return opponent_draws(self.rival)

    def seating_on(self, board: Board) -> Seating:
        """Return the seating for advice on a board: the pupil, without leans, against the rival."""
        return Seating.between([self.pupil.straight], [self.rival], self.setting.on(board))

    @functools.cached_property
    def weaknesses(self) -> list[Weakness]:
        """The changes that the pupil could make, before they are priced."""
        return weaknesses(self.pupil, self.options.habit)

    @functools.cached_property
    def rounds(self) -> PricedRounds:
        """The pupil's rounds, with each shot replayed after each change and by the rival's hand."""
        pupil = self.pupil
        styles = (self.options.habit, Style.BEST)
        seating = Seating.between([pupil.player], [self.rival], self.setting, styles)
        changes = []
        for weakness in self.weaknesses:
            changes.append(weakness.improved)
            if weakness.today is not None:
                changes.append(weakness.today)
        changes.append(self.rivals_hand)
        return priced_rounds(seating, pupil.today, pupil.todays_rates, changes)

    @functools.cached_property
    def priced(self) -> list[PricedWeakness]:
        """The changes that gain something, the greatest first."""
        priced = []
        for weakness in self.weaknesses:
            gain = gain_per_game(self.rounds, weakness.improved, weakness.turns, weakness.today)
            if gain.rate >= _LEAST_GAIN:
                priced.append(PricedWeakness(weakness, gain))
        return sorted(priced, key=lambda each: -each.gain.rate)

    @functools.cached_property
    def priorities(self) -> list[PricedWeakness]:
        """The changes for the first page: those that gain most, with no drill twice."""
        chosen: list[PricedWeakness] = []
        for each in self.priced:
            if all(each.weakness.drill.row != other.weakness.drill.row for other in chosen):
                chosen.append(each)
        return chosen[:TASK_COUNT]

    @functools.cached_property
    def measurements(self) -> list[Measurement]:
        """The drills to record that fill the first page, if the priorities are too few."""
        return measurements_for(self.pupil, [each.weakness.drill for each in self.priorities])

    @functools.cached_property
    def tasks(self) -> list[Task]:
        """A task for each thing on the first page."""
        exercises = [each.weakness.drill for each in self.priorities]
        exercises += [each.drill for each in self.measurements]
        return tasks_for(exercises, self.pupil)

    @functools.cached_property
    def homework(self) -> list[Task]:
        """The drills to shoot: those that were set before, until they are over, or the tasks."""
        return homework_of(self.tasks, self.pupil)
