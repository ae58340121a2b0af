"""Fits the open-20 rates of all the players of a league together, from their counts of 20s.

The rates are on the logit scale. The fit is by quasi-likelihood: only the means, the variances and
the correlation of a game's two counts of 20s are taken from self-play.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from crokistats.engine.layout import Floats
from crokistats.fitting.ratings import twenties
from crokistats.fitting.ratings.usable_cards import ADULT_DISCS, UsableCards

# The prior of the other players' logits. A field's mean is near 46%, give or take FIELD_SD, and its
# players lie about that mean.
FIELD_MEAN = -0.16
FIELD_SD = 0.6
PLAYER_SD = 0.6
# The player in question has only this weak prior, which keeps their logit finite during the fit.
ANCHOR_SD = 1.2
SUBJECT = 0  # the number of the player in question

# The dispersion of self-play counts for as much as so many real cards, or real days.
_PRIOR_CARDS = 20
_PRIOR_DAYS = 3
_LONGEST_STEP = 0.7
_TOLERANCE = 1e-3
_MOST_STEPS = 40


@dataclass(frozen=True, eq=False)
class LeagueFit:
    """The joint normal posterior of all players' logits.

    Attributes:
        logits, precision: Its mean and its precision matrix.
        dispersion: The cards' variance as a multiple of that in self-play, and at least 1.
    """

    logits: Floats
    precision: Floats
    dispersion: float


class League:
    """A league's cards as arrays, each with an entry for every card. Players have numbers."""

    def __init__(self, usable: UsableCards) -> None:
        cards = usable.table
        names = np.array([usable.name, *cards["player"], *cards["opponent"]], object)
        numbers, distinct_names = pd.factorize(names)
        self.player_count = len(distinct_names)
        self.player, self.opponent = numbers[1:].reshape(2, -1)
        self.twenties: Floats = cards["twenties"].to_numpy(float)
        self.rounds: Floats = cards["rounds"].to_numpy(float)
        # A junior's round has fewer discs, and so counts as a part of a full round.
        self._full_rounds: Floats = self.rounds * cards["discs"].to_numpy(float) / ADULT_DISCS
        self._day = pd.factorize(cards["day"])[0]

        # A game's second card is judged given its first, so that their correlation is not counted
        # as evidence. The overlap scales that correlation down where one card has fewer rounds.
        by_game = cards.index.to_series().groupby(cards["game"])
        self._first_card = by_game.transform("first").to_numpy()
        is_second_card = self._first_card != cards.index
        lengths = np.array([self.rounds, self.rounds[self._first_card]])
        self._overlap = np.sqrt(lengths.min(axis=0) / lengths.max(axis=0)) * is_second_card

    def expected_twenties(self, logits: Floats) -> Floats:
        """Return the 20s that are expected on each card, given every player's logit."""
        per_round = twenties.mean_twenties(logits[self.player], logits[self.opponent])
        return self._full_rounds * per_round

    def fit(self) -> LeagueFit:
        """Return the posterior of the logits, found by Fisher scoring."""
        prior = self._prior_precision()
        logits = np.full(self.player_count, FIELD_MEAN)
        dispersion = 1.0
        degrees_of_freedom = len(self.player) - len(np.unique(self.player))
        for _ in range(_MOST_STEPS):
            residuals, jacobian = self._whitened(logits)
            precision = (jacobian.T @ jacobian).toarray() / dispersion + prior
            score = jacobian.T @ residuals / dispersion - prior @ (logits - FIELD_MEAN)
            step = np.linalg.solve(precision, score)
            logits += np.clip(step, -_LONGEST_STEP, _LONGEST_STEP)
            if np.abs(step).max() < _TOLERANCE:
                break
            chi_square = float(residuals @ residuals)
            dispersion = _dispersion(chi_square, degrees_of_freedom, _PRIOR_CARDS)
        return LeagueFit(logits, precision, dispersion)

    def dispersion_of_days(self, fit: LeagueFit, covariances: Floats) -> float:
        """Return how many times more the subject's days differ than their games explain.

        Form and boards change from day to day, so the variance of their logit is inflated by this.
        `covariances` are those of their logit with everyone's.
        """
        residuals, jacobian = self._whitened(fit.logits)
        took_part = (self.player == SUBJECT) | (self.opponent == SUBJECT)
        influences = (jacobian @ covariances)[took_part]
        days = pd.factorize(self._day[took_part])[0]
        shifts = np.bincount(days, influences * residuals[took_part])
        expected_variances = np.bincount(days, fit.dispersion * influences**2).clip(1e-12)
        # What the days share is the prior's pull, and no difference between them.
        shifts -= expected_variances * shifts.sum() / expected_variances.sum()
        return _dispersion((shifts**2 / expected_variances).sum(), len(shifts) - 1, _PRIOR_DAYS)

    def _whitened(self, logits: Floats) -> tuple[Floats, sparse.csr_array]:
        """Return each card's residual, and the Jacobian of its expected 20s in everyone's logit.

        Both are whitened, so that the residuals are independent and have variance 1.
        """
        mine = logits[self.player]
        theirs = logits[self.opponent]
        card_count = len(self.player)
        cards = np.arange(card_count)
        sds = np.sqrt(self._full_rounds) * twenties.standard_deviation(mine, theirs)
        residuals = (self.twenties - self.expected_twenties(logits)) / sds

        slopes = [slope * self._full_rounds / sds for slope in twenties.slopes(mine, theirs)]
        cells = np.tile(cards, 2), np.concatenate([self.player, self.opponent])
        jacobian = sparse.csr_array(
            (np.concatenate(slopes), cells), (card_count, self.player_count)
        )

        correlations = self._overlap * twenties.correlation(mine, theirs)
        rescale = sparse.diags_array(1 / np.sqrt(1 - correlations**2))
        from_first_card = sparse.csr_array((correlations, (cards, self._first_card)), rescale.shape)
        decorrelate = rescale @ (sparse.eye_array(card_count) - from_first_card)
        return decorrelate @ residuals, decorrelate @ jacobian

    def _prior_precision(self) -> Floats:
        """Return the precision matrix of the normal prior on the logits.

        All but the subject share their field's unknown mean, so that many unknown opponents do not
        add up to a known one.
        """
        shared = FIELD_SD**2 / (PLAYER_SD**2 + (self.player_count - 1) * FIELD_SD**2)
        precision = (np.eye(self.player_count) - shared) / PLAYER_SD**2
        precision[SUBJECT] = 0
        precision[:, SUBJECT] = 0
        precision[SUBJECT, SUBJECT] = ANCHOR_SD**-2
        return precision


def _dispersion(chi_square: float, degrees_of_freedom: int, prior_weight: int) -> float:
    """Return an estimate of overdispersion that is shrunk towards 1, and is never below it."""
    return max(1.0, float(chi_square + prior_weight) / (degrees_of_freedom + prior_weight))
