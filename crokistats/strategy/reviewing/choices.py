"""One turn of a recorded round before its shot: the plan that was meant, beside the best one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from crokistats.analysis.objectives import TagObjective, as_objective, is_made_or_missed
from crokistats.analysis.statistics.hand_ranges import ranged
from crokistats.analysis.statistics.intervals import Estimate
from crokistats.engine.layout import Floats
from crokistats.engine.value.network import MARGIN, OUTCOME_FIELDS
from crokistats.engine.value.valued_scene import ValuedScene
from crokistats.errors import InputError, messages_of
from crokistats.game.goal_notation import Quantity
from crokistats.game.goals import Earns, Goal
from crokistats.game.round_state import RoundState
from crokistats.game.rules import ROUND_POINTS, Rules
from crokistats.game.shot import Shot
from crokistats.messages import Message
from crokistats.strategy.advising.candidates import Candidate, TrackedRate
from crokistats.strategy.advising.corrections import Corrections
from crokistats.strategy.advising.effort import QUICK_REVIEW, THOROUGH_REVIEW, Effort, Request
from crokistats.strategy.advising.planning import Trial
from crokistats.strategy.advising.plans import Plan
from crokistats.strategy.advising.simplicity import is_soft
from crokistats.strategy.hand_chances import SeatedHands
from crokistats.strategy.played_out import chance_of, network_error_factor, outcome_sd
from crokistats.strategy.reviewing.kinds import MADE_WITH, ShotKind, kind_of
from crokistats.strategy.reviewing.outcome import Outcome
from crokistats.strategy.rounds import chosen_shots
from crokistats.strategy.seating import Seating
from crokistats.strategy.styles import Style
from crokistats.strategy.turn import TurnEvaluation, evaluate_turn

RecordedPlan = Shot | Goal | Quantity | None  # As in `RecordedShot.plan`.

# About the least difference between two plans that `advise` calls real, in points.
TOO_CLOSE = 3
# A simpler shot is shown in place of the best if it is within so many points of it.
ABOUT_AS_GOOD = 2
_ROLLOUT_WORK = 600
# The assumed standard deviation of a chance that no rollout corrects, in even singles.
_UNCORRECTED_SD = 0.02
# The likeness that any plan has to any outcome, so that no plan is ever ruled out.
_LEAST_LIKENESS = 0.002
# A player is assumed to be e times less likely to pick a plan that is so many points worse.
_PREFERENCE = 10


@dataclass(frozen=True, eq=False)
class Choice:
    """A turn before its shot, for the shooter.

    Attributes:
        best: The best plan that was found. If the plan that was meant is as good, it is that one.
        meant: The plan that was meant, or None if that is not known.
        with_best, with_meant: The corrected outcome probabilities with each. If no plan is known,
            the two are the same.
        chance_sd: The standard deviation of the chance in `with_best`.
        considered: Every shot that was tried, from which an unknown plan is guessed.
        rules: The rules of the round.
        unusable_plan: Why the record's plan could not be played, if it could not.
    """

    best: Candidate
    meant: Candidate | None
    with_best: Floats
    with_meant: Floats
    chance_sd: float
    considered: Sequence[Trial]
    rules: Rules
    unusable_plan: Message | None = None

    @property
    def held_to(self) -> Candidate:
        """The plan by which the shot is judged: the one that was meant, or else the best."""
        return self.meant or self.best

    @property
    def kind(self) -> ShotKind:
        """The kind of the shot."""
        return kind_of(self.held_to.plan, self.held_to.play, was_meant=self.meant is not None)

    @property
    def cost(self) -> float | None:
        """What the plan cost against the best, in points, or None if the plan is not known."""
        if self.meant is None:
            return None
        return max(points_of(self.with_best - self.with_meant, self.rules), 0.0)

    @property
    def simplest_plan(self) -> Plan:
        """The best plan, unless a simpler one was tried that is about as good."""
        most = max(trial.worth for trial in self.considered)
        least = most - ABOUT_AS_GOOD * _one_point(self.rules)
        simpler = [
            trial
            for trial in self.considered
            if trial.plan.is_teachable
            and trial.intricacy < self.best.intricacy
            and trial.worth >= least
        ]
        if not simpler:
            return self.best.plan
        return min(simpler, key=lambda trial: (trial.intricacy, -trial.worth)).plan

    def likeliest_plan(self, outcome: Outcome) -> Plan:
        """Return the plan that best explains an outcome. A better plan is likelier beforehand."""

        def log_posterior(trial: Trial) -> tuple[bool, float]:
            log_likelihood = math.log(outcome.likeness(trial.attempts) + _LEAST_LIKENESS)
            log_prior = trial.worth / (_PREFERENCE * _one_point(self.rules))
            return trial.plan.is_teachable, log_likelihood + log_prior

        return max(self.considered, key=log_posterior).plan


def points_of(probabilities: Floats, rules: Rules) -> float:
    """Return outcome probabilities in the points that grades count.

    A point is 1% of the chance to win, or one point of the margin if the margin is scored.
    """
    if rules.by_difference:
        return float(probabilities[MARGIN])
    return 100 * float(chance_of(probabilities))


def _one_point(rules: Rules) -> float:
    """Return one of those points, in the unit of a trial's worth."""
    return 1 if rules.by_difference else ROUND_POINTS / 100


def effort_of(is_thorough: bool) -> Effort:
    """Return the effort with which a review evaluates each turn."""
    return THOROUGH_REVIEW if is_thorough else QUICK_REVIEW


def choice_of(state: RoundState, seating: Seating, plan: RecordedPlan, is_thorough: bool) -> Choice:
    """Return the choice of the player in seat 0, who meant `plan`.

    The best of many shots flatters itself. So unless it is clearly better than the plan, the two
    are worth the same. A soft shot's lead is less what it loses to missed replies. One set of
    hasty rollouts corrects both.
    """
    try:
        turn = _evaluated(state, seating, plan, is_thorough)
    except InputError as error:
        if plan is None:
            raise
        without_plan = choice_of(state, seating, None, is_thorough)
        return replace(without_plan, unusable_plan=messages_of(error)[0])
    rules = seating.setting.rules
    found = next(each for each in turn.candidates if not each.is_yours)
    meant = next((each for each in turn.candidates if each.is_yours), None)
    baseline = meant or found
    lead = points_of(found.odds.probabilities - baseline.odds.probabilities, rules)
    overrated = 0.0
    if is_soft(found.plan, found.play) and not is_soft(baseline.plan, baseline.play):
        overrated = turn.overrating / _one_point(rules)
    valued = found if lead - overrated >= TOO_CLOSE else baseline

    with_best = valued.odds.probabilities
    with_meant = baseline.odds.probabilities
    if valued is not baseline:
        with_best = with_best + (with_meant - with_best) * overrated / lead
    if sum(state.discs_left) == 1:
        model_sd = 0.0
    elif is_thorough:
        hasty = replace(seating, is_hasty=True)
        corrections = Corrections.of(hasty, state, [valued.shot], with_best, _ROLLOUT_WORK)
        model_sd = math.sqrt(corrections.variance(chance_of, unit=1, rank=0))
        with_best = corrections.corrected(with_best, None)
        with_meant = corrections.corrected(with_meant, None)
    else:
        model_sd = _UNCORRECTED_SD * network_error_factor(rules) * outcome_sd(with_best)
    sampling_sd = valued.odds.win_sd / math.sqrt(valued.odds.win.n)
    return Choice(
        best=found if lead > overrated else baseline,
        meant=meant,
        with_best=with_best,
        with_meant=with_meant,
        chance_sd=math.hypot(model_sd, sampling_sd),
        considered=turn.considered,
        rules=rules,
    )


def _evaluated(
    state: RoundState, seating: Seating, plan: RecordedPlan, is_thorough: bool
) -> TurnEvaluation:
    effort = effort_of(is_thorough)
    if plan is None:
        return evaluate_turn(state, seating, effort)
    effort = replace(effort, searches_each_plan=False)  # Only a guess at the plan needs those.
    if not isinstance(plan, Shot):
        goal = TagObjective.of(plan) if isinstance(plan, Goal) else as_objective(plan)
        return evaluate_turn(state, seating, effort, Request(goals=(goal,)))
    # An exact plan needs no guess, so the other styles' shots would be of no use.
    effort = replace(effort, proposals=(Style.BEST, Style.BEST))
    return evaluate_turn(state, seating, effort, Request(shots=(plan,)))


def self_play_probabilities(state: RoundState, seating: Seating) -> Floats:
    """Return seat 0's outcome probabilities with self-play's shot, by the value network alone."""
    scene = ValuedScene(state, seating.setting, seating.skills, hides=False)
    key = seating.setting.key(QUICK_REVIEW.stream)
    any_shot = Shot(0, 0, 1)  # Self-play chooses none if discs block the whole line.
    (shot,) = chosen_shots(seating, state, [Style.BEST], [key]) or [any_shot]
    attempts = scene.sample(seating.players[0], shot, QUICK_REVIEW.draws, key, quasi=True)
    return np.asarray(attempts.outcome_probabilities.mean(axis=1))


@dataclass(frozen=True, eq=False)
class MakeChance:
    """The chance to make a shot: for the `typical` hand, and for each draw of the hands."""

    typical: float
    by_hand: Floats


@dataclass(frozen=True, eq=False)
class ChoiceRanges:
    """A choice's figures over the hands that the players may have, for the shooter.

    Attributes:
        chance_shifts: How each draw shifts their chance in the round, with the best plan.
        cost_shifts: How each draw shifts what their plan cost against the best, in points.
        works: How often the plan comes off, or None if its goal is a mean, such as points.
        make_chance: The chance that the shot is made, or None for a kind that is not counted.
    """

    chance_shifts: Floats
    cost_shifts: Floats
    works: Estimate | None
    make_chance: MakeChance | None

    @classmethod
    def of(cls, choice: Choice, state: RoundState, hands: SeatedHands) -> "ChoiceRanges":
        """Return the ranges of a choice of the player in seat 0."""
        candidate = choice.held_to
        goal = candidate.plan.goal
        made_with = MADE_WITH.get(choice.kind)
        goals = [goal, TagObjective.of(made_with)] if made_with else [goal]
        shifts = hands.shifts(state, candidate.shot, goals)
        of_held_to, of_goals = np.hsplit(shifts, [len(OUTCOME_FIELDS)])
        of_best = of_held_to
        if not np.array_equal(choice.with_meant, choice.with_best):
            of_best = hands.shifts(state, choice.best.shot)

        make_chance = None
        if made_with:
            typical = candidate.rates[TrackedRate(Earns(made_with))].rate
            make_chance = MakeChance(typical, np.clip(typical + of_goals[:, 1], 0, 1))
        cost_shifts = [points_of(each, choice.rules) for each in of_best - of_held_to]
        return cls(
            chance_shifts=chance_of(of_best.T),
            cost_shifts=np.array(cost_shifts),
            works=ranged(candidate.works, of_goals[:, 0]) if is_made_or_missed(goal) else None,
            make_chance=make_chance,
        )
