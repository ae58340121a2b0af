"""The rows under a header, read column by column, so that a refusal can name the cell at fault."""

import functools
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from crokistats.errors import InputError, quoted
from crokistats.records.sheets.cells import Cell, CellError, amount, folded, is_blank, text
from crokistats.records.sheets.grids import Grid, Row

HEADER_WITHIN_ROWS = 100


T = TypeVar("T")


@dataclass(frozen=True)
class Column:
    """The cells under one heading, with what a refusal needs to say where each is."""

    grid: Grid
    heading: str  # as the sheet spells it
    numbers: list[int]  # of the rows
    cells: list[Cell]

    def read(self, parse: Callable[[Cell], T]) -> list[T | None]:
        """Return each cell parsed, with None for a blank. A CellError becomes a refusal that names the cell."""
        parsed = functools.cache(lambda cell: None if is_blank(cell) else parse(cell))
        values: list[T | None] = []
        for index, cell in enumerate(self.cells):
            try:
                values.append(parsed(cell))
            except CellError as error:
                raise self.refusal(index, f". {error}") from None
        return values

    def says(self, index: int) -> str:
        """Return a cell's heading and value for a message, such as `'made' is 31`."""
        cell = self.cells[index]
        shown = "blank" if cell == "" else quoted(text(cell))
        return f"{quoted(self.heading)} is {shown if amount(cell) is None else shown.strip(chr(39))}"

    def refusal(self, index: int, rest: str) -> InputError:
        """Return an error that gives a cell's place and value, and goes on with `rest`.

        `rest` follows text such as `practice.csv, row 7: 'made' is 31`, so it starts with a space or a punctuation
        mark.
        """
        return InputError(f"{self.grid.source}, row {self.numbers[index]}: {self.says(index)}{rest}")


@dataclass(frozen=True)
class SheetTable:
    """A header row and the rows of data under it."""

    grid: Grid
    header: Row
    rows: list[Row]
    names: list[str | None]  # the known column that each heading means, or None

    def index(self, name: str) -> int | None:
        """Return the index of the column that means `name`, or None if there is none.

        A heading that is the name itself beats a synonym. Two that are equally good are refused.
        """
        found = [index for index, column in enumerate(self.names) if column == name]
        found = [index for index in found if folded(self.header.at(index)) == name] or found
        if len(found) > 1:
            first, second = (f"{quoted(self.header.at(i))} (column {letters(i)})" for i in found[:2])
            raise InputError(
                f"{self.grid.source}, row {self.header.number}: {first} and {second} could both be "
                f"'{name}'. Give that heading to one of them only."
            )
        return found[0] if found else None

    def column(self, name: str) -> Column | None:
        """Return the column that means `name`, or None if there is none."""
        index = self.index(name)
        return None if index is None else self.column_at(index)

    def column_at(self, index: int) -> Column:
        """Return the column at `index`. One with no heading is called by its letter, as in `column C`."""
        heading = text(self.header.at(index)) or f"column {letters(index)}"
        return Column(self.grid, heading, [r.number for r in self.rows], [r.at(index) for r in self.rows])


def only_table(tables: list[SheetTable], what: str) -> SheetTable:
    """Return the one table that has rows, or the first if none has.

    If several tabs have rows they are refused, and `what` is the message's word for their content.
    """
    filled = [table for table in tables if table.rows] or tables[:1]
    if len(filled) > 1:
        raise InputError(
            f"{filled[0].grid.source} and tab {quoted(filled[1].grid.tab)} both hold {what}. "
            "Put them on one tab, or save the one you want as CSV."
        )
    return filled[0]


def table_under(grid: Grid, header: Row, column_for: Callable[[str], str | None]) -> SheetTable:
    """Return the table of the rows below `header`, without its repeats. `column_for` says what a heading means."""
    words = _words(header.cells)
    rows = [row for row in grid.rows if row.number > header.number and not _repeats(row, words)]
    return SheetTable(grid, header, rows, columns_named(header, column_for))


def columns_named(row: Row, column_for: Callable[[str], str | None]) -> list[str | None]:
    """Return the known column that each cell of a row would head, or None where it heads none."""
    return [column_for(cell) if isinstance(cell, str) else None for cell in row.cells]


def letters(index: int) -> str:
    """Return a column's name in a spreadsheet: A for 0, AA for 26."""
    return (letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _words(cells: Iterable[Cell]) -> list[str]:
    """Return the cells as case-folded text."""
    return [text(cell).casefold() for cell in cells]


def _repeats(row: Row, header_words: list[str]) -> bool:
    """Return whether a row is a repeat of the header. The first cell is compared alone first, for speed."""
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
