"""The stages in which self-play narrows its shortlist, and the two ways in which it tunes a shot.

A careful player climbs. Each try is the shot plus an error, so the way in which the scores go with
the errors is the slope of the shot's worth, as in natural evolution strategies (Wierstra and
others, 2014). The tries that rank a shot so also improve it, at no further cost. A player of the
`usual` style only tries a few variants, which is how the population was fitted.
"""

import math
from typing import NamedTuple

import numpy as np

from crokistats.engine.draws import fill_errors, uniform
from crokistats.engine.jit.compiling import inlined
from crokistats.engine.kernel import AIM, PLACE, SPEED, compiled_aim_sd_factor
from crokistats.engine.layout import Floats, Hand, Setup
from crokistats.strategy.self_play.shortlist import SETTLED, TOTAL, Shortlist

# A very steady hand's own errors would show no slope, so it explores with at least these.
_LEAST_AIM_SD = 0.3  # degrees
_LEAST_SPEED_SD = 0.08
_LARGEST_ERROR = 2.0  # in standard deviations, so that one flub does not set the slope
_SPEED_STEP = 2.0  # Worth changes more slowly with speed than with aim, so it steps further.
_CORRELATION_STEPS = 32


class Stage(NamedTuple):
    """One stage of successive halving.

    Attributes:
        draws: How many times each shot is tried.
        survivors: How many of the shots then go on.
        step: How far each shot then climbs, in the player's errors, if the slope is steepest.
        memory: The share of each shot's total that is kept from the stages before.
        blur: The share of the least errors for exploring that the tries have.
        pairs: How many mirrored pairs of variants of each shot are added before the stage.
        reach: How far those variants stray, where 1 is about the player's usual error.
    """

    draws: int
    survivors: int
    step: float = 0.0
    memory: float = 1.0
    blur: float = 0.0
    pairs: int = 0
    reach: float = 0.0


_CAREFUL = (
    Stage(draws=3, survivors=14),
    Stage(draws=10, survivors=7, step=1.0, blur=1.0),
    Stage(draws=14, survivors=4, step=1.0, memory=0.3, blur=1.0),
    Stage(draws=18, survivors=3, step=1.0, memory=0.3, blur=0.7),
    Stage(draws=22, survivors=2, step=0.8, memory=0.3, blur=0.4),
    Stage(draws=32, survivors=1, step=0.5, memory=0.3),
)
_HASTY = (
    Stage(draws=2, survivors=8),
    Stage(draws=8, survivors=4, step=1.0, blur=1.0),
    Stage(draws=12, survivors=2, step=1.0, memory=0.4, blur=0.7),
    Stage(draws=16, survivors=1, step=0.7, memory=0.5),
)
_USUAL = (
    Stage(draws=2, survivors=16),
    Stage(draws=3, survivors=8),
    Stage(draws=6, survivors=4),
    Stage(draws=8, survivors=3, memory=0.0, pairs=1, reach=1.1),
    Stage(draws=12, survivors=2, memory=0.0, pairs=1, reach=0.6),
    Stage(draws=20, survivors=1),
)

# Compiled code takes all the stages as one tuple, and each schedule as a start and a stop in it.
STAGES = (*_CAREFUL, *_HASTY, *_USUAL)
CAREFUL = (0, len(_CAREFUL))
HASTY = (CAREFUL[1], CAREFUL[1] + len(_HASTY))
USUAL = (HASTY[1], len(STAGES))


@inlined
def draw_stage_errors(
    hand: Hand, stage: Stage, key: np.uint64, first: int, errors: Floats
) -> tuple[float, float]:
    """Fill in the errors of a stage's tries, and return their spreads of aim and of speed."""
    own = hand.aim_sd, hand.speed_sd
    hand.aim_sd = max(hand.aim_sd, stage.blur * _LEAST_AIM_SD)
    hand.speed_sd = max(hand.speed_sd, stage.blur * _LEAST_SPEED_SD)
    fill_errors(hand, key, first, True, errors)
    spreads = hand.aim_sd, hand.speed_sd
    hand.aim_sd, hand.speed_sd = own
    return spreads


@inlined
def climb(
    setup: Setup,
    hand: Hand,
    shot: Floats,
    step: float,
    spreads: tuple[float, float],
    errors: Floats,
    scores: Floats,
) -> None:
    """Move a shot towards the errors with which its tries scored best."""
    aim_sd, speed_sd = spreads
    count = len(errors)
    mean = 0.0
    for draw in range(count):
        mean += scores[draw] / count
    squares = with_aim = with_speed = 0.0
    for draw in range(count):
        excess = scores[draw] - mean
        squares += excess * excess
        with_aim += excess * _standardised(errors[draw, AIM], aim_sd)
        with_speed += excess * _standardised(errors[draw, SPEED] - 1, speed_sd)
    if squares < 1e-12:
        return
    # Divided so, each sum is the correlation of the scores with that error.
    scale = 1 / math.sqrt(squares * count)
    growth = compiled_aim_sd_factor(hand.aim_growth, shot[SPEED], setup.gentle_speed)
    shot[AIM] += step * _rounded(scale * with_aim) * growth * aim_sd
    shot[SPEED] *= math.exp(step * _rounded(scale * with_speed) * _SPEED_STEP * speed_sd)


@inlined
def _rounded(correlation: float) -> float:
    """Return a correlation in whole steps, so that a last digit does not grow into another shot."""
    return math.floor(_CORRELATION_STEPS * correlation + 0.5) / _CORRELATION_STEPS


@inlined
def _standardised(error: float, spread: float) -> float:
    return min(max(error / max(spread, 1e-9), -_LARGEST_ERROR), _LARGEST_ERROR)


@inlined
def vary(hand: Hand, shortlist: Shortlist, stage: Stage, key: np.uint64) -> None:
    """Add variants on opposite sides of each shot that is not settled."""
    shots = shortlist.shots
    aim_step = 0.8 * (hand.aim_sd + 0.2)
    speed_step = min(hand.speed_sd + 0.05, 0.25)
    for leader in range(shortlist.count):
        if shots[leader, SETTLED]:
            continue
        for _ in range(stage.pairs):
            aim_draw = uniform(key, shortlist.count, AIM, quasi=True)
            speed_draw = uniform(key, shortlist.count, SPEED, quasi=True)
            aim_change = stage.reach * aim_step * (2 * aim_draw - 1)
            log_speed_change = stage.reach * speed_step * (2 * speed_draw - 1)
            for sign in (1, -1):
                row = shortlist.count
                shots[row, PLACE] = shots[leader, PLACE]
                shots[row, TOTAL] = 0.0
                shots[row, SETTLED] = 0.0
                shots[row, AIM] = shots[leader, AIM] + sign * aim_change
                shots[row, SPEED] = shots[leader, SPEED] * math.exp(sign * log_speed_change)
                shortlist.count += 1
