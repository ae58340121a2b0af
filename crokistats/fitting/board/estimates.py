"""Estimates of a board's constants from timed slides, and from runs off a ramp.

A slide of d mm takes √(2d / deceleration) seconds, so its distance goes as its speed squared.
"""

import math

import numpy as np
import pandas as pd

from crokistats.analysis.statistics.special import student_t
from crokistats.engine.layout import Floats
from crokistats.fitting.board.constants import Interval
from crokistats.game.board import GRAVITY

# Assumed standard deviations of a time, in seconds. A scatter is the prior for one row's own error,
# which more rows overrule. A lag is an error that all the rows share, such as always stopping the
# watch late, so that no number of like rows averages it out.
STOPWATCH_SCATTER = 0.1
STOPWATCH_LAG = 0.03
VIDEO_SCATTER = 0.015
VIDEO_LAG = 0.02

RAMP_SCATTER = 0.04  # as a share of the free run
BOUNCE_ERROR = 0.008  # in a restitution, from hits a little off centre and from reading the tape

_PRIOR_ROWS = 3  # an assumed scatter counts as this many rows
_OUTLIER_SDS = 4.0
_SD_PER_MAD = 1.4826  # a normal's standard deviation over its median absolute deviation
_MOST_LOG_MARGIN = 5


def friction(slides: pd.DataFrame, times_as_many: float = 1) -> Interval:
    """Return the coefficient of friction that timed slides give, with its interval.

    Times are fitted as pace × √distance + lag, since averaging each slide's own friction would give
    too much. Filmed and stopwatch rows are fitted apart, and pooled by inverse variance.
    `times_as_many` gives the interval to be expected from that many times as many such rows.
    """
    information = 0.0
    weighted_paces = 0.0
    degrees_of_freedom = 0.0
    for is_filmed, rows in slides.groupby(slides["fps"].notna()):
        pace, variance = _pace(rows, VIDEO_LAG if is_filmed else STOPWATCH_LAG, times_as_many)
        information += 1 / variance
        weighted_paces += pace / variance
        degrees_of_freedom += times_as_many * len(rows) - 1
    pace = weighted_paces / information
    # Friction goes as 1 / pace², so its relative error is twice that of the pace.
    log_margin = shrunk_t(degrees_of_freedom) * 2 / (pace * math.sqrt(information))
    return Interval.scaled_around(2 / (GRAVITY * pace**2), min(log_margin, _MOST_LOG_MARGIN))


def _pace(slides: pd.DataFrame, lag_sd: float, times_as_many: float) -> tuple[float, float]:
    """Return the slope of time on √distance, and its variance. The intercept has a normal prior."""
    times = slides["seconds"].to_numpy()
    design = np.column_stack([np.sqrt(slides["distance"].to_numpy()), np.ones(len(slides))])
    assumed_scatter = float(_timing_scatter(slides).mean())
    scatter = assumed_scatter
    for _ in range(3):  # the scatter and the line each depend on the other
        weight = times_as_many / scatter**2
        covariance = np.linalg.inv(weight * design.T @ design + np.diag([0, lag_sd**-2]))
        line = covariance @ design.T @ times * weight
        scatter = shrunk_scatter(times - design @ line, assumed_scatter)
    return line[0], covariance[0, 0]


def restitution(
    free_runs: Floats, hits: pd.DataFrame, on_peg: bool, times_as_many: float = 1
) -> Interval:
    """Return the coefficient of restitution e of a peg or a disc, with its interval.

    At a hit, a disc has the mean of the `free_runs`, less the gap, left to run. That is compared
    with the slide that comes of the hit: a peg sends back e of the speed, and a disc that is hit
    full takes (1 + e) / 2 of it. `times_as_many` is as in `friction`.
    """
    free_run = free_runs.mean()
    left_to_run = free_run - hits["gap"].to_numpy()
    after_hit = hits["distance"].to_numpy()
    distance_ratio = after_hit.sum() / left_to_run.sum()
    speed_ratio = math.sqrt(distance_ratio)

    # One ramp launches both kinds of run, so their residuals are pooled, in mm of a free run.
    residuals = np.append(free_runs - free_run, after_hit / distance_ratio - left_to_run)
    scatter = shrunk_scatter(residuals, RAMP_SCATTER * free_run, parameters=2)
    standard_error = scatter * math.sqrt((1 / len(free_runs) + 1 / len(hits)) / times_as_many)
    speed_ratio_sd = speed_ratio * standard_error / left_to_run.mean() / 2

    value = speed_ratio if on_peg else 2 * speed_ratio - 1
    sd = speed_ratio_sd if on_peg else 2 * speed_ratio_sd
    margin = shrunk_t(times_as_many * len(residuals) - 2) * math.hypot(sd, BOUNCE_ERROR)
    return Interval.around(value, margin)


def outlying_slides(slides: pd.DataFrame) -> "pd.Series[float]":
    """Return the expected seconds of each slide whose time is an outlier, indexed by its row."""
    roots = slides["distance"] ** 0.5
    expected = (slides["seconds"] / roots).median() * roots
    return _outliers(slides["seconds"], expected, np.hypot(_timing_scatter(slides), STOPWATCH_LAG))


def outlying_runs(runs: pd.DataFrame, free_run: float) -> "pd.Series[float]":
    """Return the expected mm of each outlier among one test's runs, indexed by its row.

    `free_run` is about how far the ramp sends a disc unhindered.
    """
    left_to_run = free_run - runs["gap"].fillna(0)
    ratio = (runs["distance"] / left_to_run).median()
    return _outliers(runs["distance"], ratio * left_to_run, RAMP_SCATTER * free_run * ratio)


def _outliers(
    seen: "pd.Series[float]", expected: "pd.Series[float]", least_sd: Floats | float
) -> "pd.Series[float]":
    """Return the `expected` values of the rows that are more than `_OUTLIER_SDS` from them.

    The standard deviation is estimated from the median absolute error. With only two rows there is
    no outlier, since either could be the wrong one.
    """
    if len(seen) <= 2:
        return expected.iloc[:0]
    errors = (seen - expected).abs()
    sds = np.maximum(_SD_PER_MAD * errors.median(), least_sd)
    return expected[errors > _OUTLIER_SDS * sds]


def _timing_scatter(slides: pd.DataFrame) -> Floats:
    """Return the assumed standard deviation of each slide's time, in seconds.

    For a filmed slide it includes the frame's length, because each end falls anywhere in its frame.
    """
    frame_seconds = 1 / slides["fps"].to_numpy(float)
    if_filmed = np.hypot(VIDEO_SCATTER, frame_seconds / math.sqrt(6))
    return np.where(np.isnan(if_filmed), STOPWATCH_SCATTER, if_filmed)


def shrunk_scatter(residuals: Floats, assumed: float, parameters: int = 1) -> float:
    """Return the standard deviation of a fit's residuals, shrunk towards the `assumed` one."""
    sum_of_squares = residuals @ residuals + _PRIOR_ROWS * assumed**2
    return math.sqrt(sum_of_squares / (len(residuals) - parameters + _PRIOR_ROWS))


def shrunk_t(degrees_of_freedom: float) -> float:
    """Return Student's t for a 95% interval from a `shrunk_scatter`, whose prior adds freedom."""
    return student_t(degrees_of_freedom + _PRIOR_ROWS)
