"""A sheet to write on, begun with the first page's drills."""

import csv
import io

from crokistats.coaching import drills
from crokistats.coaching.blocks import Paragraph, Section, Sheet
from crokistats.coaching.brief import Brief
from crokistats.coaching.sections.actions import COUNT, to_record
from crokistats.fitting.template import COLUMNS
from crokistats.records.cells import for_spreadsheet

_PRINTED = [column for column in COLUMNS if column not in ("player", "peg", "lip_out")]
_ROWS = 18


def section(brief: Brief) -> Section:
    begun = [weakness.drill.row for weakness, _ in brief.priced[:COUNT]]
    begun += [drills.TO_RECORD[key][2] for key in to_record(brief)]
    rows = [[row.get(column, "") for column in _PRINTED] for row in [*3 * begun, *[{}] * _ROWS][:_ROWS]]
    opening = (
        f"{f'For {brief.pupil.name}. ' if brief.pupil.name else ''}One row is one batch of shots. "
        "Count each miss once, by its larger fault. Leave a blank for what you did not count, "
        "and write 0 if there were none."
    )
    note = "Type the rows under the same headings, and “crokistats fit” reads them. Write dates as 2026-03-31."
    sheet = Sheet(_PRINTED, rows, _as_csv(begun, brief.pupil.name))
    return Section("Practice sheet", [Paragraph(opening), sheet, Paragraph(note, small=True)], own_page=True)


def _as_csv(begun: list[dict[str, str]], name: str) -> str:
    """Rows have no attempts yet, and so still read if they are left. With the mark, spreadsheets take it as UTF-8."""
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS)
    writer.writeheader()
    writer.writerows({**row, "player": for_spreadsheet(name), "attempts": 0, "made": 0} for row in begun)
    return f"\ufeff{text.getvalue()}"
