"""The shots that self-play considers: a few dozen from the geometry, for the policy to try."""

import math

import numpy as np

from crokistats.engine.draws import uniform
from crokistats.engine.jit.compiling import compiled, inlined
from crokistats.engine.kernel import AIM, PLACE, SPEED, set_down
from crokistats.engine.layout import SHOOTER, Floats, Hand, Setup, World
from crokistats.strategy.self_play.geometry import (
    Hit,
    after_contact,
    hit_on,
    room_for_hit,
    room_for_slide,
    speed_of_weight,
    speed_to,
)
from crokistats.strategy.self_play.goals import STOPS_WITHIN, Goals
from crokistats.strategy.self_play.shortlist import (
    BINS,
    CUT_PARTS,
    LINE_PARTS,
    ROOM,
    TAKEOUT_BINS,
    TOUCH_BINS,
    TWENTY_BINS,
    Shortlist,
    add_shot,
    offer_hit,
)

# Hits on the opposing discs are drawn so many times, and so many in a row share a bin of touches.
_HITS = 360
_TOUCH_RUN = 7
# A 20 off a disc is looked for from so many places, at so many cuts from each.
_TWENTY_PLACES = 32
_TWENTY_CUTS = 13

# Places are drawn over a little more than the quadrant and then cut to it, so that its very ends
# are tried.
_HIT_OVERREACH = 1.05
_TWENTY_OVERREACH = 1.04
_LANES = (0.0, -41.0, 41.0, -6.0, 6.0)  # degrees: the places from which the hole can be seen

# Cuts run from -1 to 1 across the target's face. Thinner ones than these are too unsure to propose.
_THINNEST_HIT = 0.85
_THINNEST_TWENTY = 0.95

# A soft touch arrives at its target with between these open-20 weights.
_SOFTEST_TOUCH = 0.29
_FIRMEST_TOUCH = 0.8
# A shot at the hole that meets a disc on the way has this weight.
_PLAYING_OFF = 1.15

# A takeout is given this many times the least speed that ditches the disc, and so many of the
# player's errors of speed more.
_SPARE_WEIGHT = 1.05
_SPARE_ERRORS = 2.0
# While the list is shorter than `_FIRMER_UNTIL`, each takeout is listed again, to roll or to peel.
# It is then faster by a factor from `_FIRMER` to `_FIRMER + _FIRMER_SPAN`.
_FIRMER = 1.2
_FIRMER_SPAN = 0.6
_FIRMER_UNTIL = 30

# A lane with less room than so many radians is taken as blocked.
_CLEAR_LANE = 0.02
# A struck disc that clips a peg often goes off anyway, so its way out is given so many radians more
# room than it has, and is then multiplied by this.
_EXIT_SLACK = 0.08
_EXIT_LENIENCE = 1.5
# A hit with less room than so many of the player's errors of aim is not easy.
_EASY_ROOM = 1.5

# When nothing is easy to hit, so many random shots are added, with aims of up to so many degrees.
_WILD_SHOTS = 16
_WILD_AIM = 22.0
# If the opponent has discs, those shots come off the pegs, with weights from this over this span.
_SOFTEST_BANK = 1.3
_BANK_SPAN = 2.0
# If not, they stop from so many radii of the 15 short of the hole, over a span of so many.
_LAY_SHORT = 0.9
_LAY_SPAN = 1.5

# A goal that is no takeout or 20 adds a slide to each point that it names from so many places, and
# then so many random shots, with aims of up to so many degrees and between these open-20 weights.
_SLIDE_PLACES = 9
_ANY_SHOTS = 32
_ANY_AIM = 35.0
_SOFTEST = 0.3
_HARDEST = 2.5

# A player who wants only a valid shot stops this share of the 15's radius short of the hole on an
# open board, or else plays a touch at this share of its speed. Both were chosen so that such play
# makes as few 20s as real juniors do.
_PLAIN_LAY = 0.8
_TIMID = 0.85

# A disc is expected to drop if it comes within this share of the tipping radius of the centre, and
# it should arrive at this share of an open 20's speed.
_HOLE_SHARE = 0.7
_DROPPING_SPEED = 0.5


@compiled
def propose(setup: Setup, world: World, hand: Hand, shortlist: Shortlist, key: np.uint64) -> None:
    """Fill the shortlist with takeouts, touches, 20s and, if need be, some random shots."""
    shortlist.count = 0
    shortlist.bins[:, ROOM] = 0
    if world.has_theirs:
        _bin_hits(setup, world, hand, shortlist, key)
    if world.count > 1:
        _bin_twenties(setup, world, hand, shortlist, key)
    most_room = _add_from_bins(setup, world, hand, shortlist, key)
    _add_straight_at_hole(setup, world, hand, shortlist)
    if not world.has_theirs or most_room < _EASY_ROOM:
        _add_wild_shots(setup, world, hand, shortlist, key)


@compiled
def propose_more(
    setup: Setup, world: World, hand: Hand, goals: Goals, shortlist: Shortlist, key: np.uint64
) -> None:
    """Add slides to the points that some goals name, and random shots of any kind."""
    for node in range(goals.node_count):
        if goals.kinds[node] != STOPS_WITHIN:
            continue
        for step in range(_SLIDE_PLACES):
            place = _place_at(setup, 2 * step / (_SLIDE_PLACES - 1) - 1)
            set_down(setup, world, place)
            x = goals.figures[node, 0] - world.home_x[SHOOTER]
            y = goals.figures[node, 1] - world.home_y[SHOOTER]
            aim = math.degrees(math.atan2(x, y)) + place
            speed = speed_to(setup, math.sqrt(x * x + y * y), 0.0)
            add_shot(setup, world, hand, shortlist, (place, aim, speed), is_settled=False)
    for draw in range(_ANY_SHOTS):
        place = _place_at(setup, 2 * uniform(key, draw, PLACE, quasi=True) - 1)
        aim = _ANY_AIM * (2 * uniform(key, draw, AIM, quasi=True) - 1)
        share = uniform(key, draw, SPEED, quasi=True)
        speed = speed_of_weight(setup, _SOFTEST * math.exp(share * math.log(_HARDEST / _SOFTEST)))
        add_shot(setup, world, hand, shortlist, (place, aim, speed), is_settled=False)


@compiled
def keep_plainest(setup: Setup, world: World, hand: Hand, shortlist: Shortlist) -> bool:
    """Cut a proposed shortlist to a shot that asks only to be valid, and return whether one is.

    That is the surest soft touch of an opposing disc or, if they have none, a slide to the near
    side of the 15.
    """
    if world.has_theirs:
        surest = TAKEOUT_BINS
        for row in range(TAKEOUT_BINS, TAKEOUT_BINS + TOUCH_BINS):
            if shortlist.bins[row, ROOM] > shortlist.bins[surest, ROOM]:
                surest = row
        touch = shortlist.bins[surest]
        if touch[ROOM] <= 0:
            return False
        shot = touch[PLACE], touch[AIM], _TIMID * touch[SPEED]
    else:
        if not set_down(setup, world, 0.0):
            return False
        slide = setup.shooting_radius - _PLAIN_LAY * setup.fifteen_limit
        shot = 0.0, 0.0, speed_to(setup, slide, 0.0)
    shortlist.count = 0
    add_shot(setup, world, hand, shortlist, shot, is_settled=True)
    return True


@inlined
def _add_from_bins(
    setup: Setup, world: World, hand: Hand, shortlist: Shortlist, key: np.uint64
) -> float:
    """Add the shot of each bin that has one, and return the most room that any of them has."""
    most_room = 0.0
    for row in range(BINS):
        kept = shortlist.bins[row]
        if kept[ROOM] <= 0:
            continue
        most_room = max(most_room, kept[ROOM])
        shot = kept[PLACE], kept[AIM], kept[SPEED]
        add_shot(setup, world, hand, shortlist, shot, is_settled=False)
        if row < TAKEOUT_BINS and shortlist.count < _FIRMER_UNTIL:
            factor = _FIRMER + _FIRMER_SPAN * uniform(key, row, 3, quasi=True)
            firmer = kept[PLACE], kept[AIM], kept[SPEED] * factor
            add_shot(setup, world, hand, shortlist, firmer, is_settled=False)
    return most_room


@inlined
def _add_straight_at_hole(setup: Setup, world: World, hand: Hand, shortlist: Shortlist) -> None:
    """Add an open 20 from the first clear lane, and a firmer shot from each blocked one.

    The firmer shots play off whatever is in the way, such as a disc near the hole.
    """
    speed = speed_of_weight(setup, 1.0)
    length = setup.shooting_radius
    has_open_twenty = False
    for lane in _LANES:
        place = min(max(lane, -setup.max_place), setup.max_place)
        if not set_down(setup, world, place):
            continue
        x = world.home_x[SHOOTER]
        y = world.home_y[SHOOTER]
        room = room_for_slide(setup, world, x, y, -x / length, -y / length, length, SHOOTER)
        if room < _CLEAR_LANE:
            shot = place, 0.0, _PLAYING_OFF * speed
            add_shot(setup, world, hand, shortlist, shot, is_settled=False)
        elif not has_open_twenty:
            shot = place, 0.0, speed
            add_shot(setup, world, hand, shortlist, shot, is_settled=not world.has_theirs)
            has_open_twenty = True


@inlined
def _add_wild_shots(
    setup: Setup, world: World, hand: Hand, shortlist: Shortlist, key: np.uint64
) -> None:
    """Add random shots, which come off the pegs or, with nothing to hit, rest around the 15."""
    for draw in range(_WILD_SHOTS):
        place = (2 * uniform(key, draw, PLACE, quasi=True) - 1) * setup.max_place
        aim = 2 * _WILD_AIM * uniform(key, draw, AIM, quasi=True) - _WILD_AIM
        share = uniform(key, draw, SPEED, quasi=True)
        if world.has_theirs:
            speed = speed_of_weight(setup, _SOFTEST_BANK + _BANK_SPAN * share)
        else:
            slide = setup.shooting_radius + (_LAY_SPAN * share - _LAY_SHORT) * setup.centre_limit
            speed = speed_to(setup, slide, 0.0)
        add_shot(setup, world, hand, shortlist, (place, aim, speed), is_settled=False)


@compiled
def _bin_hits(setup: Setup, world: World, hand: Hand, shortlist: Shortlist, key: np.uint64) -> None:
    """Draw hits on the opposing discs, and keep the most forgiving of each bin.

    Each hit is offered twice: as a soft touch, and as a takeout.
    """
    target = rank = 0
    for draw in range(_HITS):
        target, rank = _next_target(world, target, rank)
        along_line = uniform(key, draw, 1, quasi=True)
        across_face = uniform(key, draw, 2, quasi=True)
        place = _place_at(setup, 2 * _HIT_OVERREACH * along_line - _HIT_OVERREACH)
        cut = 2 * _THINNEST_HIT * across_face - _THINNEST_HIT
        if not set_down(setup, world, place):
            continue
        hit = hit_on(setup, world, target, cut)
        room_on_face = (1 - abs(cut)) * setup.disc_width / hit.slide
        room = min(room_for_hit(setup, world, hit, target), room_on_face)
        if room <= 0:
            continue

        firmness = uniform(key, draw, 0, quasi=True)
        arrival = _SOFTEST_TOUCH + (_FIRMEST_TOUCH - _SOFTEST_TOUCH) * firmness
        speed = speed_to(setup, hit.slide, speed_of_weight(setup, arrival))
        touch_bin = TAKEOUT_BINS + draw // _TOUCH_RUN % TOUCH_BINS
        offer_hit(setup, hand, shortlist.bins[touch_bin], place, hit, speed, room)

        speed, exit_room = _takeout(setup, world, hand, target, hit, cut)
        room = min(room, _EXIT_LENIENCE * exit_room)
        line_part = LINE_PARTS * rank + int(LINE_PARTS * along_line)
        takeout_bin = (CUT_PARTS * line_part + int(CUT_PARTS * across_face)) % TAKEOUT_BINS
        offer_hit(setup, hand, shortlist.bins[takeout_bin], place, hit, speed, room)


@inlined
def _next_target(world: World, target: int, rank: int) -> tuple[int, int]:
    """Return the slot of the opposing disc that comes after `target`, going round, and its rank.

    The rank counts the targets since the search last went round, so that they get different bins.
    """
    target += 1
    rank += 1
    while target == world.count or world.mine[target]:
        if target == world.count:
            target = 1
            rank = 0
        else:
            target += 1
    return target, rank


@inlined
def _place_at(setup: Setup, share: float) -> float:
    """Return the place in degrees at a share, which is held to -1 to 1, of the quadrant's half."""
    return min(max(share, -1.0), 1.0) * setup.max_place


@inlined
def _takeout(
    setup: Setup, world: World, hand: Hand, target: int, hit: Hit, cut: float
) -> tuple[float, float]:
    """Return the speed in mm/s with which a hit ditches its target, and the room for its way out.

    That room is the angle in radians by which the shooter's aim may err.
    """
    x = world.home_x[target]
    y = world.home_y[target]
    ahead = x * hit.out_x + y * hit.out_y
    to_line = math.sqrt(max(ahead * ahead + setup.five_limit**2 - x * x - y * y, 0.0)) - ahead

    square_on = math.sqrt(1 - cut * cut)
    share_passed_on = (1 + setup.disc_restitution) / 2 * square_on
    speed = speed_to(setup, hit.slide, speed_to(setup, to_line, 0.0) / share_passed_on)
    speed *= _SPARE_WEIGHT + _SPARE_ERRORS * hand.speed_sd

    room = room_for_slide(setup, world, x, y, hit.out_x, hit.out_y, to_line, target) + _EXIT_SLACK
    # An error of aim turns the struck disc far more than it turns the shooter.
    return speed, room * setup.disc_width * square_on / hit.slide


@compiled
def _bin_twenties(
    setup: Setup, world: World, hand: Hand, shortlist: Shortlist, key: np.uint64
) -> None:
    """Look for 20s that come off a contact, and keep the most forgiving of each bin.

    The shooter glances off an opposing disc to the hole or, if there is none, bumps a disc of mine
    in. The cut is interpolated where the path changes from one side of the hole to the other.
    """
    shift = uniform(key, 0, 0, quasi=False)
    for step in range(_TWENTY_PLACES):
        share = 2 * _TWENTY_OVERREACH * (step + shift) / _TWENTY_PLACES - _TWENTY_OVERREACH
        place = _place_at(setup, share)
        if not set_down(setup, world, place):
            continue
        kept = shortlist.bins[TAKEOUT_BINS + TOUCH_BINS + step * TWENTY_BINS // _TWENTY_PLACES]
        for target in range(1, world.count):
            if world.mine[target] and world.has_theirs:
                continue
            last_cut = last_miss = math.nan
            for index in range(_TWENTY_CUTS):
                cut = 2 * _THINNEST_TWENTY * index / (_TWENTY_CUTS - 1) - _THINNEST_TWENTY
                miss = _miss(setup, world, target, cut)
                if miss * last_miss <= 0 and miss != last_miss:
                    best = last_cut + (cut - last_cut) * last_miss / (last_miss - miss)
                    _offer_twenty(setup, world, hand, kept, place, target, best)
                last_cut = cut
                last_miss = miss


@inlined
def _miss(setup: Setup, world: World, target: int, cut: float) -> float:
    """Return a signed measure of how far a hit sends its disc wide of the hole.

    It is NaN if the disc is sent away from the hole.
    """
    x, y, vx, vy = after_contact(setup, world, target, hit_on(setup, world, target, cut))
    is_approaching = x * vx + y * vy < 0
    return x * vy - y * vx if is_approaching else math.nan


@compiled
def _offer_twenty(
    setup: Setup, world: World, hand: Hand, kept: Floats, place: float, target: int, cut: float
) -> None:
    """Offer a bin the 20 that this cut on `target` gives, if the way to the hole is clear."""
    hit = hit_on(setup, world, target, cut)
    x, y, vx, vy = after_contact(setup, world, target, hit)
    to_hole = max(math.sqrt(x * x + y * y), 1e-9)
    if room_for_slide(setup, world, x, y, -x / to_hole, -y / to_hole, to_hole, target) > 0:
        share_of_speed = max(math.sqrt(vx * vx + vy * vy), 1e-9)
        leaving = speed_to(setup, to_hole, _DROPPING_SPEED * setup.arrival_speed)
        speed = speed_to(setup, hit.slide, leaving / share_of_speed)

        # The angle that the hole takes up is turned into the error of aim that would use it up.
        hole_angle = _HOLE_SHARE * setup.tipping_radius / max(to_hole, setup.tipping_radius)
        room_at_hole = hole_angle * setup.disc_width / hit.slide * math.sqrt(1 - cut * cut)
        room = min(room_for_hit(setup, world, hit, target), room_at_hole)
        offer_hit(setup, hand, kept, place, hit, speed, room)
