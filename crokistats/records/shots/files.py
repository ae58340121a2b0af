"""A caller's record as a file of text, also if it is a DataFrame, Parquet or a study's folder.

So every form goes through the same checks. pandas and Arrow are loaded only for those that need
them.
"""

import itertools
import os
import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeGuard, Union

from crokistats.errors import InputError
from crokistats.game.recorded_round import RECORD_COLUMNS
from crokistats.records.sheets.grids import FRAME, ParsedFile, frame_as_file, parse_files
from crokistats.storage import File, FilePaths, as_path, read_file, read_files

if TYPE_CHECKING:
    import pandas as pd

ShotsSource = Union[FilePaths, File, "pd.DataFrame"]
MOST_SHOTS = 50_000  # in one file
_STUDY_PARTS = "part-???????.parquet"


def record_file(source: ShotsSource) -> ParsedFile:
    """Return a caller's file, folder, list of files or DataFrame as one parsed file.

    A table of too many shots is refused before the slow work of writing it as text.
    """
    if isinstance(source, ParsedFile):
        return source
    if _is_frame(source):
        return _table_as_file(source, Path(FRAME))
    given: list[Any] = list(source) if isinstance(source, list | tuple) else [source]
    parts = [_study_parts(path) for path in given]
    if parts and all(parts):
        files = map(read_file, dict.fromkeys(itertools.chain(*parts)))
        return _parquet_as_file(files, parts[0][0].parent)
    file = read_files(source)  # type: ignore[arg-type]
    if file.members:
        return parse_files(replace(file, members=tuple(map(record_file, file.members))))
    if file.path.suffix.lower() == ".parquet":
        return _parquet_as_file([file], file.path)
    return parse_files(file)


def too_many_shots(name: str) -> InputError:
    """Return the error for a record that is over the limit."""
    return InputError(f"{name} is over the limit of {MOST_SHOTS:,} shots. Choose fewer rounds.")


def _is_frame(source: object) -> "TypeGuard[pd.DataFrame]":
    """Return whether a source is a DataFrame. There can be none until pandas is loaded."""
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(source, pandas.DataFrame)


def _study_parts(given: object) -> list[Path]:
    """Return the parts in a study's folder, or none if this is no such folder."""
    if not isinstance(given, str | os.PathLike):
        return []
    path = as_path("The path", given, "Give the path of a file.")
    # Path.is_dir would raise for a name that is too long.
    return sorted(path.resolve().glob(_STUDY_PARTS)) if os.path.isdir(path) else []  # noqa: PTH112


def _table_as_file(table: "pd.DataFrame", path: Path) -> ParsedFile:
    if len(table) > MOST_SHOTS and set(RECORD_COLUMNS) <= set(table.columns):
        raise too_many_shots(path.name)
    repeated = [name for name in table.index.names if name is not None and name in table.columns]
    if repeated:
        table = table.reset_index(repeated, drop=True)
    return replace(frame_as_file(table), path=path)


def _parquet_as_file(files: Iterable[File], path: Path) -> ParsedFile:
    """Return some Parquet files as one table, or refuse too many rows before they are unpacked."""
    import pandas as pd
    import pyarrow as pa  # type: ignore[import-untyped]
    import pyarrow.parquet as pq  # type: ignore[import-untyped]

    tables = []
    rows = 0
    for file in files:
        try:
            stored = pq.ParquetFile(pa.BufferReader(file.data), page_checksum_verification=True)
            rows += stored.metadata.num_rows
            if rows > MOST_SHOTS:
                break
            tables.append(stored.read(use_threads=False).to_pandas())
        except (OSError, ValueError, pa.ArrowException):
            raise InputError(f"{file.name} is damaged, or is not Parquet. Save it again.") from None
    if rows > MOST_SHOTS:
        raise too_many_shots(path.name)
    return _table_as_file(pd.concat(tables), path)
