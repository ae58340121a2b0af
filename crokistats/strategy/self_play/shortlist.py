"""The candidate shots of one turn of self-play, and the bins from which they are drawn."""

import math
from typing import Annotated

from crokistats.engine.jit.compiling import compiled, inlined
from crokistats.engine.kernel import AIM, PLACE, SPEED, compiled_aim_sd_factor, set_down
from crokistats.engine.layout import Floats, Hand, Setup, World
from crokistats.strategy.self_play.geometry import Hit, speed_of_weight

LONGEST = 72  # shots in a shortlist
MOST_DRAWS = 96  # tries of one shot

# These columns of `Shortlist.shots` follow the place, aim and speed. The total is that of the
# shot's tries so far. A settled shot is known to be the best of its kind, and is not varied.
TOTAL = 3
SETTLED = 4
# This column of `Shortlist.bins` follows the same three. It is how far the aim may be off, as a
# multiple of the player's error of aim.
ROOM = 3

# Hits are proposed by the hundred, and each bin keeps its likeliest, so that the list is varied.
# The first bins are for takeouts, by target, part of the line and part of the target's face. Then
# come those for soft touches, and those for 20s off a disc.
LINE_PARTS = 3
CUT_PARTS = 5
TAKEOUT_BINS = 2 * LINE_PARTS * CUT_PARTS
TOUCH_BINS = 6
TWENTY_BINS = 6
BINS = TAKEOUT_BINS + TOUCH_BINS + TWENTY_BINS

# No listed shot is harder than so many open-20 weights. A hit that needs somewhat more is still
# listed, at that weight.
_HARDEST = 4.6
_HARDEST_WANTED = 1.3 * _HARDEST
_LEAST_AIM_SD = 0.1  # degrees, so that a player who never errs does not have endless room


class Shortlist:
    """One turn's candidate shots, and the scratch space for proposing and trying them.

    Each thread has its own.
    """

    is_hasty: bool  # The shots get fewer tries.
    lapse_rate: float  # the chance that a player of the `usual` style plays only for a valid shot
    count: int
    shots: Annotated[Floats, (LONGEST, SETTLED + 1)]  # as the player must mean them, in m/s
    bins: Annotated[Floats, (BINS, ROOM + 1)]  # as they must leave the hand, in mm/s
    errors: Annotated[Floats, (MOST_DRAWS, 3)]
    scores: Annotated[Floats, MOST_DRAWS]  # of one shot's tries


@compiled
def add_shot(
    setup: Setup,
    world: World,
    hand: Hand,
    shortlist: Shortlist,
    shot: tuple[float, float, float],
    is_settled: bool,
) -> None:
    """Append a shot, corrected for the hand's biases, unless the list is full or it is blocked.

    `shot` has the place and aim in degrees, and the speed in mm/s.
    """
    place, aim, speed = shot
    if shortlist.count < LONGEST and set_down(setup, world, place):
        row = shortlist.shots[shortlist.count]
        row[PLACE] = place
        row[AIM] = aim - hand.aim_bias
        row[SPEED] = min(speed, speed_of_weight(setup, _HARDEST)) / 1000 / (1 + hand.speed_bias)
        row[TOTAL] = 0.0
        row[SETTLED] = is_settled
        shortlist.count += 1


@inlined
def offer_hit(
    setup: Setup, hand: Hand, kept: Floats, place: float, hit: Hit, speed: float, room: float
) -> None:
    """Put a hit in the bin `kept` if it has more room than the shot there, and is not too hard.

    `speed` is in mm/s, and `room` is the angle in radians by which the aim may err.
    """
    growth = compiled_aim_sd_factor(hand.aim_growth, speed / 1000, setup.gentle_speed)
    room /= math.radians(max(hand.aim_sd, _LEAST_AIM_SD) * growth)
    if room > kept[ROOM] and speed < speed_of_weight(setup, _HARDEST_WANTED):
        kept[PLACE] = place
        kept[AIM] = math.degrees(math.atan2(hit.dx, hit.dy)) + place
        kept[SPEED] = speed
        kept[ROOM] = room
