"""One player's rows of a practice sheet, as batches for the fit."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any

from crokistats.engine.scene import Scene
from crokistats.errors import InputError, quoted
from crokistats.fitting.player.batches import (
    Batch,
    Batches,
    BatchKind,
    HomeworkRow,
    ShotsLeftOut,
    Target,
    usual_lane,
)
from crokistats.fitting.player.drill_names import goal_named, position_named, written_goal
from crokistats.fitting.player.drills import STOP_WAYS
from crokistats.game.board import Board
from crokistats.game.goals import Ditches, Earns, Goal, Or
from crokistats.game.position import Position
from crokistats.game.rules import Rules
from crokistats.game.setting import Setting
from crokistats.game.sight import LANES, lane_at
from crokistats.game.tags import Tag
from crokistats.messages import Message, Plain
from crokistats.players.drill_rates import TAKEOUT_DRILL, takeout_drill
from crokistats.players.profile import Context
from crokistats.records.practice.wording.headings import MISSES, TARGET, WEEK
from crokistats.records.practice.wording.labels import OPEN_TWENTY, STOP, TAKEOUT
from crokistats.text import counted

# A row's cells by the names of their columns, without the blank ones.
SheetRow = dict[str, Any]

_USABLE_MISSES = {OPEN_TWENTY: MISSES, STOP: STOP_WAYS}
_TARGET = re.compile(
    r"(?i)\s*([0-9]{1,4})(?:\.0)?\s*(?:(?:in|of|out of|/)\s*([1-9][0-9]{0,3})\s*)?"
)


class _UnusableRow(Exception):
    """Raised for a row that the fit cannot use. Its text says which shots those are, and why."""


def batches_of_sheet(rows: Iterable[SheetRow], board: Board) -> Batches:
    """Return one player's rows as batches, with notes on what was left out or assumed."""
    sorter = _Sorter(board)
    for row in rows:
        if row["attempts"] > 0:
            sorter.add(row)
    return sorter.batches()


@dataclass
class _Sorter:
    """Sorts rows by their kind, and keeps count of what the notes must say.

    Attributes:
        unused: The number of shots that cannot be used, by the reason.
        laneless: The number of open 20s whose row gives no lane.
        unplaced: The kinds that had a row with no position.
        unread_targets: The cells under `target` that are no pass mark.
        labels: The first spelling of each position.
        names: The first spelling of each goal that names a drill, by its meaning.
    """

    board: Board
    by_kind: dict[BatchKind, list[Batch]] = field(default_factory=lambda: defaultdict(list))
    unused: Counter[str] = field(default_factory=Counter)
    laneless: int = 0
    unplaced: list[BatchKind] = field(default_factory=list)
    unread_targets: list[str] = field(default_factory=list)
    labels: dict[Position, str] = field(default_factory=dict)
    names: dict[Hashable, str] = field(default_factory=dict)
    homework: list[HomeworkRow] = field(default_factory=list)

    def add(self, row: SheetRow) -> None:
        try:
            kind = kind_of(self._with_first_name(row), self.board)
        except _UnusableRow as reason:
            self.unused[str(reason)] += row["attempts"]
            return
        if kind.position is not None and not kind.is_takeout_drill:
            kind = kind._replace(label=self.labels.setdefault(kind.position, kind.label))
        if kind.position is not None and "position" not in row:
            self.unplaced.append(kind)
        if kind.drill == OPEN_TWENTY and "from" not in row:
            self.laneless += row["attempts"]
        batch = _batch_in(row, kind)
        self.by_kind[kind].append(batch)
        if not batch.target and (cell := _cell_under(TARGET, row).strip()):
            self.unread_targets.append(cell)
        week = _cell_under(WEEK, row).strip().removesuffix(".0")
        if batch.target and week.isdecimal():
            self.homework.append(HomeworkRow(int(week), kind, batch))

    def _with_first_name(self, row: SheetRow) -> SheetRow:
        """Return the row with its drill's goal as first spelled, so that like rows are pooled."""
        goal = written_goal(row.get("drill", OPEN_TWENTY))
        if goal is None:
            return row
        if goal.means(Tag.TAKEOUT):
            return row | {"drill": TAKEOUT}
        return row | {"drill": self.names.setdefault(goal.meaning, row["drill"])}

    def batches(self) -> Batches:
        # Only open 20s have a lane. Other drills tell of the player as they shoot from the usual.
        usual = usual_lane(self.by_kind)
        by_kind = {
            kind._replace(lane=kind.lane or usual): batches
            for kind, batches in self.by_kind.items()
        }
        return Batches(by_kind, usual, self._notes(), tuple(self.homework))

    def _notes(self) -> tuple[Message, ...]:
        assumptions = []
        if self.laneless and any(kind.lane in ("left", "right") for kind in self.by_kind):
            assumptions.append(
                f"Took {self.laneless:,} open 20s with no lane as shot from the middle."
            )
        for kind in self.by_kind:
            if kind.is_own and not _is_named_after_its_tag(kind):
                assumptions.append(
                    f"Took a shot of {quoted(kind.drill)} as made if it was {kind.goal_words}."
                )
        assumptions += map(_assumed_position_words, self.unplaced)
        if self.unread_targets:
            assumptions.append(
                f"Took no pass mark from {counted(len(self.unread_targets), 'target')}, such as "
                f"{quoted(self.unread_targets[0])}. Write one as '14 in 25'."
            )
        left_out = [ShotsLeftOut(f"{count:,} {reason}") for reason, count in self.unused.items()]
        return (*left_out, *map(Plain, dict.fromkeys(assumptions)))


def _is_named_after_its_tag(kind: BatchKind) -> bool:
    """Return whether a drill's name, such as `peel`, leaves no doubt about what counts as made."""
    return kind.goal_words == f"a {kind.drill.lower()}"


def _assumed_position_words(kind: BatchKind) -> str:
    if kind.is_takeout_drill:
        return (
            "Took the takeouts that have no position as the standard drill: "
            "their disc on the far 10 line, from the middle."
        )
    return f"Took {quoted(kind.drill)}, which has no position, as shot at {kind.label}."


def _batch_in(row: SheetRow, kind: BatchKind) -> Batch:
    """Return a row's batch, with where its one miss stopped, or else with how its shots missed."""
    batch = Batch(
        int(row["attempts"]), int(row["made"]), {}, row.get("date"), target=_target_in(row)
    )
    has_known_start = kind.drill == OPEN_TWENTY or kind.place is not None
    is_one_miss = batch.attempts == 1 and batch.made == 0
    if has_known_start and is_one_miss and "x" in row and "y" in row:
        return batch._replace(rests=((row["x"], row["y"]),))
    ways = _USABLE_MISSES.get(kind.drill, ())
    return batch._replace(misses={way: int(row[way]) for way in ways if way in row})


def _cell_under(heading: str, row: SheetRow) -> str:
    return next((str(cell) for name, cell in row.items() if name.casefold() == heading), "")


def _target_in(row: SheetRow) -> Target | None:
    """Return a row's pass mark, written as `14 in 25`, or as `14` in the row's own attempts."""
    found = _TARGET.fullmatch(_cell_under(TARGET, row))
    return Target(int(found[1]), int(found[2] or row["attempts"])) if found else None


def kind_of(row: SheetRow, board: Board) -> BatchKind:
    """Return the kind of batch that a row holds, or raise `_UnusableRow`.

    A blank drill is the open 20, a blank lane is the middle, and a blank context is a drill. Only
    an open 20 has a lane.
    """
    drill = row.get("drill", OPEN_TWENTY)
    context = Context(row.get("context", Context.DRILL))
    if drill == STOP:
        return BatchKind(STOP, "", context)
    start = row.get("from")
    place = LANES[start] if isinstance(start, str) else start
    if place is not None and abs(place) > Rules().max_place:
        raise _UnusableRow(f"shots from place {place:g}, which is outside the quadrant.")
    if drill == OPEN_TWENTY:
        return _open_twenty_kind(context, row.get("position"), place, board)
    return _kind_in_a_position(drill, context, row.get("position"), place, board)


def _open_twenty_kind(
    context: Context, typed: str | None, place: float | None, board: Board
) -> BatchKind:
    """Return the kind of a row of open 20s, or raise `_UnusableRow`."""
    if typed is not None and _has_discs(typed, board):
        raise _UnusableRow(f"shots at {quoted(typed)}, which is no open board. Name their drill.")
    lane = "middle" if place is None else lane_at(place, board)
    if lane is None:
        raise _UnusableRow(f"open 20s from place {place:g}, where a peg blocks the straight shot.")
    return BatchKind(OPEN_TWENTY, lane, context)


def _has_discs(typed: str, board: Board) -> bool:
    """Return whether a cell under `position` puts discs on the board."""
    try:
        return bool(Position.parse(typed, board).discs)
    except InputError:
        return False  # the column may hold something else, such as a rank


def _kind_in_a_position(
    drill: str, context: Context, typed: str | None, place: float | None, board: Board
) -> BatchKind:
    """Return the kind of a takeout, or of a drill of the player's own, or raise `_UnusableRow`."""
    shots = "takeouts" if drill == TAKEOUT else f"shots of the drill {quoted(drill)}"
    goal = goal_named(drill)
    if goal is None:
        raise _UnusableRow(
            f"{shots}: its name does not say what counts as made, "
            "as 'hanger 20' and 'hit and stick' do."
        )

    label = typed or position_named(drill)
    if label is None and drill == TAKEOUT and context == Context.DRILL:
        label = TAKEOUT_DRILL
    if label is None:
        raise _UnusableRow(
            f"{shots} with no position. Add a column 'position', with one such as 'far-takeout'."
        )
    try:
        position = Position.parse(label, board)
    except InputError as error:
        raise _UnusableRow(f"{shots}, for what is under 'position'. {error}") from None
    if not position.theirs and _needs_an_opposing_disc(goal):
        raise _UnusableRow(f"{shots} at {quoted(label)}, which has no opposing disc.")
    if place is not None and not Scene(position, Setting(board), hides=False).is_clear(place):
        raise _UnusableRow(f"{shots} from place {place:g}, which a disc blocks.")

    is_standard_position = position in (takeout_drill(board), Position.parse(TAKEOUT_DRILL))
    if is_standard_position and goal.means(Tag.TAKEOUT) and not place:
        return BatchKind(TAKEOUT, "", context, takeout_drill(board), 0.0, TAKEOUT_DRILL, goal)
    return BatchKind(drill, "", context, position, place, label, goal)


def _needs_an_opposing_disc(goal: Goal) -> bool:
    """Return whether every shot that meets a goal removes one of their discs."""
    ditchings = [atom for atom in goal.atoms if isinstance(atom, Ditches)]
    return goal.requires(Or((Earns(Tag.TAKEOUT), Earns(Tag.OWN_GOAL), *ditchings)))
