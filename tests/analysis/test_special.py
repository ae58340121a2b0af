"""The stand-ins for SciPy's functions give its answers."""

import math

import numpy as np
import pytest
from scipy import optimize, special

from crokistats.analysis.statistics.special import (
    binomial_cdf,
    chi_squared_tail,
    root_between,
    softmax,
    student_t,
)


@pytest.mark.parametrize("freedom", [1, 2, 7, 40, 3001])
def test_the_chi_squared_tail_and_students_t(freedom):
    for statistic in (0, 0.3 * freedom, freedom, 1.2 * freedom + 10):
        expected = special.chdtrc(freedom, statistic)
        assert chi_squared_tail(freedom, statistic) == pytest.approx(expected, rel=1e-9)
    assert student_t(freedom) == pytest.approx(special.stdtrit(freedom, 0.975), rel=1e-8)


@pytest.mark.parametrize(("count", "tries"), [(0, 0), (0, 1), (3, 25), (25, 25), (500_100, 10**6)])
def test_the_binomial_distribution(count, tries):
    rates = np.linspace(0, 1, 21)
    expected = special.betaincc(count + 1, tries - count, rates) if count < tries else 1
    assert binomial_cdf(count, tries, rates) == pytest.approx(expected, abs=1e-8)


def test_softmax_does_not_overflow():
    values = np.array([[1000.0, 1001], [-3, 2]])
    assert softmax(values, axis=1) == pytest.approx(special.softmax(values, axis=1))


@pytest.mark.parametrize("shift", np.linspace(-0.9, 0.9, 7))
@pytest.mark.parametrize("shape", [math.sinh, math.atan, lambda x: x**3, math.expm1])
def test_even_a_rough_root_is_that_of_brentq(shape, shift):
    def function(x):
        return shape(8 * (x - shift))

    expected = optimize.brentq(function, -1, 1, xtol=1e-2)
    assert root_between(function, -1, 1, absolute=1e-2) == pytest.approx(expected, abs=1e-12)
