"""The 20s of a singles round, by the logits of the two players' open-20 rates: smooth surfaces through self-play."""

import functools
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import logit

from crokistats.engine.layout import Floats

TABLE = Path(__file__).with_name("twenties.csv")
EDGE = float(logit(0.9))  # the table runs from 10% to 90%
_POWERS = np.array([(i, j) for i in range(5) for j in range(5 - i)]).T
_STEP = 1e-4


def mean_twenties(mine: Floats, theirs: Floats) -> Floats:
    """Return my mean 20s in a round, given the logits of my open-20 rate and theirs.

    Past the table, more skill of my own goes on adding at the pace that it did at the edge.
    """
    edge, smooth = np.clip(mine, -EDGE, EDGE), _surfaces()["mean"]
    at_edge, inside = _terms(edge, theirs) @ smooth, _terms(edge * (1 - _STEP), theirs) @ smooth
    return np.asarray(np.exp(at_edge + (at_edge - inside) * (np.abs(mine) - np.abs(edge)) / (EDGE * _STEP)))


def slopes(mine: Floats, theirs: Floats) -> tuple[Floats, Floats]:
    """Return the derivatives of `mean_twenties` in my logit and in theirs, by finite differences."""
    here = mean_twenties(mine, theirs)
    return (mean_twenties(mine + _STEP, theirs) - here) / _STEP, (mean_twenties(mine, theirs + _STEP) - here) / _STEP


def spread(mine: Floats, theirs: Floats) -> Floats:
    """Return the standard deviation of my 20s in one round, given the two players' logits."""
    return np.sqrt(mean_twenties(mine, theirs) * np.exp(_terms(mine, theirs) @ _surfaces()["dispersion"]))


def correlation(mine: Floats, theirs: Floats) -> Floats:
    """Return the correlation between my 20s and theirs in one round, given our logits. In a 20s race both rise."""
    return np.tanh(_terms(mine, theirs) @ _surfaces()["correlation"])


def _terms(mine: Floats, theirs: Floats) -> Floats:
    """Return the design matrix of a quartic polynomial in the two logits, which are clipped to the table's range."""
    x, y = (np.vander(np.clip(side, -EDGE, EDGE), _POWERS.max() + 1, increasing=True) for side in (mine, theirs))
    return x[:, _POWERS[0]] * y[:, _POWERS[1]]


@functools.cache
def _surfaces() -> dict[str, Floats]:
    """Return the coefficients of `_terms` for the log mean, the log of variance over mean, and arctanh correlation.

    They are fitted to the self-play table by least squares, with each cell weighted by its precision.
    """
    table = pd.read_csv(TABLE, comment="#")
    mine, theirs, rounds, mean, variance, covariance = table.to_numpy().T
    their_variance = table.set_index(["opponent_rate", "rate"])["variance"].sort_index().to_numpy()
    terms = _terms(logit(mine), logit(theirs))

    def smoothed(values: Floats, weights: Floats) -> Floats:
        """Return the coefficients that fit one quantity of the table, by weighted least squares."""
        return np.asarray(np.linalg.lstsq(terms * weights[:, None], values * weights)[0], float)

    return {
        "mean": smoothed(np.log(mean), mean * np.sqrt(rounds / variance)),
        "dispersion": smoothed(np.log(variance / mean), np.sqrt(rounds)),
        "correlation": smoothed(np.arctanh(covariance / np.sqrt(variance * their_variance)), np.sqrt(rounds)),
    }
