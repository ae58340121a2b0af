"""How people call a missed open 20: short, long, left or right.

No two players draw the lines alike, and a habit of calling looks much like a fault of the hand. So
the fit averages over a continuous family of habits, by quadrature.
"""

import functools
import math
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from crokistats.analysis.breakdown import meets_peg_within
from crokistats.engine.kernel import DETAILS
from crokistats.engine.layout import Floats
from crokistats.engine.matrices import matrix_product
from crokistats.engine.referee.tagging import LIPPED_OUT, PEG_FIRST
from crokistats.engine.scene import Scene
from crokistats.fitting.player.drills import WAYS, resting_places, seen_from
from crokistats.game.board import Board, open_twenty_speed
from crokistats.game.position import Position
from crokistats.game.setting import Setting
from crokistats.game.shot import Shot
from crokistats.game.sight import LANES
from crokistats.game.tags import Tag
from crokistats.players.error_grid import ErrorGrid, cell_shares, widening_edges
from crokistats.players.hands import Hands
from crokistats.players.parameters import FLUB_SCALE

PEG = "peg"
LIP_OUT = "lip_out"
HEADINGS = (*WAYS, PEG, LIP_OUT)

# This grid is coarse, because it has many outcomes.
_GRID = ErrorGrid(widening_edges(1.2, 14, 24), widening_edges(0.1, 12, 24), 16)
_HABITS = 96
# This share of players is assumed to call their misses exactly as the manual says.
_AS_THE_MANUAL_SAYS = 0.15
# This share of the others is assumed to go by where the disc stopped.
_BY_RESTING_PLACE = 0.35
# A resting disc usually begins to look off at these distances from the hole, in mm.
_ROOM_ASIDE = 13.0
_ROOM_IN_DEPTH = 22.0


class Habit(NamedTuple):
    """One way of calling misses. The defaults are the manual's: by the larger fault.

    A miss has a fault of line and a fault of weight, each in units of the room for it. In the plane
    of the two, a straight boundary parts the calls of left or right from those of short, and
    another from those of long.

    Attributes:
        is_by_rest: Whether the faults are judged from where the disc came to rest, and not from how
            it was shot.
        line_limit, short_limit, long_limit: The faults through which the boundaries pass.
        short_slant, long_slant: The boundaries' angles in degrees. At 0 the line alone decides, and
            at 90 the weight alone.
        even_weight: The fault of weight that parts short from long, and from which `long_limit`
            counts. At -1, whatever reaches the hole is not short.
        peg_share, lip_share: The shares of misses off a peg, and of lip-outs, that are set apart as
            such if any are.
    """

    is_by_rest: bool = False
    line_limit: float = 1.0
    short_limit: float = 1.0
    long_limit: float = 1.0
    short_slant: float = 45.0
    long_slant: float = 45.0
    even_weight: float = 0.0
    peg_share: float = 0.5
    lip_share: float = 0.5

    def calls(self, line: Floats, weight: Floats) -> NDArray[Any]:
        """Return the index in `WAYS` by which each miss is called, given its signed faults."""
        is_long = weight > self.even_weight
        slant = np.radians(np.where(is_long, self.long_slant, self.short_slant))
        too_long = weight - self.even_weight - self.long_limit
        too_short = -weight - self.short_limit
        off_weight = np.where(is_long, too_long, too_short)
        off_line = np.abs(line) - self.line_limit
        is_wide = off_line * np.cos(slant) > off_weight * np.sin(slant)
        by_line = np.where(line > 0, WAYS.index("right"), WAYS.index("left"))
        by_weight = np.where(is_long, WAYS.index("long"), WAYS.index("short"))
        return np.where(is_wide, by_line, by_weight)


class HabitPrior(NamedTuple):
    """The habits that are averaged over, and the logarithm of each one's share of players."""

    members: list[Habit]
    log_shares: Floats


@functools.cache
def habits() -> HabitPrior:
    """Return the manual's few habits, and then a Latin hypercube sample of the whole family."""
    random = np.random.default_rng(0)
    manuals = [Habit(peg_share=peg, lip_share=lip) for peg in (0.1, 0.9) for lip in (0.1, 0.9)]
    count = _HABITS - len(manuals)
    midpoints = (np.array([random.permutation(count) for _ in Habit._fields]) + 0.5) / count
    others = [_habit_at(quantiles) for quantiles in midpoints.T]
    shares = np.full(_HABITS, (1 - _AS_THE_MANUAL_SAYS) / count)
    shares[: len(manuals)] = _AS_THE_MANUAL_SAYS / len(manuals)
    return HabitPrior(manuals + others, np.log(shares))


def _habit_at(quantiles: Floats) -> Habit:
    """Return the habit at these quantiles of the assumed family, which has one for each field."""
    view, slant, even_weight, peg_share, lip_share = quantiles[:5].tolist()
    line, weight, lopsided, twist = map(NormalDist().inv_cdf, quantiles[5:].tolist())
    is_by_rest = view < _BY_RESTING_PLACE
    degrees = 140 * slant - 25  # once clipped, a third of the habits go by one fault alone
    return Habit(
        is_by_rest=is_by_rest,
        line_limit=math.exp(0.1 + 0.5 * line),
        short_limit=math.exp(0.4 * weight - 0.12 * lopsided),
        long_limit=math.exp(0.4 * weight + 0.12 * lopsided),
        short_slant=min(max(degrees - 4 * twist, 0), 90),
        long_slant=min(max(degrees + 4 * twist, 0), 90),
        even_weight=0 if is_by_rest else min(3 * even_weight - 1, 0),
        peg_share=peg_share,
        lip_share=lip_share,
    )


@functools.lru_cache(maxsize=32)
def called_cells(
    lane: str, board: Board, set_apart: frozenset[str] = frozenset()
) -> NDArray[np.float32]:
    """Return the share of open 20s that is written under each of `HEADINGS`.

    The result is indexed by heading, habit and cell of error. `set_apart` holds `PEG` and `LIP_OUT`
    if such misses may have been kept out of the four ways.
    """
    meant = Shot(LANES[lane], 0, open_twenty_speed(board))
    scene = Scene(Position(), Setting(board), hides=False)
    attempts = scene.play_exactly(_GRID.shots_around(meant), details=len(DETAILS))
    missed = np.flatnonzero((attempts.bits & Tag.OPEN_TWENTY.bit) == 0)
    cells = missed // _GRID.shots_in_cell
    cell_count = len(attempts.bits) // _GRID.shots_in_cell

    aims, log_speeds = (errors[missed] for errors in _GRID.errors)
    aim_room, speed_room = open_twenty_tolerances(board)
    faults_as_shot = (aims / aim_room, log_speeds / speed_room)
    to_the_right, past_the_hole = seen_from(resting_places(attempts)[missed], meant.place)
    faults_at_rest = (to_the_right / _ROOM_ASIDE, past_the_hole / _ROOM_IN_DEPTH)

    bits = attempts.bits[missed]
    places = np.full(len(aims), meant.place)
    has_peg_on_the_way = meets_peg_within(board.shooting_radius, places, aims, board)
    is_off_a_peg = has_peg_on_the_way & ((bits & PEG_FIRST) != 0)
    is_off_the_lip = ~is_off_a_peg & ((bits & LIPPED_OUT) != 0)

    def written(habit: Habit) -> Floats:
        """Return the number of shots under each heading in each cell."""
        pegs = is_off_a_peg * (habit.peg_share if PEG in set_apart else 0.0)
        lips = is_off_the_lip * (habit.lip_share if LIP_OUT in set_apart else 0.0)
        line, weight = faults_at_rest if habit.is_by_rest else faults_as_shot
        ways = habit.calls(line, weight)
        by_way = np.bincount(ways * cell_count + cells, 1 - pegs - lips, len(WAYS) * cell_count)
        apart = [np.bincount(cells, shares, cell_count) for shares in (pegs, lips)]
        return np.vstack([by_way.reshape(len(WAYS), -1), *apart])

    counts = np.stack([written(habit) for habit in habits().members], axis=1)
    return (counts / _GRID.shots_in_cell).astype(np.float32)


def call_chances(cells: NDArray[np.float32], hands: Hands) -> NDArray[np.float32]:
    """Return the chance of each heading of `called_cells`, indexed by heading, habit and hand."""
    speed_bias = np.log1p(hands.speed_bias)
    by_aim = []
    by_speed = []
    for share, scale in ((1 - hands.flub_rate, 1.0), (hands.flub_rate, FLUB_SCALE)):
        aim_shares = cell_shares(_GRID.aim_edges, hands.aim_bias, scale * hands.aim_sd)
        by_aim.append(share[:, None] * aim_shares)
        by_speed.append(cell_shares(_GRID.speed_edges, speed_bias, scale * hands.speed_sd))
    in_cell = np.stack(by_aim, axis=2, dtype=np.float32) @ np.stack(by_speed, axis=1)
    chances = matrix_product(cells.reshape(-1, cells.shape[-1]), in_cell.reshape(len(hands), -1).T)
    return np.asarray(chances.reshape(*cells.shape[:2], len(hands)))


@functools.lru_cache(maxsize=32)
def open_twenty_tolerances(board: Board) -> tuple[float, float]:
    """Return the errors at which an open 20 first misses: of aim in degrees, and of log speed.

    They are the widest aim that drops at the right weight, and the softest weight that reaches the
    hole.
    """
    scene = Scene(Position(), Setting(board), hides=False)
    speed = open_twenty_speed(board)
    steps = np.linspace(0.002, 1, 500)

    def first_miss(aims: Floats | float, speeds: Floats | float) -> int:
        shots = np.column_stack(np.broadcast_arrays(0.0, aims, speeds))
        return int((scene.play_exactly(shots).bits & Tag.OPEN_TWENTY.bit).argmin())

    aims = 10 * steps
    return aims[first_miss(aims, speed)], steps[first_miss(0.0, speed * np.exp(-steps))]
