"""What the engine does only to save time changes no result."""

from statistics import NormalDist

import numba
import numpy as np
import pytest

import crokistats as cs
from crokistats.engine.jit import plain
from crokistats.engine.jit.masks import each_bit
from crokistats.engine.scene import Scene, execution_errors, hand_of
from crokistats.engine.value.valued_scene import ValuedScene
from crokistats.game.setting import Setting

CROWD = (
    "opp 20,-60; me -45,30; opp 60,45; me 5,70; opp 130,-90; "
    "opp -140,-60; me -60,150; opp 150,110; opp 10,240"
)
HAND = hand_of(cs.Player(aim_sd=4, speed_sd=0.2, place_sd=1))


@pytest.mark.parametrize(
    ("mask", "indexes"), [(0, []), (1, [0]), (0b101100, [2, 3, 5]), (1 << 40 | 2, [1, 40])]
)
def test_a_mask_gives_the_same_bits_compiled_and_plain(mask, indexes):
    assert list(plain.each_bit(mask)) == _listed(mask) == indexes


@numba.njit
def _listed(mask):
    return [index for index in each_bit(mask)]  # noqa: C416 (numba has no list() of an iterator)


def test_errors_drawn_eight_at_a_time_are_those_drawn_singly():
    together = execution_errors(HAND, 7, 1001)
    singly = [execution_errors(HAND, 7, 1, first=first) for first in range(1001)]
    assert np.array_equal(together, np.vstack(singly))
    # The tails, which are worked out apart, were among them.
    assert (np.abs(together[:, 0]) > NormalDist().inv_cdf(0.98)).sum() > 20


def test_a_batch_gives_each_shot_what_it_gives_on_a_fresh_board():
    """A batch is played in the order of its aims, and puts back only the discs that moved."""
    shots = np.array([[0, 2, 1.3], [-20, -5, 2.0]])
    errors = execution_errors(HAND, 1, 300)
    batch = Scene(CROWD, Setting(), ends=True).try_shots(HAND, shots, errors)
    for column in range(0, 600, 7):
        alone = Scene(CROWD, Setting(), ends=True).try_shots(
            HAND, shots[[column // 300]], errors[[column % 300]]
        )
        assert alone.bits[0] == batch.bits[column]
        assert np.array_equal(alone.details[:, 0], batch.details[:, column], equal_nan=True)


def test_a_cached_position_has_the_probabilities_that_the_network_gives():
    scene = ValuedScene(
        cs.RoundState("opp 0,-30; me 100,150"), Setting(), np.tile([0.6, 0, 0], (4, 1))
    )
    shot = np.array([[0, 0, 0.9]])
    errors = execution_errors(HAND, 2, 400)
    batch = scene.try_shots(HAND, shot, errors)
    singly = np.hstack(
        [scene.try_shots(HAND, shot, error[None]).outcome_probabilities for error in errors]
    )
    assert np.array_equal(batch.outcome_probabilities, singly)
    # Several positions came up more than once.
    assert (np.unique(batch.values, return_counts=True)[1] > 1).sum() >= 2


def test_too_few_errors_are_refused():
    with pytest.raises(ValueError, match="too few"):
        Scene(CROWD, Setting()).try_shots(
            HAND, np.zeros((2, 3)), execution_errors(HAND, 1, 1), paired=True
        )
