"""Reads each row of a record of shots by itself. `rounds.py` checks them against one another."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from crokistats.errors import InputError
from crokistats.game.board import Board
from crokistats.game.shot import SHOT_COLUMNS, Shot
from crokistats.records.sheets.cells import Cell, is_blank, text
from crokistats.records.sheets.columns import Column, Faults
from crokistats.records.sheets.grids import Row
from crokistats.records.sheets.import_report import ImportReport, rows_words
from crokistats.records.sheets.table import SheetTable
from crokistats.records.shots import cells, layout
from crokistats.records.shots.cells import RecordedPlan, Spots

T = TypeVar("T")

_GIVE_THE_POSITION = "Give the discs after the shot, or write 'open' or 'same'."


class ToldBoard(NamedTuple):
    """My 20s and discs, and then theirs, as a row tells them. A blank or a fault gives None."""

    twenties: tuple[int | None, int | None]
    spots: Spots | None


class Situation(NamedTuple):
    """Where a row of a table of shots stands: its shot's `number`, and what the shooter faced."""

    number: int
    discs_left: int | None
    before: ToldBoard


@dataclass(frozen=True)
class Line:
    """One row of a record. A cell that is blank or has a fault gives None.

    Attributes:
        by: The name of the shooter's seat.
        after: What the shot left.
        situation: Where it stands in its round, if the record is a table of shots.
        played: The shot as it left the hand, if that was measured.
        cells: The row's values for the table of `read_shots`, by column.
    """

    row: Row
    round: int | None
    by: str | None
    after: ToldBoard
    situation: Situation | None
    plan: RecordedPlan | None
    played: Shot | None
    cells: dict[str, str | float | None]


def lines_of(table: SheetTable, board: Board, report: ImportReport) -> list[Line]:
    """Return the shots of one table. The report gets its faults, and the use of each column."""
    table = replace(table, faults=report.faults)
    indexes = layout.known_columns(table, report)
    table = layout.only_shots(table, indexes, report)
    columns = {name: table.column_at(index) for name, index in indexes.items()}
    blanks = [None] * len(table.rows)

    def optional(name: str, parse: Callable[[Cell], T], fallback: str) -> list[T | None]:
        """Return a column whose faults cost only a note, or all None if the table lacks it."""
        if name not in columns:
            return list(blanks)
        column = replace(columns[name], faults=Faults())
        values = column.read(parse)
        report.tolerate(column.faults, fallback)
        return values

    rounds = columns["round"].read(cells.round_number) if "round" in columns else blanks
    shooters = _required(columns["by"], cells.shooter, "Say who shot.")
    # One row's position is the next row's position before, so each text is parsed once.
    spots = functools.cache(lambda cell: cells.spots(cell, board))
    positions = _required(columns["position"], spots, _GIVE_THE_POSITION)
    boards = _told_boards(columns["my_twenties"], columns["their_twenties"], positions)
    situations = _situations(columns, spots) if layout.is_table_of_shots(indexes) else blanks
    plans = optional("plan", cells.plan, "such a plan counts as unknown")
    measures = {
        name: optional(name, cells.measure, "such a shot counts as not measured")
        for name in SHOT_COLUMNS
    }

    # The table of `read_shots` has seats and measures as they were read, and all else as text.
    shown: dict[str, Sequence[str | float | None]] = {
        name: [text(cell) or None for cell in column.cells] for name, column in columns.items()
    }
    shown["by"] = shooters
    shown |= {name: values for name, values in measures.items() if name in columns}
    for heading, index in layout.other_columns(table, indexes, report).items():
        other_cells = table.column_at(index).cells
        shown[heading] = [None if is_blank(cell) else text(cell) for cell in other_cells]

    played = _measured_shots(table.rows, list(measures.values()), report)
    return [
        Line(
            row=row,
            round=rounds[index],
            by=shooters[index],
            after=boards[index],
            situation=situations[index],
            plan=plans[index],
            played=played[index],
            cells={name: values[index] for name, values in shown.items()},
        )
        for index, row in enumerate(table.rows)
    ]


def _told_boards(mine: Column, theirs: Column, positions: list[Spots | None]) -> list[ToldBoard]:
    """Return each row's board, from the two sides' columns of 20s and the positions as read."""
    twenties = zip(mine.read(cells.count), theirs.read(cells.count), strict=True)
    return list(map(ToldBoard, twenties, positions))


def _situations(columns: dict[str, Column], spots: Callable[[Cell], Spots]) -> list[Situation]:
    """Return where each row of a table of shots stands, or refuse a number that cannot be read."""
    numbers = _required(columns["shot"], cells.shot_number, "Give the shot's number in its round.")
    if None in numbers:
        columns["shot"].faults.refuse_any()
    positions = columns["position_before"].read(spots)
    boards = _told_boards(
        columns["my_twenties_before"], columns["their_twenties_before"], positions
    )
    discs_left: Sequence[int | None] = [None] * len(numbers)
    if "discs_left" in columns:
        discs_left = columns["discs_left"].read(cells.discs_left)
    return [
        Situation(number or 0, left, before)
        for number, left, before in zip(numbers, discs_left, boards, strict=True)
    ]


def _required(column: Column, parse: Callable[[Cell], T], remedy: str) -> list[T | None]:
    """Return a column's values, and record a fault of each blank."""
    for index, cell in enumerate(column.cells):
        if is_blank(cell):
            column.reject(index, remedy)
    return column.read(parse)


def _measured_shots(
    rows: list[Row], measures: list[list[float | None]], report: ImportReport
) -> list[Shot | None]:
    """Return each row's shot as it was played, from the columns of place, aim and speed."""
    shots = []
    unusable = []
    for row, place, aim, speed in zip(rows, *measures, strict=True):
        shot = _shot_or_none(place, aim, speed)
        shots.append(shot)
        if shot is None and (place or aim or speed):
            unusable.append(row)
    if unusable:
        report.note(
            f"In {rows_words(unusable)}, the place, aim and speed are not a whole shot, "
            "and were not used."
        )
    return shots


def _shot_or_none(place: float | None, aim: float | None, speed: float | None) -> Shot | None:
    if place is None or aim is None or speed is None:
        return None
    try:
        return Shot(place, aim, speed)
    except InputError:
        return None
