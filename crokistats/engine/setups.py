"""Building the `Setup` record that the kernel reads from a `Board` and `Rules`."""

import functools
import math
from importlib import resources
from typing import NamedTuple

import numpy as np

from crokistats.engine.jit.compiling import INTERPRETED, compile_engine
from crokistats.engine.layout import HOLE_SHAPE, Floats, Setup, World, blank
from crokistats.engine.referee.exposure import tabulate_row
from crokistats.engine.referee.sightlines import fill_arc
from crokistats.engine.threads import run_jobs
from crokistats.game.board import (
    DEFAULT_BOARD,
    GRAVITY,
    Board,
    arrival_speed,
    gentle_speed,
    hanger_radius,
    open_twenty_speed,
)
from crokistats.game.clock import point_at, read_clock
from crokistats.game.rules import Rules

# The fields that a `Setup` takes as they are from the board, and from the rules.
_FROM_THE_BOARD = (
    "deceleration",
    "disc_restitution",
    "peg_restitution",
    "disc_friction",
    "peg_friction",
    "surface_radius",
    "shooting_radius",
    "flat_radius",
    "tipping_radius",
    "hole_forgiveness",
)
_FROM_THE_RULES = ("max_place", "no_hiding", "moved_discs_count", "hide_exposure")

# The tables of a lone disc's exposure, by the sizes that decide them.
_lone_exposures: dict[tuple[float, ...], Floats] = {}
_TABLES_KEPT = 16
_EXPOSURE_JOBS = 8

# A disc with less than so many mm of slide left in it may fail to drop for being too slow.
_CRAWL = 11.5


class _HoleTable(NamedTuple):
    """The columns of hole.csv for one friction, each shaped as `HOLE_SHAPE`."""

    speed: Floats  # m/s
    drops: Floats  # the share of the runs that dropped
    rest_along: Floats  # where the others stopped, in mm from the hole
    rest_across: Floats


@functools.lru_cache(maxsize=32)
def setup_for(board: Board, rules: Rules, seat: str, with_hides: bool) -> Setup:
    """Return the cached `Setup` of a board and rules, with the next shooter in `seat`.

    The engine is compiled first. Judging hides needs a table of exposures that takes a moment to
    make, so that is filled in only `with_hides`.
    """
    compile_engine()
    setup: Setup = blank(Setup)
    for name in _FROM_THE_BOARD:
        setattr(setup, name, getattr(board, name))
    for name in _FROM_THE_RULES:
        setattr(setup, name, getattr(rules, name))
    setup.disc_width = 2 * board.disc_radius
    setup.peg_reach = board.disc_radius + board.peg_radius
    setup.peg_x[:], setup.peg_y[:] = np.transpose(board.pegs)
    setup.rough_peg_x[:] = setup.peg_x
    setup.rough_peg_y[:] = setup.peg_y
    setup.fifteen_limit, setup.ten_limit, setup.five_limit = board.ring_limits
    setup.centre_limit = board.fifteen_radius + board.line_reach
    setup.hanger_limit = hanger_radius(board)
    setup.open_twenty_speed = open_twenty_speed(board)
    setup.gentle_speed = gentle_speed(board)
    setup.arrival_speed = arrival_speed(board)
    fill_hole_table(setup, board)

    setup.seat_x, setup.seat_y = point_at(read_clock(seat), 1)
    fill_arc(setup, board, rules)
    if with_hides and not INTERPRETED:
        setup.lone_exposure[:] = _lone_exposure_table(board, rules)
    return setup


def _lone_exposure_table(board: Board, rules: Rules) -> Floats:
    """Return a lone disc's exposure at each point of a grid.

    Boards that differ only in friction or bounce share it.
    """
    setup = setup_for(board, rules, "12:00", False)
    sizes = (
        board.shooting_radius,
        board.fifteen_radius,
        setup.five_limit,
        setup.disc_width,
        setup.peg_reach,
        rules.max_place,
    )
    table = _lone_exposures.get(sizes)
    if table is None:
        table = _trace_lone_exposures(setup)
        if len(_lone_exposures) >= _TABLES_KEPT:
            _lone_exposures.clear()
        _lone_exposures[sizes] = table
    return table


def _trace_lone_exposures(setup: Setup) -> Floats:
    """Return a new table of a lone disc's exposure, traced on all threads."""
    table = np.zeros_like(setup.lone_exposure)
    empty = blank(World)

    def fill(first: int) -> None:
        for row in range(first, len(table), _EXPOSURE_JOBS):
            tabulate_row(setup, empty, row, table[row])

    run_jobs(fill, range(_EXPOSURE_JOBS), "Finding the hiding places")
    return table


@functools.cache
def _hole_tables() -> dict[float, _HoleTable]:
    """Return the hole's table for each friction that the 3D model was run at."""
    path = resources.files("crokistats.engine.physics").joinpath("hole.csv")
    with path.open(encoding="utf-8") as file:
        rows = np.loadtxt(file, delimiter=",")
    # A row begins with its friction, start and offset. The last two are known from its place.
    frictions = rows[:, 0]
    tables = {}
    for friction in sorted(set(frictions.tolist())):  # `np.unique` would import numpy.ma.
        columns = rows[frictions == friction, 3:].T
        tables[friction] = _HoleTable(*columns.reshape(-1, *HOLE_SHAPE))
        _remove_flukes(tables[friction], friction)
    return tables


def _remove_flukes(table: _HoleTable, friction: float) -> None:
    """Change a table so that, above a crawl, the share that drops never rises with speed.

    Above the speed at which discs begin to come out, some runs rattle in after all. That is the
    luck of the meshes, and nothing that a player could aim for.
    """
    speeds = table.speed[0, 0]
    drops = table.drops
    crawl = math.sqrt(2 * friction * GRAVITY * _CRAWL) / 1000
    for k in np.flatnonzero(speeds > crawl):
        is_fluke = drops[..., k] > drops[..., k - 1]
        # Where every run dropped, no resting place is known, so that of the speed below is taken.
        has_no_rest = is_fluke & (drops[..., k] == 1)
        for rest in (table.rest_along, table.rest_across):
            rest[has_no_rest, k] = rest[has_no_rest, k - 1]
        drops[is_fluke, k] = drops[is_fluke, k - 1]


def fill_hole_table(setup: Setup, board: Board) -> None:
    """Copy into `setup` the hole's table for the friction nearest the board's.

    Lengths are scaled by the size of the hole, and speeds by the square root of that and by the
    hole's forgiveness.
    """
    tables = _hole_tables()
    friction = min(tables, key=lambda friction: abs(math.log(friction / board.friction)))
    table = tables[friction]
    scale = board.tipping_radius / DEFAULT_BOARD.tipping_radius
    distance = np.hypot(table.rest_along, table.rest_across)
    setup.hole_deceleration = friction * GRAVITY * board.hole_forgiveness**2
    setup.hole_top_speed = 1000 * table.speed.max() * math.sqrt(scale) * board.hole_forgiveness
    setup.hole_drops[:] = table.drops
    setup.hole_distance[:] = scale * distance
    setup.hole_along[:] = table.rest_along / np.maximum(distance, 1e-9)
    setup.hole_across[:] = table.rest_across / np.maximum(distance, 1e-9)
