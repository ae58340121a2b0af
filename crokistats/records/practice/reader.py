"""A practice sheet as a DataFrame, with the report of how it was read."""

from typing import TYPE_CHECKING

from crokistats.errors import InputError
from crokistats.records import kinds
from crokistats.records.practice.batches import batches_of
from crokistats.records.practice.choices import Choices, ColumnChoices
from crokistats.records.practice.columns import PracticeColumns, columns_in, could_be_running_totals
from crokistats.records.practice.copies import without_copies
from crokistats.records.practice.finding.tables import tables_in
from crokistats.records.practice.pooling import with_labels
from crokistats.records.practice.questions import NoHeader, RunningTotals
from crokistats.records.practice.wording.headings import COUNTS, LABELS, MISSES, TARGET, is_heading
from crokistats.records.sheets.cells import amount
from crokistats.records.sheets.grids import Grid, grids_in, parse_files
from crokistats.records.sheets.import_report import ImportReport, SkipReason
from crokistats.records.vocabulary import key_of
from crokistats.storage import File, FilePaths

if TYPE_CHECKING:
    import pandas as pd

_STANDARD_HEADINGS = frozenset(map(key_of, (*COUNTS, *LABELS, *MISSES, TARGET)))


class PracticeReport(ImportReport):
    """The import report of a practice sheet."""

    @property
    def is_plain(self) -> bool:
        """Whether the reading holds no news: it is whole, and every heading is a standard one."""
        return self.is_whole and set(map(key_of, self.column_uses)) <= _STANDARD_HEADINGS


def read_practice(path: FilePaths, *, columns: ColumnChoices | None = None) -> "pd.DataFrame":
    """Return a practice sheet, in any layout, as a table with a row for each batch of shots.

    A file's kind is told by its content, whatever its suffix. Text may be UTF-8 or UTF-16, with a
    comma, semicolon, tab or bar between cells, or a first line such as `sep=;`. Cells may be:

    - Counts, as `1234`, `1,234`, `1.234`, `1 234`, `1'234` or `1234.0`. A column of counts that all
      look like `50.000` is refused, since it reads two ways.
    - Percentages, as `75.6%`, `75,6 %`, `75.6` or `0.756`. Numbers without a % sign are fractions
      if all in the column are under 2. They are rounded to the nearest shot.
    - Dates, as `2026-03-31`, `31.3.2026`, `3/31/26`, `31 March 2026` or a spreadsheet's own.
    - Blanks, as an empty cell, `-` or `n/a`.

    A column's content counts as well as its heading: 1, 2, 3 numbers the shots, and names are
    players. Other text that divides one player's rows is asked about if the parts' rates surely
    differ. A row with no label is taken for a total only if it adds up two rows or more.

    Args:
        path: The sheet's file: CSV, TSV, xlsx, xls or ods. A folder or a list of files is read as
            one sheet.
        columns: What to take a column as, where the sheet leaves a doubt: a heading or a column's
            letter for each role, as in `{"player": "Your name"}`. `{"attempts": 10}` gives the size
            of every batch, and `{"ignore": "Mood"}` says that a column does not matter.

    Returns:
        A table that always has `player`, `attempts` and `made`; `player` is "" if the sheet names
        nobody. These follow if the sheet has them: `drill`, `date`, `position`, `from` (a lane, or
        degrees as a float), `context`, `missed`, `percent` (0 to 100), the ways of missing
        (`short`, `long`, `left`, `right`, `peg`, `lip_out`), and a single shot's resting place
        `x`, `y` in mm. A blank in them is a missing value, except that a blank drill is "open 20".
        Any other column is kept as text under its own heading. `.attrs["reading"]` is a line on
        what became of each column and of every row left out, and `.attrs["notes"]` has sentences
        on whatever was taken on trust.

    Example:
        >>> from pathlib import Path
        >>> _ = Path("club.csv").write_text('''Date,Sample A,Sample B
        ... 2026-03-03,14/20,9/20
        ... 2026-03-10,12/20,away''')
        >>> sheet = cs.read_practice("club.csv")
        >>> sheet[["player", "attempts", "made"]]
             player  attempts  made
        0  Sample A        20    14
        1  Sample B        20     9
        2  Sample A        20    12
        >>> print(*sheet.attrs["reading"].split("; "), sep=";\\n")
        Read club.csv: 'Date' as the date;
        'Sample A', 'Sample B' as made;
        the headings as the player. Every row was read.
    """
    file = parse_files(path)
    read, report = practice_in(file, Choices.of(columns))
    frame = read.table()
    frame.attrs = {"reading": report.reading(file.name), "notes": report.notes}
    return frame


def practice_in(file: File, choices: Choices) -> tuple[PracticeColumns, PracticeReport]:
    """Return the columns of `read_practice` and its report, for a file that has been read."""
    file = parse_files(file)
    report = PracticeReport.starting_with(file.notes)
    grids = _grids(file, choices)
    tables = tables_in(grids, choices, report)
    if not tables:
        is_empty = not any(grid.rows for grid in grids)
        source = grids[0].source if grids and is_empty else file.name
        raise InputError(NoHeader(source, is_empty))
    headings = [heading.text for table in tables for heading in table.header.headings.values()]
    choices.check_all_met(file.name, headings)
    batches = without_copies(batches_of(tables, choices, report), report)
    batches = with_labels(batches, choices, report)
    if not batches:
        _check_is_unfilled_form(file.name, report)
        report.note("No row is filled in yet.")
    columns = columns_in(batches, report)
    if batches and could_be_running_totals(columns):
        headings_by_role = batches[0].origin.headings
        role = "attempts" if "attempts" in headings_by_role else "made"
        if role not in choices.roles.values():
            raise InputError(RunningTotals(file.name, role, headings_by_role.get(role, role)))
    return columns, report


def holds_practice(file: File) -> bool:
    """Return whether a text file, or any tab of a workbook, has the header of a practice sheet."""
    tables = tables_in(grids_in(file, is_heading), Choices(), ImportReport())
    return any(table.header.is_complete for table in tables)


def _grids(file: File, choices: Choices) -> list[Grid]:
    """Return the grids of a file or of all its members, and refuse a file of another kind.

    Among many files, each one's name labels its rows as a tab's name does.
    """

    def is_known(heading: str) -> bool:
        return is_heading(heading) or bool(choices.role_of(heading.strip('" ')))

    grids = []
    for each in file.each:
        if kind := kinds.json_kind(each) or kinds.sheet_kind(each):
            raise kinds.mistaken(each.name, kind, kinds.PRACTICE)
        for grid in grids_in(each, is_known):
            grids.append(grid.of_file(each.path.stem) if file.members else grid)
    return grids


def _check_is_unfilled_form(name: str, report: ImportReport) -> None:
    """Refuse a sheet with no batches, unless it has zeros to be written over, as homework does."""
    report.faults.refuse_any()
    cells = (cell for row in report.skipped[SkipReason.NO_SHOTS] for cell in row.cells)
    if not any(amount(cell) == 0 for cell in cells):
        raise InputError(f"{name} has a header but no rows of shots. Add a row for each batch.")
