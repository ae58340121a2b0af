"""Collisions. All contacts of one instant are solved together, so that no disc's index matters."""

import math

from crokistats.engine.compiling import compiled, inlined
from crokistats.engine.layout import DISC, MAX_CONTACTS, MOVING, PEG, PEGS, RESTING, Setup, Table
from crokistats.engine.legs import plan_leg, set_moving, set_velocity
from crokistats.engine.story import log, note_contacts

TOUCHING = 1e-8  # mm; a smaller gap is a touch
LEAST_PARTING = 1.0  # mm/s; without it, discs in a cluster would collide for ever


@compiled
def collide(setup: Setup, table: Table) -> None:
    """Resolve every contact that is touching and closing now."""
    _gather(setup, table)
    if table.contact_count == 0:
        return
    _compress(table)
    _rebound(setup, table)
    _rub(setup, table)
    note_contacts(setup, table)
    for contact in range(table.contact_count):
        one, other = table.first[contact], table.second[contact]
        _send_off(setup, table, one, other)
        if other >= 0:
            _send_off(setup, table, other, one)


@inlined
def _gather(setup: Setup, table: Table) -> None:
    table.contact_count = 0
    for mover in range(table.mover_count):
        disc = table.movers[mover]
        for peg in range(PEGS):
            dx, dy = setup.peg_x[peg] - table.x[disc], setup.peg_y[peg] - table.y[disc]
            if dx * dx + dy * dy <= (setup.peg_reach + TOUCHING) ** 2:
                _add_if_closing(table, disc, -1 - peg, dx, dy)
        for other in range(table.count):
            dx, dy = table.x[other] - table.x[disc], table.y[other] - table.y[disc]
            touching = dx * dx + dy * dy <= (setup.disc_width + TOUCHING) ** 2
            if touching and (table.state[other] == RESTING or (table.state[other] == MOVING and other > disc)):
                _add_if_closing(table, disc, other, dx, dy)


@compiled
def _add_if_closing(table: Table, one: int, other: int, dx: float, dy: float) -> None:
    for disc in (one, other):
        if disc >= 0:
            table.velocity_x[disc] = table.speed[disc] * table.heading_x[disc]
            table.velocity_y[disc] = table.speed[disc] * table.heading_y[disc]
    contact, distance = min(table.contact_count, MAX_CONTACTS - 1), math.sqrt(dx * dx + dy * dy)
    table.first[contact], table.second[contact] = one, other
    table.normal_x[contact], table.normal_y[contact] = dx / distance, dy / distance
    table.impulse[contact] = 0.0
    if _relative_speeds(table, contact)[0] > 0:
        table.contact_count = contact + 1


@inlined
def _relative_speeds(table: Table, contact: int) -> tuple[float, float]:
    """The closing speed and the sliding speed."""
    one, other = table.first[contact], table.second[contact]
    vx, vy = table.velocity_x[one], table.velocity_y[one]
    if other >= 0:
        vx, vy = vx - table.velocity_x[other], vy - table.velocity_y[other]
    normal_x, normal_y = table.normal_x[contact], table.normal_y[contact]
    return vx * normal_x + vy * normal_y, vy * normal_x - vx * normal_y


@inlined
def _share(table: Table, contact: int) -> float:
    """The impulse per unit mass that takes 1 off the closing speed: a peg does not give way."""
    return 0.5 if table.second[contact] >= 0 else 1.0


@inlined
def _push(table: Table, contact: int, against_closing: float, against_sliding: float) -> None:
    normal_x, normal_y = table.normal_x[contact], table.normal_y[contact]
    jx = against_closing * normal_x - against_sliding * normal_y
    jy = against_closing * normal_y + against_sliding * normal_x
    one, other = table.first[contact], table.second[contact]
    table.velocity_x[one] -= jx
    table.velocity_y[one] -= jy
    if other >= 0:
        table.velocity_x[other] += jx
        table.velocity_y[other] += jy


@inlined
def _compress(table: Table) -> None:
    """Find the least impulses that stop all the closing, by projected Gauss-Seidel. One contact takes one pass."""
    for _ in range(1 if table.contact_count == 1 else 500):
        largest = 0.0
        for contact in range(table.contact_count):
            change = max(_relative_speeds(table, contact)[0] * _share(table, contact), -table.impulse[contact])
            table.impulse[contact] += change
            _push(table, contact, change, 0.0)
            largest = max(largest, abs(change))
        if largest < 1e-12:
            break


@inlined
def _rebound(setup: Setup, table: Table) -> None:
    """Give back a share of each impulse, and then whatever more it takes to part.

    Contacts of one instant all take their deadest restitution: with mixed ones, energy could be gained.
    """
    restitution = 1.0
    for contact in range(table.contact_count):
        on_disc = table.second[contact] >= 0
        restitution = min(restitution, setup.disc_restitution if on_disc else setup.peg_restitution)
    for contact in range(table.contact_count):
        _push(table, contact, restitution * table.impulse[contact], 0.0)
        table.impulse[contact] *= 1 + restitution
    for contact in range(table.contact_count):
        shortfall = min(_relative_speeds(table, contact)[0], 0.0) + LEAST_PARTING
        table.extra[contact] = max(shortfall, 0.0) * _share(table, contact)
    for contact in range(table.contact_count):
        _push(table, contact, table.extra[contact], 0.0)


@inlined
def _rub(setup: Setup, table: Table) -> None:
    """Friction between rims. It ends when they roll on each other, which takes a third of the sliding."""
    for contact in range(table.contact_count):
        friction = setup.disc_friction if table.second[contact] >= 0 else setup.peg_friction
        sliding = _relative_speeds(table, contact)[1]
        most = abs(sliding) * _share(table, contact) / 3
        table.extra[contact] = math.copysign(min(friction * table.impulse[contact], most), sliding)
    for contact in range(table.contact_count):
        _push(table, contact, 0.0, table.extra[contact])


@inlined
def _send_off(setup: Setup, table: Table, disc: int, other: int) -> None:
    set_moving(table, disc)
    set_velocity(table, disc, table.velocity_x[disc], table.velocity_y[disc])
    plan_leg(setup, table, disc, False)
    log(table, DISC if other >= 0 else PEG, disc, other)
