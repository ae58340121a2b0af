"""A player's open-20 rate from the 20s of their matches, allowing for the opponents."""

import datetime as dt
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import expit

from crokistats.fitting.ratings.league import ANCHOR_SD, FIELD_MEAN, SUBJECT, League
from crokistats.fitting.ratings.usable_cards import NoTwenties, usable_cards
from crokistats.records.matches.schema import are_doubles

# Firm aim and balance change a player's 20s too, and no number of games averages that out. This is
# the doubt that they leave, in logits.
_HAND_SD = 0.13
# A game with no 20s, or with nothing else, ends the fit where the table is nearly flat. It shows no
# curvature there, although such a game rules out most rates.
_LEAST_INFORMATION = 0.15


@dataclass(frozen=True)
class MatchSkill:
    """What match records say of one player.

    Attributes:
        logit, logit_sd: A normal likelihood for the logit of their open-20 rate. It holds no prior
            for this player, and includes the doubt about their hand and their opponents. It takes
            the 20s of self-play as true of real play.
        games, rounds, twenties: How many of theirs were used.
        expected: The 20s that the fit expects of those rounds.
        opponents_rate: The mean open-20 rate of those whom they met, weighted by rounds. It is None
            if no opponent has a record.
        left_out: Sentences on their games that were not used, and on what was assumed.
        is_from_results: Whether none of their 20s could be used, so that all rests on their rating.
        last_date: The date of their latest game, if any has one.
    """

    logit: float
    logit_sd: float
    games: int
    rounds: int
    twenties: int
    expected: float
    opponents_rate: float | None
    left_out: tuple[str, ...]
    is_from_results: bool = False
    last_date: dt.date | None = None


def match_skill(games: pd.DataFrame | None, rounds: pd.DataFrame | None, name: str) -> MatchSkill:
    """Return what match records say of one player's open-20 rate, allowing for their opponents.

    The tables are those that `read_matches` and `read_rounds` give. Either will do alone, as either
    argument.
    """
    cards = usable_cards(games, rounds, name)
    league = League(cards)
    fit = league.fit()

    # Dividing the player's posterior by their weak prior leaves the likelihood.
    covariances = np.linalg.solve(fit.precision, np.eye(league.player_count)[SUBJECT])
    information = max(1 / covariances[SUBJECT] - ANCHOR_SD**-2, _LEAST_INFORMATION)
    posterior_mean = fit.logits[SUBJECT]
    logit = posterior_mean + (posterior_mean - FIELD_MEAN) / (ANCHOR_SD**2 * information)
    variance = league.dispersion_of_days(fit, covariances) / information + _HAND_SD**2

    is_own = league.player == SUBJECT
    opponents = league.opponent[is_own]
    opponents_rate = None
    if np.isin(opponents, league.player).any():
        rates = expit(fit.logits[opponents])
        opponents_rate = float(np.average(rates, weights=league.rounds[is_own]))
    return MatchSkill(
        logit=float(logit),
        logit_sd=float(np.sqrt(variance)),
        games=int(cards.table["games"][is_own].sum()),
        rounds=int(league.rounds[is_own].sum()),
        twenties=int(league.twenties[is_own].sum()),
        expected=float(league.expected_twenties(fit.logits)[is_own].sum()),
        opponents_rate=opponents_rate,
        left_out=cards.notes,
    )


def open_twenty_logits(games: pd.DataFrame) -> "pd.Series[float]":
    """Return the logit of the open-20 rate of each player whose 20s are recorded, by name.

    There may be none.
    """
    is_singles = ~are_doubles(games)
    most_recorded = games["player"][games["twenties"].notna() & is_singles].mode()
    if most_recorded.empty:
        return pd.Series(dtype=float)
    try:
        cards = usable_cards(games, None, str(most_recorded.iloc[0]))
    except NoTwenties:
        return pd.Series(dtype=float)
    league = League(cards)
    by_card = pd.Series(league.fit().logits[league.player], cards.table["player"].to_numpy())
    return by_card.groupby(level=0).first()
