import numba
import numpy as np
import pytest
from scipy import ndimage

import crokistats as cs
from crokistats.api.seating import as_seating
from crokistats.engine.layout import blank
from crokistats.engine.value.features import POSITION_FEATURES
from crokistats.engine.value.network import (
    LOSS,
    MARGIN,
    TIE,
    WIN,
    EvaluationContext,
    _forward_pass,
    _turn_pass,
)
from crokistats.engine.value.valued_scene import ValuedScene
from crokistats.engine.value.weights import bilinear, network_for, network_name
from crokistats.game.primitives import TWENTY_POINTS
from crokistats.game.setting import Setting
from crokistats.strategy.self_play.playout import AFTER, DESCRIBED, EXPECTED, WHOLE_LOG
from crokistats.strategy.styles import BOTH_BEST
from scripts import stamps
from scripts.self_play_fields import Field, drawn_traits

RULES = [
    cs.Rules.named(name, doubles=doubles)
    for name in ("tournament", "classic")
    for doubles in (False, True)
]


@pytest.fixture(scope="module", params=RULES, ids=lambda rules: f"{rules.scoring}-{rules.doubles}")
def played(request):
    random = np.random.default_rng(99)
    traits = drawn_traits(random.choice([0.35, 0.55, 0.75], (200, 4)), random)
    field = Field.of(traits, Setting(rules=request.param), random)
    log = field.play(WHOLE_LOG)
    totals = field.rounds["totals"]
    # Each turn's lead is that of the side that shoots it.
    sides = (-1) ** np.arange(log.shape[1])
    leads = (totals[:, 0] - totals[:, 1])[:, None] * sides
    return request.param, log, leads


@numba.njit
def run_forward_pass(network, context, features):
    for slot in range(len(features)):
        context.features[slot] = features[slot] * (slot >= POSITION_FEATURES)
    _turn_pass(network, context)
    for slot in range(POSITION_FEATURES):
        context.features[slot] = features[slot]
    _forward_pass(network, context, 0)


def compiled_outputs(rules, features):
    """The compiled network's outputs for rows of features, as `ValueModel.predict` has them."""
    context = blank(EvaluationContext)
    outputs = np.empty((len(features), 4))
    for row, inputs in enumerate(features):
        run_forward_pass(network_for(rules), context, inputs)
        outputs[row] = context.probabilities
    outputs[:, MARGIN] /= TWENTY_POINTS
    return outputs


@pytest.mark.parametrize("rules", RULES, ids=network_name)
def test_the_compiled_network_gives_the_outputs_of_the_trained_one(rules):
    """The training script stores those outputs, and their stamp shows if they are stale."""
    with np.load(stamps.TRAINED_OUTPUTS) as stored:
        features = stored[f"{network_name(rules)}.features"]
        trained = stored[f"{network_name(rules)}.outputs"]
    # The two sum in different orders, in single precision.
    np.testing.assert_allclose(compiled_outputs(rules, features), trained, rtol=0, atol=1e-5)


def test_self_play_values_each_position_by_that_network(played):
    rules, log, _ = played
    rows = log[:, :-1].reshape(-1, WHOLE_LOG)
    chances = compiled_outputs(rules, rows[:, DESCRIBED:])[:, :MARGIN]
    np.testing.assert_allclose(rows[:, AFTER : AFTER + MARGIN], chances, rtol=0, atol=1e-5)


def test_a_table_is_interpolated_as_scipy_does_it():
    random = np.random.default_rng(0)
    table = random.random((7, 4), np.float32)
    rows, columns = random.uniform(-2, 9, (2, 500))
    expected = ndimage.map_coordinates(table, [rows, columns], order=1, mode="nearest")
    np.testing.assert_allclose(bilinear(table, rows, columns), expected, rtol=1e-6)


def test_the_value_expects_as_many_ties_at_the_start_of_a_round_as_come(played):
    _, log, _ = played
    after = log[..., AFTER + TIE]
    expected = log[..., EXPECTED + TIE]
    without_luck = after[:, -1] - (after - expected).sum(axis=1)
    standard_error = without_luck.std() / len(without_luck) ** 0.5
    assert after[:, 0].mean() == pytest.approx(without_luck.mean(), abs=3 * standard_error)


def test_the_last_shot_is_valued_exactly(played):
    _, log, leads = played
    last = log[:, -1, AFTER:EXPECTED]
    lead = leads[:, -1]
    assert np.array_equal(
        last[:, [WIN, TIE, LOSS, MARGIN]].T, [lead > 0, lead == 0, lead < 0, lead]
    )


def test_the_value_foresees_the_result(played):
    _, log, leads = played
    probabilities = log[:, :-1, AFTER:EXPECTED].reshape(-1, 4)
    lead = leads[:, :-1].ravel()
    win = probabilities[:, WIN]
    for low, high in ((0, 0.2), (0.2, 0.5), (0.5, 0.8), (0.8, 1)):
        among = (low <= win) & (win <= high)
        assert (lead[among] > 0).mean() == pytest.approx(win[among].mean(), abs=0.1)
    assert np.polyfit(probabilities[:, MARGIN], lead, 1)[0] == pytest.approx(1, abs=0.12)


def share_after_giving_up(
    position, skills=(0.55, 0.55), board="tournament", twenties=(0, 0), discs_left=(2, 2)
):
    """My share of the points by the network alone, after a shot that touches nothing."""
    setting = Setting.of(board)
    state = cs.RoundState(position, twenties, discs_left)
    scene = ValuedScene(state, setting, as_seating(*skills, BOTH_BEST, setting).skills)
    probabilities = scene.play_exactly(cs.Shot(45, 80, 1)).outcome_probabilities[:, 0]
    return probabilities[WIN] + probabilities[TIE] / 2


def test_the_value_sees_that_their_disc_can_be_driven_into_mine():
    # Their disc is worth 10 in both. It lies between their seat and my disc, or else across the
    # board from it. Played out, these give me 3% and 10%.
    in_front, across = (share_after_giving_up(f"me 0,130; opp {at}") for at in ("0,166", "0,-166"))
    assert across > 1.2 * in_front


def test_the_value_tells_the_weakest_and_the_strongest_players_apart():
    weak = [
        share_after_giving_up("open", (mine, 0.02), discs_left=(8, 8))
        for mine in (0.02, 0.07, 0.14)
    ]
    strong = [
        share_after_giving_up("open", (0.9, theirs), discs_left=(8, 8))
        for theirs in (0.99, 0.95, 0.9)
    ]
    assert np.diff(weak).min() > 0.05 and np.diff(strong).min() > 0.02


def test_the_value_sees_the_boards_speed():
    slick, slow = (
        [share_after_giving_up(f"me 10 @ {at}", board=board) for at in ("6:00", "9:00", "12:00")]
        for board in ("tournament", "slow")
    )
    assert slick != pytest.approx(slow, abs=1e-3)


def test_the_value_knows_firm_aim_as_well_as_touch():
    shaky, steady = (
        share_after_giving_up("open", (f"55%, takeouts {rate}%", "55%"), discs_left=(8, 8))
        for rate in (60, 92)
    )
    assert steady > shaky + 0.03
