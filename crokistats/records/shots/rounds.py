"""From a record's rows to rounds that can have happened."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from crokistats.errors import InputError, messages_of
from crokistats.game.position import disc_points
from crokistats.game.recorded_round import (
    ME,
    THEM,
    BoardState,
    RecordedRound,
    RecordedShot,
    Seat,
    seats_of,
    state_for,
)
from crokistats.game.rough_spots import placed
from crokistats.game.rules import Rules
from crokistats.game.setting import Setting
from crokistats.messages import Message, Terms
from crokistats.records.sheets.grids import Grid, Row
from crokistats.records.sheets.import_report import ImportReport, rows_words
from crokistats.records.shots.copies import ReadRound, without_copies
from crokistats.records.shots.lines import Line, ToldBoard
from crokistats.text import counted


@dataclass(frozen=True)
class RoundTooLong(Message):
    """A round has more shots than the rules give it."""

    shots_allowed: int

    def words(self, terms: Terms) -> str:
        return (
            f"the round has had its {self.shots_allowed} shots. "
            "Give the next round its own number, "
            "or for 12 discs a side give the rules as 'classic'."
        )


@dataclass(frozen=True)
class PlayedWithOtherDiscs(Message):
    """A `row` of a table of shots has so many discs a side, and the rules give another number."""

    row: str
    side_discs: int
    rules: Rules

    def words(self, terms: Terms) -> str:
        return (
            f"{self.row}: by 'shot' and 'discs_left' a side has {self.side_discs} discs, "
            f"but the rules give it {self.rules.side_discs}. Give the rules that were played by, "
            f"such as {terms.argument('rules', 'classic')} for 12."
        )


class _Allowance(StrEnum):
    """Something that is taken on trust in a row. The value is how a note says it."""

    BLANK_COUNT = "a blank count of 20s was taken as unchanged"
    DISC_ADJUSTED = "a disc was taken as not having moved, or was eased clear of its neighbour"
    LEFT_IN_THE_FIVE = (
        "a disc stays in the 5 though it had nothing to hit. "
        "The rules remove it, but it was taken as it stands"
    )


def rules_shown(lines: Iterable[Line], rules: Rules) -> Rules:
    """Return the rules, as those of doubles if the lines name a seat that only doubles has."""
    seats = {line.by for line in lines}
    is_doubles = THEM not in seats and seats - {ME, None}
    return replace(rules, doubles=True) if is_doubles else rules


def check_side_discs(lines: Iterable[Line], rules: Rules) -> None:
    """Raise InputError if a table of shots has more or fewer discs a side than the rules."""
    for line in lines:
        if line.situation and line.situation.discs_left:
            side_discs = line.situation.discs_left + (line.situation.number - 1) // 2
            if side_discs != rules.side_discs:
                raise InputError(PlayedWithOtherDiscs(line.row.place, side_discs, rules))


def rounds_of(
    tables: list[tuple[Grid, list[Line]]], setting: Setting, report: ImportReport
) -> tuple[list[RecordedRound], list[Line]]:
    """Return the rounds in the lines of some grids, each round once, and the lines of those rounds.

    What cannot have happened is a fault.
    """
    reader = _RoundReader(setting, report)
    every_round = [
        ReadRound(grid, group, tuple(reader.shots(group)))
        for grid, lines in tables
        for group in _by_round(lines, setting.rules, report)
    ]
    kept = without_copies(every_round, report)
    groups = [played.lines for played in kept]
    numbers = _round_numbers(groups, len({id(played.grid) for played in kept}), report)
    rounds = [
        RecordedRound(number, played.shots, setting.rules)
        for number, played in zip(numbers, kept, strict=True)
    ]
    for allowance, rows in reader.rows_by_allowance.items():
        report.note(f"In {rows_words(rows)}, {allowance}.")
    return rounds, [line for group in groups for line in group]


def _by_round(lines: list[Line], rules: Rules, report: ImportReport) -> list[list[Line]]:
    """Return the lines of each round. Lines past a round's last shot are a fault, and are cut."""
    shots_allowed = 2 * rules.side_discs
    groups: list[list[Line]] = []
    for line in _in_order(lines):
        if groups and _continues(groups[-1], line, shots_allowed):
            groups[-1].append(line)
        else:
            groups.append([line])
    for group in groups:
        for index, number in enumerate(_shot_numbers(group)):
            if number > shots_allowed:
                report.faults.add(group[index].row, RoundTooLong(shots_allowed))
                del group[index:]
                break
    return [group for group in groups if group]


def _in_order(lines: list[Line]) -> list[Line]:
    """Return a table of shots round by round, however it was sorted, if no two rows are one shot.

    Any other record keeps its order.
    """
    by_round: defaultdict[int, dict[int, Line]] = defaultdict(dict)
    for line in lines:
        if line.situation is None or line.round is None:
            return lines
        by_round[line.round][line.situation.number] = line
    ordered = [shots[number] for shots in by_round.values() for number in sorted(shots)]
    return ordered if len(ordered) == len(lines) else lines


def _shot_numbers(lines: list[Line]) -> list[int]:
    """Return the number of each shot of a round: its own, or else one more than the last."""
    numbers = [0]
    for line in lines:
        numbers.append(line.situation.number if line.situation else numbers[-1] + 1)
    return numbers[1:]


def _continues(group: list[Line], line: Line, shots_allowed: int) -> bool:
    """Return whether a line is of the same round as those before it.

    A new round begins where the number changes or, with no numbers, when the last is complete.
    In a table of shots, it also begins where the shots' numbers start again.
    """
    number = group[0].round
    if line.round not in (None, number):
        return False
    if line.situation and (last := group[-1].situation):
        return line.situation.number > last.number
    is_complete = number is None and len(group) == shots_allowed
    return not (is_complete and _can_open_a_round(line))


def _can_open_a_round(line: Line) -> bool:
    """Return whether a line shows at most one disc, on the board or in the 20s."""
    mine, theirs = line.after.spots or ([], [])
    return len(mine) + len(theirs) + sum(count or 0 for count in line.after.twenties) <= 1


def _round_numbers(groups: list[list[Line]], table_count: int, report: ImportReport) -> list[int]:
    """Return the rounds' own numbers if each has a different one, and else number them from 1."""
    given = [group[0].round for group in groups if group[0].round is not None]
    if len(set(given)) == len(groups):
        return given
    if any(given) or len(groups) > table_count:
        rounds = counted(len(groups), "round")
        report.note(f"The record was read as {rounds}, numbered from 1 in its order.")
    return list(range(1, len(groups) + 1))


class _RoundReader:
    """Follows the lines of rounds, checking each against the one before it."""

    def __init__(self, setting: Setting, report: ImportReport) -> None:
        self.rows_by_allowance: defaultdict[_Allowance, list[Row]] = defaultdict(list)
        self._setting = setting
        self._seats = seats_of(setting.rules)
        self._faults = report.faults

    def shots(self, lines: list[Line]) -> Iterator[RecordedShot]:
        """Yield one round's shots. A row is not checked against one that could not be read."""
        before = BoardState()
        is_before_known = True
        last_number = 0
        seat = None
        for number, line in zip(_shot_numbers(lines), lines, strict=True):
            due = self._to_shoot(seat, number - last_number) if seat else None
            seat = self._shooter(line, due)
            if number > last_number + 1:
                faced = self._state_faced(line, seat)
                before = faced or before
                is_before_known = faced is not None
            after = self._state(line.after, before, line.row)
            if seat and after:
                shot = RecordedShot(
                    number, seat, before, after, line.plan, line.played, line.row.place
                )
                if is_before_known:
                    self._check(shot, line.row)
                yield shot
            last_number = number
            before = after or before
            is_before_known = after is not None

    def _to_shoot(self, seat: Seat, turns_later: int) -> Seat:
        return self._seats[(self._seats.index(seat) + turns_later) % len(self._seats)]

    def _shooter(self, line: Line, due: Seat | None) -> Seat | None:
        """Return the seat that a line names, with a fault if it is not the one that is due."""
        if line.by is None:
            return None
        seat = next((seat for seat in self._seats if seat.name == line.by), None)
        if seat is None:
            if self._setting.rules.doubles:
                remedy = "Use me, left, partner and right."
            else:
                remedy = "Use me and them, or in doubles never 'them'."
            self._faults.add(
                line.row, f"the shot is by '{line.by}', but the record's seats differ. {remedy}"
            )
        elif due and seat != due:
            self._faults.add(
                line.row,
                f"the shot is by '{seat.name}', but the turn is for '{due.name}'. "
                "Every shot needs its row, in order, even one that changes nothing.",
            )
        return seat

    def _state_faced(self, line: Line, seat: Seat | None) -> BoardState | None:
        """Return the board before a shot that follows no row, or None if that has a fault."""
        assert line.situation, "only a table of shots can skip a number"
        number, _, told = line.situation
        if told.spots is None or None in told.twenties:
            self._faults.add(
                line.row,
                f"shot {number - 1} has no row, so this one needs its 'position_before', "
                "'my_twenties_before' and 'their_twenties_before'. Fill them in.",
            )
            return None
        faced = self._state(told, BoardState(), line.row)
        if faced is None or seat is None:
            return None
        rules = self._setting.rules
        try:
            state_for(seat, faced, 2 * rules.side_discs - number + 1, self._setting.board, rules)
        except InputError:
            self._faults.add(
                line.row,
                f"more discs are on the board and in the 20s than can be before shot {number}. "
                "Check its number, and the position and the 20s before it.",
            )
            return None
        return faced

    def _state(self, told: ToldBoard, before: BoardState, row: Row) -> BoardState | None:
        """Return the board that a row tells of, or None if that has a fault."""
        if told.spots is None:
            return None
        mine, theirs = told.twenties
        if mine is None or theirs is None:
            self.rows_by_allowance[_Allowance.BLANK_COUNT].append(row)
        twenties = (
            before.twenties[0] if mine is None else mine,
            before.twenties[1] if theirs is None else theirs,
        )
        try:
            after, is_adjusted = placed(told.spots, twenties, before, self._setting.board)
        except InputError as error:
            self._faults.add(row, messages_of(error)[0])
            return None
        if is_adjusted:
            self.rows_by_allowance[_Allowance.DISC_ADJUSTED].append(row)
        return after

    def _check(self, shot: RecordedShot, row: Row) -> None:
        for fault in impossibilities(shot):
            self._faults.add(row, fault)
        if _is_left_in_the_five(shot, self._setting):
            self.rows_by_allowance[_Allowance.LEFT_IN_THE_FIVE].append(row)


def impossibilities(shot: RecordedShot) -> Iterator[str]:
    """Yield each reason why one shot cannot have led from its `before` to its `after`."""
    shooting_side = 0 if shot.seat.is_my_side else 1
    for side, whose in enumerate(("my", "their")):
        twenties_before = shot.before.twenties[side]
        twenties_after = shot.after.twenties[side]
        if twenties_after < twenties_before:
            yield (
                f"'{whose}_twenties' falls from {twenties_before} to {twenties_after}, "
                "but a 20 is never taken back. Give the round's count so far, "
                "or if a new round starts here, its number under 'round'."
            )
        discs_before = _discs_in_play(shot.before, side)
        discs_after = _discs_in_play(shot.after, side)
        discs_shot = 1 if side == shooting_side else 0
        if discs_after > discs_before + discs_shot:
            why = "a shot adds only one" if discs_shot else "the other side shot"
            yield (
                f"{whose} discs on the board and in the 20s "
                f"go from {discs_before} to {discs_after}, but {why}. "
                "Check the position, which is from my seat, and the 20s."
            )


def _discs_in_play(state: BoardState, side: int) -> int:
    """Return the discs of my side (0) or theirs (1) that are on the board or in the 20s."""
    on_the_board = state.position.theirs if side else state.position.mine
    return len(on_the_board) + state.twenties[side]


def _is_left_in_the_five(shot: RecordedShot, setting: Setting) -> bool:
    """Return whether a shot at an empty board left a disc that the no-hiding rule would remove."""
    is_far_out = any(disc_points(disc, setting.board) < 10 for disc in shot.after.position.discs)
    return setting.rules.no_hiding and not shot.before.position.discs and is_far_out
