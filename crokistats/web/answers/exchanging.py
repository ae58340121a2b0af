"""The requests that take a folder's records away as one archive, and that bring files in."""

import base64
import datetime as dt
import io
import zipfile
import zlib
from collections import Counter
from pathlib import Path, PurePosixPath

from crokistats.errors import InputError
from crokistats.records.sheets.workbooks import is_workbook
from crokistats.storage import MAX_BYTES, MOST_FILES, File, read_file
from crokistats.text import as_name, counted
from crokistats.web import views
from crokistats.web.club.folder import Folder, files_in
from crokistats.web.club.importing import Arrival, bring_in
from crokistats.web.club.members import members_in
from crokistats.web.club.sheets import SheetNotKept
from crokistats.web.fields import Fields

# These parts of a zipped folder hold no records, or only copies that were replaced.
_PASSED_OVER = {"reports", "set-aside", "cache", "__MACOSX"}
_WORKBOOK_PARTS = {"[Content_Types].xml", "mimetype"}
_DAMAGED_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_MOST_REFUSALS = 5


def export_records(request: Fields, folder: Folder) -> views.Json:
    """Return the sheets, the players and any board as a zip, which unpacks to a club's folder."""
    sheets = [*files_in(folder.practice), *files_in(folder.rounds)]
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in (*sheets, *files_in(folder.players), folder.board_file):
            if path.is_file():
                archive.writestr(path.relative_to(folder.root).as_posix(), read_file(path).data)
    return {
        "name": f"crokistats-{dt.date.today()}.zip",
        "data": base64.b64encode(content.getvalue()).decode(),
        "words": counted(len(sheets), "sheet"),
    }


def import_records(request: Fields, folder: Folder) -> views.Json:
    """Bring in some `sheets`, and return `lines` on what became of them. A bad one stops none."""
    files = []
    refusals = []
    for part in request.parts("sheets", MOST_FILES):
        given = File(_path_named(part.text("name")), part.base64("data"))
        try:
            files += _unpacked(given)
        except InputError as error:
            refusals.append(error.faults[0])
    # Games are checked on the board, and a player's file knows more of them than a sheet does.
    files.sort(key=lambda file: (file.name != folder.board_file.name, file.path.suffix != ".json"))
    members_before = len(members_in(folder)[0])
    arrivals = Counter[Arrival]()
    for file in files:
        try:
            arrivals[bring_in(file, folder)] += 1
        except SheetNotKept:
            raise
        except InputError as error:
            fault = error.faults[0]
            refusals.append(fault if fault.startswith(file.name) else f"{file.name}: {fault}")
    newcomers = len(members_in(folder)[0]) - members_before
    return {"lines": [*_arrival_lines(arrivals, newcomers), *_refusal_lines(refusals)]}


def _path_named(name: str) -> Path:
    return Path(as_name(PurePosixPath(name).name) or "The file")


def _unpacked(file: File) -> list[File]:
    """Return the records in a zipped folder, and any other file as it is."""
    if not is_workbook(file.data):
        return [file]
    not_read = InputError(
        f"{file.name} is a workbook, or a damaged zip. Save the sheet as CSV, or zip it again."
    )
    try:
        with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
            is_a_workbook = not _WORKBOOK_PARTS.isdisjoint(archive.namelist())
            entries = [entry for entry in archive.infolist() if _is_a_record(entry)]
            is_too_large = len(entries) > 3 * MOST_FILES or _size_of(entries) > MAX_BYTES
            wanted = [] if is_a_workbook or is_too_large else entries
            files = [File(_path_named(each.filename), archive.read(each)) for each in wanted]
    except _DAMAGED_ZIP:
        raise not_read from None
    if is_a_workbook:
        raise not_read
    if is_too_large:
        raise InputError(f"{file.name} unpacks to too much. Zip fewer sheets at a time.")
    if not files:
        raise InputError(f"{file.name} has no sheets in it. Choose another file.")
    return files


def _is_a_record(entry: zipfile.ZipInfo) -> bool:
    *folders, name = entry.filename.replace("\\", "/").split("/")
    is_hidden = name.startswith((".", "~$"))
    return bool(name) and not is_hidden and _PASSED_OVER.isdisjoint(folders[:1] + folders[-1:])


def _size_of(entries: list[zipfile.ZipInfo]) -> int:
    return sum(entry.file_size for entry in entries)


def _arrival_lines(arrivals: Counter[Arrival], newcomers: int) -> list[str]:
    counts = {
        "new sheet": arrivals[Arrival.NEW],
        "updated sheet": arrivals[Arrival.LATER],
        "player": newcomers,
        "measured board": arrivals[Arrival.BOARD],
    }
    taken = [counted(count, noun) for noun, count in counts.items() if count]
    lines = [f"Brought in: {', '.join(taken)}." if taken else "Nothing new was brought in."]
    if known := arrivals[Arrival.KNOWN]:
        lines.append(f"Here already, and not counted twice: {counted(known, 'sheet')}.")
    if differing := arrivals[Arrival.DIFFERENT]:
        lines.append(
            f"Left out, since the copy here is as new or newer: {counted(differing, 'file')}."
        )
    return lines


def _refusal_lines(refusals: list[str]) -> list[str]:
    others = len(refusals) - _MOST_REFUSALS
    if others <= 0:
        return refusals
    return [*refusals[:_MOST_REFUSALS], f"{counted(others, 'more file')} could not be read."]
