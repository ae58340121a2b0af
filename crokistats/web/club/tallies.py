"""A player's tallies: from a phone's taps to a practice sheet, and back from the club's sheets."""

import datetime as dt
import functools
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, Self

from crokistats.coaching.exercises import EXERCISES, sets_of
from crokistats.errors import InputError, one_of, quoted
from crokistats.fitting.player.batches import Batches
from crokistats.fitting.player.drills import WAYS
from crokistats.fitting.player.from_sheet import SheetRow, batches_of_sheet
from crokistats.game.board import Board
from crokistats.records.names import identity
from crokistats.records.practice.choices import IGNORE, Choices, LabelSource
from crokistats.records.practice.reader import practice_in
from crokistats.records.practice.wording.headings import TARGET
from crokistats.storage import MOST_FILES, File, read_file, read_files
from crokistats.text import as_name
from crokistats.web.club.folder import Folder, UnreadableClubFile
from crokistats.web.club.members import LONGEST_NAME, MOST_MEMBERS, guesses_of
from crokistats.web.club.sheets import PhoneSheet, SheetVersion, as_csv, practice_sheets
from crokistats.web.fields import Fields

SOURCE = "your tallies"  # how a report names them
_MADE = "made"
_MISSED = "missed"
_MOST_SETS = 100  # on a sheet
_MOST_TRIES = 100  # in a set
_HEADER = ("player", "date", "drill", "position", "from", TARGET, "attempts", "made", *WAYS)


@functools.lru_cache(maxsize=2 * MOST_MEMBERS)
def as_member_name(typed: str) -> str:
    """Return a name as it will be kept, or raise InputError if a practice sheet would lose it.

    It is cached, as each tap of a tally has its name checked.
    """
    name = as_name(typed)
    if not any(map(str.isalpha, name)) or len(name) > LONGEST_NAME:
        raise InputError(
            f"A name needs a letter, and may have up to {LONGEST_NAME} characters. Type another."
        )
    if identity(_as_read_from_a_sheet(name)) != identity(name):
        raise InputError(
            f"A sheet would not take {quoted(name)} for a player's name. "
            "Add a surname, or type another."
        )
    return name


def _as_read_from_a_sheet(name: str) -> str:
    """Return the player that is read from a sheet with this name. For "Total" there is none."""
    try:
        content = as_csv([["player", "attempts", "made"], [name, 2, 1]], "utf-8-sig")
        columns, _ = practice_in(File(Path("trial.csv"), content), Choices())
        (read,) = columns.known["player"]
    except ValueError:
        return ""
    return str(read)


def tally_sheet(request: Fields, folder: Folder) -> PhoneSheet:
    """Return one player's day on one phone, with a row for each set that has any tries."""
    name = as_member_name(request.text("player"))
    every_row = {"player": name, "date": str(request.date("date"))}
    sets = [_cells_of_set(part) for part in request.parts("sets", _MOST_SETS)]
    tried = [cells for cells in sets if cells["attempts"]]
    if not tried:
        # The readers refuse a sheet that has only a header.
        tried = [{"attempts": 0, "made": 0}]
    rows = [[(every_row | cells).get(column, "") for column in _HEADER] for cells in tried]
    about = {"player": name, "guesses": guesses_of(folder, [name])}
    return PhoneSheet.of(request, folder.practice, about, _HEADER, rows)


def _cells_of_set(request: Fields) -> dict[str, object]:
    """Return the cells of one set of a drill, by their columns."""
    exercise = EXERCISES[request.word("drill", EXERCISES)]
    known = (_MADE, *(exercise.ways or [_MISSED]))
    marks = Counter(one_of("mark", mark, known) for mark in request.items("marks", _MOST_TRIES))
    misses = {way: marks[way] for way in exercise.ways}
    cells = exercise.row
    if request.has("passMark"):
        cells = exercise.row_with_mark(request.whole_number("passMark", 1, exercise.tries))
    return {**cells, "attempts": marks.total(), "made": marks[_MADE], **misses}


class TallyRecord(NamedTuple):
    """A player's rows, and what they should be told of how those were read."""

    rows: list[SheetRow]
    news: tuple[str, ...]


class UnmarkedSet(NamedTuple):
    """A set of a drill that may have been started, on a day, before it had a pass mark."""

    drill: str
    date: dt.date

    def is_in(self, row: SheetRow, board: Board) -> bool:
        exercise = EXERCISES[self.drill]
        is_of_the_day = "date" in row and row["date"].date() == self.date
        if not is_of_the_day or row["attempts"] >= exercise.tries:
            return False
        sets = sets_of(exercise, batches_of_sheet([row], board), board)
        return any(not each.target for each in sets)


@dataclass(frozen=True)
class Tallies:
    """A player's rows of the club's practice sheets. Equal ones have the same rows."""

    name: str
    sheets: tuple[SheetVersion, ...]
    rows_left_out: frozenset[int] = frozenset()

    @property
    def record(self) -> TallyRecord:
        rows, news = _record_of(self.name, self.sheets)
        kept = [row for index, row in enumerate(rows) if index not in self.rows_left_out]
        return TallyRecord(kept, news)

    def before(self, unmarked: UnmarkedSet, board: Board) -> Self:
        """Return the tallies without a set's own tries, which must not move its pass mark."""
        rows, _ = _record_of(self.name, self.sheets)
        own = [index for index, row in enumerate(rows) if unmarked.is_in(row, board)]
        return replace(self, rows_left_out=frozenset(own))

    def batches(self, board: Board) -> Batches:
        return _batches_of(self, board)


def tallies_of(folder: Folder, name: str) -> tuple[Tallies, list[UnreadableClubFile]]:
    """Return a player's tallies, and the club's practice sheets that cannot be read."""
    possible, unreadable = practice_sheets(folder, name)
    sheets = []
    for sheet in possible:
        try:
            if identity(name) in _players_in(sheet):
                sheets.append(sheet)
        except InputError as error:
            unreadable.append(UnreadableClubFile.of(sheet.path, error))
    return Tallies(name, tuple(sheets)), unreadable


@functools.lru_cache(maxsize=2 * MOST_FILES)
def _players_in(sheet: SheetVersion) -> frozenset[tuple[str, ...]]:
    return frozenset(map(identity, players_in(read_file(sheet.path))))


def players_in(sheet: File) -> list[str]:
    """Return the players of a practice sheet, or raise InputError unless every row has one."""
    columns, _ = practice_in(sheet, Choices())
    names = list(dict.fromkeys(columns.known["player"]))
    if "" in names:
        raise InputError("It does not say whose its rows are. Add a column 'player'.")
    return names


@functools.lru_cache(maxsize=32)
def _record_of(name: str, sheets: tuple[SheetVersion, ...]) -> TallyRecord:
    """Return a player's rows. Their sheets are read as one, so that a copy of one counts once."""
    if not sheets:
        return TallyRecord([], ())
    file = read_files([sheet.path for sheet in sheets])
    # Each file would be taken as a tab, whose name may tell a player or a drill. These tell none.
    columns, report = practice_in(file, Choices.of({IGNORE: LabelSource.TABS}))
    wanted = identity(name)
    rows = [row for row in columns.rows() if identity(row["player"]) == wanted]
    reading = () if report.is_plain else (report.reading(file.name),)
    return TallyRecord(rows, (*reading, *map(str, report.notes)))


@functools.lru_cache(maxsize=32)
def _batches_of(tallies: Tallies, board: Board) -> Batches:
    return batches_of_sheet(tallies.record.rows, board)
