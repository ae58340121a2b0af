"""One shot, played once over a grid of execution errors, gives its outcome for any hand.

A hand's mean outcome is the grid's, with each cell weighted by how likely that hand is to err so.
"""

import functools
import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crokistats.engine.layout import Floats
from crokistats.engine.matrices import matrix_product
from crokistats.game.board import Board
from crokistats.game.primitives import MAX_AIM, MAX_SPEED
from crokistats.game.shot import Shot
from crokistats.players.hands import Hands
from crokistats.players.parameters import FLUB_SCALE

# The shots are spread within the cells by the R2 sequence of Martin Roberts (2018).
_PLASTIC = 1.324717957244746
# The table of the normal distribution reaches this far each way, in this many steps.
_NORMAL_REACH = 6.0
_NORMAL_STEPS = 1200


@dataclass(frozen=True, eq=False)
class ErrorGrid:
    """Cells of error between edges: of aim in degrees, and of the logarithm of the speed.

    The outermost cells stand for all errors beyond them.
    """

    aim_edges: Floats
    speed_edges: Floats
    shots_in_cell: int

    @functools.cached_property
    def errors(self) -> tuple[Floats, Floats]:
        """Each shot's error of aim and of log speed, ordered by aim cell and then speed cell."""
        aim_cell, speed_cell, _ = np.indices(self._shape).reshape(3, -1)
        numbers = np.arange(len(aim_cell)) + 0.5
        aim_shares = numbers / _PLASTIC % 1
        speed_shares = numbers / _PLASTIC**2 % 1
        aims = self.aim_edges[aim_cell] + np.diff(self.aim_edges)[aim_cell] * aim_shares
        speeds = self.speed_edges[speed_cell] + np.diff(self.speed_edges)[speed_cell] * speed_shares
        return aims, speeds

    @property
    def _shape(self) -> tuple[int, int, int]:
        return len(self.aim_edges) - 1, len(self.speed_edges) - 1, self.shots_in_cell

    def shots_around(self, meant: Shot) -> Floats:
        """Return a shot with each of the grid's errors, as rows of place, aim and speed."""
        aim_errors, speed_errors = self.errors
        aims = np.clip(meant.aim + aim_errors, -MAX_AIM, MAX_AIM)
        speeds = np.minimum(meant.speed * np.exp(speed_errors), MAX_SPEED)
        return np.column_stack([np.full(len(aims), meant.place), aims, speeds])

    def by_cell(self, outcomes: NDArray[Any]) -> NDArray[np.float32]:
        """Return each cell's mean outcome, indexed by aim cell, row of outcomes and speed cell.

        A row of `outcomes` has an entry for each of `shots_around`.
        """
        cells = outcomes.reshape(-1, *self._shape).mean(axis=-1, dtype=np.float32)
        return np.ascontiguousarray(cells.transpose(1, 0, 2))

    def means(self, cells: NDArray[np.float32], hands: Hands, speed: float, board: Board) -> Floats:
        """Return each hand's mean of each row of `by_cell`, for a shot that is meant at `speed`."""
        aim_cells, rows, speed_cells = cells.shape
        aim_sd = hands.aim_sd_at(speed, board)
        speed_bias = np.log1p(hands.speed_bias)
        total = np.zeros((len(hands), rows))
        for share, scale in ((1 - hands.flub_rate, 1.0), (hands.flub_rate, FLUB_SCALE)):
            aim_shares = cell_shares(self.aim_edges, hands.aim_bias, scale * aim_sd)
            speed_shares = cell_shares(self.speed_edges, speed_bias, scale * hands.speed_sd)
            over_aim = matrix_product(aim_shares, cells.reshape(aim_cells, -1))
            over_aim = over_aim.reshape(-1, rows, speed_cells)
            total += share[:, None] * np.einsum("hrs,hs->hr", over_aim, speed_shares)
        return total


def widening_edges(scale: float, reach: float, cells: int) -> Floats:
    """Return the edges of cells that are finest within ±`scale`, and end at `reach` times that."""
    return np.asarray(scale * np.sinh(np.linspace(-1, 1, cells + 1) * math.asinh(reach)))


# The drills' grid is fine enough for the steadiest hand, and wide enough for the wildest.
WIDE_GRID = ErrorGrid(widening_edges(1.0, 33, 70), widening_edges(0.08, 18, 60), 13)


def cell_shares(edges: Floats, middle: Floats, spread: Floats) -> NDArray[np.float32]:
    """Return the probability that a normal error falls in each cell, indexed by hand and cell.

    `middle` and `spread` are each hand's mean and standard deviation. The outermost cells take all
    beyond them.
    """
    below = _normal_cdf((edges[1:-1] - middle[:, None]) / np.maximum(spread[:, None], 1e-9))
    shares: NDArray[np.float32] = np.diff(below, prepend=np.float32(0), append=np.float32(1))
    return shares


def _normal_cdf(values: Floats) -> NDArray[np.float32]:
    """Return the standard normal distribution function, from a table.

    SciPy's takes longer to import than a sweep.
    """
    heights, rises = _normal_table()
    within_reach = values.astype(np.float32).clip(-_NORMAL_REACH, _NORMAL_REACH)
    steps = (within_reach / _NORMAL_REACH + 1) * _NORMAL_STEPS
    whole = np.floor(steps)
    index = whole.astype(np.intp)
    return np.asarray(heights[index] + rises[index] * (steps - whole))


@functools.cache
def _normal_table() -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Return the normal distribution function at even steps, and its rise over each step."""
    points = np.linspace(-_NORMAL_REACH, _NORMAL_REACH, 2 * _NORMAL_STEPS + 1)
    heights = np.array([math.erfc(-point / math.sqrt(2)) / 2 for point in points], np.float32)
    return heights, np.diff(heights, append=heights[-1])
