"""A column of dates. The column as a whole settles whether the day or the month is first."""

import datetime as dt
import functools
import re
from enum import Enum, auto

from crokistats.records.sheets.cells import Cell, CellError, decimal, text
from crokistats.records.sheets.columns import Column
from crokistats.records.vocabulary import months, unaccented, weekdays

# A time of day at the end of a date, with any am or pm, time zone and offset.
_TIME = re.compile(
    r"(t|,? ((at|a|um) )?)\d{1,2}[:h]\d\d(:\d\d([.,]\d+)?)?"
    r" ?([ap]\.?m\.?)? ?([a-z]{1,5})? ?([+-][\d:]+)?$"
)
# The endings of ordinals and the small words of dates, as in `3rd of March` and `2026 r.`
_DECORATION = re.compile(
    r"(?<=\d)(st|nd|rd|th|er|-[ae]?[inj]\w*)\b|\b(of|le|den)\b|(?<=\d{4}) ?r(oku)?\b"
)
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_SERIAL_ZERO = dt.date(1899, 12, 30)  # Spreadsheets count days from here.
_YEARS = range(1900, 2200)


class _Order(Enum):
    """The order of a date's fields. `EVIDENT` is for a spelling that allows only one."""

    EVIDENT = auto()
    DAY_FIRST = auto()
    MONTH_FIRST = auto()


_Readings = dict[_Order, dt.date]


def dates(column: Column) -> list[dt.date | None]:
    """Return a column's dates, with None for a blank or a fault.

    All must put day and month in one order, and a date that still reads both ways is a fault.
    """
    readings = [each or {} for each in column.read(_readings)]
    orders = _orders_that_fit(column, readings) | {_Order.EVIDENT}
    days: list[dt.date | None] = []
    for index, reading in enumerate(readings):
        possible = sorted({day for order, day in reading.items() if order in orders})
        if len(possible) > 1:
            doubt = f"which could be {possible[0]} or {possible[1]}"
            column.fault(index, f", {doubt}. Write YYYY-MM-DD.")
        days.append(possible[0] if len(possible) == 1 else None)
    return days


def _orders_that_fit(column: Column, readings: list[_Readings]) -> set[_Order]:
    """Return the orders of day and month that fit every cell. If none does, that is a fault."""
    orders = {_Order.DAY_FIRST, _Order.MONTH_FIRST}
    for index, reading in enumerate(readings):
        if reading and _Order.EVIDENT not in reading:
            orders &= set(reading)
            if not orders:
                column.fault(index, ", with day and month unlike the rows above. Write YYYY-MM-DD.")
                break
    return orders


@functools.lru_cache(maxsize=4096)
def is_date(cell: Cell) -> bool:
    """Return whether a cell's text is a whole date, even one that can be read in two ways."""
    try:
        return decimal(cell) is None and bool(_readings(cell))
    except CellError:
        return False


def could_mean(cell: Cell, day: dt.date) -> bool:
    """Return whether a cell can be read as this day."""
    return is_date(cell) and day in _readings(cell).values()


def date_of(cell: Cell) -> dt.date:
    """Return a date that stands alone, or raise CellError if it can be read in two ways."""
    possible = sorted(set(_readings(cell).values()))
    if len(possible) > 1:
        raise CellError(f"That could be {possible[0]} or {possible[1]}: write YYYY-MM-DD.")
    return possible[0]


def _readings(cell: Cell) -> _Readings:
    """Return each date that a cell could mean, or raise CellError if there is none.

    A weekday and a time of day are ignored. A number from 30000 to 69999 is a spreadsheet's count
    of days.
    """
    written = _DECORATION.sub("", _TIME.sub("", unaccented(text(cell)[:80]))).strip("', ")
    if re.fullmatch(r"[3-6]\d{4}([.,]\d+)?", written):
        return {_Order.EVIDENT: _SERIAL_ZERO + dt.timedelta(days=int(written[:5]))}
    readings = {order: day for order, fields in _fields(written).items() if (day := _date(*fields))}
    if not readings:
        raise CellError("Give a date with its year, as YYYY-MM-DD.")
    return readings


def _fields(written: str) -> dict[_Order, tuple[str, str, str]]:
    """Return the text of the year, month and day, for each order that the spelling allows."""
    if re.fullmatch(r"\d{8}", written):
        return {_Order.EVIDENT: (written[:4], written[4:6], written[6:])}
    parts = re.findall(r"\d+|[^\W\d_]+", written)
    if len(parts) == 4 and parts[0] in weekdays():
        del parts[0]
    elif len(parts) == 4 and parts[3] in weekdays():
        del parts[3]
    if len(parts) != 3:
        return {}
    first, second, third = parts
    if len(first) == 4 and first.isdecimal():
        return {_Order.EVIDENT: (first, second, third)}
    if first in months():
        return {_Order.EVIDENT: (third, first, second)}
    if not second.isdecimal() or "." in written:  # Those who write dots put the day first.
        return {_Order.EVIDENT: (third, second, first)}
    return {_Order.DAY_FIRST: (third, second, first), _Order.MONTH_FIRST: (third, first, second)}


def _date(year: str, month: str, day: str) -> dt.date | None:
    """Return the date with these fields, or None if there is none from 1900 to 2199."""
    try:
        full_year = dt.datetime.strptime(year, "%y").year if len(year) == 2 else int(year)
        return dt.date(full_year, _month_number(month), int(day)) if full_year in _YEARS else None
    except (ValueError, OverflowError):
        return None


def _month_number(month: str) -> int:
    """Return the number of a month that is a name, a Roman numeral or digits."""
    if month in _ROMAN:
        return _ROMAN.index(month) + 1
    return months().get(month) or int(month)
