import numpy as np
import pytest

import crokistats as cs
from crokistats.strategy.advising.sturdiness import Perturbations


def test_one_twenty_behind_with_the_last_shot_it_goes_for_the_twenty_to_tie(me):
    advice = cs.advise(cs.Position(), me, twenties=(1, 2), discs_left=(1, 0))
    best = advice.table.iloc[0]
    assert best["plan"] == "Go for the open 20"
    assert best["win"] == 0
    assert best["tie"] == best["value"] == pytest.approx(0.55, abs=0.02)
    assert "twenty" in cs.play(cs.Position(), advice.best).tags


def test_level_with_the_last_shot_it_only_plays_safe(me):
    advice = cs.advise(cs.Position(), me, discs_left=(1, 0))
    safest = cs.sweep("open", me, "valid").best_rate
    assert advice.table["win"][0] == pytest.approx(safest.rate, abs=0.01)


def test_ahead_it_takes_out_and_behind_it_goes_for_the_twenty(me):
    position = "opp 15 @ 4:30"
    ahead, behind = (cs.advise(position, me, me, twenties, (2, 2)) for twenties in ((3, 1), (1, 2)))
    safe, bold = (
        cs.rates(cs.simulate(position, advice.best, me))["rate"] for advice in (ahead, behind)
    )
    assert safe["takeout"] > max(bold["takeout"], 0.6)
    assert bold["twenty"] > 2 * safe["twenty"]


def test_one_position_gets_other_advice_ahead_and_behind(me):
    ahead, behind = (
        cs.advise("on-the-edge", me, me, twenties, (2, 1)) for twenties in ((2, 1), (1, 2))
    )
    safe, bold = (
        cs.rates(cs.simulate("on-the-edge", advice.best, me))["rate"] for advice in (ahead, behind)
    )
    safe_stays, bold_stays = (rates[["in_15", "in_10", "in_5"]].sum() for rates in (safe, bold))
    assert safe_stays > max(bold_stays, 0.6)
    assert bold["twenty"] > 2 * safe["twenty"]
    assert "20" in " ".join(behind.table["plan"][:2])
    assert "20" not in ahead.table["plan"][0]


@pytest.mark.parametrize("rules", [cs.Rules(), cs.Rules.named("classic"), cs.Rules(doubles=True)])
def test_plans_are_distinct_ranked_and_have_intervals(me, rules):
    advice = cs.advise("opp 0,-150; me 0,-285", me, rules=rules)
    table = advice.table
    assert 3 <= table["plan"].nunique() == len(table) <= 5
    assert table["value"][1:].is_monotonic_decreasing
    assert table["verdict"][0] == "best" and table["plan_kind"].dtype == "category"
    assert np.allclose(table[["win", "tie", "loss"]].sum(axis=1), 1)
    assert table["value"].between(table["low"], table["high"]).all()
    is_in_round_points = np.allclose(table["value"], 2 * table["win"] + table["tie"])
    assert is_in_round_points == (rules.scoring == "points")
    highest_differences = table[["difference_high", "difference_hand_high"]].max(axis=1)
    assert list(table["verdict"][1:] == "worse") == list(highest_differences[1:] < 0)
    assert advice.places.set_index("place")["n"][0] == 0
    assert advice.places["low"].max() < table["high"][0]


def test_a_stronger_opponent_lowers_the_chance(me):
    weak, strong = (
        cs.advise("open", me, cs.Player.level(level)).table["win"][0]
        for level in ("novice", "champion")
    )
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
        (
            "opp 0,60; opp 0,-60",
            {"discs_left": (8, 7)},
            "they have 2 on the board .* more discs than the 1",
        ),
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


def test_my_own_shots_and_goals_get_rows(me):
    shot = cs.Shot(20, -15, 1.0)
    position = "opp 10 @ 6:00"
    goal = "takeout and in_5"
    table = cs.advise(position, me, shots=[shot], goals=[goal], discs_left=(2, 1), n=1000).table
    yours = table[table["yours"]]
    is_my_shot = (yours["place"] == 20) & (yours["aim"] == -15)
    (given,) = yours[is_my_shot].itertuples()
    (tried,) = yours[~is_my_shot].itertuples()
    rates = cs.tally(position, shot, me)["rate"]
    tallied = (rates["takeout"], rates["twenty"], 1 - rates["valid"])
    assert (given.takeout, given.twenty, given.foul) == pytest.approx(tallied, abs=0.04)
    played = cs.play(position, cs.Shot(tried.place, tried.aim, tried.speed))
    assert {"takeout", "in_5"} <= played.tags
    most_often = cs.sweep(position, me, goal, n=1000).best_rate.rate
    assert tried.works > 0.7 * most_often - 0.05
    assert len(table) > len(yours)
    assert table["value"].is_monotonic_decreasing


def test_only_the_places_that_i_can_reach_are_advised(me):
    advice = cs.advise("opp 15 @ 2:00", me, discs_left=(1, 0), places=[20, 30], n=200)
    assert set(advice.table["place"]) <= {20, 30}
    assert list(advice.places["place"]) == [20, 30]


def test_a_state_gives_what_its_parts_do(me):
    state = cs.RoundState("opp 15 @ 2:00", (1, 1), (1, 0), board="slow")
    parts = cs.advise("opp 15 @ 2:00", me, None, (1, 1), (1, 0), board="slow", places=[-14], n=200)
    assert cs.advise(state, me, places=[-14], n=200).table.equals(parts.table)


@pytest.mark.parametrize(
    ("position", "twenties", "left", "words"),
    [
        ("opp 10 @ 6:00; me 5 @ 9:00", (0, 0), (1, 0), "5 points behind: any takeout wins"),
        ("open", (0, 1), (1, 0), "only a 20 ties"),
        ("opp 15 @ 4:00", (0, 1), (1, 0), "only a takeout with a 20 ties"),
        ("open", (0, 3), (1, 0), "The round is lost"),
        ("open", (4, 0), (3, 3), "The round is won"),
        ("open", (1, 2), (3, 3), "one 20 behind"),
        ("open", (0, 2), (4, 4), "over 40 points ahead on the board"),
        ("opp 15 @ 4:00; me 15 @ 8:00", (2, 1), (3, 3), "none and keep the board even"),
        ("opp 15 @ 4:00; me 5 @ 8:00", (2, 1), (3, 3), "none and level the board"),
    ],
)
def test_what_the_score_demands(me, position, twenties, left, words):
    assert words in cs.advise(position, me, me, twenties, left, places=[-16, 0, 16], n=200).needs


def test_points_that_are_given_for_20s_are_named():
    with pytest.raises(cs.InputError, match="number of 20s, and not their points"):
        cs.RoundState("open", (40, 60), (2, 2))


@pytest.mark.parametrize(
    ("game", "rules", "cause"),
    [
        ((3, 2), "tournament", "2 points"),
        ((6, 2), "tournament", "game is over"),
        ((10, 2), "race-to-9", "game is over"),
    ],
)
def test_an_impossible_game_is_refused(me, game, rules, cause):
    with pytest.raises(cs.InputError, match=cause):
        cs.advise("open", me, game=game, rules=rules)


@pytest.mark.parametrize(
    ("rules", "ahead", "level"),
    [("tournament", (4, 0), (2, 2)), ("race-to-9", (8, 0), (4, 4)), ("classic", (90, 0), (40, 40))],
)
def test_a_lead_in_the_game_counts_under_all_rules(me, rules, ahead, level):
    def game_win(game):
        state = cs.RoundState("open", (2, 2), (2, 2), rules=rules)
        return cs.advise(state, me, me, game=game, places=[0], n=500).table["game_win"][0]

    leading, even, trailing = map(game_win, (ahead, level, ahead[::-1]))
    assert trailing < 0.25 < 0.35 < even < 0.6 < 0.75 < leading


def test_a_measured_board_narrows_the_doubt():
    def span(board):
        return np.ptp([case.peg_restitution for case, _ in Perturbations.about(board).cases])

    assert 0 < span(cs.Board(peg_restitution=0.8)) < span(cs.Board()) / 2
