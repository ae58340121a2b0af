"""A grid search over aims and speeds from one place.

Each cell of a fine grid is played once, without error of aim or speed. Blurring the results by the
player's error then estimates the rate of every shot at once, so an opening a degree wide is found
as surely as a wide one, and so are peg bounces and combinations that no list of known shots would
hold.
"""

import functools
import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crokistats.analysis.objectives import Objective
from crokistats.analysis.statistics.sequences import low_discrepancy_offsets
from crokistats.engine.kernel import aim_sd_factor
from crokistats.engine.layout import Floats, Hand
from crokistats.engine.scene import Attempts, Scene, execution_errors, hand_of
from crokistats.game.board import HARDEST_WEIGHT, Board, gentle_speed, open_twenty_speed
from crokistats.game.primitives import MAX_SPEED
from crokistats.game.setting import Setting
from crokistats.game.sight import aims_touching, start_point
from crokistats.players.player import Player

_LEAST_WEIGHT = 0.115
_WIDEST_AIM = 115.0  # degrees; beyond this a disc leaves the board without meeting anything
# At full effort, the grid has this share of the cells of one with seven to the error of aim.
_DENSITY = 0.27

# The search's draws take no seed: a seed changes how a shot is measured, and not which is advised.
SEARCH_KEY = Setting().key("search")


class Peaks(NamedTuple):
    """A grid's best `shots`, as rows of place, aim and speed, and their estimates. Best first."""

    shots: Floats
    heights: Floats


class _Blur(NamedTuple):
    """One component of a player's error, as a Gaussian blur of a grid.

    `by_speed` is a matrix that mixes the rows. `by_aim` damps each row's spectrum: aim is blurred
    in the frequency domain, where each row can have its own width at no cost.
    """

    by_speed: Floats
    by_aim: Floats


class _Rows:
    """The steps and the speeds of a grid, which most places have in common.

    `speeds` are as played, and `aim_sds` has the error of aim at each, in cells, as a column.
    `padding` is how many cells keep the blur from wrapping round a row's ends.
    """

    def __init__(self, player: Player, board: Board, effort: float, least_speed: float) -> None:
        fineness = math.sqrt(_DENSITY * effort)
        self.player = player
        self.aim_step = min(max(player.aim_sd / 7, 0.08), 0.25) / fineness
        self.speed_step = min(max(player.speed_sd * 0.7, 0.03), 0.07) / fineness
        hardest = math.log(top_speed(board))
        self.speeds: Floats = np.exp(np.arange(math.log(least_speed), hardest, self.speed_step))
        meant = self.speeds / (1 + player.speed_bias)
        self.aim_sds = aim_sds(player, meant, gentle_speed(board))[:, None] / self.aim_step
        self.padding = min(4 * float(self.aim_sds.max()), 256)


_shared_rows = functools.lru_cache(maxsize=32)(_Rows)


@functools.lru_cache(maxsize=32)
def _blurs(rows: _Rows, width: int) -> list[_Blur]:
    """Return the blur of a player's usual error and of their flubs, each weighted by its share."""
    player = rows.player
    numbers = np.arange(len(rows.speeds))
    frequencies = 2 * np.pi * np.fft.rfftfreq(width)
    blurs = []
    for share, scale in ((1 - player.flub_rate, 1.0), (player.flub_rate, player.flub_scale)):
        speed_sd = max(scale * player.speed_sd / rows.speed_step, 0.5)
        kernel = np.exp(-0.5 * ((numbers - numbers[:, None]) / speed_sd) ** 2)
        aim_sd = np.maximum(scale * rows.aim_sds, 1)
        damping = np.exp(-0.5 * np.minimum((aim_sd * frequencies) ** 2, 100))
        blurs.append(_Blur(share * kernel / kernel.sum(axis=1, keepdims=True), damping))
    return blurs


class ShotGrid:
    """The outcomes of a grid of shots from one place. One grid serves any objective.

    Rows are `speeds` (m/s) and columns are `aims` (degrees), both as the player must mean them,
    biases allowed for.
    """

    def __init__(self, scene: Scene, player: Player, place: float, effort: float) -> None:
        """Play every shot from this place that can meet a disc or a peg, or end in the 15.

        The grid is even in aim and in the logarithm of speed, and its number of cells is in
        proportion to `effort`.
        """
        self.place = place
        self._player = player
        self._rows = _shared_rows(player, scene.board, effort, _least_speed(scene, place))
        side = side_of(scene, place)
        aim_step = self._rows.aim_step
        speeds = self._rows.speeds
        aims, is_played = _aims(scene, place, aim_step)
        aims = aims[::side]
        self._is_played = is_played[::side]
        self.aims: Floats = aims - player.aim_bias
        self.speeds: Floats = speeds / (1 + player.speed_bias)

        # Each cell is played at a different point within it (jittered sampling), so that no feature
        # can fall between the rows.
        played_aims = aims[self._is_played]
        aim_offsets = side * aim_step * low_discrepancy_offsets(len(speeds))[:, None]
        speed_factors = np.exp(self._rows.speed_step * low_discrepancy_offsets(len(played_aims)))
        self._attempts = play_grid(
            scene, player, place, played_aims + aim_offsets, speeds[:, None] * speed_factors
        )

    def estimates(self, objective: Objective) -> Floats:
        """Return the objective's mean under the player's error for each cell.

        It is a Gaussian blur of the outcomes, which is good for choosing but too rough to report.
        """
        played = objective.values(self._attempts).reshape(len(self.speeds), -1)
        # The softest and widest shot meets nothing, like those that were not played.
        values = np.full((len(self.speeds), len(self.aims)), played[0, 0], float)
        if (played == played[0, 0]).all():
            return values
        values[:, self._is_played] = played
        width = 32 * math.ceil((len(self.aims) + self._rows.padding) / 32)
        margin = (width - len(self.aims)) // 2
        padded = values.take(np.arange(width) - margin, axis=1, mode="clip")
        spectrum = np.fft.rfft(padded).view(float)
        usual, flubs = (
            (blur.by_speed @ spectrum).view(complex) * blur.by_aim
            for blur in _blurs(self._rows, width)
        )
        return np.fft.irfft(usual + flubs, width)[:, margin : margin + len(self.aims)]

    def peaks(self, estimates: Floats, count: int, within: float = math.inf) -> Peaks:
        """Return up to `count` of the best shots, none of them more than `within` below the best.

        They differ from each other by more than the player's error (non-maximum suppression).
        """
        rows = math.ceil(max(self._player.speed_sd / self._rows.speed_step, 1))
        columns = math.ceil(max(self._player.aim_sd / self._rows.aim_step, 2))
        # Rounding lets the gentlest shot of a plateau win, where floating-point error would decide.
        remaining = estimates.round(6)
        shots = []
        heights: list[float] = []
        for _ in range(count):
            row, column = divmod(int(remaining.argmax()), len(self.aims))
            if heights and remaining[row, column] < heights[0] - within:
                break
            shots.append((self.place, self.aims[column], self.speeds[row]))
            heights.append(remaining[row, column])
            near_rows = slice(max(row - rows, 0), row + rows + 1)
            near_columns = slice(max(column - columns, 0), column + columns + 1)
            remaining[near_rows, near_columns] = -np.inf
        return Peaks(np.array(shots), np.array(heights))


def play_grid(scene: Scene, player: Player, place: float, aims: Floats, speeds: Floats) -> Attempts:
    """Return an attempt at each cell of a grid, row by row, with no error but that of place."""
    shots = np.empty((*aims.shape, 3))
    shots[..., 0] = place
    shots[..., 1] = aims
    shots[..., 2] = speeds
    power_of_two = 1 << (aims.size - 1).bit_length()  # so that grids share their cached errors
    hand, errors = _errors_of_place(player.place_sd, side_of(scene, place), power_of_two)
    return scene.try_shots(hand, shots.reshape(-1, 3), errors, paired=True, rough=True)


@functools.lru_cache(maxsize=16)
def _errors_of_place(place_sd: float, side: int, count: int) -> tuple[Hand, Floats]:
    hand = hand_of(Player(0, 0, place_sd=place_sd))
    return hand, execution_errors(hand, SEARCH_KEY, count, side=side, quasi=True)


def aim_sds(player: Player, speeds: Floats, gentle: float) -> Floats:
    """Return the player's error of aim at each speed, in degrees, given the `gentle_speed`."""
    factors = [aim_sd_factor(player.aim_growth, speed, gentle) for speed in speeds.tolist()]
    return np.array([player.aim_sd * factor for factor in factors])


def top_speed(board: Board) -> float:
    """Return the speed of the hardest shot that a search considers, in m/s."""
    return min(HARDEST_WEIGHT * open_twenty_speed(board), MAX_SPEED)


def side_of(scene: Scene, place: float) -> int:
    """Return 1 or -1 for the side to which the place leans, or else the position.

    A mirror image gets the other sign. The search mirrors its grids and draws by this, so that its
    small errors are mirrored too and cannot make a map lopsided.
    """
    theirs = math.fsum(x for x, _ in scene.position.theirs)
    mine = math.fsum(x for x, _ in scene.position.mine)
    leaning = place or theirs or mine
    return -1 if leaning < 0 else 1


def _may_stop_anywhere(scene: Scene) -> bool:
    """Return whether a valid shot need neither touch a disc nor reach the 15."""
    return not scene.position.theirs and not scene.rules.no_hiding


def _aims(scene: Scene, place: float, step: float) -> tuple[Floats, NDArray[np.bool_]]:
    """Return aims `step` degrees apart, and whether each can reach anything that matters."""
    board = scene.board
    hole = (0.0, 0.0)
    targets = [(hole, board.fifteen_radius + board.peg_radius + board.disc_radius)]
    targets += [(disc, 2 * board.disc_radius) for disc in scene.position.discs]
    if _may_stop_anywhere(scene):
        targets.append((hole, board.ring_limits[-1]))
    margin = 1 + step
    touching = (aims_touching(point, reach, place, board) for point, reach in targets)
    spans = [(_within_reach(low - margin), _within_reach(high + margin)) for low, high in touching]
    lows, highs = zip(*spans, strict=True)
    aims: Floats = step * np.arange(
        math.floor(min(lows) / step), math.ceil(max(highs) / step) + 1.0
    )
    is_in_a_span = np.zeros(len(aims), bool)
    for low, high in spans:
        is_in_a_span[aims.searchsorted(low) : aims.searchsorted(high, "right")] = True
    return aims, is_in_a_span


def _within_reach(aim: float) -> float:
    return min(max(aim, -_WIDEST_AIM), _WIDEST_AIM)


def _least_speed(scene: Scene, place: float) -> float:
    """Return the grid's lowest speed, in m/s: a little too soft to reach anything that matters."""
    board = scene.board
    least = _LEAST_WEIGHT * open_twenty_speed(board)
    if _may_stop_anywhere(scene):
        return least
    start = start_point(place, board)
    to_discs = [math.dist(start, disc) - 2 * board.disc_radius for disc in scene.position.discs]
    to_pegs = board.shooting_radius - board.fifteen_radius - board.peg_radius - board.disc_radius
    nearest = max(min([*to_discs, to_pegs]), 0)
    return max(0.9 * math.sqrt(2 * board.deceleration * nearest) / 1000, least)
