"""Whole-board maps: one disc at each point of the board in turn, and the best rate against it."""

import functools
import math
from dataclasses import astuple, dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from crokistats.analysis.objectives import Objective, TagObjective, scene_for
from crokistats.analysis.results import DrawnResult
from crokistats.analysis.search.best_shot import QUICK, Lead, Search
from crokistats.analysis.statistics.hand_ranges import (
    drill_notes,
    hangs_on_firm_aim,
    ranged,
)
from crokistats.analysis.statistics.intervals import HAND_COLUMNS, Estimate, ranged_row, rate_rows
from crokistats.engine.threads import run_jobs
from crokistats.game.board import Board
from crokistats.game.clock import seen_from
from crokistats.game.position import Position, faults
from crokistats.game.primitives import Point
from crokistats.game.rules import Rules
from crokistats.game.setting import Setting
from crokistats.game.shot import SHOT_COLUMNS, Shot
from crokistats.game.tags import Tag
from crokistats.players.player import Player, as_believed
from crokistats.presentation import draw, frame

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

SPACING = 16.0  # mm: half a disc
DRAWS = 2_500  # gives each point's rate to within two points
# A map names the takeout drill if that would narrow the ranges of this share of its points.
_TELLING_SHARE = 0.25
_COARSEST_STEP = 64.0  # mm; discs that are further apart say too little about those between them


class MapQuestion(NamedTuple):
    """The checked arguments of `board_map` or `hide_map`.

    `player` is whoever shoots. In a map of hides that is the opponent, from each of `seats`. Other
    maps have no seats.
    """

    player: Player
    goal: str
    seats: tuple[str, ...]
    spacing: float
    n: int
    setting: Setting


@dataclass(frozen=True, eq=False, repr=False)
class BoardMap(DrawnResult):
    """The best shot against a lone disc at each point, as `board_map` and `hide_map` return it.

    Attributes:
        question: What was asked: the `player` who shoots, `goal`, `seats`, `spacing`, `n` and
            `setting`.
        table: A row for each point `x`, `y`, in mm as I see it. It has the shooter's best `place`,
            `aim` and `speed` from their own seat, and that shot's `rate`, `low`, `high`, `n`,
            `hand_low` and `hand_high`. From `hide_map`, there is a row for each `seat` and point.
        notes: A sentence on the takeout drill, if it would narrow many of my ranges.

    Example:
        >>> found = cs.board_map("expert", "takeout", spacing=150, n=200)
        >>> list(found.table.columns)
        ['x', 'y', 'place', 'aim', 'speed', 'rate', 'low', 'high', 'n', 'hand_low', 'hand_high']
    """

    question: MapQuestion
    objective: Objective
    rows: NDArray[np.void]
    notes: tuple[str, ...] = ()

    @functools.cached_property
    def table(self) -> "pd.DataFrame":
        return frame(self.rows)

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the map, and return its axes.

        In doubles, a map of hides has a board for each seat. On a given `ax`, each point shows the
        higher of the two seats' rates.

        Args:
            ax: The matplotlib axes to draw on. By default, a new figure.
        """
        return draw(self, ax)


class _PointResult(NamedTuple):
    """The best shot against a disc at one point."""

    point: Point
    shot: Shot
    estimate: Estimate
    needs_the_drill: bool
    lead: Lead

    def mirrored(self) -> "_PointResult":
        """Return the same result for the point on the other side of the hole."""
        x, y = self.point
        shot = Shot(-self.shot.place, -self.shot.aim, self.shot.speed)
        return self._replace(point=(-x, y), shot=shot)


def map_best_shots(
    player: Player,
    objective: Objective,
    spacing: float,
    n: int,
    setting: Setting,
    aims_off: bool = True,
) -> BoardMap:
    """Return the player's best shot against one opposing disc at each point of a grid.

    The shots allow for the player's bias if `aims_off`.
    """
    chooser = player if aims_off else as_believed(player)
    solved: dict[Point, _PointResult] = {}

    def result_at(job: tuple[Point, list[Point]]) -> _PointResult:
        point, neighbours = job
        search = Search.of(Position(theirs=[point]), player, objective, setting, QUICK)
        leads = [solved[neighbour].lead for neighbour in neighbours]
        shot, lead = replace(search, player=chooser).best_following(objective, leads)
        shifts = search.shifts(shot, objective)
        estimate = ranged(search.measure(shot, objective, n, *point), shifts, objective.bounds)
        needs_the_drill = hangs_on_firm_aim(player, shifts / objective.unit)
        return _PointResult(point, shot, estimate, needs_the_drill, lead)

    points = grid_points(spacing, setting.board)
    is_symmetric = _is_symmetric(player, objective, setting.rules)
    if is_symmetric:
        points = [(x, y) for x, y in points if x >= 0]
    # A first scene compiles the engine on this thread, where the wait can be reported.
    scene_for(Position(theirs=points[:1]), setting, objective)
    passes = _coarse_to_fine(points, spacing)
    for number, jobs in enumerate(passes, start=1):
        which = f", pass {number} of {len(passes)}" if len(passes) > 1 else ""
        found = run_jobs(result_at, jobs, f"Mapping {objective.words}{which}")
        solved.update({result.point: result for result in found})
    results = list(solved.values())
    wanting_the_drill = sum(result.needs_the_drill for result in results)
    notes = drill_notes(wanting_the_drill > _TELLING_SHARE * len(results))
    if is_symmetric:
        results += [result.mirrored() for result in results if result.point[0] > 0]
    figures = [(*each.point, *astuple(each.shot), *ranged_row(each.estimate)) for each in results]
    rows = rate_rows(sorted(figures), ["x", "y", *SHOT_COLUMNS], HAND_COLUMNS)
    question = MapQuestion(player, objective.text, (), spacing, n, setting)
    return BoardMap(question, objective, rows, notes)


def _coarse_to_fine(points: list[Point], spacing: float) -> list[list[tuple[Point, list[Point]]]]:
    """Return a grid's points in passes, each point with its neighbours from earlier passes.

    The first pass is a coarse grid. Later ones take in turn the middles of its squares and of their
    sides, as the diamond-square algorithm does, and so halve its step.
    """
    at = {(round(x / spacing), round(y / spacing)): (x, y) for x, y in points}
    step = 2 ** max(math.floor(math.log2(_COARSEST_STEP / spacing)), 0)

    def jobs(
        remainders: set[tuple[int, int]], period: int, offsets: list[tuple[int, int]]
    ) -> list[tuple[Point, list[Point]]]:
        return [
            (point, [at[i + di, j + dj] for di, dj in offsets if (i + di, j + dj) in at])
            for (i, j), point in at.items()
            if (i % period, j % period) in remainders
        ]

    passes = [jobs({(0, 0)}, step, [])]
    while half := step // 2:
        corners = [(-half, -half), (-half, half), (half, -half), (half, half)]
        sides = [(-half, 0), (half, 0), (0, -half), (0, half)]
        passes += [jobs({(half, half)}, step, corners), jobs({(half, 0), (0, half)}, step, sides)]
        step = half
    return passes


def _is_symmetric(player: Player, objective: Objective, rules: Rules) -> bool:
    """Return whether the left half of a map is the mirror image of its right half.

    A goal that says where a disc ends may name one side. So may a hide in doubles, where the next
    shooter sits to one side.
    """
    has_a_side = objective.needs_ends or (rules.doubles and objective.needs_hides)
    return player.aim_bias == 0 and not has_a_side


def map_hides(
    opponent: Player, seats: tuple[str, ...], spacing: float, n: int, setting: Setting
) -> BoardMap:
    """Return the opponent's best takeout, from each seat, of my disc at each point of a grid."""
    takeout = TagObjective.of(Tag.TAKEOUT)
    theirs = map_best_shots(opponent, takeout, spacing, n, setting, aims_off=False)
    points = theirs.rows[["x", "y"]].tolist()  # the grid is the same from every seat
    by_point = dict(zip(points, theirs.rows.tolist(), strict=True))
    cells = [
        (*point, *by_point[seen_from(seat, point)][2:], seat) for seat in seats for point in points
    ]
    rows = np.array(cells, [*theirs.rows.dtype.descr, ("seat", "U5")])
    return BoardMap(theirs.question._replace(seats=seats), theirs.objective, rows)


def grid_points(spacing: float, board: Board) -> list[Point]:
    """Return the points where a disc can lie, of a square grid that is centred on the hole."""
    steps = math.ceil(board.shooting_radius / spacing)
    ticks = [spacing * step for step in range(-steps, steps + 1)]
    points = [(x, y) for x in ticks for y in ticks]
    return [point for point in points if not any(faults(Position(theirs=[point]), board))]


def rows_from(found: BoardMap, seat: str) -> NDArray[np.void]:
    """Return the rows of a map of hides for one opposing seat."""
    rows: NDArray[np.void] = found.rows[found.rows["seat"] == seat]
    return rows


def best_point(found: BoardMap, rows: NDArray[np.void]) -> Point:
    """Return the best point for me among some rows of a map.

    That is where the rate is lowest in a map of hides, and highest in any other.
    """
    rates = rows["rate"]
    best = rows[rates.argmin() if found.question.seats else rates.argmax()]
    return float(best["x"]), float(best["y"])
