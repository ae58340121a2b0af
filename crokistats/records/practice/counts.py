"""Attempts and made for each row, from whichever of the count columns a sheet has."""

from typing import NamedTuple

from crokistats.records.practice.headings import OUTCOMES
from crokistats.records.sheets.cells import is_blank
from crokistats.records.sheets.quantities import counts, has_percent_sign, percentages
from crokistats.records.sheets.table import Column, SheetTable


class Tally(NamedTuple):
    attempts: list[int]
    made: list[int]


def tally(table: SheetTable) -> Tally:
    """A row's `made` is its own count; failing that it follows from `missed`, and then the percentage."""
    attempts = _attempts(table)
    made: list[int | None] = [None] * len(attempts)
    for name in OUTCOMES:
        if None in made and (column := table.column(name)):
            implied = implied_made(table, name, column, attempts)
            made = [new if old is None else old for old, new in zip(made, implied, strict=True)]
    for index, count in enumerate(made):
        if count is None and attempts[index]:
            column = next(column for name in OUTCOMES if (column := table.column(name)))
            raise column.refusal(index, ". Fill it in, with 0 for none, or delete the row.")
    return Tally(attempts, [count or 0 for count in made])


def implied_made(table: SheetTable, name: str, column: Column, attempts: list[int]) -> list[int | None]:
    """What one of the outcome columns says was made in each row."""
    if name == "percent" or (name == "made" and _holds_percentages(column)):
        return _from_percentages(column, attempts)
    pairs = list(zip(counts(column), attempts, strict=True))
    for index, (count, shots) in enumerate(pairs):
        if count is not None and count > shots and (other := table.column("attempts")):
            raise column.refusal(index, f" but {other.says(index)}. Were the two swapped?")
    return [count if count is None or name == "made" else shots - count for count, shots in pairs]


def _from_percentages(column: Column, attempts: list[int]) -> list[int | None]:
    made: list[int | None] = []
    for index, (percent, shots) in enumerate(zip(percentages(column), attempts, strict=True)):
        made.append(None if percent is None else int(percent * shots / 100 + 0.5))
        if percent and shots and not made[-1]:
            raise column.refusal(index, f", which is less than one shot in {shots}. Write 54 in 100 as 54%.")
    return made


def _holds_percentages(column: Column) -> bool:
    return all(is_blank(cell) or has_percent_sign(cell) for cell in column.cells)


def _attempts(table: SheetTable) -> list[int]:
    if column := table.column("attempts"):
        return _required(column)
    parts = [_required(column) for name in ("made", "missed") if (column := table.column(name))]
    return [sum(row) for row in zip(*parts, strict=True)]


def _required(column: Column) -> list[int]:
    values = counts(column)
    if None in values:
        raise column.refusal(values.index(None), ". Fill in the number of shots, or delete the row.")
    return [value or 0 for value in values]
