"""A member's homework. It is kept as the sheet of their report, dated with the day it was set."""

import csv
import datetime as dt
from pathlib import Path

from crokistats.coaching.blocks import Document, Sheet
from crokistats.coaching.exercises import EXERCISES
from crokistats.errors import InputError
from crokistats.fitting.player.batches import Batch, HomeworkRow, Target
from crokistats.game.board import Board
from crokistats.records.practice.wording.headings import TARGET, WEEK
from crokistats.storage import read_file, write_atomically
from crokistats.web.club.folder import Folder, UnreadableClubFile
from crokistats.web.club.members import file_stem
from crokistats.web.club.sheets import VERSION, as_csv, stamp_line, stamp_of

_STAMP = {"version": VERSION, "revision": 1}
_DRILL_COLUMNS = ("drill", "position", "from")
_DAMAGED = "It is no longer the homework as it was set. The next report will set that afresh."


def homework_path(folder: Folder, name: str) -> Path:
    return folder.reports / f"homework-{file_stem(name)}.csv"


def keep_homework(folder: Folder, name: str, report: Document) -> None:
    """Keep the homework of a member's report, as set today. Any earlier one is set aside."""
    blocks = [block for section in report.sections for block in section.blocks]
    sheet = next(block for block in blocks if isinstance(block, Sheet))
    today = {"date": str(dt.date.today())}
    rows = [dict(zip(sheet.header, row, strict=True)) | today for row in sheet.rows]
    path = homework_path(folder, name)
    folder.set_aside(path)
    body = as_csv([sheet.header, *(list(row.values()) for row in rows)])
    write_atomically(path, stamp_line(_STAMP) + body)


def homework_rows(
    folder: Folder, name: str, board: Board
) -> tuple[tuple[HomeworkRow, ...], list[UnreadableClubFile]]:
    """Return the rows of any homework that a member was set, and its file if that is unreadable."""
    path = homework_path(folder, name)
    if not path.exists():
        return (), []
    try:
        text = read_file(path).data.decode("utf-8-sig")
        if not stamp_of(path):
            raise InputError(_DAMAGED)
        _, *lines = text.splitlines()
        rows = csv.DictReader(lines, restval="")
        return tuple(_row_of(cells, board) for cells in rows), []
    except (InputError, ValueError, KeyError, csv.Error):
        return (), [UnreadableClubFile.of(path, InputError(_DAMAGED))]


def _row_of(cells: dict[str, str], board: Board) -> HomeworkRow:
    drill = {column: cells[column] for column in _DRILL_COLUMNS if cells[column]}
    (exercise,) = (each for each in EXERCISES.values() if each.row == drill)
    made, tries = map(int, cells[TARGET].split(" in "))
    date = dt.datetime.strptime(cells["date"], "%Y-%m-%d")
    batch = Batch(0, 0, {}, date, target=Target(made, tries))
    return HomeworkRow(int(cells[WEEK]), exercise.kind(board), batch)
