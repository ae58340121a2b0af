"""A board's constants from measurements. A slide of d mm takes √(2d / deceleration), so d goes as speed squared."""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from crokistats.engine.layout import Floats
from crokistats.game.board import GRAVITY

# Assumed standard deviations. A scatter is where a few rows start from, and more rows overrule it. A lag is an error
# that all the rows share, such as always stopping the watch late: no number of like rows averages it out.
STOPWATCH_SCATTER, STOPWATCH_LAG = 0.1, 0.03  # s
VIDEO_SCATTER, VIDEO_LAG = 0.015, 0.02  # s; a frame's length adds to the scatter
RAMP_SCATTER = 0.04  # a share of the free run
BOUNCE_ERROR = 0.008  # in a restitution, from hits a little off centre and from reading the tape
_ASSUMED_ROWS = 3  # an assumed scatter counts as this many rows
_STRAY = 4.0  # standard deviations
_MAD = 1.4826  # turns a median deviation into a standard one


class Measured(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2


def friction(slides: pd.DataFrame, times_as_many: float = 1) -> Measured:
    """Times are fitted as pace × √distance + lag. Averaging each slide's own friction would give too much.

    `times_as_many` gives the interval to be expected from more such rows.
    """
    information = weighted = freedom = 0.0
    for filmed, rows in slides.groupby(slides["fps"].notna()):
        roots, times = np.sqrt(rows["distance"].to_numpy()), rows["seconds"].to_numpy()
        design, lag = np.column_stack([roots, np.ones(len(rows))]), VIDEO_LAG if filmed else STOPWATCH_LAG
        scatter = float(_timing_scatter(rows).mean())
        for _ in range(3):  # the scatter and the line each depend on the other
            weight = times_as_many / scatter**2
            covariance = np.linalg.inv(weight * design.T @ design + np.diag([0, lag**-2]))
            line = covariance @ design.T @ times * weight
            scatter = _scatter(times - design @ line, float(_timing_scatter(rows).mean()))
        information += 1 / covariance[0, 0]
        weighted += line[0] / covariance[0, 0]
        freedom += times_as_many * len(rows) - 1
    pace = weighted / information
    value, margin = 2 / (GRAVITY * pace**2), _student(freedom) * 2 / (pace * math.sqrt(information))
    return Measured(value, value * math.exp(-min(margin, 5)), value * math.exp(min(margin, 5)))


def restitution(free: Floats, hits: pd.DataFrame, on_peg: bool, times_as_many: float = 1) -> Measured:
    """The slide that a disc had left in it, `free` less the gap, against the slide that came of the hit.

    A peg sends back e of the speed, and a disc hit full takes (1 + e) / 2 of it.
    """
    left, after = free.mean() - hits["gap"].to_numpy(), hits["distance"].to_numpy()
    share, assumed = after.sum() / left.sum(), RAMP_SCATTER * free.mean()
    # One ramp launches both, so their scatters are pooled, in mm of a free run.
    strays = np.append(free - free.mean(), after / share - left)
    scatter = _scatter(strays, assumed, fitted=2)
    doubt = scatter * math.sqrt((1 / len(free) + 1 / len(hits)) / times_as_many) / left.mean() / 2
    speed = math.sqrt(share)
    value, sd = (speed, speed * doubt) if on_peg else (2 * speed - 1, 2 * speed * doubt)
    margin = _student(times_as_many * len(strays) - 2) * math.hypot(sd, BOUNCE_ERROR)
    return Measured(value, value - margin, value + margin)


def stray_slides(slides: pd.DataFrame) -> "pd.Series[float]":
    """For the slides whose time is far from the others', the time to be expected."""
    roots = slides["distance"] ** 0.5
    expected = (slides["seconds"] / roots).median() * roots
    return _strays(slides["seconds"], expected, np.hypot(_timing_scatter(slides), STOPWATCH_LAG))


def stray_runs(runs: pd.DataFrame, free: float) -> "pd.Series[float]":
    """Likewise for one test's distances from the ramp, whose free run is about `free`."""
    left = free - runs["gap"].fillna(0)
    share = (runs["distance"] / left).median()
    return _strays(runs["distance"], share * left, RAMP_SCATTER * free * share)


def _strays(seen: "pd.Series[float]", expected: "pd.Series[float]", assumed: Floats | float) -> "pd.Series[float]":
    """Of two rows, nothing tells which is the wrong one."""
    errors = (seen - expected).abs()
    return expected[(errors > _STRAY * np.maximum(_MAD * errors.median(), assumed)) & (len(seen) > 2)]


def _timing_scatter(slides: pd.DataFrame) -> Floats:
    """Each end of a filmed slide falls anywhere in its frame."""
    filmed = np.hypot(VIDEO_SCATTER, 1 / slides["fps"].to_numpy(float) / math.sqrt(6))
    return np.where(np.isnan(filmed), STOPWATCH_SCATTER, filmed)


def _scatter(errors: Floats, assumed: float, fitted: int = 1) -> float:
    return math.sqrt((errors @ errors + _ASSUMED_ROWS * assumed**2) / (len(errors) - fitted + _ASSUMED_ROWS))


def _student(freedom: float) -> float:
    return float(stdtrit(freedom + _ASSUMED_ROWS, 0.975))
