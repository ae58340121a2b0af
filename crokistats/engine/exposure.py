"""How much of a disc the next shooter can see: the share of straight aims at it that nothing blocks."""

import math

import numba

from crokistats.engine.compiling import compiled, entry_point, inlined
from crokistats.engine.layout import (
    ARC_PLACES,
    EXPOSURE_CELLS,
    FANS,
    NOBODY,
    SETUP,
    TABLE,
    Floats,
    Setup,
    Table,
)
from crokistats.engine.sightlines import count_fan, list_obstacles, look_at

# `is_hidden` stops as soon as its estimate is further from the threshold than it is likely to be wrong:
# by this much for the table of lone discs, and by this much more after each count of fans.
_TABLE_DOUBT = 0.004
_FAN_DOUBTS = tuple(0.07 * fans**-0.75 for fans in range(1, FANS + 1))


@compiled
def _full_sum(setup: Setup, table: Table, x: float, y: float, disc: int) -> float:
    list_obstacles(setup, table, x, y, disc)
    look_at(setup, table, x, y)
    clear = 0
    for fan in range(FANS):
        clear += count_fan(setup, table, fan)[1]
    return clear / (FANS * ARC_PLACES)


@entry_point(SETUP, TABLE, numba.int64)
def exposure_of(setup: Setup, table: Table, disc: int) -> float:
    """Of one disc, among the discs that the table keeps."""
    return _full_sum(setup, table, table.x[disc], table.y[disc], disc)


@entry_point(SETUP, TABLE, numba.int64, numba.float64[::1])
def tabulate_row(setup: Setup, empty: Table, row: int, out: Floats) -> None:
    """One row of `Setup.lone_exposure`, which is the same for every seat."""
    cell = setup.shooting_radius / EXPOSURE_CELLS
    towards = (row - EXPOSURE_CELLS) * cell
    for column in range(EXPOSURE_CELLS + 1):
        aside = column * cell
        if towards**2 + aside**2 <= (setup.five_limit + 2 * cell) ** 2:
            x, y = (
                towards * setup.seat_x - aside * setup.seat_y,
                towards * setup.seat_y + aside * setup.seat_x,
            )
            out[column] = _full_sum(setup, empty, x, y, NOBODY)


@inlined
def _tabulated(setup: Setup, x: float, y: float) -> float:
    cells_per_mm = EXPOSURE_CELLS / setup.shooting_radius
    row = (x * setup.seat_x + y * setup.seat_y) * cells_per_mm + EXPOSURE_CELLS
    column = abs(y * setup.seat_x - x * setup.seat_y) * cells_per_mm
    i, j = math.floor(row), math.floor(column)
    down, across, lone = row - i, column - j, setup.lone_exposure
    near = lone[i, j] + across * (lone[i, j + 1] - lone[i, j])
    far = lone[i + 1, j] + across * (lone[i + 1, j + 1] - lone[i + 1, j])
    return float(near + down * (far - near))


@compiled
def is_hidden(setup: Setup, table: Table, disc: int, fans: int) -> bool:
    """Whether a resting disc's exposure is under the rules' threshold.

    The table gives the pegs' part. Lines are traced only for what other discs take away, or for a close call.
    With fewer than all `fans`, a call within about 0.03 of the threshold can go either way.
    """
    x, y = table.x[disc], table.y[disc]
    excess = _tabulated(setup, x, y) - setup.hide_exposure
    if excess < -_TABLE_DOUBT:
        return True
    list_obstacles(setup, table, x, y, disc)
    if table.obstacle_count == table.peg_obstacles and excess > _TABLE_DOUBT:
        return False
    look_at(setup, table, x, y)
    lost = clear = 0
    for fan in range(FANS):
        past_pegs, past_all = count_fan(setup, table, fan)
        lost, clear = lost + past_pegs - past_all, clear + past_all
        estimate = excess - lost / ((fan + 1) * ARC_PLACES)
        if abs(estimate) > _TABLE_DOUBT + _FAN_DOUBTS[fan] or fan + 1 == fans < FANS:
            return estimate < 0
    return clear / (FANS * ARC_PLACES) < setup.hide_exposure
