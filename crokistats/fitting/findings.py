"""What a fit shows of a player beyond fair doubt. The fit's own words and the report both rest on these."""

import math
from typing import NamedTuple

import numpy as np

from crokistats.analysis.intervals import Estimate
from crokistats.analysis.phrases import percent, percent_range
from crokistats.engine.layout import Floats
from crokistats.fitting import prior
from crokistats.fitting.posterior import Posterior
from crokistats.game.board import Board
from crokistats.players.words import at_the_hole

AIM, WEIGHT, EVEN, UNKNOWN = "aim", "weight", "even", "unknown"
LEAN_WAYS = {"speed_bias": ("short", "long"), "aim_bias": ("left", "right")}
_SURE = 0.975


class Lean(NamedTuple):
    """A bias, with its interval."""

    parameter: str
    size: float
    low: float
    high: float

    @property
    def ways(self) -> tuple[str, str]:
        return LEAN_WAYS[self.parameter]

    @property
    def way(self) -> str:
        return self.ways[int(self.size > 0)]

    def amount(self, board: Board) -> str:
        """Such as `6% too hard (3 to 9%)`."""
        if self.parameter == "speed_bias":
            sizes, unit, words = [100 * size for size in self[1:]], "%", "too hard" if self.size > 0 else "too soft"
        else:
            sizes, unit, words = [at_the_hole(size, board) for size in self[1:]], " mm", f"{self.way} of the hole"
        low, middle, high = sorted(map(abs, sizes))
        return f"{middle:.0f}{unit} {words}" + f" ({math.floor(low)} to {math.ceil(high)}{unit})" * (low < high)


def weaker_half(posterior: Posterior) -> str:
    """AIM or WEIGHT, if that is worse than is typical at the player's rate; else EVEN, or UNKNOWN."""
    if not posterior.is_decided("aim_sd"):
        return UNKNOWN
    return {1: AIM, -1: WEIGHT, 0: EVEN}[sure_sign(posterior.points[:, prior.BALANCE])]


def leans(posterior: Posterior) -> list[Lean]:
    biases = {name: getattr(posterior.hands, name) for name in LEAN_WAYS if posterior.is_decided(name)}
    shares = (0.5, 0.025, 0.975)
    return [Lean(name, *np.quantile(draws, shares).tolist()) for name, draws in biases.items() if sure_sign(draws)]


def sure_sign(values: Floats) -> int:
    """1 or -1 if the 95% interval is clear of zero, and else 0."""
    return int((values > 0).mean() > _SURE) - int((values < 0).mean() > _SURE)


def rate_words(estimate: Estimate) -> str:
    """Such as `58% (49–67%)`."""
    return f"{percent(estimate.rate)} ({percent_range(estimate.low, estimate.high)})"
