"""Goals: `points`, a tag, or tags joined by `and`, `or`, `not` and brackets. The text is parsed, never run."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crokistats.analysis.statistics.intervals import Estimate, mean_of, shares_of
from crokistats.engine.scene import Attempts
from crokistats.errors import InputError, did_you_mean, instance, quoted
from crokistats.game.primitives import TWENTY_POINTS
from crokistats.game.tags import TAG_BITS, TAGS

Test = Callable[[NDArray[np.int32]], NDArray[np.bool_]]

POINTS = "points"
MAX_LENGTH, MAX_DEPTH = 2000, 50
_SYMBOLS = {"&": "and", "&&": "and", "|": "or", "||": "or", "~": "not", "!": "not"}
_EXAMPLE = "Write a goal such as 'takeout and not peel'."


@dataclass(frozen=True)
class Goal:
    text: str
    tags: frozenset[str]
    test: Test | None = field(compare=False)  # None for `points`
    unit: float = 1.0  # what one success is worth: a 20, if points are counted

    @property
    def is_points(self) -> bool:
        return self.test is None

    @property
    def words(self) -> str:
        """Such as `a takeout`."""
        return TAGS.get(self.text) or ("points" if self.is_points else f"“{self.text}”")

    def values(self, attempts: Attempts) -> NDArray[Any]:
        """For each attempt, its points or whether it met the goal."""
        return attempts.points if self.test is None else self.test(attempts.bits)

    def estimate(self, values: NDArray[Any]) -> Estimate:
        """From the values of independent attempts."""
        return self.estimates(values[None])[0]

    def estimates(self, rows: NDArray[Any]) -> list[Estimate]:
        """One for each row of such values."""
        return [mean_of(row, (-self.unit, self.unit)) for row in rows] if self.is_points else shares_of(rows)


def as_goal(text: object) -> Goal:
    """The caller's `goal` argument, parsed."""
    text = instance("goal", text, str, _EXAMPLE)
    if len(text) > MAX_LENGTH:
        raise InputError(f"The goal is over the limit of {MAX_LENGTH:,} characters. Shorten it.")
    words = [_plain(word) for word in re.findall(r"[\w-]+|&&|\|\||\S", text.lower())]
    if words == [POINTS]:
        return Goal(POINTS, frozenset(), None, TWENTY_POINTS)
    test = _Parser(words, text).whole()
    return Goal(" ".join(words).replace("( ", "(").replace(" )", ")"), frozenset(words) & TAGS.keys(), test)


def _plain(word: str) -> str:
    """`Ricochet-20` is `ricochet_twenty`."""
    spelled = word.replace("-", "_").replace("20", "twenty")
    return spelled if spelled in TAGS else _SYMBOLS.get(word, word)


class _Parser:
    """Recursive descent: `not` binds tightest, then `and`, then `or`."""

    def __init__(self, words: list[str], text: str) -> None:
        self.ahead, self.text = words[::-1], text

    def whole(self) -> Test:
        test = self._any(0)
        if self.ahead:
            word = self.ahead[-1]
            raise self._error("has a ')' too many" if word == ")" else f"needs 'and' or 'or' before {quoted(word)}")
        return test

    def _any(self, depth: int) -> Test:
        return self._joined("or", np.logical_or, lambda: self._all(depth))

    def _all(self, depth: int) -> Test:
        return self._joined("and", np.logical_and, lambda: self._one(depth))

    def _joined(self, word: str, join: np.ufunc, part: Callable[[], Test]) -> Test:
        parts = [part()]
        while self._take(word):
            parts.append(part())
        return parts[0] if len(parts) == 1 else lambda bits: join.reduce([test(bits) for test in parts])

    def _one(self, depth: int) -> Test:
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
        return self.ahead[-1:] == [word] and bool(self.ahead.pop())

    def _error(self, fault: str) -> InputError:
        return InputError(f"The goal {quoted(self.text)} {fault}. {_EXAMPLE}")
