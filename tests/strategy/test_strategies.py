"""Strategies of one's own, and comparing them."""

import numpy as np
import pytest

import crokistats as cs
from crokistats.api.seating import as_seating
from crokistats.game.setting import Setting
from crokistats.strategy.rounds import chosen_shots
from crokistats.strategy.strategies import as_instruction

HAND = cs.Player(1.2, 0.08)
LATE = cs.RoundState("opp 15 @ 4:00; me 10 @ 8:00", (1, 2), (3, 2))
LAST = cs.RoundState("opp 10 @ 4:30; opp 10 @ 7:30", discs_left=(1, 0))


def peel_by_goals(state):
    return ["takeout", "peel"] if state.position.theirs else "valid and twenty"


@pytest.mark.parametrize(
    ("style", "copy"),
    [("best", lambda state: "best"), ("usual", lambda state: " Usual"), ("peel", peel_by_goals)],
)
def test_a_copy_of_a_style_plays_its_very_rounds(style, copy):
    expected = cs.play_rounds(HAND, "60%", 6, LATE, styles=(style, style))
    assert cs.play_rounds(HAND, "60%", 6, LATE, styles=(copy, copy)).equals(expected)


@pytest.mark.parametrize("doubles", [False, True])
def test_a_copy_plays_the_same_games_whoever_starts(doubles):
    rules = cs.Rules(discs=2, doubles_discs=1, doubles=doubles)
    expected = cs.play_games(HAND, HAND, 3, styles=("peel", "twenty"), rules=rules)
    found = cs.play_games(HAND, HAND, 3, styles=(peel_by_goals, "twenty"), rules=rules)
    assert found.equals(expected)


@pytest.mark.parametrize("rules", [cs.Rules(discs=4), cs.Rules(doubles=True, doubles_discs=2)])
def test_a_strategy_sees_each_state_as_its_shooter_does(rules):
    seen = []

    def watching(state):
        seen.append(state)
        return "hide"

    turns = cs.replay(HAND, HAND, styles=(watching, watching), rules=rules).turns
    expected = cs.RoundState("open", rules=rules)
    for state, turn in zip(seen, turns, strict=True):
        assert (state.twenties, state.discs_left) == (expected.twenties, expected.discs_left)
        assert (state.score, state.rules) == (expected.score, rules)
        assert np.allclose(sorted(state.position.theirs), sorted(expected.position.theirs))
        expected = expected.after(turn.play)
    assert any(state.position.discs for state in seen)


def test_a_shot_is_played_as_given_but_not_before_the_callers():
    first, then = cs.Shot(5, 1, 0.4), cs.Shot(-40, 0, 0.5)
    shots = cs.play_shots(HAND, HAND, 1, LATE, first, styles=(lambda state: then, "twenty"))
    plans = shots.query("by == 'me'")["plan"].tolist()
    assert plans == ["5.000, 1.000, 0.4000", *["-40.000, 0.000, 0.5000"] * 2]


@pytest.mark.parametrize(
    ("position", "goal"),
    [
        ("open", "within(40, -30, 40)"),
        ("open", "in_15 and not hanger"),
        ("open", "points == 15"),
        ("opp 10 @ 4:30; opp 10 @ 7:30", "out(1)"),
        ("me 5 @ 12:00; opp 10 @ 4:30; opp 10 @ 7:30", "out(2) and stay"),
        ("opp 10 @ 6:00", "valid and not takeout"),
        ("opp 10 @ 6:00", "not valid"),
        ("opp 10 @ 6:00", "takeout and points < 15"),
    ],
)
def test_a_goal_is_met_nearly_as_often_as_a_full_search_meets_it(position, goal):
    seating = as_seating(HAND, HAND, ("best", "best"), Setting())
    shots = chosen_shots(seating, cs.RoundState(position), [as_instruction(goal)] * 3, range(3))
    rates = [cs.compare(position, HAND, goal, [shot], n=300)["rate"].item() for shot in shots]
    searched = cs.sweep(position, HAND, goal, places=[-40, -20, 0, 20, 40], n=300).best_rate.rate
    assert searched > 0.5
    assert np.mean(rates) > searched - 0.12


def test_the_goal_safety_leaves_a_safer_disc_than_the_goal_points():
    state = cs.RoundState("opp 10 @ 6:00")
    seating = as_seating(HAND, HAND, ("best", "best"), Setting())
    shots = chosen_shots(seating, state, list(map(as_instruction, ["safety", "points"])), [0, 0])
    assert cs.compare(state.position, HAND, "safety", shots, n=300).index.tolist() == [0, 1]


@pytest.mark.parametrize(
    ("strategy", "cause"),
    [
        (lambda state: 1 / 0, "raised ZeroDivisionError: division by zero"),
        (lambda state: None, "gave None.*in every state"),
        (lambda state: "bset", "Did you mean 'best'"),
        (lambda state: "takeout and", "lacks a tag at its end"),
        (lambda state: "out(3)", "has 2 of their discs"),
        (lambda state: ["twenty"] * 5, "from 1 to 4"),
        (lambda state: cs.Shot(60, 0, 1), "outside the quadrant"),
        (lambda state: cs.Shot(0, 0, -1), "raised InputError: speed"),
    ],
)
def test_a_fault_is_reported_with_the_state_that_did_it(strategy, cause):
    with pytest.raises(cs.InputError, match=cause) as raised:
        cs.play_rounds(HAND, HAND, 2, LAST, styles=(strategy, "best"))
    message = str(raised.value)
    assert f"RoundState('{LAST.position}', twenties=(0, 0), discs_left=(1, 0))" in message
    assert "'lambda'" in message and "\n" not in message


def test_a_shot_from_a_blocked_place_is_refused():
    state = cs.RoundState("opp 0,-285", discs_left=(1, 0))
    with pytest.raises(cs.InputError, match=r"opp 0,-285.*blocks the shooting line"):
        cs.play_rounds(HAND, HAND, 1, state, styles=(lambda state: cs.Shot(0, 0, 1), "best"))


def test_copies_are_level_and_a_bad_strategy_is_worse():
    strategies = {"foul": lambda state: "not valid", "best": "best", "copy": lambda state: "best"}
    found = cs.compare_strategies(strategies, "60%", "60%", 20, rules=cs.Rules(discs=2))
    assert found["verdict"].to_dict() == {
        "best": "best",
        "copy": "too close to call",
        "foul": "worse",
    }
    assert found.loc["copy", "difference"] == 0
    assert found.loc["foul", "points"] < 1
    best = found.loc["best"]
    assert best["hand_low"] < best["points"] < best["hand_high"]
    assert best["low"] < 4 < best["high"] and best["n"] == 20


def test_differences_can_be_taken_from_a_baseline():
    sides = {"wild": cs.Player(30, 0.9), "shaky": cs.Player(4, 0.3), "sure": cs.Player(0, 0)}
    found = cs.compare_sides(sides, HAND, 60, baseline="shaky", rules=cs.Rules(discs=2))
    assert found["verdict"].to_dict() == {"shaky": "baseline", "sure": "better", "wild": "worse"}
    assert np.allclose(found["difference"], found["points"] - found["points"]["shaky"])
    assert "from the baseline" in cs.plot_comparison(found).get_xlabel()


def test_a_state_has_the_leads_of_the_table_of_shots():
    row = cs.play_shots(HAND, HAND, 1, LATE).iloc[0]
    assert (LATE.twenties_lead, LATE.points_lead) == (-1, -25)
    assert (row["twenties_lead"], row["points_lead"]) == (-1, -25)


def test_partners_keep_their_order_whoever_starts():
    rules = cs.Rules(doubles=True, doubles_discs=1)
    sure, hopeless = cs.Player(0, 0), cs.Player(30, 0.9)
    seen = []

    def first_of_theirs_sinks_it(state):
        seen.append(state)
        return "twenty"

    styles = (lambda state: "not valid", first_of_theirs_sinks_it)
    for hammer in (True, False):
        seen.clear()
        sides = {"us": [sure, sure]}
        cs.compare_sides(sides, [sure, hopeless], 20, styles=styles, hammer=hammer, rules=rules)
        assert {state.has_hammer for state in seen} == {not hammer}
        assert {state.twenties[0] for state in seen if state.discs_left[0] == 1} == {1}


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "length"), [("tournament", 4), ("classic", 1)])
def test_points_without_luck_agree_with_plain_rounds(rules, length):
    rules = cs.Rules.named(rules, discs=3)
    found = cs.compare_strategies(["takeout"], HAND, "50%", 300, hammer=False, rules=rules).iloc[0]
    rounds = cs.play_rounds(HAND, "50%", 1500, styles=("takeout", "best"), rules=rules, seed=1)
    points = rounds["first_points"] - (rounds["hammer_points"] if rules.by_difference else 0)
    plain = cs.means((length * points).to_frame("points"), "points").iloc[0]
    assert plain["low"] < found["high"] and found["low"] < plain["high"]
    assert found["high"] - found["low"] < plain["high"] - plain["low"]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: cs.compare_strategies("best", HAND), "Give a dict"),
        (lambda: cs.compare_strategies({}, HAND), "Give a dict"),
        (lambda: cs.compare_strategies([lambda s: "best", lambda s: "peel"], HAND), "same name"),
        (lambda: cs.compare_strategies(["best"], HAND, n=3), "from 20"),
        (lambda: cs.compare_strategies(["best"], HAND, hammer="yes"), "True, False or None"),
        (lambda: cs.compare_strategies(["best"], HAND, baseline="peel"), "Give one of"),
        (lambda: cs.compare_sides({"one": HAND, "two": [HAND, HAND]}), "singles and some doubles"),
    ],
)
def test_a_bad_comparison_is_refused(call, cause):
    with pytest.raises(cs.InputError, match=cause):
        call()
