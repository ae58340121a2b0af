"""What a caller gives as a record: a sheet, a match file, or a DataFrame of either."""

from pathlib import Path
from typing import NamedTuple

import pandas as pd

from crokistats.errors import InputError
from crokistats.records.matches.reader import holds_matches, read_match_tables
from crokistats.records.names import pick
from crokistats.records.practice.choices import Choices, ColumnChoices
from crokistats.records.practice.reader import practice_in
from crokistats.storage import File, FilePaths, read_files

RecordSource = FilePaths | File | pd.DataFrame
_FRAME = "the DataFrame"


class PlayerRecords(NamedTuple):
    """One or more players' records: a practice sheet's `rows`, or a match file's games (in `rows`) and `rounds`."""

    source: str  # how a message names it
    rows: pd.DataFrame
    is_matches: bool = False
    rounds: pd.DataFrame | None = None
    reading: str = ""  # of a sheet: what became of each column, and of every row left out
    notes: tuple[str, ...] = ()  # whatever else the reader has to say
    is_plain: bool = True  # whether the reading holds no news

    @property
    def players(self) -> list[str]:
        """The players' names, in the order in which they first appear."""
        return list(dict.fromkeys(self.rows["player"].dropna().astype(str)))

    @property
    def news(self) -> tuple[str, ...]:
        """What a user should be told of how the records were read, even when that was not what they asked."""
        return (*[self.reading] * (not self.is_plain), *self.notes)

    def pick(self, name: str | None) -> str:
        """Return the player whom `name` means, as the records spell it. None will do if there is only one player."""
        if not self.players:
            raise InputError(f"{self.source} has no rows of shots. Fill some in.")
        return pick(self.source, self.players, name)

    def rows_of(self, player: str) -> pd.DataFrame:
        return self.rows[self.rows["player"] == player]


def as_record(source: RecordSource | PlayerRecords, columns: ColumnChoices | None = None) -> PlayerRecords:
    """Return the records in a caller's practice sheet, match file or DataFrame. The content tells which kind it is.

    `columns` is as in `read_practice`.
    """
    if isinstance(source, PlayerRecords):
        return source
    if isinstance(source, pd.DataFrame):
        if {"player", "opponent", "twenties"} <= set(source.columns) and "attempts" not in source:
            return PlayerRecords(_FRAME, source, is_matches=True)
        file, choices = _as_sheet(source), Choices.of(columns, fills_down=False)
    elif holds_matches(file := read_files(source)):
        if columns:
            raise InputError(f"{file.name} is a match file, and --column is for practice sheets. Leave it out.")
        tables = read_match_tables(file)
        notes = tuple(note for note in tables.notes if "--cmn-hammer" not in note)  # a fit does not use the hammer
        return PlayerRecords(file.name, tables.games, True, tables.rounds, notes=notes)
    else:
        choices = Choices.of(columns)
    rows, account = practice_in(file, choices)
    return PlayerRecords(
        file.name, rows, False, None, account.reading(file.name), tuple(account.notes), account.is_plain
    )


def _as_sheet(frame: pd.DataFrame) -> File:
    """Return a DataFrame as a CSV file in memory, so that it is checked by the same rules as a file."""
    frame = frame.reset_index(drop=not any(frame.index.names))
    if "made" in frame:  # these were read with it, and a percentage without its sign could be misread
        frame = frame.drop(columns=["percent", "missed"], errors="ignore")
    return File(Path(_FRAME), frame.to_csv(index=False).encode(errors="replace"))
