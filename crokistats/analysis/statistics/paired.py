"""Paired comparison: shots tried on the same draws, and which of them is really better."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import astuple
from statistics import NormalDist
from typing import Any

import numpy as np

from crokistats.analysis.objectives import Objective
from crokistats.analysis.statistics.intervals import Estimate, mean_of
from crokistats.deferred import pd
from crokistats.engine.layout import Floats
from crokistats.engine.scene import CHUNK, Attempts, Scene
from crokistats.engine.threads import run_jobs
from crokistats.game.shot import SHOT_COLUMNS, Shot
from crokistats.players.player import Player

BEST, WORSE, CLOSE, BLOCKED = "best", "worse", "too close to call", "blocked"
DIFFERENCES = ["difference", "difference_low", "difference_high"]
SEARCH_DOUBT = 0.004  # of a success: how far a searched shot may fall short of the very best from its place


def paired_comparison(
    scene: Scene, entries: Sequence[tuple[Player, Shot]], objective: Objective, n: int, *, searched: bool
) -> pd.DataFrame:
    """Return a table of each player's shot, its estimate and its verdict, best first and indexed by its entry's number.

    All face the same `n` draws (common random numbers). A pair of mirrored attempts counts as one attempt, which it is
    worth at the least. If the shots were `searched` for, each difference's interval allows for the search's own
    shortfall.
    """
    values = run_jobs(lambda entry: mirrored_pairs(scene, *entry, objective.values, n), entries, "Comparing")
    rows = [(*astuple(shot), *objective.estimate(pairs)) for (_, shot), pairs in zip(entries, values, strict=True)]
    judged = verdicts(values, objective.unit, SEARCH_DOUBT * searched)
    return pd.DataFrame(rows, columns=[*SHOT_COLUMNS, *Estimate._fields]).join(judged).loc[judged.index]


def mirrored_pairs(scene: Scene, player: Player, shot: Shot, measure: Callable[[Attempts], Any], n: int) -> Floats:
    """Return, for each of `n` draws, the mean of `measure` over that draw and its mirror image.

    These are antithetic pairs, so that luck favours neither left nor right.
    """
    key, means = scene.setting.key("compare"), []
    for first in range(0, n, CHUNK):
        both = [scene.sample(player, shot, min(CHUNK, n - first), key, first=first, side=side) for side in (1, -1)]
        means.append(np.mean([measure(attempts) for attempts in both], axis=0))
    return np.concatenate(means, axis=-1)


def verdicts(values: Sequence[Floats], unit: float, doubt: float) -> pd.DataFrame:
    """Return a table, best first, of each option's paired difference from the best, its interval and a verdict.

    `values` holds each option's results on the same draws, and `unit` is what one success is worth. Both ends of an
    interval are moved out by `doubt` × `unit`.
    """
    order = np.argsort([-row.mean() for row in values], kind="stable")
    # The best is picked after the fact, from among all: Bonferroni's correction keeps luck from earning a verdict.
    z = NormalDist().inv_cdf(1 - 0.025 / max(len(values) - 1, 1))
    rows = [(0.0, 0.0, 0.0, BEST)]
    for index in order[1:]:
        gap = mean_of(values[index] - values[order[0]], (-unit, unit), z)
        low, high = gap.low - doubt * unit, gap.high + doubt * unit
        rows.append((gap.rate, low, high, WORSE if high < 0 else CLOSE))
    return pd.DataFrame(rows, index=order, columns=[*DIFFERENCES, "verdict"])
