"""The prior: before any shot is seen, a player is taken to come from the real population.

A point is one possible player, as a standard normal number on each `Axis`. The priors of firm aim
and of balance are the population's at each rate. The others are assumed, and for 95% of players:

- The open-20 rate is from 10 to 93%, about a middle of 55%.
- A lean in aim is under three quarters of their error, and one in weight under 1.2 times it.
- The share of flubs is from 2 to 15%.
- The error from a side lane is within a factor of 1.4 of that from the middle.
- The error in matches is within a factor of 1.5 of 8% more than in drills.
"""

import functools
import math
from dataclasses import replace
from enum import IntEnum

import numpy as np

from crokistats.engine.layout import Floats
from crokistats.game.board import Board
from crokistats.players.drill_rates import expit, logit
from crokistats.players.hands import Hands
from crokistats.players.parameters import FLUB_RATE
from crokistats.players.population import (
    MIDDLING_TOUCH,
    Traits,
    central_population,
    hands_with,
    posterior_draws,
)
from crokistats.players.profile import Context


class Axis(IntEnum):
    """The columns of an array of points."""

    TOUCH = 0
    FIRM = 1
    BALANCE = 2
    AIM_LEAN = 3
    WEIGHT_LEAN = 4
    FLUBS = 5
    MATCH_FORM = 6
    LEFT_LANE = 7
    RIGHT_LANE = 8


_LANE_AXES = {"left": Axis.LEFT_LANE, "right": Axis.RIGHT_LANE}

# The touch's spread, in log odds, is wider than any field's, so that the record decides the rate.
_TOUCH_SPREAD = 1.2
# The other traits' spreads are worked out at these touches, and no touch lies beyond them.
_TOUCHES = np.linspace(-5.5, 5.5, 23)
# A lean's spread is a share of the player's own error. A line is seen, but a weight is only felt.
_AIM_LEAN_SPREAD = 0.25
_WEIGHT_LEAN_SPREAD = 0.4
_FLUBS_SPREAD = 0.6  # in the log odds of a flub
# A match and a side lane change the logarithm of the errors by this mean and these spreads.
_MATCH_COST = 0.08
_MATCH_SPREAD = 0.15
_LANE_SPREAD = 0.12


def traits_at(points: Floats) -> Traits:
    """Return the traits of the players that the rows of `points` stand for."""
    touch = MIDDLING_TOUCH + _TOUCH_SPREAD * points[:, Axis.TOUCH]
    touch = np.clip(touch, _TOUCHES[0], _TOUCHES[-1])
    typical = central_population().traits(touch)
    firm_spreads, balance_spreads = _trait_spreads()
    firm_spread = np.interp(touch, _TOUCHES, firm_spreads)
    balance_spread = np.interp(touch, _TOUCHES, balance_spreads)
    firm_error = typical.firm_error + firm_spread * points[:, Axis.FIRM]
    balance = typical.balance + balance_spread * points[:, Axis.BALANCE]
    return Traits(touch, firm_error, balance)


@functools.cache
def _trait_spreads() -> tuple[Floats, Floats]:
    """Return the standard deviations of firm error and of balance at each of `_TOUCHES`.

    They take in how players differ, and the uncertainty of the population's regression lines.
    """
    draws = posterior_draws()
    lines = draws.traits(_TOUCHES[:, None])
    firm = np.sqrt(lines.firm_error.var(axis=1) + np.mean(draws.firm_spread**2))
    balance = np.sqrt(lines.balance.var(axis=1) + np.mean(draws.balance_spread**2))
    return firm, balance


def hands_at(
    points: Floats, board: Board, lane: str = "middle", context: Context = Context.DRILL
) -> Hands:
    """Return the players that the rows of `points` stand for, in that lane and context."""
    hands = hands_with(traits_at(points), board)
    weight_lean = hands.speed_sd * _WEIGHT_LEAN_SPREAD * _long_tailed(points[:, Axis.WEIGHT_LEAN])
    leaning = replace(
        hands,
        aim_bias=hands.aim_sd * _AIM_LEAN_SPREAD * _long_tailed(points[:, Axis.AIM_LEAN]),
        speed_bias=np.expm1(np.clip(weight_lean, -1, 1)),
        flub_rate=expit(logit(FLUB_RATE) + _FLUBS_SPREAD * points[:, Axis.FLUBS]),
    )
    return leaning.scaled(error_factors(points, lane, context))


def error_factors(points: Floats, lane: str, context: Context) -> Floats:
    """Return each point's errors in a lane and context, over those of a drill from the middle."""
    worse = np.zeros(len(points))
    if context == Context.MATCH:
        worse += _MATCH_COST + _MATCH_SPREAD * _long_tailed(points[:, Axis.MATCH_FORM])
    if lane in _LANE_AXES:
        worse += _LANE_SPREAD * _long_tailed(points[:, _LANE_AXES[lane]])
    return np.exp(np.clip(worse, -3, 3))


def kl_divergence(values: Floats, before: Floats | None = None) -> float:
    """Return the Kullback-Leibler divergence of posterior draws from their prior, in nats.

    It says how far the data moved and narrowed a quantity. Both distributions are taken as normal.
    `before` holds draws from the prior, which by default is a standard normal.
    """
    middle = 0.0 if before is None else float(before.mean())
    spread = 1.0 if before is None else float(before.std())
    shift = (float(values.mean()) - middle) / spread
    width = max(float(values.std()) / spread, 1e-9)
    return (shift**2 + width**2 - 1) / 2 - math.log(width)


def _long_tailed(normal: Floats) -> Floats:
    """Return standard normal values with their tails stretched by a sinh transform.

    Most players are near the middle, but the data must be able to show one who is far from it.
    """
    stretched: Floats = np.sinh(0.8 * normal) / 0.8
    return stretched
