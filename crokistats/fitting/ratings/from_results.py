"""An open-20 rate for a player whose games have results but no 20s, by way of their rating."""

import contextlib
import math
from dataclasses import replace

import pandas as pd

from crokistats.analysis.statistics.intervals import Z
from crokistats.errors import InputError
from crokistats.fitting.ratings.league import FIELD_MEAN, FIELD_SD
from crokistats.fitting.ratings.match_skill import MatchSkill, match_skill, open_twenty_logits
from crokistats.fitting.ratings.ratings import AVERAGE, PER_LOGIT, ratings
from crokistats.fitting.ratings.twenties import strength_per_skill
from crokistats.fitting.ratings.usable_cards import NoTwenties
from crokistats.records.matches.schema import USUAL_ROUNDS
from crokistats.records.names import pick

# The assumed standard deviation, in logits, of open-20 rates among players of one rating.
_SD_AT_A_RATING = 0.2


def skill_in(games: pd.DataFrame, rounds: pd.DataFrame | None, name: str) -> MatchSkill:
    """Return what match records say of a player's open-20 rate: by 20s, or else by results."""
    theirs = games[games["player"] == name].reindex(columns=["date"])
    dates = pd.to_datetime(theirs["date"], errors="coerce").dropna()
    last_date = dates.max().date() if len(dates) else None
    return replace(_undated_skill(games, rounds, name), last_date=last_date)


def _undated_skill(games: pd.DataFrame, rounds: pd.DataFrame | None, name: str) -> MatchSkill:
    try:
        return match_skill(games, rounds, name)
    except NoTwenties:
        with contextlib.suppress(InputError):
            return _from_results(games, name)
        raise


def _from_results(games: pd.DataFrame, name: str) -> MatchSkill:
    """Return the skill that goes with a player's rating, or raise InputError if they have none.

    A rating says how far a player is above the field. The field's own level comes from the players
    of their ladder who have both a rating and 20s.
    """
    rated = ratings(games)
    table = rated.table.set_index("player")
    name = pick(rated.question.source, list(table.index), name)
    table = table[table["ladder"] == table["ladder"][name]]
    rating_per_logit = PER_LOGIT * strength_per_skill()
    above_field = (table["rating"] - AVERAGE) / rating_per_logit
    sds = (table["high"] - table["rating"]) / Z / rating_per_logit

    field_estimates = (open_twenty_logits(games) - above_field).dropna()
    weights = 1 / (sds[field_estimates.index] ** 2 + 2 * _SD_AT_A_RATING**2)
    field_precision = weights.sum() + FIELD_SD**-2
    field_mean = ((weights * field_estimates).sum() + FIELD_MEAN / FIELD_SD**2) / field_precision

    if field_estimates.empty:
        basis = "in a field that is assumed to be typical"
    else:
        basis = "beside players whose 20s are recorded"
    note = (
        f"No 20s of theirs can be used, so the open-20 rate is inferred from their rating, {basis}."
    )
    games_played = int(table["games"][name])
    return MatchSkill(
        logit=field_mean + above_field[name],
        logit_sd=math.sqrt(sds[name] ** 2 + _SD_AT_A_RATING**2 + 1 / field_precision),
        games=games_played,
        rounds=USUAL_ROUNDS * games_played,
        twenties=0,
        expected=0.0,
        opponents_rate=None,
        left_out=(note,),
        is_from_results=True,
    )
