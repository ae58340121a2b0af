"""Paired comparison: shots tried on the same draws, and which of them is really better."""

from collections.abc import Callable, Sequence
from dataclasses import astuple
from statistics import NormalDist
from typing import Any

import numpy as np
import pandas as pd

from crokistats.analysis.objectives import Goal
from crokistats.analysis.search.best_shot import Search
from crokistats.analysis.statistics.intervals import Estimate, mean_of, wilson
from crokistats.engine.draws import stream_key
from crokistats.engine.layout import Floats
from crokistats.engine.scene import Attempts, hand_of, slips_of
from crokistats.engine.threads import run_jobs
from crokistats.game.shot import SHOT_COLUMNS, Shot

BEST, WORSE, CLOSE, BLOCKED = "best", "worse", "too close to call", "blocked"
DIFFERENCES = ["difference", "difference_low", "difference_high"]
SEARCH_DOUBT = 0.004  # of a success: how far a searched shot may fall short of the very best from its place
_CHUNK = 1 << 15


def paired_comparison(
    searches: Sequence[Search], shots: Sequence[Shot], goal: Goal, n: int, *, searched: bool
) -> pd.DataFrame:
    """Each shot by the player of its search, best first, indexed by its number."""
    values = run_jobs(lambda k: mirrored_pairs(searches[k], shots[k], goal.values, n), range(len(shots)), "Comparing")
    rows = [(*astuple(shot), *pairs_estimate(pairs, goal)) for shot, pairs in zip(shots, values, strict=True)]
    judged = verdicts(values, goal.unit, SEARCH_DOUBT * searched)
    return pd.DataFrame(rows, columns=[*SHOT_COLUMNS, *Estimate._fields]).join(judged).loc[judged.index]


def mirrored_pairs(search: Search, shot: Shot, measure: Callable[[Attempts], Any], n: int) -> Floats:
    """For each draw, the mean of a measure over it and its mirror image. So luck favours neither left nor right."""
    hand, key, means = hand_of(search.player), stream_key(search.seed, "compare"), []
    for first in range(0, n, _CHUNK):
        slips = slips_of(hand, key, min(_CHUNK, n - first), first=first)
        both = [search.scene.try_shots(hand, np.array([astuple(shot)]), slips * (side, side, 1)) for side in (1, -1)]
        means.append(np.mean([measure(attempts) for attempts in both], axis=0))
    return np.concatenate(means, axis=-1)


def pairs_estimate(pairs: Floats, goal: Goal) -> Estimate:
    """A pair counts as one attempt, which it is at the least."""
    if goal.is_points:
        return goal.estimate(pairs)
    low, high = wilson(pairs.sum(), len(pairs))
    return Estimate(float(pairs.mean()), float(low), float(high), len(pairs))


def verdicts(values: Sequence[Floats], unit: float, doubt: float) -> pd.DataFrame:
    """Best first: each option's difference from the best, with `doubt` of a `unit` added to its interval."""
    order = np.argsort([-row.mean() for row in values], kind="stable")
    # The best is picked after the fact, from among all: Bonferroni's correction keeps luck from earning a verdict.
    z = NormalDist().inv_cdf(1 - 0.025 / max(len(values) - 1, 1))
    rows = [(0.0, 0.0, 0.0, BEST)]
    for index in order[1:]:
        gap = mean_of(values[index] - values[order[0]], (-unit, unit), z)
        low, high = gap.low - doubt * unit, gap.high + doubt * unit
        rows.append((gap.rate, low, high, WORSE if high < 0 else CLOSE))
    return pd.DataFrame(rows, index=order, columns=[*DIFFERENCES, "verdict"])
