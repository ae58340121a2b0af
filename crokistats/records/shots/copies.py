"""Leaves out the rounds of a record of shots that was saved twice."""

from collections import defaultdict
from typing import NamedTuple

from crokistats.game.recorded_round import RecordedShot
from crokistats.game.shot import Shot
from crokistats.records.sheets.copies import Entry, EntryGroup, SheetEntries, repeated_groups
from crokistats.records.sheets.grids import Grid
from crokistats.records.sheets.import_report import ImportReport
from crokistats.records.shots.lines import Line

# The assumed chances that a shot of another round leaves the same: with a disc newly at rest, and
# with none, as a good player's 20s nearly always do.
_SAME_RESTING_PLACE = 0.05
_SAME_OTHERWISE = 0.9
_SAME_SIMULATION = 1e-12  # Another simulation never has the very same strokes.


class ReadRound(NamedTuple):
    """A round's lines, the grid that they are in, and its shots."""

    grid: Grid
    lines: list[Line]
    shots: tuple[RecordedShot, ...]


def without_copies(rounds: list[ReadRound], report: ImportReport) -> list[ReadRound]:
    """Return the rounds without those that another file or tab has too, whole or played further.

    A round is known by its number, or else by its place in its record.
    """
    if report.faults or len({id(played.grid) for played in rounds}) < 2:
        return rounds
    by_grid: defaultdict[int, list[ReadRound]] = defaultdict(list)
    for played in rounds:
        by_grid[id(played.grid)].append(played)
    sheets = []
    places = []
    for of_grid in by_grid.values():
        sheet = SheetEntries(of_grid[0].grid.source, of_grid[0].grid.tab)
        add = _add_whole if _is_simulated(of_grid) else _add_each
        places += [(sheet, group) for group in add(of_grid, sheet)]
        sheets.append(sheet)
    repeated = repeated_groups(sheets, report)
    return [played for played, place in zip(rounds, places, strict=True) if place not in repeated]


def _is_simulated(rounds: list[ReadRound]) -> bool:
    """Return whether some rounds are a table of shots with exact plans and strokes."""
    return all(played.lines[0].situation for played in rounds) and any(
        isinstance(shot.plan, Shot) and shot.played for played in rounds for shot in played.shots
    )


def _add_each(rounds: list[ReadRound], sheet: SheetEntries) -> list[EntryGroup]:
    """Add each round to a sheet as a group of its shots, and return each round's group."""
    groups = []
    for _, lines, shots in rounds:
        number = len(sheet.groups) + 1 if lines[0].round is None else lines[0].round
        group = EntryGroup(shots[0].seat.name, number)
        sheet.groups[group] += map(_entry, lines, shots)
        groups.append(group)
    return groups


def _add_whole(rounds: list[ReadRound], sheet: SheetEntries) -> list[EntryGroup]:
    """Add simulated rounds to a sheet as one entry, and return its group for each round.

    Two simulations on one seed share many shots, and even whole rounds, but are no copies unless
    they share them all.
    """
    outcome = tuple((shot.played, shot.after) for played in rounds for shot in played.shots)
    group = EntryGroup("simulated", len(outcome))
    sheet.groups[group] = [Entry(rounds[0].lines[0].row, outcome, _SAME_SIMULATION)]
    return [group for _ in rounds]


def _entry(line: Line, shot: RecordedShot) -> Entry:
    has_moved = not set(shot.after.position.discs) <= set(shot.before.position.discs)
    chance = _SAME_RESTING_PLACE if has_moved else _SAME_OTHERWISE
    details = {name: value for name in ("plan", "played") if (value := getattr(shot, name))}
    return Entry(line.row, (shot.after.twenties, shot.after.position), chance, details)
