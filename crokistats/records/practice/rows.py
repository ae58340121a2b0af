"""Finds the table of practice rows in a file, and sets aside its totals, averages and notes."""

from collections import defaultdict
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from crokistats.errors import InputError, did_you_mean, quoted
from crokistats.records import kinds
from crokistats.records.practice.headings import OUTCOMES, column_for
from crokistats.records.sheets.cells import amount, folded, is_blank, text
from crokistats.records.sheets.grids import Grid, Row, grids_in
from crokistats.records.sheets.summaries import MEAN, SUM, without_notes
from crokistats.records.sheets.table import (
    HEADER_WITHIN_ROWS,
    Column,
    SheetTable,
    check_layout,
    columns_named,
    only_table,
    table_under,
)
from crokistats.storage import File


def table_in(file: File) -> SheetTable:
    """Return the one table of practice rows in a file, or refuse the file."""
    if kind := kinds.json_kind(file):
        raise kinds.mistaken(file.name, kind, kinds.PRACTICE)
    grids = grids_in(file, column_for)
    tables = [table for grid in grids if (table := _table(grid))]
    if not tables:
        if kinds.holds_scorecards(file):
            raise kinds.mistaken(file.name, kinds.SCORECARDS, kinds.PRACTICE)
        raise _no_header(file.name, grids)
    table = only_table(tables, "practice rows")
    counts = [index for index, name in enumerate(table.names) if name in ("attempts", "made")]
    check_layout(table, lambda row: len(counts) > 1 and all(amount(row.at(index)) for index in counts))
    return table


def holds_practice(file: File) -> bool:
    """Return whether a text file, or any tab of a workbook, has the header of a practice sheet."""
    return any(_table(grid) for grid in grids_in(file, column_for))


def _is_header(row: Row) -> bool:
    """Return whether a row names enough columns to count shots: attempts with an outcome, or made with missed."""
    found = set(columns_named(row, column_for))
    return {"made", "missed"} <= found or ("attempts" in found and not found.isdisjoint(OUTCOMES))


def _table(grid: Grid) -> SheetTable | None:
    """Return the table under a grid's practice header, or None if it has no such header."""
    for row, below in pairwise([*grid.rows[:HEADER_WITHIN_ROWS], None]):
        # Of a header merged over two rows, the lower names the most columns.
        if row and _is_header(row) and not (below and _is_header(below)):
            return table_under(grid, row, column_for)
    return None


def _no_header(name: str, grids: list[Grid]) -> InputError:
    """Return the error for a file with no practice header. It says what the likeliest row lacks."""
    remedy = "A sheet needs a header row with 'attempts' and 'made' (or 'missed', or a percentage)."
    rows = [(grid, row) for grid in grids for row in grid.rows[:HEADER_WITHIN_ROWS]]
    if not rows:
        return InputError(f"{grids[0].source if grids else name} is empty. {remedy}")
    grid, row = max(rows, key=lambda pair: len(set(columns_named(pair[1], column_for)) - {None}))
    found = columns_named(row, column_for)
    if not any(found):
        return InputError(f"{grid.source} has no header that names its columns. {remedy}")
    lacking = "made" if "attempts" in found else "attempts"
    unknown = [text(cell)[:60] for cell, column in zip(row.cells, found, strict=True) if not column]
    typos = [f" Is {quoted(word)} meant to be it?" for word in unknown if did_you_mean(word, [lacking])]
    return InputError(f"{grid.source}, row {row.number}: there is no '{lacking}' column.{''.join(typos[:1])} {remedy}")


class _Summary(NamedTuple):
    """What a summary row gives: the total of one player or of everyone, or an average."""

    player: str = ""  # folded; "" for everyone
    is_mean: bool = False


def without_summaries(table: SheetTable) -> SheetTable:
    """Return the table without its notes, totals and averages. A summary that disagrees with the batches is refused."""
    counts = [index for index, name in enumerate(table.names) if name in ("attempts", *OUTCOMES)]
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


def _names(table: SheetTable) -> list[str]:
    """Return each row's player in `folded` form, or "" throughout if the sheet has no such column."""
    column = table.column("player")
    return [folded(cell) for cell in column.cells] if column else [""] * len(table.rows)


def _labelled(table: SheetTable) -> dict[int, _Summary]:
    """Return, by row number, the rows that have "Total", "Average" or the like for a name, a date or a drill."""
    places = [i for i, name in enumerate(table.names) if name in ("player", "date", "drill")]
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
    """Return whether the last row is only the sums of those above, which all have a name or a date.

    `counts` are the indexes of the columns of counts.
    """

    def is_bare(row: Row) -> bool:
        """Return whether a row has only numbers and blanks."""
        return all(is_blank(cell) or amount(text(cell).rstrip("% ")) is not None for cell in row.cells)

    *above, last = table.rows
    sums = [index for index in counts if table.names[index] != "percent"]
    if len(above) < 2 or not is_bare(last) or any(is_bare(row) for row in above):
        return False
    return all(amount(last.at(i)) == sum(amount(row.at(i)) or 0 for row in above) for i in sums)


def _check_summaries(column: Column, players: list[str], summaries: dict[int, _Summary]) -> None:
    """Refuse a summary row whose value in `column` disagrees with the batches.

    A total may be of the whole sheet, of the rows since the last summary, or of one player. An average is of the whole
    sheet. `players` has each row's name, and `summaries` are by row number.
    """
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
