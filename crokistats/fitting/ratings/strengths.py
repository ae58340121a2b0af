"""Every player's strength, day by day, by a dynamic Bradley–Terry model.

A side's expected share of a round's points is the logistic function of its strength less its
opponent's. Strengths drift as random walks, so recent games count more. Each day updates their
joint normal distribution by Laplace's method (Fahrmeir and Tutz, 1994; Glickman, 1999).
"""

import datetime as dt
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.special import expit

from crokistats.engine.layout import Floats, Ints
from crokistats.errors import InputError
from crokistats.fitting.ratings.cards import LONGEST_GAME
from crokistats.fitting.ratings.games import BOTH_POINTS, BOTH_TWENTIES, with_both_scores
from crokistats.game.rules import ROUND_POINTS
from crokistats.records.matches.schema import RESULTS
from crokistats.records.names import partners

MOST_PLAYERS = 3000
_MOST_STEPS = 30
_TOLERANCE = 1e-4
_DAYS_IN_A_YEAR = 365.25
# A game that was scored by the difference in totals, or of which only the winner is known, counts
# as so many rounds, won by its winner.
_CLASSIC_ROUNDS = 2
_SHARE_BY_RESULT = dict(zip(RESULTS, (0.0, 0.5, 1.0), strict=True))


@dataclass(frozen=True)
class Hyperparameters:
    """The model's constants, as the tuning in `benchmarks.ratings` chose them.

    Strengths are in logits of a side's share of a round's points. `doubles_weight` is assumed.

    Attributes:
        newcomer_sd: The standard deviation of a new player's strength.
        drift_sd: That of a strength's change over a year.
        form_sd: That of a player's form on one day.
        twenties_slope: The logit of a side's share of a game's 20s, for each logit of its lead.
        twenties_weight: How much a 20 counts, beside a round.
        doubles_weight: How much a round of doubles counts, beside one of singles.
    """

    newcomer_sd: float = 0.6
    drift_sd: float = 0.2
    form_sd: float = 0.2
    twenties_slope: float = 0.43
    twenties_weight: float = 0.3
    doubles_weight: float = 0.5


TUNED = Hyperparameters()


@dataclass(frozen=True, eq=False)
class Strengths:
    """The joint normal distribution of the players' strengths. A team's is the mean of its own.

    `numbers` gives each player's index in `means` and `covariance`, by name. `ladders` has a
    number for each player, which those share whom a chain of games links.
    """

    numbers: dict[str, int]
    means: Floats
    covariance: Floats
    hyperparameters: Hyperparameters
    ladders: Ints

    def lead(self, one: list[str], other: list[str]) -> tuple[float, float]:
        """Return the mean and SD of one side's strength less another's, before the day's form."""
        weights = np.zeros(len(self.means))
        weights[[self.numbers[name] for name in one]] += 1 / len(one)
        weights[[self.numbers[name] for name in other]] -= 1 / len(other)
        used = np.flatnonzero(weights)
        variance = weights[used] @ self.covariance[np.ix_(used, used)] @ weights[used]
        return float(weights @ self.means), float(np.sqrt(variance))

    def above_the_field(self) -> tuple[Floats, Floats]:
        """Return the mean and the SD of each strength less the mean of its ladder."""
        means = np.zeros(len(self.means))
        variances = np.zeros(len(self.means))
        for ladder in np.unique(self.ladders):
            field = np.flatnonzero(self.ladders == ladder)
            covariance = self.covariance[np.ix_(field, field)]
            means[field] = self.means[field] - self.means[field].mean()
            variances[field] = np.diag(covariance) - 2 * covariance.mean(axis=1) + covariance.mean()
        return means, np.sqrt(variances.clip(0))


@dataclass(frozen=True, eq=False)
class _Trials:
    """Binomial observations: the first side `won` so many of the rounds or 20s that were `played`.

    `design` gives the logit of its chance in each, from the strengths of the players.
    """

    design: sparse.csr_array
    won: Floats
    played: Floats


def people_of(side: str, is_doubles: bool) -> list[str]:
    """Return the people who played as a side. In singles, a slash in a name parts nobody."""
    people = [name for name in partners(side) if name] if is_doubles else []
    return people or [side]


def strengths_of(
    games: pd.DataFrame, today: dt.date | None, hyperparameters: Hyperparameters = TUNED
) -> Strengths:
    """Return the strengths on the day `today`, or else after the last of some `Pairings.games`."""
    numbers, leads = _lead_matrix(games)
    counts = _weighted_counts(games, hyperparameters)
    tracker = _Filter(len(numbers), hyperparameters)
    days = games.groupby(["date", "tournament"], dropna=False, sort=False).ngroup().to_numpy()
    for day in range(days.max() + 1):
        rows = np.flatnonzero(days == day)
        date = games["date"].iloc[rows[0]]
        present = np.unique(leads[rows].indices)
        of_the_day = leads[rows][:, present]
        trials = _Trials(
            design=sparse.vstack([of_the_day, hyperparameters.twenties_slope * of_the_day]).tocsr(),
            won=counts[:, rows, 0].ravel(),
            played=counts[:, rows].sum(axis=2).ravel(),
        )
        tracker.drift_until(None if pd.isna(date) else date)
        tracker.update(present, trials)
    tracker.drift_until(pd.Timestamp(today) if today else None)
    return Strengths(numbers, tracker.means, tracker.covariance, hyperparameters, _ladders(leads))


def _ladders(leads: sparse.csr_array) -> Ints:
    """Return each player's connected component in the graph of games. The largest is number 1."""
    _, components = connected_components(abs(leads).T @ abs(leads), directed=False)
    largest_first = np.argsort(-np.bincount(components), kind="stable")
    return np.asarray(np.argsort(largest_first)[components] + 1)


def _lead_matrix(games: pd.DataFrame) -> tuple[dict[str, int], sparse.csr_array]:
    """Return each person's number, and the matrix that turns strengths into each game's lead."""
    numbers: dict[str, int] = {}
    rows = []
    columns = []
    weights = []
    sides = games[["player", "opponent", "doubles"]].to_numpy().tolist()
    for row, (player, opponent, is_doubles) in enumerate(sides):
        for side, sign in ((player, 1), (opponent, -1)):
            people = people_of(side, is_doubles)
            for name in people:
                rows.append(row)
                columns.append(numbers.setdefault(name, len(numbers)))
                weights.append(sign / len(people))
    if len(numbers) > MOST_PLAYERS:
        raise InputError(
            f"There are {len(numbers):,} players, over the limit of {MOST_PLAYERS:,}. "
            "Give fewer years."
        )
    return numbers, sparse.csr_array((weights, (rows, columns)), (len(games), len(numbers)))


def _weighted_counts(games: pd.DataFrame, hyperparameters: Hyperparameters) -> Floats:
    """Return the rounds won and then the 20s made, by game and side, each times its weight.

    Where either side's count is missing, both are 0.
    """
    rounds_won = with_both_scores(games)[BOTH_POINTS].to_numpy() / ROUND_POINTS
    # The limit is twice that for a fit of skill, since a long race still has a result.
    is_classic = rounds_won.sum(axis=1) > 2 * LONGEST_GAME
    share_of_the_win = (1 + np.sign(rounds_won - rounds_won[:, ::-1])) / 2
    rounds_won[is_classic] = _CLASSIC_ROUNDS * share_of_the_win[is_classic]
    shares = games[["result", "their_result"]].map(_SHARE_BY_RESULT.get).to_numpy(float)
    has_no_points = np.isnan(rounds_won).any(axis=1)
    rounds_won[has_no_points] = _CLASSIC_ROUNDS * shares[has_no_points]

    twenties = hyperparameters.twenties_weight * games[BOTH_TWENTIES].to_numpy()
    counts = np.array([rounds_won, twenties])
    counts = np.where(np.isnan(counts).any(axis=2, keepdims=True), 0, counts)
    counts *= np.where(games["doubles"], hyperparameters.doubles_weight, 1)[:, None]
    return counts


class _Filter:
    """Tracks the joint normal distribution of the strengths through time, as Kalman's does."""

    def __init__(self, player_count: int, hyperparameters: Hyperparameters) -> None:
        self.means = np.zeros(player_count)
        self.covariance = np.diag(np.full(player_count, hyperparameters.newcomer_sd**2))
        self._hyperparameters = hyperparameters
        self._has_played = np.zeros(player_count, bool)
        self._date: pd.Timestamp | None = None

    def drift_until(self, date: pd.Timestamp | None) -> None:
        """Add the doubt that time brings about those who have played. None is an unknown date."""
        if self._date is not None and date is not None:
            days = max((date - self._date).days, 0)
            variance = self._hyperparameters.drift_sd**2 * days / _DAYS_IN_A_YEAR
            known = np.flatnonzero(self._has_played)
            self.covariance[known, known] += variance
        self._date = date

    def update(self, present: Ints, trials: _Trials) -> None:
        """Condition all the strengths on one day's games among the players who were `present`."""
        form = self._hyperparameters.form_sd**2 * np.eye(len(present))
        on_the_day: Floats = self.covariance[np.ix_(present, present)] + form
        precision = np.linalg.inv(on_the_day).astype(float)
        shift, curvature = _posterior_mode(self.means[present], precision, trials)
        cross_covariance = self.covariance[:, present]
        self.means += cross_covariance @ (precision @ shift)
        gained_precision = precision - precision @ np.linalg.solve(curvature, precision)
        self.covariance -= cross_covariance @ gained_precision @ cross_covariance.T
        self._has_played[present] = True


def _posterior_mode(means: Floats, precision: Floats, trials: _Trials) -> tuple[Floats, Floats]:
    """Return how far above their prior `means` the players played, and the curvature there.

    The mode is found by Newton's method, with steps of at most one logit.
    """
    design = trials.design
    shift = np.zeros(len(means))
    for _ in range(_MOST_STEPS):
        shares = expit(design @ (means + shift))
        variances = sparse.diags_array(trials.played * shares * (1 - shares))
        curvature = (design.T @ variances @ design).toarray() + precision
        gradient = design.T @ (trials.won - trials.played * shares) - precision @ shift
        step = np.linalg.solve(curvature, gradient)
        longest = np.abs(step).max()
        shift += step / max(longest, 1)
        if longest < _TOLERANCE:
            break
    return shift, curvature
