"""The headings of a sheet of scorecards or of standings, and the column that each means."""

import re

from crokistats.records.sheets.cells import Cell, folded
from crokistats.records.sheets.grids import Grid, Row
from crokistats.records.sheets.table import HEADER_WITHIN_ROWS

_NAMES = {
    "Date": "date day",
    "Tournament": "tournament event",
    "Category": "category",
    "Division": "division",
    "Inclusion": "inclusion",
    "Stage": "stage",
    "Pool": "pool",
    "StageGame": "stagegame game",
    "Player": "player name",
    "Opponent": "opponent",
    "First/Hammer": "firsthammer hammerfirst hammer",
    "Pts/20s": "pts20s points20s pointstwenties",
    "Total": "total",
    # Of standings
    "Games": "games gamesplayed gp played",
    "Pts": "pts points totalpoints totalpts",
    "20s": "20s twenties total20s",
}
_BY_NAME = {name: column for column, names in _NAMES.items() for name in names.split()}


def card_column(heading: Cell) -> str | None:
    """Return the column that `heading` names, as Crokinole Reference spells it, or None if it names none."""
    word = re.sub(r"[\W_]", "", folded(heading)[:60])
    found = re.fullmatch(r"(?:round|rd|r)0?([1-9][0-9]?)", word)
    return f"Round{found[1]}" if found else _BY_NAME.get(word)


def card_header(grid: Grid) -> Row | None:
    """Return the header row of a grid of scorecards, even if it lacks a column that they need, or else None."""
    for row in grid.rows[:HEADER_WITHIN_ROWS]:
        found = set(map(card_column, row.cells)) - {None}
        if {"Opponent", "Round1", "Total"} <= found or ("Pts/20s" in found and len(found) > 2):
            return row
    return None


def standings_header(grid: Grid) -> Row | None:
    """Return the header row of a grid of standings, which has each player's totals over some games, or else None."""
    for row in grid.rows[:HEADER_WITHIN_ROWS]:
        found = set(map(card_column, row.cells))
        if {"Player", "Games"} <= found and "Pts" in found and "Opponent" not in found:
            return row
    return None
