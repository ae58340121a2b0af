"""The JSON that a page sends, checked field by field."""

import datetime as dt
from base64 import b64decode
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Self

from crokistats.errors import InputError, instance, number, one_of, pair, quoted, whole_number
from crokistats.game.rules import Rules
from crokistats.storage import MAX_BYTES, shallow_json

# The sets of rules that a page offers, each with its label.
RULES = {
    "tournament": "Tournament: four rounds",
    "race-to-5": "Race to 5",
    "race-to-9": "Race to 9",
    "race-to-11": "Race to 11",
    "classic": "Classic: 12 discs, to 100",
}
# The remedy for a request that the page's own script would never send.
RELOAD = "Reload the page."


class Fields:
    """A JSON object from a page.

    Each getter raises InputError if its field is absent or of the wrong kind.
    """

    def __init__(self, values: object) -> None:
        self._values: dict[str, Any] = instance("A request", values, dict, RELOAD)

    @classmethod
    def parse(cls, body: str | bytes) -> Self:
        try:
            values = shallow_json(body)
        except (ValueError, RecursionError):
            fault = f"The request is not JSON, or is nested too deeply. {RELOAD}"
            raise InputError(fault) from None
        return cls(values)

    @property
    def names(self) -> list[str]:
        return list(self._values)

    def has(self, name: str) -> bool:
        return self._values.get(name) is not None

    def text(self, name: str, longest: int = 1000) -> str:
        text = instance(name, self._values.get(name), str, RELOAD)
        if len(text) > longest:
            raise InputError(f"The {name} is over the limit of {longest:,} characters. Shorten it.")
        return text

    def utf8(self, name: str) -> bytes:
        """Return a field that holds a file's text."""
        return self.text(name, MAX_BYTES).encode(errors="replace")

    def base64(self, name: str) -> bytes:
        """Return a field that holds a file's bytes, in base 64."""
        text = self.text(name, MAX_BYTES)
        try:
            return b64decode(text, validate=True)
        except ValueError:
            raise InputError(f"The {name} is not in base 64. {RELOAD}") from None

    def word(self, name: str, known: Iterable[str]) -> str:
        return one_of(name, self.text(name), known)

    def flag(self, name: str, default: bool | None = False) -> bool:
        """Return a field that is true or false. With a `default` of None, it must be there."""
        return instance(name, self._values.get(name, default), bool, RELOAD)

    def number(self, name: str, low: float, high: float) -> float:
        return number(name, self._values.get(name), low, high)

    def whole_number(self, name: str, low: int, high: int) -> int:
        return whole_number(name, self._values.get(name), low, high)

    def pair(self, name: str) -> tuple[int, int]:
        return pair(name, self.items(name, 2))

    def items(self, name: str, most: int) -> list[Any]:
        items = instance(name, self._values.get(name), list, RELOAD)
        if len(items) > most:
            raise InputError(
                f"There are {len(items):,} {name}, over the limit of {most:,}. Give fewer."
            )
        return items

    def part(self, name: str) -> "Fields":
        """Return a field that is itself an object."""
        return Fields(self._values.get(name))

    def parts(self, name: str, most: int) -> list["Fields"]:
        """Return a field that is a list of objects."""
        return [Fields(item) for item in self.items(name, most)]

    def date(self, name: str) -> dt.date:
        text = self.text(name, 10)
        try:
            return dt.date.fromisoformat(text)
        except ValueError:
            raise InputError(f"The {name} is {quoted(text)}. Write it as 2026-03-31.") from None

    def rules(self) -> Rules:
        """Return the rules that the fields `rules` and `doubles` give."""
        return replace(Rules.named(self.word("rules", RULES)), doubles=self.flag("doubles"))
