"""The one error that bad input raises, and the checks that most inputs share."""

import dataclasses
import difflib
import itertools
import math
import numbers
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from crokistats.messages import Located, Message, as_message

T = TypeVar("T")


class InputError(ValueError):
    """Something that the caller gave cannot be used.

    The message is one line: the cause and the remedy.

    Attributes:
        faults: A line for each fault that was found. A sheet may have many, and then the message
            gives the first.

    Example:
        >>> try:
        ...     cs.Position.parse("opp 20 @ 2:00")
        ... except cs.InputError as error:
        ...     print(len(error.faults), error)
        1 In the position, 'opp 20 @ 2:00': there is no 20 ring to rest in. Use 15, 10 or 5.
    """

    def __init__(self, message: Message | str, *more: Message | str) -> None:
        self._messages = tuple(map(as_message, (message, *more)))
        super().__init__(str(self))

    @property
    def faults(self) -> tuple[str, ...]:
        return tuple(" ".join(str(message).splitlines()) for message in self._messages)

    def __str__(self) -> str:
        first, *others = self.faults
        if not others:
            return first
        more = "1 more fault is" if len(others) == 1 else f"{len(others):,} more faults are"
        return f"{first} {more} listed in the error's .faults."

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._messages


def messages_of(error: InputError) -> tuple[Message, ...]:
    """Return an error's faults as values, each with its kind and its fields."""
    return error._messages  # noqa: SLF001


def located(where: str, error: InputError) -> InputError:
    """Return the error with the place that it is about, such as a file, before each fault."""
    return InputError(*(Located(where, message) for message in messages_of(error)))


def quoted(value: object) -> str:
    """Return a user's value for a message: in quotes if it is text, and cut short if long."""
    text = repr(value) if isinstance(value, str) else str(value)
    return text if len(text) <= 60 else f"{text[:57]}..."


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """Return a space and a sentence that offers the nearest known words, or "" if none is near."""
    by_folded = {name.casefold(): name for name in known}
    near = difflib.get_close_matches(word.casefold(), by_folded, n=3, cutoff=0.7)
    return f" Did you mean {' or '.join(repr(by_folded[name]) for name in near)}?" if near else ""


def number(
    name: str, value: Any, low: float = -math.inf, high: float = math.inf, unit: str = ""
) -> float:
    """Return `value` as a float, or raise InputError unless it is finite and within bounds."""
    is_real = isinstance(value, numbers.Real) and not isinstance(value, bool)
    if is_real and abs(value) < 1e300:  # a larger int would overflow a float
        result = float(value) + 0.0  # adding zero turns -0.0 into 0.0
        if low <= result <= high:
            return result
    wanted = (
        f"a number from {low:g} to {high:g}" if math.isfinite(high - low) else "a finite number"
    )
    shown = "NaN" if isinstance(value, float) and math.isnan(value) else quoted(value)
    raise InputError(f"{name} is {shown}. Give {wanted}{f' ({unit})' if unit else ''}.")


def whole_number(name: str, value: object, low: int, high: int) -> int:
    """Return `value` as an int, or raise InputError unless it is whole and within bounds."""
    if isinstance(value, float) and value.is_integer():  # such as 1e6
        value = int(value)
    if (
        isinstance(value, numbers.Integral)
        and not isinstance(value, bool)
        and low <= int(value) <= high
    ):
        return int(value)
    raise InputError(f"{name} is {quoted(value)}. Give a whole number from {low:,} to {high:,}.")


def instance(name: str, value: object, kind: type[T], remedy: str) -> T:
    """Return `value`, or raise InputError with the `remedy` unless it is an instance of `kind`."""
    if isinstance(value, kind):
        return value
    raise InputError(f"{name} must be a {kind.__name__}, not {quoted(value)}. {remedy}")


def one_of(name: str, value: object, known: Iterable[str], also: str = "") -> str:
    """Return the known word that `value` spells, in any letter case.

    A refusal offers `also` beside the known words.
    """
    words = list(known)
    word = value.strip().lower() if isinstance(value, str) else None
    if word is None or word not in words:
        offered = [*words, also] if also else words
        raise InputError(
            f"Unknown {name} {quoted(value)}.{did_you_mean(word or '', offered)} Use"
            f" {', '.join(offered)}."
        )
    return word


def with_known_fields(what: str, kind: Any, changes: Mapping[str, T]) -> Mapping[str, T]:
    """Return `changes`, or raise InputError if a key is no field of the dataclass `kind`."""
    known = [field.name for field in dataclasses.fields(kind)]
    for change in changes:
        if change not in known:
            remedy = did_you_mean(change, known) or f" Use {', '.join(known)}."
            raise InputError(f"There is no field {quoted(change)} in the {what}.{remedy}")
    return changes


def listed(name: str, values: Iterable[T], wanted: str, most: int = 10_000) -> list[T]:
    """Return `values` as a list, or raise InputError unless there are from one to `most`.

    Text is not a list.
    """
    is_list = isinstance(values, Iterable) and not isinstance(values, str)
    items = list(itertools.islice(values, most + 1)) if is_list else []
    if not 0 < len(items) <= most:
        raise InputError(f"{name} is {quoted(values)}. Give a list of 1 to {most:,} {wanted}.")
    return items


def pair(name: str, values: Any) -> tuple[int, int]:
    """Return two counts, `(mine, theirs)`, or raise InputError unless each is from 0 to 99."""
    try:
        mine, theirs = values
    except (TypeError, ValueError):
        raise InputError(
            f"{name} is {quoted(values)}. Give a pair (mine, theirs), such as (2, 1)."
        ) from None
    return whole_number(f"In {name}, mine", mine, 0, 99), whole_number(
        f"In {name}, theirs", theirs, 0, 99
    )
