"""Cells that hold a length or a time, as a tape or a stopwatch shows it."""

import re
import unicodedata
from typing import NamedTuple

from crokistats.records.sheets.cells import Cell, CellError, decimal, folded, text

_MILLIMETRES = {
    "mm|millimet(?:er|re)s?": 1.0,
    "cm|centimet(?:er|re)s?": 10.0,
    "m|met(?:er|re)s?": 1000.0,
    """in|inch|inches|"|”|\u2032\u2032|''""": 25.4,
}
_SECONDS = "s|secs?|seconds?"


class Length(NamedTuple):
    number: float
    unit: float | None  # in mm, if the cell names one


def is_unit(word: str) -> bool:
    return bool(_unit(word) or re.fullmatch(_SECONDS, word))


def unit(cell: Cell) -> float:
    """A unit of length, in mm."""
    if size := _unit(folded(cell)):
        return size
    raise CellError("Write mm, cm or in.")


def unit_in_heading(heading: str) -> float | None:
    """The last one, as in `distance in cm`."""
    words = re.findall(r'[^\W\d_]+|["”]', heading.casefold())
    return next(filter(None, map(_unit, reversed(words))), None)


def length(cell: Cell) -> Length:
    """Such as `512`, `51,2 cm` or `20 1/4"`."""
    spaced = unicodedata.normalize("NFKC", re.sub("(?=[¼-¾⅛-⅞])", " ", text(cell))).replace("\u2044", "/")
    parts = re.fullmatch(r"(.*?)[ -]*(?:(?<![\d.,])(\d{1,2})/(2|4|8|16|32))?\s*([^\d\s]*)", spaced[:60].casefold())
    if parts and (not parts[4] or _unit(parts[4])):
        whole = 0.0 if parts[2] and not parts[1] else decimal(parts[1])
        if whole is not None and whole >= 0:
            return Length(whole + (int(parts[2]) / int(parts[3]) if parts[2] else 0), _unit(parts[4]))
    raise CellError("Give a length of 0 or more, such as 512, 51.2 cm or 20 1/4 in.")


def seconds(cell: Cell) -> float:
    """Such as `1.05`, `1,05 s`, or a stopwatch's `00:01.05`."""
    return _positive(re.sub(r"^(0+:)+(?=\d+([.,]\d+)?\D*$)", "", folded(cell)), _SECONDS, "seconds, such as 1.05")


def frames(cell: Cell) -> float:
    return _positive(folded(cell), "frames?", "a count of frames, such as 31")


def frame_rate(cell: Cell) -> float:
    return _positive(folded(cell), "fps", "frames a second, such as 30")


def _positive(word: str, suffix: str, wanted: str) -> float:
    value = decimal(re.sub(rf"({suffix})\.?$", "", word))
    if value is None or not 1e-6 < value < 1e6:
        raise CellError(f"Give {wanted}.")
    return value


def _unit(word: str) -> float | None:
    return next((size for form, size in _MILLIMETRES.items() if re.fullmatch(rf"(?:{form})\.?", word)), None)
