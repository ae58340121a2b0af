"""The front for a phone that answers its own page, in a worker under Pyodide.

The page keeps the files of a club's folder in the browser's storage. The folder here is a copy in
memory: each request brings the files that have changed there, and each answer those written here.
"""

import json
import re
import tempfile
from http import HTTPStatus
from pathlib import Path

from crokistats.analysis.results import plain
from crokistats.errors import InputError, quoted
from crokistats.messages import Terms, in_terms
from crokistats.storage import write_atomically, writes_noted_in
from crokistats.web.answers.routes import answer_to, status_of
from crokistats.web.club.folder import Folder
from crokistats.web.fields import RELOAD, Fields

ROOT = Path("/records")
_FILE_NAME = re.compile(r"([a-z-]+/)?[\w-]+\.[a-z]+", re.ASCII)
# The files that the page has yet to be given. They outlast a request that is cancelled.
_unreported: set[Path] = set()


class _DeviceTerms(Terms):
    """Names a file without its folder, which a player on a phone never sees."""

    def file(self, name: str) -> str:
        return Path(name).name


def answer(request: str, root: Path = ROOT) -> str:
    """Return the answer to one request. Both are JSON.

    A request has a route's `path`, its `body` and `files`. An answer has an HTTP `status`, a `body`
    and `files`. Those are the text of each file by its name in the folder, or null if it is gone.
    Within `reporting.cancelled_when`, this may raise `Cancelled`.
    """
    folder = Folder(root) if root.exists() else Folder.opened(root)
    status = HTTPStatus.OK
    with in_terms(_DeviceTerms()):
        try:
            body = plain(_answer_to(Fields.parse(request), folder))
        except InputError as error:
            status = status_of(error)
            body = {"error": error.faults[0]}
    reply = {"status": status, "body": body, "files": _written_files(root)}
    return json.dumps(reply, separators=(",", ":"))


def opening() -> str:
    """Return the body of `club` for a new phone, so that its page need not wait for the engine."""
    with tempfile.TemporaryDirectory() as empty:
        return json.dumps(plain(answer_to("club", Fields({}), Folder.opened(Path(empty)))))


def _answer_to(request: Fields, folder: Folder) -> object:
    if request.has("files"):
        files = request.part("files")
        for name in files.names:
            _take_file(folder, name, files.utf8(name) if files.has(name) else None)
    body = request.part("body") if request.has("body") else Fields({})
    with writes_noted_in(_unreported):
        return answer_to(request.text("path"), body, folder)


def _take_file(folder: Folder, name: str, content: bytes | None) -> None:
    """Make a file as the page has it."""
    if not _FILE_NAME.fullmatch(name):
        raise InputError(f"{quoted(name)} is no name of a record. {RELOAD}")
    path = folder.root / name
    _unreported.discard(path)
    if content is None:
        path.unlink(missing_ok=True)
    elif not path.exists():
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)
    elif path.read_bytes() != content:
        # This gives it a new inode, which marks all that was read from the old file as stale.
        write_atomically(path, content)


def _written_files(root: Path) -> dict[str, str]:
    paths = sorted(path for path in _unreported if path.is_relative_to(root))
    _unreported.difference_update(paths)
    return {path.relative_to(root).as_posix(): path.read_bytes().decode() for path in paths}
