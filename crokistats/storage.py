"""Files that users keep: reading them whole, writing them atomically, and saved values."""

import contextlib
import dataclasses
import errno
import json
import os
import re
import secrets
import shutil
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, TypeVar

from crokistats.errors import InputError, did_you_mean, listed, located, quoted
from crokistats.messages import Message, Terms
from crokistats.output_kinds import START, OutputKind, is_result, saved

T = TypeVar("T")

FilePath = str | os.PathLike[str]
FilePaths = FilePath | Sequence[FilePath]  # A file, a folder, or a list of them.

FORMAT_VERSION = 3  # Of players, profiles and boards. docs/files.md explains each version.
MAX_NESTING = 50
TOO_DEEP = f"is nested too deeply: over the limit of {MAX_NESTING} levels"
DRAFT = re.compile(r"\.crokistats-[0-9a-f]+\.part")  # The name of a file that is not yet in place.
MAX_BYTES = 30_000_000  # The limit for one file, and for all the files that are read as one.
MOST_FILES = 5000  # The limit for files that are read as one.
_RECORD_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".json", ".cmn")
_MAX_SAVED_BYTES = 1_000_000  # A profile, which is the largest saved value, has about 30,000.
# How a file system, such as a network's, says that it has no F_FULLFSYNC.
_NOT_SUPPORTED = (errno.ENOTSUP, errno.EINVAL, errno.ENOTTY)

_output: ContextVar[Path | None] = ContextVar("output", default=None)
_written: ContextVar[set[Path] | None] = ContextVar("written", default=None)


@dataclass(frozen=True)
class File:
    """A file that has been read, so that nothing need open it again.

    Attributes:
        members: The files of a folder or a list that is read as one. It then has no `data`.
        notes: Sentences on how it was read, such as on the files of a folder that were left out.
    """

    path: Path
    data: bytes = dataclasses.field(repr=False)
    members: tuple["File", ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.path.name

    @property
    def each(self) -> tuple["File", ...]:
        """Its members, or else itself."""
        return self.members or (self,)


@dataclass(frozen=True)
class UnreadableFile(Message):
    """The system cannot read a file, for a `reason` in its own words."""

    path: Path
    reason: str | None

    def words(self, terms: Terms) -> str:
        name = terms.file(str(self.path))
        return f"Cannot read {name}: {self.reason}. Check its path and permissions."


@dataclass(frozen=True)
class UnwritableFile(Message):
    """The system cannot write a file, for a `reason` in its own words."""

    path: str | Path
    reason: str | None

    def words(self, terms: Terms) -> str:
        return f"Cannot write {terms.file(str(self.path))}: {self.reason}. Choose another place."


@dataclass(frozen=True)
class OutputIsInput(Message):
    """The file to be written is one of those that are read."""

    path: Path

    def words(self, terms: Terms) -> str:
        return (
            f"{terms.file(str(self.path))} is one of this command's inputs, and would be lost. "
            f"Give {terms.argument('path')} another name."
        )


@dataclass(frozen=True)
class WouldReplace(Message):
    """The file to be written exists, and is not an earlier output of the `kind` in words."""

    path: Path
    kind: str

    def words(self, terms: Terms) -> str:
        return (
            f"{terms.file(str(self.path))} exists already and would be lost: "
            f"it is not {self.kind}. Write to another name, or move that file away first."
        )


def as_path(name: str, path: object, remedy: str) -> Path:
    """Return the caller's path, with a leading `~` taken as a shell takes it.

    If it is no path, the InputError calls the argument `name` and ends with `remedy`.
    """
    text = os.fsdecode(path) if isinstance(path, str | os.PathLike) else ""
    if not text or "\0" in text:
        raise InputError(f"{name} is {quoted(path)}. {remedy}")
    # Path.expanduser would raise for an unknown ~name.
    return Path(os.path.expanduser(text))  # noqa: PTH111


@contextlib.contextmanager
def writing_to(output: Path | None) -> Iterator[None]:
    """Return a context manager for work that will write `output`, and so must not read it.

    Every input is read through `opened`, which refuses that file under any name or link.
    """
    token = _output.set(output)
    try:
        yield
    finally:
        _output.reset(token)


@contextlib.contextmanager
def opened(path: Path) -> Iterator[BinaryIO]:
    """Yield a file that is open for reading bytes. A failure to read it becomes an InputError."""
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder. Give the path of a file inside it.")
        output = _output.get()
        if output and output.exists() and path.samefile(output):
            raise InputError(OutputIsInput(output))
        with path.open("rb") as file:
            yield file
    except (FileNotFoundError, UnicodeError):
        raise InputError(f"The file {path} does not exist. Check its name and folder.") from None
    except OSError as error:
        raise InputError(UnreadableFile(path, error.strerror)) from None


def read_file(path: FilePath | File) -> File:
    """Return the whole of a file. One that is already read is returned as it is."""
    if isinstance(path, File):
        return path
    source = as_path("The path", path, "Give the path of a file.")
    with opened(source) as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise InputError(
            f"{source} is too large: over {MAX_BYTES // 10**6} MB. "
            "Save the rows that matter alone, or split the file."
        )
    return File(source, data)


def read_files(paths: FilePaths | File) -> File:
    """Return a file, or as one file all the records in a folder or a list."""
    if isinstance(paths, File):
        return paths
    given: Sequence[object] = [paths]
    if isinstance(paths, list | tuple):
        given = listed("The list of files", paths, "paths", MOST_FILES)
    first, *others = [as_path("The path", path, "Give the path of a file.") for path in given]
    # Path.is_dir would raise for a name that is too long.
    if not others and not os.path.isdir(first):  # noqa: PTH112
        return read_file(first)
    members, notes = _distinct_files([first, *others])
    if not members:
        raise InputError(
            f"{first} is a folder with no sheet or match file in it. Give the path of one."
        )
    name = Path(f"{first.name} and {len(others)} more") if others else first.resolve()
    return File(name, b"", tuple(members), tuple(notes))


def _distinct_files(paths: list[Path]) -> tuple[list[File], list[str]]:
    """Return the records in some files and folders, each once, and notes on what is left out."""
    by_path: dict[str, File] = {}
    notes: list[str] = []
    size = 0
    for given in paths:
        for path in _records_in(given, notes):
            file = read_file(path)
            real_path = os.path.realpath(path)
            if real_path in by_path:
                notes.append(f"{path} is given twice, and is read once.")
                continue
            by_path[real_path] = file
            size += len(file.data)
            if size > MAX_BYTES or len(by_path) > MOST_FILES:
                limits = f"{MAX_BYTES // 10**6} MB or {MOST_FILES:,} files"
                raise InputError(f"The files come to over {limits}. Give fewer.")
    return list(by_path.values()), notes


def _records_in(path: Path, notes: list[str]) -> list[Path]:
    """Return the sheets and JSON files in a folder, or else the path itself.

    A note is added to `notes` on whatever else the folder has.
    """
    try:
        if not path.is_dir():
            return [path]
        entries = sorted(path.iterdir())
    except OSError as error:
        raise InputError(UnreadableFile(path, error.strerror)) from None
    # Excel keeps a lock file, whose name starts with ~$, beside a workbook that is open.
    visible = [entry for entry in entries if not entry.name.startswith((".", "~$"))]
    records = [entry for entry in visible if _is_record(entry)]
    if others := [entry.name for entry in visible if entry not in records]:
        names = quoted(", ".join(others))
        notes.append(f"In {path}, left out what is no sheet or match file: {names}.")
    return records


def _is_record(path: Path) -> bool:
    """Return whether a folder's entry may be a record, and is no result that was saved there."""
    if path.suffix.lower() not in _RECORD_SUFFIXES or not path.is_file():
        return False
    return not is_result(_content_of(path, START))


def _content_of(path: Path, most_bytes: int = MAX_BYTES) -> bytes:
    """Return the start of a file, only to tell its kind. That does not make it an input."""
    with writing_to(None), opened(path) as file:
        return file.read(most_bytes)


def check_suffix(path: Path, suffixes: Sequence[str]) -> None:
    """Raise InputError if the name of a file to be written ends in none of these suffixes."""
    if path.suffix.lower() not in suffixes:
        *others, last = suffixes
        choices = f"{', '.join(others)} or {last}" if others else last
        raise InputError(f"Cannot tell what to write to {path}. End the name in {choices}.")


def check_target(path: Path, kind: OutputKind | None) -> None:
    """Raise InputError if a path cannot be written, or holds anything but an output of this kind.

    An empty file has nothing to lose. With no kind, what is at the path is not looked at.
    """
    with _draft_for(path):
        earlier = _content_of(path) if kind and path.exists() else b""
    if kind and earlier and not kind.matches(earlier):
        raise InputError(WouldReplace(path, kind.words))


def write_output(path: FilePath, content: bytes, kind: OutputKind) -> None:
    """Write a file that a user named, atomically. Only an earlier one of its kind is replaced."""
    target = as_path("The path", path, "Give the name of a file to write.")
    check_target(target, kind)
    write_atomically(target, content)


def write_atomically(path: str | Path, content: bytes) -> None:
    """Put `content` at `path`, or leave what was there untouched."""
    write_together({as_path("The path", path, "Give the name of a file to write."): content})


def write_together(contents: Mapping[Path, bytes]) -> None:
    """Write each file atomically, and replace none until all the new ones are on the disk."""
    with contextlib.ExitStack() as drafts:
        moves = []
        for path, content in contents.items():
            draft, target = drafts.enter_context(_draft_for(path))
            _write_to_disk(draft, content, "wb")
            if target.exists():
                shutil.copymode(target, draft)
            moves.append((draft, target))
        for draft, target in moves:
            draft.replace(target)
        for folder in {target.parent for _, target in moves}:
            _sync_folder(folder)
    if (written := _written.get()) is not None:
        written.update(contents)


@contextlib.contextmanager
def writes_noted_in(written: set[Path]) -> Iterator[None]:
    """Return a context manager within which each file that is written atomically joins a set."""
    token = _written.set(written)
    try:
        yield
    finally:
        _written.reset(token)


def write_unless_there(path: Path, content: bytes) -> None:
    """Write a file atomically unless it exists already, so that the first of several writers wins.

    It raises OSError if the folder is unwritable, even when the file exists.
    """
    draft = _draft_beside(path)
    try:
        _write_to_disk(draft, content, "xb")
        try:
            os.link(draft, path)
        except OSError:
            # Either another writer has won, or this file system has no hard links.
            if not path.exists():
                draft.rename(path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


@contextlib.contextmanager
def _draft_for(path: str | Path) -> Iterator[tuple[Path, Path]]:
    """Yield a new, empty draft file beside the target, and the target with its links resolved.

    The draft is removed afterwards if it is still there. An OSError in the block becomes an
    InputError.
    """
    try:
        target = Path(os.path.realpath(path))  # A link is written through, and so is kept.
        if target.exists() and not target.is_file():
            raise InputError(
                f"Cannot write {path}: it is a folder or a device. Give a file's name."
            )
        draft = _draft_beside(target)
        draft.touch(exist_ok=False)
        try:
            yield draft, target
        finally:
            draft.unlink(missing_ok=True)
    except FileNotFoundError:
        raise InputError(
            f"Cannot write {path}: its folder does not exist. Make the folder first."
        ) from None
    except OSError as error:
        raise InputError(UnwritableFile(path, error.strerror)) from None


def _draft_beside(target: Path) -> Path:
    """Return a random name for a temporary file in the target's folder. It matches `DRAFT`."""
    return target.with_name(f".crokistats-{secrets.token_hex(6)}.part")


def _write_to_disk(path: Path, content: bytes, mode: str) -> None:
    """Write a file, opened in `mode`, and wait until the content has reached the disk."""
    with path.open(mode) as file:
        file.write(content)
        file.flush()
        _sync(file.fileno())


def _sync_folder(folder: Path) -> None:
    """Wait until a folder's list of names has reached the disk, where the system allows that."""
    with contextlib.suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            _sync(handle)
        finally:
            os.close(handle)


def _sync(handle: int) -> None:
    """Wait until what was written to a file or a folder has reached the disk."""
    os.fsync(handle)
    if sys.platform == "darwin":
        import fcntl

        # On macOS, fsync leaves the data in the drive's own cache.
        try:
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
        except OSError as error:
            if error.errno not in _NOT_SUPPORTED:
                raise


def check_not_newer(path: str | Path, version: object, newest: int) -> None:
    """Raise InputError if a file's format is later than the `newest` version that can be read."""
    if isinstance(version, int) and version > newest:
        raise InputError(
            f"{path} has format version {version}, "
            f"newer than the {newest} that this crokistats reads. Upgrade crokistats."
        )


def save(value: Any, kind: str, path: str | Path, **beside: object) -> None:
    """Write a dataclass of numbers as a `crokistats <kind>` file, with any entries `beside` it."""
    document = {
        "format": f"crokistats {kind}",
        "version": FORMAT_VERSION,
        kind: dataclasses.asdict(value),
        **beside,
    }
    text = json.dumps(document, indent=2, ensure_ascii=False)
    write_output(path, f"{text}\n".encode(), saved(kind))


class Stored(NamedTuple):
    """A file that `save` wrote, as read. `document` is the whole of it."""

    path: str | Path
    kind: str
    version: int
    document: dict[str, Any]

    def as_value(self, cls: type[T], left_out: Mapping[str, Any] | None = None) -> T:
        """Return the saved value.

        A field that the file leaves out is taken from `left_out`, or else its default.
        """
        path = self.path
        kind = self.kind
        values = {**(left_out or {}), **self.document[kind]}
        known = {field.name: field for field in dataclasses.fields(cls)}  # type: ignore[arg-type]
        for name in values:
            if name not in known:
                remedy = did_you_mean(name, known) or " Remove it."
                raise InputError(f"{path}: a {kind} has no field {quoted(name)}.{remedy}")
        for name, field in known.items():
            if name not in values and field.default is dataclasses.MISSING:
                raise InputError(f"{path}: {name!r} is missing. Add it, or save the {kind} again.")
        try:
            return cls(**values)
        except InputError as error:
            raise located(str(path), error) from None


def read(source: FilePath | File, kind: str) -> Stored:
    """Return a `crokistats <kind>` file of any format version so far, with its header checked."""
    file = read_file(source)
    path = file.path
    document = _parse_json(file)
    if not isinstance(document, dict) or document.get("format") != f"crokistats {kind}":
        raise InputError(
            f"{path} is not a saved {kind}. Give a file that {kind.capitalize()}.save wrote."
        )
    version = document.get("version")
    if isinstance(version, float) and version.is_integer():  # as some programs write any number
        version = int(version)
    check_not_newer(path, version, FORMAT_VERSION)
    if not isinstance(version, int) or version not in range(1, FORMAT_VERSION + 1):
        raise InputError(f"{path} lacks a valid 'version'. Save the {kind} again.")
    if not isinstance(document.get(kind), dict):
        raise InputError(
            f"{path} has format version {version}, but no {kind!r} entry. Save the {kind} again."
        )
    return Stored(path, kind, version, document)


def shallow_json(content: str | bytes) -> object:
    """Return parsed JSON, or raise RecursionError if it is nested over `MAX_NESTING` levels deep.

    Given bytes, it detects UTF-16 and byte-order marks, as `json.loads` does.
    """
    document = json.loads(content)
    level = [document]
    for _ in range(MAX_NESTING + 1):
        containers = [value for value in level if isinstance(value, dict | list)]
        if not containers:
            return document
        level = []
        for container in containers:
            level.extend(container.values() if isinstance(container, dict) else container)
    raise RecursionError


def _parse_json(file: File) -> object:
    """Return a saved file's JSON, or raise InputError if it is too large, too deep or not JSON."""
    path = file.path
    if len(file.data) > _MAX_SAVED_BYTES:
        raise InputError(
            f"{path} is over the limit of {_MAX_SAVED_BYTES:,} bytes. Is it the right file?"
        )
    try:
        return shallow_json(file.data)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{path}, line {error.lineno}: not valid JSON. Mend it, or save it again."
        ) from None
    except RecursionError:
        raise InputError(f"{path} {TOO_DEEP}. Is it the right file?") from None
    except ValueError:
        raise InputError(f"{path} is not JSON text. Is it the right file?") from None
