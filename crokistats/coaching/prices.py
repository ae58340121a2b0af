"""Prices in points a game, with their intervals, from a player's replayed rounds."""

import math
from collections.abc import Iterable

import numpy as np

from crokistats.analysis.statistics.intervals import Estimate, Z, clipped
from crokistats.analysis.statistics.special import student_t
from crokistats.engine.layout import Floats
from crokistats.game.rules import ROUND_POINTS, Rules
from crokistats.strategy.pricing import Counterfactual, PricedRounds
from crokistats.strategy.turn_kinds import EVERY_SHOT, TurnKind

# The value network's assumed error about a gain, as a share of it: the RMS of `benchmarks.report`.
_VALUE_ERROR = 0.09


def rounds_counted(rules: Rules) -> int:
    """Return how many rounds a price is for: a game's, or 1 if a game has no set length."""
    return rules.game_rounds or 1


def gain_per_game(
    rounds: PricedRounds,
    change: Counterfactual,
    kinds: Iterable[TurnKind] = EVERY_SHOT,
    over: Counterfactual | None = None,
) -> Estimate:
    """Return the points a game that a change gains on the turns of these kinds.

    The gain is over the player, or else `over` another version of them. Its interval also allows
    for the value network's error.
    """
    gains = rounds.gains[change]
    if over is not None:
        gains = gains - rounds.gains[over]
    gain = _per_game(rounds, np.where(rounds.turns_of(kinds), gains, 0).sum(axis=-1))
    half_width = math.hypot(gain.high - gain.rate, Z * _VALUE_ERROR * gain.rate)
    return gain._replace(low=gain.rate - half_width, high=gain.rate + half_width)


def shots_per_game(rounds: PricedRounds, kinds: Iterable[TurnKind]) -> float:
    """Return the mean number of the player's shots in a game that are of these kinds."""
    return _per_game(rounds, rounds.turns_of(kinds).sum(axis=-1).astype(float)).rate


def points_per_game(rounds: PricedRounds) -> Estimate:
    """Return the player's mean points a game or, under scoring by difference, their margin."""
    points = _per_game(rounds, rounds.points)
    if rounds.rules.by_difference:
        return points
    most = ROUND_POINTS * rounds_counted(rounds.rules)
    possible_mean = min(max(points.rate, 0), most)
    return clipped(points._replace(rate=possible_mean), 0, most)


def _per_game(rounds: PricedRounds, values: Floats) -> Estimate:
    """Return the mean a game, with its 95% interval, of values indexed by draw and round.

    The interval covers the sampling of the rounds and, if the draws are different hands, how much
    they truly differ.
    """
    draws = len(values)
    # Rounds are averaged in pairs, one with the hammer and one without.
    pairs = values.reshape(draws, -1, 2).mean(axis=-1) * rounds_counted(rounds.rules)
    sampling = float(pairs.var(axis=1, ddof=1).mean()) / pairs.shape[1]
    between = _variance_between(pairs.mean(axis=1), sampling) if rounds.in_doubt else 0.0
    variance_of_mean = (between + sampling) / draws
    half_width = student_t(draws - 1) * math.sqrt(between + variance_of_mean)
    mean = float(pairs.mean())
    return Estimate(mean, mean - half_width, mean + half_width, values.size)


def _variance_between(means: Floats, sampling: float) -> float:
    """Return the true variance between the draws, given their means and each mean's variance.

    It is the posterior mean under a flat prior on the standard deviation (Gelman, 2006). The
    observed variance less that of sampling would often be zero by luck, and so hide the doubt.
    """
    observed = float(means.var(ddof=1))
    if not observed:
        return 0.0
    degrees_of_freedom = len(means) - 1
    grid = observed * np.linspace(0.005, 3, 300) ** 2
    totals = grid + sampling
    log_likelihoods = -degrees_of_freedom / 2 * (np.log(totals) + observed / totals)
    weights = np.exp(log_likelihoods - log_likelihoods.max())
    return float(np.average(grid, weights=weights))
