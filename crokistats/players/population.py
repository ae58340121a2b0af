"""The population of real players: how their errors and their choices go with their open 20s.

Its constants are fitted to real rounds by `scripts/fit_population.py`, and population.csv holds
draws from that fit's posterior. docs/players.md says what they rest on.

A typical player comes from each constant's median. Each of a player's possible hands comes from
another draw, so a constant's doubt widens the ranges.
"""

import functools
import statistics
from collections.abc import Callable
from importlib import resources
from typing import Any, NamedTuple

import numpy as np

from crokistats.engine.layout import Floats
from crokistats.game.board import Board
from crokistats.players.drill_rates import (
    LOG_AIM_SDS,
    LOG_SPEED_SDS,
    expit,
    logit,
    open_twenty_logits,
)
from crokistats.players.hands import FIRM_WEIGHT, LEAST_GROWTH, Hands
from crokistats.players.parameters import FLUB_RATE, RANGES
from crokistats.players.rates import DEFAULT_LEVEL, LEVELS

MIDDLING_TOUCH = float(logit(LEVELS[DEFAULT_LEVEL]))
# At a balance of 0, a hand has 8% of error in weight for each 1.1° in aim.
_EVEN_BALANCE = np.log(0.08 / 1.1)
# The error of setting the disc down is assumed to be this share of the error of aim.
PLACE_PER_AIM = 0.3 / 1.1
_BISECTIONS = 16


class Traits(NamedTuple):
    """What tells one player's hand from another's, on any board.

    Each is a number, or an array for many players.

    Attributes:
        touch: The log odds of an open 20.
        firm_error: The logarithm of the standard deviation of aim on a firm shot, in degrees.
        balance: The logarithm of how much more of a soft shot's error is in its weight than in
            its aim.
    """

    touch: Any
    firm_error: Any
    balance: Any


class Population(NamedTuple):
    """The constants of a population. Each is a number, or an array for many draws of them.

    Attributes:
        firm_aim_sd: A typical competitive player's standard deviation of aim on a firm shot, in
            degrees.
        firm_slope: How far the logarithm of that falls for each unit of touch.
        firm_spread: The standard deviation of that logarithm among players of one touch.
        balance: A typical competitive player's `Traits.balance`.
        balance_slope: How far that rises for each unit of touch.
        balance_spread: Its standard deviation among players of one touch.
        lapse_midpoint: The open-20 rate of those who play half of their turns only for a valid
            shot.
        lapse_slope: How far the log odds of such a turn fall for each unit of touch.
        hole_forgiveness: That of real boards. The default `Board` has its median.
        hall_spread: The standard deviation of what a hall and a day add to everyone's touch.
    """

    firm_aim_sd: Any
    firm_slope: Any
    firm_spread: Any
    balance: Any
    balance_slope: Any
    balance_spread: Any
    lapse_midpoint: Any
    lapse_slope: Any
    hole_forgiveness: Any
    hall_spread: Any

    def traits(self, touch: Any, firm_score: Any = 0.0, balance_score: Any = 0.0) -> Traits:
        """Return the traits of players with this touch.

        The scores are in standard deviations from typical.
        """
        above = touch - MIDDLING_TOUCH
        firm_error = (
            np.log(self.firm_aim_sd) - self.firm_slope * above + self.firm_spread * firm_score
        )
        balance = self.balance + self.balance_slope * above + self.balance_spread * balance_score
        return Traits(touch, firm_error, balance)

    def lapse_rate(self, touch: Any) -> Floats:
        """Return the share of turns on which players of this touch ask only for a valid shot."""
        return expit(self.lapse_slope * (logit(self.lapse_midpoint) - touch))


@functools.cache
def posterior_draws() -> Population:
    """Return the shipped draws of the population's constants, as an array of each."""
    path = resources.files("crokistats.players") / "population.csv"
    with path.open(encoding="utf-8") as file:
        return Population(*np.loadtxt(file, delimiter=",", unpack=True))


@functools.cache
def central_population() -> Population:
    """Return the median of each constant. Typical players come from it."""
    # `np.median` would import numpy.ma, which delays the app's first answer.
    return Population(*(statistics.median(draws.tolist()) for draws in posterior_draws()))


def drawn_populations(count: int, random: np.random.Generator) -> Population:
    """Return so many of the shipped draws in a random order. None repeats before all have come."""
    draws = np.array(posterior_draws())
    order = np.resize(random.permutation(draws.shape[1]), count)
    return Population(*draws[:, order])


def hands_with(traits: Traits, board: Board) -> Hands:
    """Return the hands that have these traits, and so make their touch's open 20s, on a board.

    Everyone aims a soft shot a little better than a firm one. Where the balance would not have
    that, the firm aim decides the soft one, and the rest of their misses are of weight.
    """
    touch, firm_error, balance = (
        np.ravel(trait).astype(float) for trait in np.broadcast_arrays(*traits)
    )

    def with_this_balance(log_aim_sd: Floats) -> Floats:
        return open_twenty_logits(log_aim_sd, log_aim_sd + _EVEN_BALANCE + balance, board)

    worst_soft_error = firm_error - np.log1p(LEAST_GROWTH * (FIRM_WEIGHT - 1))
    log_aim_sd = np.minimum(bisected(with_this_balance, touch, LOG_AIM_SDS), worst_soft_error)
    log_speed_sd = bisected(
        lambda tried: open_twenty_logits(log_aim_sd, tried, board), touch, LOG_SPEED_SDS
    )
    growth = np.expm1(firm_error - log_aim_sd) / (FIRM_WEIGHT - 1)
    return Hands(
        aim_sd=np.exp(log_aim_sd),
        speed_sd=np.exp(log_speed_sd),
        place_sd=PLACE_PER_AIM * np.exp(log_aim_sd),
        aim_bias=np.zeros_like(touch),
        speed_bias=np.zeros_like(touch),
        aim_growth=np.minimum(growth, RANGES["aim_growth"].high),
        flub_rate=np.full_like(touch, FLUB_RATE),
    )


def traits_of(hands: Hands, board: Board) -> Traits:
    """Return the traits of some hands on a board, ignoring their biases and their flub rates."""
    spreads = np.maximum([hands.aim_sd, hands.speed_sd, hands.firm_aim_sd], 1e-9)
    log_aim_sd, log_speed_sd, firm_error = np.log(spreads)
    touch = open_twenty_logits(log_aim_sd, log_speed_sd, board)
    balance = log_speed_sd - log_aim_sd - _EVEN_BALANCE
    return Traits(touch, firm_error, balance)


def bisected(falling: Callable[[Floats], Floats], wanted: Floats, axis: Floats) -> Floats:
    """Return where along an axis a falling function takes each wanted value, by bisection."""
    step = (axis[-1] - axis[0]) / 2
    found = np.full(len(wanted), axis[0] + step)
    for _ in range(_BISECTIONS):
        step /= 2
        found += np.where(falling(found) > wanted, step, -step)
    return found
