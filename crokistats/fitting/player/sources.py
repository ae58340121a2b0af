"""What a caller gives as a record: a sheet, a match file, or a DataFrame of either."""

from pathlib import Path
from typing import NamedTuple

import pandas as pd

from crokistats.errors import InputError
from crokistats.records.matches.reader import holds_matches, read_records
from crokistats.records.names import pick
from crokistats.records.practice.reader import practice_in
from crokistats.storage import File, FilePath, read_file

RecordSource = FilePath | File | pd.DataFrame
_FRAME = "the DataFrame"


class PlayerRecords(NamedTuple):
    """A practice sheet's `rows`, or the games and `rounds` of a match file."""

    source: str  # how a message names it
    rows: pd.DataFrame
    is_matches: bool = False
    rounds: pd.DataFrame | None = None

    @property
    def players(self) -> list[str]:
        return list(dict.fromkeys(self.rows["player"].dropna().astype(str)))

    def pick(self, name: str | None) -> str:
        if not self.players:
            raise InputError(f"{self.source} has no rows. Add some.")
        return pick(self.source, self.players, name)

    def rows_of(self, player: str) -> pd.DataFrame:
        return self.rows[self.rows["player"] == player]


def as_record(source: RecordSource | PlayerRecords) -> PlayerRecords:
    if isinstance(source, PlayerRecords):
        return source
    if isinstance(source, pd.DataFrame):
        if {"player", "opponent", "twenties"} <= set(source.columns) and "attempts" not in source:
            return PlayerRecords(_FRAME, source, is_matches=True)
        return PlayerRecords(_FRAME, practice_in(_as_sheet(source)))
    file = read_file(source)
    if holds_matches(file):
        tables = read_records(file)
        return PlayerRecords(file.name, tables.games, True, tables.rounds)
    return PlayerRecords(file.name, practice_in(file))


def _as_sheet(frame: pd.DataFrame) -> File:
    """So that a DataFrame is checked by the same rules as a file."""
    frame = frame.reset_index(drop=not any(frame.index.names))
    if "made" in frame:  # these were read with it, and a percentage without its sign could be misread
        frame = frame.drop(columns=["percent", "missed"], errors="ignore")
    return File(Path(_FRAME), frame.to_csv(index=False).encode(errors="replace"))
