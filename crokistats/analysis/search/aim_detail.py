"""Place by aim: how a sweep's rate changes with the aim from each place."""

import itertools
import math
from typing import NamedTuple

import numpy as np
import pandas as pd

from crokistats.analysis.objectives import Objective
from crokistats.analysis.search.best_shot import Search
from crokistats.analysis.search.survey import Survey
from crokistats.analysis.statistics.intervals import Estimate
from crokistats.engine.layout import Floats
from crokistats.engine.threads import run_jobs

_DRAWS = 200
_MOST_BANDS = 60
_WORTH_SHOWING = 0.2  # of the way from the worst estimate to the best


class AimProfile(NamedTuple):
    """For each aim that was surveyed from one place, the best speed and, in `heights`, its rough estimate."""

    place: float
    aims: Floats
    speeds: Floats
    heights: Floats

    @classmethod
    def of(cls, survey: Survey, estimates: Floats) -> "AimProfile":
        """Return the profile of a survey, given the grid from its `estimates` method."""
        return cls(survey.place, survey.aims, survey.speeds[estimates.argmax(axis=0)], estimates.max(axis=0))

    def best_between(self, low: float, high: float) -> tuple[float, float, float]:
        """Return the place, aim and speed of the best shot with an aim from `low` up to `high` degrees.

        If no such aim was surveyed, it is the middle of that band, at the first aim's speed.
        """
        inside = np.flatnonzero((low <= self.aims) & (self.aims < high))
        if not len(inside):
            return self.place, (low + high) / 2, self.speeds[0]
        best = inside[self.heights[inside].argmax()]
        return self.place, self.aims[best], self.speeds[best]


def aim_detail(search: Search, objective: Objective, profiles: list[AimProfile]) -> pd.DataFrame:
    """Return a table of the best shot and its estimate for each place and band of aims, `aim_from` to `aim_to`.

    All the shots are measured on the same fresh draws (common random numbers).
    """
    edges = _band_edges(profiles)
    bands = list(itertools.pairwise(edges))
    scene, key = search.scene, search.scene.setting.key("detail")

    def rows(profile: AimProfile) -> list[tuple[float, ...]]:
        """Return the table's rows for one place: each band's best shot, its edges and its estimate."""
        shots = np.array([profile.best_between(*band) for band in bands])
        values = objective.values(scene.sample(search.player, shots, _DRAWS, key)).reshape(len(shots), -1)
        return [
            (*shot, *band, *estimate)
            for shot, band, estimate in zip(shots, bands, map(objective.estimate, values), strict=True)
        ]

    found = run_jobs(rows, profiles, f"Filling in place by aim for {objective.words}")
    columns = ["place", "aim", "speed", "aim_from", "aim_to", *Estimate._fields]
    return pd.DataFrame([row for part in found for row in part], columns=columns)


def _band_edges(profiles: list[AimProfile]) -> Floats:
    """Return the edges, in degrees, of equal bands that cover the aims that are any good from any place.

    One band is centred on the hole.
    """
    if not profiles:
        return np.zeros(1)
    aims, heights = np.concatenate([p.aims for p in profiles]), np.concatenate([p.heights for p in profiles])
    good = aims[heights >= heights.min() + _WORTH_SHOWING * np.ptp(heights)]
    low, high = good.min() - 3, good.max() + 3
    width = math.ceil(2 * (high - low) / _MOST_BANDS) / 2
    edges: Floats = width * np.arange(math.floor(low / width) - 0.5, math.ceil(high / width) + 1)
    return edges
