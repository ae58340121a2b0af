"""The geometry of slides and hits, from which self-play proposes its shots.

These sums only propose shots, so they may be rough. The kernel alone says what a shot does.
"""

import math
from typing import NamedTuple

from crokistats.engine.jit.compiling import compiled, inlined
from crokistats.engine.jit.vectors import (
    Vector,
    from_bits,
    least,
    load_8,
    maximum,
    minimum,
    root,
    where,
)
from crokistats.engine.layout import SHOOTER, Setup, World

# Two discs' rims roll on each other once the sideways impulse is their sliding speed over this.
_SLIDING_PER_IMPULSE = 6


class Hit(NamedTuple):
    """The shooter's way to a disc, and the way in which that disc then leaves."""

    dx: float  # the shooter's heading, as a unit vector
    dy: float
    slide: float  # mm to the contact
    out_x: float  # the struck disc's heading, as a unit vector
    out_y: float


@inlined
def speed_of_weight(setup: Setup, weights: float) -> float:
    """Return the speed in mm/s of so many open-20 weights."""
    return 1000 * weights * setup.open_twenty_speed


@inlined
def speed_to(setup: Setup, distance: float, arrival: float) -> float:
    """Return the speed in mm/s that a disc needs to slide `distance` mm and keep `arrival` mm/s."""
    return math.sqrt(arrival * arrival + 2 * setup.deceleration * distance)


@compiled
def room_for_slide(
    setup: Setup, world: World, x: float, y: float, dx: float, dy: float, length: float, target: int
) -> float:
    """Return the angle in radians by which a slide clears every peg and every disc but `target`.

    It is negative if the slide is blocked. The slide starts at x, y and runs `length` mm along the
    unit vector `dx`, `dy`.
    """
    to_x = load_8(setup.peg_x, 0) - x
    to_y = load_8(setup.peg_y, 0) - y
    room = least(_rooms(to_x, to_y, dx, dy, length, setup.peg_reach))
    every_disc = (1 << world.count) - 1
    others = every_disc & ~(1 << SHOOTER | 1 << target)
    first = 0
    while others >> first:
        to_x = load_8(world.home_x, first) - x
        to_y = load_8(world.home_y, first) - y
        rooms = _rooms(to_x, to_y, dx, dy, length, setup.disc_width)
        is_no_obstacle = from_bits(~others >> first)
        room = min(room, least(where(is_no_obstacle, 1.0, rooms)))
        first += 8
    return min(float(room), 1.0)


@inlined
def _rooms(to_x: Vector, to_y: Vector, dx: float, dy: float, length: float, reach: float) -> Vector:
    """Return the angle by which a slide clears each obstacle, or 1 for one that is behind it.

    The obstacles lie `to_x`, `to_y` from the slide's start, and are touched at `reach` mm.
    """
    along = minimum(to_x * dx + to_y * dy, length)
    aside_x = to_x - along * dx
    aside_y = to_y - along * dy
    clearance = root(aside_x * aside_x + aside_y * aside_y) - reach
    return where(along <= 0, 1.0, clearance / maximum(along, reach))


@inlined
def room_for_hit(setup: Setup, world: World, hit: Hit, target: int) -> float:
    """Return `room_for_slide` for the shooter's way to a hit on `target`."""
    x = world.home_x[SHOOTER]
    y = world.home_y[SHOOTER]
    return room_for_slide(setup, world, x, y, hit.dx, hit.dy, hit.slide, target)


@inlined
def hit_on(setup: Setup, world: World, target: int, cut: float) -> Hit:
    """Return the hit on `target` from where the shooter is set down."""
    return hit_from(setup, world, world.home_x[SHOOTER], world.home_y[SHOOTER], target, cut)


@inlined
def hit_from(
    setup: Setup, world: World, from_x: float, from_y: float, target: int, cut: float
) -> Hit:
    """Return the hit on `target` of a disc that starts at a point.

    `cut` runs from -1 to 1 across the target's face, and 0 is a full hit.
    """
    x = world.home_x[target] - from_x
    y = world.home_y[target] - from_y
    square = x * x + y * y
    aside = cut * setup.disc_width
    ahead = math.sqrt(max(square - aside * aside, 1e-9))
    dx = (x * ahead + y * aside) / square
    dy = (y * ahead - x * aside) / square
    slide = max(ahead - setup.disc_width * math.sqrt(1 - cut * cut), 1.0)
    out_x = (x - slide * dx) / setup.disc_width
    out_y = (y - slide * dy) / setup.disc_width
    return Hit(dx, dy, slide, out_x, out_y)


@inlined
def after_contact(
    setup: Setup, world: World, target: int, hit: Hit
) -> tuple[float, float, float, float]:
    """Return x, y, vx and vy of the disc that is meant for the hole, as it leaves a hit.

    That disc is the target if it is mine, and else the shooter. Its velocity is for a shooter that
    arrives at unit speed.
    """
    dx, dy, slide, out_x, out_y = hit
    push = (1 + setup.disc_restitution) / 2 * (dx * out_x + dy * out_y)
    sliding = dy * out_x - dx * out_y
    friction = min(setup.disc_friction * push, abs(sliding) / _SLIDING_PER_IMPULSE)
    rub = math.copysign(friction, sliding)
    vx = push * out_x - rub * out_y
    vy = push * out_y + rub * out_x
    if world.mine[target]:
        return world.home_x[target], world.home_y[target], vx, vy
    return world.home_x[SHOOTER] + slide * dx, world.home_y[SHOOTER] + slide * dy, dx - vx, dy - vy
