"""The one error that bad input raises, and the checks that most inputs share."""

import difflib
import math
import numbers
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


class InputError(ValueError):
    """Something that the caller gave cannot be used. The message is one line: the cause and the remedy."""

    def __init__(self, message: str) -> None:
        super().__init__(" ".join(message.splitlines()))


def quoted(value: object) -> str:
    """A user's value as a message shows it: in quotes if it is text, and cut short if it is long."""
    text = repr(value) if isinstance(value, str) else str(value)
    return text if len(text) <= 60 else f"{text[:57]}..."


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence offering the nearest known words, with a space before it; empty if none is near."""
    by_folded = {name.casefold(): name for name in known}
    near = difflib.get_close_matches(word.casefold(), by_folded, n=3, cutoff=0.7)
    return f" Did you mean {' or '.join(repr(by_folded[name]) for name in near)}?" if near else ""


def number(name: str, value: object, low: float = -math.inf, high: float = math.inf, unit: str = "") -> float:
    """`value` as a float, if it is a finite number from `low` to `high`."""
    wanted = f"a number from {low:g} to {high:g}" if math.isfinite(high - low) else "a finite number"
    if isinstance(value, numbers.Real) and not isinstance(value, bool) and abs(value) < 1e300:  # type: ignore[operator]
        result = float(value) + 0.0  # adding zero turns -0.0 into 0.0
        if low <= result <= high:
            return result
    shown = "NaN" if isinstance(value, float) and math.isnan(value) else quoted(value)
    raise InputError(f"{name} is {shown}. Give {wanted}{f' ({unit})' if unit else ''}.")


def whole_number(name: str, value: object, low: int, high: int) -> int:
    """`value` as an int, if it is a whole number from `low` to `high`. 1e6 is one."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, numbers.Integral) and not isinstance(value, bool) and low <= int(value) <= high:
        return int(value)
    raise InputError(f"{name} is {quoted(value)}. Give a whole number from {low:,} to {high:,}.")


def instance(name: str, value: object, kind: type[T], remedy: str) -> T:
    """`value`, if it is a `kind`."""
    if isinstance(value, kind):
        return value
    raise InputError(f"{name} must be a {kind.__name__}, not {quoted(value)}. {remedy}")
