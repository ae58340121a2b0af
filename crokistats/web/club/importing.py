"""Bringing one file into a folder: a phone's sheet, any practice sheet, a member or a board.

A phone's sheet is known by its stamp or by its name, however a spreadsheet has saved it since. As
with taps, the highest revision stands.
"""

import contextlib
import datetime as dt
from collections import Counter
from dataclasses import replace
from enum import Enum, auto
from pathlib import Path
from typing import Any

from crokistats.errors import InputError
from crokistats.game.board import Board
from crokistats.game.setting import Setting
from crokistats.players.profile import load_profile
from crokistats.players.rates import HIGHEST_RATE, LOWEST_RATE
from crokistats.records import kinds
from crokistats.records.names import identity
from crokistats.records.practice.choices import Choices
from crokistats.records.practice.reader import holds_practice, practice_in
from crokistats.records.practice.wording.headings import is_heading
from crokistats.records.sheets.cells import STAMP_PREFIX, Cell, folded, text
from crokistats.records.sheets.dates import could_mean
from crokistats.records.sheets.grids import ParsedFile, parse_files
from crokistats.records.sheets.workbooks import is_workbook
from crokistats.records.shots.headings import shots_column
from crokistats.records.shots.reader import is_shot_record, shot_record_in
from crokistats.storage import File, write_atomically
from crokistats.web.club import members, sheets
from crokistats.web.club.folder import Folder, digest
from crokistats.web.club.games import game_stamp
from crokistats.web.club.sheets import FILE_NAME, MOST_TAPS, PhoneSheet
from crokistats.web.club.tallies import as_member_name, players_in, tallies_of
from crokistats.web.fields import Fields

_DAMAGED_STAMP = "Its first line has been changed. Use the file as it was shared."


class Arrival(Enum):
    """What became of a file."""

    NEW = auto()
    LATER = auto()  # It took the place of an earlier revision.
    KNOWN = auto()
    DIFFERENT = auto()  # The folder has another, which is no older.
    BOARD = auto()
    NO_SHEET = auto()  # It is a member's file, or the board that the folder has.


def bring_in(given: File, folder: Folder) -> Arrival:
    """Add what a file has that the folder lacks, or raise InputError if it cannot be used."""
    if is_workbook(given.data):
        raise InputError(f"{given.name} is a workbook or a zip. Save the sheet as CSV.")
    file = parse_files(given)
    kind = kinds.json_kind(file)
    if kind is kinds.BOARD:
        return _board(file, folder)
    if kind is kinds.PROFILE:
        return _member(file, folder)
    if not kind and is_shot_record(file):
        return _game(file, folder)
    if kind or kinds.sheet_kind(file) or not holds_practice(file):
        raise InputError(f"{file.name} has no tallies or game in it. Choose another file.")
    return _tallies(file, folder)


def _board(file: File, folder: Folder) -> Arrival:
    board = Board.load(file)
    if folder.board_file.exists():
        return Arrival.NO_SHEET if board == folder.board() else Arrival.DIFFERENT
    board.save(folder.board_file)
    return Arrival.BOARD


def _member(file: ParsedFile, folder: Folder) -> Arrival:
    """Take a member's file, unless the folder has a guess or a stroke of theirs already."""
    load_profile(file)
    member = members.member_in(file)
    path = members.profile_path(folder, as_member_name(member.name))
    if path.exists():
        known = members.member_in(path)
        if known.rate or known.film:
            return Arrival.NO_SHEET if known == member else Arrival.DIFFERENT
    else:
        members.check_has_room(folder)
    write_atomically(path, str(file.text).encode())
    return Arrival.NO_SHEET


def _game(file: ParsedFile, folder: Folder) -> Arrival:
    stamp, rows = _stamp_and_rows(file)
    if "me" not in stamp:
        raise InputError(
            f"{file.name} lacks the first line that says who played. Use the file as it was shared."
        )
    about = Fields(stamp)
    try:
        setting = Setting(folder.board(), about.rules())
        described = game_stamp(about, folder, shots=0)
    except InputError:
        raise InputError(_DAMAGED_STAMP) from None
    sheet = _sheet_of(file, stamp, rows, folder.rounds)
    # A game whose every shot was undone has only a header.
    if sheet.rows or not _is_as_saved(sheet, stamp):
        described["shots"] = len(shot_record_in(file, setting).lines)
    _enrol([str(described["me"]), str(described["them"])], stamp, folder)
    described["guesses"] = members.guesses_of(folder, [stamp["me"], stamp["them"]])
    if isinstance(stamp.get("saved"), int):
        described["saved"] = stamp["saved"]
    return _kept(replace(sheet, about=described), stamp, folder)


def _tallies(file: ParsedFile, folder: Folder) -> Arrival:
    stamp, rows = _stamp_and_rows(file)
    names = players_in(file)
    if "player" not in stamp and not FILE_NAME.search(file.name):
        return _own_sheet(file, names, folder)
    sheet = _with_its_date(_sheet_of(file, stamp, rows, folder.practice))
    if players_in(File(file.path, sheet.content)) != names:
        raise InputError("It is no longer laid out as it was. Use the file as it was shared.")
    # A sheet whose every tap was undone has no rows to name its player.
    names = names or [str(stamp.get("player", ""))]
    _enrol(names, stamp, folder)
    about: dict[str, object] = {"guesses": members.guesses_of(folder, names[:1])}
    if len(names) == 1:
        about = {"player": names[0], **about}
    return _kept(replace(sheet, about=about), stamp, folder)


def _stamp_and_rows(file: ParsedFile) -> tuple[dict[str, Any], list[list[Cell]]]:
    """Return a sheet's stamp if it has one, and its other rows without a spreadsheet's padding."""
    (grid,) = file.grids(lambda cell: is_heading(cell) or shots_column(cell))
    stamp: dict[str, Any] = {}
    rows = []
    for row in grid.rows:
        first = text(row.cells[row.filled[0]])
        if first.startswith(STAMP_PREFIX):
            if stamp:
                raise InputError("It is several sheets in one. Bring each in by itself.")
            stamp = sheets.stamp_in(first, file.path)
        else:
            rows.append(row)
    width = max(row.filled[-1] for row in rows) + 1
    return stamp, [[row.at(index) for index in range(width)] for row in rows]


def _sheet_of(
    file: File, stamp: dict[str, Any], rows: list[list[Cell]], directory: Path
) -> PhoneSheet:
    """Return a phone's sheet under its own name. One that has lost its stamp counts as earliest."""
    name = FILE_NAME.search(f"{stamp.get('file')} {file.name}")
    if not name:
        raise InputError("It has been renamed. Give it back its name, which starts with its date.")
    revision = stamp.get("revision", 1)
    try:
        dt.date.fromisoformat(sheets.date_text(Path(name[0])))
    except ValueError:
        raise InputError(_DAMAGED_STAMP) from None
    if not 1 <= revision <= MOST_TAPS:
        raise InputError(_DAMAGED_STAMP)
    return PhoneSheet(directory / name[0], revision, {}, list(map(text, rows[0])), rows[1:])


def _with_its_date(sheet: PhoneSheet) -> PhoneSheet:
    """Return a sheet with its date spelt as it was, since a spreadsheet's may read both ways."""
    day = dt.date.fromisoformat(sheets.date_text(sheet.path))
    is_date = [folded(heading) == "date" for heading in sheet.header]
    rows = [
        [
            str(day) if is_in_column and could_mean(str(cell), day) else cell
            for cell, is_in_column in zip(row, is_date, strict=True)
        ]
        for row in sheet.rows
    ]
    return replace(sheet, rows=rows)


def _is_as_saved(sheet: PhoneSheet, stamp: dict[str, Any]) -> bool:
    return stamp.get("check") == digest(sheet.body)


def _kept(sheet: PhoneSheet, stamp: dict[str, Any], folder: Folder) -> Arrival:
    """Keep a phone's sheet, unless the folder has that revision or a later one."""
    if not sheet.path.exists():
        sheets.keep(sheet, folder)
        return Arrival.NEW
    stored = sheets.stamp_of(sheet.path)
    if not stored or stored["revision"] >= sheet.revision:
        return Arrival.KNOWN if _is_as_saved(sheet, stored) else Arrival.DIFFERENT
    if not _is_as_saved(sheet, stamp):
        # It may have been cut short, so what it replaces is not thrown away.
        folder.set_aside(sheet.path)
    sheets.keep(sheet, folder)
    return Arrival.LATER


def _own_sheet(file: ParsedFile, names: list[str], folder: Folder) -> Arrival:
    """Keep a practice sheet that no phone wrote, unless the folder has all its rows."""
    columns, _ = practice_in(file, Choices())
    counts = _counts_of(columns.rows())
    if not counts:
        raise InputError(f"{file.name} has no tries in it. Fill it in first.")
    content = str(file.text).encode("utf-8-sig")
    path = folder.practice / f"own-{digest(content)}.csv"
    known = [row for name in names for row in tallies_of(folder, name)[0].record.rows]
    if path.exists() or counts <= _counts_of(known):
        return Arrival.KNOWN
    sheets.check_has_room(folder.practice)
    _enrol(names, {}, folder)
    write_atomically(path, content)
    return Arrival.NEW


def _counts_of(rows: list[dict[str, Any]]) -> Counter[tuple[object, ...]]:
    """Return how often each row that has tries occurs, by its player, its date and its counts."""
    return Counter(
        (identity(row["player"]), row.get("date"), row["attempts"], row["made"])
        for row in rows
        if row["attempts"]
    )


def _enrol(names: list[str], stamp: dict[str, Any], folder: Folder) -> None:
    """Make a member of each player who is none, with any guess that their sheet carries."""
    people = [as_member_name(name) for name in names if not members.PERCENTAGE.fullmatch(name)]
    for name in people:
        if members.profile_path(folder, name).exists():
            continue
        guess = None
        with contextlib.suppress(InputError):
            guess = Fields(stamp).part("guesses").number(name, LOWEST_RATE, HIGHEST_RATE)
        members.add_member(folder, name, guess)
