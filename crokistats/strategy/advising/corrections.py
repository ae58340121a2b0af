"""How far the value network is off about a turn's plans, from rollouts of the leading ones."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from crokistats.engine.layout import Floats
from crokistats.engine.value.network import MARGIN, OUTCOME_FIELDS
from crokistats.game.round_state import RoundState
from crokistats.game.rules import ROUND_POINTS
from crokistats.game.shot import Shot
from crokistats.strategy.played_out import (
    as_chances,
    chance_of,
    outcome_sd,
    played_until_sure,
    rollouts,
    shots_played,
    truncation_of,
    variance_of_mean,
)
from crokistats.strategy.seating import Seating

# The assumed standard deviation of the network's error about one plan, beside the error that all
# the plans of a position share. It is in won rounds for an even round, or in 20s of margin.
_OWN_ERROR = 0.01
_OWN_ERROR_OF_MARGIN = 0.04
# A shot that leaves the round more open gets a larger correction, up to so many times the mean.
_MOST_SCALE = 2.0


def own_error_sd(probabilities: Floats, unit: float) -> float:
    """Return the assumed standard deviation of the network's error about one plan, in this unit."""
    is_margin = unit > ROUND_POINTS
    if is_margin:
        return unit * _OWN_ERROR_OF_MARGIN
    return unit * _OWN_ERROR * outcome_sd(probabilities)


@dataclass(frozen=True, eq=False)
class Corrections:
    """The network's errors in some rollouts, and what follows from them for any shot.

    Attributes:
        errors: A row for each rollout, with its result less the network's probabilities.
        plans: How many plans were rolled out. Rollout `k` followed the plan of rank `k % plans`.
        leading_probabilities: The network's outcome probabilities for the first of those plans.
        truncation: What `truncation_of` gives for the rollouts.
        is_hasty: Whether their shots were chosen from fewer tries.
    """

    errors: Floats
    plans: int
    leading_probabilities: Floats
    truncation: float
    is_hasty: bool = False

    @classmethod
    def of(
        cls,
        seating: Seating,
        state: RoundState,
        leading: Sequence[Shot],
        leading_probabilities: Floats,
        work: float,
    ) -> "Corrections":
        """Roll out the `leading` shots in turn, until the mean error is sure or the work is done.

        The round's last shot is scored exactly, and needs none.
        """
        shots_left = sum(state.discs_left)
        if shots_left == 1:
            return NO_CORRECTIONS
        length = shots_played(seating, state)

        def errors_in(numbers: range) -> Floats:
            errors = np.empty((len(numbers), len(OUTCOME_FIELDS)))
            for rank, shot in enumerate(leading):
                own = [index for index, each in enumerate(numbers) if each % len(leading) == rank]
                keys = [seating.setting.key("played out", numbers[index]) for index in own]
                results, expected = rollouts(seating, state, shot, keys, length)
                errors[own] = results - expected
            return errors

        by_difference = seating.setting.rules.by_difference
        errors = played_until_sure(errors_in, state, work, by_difference=by_difference)
        truncation = truncation_of(state, seating.setting.rules, length)
        return cls(errors, len(leading), leading_probabilities, truncation, seating.is_hasty)

    def corrected(self, probabilities: Floats, rank: int | None) -> Floats:
        """Return the network's mean outcome probabilities for a shot, corrected.

        `rank` is the shot's among the plans, or None for any other shot. A plan that was rolled out
        gets its own mean error, shrunk towards that of all the plans. Any other shot gets the mean
        of all, scaled by how open it leaves the round.
        """
        if not len(self.errors):
            return probabilities
        shared = self.errors.mean(axis=0)
        leading_sd = outcome_sd(self.leading_probabilities)
        if self._was_rolled_out(rank):
            own = self.errors[rank :: self.plans]
            prior_variance = (_OWN_ERROR * leading_sd) ** 2
            noise_variance = chance_of(own.T).var() / len(own)
            trust = prior_variance / (prior_variance + noise_variance)
            return as_chances(probabilities + shared + trust * (own.mean(axis=0) - shared))
        shared[:MARGIN] *= min(outcome_sd(probabilities) / leading_sd, _MOST_SCALE)
        return as_chances(probabilities + shared)

    def variance(self, figure: Callable[[Floats], Any], unit: float, rank: int | None) -> float:
        """Return the variance that the correction leaves in a `figure` of the probabilities.

        `unit` is what one win or one 20 of margin is worth in that figure.
        """
        if not len(self.errors):
            return 0.0
        figures = figure((self.leading_probabilities + self.errors).T)
        shared = variance_of_mean(figures, unit, self.leading_probabilities, self.truncation)
        # A shot with no rollouts has both its own error and that of the plans which stood for it.
        own_errors = 1 - 1 / self.plans if self._was_rolled_out(rank) else 2
        if self.is_hasty:
            own_errors += 1  # Haste moves a mean about as far as the network errs about one plan.
        return float(shared + own_errors * self.own_error(unit) ** 2)

    def own_error(self, unit: float) -> float:
        """Return the standard deviation of the network's error about one plan, in this unit."""
        return own_error_sd(self.leading_probabilities, unit) if len(self.errors) else 0.0

    def _was_rolled_out(self, rank: int | None) -> bool:
        return rank is not None and rank < self.plans


NO_CORRECTIONS = Corrections(
    np.empty((0, len(OUTCOME_FIELDS))), 0, np.zeros(len(OUTCOME_FIELDS)), 0.0
)
