"""Rates and comparisons whose intervals allow for doubt about the player, by trying many posterior draws."""

import dataclasses
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtri

from crokistats.analysis.objectives import Objective
from crokistats.analysis.statistics.intervals import Z
from crokistats.analysis.statistics.paired import BEST, BLOCKED, CLOSE, SEARCH_DOUBT, WORSE
from crokistats.engine.layout import Floats
from crokistats.engine.scene import Attempts, Scene
from crokistats.engine.threads import run_jobs
from crokistats.fitting.player.drills import open_twenty_drill
from crokistats.game.board import Board
from crokistats.game.shot import SHOT_COLUMNS, Shot
from crokistats.game.tags import TAG_BITS
from crokistats.players.hands import Hands
from crokistats.players.player import HIGHEST_RATE, LOWEST_RATE, RANGES, Player
from crokistats.players.profile import RATE, Profile
from crokistats.players.scaling import rate_as_played

PLAYERS, TRIES = 200, 2000


def tag_rates(scene: Scene, shot: Shot, players: Sequence[Player]) -> pd.DataFrame:
    """Return a table of each tag's rate for one shot, with an interval that spans 95% of the possible `players`."""
    bits = np.array(list(TAG_BITS.values()))[:, None]
    rates = _by_player(scene, [shot], players, lambda attempts: attempts.bits & bits != 0)[:, 0]
    return _mean_and_interval(rates).set_axis(pd.Index(TAG_BITS, name="tag"))


def objective_estimates(
    scene: Scene, shots: Sequence[Shot], objective: Objective, players: Sequence[Player]
) -> pd.DataFrame:
    """Return a table of each shot's mean for the objective, with an interval that spans 95% of the `players`."""
    return _mean_and_interval(_by_player(scene, shots, players, objective.values))


def compared(table: pd.DataFrame, scene: Scene, objective: Objective, players: Sequence[Player]) -> pd.DataFrame:
    """Return the `table` of `compare`, with its rates, order and verdicts redone over the possible `players`.

    Each of them plays the same shots, so the differences are paired. Blocked options stay as they are, at the end.
    """
    clear = table[table["verdict"] != BLOCKED]
    rates = _by_player(scene, [Shot(*row) for row in clear[SHOT_COLUMNS].to_numpy()], players, objective.values)
    order = np.argsort(-rates.mean(axis=0), kind="stable")
    rates, found = rates[:, order], clear.iloc[order].copy()
    found[["rate", "low", "high", "n"]] = _mean_and_interval(rates).set_axis(found.index)
    gaps, slack = (
        _mean_and_interval(rates - rates[:, :1]).set_axis(found.index),
        SEARCH_DOUBT * objective.unit * (order != order[0]),
    )
    found["difference"], found["difference_low"] = gaps["rate"], gaps["low"] - slack
    found["difference_high"] = gaps["high"] + slack
    found["verdict"] = [BEST, *(WORSE if high < 0 else CLOSE for high in found["difference_high"].iloc[1:])]
    return pd.concat([found, table.drop(clear.index)])


def profile_draws(profile: Profile, board: Board, count: int) -> tuple[list[Player], Floats]:
    """Return players who could be a profile's, and their open-20 rates, from the intervals that it stores.

    A profile does not say how its parameters go together. So each is drawn apart, and then each player's whole error
    is resized to give the rate that was drawn for them.
    """
    random, normals = np.random.default_rng(0), ndtri((np.arange(count) + 0.5) / count)

    def drawn(name: str, given: float) -> Floats:
        """Return draws of a parameter about `given`, from a split normal that matches its stored interval."""
        if name not in profile.decided:
            return np.full(count, given)
        (estimate, low, high, _), shuffled = profile.decided[name], random.permutation(normals)
        return np.asarray(given + shuffled / Z * np.where(shuffled < 0, estimate - low, high - estimate))

    drill, saved = (
        open_twenty_drill("middle", board),
        {f.name: getattr(profile.player, f.name) for f in dataclasses.fields(Hands)},
    )
    hands = Hands(**{name: drawn(name, value).clip(*RANGES[name][:2]) for name, value in saved.items()})
    hands = replace(hands, aim_sd=hands.aim_sd.clip(1e-3), speed_sd=hands.speed_sd.clip(1e-4))
    rates = drawn(RATE, rate_as_played(profile.player, board)).clip(LOWEST_RATE, HIGHEST_RATE)
    log_factors = np.zeros(count)
    for step in 0.5 ** np.arange(12):  # bisection
        log_factors += np.where(drill.rate(hands.scaled(np.exp(log_factors))) > rates, step, -step)
    hands = hands.scaled(np.exp(log_factors))
    return [hands.player(index) for index in range(count)], rates


def _by_player(
    scene: Scene, shots: Sequence[Shot], players: Sequence[Player], measure: Callable[[Attempts], Any]
) -> Floats:
    """Return the mean of `measure` over `TRIES` attempts, indexed by player, shot, and any other axes that it has."""
    for shot in shots:
        scene.playable(shot.place)

    def means(number: int) -> Floats:
        player, key = players[number], scene.setting.key("doubt", number)
        return np.array([measure(scene.sample(player, shot, TRIES, key, quasi=True)).mean(axis=-1) for shot in shots])

    return np.array(run_jobs(means, range(len(players)), "Trying the players who fit the record"))


def _mean_and_interval(rates: Floats) -> pd.DataFrame:
    """Return a table with a row for each column of `rates`: its mean over the players, and their central 95% interval.

    Each player has draws of their own, so the spread among them includes the sampling error.
    """
    mean, (low, high) = rates.mean(axis=0), np.quantile(rates, (0.025, 0.975), axis=0)
    return pd.DataFrame(
        {"rate": mean, "low": np.minimum(low, mean), "high": np.maximum(high, mean), "n": TRIES * len(rates)}
    )
