"""Sequential Monte Carlo (Del Moral and others, 2006), for a standard normal prior.

The likelihood is brought in by steps (tempering), so the particles can follow a thin, curved ridge,
such as all the mixes of aim and weight that give one open-20 rate.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crokistats.analysis.statistics.special import root_between
from crokistats.engine.layout import Floats

LogLikelihood = Callable[[Floats], Floats]

POINTS = 1200
_LEAST_EFFECTIVE_SHARE = 0.5  # of the points, after a step of tempering
# The points are moved this many times after each step, and more often after the last.
_MOVES = 3
_LAST_MOVES = 6
_TARGET_ACCEPTANCE = 0.3  # of the random walk, whose stride adapts to give it


class _Proposal(NamedTuple):
    """A proposed move for each point, and the logarithm of its Hastings ratio."""

    points: Floats
    log_hastings_ratios: Floats


def sample(
    log_likelihood: LogLikelihood, dimensions: int, random: np.random.Generator, count: int = POINTS
) -> Floats:
    """Return `count` equally weighted draws from the posterior, as rows of `dimensions` numbers.

    Each step raises the likelihood's power, resamples the points by importance weight, and moves
    them by Metropolis-Hastings.
    """
    points = random.standard_normal((count, dimensions))
    log_likelihoods = log_likelihood(points)
    power = 0.0
    stride = 2.4 / np.sqrt(dimensions)
    while power < 1:
        step = _longest_step(log_likelihoods, 1 - power)
        power = 1.0 if step == 1 - power else power + step
        chosen = _resampled(_importance_weights(log_likelihoods, step), random)
        points = points[chosen]
        log_likelihoods = log_likelihoods[chosen]

        for move in range(_LAST_MOVES if power == 1 else _MOVES):
            is_walk = move % 3 == 1
            if is_walk:
                proposal = _random_walk_proposal(points, stride, random)
            else:
                proposal = _independence_proposal(points, random)
            new_log_likelihoods = log_likelihood(proposal.points)
            log_prior_ratios = _normal_log_ratios(proposal.points, points)
            log_target_ratios = power * (new_log_likelihoods - log_likelihoods) + log_prior_ratios
            log_acceptance = proposal.log_hastings_ratios + log_target_ratios
            accepted = np.log(random.random(count)) < log_acceptance
            points[accepted] = proposal.points[accepted]
            log_likelihoods[accepted] = new_log_likelihoods[accepted]
            if is_walk:
                stride *= np.exp(2 * (accepted.mean() - _TARGET_ACCEPTANCE))
    return points[random.permutation(count)]


def _importance_weights(log_likelihoods: Floats, step: float) -> Floats:
    """Return the normalised weights for raising the likelihood's power by `step`."""
    weights: Floats = np.exp(step * (log_likelihoods - log_likelihoods.max()))
    return weights / float(weights.sum())


def _longest_step(log_likelihoods: Floats, most: float) -> float:
    """Return the largest rise in the likelihood's power, up to `most`, that keeps enough points."""
    least_size = _LEAST_EFFECTIVE_SHARE * len(log_likelihoods)

    def spare_size(step: float) -> float:
        effective_size = 1 / (_importance_weights(log_likelihoods, step) ** 2).sum()
        return float(effective_size - least_size)

    if spare_size(most) >= 0:
        return most
    return root_between(spare_size, 0, most, absolute=1e-12, relative=1e-3)


def _resampled(weights: Floats, random: np.random.Generator) -> NDArray[np.intp]:
    """Return the indexes of the points that systematic resampling chooses by these weights."""
    marks = (random.random() + np.arange(len(weights))) / len(weights)
    return np.searchsorted(np.cumsum(weights), marks).clip(max=len(weights) - 1)


def _cholesky_factor(points: Floats) -> Floats:
    """Return the matrix that gives standard normal draws the covariance of the points."""
    covariance = np.cov(points.T) + 1e-9 * np.eye(points.shape[1])
    return np.linalg.cholesky(covariance).astype(float)


def _normal_log_ratios(above: Floats, below: Floats) -> Floats:
    """Return the log of the standard normal density at each row `above`, over that `below`."""
    return np.asarray(((below**2).sum(axis=1) - (above**2).sum(axis=1)) / 2)


def _random_walk_proposal(points: Floats, stride: float, random: np.random.Generator) -> _Proposal:
    """Return a step from each point. The steps are symmetric, so their Hastings ratio is 1."""
    steps = stride * random.standard_normal(points.shape) @ _cholesky_factor(points).T
    return _Proposal(points + steps, np.zeros(len(points)))


def _independence_proposal(points: Floats, random: np.random.Generator) -> _Proposal:
    """Return a fresh draw for each point, from a normal that is a little wider than the points."""
    mean = points.mean(axis=0)
    factor = 1.05 * _cholesky_factor(points)
    new_scores = random.standard_normal(points.shape)
    old_scores = (points - mean) @ np.linalg.inv(factor).T
    return _Proposal(mean + new_scores @ factor.T, _normal_log_ratios(old_scores, new_scores))
