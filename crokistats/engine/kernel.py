"""One shot from start to tags, and the loop over a batch of them.

Everything that simulates comes through here.
"""

import math

import numpy as np
from numpy.typing import NDArray

from crokistats.engine.jit.compiling import entry_point, inlined
from crokistats.engine.jit.masks import each_bit, has_bit
from crokistats.engine.layout import (
    HAND,
    NOBODY,
    SETUP,
    SHOOTER,
    SHOT,
    WORLD,
    Floats,
    Hand,
    Ints,
    Setup,
    World,
    compiled_type,
)
from crokistats.engine.physics.angles import sine_and_cosine
from crokistats.engine.physics.legs import plan_leg
from crokistats.engine.physics.motion import run_to_rest
from crokistats.engine.physics.story import begin_story, log
from crokistats.engine.referee.ruling import rule
from crokistats.engine.referee.tagging import tag
from crokistats.game.primitives import MAX_AIM, MAX_SPEED, SLACK

# The rows of `details`. The shooter's x and y are NaN unless it stays on the board after the
# ruling; the `rest` and `struck` points are where the discs stopped, dropped or left the surface,
# before the ruling.
DETAILS = ("place", "aim", "speed", "x", "y", "rest_x", "rest_y", "struck_x", "struck_y")
# The first three are also the columns of an array of shots, and of an array of their errors.
PLACE, AIM, SPEED, _X, _Y, _REST_X, _REST_Y, _STRUCK_X, _STRUCK_Y = range(len(DETAILS))
# Any further rows are the x and y of each other disc after the ruling: NaN in the ditch, and
# `IN_THE_HOLE` for a 20.
IN_THE_HOLE = math.inf


def aim_sd_factor(aim_growth: float, speed: float, gentle_speed: float) -> float:
    """Return the factor by which `aim_sd` grows for a shot that is meant at `speed`.

    It is 1 up to `gentle_speed`. Both speeds are in m/s.
    """
    return 1 + aim_growth * max(speed / gentle_speed - 1, 0.0)


compiled_aim_sd_factor = inlined(aim_sd_factor)


@inlined
def set_down(setup: Setup, world: World, place: float) -> bool:
    """Put the shooter on the line at `place` degrees, and return whether it is clear of discs."""
    sine, cosine = sine_and_cosine(place)
    x = setup.shooting_radius * sine
    y = -setup.shooting_radius * cosine
    world.home_x[SHOOTER] = x
    world.home_y[SHOOTER] = y
    least_square = (setup.disc_width - SLACK) ** 2
    clear = True
    for disc in range(SHOOTER + 1, world.count):
        clear &= (world.home_x[disc] - x) ** 2 + (world.home_y[disc] - y) ** 2 >= least_square
    world.place = place if clear else math.nan
    return clear


@entry_point(SETUP, WORLD, compiled_type(float))
def is_clear(setup: Setup, world: World, place: float) -> bool:
    """Return whether a disc fits on the shooting line at `place` degrees.

    It also sets the shooter down there.
    """
    return set_down(setup, world, place)


@inlined
def _reset(world: World) -> None:
    """Put every disc back where the position has it, with only the shooter marked as moving."""
    for disc in each_bit(world.moved & ~(1 << SHOOTER)):
        world.rough_x[disc] = world.x[disc] = world.home_x[disc]
        world.rough_y[disc] = world.y[disc] = world.home_y[disc]
    world.x[SHOOTER] = world.home_x[SHOOTER]
    world.y[SHOOTER] = world.home_y[SHOOTER]
    every_disc = (1 << world.count) - 1
    world.moving = world.moved = 1 << SHOOTER
    world.resting = every_disc - world.moving
    world.dropped = 0
    world.foreseen = 0
    world.stalled = 0
    world.clock = 0.0


@entry_point(SETUP, WORLD, compiled_type(float), compiled_type(float))
def _shoot(setup: Setup, world: World, heading: float, speed: float) -> None:
    """Play and rule one shot from where the shooter was set down.

    `heading` is in degrees from +y, and `speed` is in m/s.
    """
    _reset(world)
    begin_story(world)
    world.heading_x[SHOOTER], world.heading_y[SHOOTER] = sine_and_cosine(heading)
    world.speed[SHOOTER] = 1000 * speed
    plan_leg(setup, world, SHOOTER, hopping=False)
    log(world, SHOT, SHOOTER, NOBODY)
    run_to_rest(setup, world)
    rule(setup, world)


@inlined
def attempt(
    setup: Setup, world: World, hand: Hand, meant: Floats, error: Floats
) -> tuple[float, float, float]:
    """Play and rule one try at a shot, and return the place, aim and speed really played.

    `meant` is the intended place, aim and speed, and `error` is a row from `fill_errors`. An error
    of place never takes the disc out of the quadrant or onto another disc: a player would see that,
    and put it right.
    """
    place = min(max(meant[PLACE] + error[PLACE], -setup.max_place), setup.max_place)
    growth = compiled_aim_sd_factor(hand.aim_growth, meant[SPEED], setup.gentle_speed)
    aim = meant[AIM] + hand.aim_bias + growth * error[AIM]
    aim = min(max(aim, -MAX_AIM), MAX_AIM)
    speed = min(meant[SPEED] * (1 + hand.speed_bias) * error[SPEED], MAX_SPEED)
    if place != world.place and not set_down(setup, world, place):
        place = meant[PLACE]
        set_down(setup, world, place)
    _shoot(setup, world, aim - place, speed)
    return place, aim, speed


@inlined
def write_details(
    world: World, played: tuple[float, float, float], details: Floats, column: int
) -> None:
    """Fill one column of `details` with the shot as `played`, and where the discs ended.

    `details` has the first five rows of `DETAILS`, or all of them, or those and every disc's.
    """
    details[PLACE, column], details[AIM, column], details[SPEED, column] = played
    stays = has_bit(world.staying, SHOOTER)
    details[_X, column] = world.x[SHOOTER] if stays else math.nan
    details[_Y, column] = world.y[SHOOTER] if stays else math.nan
    if len(details) >= len(DETAILS):
        struck = world.struck
        details[_REST_X, column] = world.x[SHOOTER]
        details[_REST_Y, column] = world.y[SHOOTER]
        details[_STRUCK_X, column] = math.nan if struck == NOBODY else world.x[struck]
        details[_STRUCK_Y, column] = math.nan if struck == NOBODY else world.y[struck]
    for row in range(len(DETAILS), len(details), 2):
        disc = 1 + (row - len(DETAILS)) // 2
        stays = has_bit(world.staying, disc)
        gone = IN_THE_HOLE if has_bit(world.sunk, disc) else math.nan
        details[row, column] = world.x[disc] if stays else gone
        details[row + 1, column] = world.y[disc] if stays else gone


@inlined
def draw_and_column(order: Ints, shot: int, step: int) -> tuple[int, int]:
    """Return the row of errors for one step through a shot's tries, and the column to fill."""
    if len(order) == 0:  # Each shot is paired with its own error.
        return shot, shot
    draw = order[step]
    return draw, shot * len(order) + draw


@entry_point(
    SETUP,
    WORLD,
    HAND,
    compiled_type(float, 2),  # shots
    compiled_type(float, 2),  # errors
    compiled_type(int, 1),  # order
    compiled_type(int),  # hide_groups
    compiled_type(np.int32, 1),  # bits
    compiled_type(int, 1),  # points
    compiled_type(float, 2, "A"),  # details
)
def play_batch(
    setup: Setup,
    world: World,
    hand: Hand,
    shots: Floats,
    errors: Floats,
    order: Ints,
    hide_groups: int,
    bits: NDArray[np.int32],
    points: NDArray[np.int64],
    details: Floats,
) -> None:
    """Try each row of `shots` with every row of `errors`, taken in this `order`.

    The order changes no result. If it is empty, each shot is tried once, with its own row of
    errors. Each attempt fills one entry of `bits` (its tags) and of `points`, and one column of
    `details` if that has any rows. `hide_groups` is as in `tag`.
    """
    for shot in range(len(shots)):
        for step in range(max(len(order), 1)):
            draw, column = draw_and_column(order, shot, step)
            played = attempt(setup, world, hand, shots[shot], errors[draw])
            bits[column] = tag(setup, world, hide_groups)
            points[column] = world.points
            if len(details):
                write_details(world, played, details, column)
