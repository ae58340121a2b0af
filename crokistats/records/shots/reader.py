"""A record of shots as a DataFrame and as rounds, with a report on how it was read."""

import itertools
from typing import TYPE_CHECKING, NamedTuple

from crokistats.errors import InputError, messages_of
from crokistats.game.board import DEFAULT_BOARD, BoardLike
from crokistats.game.recorded_round import RECORD_COLUMNS, RecordedRound
from crokistats.game.rules import Rules
from crokistats.game.setting import Setting
from crokistats.game.shot import SHOT_COLUMNS
from crokistats.messages import Located
from crokistats.presentation import frame
from crokistats.records import kinds
from crokistats.records.practice.reader import holds_practice
from crokistats.records.sheets.grids import grids_in, parse_files
from crokistats.records.sheets.import_report import ImportReport
from crokistats.records.sheets.table import SheetTable
from crokistats.records.shots.files import MOST_SHOTS, ShotsSource, record_file, too_many_shots
from crokistats.records.shots.headings import shots_column, table_in
from crokistats.records.shots.lines import Line, lines_of
from crokistats.records.shots.rounds import RoundTooLong, check_side_discs, rounds_of, rules_shown
from crokistats.records.shots.stamp import check_stamped_rules
from crokistats.storage import File

if TYPE_CHECKING:
    import pandas as pd

_NEEDS = f"A record of shots needs a header row with {', '.join(RECORD_COLUMNS)}."


class ShotRecord(NamedTuple):
    """A record of shots as read.

    Attributes:
        source: How a message names it.
        rounds: Its rounds, in order.
        lines: The row of each of their shots.
        reading: A line on what became of each column, and of every row left out.
        notes: Sentences on whatever was taken on trust.
        is_plain: Whether every column and row was used, so that `reading` need not be shown.
    """

    source: str
    rounds: list[RecordedRound]
    lines: list[Line]
    reading: str
    notes: tuple[str, ...]
    is_plain: bool

    @property
    def table(self) -> "pd.DataFrame":
        """The table that `read_shots` gives."""
        return _frame(self.lines, self.rounds)

    @property
    def news(self) -> tuple[str, ...]:
        """What a user should be told of how the record was read, even if they did not ask."""
        return self.notes if self.is_plain else (self.reading, *self.notes)


def read_shots(
    path: ShotsSource, *, board: BoardLike = DEFAULT_BOARD, rules: Rules | str | None = None
) -> "pd.DataFrame":
    """Return a record of shots, with a row for each, if it can have happened.

    Args:
        path: The record's file: CSV, TSV, xlsx, xls, ods or Parquet. A folder, a list of files or a
            DataFrame will also do.
        board: A Board, "tournament", "slow" or the path of a saved board.
        rules: The rules that the rounds must fit. By default they may be the tournament or the
            classic ones.

    Returns:
        A table with `by` (me or them; in doubles me, left, partner or right), `my_twenties` and
        `their_twenties` after the shot, and the `position` after it, as text from my seat. `round`
        comes first if the record has it, or has several. These follow if it has them: `plan`, which
        is a goal or `place, aim, speed`, and the `place`, `aim` and `speed` as played. Any other
        column is kept as text. `.attrs["reading"]` and `.attrs["notes"]` are as in `read_practice`.

    Example:
        >>> print(*cs.read_shots("data/round.csv").loc[9], sep=" | ")
        me | 2 | 2 | me 0,-26 | twenty
    """
    setting = Setting.of(board, rules or "tournament")
    record = shot_record_in(path, setting, any_rules=rules is None, allows_gaps=True)
    table = record.table
    table.attrs = {"reading": record.reading, "notes": record.notes}
    return table


def shot_record_in(
    source: ShotsSource, setting: Setting, *, any_rules: bool = False, allows_gaps: bool = False
) -> ShotRecord:
    """Return a caller's record, checked under the setting's rules.

    With `any_rules`, the classic rules are tried if those fail. If both fail, the refusal is that
    of the rules which fit better. With `allows_gaps`, a round of a table of shots may lack rows
    between those that it has.
    """
    file = record_file(source)
    rules_to_try = [setting.rules, Rules.named("classic")] if any_rules else [setting.rules]
    refusals = []
    for rules in rules_to_try:
        try:
            record = _read(file, Setting(setting.board, rules), any_rules)
        except InputError as refusal:
            refusals.append(refusal)
        else:
            if not allows_gaps:
                _check_no_gaps(record.rounds)
            return record
    raise min(refusals, key=_misfit)


def _check_no_gaps(rounds: list[RecordedRound]) -> None:
    for played in rounds:
        for earlier, shot in itertools.pairwise(played.shots):
            if shot.number > earlier.number + 1:
                raise InputError(
                    f"{shot.row}: shot {shot.number} follows shot {earlier.number}. "
                    "A review needs both sides' shots, so choose whole rounds of the table."
                )


def _misfit(refusal: InputError) -> tuple[bool, int]:
    """Return how badly some rules fit a record. A round that is too long outweighs other faults."""
    faults = messages_of(refusal)
    has_a_long_round = any(
        isinstance(fault, Located) and isinstance(fault.message, RoundTooLong) for fault in faults
    )
    return has_a_long_round, len(faults)


def is_shot_record(file: File) -> bool:
    """Return whether a file or one of its members is a record of shots, even one with faults."""
    try:
        return any(kinds.sheet_kind(member) == kinds.SHOTS for member in parse_files(file).each)
    except InputError:
        return False


def _read(file: File, setting: Setting, any_rules: bool) -> ShotRecord:
    report = ImportReport.starting_with(file.notes)
    tables = []
    for member in file.each:
        for table in _tables_in(member, report):
            if not any_rules:
                check_stamped_rules(table.grid, setting.rules)
            if lines := lines_of(table, setting.board, report):
                grid = table.grid.of_file(member.path.stem) if file.members else table.grid
                tables.append((grid, lines))
    every_line = [line for _, lines in tables for line in lines]
    rules = rules_shown(every_line, setting.rules)
    if not any_rules:
        check_side_discs(every_line, rules)
    rounds, lines = rounds_of(tables, Setting(setting.board, rules), report)
    report.refuse_if_faulty()
    if not rounds:
        raise InputError(f"{file.name} has a header but no rows of shots. Add a row for each shot.")
    return ShotRecord(
        source=file.name,
        rounds=rounds,
        lines=lines,
        reading=report.reading(file.name),
        notes=report.notes,
        is_plain=report.is_whole,
    )


def _tables_in(file: File, report: ImportReport) -> list[SheetTable]:
    """Return the record of shots on each tab that has one, or refuse a file that has none."""
    if kind := kinds.json_kind(file):
        raise kinds.mistaken(file.name, kind, kinds.SHOTS)
    grids = [grid for grid in grids_in(file, shots_column) if grid.rows or grid.is_hidden]
    by_source = {grid.source: table_in(grid) for grid in grids}
    tables = [table for table in by_source.values() if table]
    if not tables:
        raise _not_a_record(file, is_empty=not grids)
    if sum(len(table.rows) for table in tables) > MOST_SHOTS:
        raise too_many_shots(file.name)
    for source, table in by_source.items():
        if not table:
            report.note(f"{source} was left out: it is hidden, or has no record of shots.")
    return tables


def _not_a_record(file: File, is_empty: bool) -> InputError:
    """Return the error for a sheet with no record of shots, which says what it is instead."""
    if kind := kinds.sheet_kind(file):
        return kinds.mistaken(file.name, kind, kinds.SHOTS)
    if holds_practice(file):
        return kinds.mistaken(file.name, kinds.PRACTICE, kinds.SHOTS)
    fault = "is empty" if is_empty else "has no header that names its columns"
    return InputError(f"{file.name} {fault}. {_NEEDS}")


def _frame(lines: list[Line], rounds: list[RecordedRound]) -> "pd.DataFrame":
    """Return the table of `read_shots`. The lines have no faults, so each is one of the shots."""
    names = dict.fromkeys(name for line in lines for name in line.cells)
    table = frame({name: [line.cells.get(name) for line in lines] for name in names})
    shots = [shot for played in rounds for shot in played.shots]
    table[["my_twenties", "their_twenties"]] = [shot.after.twenties for shot in shots]
    if "round" in table or len(rounds) > 1:
        table["round"] = [played.number for played in rounds for _ in played.shots]
    known = [name for name in ("round", *RECORD_COLUMNS, "plan", *SHOT_COLUMNS) if name in table]
    others = [name for name in table if name not in known]
    return table[[*known, *others]].astype({name: float for name in SHOT_COLUMNS if name in table})
