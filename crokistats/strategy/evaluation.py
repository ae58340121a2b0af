"""My chances in a round, from where it stands."""

import functools
import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from crokistats.analysis.objectives import RoundObjective
from crokistats.analysis.results import Result
from crokistats.analysis.statistics.hand_ranges import hand_range
from crokistats.analysis.statistics.intervals import Z
from crokistats.engine.layout import Floats
from crokistats.engine.value.network import MARGIN, round_value
from crokistats.game.recorded_round import ME, THEM
from crokistats.game.round_state import RoundState
from crokistats.game.rules import ROUND_POINTS
from crokistats.game.setting import Setting
from crokistats.players.player import Player
from crokistats.presentation import frame
from crokistats.strategy.hand_chances import SeatedHands
from crokistats.strategy.played_out import (
    as_chances,
    played_until_sure,
    probabilities_of,
    rollouts,
    shots_played,
    truncation_of,
    variance_of_mean,
)
from crokistats.strategy.seating import Seating

if TYPE_CHECKING:
    import pandas as pd

_WORK = 560  # the budget of a quick evaluation, in shots on an empty board


class EvaluationQuestion(NamedTuple):
    """The checked arguments of `evaluate`.

    In singles the `partners` are the player and the opponent again. The `state` is that of the side
    `to_shoot`, which is "me" or "them".
    """

    state: RoundState
    player: Player
    opponent: Player
    partners: tuple[Player, ...]
    setting: Setting
    to_shoot: str = ME


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation(Result):
    """My chances in a round, as `evaluate` returns them.

    Attributes:
        question: What was asked: the round's `state`, the `player`, `opponent`, `partners`,
            `setting` and who is `to_shoot`.
        win, tie, loss: The chances of the round's three results.
        value, low, high: The round's expected points, with their 95% interval: 2 for a win and 1
            for a tie, or under the classic rules mine less theirs.
        hand_low, hand_high: The 95% range of `value` over the hands that partly known players may
            have.
        n: How many rounds were played out. It is 0 if the round is over.

    Example:
        >>> over = cs.evaluate("me 10 @ 6:00", "expert", discs_left=(0, 0))
        >>> over.win, over.value, over.n
        (1.0, 2.0, 0)
    """

    question: EvaluationQuestion
    win: float
    tie: float
    loss: float
    value: float
    low: float
    high: float
    n: int
    hand_low: float
    hand_high: float
    _PARTS = "win tie loss value low high n hand_low hand_high"

    @functools.cached_property
    def table(self) -> "pd.DataFrame":
        """One row, with a column for each of the figures above."""
        return frame({name: [getattr(self, name)] for name in self._PARTS.split()})


def evaluate_round(seating: Seating, state: RoundState, n: int | None = None) -> Evaluation:
    """Return the chances of seat 0, which is to shoot.

    With `n`, so many rounds are played to their end. Otherwise the rollouts are truncated, and stop
    when their mean is sure.
    """
    setting = seating.setting
    me, them, *partners = seating.players
    question = EvaluationQuestion(state, me, them, tuple(partners), setting)
    if state.is_over:
        return _of_finished_round(question)

    shots_left = sum(state.discs_left)
    shots = shots_left if n else shots_played(seating, state)

    def play(numbers: range) -> Floats:
        keys = [setting.key("evaluate", number) for number in numbers]
        without_luck, _ = rollouts(seating, state, None, keys, shots)
        return np.asarray(without_luck)

    if n:
        results = play(range(n))
    else:
        results = played_until_sure(play, state, _WORK, by_difference=setting.rules.by_difference)
    probabilities = as_chances(results.mean(axis=0))
    win, tie, loss = probabilities[:MARGIN].tolist()

    objective = RoundObjective(by_difference=setting.rules.by_difference)
    value = float(objective.worth(probabilities))
    truncation = truncation_of(state, setting.rules, shots)
    variance = variance_of_mean(
        objective.worth(results.T), objective.unit, probabilities, truncation
    )
    half_width = Z * math.sqrt(variance)
    low, high = np.clip([value - half_width, value + half_width], *objective.bounds).tolist()
    shifts = objective.worth(SeatedHands(seating).shifts(state).T)
    hand_low, hand_high = map(float, hand_range(value, shifts, objective.bounds))
    return Evaluation(question, win, tie, loss, value, low, high, len(results), hand_low, hand_high)


def evaluate_their_turn(seating: Seating, state: RoundState, n: int | None = None) -> Evaluation:
    """Return the chances of seat 0, when seat 1 is to shoot in a state of its own."""
    theirs = evaluate_round(seating.from_seat(1), state, n)
    me, them, *partners = seating.players
    shared = 0 if seating.setting.rules.by_difference else ROUND_POINTS
    return replace(
        theirs,
        question=EvaluationQuestion(state, me, them, tuple(partners), seating.setting, THEM),
        win=theirs.loss,
        loss=theirs.win,
        value=shared - theirs.value,
        low=shared - theirs.high,
        high=shared - theirs.low,
        hand_low=shared - theirs.hand_high,
        hand_high=shared - theirs.hand_low,
    )


def _of_finished_round(question: EvaluationQuestion) -> Evaluation:
    """Return the evaluation of a round whose result is certain."""
    mine, theirs = question.state.score
    probabilities = probabilities_of(mine - theirs)
    win, tie, loss = probabilities[:MARGIN].tolist()
    value = float(round_value(probabilities, question.setting.rules.by_difference))
    return Evaluation(
        question, win, tie, loss, value, low=value, high=value, n=0, hand_low=value, hand_high=value
    )
