"""The columns that say who shot and what: player, drill, lane and context."""

import re

from crokistats.errors import did_you_mean
from crokistats.records.sheets.cells import Cell, CellError, decimal, folded, text
from crokistats.records.sheets.table import SheetTable

OPEN_TWENTY = "open 20"

_DRILLS = {
    OPEN_TWENTY: r"open(board|shots?)?|(open(board)?)?(20s?|twenty|twenties)(shots?|drill|practice)?",
    "takeout": r"takeouts?",
    "stop": r"stops?(drill|shots?)?",
}
_LANES = {
    "left": r"l(eft)?(lane|side)?",
    "middle": r"(m|mid|middle|c|centre|center)(lane)?",
    "right": r"r(ight)?(lane|side)?",
}
_CONTEXTS = {"drill": r"drills?|practi[cs]e|training", "match": r"match(es)?|games?|tournament|league"}


def players(table: SheetTable) -> list[str]:
    """Return each row's player, under the first spelling of that name, or "" throughout if nobody is named."""
    column = table.column("player")
    if column is None or all(cell == "" for cell in column.cells):
        return [""] * len(table.rows)
    if "" in column.cells:
        raise column.refusal(column.cells.index(""), ". Give the name on every row.")
    spellings: dict[str, str] = {}
    return [spellings.setdefault(folded(cell), text(cell)) for cell in column.cells]


def drills(table: SheetTable) -> list[str]:
    """Return each row's drill. A blank cell, or a sheet with no such column, means open 20s."""
    column = table.column("drill")
    return [drill or OPEN_TWENTY for drill in (column.read(_drill) if column else [None] * len(table.rows))]


def lane(cell: Cell) -> str | float:
    """Return a `from` cell as "left", "middle" or "right", or as a place in degrees."""
    if known := _known(cell, _LANES):
        return known
    degrees = decimal(re.sub(r"(°|º|deg(rees?)?)$", "", folded(cell)))
    if degrees is None or abs(degrees) > 90:
        raise CellError("Give left, middle, right, or a place from -90 to 90 degrees.")
    return degrees


def context(cell: Cell) -> str:
    """Return a `context` cell as "drill" or "match"."""
    if known := _known(cell, _CONTEXTS):
        return known
    raise CellError("Give drill or match, or leave it blank.")


def _drill(cell: Cell) -> str:
    """Return the standard name of a cell's drill, or the cell's text for a drill of the player's own.

    A name that looks like `open 20` is refused, so that mistyped open 20s do not go uncounted.
    """
    if known := _known(cell, _DRILLS):
        return known
    name = text(cell)
    if re.search(r"\bopen\b", name, re.IGNORECASE) or did_you_mean(name[:60], [OPEN_TWENTY, "open twenty"]):
        raise CellError(f"Write '{OPEN_TWENTY}' if it is that drill, or else a name less like it.")
    return name


def _known(cell: Cell, spellings: dict[str, str]) -> str | None:
    """Return the key of `spellings` whose regular expression matches the cell, or None."""
    word = re.sub(r"(?<!^)[-_'\u2010-\u2014]|\.$", "", folded(cell))
    return next((name for name, pattern in spellings.items() if re.fullmatch(pattern, word)), None)
