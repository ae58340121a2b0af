"""Weight: how hard a shot is, as a multiple of an open 20 on the same board."""

import math

from crokistats.game.board import SLOW_BOARD, Board

GENTLE_WEIGHT = 1.0337  # the aim's error grows only above this; 0.9 m/s on the slow board, as stored players mean it
HARDEST_WEIGHT = 5.74  # that a search considers; 5 m/s on the slow board

# The best open 20 reaches the hole with speed to spare against falling short, but slowly enough to drop off centre.
# That speed grows as this power of the friction. docs/model.md says how closely.
_SLOW_ARRIVAL, _ARRIVAL_POWER = 400.0, 0.25


def arrival_speed(board: Board) -> float:
    """Return the speed in mm/s at which an ordinary open 20 reaches the hole."""
    return float(_SLOW_ARRIVAL * (board.friction / SLOW_BOARD.friction) ** _ARRIVAL_POWER)


def open_twenty_speed(board: Board) -> float:
    """Return the speed in m/s at which an ordinary open 20 leaves the line. It is a weight of 1."""
    return math.sqrt(2 * board.deceleration * board.shooting_radius + arrival_speed(board) ** 2) / 1000


def gentle_speed(board: Board) -> float:
    """Return the speed in m/s above which a player's aim gets worse."""
    return GENTLE_WEIGHT * open_twenty_speed(board)
