"""Sets aside the rows that are not batches of shots: totals, averages and notes."""

import re
from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from crokistats.errors import InputError
from crokistats.records.cells import amount, folded, is_blank, text
from crokistats.records.grids import Row
from crokistats.records.table import OUTCOMES, Column, SheetTable, columns_of

_TOTAL = r"(?:grand |sub-? ?)?totals?"
_OTHER_SUMS = "sum|all|overall|gesamt|summe|razem|suma|totaal|totale|összesen|celkem"
SUM = re.compile(rf"\W*(?:{_OTHER_SUMS}|{_TOTAL}\b\W*(?:for )?(.*?)|(.*?)\W+{_TOTAL})\W*", re.IGNORECASE)
MEAN = re.compile(r"(averages?|avg|mean)\W*", re.IGNORECASE)


class _Summary(NamedTuple):
    player: str = ""  # folded; "" for everyone
    is_mean: bool = False


def without_summaries(table: SheetTable) -> SheetTable:
    """The table with its batches alone. A total is set aside only if it agrees with them."""
    counts = [index for index, name in enumerate(columns_of(table.header)) if name in ("attempts", *OUTCOMES)]
    table = replace(table, rows=without_notes(table.rows, counts))
    summaries = _labelled(table)
    if table.rows and _ends_in_bare_total(table, counts):
        summaries[table.rows[-1].number] = _Summary()
    batches = [row for row in table.rows if row.number not in summaries]
    if not batches:
        raise InputError(f"{table.grid.source} has a header but no rows of shots. Add a row for each batch.")
    for name in ("attempts", "made"):
        if summaries and (column := table.column(name)):
            _check_summaries(column, _names(table), summaries)
    return replace(table, rows=batches)


def without_notes(rows: list[Row], counts: list[int]) -> list[Row]:
    """A note starts with # or a code fence, or is a lone piece of text in a block below the table."""

    def has_counts(row: Row) -> bool:
        return any(re.fullmatch(r"[\d\W]*\d[\d\W]*", text(row.at(index))[:30]) for index in counts)

    rows = [row for row in rows if has_counts(row) or not text(row.at(0)).startswith(("#", "```"))]
    end = len(rows)
    for index in range(len(rows) - 1, 0, -1):
        if has_counts(rows[index]) or len(rows[index].cells) - rows[index].cells.count("") > 1:
            break
        if rows[index].number > rows[index - 1].number + 1:
            end = index
    return rows[:end]


def _names(table: SheetTable) -> list[str]:
    column = table.column("player")
    return [folded(cell) for cell in column.cells] if column else [""] * len(table.rows)


def _labelled(table: SheetTable) -> dict[int, _Summary]:
    """By row number, the rows that have "Total" or its like for a name, a date or a drill."""
    places = [i for i, name in enumerate(columns_of(table.header)) if name in ("player", "date", "drill")]
    summaries = {}
    for row, player in zip(table.rows, _names(table), strict=True):
        cells = [row.at(index) for index in places]
        if not player:
            cells.append(next(cell for cell in row.cells if cell != ""))
        for label in (text(cell)[:80] for cell in cells):
            if match := SUM.fullmatch(label):
                summaries[row.number] = _Summary(folded(match[1] or match[2] or player))
            elif MEAN.fullmatch(label):
                summaries[row.number] = _Summary(is_mean=True)
    return summaries


def _ends_in_bare_total(table: SheetTable, counts: list[int]) -> bool:
    """Whether the last row is only the sums of those above, which all have a name or a date."""

    def is_bare(row: Row) -> bool:
        return all(is_blank(cell) or amount(text(cell).rstrip("% ")) is not None for cell in row.cells)

    *above, last = table.rows
    sums = [index for index in counts if columns_of(table.header)[index] != "percent"]
    if len(above) < 2 or not is_bare(last) or any(is_bare(row) for row in above):
        return False
    return all(amount(last.at(i)) == sum(amount(row.at(i)) or 0 for row in above) for i in sums)


def _check_summaries(column: Column, players: list[str], summaries: dict[int, _Summary]) -> None:
    """A total may be of the whole sheet, of the rows since the last total, or of one player."""
    values = [amount(cell) for cell in column.cells]
    batches = [value or 0 for n, value in zip(column.numbers, values, strict=True) if n not in summaries]
    whole, block = sum(batches), 0.0
    by_player: defaultdict[str, float] = defaultdict(float)
    for index, value in enumerate(values):
        summary = summaries.get(column.numbers[index])
        if summary is None:
            block += value or 0
            by_player[players[index]] += value or 0
            continue
        fair = [whole / len(batches)] if summary.is_mean else [whole, block, by_player[summary.player]]
        if value is not None and all(abs(value - expected) > 0.5 for expected in fair):
            raise column.refusal(
                index,
                f" in what looks like a summary row, but the batches give {fair[0]:,.10g}. "
                "Correct the row, or delete it.",
            )
        block = 0
