"""A program that takes a workbook on standard input and gives its visible tabs as JSON.

It runs apart from the caller because calamine aborts its process when a damaged file, or one stray cell
far from the rest, asks for more memory than there is. It imports nothing of crokistats, to start quickly.
"""

import contextlib
import io
import json
import os
import sys
from typing import Any

MEMORY_BYTES = 1 << 30


def _limit_memory() -> None:
    """Cap this process's memory at `MEMORY_BYTES` and turn off core dumps, where the system allows it."""
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(ValueError, OSError):  # macOS may refuse, and so does a lower limit
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))


def _rows(tab: Any) -> list[tuple[int, list[str | float]]]:
    """Return the number, counted from 1, and the cells of each row of a tab that is not empty."""
    rows = tab.to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in tab.merged_cell_ranges or ():
        # A name or a date merged down several rows belongs to each. A count does not.
        if top < len(rows) and left < len(rows[top]) and not isinstance(rows[top][left], int | float):
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]
    return [
        (number, [float(cell) if type(cell) in (int, float) else str(cell) for cell in row])
        for number, row in enumerate(rows, 1)
        if row.count("") < len(row)
    ]


def main() -> None:
    """Read a workbook from standard input, and write the rows of each visible tab, by its name, as JSON."""
    os.environ["RUST_BACKTRACE"] = "0"  # printing one with no memory left deadlocks
    _limit_memory()
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    tabs = {
        tab.name: _rows(book.get_sheet_by_name(tab.name))
        for tab in book.sheets_metadata
        if tab.typ == SheetTypeEnum.WorkSheet and tab.visible == SheetVisibleEnum.Visible
    }
    sys.stdout.write(json.dumps(tabs))


if __name__ == "__main__":
    main()
