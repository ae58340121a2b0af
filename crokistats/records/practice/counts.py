"""Attempts and made for each row, from whichever of the count columns a sheet has."""

from typing import NamedTuple

from crokistats.records.practice.headings import OUTCOMES
from crokistats.records.sheets.cells import is_blank
from crokistats.records.sheets.quantities import counts, has_percent_sign, percentages
from crokistats.records.sheets.table import Column, SheetTable


class Tally(NamedTuple):
    """The shots attempted and the shots made in each row of a practice sheet."""

    attempts: list[int]
    made: list[int]


def shot_counts(table: SheetTable) -> Tally:
    """Return each row's attempts and shots made.

    `made` is the row's own count. Where that is blank it follows from `missed`, and failing that from the percentage.
    """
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
    """Return the shots made in each row according to one column, with None for a blank.

    `name` says which column it is: "made", "missed" or "percent".
    """
    if name == "percent" or (name == "made" and _holds_percentages(column)):
        return _from_percentages(column, attempts)
    pairs = list(zip(counts(column), attempts, strict=True))
    for index, (count, shots) in enumerate(pairs):
        if count is not None and count > shots and (other := table.column("attempts")):
            raise column.refusal(index, f" but {other.says(index)}. Were the two swapped?")
    return [count if count is None or name == "made" else shots - count for count, shots in pairs]


def _from_percentages(column: Column, attempts: list[int]) -> list[int | None]:
    """Return the shots made in each row, from its percentage of `attempts`, to the nearest shot."""
    made: list[int | None] = []
    for index, (percent, shots) in enumerate(zip(percentages(column), attempts, strict=True)):
        made.append(None if percent is None else int(percent * shots / 100 + 0.5))
        if percent and shots and not made[-1]:
            raise column.refusal(index, f", which is less than one shot in {shots}. Write 54 in 100 as 54%.")
    return made


def _holds_percentages(column: Column) -> bool:
    """Return whether every filled cell of a column has a % sign."""
    return all(is_blank(cell) or has_percent_sign(cell) for cell in column.cells)


def _attempts(table: SheetTable) -> list[int]:
    """Return each row's attempts, from their own column or else as `made` plus `missed`."""
    if column := table.column("attempts"):
        return _required(column)
    parts = [_required(column) for name in ("made", "missed") if (column := table.column(name))]
    return [sum(row) for row in zip(*parts, strict=True)]


def _required(column: Column) -> list[int]:
    """Return a column's counts, and refuse the first that is blank."""
    values = counts(column)
    if None in values:
        raise column.refusal(values.index(None), ". Fill in the number of shots, or delete the row.")
    return [value or 0 for value in values]
