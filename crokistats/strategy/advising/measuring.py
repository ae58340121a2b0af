"""The second step of `evaluate_turn`: measuring the offered shots on fresh draws."""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from crokistats.analysis.objectives import Objective, RoundObjective, TagObjective
from crokistats.analysis.statistics.intervals import Z
from crokistats.analysis.statistics.paired import SEARCH_DOUBT, mirrored_pairs
from crokistats.analysis.statistics.verdicts import Gap, Verdict, paired_gaps
from crokistats.engine.layout import Floats
from crokistats.engine.scene import Attempts
from crokistats.engine.threads import run_jobs
from crokistats.engine.value.network import OUTCOME_FIELDS
from crokistats.engine.value.valued_scene import ValuedScene
from crokistats.players.player import Player
from crokistats.strategy.advising.candidates import Candidate, Odds, TrackedRate
from crokistats.strategy.advising.corrections import NO_CORRECTIONS, Corrections
from crokistats.strategy.advising.effort import Effort, Offering, Sampling
from crokistats.strategy.advising.missed_replies import loss_to_missed_replies
from crokistats.strategy.advising.odds import odds_of
from crokistats.strategy.advising.planning import Planner, Trial, is_the_plain_shot
from crokistats.strategy.advising.plans import Trick, trick_of
from crokistats.strategy.advising.simplicity import PRICE_OF_SIMPLICITY, Intricacy, simplest
from crokistats.strategy.seating import Seating

# A runner-up that is within this share of a won round of the leader gets rollouts too.
_CONTENDER = 0.015
# A plan is better only on paper if its penalty is more than the chosen plan's by this share of a
# won round.
_ON_PAPER = 0.004
_RATE_GOALS = {rate: TagObjective.of(rate.value) for rate in TrackedRate}


@dataclass(frozen=True)
class Ranking:
    """The `candidates`, led by the one to play, with their trials and their shared corrections."""

    candidates: Sequence[Candidate]
    trials: Sequence[Trial]
    corrections: Corrections


@dataclass(frozen=True)
class _Sample:
    """What a shot did in each draw. Every array has the draws along its last axis."""

    probabilities: Floats
    works: Floats
    rates: Floats  # A row for each `TrackedRate`.


def rank_shots(
    planner: Planner, seating: Seating, trials: Sequence[Trial], effort: Effort
) -> Ranking:
    """Measure some trials' shots, correct them by rollouts, and compare each with the best."""
    value = planner.value
    sample_of = functools.partial(_sample, planner.scene, seating.players[0], effort)
    samples = run_jobs(sample_of, trials, "Comparing the plans")
    means = np.array([value.worth(sample.probabilities).mean() for sample in samples])
    if effort.searches_replies and effort.offer is Offering.LEADING_PLANS:
        trials = _less_missed_replies(planner, seating, trials, means)
    worths = means - [trial.penalty for trial in trials]
    order = np.argsort(-worths, kind="stable").tolist()

    corrections = NO_CORRECTIONS
    if effort.rollout_work:
        leader = order[0]
        contenders = [k for k in order[:2] if worths[leader] - worths[k] < _CONTENDER * value.unit]
        corrections = Corrections.of(
            replace(seating, is_hasty=True) if effort.are_rollouts_hasty else seating,
            planner.scene.state,
            [trials[k].shot for k in contenders],
            samples[leader].probabilities.mean(axis=1),
            effort.rollout_work * effort.draws,
        )
    odds = [
        odds_of(sample.probabilities, value, corrections, order.index(k))
        for k, sample in enumerate(samples)
    ]

    if effort.offer is Offering.LEADING_PLANS:
        ranked = _advised_first(trials, samples, odds, value, corrections)
    else:
        ranked = _gaps(samples, odds, value, corrections)
    return Ranking(
        [_candidate(trials[k], samples[k], odds[k], gap) for k, gap in ranked.items()],
        [trials[k] for k in ranked],
        corrections,
    )


def _sample(scene: ValuedScene, player: Player, effort: Effort, trial: Trial) -> _Sample:
    goals: list[Objective] = [trial.plan.goal, *_RATE_GOALS.values()]

    def measure(attempts: Attempts) -> Floats:
        return np.vstack(
            [attempts.outcome_probabilities, *(goal.values(attempts) for goal in goals)]
        )

    if effort.sampling is Sampling.ANTITHETIC:
        rows = mirrored_pairs(scene, player, trial.shot, measure, effort.draws)
    else:
        key = scene.setting.key("reviewed", str(scene.position), str(scene.state))
        rows = measure(scene.sample(player, trial.shot, effort.draws, key, quasi=True))
    probabilities, (works,), rates = np.vsplit(rows, [len(OUTCOME_FIELDS), len(OUTCOME_FIELDS) + 1])
    return _Sample(probabilities, works, rates)


def _less_missed_replies(
    planner: Planner, seating: Seating, trials: Sequence[Trial], means: Floats
) -> list[Trial]:
    """Return the trials, with a larger penalty for each soft shot that would otherwise lead."""
    trials = list(trials)
    unchecked = {k for k, trial in enumerate(trials) if not trial.is_yours}
    while True:
        leader = int(np.argmax(means - [trial.penalty for trial in trials]))
        trial = trials[leader]
        if leader not in unchecked or not trial.is_soft:
            return trials
        unchecked.remove(leader)
        loss = loss_to_missed_replies(planner.scene, seating, trial.shot) * planner.value.unit
        trials[leader] = trial.less(loss)


def _advised_first(
    trials: Sequence[Trial],
    samples: Sequence[_Sample],
    odds: Sequence[Odds],
    value: RoundObjective,
    corrections: Corrections,
) -> dict[int, Gap]:
    """Return the gaps from the plan to advise, which is the simplest that is not surely worse.

    Plans are compared less their penalties. One that beats the advised plan only on paper is left
    out, unless it is a close call that takes out or makes a 20. So is a clever shot that is worse.
    The caller's are always kept, and so is the best plain takeout or open 20.
    """
    penalties = [trial.penalty for trial in trials]
    robust = _gaps(samples, odds, value, corrections, penalties=penalties)
    close = [k for k, gap in robust.items() if _is_a_close_call(gap, value)]
    advised = close[simplest([trials[k].intricacy for k in close])]

    plain = next((k for k in robust if is_the_plain_shot(trials[k])), None)

    def is_shown(k: int, gap: Gap) -> bool:
        is_more_fragile = penalties[k] - penalties[advised] > _ON_PAPER * value.unit
        is_a_fair_try = k in close and not trials[k].is_soft
        is_only_on_paper = gap.difference > 0 and is_more_fragile and not is_a_fair_try
        is_idle_trick = trials[k].intricacy is Intricacy.CLEVER and gap.verdict is Verdict.WORSE
        return trials[k].is_yours or k == plain or not (is_only_on_paper or is_idle_trick)

    gaps = _gaps(samples, odds, value, corrections, chosen=advised)
    return {k: gap for k, gap in gaps.items() if is_shown(k, gap)}


def _is_a_close_call(gap: Gap, value: RoundObjective) -> bool:
    return gap.verdict is not Verdict.WORSE and gap.difference >= -PRICE_OF_SIMPLICITY * value.unit


def _gaps(
    samples: Sequence[_Sample],
    odds: Sequence[Odds],
    value: RoundObjective,
    corrections: Corrections,
    *,
    penalties: Sequence[float] | None = None,
    chosen: int | None = None,
) -> dict[int, Gap]:
    """Return `paired_gaps` for the draws' worths, each moved so that its mean is the corrected one.

    The intervals allow for the search's shortfall, and for the network's error about two plans.
    """
    paired = []
    for k, (sample, corrected) in enumerate(zip(samples, odds, strict=True)):
        worths = value.worth(sample.probabilities)
        mean = corrected.ranked_by.rate - (penalties[k] if penalties else 0.0)
        paired.append(worths - worths.mean() + mean)
    of_network = Z * math.sqrt(2) * corrections.own_error(value.unit) / value.unit
    return paired_gaps(paired, value.unit, SEARCH_DOUBT + of_network, chosen)


def _candidate(trial: Trial, sample: _Sample, odds: Odds, gap: Gap) -> Candidate:
    trick = trick_of(trial.play)
    if trick is None and trial.intricacy is Intricacy.CLEVER:
        trick = Trick.OTHER_PEG
    rates = zip(_RATE_GOALS.items(), sample.rates, strict=True)
    return Candidate(
        shot=trial.shot,
        plan=replace(trial.plan, trick=trick),
        play=trial.play,
        intricacy=trial.intricacy,
        is_yours=trial.is_yours,
        odds=odds,
        works=trial.plan.goal.estimate(sample.works),
        rates={rate: goal.estimate(met) for (rate, goal), met in rates},
        gap=gap,
    )
