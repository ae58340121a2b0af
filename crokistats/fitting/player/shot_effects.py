"""Kinds of shot at which a player is better or worse than the rest of their record implies.

The effect of a kind of shot is a factor on the player's usual errors when they play it.
"""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from crokistats.analysis.statistics.sequences import low_discrepancy_offsets
from crokistats.analysis.statistics.special import binomial_cdf, softmax
from crokistats.engine.layout import Floats
from crokistats.fitting.player.batches import BatchKind
from crokistats.fitting.player.findings import SURE, sure_sign
from crokistats.fitting.player.likelihood import Evidence, binomial_log_likelihood
from crokistats.fitting.player.posterior import Posterior
from crokistats.game.board import Board
from crokistats.game.tags import Tag
from crokistats.strategy.turn_kinds import Purpose, Situation, situation_at

_PLAYERS = 200  # the number of the posterior's players who each get a draw of the effect
_FEWEST_TRIES = 20  # for a count to show an effect by itself
_LOG_FACTORS = np.linspace(-1.2, 1.5, 28)
# Most effects are assumed to be within a factor of 1.6. The prior is Student's t, and this is its
# log density up to a constant.
_FREEDOM = 4
_SCALE = 0.45
_LOG_PRIOR = -(_FREEDOM + 1) / 2 * np.log1p((_LOG_FACTORS / _SCALE) ** 2 / _FREEDOM)


class ShotEffect(NamedTuple):
    """How a player does at one kind of shot.

    Attributes:
        kind: What the shot is played for.
        evidence: The drills that practise it.
        factors: For each of the posterior's first players, a draw of how many times their usual
            errors they make.
        expected: How many of the `attempts` the rest of their record suggests.
        doubts: For some players who fit that rest, how far their open-20 rate is from the mean.
    """

    kind: Purpose
    evidence: list[Evidence]
    factors: Floats
    expected: float
    doubts: Floats

    @property
    def attempts(self) -> int:
        return sum(part.total.attempts for part in self.evidence)

    @property
    def made(self) -> int:
        return sum(part.total.made for part in self.evidence)

    @property
    def sign(self) -> int:
        """1 if they are surely worse at it than is implied, -1 if surely better, and else 0.

        A count that is beyond luck, at any level that they may have, settles it. The `factors` may
        still be in doubt then, since a poor firm aim would give the same count.
        """
        by_factors = sure_sign(np.log(self.factors))
        if self.attempts < _FEWEST_TRIES:
            return by_factors
        rates = (self.expected / self.attempts + self.doubts).clip(0.01, 0.99)
        if binomial_cdf(self.made, self.attempts, rates).mean() < 1 - SURE:
            return 1
        if binomial_cdf(self.attempts - self.made, self.attempts, 1 - rates).mean() < 1 - SURE:
            return -1
        return by_factors


def purpose_of(kind: BatchKind, board: Board) -> Purpose | None:
    """Return the kind of shot at a disc that a drill practises, or None if it practises none.

    The standard takeout drill practises none, since it measures the hand itself.
    """
    goal = kind.goal
    if goal is None or kind.is_takeout_drill or kind.position is None or not kind.position.theirs:
        return None
    if goal.requires(Tag.TWENTY):
        return Purpose.FOR_A_TWENTY
    if not goal.requires(Tag.TAKEOUT) or goal.requires(Tag.PEEL) or goal.requires(Tag.DOUBLE):
        return None
    nearest = min(kind.position.theirs, key=lambda disc: np.hypot(*disc))
    is_far = situation_at(*nearest, board) is Situation.FAR
    return Purpose.FAR_TAKEOUT if is_far else Purpose.STAYING_ON


def shot_effects(posterior: Posterior) -> dict[Purpose, ShotEffect]:
    """Return the effect of each kind of shot that the record has drills of."""
    drills: dict[Purpose, list[Evidence]] = defaultdict(list)
    for part in posterior.evidence:
        if purpose := purpose_of(part.kind, posterior.board):
            drills[purpose].append(part)
    return {purpose: _effect(purpose, parts, posterior) for purpose, parts in drills.items()}


def _effect(purpose: Purpose, parts: list[Evidence], posterior: Posterior) -> ShotEffect:
    """Return one effect, from its posterior on a grid. A thin record leaves it near 1."""
    log_posteriors = np.tile(_LOG_PRIOR, (_PLAYERS, 1))
    rest = _fitted_without(parts, posterior)
    expected = 0.0
    for part in parts:
        rates = _rates_by_factor(part, posterior)
        log_posteriors += binomial_log_likelihood(part.total, rates)
        hands = rest.hands_in(part.kind.lane, part.kind.context)
        expected += part.total.attempts * float(part.drill.rate(hands).clip(0.01, 0.99).mean())
    # These shares are evenly spread, however few of the first draws a report takes.
    shares = 0.5 + low_discrepancy_offsets(_PLAYERS)
    factors = np.exp(_quantiles(log_posteriors, shares))
    levels = rest.rates()
    return ShotEffect(purpose, parts, factors, expected, levels - levels.mean())


def _fitted_without(parts: list[Evidence], posterior: Posterior) -> Posterior:
    """Return the player fitted to the rest of their record, if there is any.

    A poor count makes the fitted hand poorer, and so would hide itself from a comparison with that.
    """
    others = {part.kind: part.batches for part in posterior.evidence if part not in parts}
    if not others:
        return posterior
    batches = replace(posterior.batches, by_kind=others)
    return Posterior.of(batches, posterior.skill, posterior.context, posterior.setting)


def _rates_by_factor(part: Evidence, posterior: Posterior) -> Floats:
    """Return a drill's rate, indexed by player and by the factor on their errors."""
    factors = np.exp(_LOG_FACTORS)
    hands = posterior.hands_in(part.kind.lane, part.kind.context)
    repeated = hands[np.arange(_PLAYERS).repeat(len(factors))]
    rates = part.drill.rate(repeated.scaled(np.tile(factors, _PLAYERS)))
    return rates.reshape(_PLAYERS, len(factors)).clip(0.01, 0.99)


def _quantiles(log_densities: Floats, shares: Floats) -> Floats:
    """Return one quantile of the log factor for each row of log densities on the grid.

    The density is taken as even within a cell.
    """
    half_cell = np.diff(_LOG_FACTORS)[0] / 2
    edges = np.append(_LOG_FACTORS - half_cell, _LOG_FACTORS[-1] + half_cell)
    cumulative = softmax(log_densities, axis=1).cumsum(axis=1)
    at_edges = np.pad(cumulative, ((0, 0), (1, 0)))
    return np.array(
        [np.interp(share, row, edges) for share, row in zip(shares, at_edges, strict=True)]
    )
