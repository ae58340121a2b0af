"""What the hole does to a disc, looked up in the table that a 3D model made. docs/hole.md has the method."""

import functools
import math
from importlib import resources

import numpy as np

from crokistats.engine.compiling import compiled, inlined
from crokistats.engine.layout import HOLE_SHAPE, Floats, Setup, World
from crokistats.engine.legs import past_hole
from crokistats.game.board import DEFAULT_BOARD, GRAVITY, Board

_STARTS, _OFFSETS, _SPEEDS = HOLE_SHAPE
_CRAWL = 11.5  # mm; a disc with less slide left in it may fail to drop for being too slow
_LIP_OUT_TURN = math.cos(math.radians(10))


@functools.cache
def _tables() -> dict[float, Floats]:
    """For each friction that the 3D model was run at: its speed, drops, rest_along and rest_across columns."""
    with resources.files("crokistats.engine").joinpath("hole.csv").open(encoding="utf-8") as file:
        rows = np.loadtxt(file, delimiter=",")
    return {
        float(friction): _without_flukes(rows[rows[:, 0] == friction, 3:].T.reshape(-1, *HOLE_SHAPE), friction)
        for friction in np.unique(rows[:, 0])
    }


def _without_flukes(columns: Floats, friction: float) -> Floats:
    """Above the speed at which discs begin to come out, some runs rattle in after all. That is the luck of the
    meshes and no lane to aim for, so there the share that drops may not rise again.
    """
    speeds, drops, rests = columns[0, 0, 0], columns[1], columns[2:]
    crawl = math.sqrt(2 * friction * GRAVITY * _CRAWL) / 1000
    for k in np.flatnonzero(speeds > crawl):
        lucky = drops[..., k] > drops[..., k - 1]
        rests[..., k] = np.where(lucky & (drops[..., k] == 1), rests[..., k - 1], rests[..., k])
        drops[lucky, k] = drops[lucky, k - 1]
    return columns


def fill_hole_table(setup: Setup, board: Board) -> None:
    """Copy in the table of the nearest friction. Lengths scale with the hole's size, and speeds with its root."""
    friction = min(_tables(), key=lambda friction: abs(math.log(friction / board.friction)))
    speed, drops, along, across = _tables()[friction]
    scale = board.tipping_radius / DEFAULT_BOARD.tipping_radius
    distance = np.hypot(along, across)
    setup.hole_deceleration = friction * GRAVITY
    setup.hole_top_speed = 1000 * speed.max() * math.sqrt(scale)
    setup.hole_drops[:] = drops
    setup.hole_distance[:] = scale * distance
    setup.hole_along[:], setup.hole_across[:] = np.array([along, across]) / np.maximum(distance, 1e-9)


@inlined
def _cell(share: float, size: int) -> tuple[int, float]:
    """The cell of an even axis that holds a share from 0 to 1, and how far through the cell that is."""
    steps = min(max(share, 0.0), 1.0) * (size - 1)
    index = min(int(steps), size - 2)
    return index, steps - index


@inlined
def _look_up(setup: Setup, start: float, offset: float, speed: float) -> tuple[bool, float, float]:
    """Whether most nearby 3D runs dropped, and if not, where the others stopped: along the path and across it."""
    i, di = _cell((start + 1) / 2, _STARTS)
    j, dj = _cell(offset * (1 / setup.tipping_radius), _OFFSETS)
    k, dk = _cell(math.sqrt(speed * (1 / setup.hole_top_speed)), _SPEEDS)
    out = distance = along = across = 0.0
    for a in range(2 if di > 1e-9 else 1):
        for b in range(2):
            for c in range(2):
                cell = (i + a, j + b, k + c)
                weight = (di if a else 1 - di) * (dj if b else 1 - dj) * (dk if c else 1 - dk)
                weight *= 1 - setup.hole_drops[cell]
                out += weight
                # Distance and direction are mixed apart: the mean of two points beside the hole may be in it.
                distance += weight * setup.hole_distance[cell]
                along += weight * setup.hole_along[cell]
                across += weight * setup.hole_across[cell]
    if out < 0.5:
        return True, 0.0, 0.0
    stretch = distance / out / max(math.sqrt(along * along + across * across), 1e-12)
    return False, along * stretch, across * stretch


@compiled
def meet_hole(setup: Setup, world: World, disc: int) -> bool:
    """True if the disc drops. Otherwise send it, no faster than it came, to where the 3D disc went."""
    if world.hole_speed[disc] >= setup.hole_top_speed:
        return False
    along, offset = past_hole(world, disc)
    drops, rest_along, rest_across = _look_up(setup, world.hole_start[disc], abs(offset), world.hole_speed[disc])
    if drops:
        return True
    ahead, left = rest_along - along, math.copysign(1.0, offset) * rest_across - offset
    slide = math.sqrt(ahead * ahead + left * left)
    if slide == 0:
        world.speed[disc] = 0.0
        return False
    ahead, left = ahead / slide, left / slide
    heading_x, heading_y = world.heading_x[disc], world.heading_y[disc]
    world.heading_x[disc] = ahead * heading_x - left * heading_y
    world.heading_y[disc] = ahead * heading_y + left * heading_x
    # It leaves the tipping circle at the table's speed, whatever this board's friction.
    along, offset = past_hole(world, disc)
    inside = min(slide, math.sqrt(max(setup.tipping_radius**2 - offset**2, 0.0)) - along)
    speed = math.sqrt(2 * (setup.deceleration * inside + setup.hole_deceleration * (slide - inside)))
    world.speed[disc] = min(world.speed[disc], speed)
    world.lipped_out |= bool(world.mine[disc]) and (slide < setup.hanger_limit or ahead < _LIP_OUT_TURN)
    return False
