"""The first stage of the search: a map of every aim and speed from one place.

Each cell of a fine grid is played once, without error of aim or speed. Blurring the results by the player's
error then estimates the rate of every shot at once, so a lane a degree wide is found as surely as a wide one,
and so are peg bounces and combinations that no list of known shots would hold.
"""

import math

import numpy as np
from scipy import ndimage

from crokistats.analysis.goals import Goal
from crokistats.engine.kernel import aim_spread
from crokistats.engine.layout import Floats
from crokistats.engine.scene import Scene, hand_of, slips_of
from crokistats.game.sight import aims_touching, start_point
from crokistats.players.player import Player

TOP_SPEED = 5.0  # m/s; the hardest shot that is considered
_LEAST_SPEED = 0.1
_WIDEST_AIM = 115.0  # degrees; beyond this a disc leaves the board without meeting anything


class Survey:
    """The outcomes of all worthwhile shots from one place. One survey serves any goal.

    Rows are `speeds` and columns are `aims`, both as the player must mean them, biases allowed for.
    """

    def __init__(self, scene: Scene, player: Player, place: float, key: np.uint64, effort: float = 1.0) -> None:
        self.place, self._player = place, player
        self.aim_step = float(np.clip(player.aim_sd / 7, 0.08, 0.25)) / math.sqrt(effort)
        self.speed_step = float(np.clip(player.speed_sd * 0.7, 0.03, 0.07)) / math.sqrt(effort)
        aims, self._live = _aims(scene, place, self.aim_step, margin=3 * player.aim_sd + 1)
        least = _least_speed(scene, place)
        speeds = np.exp(np.arange(math.log(least), math.log(TOP_SPEED), self.speed_step))
        self.aims, self.speeds = aims - player.aim_bias, speeds / (1 + player.speed_bias)

        # Each cell is played at a different point within it, so that no feature can fall between the rows.
        cells = np.arange(len(speeds) * np.count_nonzero(self._live)).reshape(len(speeds), -1)
        shots = np.empty((*cells.shape, 3))
        shots[..., 0] = place
        shots[..., 1] = aims[self._live] + self.aim_step * _spread_evenly(np.arange(len(speeds)))[:, None]
        shots[..., 2] = speeds[:, None] * np.exp(self.speed_step * _spread_evenly(np.arange(cells.shape[1])))
        hand = hand_of(Player(0, 0, place_sd=player.place_sd))
        slips = slips_of(hand, key, cells.size, even=True)
        self._attempts = scene.try_shots(hand, shots.reshape(-1, 3), slips, paired=True)

    def estimates(self, goal: Goal) -> Floats:
        """The rate of each shot under the player's error. Rough: good for choosing, not for reporting."""
        played = goal.values(self._attempts).reshape(len(self.speeds), -1)
        values = np.empty((len(self.speeds), len(self.aims)))
        values[:] = played[0, 0]  # the softest, widest shot meets nothing, like those that were not played
        values[:, self._live] = played
        player = self._player
        spreads = np.array([aim_spread(player.aim_growth, speed) for speed in self.speeds])
        width = 1 << math.ceil(math.log2(len(self.aims)))
        waves = 2 * np.pi * np.fft.rfftfreq(width, self.aim_step)
        floor = values[0, 0]
        blurred = np.zeros((len(self.speeds), len(waves)), complex)
        for share, scale in ((1 - player.flub_rate, 1.0), (player.flub_rate, player.flub_scale)):
            if share:
                rows = max(scale * player.speed_sd / self.speed_step, 0.3)
                by_speed = ndimage.gaussian_filter1d(values - floor, rows, axis=0, mode="nearest", truncate=3)
                aim_sds = np.maximum(scale * player.aim_sd * spreads, self.aim_step)[:, None]
                blurred += share * np.fft.rfft(by_speed, width) * np.exp(-0.5 * (aim_sds * waves) ** 2)
        result: Floats = np.fft.irfft(blurred, width)[:, : len(self.aims)] + floor
        return result

    def peaks(self, estimates: Floats, count: int) -> tuple[Floats, Floats]:
        """The best shots that differ by more than the player's error (place, aim, speed), and their estimates."""
        rows = math.ceil(max(self._player.speed_sd / self.speed_step, 1))
        columns = math.ceil(max(self._player.aim_sd / self.aim_step, 2))
        left = estimates.round(9)  # so that on a plateau the gentlest shot wins, not the rounding
        shots, heights = np.empty((count, 3)), np.empty(count)
        for peak in range(count):
            row, column = divmod(int(left.argmax()), len(self.aims))
            shots[peak], heights[peak] = (self.place, self.aims[column], self.speeds[row]), left[row, column]
            left[max(row - rows, 0) : row + rows + 1, max(column - columns, 0) : column + columns + 1] = -np.inf
        return shots, heights


def _spread_evenly(steps: np.ndarray) -> Floats:
    """Between -0.5 and 0.5, with every run of neighbours well spread."""
    spread: Floats = (steps * (math.sqrt(5) - 1) / 2 + 0.5) % 1 - 0.5
    return spread


def _aims(scene: Scene, place: float, step: float, margin: float) -> tuple[Floats, np.ndarray]:
    """An even grid of aims, and which are worth playing: those that can meet a disc or a peg, or end in the 15."""
    board = scene.board
    targets = [((0.0, 0.0), board.fifteen_radius + board.peg_radius + board.disc_radius)]
    targets += [(disc, 2 * board.disc_radius) for disc in scene.position.discs]
    if not scene.position.theirs and not scene.rules.no_hiding:
        targets.append(((0.0, 0.0), board.ring_limits[-1]))
    spans = np.array([aims_touching(point, reach, place, board) for point, reach in targets])
    spans = np.clip(spans + np.array([-1, 1]) * (1 + step), -_WIDEST_AIM, _WIDEST_AIM)
    aims = step * np.arange(math.floor((spans.min() - margin) / step), math.ceil((spans.max() + margin) / step) + 1)
    return aims, ((spans[:, :1] <= aims) & (aims <= spans[:, 1:])).any(axis=0)


def _least_speed(scene: Scene, place: float) -> float:
    """A little too soft to reach anything that matters, in m/s."""
    board = scene.board
    if not scene.position.theirs and not scene.rules.no_hiding:
        return _LEAST_SPEED
    start = start_point(place, board)
    gaps = [math.dist(start, disc) - 2 * board.disc_radius for disc in scene.position.discs]
    gap = min([*gaps, board.shooting_radius - board.fifteen_radius - board.peg_radius - board.disc_radius])
    return max(0.9 * math.sqrt(2 * board.deceleration * max(gap, 0)) / 1000, _LEAST_SPEED)
