"""The zone of the board in which each of some discs lies."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from crokistats.frames import zone_category
from crokistats.game.board import DEFAULT_BOARD, BoardLike, as_board
from crokistats.rows import numeric_columns


def zone(x: ArrayLike, y: ArrayLike, *, board: BoardLike = DEFAULT_BOARD) -> Any:
    """Return the zone of each disc, such as "near 15" or "left 10", as an ordered category.

    The first of the 13 zones is "hanger", for a disc that overhangs the hole. Then come the 15, the
    10 and the 5, each as near, left, right and far, which are the quadrants from the shooter's
    seat. A disc is in the ring that it scores. The zone is missing for NaN, and for a disc that
    touches the shooting line or is beyond it.

    A Series gives a Series with its index, a list or an array gives a Categorical, and two numbers
    give one name.

    Args:
        x, y: The discs' centres in mm. The hole is the origin, and the shooter sits at -y.
        board: A Board, "tournament", "slow" or the path of a saved board.

    Example:
        >>> cs.zone(0, -60)
        'near 15'
        >>> list(cs.zone([-150, 0, 0], [0, 250, 400]))
        ['left 10', 'far 5', nan]
    """
    across, up = numeric_columns(x=x, y=y)
    zones = zone_category(across, up, as_board(board))
    for given in (x, y):
        if isinstance(given, pd.Series):
            return pd.Series(zones, index=given.index, name="zone")
    return zones[0] if np.ndim(x) == np.ndim(y) == 0 else zones
