"""What one cell says: its text, or its number however that is written."""

import math
import re
import unicodedata

Cell = str | float  # only a workbook has floats; an empty cell is ""

_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u202a\u202c\u2060\ufeff"))
_NOT_RECORDED = {"", "-", "--", "–", "—", "?", "na", "n/a", "#n/a", "null", "none"}
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_GROUPED = re.compile(r"([1-9]\d{0,2}([,. '’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_DECIMAL = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d+)?")


class CellError(ValueError):
    """A cell cannot be read. The message is the remedy; the column adds the place and the value."""


def tidy(raw: str) -> str:
    """`raw` with single plain spaces, nothing invisible, and accents composed."""
    spaced = " ".join(raw.translate(_INVISIBLE).split())
    if spaced.startswith('="') and spaced.endswith('"'):  # how exporters stop Excel from converting a value
        spaced = spaced[2:-1]
    elif spaced.startswith("'") and spaced[1:].startswith(_FORMULA_STARTS):  # as `for_spreadsheet` wrote it
        spaced = spaced[1:]
    return unicodedata.normalize("NFC", spaced)


def for_spreadsheet(cell: object) -> object:
    """Keep a spreadsheet from running a name as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell


def text(cell: Cell) -> str:
    return cell if isinstance(cell, str) else f"{cell:.15g}"


def folded(cell: Cell) -> str:
    """What is left for comparing once case, spacing and Unicode form are gone."""
    return "".join(unicodedata.normalize("NFKC", tidy(text(cell))).casefold().split()).replace("’", "'")


def is_blank(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.casefold() in _NOT_RECORDED


def decimal(cell: Cell) -> float | None:
    """A finite number with a point or a comma as its decimal mark; None for anything else."""
    if isinstance(cell, str):
        digits = _digits(cell)
        if not _DECIMAL.fullmatch(digits):
            return None
        cell = float(digits.replace(",", "."))
    return cell if math.isfinite(cell) else None


def amount(cell: Cell) -> float | None:
    """As `decimal`, for a number that should be whole: so 1,234 and 1.234 are both over a thousand."""
    if isinstance(cell, str) and (grouped := _GROUPED.fullmatch(_digits(cell))):
        return decimal(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}")
    return decimal(cell)


def _digits(cell: str) -> str:
    # A leading apostrophe is how a spreadsheet marks a number kept as text.
    return unicodedata.normalize("NFKC", cell).strip().lstrip("'").replace("−", "-")
