"""Works out what each column of a record of shots is, and which of its rows are shots."""

from dataclasses import replace

from crokistats.errors import InputError, quoted
from crokistats.game.recorded_round import RECORD_COLUMNS, SEAT_NAMES
from crokistats.records.sheets.cells import is_blank, text
from crokistats.records.sheets.grids import Row
from crokistats.records.sheets.import_report import UNUSED, ImportReport, SkipReason
from crokistats.records.sheets.table import SheetTable, check_layout
from crokistats.records.vocabulary import is_word_for, key_of

ColumnIndexes = dict[str, int]


def known_columns(table: SheetTable, report: ImportReport) -> ColumnIndexes:
    """Return the index of each known column, or refuse a header that lacks a needed one."""
    indexes = {}
    for name in dict.fromkeys(filter(None, table.names)):
        indexes[name] = _index_of(name, table)
        report.column_uses[quoted(_heading(table, indexes[name]))] = f"as {name}"
    if missing := [name for name in RECORD_COLUMNS if name not in indexes]:
        place = table.header.place
        needed = f"A record of shots needs {', '.join(RECORD_COLUMNS)}."
        raise InputError(*(f"{place}: there is no '{name}' column. {needed}" for name in missing))
    return indexes


def _index_of(name: str, table: SheetTable) -> int:
    """Return the index of a column, or refuse a header that has it twice.

    Of two headings that could be it, that with its very name is taken, or else the only one that
    is filled in. Two with the same cells are one.
    """
    possible = [index for index, each in enumerate(table.names) if each == name]
    exact = [index for index in possible if key_of(text(table.header.at(index))) == key_of(name)]
    possible = exact or possible
    filled = [index for index in possible if _is_filled(table, index)]
    if len({tuple(row.at(index) for row in table.rows) for index in filled}) > 1:
        one, other = (quoted(_heading(table, index)) for index in filled[:2])
        raise InputError(
            f"{table.header.place}: {one} and {other} could both be '{name}'. "
            "Give one another heading."
        )
    return (filled or possible)[0]


def other_columns(table: SheetTable, known: ColumnIndexes, report: ImportReport) -> ColumnIndexes:
    """Return the indexes of the columns that are kept but not used, by distinct headings.

    The report names them, unless the record is a table of shots, which is expected to have many.
    """
    uses = {} if is_table_of_shots(known) else report.column_uses
    others: ColumnIndexes = {}
    width = max(len(row.cells) for row in (table.header, *table.rows))
    for index in range(width):
        if index in known.values() or not _is_filled(table, index):
            continue
        heading = _heading(table, index)
        if heading in (*known, *others, "round"):
            others[f"{heading} (column {index + 1})"] = index
            uses[f"{quoted(heading)} again"] = UNUSED
        else:
            others[heading] = index
            uses[quoted(heading)] = UNUSED
    return others


def is_table_of_shots(known: ColumnIndexes) -> bool:
    """Return whether a record's known columns say where each row stands in its round."""
    return "shot" in known


def _is_filled(table: SheetTable, index: int) -> bool:
    return not all(is_blank(row.at(index)) for row in table.rows)


def _heading(table: SheetTable, index: int) -> str:
    """Return a column's heading, without the work of reading its cells."""
    return replace(table, rows=[]).column_at(index).heading


def only_shots(table: SheetTable, indexes: ColumnIndexes, report: ImportReport) -> SheetTable:
    """Return the table with only its rows of shots. The report gets the others."""
    shots = []
    for row in table.rows:
        if _is_shot(row, indexes):
            shots.append(row)
        else:
            report.skip(_skip_reason(row, indexes), [row])
    table = replace(table, rows=shots)
    check_layout(table, lambda row: _names_a_seat(row, indexes))
    return table


def _is_shot(row: Row, indexes: ColumnIndexes) -> bool:
    """Return whether a row tells of a shot. It must say more than who shot."""
    if is_table_of_shots(indexes) and _names_a_seat(row, indexes):
        return True  # Its first cell may be an analyst's own label, such as "all" or "#1".
    if _first_text(row).startswith(("#", "```")) or _is_total(row):
        return False
    telling = ("my_twenties", "their_twenties", "position", "plan")
    return any(not is_blank(row.at(indexes[name])) for name in telling if name in indexes)


def _skip_reason(row: Row, indexes: ColumnIndexes) -> SkipReason:
    """Return what a row is, given that it is no shot."""
    if _first_text(row).startswith("#"):
        return SkipReason.COMMENT
    if _awaits_a_shot(row, indexes):
        return SkipReason.NOT_FILLED_IN
    return SkipReason.TOTAL if _is_total(row) else SkipReason.NOTE


def _awaits_a_shot(row: Row, indexes: ColumnIndexes) -> bool:
    """Return whether a row was made ready ahead, with only a seat or a number filled in."""
    is_in_the_table = len(row.filled) > 1 or row.filled[0] in (indexes["by"], indexes.get("round"))
    return is_in_the_table and (_names_a_seat(row, indexes) or _first_text(row).isdigit())


def _names_a_seat(row: Row, indexes: ColumnIndexes) -> bool:
    return is_word_for(text(row.at(indexes["by"])), *SEAT_NAMES)


def _is_total(row: Row) -> bool:
    return is_word_for(_first_text(row), "total", "mean", "score")


def _first_text(row: Row) -> str:
    return text(row.at(row.filled[0]))
