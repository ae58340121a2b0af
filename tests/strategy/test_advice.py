import numpy as np
import pytest

import crokistats as cs


def test_one_twenty_behind_with_the_last_shot_it_goes_for_the_twenty_to_tie(me):
    advice = cs.advise(cs.Position(), me, twenties=(1, 2), discs_left=(1, 0))
    best = advice.table.iloc[0]
    assert best["plan"] == "Go for the open 20"
    assert best["win"] == 0
    assert best["tie"] == best["value"] == pytest.approx(0.55, abs=0.02)
    assert "twenty" in cs.play(cs.Position(), advice.best).tags


def test_level_with_the_last_shot_it_only_plays_safe(me):
    advice = cs.advise(cs.Position(), me, discs_left=(1, 0))
    assert advice.table["win"][0] == pytest.approx(cs.sweep("open", me, "valid").best_rate.rate, abs=0.01)


def test_one_position_gets_other_advice_ahead_and_behind(me):
    ahead, behind = (cs.advise("on-the-edge", me, me, twenties, (2, 1)) for twenties in ((2, 1), (1, 2)))
    safe, bold = (cs.rates(cs.simulate("on-the-edge", advice.best, me))["rate"] for advice in (ahead, behind))
    assert safe["stay"] > max(bold["stay"], 0.6)
    assert bold["twenty"] > 2 * safe["twenty"]
    assert "20" in behind.table["plan"][0]
    assert "20" not in ahead.table["plan"][0]


@pytest.mark.parametrize("rules", [cs.Rules(), cs.Rules.named("classic"), cs.Rules(doubles=True)])
def test_plans_are_distinct_ranked_and_have_intervals(me, rules):
    advice = cs.advise("opp 0,-150; me 0,-285", me, rules=rules)
    table = advice.table
    assert 3 <= table["plan"].nunique() == len(table) <= 5
    assert table["value"].is_monotonic_decreasing
    assert np.allclose(table[["win", "tie", "loss"]].sum(axis=1), 1)
    assert table["value"].between(table["low"], table["high"]).all()
    assert np.allclose(table["value"], 2 * table["win"] + table["tie"]) == (rules.scoring == "points")
    assert list(table["verdict"][1:] == "worse") == list(table["difference_high"][1:] < 0)
    assert advice.places.set_index("place")["n"][0] == 0
    assert advice.places["low"].max() < table["high"][0]


def test_a_stronger_opponent_lowers_the_chance(me):
    weak, strong = (cs.advise("open", me, cs.Player.level(level)).table["win"][0] for level in ("novice", "champion"))
    assert strong < 0.3 < 0.6 < weak


def test_plans_that_all_win_are_too_close_to_call(me):
    table = cs.advise("opp 0,-150", me, twenties=(4, 0), discs_left=(1, 0)).table
    assert set(table["win"]) == {1}
    assert list(table["verdict"]) == ["best"] + ["too close to call"] * (len(table) - 1)


@pytest.mark.parametrize(
    ("position", "twenties", "rules", "left"),
    [
        ("open", (0, 0), "tournament", (8, 8)),
        ("opp 0,60", (0, 0), "tournament", (8, 7)),
        ("me 0,60", (0, 0), "classic", (11, 11)),
        ("opp 0,60", (1, 3), "tournament", (5, 4)),
    ],
)
def test_by_default_as_many_discs_are_left_as_can_be(position, twenties, rules, left):
    assert cs.RoundState(position, twenties, rules=rules).discs_left == left


@pytest.mark.parametrize(
    ("position", "situation", "cause"),
    [
        ("open", {"discs_left": (9, 9)}, "9 discs left, of 8"),
        ("opp 0,60; opp 0,-60", {"discs_left": (8, 7)}, "they have 2 on the board .* more discs than the 1"),
        ("open", {"twenties": (3, 0), "discs_left": (6, 6)}, "you have .* 3 in the 20s"),
        ("open", {"twenties": (8, 0)}, "8 in the 20s"),
        ("open", {"twenties": (-1, 0)}, "twenties, mine is -1"),
        ("open", {"discs_left": (3, 4)}, "as many as you"),
        ("open", {"discs_left": (0, 0)}, "no discs left"),
        ("open", {"discs_left": 4}, "pair"),
    ],
)
def test_an_impossible_situation_is_refused_by_name(me, position, situation, cause):
    with pytest.raises(cs.InputError, match=cause):
        cs.advise(position, me, **situation)
