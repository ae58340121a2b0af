"""The event loop: go from one event to the next until every disc rests. It takes no time steps."""

import math

from crokistats.engine.compiling import compiled, inlined
from crokistats.engine.contacts import TOUCHING, collide
from crokistats.engine.hole import meet_hole
from crokistats.engine.layout import (
    DITCH,
    DITCHED,
    DROP,
    HOLE,
    MAX_EVENTS,
    NOBODY,
    PEG,
    RESTING,
    STOP,
    SUNK,
    Setup,
    Table,
)
from crokistats.engine.legs import CLOSING, distance_to_circles, plan_leg
from crokistats.engine.story import log

_ARRIVED = 1e-9  # mm left of a leg
_JAMMED = 1_000  # events; a shot that takes more has wedged some discs, or is pushing very dead ones along


@compiled
def run_to_rest(setup: Setup, table: Table) -> None:
    """Play out the moving discs. After `MAX_EVENTS` they are stopped where they are, and the shot is flagged."""
    for event in range(MAX_EVENTS):
        if _slide_alone(setup, table) if table.mover_count == 1 else _slide_together(setup, table):
            collide(setup, table, event >= _JAMMED)
        else:
            _end_legs(setup, table)
            if table.mover_count == 0:
                return
    table.capped = True
    while table.mover_count:
        _come_to_rest(setup, table, 0, STOP)


@inlined
def _way_ahead(setup: Setup, table: Table, disc: int) -> tuple[float, bool]:
    """How far a disc slides if no moving disc meets it, and whether that ends in a contact."""
    length = table.leg_length[disc]
    to_disc = distance_to_circles(table, disc, table.rest_x, table.rest_y, table.resting, setup.disc_width, length)
    if to_disc <= length and table.speed[disc] > 0:
        return to_disc, True
    return length, table.leg_end[disc] == PEG


@inlined
def _slide_alone(setup: Setup, table: Table) -> bool:
    """`_slide_together` for the only moving disc, which can go by distance and so need not wait for the time."""
    disc = table.movers[0]
    length, is_contact = _way_ahead(setup, table, disc)
    if length > 0:
        speed = math.sqrt(max(table.speed[disc] ** 2 - 2 * setup.deceleration * length, 0.0))
        if table.logging:
            table.clock += (table.speed[disc] - speed) / setup.deceleration
        _move(table, disc, length, speed)
    return is_contact


@inlined
def _slide_together(setup: Setup, table: Table) -> bool:
    """Move on to the next event, and say whether it is a contact. A contact wins a tie."""
    to_contact = to_other = math.inf
    for mover in range(table.mover_count):
        disc = table.movers[mover]
        length, is_contact = _way_ahead(setup, table, disc)
        time = _time_to_slide(table.speed[disc], length, setup.deceleration)
        if is_contact:
            to_contact = min(to_contact, time)
        else:
            to_other = min(to_other, time)
    for mover in range(1, table.mover_count):
        for earlier in range(mover):
            horizon = min(to_contact, to_other)
            time = _time_to_meet(setup, table, table.movers[mover], table.movers[earlier], horizon)
            to_contact = min(to_contact, time)
    _advance(setup, table, min(to_contact, to_other))
    return to_contact <= to_other


@inlined
def _time_to_slide(speed: float, length: float, deceleration: float) -> float:
    if length <= 0 or speed <= 0:
        return 0.0
    return 2 * length / (speed + math.sqrt(max(speed * speed - 2 * deceleration * length, 0.0)))


@inlined
def _time_to_meet(setup: Setup, table: Table, one: int, other: int, horizon: float) -> float:
    """When two moving discs touch, if they do by `horizon`; it may answer early, never late.

    Their distance is at least their separation along today's line of centres. That is a quadratic in time,
    and so it is safe to go to its first root and look again.
    """
    ax = -setup.deceleration * (table.heading_x[other] - table.heading_x[one])
    ay = -setup.deceleration * (table.heading_y[other] - table.heading_y[one])
    vx = table.speed[other] * table.heading_x[other] - table.speed[one] * table.heading_x[one]
    vy = table.speed[other] * table.heading_y[other] - table.speed[one] * table.heading_y[one]
    dx, dy = table.x[other] - table.x[one], table.y[other] - table.y[one]
    # Most pairs are parting, and are no nearer at the horizon than now: that needs no root.
    parting = dx * vx + dy * vy
    if parting >= 0 and parting + (dx * ax + dy * ay) * horizon / 2 >= 0:
        return math.inf
    time = 0.0
    for _ in range(50):
        distance = math.sqrt(dx * dx + dy * dy)
        gap = distance - setup.disc_width
        opening, pull = (dx * vx + dy * vy) / distance, -(dx * ax + dy * ay) / distance
        if gap <= TOUCHING / 2 and opening < -CLOSING:
            break
        gap = max(gap, TOUCHING / 100)
        square = opening * opening + 2 * pull * gap
        if square <= 0 or (opening >= 0 and pull <= 0):
            return math.inf
        root = math.sqrt(square)
        step = 2 * gap / (root - opening) if opening < 0 else (opening + root) / pull
        time += step
        if time > horizon:
            return math.inf
        dx, dy = dx + (vx + ax * step / 2) * step, dy + (vy + ay * step / 2) * step
        vx, vy = vx + ax * step, vy + ay * step
    return time


@inlined
def _advance(setup: Setup, table: Table, wait: float) -> None:
    table.clock += wait
    slowing = setup.deceleration * wait
    for mover in range(table.mover_count):
        disc = table.movers[mover]
        _move(table, disc, (table.speed[disc] - slowing / 2) * wait, table.speed[disc] - slowing)


@inlined
def _move(table: Table, disc: int, distance: float, new_speed: float) -> None:
    table.x[disc] += distance * table.heading_x[disc]
    table.y[disc] += distance * table.heading_y[disc]
    table.leg_length[disc] -= distance
    table.speed[disc] = new_speed
    if new_speed <= 0:
        table.speed[disc] = table.leg_length[disc] = 0.0
        if table.leg_end[disc] == PEG:  # it died against the peg
            table.leg_end[disc] = STOP


@inlined
def _end_legs(setup: Setup, table: Table) -> None:
    for mover in range(table.mover_count - 1, -1, -1):
        disc = table.movers[mover]
        end = table.leg_end[disc]
        if table.leg_length[disc] > _ARRIVED or end == PEG:
            continue
        if end == HOLE and not meet_hole(setup, table, disc):
            plan_leg(setup, table, disc, True)
            log(table, HOLE, disc, NOBODY)
        else:
            _come_to_rest(setup, table, mover, DROP if end == HOLE else end)


@inlined
def _come_to_rest(setup: Setup, table: Table, mover: int, event: int) -> None:
    disc = table.movers[mover]
    if table.x[disc] ** 2 + table.y[disc] ** 2 <= setup.flat_radius**2:
        event = DROP
    table.state[disc] = DITCHED if event == DITCH else SUNK if event == DROP else RESTING
    table.resting |= int(table.state[disc] == RESTING) << disc
    table.rest_x[disc], table.rest_y[disc], table.speed[disc] = table.x[disc], table.y[disc], 0.0
    table.mover_count -= 1
    table.movers[mover] = table.movers[table.mover_count]
    log(table, event, disc, NOBODY)
