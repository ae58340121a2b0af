"""Legs: a disc's straight slides, each of which ends where it stops or meets the edge, a peg or the hole."""

import math

from crokistats.engine.jit.compiling import inlined
from crokistats.engine.jit.vectors import as_bits, has_bit, load, lowest_bit
from crokistats.engine.layout import ALL_PEGS, DITCH, HOLE, PEG, STOP, Floats, Setup, World

# mm, or mm/s. A contact is foreseen only if it closes by more than this, but is taken if it closes at all,
# so that rounding cannot foresee one for ever without taking it.
CLOSING = 1e-9
_STILL = 1e-100  # mm/s; the square of a lower speed could lose its digits


@inlined
def distance_to_circles(
    world: World, disc: int, xs: Floats, ys: Floats, which: int, radius: float, length: float
) -> float:
    """Return how many mm the disc slides until its centre is `radius` from one of the fixed points `xs`, `ys`.

    Only points with a bit in the mask `which` count. Any answer over `length` means only that it meets none so soon.
    """
    x, y, heading_x, heading_y = world.x[disc], world.y[disc], world.heading_x[disc], world.heading_y[disc]
    near = first = 0
    while which >> first:
        dx, dy = load(xs, first) - x, load(ys, first) - y
        aside, ahead = dx * heading_y - dy * heading_x, dx * heading_x + dy * heading_y
        near |= as_bits((aside * aside < radius * radius) & (ahead > CLOSING) & (ahead <= length + radius)) << first
        first += 8
    near, nearest = near & which, math.inf
    while near:
        to_x, to_y = xs[lowest_bit(near)] - x, ys[lowest_bit(near)] - y
        near &= near - 1
        half_chord = math.sqrt(radius * radius - (to_x * heading_y - to_y * heading_x) ** 2)
        nearest = min(nearest, max(to_x * heading_x + to_y * heading_y - half_chord, 0.0))
    return nearest


@inlined
def is_in_line(world: World, disc: int, x: float, y: float, radius: float) -> bool:
    """Return whether the line of the disc's slide passes within `radius` mm of x, y."""
    return bool(
        abs((x - world.x[disc]) * world.heading_y[disc] - (y - world.y[disc]) * world.heading_x[disc]) <= radius
    )


@inlined
def free_slide(setup: Setup, world: World, disc: int) -> float:
    """Return how many mm the disc would slide if it met nothing."""
    return float(world.speed[disc] ** 2 * (0.5 / setup.deceleration))


@inlined
def past_hole(world: World, disc: int) -> tuple[float, float]:
    """Return how many mm the disc is beyond the hole's centre along its heading, and how many to the left of it."""
    x, y, heading_x, heading_y = world.x[disc], world.y[disc], world.heading_x[disc], world.heading_y[disc]
    return x * heading_x + y * heading_y, y * heading_x - x * heading_y


@inlined
def plan_leg(setup: Setup, world: World, disc: int, hopping: bool) -> None:
    """Set the length and end of a disc's leg: where it stops, leaves the board, or meets a peg or the hole.

    Other discs are ignored. A `hopping` disc is just leaving the hole, and so does not meet it again.
    """
    length, end = free_slide(setup, world, disc), STOP
    to_peg = distance_to_circles(world, disc, setup.peg_x, setup.peg_y, ALL_PEGS, setup.peg_reach, length)
    along, offset = past_hole(world, disc)
    if (along + length) ** 2 + offset**2 >= setup.surface_radius**2:
        length, end = math.sqrt(max(setup.surface_radius**2 - offset**2, 0.0)) - along, DITCH
    if to_peg < length:
        length, end = to_peg, PEG
    if not hopping and abs(offset) < setup.tipping_radius:
        half_chord = math.sqrt(setup.tipping_radius**2 - offset**2)
        entry = max(-half_chord - along, 0.0)
        if along < half_chord and entry <= length:
            # The hole answers just past its centre, where the disc's rim reaches the far wall.
            length, end = min(length, max(min(setup.flat_radius, half_chord) - along, 0.0)), HOLE
            world.hole_start[disc] = (along + entry) / half_chord
            # The speed that, at the table's friction, would bring the disc there as fast as it does here.
            lost = 2 * setup.deceleration * entry
            lost += 2 * (setup.deceleration - setup.hole_deceleration) * (length - entry)
            world.hole_speed[disc] = math.sqrt(max(world.speed[disc] ** 2 - lost, 0.0))
    world.leg_length[disc], world.leg_end[disc] = length, end
    world.foreseen &= ~(1 << disc)


@inlined
def set_moving(world: World, disc: int) -> None:
    """Mark a disc as moving and add it to the world's movers, unless it is one already."""
    if has_bit(world.resting, disc):
        world.moved |= 1 << disc
        world.movers[world.mover_count] = disc
        world.mover_count += 1
        world.resting &= ~(1 << disc)
        world.foreseen &= ~world.will_hit  # one that was to hit this disc may now miss it


@inlined
def set_velocity(world: World, disc: int, vx: float, vy: float) -> None:
    """Set a disc's speed and heading from a velocity in mm/s. A disc that is stopped dead keeps its heading."""
    square = vx * vx + vy * vy
    speed = world.speed[disc] = math.sqrt(square)
    if square > _STILL**2:  # dividing by the square need not wait for the root
        world.heading_x[disc], world.heading_y[disc] = vx / square * speed, vy / square * speed
