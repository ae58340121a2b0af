"""How fast a film's discs slow down, which gives the board's friction."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from crokistats.analysis.statistics.special import student_t
from crokistats.camera.film.straight_runs import StraightRun
from crokistats.camera.geometry import Array
from crokistats.camera.view import SHOOTING_RADIUS
from crokistats.game.board import DEFAULT_BOARD, GRAVITY

FEWEST_POINTS = 5  # of a run to which a parabola is fitted
# The least standard deviation of a point along its run, in mm: for one run, and for many pooled.
LEAST_POINT_SD = 0.25
_LEAST_POOLED_POINT_SD = 0.05

# The prior on how much one run's deceleration differs from another's, as a share. It counts as
# only a fraction of a run, because boards differ widely in how even they are.
_BETWEEN_RUNS_SD = 0.08
_PRIOR_RUNS = 0.2
_SYSTEMATIC_SD = 0.002  # as a share, from the scale and the lens; no number of runs removes it
_OUTLIER_SDS = 4.0

# Priors on two nuisances: the lens's uncorrected stretch at the shooting line, as a share, and how
# far the hole lies below that line on a dished board, in mm.
_DISTORTION_SD = 0.005
_DISH_SD = 1.0
# A dish is fitted only if enough of the runs lead outwards. A run does if its middle is so many mm
# past its nearest point to the hole.
_OUTWARD = 60.0
_LEAST_OUTWARD_SHARE = 0.15


class Deceleration(NamedTuple):
    """How fast discs slow down.

    Attributes:
        deceleration: The estimate, in mm/s².
        margin: Half the width of its 95% interval, as a share of it.
        run_count: The number of straight runs that it rests on.
    """

    deceleration: float
    margin: float
    run_count: int


class ParabolaFit(NamedTuple):
    """The least-squares fit of s = s₀ + ut − at²/2 to one run.

    Attributes:
        deceleration: The estimate of a.
        unit_variance: Its variance, if each point had an error of 1 mm.
        point_variance: The variance of the points about the parabola.
    """

    deceleration: float
    unit_variance: float
    point_variance: float


def fit_parabola(times: Array, distances: Array) -> ParabolaFit:
    """Return the uniform deceleration that best fits the distances at these times."""
    elapsed = times - times.mean()
    design = np.column_stack([-(elapsed**2) / 2, elapsed, np.ones(len(elapsed))])
    inverse = np.linalg.pinv(design)
    coefficients = inverse @ distances
    residuals = distances - design @ coefficients
    return ParabolaFit(
        deceleration=float(coefficients[0]),
        unit_variance=float(inverse[0] @ inverse[0]),
        point_variance=float(residuals @ residuals) / (len(times) - 3),
    )


def own_deceleration(run: StraightRun) -> float | None:
    """Return one run's deceleration, if it shows that better than the film as a whole does."""
    if len(run.times) < 3 * FEWEST_POINTS:
        return None
    fit = fit_parabola(run.times, run.distances)
    standard_error = math.sqrt(fit.unit_variance * (fit.point_variance + LEAST_POINT_SD**2))
    is_precise = standard_error < _BETWEEN_RUNS_SD / 2 * fit.deceleration
    return fit.deceleration if is_precise else None


def fit_deceleration(runs: Sequence[StraightRun], clock_error: float) -> Deceleration | None:
    """Return the deceleration that the runs share, or None if they are too few or too short.

    It is a random-effects meta-regression of each run's own estimate. Two nuisances make a disc
    slow less on its way in than on its way out, and are fitted beside it: what is left of the
    lens's distortion, and a dished board. `clock_error` is the relative standard error of time.
    """
    runs = [run for run in runs if len(run.times) >= FEWEST_POINTS]
    if not runs:
        return None
    estimates, variances = _estimates_by_run(runs)
    nuisances = _nuisance_effects(runs)
    with_nuisances = variances + (nuisances**2).sum(axis=1)
    usual_between_runs = (_BETWEEN_RUNS_SD * DEFAULT_BOARD.deceleration) ** 2
    median = _weighted_median(estimates, 1 / (with_nuisances + usual_between_runs))
    if median <= 0:
        return None

    prior_between_runs = (_BETWEEN_RUNS_SD * median) ** 2
    is_kept = np.abs(estimates - median) < _OUTLIER_SDS * np.sqrt(
        with_nuisances + prior_between_runs
    )
    mean, standard_error = _random_effects_mean(
        estimates[is_kept], variances[is_kept], nuisances[is_kept], prior_between_runs
    )
    # A deceleration goes as the inverse square of time, so the clock's error counts twice.
    relative_error = math.hypot(standard_error / max(mean, 1), _SYSTEMATIC_SD, 2 * clock_error)
    run_count = int(is_kept.sum())
    margin = student_t(run_count + 1) * relative_error
    return Deceleration(mean, margin, run_count) if margin < 1 else None


def _estimates_by_run(runs: Sequence[StraightRun]) -> tuple[Array, Array]:
    """Return each run's deceleration, and the variance of that estimate.

    A short run says little of its own scatter, so that is shrunk halfway to the median run's.
    """
    fits = [fit_parabola(run.times, run.distances) for run in runs]
    estimates, unit_variances, point_variances = np.transpose(fits)
    from_scatter = unit_variances * (np.median(point_variances) + point_variances) / 2
    return estimates, from_scatter + unit_variances * _LEAST_POOLED_POINT_SD**2


def _nuisance_effects(runs: Sequence[StraightRun]) -> Array:
    """Return what one prior SD of distortion, and one of dish, adds to each run's deceleration.

    With R as the shooting line's radius, distortion reads each radius r as r − k r³ / R². That
    adds 6 k v² r / R². A dish is a paraboloid of depth d, whose slope adds 2 d g r / R². Unless
    discs are seen sliding outwards too, the board is taken as flat.
    """
    distances = np.array([run.distances[-1] - run.distances[0] for run in runs])
    durations = np.array([run.times[-1] - run.times[0] for run in runs])
    speeds = distances / durations
    outwards = np.array([run.middle @ run.heading for run in runs])
    dish_sd = _DISH_SD if np.mean(outwards > _OUTWARD) >= _LEAST_OUTWARD_SHARE else 0
    of_distortion = 6 * _DISTORTION_SD * speeds**2 * outwards / SHOOTING_RADIUS**2
    of_dish = 2 * dish_sd * GRAVITY * outwards / SHOOTING_RADIUS**2
    return np.column_stack([of_distortion, of_dish])


def _random_effects_mean(
    estimates: Array, variances: Array, nuisances: Array, prior_between: float
) -> tuple[float, float]:
    """Return the mean of some estimates and its standard error.

    Weighted least squares alternates with a moment estimate of the variance between the runs. Each
    nuisance's coefficient has a standard normal prior, and the mean has none.
    """
    design = np.column_stack([np.ones(len(estimates)), nuisances])
    prior_precision = np.diag([0, 1, 1])
    between = prior_between
    for _ in range(10):
        weights = 1 / (variances + between)
        covariance = np.linalg.inv(design.T * weights @ design + prior_precision)
        coefficients = covariance @ (design.T * weights @ estimates)
        # An imprecise run says little of the variance between runs.
        information = (between * weights) ** 2
        excess_squares = (estimates - design @ coefficients) ** 2 - variances
        total_excess = max(float(information @ excess_squares), 0)
        degrees_of_freedom = max(information.sum() - 1, 0)
        between = (total_excess + _PRIOR_RUNS * prior_between) / (degrees_of_freedom + _PRIOR_RUNS)
    return float(coefficients[0]), math.sqrt(covariance[0, 0])


def _weighted_median(values: Array, weights: Array) -> float:
    order = np.argsort(values)
    halfway = np.searchsorted(weights[order].cumsum(), weights.sum() / 2)
    return float(values[order][halfway])
