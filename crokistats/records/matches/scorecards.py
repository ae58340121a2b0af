"""The tournament scorecards of Crokinole Reference: a sheet with a row of points, and often one of 20s, per card.

A card is one player's record of one game. The two cards of a game are read as typed, even where they disagree.
"""

import re

import pandas as pd

from crokistats.records.matches.card_table import Columns, card_columns
from crokistats.records.matches.schema import MOST_IN_A_GAME, MOST_IN_A_ROUND, MatchTables, in_schema
from crokistats.records.names import spellings
from crokistats.records.sheets.cells import Cell, CellError, decimal, folded, text
from crokistats.records.sheets.dates import dates
from crokistats.records.sheets.table import Column
from crokistats.storage import File

_LABELS = {"Tournament": "tournament", "Category": "category", "Stage": "stage", "Pool": "pool"}
_KINDS = dict.fromkeys(("pts", "points"), "points") | dict.fromkeys(("20s", "20", "twenties"), "twenties")
_HAMMER = dict.fromkeys(("hammer", "y", "yes"), True) | dict.fromkeys(("first", "n", "no"), False)
_OCCASION = ["date", *_LABELS.values()]


def read_scorecards(file: File) -> MatchTables:
    """Return the games and rounds in a sheet of scorecards. A card with only a total is a game with no rounds."""
    columns = card_columns(file)
    rows = _rows(columns)
    rounds = _rounds(columns, rows)
    totals, sums = _counts(columns["Total"]), rounds.groupby(level=0)["count"].sum().reindex(rows.index)
    games = _side_by_side(rows.assign(count=totals.fillna(sums)), ["game", "player"])
    alone = (rows["kind"] == "twenties") & ~rows.duplicated(["game", "player"], keep=False)
    notes = [
        *_note(columns["Total"], totals != sums, "the total is not the sum of the rounds. Both are read as typed."),
        *_note(columns["Total"], alone, "no row of points has the same date, labels and names as these 20s."),
    ]
    return in_schema(games, _side_by_side(rounds, ["game", "player", "round"]), notes)


def _rows(columns: Columns) -> pd.DataFrame:
    """Return a frame that says of each row of the sheet whose card it is on, and which `kind` of count it holds.

    Its `hammer` says whether that player had the hammer in round 1.
    """
    rows = pd.DataFrame({name: _labels(columns[heading]) for heading, name in _LABELS.items()})
    rows["date"] = pd.to_datetime(pd.Series(dates(columns["Date"])))
    players, opponents = (_required(columns[name], columns[name].read(text)) for name in ("Player", "Opponent"))
    usual = spellings(players + opponents)
    rows["player"], rows["opponent"] = [usual[name] for name in players], [usual[name] for name in opponents]
    for index in rows.index[rows["player"] == rows["opponent"]]:
        raise columns["Opponent"].refusal(index, ", who is also the player. Give them different names.")
    rows["game"] = _game_numbers(rows, columns["StageGame"])
    rows["kind"] = _required(columns["Pts/20s"], columns["Pts/20s"].read(_kind))
    for index in rows.index[rows.duplicated(["game", "player", "kind"])]:
        raise columns["Pts/20s"].refusal(
            index, " a second time for this player and game. Delete one row, or number the games under 'StageGame'."
        )
    teams = rows["player"].str.contains("/") | rows["opponent"].str.contains("/")
    rows["doubles"] = teams | rows["category"].isin(["Doubles"])
    rows["hammer"] = pd.array(columns["First/Hammer"].read(_hammer), dtype="boolean")
    rows["hammer"] = rows.groupby(["game", "player"])["hammer"].transform("first")
    return rows


def _rounds(columns: Columns, rows: pd.DataFrame) -> pd.DataFrame:
    """Return a frame with a row for each filled cell under a round's heading, indexed by the sheet's row.

    It has the columns of `rows`, with `round`, `count`, and the `hammer` in that round.
    """
    parts = [rows[:0].assign(round=0, count=pd.array([], dtype="Int64"))]
    most = rows["kind"].map(MOST_IN_A_ROUND)
    for heading, column in columns.items():
        if found := re.fullmatch(r"Round(\d+)", heading):
            counts = _counts(column)
            for index in rows.index[(counts > most).fillna(False)]:
                raise column.refusal(index, f", but a round has at most {most[index]} {rows['kind'][index]} a side.")
            parts.append(rows[counts.notna()].assign(round=int(found[1]), count=counts.dropna()))
    rounds = pd.concat(parts).sort_values("round", kind="stable").sort_index(kind="stable")
    # The card says who had the hammer in round 1, and it alternates from there.
    rounds["hammer"] ^= rounds["round"] % 2 == 0
    return rounds


def _labels(column: Column) -> "pd.Series[str]":
    """Return a column's labels, each as first spelt, so that a slip of case cannot part the two cards of a game."""
    usual = {"singles": "Singles", "doubles": "Doubles"}
    return pd.Series(column.read(lambda cell: usual.setdefault(folded(cell).rstrip("."), text(cell))), dtype="string")


def _game_numbers(rows: pd.DataFrame, stage_game: Column) -> "pd.Series[int]":
    """Return each row's game number. Rows share one if their date, labels, `StageGame` and two sides all agree."""
    sides = ["\n".join(sorted(pair)) for pair in zip(rows["player"].tolist(), rows["opponent"].tolist(), strict=True)]
    keys = rows[_OCCASION].assign(stage_game=_labels(stage_game), sides=sides)
    return keys.groupby(list(keys.columns), dropna=False, sort=False).ngroup()


def _side_by_side(rows: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """Return one row for each value of `keys`, with its counts of `points` and `twenties` joined from two rows."""
    counts = {kind: rows["count"].where(rows["kind"] == kind) for kind in MOST_IN_A_ROUND}
    joined = rows[keys].assign(**counts).groupby(keys, sort=False, as_index=False).first()
    return rows.drop_duplicates(keys).merge(joined, on=keys)


def _note(column: Column, applies: "pd.Series[bool]", words: str) -> list[str]:
    """Return a list of one note that says `words` of the rows where `applies` is true, or of none if there are none."""
    indices = applies.index[applies.fillna(False)].tolist()
    if not indices:
        return []
    more = f" and {len(indices) - 1:,} more" if indices[1:] else ""
    return [f"{column.grid.source}, row {column.numbers[indices[0]]}{more}: {words}"]


def _required(column: Column, values: list[str | None]) -> list[str]:
    """Return the values read from a column, and refuse the first that is blank."""
    if None in values:
        raise column.refusal(values.index(None), ". Fill it in, or delete the row.")
    return [value for value in values if value is not None]


def _counts(column: Column) -> "pd.Series[int]":
    """Return a column as whole numbers, with blanks missing."""
    return pd.Series(column.read(_count), dtype="float64").astype("Int64")


def _count(cell: Cell) -> int:
    """Return a cell's whole number, from 0 to `MOST_IN_A_GAME`, or raise CellError."""
    value = decimal(cell)
    if value is None or not value.is_integer() or not 0 <= value <= MOST_IN_A_GAME:
        raise CellError(f"Give a whole number from 0 to {MOST_IN_A_GAME:,}.")
    return int(value)


def _kind(cell: Cell) -> str:
    """Return "points" or "twenties" for a cell under `Pts/20s`, or raise CellError."""
    if (word := re.sub(r"\W", "", folded(cell))) not in _KINDS:
        raise CellError("Write Pts or 20s.")
    return _KINDS[word]


def _hammer(cell: Cell) -> bool | None:
    """Return whether a cell under `First/Hammer` gives the player the hammer, or None for 0, which means unknown."""
    if folded(cell) not in _HAMMER and decimal(cell) != 0:
        raise CellError("Write Hammer or First, or leave it blank.")
    return _HAMMER.get(folded(cell))
