"""A map of aims and speeds from one place, from which the search takes its shots.

Each cell of a fine grid is played once, without error of aim or speed. Blurring the results by the player's
error then estimates the rate of every shot at once, so an opening a degree wide is found as surely as a wide one,
and so are peg bounces and combinations that no list of known shots would hold.
"""

import math

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from crokistats.analysis.objectives import Objective
from crokistats.engine.kernel import aim_sd_factor
from crokistats.engine.layout import Floats
from crokistats.engine.scene import Scene, hand_of, slips_of
from crokistats.game.board import HARDEST_WEIGHT, Board, gentle_speed, open_twenty_speed
from crokistats.game.primitives import MAX_SPEED
from crokistats.game.setting import Setting
from crokistats.game.sight import aims_touching, start_point
from crokistats.players.player import Player

_LEAST_WEIGHT = 0.115
_WIDEST_AIM = 115.0  # degrees; beyond this a disc leaves the board without meeting anything

# A close survey, in units of the player's error: how far it reaches, how far its best shot may be from the
# middle, and how many cells make one unit. A very steady player is surveyed as if they erred a little.
_CLOSE_REACH, _CLOSE_MOVE, _CLOSE_CELLS = 3.4, 1.0, 9
_LEAST_AIM_SD, _LEAST_SPEED_SD = 0.06, 0.02
# The search's draws take no seed: a seed changes how a shot is measured, and not which is advised.
SEARCH_KEY = Setting().key("search")


class Survey:
    """The outcomes of a grid of shots from one place. One survey serves any objective.

    Rows are `speeds` (m/s) and columns are `aims` (degrees), both as the player must mean them, biases allowed for.
    """

    def __init__(
        self,
        scene: Scene,
        player: Player,
        place: float,
        aims: Floats,
        speeds: Floats,
        live: NDArray[np.bool_] | None = None,
    ) -> None:
        """Play the grid: `aims` evenly spaced and `speeds` evenly spaced in their logarithm, both as really played.

        Only the aims marked in `live` are played, since the others cannot succeed. By default all are.
        """
        self.place, self._player, self._gentle_speed = place, player, gentle_speed(scene.board)
        side = side_of(scene, place)
        aims, self._live = aims[::side], np.ones(len(aims), bool) if live is None else live[::side]
        self.aims, self.speeds = aims - player.aim_bias, speeds / (1 + player.speed_bias)
        self._aim_step, self._speed_step = abs(aims[1] - aims[0]), math.log(speeds[1] / speeds[0])

        # Each cell is played at a different point within it, so that no feature can fall between the rows.
        played = aims[self._live]
        shots = np.empty((len(speeds), len(played), 3))
        shots[..., 0] = place
        shots[..., 1] = played + side * self._aim_step * _scattered(len(speeds))[:, None]
        shots[..., 2] = speeds[:, None] * np.exp(self._speed_step * _scattered(len(played)))
        hand = hand_of(Player(0, 0, place_sd=player.place_sd))
        slips = slips_of(hand, SEARCH_KEY, len(speeds) * len(played), side=side, quasi=True)
        self._attempts = scene.try_shots(hand, shots.reshape(-1, 3), slips, paired=True, rough=True)

    @classmethod
    def whole(cls, scene: Scene, player: Player, place: float, effort: float) -> "Survey":
        """Return a survey of every shot from this place that can meet a disc or a peg, or end in the 15.

        The number of cells is in proportion to `effort`.
        """
        aim_step = min(max(player.aim_sd / 7, 0.08), 0.25) / math.sqrt(effort)
        speed_step = min(max(player.speed_sd * 0.7, 0.03), 0.07) / math.sqrt(effort)
        aims, live = _aims(scene, place, aim_step)
        speeds = np.exp(np.arange(math.log(_least_speed(scene, place)), math.log(top_speed(scene.board)), speed_step))
        return cls(scene, player, place, aims, speeds, live)

    @classmethod
    def around(cls, scene: Scene, player: Player, shot: Floats, effort: float) -> "Survey":
        """Return a fine survey around `shot` (place, aim, speed), over the range of the player's usual error."""
        place, aim, speed = shot
        half = math.ceil(_CLOSE_REACH * _CLOSE_CELLS * math.sqrt(effort))
        steps = np.linspace(-_CLOSE_REACH, _CLOSE_REACH, 2 * half + 1)
        aim_sd = player.aim_sd * aim_sd_factor(player.aim_growth, speed, gentle_speed(scene.board))
        aims = aim + player.aim_bias + steps * max(aim_sd, _LEAST_AIM_SD)
        speeds = speed * (1 + player.speed_bias) * np.exp(steps * max(player.speed_sd, _LEAST_SPEED_SD))
        return cls(scene, player, place, aims, speeds)

    def estimates(self, objective: Objective) -> Floats:
        """Return the objective's mean under the player's error for each cell, by a Gaussian blur of the outcomes.

        It is rough: good for choosing, but not for reporting.
        """
        player, played = self._player, objective.values(self._attempts).reshape(len(self.speeds), -1)
        values = np.empty((len(self.speeds), len(self.aims)))
        values[:] = played[0, 0]  # the softest, widest shot meets nothing, like those that were not played
        values[:, self._live] = played

        # Aim is blurred in the frequency domain, where each row can have its own width at no cost.
        spreads = np.array([[aim_sd_factor(player.aim_growth, speed, self._gentle_speed)] for speed in self.speeds])
        aim_cells = spreads * player.aim_sd / self._aim_step
        width = 64 * math.ceil((len(self.aims) + min(4 * aim_cells.max(), 256)) / 64)
        margin = (width - len(self.aims)) // 2
        columns = np.clip(np.arange(width) - margin, 0, len(self.aims) - 1)
        waves = 2 * np.pi * np.fft.rfftfreq(width)
        blurred = np.zeros((len(self.speeds), len(waves)), complex)
        for share, scale in ((1 - player.flub_rate, 1.0), (player.flub_rate, player.flub_scale)):
            if share:
                speed_cells = max(scale * player.speed_sd / self._speed_step, 0.5)
                by_speed = ndimage.gaussian_filter1d(values, speed_cells, axis=0, mode="nearest", truncate=3)
                damping = np.exp(-0.5 * (np.maximum(scale * aim_cells, 1) * waves) ** 2)
                blurred += share * np.fft.rfft(by_speed[:, columns]) * damping
        result: Floats = np.fft.irfft(blurred, width)[:, margin : margin + len(self.aims)]
        return result

    def peaks(self, estimates: Floats, count: int) -> tuple[Floats, Floats]:
        """Return the `count` best shots, as rows of place, aim and speed, and their estimates, best first.

        The shots differ from each other by more than the player's error (non-maximum suppression).
        """
        rows = math.ceil(max(self._player.speed_sd / self._speed_step, 1))
        columns = math.ceil(max(self._player.aim_sd / self._aim_step, 2))
        left = estimates.round(6)  # so that on a plateau the gentlest shot wins, not the rounding
        shots, heights = np.empty((count, 3)), np.empty(count)
        for peak in range(count):
            row, column = divmod(int(left.argmax()), len(self.aims))
            shots[peak], heights[peak] = (self.place, self.aims[column], self.speeds[row]), left[row, column]
            left[max(row - rows, 0) : row + rows + 1, max(column - columns, 0) : column + columns + 1] = -np.inf
        return shots, heights

    def summit(self, objective: Objective) -> Floats:
        """Return the best shot (place, aim, speed) near a close survey's middle, or the middle if none is better."""
        steps = np.abs(np.linspace(-_CLOSE_REACH, _CLOSE_REACH, len(self.aims)))
        scores = self.estimates(objective) - 1e-6 * (steps[:, None] + steps)
        # The blur is true only well inside the survey, but a player without error needs none.
        scores[:, steps > (_CLOSE_MOVE if self._player.aim_sd >= _LEAST_AIM_SD else _CLOSE_REACH)] = -np.inf
        scores[steps > (_CLOSE_MOVE if self._player.speed_sd >= _LEAST_SPEED_SD else _CLOSE_REACH)] = -np.inf
        row, column = divmod(int(scores.argmax()), len(self.aims))
        return np.array([self.place, self.aims[column], self.speeds[row]])


def top_speed(board: Board) -> float:
    """Return the speed of the hardest shot that a search considers, in m/s."""
    return min(HARDEST_WEIGHT * open_twenty_speed(board), MAX_SPEED)


def side_of(scene: Scene, place: float) -> int:
    """Return 1 or -1 for the side to which the place, or else the position, leans. Its mirror image gets the other.

    The search mirrors its grids and draws by this, so that its small errors are mirrored too and cannot make a map
    lopsided.
    """
    leanings = [place, *(math.fsum(x for x, _ in discs) for discs in (scene.position.theirs, scene.position.mine))]
    return next((1 if leaning > 0 else -1 for leaning in leanings if leaning), 1)


def _scattered(count: int) -> Floats:
    """Return `count` offsets from -0.5 to 0.5 by the golden-ratio sequence, so that any run of them is well spread."""
    scattered: Floats = (np.arange(count) * (math.sqrt(5) - 1) / 2 + 0.5) % 1 - 0.5
    return scattered


def _aims(scene: Scene, place: float, step: float) -> tuple[Floats, NDArray[np.bool_]]:
    """Return a grid of aims `step` degrees apart, and a mask of those that can reach anything that matters."""
    board = scene.board
    targets = [((0.0, 0.0), board.fifteen_radius + board.peg_radius + board.disc_radius)]
    targets += [(disc, 2 * board.disc_radius) for disc in scene.position.discs]
    if not scene.position.theirs and not scene.rules.no_hiding:
        targets.append(((0.0, 0.0), board.ring_limits[-1]))
    spans = np.array([aims_touching(point, reach, place, board) for point, reach in targets])
    spans = np.clip(spans + np.array([-1, 1]) * (1 + step), -_WIDEST_AIM, _WIDEST_AIM)
    aims: Floats = step * np.arange(math.floor(spans.min() / step), math.ceil(spans.max() / step) + 1.0)
    live: NDArray[np.bool_] = np.logical_or.reduce((spans[:, :1] <= aims) & (aims <= spans[:, 1:]))
    return aims, live


def _least_speed(scene: Scene, place: float) -> float:
    """Return the lowest speed to survey, in m/s: a little too soft to reach anything that matters."""
    board, least = scene.board, _LEAST_WEIGHT * open_twenty_speed(scene.board)
    if not scene.position.theirs and not scene.rules.no_hiding:
        return least
    start = start_point(place, board)
    gaps = [math.dist(start, disc) - 2 * board.disc_radius for disc in scene.position.discs]
    gap = min([*gaps, board.shooting_radius - board.fifteen_radius - board.peg_radius - board.disc_radius])
    return max(0.9 * math.sqrt(2 * board.deceleration * max(gap, 0)) / 1000, least)
