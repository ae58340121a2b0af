"""Collisions. All contacts of one instant are solved together, so that no disc's index matters."""

import math

from crokistats.engine.compiling import compiled, inlined
from crokistats.engine.lanes import as_bits, load, lowest_bit
from crokistats.engine.layout import ALL_PEGS, DISC, MAX_CONTACTS, PEG, Floats, Setup, Table
from crokistats.engine.legs import plan_leg, set_moving, set_velocity
from crokistats.engine.story import log, note_contacts

TOUCHING = 1e-8  # mm; a smaller gap is a touch
LEAST_PARTING = 1.0  # mm/s; without it, discs in a cluster would collide for ever
_CREEPING = 10.0  # mm/s; even on the slickest board such a disc has only 0.5 mm to go


@inlined
def collide(setup: Setup, table: Table, is_jammed: bool) -> None:
    """Resolve every contact that is touching and closing now."""
    _gather(setup, table)
    if table.contact_count == 0:
        return
    if table.contact_count == 1 and not is_jammed:
        _bounce(setup, table)
    else:
        _solve_together(setup, table, is_jammed)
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
        x, y = table.x[disc], table.y[disc]
        pegs = _touching(x, y, setup.peg_x, setup.peg_y, ALL_PEGS, setup.peg_reach)
        while pegs:
            peg = lowest_bit(pegs)
            pegs &= pegs - 1
            _add_if_closing(table, disc, -1 - peg, setup.peg_x[peg] - x, setup.peg_y[peg] - y)
        discs = _touching(x, y, table.rest_x, table.rest_y, table.resting, setup.disc_width)
        for other_mover in range(table.mover_count):
            other = table.movers[other_mover]
            touching = (table.x[other] - x) ** 2 + (table.y[other] - y) ** 2 <= (setup.disc_width + TOUCHING) ** 2
            discs |= int(touching & (other > disc)) << other
        while discs:
            other = lowest_bit(discs)
            discs &= discs - 1
            _add_if_closing(table, disc, other, table.x[other] - x, table.y[other] - y)


@inlined
def _touching(x: float, y: float, xs: Floats, ys: Floats, which: int, reach: float) -> int:
    """Of the fixed points with a bit in `which`, those within reach."""
    near = first = 0
    while which >> first:
        dx, dy = load(xs, first) - x, load(ys, first) - y
        near |= as_bits(dx * dx + dy * dy <= (reach + TOUCHING) ** 2) << first
        first += 8
    return near & which


@inlined
def _add_if_closing(table: Table, one: int, other: int, dx: float, dy: float) -> None:
    _note_velocity(table, one)
    if other >= 0:
        _note_velocity(table, other)
    contact, distance = min(table.contact_count, MAX_CONTACTS - 1), math.sqrt(dx * dx + dy * dy)
    table.first[contact], table.second[contact] = one, other
    table.normal_x[contact], table.normal_y[contact] = dx / distance, dy / distance
    table.impulse[contact] = 0.0
    if _relative_speeds(table, contact)[0] > 0:
        table.contact_count = contact + 1


@inlined
def _note_velocity(table: Table, disc: int) -> None:
    table.velocity_x[disc] = table.speed[disc] * table.heading_x[disc]
    table.velocity_y[disc] = table.speed[disc] * table.heading_y[disc]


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
def _bounce(setup: Setup, table: Table) -> None:
    """A lone contact, as nearly all are: what `_compress`, `_rebound` and `_rub` come to, in one push."""
    on_disc, share = table.second[0] >= 0, _share(table, 0)
    restitution = setup.disc_restitution if on_disc else setup.peg_restitution
    closing, sliding = _relative_speeds(table, 0)
    table.impulse[0] = (1 + restitution) * share * closing
    against_closing = share * (closing + max(restitution * closing, LEAST_PARTING))
    _push(table, 0, against_closing, _grip(setup, table, 0, sliding))


@compiled
def _solve_together(setup: Setup, table: Table, is_jammed: bool) -> None:
    """In a jam, a full bounce ends the ever smaller knocks of dead discs that push each other along."""
    _compress(table)
    _rebound(table, 1.0 if is_jammed else _deadest(setup, table))
    _rub(setup, table)
    if is_jammed:
        _stop_creeping(table)


@inlined
def _compress(table: Table) -> None:
    """Find the least impulses that stop all the closing, by projected Gauss-Seidel."""
    for _ in range(500):
        largest = 0.0
        for contact in range(table.contact_count):
            change = max(_relative_speeds(table, contact)[0] * _share(table, contact), -table.impulse[contact])
            table.impulse[contact] += change
            _push(table, contact, change, 0.0)
            largest = max(largest, abs(change))
        if largest < 1e-12:
            break


@inlined
def _deadest(setup: Setup, table: Table) -> float:
    """Contacts of one instant all take their lowest restitution: with mixed ones, energy could be gained."""
    restitution = 1.0
    for contact in range(table.contact_count):
        on_disc = table.second[contact] >= 0
        restitution = min(restitution, setup.disc_restitution if on_disc else setup.peg_restitution)
    return restitution


@inlined
def _rebound(table: Table, restitution: float) -> None:
    """Give back a share of each impulse, and then whatever more it takes to part."""
    for contact in range(table.contact_count):
        _push(table, contact, restitution * table.impulse[contact], 0.0)
        table.impulse[contact] *= 1 + restitution
    for contact in range(table.contact_count):
        shortfall = min(_relative_speeds(table, contact)[0], 0.0) + LEAST_PARTING
        table.extra[contact] = max(shortfall, 0.0) * _share(table, contact)
    for contact in range(table.contact_count):
        _push(table, contact, table.extra[contact], 0.0)


@inlined
def _grip(setup: Setup, table: Table, contact: int, sliding: float) -> float:
    """Friction between rims. It ends when they roll on each other, which takes a third of the sliding."""
    friction = setup.disc_friction if table.second[contact] >= 0 else setup.peg_friction
    most = abs(sliding) * (_share(table, contact) / 3)
    return math.copysign(min(friction * table.impulse[contact], most), sliding)


@inlined
def _rub(setup: Setup, table: Table) -> None:
    for contact in range(table.contact_count):
        table.extra[contact] = _grip(setup, table, contact, _relative_speeds(table, contact)[1])
    for contact in range(table.contact_count):
        _push(table, contact, 0.0, table.extra[contact])


@inlined
def _stop_creeping(table: Table) -> None:
    """Discs wedged between two pegs cannot part, and would be sent to and fro at `LEAST_PARTING` for ever."""
    for disc in range(table.count):
        if table.velocity_x[disc] ** 2 + table.velocity_y[disc] ** 2 < _CREEPING**2:
            table.velocity_x[disc] = table.velocity_y[disc] = 0.0


@inlined
def _send_off(setup: Setup, table: Table, disc: int, other: int) -> None:
    set_moving(table, disc)
    set_velocity(table, disc, table.velocity_x[disc], table.velocity_y[disc])
    plan_leg(setup, table, disc, False)
    log(table, DISC if other >= 0 else PEG, disc, other)
