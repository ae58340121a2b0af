"""Tuning a shot: the best aim and speed near a promising one.

A small grid is played once, with cells that are finest where the player's errors are likeliest.
Weighing its outcomes by the error around each nearby shot then estimates all of them together
(importance sampling).
"""

import functools
import math
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from crokistats.analysis.objectives import Objective
from crokistats.analysis.search.grid import aim_sds, play_grid, side_of, top_speed
from crokistats.analysis.statistics.sequences import low_discrepancy_offsets
from crokistats.engine.layout import Floats
from crokistats.engine.scene import Scene
from crokistats.game.board import gentle_speed
from crokistats.players.player import Player

# The grid's size at full effort.
_AIM_CELLS = 49
_SPEED_CELLS = 33
# In units of the player's error: the standard deviation of the cells' spread, and how far a shot
# may be moved.
_SPREAD = 1.35
_FARTHEST_MOVE = 1.1
# A very steady player's grid is laid out as if they erred this much.
_LEAST_AIM_SD = 0.06
_LEAST_SPEED_SD = 0.02


class _Axis(NamedTuple):
    """A grid's cells along aim or along log speed, in units of the player's error."""

    middles: Floats
    widths: Floats

    def moves(self, is_steady: bool) -> Floats:
        """Return the moves to try: those well inside the grid, or all if the player hardly errs."""
        return self.middles if is_steady else self.middles[np.abs(self.middles) <= _FARTHEST_MOVE]

    def means(self, values: Floats, moves: Floats, spreads: Floats) -> Floats:
        """Return the mean of each row of `values` under a normal error around each move.

        There is a column for each move. `spreads` has the error's standard deviation for each
        row, or one for all.
        """
        squares = (self.middles - moves[:, None]) ** 2
        scales = -0.5 / np.maximum(spreads, self.widths.min()) ** 2
        # Single precision is several times as quick here.
        exponents = squares.astype(np.float32) * scales.astype(np.float32)[:, None, None]
        densities = np.exp(np.maximum(exponents, -50, out=exponents), out=exponents).astype(float)
        weighted = (densities @ (values * self.widths)[..., None])[..., 0]
        means: Floats = weighted / (densities @ self.widths)
        return means


def _axis(cells: int) -> _Axis:
    """Return an odd number of cells, about so many, at even quantiles of a normal distribution."""
    count = max(cells, 5) | 1
    middles = np.array(
        [NormalDist(0, _SPREAD).inv_cdf((cell + 0.5) / count) for cell in range(count)]
    )
    return _Axis(middles, np.gradient(middles))


@functools.lru_cache(maxsize=32)
def _layout(effort: float) -> tuple[_Axis, _Axis, Floats, Floats]:
    """Return the grid's axes of aim and of speed, and the two errors at a point in each cell."""
    across = _axis(round(_AIM_CELLS * math.sqrt(effort)))
    along = _axis(round(_SPEED_CELLS * math.sqrt(effort)))
    by_row = low_discrepancy_offsets(len(along.middles))[:, None]
    by_column = low_discrepancy_offsets(len(across.middles))
    aim_errors = across.middles + across.widths * by_row
    return across, along, aim_errors, along.middles[:, None] + along.widths[:, None] * by_column


def is_steady(player: Player) -> bool:
    """Return whether a player errs so little in aim or weight that one cell may decide a shot."""
    return player.aim_sd < _LEAST_AIM_SD or player.speed_sd < _LEAST_SPEED_SD


def tuned(
    scene: Scene, player: Player, shot: Floats, objective: Objective, effort: float
) -> Floats:
    """Return the best shot near `shot`, as its place, aim and speed.

    It is that shot if none is better.
    """
    place, aim, speed = shot.tolist()
    gentle = gentle_speed(scene.board)
    across, along, aim_errors, speed_errors = _layout(effort)
    aim_sd = aim_sds(player, np.array([speed]), gentle)[0]
    aim_unit = side_of(scene, place) * max(aim_sd, _LEAST_AIM_SD)
    speed_unit = max(player.speed_sd, _LEAST_SPEED_SD)
    aims = aim + player.aim_bias + aim_unit * aim_errors
    speeds = speed * (1 + player.speed_bias) * np.exp(speed_unit * speed_errors)
    values = objective.values(play_grid(scene, player, place, aims, speeds)).reshape(aims.shape)

    turns = across.moves(player.aim_sd < _LEAST_AIM_SD)
    changes = along.moves(player.speed_sd < _LEAST_SPEED_SD)
    new_speeds = speed * np.exp(speed_unit * changes)
    is_allowed = (changes <= 0) | (new_speeds * (1 + player.speed_bias) <= top_speed(scene.board))
    changes = changes[is_allowed]
    new_speeds = new_speeds[is_allowed]
    by_speed = along.means(values.T, changes, np.array([player.speed_sd / speed_unit])).T
    by_both = across.means(by_speed, turns, aim_sds(player, new_speeds, gentle) / abs(aim_unit))
    # Among equals, the smallest move wins.
    scores = by_both - 1e-6 * (np.abs(changes)[:, None] + np.abs(turns))
    row, column = divmod(int(scores.argmax()), len(turns))
    return np.array([place, aim + aim_unit * turns[column], new_speeds[row]])
