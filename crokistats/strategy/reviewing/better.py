"""The shot to show beside a costly one: a better one, or else the plan that was meant."""

from dataclasses import dataclass, replace

from crokistats.analysis.objectives import TagObjective
from crokistats.game.round_state import RoundState
from crokistats.game.shot import Shot
from crokistats.strategy.advising.candidates import Candidate
from crokistats.strategy.advising.effort import (
    EXPLANATION,
    SHORTLIST,
    THOROUGH_REVIEW,
    LineSearch,
    Offering,
    Request,
)
from crokistats.strategy.advising.plans import Plan
from crokistats.strategy.reviewing.choices import ABOUT_AS_GOOD, points_of
from crokistats.strategy.reviewing.shots import ReviewedShot
from crokistats.strategy.seating import Seating
from crokistats.strategy.turn import evaluate_turn

# As in advice, the simplest shot wins a close call, and it allows for a lean.
_QUICK = replace(
    EXPLANATION,
    offer=SHORTLIST.offer,
    line_search=SHORTLIST.line_search,
    proposals=SHORTLIST.proposals,
    stream=SHORTLIST.stream,
    is_robust=True,
    searches_replies=True,
    ranges_over_hands=False,
)
_THOROUGH = replace(
    _QUICK, line_search=LineSearch.FULL, place_step=2, proposals=THOROUGH_REVIEW.proposals
)


@dataclass(frozen=True)
class Lesson:
    """The shot to play next time. If it `is_as_meant`, no other plan was clearly better."""

    candidate: Candidate
    is_as_meant: bool


def lesson_of(shot: ReviewedShot, state: RoundState, seating: Seating, is_thorough: bool) -> Lesson:
    """Return what the player in seat 0 should play, in the turn in which they played `shot`."""
    effort = _THOROUGH if is_thorough else _QUICK
    meant = shot.facts.meant
    if meant is None:
        advised, *_ = evaluate_turn(state, seating, effort).candidates
        return Lesson(advised, is_as_meant=False)

    is_exact = isinstance(shot.recorded.plan, Shot)
    if is_exact and not meant.cost:
        effort = replace(effort, offer=Offering.NOTHING)  # No other shot will be shown.
    rivals = shot.facts.rivals if meant.cost > 0 else ()
    request = Request(shots=(meant.shot, *rivals))
    candidates = evaluate_turn(state, seating, effort, request).candidates
    mine = next(each for each in candidates if each.shot == meant.shot)
    rules = seating.setting.rules

    def lead_of(candidate: Candidate) -> float:
        return points_of(candidate.odds.probabilities - mine.odds.probabilities, rules)

    better = [each for each in candidates if lead_of(each) > ABOUT_AS_GOOD]
    if meant.cost > 0 and better:
        return Lesson(better[0], is_as_meant=False)
    if is_exact:
        return Lesson(mine, is_as_meant=True)
    as_good = [each for each in candidates if lead_of(each) >= -ABOUT_AS_GOOD]
    ways = [each for each in as_good if _tries(each, meant.plan)]
    return Lesson(min([*ways, mine], key=lambda each: each.intricacy), is_as_meant=True)


def _tries(candidate: Candidate, plan: Plan) -> bool:
    """Return whether a plan comes off whenever a candidate's own plan does."""
    return isinstance(plan.goal, TagObjective) and candidate.plan.requires(plan.goal.goal)
