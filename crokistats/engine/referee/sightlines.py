"""Straight aims from the next shooter's arc at one disc, and which of them an obstacle blocks.

From one place, an obstacle shades one run of neighbouring aims, so a place's 32 aims are the bits of one
integer. A group of 16 places is worked on at once, as the elements of a single-precision vector.
"""

import math
from typing import NamedTuple

import numpy as np

from crokistats.engine.jit.compiling import inlined
from crokistats.engine.jit.vectors import Vector, as_bits, bits_between, load, lowest_bit, maximum, minimum, root, where
from crokistats.engine.layout import AIMS, ARC_GROUP, ARC_PLACES, Ints, Setup, World


class View(NamedTuple):
    """The target disc as seen from a group of places. Each field is a vector with an element for each place."""

    place_x: Vector
    place_y: Vector
    dx: Vector  # the unit vector to it
    dy: Vector
    distance: Vector
    aims_per_radian: Vector


def arc_order() -> Ints:
    """Return the indexes of the arc's places in groups of 16, so that any first few groups cover the arc evenly.

    Each group is its own mirror image, so that a mirrored position is judged alike. The middle place is left over, and
    fills the whole of the last group.
    """
    middle, firsts = ARC_PLACES // 2, np.array([3, 6, 1, 4, 2, 5])
    offsets = firsts[:, None] + len(firsts) * np.arange(ARC_GROUP // 2)
    return np.append(middle + np.hstack([-offsets, offsets]), np.full(ARC_GROUP, middle))


@inlined
def obstacles_of(setup: Setup, world: World, x: float, y: float, others: int) -> tuple[int, int]:
    """Return bit masks of the pegs, and of the discs among `others`, that could come between the arc and x, y."""
    left = _unit(setup.arc_ends[0, 0] - x, setup.arc_ends[0, 1] - y)
    right = _unit(setup.arc_ends[1, 0] - x, setup.arc_ends[1, 1] - y)
    surrounded = left[0] * right[1] - left[1] * right[0] <= 0  # from close up, the arc fills over half the view
    width = math.inf if surrounded else setup.disc_width
    depth = math.inf if surrounded else 0.0
    dx, dy = load(setup.peg_x, 0) - x, load(setup.peg_y, 0) - y
    pegs, discs, reach = (
        as_bits(_in_wedge(left, right, dx, dy, setup.peg_reach + width, setup.peg_reach + depth)),
        0,
        setup.disc_width,
    )
    for first in range(0, world.count, 8):
        dx, dy = load(world.rest_x, first) - x, load(world.rest_y, first) - y
        discs |= as_bits(_in_wedge(left, right, dx, dy, reach + width, reach + depth)) << first
    return pegs, discs & others


@inlined
def _unit(x: float, y: float) -> tuple[float, float]:
    """Return the unit vector in the direction of x, y."""
    per_mm = 1 / math.sqrt(x * x + y * y)
    return x * per_mm, y * per_mm


@inlined
def _in_wedge(
    left: tuple[float, float], right: tuple[float, float], dx: Vector, dy: Vector, beside: float, behind: float
) -> Vector:
    """Return whether the point `dx`, `dy` is between two directions, or at most so many mm beside or behind them."""
    return (maximum(dx * left[1] - dy * left[0], dy * right[0] - dx * right[1]) <= beside) & (
        -behind <= maximum(dx * left[0] + dy * left[1], dx * right[0] + dy * right[1])
    )


@inlined
def look_at(setup: Setup, group: int, x: float, y: float) -> View:
    """Return the `View` of a disc at x, y from one group of places on the arc."""
    place_x, place_y = load(setup.arc_x, group * ARC_GROUP), load(setup.arc_y, group * ARC_GROUP)
    dx, dy = x - place_x, y - place_y
    distance = maximum(root(dx * dx + dy * dy), 1e-3)
    per_mm = 1 / distance
    half_angle = _arcsine(minimum(setup.disc_width * per_mm, 1))
    return View(place_x, place_y, dx * per_mm, dy * per_mm, distance, AIMS / 2 / half_angle)


@inlined
def _arcsine(sine: Vector) -> Vector:
    """Return an approximate arcsine of each element, in radians.

    It is good to 0.0002 radians up to 30 degrees. Only a disc that nearly touches the place fills more of its view.
    """
    square = sine * sine
    return sine * (1 + square * (0.172 + 0.25 * square * square))


@inlined
def shade_of(setup: Setup, view: View, x: float, y: float, xs: Vector, ys: Vector, which: int, reach: float) -> Vector:
    """Return, for each place of the view, a bit mask of the aims at the target at x, y that obstacles block.

    The obstacles are the points `xs`, `ys` with a bit in `which`. Each stops a disc whose centre comes within `reach`
    mm of it.
    """
    shade = bits_between(view.distance * 0, view.distance * 0)
    while which:
        index = lowest_bit(which)
        which &= which - 1
        shade = shade | _shade(view, xs[index], ys[index], reach, x - xs[index], y - ys[index], setup.disc_width)
    return shade


@inlined
def _shade(view: View, x: float, y: float, reach: float, gap_x: float, gap_y: float, width: float) -> Vector:
    """Return, for each place, a bit mask of the aims that one obstacle at x, y blocks.

    Those aims come within `reach` of it before they come within `width` of the target, which is `gap_x`, `gap_y` from
    it. From a place that the obstacle covers, every aim is blocked.
    """
    ahead, aside = _seen(view, x, y)
    square = ahead * ahead + aside * aside
    tangent_square = square - reach * reach
    tangent, per_square = root(maximum(tangent_square, 0)), 1 / square
    # The sines of the two tangents. One that points backwards is past the last aim.
    left = where(ahead * tangent < aside * reach, 1, (aside * tangent + ahead * reach) * per_square)
    right = where(ahead * tangent + aside * reach < 0, -1, (aside * tangent - ahead * reach) * per_square)
    blocks = (tangent_square < view.distance * view.distance - width * width) & (
        ahead * tangent + maximum(aside, 0 - aside) * reach > 0
    )
    gap_square = gap_x * gap_x + gap_y * gap_y
    if gap_square < (reach + width) ** 2:  # the two circles cross, and where a crossing is in view the shade ends
        along = (1 + (reach * reach - width * width) / gap_square) / 2
        across = math.sqrt(max(reach * reach / gap_square - along * along, 0.0))
        mid_x, mid_y = x + along * gap_x, y + along * gap_y
        on_left, sine = _crossing(view, ahead, aside, mid_x - across * gap_y, mid_y + across * gap_x)
        left = where(on_left, sine, left)
        on_right, sine = _crossing(view, ahead, aside, mid_x + across * gap_y, mid_y - across * gap_x)
        right, blocks = where(on_right, sine, right), blocks | on_left | on_right
    covered = tangent_square < 0
    low, high = where(covered, 0, _aims_before(view, right)), _aims_before(view, left)
    return bits_between(low, where(covered, AIMS, where(blocks, high, low)))


@inlined
def _seen(view: View, x: float, y: float) -> tuple[Vector, Vector]:
    """Return how many mm the point x, y is from each place: towards the target, and to the left of that line."""
    dx, dy = x - view.place_x, y - view.place_y
    return dx * view.dx + dy * view.dy, dy * view.dx - dx * view.dy


@inlined
def _crossing(view: View, obstacle_ahead: Vector, obstacle_aside: Vector, x: float, y: float) -> tuple[Vector, Vector]:
    """Return whether x, y is on the side of both circles that faces each place, and the sine of the aim at it.

    The point is one where the circles of contact round the obstacle and the target cross.
    """
    ahead, aside = _seen(view, x, y)
    square = ahead * ahead + aside * aside
    near = (square < ahead * view.distance) & (square < ahead * obstacle_ahead + aside * obstacle_aside)
    return near, aside / root(square)


@inlined
def _aims_before(view: View, sine: Vector) -> Vector:
    """Return how many of each place's aims are right of the direction with this sine, once it is rounded down."""
    return minimum(maximum(_arcsine(sine) * view.aims_per_radian + (AIMS + 1) / 2, 0), AIMS)
