"""The records that compiled code works on.

Each class only names the fields of a NumPy record. A record is passed as one pointer, so that a
helper costs no more to call with forty fields than with one.
"""

import functools
import math
from typing import Annotated, Any, Literal, get_args

import numpy as np
from numpy.typing import NDArray

from crokistats.engine.jit.arguments import ArgumentType
from crokistats.game.primitives import MAX_DISCS, PEG_HOURS

Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Ints = NDArray[np.int64]
Flags = NDArray[np.uint8]  # numba takes no array of booleans inside a record.
Indexes = NDArray[np.uint32]  # An unsigned index spares numba the check for counting from the end.

# Each disc has a slot, which is its index in the arrays of a `World` and its bit in a mask.
SHOOTER = 0
NOBODY = -1
SLOTS = MAX_DISCS + 1
PADDED_SLOTS = 8 * math.ceil(SLOTS / 8)  # a whole number of vectors of eight
PEGS = len(PEG_HOURS)
# This is enough for one instant: a disc touches at most six others, and a contact has two ends.
MAX_CONTACTS = 4 * SLOTS
MAX_EVENTS = 20_000
LOG_LENGTH = 4096

# A disc's exposure is judged along `AIMS` sightlines from each of `ARC_PLACES` places on the next
# shooter's line. They are traced in `ARC_GROUPS` groups of `ARC_GROUP` places.
AIMS = 32
ARC_PLACES = 97
ARC_GROUP = 16
ARC_GROUPS = 7
EXPOSURE_CELLS = 120  # cells of `Setup.lone_exposure` from the centre to the shooting line

HOLE_SHAPE = (5, 21, 57)  # the axes of the hole's table: starts, offsets and speeds

# Obstacles are sifted eight at a time in single precision, which is never off by so many mm. Only
# those that pass are worked out exactly, so the sifting changes no result.
ROUGHNESS = 0.01
_CACHE_LINE = 64  # bytes

# What ends a disc's straight slide, and what the log records.
EVENT_NAMES = ("stop", "ditch", "peg", "hole", "disc", "drop", "shot")
STOP, DITCH, PEG, HOLE, DISC, DROP, SHOT = range(len(EVENT_NAMES))


class Setup:
    """The board, the rules and the lookup tables. Threads share one, and nothing writes to it."""

    # What is read as vectors comes first, so that no vector lies across two lines of the cache.
    # The pegs' centres in single precision, which is right to within `ROUGHNESS`.
    rough_peg_x: Annotated[Singles, PEGS]
    rough_peg_y: Annotated[Singles, PEGS]
    # The places on the next shooter's line, in the order of `sightlines._arc_order`.
    arc_x: Annotated[Singles, ARC_GROUP * ARC_GROUPS]
    arc_y: Annotated[Singles, ARC_GROUP * ARC_GROUPS]
    # From each of those places, the aims that graze each peg, in radians left of the hole, and
    # their length squared.
    peg_right: Annotated[Singles, (PEGS, ARC_GROUP * ARC_GROUPS)]
    peg_left: Annotated[Singles, (PEGS, ARC_GROUP * ARC_GROUPS)]
    peg_tangent_square: Annotated[Singles, (PEGS, ARC_GROUP * ARC_GROUPS)]

    deceleration: float
    disc_restitution: float
    peg_restitution: float
    disc_friction: float
    peg_friction: float
    surface_radius: float
    shooting_radius: float
    disc_width: float  # between the centres of two discs that touch
    peg_reach: float  # between the centres of a disc and a peg that touch
    peg_x: Annotated[Floats, PEGS]
    peg_y: Annotated[Floats, PEGS]
    fifteen_limit: float  # These three are `Board.ring_limits`.
    ten_limit: float
    five_limit: float
    centre_limit: float  # A disc whose centre is within this is in the 15 or on its line.
    hanger_limit: float  # A disc whose centre is within this overhangs the hole.
    flat_radius: float
    tipping_radius: float
    hole_forgiveness: float
    open_twenty_speed: float  # m/s
    gentle_speed: float  # m/s
    arrival_speed: float  # mm/s, of an open 20 at the hole

    max_place: float
    no_hiding: bool
    moved_discs_count: bool
    hide_exposure: float

    hole_deceleration: float  # of the board that the hole's table was made on
    hole_top_speed: float  # mm/s. A faster disc passes over the hole unchanged.
    # For each cell of the table: the share of the 3D runs that dropped, the distance from the hole
    # at which the others stopped, and the unit vector towards there, along the path and across it.
    hole_drops: Annotated[Floats, HOLE_SHAPE]
    hole_distance: Annotated[Floats, HOLE_SHAPE]
    hole_along: Annotated[Floats, HOLE_SHAPE]
    hole_across: Annotated[Floats, HOLE_SHAPE]

    seat_x: float  # the unit vector from the hole to the next shooter
    seat_y: float
    arc_ends: Annotated[Floats, (2, 2)]  # x and y of each end of the next shooter's line
    # A lone disc's exposure, by how far it lies towards the seat and how far to either side.
    lone_exposure: Annotated[Floats, (2 * EXPOSURE_CELLS + 1, EXPOSURE_CELLS + 1)]


class Hand:
    """A player's error model as compiled code reads it, with the fields and units of `Player`."""

    aim_sd: float
    speed_sd: float
    place_sd: float
    aim_bias: float
    speed_bias: float
    aim_growth: float
    flub_rate: float
    flub_scale: float


class World:
    """The working state of one shot: its starting position, the discs in motion and the ruling.

    Each thread has one.
    """

    # Where each resting disc lies, to within `ROUGHNESS`. These come first, so that they start a
    # line of the cache.
    rough_x: Annotated[Singles, PADDED_SLOTS]
    rough_y: Annotated[Singles, PADDED_SLOTS]

    # The position that each shot starts from.
    count: int  # the shooter and the other discs
    has_theirs: bool
    mine: Annotated[Flags, SLOTS]
    home_x: Annotated[Floats, PADDED_SLOTS]
    home_y: Annotated[Floats, PADDED_SLOTS]
    place: float  # degrees at which the shooter has been set down, or NaN

    # The discs now. Each of these four masks has a bit for each disc.
    moving: int  # those that slide
    resting: int  # those that rest on the board
    dropped: int  # those that have gone down the hole
    moved: int  # those that may be away from home, which the next shot puts back
    x: Annotated[Floats, PADDED_SLOTS]
    y: Annotated[Floats, PADDED_SLOTS]
    heading_x: Annotated[Floats, SLOTS]
    heading_y: Annotated[Floats, SLOTS]
    speed: Annotated[Floats, SLOTS]  # 0 unless the disc is moving
    stalled: int  # events in a row between which the discs have hardly moved
    clock: float  # seconds since the shot began; right only when `logging`

    # Each moving disc's leg: its straight slide until it stops or meets the edge, a peg or the
    # hole.
    leg_length: Annotated[Floats, SLOTS]
    leg_end: Annotated[Ints, SLOTS]
    # Masks of the pegs and the resting discs that it may touch on the way. They may have others.
    near_pegs: Annotated[Ints, SLOTS]
    near_discs: Annotated[Ints, SLOTS]
    # For a leg that ends at the hole, these are looked up in the hole's table: where it starts,
    # from -1 to 1 along the tipping circle's chord, and its speed there.
    hole_start: Annotated[Floats, SLOTS]
    hole_speed: Annotated[Floats, SLOTS]
    # Each moving disc's next event if no other moving disc meets it, kept until something changes
    # its way ahead.
    foreseen: int  # a bit for each disc whose `wait` and `will_hit` still hold
    wait: Annotated[Floats, SLOTS]  # seconds
    will_hit: int  # a bit for each whose event is a contact, with a peg or a resting disc

    # The contacts of this instant. `first` is a disc; `second` is a disc, or -1 - k for peg k.
    contact_count: int
    first: Annotated[Indexes, MAX_CONTACTS]
    second: Annotated[Ints, MAX_CONTACTS]
    normal_x: Annotated[Floats, MAX_CONTACTS]  # from the first to the second
    normal_y: Annotated[Floats, MAX_CONTACTS]
    impulse: Annotated[Floats, MAX_CONTACTS]
    # This is scratch space for impulses that are all found before any is applied.
    extra: Annotated[Floats, MAX_CONTACTS]
    velocity_x: Annotated[Floats, SLOTS]
    velocity_y: Annotated[Floats, SLOTS]

    # The story of the shot, for the ruling and the tags.
    capped: bool  # The shot was stopped after `MAX_EVENTS`.
    hitter: int  # my disc that first touched one of theirs
    struck: int  # the disc that the hitter touched
    shooter_struck: int  # the first of theirs that the shooter touched
    turn_cosine: float  # of the shooter's turn across that contact
    touched_disc: bool  # The shooter touched a disc, first while at `touch_x`, `touch_y`.
    touch_x: float
    touch_y: float
    peg_first: bool  # The shooter met a peg before any disc.
    peg_after: bool  # The shooter met a peg after one of their discs.
    lipped_out: bool  # One of mine tipped into the hole, and stopped beside it or was turned aside.

    # The ruling.
    valid: bool
    staying: int  # a bit for each disc that is on the board afterwards
    sunk: int  # a bit for each disc that counts as a 20. A disc in neither mask is ditched.
    my_twenties: int
    their_twenties: int
    takeouts: int
    points: int  # the change in my total less theirs

    # Each change of a disc's motion, kept only when `logging`.
    logging: bool
    log_count: int
    log_who: Annotated[Ints, (LOG_LENGTH, 3)]  # the event, the disc, the other as in `second`
    log_motion: Annotated[Floats, (LOG_LENGTH, 6)]  # time, x, y, and the heading and speed after it


_ELEMENT_TYPES: dict[Any, type] = {
    Floats: float,
    Singles: np.float32,
    Ints: np.int64,
    Flags: np.uint8,
    Indexes: np.uint32,
    int: np.int64,
}


@functools.cache
def dtype_of(record: type) -> np.dtype[np.void]:
    """Return the aligned NumPy dtype that the annotations of a class such as `World` describe."""
    fields: list[Any] = []
    for name, annotation in record.__annotations__.items():
        is_array = hasattr(annotation, "__metadata__")  # It is `Annotated` with a shape.
        kind, shape = get_args(annotation) if is_array else (annotation, ())
        fields.append((name, _ELEMENT_TYPES.get(kind, kind), shape))
    return np.dtype((np.record, np.dtype(fields, align=True)))


def compiled_type(kind: type, dimensions: int = 0, order: Literal["C", "A"] = "C") -> ArgumentType:
    """Return the type by which an entry point takes a record class or a number type.

    With `dimensions`, it is the type of an array of them. An `int` has 64 bits on any machine.
    """
    is_record = not issubclass(kind, int | float | np.generic)
    dtype = dtype_of(kind) if is_record else np.dtype(_ELEMENT_TYPES.get(kind, kind))
    return ArgumentType(dtype, dimensions, order)


SETUP = compiled_type(Setup)
HAND = compiled_type(Hand)
WORLD = compiled_type(World)


def blank(record: type) -> Any:
    """Return a new record of a class, all zeros, and aligned to a line of the processor's cache."""
    size = dtype_of(record).itemsize
    space = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -space.ctypes.data % _CACHE_LINE
    return space[start : start + size].view(dtype_of(record))[0]
