"""What the hole does to a disc, looked up in a 3D model's table. docs/model.md has the method."""

import math

from crokistats.engine.jit.compiling import compiled, inlined
from crokistats.engine.layout import HOLE_SHAPE, Setup, World
from crokistats.engine.physics.legs import past_hole

_STARTS, _OFFSETS, _SPEEDS = HOLE_SHAPE
# A disc that the hole turns by more than this angle has lipped out.
_LIP_OUT_COSINE = math.cos(math.radians(10))


@inlined
def _cell(share: float, size: int) -> tuple[int, float]:
    """Return the cell at `share` (0 to 1) of an axis of `size` points, and the fraction into it."""
    steps = min(max(share, 0.0), 1.0) * (size - 1)
    index = min(int(steps), size - 2)
    return index, steps - index


@inlined
def _look_up(setup: Setup, start: float, offset: float, speed: float) -> tuple[bool, float, float]:
    """Return whether the disc drops and, if not, where it stops.

    That spot is in mm from the hole, along the disc's path and across it. The disc drops if most
    nearby 3D runs did, by trilinear interpolation. `start` runs from -1 to 1 along the path's chord
    of the tipping circle, `offset` is the path's distance from the hole's centre in mm, and `speed`
    is in mm/s.
    """
    i, di = _cell((start + 1) / 2, _STARTS)
    j, dj = _cell(offset * (1 / setup.tipping_radius), _OFFSETS)
    k, dk = _cell(math.sqrt(speed * (1 / setup.hole_top_speed)), _SPEEDS)
    escaping = distance = along = across = 0.0
    # Most discs start on the circle itself, where the next start in the table has no weight.
    for a in range(2 if di > 1e-9 else 1):
        for b in range(2):
            for c in range(2):
                cell = (i + a, j + b, k + c)
                weight = (di if a else 1 - di) * (dj if b else 1 - dj) * (dk if c else 1 - dk)
                weight *= 1 - setup.hole_drops[cell]
                escaping += weight
                # Distance and direction are mixed apart: the mean of two points beside the hole may
                # be in it.
                distance += weight * setup.hole_distance[cell]
                along += weight * setup.hole_along[cell]
                across += weight * setup.hole_across[cell]
    if escaping < 0.5:
        return True, 0.0, 0.0
    stretch = distance / escaping / max(math.sqrt(along * along + across * across), 1e-12)
    return False, along * stretch, across * stretch


@compiled
def meet_hole(setup: Setup, world: World, disc: int) -> bool:
    """Return whether a disc at the hole drops.

    If not, send it where the 3D disc stopped, no faster than it came.
    """
    if world.hole_speed[disc] >= setup.hole_top_speed:
        return False
    along, offset = past_hole(world, disc)
    drops, rest_along, rest_across = _look_up(
        setup, world.hole_start[disc], abs(offset), world.hole_speed[disc]
    )
    if drops:
        return True

    # Turn the disc towards that spot, which lies so far ahead of it and to its left.
    ahead = rest_along - along
    left = math.copysign(1.0, offset) * rest_across - offset
    slide = math.sqrt(ahead * ahead + left * left)
    if slide == 0:
        world.speed[disc] = 0.0
        return False
    ahead = ahead / slide
    left = left / slide
    heading_x = world.heading_x[disc]
    heading_y = world.heading_y[disc]
    world.heading_x[disc] = ahead * heading_x - left * heading_y
    world.heading_y[disc] = ahead * heading_y + left * heading_x

    # It leaves the tipping circle at the table's speed, whatever this board's friction.
    along, offset = past_hole(world, disc)
    inside = min(slide, math.sqrt(max(setup.tipping_radius**2 - offset**2, 0.0)) - along)
    beyond = slide - inside
    speed = math.sqrt(2 * (setup.deceleration * inside + setup.hole_deceleration * beyond))
    world.speed[disc] = min(world.speed[disc], speed)
    is_lip_out = slide < setup.hanger_limit or ahead < _LIP_OUT_COSINE
    world.lipped_out |= bool(world.mine[disc]) and is_lip_out
    return False
