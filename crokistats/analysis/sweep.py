"""The best shot and its rate from each place on the shooting line."""

import functools
import itertools
import math
from collections.abc import Iterable, Sequence
from dataclasses import astuple
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pandas as pd

from crokistats.analysis.objectives import Goal, as_goal
from crokistats.analysis.results import Drawn
from crokistats.analysis.search.aim_detail import AimProfile, aim_detail
from crokistats.analysis.search.best_shot import Search, as_places, search_for
from crokistats.analysis.search.survey import Survey
from crokistats.analysis.simulate import ATTEMPTS, as_attempts
from crokistats.analysis.statistics.intervals import NO_ESTIMATE, Estimate
from crokistats.engine.threads import run_jobs
from crokistats.errors import InputError
from crokistats.game.board import DEFAULT_BOARD, Board
from crokistats.game.position import Position
from crokistats.game.rules import Rules
from crokistats.game.shot import SHOT_COLUMNS, Shot
from crokistats.players.player import Player
from crokistats.text import sentence
from crokistats.words.numbers import estimate_words

if TYPE_CHECKING:
    from matplotlib.axes import Axes


_MOST_STRETCHES = 4


class _Cell(NamedTuple):
    row: tuple[float, ...]
    profile: AimProfile | None


class Sweep(Drawn):
    """What `sweep` found.

    table: one row per place: the best `aim` and `speed` from there, and its `rate`, `low`, `high` and `n`.
        A place that a disc blocks has NaN and an `n` of 0.
    """

    def __init__(self, search: Search, goal: Goal, cells: list[_Cell]) -> None:
        self._search, self._goal = search, goal
        self._profiles = [cell.profile for cell in cells if cell.profile]
        self.table = pd.DataFrame([cell.row for cell in cells], columns=[*SHOT_COLUMNS, *Estimate._fields])

    @property
    def best(self) -> Shot:
        """The shot of the table's best row; among equals, the one nearest the middle."""
        rows = self.table.dropna()
        if rows.empty:
            raise InputError("Discs block every place of this sweep, so it has no best shot. Try other places.")
        best = rows[rows["rate"] == rows["rate"].max()]
        return Shot(*best[SHOT_COLUMNS].to_numpy()[np.abs(best["place"].to_numpy()).argmin()])

    @functools.cached_property
    def best_rate(self) -> Estimate:
        """The `rate`, `low`, `high` and `n` of `best`, measured afresh: the top of many rows is a little lucky."""
        return self._search.measure(self.best, self._goal, int(self.table["n"].max()), "best")

    @functools.cached_property
    def detail(self) -> pd.DataFrame:
        """Place by aim: one row for each band of aims from each place, with its best shot's rate on fresh draws."""
        return aim_detail(self._search, self._goal, self._profiles)

    @property
    def _found(self) -> bool:
        """Whether any shot was seen to work."""
        return bool(self._profiles) and (self._goal.is_points or self.table["rate"].max() > 0)

    def _as_good_words(self) -> str:
        """The other stretches of the line that the sample cannot tell from the best place."""
        table = self.table.sort_values("place")
        as_good = table["high"] >= table["low"].max()
        runs = itertools.groupby(zip(table["place"], as_good, strict=True), key=lambda cell: cell[1])
        stretches = [[place for place, _ in cells] for good, cells in runs if good]
        if as_good.sum() < 2:
            return ""
        if len(stretches) > _MOST_STRETCHES:
            return " Many other places are about as good."
        ends = [dict.fromkeys(f"{place:g}" for place in (places[0], places[-1])) for places in stretches]
        return f" About as good: from places {', '.join(' to '.join(pair) + '°' for pair in ends)}."

    def __str__(self) -> str:
        if not self._profiles:
            return "Discs block every place of this sweep."
        if not self._found:
            return f"No shot found for {self._goal.words}: {estimate_words(self.best_rate)}."
        scene, what = self._search.scene, "on average" if self._goal.is_points else self._goal.words
        return (
            f"{sentence(what)}: {estimate_words(self.best_rate, self._goal)}. "
            f"{self.best.describe(scene.position, board=scene.board)}{self._as_good_words()}"
        )

    __repr__ = __str__

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the heatmap, and return the board's axes. On a given `ax`, place by aim is left out."""
        from crokistats.plots.heatmap import plot_sweep

        return plot_sweep(self, ax)


def sweep(
    position: Position | str,
    player: Player,
    goal: str,
    places: Iterable[float] | None = None,
    *,
    n: int = ATTEMPTS,
    board: Board = DEFAULT_BOARD,
    rules: Rules | str = "tournament",
    seed: int = 0,
) -> Sweep:
    """Search each place for this player's best shot at a goal, and measure it on `n` fresh attempts.

    `goal` is a tag, an expression such as "takeout and not peel", or "points", for which `rate` holds the mean.
    `places` are in degrees; by default every second one. A place's row does not depend on the other places.
    """
    return sweeps(position, player, [goal], places, n=n, board=board, rules=rules, seed=seed)[0]


def sweeps(
    position: Position | str,
    player: Player,
    goals: Sequence[str],
    places: Iterable[float] | None = None,
    *,
    n: int = ATTEMPTS,
    board: Board,
    rules: Rules | str,
    seed: int,
) -> list[Sweep]:
    """What `sweep` gives for each goal, and sooner, because they share their surveys."""
    aims, n = [as_goal(goal) for goal in goals], as_attempts(n)
    searches = [search_for(position, player, aim, board, rules, seed) for aim in aims]
    surveyor = next((search for search, aim in zip(searches, aims, strict=True) if "hide" in aim.tags), searches[0])

    def cell(survey: Survey, search: Search, aim: Goal) -> _Cell:
        estimates = survey.estimates(aim)
        shot = search.best_in(survey, estimates, aim)
        return _Cell((*astuple(shot), *search.measure(shot, aim, n, shot.place)), AimProfile.of(survey, estimates))

    def cells(place: float) -> list[_Cell]:
        if not surveyor.scene.is_clear(place):
            return [_Cell((place, math.nan, math.nan, *NO_ESTIMATE), None)] * len(aims)
        survey = surveyor.survey(place)
        return [cell(survey, *each) for each in zip(searches, aims, strict=True)]

    what = f"Searching for {', '.join(aim.words for aim in aims)}"
    rows = run_jobs(cells, as_places(places, surveyor.scene.rules), what)
    return [Sweep(searches[k], aims[k], [row[k] for row in rows]) for k in range(len(aims))]
