"""The discs on a page: each has an id, and lies where a disc may."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from crokistats.errors import InputError
from crokistats.game.board import Board
from crokistats.game.clock import point_at
from crokistats.game.position import Position, faults
from crokistats.game.primitives import MAX_DISCS, Point
from crokistats.game.setting import Setting
from crokistats.game.snapping import nearest_legal
from crokistats.web.fields import Fields

# Where on the clock face a side's first added disc goes.
_MY_FIRST_HOUR = 10
_THEIR_FIRST_HOUR = 2
_FARTHEST = 1000  # mm from the hole at which a page can show a disc


class Disc(NamedTuple):
    mine: bool
    centre: Point


Discs = Mapping[int, Disc]  # by id


def discs_of(position: Position, first_id: int = 0) -> Discs:
    """Return a position's discs, with ids that count up from `first_id`."""
    mine = [Disc(True, centre) for centre in position.mine]
    theirs = [Disc(False, centre) for centre in position.theirs]
    return dict(enumerate([*mine, *theirs], start=first_id))


def discs_in(request: Fields) -> Discs:
    """Return a request's `discs`, where the page has put them."""
    discs = {}
    for part in request.parts("discs", MAX_DISCS):
        disc_id = part.whole_number("id", 0, 10**12)
        mine = part.flag("mine", default=None)
        x = part.number("x", -_FARTHEST, _FARTHEST)
        y = part.number("y", -_FARTHEST, _FARTHEST)
        discs[disc_id] = Disc(mine, (round(x, 1), round(y, 1)))
    return discs


def position_of(discs: Discs) -> Position:
    mine = [disc.centre for disc in discs.values() if disc.mine]
    theirs = [disc.centre for disc in discs.values() if not disc.mine]
    return Position(mine, theirs)


def with_disc(discs: Discs, disc_id: int, disc: Disc, board: Board) -> Discs:
    """Return the discs with one added or moved, to the legal spot nearest to where it is wanted."""
    others = [other.centre for other_id, other in discs.items() if other_id != disc_id]
    return {**discs, disc_id: Disc(disc.mine, nearest_legal(disc.centre, others, board))}


def laid(wanted: Discs, board: Board) -> Discs:
    """Return the discs as they can lie together. Where two overlap, the later one gives way."""
    if not any(faults(position_of(wanted), board)):
        return wanted
    discs: Discs = {}
    for disc_id, disc in wanted.items():
        discs = with_disc(discs, disc_id, disc, board)
    return discs


def with_one_more(discs: Discs, disc_id: int, mine: bool, setting: Setting) -> Discs:
    """Return the discs with one added for a side, on the first of the usual spots that has room."""
    board = setting.board
    most = setting.rules.side_discs
    if sum(disc.mine == mine for disc in discs.values()) >= most:
        raise InputError(
            f"A side has {most} discs under these rules, and all are on the board. "
            "Move one instead."
        )

    def room(spot: Point) -> float:
        """Return the distance to the nearest disc, up to that which is room enough."""
        distances = [math.dist(spot, disc.centre) for disc in discs.values()]
        return min([*distances, board.fifteen_radius])

    spot = max(_usual_spots(mine, board), key=room)
    return with_disc(discs, disc_id, Disc(mine, spot), board)


def _usual_spots(mine: bool, board: Board) -> list[Point]:
    """Return a spot at each hour of the 15, then of the 10, and then of the 5."""
    first_hour = _MY_FIRST_HOUR if mine else _THEIR_FIRST_HOUR
    radii = (
        board.fifteen_radius / 2,
        (board.fifteen_radius + board.ten_radius) / 2,
        board.shooting_radius * 0.8,
    )
    return [point_at((first_hour + hour) % 12, radius) for radius in radii for hour in range(12)]
