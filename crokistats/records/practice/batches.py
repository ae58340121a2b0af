"""Brings every table of a sheet to one long list, with an entry for each batch of shots."""

from dataclasses import dataclass

from crokistats.errors import quoted
from crokistats.records.practice.choices import Choices
from crokistats.records.practice.counting.counts import shots_in
from crokistats.records.practice.counting.layout import Layout, layout_of, likely_heading
from crokistats.records.practice.counting.single_shots import SHOT_NUMBER
from crokistats.records.practice.counting.totals import without_totals
from crokistats.records.practice.filling import filled_down
from crokistats.records.practice.finding.tables import PracticeTable, SheetSection
from crokistats.records.practice.questions import NoOutcomeColumn
from crokistats.records.practice.wording.headings import (
    COUNTS,
    LABELS,
    MISSES,
    NAME_PARTS,
    PLACES,
    TARGET,
    WEEK,
)
from crokistats.records.practice.wording.labels import Label, is_name
from crokistats.records.practice.wording.values import Shots
from crokistats.records.sheets.cells import Cell, is_blank, text
from crokistats.records.sheets.grids import Row
from crokistats.records.sheets.import_report import UNUSED, ImportReport, SkipReason
from crokistats.records.sheets.table import letters

# The shots of a row whose counts have a fault. It is kept so that its other faults are found too.
_UNREAD = Shots(0, 0, {})
_USE_OF_ROLE = {
    **dict.fromkeys(("player", *NAME_PARTS), "as the player"),
    "from": "as the lane",
    "date": "as the date",
    "drill": "as the drill",
    "position": "as the position",
    "context": "as the context",
    "attempts": "as attempts",
    "made": "as made",
    "missed": "as missed",
    "percent": "as the percentage made",
    SHOT_NUMBER: "as a number, not a count",
    **dict.fromkeys(MISSES, "as ways of missing"),
    **dict.fromkeys(PLACES, "as the resting place"),
}


@dataclass(frozen=True)
class BatchOrigin:
    """What the batches from one group of columns share.

    Attributes:
        label: What the group's headings say.
        headings: Those of its columns, by role.
        unused: The headings of the table's unused columns, each with any role that it names.
    """

    label: Label
    headings: dict[str, str]
    unused: dict[str, str | None]


@dataclass(slots=True)
class SheetBatch:
    """One batch as the sheet has it.

    Attributes:
        cells: Those of the used columns that are not counts, by role.
        others: Those of the unused columns, by heading.
    """

    row: Row
    section: SheetSection
    origin: BatchOrigin
    shots: Shots
    cells: dict[str, Cell]
    others: dict[str, Cell]

    def cell(self, role: str) -> Cell:
        """Return its cell of a role, or "" if it has none."""
        return self.cells.get(role, "")


def batches_of(
    tables: list[PracticeTable], choices: Choices, report: ImportReport
) -> list[SheetBatch]:
    """Return the batches of all the tables, in the order of the sheet.

    Once there are some, a table of totals or one with no heading of a count is left out if it
    cannot be read.
    """
    batches: list[SheetBatch] = []
    for table in sorted((table for table in tables if table.rows), key=_is_extra):
        if batches and _is_extra(table) and _is_unreadable(table, choices):
            reason = SkipReason.TABLE_OF_TOTALS if table.is_summary else SkipReason.OTHER_TABLE
            report.skip(reason, table.rows)
        else:
            batches += _batches_in(table, choices, report)
    return sorted(batches, key=lambda batch: (batch.section.order, batch.row.number))


def _is_extra(table: PracticeTable) -> bool:
    return table.is_summary or table.header.roles.isdisjoint(("attempts", "made", "missed"))


def _is_unreadable(table: PracticeTable, choices: Choices) -> bool:
    """Return whether a table has no counts, or is one of totals and has a fault."""
    trial = ImportReport()
    if not table.is_summary:
        return not layout_of(table, trial).groups
    return not _batches_in(table, choices, trial) or bool(trial.faults)


def _batches_in(table: PracticeTable, choices: Choices, report: ImportReport) -> list[SheetBatch]:
    """Return one table's batches, and report what became of its columns and its other rows."""
    layout = layout_of(table, report)
    if not layout.groups:
        report.faults.add(table.header.row, NoOutcomeColumn(likely_heading("made", table, layout)))
        return []
    table = without_totals(table, layout, report)
    shots_by_group = shots_in(table, layout, choices.size, report)
    in_use = _keep_faulty_rows(table, shots_by_group, report)
    idle_rows = [row for row, used in zip(table.rows, in_use, strict=True) if not used]
    report.skip(SkipReason.NO_SHOTS, idle_rows)

    def cells_under(columns: dict[str, int]) -> dict[str, list[Cell]]:
        """Return the cells of those of the columns that are not counts, by role."""
        found = {}
        for role, index in columns.items():
            if role in LABELS:
                column = table.column(index, report.faults)
                found[role] = column.cells
                if choices.fills_down and "" in column.cells:
                    found[role] = filled_down(role, column, table.sections, in_use, report)
            elif role in (*MISSES, *PLACES):
                found[role] = table.column(index, report.faults).unmerged(index).cells
        return found

    unused = _unused_columns(table, layout)
    unused_cells = {name: table.column(at, report.faults).cells for name, at in unused.items()}
    unused_roles = {name: table.header.headings[at].role for name, at in unused.items()}
    shared = cells_under(layout.shared)
    for name, used in zip(_with_whole_names(shared).get("player", ()), in_use, strict=False):
        if not used and is_name(text(name)):
            report.absentees.append(text(name))

    batches = []
    for group, shots_by_row in zip(layout.groups, shots_by_group, strict=True):
        columns = _with_whole_names(shared | cells_under(group.columns))
        indexes = layout.shared | group.columns
        headings = {role: table.heading(index) for role, index in indexes.items()}
        headings.setdefault("player", headings.get("first_name", "player"))
        origin = BatchOrigin(group.label, headings, unused_roles)
        for at, shots in enumerate(shots_by_row):
            if shots:
                cells = {role: column[at] for role, column in columns.items()}
                others = {name: column[at] for name, column in unused_cells.items()}
                row = table.rows[at]
                batches.append(SheetBatch(row, table.sections[at], origin, shots, cells, others))
    _report_column_uses(table, layout, report)
    return batches


def _keep_faulty_rows(
    table: PracticeTable, shots_by_group: list[list[Shots | None]], report: ImportReport
) -> list[bool]:
    """Give `_UNREAD` to each faulty row that has no shots, and return which rows then have any."""
    in_use = [any(of_row) for of_row in zip(*shots_by_group, strict=True)]
    for at, row in enumerate(table.rows):
        if not in_use[at] and report.faults.in_row(row):
            shots_by_group[0][at] = _UNREAD
            in_use[at] = True
    return in_use


def _unused_columns(table: PracticeTable, layout: Layout) -> dict[str, int]:
    """Return the indexes of the unused columns, by heading.

    A heading that is taken already gains its column's letter.
    """
    unused: dict[str, int] = {}
    roles = layout.roles
    reserved = {*COUNTS, *LABELS, *MISSES, *PLACES}
    for index in table.header.headings:
        if roles.get(index) in (None, SHOT_NUMBER):
            name = table.heading(index)
            while name in unused or name in reserved:
                name += f" ({letters(index)})"
            unused[name] = index
    return unused


def _with_whole_names(columns: dict[str, list[Cell]]) -> dict[str, list[Cell]]:
    """Return the columns with those of first and last names joined as "player".

    Beside only one of those, a column such as `Name` is taken as the other.
    """
    joined = {role: cells for role, cells in columns.items() if role not in NAME_PARTS}
    parts = [columns[role] for role in ("first_name", "player", "last_name") if role in columns]
    has_a_part = len(joined) < len(columns)
    if has_a_part and len(parts) < 3:
        joined["player"] = [
            " ".join(text(cell) for cell in name if not is_blank(cell))
            for name in zip(*parts, strict=True)
        ]
    return joined


def _report_column_uses(table: PracticeTable, layout: Layout, report: ImportReport) -> None:
    """Report what each column of a table was read as."""
    roles = layout.roles
    has_pass_marks = TARGET in (table.heading(index).casefold() for index in table.header.headings)
    for index in table.header.headings:
        heading = table.heading(index)
        if index in roles:
            use = _USE_OF_ROLE[roles[index]]
        elif index in layout.totals:
            use = "left out as totals"
        elif heading.casefold() == TARGET:
            use = "as any pass mark"
        elif heading.casefold() == WEEK and has_pass_marks:
            use = "as the week of any homework"
        else:
            use = UNUSED
        name = quoted(heading)
        if report.column_uses.get(name, use) != use:
            name = f"{name} (column {letters(index)})"
        report.column_uses[name] = use
