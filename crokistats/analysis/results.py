"""What every answer has in common: its question, a table, notes, words and perhaps a picture."""

import dataclasses
import datetime as dt
import math
import sys
from collections.abc import Mapping
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from crokistats.game.goals import Goal
from crokistats.game.position import Position
from crokistats.messages import Message
from crokistats.presentation import describe, draw, draw_png

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Result:
    """The base of every result: plain data that can be pickled.

    Each kind has a `question` and a `table`, and `str` gives it in words.

    Attributes:
        notes: Sentences on whatever was left out or taken on trust.
    """

    notes: tuple[str, ...] = ()
    # The attributes that `to_dict` gives, beside the question, the notes and the words.
    _PARTS: ClassVar[str] = "table"

    def to_dict(self) -> dict[str, Any]:
        """Return the question and the answer in the types of JSON.

        A table is a list of rows, and NaN is None.
        """
        names = ("question", *self._PARTS.split(), "notes")
        return {name: plain(getattr(self, name)) for name in names} | {"words": str(self)}

    def __str__(self) -> str:
        return describe(self)

    def __repr__(self) -> str:
        return str(self)


class DrawnResult(Result):
    """A result that a notebook shows as its picture."""

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the result on `ax`, or else on a new figure, and return the axes."""
        return draw(self, ax)

    def _repr_png_(self) -> bytes:
        return draw_png(self)


def plain(value: Any) -> Any:
    """Return a value as dicts, lists, text, numbers and None. All JSON is made by this."""
    if type(value) in (float, int, bool, str):  # Most values are, so these are tried first.
        return None if isinstance(value, float) and math.isnan(value) else value
    if pandas := sys.modules.get("pandas"):  # a value can be of pandas only once that is imported
        if isinstance(value, pandas.DataFrame):
            has_no_key = value.index.name is None
            return plain(value.reset_index(drop=has_no_key).to_dict("records"))
        if value is pandas.NA or value is pandas.NaT:
            return None
    if isinstance(value, Position | Path | Goal | Message):
        return str(value)
    if isinstance(value, Enum):
        return plain(value.value)
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value)]
        return {name: plain(getattr(value, name)) for name in names if not name.startswith("_")}
    if hasattr(value, "_asdict"):
        return plain(value._asdict())
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, frozenset):
        return plain(sorted(value))
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, np.generic):
        return plain(value.item())
    if isinstance(value, dt.date):
        return value.isoformat()
    return value
