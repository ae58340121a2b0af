"""The ruling of a shot, once every disc rests: valid or foul, what is ditched, and what it scored."""

from crokistats.engine.compiling import compiled, inlined
from crokistats.engine.layout import DITCHED, NOBODY, RESTING, SHOOTER, SUNK, Setup, Table
from crokistats.game import scoring
from crokistats.game.scoring import TWENTY_POINTS

_ring_points = inlined(scoring.ring_points)


@inlined
def points_at(setup: Setup, x: float, y: float) -> int:
    return _ring_points(x, y, setup.fifteen_limit, setup.ten_limit, setup.five_limit)


@compiled
def rule(setup: Setup, table: Table) -> None:
    """Fill in the table's ruling."""
    table.valid = _is_valid(setup, table)
    foul_takes_moved = table.has_theirs or setup.moved_discs_count
    table.my_twenties = table.their_twenties = table.takeouts = table.points = 0
    for disc in range(table.count):
        table.kept[disc] = table.state[disc]
        if not table.moved[disc]:
            continue
        fouled = not table.valid and bool(table.mine[disc]) and (disc == SHOOTER or foul_takes_moved)
        points = 0 if fouled else _points_of(setup, table, disc)
        if points == 0:
            table.kept[disc] = DITCHED
        gain = points - (0 if disc == SHOOTER else points_at(setup, table.home_x[disc], table.home_y[disc]))
        if table.mine[disc]:
            table.points += gain
            table.my_twenties += table.kept[disc] == SUNK
        else:
            table.points -= gain
            table.their_twenties += table.kept[disc] == SUNK
            table.takeouts += table.kept[disc] == DITCHED


@inlined
def _points_of(setup: Setup, table: Table, disc: int) -> int:
    if table.state[disc] == RESTING:
        return points_at(setup, table.x[disc], table.y[disc])
    return TWENTY_POINTS if table.state[disc] == SUNK else 0


@inlined
def _is_valid(setup: Setup, table: Table) -> bool:
    if table.has_theirs:
        return table.hitter != NOBODY
    if not setup.no_hiding:
        return True
    for disc in range(table.count if setup.moved_discs_count else SHOOTER + 1):
        central = table.x[disc] ** 2 + table.y[disc] ** 2 <= setup.centre_limit**2
        if table.moved[disc] and central:  # a sunk disc is central, and a ditched one is not
            return True
    return False
