"""What the simulator expects of a drill, for any player.

The shots around the one that is meant are played once, on a grid of errors. A player's chances are then the
grid weighed by that player's error, which is smooth in every parameter and costs no more shots.
"""

import functools
import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crokistats.analysis.breakdown import meets_peg_within
from crokistats.analysis.objectives import as_objective, scene_for
from crokistats.analysis.search.best_shot import QUICK, Search
from crokistats.engine.kernel import DETAILS
from crokistats.engine.layout import Floats
from crokistats.engine.referee.tagging import LIPPED_OUT, OPEN_TWENTY, PEG_FIRST
from crokistats.engine.scene import Scene
from crokistats.game.board import Board, open_twenty_speed
from crokistats.game.position import Position
from crokistats.game.setting import Setting
from crokistats.game.shot import Shot
from crokistats.game.sight import LANES
from crokistats.players.error_grid import WIDE_GRID
from crokistats.players.hands import Hands
from crokistats.players.player import DEFAULT_LEVEL, Player

WAYS = ("short", "long", "left", "right")
PLAIN, OFF_A_PEG, OFF_THE_LIP = range(3)  # what else a miss of each way may be written down as
MADE = 0  # an outcome is this, or else 1 + 4 * kind + way
_OUTCOMES = 1 + 3 * len(WAYS)

# Resting places are counted in zones, whose edges are so many mm past the hole and to its right. They are coarse, since
# a place is noted by eye.
_ZONE_DEPTHS, _ZONE_SIDES = (-80, -25, 25, 80, 200), (-60, -12, 12, 60)
ZONES = (len(_ZONE_DEPTHS) + 1) * (len(_ZONE_SIDES) + 1)


@dataclass(frozen=True, eq=False)
class DrillModel:
    """One drill's outcomes over a grid of errors around the shot that is `meant`, which give any player's chances."""

    meant: Shot
    board: Board
    shares: NDArray[np.float32]  # of each outcome in each cell, as `ErrorGrid.by_cell` gives them

    def chances(self, hands: Hands) -> Floats:
        """Return the chance of each outcome, indexed by player and outcome."""
        return WIDE_GRID.means(self.shares, hands, self.meant.speed, self.board)

    def rate(self, hands: Hands) -> Floats:
        """Return each player's chance of making the shot."""
        return replace(self, shares=self.shares[:, :1]).chances(hands)[:, MADE]


@functools.lru_cache(maxsize=32)
def open_twenty_drill(lane: str, board: Board) -> DrillModel:
    """Return the model of open 20s from a lane, with misses told apart by their way and by any peg or lip-out."""
    meant = Shot(LANES[lane], 0, open_twenty_speed(board))
    bits = Scene(Position(), Setting(board), hides=False).play_exactly(WIDE_GRID.shots_around(meant)).bits
    aims = WIDE_GRID.errors[0]
    on_the_way = meets_peg_within(board.shooting_radius, np.full(len(aims), meant.place), aims, board)
    kinds = np.select([on_the_way & (bits & PEG_FIRST != 0), bits & LIPPED_OUT != 0], [OFF_A_PEG, OFF_THE_LIP], PLAIN)
    missed = 1 + len(WAYS) * kinds + miss_ways(*WIDE_GRID.errors, board)
    return _drill(meant, board, np.where(bits & OPEN_TWENTY != 0, MADE, missed), _OUTCOMES)


def miss_ways(aims: Floats, log_speeds: Floats, board: Board) -> NDArray[Any]:
    """Return the index in `WAYS` by which a player would call each missed open 20.

    The errors are of aim, in degrees, and of the logarithm of the speed. The call goes to the larger, with each taken
    as a share of the room for it that `_open_twenty_tolerances` gives.
    """
    aim_room, speed_room = _open_twenty_tolerances(board)
    by_weight = np.abs(log_speeds) / speed_room > np.abs(aims) / aim_room
    return np.where(by_weight, log_speeds > 0, 2 + (aims > 0))


@functools.lru_cache(maxsize=32)
def _open_twenty_tolerances(board: Board) -> tuple[float, float]:
    """Return the errors at which an open 20 first misses: of aim in degrees, and of log speed.

    They are the widest aim that drops at the right weight, and the softest weight that reaches the hole.
    """
    scene, weight = Scene(Position(), Setting(board), hides=False), open_twenty_speed(board)
    steps = np.linspace(0.002, 1, 500)
    wider = np.column_stack([0 * steps, 10 * steps, weight + 0 * steps])
    softer = np.column_stack([0 * steps, 0 * steps, weight * np.exp(-steps)])
    first_miss = [(scene.play_exactly(shots).bits & OPEN_TWENTY).argmin() for shots in (wider, softer)]
    return 10 * steps[first_miss[0]], steps[first_miss[1]]


@functools.lru_cache(maxsize=32)
def stop_drill(board: Board) -> DrillModel:
    """Return the model of the stop drill: made if the disc rests on the near 15 line, as the rules judge a line.

    A miss is short or long. Aim hardly matters, and is left out.
    """
    slide = board.shooting_radius - board.fifteen_radius
    past_the_line = slide * np.expm1(2 * WIDE_GRID.errors[1])  # a slide grows as the square of the speed
    outcomes = np.where(np.abs(past_the_line) <= board.line_reach, MADE, 1 + (past_the_line > 0))
    return _drill(Shot(0, 0, math.sqrt(2 * board.deceleration * slide) / 1000), board, outcomes, _OUTCOMES)


@functools.lru_cache(maxsize=64)
def goal_drill(position: Position, goal: str, place: float | None, board: Board) -> DrillModel:
    """Return the model of shooting for a goal in this position, whose only outcome is that it is made.

    The player is taken to try what is best for a typical one, from `place` or, if that is None, from anywhere.
    """
    objective = as_objective(goal)
    search = Search.of(position, Player.level(DEFAULT_LEVEL, board=board), objective, Setting(board), QUICK)
    meant = search.best_anywhere([objective], None if place is None else [place])[0]
    return _drill(meant, board, ~objective.values(search.scene.play_exactly(WIDE_GRID.shots_around(meant))), 1)


@functools.lru_cache(maxsize=32)
def resting_drill(position: Position, goal: str, meant: Shot, board: Board) -> DrillModel:
    """Return the model of one shot at a goal, whose outcomes are `MADE` and then each zone of `zones_of`."""
    objective = as_objective(goal)
    attempts = scene_for(position, Setting(board), objective).play_exactly(
        WIDE_GRID.shots_around(meant), details=len(DETAILS)
    )
    zones = zones_of(attempts.details[[DETAILS.index("rest_x"), DETAILS.index("rest_y")]].T, meant.place)
    return _drill(meant, board, np.where(objective.values(attempts), MADE, 1 + zones), 1 + ZONES)


def zones_of(rests: Floats, place: float) -> NDArray[Any]:
    """Return the zone, from 0 up to `ZONES`, of each row of x and y in mm at which a missed shot came to rest."""
    seen = (rests[:, 0] + 1j * rests[:, 1]) * np.exp(-1j * math.radians(place))  # as if shot from the middle
    depths, sides = np.digitize(seen.imag, _ZONE_DEPTHS), np.digitize(seen.real, _ZONE_SIDES)
    return np.asarray(depths * (len(_ZONE_SIDES) + 1) + sides)


def _drill(meant: Shot, board: Board, outcomes: NDArray[Any], count: int) -> DrillModel:
    """Return the model in which the grid's shots had these `outcomes`. Only outcomes below `count` are kept."""
    return DrillModel(meant, board, WIDE_GRID.by_cell(outcomes == np.arange(count)[:, None]))
