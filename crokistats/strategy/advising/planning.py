"""The search for a turn's shots: the best from each place, and the best way to try each plan."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crokistats.analysis.objectives import Objective, RoundObjective, is_made_or_missed
from crokistats.analysis.play import Play, play_in
from crokistats.analysis.search.best_shot import Search
from crokistats.analysis.search.grid import SEARCH_KEY, Peaks, ShotGrid
from crokistats.engine.layout import Floats
from crokistats.engine.scene import Attempts
from crokistats.engine.threads import run_jobs
from crokistats.engine.value.features import OPEN_TWENTY_RATE
from crokistats.engine.value.valued_scene import ValuedScene
from crokistats.game.primitives import MAX_AIM, MAX_SPEED
from crokistats.game.shot import Shot
from crokistats.game.tags import Tag
from crokistats.players.player import Player
from crokistats.strategy.advising.plans import (
    LAST_RESORTS,
    Plan,
    PlanKind,
    as_played,
    plan_of,
    plans_in,
    plans_of_last_shot,
)
from crokistats.strategy.advising.simplicity import Intricacy, intricacy_of, is_soft
from crokistats.strategy.advising.sturdiness import Perturbations, needs_a_peg
from crokistats.strategy.played_out import outcome_sd

MOST_PLANS = 5
PLACE_EFFORT = 0.6  # The `Search.effort` from each place.
_TUNING_EFFORT = 4.0  # The `Search.effort` of the last tuning of the best shot.
# With more discs than this on the board each shot is slower, so fewer shots are played.
_FEW_DISCS = 2
# With more places than this, the usual plans are looked for from every other one.
_FEW_PLACES = 12
# A place's shot is the best of so many peaks of its grid, by so many draws at full effort.
_PLACE_PEAKS = 4
_PLACE_DRAWS = 128
# Of the places' shots, so many of each kind and intricacy are tried under the perturbations.
_CONTENDERS = 3
# A usual plan is not searched for from a place where its best rate is under this part of its share.
_HOPELESS = 0.5
_TRIAL_DRAWS = 800
_PERTURBED_DRAWS = 160

# Bonuses for meeting a goal, in won rounds. A small one steers a search to a well-valued shot that
# meets the goal, and a large one insists on the goal.
_PLAN_BONUS = 1.0
_STEERING_BONUS = 0.7
_INSISTENT_BONUS = 8.0
# A shot is a fair try at a goal if it has this share of the highest rate that any shot has.
_FAIR_TRY = 0.7
# Two shots count as one if they are this near in place, in aim and in share of speed.
_SAME_SHOT = (6.0, 2.0, 0.15)
# A plan is not offered if a better one meets its goal at a rate that is so much higher.
_FAR_MORE_OFTEN = 0.2
# So many of the leading shots are also tried at these firmer weights, which may leave a margin.
_TRIED_FIRMER = 3
_FIRMER_WEIGHTS = (1.1, 1.22)

# Changes of aim and of log speed that are too small to alter a shot's chances, smallest first. They
# are in standard deviations of the player's error.
_NUDGE_STEPS = sorted(np.mgrid[-3:4, -2:3].reshape(2, -1).T.tolist(), key=np.linalg.norm)
_NUDGES = np.array(_NUDGE_STEPS) * np.array([0.08, 0.12])
_FAR_NUDGES = 3 * _NUDGES


@dataclass(frozen=True, eq=False)
class Trial:
    """A shot that the search has tried, on draws that all trials share.

    Those draws choose the shot, and so they flatter it. Only a `Candidate` has figures to report.

    Attributes:
        play: What it does with the player's bias, and no other error.
        attempts: What it did on the board as given.
        penalty: What the `Perturbations` and any missed replies take off its mean value.
        worth: Its mean value less that penalty.
        intricacy: How simple it is to play.
        is_yours: Whether the caller asked for it.
    """

    shot: Shot
    plan: Plan
    play: Play
    attempts: Attempts
    penalty: float
    worth: float
    intricacy: Intricacy
    is_yours: bool = False

    @property
    def merit(self) -> tuple[bool, float]:
        """A key that is greater for a better trial. A shot that cannot be taught comes last."""
        return self.plan.is_teachable, self.worth

    @property
    def probabilities(self) -> Floats:
        """The mean outcome probabilities after it, by the value network alone."""
        return np.asarray(self.attempts.outcome_probabilities.mean(axis=1))

    @property
    def is_soft(self) -> bool:
        """Whether it is meant to touch their disc, and neither remove it nor make a 20."""
        return is_soft(self.plan, self.play)

    def less(self, penalty: float) -> "Trial":
        """Return the trial with a further penalty."""
        return replace(self, penalty=self.penalty + penalty, worth=self.worth - penalty)

    def rate_of(self, goal: Objective) -> float:
        """Return how often it met a goal, or its mean for a goal such as points."""
        return float(goal.values(self.attempts).mean())


@dataclass(frozen=True)
class Findings:
    """The best shot from each of the `places`, the leading plans, and the `tries` at some goals."""

    places: Sequence[Trial] = ()
    leaders: Sequence[Trial] = ()
    tries: Sequence[Trial] = ()


@dataclass(frozen=True, kw_only=True)
class _WithBonus(Objective):
    """What the round or the game is worth, with a `bonus` for an attempt that meets a goal."""

    text: str = "a plan"
    value: Objective
    goal: Objective
    bonus: float

    def values(self, attempts: Attempts) -> NDArray[Any]:
        met = self.goal.values(attempts) / self.goal.unit
        values: Floats = self.value.values(attempts) + self.bonus * self.value.unit * met
        return values


class Planner:
    """Finds and tries one player's shots in a scene, for what they are worth by `value`."""

    def __init__(
        self,
        scene: ValuedScene,
        player: Player,
        value: RoundObjective,
        perturbations: Perturbations,
    ) -> None:
        self.scene = scene
        self.player = player
        self.value = value
        crowding = min((_FEW_DISCS + 3) / (len(scene.position.discs) + 3), 1)
        self._search = Search(scene, perturbations.hedged(player), PLACE_EFFORT * crowding)
        is_last_shot = sum(scene.state.discs_left) == 1
        self._decides_the_round = is_last_shot and not value.by_difference
        self._plans = plans_in(scene.position, scene.skills[0, OPEN_TWENTY_RATE], is_last_shot)
        self._perturbations = perturbations
        self._weights_by_board = {scene.board: [1.0]}
        for board, weight in perturbations.cases:
            self._weights_by_board.setdefault(board, []).append(weight)
        self._scenes = {
            (board, hides): ValuedScene(
                scene.state, scene.setting.on(board), scene.skills, hides=hides
            )
            for board in self._weights_by_board
            for hides in (False, True)
        }

    def search(
        self,
        places: Sequence[float],
        goals: Sequence[Objective],
        *,
        each_plan: bool,
        each_place: bool,
    ) -> Findings:
        """Search the clear places for the best shot, and for some goals.

        With `each_plan` the usual plans are searched for too, and with `each_place` every place
        gets a shot of its own.
        """
        search = self._search
        clear = search.clear_places(places)
        requested = [objective for goal in goals for objective in self._steered_to(goal)]
        main = [*requested, self.value]
        usual = self._steered_to_usual_plans() if each_plan else []

        def look_from(index: int) -> tuple[Trial | None, dict[int, Peaks]]:
            """Return any shot of a place's own, and its peaks by the index of their objective."""
            grid = search.grid_from(clear[index])
            worths = grid.estimates(self.value)
            all_estimates = dict(enumerate([*map(grid.estimates, requested), worths]))
            if index % 2 == 0 or len(clear) <= _FEW_PLACES:
                for number, (objective, least_rate) in enumerate(usual, start=len(main)):
                    rates = grid.estimates(objective.goal)
                    if rates.max() >= least_rate:
                        all_estimates[number] = worths + objective.bonus * self.value.unit * rates
            peaks = {number: grid.peaks(each, 2) for number, each in all_estimates.items()}
            return self._best_in(grid, worths) if each_place else None, peaks

        looks = run_jobs(look_from, range(len(clear)), "Searching the shooting line")
        objectives = [*main, *(objective for objective, _ in usual)]

        def best_for(number: int) -> Trial:
            """Return the best shot for one of the objectives, from any place."""
            peaks = [of_place[number] for _, of_place in looks if number in of_place]
            breadth = 2 if number < len(main) else 1
            return self.trial(search.best_among(peaks, objectives[number], breadth=breadth))

        numbers = sorted({number for _, of_place in looks for number in of_place})
        by_objective = run_jobs(best_for, numbers, "Weighing the plans")
        by_place = [trial for trial, _ in looks if trial]
        contenders = run_jobs(self._penalised, _contenders(by_place))
        steered = by_objective[0 : len(requested) : 2]
        insistent = by_objective[1 : len(requested) : 2]
        tries = list(map(self._best_try, steered, insistent, goals))
        return Findings(by_place, self.leading_plans([*contenders, *by_objective]), tries)

    def _best_in(self, grid: ShotGrid, worths: Floats) -> Trial:
        """Return a trial, with no penalty yet, of the best of a grid's peaks once it is tuned."""
        peaks = grid.peaks(worths, _PLACE_PEAKS)
        leader = self._search.ranked(peaks.shots, self.value, _PLACE_DRAWS)[:1]
        return self._unperturbed(self._search.successive_halving(leader, self.value))

    def leading_plans(self, trials: Sequence[Trial]) -> list[Trial]:
        """Tune the best of some trials, and return the plans worth offering, best first."""
        leaders = _best_of_each_plan(trials)
        tuner = replace(self._search, effort=_TUNING_EFFORT)
        tuned = tuner.successive_halving(_as_row(leaders[0].shot), self.value)
        firmer = [
            replace(leader.shot, speed=min(round(leader.shot.speed * factor, 3), MAX_SPEED))
            for leader in leaders[:_TRIED_FIRMER]
            for factor in _FIRMER_WEIGHTS
        ]
        leaders = _best_of_each_plan([*run_jobs(self.trial, [tuned, *firmer]), *leaders])
        offered = [
            trial for rank, trial in enumerate(leaders) if _is_worth_offering(trial, leaders[:rank])
        ]
        return _with_the_plain_shot(offered, leaders)

    def way_to_try(self, goal: Objective, places: Sequence[float]) -> Trial:
        """Return the best way to try one goal, with less work than `search` and no other plan."""
        steered, insistent = self._search.best_anywhere(self._steered_to(goal), places)
        return self._best_try(self.trial(steered), self.trial(insistent), goal)

    def trial(self, shot: Shot, *, is_yours: bool = False) -> Trial:
        """Return a shot's trial.

        Unless the shot is the caller's, it may be nudged so that its exact play shows its plan.
        """
        return self._penalised(self._unperturbed(shot, is_yours=is_yours))

    def _unperturbed(self, shot: Shot, *, is_yours: bool = False) -> Trial:
        """Return a shot's trial on the board as given, with no penalty."""
        if not is_yours:
            shot = Shot(shot.place, round(shot.aim, 2), round(shot.speed, 3))
        attempts = self._attempts(shot)
        exact = self._exact_attempts(_as_row(shot))
        plans: Mapping[Plan, float] = self._plans
        if self._decides_the_round:
            plans = plans_of_last_shot(plans, attempts)
        plan = plan_of(plans, attempts, exact if is_yours else None)
        if not is_yours and not _meets_cleanly(plan.goal, exact)[0]:
            shot = self._nudged(shot, plan.goal, _NUDGES)
            # The best aim may lie between two ways to meet the goal. Moving to one of those changes
            # the shot's chances, so it needs new attempts.
            farther = self._nudged(shot, plan.goal, _FAR_NUDGES)
            if farther != shot:
                shot = farther
                attempts = self._attempts(shot)
            plan = plan_of(plans, attempts, self._exact_attempts(_as_row(shot)))
        elif plan.is_a_foul:
            plan = plan_of(plans, attempts, exact)
        (played,) = as_played(_as_row(shot), self.player)
        play = play_in(self.scene, Shot(*played))
        worth = float(self.value.values(attempts).mean())
        intricacy = intricacy_of(plan, play, attempts)
        return Trial(shot, plan, play, attempts, 0.0, worth, intricacy, is_yours)

    def _steered_to(self, goal: Objective) -> list[_WithBonus]:
        """Return two objectives: one that is steered to a goal, and one that insists on it."""
        return [
            _WithBonus(value=self.value, goal=goal, bonus=bonus)
            for bonus in (_STEERING_BONUS, _INSISTENT_BONUS)
        ]

    def _steered_to_usual_plans(self) -> list[tuple[_WithBonus, float]]:
        """Return an objective for each usual plan, with the least rate that is worth a search."""
        shares = {
            plan.goal: share for plan, share in self._plans.items() if plan.kind not in LAST_RESORTS
        }
        return [
            (_WithBonus(value=self.value, goal=goal, bonus=_PLAN_BONUS), _HOPELESS * share)
            for goal, share in shares.items()
        ]

    def _attempts(self, shot: Shot) -> Attempts:
        return self.scene.sample(self.player, shot, _TRIAL_DRAWS, self.scene.setting.key("trial"))

    def _exact_attempts(self, shots: Floats) -> Attempts:
        return self.scene.play_exactly(as_played(shots, self.player))

    def _nudged(self, shot: Shot, goal: Objective, nudges: Floats) -> Shot:
        """Return the shot moved by the first of `nudges` with which its exact play meets a goal.

        One that gives them no 20 is preferred. If there is none at all, the shot stays as it is.
        """
        aims = shot.aim + nudges[:, 0] * self.player.aim_sd
        speeds = shot.speed * np.exp(nudges[:, 1] * self.player.speed_sd)
        shots = np.column_stack(
            [
                np.full(len(nudges), shot.place),
                aims.round(2).clip(-MAX_AIM, MAX_AIM),
                speeds.round(3).clip(0.001, MAX_SPEED),
            ]
        )
        exact = self._exact_attempts(shots)
        cleanly = _meets_cleanly(goal, exact)
        return Shot(*shots[(cleanly if cleanly.any() else goal.values(exact)).argmax()])

    def _penalised(self, trial: Trial) -> Trial:
        """Return a trial less what it loses over the perturbed cases, and less its handicaps."""
        if not self._perturbations.cases:
            return trial
        shot = trial.shot
        goal = trial.plan.goal
        values = []
        rates = []
        for board, weights in self._weights_by_board.items():
            scene = self._scenes[board, goal.needs_hides]
            rows = np.array([(shot.place, shot.aim, shot.speed * weight) for weight in weights])
            attempts = scene.sample(self.player, rows, _PERTURBED_DRAWS, SEARCH_KEY, quasi=True)
            values += list(self.value.values(attempts).reshape(len(rows), -1).mean(axis=1))
            rates += list(goal.values(attempts).reshape(len(rows), -1).mean(axis=1))
        handicap = self._perturbations.fragility_cost * (rates[0] - min(rates))
        if needs_a_peg(trial.play):
            handicap += self._perturbations.peg_cost
        if not self.value.by_difference:  # there is less to lose in a round that is nearly decided
            handicap *= outcome_sd(trial.probabilities)
        return trial.less(float(values[0] - np.mean(values) + handicap * self.value.unit))

    def _best_try(self, steered: Trial, insistent: Trial, goal: Objective) -> Trial:
        """Return the better way to try the caller's goal.

        A goal such as points cannot come off, so a shot at one keeps the goal of its own plan.
        """
        if not is_made_or_missed(goal):
            return replace(insistent, plan=replace(insistent.plan, requested=goal), is_yours=True)
        chosen = worthiest_try([insistent, steered], goal)
        shot = self._nudged(chosen.shot, goal, np.vstack([_NUDGES, _FAR_NUDGES]))
        trial = self.trial(shot, is_yours=True)
        return replace(trial, plan=replace(trial.plan, goal=goal, requested=goal))


def worthiest_try(trials: Sequence[Trial], goal: Objective) -> Trial:
    """Return the best-valued trial among those that meet a goal nearly as often as any does.

    For a goal such as points, it is the trial with the highest mean.
    """
    rates = [trial.rate_of(goal) for trial in trials]
    least = _FAIR_TRY * max(rates) if is_made_or_missed(goal) else max(rates)
    fair_tries = [trial for trial, rate in zip(trials, rates, strict=True) if rate >= least]
    return max(fair_tries, key=lambda trial: trial.worth)


def _meets_cleanly(goal: Objective, attempts: Attempts) -> NDArray[np.bool_]:
    """Return whether each attempt meets a goal, and gives them no 20."""
    return np.asarray(goal.values(attempts) & (attempts.bits & Tag.OWN_GOAL.bit == 0))


def _as_row(shot: Shot) -> Floats:
    return np.array([astuple(shot)])


def _contenders(trials: Sequence[Trial]) -> list[Trial]:
    """Return the few best trials of each kind of plan and each intricacy."""
    seen: Counter[tuple[PlanKind, Intricacy]] = Counter()
    kept = []
    for trial in sorted(trials, key=lambda trial: -trial.worth):
        seen[trial.plan.kind, trial.intricacy] += 1
        if seen[trial.plan.kind, trial.intricacy] <= _CONTENDERS:
            kept.append(trial)
    return kept


def _best_of_each_plan(trials: Sequence[Trial]) -> list[Trial]:
    """Return each kind of plan's best trial, best first, but none that is like a better one.

    If that trial is a clever shot, the kind's best straight one is kept too.
    """
    kept: list[Trial] = []
    for trial in sorted(trials, key=lambda trial: trial.merit, reverse=True):
        as_simple = [leader for leader in kept if leader.intricacy <= trial.intricacy]
        is_covered = any(
            leader.plan.kind is trial.plan.kind or _are_alike(trial.shot, leader.shot)
            for leader in as_simple
        )
        if not is_covered:
            kept.append(trial)
    return kept


def _with_the_plain_shot(offered: Sequence[Trial], leaders: Sequence[Trial]) -> list[Trial]:
    """Return the first few offered trials, with the best plain takeout or open 20 among them."""
    first = list(offered[:MOST_PLANS])
    plain = next(filter(is_the_plain_shot, leaders), None)
    if plain is None or plain in first:
        return first
    return [*first[: MOST_PLANS - 1], plain]


def is_the_plain_shot(trial: Trial) -> bool:
    """Return whether a trial is a straight takeout or an open 20."""
    is_usual = trial.plan.requires(Tag.TAKEOUT) or trial.plan.requires(Tag.OPEN_TWENTY)
    return is_usual and trial.intricacy is Intricacy.PLAIN and trial.plan.kind not in LAST_RESORTS


def _is_worth_offering(trial: Trial, better: Sequence[Trial]) -> bool:
    """Return whether a plan is worth offering beside some better ones.

    It is not if it is a last resort, or a poor way to do what a better and no harder plan does
    anyway.
    """
    if not better:
        return True
    if trial.plan.kind in LAST_RESORTS:
        return False
    goal = trial.plan.goal
    rivals = [other.rate_of(goal) for other in better if other.intricacy <= trial.intricacy]
    return max(rivals, default=0.0) < trial.rate_of(goal) + _FAR_MORE_OFTEN


def _are_alike(one: Shot, other: Shot) -> bool:
    gaps = np.abs([one.place - other.place, one.aim - other.aim, one.speed / other.speed - 1])
    return bool((gaps <= _SAME_SHOT).all())
