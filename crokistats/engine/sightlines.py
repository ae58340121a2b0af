"""Straight lines from the next shooter's arc to one disc, and how many of them nothing blocks.

A fan is one line from each place. The loops over a fan have no branches and use single precision, so that
the compiler runs eight places at once.
"""

import math

import numpy as np

from crokistats.engine.compiling import compiled, inlined
from crokistats.engine.layout import ARC_LANES, ARC_PLACES, FANS, PEGS, RESTING, Floats, Setup, Table

_ZERO, _ONE, _RIGHT_ANGLE = np.float32(0), np.float32(1), np.float32(math.pi / 2)
_ARCSINE = tuple(map(np.float32, [-0.0187293, 0.0742610, -0.2121144, 1.5707288]))  # Abramowitz and Stegun, 4.4.45
_SINE = tuple(map(np.float32, [-1 / 5040, 1 / 120, -1 / 6, 1]))
_COSINE = tuple(map(np.float32, [-1 / 720, 1 / 24, -1 / 2, 1]))


def fan_aims() -> Floats:
    """Each place gets every aim once. Any first few fans already cover places and aims evenly."""
    bits = FANS.bit_length() - 1
    turns = np.array([int(f"{fan:0{bits}b}"[::-1], 2) for fan in range(FANS)])
    shifts = np.floor(np.arange(ARC_LANES) * (math.sqrt(5) - 1) / 2 * FANS)
    aims: Floats = ((turns[:, None] + shifts) % FANS + 0.5) / FANS * 2 - 1
    return aims


@inlined
def _cubic(terms: tuple[np.float32, ...], x: np.float32) -> np.float32:
    return ((terms[0] * x + terms[1]) * x + terms[2]) * x + terms[3]


@compiled
def list_obstacles(setup: Setup, table: Table, x: float, y: float, disc: int) -> None:
    """List the pegs, and the kept discs other than `disc`, that could come between the arc and this point."""
    left_x, left_y = _unit(setup.arc_x[0] - x, setup.arc_y[0] - y)
    right_x, right_y = _unit(setup.arc_x[ARC_PLACES - 1] - x, setup.arc_y[ARC_PLACES - 1] - y)
    is_wedge = left_x * right_y - left_y * right_x > 0  # from close up, the arc fills over half the view
    table.obstacle_count = 0
    for thing in range(PEGS + table.count):
        if thing < PEGS:
            at_x, at_y, reach = setup.peg_x[thing], setup.peg_y[thing], setup.peg_reach
        elif thing - PEGS != disc and table.kept[thing - PEGS] == RESTING:
            at_x, at_y, reach = table.x[thing - PEGS], table.y[thing - PEGS], setup.disc_width
        else:
            continue
        dx, dy = at_x - x, at_y - y
        beside = max(dx * left_y - dy * left_x, dy * right_x - dx * right_y) > reach + setup.disc_width
        behind = max(dx * left_x + dy * left_y, dx * right_x + dy * right_y) < -reach
        row = table.obstacle_count
        table.obstacles[row, 0], table.obstacles[row, 1], table.obstacles[row, 2] = at_x, at_y, reach
        table.obstacle_count += not (is_wedge & (beside | behind))
        if thing < PEGS:
            table.peg_obstacles = table.obstacle_count


@inlined
def _unit(x: float, y: float) -> tuple[float, float]:
    length = math.sqrt(x * x + y * y)
    return x / length, y / length


@compiled
def look_at(setup: Setup, table: Table, x: float, y: float) -> None:
    """Find the direction, distance and size of a disc at this point from each place."""
    at_x, at_y, reach = np.float32(x), np.float32(y), np.float32(setup.disc_width)
    for place in range(ARC_LANES):
        dx, dy = at_x - setup.arc_x[place], at_y - setup.arc_y[place]
        distance = np.sqrt(dx * dx + dy * dy)
        per_mm = _ONE / distance
        sine = min(reach * per_mm, _ONE)
        table.target_dx[place], table.target_dy[place] = dx * per_mm, dy * per_mm
        table.target_distance[place] = distance
        table.target_half_angle[place] = _RIGHT_ANGLE - np.sqrt(_ONE - sine) * _cubic(_ARCSINE, sine)


@compiled
def count_fan(setup: Setup, table: Table, fan: int) -> tuple[int, int]:
    """How many of a fan's lines get past the listed pegs, and how many past the listed discs as well."""
    reach = np.float32(setup.disc_width)
    for place in range(ARC_LANES):
        angle = setup.fan_aims[fan & (FANS - 1), place] * table.target_half_angle[place]
        sine, cosine = angle * _cubic(_SINE, angle * angle), _cubic(_COSINE, angle * angle)
        dx, dy, distance = table.target_dx[place], table.target_dy[place], table.target_distance[place]
        table.line_dx[place], table.line_dy[place] = dx * cosine - dy * sine, dy * cosine + dx * sine
        aside = distance * sine
        table.line_length[place] = distance * cosine - np.sqrt(max(reach * reach - aside * aside, _ZERO))
        table.line_clearance[place] = _ONE
    past_pegs = _count_clear(setup, table, 0, table.peg_obstacles)
    return past_pegs, _count_clear(setup, table, table.peg_obstacles, table.obstacle_count)


@inlined
def _count_clear(setup: Setup, table: Table, first: int, last: int) -> int:
    for row in range(first, last):
        x, y, reach = table.obstacles[row, 0], table.obstacles[row, 1], table.obstacles[row, 2]
        for place in range(ARC_LANES):
            dx, dy = x - setup.arc_x[place], y - setup.arc_y[place]
            nearest = max(min(dx * table.line_dx[place] + dy * table.line_dy[place], table.line_length[place]), _ZERO)
            dx, dy = dx - nearest * table.line_dx[place], dy - nearest * table.line_dy[place]
            table.line_clearance[place] = min(table.line_clearance[place], dx * dx + dy * dy - reach * reach)
    clear = 0
    for place in range(ARC_PLACES):
        clear += table.line_clearance[place] >= _ZERO
    return clear
