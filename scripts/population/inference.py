"""The figures that some unknowns lead one to expect, and the posterior of the unknowns.

The likelihood is synthetic (Wood, 2010): the figures are normal about what the emulator expects of
them.
"""

import itertools
import math
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crokistats.engine.layout import Floats
from crokistats.engine.threads import run_jobs
from crokistats.fitting.player.sampler import sample
from scripts.population import model
from scripts.population.emulator import AHEAD, BEHIND, LEVEL, LOST, TIED, WON, Emulator
from scripts.population.model import Unknowns
from scripts.population.records import (
    Records,
    observed_in,
    published_in,
    stabilised,
    steadied_variance,
)

# Each expectation is averaged over this many pools or pairs.
_POOLS = 64
_KNOWN_PAIRS = 64
_DIVISION_PAIRS = 12

_POINTS_IN_A_JOB = 20
# The ways to seat two of a pool's three players: who shoots first, and who has the hammer.
_SEATINGS = np.array(list(itertools.permutations(range(3), 2)))
_SHARE = np.array([0, 0.5, 1])  # the hammer's share of a round's points, by its result


def posterior(
    records: Records, emulator: Emulator, count: int, random: np.random.Generator
) -> Floats:
    """Return so many equally likely points, as `unknowns_at` takes them."""
    observed = observed_in(records)
    expectations = Expectations(records, emulator)
    whitening = np.linalg.inv(np.linalg.cholesky(observed.covariance))

    def log_likelihood(points: Floats) -> Floats:
        misfits = (expectations.at(points) - observed.values.to_numpy()) @ whitening.T
        return np.asarray(-np.square(misfits).sum(axis=1) / 2)

    return sample(log_likelihood, len(model.PRIORS), random, count)


class Expectations:
    """The figures of `observed_in`, as the emulator expects them of records like these."""

    def __init__(self, records: Records, emulator: Emulator) -> None:
        self._emulator = emulator
        random = np.random.default_rng(0)
        self._pool_scores = _balanced_scores(_POOLS, 2 + 3 * 3, random)
        self._known_scores = _balanced_scores(_KNOWN_PAIRS, 2 * 3, random).reshape(-1, 2, 3)
        self._division_scores = _balanced_scores(_DIVISION_PAIRS, 2 * 2, random).reshape(-1, 2, 2)
        self._known_rates = _even_sample(records.known.pairs) if records.known else None

    def at(self, points: Floats) -> Floats:
        """Return a row of figures for each row of points."""
        parts = np.array_split(points, math.ceil(len(points) / _POINTS_IN_A_JOB))
        return np.concatenate(run_jobs(self._at_a_few, parts))

    def _at_a_few(self, points: Floats) -> Floats:
        # The two new axes let the unknowns broadcast over pairs and seats.
        unknowns = model.unknowns_at(points[:, None, None])
        figures = self._of_field(unknowns)
        if self._known_rates is not None:
            figures += self._of_known(unknowns, self._known_rates)
        figures += [self._of_division(unknowns, is_junior) for is_junior in (False, True)]
        return np.column_stack(figures)

    def _of_field(self, unknowns: Unknowns) -> list[Floats]:
        """Return the figures of the tournaments, in the order of `FIELD_DISCREPANCIES`."""
        scores = self._pool_scores
        players = model.pool_players(unknowns, scores[:, :2], scores[:, 2:].reshape(-1, 3, 3))
        forgiveness = unknowns.population.hole_forgiveness
        expected = self._emulator.expected(players[:, :, _SEATINGS], forgiveness)
        chances, first, hammer, squared_sum, squared_lead = (
            each.mean(axis=(1, 2)) for each in expected
        )
        shares = chances @ _SHARE
        by_lead = (shares / chances.sum(axis=-1))[:, [BEHIND, LEVEL, AHEAD]]
        mean = (first + hammer) / 2
        variance = (squared_sum + squared_lead) / 4 - mean**2
        correlation = 1 - squared_lead / (2 * variance)

        level = expected.chances[..., LEVEL, :]
        lead = _by_opponent(expected.hammer_twenties - expected.first_twenties, -1)
        result = _by_opponent(level[..., WON] - level[..., LOST], -1)
        level_rounds = _by_opponent(level.sum(axis=-1), 1)
        repeats = [
            _across_opponents(lead, lead),
            _across_opponents(result, result) / _across_opponents(level_rounds, level_rounds),
            _across_opponents(lead, result) / level_rounds.mean(axis=(1, 2, 3)),
        ]
        tied = chances[..., TIED].sum(axis=1)
        return [tied, shares.sum(axis=1), *by_lead.T, mean, variance, correlation, *repeats]

    def _of_known(self, unknowns: Unknowns, rates: Floats) -> list[Floats]:
        """Return the figures of the known players, in the order of `KNOWN_DISCREPANCIES`.

        The pairs play in a good hall and a poor one, each way round. Of each pair, the favourite
        comes first.
        """
        halls = [
            model.known_players(unknowns, rates, published_in(rates), self._known_scores, hall)
            for hall in (-1, 1)
        ]
        # The first axes are the hall, the order of the seats, the point and the pair.
        pairs = np.stack([[players, players[:, :, ::-1]] for players in halls])
        expected = self._emulator.expected(pairs, unknowns.population.hole_forgiveness[..., 0])
        chances = expected.chances.mean(axis=(0, 1, 3))
        given_lead = chances / chances.sum(axis=-1, keepdims=True)
        result_shares = [
            given_lead[:, LEVEL, LOST],
            given_lead[:, LEVEL, TIED],
            1 - given_lead[:, AHEAD, WON],
            1 - given_lead[:, BEHIND, LOST],
        ]
        by_hall = (expected.first_twenties + expected.hammer_twenties).mean(axis=(1, 3)) / 2
        hammers_lead = (expected.hammer_twenties - expected.first_twenties).mean(axis=(0, 3))
        hammers_share = (expected.chances @ _SHARE).sum(axis=-1).mean(axis=(0, 3))
        favourites_lead = (hammers_lead[1] - hammers_lead[0]) / 2
        favourites_points = 1 + hammers_share[1] - hammers_share[0]
        return [
            *map(stabilised, result_shares),
            steadied_variance(by_hall.var(axis=0)),
            by_hall.mean(axis=0),
            favourites_lead,
            favourites_points,
        ]

    def _of_division(self, unknowns: Unknowns, is_junior: bool) -> Floats:
        """Return the 20s a player a round in the recreational or the junior division."""
        pairs = model.division_players(unknowns, is_junior, self._division_scores)
        forgiveness = unknowns.population.hole_forgiveness[..., 0]
        expected = self._emulator.expected(pairs, forgiveness, is_junior)
        return np.asarray((expected.first_twenties + expected.hammer_twenties).mean(axis=1) / 2)


def _balanced_scores(count: int, columns: int, random: np.random.Generator) -> Floats:
    """Return rows of antithetic normal numbers, whose first three moments are exact."""
    half = random.standard_normal((count // 2, columns))
    half = half @ np.linalg.inv(np.linalg.cholesky(half.T @ half / len(half))).T
    return np.stack([half, -half], axis=1).reshape(count, columns)


def _even_sample(pairs: pd.DataFrame) -> Floats:
    """Return rows of the favourite's rate and the other's, about as often as each pair met.

    Each row comes twice running, to go with antithetic scores.
    """
    favourites = pairs[pairs["rate"] > pairs["opponent_rate"]]
    rounds = favourites[["rate", "opponent_rate"]].to_numpy().repeat(favourites["rounds"], axis=0)
    chosen = (np.arange(_KNOWN_PAIRS) // 2 + 0.5) * len(rounds) / (_KNOWN_PAIRS // 2)
    return np.asarray(rounds[chosen.astype(int)], float)


def _by_opponent(for_the_hammer: NDArray[Any], sign: int) -> Floats:
    """Return each player's figure against each of their two opponents, as a mean over both seats.

    The last axis of `for_the_hammer` is that of `_SEATINGS`, and `sign` turns it into the figure of
    the other seat.
    """
    exchanged = [_SEATINGS.tolist().index([hammer, first]) for first, hammer in _SEATINGS]
    own = (sign * for_the_hammer + for_the_hammer[..., exchanged]) / 2
    return np.asarray(own.reshape(*own.shape[:-1], 3, 2))


def _across_opponents(one: Floats, other: Floats) -> Floats:
    """Return the mean product of two figures, each taken against a different opponent."""
    return np.asarray((one * other[..., ::-1]).mean(axis=(1, 2, 3)))
