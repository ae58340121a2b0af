"""A sheet that one phone keeps. It is sent whole at each tap, with a revision that counts the taps.

The highest revision stands. So a tap that is sent twice counts once, and a late copy undoes
nothing. A sheet's first line is its stamp: a comment to the readers of sheets, which holds the
revision and a checksum of the rest.
"""

import csv
import functools
import io
import json
import re
import threading
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

from crokistats.errors import InputError, messages_of
from crokistats.records.names import identity
from crokistats.records.sheets.cells import STAMP_PREFIX, for_spreadsheet
from crokistats.storage import (
    MAX_BYTES,
    MOST_FILES,
    check_not_newer,
    opened,
    read_file,
    write_atomically,
)
from crokistats.web.club.folder import Folder, UnreadableClubFile, digest, files_in
from crokistats.web.fields import RELOAD, Fields

VERSION = 1
FILE_NAME = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}-[0-9a-f]{16}\.csv")  # a date and an id
MOST_TAPS = 10**9
_LONGEST_STAMP = 4000  # bytes
_writing = threading.Lock()


@dataclass(frozen=True)
class PhoneSheet:
    """A sheet as a phone has it.

    Attributes:
        about: What the page needs to know that the rows do not say. It goes into the stamp.
    """

    path: Path
    revision: int
    about: Mapping[str, object]
    header: Sequence[str]
    rows: Sequence[Sequence[object]]

    @classmethod
    def of(
        cls,
        request: Fields,
        directory: Path,
        about: Mapping[str, object],
        header: Sequence[str],
        rows: Sequence[Sequence[object]],
    ) -> Self:
        """Return the sheet that a request's `date`, `id` and `revision` name."""
        path = named(directory, f"{request.date('date')}-{request.text('id')}.csv")
        return cls(path, request.whole_number("revision", 1, MOST_TAPS), about, header, rows)

    @property
    def body(self) -> bytes:
        """All of its file but the stamp."""
        return as_csv([self.header, *self.rows])

    @property
    def content(self) -> bytes:
        """Its file. The stamp has the file's name, since a download or a mail may change that."""
        body = self.body
        stamp = {"version": VERSION, "revision": self.revision, "check": digest(body)}
        return stamp_line({**stamp, "file": self.path.name, **self.about}) + body


class SheetVersion(NamedTuple):
    """A sheet as it is now. What is read from it holds until this changes."""

    path: Path
    changed: int
    size: int
    inode: int

    @classmethod
    def of(cls, path: Path) -> Self:
        status = path.stat()
        return cls(path, status.st_mtime_ns, status.st_size, status.st_ino)


class SheetNotKept(InputError):
    """A sound sheet cannot be written."""


def named(directory: Path, name: str) -> Path:
    """Return the path of a phone's sheet in a directory, if `name` could be the name of one."""
    if not FILE_NAME.fullmatch(name):
        raise InputError(f"That is no name of a sheet. {RELOAD}")
    return directory / name


def keep(sheet: PhoneSheet, folder: Folder) -> None:
    """Return once this revision of a sheet, or a later one, is on the disk.

    A file that somebody has edited since is set aside, and not lost.
    """
    try:
        with _writing:
            _keep(sheet, folder)
    except InputError as error:
        raise SheetNotKept(*messages_of(error)) from None


def _keep(sheet: PhoneSheet, folder: Folder) -> None:
    if sheet.path.exists():
        stored = stamp_of(sheet.path)
        if stored.get("revision", 0) >= sheet.revision:
            return
        _, _, stored_body = read_file(sheet.path).data.partition(b"\n")
        if stored.get("check") != digest(stored_body):
            folder.set_aside(sheet.path)
    else:
        check_has_room(sheet.path.parent)
    write_atomically(sheet.path, sheet.content)


def check_has_room(directory: Path) -> None:
    """Raise InputError if one more sheet would be too many to read as one."""
    if len(files_in(directory)) >= MOST_FILES:
        raise InputError(f"{directory.name} holds {MOST_FILES:,} sheets. Move old ones elsewhere.")


def stamp_line(stamp: Mapping[str, object]) -> bytes:
    """Return the first line of a sheet that has this stamp."""
    return as_csv([[STAMP_PREFIX + json.dumps(stamp)]], "utf-8-sig")


def stamp_of(path: Path) -> dict[str, Any]:
    """Return a sheet's stamp, which is empty for a sheet that no phone wrote."""
    with opened(path) as file:
        line = file.readline(_LONGEST_STAMP).decode("utf-8-sig", "replace")
    try:
        first_cell, *_ = next(csv.reader([line]))
    except (ValueError, csv.Error):
        return {}
    return stamp_in(first_cell, path)


def stamp_in(cell: str, path: Path) -> dict[str, Any]:
    """Return the stamp in the first cell of a file, which is empty if that is no stamp."""
    try:
        stamp, _ = json.JSONDecoder().raw_decode(cell.removeprefix(STAMP_PREFIX))
    except (ValueError, RecursionError):
        return {}
    if not isinstance(stamp, dict) or not isinstance(stamp.get("revision"), int):
        return {}
    check_not_newer(path, stamp.get("version"), VERSION)
    return stamp


def practice_sheets(
    folder: Folder, name: str
) -> tuple[list[SheetVersion], list[UnreadableClubFile]]:
    """Return the practice sheets that have no other player's stamp, and any unreadable ones."""
    wanted = identity(name)
    sheets = []
    unreadable = []
    for path in files_in(folder.practice):
        try:
            sheet = SheetVersion.of(path)
            if _owner_of(sheet) in (None, wanted):
                sheets.append(sheet)
        except InputError as error:
            unreadable.append(UnreadableClubFile.of(path, error))
    return sheets, unreadable


@functools.lru_cache(maxsize=2 * MOST_FILES)
def _owner_of(sheet: SheetVersion) -> tuple[str, ...] | None:
    owner = stamp_of(sheet.path).get("player")
    return None if owner is None else identity(str(owner))


@functools.lru_cache(maxsize=2 * MOST_FILES)
def digest_of(sheet: SheetVersion) -> str:
    """Return what stands for a sheet's content."""
    with opened(sheet.path) as file:
        return digest(file.read(MAX_BYTES))


def date_text(path: Path) -> str:
    """Return the date in the name of a phone's sheet, as in 2026-03-31."""
    return path.name[: len("YYYY-MM-DD")]


def as_csv(rows: Iterable[Iterable[object]], encoding: str = "utf-8") -> bytes:
    """Return rows as a CSV file in which no cell is a formula to a spreadsheet."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(for_spreadsheet, row) for row in rows)
    return text.getvalue().encode(encoding)
