"""What discs are worth where they lie."""

import math

from crokistats.errors import pair
from crokistats.game.board import DEFAULT_BOARD, Board
from crokistats.game.clock import Point
from crokistats.game.position import Position, as_position

TWENTY_POINTS = 20


def ring_points(x: float, y: float, fifteen_limit: float, ten_limit: float, five_limit: float) -> int:
    """15, 10 or 5 for a resting disc, or 0 on or past the shooting line. The limits are `Board.ring_limits`.

    The engine compiles this very function, so it must stay within what numba takes.
    """
    distance = math.sqrt(x * x + y * y)
    return 5 * (int(distance < fifteen_limit) + int(distance < ten_limit) + int(distance < five_limit))


def disc_points(disc: Point, board: Board) -> int:
    """What one resting disc scores."""
    return ring_points(*disc, *board.ring_limits)


def score(
    position: Position | str, twenties: tuple[int, int] = (0, 0), *, board: Board = DEFAULT_BOARD
) -> tuple[int, int]:
    """The two totals, `(mine, theirs)`: the discs on the board plus the 20s."""
    position = as_position(position, board)
    on_board = [sum(disc_points(disc, board) for disc in discs) for discs in (position.mine, position.theirs)]
    mine, theirs = pair("twenties", twenties)
    return on_board[0] + TWENTY_POINTS * mine, on_board[1] + TWENTY_POINTS * theirs
