"""The tournament scorecards of Crokinole Reference: a workbook with a row of points, and often one of 20s, per card.

A card is one player's record of one game. The two cards of a game are read as typed, even where they disagree.
"""

import re

import pandas as pd

from crokistats.errors import InputError
from crokistats.records.cells import Cell, CellError, decimal, folded, text
from crokistats.records.dates import dates
from crokistats.records.grids import FilePath, read_grids
from crokistats.records.table import Column

_LABELS = {"Tournament": "tournament", "Category": "category", "Stage": "stage", "Pool": "pool"}
_HEADINGS = ("Date", *_LABELS, "StageGame", "Player", "Opponent", "First/Hammer", "Pts/20s", "Total", "Round1")
_KINDS = {"pts": "points", "20s": "twenties"}
_HAMMER = {"hammer": True, "y": True, "first": False, "n": False, "0": None}
_OCCASION = ["date", *_LABELS.values()]
_CARD = [*_OCCASION, "game", "player", "opponent"]
_MOST = 10_000  # far above any game's count, and far below what overflows a sum

Columns = dict[str, Column]  # by heading


def read_games(path: FilePath) -> pd.DataFrame:
    """One row per player and game. `game` is a number that the two cards of a game share."""
    columns = _columns(path)
    return _side_by_side(_rows(columns).assign(count=_counts(columns["Total"])), _CARD)


def read_rounds(path: FilePath) -> pd.DataFrame:
    """One row per player and round, for the cards that give their rounds. `hammer` is missing where unknown."""
    columns = _columns(path)
    rows = _rows(columns)
    rounds = pd.concat(
        rows.assign(round=int(found[1]), count=_counts(column)).dropna(subset="count")
        for heading, column in columns.items()
        if (found := re.fullmatch(r"Round([1-9]\d?)", heading))
    ).sort_index(kind="stable")
    # The card says who had the hammer in round 1, and it alternates from there.
    rounds["hammer"] ^= rounds["round"] % 2 == 0
    return _side_by_side(rounds, [*_CARD, "round", "hammer"])


def _columns(path: FilePath) -> Columns:
    """The columns of the first tab that has all the headings."""
    source, lacking = str(path), list(_HEADINGS)
    for grid in read_grids(path, _HEADINGS.__contains__):
        headings = [text(cell) for cell in grid.rows[0].cells] if grid.rows else []
        absent = [heading for heading in _HEADINGS if heading not in headings]
        if not absent:
            rows = grid.rows[1:]
            numbers = [row.number for row in rows]
            return {name: Column(grid, name, numbers, [row.at(i) for row in rows]) for i, name in enumerate(headings)}
        if len(absent) <= len(lacking):
            source, lacking = grid.source, absent
    raise InputError(f"{source} has no {lacking[0]!r} column. Give the match-detail workbook of Crokinole Reference.")


def _rows(columns: Columns) -> pd.DataFrame:
    """For each row of the sheet: whose card it is on, and which `kind` of count it holds."""
    rows = pd.DataFrame({name: columns[heading].read(text) for heading, name in _LABELS.items()})
    rows["date"] = pd.to_datetime(pd.Series(dates(columns["Date"])))
    spellings: dict[frozenset[str], str] = {}
    rows["player"] = _names(columns["Player"], spellings)
    rows["opponent"] = _names(columns["Opponent"], spellings)
    rows["game"] = _game_numbers(rows, columns["StageGame"])
    rows["kind"] = _required(columns["Pts/20s"], columns["Pts/20s"].read(_kind))
    repeats = rows.index[rows.duplicated()]
    if len(repeats):
        raise columns["Pts/20s"].refusal(repeats[0], " a second time for this player and game. Delete one of the rows.")
    rows["hammer"] = pd.array(columns["First/Hammer"].read(_hammer), dtype="boolean")
    rows["hammer"] = rows.groupby(["game", "player"])["hammer"].transform("first")
    return rows


def _names(column: Column, spellings: dict[frozenset[str], str]) -> list[str]:
    """Each name as it was first spelt, whatever its case, its spacing or the order of a team's partners."""
    names = _required(column, column.read(text))
    usual = {}
    for name in dict.fromkeys(names):
        partners = [partner.strip() for partner in name.split("/")]
        usual[name] = spellings.setdefault(frozenset(map(folded, partners)), "/".join(partners))
    return [usual[name] for name in names]


def _game_numbers(rows: pd.DataFrame, stage_game: Column) -> "pd.Series[int]":
    sides = ["\n".join(sorted(pair)) for pair in zip(rows["player"], rows["opponent"], strict=True)]
    keys = rows[_OCCASION].assign(stage_game=pd.Series(stage_game.read(text)), sides=sides)
    return keys.groupby(list(keys.columns), dropna=False, sort=False).ngroup()


def _side_by_side(rows: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """Joins the row of points and the row of 20s that share `keys`."""
    counts = {kind: rows["count"].where(rows["kind"] == kind) for kind in _KINDS.values()}
    return rows[keys].assign(**counts).groupby(keys, dropna=False, sort=False, as_index=False).first()


def _required(column: Column, values: list[str | None]) -> list[str]:
    if None in values:
        raise column.refusal(values.index(None), ". Fill it in, or delete the row.")
    return [value for value in values if value is not None]


def _counts(column: Column) -> "pd.Series[int]":
    return pd.Series(column.read(_count), dtype="Int64")


def _count(cell: Cell) -> int:
    value = decimal(cell)
    if value is None or not value.is_integer() or not 0 <= value <= _MOST:
        raise CellError(f"Give a whole number from 0 to {_MOST:,}.")
    return int(value)


def _kind(cell: Cell) -> str:
    if (word := text(cell).casefold()) not in _KINDS:
        raise CellError("Write Pts or 20s.")
    return _KINDS[word]


def _hammer(cell: Cell) -> bool | None:
    if (word := text(cell).casefold()) not in _HAMMER:
        raise CellError("Write Hammer or First, or leave it blank.")
    return _HAMMER[word]
