import numpy as np
import pandas as pd
import pytest
from scipy import stats

import crokistats as cs
from crokistats.analysis.statistics import counting
from crokistats.engine.scene import CHUNK


def test_a_tally_is_the_rates_of_the_same_attempts(me, monkeypatch):
    monkeypatch.setattr(counting, "_BLOCK", 2 * CHUNK)
    question = ("ricochet", cs.Shot(-12, 8, 1.3), me, 5 * CHUNK + 7)
    steps = []
    with cs.progress(lambda what, done, total: steps.append((what, done))):
        counted = cs.tally(*question, seed=3)
    pd.testing.assert_frame_equal(counted, cs.rates(cs.simulate(*question, seed=3)))
    assert [done for what, done in steps if what == "Shooting"] == [
        0,
        2 * CHUNK,
        4 * CHUNK,
        5 * CHUNK + 7,
    ]


def test_means_have_students_interval():
    table = pd.DataFrame({"side": list("aaabbbb"), "points": [0, 2, 1, 2, 2, 0, np.nan]})
    found = cs.means(table, "points", by="side").loc["b"]
    assert tuple(found) == pytest.approx(
        (4 / 3, *stats.ttest_1samp([2, 2, 0], 0).confidence_interval(), 3)
    )
    assert cs.means(table, "points")["n"].to_dict() == {"points": 6}
    for column, by in (("side", None), ("points", "nobody")):
        with pytest.raises(cs.InputError, match="Give one of"):
            cs.means(table, column, by)


def test_copies_of_a_row_count_once_in_a_cluster():
    rounds = pd.DataFrame({"round": range(200), "side": ["a", None] * 100})
    rounds["won"] = np.random.default_rng(0).random(200) < 0.3
    rounds["never"] = pd.array([False, False, None, None] * 50, "boolean")
    shots = pd.concat([rounds] * 8)
    ends = ["low", "high"]
    for by in (None, "side"):
        means = cs.means(shots.astype({"won": float}), "won", by, cluster="round")
        assert np.allclose(means[ends], cs.means(rounds.astype({"won": float}), "won", by)[ends])
        rates = cs.rates(shots, by, cluster="round")
        assert np.allclose(rates[ends], cs.rates(rounds, by)[ends], atol=0.003)
        assert rates["n"].equals(8 * cs.rates(rounds, by)["n"])
    assert cs.rates(shots.query("round == 0"), cluster="round")["high"]["never"] > 0.75
    assert cs.rates(shots.query("round == 2"), cluster="round")["high"]["never"] == 1
    with pytest.raises(cs.InputError, match="Give one of"):
        cs.means(shots, "won", cluster="game")


def test_a_difference_is_drawn_with_its_own_interval():
    table = pd.DataFrame({"rate": [0.5], "low": 0.4, "high": 0.6, "n": 50, "difference": -0.2})
    with pytest.raises(cs.InputError, match="difference_low"):
        cs.plot_rates(table, column="difference")
    table = table.assign(difference_low=-0.3, difference_high=-0.1).set_axis(["peel"])
    ax = cs.plot_rates(table, column="difference", label="Points")
    assert ax.collections[0].get_segments()[0][:, 0].tolist() == [-0.3, -0.1]
    assert [line.get_xdata()[0] for line in ax.lines] == [-0.2, 0]
    assert ax.get_xlabel().startswith("Points, with")


def test_rates_are_drawn_as_rows_or_as_a_curve():
    table = pd.DataFrame({"rate": [0.2, 0.6], "low": [0.1, 0.5], "high": [0.3, 0.7], "n": 50})
    assert cs.plot_rates(table.set_axis([5, 9])).lines[0].get_xydata().tolist() == [
        [5, 0.2],
        [9, 0.6],
    ]
    named = table.set_axis(["$x^$", "b"])
    ax = cs.plot_rates(pd.concat({"me": named, "you": named}), "$y^$")
    ax.figure.canvas.draw()
    assert [list(line.get_xdata()) for line in ax.lines] == [
        [0.2, 0.6]
    ] * 2 and "n = 50" in ax.get_xlabel()
    with pytest.raises(cs.InputError, match="low, high and n"):
        cs.plot_rates(table[["rate"]])


@pytest.mark.parametrize("cluster", [None, "round"])
def test_the_mean_of_truths_has_the_interval_of_their_rate(cluster):
    table = pd.DataFrame({"round": [0, 0, 1, 1, 2, 2], "target_zone": "hanger", "made": False})
    mean = cs.means(table, "made", "target_zone", cluster=cluster).iloc[0]
    rate = cs.rates(table, "target_zone", cluster=cluster).iloc[0]
    assert (mean["low"], mean["high"]) == (rate["low"], rate["high"])
    assert mean["high"] > 0.3
    with pytest.raises(cs.InputError, match="such as 'target_zone'"):
        cs.means(table, "made", "zone")
