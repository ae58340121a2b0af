"""The tags of a recorded shot that the boards before and after it settle. The rest are None.

No shot is replayed. A tag that depends on how the discs moved, such as `stick`, could be ruled out
for some shots but never shown, and its rate among the known would be 0. So it is never settled.
"""

import functools
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from crokistats.game.board import Board, hanger_radius
from crokistats.game.position import Position, disc_points, unchecked_position
from crokistats.game.primitives import Point
from crokistats.game.recorded_round import RecordedShot
from crokistats.game.setting import Setting
from crokistats.game.tags import Tag
from crokistats.strategy.reviewing.outcome import Outcome

Truth = bool | None  # None is for not known.

_RING_TAGS = {Tag.IN_15: 15, Tag.IN_10: 10, Tag.IN_5: 5}


class Settled(NamedTuple):
    """What a record shows of a shot. `end` is where the shooter stayed, from its own seat."""

    tags: dict[Tag, Truth]
    points: int
    end: Point | None


def settled(shot: RecordedShot, setting: Setting, is_exact: bool) -> Settled:
    """Return what the boards around a shot show of it.

    `valid`, `hide` and `leaner` are given only if the whole record `is_exact`. Among rough discs
    a foul looks like a graze, so the shots that are known would nearly all be valid.
    """
    board = setting.board
    outcome = Outcome.of(shot, setting)
    before = shot.seat.their_view(shot.before.position)
    after = shot.seat.their_view(shot.after.position)
    my_new = [disc for disc in after.mine if disc not in before.mine]
    their_new = [disc for disc in after.theirs if disc not in before.theirs]
    # A rough disc that seems not to have moved may have been nudged, or replaced by the shooter.
    rough = shot.seat.their_view(unchecked_position(shot.after.depths, ())).discs
    maybe_moved = [disc for disc in after.discs if disc in rough and disc in before.discs]
    maybe_shooter = my_new + [disc for disc in after.mine if disc in maybe_moved]

    # If any disc of the side left the board while another moved, either may be the shooter.
    stays: Truth = None
    if len(after.mine) > len(before.mine):
        stays = True
    elif not maybe_shooter:
        stays = False
    drops = _all(_not(stays), outcome.twenties > 0, None if outcome.lost else True)

    def rests(test: Callable[[Point], bool]) -> Truth:
        """Return whether the shooter stayed at a spot that passes a test."""
        answers = set(map(test, maybe_shooter))
        return _all(stays, answers.pop() if len(answers) == 1 else None)

    def any_hangs(discs: list[Point]) -> bool:
        return any(math.hypot(*disc) < hanger_radius(board) for disc in discs)

    hangs: Truth = any_hangs(my_new + their_new)
    if not hangs and any_hangs(maybe_moved):
        hangs = None
    is_takeout = outcome.takeouts > 0
    end = maybe_shooter[0] if stays and len(maybe_shooter) == 1 else None
    earned: dict[Tag, Truth] = {
        Tag.TWENTY: outcome.twenties > 0,
        Tag.TAKEOUT: is_takeout,
        Tag.DOUBLE: outcome.takeouts > 1,
        Tag.TRIPLE: outcome.takeouts > 2,
        Tag.STAY: _all(is_takeout, stays),
        Tag.PEEL: _all(is_takeout, _not(stays), _not(drops)),
        Tag.TAKEOUT_TWENTY: is_takeout and outcome.twenties > 0,
        Tag.OWN_GOAL: outcome.gifts > 0,
        Tag.HANGER: hangs,
    }
    for tag, points in _RING_TAGS.items():
        earned[tag] = rests(functools.partial(_scores, points, board))
    if is_exact:
        earned[Tag.LEANER] = rests(lambda disc: math.hypot(*disc) < board.tipping_radius)
        earned[Tag.HIDE] = _all(stays, outcome.is_hidden if end else None)

    is_valid = _is_valid(before, after, outcome, setting, is_rough=bool(shot.before.depths))
    # Only a foul on an open board can leave anything to show, as a disc that it bumped.
    could_be_earned = is_valid if not before.theirs else True
    tags = {tag: _all(could_be_earned, earned[tag]) if tag in earned else None for tag in Tag}
    return Settled(tags | {Tag.VALID: is_valid if is_exact else None}, outcome.points, end)


def _is_valid(
    before: Position, after: Position, outcome: Outcome, setting: Setting, is_rough: bool
) -> Truth:
    """Return whether a shot was no foul. A foul ditches the shooter, and moves none of theirs."""
    rules = setting.rules
    if not outcome.lost or outcome.takeouts or outcome.gifts:
        return True
    if not before.theirs and not rules.no_hiding:
        return True
    foul_takes_moved = bool(before.theirs) or rules.moved_discs_count
    if foul_takes_moved and outcome.twenties:
        return True
    if foul_takes_moved and _has_moved(after.discs, before.discs, setting.board):
        return True
    # A disc that was told roughly may have been nudged within its words.
    if set(after.discs) <= set(before.discs) and not outcome.twenties:
        return None if is_rough else False
    return None


def _scores(points: int, board: Board, disc: Point) -> bool:
    return disc_points(disc, board) == points


def _has_moved(discs: Sequence[Point], earlier: Sequence[Point], board: Board) -> bool:
    """Return whether any disc is further from all the earlier ones than a slip in measuring."""
    return any(all(math.dist(disc, old) > board.disc_radius for old in earlier) for disc in discs)


def _all(*truths: Truth) -> Truth:
    """Return whether all are true: False if any is false, and else None if any is not known."""
    if False in truths:
        return False
    return None if None in truths else True


def _not(truth: Truth) -> Truth:
    return None if truth is None else not truth
