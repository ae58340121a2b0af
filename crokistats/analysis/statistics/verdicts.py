"""Which of several options is really better, from their results on common random numbers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from statistics import NormalDist

import numpy as np

from crokistats.analysis.statistics.hand_ranges import hand_range
from crokistats.analysis.statistics.intervals import mean_of
from crokistats.engine.layout import Floats


class Verdict(StrEnum):
    """How an option stands beside the best. The values are those of a table's `verdict`."""

    BEST = "best"
    WORSE = "worse"
    CLOSE = "too close to call"
    BLOCKED = "blocked"
    # Only a comparison with a chosen baseline has these.
    BASELINE = "baseline"
    BETTER = "better"


@dataclass(frozen=True)
class Gap:
    """An option's paired difference from the best, and its verdict.

    The interval is of sampling, and the range is over the hands that the player may have.
    """

    difference: float
    difference_low: float
    difference_high: float
    difference_hand_low: float
    difference_hand_high: float
    verdict: Verdict

    @property
    def widest(self) -> tuple[float, float]:
        """The range that holds both the interval and the range over the hands."""
        low = min(self.difference_low, self.difference_hand_low)
        high = max(self.difference_high, self.difference_hand_high)
        return low, high

    def over_hands(self, shifts: Floats) -> "Gap":
        """Return the gap with its range, given how each possible hand shifts the difference.

        An option stays worse only if it is so over all of that range.
        """
        if self.verdict is Verdict.BEST:
            return self
        low, high = hand_range(self.difference, shifts, (-math.inf, math.inf))
        verdict = Verdict.CLOSE if high >= 0 else self.verdict
        return replace(
            self, difference_hand_low=float(low), difference_hand_high=float(high), verdict=verdict
        )


def paired_gaps(
    values: Sequence[Floats], unit: float, allowance: float, chosen: int | None = None
) -> dict[int, Gap]:
    """Return each option's gap by the option's index, best first, as for an exact player.

    `values` holds each option's results on the same draws, and `unit` is what one success is
    worth. Both ends of an interval are moved out by `allowance` × `unit`. A `chosen` option counts
    as the best, even if another has a higher mean.
    """
    order = np.argsort([-row.mean() for row in values], kind="stable").tolist()
    best = order[0] if chosen is None else chosen
    others = [index for index in order if index != best]
    # The best is picked after the fact. Bonferroni's correction keeps luck from earning a verdict.
    z = NormalDist().inv_cdf(1 - 0.025 / max(len(others), 1))
    gaps = {best: Gap(0.0, 0.0, 0.0, 0.0, 0.0, Verdict.BEST)}
    for index in others:
        mean = mean_of(values[index] - values[best], (-unit, unit), z)
        low = mean.low - allowance * unit
        high = mean.high + allowance * unit
        verdict = Verdict.WORSE if high < 0 else Verdict.CLOSE
        gaps[index] = Gap(mean.rate, low, high, mean.rate, mean.rate, verdict)
    return gaps
