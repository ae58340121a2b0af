"""A fitted player's possible hands in a few bytes: a normal approximation to their posterior."""

from dataclasses import dataclass, field, replace

import numpy as np

from crokistats.engine.layout import Floats
from crokistats.game.board import Board
from crokistats.players.drill_rates import LOG_AIM_SDS, expit, logit
from crokistats.players.hands import Hands, PossibleHands, stratified_normals
from crokistats.players.parameters import RANGES
from crokistats.players.population import Traits, hands_with, traits_of

# The axes are the three `Traits`, the two biases, and the log odds of a flub. A posterior is nearer
# to normal on those than on the fields of `Hands`.
_AXES = 6
_TRIANGLE = np.tril_indices(_AXES)
_NUMBER = np.dtype("<f2")
_SAMPLE = 2000
_LEAST_VARIANCE = 1e-10  # keeps the covariance positive definite if an axis does not vary
_LARGEST = 50  # No mean or spread of a real hand comes near this.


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
        hands = possible.draw(_SAMPLE, np.random.default_rng(0))
        leans = hands.aim_bias, hands.speed_bias
        points = np.array([*traits_of(hands, board), *leans, logit(hands.flub_rate)])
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
        points = (self._numbers[:_AXES, None] + factor @ normals).clip(-_LARGEST, _LARGEST)
        touch, firm_error, balance, aim_bias, speed_bias, flubs = points
        traits = Traits(touch, firm_error.clip(LOG_AIM_SDS[0], LOG_AIM_SDS[-1]), balance)
        return replace(
            hands_with(traits, self.board),
            aim_bias=_within_range("aim_bias", aim_bias),
            speed_bias=_within_range("speed_bias", speed_bias),
            flub_rate=expit(flubs),
        )


def _within_range(name: str, values: Floats) -> Floats:
    return values.clip(RANGES[name].low, RANGES[name].high)
