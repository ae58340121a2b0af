"""Shots and discs as players say them: in weights and parts of a disc, with the numbers beside."""

import math
from typing import NamedTuple

from crokistats.game.board import DEFAULT_BOARD, PHYSICS, SLOW_BOARD, Board, open_twenty_speed
from crokistats.game.clock import clock_text
from crokistats.game.position import Position, disc_points
from crokistats.game.primitives import Point
from crokistats.game.shot import Shot
from crokistats.game.sight import sight
from crokistats.presentation import describe
from crokistats.text import sentence

_HOLE = (0, 0)
# A disc that is placed within a degree of 45° is on the line between two quadrants.
_QUADRANT_LINE_FROM = 44.0
_QUADRANT_LINE_TO = 46.0
_ON_A_LINE = 5  # mm from a disc's centre
_PARTS_OF_A_RING = {2: ("inner", "outer"), 3: ("inner", "middle", "outer")}

# A hit is named by the share of its target that the shooter covers.
_FULL_HIT = 0.87
_GLANCE = 0.35  # Under this, the shooter glances off a peg, and does not bounce.
_CUTS = {
    1 / 10: "edge",
    1 / 4: "quarter",
    1 / 3: "third",
    1 / 2: "half",
    2 / 3: "two thirds",
    3 / 4: "three quarters",
}


class _Obstacle(NamedTuple):
    """A peg or a disc, as it lies to a line of aim. Obstacles sort by which is met first."""

    distance: float  # mm that the shooter slides to touch it, or infinity if it never does
    centre: Point
    covered: float  # the share of it that the shooter covers
    side: str  # the side of it that the shooter meets
    name: str
    is_peg: bool


@describe.register
def describe_shot(shot: Shot, position: Position, board: Board) -> str:
    """Return the sentences of `Shot.describe`."""
    return shot_words(shot.place, shot.aim, shot.speed, position, board)


def shot_words(place: float, aim: float, speed: float, position: Position, board: Board) -> str:
    """Return how to play a shot in a player's words, with its exact numbers in brackets.

    `place` and `aim` are in degrees, and `speed` is in m/s.
    """
    plainly = plain_shot_words(place, aim, speed, position, board)
    return f"{plainly} ({exact_words(place, aim, speed)})."


def plain_shot_words(
    place: float, aim: float, speed: float, position: Position, board: Board
) -> str:
    """Return where to put the disc, what to aim at and how hard, with no final full stop.

    An example is `Shoot from the middle. Aim straight at the hole, with open-20 weight`.
    """
    aiming = aim_words(place, aim, speed, position, board)
    return f"Shoot from {place_words(place, board)}. {aiming}, with {weight_words(speed, board)}"


def exact_words(place: float, aim: float, speed: float) -> str:
    """Return a shot's numbers, such as `place -12°, aim 4.50°, speed 1.200 m/s`."""
    return f"place {place:z.4g}°, aim {aim:z.2f}°, speed {speed:.3f} m/s"


def weight_words(speed: float, board: Board) -> str:
    """Return a speed in m/s as a multiple of an open 20's, such as `1.5 × open-20 weight`."""
    weight = round(float(speed / open_twenty_speed(board)), 1)
    return "open-20 weight" if weight == 1 else f"{weight:.1f} × open-20 weight"


def place_words(place: float, board: Board) -> str:
    """Return a place, given in degrees, in words such as `2½ discs left of the middle`."""
    side = "right" if place > 0 else "left"
    if abs(place) > _QUADRANT_LINE_TO:
        return f"as far {side} as you may"
    if abs(place) >= _QUADRANT_LINE_FROM:
        return f"the {side} quadrant line"
    along = widths_words(math.radians(abs(place)) * board.shooting_radius, board)
    return f"{along} {side} of the middle" if along else "the middle"


def disc_words(disc: Point, mine: bool, board: Board, part: str = "") -> str:
    """Return whose a disc is and where it lies, such as `their disc in the 15 at 2:00`.

    `part` is as in `spot_words`.
    """
    owner = "your" if mine else "their"
    if _is_leaner(disc, board):
        return f"{owner} leaner at {clock_text(disc)}"
    if not part and (line := _line_under(disc, board)):
        return f"{owner} disc on the {line} line at {clock_text(disc)}"
    return f"{owner} disc {spot_words(disc, board, part)}"


def _line_under(disc: Point, board: Board) -> int | None:
    """Return 15 or 10 if the line of that ring runs under the middle of a disc."""
    for points, radius in ((15, board.fifteen_radius), (10, board.ten_radius)):
        if abs(math.hypot(*disc) - radius) <= _ON_A_LINE:
            return points
    return None


def spot_words(point: Point, board: Board, part: str = "") -> str:
    """Return a point's ring and clock direction, such as `in the 15 at 2:00`.

    `part` is a word such as `inner`, to go before the ring.
    """
    points = disc_points(point, board)
    if not points:
        return f"on the shooting line at {clock_text(point)}"
    ring = f"{part} {points}" if part else points
    return f"in the {ring} at {clock_text(point)}"


def disc_names(position: Position, board: Board) -> list[str]:
    """Return a name for each of a position's discs, mine first, that tells it from the others."""
    mine = [_disc_name(disc, position.mine, True, board) for disc in position.mine]
    theirs = [_disc_name(disc, position.theirs, False, board) for disc in position.theirs]
    return mine + theirs


def _disc_name(disc: Point, its_side: tuple[Point, ...], mine: bool, board: Board) -> str:
    """Return a disc's name among those of its side.

    Two or three in one ring and direction are inner, middle and outer. Any others that are alike
    get their coordinates.
    """

    def told_as(point: Point) -> tuple[bool, int, str]:
        return _is_leaner(point, board), disc_points(point, board), clock_text(point)

    alike = [other for other in its_side if told_as(other) == told_as(disc)]
    if len(alike) == 1:
        return disc_words(disc, mine, board)
    is_in_a_ring = disc_points(disc, board) > 0 and not _is_leaner(disc, board)
    if is_in_a_ring and len(alike) in _PARTS_OF_A_RING:
        from_the_inside = sorted(alike, key=lambda point: math.hypot(*point))
        part = _PARTS_OF_A_RING[len(alike)][from_the_inside.index(disc)]
        return disc_words(disc, mine, board, part)
    x, y = disc
    return f"{disc_words(disc, mine, board)} ({x:z.0f},{y:z.0f})"


def _is_leaner(disc: Point, board: Board) -> bool:
    return math.hypot(*disc) < board.tipping_radius


def position_words(position: Position, board: Board) -> str:
    """Return a position in a few words for a title, such as `3 of their discs and 1 of yours`."""
    my_count = len(position.mine)
    if len(position.discs) > 2:
        return f"{len(position.theirs) or 'none'} of their discs and {my_count or 'none'} of yours"
    names = disc_names(position, board)
    theirs_first = names[my_count:] + names[:my_count]
    return " and ".join(theirs_first) or "an open board"


def board_source_words(board: Board) -> str:
    """Return a sentence on where the board's friction and bounce come from."""
    if _has_physics_of(board, DEFAULT_BOARD):
        return (
            "Friction and bounce are measured from film of two shots on one board, "
            "taken to run in real time."
        )
    if _has_physics_of(board, SLOW_BOARD):
        return "Friction and bounce are those of the slow board, which are assumed."
    return "Friction and bounce are those of the board given."


def _has_physics_of(board: Board, other: Board) -> bool:
    return all(getattr(board, name) == getattr(other, name) for name in PHYSICS)


def widths_words(length: float, board: Board) -> str:
    """Return a length in mm as disc widths to the nearest quarter, such as `2½ discs`.

    A length that rounds to nothing gives "".
    """
    quarters = round(2 * length / board.disc_radius)
    if quarters == 0:
        return ""
    whole, left_over = divmod(quarters, 4)
    fraction = ("", "¼", "½", "¾")[left_over]
    noun = "discs" if quarters > 4 else "disc"
    return f"{whole or ''}{fraction} {noun}"


def aim_words(place: float, aim: float, speed: float, position: Position, board: Board) -> str:
    """Return how to hit the first disc or peg in the shot's way, or else where to aim.

    Examples are `Hit the left half of their disc in the 15 at 2:00` and `Aim ½ disc right of the
    hole`.
    """
    first = min(_obstacles(place, aim, position, board))
    slide = (speed * 1000) ** 2 / (2 * board.deceleration)
    is_down_the_alley = _is_in_hogans_alley(place, aim, min(first.distance, slide), board)
    hole = sight(_HOLE, place, aim, board)
    # The hole may stop or turn a disc that crosses it, so a peg beyond it is no part of the aim.
    is_peg_beyond_hole = first.is_peg and hole.touched_after(board.hole_radius) < first.distance
    if first.distance <= slide and not is_peg_beyond_hole:
        hit = _hit_words(first)
        return f"Go down Hogan's Alley and {hit}" if is_down_the_alley else sentence(hit)
    return aim_at_hole_words(place, aim, board, is_down_the_alley=is_down_the_alley)


def aim_at_hole_words(
    place: float, aim: float, board: Board, *, is_down_the_alley: bool = False
) -> str:
    """Return an aim by how far it passes from the hole, such as `Aim ½ disc right of the hole`."""
    hole = sight(_HOLE, place, aim, board)
    miss = widths_words(abs(hole.right), board)
    if not miss:
        return "Aim straight at the hole"
    verb = "Aim down Hogan's Alley" if is_down_the_alley else "Aim"
    side = "left" if hole.right > 0 else "right"
    return f"{verb} {miss} {side} of the hole"


def _obstacles(place: float, aim: float, position: Position, board: Board) -> list[_Obstacle]:
    """Return every peg and disc, as it lies to the line from `place` at `aim`."""

    def obstacle(centre: Point, name: str, is_peg: bool) -> _Obstacle:
        reach = board.disc_radius + (board.peg_radius if is_peg else board.disc_radius)
        offset = sight(centre, place, aim, board)
        covered = 1 - abs(offset.right) / reach
        side = "left" if offset.right > 0 else "right"
        return _Obstacle(offset.touched_after(reach), centre, covered, side, name, is_peg)

    pegs = [obstacle(peg, f"the {clock_text(peg)} peg", is_peg=True) for peg in board.pegs]
    named_discs = zip(position.discs, disc_names(position, board), strict=True)
    return pegs + [obstacle(disc, name, is_peg=False) for disc, name in named_discs]


def _hit_words(target: _Obstacle) -> str:
    """Return how the shooter meets a peg or a disc, such as `hit the 5:15 peg full`."""
    if target.covered > _FULL_HIT:
        return f"hit {target.name} full"
    if target.is_peg:
        verb = "glance" if target.covered < _GLANCE else "bounce"
        return f"{verb} off the {target.side} side of {target.name}"
    nearest_cut = min(_CUTS, key=lambda cut: abs(cut - target.covered))
    return f"hit the {target.side} {_CUTS[nearest_cut]} of {target.name}"


def _is_in_hogans_alley(place: float, aim: float, clear_for: float, board: Board) -> bool:
    """Return whether the shot's line, which is clear for so many mm, runs down Hogan's Alley.

    That is, it crosses the 15 with just two pegs on the side away from the hole.
    """
    hole = sight(_HOLE, place, aim, board)
    pegs = [sight(peg, place, aim, board) for peg in board.pegs]
    pegs_outside = sum(peg.right * hole.right < 0 for peg in pegs)
    return pegs_outside == 2 and clear_for > hole.ahead + board.fifteen_radius / 2


def footnote_words(board: Board | None) -> str:
    """Return the sentences that say what a picture's numbers rest on.

    `board` is None for a bare table, which does not say which board made it.
    """
    physics = f"{board_source_words(board)} " if board else ""
    modelled = (
        "The hole and the player's error are modelled. "
        "Ranges allow for doubt about the hand, not the board."
    )
    return f"Simulated. {physics}{modelled}"
