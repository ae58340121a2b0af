"""What is remembered of a shot as it plays: the facts that the ruling needs, and the log that pictures need."""

import math

from crokistats.engine.compiling import compiled, inlined
from crokistats.engine.layout import LOG_LENGTH, NOBODY, SHOOTER, Setup, Table


@inlined
def begin_story(table: Table) -> None:
    table.capped = table.touched_disc = table.peg_first = table.peg_after = table.lipped_out = False
    table.hitter = table.struck = table.shooter_struck = NOBODY
    table.log_count = 0


@inlined
def note_contacts(setup: Setup, table: Table) -> None:
    """Take in this instant's contacts, while the headings are still those from before them.

    Among contacts of one instant, the shooter's come first, and then the harder.
    """
    fresh_hit, fresh_shooter_hit = table.hitter == NOBODY, table.shooter_struck == NOBODY
    untouched = not table.touched_disc
    hardest = hardest_by_shooter = -1.0
    for contact in range(table.contact_count):
        one, other, impulse = table.first[contact], table.second[contact], table.impulse[contact]
        if other < 0:
            if one == SHOOTER:
                table.peg_first |= untouched
                table.peg_after |= not fresh_shooter_hit
            continue
        if untouched and (one == SHOOTER or other == SHOOTER):
            table.touched_disc = True
            table.touch_x, table.touch_y = table.x[SHOOTER], table.y[SHOOTER]
        if table.mine[one] == table.mine[other]:
            continue
        mine, theirs = (one, other) if table.mine[one] else (other, one)
        if fresh_shooter_hit and mine == SHOOTER and impulse > hardest_by_shooter:
            table.shooter_struck, hardest_by_shooter = theirs, impulse
        if fresh_hit and impulse > hardest:
            table.hitter, table.struck, hardest = mine, theirs, impulse
    if fresh_shooter_hit and table.shooter_struck != NOBODY:
        table.turn_cosine = _shooter_turn(setup, table)
        if fresh_hit:
            table.hitter, table.struck = SHOOTER, table.shooter_struck


@inlined
def _shooter_turn(setup: Setup, table: Table) -> float:
    """As a cosine. A shooter that is already squarely over the hole has come straight to it, and has no turn."""
    if table.x[SHOOTER] ** 2 + table.y[SHOOTER] ** 2 <= setup.flat_radius**2:
        return 1.0
    vx, vy = table.velocity_x[SHOOTER], table.velocity_y[SHOOTER]
    speed = math.sqrt(vx * vx + vy * vy)
    return (vx * table.heading_x[SHOOTER] + vy * table.heading_y[SHOOTER]) / speed if speed > 0 else 1.0


@inlined
def log(table: Table, event: int, disc: int, other: int) -> None:
    """Record a disc's motion just after an event, if anyone will read it."""
    if table.logging:
        _write(table, event, disc, other)


@compiled
def _write(table: Table, event: int, disc: int, other: int) -> None:
    row = table.log_count
    if row == LOG_LENGTH:  # only a cluster that chatters fills the log
        return
    table.log_count += 1
    table.log_who[row, 0], table.log_who[row, 1], table.log_who[row, 2] = event, disc, other
    table.log_motion[row, 0] = table.clock
    table.log_motion[row, 1], table.log_motion[row, 2] = table.x[disc], table.y[disc]
    table.log_motion[row, 3], table.log_motion[row, 4] = table.heading_x[disc], table.heading_y[disc]
    table.log_motion[row, 5] = table.speed[disc]
