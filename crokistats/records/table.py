"""Finds the header among a file's grids, and gives the columns below it."""

import functools
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

from crokistats.errors import InputError, did_you_mean, quoted
from crokistats.records import kinds
from crokistats.records.cells import Cell, CellError, amount, folded, is_blank, text
from crokistats.records.grids import File, FilePath, Grid, Row, grids_in, read_file
from crokistats.records.headings import HEADER_WITHIN_ROWS, column_for

T = TypeVar("T")

OUTCOMES = ("made", "missed", "percent")


@dataclass(frozen=True)
class Column:
    grid: Grid
    heading: str  # as the sheet spells it
    numbers: list[int]  # of the rows
    cells: list[Cell]

    def read(self, parse: Callable[[Cell], T]) -> list[T | None]:
        """Each cell parsed, with None for a blank."""
        parsed = functools.cache(lambda cell: None if is_blank(cell) else parse(cell))
        values: list[T | None] = []
        for index, cell in enumerate(self.cells):
            try:
                values.append(parsed(cell))
            except CellError as error:
                raise self.refusal(index, f". {error}") from None
        return values

    def says(self, index: int) -> str:
        cell = self.cells[index]
        shown = "blank" if cell == "" else quoted(text(cell))
        return f"{quoted(self.heading)} is {shown if amount(cell) is None else shown.strip(chr(39))}"

    def refusal(self, index: int, rest: str) -> InputError:
        """An error that gives the place and the value, and goes on with `rest`."""
        return InputError(f"{self.grid.source}, row {self.numbers[index]}: {self.says(index)}{rest}")


@dataclass(frozen=True)
class SheetTable:
    grid: Grid
    header: Row
    rows: list[Row]

    def index(self, name: str) -> int | None:
        """Where a known column is. Its own name beats another word for it."""
        found = [index for index, column in enumerate(columns_of(self.header)) if column == name]
        found = [index for index in found if folded(self.header.at(index)) == name] or found
        if len(found) > 1:
            first, second = (f"{quoted(self.header.at(i))} (column {letters(i)})" for i in found[:2])
            raise InputError(
                f"{self.grid.source}, row {self.header.number}: {first} and {second} could both be "
                f"'{name}'. Give that heading to one of them only."
            )
        return found[0] if found else None

    def column(self, name: str) -> Column | None:
        index = self.index(name)
        return None if index is None else self.column_at(index)

    def column_at(self, index: int) -> Column:
        heading = text(self.header.at(index)) or f"column {letters(index)}"
        return Column(self.grid, heading, [r.number for r in self.rows], [r.at(index) for r in self.rows])


def read_table(path: FilePath) -> SheetTable:
    return table_in(read_file(path))


def table_in(file: File) -> SheetTable:
    """The one table of practice rows in a file."""
    if kind := kinds.json_kind(file):
        raise kinds.mistaken(file.name, kind, kinds.PRACTICE)
    grids = grids_in(file, column_for)
    tables = [table for grid in grids if (table := _table(grid))]
    if not tables:
        if kinds.holds_scorecards(file):
            raise kinds.mistaken(file.name, kinds.SCORECARDS, kinds.PRACTICE)
        raise _no_header(file.name, grids)
    table = only_table(tables, "practice rows")
    counts = [index for index, name in enumerate(columns_of(table.header)) if name in ("attempts", "made")]
    check_layout(table, lambda row: len(counts) > 1 and all(amount(row.at(index)) for index in counts))
    return table


def holds_practice(file: File) -> bool:
    return any(_table(grid) for grid in grids_in(file, column_for))


def only_table(tables: list[SheetTable], what: str) -> SheetTable:
    """The one with rows, or else the first."""
    filled = [table for table in tables if table.rows] or tables[:1]
    if len(filled) > 1:
        raise InputError(
            f"{filled[0].grid.source} and tab {quoted(filled[1].grid.tab)} both hold {what}. "
            "Put them on one tab, or save the one you want as CSV."
        )
    return filled[0]


def table_under(grid: Grid, header: Row) -> SheetTable:
    """The rows below `header`, without its repeats."""
    words = _words(header.cells)
    return SheetTable(
        grid, header, [row for row in grid.rows if row.number > header.number and not _repeats(row, words)]
    )


def columns_of(row: Row) -> list[str | None]:
    return [column_for(cell) if isinstance(cell, str) else None for cell in row.cells]


def letters(index: int) -> str:
    """A column's name in a spreadsheet: A for 0, AA for 26."""
    return (letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _is_header(row: Row) -> bool:
    found = set(columns_of(row))
    return {"made", "missed"} <= found or ("attempts" in found and not found.isdisjoint(OUTCOMES))


def _table(grid: Grid) -> SheetTable | None:
    for row, below in pairwise([*grid.rows[:HEADER_WITHIN_ROWS], None]):
        # Of a header merged over two rows, the lower names the most columns.
        if row and _is_header(row) and not (below and _is_header(below)):
            return table_under(grid, row)
    return None


def _words(cells: Iterable[Cell]) -> list[str]:
    return [text(cell).casefold() for cell in cells]


def _repeats(row: Row, header_words: list[str]) -> bool:
    return _words(row.cells[:1]) == header_words[:1] and _words(row.cells) == header_words


def check_layout(table: SheetTable, has_counts: Callable[[Row], object]) -> None:
    """Refuse counts that stand outside the table: above its header, or to the right of its headings."""
    source, header = table.grid.source, table.header
    for row in table.grid.rows:
        if row.number < header.number and has_counts(row):
            raise InputError(
                f"{source}, row {row.number}: there are counts above the header in row {header.number}. "
                "Move them below it, or delete them."
            )
    for row in table.rows:
        if any(row.cells[len(header.cells) :]) and any(amount(cell) is not None for cell in row.cells):
            raise InputError(
                f"{source}, row {row.number}: there are more cells than headings. Add a heading, or put "
                f"quotation marks around any value that holds {table.grid.separator!r}."
            )


def _no_header(name: str, grids: list[Grid]) -> InputError:
    remedy = "A sheet needs a header row with 'attempts' and 'made' (or 'missed', or a percentage)."
    rows = [(grid, row) for grid in grids for row in grid.rows[:HEADER_WITHIN_ROWS]]
    if not rows:
        return InputError(f"{grids[0].source if grids else name} is empty. {remedy}")
    grid, row = max(rows, key=lambda pair: len(set(columns_of(pair[1])) - {None}))
    found = columns_of(row)
    if not any(found):
        return InputError(f"{grid.source} has no header that names its columns. {remedy}")
    lacking = "made" if "attempts" in found else "attempts"
    unknown = [text(cell)[:60] for cell, column in zip(row.cells, found, strict=True) if not column]
    typos = [f" Is {quoted(word)} meant to be it?" for word in unknown if did_you_mean(word, [lacking])]
    return InputError(f"{grid.source}, row {row.number}: there is no '{lacking}' column.{''.join(typos[:1])} {remedy}")
