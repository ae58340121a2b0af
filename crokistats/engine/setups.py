"""From a `Board` and `Rules` to the record that the kernel reads."""

import functools

import numpy as np

from crokistats.engine.compiling import compile_engine
from crokistats.engine.exposure import tabulate_row
from crokistats.engine.hole import fill_hole_table
from crokistats.engine.layout import ARC_PLACES, Floats, Setup, World, blank
from crokistats.engine.sightlines import arc_order
from crokistats.engine.threads import run_jobs
from crokistats.game import weight
from crokistats.game.board import Board
from crokistats.game.clock import point_at, read_clock
from crokistats.game.rules import Rules

_lone_exposures: dict[tuple[float, ...], Floats] = {}
_TABLES_KEPT = 16


@functools.lru_cache(maxsize=32)
def setup_for(board: Board, rules: Rules, seat: str, with_hides: bool) -> Setup:
    """`seat` is where the next shooter sits. Hides need a table that takes a moment, so it is made on request."""
    compile_engine()
    setup: Setup = blank(Setup)
    for name in (
        "deceleration", "disc_restitution", "peg_restitution", "disc_friction", "peg_friction",
        "surface_radius", "shooting_radius", "flat_radius", "tipping_radius",
    ):  # fmt: skip
        setattr(setup, name, getattr(board, name))
    for name in ("max_place", "no_hiding", "moved_discs_count", "hide_exposure"):
        setattr(setup, name, getattr(rules, name))
    setup.disc_width = 2 * board.disc_radius
    setup.peg_reach = board.disc_radius + board.peg_radius
    setup.peg_x[:], setup.peg_y[:] = np.transpose(board.pegs)
    setup.fifteen_limit, setup.ten_limit, setup.five_limit = board.ring_limits
    setup.centre_limit = board.fifteen_radius + board.line_reach
    setup.hanger_limit = board.hole_radius + board.disc_radius
    setup.open_twenty_speed, setup.gentle_speed = weight.open_twenty_speed(board), weight.gentle_speed(board)
    setup.arrival_speed = weight.arrival_speed(board)
    fill_hole_table(setup, board)

    setup.seat_x, setup.seat_y = point_at(read_clock(seat), 1)
    turns = np.exp(1j * np.radians(np.linspace(-rules.max_place, rules.max_place, ARC_PLACES)))
    arc = board.shooting_radius * complex(setup.seat_x, setup.seat_y) * turns
    setup.arc_x[:], setup.arc_y[:] = arc.real[arc_order()], arc.imag[arc_order()]
    setup.arc_ends[:] = [(end.real, end.imag) for end in (arc[0], arc[-1])]
    if with_hides:
        setup.lone_exposure[:] = _lone_exposure_table(board, rules)
    return setup


def _lone_exposure_table(board: Board, rules: Rules) -> Floats:
    """Boards that differ only in friction or bounce share one."""
    setup = setup_for(board, rules, "12:00", False)
    sizes = (board.shooting_radius, board.fifteen_radius, setup.five_limit, setup.disc_width, setup.peg_reach)
    key = (*sizes, rules.max_place)
    table = _lone_exposures.get(key)
    if table is None:
        rows = table = np.zeros_like(setup.lone_exposure)
        run_jobs(
            lambda row: tabulate_row(setup, blank(World), row, rows[row]),
            range(len(rows)),
            "Finding the hiding places",
        )
        if len(_lone_exposures) >= _TABLES_KEPT:
            _lone_exposures.clear()
        _lone_exposures[key] = table
    return table
