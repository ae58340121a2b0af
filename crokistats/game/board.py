"""The board's sizes and physical constants, and the weight that a shot needs on it."""

import functools
import math
import os
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path

from crokistats import storage
from crokistats.errors import InputError, did_you_mean, number, one_of, quoted, with_known_fields
from crokistats.game.clock import point_at
from crokistats.game.primitives import PEG_HOURS, Point
from crokistats.storage import FilePath

GRAVITY = 9810.0  # mm/s²

# The fields of `Board` that say how discs slide and bounce, and that are measured on a real board.
PHYSICS = ("friction", "disc_restitution", "peg_restitution", "disc_friction", "peg_friction")
FRICTION_RANGE = (0.01, 0.5)
# The least and the greatest value of each field, and the hint that a refusal gives.
_RANGES = {
    "friction": (*FRICTION_RANGE, "a waxed board is near 0.03, and a slow one near 0.1"),
    "disc_restitution": (0, 1, "the share of the closing speed that comes back"),
    "peg_restitution": (0, 1, "the share of the closing speed that comes back"),
    "disc_friction": (0, 2, "a coefficient of friction"),
    "peg_friction": (0, 2, "a coefficient of friction"),
    "line_width": (0, 10, "mm"),
    "hole_forgiveness": (0.3, 2, "1 is the hole of the 3D model"),
}
_SIZE_RANGE = (0.5, 1000, "mm")  # for every other field

# A weight is a speed as a multiple of an open 20's. A player's aim gets worse only above this one.
# It is 0.9 m/s on the slow board, which is what stored players were fitted with.
GENTLE_WEIGHT = 1.0337
# The hardest shot that a search considers. It is 5 m/s on the slow board.
HARDEST_WEIGHT = 5.74

# The best open 20 reaches the hole with speed to spare against falling short, but slowly enough to
# drop off centre. That speed grows as this power of the friction, and as the root of the hole's
# forgiveness.
_SLOW_ARRIVAL = 400.0  # mm/s, on the slow board
_ARRIVAL_POWER = 0.25


@dataclass(frozen=True, kw_only=True)
class Board:
    """A crokinole board and its discs.

    The defaults are a 26 inch tournament board; lengths are in mm.

    The five physical constants are fitted to film of two shots on one tournament board, taken to
    run in real time. The film hardly decides `disc_friction`, and `peg_friction` not at all.
    docs/model.md gives each one's interval.

    Args:
        friction: The coefficient of sliding friction between a disc and the surface, from 0.01 to
            0.5. A waxed board is near 0.03, and a slow one near 0.1.
        disc_restitution, peg_restitution: The share of the closing speed that comes back when a
            disc hits another disc, or a peg.
        disc_friction, peg_friction: The coefficient of friction between a disc's rim and another
            disc, or a peg.
        surface_radius: The radius of the playing surface, where the ditch begins.
        shooting_radius, ten_radius, fifteen_radius: The radii of the middles of the three lines,
            which are the outer edges of the 5, the 10 and the 15. The pegs stand on the last.
        line_width: The width of those lines.
        hole_radius, hole_depth: The size of the centre hole. Changing the depth changes no result.
        peg_radius: The radius of a peg.
        disc_radius, disc_height: The size of a disc. Changing the height changes no result.
        disc_edge_radius: The radius to which a disc's edge is rounded. Its flat underside is
            smaller by this much.
        hole_forgiveness: The fastest that a disc can drop, as a share of what a 3D model of the
            hole allows. The default is fitted to real scorecards, as docs/players.md says.

    Example:
        >>> board = cs.Board(friction=0.05)
        >>> round(board.deceleration, 1), len(board.pegs)
        (490.5, 8)
    """

    friction: float = 0.027
    disc_restitution: float = 0.77
    peg_restitution: float = 0.87
    disc_friction: float = 0.07
    peg_friction: float = 0.36
    surface_radius: float = 330.2
    shooting_radius: float = 304.8
    ten_radius: float = 203.2
    fifteen_radius: float = 101.6
    line_width: float = 1.6
    hole_radius: float = 17.4625
    hole_depth: float = 6.35
    peg_radius: float = 4.7625
    disc_radius: float = 15.875
    disc_height: float = 9.525
    disc_edge_radius: float = 3.975
    hole_forgiveness: float = 0.43

    def __post_init__(self) -> None:
        for field in fields(self):
            allowed = _RANGES.get(field.name, _SIZE_RANGE)
            value = number(field.name, getattr(self, field.name), *allowed)
            object.__setattr__(self, field.name, value)
        self._check_sizes_fit()

    def _check_sizes_fit(self) -> None:
        """Raise InputError unless a board can be built with all these sizes together."""
        disc_width = 2 * self.disc_radius
        peg_spacing = 2 * self.fifteen_radius * math.sin(math.pi / len(PEG_HOURS))
        inside_the_pegs = self.fifteen_radius - self.peg_radius
        demands = {
            "disc_edge_radius less than disc_radius": self.disc_edge_radius < self.disc_radius,
            "hole_radius more than disc_radius": self.disc_radius < self.hole_radius,
            "hole_radius less than 1.4 times disc_radius": (
                self.hole_radius < 1.4 * self.disc_radius
            ),
            "fifteen_radius larger": self.hole_radius + disc_width < inside_the_pegs,
            "room for a disc between the pegs": disc_width < peg_spacing - 2 * self.peg_radius,
            "ten_radius a disc more than fifteen_radius": (
                self.fifteen_radius + disc_width < self.ten_radius
            ),
            "shooting_radius a disc more than ten_radius": (
                self.ten_radius + disc_width < self.shooting_radius
            ),
            "surface_radius more than shooting_radius": self.shooting_radius < self.surface_radius,
        }
        for demand, is_met in demands.items():
            if not is_met:
                raise InputError(f"No board can be built with these sizes. Make {demand}.")

    @classmethod
    def named(cls, name: str, **changes: float) -> "Board":
        """Return a named board, with any fields changed.

        Args:
            name: "tournament", which is the default board, or "slow".
            **changes: New values for any fields, such as `peg_restitution=0.6`.

        Example:
            >>> cs.Board.named("slow", peg_restitution=0.6).friction
            0.1
        """
        board = NAMED_BOARDS[one_of("board", name, NAMED_BOARDS)]
        return replace(board, **with_known_fields("board", cls, changes))

    @property
    def deceleration(self) -> float:
        """How fast a sliding disc slows, in mm/s²."""
        return self.friction * GRAVITY

    @property
    def pegs(self) -> tuple[Point, ...]:
        """The pegs' centres `(x, y)` in mm, clockwise from 12:45."""
        return tuple(point_at(hours, self.fifteen_radius) for hours in PEG_HOURS)

    @property
    def underside_radius(self) -> float:
        """The radius in mm of a disc's flat underside, by which lines are judged."""
        return self.disc_radius - self.disc_edge_radius

    @property
    def line_reach(self) -> float:
        """How near a line's middle, in mm, a disc's centre must be for the disc to touch it."""
        return self.underside_radius + self.line_width / 2

    @property
    def ring_limits(self) -> tuple[float, float, float]:
        """The distances in mm from the hole under which a disc's centre scores 15, 10 and 5."""
        reach = self.line_reach
        return self.fifteen_radius - reach, self.ten_radius - reach, self.shooting_radius - reach

    @property
    def flat_radius(self) -> float:
        """How near the hole's centre, in mm, a disc's centre must be to lie flat in the hole."""
        return self.hole_radius - self.disc_radius

    @property
    def tipping_radius(self) -> float:
        """How near the hole's centre, in mm, a disc's centre must be to lose support and tip."""
        return math.sqrt(self.hole_radius**2 - self.underside_radius**2)

    def save(self, path: str | Path) -> None:
        """Write the board as JSON. A failure leaves an earlier file untouched.

        Args:
            path: The file to write, such as "board.json".
        """
        storage.save(self, "board", path)

    @classmethod
    def load(cls, path: FilePath | storage.File) -> "Board":
        """Return the board that `save` wrote.

        In format version 1, a field that is left out is the slow board's. Version 2 did not name
        the hole's forgiveness, so such a board gets the default, unless it is the slow board.

        Args:
            path: The file to read.

        Example:
            >>> cs.Board(friction=0.05).save("board.json")
            >>> cs.Board.load("board.json").friction
            0.05
        """
        stored = storage.read(path, "board")
        as_if_slow = stored.as_value(cls, asdict(SLOW_BOARD))
        if stored.version == 1 or as_if_slow == SLOW_BOARD:
            return as_if_slow
        return stored.as_value(cls)


DEFAULT_BOARD = Board()
# These constants are assumed, and not measured. They must not change, because a stored board of
# format version 1 takes from here every field that it leaves out.
SLOW_BOARD = Board(
    friction=0.10,
    disc_restitution=0.85,
    peg_restitution=0.70,
    disc_friction=0.10,
    peg_friction=0.30,
    hole_forgiveness=1.0,
)
NAMED_BOARDS = {"tournament": DEFAULT_BOARD, "slow": SLOW_BOARD}
BoardLike = Board | FilePath  # a board, its name or its file


def as_board(board: object, folder: Path = Path()) -> Board:
    """Return the board that a caller gave: a Board, a name, or a path from `folder`.

    A file wins over a name.
    """
    if isinstance(board, Board):
        return board
    remedy = f"Give {', '.join(NAMED_BOARDS)}, a saved board or, in Python, a Board."
    path = folder / storage.as_path("board", board, remedy)
    word = str(board).strip().lower()
    # Path.is_file would raise in a folder that cannot be read.
    if word in NAMED_BOARDS and not os.path.isfile(path):  # noqa: PTH113
        return NAMED_BOARDS[word]
    if word.isalpha() and not os.path.lexists(path):
        suggestion = did_you_mean(word, NAMED_BOARDS)
        raise InputError(f"Unknown board {quoted(str(board))}.{suggestion} {remedy}")
    return Board.load(path)


def arrival_speed(board: Board) -> float:
    """Return the speed in mm/s at which an ordinary open 20 reaches the hole."""
    by_friction = float((board.friction / SLOW_BOARD.friction) ** _ARRIVAL_POWER)
    return _SLOW_ARRIVAL * by_friction * math.sqrt(board.hole_forgiveness)


def open_twenty_speed(board: Board) -> float:
    """Return the speed in m/s at which an ordinary open 20 leaves the line: a weight of 1."""
    lost_on_the_way = 2 * board.deceleration * board.shooting_radius
    return math.sqrt(lost_on_the_way + arrival_speed(board) ** 2) / 1000


@functools.lru_cache(maxsize=64)
def gentle_speed(board: Board) -> float:
    """Return the speed in m/s above which a player's aim gets worse.

    It is a property of the hand, so the hole's forgiveness does not change it.
    """
    return GENTLE_WEIGHT * open_twenty_speed(replace(board, hole_forgiveness=1.0))


def hanger_radius(board: Board) -> float:
    """Return the distance in mm from the centre within which a disc overhangs the hole."""
    return board.hole_radius + board.disc_radius
