"""The first step of `evaluate_turn`: finding shots, and choosing those that are worth measuring."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from crokistats.analysis.objectives import Objective
from crokistats.analysis.search.best_shot import arc_places
from crokistats.errors import InputError
from crokistats.messages import Message, Terms
from crokistats.strategy.advising.effort import Effort, LineSearch, Offering, Request
from crokistats.strategy.advising.missed_replies import loss_to_missed_replies
from crokistats.strategy.advising.needs import decided
from crokistats.strategy.advising.planning import Findings, Planner, Trial, worthiest_try
from crokistats.strategy.rounds import chosen_shots
from crokistats.strategy.seating import Seating


@dataclass(frozen=True)
class GoalNeverMet(Message):
    """No attempt at any shot that was found met the caller's goal."""

    goal: Objective

    def words(self, terms: Terms) -> str:
        return f"No shot was found that gives {self.goal.words} there."


@dataclass(frozen=True)
class ShotSelection:
    """The trials that are `offered`, all that were `considered`, and the best from the `places`.

    `overrating` is as in `TurnEvaluation`.
    """

    offered: Sequence[Trial]
    considered: Sequence[Trial] = ()
    places: Sequence[Trial] = ()
    overrating: float = 0.0


def select_shots(
    planner: Planner, seating: Seating, effort: Effort, request: Request
) -> ShotSelection:
    """Return the shots that an effort offers, followed by the caller's own."""
    for shot in request.shots:
        planner.scene.playable(shot.place)
    yours = [planner.trial(shot, is_yours=True) for shot in request.shots]
    if effort.offer is Offering.NOTHING:
        return ShotSelection(yours)
    proposals = _proposals(planner, seating, effort)
    found = _search(planner, proposals, effort, request)
    if effort.offer is Offering.BEST_SHOT:
        tries = [planner.trial(each.shot, is_yours=True) for each in found.tries]
        considered = [*proposals, *found.leaders, *tries]
        overrating = _overrating(planner, seating, considered) if effort.searches_replies else 0.0
        return _best_shot(considered, overrating, yours, request.goals)
    leaders = found.leaders or planner.leading_plans(proposals)
    is_decided = not planner.value.by_difference and decided(planner.scene.state)
    offered = leaders[:1] if is_decided else leaders
    return ShotSelection([*offered, *yours, *found.tries], [*found.places, *leaders], found.places)


def _proposals(planner: Planner, seating: Seating, effort: Effort) -> list[Trial]:
    """Return trials of the shots that self-play would choose. A blocked line gives none."""
    if not effort.proposals:
        return []
    keys = [seating.setting.key(effort.stream, number) for number in range(len(effort.proposals))]
    chooser = replace(seating, allow_for_bias=effort.aims_off)
    shots = chosen_shots(chooser, planner.scene.state, effort.proposals, keys)
    return [planner.trial(shot) for shot in dict.fromkeys(shots)]


def _search(
    planner: Planner, proposals: Sequence[Trial], effort: Effort, request: Request
) -> Findings:
    """Search the shooting line. If the proposals will do, search only for the caller's goals."""
    places = (request.places or arc_places(planner.scene.rules))[:: effort.place_step]
    if effort.line_search is LineSearch.IF_NEEDED and proposals:
        return Findings(tries=[planner.way_to_try(goal, places) for goal in request.goals])
    return planner.search(
        places, request.goals, each_plan=effort.searches_each_plan, each_place=effort.reports_places
    )


def _overrating(planner: Planner, seating: Seating, trials: Sequence[Trial]) -> float:
    """Return what the best of some trials loses to missed replies, if it is a soft shot."""
    best = max(trials, key=lambda trial: trial.merit)
    if not best.is_soft:
        return 0.0
    return loss_to_missed_replies(planner.scene, seating, best.shot) * planner.value.unit


def _best_shot(
    trials: Sequence[Trial], overrating: float, yours: Sequence[Trial], goals: Sequence[Objective]
) -> ShotSelection:
    """Offer the best shot of all, and credit each goal with the best way that any shot tries it.

    Every soft shot is taken to have the same `overrating`.
    """
    considered = [trial.less(overrating) if trial.is_soft else trial for trial in trials]
    best = replace(max(considered, key=lambda trial: trial.merit), is_yours=False)
    credited = [_credited(considered, goal) for goal in goals]
    return ShotSelection([best, *yours, *credited], considered, overrating=overrating)


def _credited(trials: Sequence[Trial], goal: Objective) -> Trial:
    trial = worthiest_try(trials, goal)
    if not goal.was_met(trial.rate_of(goal)):
        raise InputError(GoalNeverMet(goal))
    return replace(trial, plan=replace(trial.plan, goal=goal), is_yours=True)
