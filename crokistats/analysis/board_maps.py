"""Whole-board maps: one disc at each point of the board in turn, and the best rate against it."""

import math
from dataclasses import astuple, dataclass
from typing import TYPE_CHECKING, NamedTuple

import pandas as pd

from crokistats.analysis.objectives import as_objective
from crokistats.analysis.results import DrawnResult
from crokistats.analysis.search.best_shot import QUICK, Search
from crokistats.analysis.simulate import as_attempts
from crokistats.analysis.statistics.intervals import Estimate
from crokistats.engine.threads import run_jobs
from crokistats.errors import number
from crokistats.game.board import DEFAULT_BOARD, Board, BoardLike
from crokistats.game.clock import as_seat, seen_from
from crokistats.game.position import Position, faults
from crokistats.game.primitives import Point
from crokistats.game.rules import Rules
from crokistats.game.setting import Setting
from crokistats.game.shot import SHOT_COLUMNS
from crokistats.players.player import Player
from crokistats.players.sources import PlayerLike, as_player

if TYPE_CHECKING:
    from matplotlib.axes import Axes


SPACING = 16.0  # mm: half a disc
DRAWS = 2_500  # gives each point's rate to within two points


class MapQuestion(NamedTuple):
    """`player` is whoever shoots: in a map of hides the opponent, from each of `seats`. Other maps have no seats."""

    player: Player
    goal: str
    seats: tuple[str, ...]
    spacing: float
    n: int
    setting: Setting


@dataclass(frozen=True, eq=False, repr=False)
class BoardMap(DrawnResult):
    """What `board_map` or `hide_map` found.

    table: one row per point `x`, `y` of my view, with the shooter's best `place`, `aim` and `speed` from their
        own seat, and its `rate`, `low`, `high` and `n`. From `hide_map`, one row per `seat` and point.
    """

    question: MapQuestion
    table: pd.DataFrame

    def __str__(self) -> str:
        from crokistats.words.shot_results import map_words

        return map_words(self)

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the map. In doubles each seat gets a board, or on a given `ax` the better of the two is drawn."""
        from crokistats.plots.board_map import plot_board_map

        return plot_board_map(self, ax)


def board_map(
    player: PlayerLike,
    goal: str,
    *,
    spacing: float = SPACING,
    n: int = DRAWS,
    board: BoardLike = DEFAULT_BOARD,
    rules: Rules | str = "tournament",
    seed: int = 0,
) -> BoardMap:
    """With one opposing disc at each point of a grid `spacing` mm apart, my best rate of a goal from anywhere."""
    setting, objective, n = Setting.of(board, rules, seed), as_objective(goal), as_attempts(n)
    spacing, player = number("spacing", spacing, 2, 150, "mm"), as_player(player, setting.board)
    # In doubles the next shooter sits to one side, so that hides are not the same left and right.
    mirrored = player.aim_bias == 0 and not (setting.rules.doubles and objective.needs_hides)
    points = grid_points(spacing, setting.board)

    def row(point: Point) -> tuple[float, ...]:
        search = Search.of(Position(theirs=[point]), player, objective, setting, QUICK)
        shot = search.best_anywhere([objective])[0]
        return (*point, *astuple(shot), *search.measure(shot, objective, n, *point))

    Search.of(Position(), player, objective, setting)  # compiles here, where it can be reported
    rows = run_jobs(row, [(x, y) for x, y in points if x >= 0 or not mirrored], f"Mapping {objective.words}")
    if mirrored:
        rows += [(-x, y, 0 - place, 0 - aim, *rest) for x, y, place, aim, *rest in rows if x > 0]
    table = pd.DataFrame(sorted(rows), columns=["x", "y", *SHOT_COLUMNS, *Estimate._fields])
    return BoardMap(MapQuestion(player, objective.text, (), spacing, n, setting), table)


def hide_map(
    opponent: PlayerLike,
    *,
    seat: str | None = None,
    spacing: float = SPACING,
    n: int = DRAWS,
    board: BoardLike = DEFAULT_BOARD,
    rules: Rules | str = "tournament",
    seed: int = 0,
) -> BoardMap:
    """With my disc alone at each point, how often the opponent's best shot takes it out.

    By default for every opposing seat: one in singles, and two in doubles.
    """
    setting = Setting.of(board, rules, seed)
    seats = setting.rules.opposing_seats if seat is None else (as_seat(seat),)
    opponent = as_player(opponent, setting.board, "opponent")
    theirs = board_map(opponent, "takeout", spacing=spacing, n=n, **setting.keywords)
    by_point = theirs.table.set_index(["x", "y"])
    mine = list(by_point.index)  # the grid is the same from every seat
    tables = [
        by_point.loc[[seen_from(seat, point) for point in mine]]
        .set_axis(by_point.index)
        .reset_index()
        .assign(seat=seat)
        for seat in seats
    ]
    return BoardMap(theirs.question._replace(seats=seats), pd.concat(tables, ignore_index=True))


def grid_points(spacing: float, board: Board) -> list[Point]:
    """The points where a disc can lie."""
    steps = math.ceil(board.shooting_radius / spacing)
    ticks = [spacing * step for step in range(-steps, steps + 1)]
    return [(x, y) for x in ticks for y in ticks if not any(faults(Position(theirs=[(x, y)]), board))]


def best_point(rows: pd.DataFrame) -> Point:
    """Return the point of a map that is best for me: their lowest rate in a map of hides, and else my highest."""
    row = rows.iloc[int(rows["rate"].argmin() if "seat" in rows else rows["rate"].argmax())]
    return float(row["x"]), float(row["y"])
