"""A fitted player's possible hands in a few bytes: a normal approximation to their posterior."""

from dataclasses import dataclass, field

import numpy as np

from crokistats.engine.layout import Floats
from crokistats.game.board import Board
from crokistats.players.drill_rates import LOG_AIM_SDS, expit, logit, played_logits
from crokistats.players.hands import (
    FIRM_WEIGHT,
    LEAST_GROWTH,
    Hands,
    PossibleHands,
    stratified_normals,
)
from crokistats.players.parameters import RANGES
from crokistats.players.population import PLACE_PER_AIM, bisected

# A posterior is nearly normal on the axes of `_points_of`, unlike on the fields of `Hands`.
_AXES = 6
_TRIANGLE = np.tril_indices(_AXES)
_NUMBER = np.dtype("<f2")
_SAMPLE = 1000
_LEAST_VARIANCE = 1e-10  # keeps the covariance positive definite if an axis does not vary
_LARGEST = 20  # No real hand comes near this on any axis.


@dataclass(frozen=True)
class NormalHands:
    """Hands on a board. `packed` has the mean, and the Cholesky factor of the covariance.

    It raises ValueError for bytes that cannot be those.
    """

    packed: bytes = field(repr=False)
    board: Board
    is_firm_aim_measured: bool

    def __post_init__(self) -> None:
        numbers = self._numbers
        if len(numbers) != _AXES + len(_TRIANGLE[0]) or not (abs(numbers) < _LARGEST).all():
            raise ValueError("These are not the numbers of possible hands.")

    @classmethod
    def of(cls, possible: PossibleHands, board: Board) -> "NormalHands":
        """Return the hands that have the mean and the covariance of some others."""
        points = _points_of(possible.draw(_SAMPLE, np.random.default_rng(0)), board)
        factor = np.linalg.cholesky(np.cov(points) + _LEAST_VARIANCE * np.eye(_AXES))
        numbers = np.concatenate([points.mean(axis=1), factor[_TRIANGLE]])
        return cls(numbers.astype(_NUMBER).tobytes(), board, possible.is_firm_aim_measured)

    @property
    def _numbers(self) -> Floats:
        return np.frombuffer(self.packed, _NUMBER).astype(float)

    def draw(self, count: int, random: np.random.Generator) -> Hands:
        """Return so many equally likely hands."""
        factor = np.zeros((_AXES, _AXES))
        factor[_TRIANGLE] = self._numbers[_AXES:]
        normals = np.array([stratified_normals(count, random) for _ in range(_AXES)])
        points = self._numbers[:_AXES, None] + factor @ normals
        log_odds, *shape = points.clip(-_LARGEST, _LARGEST)

        def log_odds_at(log_aim_sd: Floats) -> Floats:
            return played_logits(_hands_at(log_aim_sd, shape), self.board)

        return _hands_at(bisected(log_odds_at, log_odds, LOG_AIM_SDS), shape)


def _points_of(hands: Hands, board: Board) -> Floats:
    """Return a row for the open 20 as played, which a record fixes best, and five for its shape."""
    aim_sd, speed_sd, firm_sd = np.maximum([hands.aim_sd, hands.speed_sd, hands.firm_aim_sd], 1e-3)
    return np.array(
        [
            played_logits(hands, board),
            np.log(firm_sd),
            np.log(speed_sd / aim_sd),
            hands.aim_bias / aim_sd,
            np.log1p(hands.speed_bias) / speed_sd,
            logit(hands.flub_rate),
        ]
    )


def _hands_at(log_aim_sd: Floats, shape: list[Floats]) -> Hands:
    """Return the hands with these errors of aim, and the last five rows of `_points_of`."""
    firm_error, balance, aim_lean, weight_lean, flubs = shape
    aim_sd = np.exp(log_aim_sd)
    speed_sd = _within_range("speed_sd", aim_sd * np.exp(balance))
    growth = np.expm1(firm_error - log_aim_sd) / (FIRM_WEIGHT - 1)
    return Hands(
        aim_sd=aim_sd,
        speed_sd=speed_sd,
        place_sd=PLACE_PER_AIM * aim_sd,
        aim_bias=_within_range("aim_bias", aim_lean * aim_sd),
        speed_bias=_within_range("speed_bias", np.expm1(weight_lean * speed_sd)),
        aim_growth=growth.clip(LEAST_GROWTH, RANGES["aim_growth"].high),
        flub_rate=expit(flubs),
    )


def _within_range(name: str, values: Floats) -> Floats:
    return values.clip(RANGES[name].low, RANGES[name].high)
