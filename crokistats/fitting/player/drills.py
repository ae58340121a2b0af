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
from scipy.special import ndtr

from crokistats.analysis.breakdown import meets_peg_within
from crokistats.analysis.objectives import as_objective, scene_for
from crokistats.analysis.search.best_shot import QUICK, Search
from crokistats.engine.kernel import DETAILS, aim_sd_factor
from crokistats.engine.layout import Floats
from crokistats.engine.referee.tagging import LIPPED_OUT, OPEN_TWENTY, PEG_FIRST
from crokistats.engine.scene import Scene
from crokistats.fitting.player.prior import PlayerDraws
from crokistats.game.board import Board, gentle_speed, open_twenty_speed
from crokistats.game.position import Position
from crokistats.game.primitives import MAX_SPEED
from crokistats.game.setting import Setting
from crokistats.game.shot import Shot
from crokistats.game.sight import LANES
from crokistats.players.player import DEFAULT_LEVEL, TYPICAL, Player

WAYS = ("short", "long", "left", "right")
PLAIN, OFF_A_PEG, OFF_THE_LIP = range(3)  # what else a miss of each way may be written down as
MADE = 0  # an outcome is this, or else 1 + 4 * kind + way
_OUTCOMES = 1 + 3 * len(WAYS)

# The cells are finest where the errors are small: degrees of aim, and the logarithm of the speed.
_AIM_EDGES = np.sinh(np.linspace(-4.2, 4.2, 71))
_SPEED_EDGES = 0.08 * np.sinh(np.linspace(-3.6, 3.6, 61))
_SHOTS_IN_A_CELL, _LATTICE_STEP = 13, 5

# Resting places are counted in zones, whose edges are so many mm past the hole and to its right. They are coarse, since
# a place is noted by eye.
_ZONE_DEPTHS, _ZONE_SIDES = (-80, -25, 25, 80, 200), (-60, -12, 12, 60)
ZONES = (len(_ZONE_DEPTHS) + 1) * (len(_ZONE_SIDES) + 1)


@dataclass(frozen=True, eq=False)
class DrillModel:
    """One drill's outcomes over a grid of errors around the shot that is `meant`, which give any player's chances."""

    meant: Shot
    gentle_speed: float  # of the board
    shares: NDArray[np.float32]  # aim cell (just one, if aim does not matter), outcome, speed cell

    def chances(self, hands: PlayerDraws) -> Floats:
        """Return the chance of each outcome, indexed by player and outcome."""
        aim_sd = hands.aim_sd * aim_sd_factor(hands.aim_growth, self.meant.speed, self.gentle_speed)  # type: ignore[arg-type]
        aims, outcomes, speeds = self.shares.shape
        total = np.zeros((len(aim_sd), outcomes))
        for share, scale in ((1 - hands.flub_rate, 1.0), (hands.flub_rate, TYPICAL.flub_scale)):
            by_speed = _cell_shares(_SPEED_EDGES, np.log1p(hands.speed_bias), scale * hands.speed_sd)
            if aims == 1:
                total += share[:, None] * (by_speed @ self.shares[0].T)
            else:
                by_aim = _cell_shares(_AIM_EDGES, hands.aim_bias, scale * aim_sd) @ self.shares.reshape(aims, -1)
                total += share[:, None] * np.einsum("pos,ps->po", by_aim.reshape(-1, outcomes, speeds), by_speed)
        return total

    def rate(self, hands: PlayerDraws) -> Floats:
        """Return each player's chance of making the shot."""
        return replace(self, shares=self.shares[:, :1]).chances(hands)[:, MADE]


@functools.lru_cache(maxsize=32)
def open_twenty_drill(lane: str, board: Board) -> DrillModel:
    """Return the model of open 20s from a lane, with misses told apart by their way and by any peg or lip-out."""
    meant = Shot(LANES[lane], 0, open_twenty_speed(board))
    bits = Scene(Position(), Setting(board), hides=False).play_exactly(_shots_around(meant)).bits
    aims = _errors()[0].ravel()
    on_the_way = meets_peg_within(board.shooting_radius, np.full(len(aims), meant.place), aims, board)
    kinds = np.select([on_the_way & (bits & PEG_FIRST != 0), bits & LIPPED_OUT != 0], [OFF_A_PEG, OFF_THE_LIP], PLAIN)
    missed = 1 + len(WAYS) * kinds + miss_ways(*_errors(), board).ravel()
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
    past_the_line = slide * np.expm1(2 * _errors()[1][0])  # a slide grows as the square of the speed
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
    return _drill(meant, board, ~objective.values(search.scene.play_exactly(_shots_around(meant))), 1)


@functools.lru_cache(maxsize=32)
def resting_drill(position: Position, goal: str, meant: Shot, board: Board) -> DrillModel:
    """Return the model of one shot at a goal, whose outcomes are `MADE` and then each zone of `zones_of`."""
    objective = as_objective(goal)
    attempts = scene_for(position, Setting(board), objective).play_exactly(_shots_around(meant), details=len(DETAILS))
    zones = zones_of(attempts.details[[DETAILS.index("rest_x"), DETAILS.index("rest_y")]].T, meant.place)
    return _drill(meant, board, np.where(objective.values(attempts), MADE, 1 + zones), 1 + ZONES)


def zones_of(rests: Floats, place: float) -> NDArray[Any]:
    """Return the zone, from 0 up to `ZONES`, of each row of x and y in mm at which a missed shot came to rest."""
    seen = (rests[:, 0] + 1j * rests[:, 1]) * np.exp(-1j * math.radians(place))  # as if shot from the middle
    depths, sides = np.digitize(seen.imag, _ZONE_DEPTHS), np.digitize(seen.real, _ZONE_SIDES)
    return np.asarray(depths * (len(_ZONE_SIDES) + 1) + sides)


@functools.cache
def _errors() -> tuple[Floats, Floats]:
    """Return the grid's errors of aim (degrees) and of log speed, each indexed by aim cell, speed cell and shot.

    Within a cell, the shots are spread evenly on a lattice.
    """
    inside = (np.arange(_SHOTS_IN_A_CELL) + 0.5) / _SHOTS_IN_A_CELL
    shuffled = inside[np.arange(_SHOTS_IN_A_CELL) * _LATTICE_STEP % _SHOTS_IN_A_CELL]
    aims, speeds = np.broadcast_arrays(
        (_AIM_EDGES[:-1, None] + np.diff(_AIM_EDGES)[:, None] * inside)[:, None],
        _SPEED_EDGES[:-1, None] + np.diff(_SPEED_EDGES)[:, None] * shuffled,
    )
    return aims, speeds


def _shots_around(meant: Shot) -> Floats:
    """Return the shot that is `meant` with each of the grid's errors, as rows of place, aim and speed."""
    aims, log_speeds = (errors.ravel() for errors in _errors())
    speeds = np.minimum(meant.speed * np.exp(log_speeds), MAX_SPEED)
    return np.column_stack([np.full(len(aims), meant.place), meant.aim + aims, speeds])


def _drill(meant: Shot, board: Board, outcomes: NDArray[Any], count: int) -> DrillModel:
    """Return the model in which the grid's shots had these `outcomes`. Only outcomes below `count` are kept."""
    cells = outcomes.reshape(-1, 1, len(_SPEED_EDGES) - 1, _SHOTS_IN_A_CELL)
    return DrillModel(
        meant, gentle_speed(board), (cells == np.arange(count)[:, None, None]).mean(axis=-1, dtype=np.float32)
    )


def _cell_shares(edges: Floats, middle: Floats, spread: Floats) -> NDArray[np.float32]:
    """Return the probability that a normal error falls in each cell between `edges`, indexed by player and cell.

    `middle` and `spread` are each player's mean and standard deviation. The outermost cells take all beyond them.
    """
    below = ndtr(((edges[1:-1] - middle[:, None]) / spread[:, None]).astype(np.float32))
    shares: NDArray[np.float32] = np.diff(below, prepend=np.float32(0), append=np.float32(1))
    return shares
