"""Solving for the size of the error that gives an open-20 rate."""

import functools
import math
from dataclasses import asdict

import numpy as np
from scipy.optimize import brentq

from crokistats.engine.draws import stream_key
from crokistats.engine.layout import Floats
from crokistats.engine.scene import Scene, hand_of, slips_of
from crokistats.engine.threads import run_jobs
from crokistats.errors import InputError
from crokistats.game.board import Board
from crokistats.game.position import Position
from crokistats.game.tags import TAG_BITS
from crokistats.game.words import open_twenty_weight
from crokistats.players.player import RANGES, Player

_WEIGHTS = np.linspace(0.92, 1.12, 11)  # the best open 20 lies in this range, on a flat peak
_DRAWS = 16_384  # even draws: good to about a tenth of a point
_SPREADS = ("aim_sd", "speed_sd", "place_sd")
_SCALES = (0.02, 20.0)


@functools.lru_cache(maxsize=256)
def open_twenty_rate(player: Player, board: Board) -> float:
    """How often this player's best straight shot from the middle drops, biases allowed for."""
    speeds = _WEIGHTS * open_twenty_weight(board) / (1 + player.speed_bias)
    return _best_rate(player, board, np.array([(0, -player.aim_bias, speed) for speed in speeds]))


@functools.lru_cache(maxsize=256)
def rate_as_played(player: Player, board: Board) -> float:
    """The open-20 rate of a player who does not allow for a bias: one who means the hole, and open-20 weight."""
    if not (player.aim_bias or player.speed_bias):
        return open_twenty_rate(player, board)
    return _best_rate(player, board, np.array([(0, 0, open_twenty_weight(board))]))


def _best_rate(player: Player, board: Board, shots: Floats) -> float:
    scene, hand = Scene(Position(), board, "tournament", hides=False), hand_of(player)
    slips = slips_of(hand, stream_key(0, "open 20"), _DRAWS, even=True)

    def rate(shot: Floats) -> float:
        return float((scene.try_shots(hand, shot[None], slips).bits & TAG_BITS["open_twenty"] != 0).mean())

    return max(run_jobs(rate, list(shots)))


@functools.lru_cache(maxsize=256)
def scaled_to(shape: Player, rate: float, board: Board) -> Player:
    """A player who errs in the same way, by as much as gives this open-20 rate."""

    @functools.cache
    def excess(log_scale: float) -> float:
        return open_twenty_rate(resized(shape, math.exp(log_scale)), board) - rate

    steadiest, wildest = map(math.log, _SCALES)
    if not excess(wildest) <= 0 <= excess(steadiest):
        raise InputError(f"No player makes {rate:.0%} of open 20s on this board. Check the rate and the board's sizes.")
    return resized(shape, math.exp(brentq(excess, steadiest, wildest, xtol=1e-3)))


def resized(player: Player, factor: float) -> Player:
    """A player who errs in the same way, by this many times as much."""
    sizes = {name: round(factor * getattr(player, name), 5) for name in _SPREADS}
    return Player(**asdict(player) | {name: min(size, RANGES[name][1]) for name, size in sizes.items()})
