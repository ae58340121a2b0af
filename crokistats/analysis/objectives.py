"""Objectives: what a search maximises.

Callers give one as a `goal`: `points`, or tags joined by `and`, `or`, `not` and brackets. That text is parsed, and
never run.
"""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crokistats.analysis.statistics.intervals import (
    Estimate,
    Scale,
    clipped,
    mean_from_sums,
    share_from_count,
)
from crokistats.engine.layout import Floats
from crokistats.engine.scene import Attempts
from crokistats.engine.value.network import round_value
from crokistats.errors import InputError, did_you_mean, instance, quoted
from crokistats.game.primitives import TWENTY_POINTS
from crokistats.game.rules import ROUND_POINTS
from crokistats.game.tags import TAG_BITS, TAGS

Test = Callable[[NDArray[np.int32]], NDArray[np.bool_]]

POINTS = "points"
MAX_LENGTH, MAX_DEPTH = 2000, 50
_SYMBOLS = {"&": "and", "&&": "and", "|": "or", "||": "or", "~": "not", "!": "not"}
_EXAMPLE = "Write a goal such as 'takeout and not peel'."


@dataclass(frozen=True)
class Objective:
    """A number for each attempt, whose mean a search maximises. `text` is the goal as a caller writes it."""

    text: str

    @property
    def scale(self) -> Scale:
        """How its estimates are printed."""
        return Scale.POINTS

    @property
    def unit(self) -> float:
        """The value of one success, such as 1 for a tag or 20 for points. Allowances for doubt are shares of this."""
        return TWENTY_POINTS

    @property
    def bounds(self) -> tuple[float, float]:
        """The least and the most that a mean can be."""
        return -math.inf, math.inf

    @property
    def needs_hides(self) -> bool:
        """Whether a scene must judge hides for it, which takes time."""
        return False

    @property
    def words(self) -> str:
        """Its name in a sentence, such as `a takeout`."""
        return self.text

    def values(self, attempts: Attempts) -> NDArray[Any]:
        """Return what each attempt is worth."""
        raise NotImplementedError

    def estimate(self, values: NDArray[Any]) -> Estimate:
        """Return the mean of independent attempts' values, with its interval."""
        return self.estimate_from_sums(float(values.sum()), float(np.square(values, dtype=float).sum()), len(values))

    def estimate_from_sums(self, total: float, squares: float, n: int) -> Estimate:
        """Return `estimate`, given only the sum of the values and of their squares."""
        least, most = self.bounds
        return clipped(mean_from_sums(total, squares, n, (max(least, -self.unit), self.unit)), least, most)

    def was_met(self, mean: float) -> bool:
        """Return whether a shot with this mean is worth showing. It is false only for tags that no attempt earned."""
        return True


@dataclass(frozen=True)
class PointsObjective(Objective):
    """The objective of gaining points: an attempt is worth the change in my total less theirs."""

    text: str = POINTS

    def values(self, attempts: Attempts) -> NDArray[Any]:
        return attempts.points


@dataclass(frozen=True)
class TagObjective(Objective):
    """The objective of earning tags: an attempt succeeds if its tag bits pass `test`."""

    test: Test = field(compare=False)
    scale = Scale.SHARE
    unit = 1.0
    bounds = (0.0, 1.0)

    @property
    def needs_hides(self) -> bool:
        return "hide" in re.findall(r"\w+", self.text)

    @property
    def words(self) -> str:
        return TAGS.get(self.text, f"“{self.text}”")

    def values(self, attempts: Attempts) -> NDArray[Any]:
        return self.test(attempts.bits)

    def estimate_from_sums(self, total: float, squares: float, n: int) -> Estimate:
        return share_from_count(total, n)

    def was_met(self, mean: float) -> bool:
        return mean > 0


@dataclass(frozen=True, kw_only=True)
class RoundObjective(Objective):
    """What the round is expected to give, in a `ValuedScene`: 2 × win + tie, or else the margin in points."""

    text: str = "win the round"
    by_difference: bool

    @property
    def scale(self) -> Scale:
        """How the values that `shown` returns are printed."""
        return Scale.POINTS if self.by_difference else Scale.SHARE

    @property
    def unit(self) -> float:
        return TWENTY_POINTS if self.by_difference else ROUND_POINTS

    @property
    def bounds(self) -> tuple[float, float]:
        return super().bounds if self.by_difference else (0, ROUND_POINTS)

    def values(self, attempts: Attempts) -> NDArray[Any]:
        return attempts.values

    def estimate_from_outlooks(self, outlooks: Floats) -> Estimate:
        """Return the value to report. Unlike `values`, it leaves out the search's small liking for a wide margin."""
        return self.estimate(round_value(outlooks, self.by_difference))

    def shown(self, value: Any) -> Any:
        """Return a value as a player is shown it: the chance to win with a tie as half, or the margin."""
        return value if self.by_difference else value / ROUND_POINTS


def as_objective(goal: object) -> Objective:
    """Return the objective that a caller's `goal` describes."""
    text = instance("goal", goal, str, _EXAMPLE)
    if len(text) > MAX_LENGTH:
        raise InputError(f"The goal is over the limit of {MAX_LENGTH:,} characters. Shorten it.")
    words = [_plain(word) for word in re.findall(r"[\w-]+|&&|\|\||\S", text.lower())]
    if words == [POINTS]:
        return PointsObjective()
    return TagObjective(" ".join(words).replace("( ", "(").replace(" )", ")"), _Parser(words, text).whole())


def _plain(word: str) -> str:
    """Return a goal's word in its standard spelling: `ricochet-20` becomes `ricochet_twenty`, and `&` becomes `and`."""
    spelled = word.replace("-", "_").replace("20", "twenty")
    return spelled if spelled in TAGS else _SYMBOLS.get(word, word)


class _Parser:
    """A recursive-descent parser from a goal to a test of tags. `not` binds tightest, then `and`, then `or`."""

    def __init__(self, words: list[str], text: str) -> None:
        self.ahead, self.text = words[::-1], text

    def whole(self) -> Test:
        """Return the test for the whole goal, or raise InputError if words are left over."""
        test = self._any(0)
        if self.ahead:
            word = self.ahead[-1]
            raise self._error("has a ')' too many" if word == ")" else f"needs 'and' or 'or' before {quoted(word)}")
        return test

    def _any(self, depth: int) -> Test:
        """Parse terms joined by `or`, and return their test. `depth` counts the brackets and `not`s around them."""
        return self._joined("or", np.logical_or, lambda: self._all(depth))

    def _all(self, depth: int) -> Test:
        """Parse terms joined by `and`, and return their test."""
        return self._joined("and", np.logical_and, lambda: self._one(depth))

    def _joined(self, word: str, join: np.ufunc, part: Callable[[], Test]) -> Test:
        """Parse one or more terms with `part`, separated by `word`, and return a test that combines them by `join`."""
        parts = [part()]
        while self._take(word):
            parts.append(part())
        return parts[0] if len(parts) == 1 else lambda bits: join.reduce([test(bits) for test in parts])

    def _one(self, depth: int) -> Test:
        """Parse a tag, a `not` with its term, or a goal in brackets, and return its test."""
        if depth > MAX_DEPTH:
            raise InputError(f"The goal is nested past the limit of {MAX_DEPTH} levels. Simplify it.")
        if self._take("not"):
            inner = self._one(depth + 1)
            return lambda bits: ~inner(bits)
        if self._take("("):
            test = self._any(depth + 1)
            if not self._take(")"):
                raise self._error("lacks a ')', or an 'and' or 'or' inside its brackets")
            return test
        if not self.ahead or self.ahead[-1] in ("and", "or", ")"):
            raise self._error(f"lacks a tag {f'before {self.ahead[-1]!r}' if self.ahead else 'at its end'}")
        word = self.ahead.pop()
        if word == POINTS:
            raise self._error("joins 'points' to something, but 'points' is a goal by itself")
        if word not in TAGS:
            known = [*TAGS, POINTS]
            raise InputError(f"Unknown goal {quoted(word)}.{did_you_mean(word, known)} Use {', '.join(known)}.")
        return lambda bits: bits & TAG_BITS[word] != 0

    def _take(self, word: str) -> bool:
        """Consume the next word if it is `word`, and return whether it was."""
        return self.ahead[-1:] == [word] and bool(self.ahead.pop())

    def _error(self, fault: str) -> InputError:
        """Return an InputError that quotes the goal, names its `fault` and gives an example."""
        return InputError(f"The goal {quoted(self.text)} {fault}. {_EXAMPLE}")
