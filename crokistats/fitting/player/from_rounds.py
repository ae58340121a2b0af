"""One shooter's shots in recorded rounds, as batches for the fit.

A shot is evidence only where it is plain what was tried: an open 20, or a takeout that the record
names as the plan. In any other, a player trades the chance of making it against what it leaves, and
a miss would be misread.
"""

import math
from collections import defaultdict
from collections.abc import Iterable

from crokistats.fitting.player.batches import (
    Batch,
    Batches,
    BatchKind,
    ShotsLeftOut,
    Stroke,
    is_clear_for_a_twenty,
    pooled,
)
from crokistats.game.board import Board, open_twenty_speed
from crokistats.game.clock import clock_text
from crokistats.game.goals import Earns, Goal
from crokistats.game.position import Position, disc_points
from crokistats.game.primitives import Point
from crokistats.game.recorded_round import RecordedRound, RecordedShot
from crokistats.game.setting import Setting
from crokistats.game.shot import Shot
from crokistats.game.tags import Tag
from crokistats.messages import Message, Plain
from crokistats.players.profile import Context
from crokistats.records.practice.wording.labels import OPEN_TWENTY, TAKEOUT
from crokistats.strategy.reviewing.outcome import Outcome
from crokistats.text import counted

_OPEN_TWENTIES = BatchKind(OPEN_TWENTY, "middle", Context.MATCH)
# A plan that is a whole shot counts as an open 20 if it is this near one. Laying a disc in the 15
# is only a fifth softer.
_AT_THE_HOLE = Stroke(aim=1.5, log_speed=0.1)
_WHAT_IS_FITTED = (
    "only open 20s, and takeouts of a lone disc whose plan is 'takeout', 'stay' or 'stick', "
    "are fitted"
)


def batches_of_rounds(rounds: Iterable[RecordedRound], name: str, board: Board) -> Batches:
    """Return the batches of the shooter of this name, with notes on what was unused or assumed."""
    by_kind: defaultdict[BatchKind, list[Batch]] = defaultdict(list)
    unused = 0
    unplanned = 0
    for each in rounds:
        for shot in each.shots:
            if shot.seat.name != name:
                continue
            kind = _kind_of(shot, board)
            if kind is None:
                unused += 1
                continue
            by_kind[kind].append(_batch_of(shot, kind, Setting(board, each.rules)))
            if shot.plan is None:
                unplanned += 1

    notes: list[Message] = []
    if unused:
        notes.append(ShotsLeftOut(f"{counted(unused, 'shot')} of the rounds: {_WHAT_IS_FITTED}."))
    if unplanned:
        shots = f"{counted(unplanned, 'shot')} with no plan and an empty board"
        notes.append(Plain(f"Took {shots} as meant for the open 20."))
    groups = {kind: pooled(batches) for kind, batches in by_kind.items()}
    return Batches(groups, "middle", tuple(notes))


def _batch_of(shot: RecordedShot, kind: BatchKind, setting: Setting) -> Batch:
    """Return one shot as a batch. An open 20 that was measured has its stroke."""
    outcome = Outcome.of(shot, setting)
    if kind.drill == TAKEOUT:
        return Batch(1, int(outcome.takeouts > 0), {})
    made = int(outcome.twenties > 0)
    if shot.played is None:
        return Batch(1, made, {})
    straight = Shot(0, 0, open_twenty_speed(setting.board))
    meant = shot.plan if isinstance(shot.plan, Shot) else straight
    stroke = Stroke(shot.played.aim - meant.aim, math.log(shot.played.speed / meant.speed))
    return Batch(1, made, {}, strokes=(stroke,))


def _kind_of(shot: RecordedShot, board: Board) -> BatchKind | None:
    """Return the kind of batch that a shot belongs to, or None if it is no evidence."""
    position = shot.seat.their_view(shot.before.position)
    if is_clear_for_a_twenty(position, board):
        return _OPEN_TWENTIES if _is_meant_for_the_hole(shot, position, board) else None
    is_lone_disc = len(position.theirs) == 1 and not position.mine
    if is_lone_disc and _plan_is_one_of(shot, Tag.TAKEOUT, Tag.STAY, Tag.STICK):
        return _takeout_kind(position.theirs[0], board)
    return None


def _is_meant_for_the_hole(shot: RecordedShot, position: Position, board: Board) -> bool:
    """Return whether a shot with a clear way to the hole was meant to drop."""
    if shot.plan is None:
        return not position.mine
    if isinstance(shot.plan, Shot):
        weight_gap = abs(math.log(shot.plan.speed / open_twenty_speed(board)))
        return abs(shot.plan.aim) < _AT_THE_HOLE.aim and weight_gap < _AT_THE_HOLE.log_speed
    return _plan_is_one_of(shot, Tag.TWENTY, Tag.OPEN_TWENTY)


def _plan_is_one_of(shot: RecordedShot, *tags: Tag) -> bool:
    """Return whether a shot's plan is a goal that means the same as one of these tags."""
    return isinstance(shot.plan, Goal) and any(map(shot.plan.means, tags))


def _takeout_kind(disc: Point, board: Board) -> BatchKind:
    """Return the kind of a takeout of a lone disc.

    Each kind has to be simulated. So discs are gathered by ring and half hour, and the left is
    taken as the mirror image of the right.
    """
    x, y = disc
    label = f"opp {disc_points(disc, board)} @ {clock_text((abs(x), y), 30)}"
    position = Position.parse(label, board)
    return BatchKind(TAKEOUT, "middle", Context.MATCH, position, None, label, Earns(Tag.TAKEOUT))
