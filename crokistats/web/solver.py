"""What the interactive board is asked, and its answer from each place: roughly, or in full.

A question about the round goes to `evaluate_turn`. One about any other goal is a sweep.
"""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from typing import NamedTuple

import numpy as np

from crokistats.analysis.objectives import Objective, RoundObjective, TagObjective, as_objective
from crokistats.analysis.safety import facing
from crokistats.analysis.search.best_shot import Search
from crokistats.analysis.statistics.hand_ranges import ranged
from crokistats.analysis.statistics.intervals import Estimate
from crokistats.engine.scene import Attempts
from crokistats.engine.threads import run_jobs
from crokistats.engine.value.valued_scene import ValuedScene
from crokistats.errors import InputError, messages_of
from crokistats.game.position import Position
from crokistats.game.round_state import RoundState, state_to_shoot_in
from crokistats.game.setting import Setting
from crokistats.game.shot import Shot
from crokistats.messages import Message, Terms
from crokistats.players.player import Player
from crokistats.players.scaling import rate_as_played
from crokistats.strategy.advising.effort import EACH_PLACE, FIRST_LOOK, Effort, LineSearch, Request
from crokistats.strategy.advising.places import rough_shot
from crokistats.strategy.advising.planning import Planner, is_the_plain_shot
from crokistats.strategy.advising.plans import Plan, as_played, plan_of, plans_in
from crokistats.strategy.advising.simplicity import PRICE_OF_SIMPLICITY
from crokistats.strategy.advising.sturdiness import Perturbations
from crokistats.strategy.seating import Seating
from crokistats.strategy.turn import evaluate_turn

WIN_THE_ROUND = RoundObjective.text

# The highest of many estimates is a little lucky, so the best place is measured on new draws.
_BEST_PLACE = replace(EACH_PLACE, stream="best", nudges_places=True)
_PLAN_DRAWS = 2_000


@dataclass(frozen=True)
class BoardQuestion:
    """All that the interactive board's answer depends on.

    `twenties` and `discs_left` are (mine, theirs). `goal` is `WIN_THE_ROUND`, or text that
    `as_objective` reads.
    """

    position: Position
    player: Player
    goal: str
    opponent: Player
    twenties: tuple[int, int]
    discs_left: tuple[int, int] | None
    setting: Setting


@dataclass(frozen=True)
class NoRoundToWin(Message):
    """The board cannot be asked how to win the round, because of some `fault` in its counts."""

    fault: Message

    def words(self, terms: Terms) -> str:
        return f"{terms.say(self.fault)} Or choose another goal."


class Answer(NamedTuple):
    """What the page shows of one place: its best shot, and one figure for the goal."""

    shot: Shot
    estimate: Estimate


def best_of(answers: Sequence[Answer]) -> Answer:
    """Return the answer with the highest figure. Among equals, it is the nearest the middle."""
    return max(answers, key=lambda answer: (answer.estimate.rate, -abs(answer.shot.place)))


class Solver:
    """A search for the best shot at one goal from each place. Any thread may use it."""

    state: RoundState | None = None  # Only a question about the round has one.

    def __init__(self, search: Search, objective: Objective) -> None:
        self.search = search
        self.scene = search.scene
        self.objective = objective
        self.places = search.clear_places()
        self._fine: dict[float, Answer] = {}

    def rough_answers(self) -> list[Answer]:
        """Return `roughly` for every other place, worked out in parallel."""
        return run_jobs(self.roughly, self.places[::2], "Taking a first look")

    def fine_answers(self) -> list[Answer]:
        """Return `finely` for every place, worked out in parallel."""
        return run_jobs(self.finely, self.places, "Searching the shooting line")

    def roughly(self, place: float) -> Answer:
        """Return a rough answer for one place, in a moment."""
        return self._answer(place, FIRST_LOOK)

    def finely(self, place: float) -> Answer:
        """Return the answer of a full search from one place. It is worked out once, and kept."""
        if place not in self._fine:
            self._fine[place] = self._answer(place, EACH_PLACE)
        return self._fine[place]

    def best(self) -> Answer:
        """Return the best of the fine answers from all places, measured on fresh draws."""
        best = best_of(self._worth_showing([self.finely(place) for place in self.places]))
        return self._answer(best.shot.place, _BEST_PLACE)

    def is_found(self, answer: Answer) -> bool:
        """Return whether the answer's shot was ever seen to work. For a mean, it always is."""
        return self.objective.was_met(answer.estimate.rate)

    def plan(self, shot: Shot) -> Plan | None:
        """Return a shot's plan, or None if the solver's own goal already says what it is for."""
        if isinstance(self.objective, TagObjective):
            return None
        scene = self.scene
        player = self.search.player
        is_last_shot = self.state is not None and sum(self.state.discs_left) == 1
        plans = plans_in(scene.position, rate_as_played(player, scene.board), is_last_shot)
        exact = scene.play_exactly(as_played(np.array([astuple(shot)]), player))
        return plan_of(plans, self._attempts(shot, _PLAN_DRAWS, "plan"), exact)

    def _worth_showing(self, answers: list[Answer]) -> list[Answer]:
        """Return the answers of which the best is shown."""
        return answers

    def _answer(self, place: float, effort: Effort) -> Answer:
        objective = self.objective
        if effort.line_search is LineSearch.ROUGH:
            shot = rough_shot(self.search, place, objective)
        else:
            shot = self.search.best_from(place, objective)
        attempts = self._attempts(shot, effort.draws, effort.stream or place)
        estimate = objective.estimate(objective.values(attempts))
        if effort.ranges_over_hands:
            estimate = ranged(estimate, self.search.shifts(shot, objective), objective.bounds)
        return Answer(shot, estimate)

    def _attempts(self, shot: Shot, draws: int, stream: str | float) -> Attempts:
        key = self.scene.setting.key("measure", stream)
        return self.scene.sample(self.search.player, shot, draws, key)


class RoundSolver(Solver):
    """A solver for the chance to win the round, or for its margin when scoring by difference."""

    objective: RoundObjective
    state: RoundState
    scene: ValuedScene

    def __init__(self, state: RoundState, seating: Seating) -> None:
        self.state = state
        self.seating = seating
        setting = seating.setting
        search = Search(ValuedScene(state, setting, seating.skills), seating.players[0])
        super().__init__(search, RoundObjective(by_difference=setting.rules.by_difference))

    def rough_answers(self) -> list[Answer]:
        return self._answers(self.places[::2], FIRST_LOOK)

    def fine_answers(self) -> list[Answer]:
        answers = self._answers(self.places, EACH_PLACE)
        self._fine.update(zip(self.places, answers, strict=True))
        return answers

    def _worth_showing(self, answers: list[Answer]) -> list[Answer]:
        """Return the answers that are about the best. As in advice, a plain shot wins those."""
        objective = self.objective
        price = objective.shown(PRICE_OF_SIMPLICITY * objective.unit)
        least = best_of(answers).estimate.rate - price
        close = [answer for answer in answers if answer.estimate.rate >= least]
        planner = Planner(self.scene, self.search.player, objective, Perturbations())
        return [each for each in close if is_the_plain_shot(planner.trial(each.shot))] or close

    def _answer(self, place: float, effort: Effort) -> Answer:
        (answer,) = self._answers([place], effort)
        return answer

    def _answers(self, places: Sequence[float], effort: Effort) -> list[Answer]:
        turn = evaluate_turn(self.state, self.seating, effort, Request(places=tuple(places)))
        return [Answer(shot, odds.shown) for shot, odds in turn.places.items()]


def solver_for(question: BoardQuestion) -> Solver:
    """Return the solver that suits a question's goal, or raise InputError if there is none."""
    setting = question.setting
    if question.goal != WIN_THE_ROUND:
        objective = facing(as_objective(question.goal), setting, question.opponent)
        return Solver(Search.of(question.position, question.player, objective, setting), objective)
    try:
        state = state_to_shoot_in(
            question.position, question.twenties, question.discs_left, setting
        )
    except InputError as error:
        raise InputError(*map(NoRoundToWin, messages_of(error))) from None
    return RoundSolver(state, Seating.between([question.player], [question.opponent], setting))
