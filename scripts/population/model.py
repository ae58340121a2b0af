"""The fit's unknowns and their priors, and the players whom they put behind each real record."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from crokistats.engine.layout import Floats
from crokistats.players.drill_rates import expit, logit
from crokistats.players.population import Population


class Prior(NamedTuple):
    """The prior of an unknown that is `from_scale` of a normal with this `mean` and `sd`."""

    mean: float
    sd: float
    from_scale: Callable[[Any], Any] = np.asarray

    @classmethod
    def of_size(cls, median: float, sd: float) -> "Prior":
        """Return a log-normal prior."""
        return cls(np.log(median), sd, np.exp)

    @classmethod
    def of_share(cls, median: float, sd: float) -> "Prior":
        """Return a logit-normal prior."""
        return cls(float(logit(median)), sd, expit)


class Entrants(NamedTuple):
    """Who played in the records.

    These are fitted beside the population, and say nothing of any other players.

    Attributes:
        field_rate: The open-20 rate of the middle player at the tournaments.
        pool_spread: The standard deviation of touch between pools.
        player_spread: The standard deviation of touch within a pool.
        reliability: The share of the variance of the published open-20 rates that was true in the
            years of the cards.
        recreational_rate: The open-20 rate in the recreational division.
        junior_rate: The open-20 rate in the junior division.
    """

    field_rate: Any
    pool_spread: Any
    player_spread: Any
    reliability: Any
    recreational_rate: Any
    junior_rate: Any


class Unknowns(NamedTuple):
    """All that is fitted."""

    population: Population
    entrants: Entrants


# Every prior is an assumption. Those of the two divisions rest on The Pudding's word that casual
# players make 20 to 50%. The order is that of the fields of `Population`, and then of `Entrants`.
PRIORS = {
    "firm_aim_sd": Prior.of_size(2.2, 0.3),
    "firm_slope": Prior(0.4, 0.18),
    "firm_spread": Prior.of_size(0.25, 0.35),
    "balance": Prior(0.0, 0.5),
    "balance_slope": Prior(0.0, 0.25),
    "balance_spread": Prior.of_size(0.5, 0.25),
    "lapse_midpoint": Prior.of_share(0.25, 0.35),
    "lapse_slope": Prior.of_size(4.0, 0.4),
    "hole_forgiveness": Prior.of_size(0.8, 0.25),
    "hall_spread": Prior.of_size(0.15, 0.5),
    "field_rate": Prior.of_share(0.45, 0.3),
    "pool_spread": Prior.of_size(0.3, 0.35),
    "player_spread": Prior.of_size(0.3, 0.35),
    "reliability": Prior.of_share(0.55, 0.8),
    "recreational_rate": Prior.of_share(0.33, 0.25),
    "junior_rate": Prior.of_share(0.25, 0.15),
}
TOUCH, FIRM_ERROR, BALANCE, LAPSE_RATE = range(4)  # the last axis of an array of players


def unknowns_at(points: Floats) -> Unknowns:
    """Return the unknowns at points whose last axis has a standard normal number for each prior."""
    values = [
        prior.from_scale(prior.mean + prior.sd * points[..., k])
        for k, prior in enumerate(PRIORS.values())
    ]
    count = len(Population._fields)
    return Unknowns(Population(*values[:count]), Entrants(*values[count:]))


def with_firm_aim_moved(points: Floats, score: float) -> Floats:
    """Return points whose players' firm aim is all shakier by so many of its own spreads."""
    moved = points.copy()
    change = score * unknowns_at(points).population.firm_spread
    moved[..., list(PRIORS).index("firm_aim_sd")] += change / PRIORS["firm_aim_sd"].sd
    return moved


def players_with(population: Population, touch: Any, scores: Floats, hall_score: Any) -> Floats:
    """Return players with this touch, as they play in one hall on one day.

    `scores` has two standard normal numbers for each along its last axis, for firm aim and balance,
    and `hall_score` is another. A hall changes how many 20s drop, but not the firm aim nor the
    choices.
    """
    traits = population.traits(touch, scores[..., 0], scores[..., 1])
    in_the_hall = touch + population.hall_spread * hall_score
    lapse_rate = population.lapse_rate(touch)
    columns = np.broadcast_arrays(in_the_hall, traits.firm_error, traits.balance, lapse_rate)
    return np.stack(columns, axis=-1)


def pool_players(unknowns: Unknowns, pool_scores: Floats, scores: Floats) -> Floats:
    """Return the players of some pools of a tournament, indexed by pool and player.

    `pool_scores` has two standard normal numbers for each pool, and `scores` three for each of its
    players.
    """
    entrants = unknowns.entrants
    pool_touch = logit(entrants.field_rate) + entrants.pool_spread * pool_scores[:, :1]
    touch = pool_touch + entrants.player_spread * scores[..., 0]
    return players_with(unknowns.population, touch, scores[..., 1:], pool_scores[:, 1:])


class Published(NamedTuple):
    """The mean and the standard deviation of the log odds of some published open-20 rates."""

    mean: float
    sd: float


def known_players(
    unknowns: Unknowns, rates: Floats, published: Published, scores: Floats, hall_score: Any
) -> Floats:
    """Return players whose open-20 rates were published.

    Those rates are noisy, so they are shrunk towards the mean. `scores` has three standard normal
    numbers for each player.
    """
    reliability = unknowns.entrants.reliability
    shrunk = published.mean + reliability * (logit(rates) - published.mean)
    posterior_sd = published.sd * np.sqrt(reliability * (1 - reliability))
    touch = shrunk + posterior_sd * scores[..., 0]
    return players_with(unknowns.population, touch, scores[..., 1:], hall_score)


def division_players(unknowns: Unknowns, is_junior: bool, scores: Floats) -> Floats:
    """Return players of the recreational or the junior division.

    `scores` has two standard normal numbers for each.
    """
    rate = unknowns.entrants.junior_rate if is_junior else unknowns.entrants.recreational_rate
    return players_with(unknowns.population, logit(rate), scores, 0.0)
