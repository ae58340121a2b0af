"""One part of a study of positions: each cell's best shot, and its rate."""

import itertools
import math
from collections.abc import Callable
from dataclasses import astuple, dataclass, field
from typing import Any

import numpy as np

from crokistats.analysis.goals import Goal, as_goal
from crokistats.analysis.intervals import NO_ESTIMATE, Estimate, Z, wilson
from crokistats.analysis.search import QUICK, Search, arc_places
from crokistats.analysis.survey import Survey
from crokistats.analysis.sweep import SHOT_COLUMNS
from crokistats.engine.draws import stream_key
from crokistats.engine.scene import Scene, hand_of, slips_of
from crokistats.engine.threads import run_jobs
from crokistats.game.shot import Shot
from crokistats.studies.plan import Case, ShotsPart, player_on

COLUMNS = ["position", "x", "y", "player", "board", "goal", *SHOT_COLUMNS, *Estimate._fields]

_CHUNK = 1 << 15  # attempts held at once by a thread
_BLOCK = 256 * _CHUNK  # attempts handed to the threads at once


@dataclass(frozen=True)
class _CaseSearch(Search):
    """Surveys each place once for all goals, and calls `check`, which raises to stop it, many times a second."""

    check: Callable[[], None] = field(kw_only=True)
    _surveys: dict[float, Survey] = field(default_factory=dict)

    def survey(self, place: float) -> Survey:
        self.check()
        if place not in self._surveys:
            self._surveys[place] = super().survey(place)
        return self._surveys[place]

    def best_of_all(self, goal: Goal, places: list[float]) -> Shot:
        """Skips no place, as a quick `best_anywhere` does: the caller's places need not be neighbours."""
        surveys = run_jobs(self.survey, places)
        return self.best_among([survey.peaks(survey.estimates(goal), 3) for survey in surveys], goal)

    def measure(self, shot: Shot, goal: Goal, n: int, *stream: str | float) -> Estimate:
        """The same draws as `Search.measure`, counted as they come, so that `n` costs no memory."""
        key, hand, shots = stream_key(self.seed, "measure", *stream), hand_of(self.player), np.array([astuple(shot)])

        def sums(first: int) -> tuple[int, int]:
            self.check()
            slips = slips_of(hand, key, min(_CHUNK, n - first), first=first)
            values = goal.values(self.scene.try_shots(hand, shots, slips))
            return (int(values.sum()), int(values @ values)) if goal.is_points else (int(np.count_nonzero(values)), 0)

        total = squares = 0
        for start in range(0, n, _BLOCK):
            for some, some_squares in run_jobs(sums, range(start, min(start + _BLOCK, n), _CHUNK)):
                total, squares = total + some, squares + some_squares
        if not goal.is_points:
            low, high = wilson(total, n)
            return Estimate(total / n, float(low), float(high), n)
        # `intervals.mean_of`, from sums: its two extremes add to the squares and cancel in the total.
        half = Z * math.sqrt((squares + 2 * goal.unit**2 - total**2 / (n + 2)) / (n + 1) / n)
        return Estimate(total / n, total / n - half, total / n + half, n)


def shots_columns(part: ShotsPart, check: Callable[[], None]) -> dict[str, Any]:
    goals = [as_goal(goal) for goal in part.goals]
    rows = [row for case in part.cases for row in _rows(case, goals, part, check)]
    return {name: list(column) for name, column in zip(COLUMNS, zip(*rows, strict=True), strict=True)}


def _rows(case: Case, goals: list[Goal], part: ShotsPart, check: Callable[[], None]) -> list[tuple[Any, ...]]:
    board, position = case.board.value, case.position.value
    check()
    player = player_on(board, case.player.value)
    check()
    scene = Scene(position, board, part.rules, hides=any("hide" in goal.tags for goal in goals))
    search = _CaseSearch(scene, player, part.seed, QUICK if part.search == "quick" else 1.0, check=check)
    places = [place for place in part.places or arc_places(part.rules) if scene.is_clear(place)]
    point = position.discs[0] if len(position.discs) == 1 else (math.nan, math.nan)

    def found(goal: Goal) -> tuple[float, ...]:
        if not places:
            return math.nan, math.nan, math.nan, *NO_ESTIMATE
        # Each goal is searched alone, so that no row depends on another.
        shot = search.best_of_all(goal, places) if part.places else search.best_anywhere([goal], places)[0]
        return *astuple(shot), *search.measure(shot, goal, part.n, *itertools.chain(*sorted(position.discs)))

    return [(case.position.name, *point, case.player.name, case.board.name, goal.text, *found(goal)) for goal in goals]
