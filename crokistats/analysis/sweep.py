"""The best shot and its rate from each place on the shooting line."""

import functools
import math
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from crokistats.analysis.objectives import Objective, TagObjective, scene_for
from crokistats.analysis.play import Play, play_in
from crokistats.analysis.reply import removal_of_shooter
from crokistats.analysis.results import DrawnResult, plain
from crokistats.analysis.safety import facing
from crokistats.analysis.search.aim_detail import AimProfile, aim_detail
from crokistats.analysis.search.best_shot import Search, arc_places
from crokistats.analysis.search.grid import ShotGrid
from crokistats.analysis.simulate import ATTEMPTS
from crokistats.analysis.statistics.hand_ranges import HEADLINE_SHOTS, hangs_on_firm_aim, ranged
from crokistats.analysis.statistics.intervals import (
    HAND_COLUMNS,
    NO_ESTIMATE,
    Estimate,
    ranged_row,
    rate_rows,
)
from crokistats.engine.scene import Scene
from crokistats.engine.threads import run_jobs
from crokistats.errors import InputError
from crokistats.game.position import Position
from crokistats.game.setting import Setting
from crokistats.game.shot import SHOT_COLUMNS, Shot
from crokistats.game.tags import Tag
from crokistats.players.player import Player
from crokistats.presentation import describe, draw, frame

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


class SweepQuestion(NamedTuple):
    """The checked arguments of `sweep`."""

    position: Position
    player: Player
    goal: str
    places: tuple[float, ...]
    n: int
    setting: Setting


@dataclass(frozen=True)
class BestOfSweep:
    """The shot of a sweep's best row, measured afresh because the top row of many is lucky."""

    shot: Shot
    estimate: Estimate
    needs_the_drill: bool  # whether its range is wide, and mostly for want of the takeout drill


@dataclass(frozen=True)
class Hide:
    """A hide as it is played exactly, and how often an equal can still take the disc out."""

    played: Play
    removal: Estimate


@dataclass(frozen=True, eq=False, repr=False)
class Sweep(DrawnResult):
    """The best shot at a goal from each place on the shooting line, as `sweep` returns it.

    Attributes:
        question: What was asked: the `position`, `player`, `goal`, `places`, `n` and `setting`.

    Example:
        >>> found = cs.sweep("open", "expert", "twenty", places=[0, 20], n=1000)
        >>> list(found.table.columns)
        ['place', 'aim', 'speed', 'rate', 'low', 'high', 'n', 'hand_low', 'hand_high']
        >>> found.best.place, found.best_rate.rate > 0.5
        (0.0, True)
    """

    question: SweepQuestion
    objective: Objective
    rows: NDArray[np.void]
    leader: BestOfSweep | None  # None if discs block every place
    _profiles: list[AimProfile]

    @functools.cached_property
    def table(self) -> "pd.DataFrame":
        """Each `place` with its best `aim` and `speed`, and the figures of that shot.

        Those are `rate`, `low`, `high`, `n`, `hand_low` and `hand_high`. Every place's range is
        over the same hands. A blocked place has NaN, and `n` 0.
        """
        return frame(self.rows)

    @property
    def best(self) -> Shot:
        """The shot of the table's best row; among equals, the one nearest the middle."""
        return self._checked_leader().shot

    @property
    def best_rate(self) -> Estimate:
        """The rate of `best`, with its range over the hands.

        It is measured afresh, because the top row of many is lucky.
        """
        return self._checked_leader().estimate

    @functools.cached_property
    def detail(self) -> "pd.DataFrame":
        """The typical hand's best rate for each place and band of aims, `aim_from` to `aim_to`.

        It is simulated when it is first read, as it would add a quarter to the time of a sweep.
        """
        return frame(self.detail_rows)

    @functools.cached_property
    def detail_rows(self) -> NDArray[np.void]:
        question = self.question
        search = Search.of(question.position, question.player, self.objective, question.setting)
        return aim_detail(search, self.objective, self._profiles)

    @functools.cached_property
    def notes(self) -> tuple[str, ...]:  # type: ignore[override]
        """For a hide: what `best` does with each disc, and how often an equal can remove mine."""
        return (describe(self._hide),) if self._hide else ()

    @functools.cached_property
    def _hide(self) -> Hide | None:
        return _measured_hide(self)

    @property
    def is_found(self) -> bool:
        """Whether any shot was seen to work."""
        if self.leader is None:
            return False
        return bool(self.objective.was_met(np.nanmax(self.rows["rate"])))

    def to_dict(self) -> dict[str, Any]:
        """Return the result in the types of JSON.

        `best` has the shot and its rate, or is None if none works.
        """
        best = plain(self.best) | plain(self.best_rate) if self.is_found else None
        return super().to_dict() | {"best": best}

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the heatmap, and return the board's axes.

        Args:
            ax: The matplotlib axes to draw the board on. By default a new figure, which also shows
                place by aim.
        """
        return draw(self, ax)

    def _checked_leader(self) -> BestOfSweep:
        if self.leader is None:
            raise InputError(
                "Discs block every place of this sweep, so it has no best shot. Try other places."
            )
        return self.leader


def needs_the_drill(found: Sweep) -> bool:
    """Return whether the takeout drill would much narrow the range of a sweep's best rate."""
    return found.leader is not None and found.is_found and found.leader.needs_the_drill


def hide_in(found: Sweep) -> Hide | None:
    """Return the sweep's best shot as a hide, if its goal speaks of one and the shot is one."""
    return found._hide  # noqa: SLF001


def _measured_hide(found: Sweep) -> Hide | None:
    objective = found.objective
    if not (isinstance(objective, TagObjective) and objective.needs_hides and found.is_found):
        return None
    question = found.question
    played = play_in(Scene(question.position, question.setting), found.best)
    if Tag.HIDE not in played.tags:
        return None
    return Hide(played, removal_of_shooter(played, question.player, question.setting))


class _PlaceResult(NamedTuple):
    """One place's row for one objective, and its profile by aim unless a disc blocks it."""

    row: tuple[float, ...]
    profile: AimProfile | None


def sweeps(
    position: Position,
    player: Player,
    objectives: Sequence[Objective],
    setting: Setting,
    places: Sequence[float] | None = None,
    n: int = ATTEMPTS,
) -> list[Sweep]:
    """Return a sweep for each objective, from `places` or else the whole shooting line.

    It is faster than one by one, as each place's grid of shots is played only once.
    """
    places = places or arc_places(setting.rules)
    objectives = [facing(objective, setting) for objective in objectives]
    searches = [Search.of(position, player, each, setting) for each in objectives]
    shared = Search(scene_for(position, setting, *objectives), player)

    def results_at(place: float) -> list[_PlaceResult]:
        if not shared.scene.is_clear(place):
            blocked = _PlaceResult((place, math.nan, math.nan, *ranged_row(NO_ESTIMATE)), None)
            return [blocked] * len(objectives)
        grid = shared.grid_from(place)
        return [
            _best_in(grid, search, objective, n)
            for search, objective in zip(searches, objectives, strict=True)
        ]

    goal_words = ", ".join(objective.words for objective in objectives)
    by_place = run_jobs(results_at, places, f"Searching for {goal_words}")
    by_objective = zip(*by_place, strict=True)
    found = []
    for search, objective, results in zip(searches, objectives, by_objective, strict=True):
        question = SweepQuestion(position, player, objective.text, tuple(places), n, setting)
        rows = rate_rows([result.row for result in results], SHOT_COLUMNS, HAND_COLUMNS)
        profiles = [result.profile for result in results if result.profile]
        found.append(
            Sweep(question, objective, rows, _leader(rows, search, objective, n), profiles)
        )
    return found


def _best_in(grid: ShotGrid, search: Search, objective: Objective, n: int) -> _PlaceResult:
    """Return the best shot from a grid's place, measured on `n` fresh draws."""
    estimates = grid.estimates(objective)
    shot = search.best_in(grid, estimates, objective)
    typical = search.measure(shot, objective, n, shot.place)
    estimate = ranged(typical, search.shifts(shot, objective), objective.bounds)
    return _PlaceResult((*astuple(shot), *ranged_row(estimate)), AimProfile.of(grid, estimates))


def _leader(
    rows: NDArray[np.void], search: Search, objective: Objective, n: int
) -> BestOfSweep | None:
    """Return the best of a sweep's rows; among equals, the one nearest the middle."""
    clear = rows[rows["n"] > 0]
    if not len(clear):
        return None
    equals = clear[clear["rate"] == clear["rate"].max()]
    shot = Shot(*equals[SHOT_COLUMNS][np.abs(equals["place"]).argmin()].tolist())
    shifts = search.shifts(shot, objective, HEADLINE_SHOTS)
    estimate = ranged(search.measure(shot, objective, n, "best"), shifts, objective.bounds)
    return BestOfSweep(shot, estimate, hangs_on_firm_aim(search.player, shifts / objective.unit))
