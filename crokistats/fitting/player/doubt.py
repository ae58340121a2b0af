"""Rates and comparisons whose intervals allow for doubt about the player."""

from collections.abc import Callable, Sequence
from dataclasses import astuple
from typing import Any

import numpy as np
import pandas as pd

from crokistats.analysis.objectives import Goal
from crokistats.analysis.statistics.paired import BEST, BLOCKED, CLOSE, SEARCH_DOUBT, WORSE
from crokistats.engine.draws import stream_key
from crokistats.engine.layout import Floats
from crokistats.engine.scene import Attempts, Scene, hand_of, slips_of
from crokistats.engine.threads import run_jobs
from crokistats.game.shot import SHOT_COLUMNS, Shot
from crokistats.game.tags import TAG_BITS
from crokistats.players.player import Player

PLAYERS, TRIES = 200, 2000


def tag_rates(scene: Scene, shot: Shot, players: Sequence[Player], seed: int) -> pd.DataFrame:
    bits = np.array(list(TAG_BITS.values()))[:, None]
    rates = _by_player(scene, [shot], players, lambda attempts: attempts.bits & bits != 0, seed)[:, 0]
    return _spread(rates).set_axis(pd.Index(TAG_BITS, name="tag"))


def goal_rates(scene: Scene, shots: Sequence[Shot], goal: Goal, players: Sequence[Player], seed: int) -> pd.DataFrame:
    return _spread(_by_player(scene, shots, players, goal.values, seed))


def compared(table: pd.DataFrame, scene: Scene, goal: Goal, players: Sequence[Player], seed: int) -> pd.DataFrame:
    """The table of `compare`, with the same shots played by each of the players."""
    clear = table[table["verdict"] != BLOCKED]
    rates = _by_player(scene, [Shot(*row) for row in clear[SHOT_COLUMNS].to_numpy()], players, goal.values, seed)
    order = np.argsort(-rates.mean(axis=0), kind="stable")
    rates, found = rates[:, order], clear.iloc[order].copy()
    found[["rate", "low", "high", "n"]] = _spread(rates).set_axis(found.index)
    gaps, slack = _spread(rates - rates[:, :1]).set_axis(found.index), SEARCH_DOUBT * goal.unit * (order != order[0])
    found["difference"], found["difference_low"] = gaps["rate"], gaps["low"] - slack
    found["difference_high"] = gaps["high"] + slack
    found["verdict"] = [BEST, *(WORSE if high < 0 else CLOSE for high in found["difference_high"].iloc[1:])]
    return pd.concat([found, table.drop(clear.index)])


def _by_player(
    scene: Scene, shots: Sequence[Shot], players: Sequence[Player], measure: Callable[[Attempts], Any], seed: int
) -> Floats:
    """The mean of a measure: player, shot, and whatever axes the measure has."""
    for shot in shots:
        scene.playable(shot.place)

    def means(number: int) -> Floats:
        hand = hand_of(players[number])
        slips = slips_of(hand, stream_key(seed, "doubt", number), TRIES, quasi=True)
        return np.array([measure(scene.try_shots(hand, np.array([astuple(s)]), slips)).mean(axis=-1) for s in shots])

    return np.array(run_jobs(means, range(len(players)), "Trying the players who fit the record"))


def _spread(rates: Floats) -> pd.DataFrame:
    """Each player has draws of their own, so the spread among them holds the sampling too."""
    mean, (low, high) = rates.mean(axis=0), np.quantile(rates, (0.025, 0.975), axis=0)
    return pd.DataFrame(
        {"rate": mean, "low": np.minimum(low, mean), "high": np.maximum(high, mean), "n": TRIES * len(rates)}
    )
