"""Each tournament day of a match file, forecast from earlier days only. Exits 1 on a miss.

python -m benchmarks.ratings FILE            # the days from 2018 on, which judge the model
python -m benchmarks.ratings FILE --tune     # the days before, on which its constants were chosen

The later days' figures were known when the day's form was chosen, so they are not quite a blind
test.
"""

import itertools
import sys
import time
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

import crokistats as cs
from benchmarks import manual
from crokistats.analysis.statistics.intervals import Z
from crokistats.engine.layout import Floats
from crokistats.fitting.ratings.strengths import TUNED, Hyperparameters, strengths_of
from crokistats.records.matches.pairings import pairings_in
from crokistats.records.matches.schema import WHOLE_GAME

FIRST_JUDGED = pd.Timestamp("2018-01-01")
FEWEST_GAMES = 5
MOST_ERROR = 1.97  # points a game, RMS
# A fifth of the forecasts may be out by this, or by its own margin of error if that is more.
MOST_MISCALIBRATION = 0.06
MOST_SECONDS = 5
_TRIED = {
    "newcomer_sd": (0.6, 0.9),
    "drift_sd": (0.1, 0.2, 0.3),
    "form_sd": (0.1, 0.2, 0.3),
    "twenties_weight": (0, 0.3, 0.6),
}


def forecasts(
    cards: pd.DataFrame, are_judged: bool, hyperparameters: Hyperparameters = TUNED
) -> Iterator[tuple[float, ...]]:
    """Yield the real points, the expected points and the expected share of a win in each game.

    Only whole games of singles between players with enough earlier games are forecast.
    """
    games = pairings_in(cards).games
    singles = games[~games["doubles"] & (games["points"] + games["their_points"] == WHOLE_GAME)]
    chosen = singles[(singles["date"] >= FIRST_JUDGED) == are_judged]
    for date, played in chosen.groupby("date"):
        day = pd.Timestamp(str(date))
        earlier = games[games["date"] < day]
        played = played[played[["player", "opponent"]].isin(_known_players(earlier)).all(axis=1)]
        if played.empty:
            continue
        rated = cs.ratings(cards, before=day)
        if hyperparameters != TUNED:
            rated = replace(rated, _strengths=strengths_of(earlier, day.date(), hyperparameters))
        for player, opponent, points in played[["player", "opponent", "points"]].to_numpy():
            forecast = rated.forecast(player, opponent)
            yield points, forecast.points, forecast.win + forecast.tie / 2


def _known_players(games: pd.DataFrame) -> list[str]:
    singles = games[~games["doubles"]]
    counts = pd.concat([singles["player"], singles["opponent"]]).value_counts()
    return list(counts.index[counts >= FEWEST_GAMES])


def _rms(errors: Floats) -> float:
    return float(np.sqrt(np.mean(errors**2)))


def tune(cards: pd.DataFrame) -> None:
    for values in itertools.product(*_TRIED.values()):
        tried = replace(TUNED, **dict(zip(_TRIED, values, strict=True)))
        real, expected, _ = np.transpose(list(forecasts(cards, False, tried)))
        print(f"{values}: {_rms(real - expected):.4f} on {len(real)} games", flush=True)


def calibration(real_points: Floats, chances: Floats) -> tuple[list[list[str]], bool]:
    """Return a table's row for each fifth of the forecasts, and whether all are calibrated."""
    wins = (1 + np.sign(real_points - WHOLE_GAME / 2)) / 2
    favourite_wins = np.where(chances < 0.5, 1 - wins, wins)
    favourite_chances = np.maximum(chances, 1 - chances)
    rows = []
    is_calibrated = True
    for fifth in np.array_split(np.argsort(favourite_chances), 5):
        forecast = favourite_chances[fifth].mean()
        won = favourite_wins[fifth].mean()
        margin = Z * favourite_wins[fifth].std(ddof=1) / np.sqrt(len(fifth))
        is_calibrated &= abs(won - forecast) <= max(MOST_MISCALIBRATION, margin)
        rows.append([f"{forecast:.1%}", f"{won:.1%} ± {100 * margin:.1f}", str(len(fifth))])
    return rows, is_calibrated


def judge(path: str) -> bool:
    start = time.perf_counter()
    cs.ratings(path)
    seconds = time.perf_counter() - start
    real, expected, chances = np.transpose(list(forecasts(cs.read_matches(path), True)))
    error = _rms(real - expected)
    rows, is_calibrated = calibration(real, chances)
    words = (
        f"Over {len(real):,} games the error is {error:.3f} points a game RMS, "
        f"against {_rms(real - WHOLE_GAME / 2):.2f} for an even guess. "
        "In each fifth of the forecasts:"
    )
    header = [
        "The favourite's forecast share of games, a tie counting half",
        "Their real share",
        "Games",
    ]
    manual.publish("ratings", f"{words}\n\n{manual.table(header, rows)}", manual.ACCURACY)
    print(f"Reading and rating all of it takes {seconds:.1f} s.")
    return error <= MOST_ERROR and is_calibrated and seconds < MOST_SECONDS


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    if "--tune" in sys.argv:
        tune(cs.read_matches(sys.argv[1]))
    else:
        sys.exit(not judge(sys.argv[1]))
