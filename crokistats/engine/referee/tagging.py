"""Which tags a shot earns, as the bits of one integer.

To add a tag, add a member to `Tag` in `game/tags.py`, and a line here such as `bits |= BIT.NEW_TAG
* condition`. A bit times a truth is that bit or 0. It is used in place of an `if`, because the
processor cannot predict a branch on the outcome of a random shot.
"""

import math
from collections import namedtuple
from typing import Protocol, cast

from crokistats.engine.jit.compiling import entry_point, inlined
from crokistats.engine.jit.masks import each_bit, has_bit
from crokistats.engine.layout import NOBODY, SETUP, SHOOTER, WORLD, Setup, World, compiled_type
from crokistats.engine.referee.exposure import is_hidden
from crokistats.engine.referee.ruling import points_at
from crokistats.game.tags import Tag


class _BitsByName(Protocol):
    """Has the bit of each `Tag` as an attribute, under that tag's name."""

    def __getattr__(self, name: str) -> int: ...


# Compiled code cannot read `Tag.TWENTY.bit`, but it can read a named tuple: `BIT.TWENTY`.
_TagBits = namedtuple("_TagBits", [member.name for member in Tag])  # type: ignore[misc]
BIT = cast(_BitsByName, _TagBits(*(member.bit for member in Tag)))

# These further facts of the `World` are kept above the tags. Unlike a tag, a foul can have them.
CAPPED = 1 << len(Tag)
PEG_FIRST = CAPPED << 1
LIPPED_OUT = CAPPED << 2

# A 20 off a disc is a ricochet if the contact turns the shooter by more than this angle.
_RICOCHET_COSINE = math.cos(math.radians(20))


@entry_point(SETUP, WORLD, compiled_type(int))
def tag(setup: Setup, world: World, hide_groups: int) -> int:
    """Return the tags of a shot that has been ruled on, as a bit mask. A foul earns none.

    `hide` costs the most to judge. `hide_groups` is the `groups` of `is_hidden`, and 0 leaves that
    tag out.
    """
    bits = CAPPED * world.capped
    bits |= PEG_FIRST * world.peg_first
    bits |= LIPPED_OUT * world.lipped_out
    if not world.valid:
        return bits

    bits |= BIT.VALID
    bits |= BIT.TWENTY * (world.my_twenties > 0)
    bits |= BIT.OWN_GOAL * (world.their_twenties > 0)
    bits |= BIT.COMBINATION * (world.hitter > SHOOTER)
    bits |= BIT.HANGER * _leaves_hanger(setup, world)
    if world.takeouts:
        bits |= _takeout_tags(setup, world)
    if has_bit(world.sunk, SHOOTER):
        bits |= _drop_tags(setup, world)
    elif has_bit(world.staying, SHOOTER):
        bits |= _resting_tags(setup, world, hide_groups)
    return bits


@inlined
def _within(world: World, disc: int, x: float, y: float, distance: float) -> bool:
    """Return whether a disc's centre is less than `distance` mm from x, y."""
    return bool((world.x[disc] - x) ** 2 + (world.y[disc] - y) ** 2 < distance * distance)


@inlined
def _takeout_tags(setup: Setup, world: World) -> int:
    """Return the tags of a takeout: how many discs went, and what became of the shooter."""
    bits = BIT.TAKEOUT
    bits |= BIT.DOUBLE * (world.takeouts > 1)
    bits |= BIT.TRIPLE * (world.takeouts > 2)
    bits |= BIT.TAKEOUT_TWENTY * (world.my_twenties > 0)
    if has_bit(world.staying, SHOOTER):
        is_stuck = _within(world, SHOOTER, world.touch_x, world.touch_y, setup.disc_width)
        bits |= BIT.STAY
        bits |= BIT.STICK if is_stuck else BIT.ROLL
    elif not has_bit(world.sunk, SHOOTER):
        bits |= BIT.PEEL
    return bits


@inlined
def _drop_tags(setup: Setup, world: World) -> int:
    """Return the tags that say how the shooter got into the hole."""
    struck = world.shooter_struck
    if struck == NOBODY:
        return BIT.OPEN_TWENTY * (not world.touched_disc and not world.peg_first)
    is_ricochet = world.turn_cosine < _RICOCHET_COSINE
    is_touch = _within(world, struck, world.home_x[struck], world.home_y[struck], setup.disc_width)
    bits = BIT.RICOCHET_TWENTY if is_ricochet else BIT.FOLLOW_THROUGH_TWENTY
    bits |= BIT.TOUCH_TWENTY * is_touch
    bits |= BIT.REBOUND_TWENTY * world.peg_after
    return bits


@inlined
def _resting_tags(setup: Setup, world: World, hide_groups: int) -> int:
    """Return the tags that say where on the board the shooter came to rest."""
    points = points_at(setup, world.x[SHOOTER], world.y[SHOOTER])
    bits = BIT.IN_15 * (points == 15)
    bits |= BIT.IN_10 * (points == 10)
    bits |= BIT.IN_5 * (points == 5)
    bits |= BIT.LEANER * _within(world, SHOOTER, 0.0, 0.0, setup.tipping_radius)
    bits |= BIT.HIDE * (hide_groups > 0 and is_hidden(setup, world, SHOOTER, hide_groups))
    return bits


@inlined
def _leaves_hanger(setup: Setup, world: World) -> bool:
    """Return whether a disc that the shot moved, of either side, rests overhanging the hole."""
    hangs = False
    for disc in each_bit(world.moved & world.staying):
        hangs |= _within(world, disc, 0.0, 0.0, setup.hanger_limit)
    return hangs
