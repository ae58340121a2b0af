"""The three lanes between the pegs, through which the hole can be seen."""

import math

from crokistats.game.board import Board
from crokistats.game.sight import sight

LANES = {"left": -41.0, "middle": 0.0, "right": 41.0}  # a place well inside each


def lane_at(place: float, board: Board) -> str | None:
    """The lane that a straight shot at the hole takes from this place; None if a peg is in the way."""
    reach = board.disc_radius + board.peg_radius
    if min(sight(peg, place, 0, board).touched_after(reach) for peg in board.pegs) < board.shooting_radius:
        return None
    return min(LANES, key=lambda lane: math.fabs(LANES[lane] - place))
