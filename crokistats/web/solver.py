"""What the board is asked, and its answer from each place: roughly in a moment, or finely."""

from dataclasses import astuple, dataclass, replace
from typing import NamedTuple

import numpy as np

from crokistats.analysis.objectives import POINTS, Goal, as_goal
from crokistats.analysis.search.best_shot import Search, search_for
from crokistats.analysis.search.survey import search_slips, side_of
from crokistats.analysis.simulate import ATTEMPTS
from crokistats.analysis.statistics.intervals import Estimate, mean_of, within
from crokistats.engine.draws import stream_key
from crokistats.engine.scene import Attempts, hand_of, slips_of
from crokistats.engine.value.network import MARGIN, TIE, WIN
from crokistats.errors import InputError
from crokistats.game.board import Board
from crokistats.game.position import Position
from crokistats.game.primitives import MAX_AIM, MAX_SPEED, TWENTY_POINTS
from crokistats.game.round_state import Situation, as_situation
from crokistats.game.rules import Rules
from crokistats.game.shot import Shot
from crokistats.players.player import Player
from crokistats.strategy.advice import valued_scene
from crokistats.strategy.plans import plan_of
from crokistats.strategy.seating import Seating
from crokistats.strategy.styles import BOTH_BEST

WIN_THE_ROUND = "win the round"

_ROUGH_EFFORT = 0.12  # on an open board
_ROUGH_PEAKS, _ROUGH_HEAT_DRAWS, _ROUGH_DRAWS = 4, 32, 200
_ROUND_EFFORT = 0.3  # as in `advise`, so that both find the same shot from a place
_PLAN_DRAWS = 2_000


@dataclass(frozen=True)
class BoardQuestion:
    position: Position
    player: Player
    goal: str
    opponent: Player
    twenties: tuple[int, int]
    discs_left: tuple[int, int] | None
    board: Board
    rules: Rules
    seed: int


class Answer(NamedTuple):
    """The best shot from one place."""

    shot: Shot
    estimate: Estimate


class Solver:
    """Answers one question about a goal, as `sweep` does. Any thread may use it.

    measure: a goal that reads as the estimates do, in percent or in points.
    """

    situation: Situation | None = None

    def __init__(self, search: Search, goal: Goal, measure: Goal) -> None:
        self.search, self.scene, self.goal, self.measure = search, search.scene, goal, measure
        self.places = self.search.clear_places()
        self._hand = hand_of(search.player)
        self._fine: dict[float, Answer] = {}

    def roughly(self, place: float) -> Answer:
        """Takes about as long whatever the position: more discs make each shot slower, so fewer are played."""
        effort = _ROUGH_EFFORT / (1 + len(self.scene.position.discs) / 3)
        survey = replace(self.search, effort=effort).survey(place)
        shots = survey.peaks(survey.estimates(self.goal), _ROUGH_PEAKS)[0]
        shots[:, 1:] = shots[:, 1:].clip((-MAX_AIM, 0), (MAX_AIM, MAX_SPEED))
        slips = search_slips(self._hand, _ROUGH_HEAT_DRAWS, side_of(self.scene, place))
        heats = self.goal.values(self.scene.try_shots(self._hand, shots, slips)).reshape(len(shots), -1)
        shot = Shot(*shots[heats.mean(axis=1).argmax()])
        return Answer(shot, self._estimate(self._tries(shot, _ROUGH_DRAWS, "rough")))

    def finely(self, place: float) -> Answer:
        if place not in self._fine:
            shot = self.search.best_from(place, self.goal)
            self._fine[place] = Answer(shot, self._estimate(self._tries(shot, ATTEMPTS, place)))
        return self._fine[place]

    def best(self) -> Answer:
        """Among equals, the nearest the middle. It is measured afresh: the top of many places is a little lucky."""
        shot = max(map(self.finely, self.places), key=lambda one: (one.estimate.rate, -abs(one.shot.place))).shot
        return Answer(shot, self._estimate(self._tries(shot, ATTEMPTS, "best")))

    def is_found(self, answer: Answer) -> bool:
        """Whether the shot was ever seen to work. A mean always has a best shot."""
        return self.goal.is_points or answer.estimate.rate > 0

    def plan(self, shot: Shot) -> tuple[str, Goal]:
        """The shot's plan in words, if the goal leaves that open, and what counts as its coming off."""
        if not self.goal.is_points:
            return "", self.goal
        name, goal = plan_of(self._tries(shot, _PLAN_DRAWS, "plan"), bool(self.scene.position.theirs))
        return name, as_goal(goal)

    def _tries(self, shot: Shot, n: int, stream: str | float) -> Attempts:
        slips = slips_of(self._hand, stream_key(self.search.seed, "measure", stream), n)
        return self.scene.try_shots(self._hand, np.array([astuple(shot)]), slips)

    def _estimate(self, tries: Attempts) -> Estimate:
        return self.goal.estimate(self.goal.values(tries))


class RoundSolver(Solver):
    """Estimates the chance to win the round, a tie counting half, or the points that it gives by difference."""

    def __init__(self, question: BoardQuestion) -> None:
        seating = Seating.of(question.player, question.opponent, BOTH_BEST, question.board, question.rules)
        try:
            self.situation = as_situation(question.position, question.twenties, question.discs_left, question.rules)
        except InputError as error:
            raise InputError(f"{error} Or choose another goal.") from None
        scene = valued_scene(question.position, seating, self.situation)
        measure = as_goal(POINTS if question.rules.scoring == "difference" else "valid")
        value = Goal("value", frozenset(), None)
        super().__init__(Search(scene, question.player, question.seed, _ROUND_EFFORT), value, measure)

    def _estimate(self, tries: Attempts) -> Estimate:
        if self.measure.is_points:
            return mean_of(tries.details[MARGIN], (-TWENTY_POINTS, TWENTY_POINTS))
        return within(mean_of(tries.details[WIN] + tries.details[TIE] / 2, (0, 1)), 0, 1)


def solver_for(question: BoardQuestion) -> Solver:
    if question.goal == WIN_THE_ROUND:
        return RoundSolver(question)
    goal = as_goal(question.goal)
    search = search_for(question.position, question.player, goal, question.board, question.rules, question.seed)
    return Solver(search, goal, goal)
