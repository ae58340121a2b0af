"""A practice sheet as a DataFrame, or as one player's count of open 20s."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pandas as pd

from crokistats.errors import InputError, quoted
from crokistats.records.names import pick
from crokistats.records.practice import labels
from crokistats.records.practice.counts import Tally, implied_made, shot_counts
from crokistats.records.practice.headings import MISSES
from crokistats.records.practice.rows import table_in, without_summaries
from crokistats.records.sheets.cells import text
from crokistats.records.sheets.dates import dates
from crokistats.records.sheets.quantities import counts, percentages
from crokistats.records.sheets.table import Column, SheetTable, letters
from crokistats.storage import File, FilePath, read_file

# Each column that a sheet may have, with its reader and its dtype.
_OPTIONAL: dict[str, tuple[Callable[[Column], list[Any]], str]] = {
    "date": (dates, "datetime64[ns]"),
    "position": (lambda column: column.read(text), "string"),
    "from": (lambda column: column.read(labels.lane), "object"),
    "context": (lambda column: column.read(labels.context), "string"),
    "missed": (counts, "Int64"),
    "percent": (percentages, "Float64"),
    **dict.fromkeys(MISSES, (counts, "Int64")),
}


def read_practice(path: FilePath) -> pd.DataFrame:
    """Return a practice sheet as a table with a row for each batch of shots.

    Args:
        path: The sheet's file: CSV, TSV, xlsx, xls or ods.

    Returns:
        A table that always has `player`, `attempts` and `made`; `player` is "" if the sheet names nobody. These follow
        if the sheet has them: `drill`, `date`, `position`, `from` (a lane, or degrees as a float), `context`, `missed`,
        `percent` (0 to 100), and the ways of missing: `short`, `long`, `left`, `right`, `peg`, `lip_out`. A blank in
        them is a missing value, except that a blank drill is "open 20". Any other column is kept as text under its own
        heading.

    Example:
        >>> cs.read_practice("data/club-night.csv")[["player", "drill", "attempts", "made"]].head(2)
             player    drill  attempts  made
        0  Sample A  open 20        40    23
        1  Sample B  open 20        40    15
    """
    return practice_in(read_file(path))


def practice_in(file: File) -> pd.DataFrame:
    """Return the table of `read_practice`, for a file whose bytes have been read."""
    table = without_summaries(table_in(file))
    shots = shot_counts(table)
    frame = pd.DataFrame({"player": labels.players(table), "attempts": shots.attempts, "made": shots.made})
    if table.column("drill"):
        frame["drill"] = labels.drills(table)
    for name, (read, dtype) in _OPTIONAL.items():
        if column := table.column(name):
            frame[name] = pd.Series(read(column), dtype=dtype)
    _check_outcomes(table, shots)
    _check_misses(table, frame)
    return pd.concat([frame, _other_columns(table, list(frame.columns))], axis=1)


def _check_outcomes(table: SheetTable, shots: Tally) -> None:
    """Raise InputError if a row's `missed` or `percent` disagrees with its count of shots made."""
    # A percentage may have been rounded to a whole number, or cut short.
    for name, slack in (("missed", 0), ("percent", 0.01)):
        if column := table.column(name):
            for index, implied in enumerate(implied_made(table, name, column, shots.attempts)):
                made, attempts = shots.made[index], shots.attempts[index]
                if implied is not None and abs(implied - made) > slack * attempts + 0.5:
                    raise column.refusal(index, f" but {made} of {attempts} were made. Correct one of them.")


def _check_misses(table: SheetTable, frame: pd.DataFrame) -> None:
    """Raise InputError if a row's ways of missing add up to more shots than were missed."""
    ways = [name for name in MISSES if name in frame]
    if not ways:
        return
    totals = zip(table.rows, frame[ways].sum(axis=1), frame["attempts"] - frame["made"], strict=True)
    for row, counted, missed in totals:
        if counted > missed:
            raise InputError(
                f"{table.grid.source}, row {row.number}: the misses under {', '.join(map(repr, ways))} "
                f"come to {counted}, but only {missed} shots missed. Count each miss once."
            )


def _other_columns(table: SheetTable, known: list[str]) -> pd.DataFrame:
    """Return the sheet's columns that are not among the `known`, as text. A repeated heading gains its letter."""
    used = {table.index(name) for name in known}
    others: dict[str, list[str | None]] = {}
    for index in range(max(len(row.cells) for row in (table.header, *table.rows))):
        column = table.column_at(index)
        values = [text(cell) or None for cell in column.cells]
        if index not in used and (table.header.at(index) != "" or any(values)):
            name = column.heading
            while name in known or name in others:
                name += f" ({letters(index)})"
            others[name] = values
    return pd.DataFrame(others, index=range(len(table.rows)), dtype="string")


@dataclass(frozen=True)
class OpenTwentyRecord:
    """One player's open 20s on a sheet: how many they tried, and how many they made."""

    name: str  # as the sheet spells it; "" if it names nobody
    attempts: int
    made: int

    @property
    def rate(self) -> float:
        return self.made / self.attempts


def open_twenty_record(path: FilePath | File, name: str | None = None) -> OpenTwentyRecord:
    """Return the sum of one player's open-20 rows. `name` may be left out if the sheet has one player.

    Only the player, the drill and the counts are read, so a fault in another column does not matter.
    """
    table = without_summaries(table_in(read_file(path)))
    shots = shot_counts(table)
    players = labels.players(table)
    player = pick(table.grid.source, list(dict.fromkeys(players)), name)
    kinds = enumerate(zip(players, labels.drills(table), strict=True))
    rows = [index for index, kind in kinds if kind == (player, labels.OPEN_TWENTY)]
    attempts = sum(shots.attempts[index] for index in rows)
    if not attempts:
        raise InputError(
            f"{table.grid.source} has no open-20 attempts{f' by {quoted(player)}' if player else ''}. "
            f"Add a row whose drill is '{labels.OPEN_TWENTY}' or blank."
        )
    return OpenTwentyRecord(player, attempts, sum(shots.made[index] for index in rows))
