"""What is assumed of a player before any shot is seen.

A point is one possible player, as standard normal numbers. docs/fitting.md gives the prior in players' units.
"""

import math

import numpy as np

from crokistats.engine.layout import Floats
from crokistats.game.board import Board
from crokistats.players.hands import Hands
from crokistats.players.player import DEFAULT_LEVEL, Player

SIZE, BALANCE, AIM_LEAN, WEIGHT_LEAN, GROWTH, FLUBS, MATCH_FORM, LEFT_LANE, RIGHT_LANE = range(9)
DIMENSIONS = 9
_LANE_AXES = {"left": LEFT_LANE, "right": RIGHT_LANE}

_SIZE_SPREAD = 0.55  # of the logarithm of the error, about that of a competitive player on the same board
_BALANCE_SPREAD = 0.6  # of the logarithm of aim's error over weight's
_LEAN_SPREAD = 0.25  # of the error of a typical player of that size
_GROWTH_SPREAD, _FLUBS_SPREAD = 0.8, 0.6
_MATCH_COST, _MATCH_SPREAD, _LANE_SPREAD = 0.08, 0.15, 0.12  # of the logarithm of the error


def hands_at(points: Floats, board: Board, lane: str = "middle", context: str = "drill") -> Hands:
    """Return the players that the rows of `points` stand for, as they shoot from that lane in that context."""
    typical = Player.level(DEFAULT_LEVEL, board=board)
    size = np.exp(_SIZE_SPREAD * points[:, SIZE])
    tilt = np.exp(_BALANCE_SPREAD * points[:, BALANCE] / 2)
    flub_odds = typical.flub_rate / (1 - typical.flub_rate) * np.exp(_FLUBS_SPREAD * points[:, FLUBS])
    hands = Hands(
        aim_sd=typical.aim_sd * size * tilt,
        speed_sd=typical.speed_sd * size / tilt,
        place_sd=typical.place_sd * size,
        aim_bias=typical.aim_sd * size * _LEAN_SPREAD * _long_tailed(points[:, AIM_LEAN]),
        speed_bias=np.expm1(
            np.clip(typical.speed_sd * size * _LEAN_SPREAD * _long_tailed(points[:, WEIGHT_LEAN]), -1, 1)
        ),
        aim_growth=typical.aim_growth * np.exp(_GROWTH_SPREAD * points[:, GROWTH]),
        flub_rate=flub_odds / (1 + flub_odds),
    )
    worse = np.zeros(len(points))
    if context == "match":
        worse += _MATCH_COST + _MATCH_SPREAD * _long_tailed(points[:, MATCH_FORM])
    if lane in _LANE_AXES:
        worse += _LANE_SPREAD * _long_tailed(points[:, _LANE_AXES[lane]])
    return hands.scaled(np.exp(np.clip(worse, -3, 3)))


def kl_divergence(values: Floats, before: Floats | None = None) -> float:
    """Return the KL divergence of a quantity's posterior draws from its prior, in nats, taking both as normal.

    It says how far the data moved and narrowed the quantity. `before` holds draws from the prior, which by default is a
    standard normal.
    """
    middle, spread = (0.0, 1.0) if before is None else (float(before.mean()), float(before.std()))
    shift, width = (float(values.mean()) - middle) / spread, max(float(values.std()) / spread, 1e-9)
    return (shift**2 + width**2 - 1) / 2 - math.log(width)


def _long_tailed(normal: Floats) -> Floats:
    """Return standard normal values with their tails stretched by a sinh transform.

    Most players are near the middle, but the data must be able to show one who is far from it.
    """
    stretched: Floats = np.sinh(0.8 * normal) / 0.8
    return stretched
