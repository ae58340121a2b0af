"""The steps of a review: grades, kinds of shot, and verdicts on counts."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import crokistats as cs
from crokistats.analysis.objectives import TagObjective, as_objective
from crokistats.game.goals import And, Ditches, Earns, Not, Or
from crokistats.game.tags import Tag
from crokistats.presentation import describe
from crokistats.strategy.advising import finding
from crokistats.strategy.advising.plans import Plan, PlanKind
from crokistats.strategy.reviewing.grades import Grade, grade_of
from crokistats.strategy.reviewing.kinds import ShotKind, kind_of
from crokistats.strategy.reviewing.shots import Tally
from crokistats.strategy.reviewing.summaries import Performance, performance_of, total_of

NEAR_DISC = "opp 0,-150"
# A soft shot ditches nothing, so that the kind of each play hangs on the goal alone.
SOFT_SHOT = cs.Shot(0, 0, 0.3)

atoms = st.sampled_from(
    [*map(Earns, [Tag.VALID, Tag.TWENTY, Tag.TAKEOUT, Tag.PEEL, Tag.STICK, Tag.HIDE]), Ditches(1)]
)
goals = st.recursive(
    atoms,
    lambda parts: st.one_of(
        parts.map(Not), st.tuples(parts, parts).map(And), st.tuples(parts, parts).map(Or)
    ),
    max_leaves=4,
)


def respelled(goal):
    """Return the same goal, with its parts reversed and with De Morgan's laws applied."""
    match goal:
        case And(parts):
            return Not(Or(tuple(Not(respelled(part)) for part in reversed(parts))))
        case Or(parts):
            return Not(And(tuple(Not(respelled(part)) for part in reversed(parts))))
        case Not(part):
            return Not(respelled(part))
    return Not(Not(goal))


def kind_for(objective, position):
    return kind_of(Plan(PlanKind.TOUCH, objective), cs.play(position, SOFT_SHOT), was_meant=True)


def review_of(plan):
    """Return the review of my shot at a near disc, without the text of its plan."""
    rows = [("them", 0, 0, NEAR_DISC, "0, 0, 0.45"), ("me", 0, 0, "me 0,-160", plan)]
    columns = ["by", "my_twenties", "their_twenties", "position", "plan"]
    return cs.review(pd.DataFrame(rows, columns=columns), "60%", "60%", thorough=False)


def assert_same_review(one, other):
    pd.testing.assert_frame_equal(one.table.drop(columns="plan"), other.table.drop(columns="plan"))
    pd.testing.assert_frame_equal(one.kinds, other.kinds)


@pytest.mark.parametrize(
    ("goal", "position", "kind"),
    [
        ("valid and not (takeout or hide)", NEAR_DISC, ShotKind.OTHER),
        ("valid and not (twenty or hide)", "open", ShotKind.OTHER),
        ("takeout and not peel", NEAR_DISC, ShotKind.NEAR_TAKEOUT),
        ("not (peel or not takeout)", NEAR_DISC, ShotKind.NEAR_TAKEOUT),
        ("out(1) or out(2)", f"{NEAR_DISC}; opp 0,150", ShotKind.NEAR_TAKEOUT),
        ("takeout and hide", NEAR_DISC, ShotKind.HIDE),
        ("open_twenty", "open", ShotKind.OPEN_TWENTY),
        ("points", "open", ShotKind.OTHER),
    ],
)
def test_a_shots_kind_follows_from_what_its_goal_requires(goal, position, kind):
    assert kind_for(as_objective(goal), position) is kind


@settings(max_examples=60)
@given(goals, st.sampled_from(["open", NEAR_DISC, "opp 0,150"]))
def test_goals_that_mean_the_same_have_the_same_kind(goal, position):
    one, other = map(TagObjective.of, (goal, respelled(goal)))
    assert kind_for(one, position) is kind_for(other, position)


@settings(max_examples=4)
@given(goals)
def test_goals_that_mean_the_same_have_the_same_review(goal):
    assert_same_review(review_of(str(goal)), review_of(str(respelled(goal))))


def test_three_spellings_of_a_takeout_that_stays_have_one_review():
    spellings = ["takeout and not peel", "not peel and takeout", "not (peel or not takeout)"]
    first, *others = map(review_of, spellings)
    assert first.table["kind"].iloc[-1] == "near takeouts"
    for other in others:
        assert_same_review(first, other)


def test_a_plan_that_rules_out_a_hide_is_not_reviewed_as_one():
    assert review_of("valid and not (takeout or hide)").table["kind"].iloc[-1] == "other shots"


@pytest.mark.parametrize(
    ("cost", "gain", "grade"),
    [
        (15, 40, Grade.BLUNDER),
        (14.9, 0, Grade.MISTAKE),
        (5, 0, Grade.INACCURACY),
        (4.9, -90, Grade.COSTLY_STROKE),
        (0, 4, Grade.SOUND),
        (None, -90, Grade.COSTLY),
    ],
)
def test_the_cut_offs(cost, gain, grade):
    assert grade_of(cost, gain) is grade


@pytest.mark.parametrize("kinds", [Grade, ShotKind, Performance])
def test_every_member_has_a_name_of_its_own(kinds):
    assert len(set(map(describe, kinds))) == len(kinds)


@pytest.mark.parametrize(
    ("made", "performance"),
    [(20, Performance.WEAKER), (27, Performance.AS_EXPECTED), (39, Performance.STRONGER)],
)
def test_a_kind_gets_a_verdict_only_beyond_luck(made, performance):
    def fifty_shots(chances_by_hand):
        return [Tally(int(number < made), 0.6, chances_by_hand) for number in range(50)]

    assert performance_of(fifty_shots(np.array([0.6]))) is performance
    in_doubt = fifty_shots(np.linspace(0.4, 0.8, 200))
    assert performance_of(in_doubt) is Performance.AS_EXPECTED
    assert total_of(in_doubt).expected_range == pytest.approx((20.5, 39.5), abs=0.2)


@pytest.mark.slow
def test_a_soft_shot_is_the_best_plan_only_if_it_stands_up_to_searched_replies(monkeypatch):
    def my_shot(loss):
        monkeypatch.setattr(finding, "loss_to_missed_replies", lambda *_: loss)
        rows = [("them", 0, 0, NEAR_DISC, "0, 0, 0.45"), ("me", 0, 0, "me 0,-160", "peel")]
        columns = ["by", "my_twenties", "their_twenties", "position", "plan"]
        return cs.review(pd.DataFrame(rows, columns=columns), "35%", "35%").table.iloc[-1]

    unanswered = my_shot(0.0)
    answered = my_shot(0.2)
    assert "ouch" in unanswered["best_plan"] and answered["best_plan"].startswith("Take out")
    assert unanswered["choice"] < answered["choice"] < 0
