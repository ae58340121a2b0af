"""Combinations for the shortlist: the shooter drives a disc of mine into one of theirs."""

import math

import numpy as np

from crokistats.engine.draws import uniform
from crokistats.engine.jit.compiling import compiled, inlined
from crokistats.engine.kernel import AIM, PLACE, SPEED, set_down
from crokistats.engine.layout import SHOOTER, Hand, Setup, World
from crokistats.strategy.self_play.geometry import (
    Hit,
    hit_from,
    room_for_hit,
    room_for_slide,
    speed_of_weight,
    speed_to,
)
from crokistats.strategy.self_play.shortlist import ROOM, Shortlist, add_shot, offer_hit

_DRAWS = 96  # shared among the pairs of discs
_BINS = 8  # each with a weight of its own, and keeping its likeliest shot
_THINNEST = 0.8  # as a cut on their disc, from -1 to 1
_LEAST_SQUARENESS = 0.35  # the cosine of the thinnest hit on mine
# My disc reaches theirs with between these open-20 weights: from a touch to a firm takeout.
_SOFTEST = 0.25
_FIRMEST = 1.6


@compiled
def propose_combinations(
    setup: Setup, world: World, hand: Hand, shortlist: Shortlist, key: np.uint64
) -> None:
    """Add the most forgiving combinations to a shortlist whose bins are no longer needed."""
    pairs = 0
    for disc in range(1, world.count):
        pairs += world.mine[disc]
    pairs *= world.count - 1 - pairs
    shortlist.bins[:_BINS, ROOM] = 0
    draw = 0
    for driven in range(1, world.count):
        for target in range(1, world.count):
            if not world.mine[driven] or world.mine[target]:
                continue
            for _ in range(max(_DRAWS // pairs, _BINS)):
                _offer(setup, world, hand, shortlist, driven, target, key, draw)
                draw += 1
    for row in range(_BINS):
        kept = shortlist.bins[row]
        if kept[ROOM] > 0:
            shot = kept[PLACE], kept[AIM], kept[SPEED]
            add_shot(setup, world, hand, shortlist, shot, is_settled=False)


@inlined
def _offer(
    setup: Setup,
    world: World,
    hand: Hand,
    shortlist: Shortlist,
    driven: int,
    target: int,
    key: np.uint64,
    draw: int,
) -> None:
    """Draw a place and a cut for driving one disc into another, and offer that shot to its bin."""
    place = (2 * uniform(key, draw, 1, quasi=True) - 1) * setup.max_place
    cut = (2 * uniform(key, draw, 2, quasi=True) - 1) * _THINNEST
    x = world.home_x[driven]
    y = world.home_y[driven]
    second = hit_from(setup, world, x, y, target, cut)
    if not set_down(setup, world, place):
        return

    # The shooter must arrive one disc's width behind mine, on the line along which mine leaves.
    to_x = x - setup.disc_width * second.dx - world.home_x[SHOOTER]
    to_y = y - setup.disc_width * second.dy - world.home_y[SHOOTER]
    slide = max(math.sqrt(to_x * to_x + to_y * to_y), 1.0)
    first = Hit(to_x / slide, to_y / slide, slide, second.dx, second.dy)
    squareness = first.dx * second.dx + first.dy * second.dy
    if squareness < _LEAST_SQUARENESS:
        return

    way_on = room_for_slide(setup, world, x, y, second.dx, second.dy, second.slide, target)
    on_face = (1 - abs(cut)) * setup.disc_width / (second.slide + setup.disc_width)
    # An error of aim turns the driven disc far more than it turns the shooter.
    room = min(way_on, on_face) * setup.disc_width * squareness / slide
    room = min(room, room_for_hit(setup, world, first, driven))

    row = draw % _BINS
    arrival = speed_of_weight(setup, _SOFTEST + (_FIRMEST - _SOFTEST) * row / (_BINS - 1))
    share_passed_on = (1 + setup.disc_restitution) / 2 * squareness
    speed = speed_to(setup, slide, speed_to(setup, second.slide, arrival) / share_passed_on)
    offer_hit(setup, hand, shortlist.bins[row], place, first, speed, room)
