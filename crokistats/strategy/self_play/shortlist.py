"""The shots that self-play considers: a few dozen from the geometry, which the policy then tries out.

The sums here only propose shots, so they may be rough. The kernel alone says what a shot does.
"""

import math
from typing import Annotated

import numpy as np

from crokistats.engine.draws import uniform
from crokistats.engine.jit.compiling import compiled, inlined
from crokistats.engine.kernel import set_down, spread_at
from crokistats.engine.layout import PEGS, SHOOTER, Floats, Hand, Ints, Setup, World

LONGEST = 72
MOST_DRAWS = 96
REMEMBERED = 13
PLACE, AIM, SPEED, TOTAL, SETTLED = range(5)  # the columns of `Shortlist.shots`

# Hits are proposed by the hundred, and each bin keeps its likeliest, so that the list is varied.
_TAKEOUT_BINS, _TOUCH_BINS, _TWENTY_BINS = 30, 6, 6
_BINS = _TAKEOUT_BINS + _TOUCH_BINS + _TWENTY_BINS
_PROPOSALS, _TWENTY_PLACES, _CUTS = 360, 32, 13
# In open-20 weights: the hardest shot proposed, and the range of speeds at which a soft touch arrives.
_HARDEST, _SOFTEST_TOUCH, _FIRMEST_TOUCH = 4.6, 0.29, 0.8
_LANES = (0.0, -41.0, 41.0, -6.0, 6.0)


class Shortlist:
    count: int
    # As the player must mean them. A settled shot is known to be the best of its kind, and is not varied.
    shots: Annotated[Floats, (LONGEST, 5)]
    bins: Annotated[Floats, (_BINS, 4)]  # place, aim, speed in mm/s, and the room for error in units of it
    slips: Annotated[Floats, (MOST_DRAWS, 3)]
    # This turn's outcomes that leave no disc anywhere new, and their worth.
    outcomes: Annotated[Ints, REMEMBERED]
    outcome_worths: Annotated[Floats, REMEMBERED]


@compiled
def propose(setup: Setup, world: World, hand: Hand, shortlist: Shortlist, key: np.uint64) -> None:
    """Fill the shortlist for the table's position."""
    shortlist.count = 0
    shortlist.bins[:, 3] = 0
    theirs = 0
    for disc in range(1, world.count):
        theirs += not world.mine[disc]
    if world.count > 1:
        _bin_hits(setup, world, hand, shortlist, key)
        _bin_twenties(setup, world, hand, shortlist, key)
    surest = 0.0
    for row in range(_BINS):
        place, aim, speed, room = (
            shortlist.bins[row, 0],
            shortlist.bins[row, 1],
            shortlist.bins[row, 2],
            shortlist.bins[row, 3],
        )
        surest = max(surest, room)
        if room > 0:
            _add(setup, world, hand, shortlist, place, aim, speed, False)
            if row < _TAKEOUT_BINS and shortlist.count < 30:
                _add(setup, world, hand, shortlist, place, aim, speed * (1.2 + 0.6 * uniform(key, row, 3, True)), False)
    _add_straight_at_hole(setup, world, hand, shortlist)
    # With nothing to hit, these rest around the 15; with nothing easy to hit, they come off the pegs.
    for shot in range(16 if theirs == 0 or surest < 1.5 else 0):
        place, aim = (2 * uniform(key, shot, 0, True) - 1) * setup.max_place, 44 * uniform(key, shot, 1, True) - 22
        share = uniform(key, shot, 2, True)
        slide = setup.shooting_radius + (1.5 * share - 0.9) * setup.centre_limit
        speed = _weight(setup, 1.3 + 2 * share) if theirs else _speed_to(setup, slide, 0.0)
        _add(setup, world, hand, shortlist, place, aim, speed, False)


@compiled
def _add(
    setup: Setup, world: World, hand: Hand, shortlist: Shortlist, place: float, aim: float, speed: float, settled: bool
) -> None:
    if shortlist.count < LONGEST and set_down(setup, world, place):
        row = shortlist.shots[shortlist.count]
        row[PLACE], row[AIM] = place, aim - hand.aim_bias
        row[SPEED] = min(speed, _weight(setup, _HARDEST)) / 1000 / (1 + hand.speed_bias)
        row[TOTAL], row[SETTLED] = 0.0, settled
        shortlist.count += 1


@inlined
def _add_straight_at_hole(setup: Setup, world: World, hand: Hand, shortlist: Shortlist) -> None:
    """One open 20 if a lane is clear; and with a disc near the hole, a shot from each lane to play off it."""
    weight, has_open = _weight(setup, 1.0), False
    for lane in _LANES:
        place = min(max(lane, -setup.max_place), setup.max_place)
        if set_down(setup, world, place):
            x, y, length = world.home_x[SHOOTER], world.home_y[SHOOTER], setup.shooting_radius
            if _room(setup, world, x, y, -x / length, -y / length, length, SHOOTER) < 0.02:
                _add(setup, world, hand, shortlist, place, 0.0, 1.15 * weight, False)
            elif not has_open:
                _add(setup, world, hand, shortlist, place, 0.0, weight, not world.has_theirs)
                has_open = True


@inlined
def _weight(setup: Setup, weights: float) -> float:
    """The speed in mm/s of so many open-20 weights."""
    return 1000 * weights * setup.open_twenty_speed


@inlined
def _speed_to(setup: Setup, distance: float, arrival: float) -> float:
    return math.sqrt(arrival * arrival + 2 * setup.deceleration * distance)


@compiled
def _room(setup: Setup, world: World, x: float, y: float, dx: float, dy: float, length: float, target: int) -> float:
    """The angle by which a slide clears every peg, and every disc but the target; negative if it is blocked."""
    room = 1.0
    for thing in range(PEGS + world.count - 1):
        disc = thing - PEGS + 1
        if thing < PEGS:
            to_x, to_y, reach = setup.peg_x[thing] - x, setup.peg_y[thing] - y, setup.peg_reach
        elif disc != target:
            to_x, to_y, reach = world.home_x[disc] - x, world.home_y[disc] - y, setup.disc_width
        else:
            continue
        along = min(to_x * dx + to_y * dy, length)
        if along > 0:
            gap = math.sqrt((to_x - along * dx) ** 2 + (to_y - along * dy) ** 2) - reach
            room = min(room, gap / max(along, reach))
    return room


@inlined
def _hit(setup: Setup, world: World, target: int, cut: float) -> tuple[float, float, float, float, float]:
    """The shooter's heading, its slide to the contact, and the target's heading. `cut` is -1 to 1; 0 is full."""
    x, y = world.home_x[target] - world.home_x[SHOOTER], world.home_y[target] - world.home_y[SHOOTER]
    square, aside = x * x + y * y, cut * setup.disc_width
    ahead = math.sqrt(max(square - aside * aside, 1e-9))
    dx, dy = (x * ahead + y * aside) / square, (y * ahead - x * aside) / square
    slide = max(ahead - setup.disc_width * math.sqrt(1 - cut * cut), 1.0)
    return dx, dy, slide, (x - slide * dx) / setup.disc_width, (y - slide * dy) / setup.disc_width


@inlined
def _keep(
    setup: Setup,
    shortlist: Shortlist,
    hand: Hand,
    row: int,
    place: float,
    dx: float,
    dy: float,
    speed: float,
    room: float,
) -> None:
    """`room` is the angle by which the aim may err."""
    room /= math.radians(max(hand.aim_sd, 0.1) * spread_at(hand.aim_growth, speed / 1000, setup.gentle_speed))
    if room > shortlist.bins[row, 3] and speed < _weight(setup, 1.3 * _HARDEST):
        kept = shortlist.bins[row]
        kept[0], kept[1], kept[2], kept[3] = place, math.degrees(math.atan2(dx, dy)) + place, speed, room


@compiled
def _bin_hits(setup: Setup, world: World, hand: Hand, shortlist: Shortlist, key: np.uint64) -> None:
    """Takeouts, by target, part of the line and cut; and soft touches."""
    target = rank = 0
    for proposal in range(_PROPOSALS if world.has_theirs else 0):
        target, rank = target + 1, rank + 1
        while target == world.count or world.mine[target]:
            target, rank = (1, 0) if target == world.count else (target + 1, rank)
        along, across = uniform(key, proposal, 1, True), uniform(key, proposal, 2, True)
        place, cut = min(max((2.1 * along - 1.05), -1.0), 1.0) * setup.max_place, 1.7 * across - 0.85
        if not set_down(setup, world, place):
            continue
        dx, dy, slide, out_x, out_y = _hit(setup, world, target, cut)
        room = _room(setup, world, world.home_x[SHOOTER], world.home_y[SHOOTER], dx, dy, slide, target)
        room = min(room, (1 - abs(cut)) * setup.disc_width / slide)
        if room <= 0:
            continue
        arrival = _SOFTEST_TOUCH + (_FIRMEST_TOUCH - _SOFTEST_TOUCH) * uniform(key, proposal, 0, True)
        touch = _speed_to(setup, slide, _weight(setup, arrival))
        _keep(setup, shortlist, hand, _TAKEOUT_BINS + proposal // 7 % _TOUCH_BINS, place, dx, dy, touch, room)

        x, y, square_on = world.home_x[target], world.home_y[target], math.sqrt(1 - cut * cut)
        ahead = x * out_x + y * out_y
        to_line = math.sqrt(max(ahead * ahead + setup.five_limit**2 - x * x - y * y, 0.0)) - ahead
        passed_on = (1 + setup.disc_restitution) / 2 * square_on
        speed = _speed_to(setup, slide, _speed_to(setup, to_line, 0.0) / passed_on) * (1.05 + 2 * hand.speed_sd)
        # A small error of aim turns the struck disc far more; and one that clips a peg often goes off anyway.
        exit_room = (
            (_room(setup, world, x, y, out_x, out_y, to_line, target) + 0.08) * setup.disc_width * square_on / slide
        )
        row = (15 * rank + 5 * int(3 * along) + int(5 * across)) % _TAKEOUT_BINS
        _keep(setup, shortlist, hand, row, place, dx, dy, speed, min(room, 1.5 * exit_room))


@compiled
def _bin_twenties(setup: Setup, world: World, hand: Hand, shortlist: Shortlist, key: np.uint64) -> None:
    """The cuts that send the shooter off any disc to the hole, or with none of theirs, a disc of mine."""
    shift = uniform(key, 0, 0, False)
    for step in range(_TWENTY_PLACES):
        place = min(max(2.08 * (step + shift) / _TWENTY_PLACES - 1.04, -1.0), 1.0) * setup.max_place
        if not set_down(setup, world, place):
            continue
        row = _TAKEOUT_BINS + _TOUCH_BINS + step * _TWENTY_BINS // _TWENTY_PLACES
        for target in range(1, world.count):
            bump = bool(world.mine[target])
            if bump and world.has_theirs:
                continue
            last_cut = last_miss = math.nan
            for look in range(_CUTS):
                cut = 1.9 * look / (_CUTS - 1) - 0.95
                x, y, vx, vy = _runner(setup, world, target, cut, bump)
                miss = x * vy - y * vx if x * vx + y * vy < 0 else math.nan
                if miss * last_miss <= 0 and miss != last_miss:
                    best = last_cut + (cut - last_cut) * last_miss / (last_miss - miss)
                    _keep_twenty(setup, world, hand, shortlist, row, place, target, best)
                last_cut, last_miss = cut, miss


@inlined
def _runner(setup: Setup, world: World, target: int, cut: float, bump: bool) -> tuple[float, float, float, float]:
    """Where the disc that is meant for the hole leaves the contact, and its velocity for each unit of the shooter's."""
    dx, dy, slide, out_x, out_y = _hit(setup, world, target, cut)
    push = (1 + setup.disc_restitution) / 2 * (dx * out_x + dy * out_y)
    sliding = dy * out_x - dx * out_y
    rub = math.copysign(min(setup.disc_friction * push, abs(sliding) / 6), sliding)
    vx, vy = push * out_x - rub * out_y, push * out_y + rub * out_x
    if bump:
        return world.home_x[target], world.home_y[target], vx, vy
    return world.home_x[SHOOTER] + slide * dx, world.home_y[SHOOTER] + slide * dy, dx - vx, dy - vy


@compiled
def _keep_twenty(
    setup: Setup, world: World, hand: Hand, shortlist: Shortlist, row: int, place: float, target: int, cut: float
) -> None:
    dx, dy, slide, _, _ = _hit(setup, world, target, cut)
    x, y, vx, vy = _runner(setup, world, target, cut, bool(world.mine[target]))
    to_hole, share = max(math.sqrt(x * x + y * y), 1e-9), max(math.sqrt(vx * vx + vy * vy), 1e-9)
    if _room(setup, world, x, y, -x / to_hole, -y / to_hole, to_hole, target) > 0:
        room = _room(setup, world, world.home_x[SHOOTER], world.home_y[SHOOTER], dx, dy, slide, target)
        window = 0.7 * setup.tipping_radius / max(to_hole, setup.tipping_radius) * setup.disc_width / slide
        speed = _speed_to(setup, slide, _speed_to(setup, to_hole, 0.5 * setup.arrival_speed) / share)
        _keep(setup, shortlist, hand, row, place, dx, dy, speed, min(room, window * math.sqrt(1 - cut * cut)))
