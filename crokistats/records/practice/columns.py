"""From a sheet's batches to the columns that users get.

A fault in an optional column costs only a note.
"""

import datetime as dt
import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from crokistats.errors import quoted
from crokistats.presentation import frame
from crokistats.records.names import near_name_questions, spellings
from crokistats.records.practice.batches import SheetBatch
from crokistats.records.practice.wording import labels
from crokistats.records.practice.wording.headings import MISSES, PLACES
from crokistats.records.sheets import units
from crokistats.records.sheets.cells import Cell, CellError, decimal, folded, is_blank, text
from crokistats.records.sheets.columns import Column, Faults
from crokistats.records.sheets.dates import dates
from crokistats.records.sheets.import_report import UNUSED, ImportReport, in_quotes
from crokistats.records.sheets.quantities import counts
from crokistats.rows import Mixed

if TYPE_CHECKING:
    import pandas as pd

_OFF_THE_BOARD_MM = 500.0

_Columns = dict[str, list[Any]]
_TextColumns = dict[str, list[str | None]]


class _OptionalColumn(NamedTuple):
    """How to read an optional column's cells, and its dtype in the frame."""

    read: Callable[[Column], Sequence[object]]
    dtype: str


def _midnights(column: Column) -> list[dt.datetime | None]:
    return [dt.datetime.combine(day, dt.time.min) if day else None for day in dates(column)]


def _resting_places(column: Column) -> list[float | None]:
    """Return a column of x or of y in mm, by the unit in each cell or else in its heading."""
    heading_unit = units.unit_in_heading(column.heading) or 1.0

    def millimetres(cell: Cell) -> float:
        value = decimal(re.sub(r"[a-z]+$", "", folded(cell)))
        unit = units.unit_in_heading(text(cell)) or heading_unit
        if value is None or abs(value * unit) > _OFF_THE_BOARD_MM:
            raise CellError("Give the mm from the hole, as a number.")
        return value * unit

    return column.read(millimetres)


# A batch has no cells of "missed" or "percent". Those were read with its shots, and are `stated`.
_OPTIONAL = {
    "date": _OptionalColumn(_midnights, "datetime64[ns]"),
    "position": _OptionalColumn(lambda column: column.read(text), "string"),
    "from": _OptionalColumn(lambda column: column.read(labels.lane), "object"),
    "context": _OptionalColumn(lambda column: column.read(labels.context), "string"),
    "missed": _OptionalColumn(counts, "Int64"),
    "percent": _OptionalColumn(counts, "Float64"),
    **dict.fromkeys(MISSES, _OptionalColumn(counts, "Int64")),
    **dict.fromkeys(PLACES, _OptionalColumn(_resting_places, "Float64")),
}


class PracticeColumns(NamedTuple):
    """A sheet as read: the columns that have a role, and any others as text. A blank is None."""

    known: _Columns
    unused: _TextColumns

    def rows(self) -> list[dict[str, Any]]:
        """Return each row's cells by the names of their columns, without the blank ones."""
        columns: _Columns = {**self.unused, **self.known}
        return [
            {name: cell for name, cell in zip(columns, cells, strict=True) if cell is not None}
            for cells in zip(*columns.values(), strict=True)
        ]

    def table(self) -> "pd.DataFrame":
        """Return the table of `read_practice`."""
        dtypes = {"attempts": "int", "made": "int", **dict.fromkeys(self.unused, "string")}
        dtypes |= {role: _OPTIONAL[role].dtype for role in self.known if role in _OPTIONAL}
        columns = self.known | self.unused
        is_empty = not columns["player"]
        cells = {
            name: Mixed(tuple(column)) if name in dtypes or is_empty else column
            for name, column in columns.items()
        }
        return frame(cells).astype(dtypes)


def columns_in(batches: list[SheetBatch], report: ImportReport) -> PracticeColumns:
    """Return the batches' columns, or raise InputError with every fault in the report."""
    if not batches:
        return PracticeColumns({"player": [], "attempts": [], "made": []}, {})
    columns: _Columns = {
        "player": _players(batches, report),
        "attempts": [batch.shots.attempts for batch in batches],
        "made": [batch.shots.made for batch in batches],
    }
    if drills := _column("drill", batches, report.faults):
        columns["drill"] = [drill or labels.OPEN_TWENTY for drill in drills.read(labels.drill)]
    unused = _unused_columns(batches)
    stated = {role for batch in batches for role in batch.shots.stated}
    for role in _OPTIONAL:
        values = _optional_values(role, batches, unused, report)
        if role in stated:
            pairs = zip(batches, values or [None] * len(batches), strict=True)
            values = [batch.shots.stated.get(role, value) for batch, value in pairs]
        if values:
            columns[role] = list(values)
    _drop_impossible_misses(columns, batches, report)
    report.refuse_if_faulty()
    return PracticeColumns(columns, unused)


def _column(role: str, batches: list[SheetBatch], faults: Faults) -> Column | None:
    """Return the batches' cells of one role as a column, or None if no batch has any."""
    first = next((batch for batch in batches if role in batch.cells), None)
    if first is None:
        return None
    rows = [batch.row for batch in batches]
    cells = [batch.cell(role) for batch in batches]
    return Column(first.origin.headings.get(role, role), rows, cells, faults)


def _players(batches: list[SheetBatch], report: ImportReport) -> list[str]:
    """Return each batch's player by the first spelling of the name, or "" if nobody is named."""
    column = _column("player", batches, report.faults)
    names = [text(batch.cell("player")) for batch in batches]
    if column and any(names):
        for at, name in enumerate(names):
            if not name:
                column.reject(at, "Give the name on every row.")
    usual = spellings(names)
    for question in near_name_questions(usual.values()):
        report.note(question)
    # A difference of case or spacing alone is not worth a note.
    respelt = [name for name in usual if _squeezed(name) != _squeezed(usual[name])]
    if respelt:
        report.note(f"Read {in_quotes(respelt)} as {in_quotes(usual[name] for name in respelt)}.")
    return [usual[name] for name in names]


def _squeezed(name: str) -> str:
    return "".join(name.casefold().split())


def _unused_columns(batches: list[SheetBatch]) -> _TextColumns:
    """Return the sheet's unused columns, as text."""
    names = dict.fromkeys(name for batch in batches for name in batch.others)
    return {name: [text(batch.others.get(name, "")) or None for batch in batches] for name in names}


def _optional_values(
    role: str, batches: list[SheetBatch], unused: _TextColumns, report: ImportReport
) -> Sequence[Any] | None:
    """Return an optional column's values, or None if the sheet has no such column.

    One of which nothing can be read, such as venues under `Place`, is added to the `unused`.
    """
    column = _column(role, batches, Faults())
    if column is None:
        return None
    values = _OPTIONAL[role].read(column)
    if not column.faults or any(value is not None for value in values):
        report.tolerate(column.faults, "such a cell counts as blank")
        return values
    report.tolerate(column.faults, "that column is not used")
    if quoted(column.heading) in report.column_uses:
        report.column_uses[quoted(column.heading)] = UNUSED
        name = f"{column.heading} (as written)" if column.heading in _OPTIONAL else column.heading
        unused[name] = [None if is_blank(cell) else text(cell) for cell in column.cells]
    return None


def _drop_impossible_misses(
    columns: _Columns, batches: list[SheetBatch], report: ImportReport
) -> None:
    """Blank any row's tallies of misses that come to more than it missed.

    If half the rows' do, or they add up to the shots made, the columns count something else, such
    as hands, and are dropped.
    """
    ways = [way for way in MISSES if way in columns]
    tallied = [sum(columns[way][at] or 0 for way in ways) for at in range(len(batches))]
    missed = [batch.shots.attempts - batch.shots.made for batch in batches]
    too_many = [
        at for at, batch in enumerate(batches) if batch.shots.attempts and tallied[at] > missed[at]
    ]
    if not too_many:
        return
    faults = Faults()
    headings = [batches[0].origin.headings.get(way, way) for way in ways]
    for at in too_many:
        faults.add(
            batches[at].row,
            f"the misses under {', '.join(map(repr, headings))} come to {tallied[at]}, "
            f"but only {missed[at]} shots missed. Count each miss once.",
        )
    if 2 * len(too_many) >= sum(map(bool, tallied)) or tallied == columns["made"]:
        report.tolerate(faults, "those columns are not used")
        for name in report.column_uses.keys() & map(quoted, headings):
            report.column_uses[name] = UNUSED
        for way in ways:
            del columns[way]
    else:
        report.tolerate(faults, "such a row's misses are not used")
        for way, at in itertools.product(ways, too_many):
            columns[way][at] = None


def could_be_running_totals(columns: PracticeColumns) -> bool:
    """Return whether everyone's attempts rise by a batch a row, and their shots made by no more."""
    known = columns.known
    by_player = defaultdict(list)
    for player, *counted in zip(known["player"], known["attempts"], known["made"], strict=True):
        by_player[player].append(counted)
    are_batches = []
    for rows in by_player.values():
        size = rows[0][0]
        for (attempts, made), (later_attempts, later_made) in itertools.pairwise(rows):
            are_batches.append(later_attempts - attempts == size and 0 <= later_made - made <= size)
    return len(are_batches) > 2 and all(are_batches)
