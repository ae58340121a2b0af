"""The rows of any sheet that hold no data: totals, averages and notes."""

import re

from crokistats.records.sheets.cells import text
from crokistats.records.sheets.grids import Row

_TOTAL = r"(?:grand |sub-? ?)?totals?"
_OTHER_SUMS = "sum|all|overall|gesamt|summe|razem|suma|totaal|totale|összesen|celkem"
SUM = re.compile(rf"\W*(?:{_OTHER_SUMS}|{_TOTAL}\b\W*(?:for )?(.*?)|(.*?)\W+{_TOTAL})\W*", re.IGNORECASE)
MEAN = re.compile(r"(averages?|avg|mean)\W*", re.IGNORECASE)


def without_notes(rows: list[Row], counts: list[int]) -> list[Row]:
    """Return the rows that are not notes.

    `counts` are the indexes of the columns of counts, where a note has no number. A note starts with # or a code fence,
    or is a lone cell of text below the table and after an empty row.
    """

    def has_counts(row: Row) -> bool:
        return any(re.fullmatch(r"[\d\W]*\d[\d\W]*", text(row.at(index))[:30]) for index in counts)

    rows = [row for row in rows if has_counts(row) or not text(row.at(0)).startswith(("#", "```"))]
    end = len(rows)
    for index in range(len(rows) - 1, 0, -1):
        if has_counts(rows[index]) or len(rows[index].cells) - rows[index].cells.count("") > 1:
            break
        if rows[index].number > rows[index - 1].number + 1:
            end = index
    return rows[:end]
