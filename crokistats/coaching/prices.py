"""Prices as a player reads them."""

import math

from crokistats.analysis.intervals import Estimate
from crokistats.game.rules import Rules


def unit_words(rules: Rules) -> str:
    return "points a game" if rules.game_rounds else "points a round"


def amount_words(points: float, rules: Rules, sign: str = "+") -> str:
    return f"{points:{sign}z.{_digits(rules)}f}"


def span_words(low: float, high: float, rules: Rules, sign: str = "+") -> str:
    """Rounded outwards."""
    scale = 10 ** _digits(rules)
    ends = math.floor(scale * low) / scale, math.ceil(scale * high) / scale
    return " to ".join(amount_words(end, rules, sign) for end in ends)


def price_words(price: Estimate, rules: Rules, sign: str = "+") -> str:
    """Such as `+0.31 (+0.22 to +0.40)`."""
    return f"{amount_words(price.rate, rules, sign)} ({span_words(price.low, price.high, rules, sign)})"


def _digits(rules: Rules) -> int:
    return 1 if rules.scoring == "difference" else 2
