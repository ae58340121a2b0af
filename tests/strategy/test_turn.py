"""The one way to evaluate a turn, and the types that it gives."""

from dataclasses import replace

import pytest

import crokistats as cs
from crokistats.analysis.objectives import as_objective
from crokistats.analysis.statistics.verdicts import Verdict
from crokistats.game.setting import Setting
from crokistats.game.tags import Tag
from crokistats.presentation import describe
from crokistats.reporting import Cancelled, cancelled_when
from crokistats.strategy.advising import effort
from crokistats.strategy.advising.effort import Request
from crokistats.strategy.advising.plans import Plan, PlanKind, Trick, plans_in
from crokistats.strategy.seating import Seating
from crokistats.strategy.turn import evaluate_turn

LAST_TAKEOUT = cs.RoundState("opp 10 @ 6:00", discs_left=(1, 0))
FEW_PLACES = Request(places=(-10.0, 0.0, 10.0))


@pytest.fixture
def seating(me):
    return Seating.between([me], [me], Setting())


@pytest.mark.parametrize(
    "preset", [effort.ADVICE, effort.SHORTLIST, effort.THOROUGH_REVIEW, effort.QUICK_REVIEW]
)
def test_each_effort_finds_the_takeout_and_ranks_my_miss_below_it(seating, preset):
    miss = cs.Shot(0, 30, 0.3)
    request = replace(FEW_PLACES, shots=(miss,))
    turn = evaluate_turn(LAST_TAKEOUT, seating, replace(preset, draws=200), request)
    best = turn.candidates[0]
    (mine,) = (candidate for candidate in turn.candidates if candidate.is_yours)
    assert best.verdict is Verdict.BEST
    assert Tag.TAKEOUT in best.play.tags
    assert best.odds.win.rate > 0.6
    assert (mine.shot, mine.plan.kind, mine.verdict) == (miss, PlanKind.THROW_AWAY, Verdict.WORSE)


@pytest.mark.parametrize("preset", [effort.FIRST_LOOK, effort.EACH_PLACE])
def test_the_boards_efforts_give_a_shot_from_each_place(seating, preset):
    turn = evaluate_turn(LAST_TAKEOUT, seating, preset, FEW_PLACES)
    assert tuple(shot.place for shot in turn.places) == FEW_PLACES.places
    assert {odds.win.n for odds in turn.places.values()} == {preset.draws}
    assert not turn.candidates


@pytest.mark.parametrize("preset", [effort.ADVICE, effort.SHORTLIST, effort.FIRST_LOOK])
def test_an_evaluation_that_nobody_waits_for_is_cancelled(seating, preset):
    with cancelled_when(lambda: True), pytest.raises(Cancelled):
        evaluate_turn(LAST_TAKEOUT, seating, preset, FEW_PLACES)


def test_every_kind_of_plan_has_a_name_of_its_own():
    assert len({describe(kind) for kind in PlanKind}) == len(PlanKind.__members__)


def test_a_plans_name_has_its_trick_and_the_goal_that_was_asked_for():
    takeout = Plan.of(PlanKind.TAKEOUT)
    assert describe(replace(takeout, trick=Trick.BANK)) == "Take out, by a bank off a peg"
    assert describe(replace(takeout, requested=as_objective("points"))) == "Take out, for points"
    assert describe(replace(takeout, requested=as_objective("peel"))) == "Try for a peel"
    assert describe(Plan.of(PlanKind.TOUCH), is_at_mine=True) == "Just touch yours"


def test_a_goal_that_was_asked_for_is_the_same_plan_as_its_usual_kind():
    def try_for(text):
        goal = as_objective(text)
        return Plan(PlanKind.TOUCH, goal, requested=goal)

    assert try_for("takeout").has_goal_of(Plan.of(PlanKind.LONG_SHOT_TAKEOUT))
    assert not try_for("twenty").has_goal_of(Plan.of(PlanKind.TAKEOUT))


def test_hides_count_for_nothing_with_the_last_shot():
    plans = plans_in(LAST_TAKEOUT.position, 0.6, is_last_shot=True)
    assert not any(plan.goal.needs_hides for plan in plans)
    kinds = {plan.kind for plan in plans}
    assert PlanKind.STAY in kinds and not kinds & {PlanKind.STICK, PlanKind.ROLL_AWAY}
