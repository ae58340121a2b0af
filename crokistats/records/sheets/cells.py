"""What one cell says: its text, or its number however that is written."""

import functools
import math
import re
import unicodedata

from crokistats.messages import Message, as_message
from crokistats.records.vocabulary import is_word_for

Cell = str | float  # Only a workbook has floats. An empty cell is "".

STAMP_PREFIX = "# crokistats "  # starts the first cell of a sheet that a phone wrote
CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b]")

_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u202a\u202c\u2060\ufeff"))
_NOT_RECORDED = {"", "-", "--", "–", "—", "?", "na", "n/a", "#n/a", "null", "none"}
_FORMULA_ERROR = re.compile(r"#[^\W\d_][\w/]*[!?]|Err:\d+")  # Such as #DIV/0!, in any language.
_DITTO = re.compile(r"[-–_ ]*(\"{1,2}|''|[“”„〃″»^↑]|,,|//|\|\|)[-–_ ]*")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_WITH_THOUSANDS = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<mark>[,. '’])\d{3}(?:(?P=mark)\d{3})*)"
    r"(?:(?!(?P=mark))[.,](?P<fraction>\d+))?"
)
_DECIMAL = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d+)?")


class CellError(ValueError):
    """A cell cannot be read. The column that catches this adds the cell's place and value."""

    def __init__(self, remedy: Message | str) -> None:
        super().__init__(remedy)
        self.remedy = as_message(remedy)


def tidy(raw: str) -> str:
    """Return text with single spaces, composed accents, and no invisible marks or escapes."""
    spaced = " ".join(raw.translate(_INVISIBLE).split())
    if spaced.startswith('="') and spaced.endswith('"'):
        # Exporters write ="007" to stop Excel from converting a value.
        spaced = spaced[2:-1]
    elif spaced.startswith("'") and spaced[1:].startswith(_FORMULA_STARTS):
        # This undoes `for_spreadsheet`.
        spaced = spaced[1:]
    return unicodedata.normalize("NFC", spaced)


def for_spreadsheet(cell: object) -> object:
    """Return a value that is safe in CSV: text that would run as a formula gains a `'`."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell


def text(cell: Cell) -> str:
    """Return a cell as text. A workbook's 12.0 becomes `12`."""
    return cell if isinstance(cell, str) else f"{cell:.15g}"


@functools.lru_cache(maxsize=4096)
def folded(cell: Cell) -> str:
    """Return a cell's text for comparing, regardless of case, spacing and Unicode form."""
    words = unicodedata.normalize("NFKC", tidy(text(cell))).casefold().split()
    return "".join(words).replace("’", "'")


@functools.lru_cache(maxsize=4096)
def is_blank(cell: Cell) -> bool:
    """Return whether a cell is empty, or says "not recorded", as `-`, `n/a` and `#DIV/0!` do."""
    if not isinstance(cell, str):
        return False
    return cell.casefold() in _NOT_RECORDED or bool(_FORMULA_ERROR.fullmatch(cell))


@functools.lru_cache(maxsize=4096)
def is_ditto(cell: Cell) -> bool:
    """Return whether a cell says "the same as above", by a mark or a word.

    `Do` is a name, and `do.` is not.
    """
    if not isinstance(cell, str) or cell == "Do":
        return False
    return bool(_DITTO.fullmatch(cell)) or is_word_for(cell, "ditto")


def decimal(cell: Cell) -> float | None:
    """Return a cell's finite number, with a decimal point or comma, or None for anything else."""
    if isinstance(cell, str):
        digits = _digits(cell)
        if not _DECIMAL.fullmatch(digits):
            return None
        cell = float(digits.replace(",", "."))
    return cell if math.isfinite(cell) else None


@functools.lru_cache(maxsize=4096)
def amount(cell: Cell) -> float | None:
    """Return a cell's number as `decimal` does, except that 1,234 and 1.234 are both 1234."""
    if isinstance(cell, str) and (grouped := _WITH_THOUSANDS.fullmatch(_digits(cell))):
        whole = grouped["whole"].replace(grouped["mark"], "")
        return decimal(f"{whole}.{grouped['fraction'] or 0}")
    return decimal(cell)


def _digits(cell: str) -> str:
    """Return a number's text with plain digits and a plain minus sign."""
    # A leading apostrophe is how a spreadsheet marks a number kept as text.
    return unicodedata.normalize("NFKC", cell).strip().lstrip("'").replace("−", "-")
