"""What is assumed of a player before any shot is seen.

A point is one possible player, as standard normal numbers. docs/fitting.md gives the prior in players' units.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from crokistats.engine.layout import Floats
from crokistats.game.board import Board
from crokistats.players.player import DEFAULT_LEVEL, RANGES, TYPICAL, Player

SIZE, BALANCE, AIM_LEAN, WEIGHT_LEAN, GROWTH, FLUBS, MATCH_FORM, LEFT_LANE, RIGHT_LANE = range(9)
DIMENSIONS = 9
_LANE_AXES = {"left": LEFT_LANE, "right": RIGHT_LANE}

_SIZE_SPREAD = 0.55  # of the logarithm of the error, about that of a competitive player on the same board
_BALANCE_SPREAD = 0.6  # of the logarithm of aim's error over weight's
_LEAN_SPREAD = 0.25  # of the error of a typical player of that size
_GROWTH_SPREAD, _FLUBS_SPREAD = 0.8, 0.6
_MATCH_COST, _MATCH_SPREAD, _LANE_SPREAD = 0.08, 0.15, 0.12  # of the logarithm of the error
_FIELDS = ("aim_sd", "speed_sd", "place_sd", "aim_bias", "speed_bias", "aim_growth", "flub_rate")


@dataclass(frozen=True)
class PlayerDraws:
    """Many possible players at once: each field of `Player` that is fitted, as an array."""

    aim_sd: Floats
    speed_sd: Floats
    place_sd: Floats
    aim_bias: Floats
    speed_bias: Floats
    aim_growth: Floats
    flub_rate: Floats

    @classmethod
    def of(cls, player: Player) -> "PlayerDraws":
        """Return one known player, as a single draw."""
        return cls(**{name: np.array([getattr(player, name)]) for name in _FIELDS})

    def player(self, index: int) -> Player:
        """Return the player at `index`, with each field rounded and clipped to its allowed range."""
        return Player(**{name: _allowed(name, getattr(self, name)[index]) for name in _FIELDS})

    def scaled(self, factor: Floats) -> "PlayerDraws":
        """Return these players with their spreads of aim, speed and place times `factor`. Biases are unchanged."""
        return replace(
            self, aim_sd=factor * self.aim_sd, speed_sd=factor * self.speed_sd, place_sd=factor * self.place_sd
        )


def hands_at(points: Floats, board: Board, lane: str = "middle", context: str = "drill") -> PlayerDraws:
    """Return the players that the rows of `points` stand for, as they shoot from that lane in that context."""
    size = Player.level(DEFAULT_LEVEL, board=board).aim_sd / TYPICAL.aim_sd * np.exp(_SIZE_SPREAD * points[:, SIZE])
    tilt = np.exp(_BALANCE_SPREAD * points[:, BALANCE] / 2)
    flub_odds = TYPICAL.flub_rate / (1 - TYPICAL.flub_rate) * np.exp(_FLUBS_SPREAD * points[:, FLUBS])
    hands = PlayerDraws(
        aim_sd=TYPICAL.aim_sd * size * tilt,
        speed_sd=TYPICAL.speed_sd * size / tilt,
        place_sd=TYPICAL.place_sd * size,
        aim_bias=TYPICAL.aim_sd * size * _LEAN_SPREAD * _long_tailed(points[:, AIM_LEAN]),
        speed_bias=np.expm1(
            np.clip(TYPICAL.speed_sd * size * _LEAN_SPREAD * _long_tailed(points[:, WEIGHT_LEAN]), -1, 1)
        ),
        aim_growth=TYPICAL.aim_growth * np.exp(_GROWTH_SPREAD * points[:, GROWTH]),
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


def _allowed(name: str, value: float) -> float:
    """Return a value clipped to the range of the `Player` field `name`, and rounded to five decimals."""
    low, high, _ = RANGES[name]
    return round(min(max(float(value), low), high), 5)
