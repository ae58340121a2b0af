"""The drill that would teach a fit the most."""

import numpy as np

from crokistats.engine.layout import Floats
from crokistats.fitting.drills import WAYS, open_twenty_drill, stop_drill, takeout_drill
from crokistats.fitting.posterior import Posterior
from crokistats.game.position import Position

SHOTS = 50
FAR_TAKEOUT = "far-takeout"
DRILLS = {
    "open 20": f"Shoot {SHOTS} open 20s from the middle, and tally each miss as short, long, left or right.",
    "stop": f"Slide {SHOTS} discs to stop on the near 15 line, and tally each miss as short or long.",
    "takeout": f"Put their disc straight across, in the middle of the far 5, and try {SHOTS} takeouts. "
    f"Write the position as {FAR_TAKEOUT}.",
}


def next_drill(posterior: Posterior) -> str:
    """A key of `DRILLS`: the one on whose results the possible players disagree most."""
    board, hands = posterior.board, posterior.hands
    across = Position(theirs=[(0, (board.ten_radius + board.shooting_radius) / 2)])
    takeouts = takeout_drill(across, 0.0, board).rate(hands)
    results = (
        _by_way(open_twenty_drill("middle", board).chances(hands)),
        _by_way(stop_drill(board).chances(hands)),
        np.column_stack([takeouts, 1 - takeouts]),
    )
    return list(DRILLS)[int(np.argmax([_expected_information(chances) for chances in results]))]


def _by_way(chances: Floats) -> Floats:
    return np.column_stack([chances[:, 0], chances[:, 1:].reshape(len(chances), -1, len(WAYS)).sum(axis=1)])


def _expected_information(chances: Floats) -> float:
    """The information that the counts are expected to give, were they normal. The root makes their noise even."""
    spread = np.cov(2 * np.sqrt(chances.clip(0)).T)
    return float(np.linalg.slogdet(np.eye(len(spread)) + SHOTS * spread)[1]) / 2
