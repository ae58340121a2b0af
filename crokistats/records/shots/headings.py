"""The headings of a record of shots, and finding its table in a file."""

import functools
import re

from crokistats.game.recorded_round import RECORD_COLUMNS
from crokistats.records.sheets.cells import text
from crokistats.records.sheets.grids import Grid, Row
from crokistats.records.sheets.table import (
    HEADER_WITHIN_ROWS,
    SheetTable,
    columns_named,
    table_under,
)
from crokistats.records.vocabulary import key_of, known

# Each column, and the entries of `languages.toml` that may head it.
_ENTRIES_BY_COLUMN = {
    "by": ("by", "player"),
    "my_twenties": ("my_twenties",),
    "their_twenties": ("their_twenties",),
    "position": ("position", "after"),
    "plan": ("plan",),
    "round": ("round",),
    "place": ("from",),
    "aim": ("aim",),
    "speed": ("speed",),
}
# A record that has all of these is a table of shots, as `play_shots` and `shot_table` make it. Each
# of its rows says where it stands in its round, and so needs none above it.
SITUATION_COLUMNS = ("shot", "position_before", "my_twenties_before", "their_twenties_before")
_SITUATION_BY_KEY = {key_of(name): name for name in (*SITUATION_COLUMNS, "discs_left")}
_LONGEST_HEADING = 80  # characters; the rest of a longer cell is not looked at
_BRACKETED = re.compile(r"[(\[].*[)\]]")


@functools.lru_cache(maxsize=4096)
def shots_column(heading: str) -> str | None:
    """Return the column that a heading names, or None.

    A unit or a remark in brackets may follow the name.
    """
    name = _BRACKETED.sub("", heading[:_LONGEST_HEADING])
    key = key_of(name)
    for column, entries in _ENTRIES_BY_COLUMN.items():
        if key in known(*entries):
            return column
    return None


def table_in(grid: Grid) -> SheetTable | None:
    """Return a grid's record of shots, or None if it has no header of one."""
    header = next(filter(_is_header, grid.rows[:HEADER_WITHIN_ROWS]), None)
    if header is None:
        return None
    is_table_of_shots = set(SITUATION_COLUMNS) <= set(columns_named(header, _table_column))
    return table_under(grid, header, _table_column if is_table_of_shots else shots_column)


def _table_column(heading: str) -> str | None:
    """Return the column that a heading names in a table of shots, or None."""
    return _SITUATION_BY_KEY.get(key_of(heading[:_LONGEST_HEADING])) or shots_column(heading)


def _is_header(row: Row) -> bool:
    """Return whether a row heads every needed column, or has all but one by their very names."""
    if set(RECORD_COLUMNS) <= set(columns_named(row, shots_column)):
        return True
    headings = {key_of(text(cell)[:_LONGEST_HEADING]) for cell in row.cells}
    missing = set(map(key_of, RECORD_COLUMNS)) - headings
    return len(missing) <= 1
