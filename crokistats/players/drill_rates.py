"""How often any hand makes the two standard shots: the open 20 and the takeout drill.

The rates are looked up in tables that are made once for each board. Those are for hands with no
bias and the usual share of flubs, who choose the weight that suits them.
"""

import functools

import numpy as np
from numpy.typing import NDArray

from crokistats.engine.layout import Floats
from crokistats.engine.matrices import matrix_product
from crokistats.engine.scene import Scene
from crokistats.game.board import Board, gentle_speed, open_twenty_speed
from crokistats.game.position import Position
from crokistats.game.setting import Setting
from crokistats.game.shot import Shot
from crokistats.game.tags import Tag
from crokistats.players.error_grid import WIDE_GRID, ErrorGrid, cell_shares, widening_edges
from crokistats.players.hands import FIRM_WEIGHT, Hands
from crokistats.players.parameters import FLUB_RATE, FLUB_SCALE, RANGES

TAKEOUT_DRILL = "takeout-drill"  # the name of the drill's position

# The speeds that are tried, as multiples of `open_twenty_speed`. The best lies on a flat peak.
OPEN_TWENTY_WEIGHTS = np.linspace(0.88, 1.08, 11)
# The same, as multiples of a firm shot's speed. For a poor firm aim, the best lies on a sharp peak.
_TAKEOUT_WEIGHTS = np.geomspace(0.5, 2, 21)

# The tables' axes: the logarithms of the standard deviations of aim, in degrees, and of speed.
_POINTS = 80
LOG_AIM_SDS = np.linspace(np.log(0.03), np.log(RANGES["aim_sd"].high), _POINTS)
LOG_SPEED_SDS = np.linspace(np.log(0.002), np.log(RANGES["speed_sd"].high), _POINTS)

# An open 20 can drop only near the shot that is meant, so this grid is finer there and has few
# shots elsewhere.
_OPEN_TWENTY_GRID = ErrorGrid(widening_edges(2.0, 3, 64), widening_edges(0.15, 16, 96), 4)


def logit(share: Floats | float) -> Floats:
    """Return the log odds of a share, kept finite."""
    inside = np.clip(share, 1e-6, 1 - 1e-6)
    return np.asarray(np.log(inside / (1 - inside)))


def expit(log_odds: Floats | float) -> Floats:
    """Return the share that has these log odds."""
    return np.asarray(1 / (1 + np.exp(-np.asarray(log_odds))))


def open_twenty_logits(log_aim_sd: Floats, log_speed_sd: Floats, board: Board) -> Floats:
    """Return the log odds of an open 20 for hands with these errors."""
    return _looked_up(_open_twenty_table(board), log_aim_sd, log_speed_sd)


def played_logits(hands: Hands, board: Board) -> Floats:
    """Return each hand's log odds of an open 20 at the usual weight, with its biases and flubs."""
    meant = Shot(0, 0, open_twenty_speed(board))
    shares = tag_shares(Position(), Tag.OPEN_TWENTY, meant, _OPEN_TWENTY_GRID, board)
    return logit(_OPEN_TWENTY_GRID.means(shares, hands, meant.speed, board)[:, 0])


def takeout_rates(hands: Hands, board: Board) -> Floats:
    """Return how often each hand makes the takeout drill, straight from the middle."""
    log_speed_sd = np.log(np.maximum(hands.speed_sd, 1e-9))
    by_weight = [
        _looked_up(table, np.log(np.maximum(hands.aim_sd_at(speed, board), 1e-9)), log_speed_sd)
        for speed, table in _takeout_tables(board).items()
    ]
    return expit(np.max(by_weight, axis=0))


def takeout_drill(board: Board) -> Position:
    """Return the takeout drill on a board of any size: their disc on the far 10 line."""
    return Position(theirs=[(0, round(board.ten_radius))])


@functools.lru_cache(maxsize=32)
def _open_twenty_table(board: Board) -> Floats:
    """Return the log odds of an open 20 at its best weight, by the errors of aim and of speed."""
    meant = Shot(0, 0, open_twenty_speed(board))
    tables = _tables(
        Position(), Tag.OPEN_TWENTY, meant, OPEN_TWENTY_WEIGHTS, _OPEN_TWENTY_GRID, board
    )
    return np.asarray(np.max(tables, axis=0))


@functools.lru_cache(maxsize=32)
def _takeout_tables(board: Board) -> dict[float, Floats]:
    """Return a table of the takeout drill's log odds for each meant speed, in m/s."""
    meant = Shot(0, 0, FIRM_WEIGHT * gentle_speed(board))
    tables = _tables(takeout_drill(board), Tag.TAKEOUT, meant, _TAKEOUT_WEIGHTS, WIDE_GRID, board)
    return dict(zip((meant.speed * _TAKEOUT_WEIGHTS).tolist(), tables, strict=True))


def _tables(
    position: Position, tag: Tag, meant: Shot, weights: Floats, grid: ErrorGrid, board: Board
) -> list[Floats]:
    """Return a table of a tag's log odds for each weight, a multiple of the meant speed."""
    cells = tag_shares(position, tag, meant, grid, board)[:, 0]
    rates = np.zeros((len(weights), _POINTS, _POINTS))
    for share, scale in ((1 - FLUB_RATE, 1.0), (FLUB_RATE, FLUB_SCALE)):
        aim_sds = scale * np.exp(LOG_AIM_SDS)
        speed_sds = scale * np.exp(LOG_SPEED_SDS)
        by_aim = matrix_product(cell_shares(grid.aim_edges, np.zeros(_POINTS), aim_sds), cells)
        for table, weight in zip(rates, weights, strict=True):
            by_speed = cell_shares(grid.speed_edges, np.full(_POINTS, np.log(weight)), speed_sds)
            table += share * matrix_product(by_aim, by_speed.T)
    return list(logit(rates))


@functools.lru_cache(maxsize=32)
def tag_shares(
    position: Position, tag: Tag, meant: Shot, grid: ErrorGrid, board: Board
) -> NDArray[np.float32]:
    """Return the share of shots that earn a tag, in each cell of a grid around a shot."""
    attempts = Scene(position, Setting(board), hides=False).play_exactly(grid.shots_around(meant))
    return grid.by_cell((attempts.bits & tag.bit) != 0)


def _looked_up(table: Floats, log_aim_sd: Floats, log_speed_sd: Floats) -> Floats:
    """Return a table's value at each pair of errors, by bilinear interpolation.

    Beyond its edge it is constant.
    """
    row, down = _cell_of(log_aim_sd, LOG_AIM_SDS)
    column, across = _cell_of(log_speed_sd, LOG_SPEED_SDS)
    upper = table[row, column] * (1 - across) + table[row, column + 1] * across
    lower = table[row + 1, column] * (1 - across) + table[row + 1, column + 1] * across
    return np.asarray(upper * (1 - down) + lower * down)


def _cell_of(values: Floats, axis: Floats) -> tuple[np.ndarray, Floats]:
    """Return each value's cell on an even axis, and its share of the way through that cell."""
    steps = (values - axis[0]) / (axis[1] - axis[0])
    steps = np.minimum(np.maximum(steps, 0), len(axis) - 1.000001)  # quicker than np.clip
    cells = steps.astype(np.intp)
    return cells, steps - cells
