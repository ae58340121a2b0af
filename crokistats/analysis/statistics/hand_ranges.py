"""How a chosen shot would go for each of the hands that a partly known player may have.

The shot is played once over a grid of errors, which each hand then weighs in its own way. So a few hundred hands cost
no more shots than one, and every figure is paired over the same hands.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from crokistats.engine.layout import Floats
from crokistats.engine.scene import Attempts, Scene
from crokistats.game.shot import Shot
from crokistats.players.error_grid import ErrorGrid, widening_edges
from crokistats.players.hands import Hands
from crokistats.players.player import Player, possible_hands
from crokistats.players.possible import range_hands

Measure = Callable[[Attempts], NDArray[Any]]  # a figure of each attempt, or rows of such figures

_AIM_CELLS, _AIM_REACH = 56, 15  # the reach is in the typical hand's errors, and takes in a shakier hand's flubs
_SPEED_CELLS, _SPEED_REACH = 28, 10
_TELLING_CORRELATION, _TELLING_WIDTH = 0.7, 0.06  # see `hangs_on_firm_aim`


def shifts_by_hand(scene: Scene, player: Player, shot: Shot, measure: Measure, shots_in_cell: int = 1) -> Floats:
    """Return how far each possible hand's mean of each figure is above the typical hand's, indexed by hand and figure.

    An exact player has one hand, with no shift. Each of `shots_in_cell` costs about 1,600 shots.
    """
    hands, typical = range_hands(player), Hands.of(player)
    if hands is None:
        return np.zeros((1, len(np.atleast_2d(measure(scene.play_exactly(shot))))))
    aim_sd = float(typical.aim_sd_at(shot.speed, scene.board)[0])
    grid = ErrorGrid(
        player.aim_bias + widening_edges(aim_sd, _AIM_REACH, _AIM_CELLS),
        np.log1p(player.speed_bias) + widening_edges(player.speed_sd, _SPEED_REACH, _SPEED_CELLS),
        shots_in_cell,
    )
    cells = grid.by_cell(measure(scene.play_exactly(grid.shots_around(shot))))
    return grid.means(cells, hands, shot.speed, scene.board) - grid.means(cells, typical, shot.speed, scene.board)


def hand_range(mean: ArrayLike, shifts: Floats, bounds: tuple[float, float] = (0, 1)) -> tuple[Floats, Floats]:
    """Return the central 95% range over the hands of each figure, given its measured `mean` for the typical hand.

    The range holds that mean, and stays within `bounds`.
    """
    below, above = np.quantile(shifts, (0.025, 0.975), axis=0, method="hazen")
    return np.clip(mean + np.minimum(below, 0), *bounds), np.clip(mean + np.maximum(above, 0), *bounds)


def hangs_on_firm_aim(player: Player, shifts: Floats) -> bool:
    """Return whether a share's range is wide, and mostly for want of the takeout drill. `shifts` are one a hand."""
    possible, hands = possible_hands(player), range_hands(player)
    if possible is None or hands is None or possible.is_firm_aim_measured:
        return False
    low, high = np.quantile(shifts, (0.025, 0.975))
    if high - low < _TELLING_WIDTH:
        return False
    return bool(abs(np.corrcoef(np.ravel(shifts), np.log(hands.firm_aim_sd))[0, 1]) > _TELLING_CORRELATION)
