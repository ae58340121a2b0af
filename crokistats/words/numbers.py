"""Rates, points and prices as a player reads them. Whole percents only: the intervals support no more."""

import math

import pandas as pd

from crokistats.analysis.objectives import Goal
from crokistats.analysis.statistics.intervals import Estimate
from crokistats.game.rules import Rules

_FEW = 100  # none in fewer tries than this is far from "under 1%"


def percent(rate: float) -> str:
    """A sample never shows that a shot is sure or hopeless, so neither is printed."""
    return "over 99%" if rate >= 0.995 else "under 1%" if rate < 0.005 else f"{rate:.0%}"


def percent_range(low: float, high: float) -> str:
    """Rounded outwards."""
    return f"{math.floor(100 * low + 1e-9)}–{math.ceil(100 * high - 1e-9)}%"


def value_words(value: float, goal: Goal | None = None) -> str:
    return f"{value:+z.1f} points" if goal and goal.is_points else percent(value)


def range_words(low: float, high: float, goal: Goal | None = None) -> str:
    if goal and goal.is_points:
        return f"{math.floor(10 * low) / 10:+z.1f} to {math.ceil(10 * high) / 10:+z.1f}"
    return percent_range(low, high)


def estimate_words(estimate: Estimate, goal: Goal | None = None, of: str = "shots") -> str:
    """Such as `64% (95% interval 63–65%, n = 10,000 shots)`."""
    interval = range_words(estimate.low, estimate.high, goal)
    is_count = not (goal and goal.is_points) and estimate.n < _FEW and estimate.rate in (0, 1)
    value = f"{'all' if estimate.rate else 'none'} of them" if is_count else value_words(estimate.rate, goal)
    return f"{value} (95% interval {interval}, n = {estimate.n:,} {of})"


def difference_words(difference: float, low: float, high: float, goal: Goal) -> str:
    """Such as `-3 (-5 to -2)`: in percentage points, or for `points` in points."""
    scale, digits = (10, 1) if goal.is_points else (100, 0)
    middle, least, most = (
        f"{rounded(scale * value) / 10**digits:+z.{digits}f}"
        for rounded, value in ((round, difference), (math.floor, low), (math.ceil, high))
    )
    return f"{middle} ({least} to {most})".replace("+0 ", "0 ").replace("+0)", "0)")


def doubt_words(table: pd.DataFrame, goal: Goal, each: str) -> str:
    """For a picture of many rates: their sample size and their widest interval."""
    within = float((table["high"] - table["low"]).max()) / 2
    doubt = f"{math.ceil(10 * within) / 10:.1f} points" if goal.is_points else f"{math.ceil(100 * within)}%"
    return f"n = {table['n'].max():,} shots {each}; 95% intervals within ±{doubt}."


def rate_words(estimate: Estimate) -> str:
    """Such as `58% (49–67%)`."""
    return f"{percent(estimate.rate)} ({percent_range(estimate.low, estimate.high)})"


def unit_words(rules: Rules) -> str:
    return "points a game" if rules.game_rounds else "points a round"


def amount_words(points: float, rules: Rules, sign: str = "+") -> str:
    return f"{points:{sign}z.{_price_digits(rules)}f}"


def span_words(low: float, high: float, rules: Rules, sign: str = "+") -> str:
    """Rounded outwards."""
    scale = 10 ** _price_digits(rules)
    ends = math.floor(scale * low) / scale, math.ceil(scale * high) / scale
    return " to ".join(amount_words(end, rules, sign) for end in ends)


def price_words(price: Estimate, rules: Rules, sign: str = "+") -> str:
    """Such as `+0.31 (+0.22 to +0.40)`."""
    return f"{amount_words(price.rate, rules, sign)} ({span_words(price.low, price.high, rules, sign)})"


def _price_digits(rules: Rules) -> int:
    return 1 if rules.scoring == "difference" else 2
