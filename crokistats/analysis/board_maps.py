"""Whole-board maps: one disc at each point of the board in turn, and the best rate against it."""

import math
from dataclasses import astuple, dataclass
from typing import TYPE_CHECKING

import pandas as pd

from crokistats.analysis.objectives import Goal, as_goal
from crokistats.analysis.results import Drawn
from crokistats.analysis.search.best_shot import QUICK, search_for
from crokistats.analysis.simulate import as_attempts
from crokistats.analysis.statistics.intervals import Estimate
from crokistats.engine.threads import run_jobs
from crokistats.errors import number
from crokistats.game.board import DEFAULT_BOARD, Board, as_board
from crokistats.game.clock import seen_from
from crokistats.game.position import Position, faults
from crokistats.game.primitives import Point
from crokistats.game.rules import Rules, as_rules, as_seat
from crokistats.game.shot import SHOT_COLUMNS
from crokistats.players.player import Player, as_player
from crokistats.words.numbers import doubt_words, value_words
from crokistats.words.shots import spot_words

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SPACING = 16.0  # mm: half a disc
DRAWS = 2_500  # gives each point's rate to within two points


@dataclass(frozen=True, eq=False, repr=False)
class BoardMap(Drawn):
    """What `board_map` or `hide_map` found.

    table: one row per point `x`, `y` of my view, with the shooter's best `place`, `aim` and `speed` from their
        own seat, and its `rate`, `low`, `high` and `n`. From `hide_map`, one row per `seat` and point.
    """

    table: pd.DataFrame
    _goal: Goal
    _board: Board
    _spacing: float

    def __repr__(self) -> str:
        seats = self.table.groupby("seat", sort=False) if "seat" in self.table else [(None, self.table)]
        return "\n".join(f"{f'From {seat!s}: ' if seat else ''}{self._reading(part)}" for seat, part in seats)

    def _extreme(self, table: pd.DataFrame) -> Point:
        """The best point for me among these rows."""
        row = table.iloc[int(table["rate"].argmin() if "seat" in table else table["rate"].argmax())]
        return float(row["x"]), float(row["y"])

    def _reading(self, table: pd.DataFrame) -> str:
        """The map in a sentence. It claims no single best point, because the top of many rates is a little lucky."""
        (x, y), goal = self._extreme(table), self._goal
        spread = f"from {value_words(table['rate'].min(), goal)} to {value_words(table['rate'].max(), goal)}"
        kind = "safest spots for your disc" if "seat" in table else "best spots for their disc to be"
        return (
            f"The rate of {goal.words} runs {spread}. One of the {kind} is {spot_words((x, y), self._board)} "
            f"({x:g},{y:g}). {doubt_words(table, goal, 'a point')}"
        )

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the map. In doubles each seat gets a board, or on a given `ax` the better of the two is drawn."""
        from crokistats.plots.board_map import plot_board_map

        return plot_board_map(self, ax)


def board_map(
    player: Player,
    goal: str,
    *,
    spacing: float = SPACING,
    n: int = DRAWS,
    board: Board = DEFAULT_BOARD,
    rules: Rules | str = "tournament",
    seed: int = 0,
) -> BoardMap:
    """With one opposing disc at each point of a grid `spacing` mm apart, my best rate of a goal from anywhere."""
    aim, n, player, rules = as_goal(goal), as_attempts(n), as_player(player), as_rules(rules)
    spacing = number("spacing", spacing, 2, 150, "mm")
    # In doubles the next shooter sits to one side, so that hides are not the same left and right.
    mirrored = player.aim_bias == 0 and not (rules.doubles and "hide" in aim.tags)
    points = _grid(spacing, as_board(board))

    def row(point: Point) -> tuple[float, ...]:
        search = search_for(Position(theirs=[point]), player, aim, board, rules, seed, QUICK)
        shot = search.best_anywhere([aim])[0]
        return (*point, *astuple(shot), *search.measure(shot, aim, n, *point))

    search_for(Position(), player, aim, board, rules, seed)  # compiles here, where it can be reported
    rows = run_jobs(row, [(x, y) for x, y in points if x >= 0 or not mirrored], f"Mapping {aim.words}")
    if mirrored:
        rows += [(-x, y, 0 - place, 0 - aim, *rest) for x, y, place, aim, *rest in rows if x > 0]
    return BoardMap(
        pd.DataFrame(sorted(rows), columns=["x", "y", *SHOT_COLUMNS, *Estimate._fields]), aim, board, spacing
    )


def hide_map(
    opponent: Player,
    *,
    seat: str | None = None,
    spacing: float = SPACING,
    n: int = DRAWS,
    board: Board = DEFAULT_BOARD,
    rules: Rules | str = "tournament",
    seed: int = 0,
) -> BoardMap:
    """With my disc alone at each point, how often the opponent's best shot takes it out.

    By default for every opposing seat: one in singles, and two in doubles.
    """
    rules = as_rules(rules)
    seats = rules.opposing_seats if seat is None else (as_seat(seat, rules),)
    theirs = board_map(
        as_player(opponent, "opponent"), "takeout", spacing=spacing, n=n, board=board, rules=rules, seed=seed
    )
    by_point = theirs.table.set_index(["x", "y"])
    mine = list(by_point.index)  # the grid is the same from every seat
    tables = [
        by_point.loc[[seen_from(seat, point) for point in mine]]
        .set_axis(by_point.index)
        .reset_index()
        .assign(seat=seat)
        for seat in seats
    ]
    return BoardMap(pd.concat(tables, ignore_index=True), theirs._goal, board, theirs._spacing)


def _grid(spacing: float, board: Board) -> list[Point]:
    """The points where a disc can lie."""
    steps = math.ceil(board.shooting_radius / spacing)
    ticks = [spacing * step for step in range(-steps, steps + 1)]
    return [(x, y) for x in ticks for y in ticks if not any(faults(Position(theirs=[(x, y)]), board))]
