"""What a fit shows of a player beyond fair doubt."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from crokistats.analysis.statistics.special import binomial_cdf
from crokistats.engine.layout import Floats
from crokistats.fitting.player.batches import added
from crokistats.fitting.player.posterior import Posterior
from crokistats.records.practice.wording.labels import OPEN_TWENTY

# The ways of missing that a negative and a positive bias give.
LEAN_WAYS = {"speed_bias": ("short", "long"), "aim_bias": ("left", "right")}
SURE = 0.975
# Two leans are tested, and together they should raise about one false alarm in twenty. A lean in
# aim shows readily, so it can bear the stricter test.
_SURE_OF_A_LEAN = {"speed_bias": SURE, "aim_bias": 0.99}


class WeakerHalf(StrEnum):
    """Which of aim and weight is worse than is typical at a player's open-20 rate."""

    AIM = "aim"
    WEIGHT = "weight"
    EVEN = "even"  # neither is surely worse
    UNKNOWN = "unknown"  # the data did not decide their balance


class Lean(NamedTuple):
    """A player's "aim_bias" or "speed_bias", with its posterior median and 95% interval."""

    parameter: str
    size: float
    low: float
    high: float

    @property
    def ways(self) -> tuple[str, str]:
        """The words for a negative and a positive bias: short and long, or left and right."""
        return LEAN_WAYS[self.parameter]

    @property
    def way(self) -> str:
        """The word for the direction of this bias: short, long, left or right."""
        negative, positive = self.ways
        return positive if self.size > 0 else negative


class LopsidedMisses(NamedTuple):
    """Two opposite ways of missing a 20, whose counts differ by more than luck."""

    commoner: str
    commoner_count: int
    rarer: str
    rarer_count: int


def weaker_half(posterior: Posterior) -> WeakerHalf:
    """Return which of aim and weight is surely worse than is typical at the player's rate."""
    if not posterior.is_decided("aim_sd"):
        return WeakerHalf.UNKNOWN
    by_sign = {-1: WeakerHalf.AIM, 1: WeakerHalf.WEIGHT, 0: WeakerHalf.EVEN}
    return by_sign[sure_sign(posterior.imbalances)]


def leans(posterior: Posterior) -> list[Lean]:
    """Return the biases that the data decided, and whose direction is sure."""
    found = []
    for name in LEAN_WAYS:
        draws = getattr(posterior.hands, name)
        if posterior.is_decided(name) and sure_sign(draws, _SURE_OF_A_LEAN[name]):
            found.append(Lean(name, *np.quantile(draws, (0.5, 0.025, 0.975)).tolist()))
    return found


def lopsided_misses(posterior: Posterior) -> Iterator[LopsidedMisses]:
    """Yield each pair of opposite ways of missing a 20 that a sign test tells apart."""
    counts = added(posterior.batches.of(OPEN_TWENTY)).misses
    for ways in LEAN_WAYS.values():
        if not all(way in counts for way in ways):
            continue
        rarer, commoner = sorted(ways, key=lambda way: counts[way])
        chance_if_even = binomial_cdf(counts[rarer], counts[rarer] + counts[commoner], 0.5)
        if chance_if_even < 1 - SURE:
            yield LopsidedMisses(commoner, counts[commoner], rarer, counts[rarer])


def sure_sign(values: Floats, share: float = SURE) -> int:
    """Return 1 or -1 if over this share of the draws is above or below zero, and else 0."""
    if (values > 0).mean() > share:
        return 1
    return -1 if (values < 0).mean() > share else 0
