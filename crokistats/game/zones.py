"""The zones of the board from the shooter's seat: each ring's four quadrants, and the hole."""

import math
from enum import StrEnum

import numpy as np
from numpy.typing import ArrayLike, NDArray

from crokistats.game.board import Board, hanger_radius
from crokistats.game.primitives import Point
from crokistats.game.spots import read_spot
from crokistats.rows import Categories

NO_ZONE = -1
# The clock direction of the middle of each quadrant, in the order of a ring's zones.
_QUADRANT_HOURS = {"near": 6, "left": 9, "right": 3, "far": 12}
_RINGS = (15, 10, 5)
_POINTS_ON_AN_ARC = 46


class Zone(StrEnum):
    """Where a disc lies, from the hole outwards.

    A hanger overhangs the hole, or leans into it. Any other disc is in the ring that it scores, so
    one that touches the 15 line is in the 10. The quadrants are those that are painted on the
    board, and a disc exactly between two is near or far.
    """

    HANGER = "hanger"
    NEAR_15 = "near 15"
    LEFT_15 = "left 15"
    RIGHT_15 = "right 15"
    FAR_15 = "far 15"
    NEAR_10 = "near 10"
    LEFT_10 = "left 10"
    RIGHT_10 = "right 10"
    FAR_10 = "far 10"
    NEAR_5 = "near 5"
    LEFT_5 = "left 5"
    RIGHT_5 = "right 5"
    FAR_5 = "far 5"

    @property
    def points(self) -> int:
        """What a disc in this zone scores."""
        return _RINGS[0] if self is Zone.HANGER else _RINGS[self._ring]

    @property
    def quadrant(self) -> str | None:
        """One of near, left, right and far, or None for a hanger."""
        if self is Zone.HANGER:
            return None
        return list(_QUADRANT_HOURS)[(ZONES.index(self) - 1) % len(_QUADRANT_HOURS)]

    @property
    def mirrored(self) -> "Zone":
        """The zone with left and right swapped."""
        swapped = {"left": "right", "right": "left"}.get(self.quadrant or "")
        return Zone(f"{swapped} {self.points}") if swapped else self

    @property
    def _ring(self) -> int:
        return (ZONES.index(self) - 1) // len(_QUADRANT_HOURS)

    def radii(self, board: Board) -> tuple[float, float]:
        """Return the least and the greatest distance in mm from the hole to a disc's centre."""
        edges = (0.0, *_outer_edges(board))
        inner = 0 if self is Zone.HANGER else self._ring + 1
        return edges[inner], edges[inner + 1]

    def typical_point(self, board: Board) -> Point:
        """Return the centre of a disc in the middle of the zone, as in `10 @ 9:00`."""
        if self.quadrant is None:
            return read_spot("hanger @ 6:00", board).centre
        return read_spot(f"{self.points} @ {_QUADRANT_HOURS[self.quadrant]}:00", board).centre

    def outline(self, board: Board) -> NDArray[np.float64]:
        """Return the corners of a polygon around the zone's centres, as rows of x and y in mm."""
        inner, outer = self.radii(board)
        if self.quadrant is None:
            return outer * _directions(np.linspace(0, 12, _POINTS_ON_AN_ARC))
        hours = _QUADRANT_HOURS[self.quadrant] + np.linspace(-1.5, 1.5, _POINTS_ON_AN_ARC)
        arc = _directions(hours)
        return np.concatenate([outer * arc, inner * arc[::-1]])


ZONES = tuple(Zone)


def zone_codes(x: ArrayLike, y: ArrayLike, board: Board) -> NDArray[np.int8]:
    """Return the index in `ZONES` of each disc's zone, from its centre in mm.

    It is `NO_ZONE` for NaN, and for a disc that touches the shooting line or is beyond it.
    """
    x = np.asarray(x, dtype=float)
    y = np.asarray(y, dtype=float)
    edges = _outer_edges(board)
    band = np.searchsorted(edges, np.sqrt(x * x + y * y), side="right")  # NaN sorts last
    quadrant = np.where(np.abs(x) > np.abs(y), np.where(x < 0, 1, 2), np.where(y < 0, 0, 3))
    in_a_ring = 1 + (band - 1) * len(_QUADRANT_HOURS) + quadrant
    return np.select([band == 0, band == len(edges)], [0, NO_ZONE], in_a_ring).astype(np.int8)


def zone_column(x: ArrayLike, y: ArrayLike, board: Board) -> Categories:
    """Return each disc's zone as a column of a table: an ordered category, which may be missing."""
    return Categories(zone_codes(x, y, board), [zone.value for zone in ZONES], ordered=True)


def zone_at(point: Point, board: Board) -> Zone | None:
    """Return the zone of one disc, or None if it is out of play."""
    code = int(zone_codes(*point, board))
    return None if code == NO_ZONE else ZONES[code]


def _outer_edges(board: Board) -> tuple[float, ...]:
    """Return the distances in mm under which a disc is a hanger, and scores 15, 10 and 5."""
    return min(hanger_radius(board), board.ring_limits[0]), *board.ring_limits


def _directions(hours: NDArray[np.float64]) -> NDArray[np.float64]:
    """Return the unit vector towards each clock direction."""
    angles = hours / 12 * math.tau
    return np.column_stack([np.sin(angles), np.cos(angles)])
