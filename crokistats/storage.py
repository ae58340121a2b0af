"""Files that users keep: atomic writes, and values as JSON that names its format version."""

import contextlib
import dataclasses
import json
import os
import re
import secrets
import shutil
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from crokistats.errors import InputError, did_you_mean, quoted

T = TypeVar("T")

FORMAT_VERSION = 2  # of players, profiles and boards; docs/files.md says what each version means
MAX_NESTING = 50
TOO_DEEP = f"is nested too deeply: over the limit of {MAX_NESTING} levels"
DRAFT = re.compile(r"\.crokistats-[0-9a-f]+\.part")  # the name of a file that is not yet in place
_LARGEST_FILE = 1_000_000  # bytes; a saved value is under 1,000


def _draft_beside(target: Path) -> Path:
    return target.with_name(f".crokistats-{secrets.token_hex(6)}.part")


def _write_to_disk(path: Path, content: bytes, mode: str) -> None:
    with path.open(mode) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


@contextlib.contextmanager
def _draft_for(path: str | Path) -> Iterator[tuple[Path, Path]]:
    """A new file beside the target, removed afterwards if it is still there, and the target."""
    try:
        target = Path(os.path.realpath(path))  # write through a link, and keep the link
        if target.exists() and not target.is_file():
            raise InputError(f"Cannot write {path}: it is a folder or a device. Give a file's name.")
        draft = _draft_beside(target)
        draft.touch(exist_ok=False)
        try:
            yield draft, target
        finally:
            draft.unlink(missing_ok=True)
    except FileNotFoundError:
        raise InputError(f"Cannot write {path}: its folder does not exist. Make the folder first.") from None
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another place.") from None


def as_path(name: str, path: object, remedy: str) -> Path:
    if not isinstance(path, str | os.PathLike) or not (text := os.fsdecode(path)) or "\0" in text:
        raise InputError(f"{name} is {quoted(path)}. {remedy}")
    return Path(text)


def check_target(path: Path, keep: Iterable[object] = ()) -> None:
    """Refuse a path that `write_atomically` would refuse, or that is one of the inputs to `keep`. It is not touched."""
    with _draft_for(path):
        pass
    if any(_is_same_file(path, other) for other in keep):
        raise InputError(f"{path} is one of this command's inputs, and would be lost. Give --out another name.")


def _is_same_file(one: Path, other: object) -> bool:
    try:
        return isinstance(other, str | os.PathLike) and one.samefile(other)
    except (OSError, ValueError):  # not there, or a level or a rate
        return False


def write_atomically(path: str | Path, content: bytes) -> None:
    """Put `content` at `path`, or leave what was there untouched."""
    write_together({Path(path): content})


def write_together(contents: Mapping[Path, bytes]) -> None:
    """No file is replaced until all are on the disk."""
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


def write_unless_there(path: Path, content: bytes) -> None:
    """Like `write_atomically`, but the first writer wins. It raises OSError if the folder is unwritable, even then."""
    draft = _draft_beside(path)
    try:
        _write_to_disk(draft, content, "xb")
        try:
            os.link(draft, path)
        except OSError:
            if not path.exists():  # this file system has no links
                draft.rename(path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def check_not_newer(path: str | Path, version: object, newest: int) -> None:
    if isinstance(version, int) and version > newest:
        raise InputError(
            f"{path} has format version {version}, newer than the {newest} that this crokistats reads. "
            "Upgrade crokistats."
        )


def save(value: Any, kind: str, path: str | Path, **beside: object) -> None:
    """Write a dataclass of numbers as a `crokistats <kind>` file. The entries `beside` it are kept too."""
    stored = {"format": f"crokistats {kind}", "version": FORMAT_VERSION, kind: dataclasses.asdict(value)}
    write_atomically(path, (json.dumps(stored | beside, indent=2, ensure_ascii=False) + "\n").encode())


class Stored(NamedTuple):
    """A file that `save` wrote, as read. `document` is the whole of it."""

    path: str | Path
    kind: str
    version: int
    document: dict[str, Any]

    def as_value(self, cls: type[T], left_out: Mapping[str, Any] | None = None) -> T:
        """Return the saved value. A field that the file leaves out is taken from `left_out`, or else its default."""
        path, kind, values = self.path, self.kind, {**(left_out or {}), **self.document[self.kind]}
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
            raise InputError(f"{path}: {error}") from None


def read(path: str | Path, kind: str) -> Stored:
    """Read a `crokistats <kind>` file of any format version so far."""
    document = _read_json(Path(path))
    if not isinstance(document, dict) or document.get("format") != f"crokistats {kind}":
        raise InputError(f"{path} is not a saved {kind}. Give a file that {kind.capitalize()}.save wrote.")
    version = document.get("version")
    check_not_newer(path, version, FORMAT_VERSION)
    if not isinstance(version, int) or version not in range(1, FORMAT_VERSION + 1):
        raise InputError(f"{path} lacks a valid 'version'. Save the {kind} again.")
    if not isinstance(document.get(kind), dict):
        raise InputError(f"{path} has format version {version}, but no {kind!r} entry. Save the {kind} again.")
    return Stored(path, kind, version, document)


def shallow_json(content: str | bytes) -> object:
    """`json.loads`, which raises RecursionError past `MAX_NESTING`. In bytes it detects UTF-16 and byte-order marks."""
    level = [document := json.loads(content)]
    for _ in range(MAX_NESTING + 1):
        nested = [each for each in level if isinstance(each, dict | list)]
        if not nested:
            return document
        level = [item for each in nested for item in (each.values() if isinstance(each, dict) else each)]
    raise RecursionError


def _read_json(path: Path) -> object:
    try:
        with path.open("rb") as file:
            content = file.read(_LARGEST_FILE + 1)
    except FileNotFoundError:
        raise InputError(f"The file {path} does not exist. Check its name and folder.") from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Give a readable file.") from None
    if len(content) > _LARGEST_FILE:
        raise InputError(f"{path} is over the limit of {_LARGEST_FILE:,} bytes. Is it the right file?")
    try:
        return shallow_json(content)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}: not valid JSON. Mend it, or save it again.") from None
    except RecursionError:
        raise InputError(f"{path} {TOO_DEEP}. Is it the right file?") from None
    except ValueError:
        raise InputError(f"{path} is not JSON text. Is it the right file?") from None
