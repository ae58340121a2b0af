"""Sets aside the rows that are not batches of shots: totals, averages and notes."""

import re
from collections import defaultdict
from dataclasses import replace

from crokistats.errors import InputError
from crokistats.records.cells import amount, folded, is_blank, text
from crokistats.records.grids import Row
from crokistats.records.table import OUTCOMES, Table, columns_of

_WORD = r"(?:grand |sub-? ?)?totals?"
_ALONE = "sum|all|overall|average|avg|mean|gesamt|summe|razem|suma|totaal|totale|összesen|celkem"
_LABEL = re.compile(rf"\W*(?:(?:{_ALONE})|{_WORD}\b\W*(?:for )?(.*?)|(.*?)\W+{_WORD})\W*", re.IGNORECASE)


def without_summaries(table: Table) -> Table:
    """The table with its batches alone. A total is set aside only if it agrees with them."""
    names = columns_of(table.header)
    counts = [index for index, name in enumerate(names) if name in ("attempts", *OUTCOMES)]
    rows = _without_notes(table.rows, counts)
    player = table.index("player")
    labelled = {row.number: whose for row in rows if (whose := _summary_of(row, player)) is not None}
    if rows and _is_bare_total(table, rows, counts):
        labelled[rows[-1].number] = ""
    _check_totals(replace(table, rows=rows), labelled)
    batches = [row for row in rows if row.number not in labelled]
    if not batches:
        raise InputError(f"{table.grid.source} has a header but no rows of shots. Add a row for each batch.")
    return replace(table, rows=batches)


def _without_notes(rows: list[Row], counts: list[int]) -> list[Row]:
    """A note starts with #, or is a lone piece of text in a block below the table."""

    def has_counts(row: Row) -> bool:
        return any(re.fullmatch(r"[\d\W]*\d[\d\W]*", text(row.at(index))[:30]) for index in counts)

    rows = [row for row in rows if has_counts(row) or not text(row.at(0)).startswith("#")]
    end = len(rows)
    for index in range(len(rows) - 1, 0, -1):
        if has_counts(rows[index]) or len(rows[index].cells) - rows[index].cells.count("") > 1:
            break
        if rows[index].number > rows[index - 1].number + 1:
            end = index
    return rows[:end]


def _summary_of(row: Row, player: int | None) -> str | None:
    """Whom a row labelled "Total" or its like sums up: "" for everyone, and None if it has no such label."""
    name = "" if player is None else row.at(player)
    label = _LABEL.fullmatch(text(name or next(cell for cell in row.cells if cell != ""))[:80])
    return folded(label[1] or label[2] or "") if label else None


def _is_bare_total(table: Table, rows: list[Row], counts: list[int]) -> bool:
    """Whether the last row is only the sums of those above, which all have a name or a date."""

    def is_bare(row: Row) -> bool:
        return all(is_blank(cell) or amount(text(cell).rstrip("% ")) is not None for cell in row.cells)

    *above, last = rows
    sums = [index for index in counts if columns_of(table.header)[index] != "percent"]
    if len(above) < 2 or not is_bare(last) or any(is_bare(row) for row in above):
        return False
    return all(amount(last.at(i)) == sum(amount(row.at(i)) or 0 for row in above) for i in sums)


def _check_totals(table: Table, labelled: dict[int, str]) -> None:
    column = table.column("attempts") or table.column("made")
    if column is None or not labelled:
        return
    values = [amount(cell) for cell in column.cells]
    batches = [
        value or 0 for row, value in zip(table.rows, values, strict=True) if row.number not in labelled
    ]
    whole, block = sum(batches), 0.0
    player = table.index("player")
    by_player: defaultdict[str, float] = defaultdict(float)
    for index, (row, value) in enumerate(zip(table.rows, values, strict=True)):
        if row.number not in labelled:
            by_player["" if player is None else folded(row.at(player))] += value or 0
            block += value or 0
            continue
        is_mean = value is not None and abs(value * len(batches) - whole) <= len(batches) / 2
        if not (value is None or is_mean or value in (whole, block, by_player[labelled[row.number]])):
            raise column.refusal(
                index,
                f" in what looks like a totals row, but the batches add up to {whole:,.0f}. "
                "Correct the row, or delete it.",
            )
        block = 0
