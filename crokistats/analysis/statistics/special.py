"""The few functions of SciPy that a fit needs, for a phone, which has no SciPy."""

import functools
import math
import sys
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from crokistats.engine.layout import Floats

_MOST_TERMS = 100_000
_MOST_STEPS = 100


def softmax(values: Floats, axis: int | None = None) -> Floats:
    """Return the exponentials of some values, scaled so that they add up to 1."""
    weights = np.exp(values - values.max(axis, keepdims=True))
    return np.asarray(weights / weights.sum(axis, keepdims=True))


def chi_squared_tail(freedom: int, statistic: float) -> float:
    """Return the chance of a chi-squared statistic this large or larger."""
    half = statistic / 2
    if half <= 0:
        return 1.0
    powers = np.arange(freedom % 2 / 2, freedom / 2).tolist()
    terms = (math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return sum(terms, math.erfc(math.sqrt(half)) if freedom % 2 else 0.0)


def binomial_cdf(count: int, tries: int, rates: ArrayLike) -> Floats:
    """Return the chance of at most `count` successes in so many tries, at each rate."""
    misses = 1 - np.asarray(rates, float)
    if count >= tries:
        return np.ones(misses.shape)
    return _incomplete_beta(tries - count, count + 1, misses)


@functools.lru_cache(maxsize=64)
def student_t(freedom: float) -> float:
    """Return how many standard errors a 95% interval reaches each way, by Student's t."""

    def excess(t: float) -> float:
        return float(_incomplete_beta(freedom / 2, 0.5, freedom / (freedom + t**2))) - 0.05

    return root_between(excess, 1, 13, absolute=1e-12)


def _incomplete_beta(a: float, b: float, values: ArrayLike) -> Floats:
    """Return the regularised incomplete beta function at each value."""
    x = np.asarray(values, float).clip(1e-300, 1 - 1e-16)
    log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    front = np.exp(a * np.log(x) + b * np.log1p(-x) - log_beta)
    # The fraction converges quickly only below the mean, so the rest is found by symmetry.
    is_low = x < (a + 1) / (a + b + 2)
    first = np.where(is_low, a, b)
    tail = front / first * _beta_fraction(first, a + b - first, np.where(is_low, x, 1 - x))
    return np.asarray(np.where(is_low, tail, 1 - tail))


def _beta_fraction(a: Floats, b: Floats, x: Floats) -> Floats:
    """Return the continued fraction of the incomplete beta function, by Lentz's method."""
    above = np.ones_like(x)
    below = 1 / (1 - (a + b) * x / (a + 1))
    fraction = below
    for m in range(1, _MOST_TERMS):
        even = m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m))
        odd = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))
        for term in (even, odd):
            below = 1 / (1 + term * below)
            above = 1 + term / above
            fraction = fraction * below * above
        if (abs(below * above - 1) < 1e-13).all():
            break
    return np.asarray(fraction)


def root_between(
    function: Callable[[float], float],
    low: float,
    high: float,
    absolute: float,
    relative: float = 4 * sys.float_info.epsilon,
) -> float:
    """Return where a function is zero, given that its sign differs at `low` and `high`.

    This is Brent's method, step for step as in `scipy.optimize.brentq`. Each point is a pair of a
    place and the function's value there. The root stays between the `best` and the `other`.
    """
    last = other = low, function(low)
    best = high, function(high)
    step = step_before = high - low
    for _ in range(_MOST_STEPS):
        if (last[1] < 0) != (best[1] < 0):
            other = last
            step = step_before = best[0] - last[0]
        if abs(other[1]) < abs(best[1]):
            last = best
            best = other
            other = last
        tolerance = (absolute + relative * abs(best[0])) / 2
        bisection = (other[0] - best[0]) / 2
        if best[1] == 0 or abs(bisection) < tolerance:
            break
        is_converging = abs(step_before) > tolerance and abs(best[1]) < abs(last[1])
        trial = _interpolated_step(best, last, other) if is_converging else math.inf
        if 2 * abs(trial) < min(abs(step_before), 3 * abs(bisection) - tolerance):
            step_before = step
            step = trial
        else:
            step = step_before = bisection
        last = best
        place = best[0] + (step if abs(step) > tolerance else math.copysign(tolerance, bisection))
        best = place, function(place)
    return best[0]


def _interpolated_step(
    best: tuple[float, float], last: tuple[float, float], other: tuple[float, float]
) -> float:
    """Return the step of the secant or, with three distinct points, of the inverse quadratic."""
    place, value = best
    if last[0] == other[0]:
        return -value * (place - last[0]) / (value - last[1])
    last_slope = (last[1] - value) / (last[0] - place)
    other_slope = (other[1] - value) / (other[0] - place)
    rise = other[1] * other_slope - last[1] * last_slope
    return -value * rise / (other_slope * last_slope * (other[1] - last[1]))
