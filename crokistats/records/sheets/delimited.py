"""Delimited text, such as CSV: its separator, and the cells of its rows."""

import csv
import io
import re
from collections.abc import Callable, Iterator

from crokistats.errors import InputError
from crokistats.records.sheets import sizes
from crokistats.records.sheets.cells import CONTROL, STAMP_PREFIX

IsHeading = Callable[[str], object]

_SEPARATORS = ",;\t|"
_DECLARATION = re.compile(r'"?sep=([,;\t|:])"?[,;\t ]*(\r\n?|\n)', re.IGNORECASE)
# A phone's first line without the quotation marks that make it one cell.
_BARE_STAMP = re.compile(rf"(?<![^\r\n]){STAMP_PREFIX}{{[^\r\n]*}}")
_SAMPLE_CHARACTERS = 50_000
_SAMPLE_LINES = 200


def separator_of(text: str, is_heading: IsHeading) -> str:
    """Return the separator that a `sep=` line declares, or else the likeliest one.

    That is the one that splits some line into the most known headings. Among equals it is the one
    on the most lines, and then any but the comma, which may be a decimal mark. `csv.Sniffer` will
    not do, because titles and notes make the rows of a real sheet uneven.
    """
    if declared := _DECLARATION.match(text):
        return declared[1]
    lines = text[:_SAMPLE_CHARACTERS].splitlines()

    def count_headings(cells: list[str]) -> int:
        return sum(bool(is_heading(cell)) for cell in cells[: sizes.MAX_COLUMNS])

    def evidence(separator: str) -> tuple[int, int, bool]:
        rows = [line.split(separator) for line in lines if separator in line]
        most_headings = max(map(count_headings, rows[:_SAMPLE_LINES]), default=0)
        return most_headings, len(rows), bool(rows) and separator != ","

    return max(_SEPARATORS, key=evidence)


def split_rows(name: str, text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Yield each row's number and cells. Broken quoting or a control character is an InputError."""
    if declared := _DECLARATION.match(text):
        # Excel hides this line, so it is not counted as a row.
        text = text[declared.end() :]
    text = _BARE_STAMP.sub(lambda stamp: '"{}"'.format(stamp[0].replace('"', '""')), text)
    # The reader is strict, so that a stray quotation mark cannot swallow the rows below it.
    # It would also refuse spaces after a closing mark, which are harmless.
    text = re.sub(rf'"[ \xa0]+(?=[{separator}\r\n]|$)', '"', text)
    lines = io.StringIO(_with_dittos_quoted(text, separator), newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if control := CONTROL.search("".join(cells)):
                raise InputError(
                    f"{name}, row {number}: there is a control character, {control[0]!r}, "
                    "so the file may be damaged. Retype the row, or save the sheet again."
                )
            yield number, cells
    except csv.Error:
        raise InputError(
            f"{name}, row {number + 1}: a cell has an unmatched quotation mark or is far too long. "
            "Remove the mark, or shorten the cell."
        ) from None


def _with_dittos_quoted(text: str, separator: str) -> str:
    """Return the text with each cell that is one bare `"` quoted properly.

    People type that as a ditto mark, and two of them would swallow the rows between them.
    """
    ditto = re.compile(rf'(?<![^{separator}\r\n]) *"(?![^{separator}\r\n])')
    if not ditto.search(text):
        return text
    lines = []
    is_inside_quotes = False
    for line in io.StringIO(text, newline=""):
        if not is_inside_quotes and line.count('"') == len(ditto.findall(line)):
            line = ditto.sub('""""', line)
        if line.count('"') % 2 == 1:
            is_inside_quotes = not is_inside_quotes
        lines.append(line)
    return "".join(lines)
