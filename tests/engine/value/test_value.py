import numpy as np
import pytest

from crokistats.engine.value.network import LOSS, MARGIN, TIE, WIN
from crokistats.engine.value.weights import LAYERS, network_for
from crokistats.strategy.self_play.playout import AFTER, DESCRIBED, EXPECTED, WHOLE_LOG
from scripts.self_play_fields import play_among, random_keys, rounds_among
from scripts.train_value import PLAN, forward


@pytest.fixture(
    scope="module", params=[rules for rules, _ in PLAN], ids=lambda rules: f"{rules.scoring}-{rules.doubles}"
)
def played(request):
    random = np.random.default_rng(99)
    rounds = rounds_among(random_keys(random, 200), random.choice([0.35, 0.55, 0.75], (200, 4)), request.param)
    log = play_among(rounds, request.param, WHOLE_LOG)
    leads = (rounds["totals"][:, 0] - rounds["totals"][:, 1])[:, None] * (-1) ** np.arange(log.shape[1])
    return request.param, log, leads


def test_the_kernel_runs_the_network_that_was_trained(played):
    rules, log, _ = played
    rows = log[:, :-1].reshape(-1, WHOLE_LOG)
    layers = {name: getattr(network_for(rules), name) for name in LAYERS}
    chances = forward(layers, rows[:, DESCRIBED:].astype(np.float32))[-1][:, :3]
    assert np.allclose(rows[:, AFTER : AFTER + 3], chances, atol=1e-4)


def test_the_last_shot_is_valued_exactly(played):
    _, log, leads = played
    last, lead = log[:, -1, AFTER:EXPECTED], leads[:, -1]
    assert np.array_equal(last[:, [WIN, TIE, LOSS, MARGIN]].T, [lead > 0, lead == 0, lead < 0, lead])


def test_the_value_foresees_the_result(played):
    _, log, leads = played
    outlooks = log[:, :-1, AFTER:EXPECTED].reshape(-1, 4)
    lead, win = leads[:, :-1].ravel(), outlooks[:, WIN]
    for low, high in ((0, 0.2), (0.2, 0.5), (0.5, 0.8), (0.8, 1)):
        among = (low <= win) & (win <= high)
        assert (lead[among] > 0).mean() == pytest.approx(win[among].mean(), abs=0.1)
    assert np.polyfit(outlooks[:, MARGIN], lead, 1)[0] == pytest.approx(1, abs=0.12)
