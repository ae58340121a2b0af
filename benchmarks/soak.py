"""A soak run: every event of 10^8 hard shots is checked. An argument gives another count.

A whole run writes its figures into docs/accuracy.md. Exits 1 on a fault.

Discs part at no less than 1 mm/s, so a contact may gain that much energy without a fault.
"""

import faulthandler
import math
import sys
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from numba.extending import register_jitable

import crokistats as cs
from benchmarks import manual
from benchmarks.soak_cases import random_board, random_position, random_shots
from crokistats.engine import layout
from crokistats.engine.kernel import play_batch
from crokistats.engine.layout import Floats, Hand, Ints, Setup, World
from crokistats.engine.physics.contacts import LEAST_PARTING
from crokistats.engine.scene import NO_ERROR, PAIRED, Scene, hand_of
from crokistats.engine.threads import run_jobs
from crokistats.game.primitives import SLACK
from crokistats.game.setting import Setting

SHOTS = 10**8
POSITIONS_A_BOARD = 25
SHOTS_A_POSITION = 4000
HANG = 120  # seconds in which no board is finished

# The figures of a run. The first seven are counts, and the others are the worst of a measure.
FIGURES = range(10)
PLAYED, NANS, OVERLAPS, GAINS, CAPPED, OUTRAN_LOG, EVENTS = FIGURES[:7]
DEEPEST, MOST_GAINED, MOST_EVENTS = FIGURES[7:]
# The columns of `last`, which has each disc's last event. Its x is NaN once it has left the board.
_X, _Y, _HEADING_X, _HEADING_Y, _SPEED, _SINCE = range(6)


@register_jitable  # type: ignore[untyped-decorator]
def _at(setup: Setup, last: Floats, disc: int, time: float) -> tuple[float, float, float]:
    """Return a disc's centre and speed at a time, from its last event alone."""
    elapsed = min(time - last[disc, _SINCE], last[disc, _SPEED] / setup.deceleration)
    speed = last[disc, _SPEED] - setup.deceleration * elapsed
    slid = (last[disc, _SPEED] + speed) / 2 * elapsed
    return (
        last[disc, _X] + slid * last[disc, _HEADING_X],
        last[disc, _Y] + slid * last[disc, _HEADING_Y],
        speed,
    )


@register_jitable  # type: ignore[untyped-decorator]
def _overlap(setup: Setup, world: World, last: Floats, disc: int, time: float) -> float:
    """Return how deep a disc is in another or in a peg, in mm."""
    x = last[disc, _X]
    y = last[disc, _Y]
    to_peg = math.inf
    to_disc = math.inf
    for peg in range(layout.PEGS):
        to_peg = min(to_peg, (setup.peg_x[peg] - x) ** 2 + (setup.peg_y[peg] - y) ** 2)
    for other in range(world.count):
        other_x = last[other, _X]
        other_y = last[other, _Y]
        if last[other, _SPEED]:
            other_x, other_y, _ = _at(setup, last, other, time)
        if other != disc and not math.isnan(other_x):
            to_disc = min(to_disc, (other_x - x) ** 2 + (other_y - y) ** 2)
    return max(setup.peg_reach - math.sqrt(to_peg), setup.disc_width - math.sqrt(to_disc))


@register_jitable  # type: ignore[untyped-decorator]
def audit(setup: Setup, world: World, last: Floats, figures: Floats) -> None:
    """Go through the log of the shot just played.

    Energy is taken as the sum of the squared speeds.
    """
    last[:] = 0
    for disc in range(world.count):
        last[disc, _X] = world.home_x[disc]
        last[disc, _Y] = world.home_y[disc]
    total = deepest = most_gained = gained = energy = 0.0
    changes = 0
    for row in range(world.log_count):
        kind = world.log_who[row, 0]
        disc = world.log_who[row, 1]
        time = world.log_motion[row, 0]
        speed = world.log_motion[row, 5]
        if kind != layout.SHOT:
            before = _at(setup, last, disc, time)[2]
            gained = gained + speed**2 - before**2
            energy = energy + before**2
            changes = changes + 1
        for column in range(_SINCE):
            last[disc, column] = world.log_motion[row, 1 + column]
            total += last[disc, column]
        last[disc, _SINCE] = time
        deepest = max(deepest, _overlap(setup, world, last, disc, time))
        if kind in (layout.DITCH, layout.DROP):
            last[disc, _X] = math.nan
        # Energy is compared over all the events of an instant, which a full log may cut short.
        if row + 1 == world.log_count:
            is_instant_over = row + 1 < layout.LOG_LENGTH
        else:
            is_instant_over = world.log_motion[row + 1, 0] != time
        if changes and is_instant_over:
            most_gained = max(most_gained, (gained - 1e-9 * energy) / changes)
            gained = 0.0
            energy = 0.0
            changes = 0
    # The end is checked by itself, in case the log was full.
    for disc in range(world.count):
        last[disc, _X] = world.x[disc] if world.resting >> disc & 1 else math.nan
        last[disc, _Y] = world.y[disc]
        last[disc, _SPEED] = 0
        total += world.x[disc] + world.y[disc] + world.clock
    for disc in range(world.count):
        if (world.moved & world.resting) >> disc & 1:
            deepest = max(deepest, _overlap(setup, world, last, disc, world.clock))
    figures[PLAYED] += 1
    figures[NANS] += not math.isfinite(total)
    figures[OVERLAPS] += deepest > SLACK
    figures[GAINS] += most_gained > LEAST_PARTING**2
    figures[CAPPED] += world.capped
    figures[OUTRAN_LOG] += world.log_count == layout.LOG_LENGTH
    figures[EVENTS] += world.log_count
    figures[DEEPEST] = max(figures[DEEPEST], deepest)
    figures[MOST_GAINED] = max(figures[MOST_GAINED], most_gained)
    figures[MOST_EVENTS] = max(figures[MOST_EVENTS], world.log_count)


def play_and_audit(
    setup: Setup,
    world: World,
    hand: Hand,
    shots: Floats,
    no_error: Floats,
    order: Ints,
    out: Any,
    last: Floats,
    figures: Floats,
) -> None:
    """Play and audit each shot.

    This runs as plain Python too, which for a few shots is quicker than compiling it.
    """
    bits, points, details = out
    groups = layout.ARC_GROUPS
    for row in range(len(shots)):
        shot = shots[row : row + 1]
        play_batch(setup, world, hand, shot, no_error, order, groups, bits, points, details)
        audit(setup, world, last, figures)


def soak_board(
    seed: int, positions: int, shots_each: int, player: Callable[..., None] = play_and_audit
) -> Floats:
    """Return the `FIGURES` of one random board."""
    random = np.random.default_rng(seed)
    figures = np.zeros(len(FIGURES))
    last = np.zeros((layout.SLOTS, 6))
    board = random_board(random)
    out = (np.empty(1, np.int32), np.empty(1, np.int64), np.empty((0, 1)))
    for _ in range(positions):
        shots = np.empty((0, 3))
        while len(shots) < shots_each:  # Try again if discs block too much of the line.
            scene = Scene(random_position(random, board), Setting(board))
            shots = random_shots(random, scene.position, board, shots_each + shots_each // 2)
            starts = -1j * board.shooting_radius * np.exp(1j * np.radians(shots[:, :1]))
            near = [
                complex(*disc) for disc in scene.position.discs if disc[1] < -board.fifteen_radius
            ]
            shots = shots[(np.abs(starts - np.array(near)) >= 2 * board.disc_radius).all(axis=1)]
        scene.world.logging = True
        player(
            scene.setup,
            scene.world,
            hand_of(),
            shots[:shots_each],
            NO_ERROR,
            PAIRED,
            out,
            last,
            figures,
        )
    return figures


def main(shots: int) -> bool:
    cs.play("open", cs.Shot(0, 0, 1))
    player = numba.njit(nogil=True)(play_and_audit)

    def job(seed: int) -> Floats:
        faulthandler.dump_traceback_later(HANG, exit=True)
        figures = soak_board(seed, POSITIONS_A_BOARD, SHOTS_A_POSITION, player)
        if figures[NANS:OUTRAN_LOG].any():
            print(
                f"Board {seed}: NaNs, overlaps, gains and capped shots {figures[NANS:OUTRAN_LOG]}",
                flush=True,
            )
        return figures

    boards = np.array(run_jobs(job, range(math.ceil(shots / POSITIONS_A_BOARD / SHOTS_A_POSITION))))
    faulthandler.cancel_dump_traceback_later()
    sums = boards.sum(axis=0)
    worst = boards.max(axis=0)
    rows = {
        "Shots": (
            f"{sums[PLAYED]:,.0f}, in {len(boards) * POSITIONS_A_BOARD:,} positions on"
            f" {len(boards):,} boards"
        ),
        "Events checked": f"{sums[EVENTS]:,.0f}",
        "Shots with a NaN": f"{sums[NANS]:,.0f}",
        "Shots with an overlap": f"{sums[OVERLAPS]:,.0f}; the deepest was {worst[DEEPEST]:.6f} mm",
        "Shots that gain energy": (
            f"{sums[GAINS]:,.0f}; the most was that of {worst[MOST_GAINED] ** 0.5:.2f} mm/s"
        ),
        "Capped shots": f"{sums[CAPPED]:,.0f}",
        f"Shots of over {layout.LOG_LENGTH:,} events, checked so far and at rest": (
            f"{sums[OUTRAN_LOG]:,.0f}"
        ),
    }
    print(manual.table(["", "Found"], rows.items()))
    if shots >= SHOTS:
        manual.summarise(
            "soak",
            f"Of {sums[PLAYED]:,.0f} shots on {len(boards):,} boards, {sums[NANS]:,.0f} had a NaN,"
            f" {sums[OVERLAPS]:,.0f} had an overlap, {sums[GAINS]:,.0f} gained energy and"
            f" {sums[CAPPED]:,.0f} failed to settle.",
        )
    return bool(not sums[NANS:CAPPED].any() and sums[CAPPED] < 1e-6 * sums[PLAYED])


if __name__ == "__main__":
    sys.exit(int(not main(int(float(sys.argv[1])) if sys.argv[1:] else SHOTS)))
