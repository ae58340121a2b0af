"""A study's folder: a manifest, and one Parquet file for each finished part.

Each file appears whole or not at all, and a part's rows depend on the manifest alone. So a killed
run leaves nothing to mend, and two runs of one study need no lock. pandas passes over names that
begin with `_` or `.`.
"""

import contextlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa  # type: ignore[import-untyped]
import pyarrow.parquet as pq  # type: ignore[import-untyped]

from crokistats.errors import InputError, messages_of, quoted
from crokistats.messages import Message, Terms
from crokistats.storage import DRAFT, UnwritableFile, write_atomically, write_unless_there
from crokistats.studies.manifest import ELSEWHERE, MANIFEST, Manifest, read_manifest
from crokistats.studies.plan import PartColumns, StudyPlan
from crokistats.studies.provenance import provenance_words

_PART_NAME = re.compile(r"part-([0-9]{7})\.parquet")


@dataclass(frozen=True)
class PartNotWritten(Message):
    """A finished part could not be written. The remedy is to resume, and not to write elsewhere."""

    cause: Message

    def words(self, terms: Terms) -> str:
        if isinstance(self.cause, UnwritableFile):
            cause = f"Cannot write {self.cause.path}: {self.cause.reason}."
        else:
            cause = terms.say(self.cause)
        return f"{cause} Finished parts are kept: mend that, and run the study again."


class StudyFolder:
    """The folder of one study's results. It checks what is there, and writes what is missing."""

    def __init__(self, path: Path, plan: StudyPlan) -> None:
        self.path = path
        self._plan = plan
        self._own_manifest = Manifest.of(plan)

    def manifest(self) -> Manifest:
        """Return the stored manifest, or else the one that this run would write."""
        with self._refusing_to("read"):
            return self._stored_manifest() or self._own_manifest

    def part_path(self, index: int) -> Path:
        return self.path.absolute() / f"part-{index:07}.parquet"

    def unfinished(self) -> list[int]:
        """Return the indexes of the parts that are missing or damaged. Nothing is written.

        It refuses a folder that holds another study or stray files, and an unfinished one that
        another version began.
        """
        with self._refusing_to("use"):
            names = [entry.name for entry in self.path.iterdir()] if self.path.exists() else []
            # The manifest is read after the listing, because another run writes it before any part.
            stored = self._stored_manifest()
            self._refuse_strays(names, is_claimed=stored is not None)
            present = set(names)
            left = [
                index
                for index in range(self._plan.parts)
                if self.part_path(index).name not in present or not self._is_whole(index)
            ]
        if stored and left:
            self._check_provenance(stored)
        return left

    def claim(self) -> None:
        """Make the folder this study's.

        Of two runs that start together, one writes the manifest and both check it.
        """
        with self._refusing_to("write to"):
            self.path.mkdir(parents=True, exist_ok=True)
            write_unless_there(self.path / MANIFEST, self._own_manifest.to_bytes())
            self._check_provenance(self._stored_manifest() or self._own_manifest)

    def write(self, index: int, columns: PartColumns) -> None:
        """Write a part's columns as its Parquet file, whole or not at all."""
        try:
            write_atomically(self.part_path(index), _as_parquet(columns))
        except InputError as error:
            # If the part is there, another run finished the study and swept this draft away.
            if not self._is_whole(index):
                raise InputError(PartNotWritten(messages_of(error)[0])) from None

    def remove_drafts(self) -> None:
        """Once the study is finished, remove the drafts that killed runs left."""
        with contextlib.suppress(OSError):
            for entry in self.path.iterdir():
                if DRAFT.fullmatch(entry.name):
                    entry.unlink(missing_ok=True)

    def _refuse_strays(self, names: list[str], is_claimed: bool) -> None:
        """Refuse a file that is not the study's. A folder is claimed once it has a manifest."""
        for name in names:
            if not self._may_hold(name, is_claimed):
                remedy = "Move it out." if is_claimed else ELSEWHERE
                raise InputError(
                    f"{self.path} holds {quoted(name)}, which is no part of the study. {remedy}"
                )

    def _may_hold(self, name: str, is_claimed: bool) -> bool:
        if not is_claimed:
            return bool(DRAFT.fullmatch(name)) or name == ".DS_Store"
        if part := _PART_NAME.fullmatch(name):
            return int(part[1]) < self._plan.parts
        return name.startswith(("_", "."))

    def _is_whole(self, index: int) -> bool:
        """Return whether a part reads from end to end, and has all its rows."""
        try:
            with self.part_path(index).open("rb") as file:
                rows = pq.ParquetFile(file, page_checksum_verification=True).read(use_threads=False)
            rows.validate(full=True)
            return bool(rows.num_rows == self._plan.rows_in(index))
        except (OSError, ValueError, pa.ArrowException):
            return False

    def _stored_manifest(self) -> Manifest | None:
        """Return the folder's manifest, or None if it has none. Another study's is refused."""
        stored = read_manifest(self.path)
        if stored and (key := self._own_manifest.first_difference(stored)):
            raise InputError(
                f"{self.path} holds a different study: it differs in {key!r}. "
                f"It is untouched. {ELSEWHERE}"
            )
        return stored

    def _check_provenance(self, stored: Manifest) -> None:
        """Refuse a manifest that another version or model wrote, because its numbers may differ."""
        own = self._own_manifest
        if stored.version != own.version or stored.made_by != own.made_by:
            raise InputError(
                f"{self.path} was begun with {provenance_words(stored.made_by)}, "
                f"and {provenance_words(own.made_by)} may give other numbers. "
                "Finish it with that one, or choose a new folder."
            )

    @contextlib.contextmanager
    def _refusing_to(self, verb: str) -> Iterator[None]:
        """Turn an OSError within this block into an InputError that says what cannot be done."""
        try:
            yield
        except (NotADirectoryError, FileExistsError):
            raise InputError(
                f"Cannot {verb} {self.path}: it is a file, or lies in one. {ELSEWHERE}"
            ) from None
        except OSError as error:
            raise InputError(
                f"Cannot {verb} {self.path}: {error.strerror}. Choose another place."
            ) from None


def _as_parquet(columns: PartColumns) -> bytes:
    content = pa.BufferOutputStream()
    table = pa.table(columns)
    # Only Arrow's own schema says that a column is a category, and whether it is ordered.
    has_categories = any(map(pa.types.is_dictionary, table.schema.types))
    pq.write_table(
        table,
        content,
        compression="zstd",
        store_schema=has_categories,
        write_statistics=False,
        write_page_checksum=True,
    )
    return bytes(content.getvalue().to_pybytes())
