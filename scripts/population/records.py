"""The real records, and the figures that the population is fitted to, with their covariance."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.linalg import block_diag

import crokistats as cs
from crokistats.engine.layout import Floats
from crokistats.players.drill_rates import logit
from scripts.population.model import Published
from scripts.tournament_figures import (
    figures_from_means,
    paired_singles,
    resampled_means,
    round_terms,
)

JUNIOR_DISCS = 6
# The 20s a player a round in two divisions, from Crokinole Reference's results.
RECREATIONAL_TWENTIES = 3.4 / 4
JUNIOR_TWENTIES = 1.6 / 4
_DIVISION_ERROR = 0.05  # the assumed standard error of each, as a share of it
_RESAMPLES = 1000
_DAYS_OWN_NOISE = 0.02  # about the variance of one day's 20s a player a round, in the same hall
# A few dozen pools show the correlations of so many figures only roughly, so those are shrunk.
_KEPT_CORRELATION = 0.7

# How far each figure is assumed to be off even for the best of populations, through the emulator's
# error and the model's.
FIELD_DISCREPANCIES = {
    "tied": 0.002,
    "hammer_share": 0.004,
    "hammer_share_behind": 0.01,
    "hammer_share_level": 0.008,
    "hammer_share_ahead": 0.008,
    "twenties_mean": 0.02,
    "twenties_variance": 0.05,
    "twenties_correlation": 0.01,
    # Covariances between one player's rounds against different opponents in a pool. They show how
    # players differ: in their 20s, in the rounds that they win when the 20s are level, and how far
    # those two go together.
    "repeated_lead": 0.02,
    "repeated_level_result": 0.004,
    "lead_with_level_result": 0.008,
}
KNOWN_DISCREPANCIES = {
    # Shares of the hammer's rounds, as arcsines of their roots, whose noise is the same near 0 as
    # elsewhere.
    "lost_when_level": 0.01,
    "tied_when_level": 0.01,
    "not_won_when_ahead": 0.01,
    "not_lost_when_behind": 0.01,
    "variance_between_days": 0.1,  # of the 20s a player a round, by `steadied_variance`
    "twenties": 0.08,  # Mostly, the dozen players' true rates are not the population's.
    "favourites_lead": 0.05,  # in 20s a round
    "favourites_points": 0.02,
}


class KnownRecords(NamedTuple):
    """Rounds between players whose open-20 rates were published.

    `rounds` has some of them one by one, and `pairs` has all of them, summed for each pair.
    """

    rounds: pd.DataFrame
    pairs: pd.DataFrame


class Records(NamedTuple):
    """All that one fit sees.

    `field` is from `paired_singles`, and the divisions' are 20s a player a round.
    """

    field: pd.DataFrame
    known: KnownRecords | None
    recreational_twenties: float = RECREATIONAL_TWENTIES
    junior_twenties: float = JUNIOR_TWENTIES

    @classmethod
    def in_folder(cls, folder: Path) -> "Records":
        """Return the real records as they were typed."""
        field = paired_singles(cs.read_rounds(folder / "match-detail.xlsx"))
        rounds = pd.read_csv(folder / "known-rounds.csv")
        pairs = pd.read_csv(folder / "known-pairs.csv")
        return cls(field, KnownRecords(rounds, pairs))

    def without_reversed_hammers(self) -> "Records":
        """Return the records without the hammers of events whose cards must have them reversed.

        At such an event, the hammer takes under a third of the points when the 20s are level.
        Elsewhere it takes 70 to 90%.
        """
        level_shares = round_terms(self.field)["hammer_share_level"]
        event_shares = level_shares.groupby(self.field["event"]).transform("mean")
        field = self.field.assign(a_hammer=self.field["a_hammer"].mask(event_shares < 1 / 3))
        if self.known is None:
            return self._replace(field=field)
        rounds = self.known.rounds
        is_level = rounds["first_twenties"] == rounds["hammer_twenties"]
        level_points = rounds["hammer_points"].where(is_level)
        day_shares = level_points.groupby(rounds["day"]).transform("mean") / 2
        is_reversed = day_shares < 1 / 3
        return self._replace(field=field, known=self.known._replace(rounds=rounds[~is_reversed]))


class Observed(NamedTuple):
    """Some figures of the records, and their covariance."""

    values: "pd.Series[float]"
    covariance: Floats


def observed_in(records: Records) -> Observed:
    """Return the figures of the field, then of any known players, and then of the two divisions."""
    divisions = pd.Series(
        {"recreational": records.recreational_twenties, "junior": records.junior_twenties}
    )
    parts = [_of_field(records.field)]
    if records.known:
        parts.append(_of_known(records.known))
    parts.append(Observed(divisions, np.diag((_DIVISION_ERROR * divisions) ** 2)))
    values = pd.concat([part.values for part in parts])
    return Observed(values, block_diag(*(part.covariance for part in parts)))


def published_in(rates: Floats) -> Published:
    """Return the mean and spread of the published rates of some rounds' players."""
    touch = logit(rates)
    return Published(float(touch.mean()), float(touch.std()))


def stabilised(share: Floats) -> Floats:
    """Return the arcsine of a share's root, whose standard error from `n` tries is 0.5 / √n."""
    return np.asarray(np.arcsin(np.sqrt(share)))


def steadied_variance(between_days: Floats) -> Floats:
    """Return the logarithm of a variance between days, with a day's own noise in it.

    From `n` days its standard error is √(2 / (n − 1)), whatever the variance.
    """
    return np.asarray(np.log(np.maximum(between_days + _DAYS_OWN_NOISE, _DAYS_OWN_NOISE / 4)))


def _bootstrapped_means(sums: pd.DataFrame, counts: pd.DataFrame) -> pd.DataFrame:
    """Return a row of means for some clusters as they are, and then one for each resample."""
    return resampled_means(sums, counts, _RESAMPLES, seed=0)


def _of_field(field: pd.DataFrame) -> Observed:
    """Return the figures of the tournaments.

    Whole pools are resampled, since the rounds of one share their players, hall and day.
    """
    by_group = round_terms(field).groupby(field["group"])
    repeat_sums, repeat_counts = _repeats(field)
    sums = by_group.sum().join(repeat_sums).fillna(0)
    counts = by_group.count().join(repeat_counts).fillna(0)
    means = _bootstrapped_means(sums, counts)
    table = figures_from_means(means).join(means[repeat_sums.columns])[list(FIELD_DISCREPANCIES)]
    covariance = table.iloc[1:].cov().to_numpy()
    discrepancies = list(FIELD_DISCREPANCIES.values())
    variances = (1 - _KEPT_CORRELATION) * np.diag(covariance) + np.square(discrepancies)
    return Observed(table.iloc[0], _KEPT_CORRELATION * covariance + np.diag(variances))


def _repeats(field: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return each pool's sums of products of one player's figures, and the counts behind them.

    The two figures of a product are from rounds against different opponents.
    """
    field = field.dropna(subset=["a_twenties", "b_twenties"])
    lead = field["a_twenties"] - field["b_twenties"]
    is_level = lead == 0
    level_result = (field["a_points"] - 1).where(is_level, 0)

    def seen_by(own: str, other: str, sign: int) -> pd.DataFrame:
        return pd.DataFrame(
            {
                "group": field["group"],
                "player": field[own],
                "opponent": field[other],
                "lead": sign * lead,
                "rounds": 1,
                "level_result": sign * level_result,
                "level_rounds": is_level,
            }
        )

    both_sides = pd.concat([seen_by("a", "b", 1), seen_by("b", "a", -1)])
    games = both_sides.groupby(["group", "player", "opponent"]).sum()
    others = games.groupby(["group", "player"]).transform("sum") - games

    def products(names: dict[str, tuple[str, str]]) -> pd.DataFrame:
        table = pd.DataFrame(
            {figure: games[one] * others[other] for figure, (one, other) in names.items()}
        )
        return table.groupby("group").sum()

    factors = {
        "repeated_lead": ("lead", "lead"),
        "repeated_level_result": ("level_result", "level_result"),
        "lead_with_level_result": ("lead", "level_result"),
    }
    count_of = {"lead": "rounds", "level_result": "level_rounds"}
    counted = {figure: (count_of[one], count_of[other]) for figure, (one, other) in factors.items()}
    return products(factors), products(counted)


def hammer_counts(rounds: pd.DataFrame) -> pd.DataFrame:
    """Return the `count` of each of the hammer's results, in the `n` rounds that could give it."""
    lead = rounds["hammer_twenties"] - rounds["first_twenties"]
    points = rounds["hammer_points"]
    results = {
        "lost_when_level": points[lead == 0] == 0,
        "tied_when_level": points[lead == 0] == 1,
        "not_won_when_ahead": points[lead == 1] < 2,
        "not_lost_when_behind": points[lead == -1] > 0,
    }
    counts = {name: {"count": met.sum(), "n": len(met)} for name, met in results.items()}
    return pd.DataFrame.from_dict(counts, orient="index")


def pair_figures(pairs: pd.DataFrame) -> pd.DataFrame:
    """Return the known pairs' figures as they are, and then for each resample of the pairs."""
    edge = np.sign(pairs["rate"] - pairs["opponent_rate"])
    is_favourite = edge > 0
    sums = pd.DataFrame(
        {
            "twenties": pairs["twenties"],
            "favourites_lead": edge * pairs["twenties"],
            "favourites_points": pairs["points"].where(is_favourite, 0),
        }
    )
    favourites_rounds = pairs["rounds"].where(is_favourite, 0)
    counts = pd.DataFrame(
        {
            "twenties": pairs["rounds"],
            "favourites_lead": favourites_rounds,
            "favourites_points": favourites_rounds,
        }
    )
    rates = pairs[["rate", "opponent_rate"]]
    pair = [rates.min(axis=1), rates.max(axis=1)]
    return _bootstrapped_means(sums.groupby(pair).sum(), counts.groupby(pair).sum())


def _variance_between_days(rounds: pd.DataFrame) -> float:
    """Return the variance of the 20s between days, as the covariance of two games of one day."""
    twenties = (rounds["first_twenties"] + rounds["hammer_twenties"]) / 2
    deviations = twenties - twenties.mean()
    games = deviations.groupby([rounds["day"], rounds["game"]]).agg(["sum", "count"])
    other_games = games.groupby("day").transform("sum") - games
    products = (games * other_games).sum()
    return float(products["sum"] / products["count"])


def _of_known(known: KnownRecords) -> Observed:
    """Return the figures of the known players, which are taken as independent.

    They played on only a few days, which adds to the variance of their 20s.
    """
    counts = hammer_counts(known.rounds)
    # Anscombe's offsets steady the arcsine's variance near 0.
    shares = (counts["count"] + 3 / 8) / (counts["n"] + 3 / 4)
    # Days of unequal lengths tell as much as so many equal ones.
    days = 1 / np.square(known.rounds["day"].value_counts(normalize=True)).sum()
    between_days = _variance_between_days(known.rounds) * days / (days - 1)
    name = "variance_between_days"
    resampled = pair_figures(known.pairs)
    steadied = pd.Series({name: float(steadied_variance(np.array(between_days)))})
    values = pd.concat([shares.transform(stabilised), steadied, resampled.iloc[0]])
    variances = pd.concat(
        [0.25 / (counts["n"] + 0.5), pd.Series({name: 2 / (days - 1)}), resampled.iloc[1:].var()]
    )
    variances["twenties"] += max(between_days, 0) / days
    return Observed(values, np.diag(variances + pd.Series(KNOWN_DISCREPANCIES) ** 2))
