"""A disc's exposure: the share of the next shooter's straight aims at it that nothing blocks."""

import math

from crokistats.engine.jit.compiling import INTERPRETED, compiled, entry_point, inlined
from crokistats.engine.jit.vectors import count_bits
from crokistats.engine.layout import (
    AIMS,
    ARC_GROUP,
    ARC_GROUPS,
    ARC_PLACES,
    EXPOSURE_CELLS,
    SETUP,
    WORLD,
    Floats,
    Setup,
    World,
    compiled_type,
)
from crokistats.engine.referee.sightlines import (
    discs_in_view,
    look_at,
    shade_of_discs,
    shade_of_pegs,
)

# `is_hidden` stops as soon as its estimate is further from the threshold than it is likely to be
# wrong. The margin is this for the table of lone discs, and this much more after each group.
_TABLE_MARGIN = 0.004
_GROUP_MARGINS = (0.05, 0.025, 0.02, 0.012, 0.01, 0.006, 1.0)
# This is the margin on the share that the discs block, when only the first group has been traced.
_DISCS_MARGIN = 0.07


@compiled
def _count_group(
    setup: Setup,
    world: World,
    group: int,
    x: float,
    y: float,
    discs: int,
    undecided: tuple[float, float],
) -> tuple[int, int]:
    """Return how many of a group's aims at x, y get past the pegs, and how many past everything.

    `discs` is a mask of those in view. The pegs are traced only if the number of aims that the
    discs block is within the range `undecided`. If not, it returns that number and 0, as if the
    pegs blocked none of them.
    """
    view = look_at(setup, group, x, y)
    by_discs = shade_of_discs(setup, world, view, x, y, discs)
    blocked_by_discs = count_bits(by_discs)
    fewest, most = undecided
    if not fewest <= blocked_by_discs <= most:
        return blocked_by_discs, 0
    by_pegs = shade_of_pegs(setup, view, group, x, y)
    past_pegs = AIMS * ARC_GROUP - count_bits(by_pegs)
    past_all = AIMS * ARC_GROUP - count_bits(by_pegs | by_discs)
    if group == ARC_GROUPS - 1:  # The last group repeats one place, which must count only once.
        return past_pegs // ARC_GROUP, past_all // ARC_GROUP
    return past_pegs, past_all


@compiled
def _traced_exposure(setup: Setup, world: World, x: float, y: float, others: int) -> float:
    """Return the exposure of a disc at x, y among a mask of `others`, by tracing every aim."""
    discs = discs_in_view(setup, world, x, y, others)
    clear = 0
    for group in range(ARC_GROUPS):
        _, past_all = _count_group(setup, world, group, x, y, discs, (0.0, math.inf))
        clear += past_all
    return clear / (AIMS * ARC_PLACES)


@entry_point(SETUP, WORLD, compiled_type(int))
def exposure_of(setup: Setup, world: World, disc: int) -> float:
    """Return the exposure, from 0 to 1, of the disc in a slot, among the discs that stay."""
    others = world.staying & ~(1 << disc)
    return _traced_exposure(setup, world, world.x[disc], world.y[disc], others)


@entry_point(SETUP, WORLD, compiled_type(int), compiled_type(float, 1))
def tabulate_row(setup: Setup, empty: World, row: int, out: Floats) -> None:
    """Fill `out` with one row of `Setup.lone_exposure`, which is the same for every seat.

    `empty` has no discs.
    """
    cell = setup.shooting_radius / EXPOSURE_CELLS
    towards = (row - EXPOSURE_CELLS) * cell
    for column in range(EXPOSURE_CELLS + 1):
        aside = column * cell
        if towards**2 + aside**2 <= (setup.five_limit + 2 * cell) ** 2:
            x = towards * setup.seat_x - aside * setup.seat_y
            y = towards * setup.seat_y + aside * setup.seat_x
            out[column] = _traced_exposure(setup, empty, x, y, 0)


@inlined
def _tabulated(setup: Setup, x: float, y: float) -> float:
    """Return the exposure of a lone disc at x, y, by bilinear interpolation in its table."""
    cells_per_mm = EXPOSURE_CELLS / setup.shooting_radius
    row = (x * setup.seat_x + y * setup.seat_y) * cells_per_mm + EXPOSURE_CELLS
    column = abs(y * setup.seat_x - x * setup.seat_y) * cells_per_mm
    i = math.floor(row)
    j = math.floor(column)
    down = row - i
    across = column - j
    lone = setup.lone_exposure
    near = lone[i, j] + across * (lone[i, j + 1] - lone[i, j])
    far = lone[i + 1, j] + across * (lone[i + 1, j + 1] - lone[i + 1, j])
    return float(near + down * (far - near))


@compiled
def is_hidden(setup: Setup, world: World, disc: int, groups: int) -> bool:
    """Return whether a resting disc's exposure is under the rules' threshold.

    `Setup.lone_exposure` gives the pegs' part. Sightlines are traced, from up to `groups` groups of
    places, only for what other discs take away or for a close call. With fewer than `ARC_GROUPS`, a
    call within about 0.03 of the threshold can go either way.
    """
    x = world.x[disc]
    y = world.y[disc]
    others = world.staying & ~(1 << disc)
    if INTERPRETED:  # The table would take an hour to fill.
        return _traced_exposure(setup, world, x, y, others) < setup.hide_exposure
    excess = _tabulated(setup, x, y) - setup.hide_exposure
    if excess < -_TABLE_MARGIN:
        return True
    if not others and excess > _TABLE_MARGIN:
        return False
    discs = discs_in_view(setup, world, x, y, others)
    if not discs and excess > _TABLE_MARGIN:
        return False

    lost = 0  # the aims so far that only the discs block
    clear = 0  # the aims so far that nothing blocks
    for group in range(ARC_GROUPS):
        aims = (group + 1) * ARC_GROUP * AIMS
        margin = _TABLE_MARGIN + _GROUP_MARGINS[group]
        # Discs that block very few aims leave it exposed whatever the pegs do, and discs that block
        # very many hide it.
        harmless = (excess - margin) * aims - lost - 1
        hiding = math.inf if group else (1 - setup.hide_exposure + _DISCS_MARGIN) * aims
        past_pegs, past_all = _count_group(setup, world, group, x, y, discs, (harmless, hiding))
        lost = lost + past_pegs - past_all
        clear = clear + past_all
        estimate = excess - lost / aims
        is_cut_short = group + 1 == groups and groups < ARC_GROUPS
        if abs(estimate) > margin or is_cut_short:
            return estimate < 0
    return clear / (AIMS * ARC_PLACES) < setup.hide_exposure
