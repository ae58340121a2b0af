"""What each tactic is worth in a state: the value after the shot that self-play chooses for it."""

import functools
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crokistats.analysis.objectives import RoundObjective, as_objective
from crokistats.engine.layout import Floats
from crokistats.engine.scene import Attempts, Scene
from crokistats.engine.threads import run_jobs
from crokistats.engine.value.valued_scene import ValuedScene
from crokistats.game.round_state import RoundState
from crokistats.game.shot import Shot
from crokistats.strategy.advising.corrections import own_error_sd
from crokistats.strategy.advising.missed_replies import loss_to_missed_replies
from crokistats.strategy.playbook.tactics import AGAINST_DISCS, Tactic, tactics_in
from crokistats.strategy.rounds import chosen_shots
from crokistats.strategy.seating import Seating
from crokistats.strategy.strategies import as_instruction

_DRAWS = 128  # quasi-Monte Carlo attempts at each shot
_RATE_DRAWS = 32
_objective_of = functools.cache(as_objective)
_SOFT = AGAINST_DISCS.index(Tactic.TOUCH_AND_HIDE)


class Turn(NamedTuple):
    """A state, with the shot of each of its tactics as a row of place, aim and speed.

    A tactic's shot does not depend on the score, so states with the same discs share their shots.
    `rates` are how often each meets its goal, and `key` names the draws on which they are tried.
    """

    state: RoundState
    shots: Floats
    rates: Floats
    key: int


def turn_in(state: RoundState, seating: Seating, *stream: str | int) -> Turn | None:
    """Return a state with its tactics' shots, or None if discs block the whole shooting line."""
    setting = seating.setting
    tactics = tactics_in(state.position)
    goals = [as_instruction(tactic.goals) for tactic in tactics]
    keys = [setting.key("tactics", *stream)] * len(goals)
    shots = np.array([astuple(shot) for shot in chosen_shots(seating, state, goals, keys)])
    if not len(shots):
        return None
    key = setting.key("worths", *stream)
    scene = Scene(state.position, setting)
    attempts = scene.sample(seating.players[0], shots, _RATE_DRAWS, key, quasi=True)
    rates = [
        _met(tactic, attempts).reshape(len(shots), -1)[row].mean()
        for row, tactic in enumerate(tactics)
    ]
    return Turn(state, shots, np.array(rates), key)


def _met(tactic: Tactic, attempts: Attempts) -> NDArray[np.bool_]:
    """Return whether each attempt meets a tactic's goal. Any shot is a way to play for points."""
    if tactic is Tactic.POINTS:
        return np.ones(len(attempts.bits), bool)
    return _objective_of(tactic.goal).values(attempts)


def worths_on_paper(
    state: RoundState, shots: Floats, seating: Seating, key: int, draws: int = _DRAWS
) -> Floats:
    """Return the value network's mean after each shot: the round's chance, or else its margin."""
    value = RoundObjective(by_difference=seating.setting.rules.by_difference)
    scene = ValuedScene(state, seating.setting, seating.skills, hides=False)
    attempts = scene.sample(seating.players[0], shots, draws, key, quasi=True)
    worths = value.shown(value.worth(attempts.outcome_probabilities))
    return np.asarray(worths.reshape(len(shots), draws).mean(axis=1))


@dataclass(frozen=True)
class Valuer:
    """Values the tactics for seat 0, less what the soft one loses to replies that self-play misses.

    `soft_loss` is that loss as a multiple of `own_error`, which follows what is at stake.
    """

    seating: Seating
    soft_loss: float

    @classmethod
    def measured_in(cls, turns: Sequence[Turn], seating: Seating) -> "Valuer":
        """Return a valuer, after searching the replies to the soft shot of some turns."""
        value = RoundObjective(by_difference=seating.setting.rules.by_difference)

        def loss_and_error(turn: Turn) -> tuple[float, float]:
            scene = ValuedScene(turn.state, seating.setting, seating.skills)
            loss = loss_to_missed_replies(scene, seating, Shot(*turn.shots[_SOFT]))
            worths = worths_on_paper(turn.state, turn.shots, seating, turn.key)
            return value.shown(loss * value.unit), own_error(worths, seating)

        measured = run_jobs(loss_and_error, turns, "Searching the replies to soft shots")
        losses, errors = np.sum(measured, axis=0)
        return cls(seating, float(losses / errors))

    def worths(self, turn: Turn) -> Floats:
        """Return what each of a turn's tactics is worth."""
        worths = worths_on_paper(turn.state, turn.shots, self.seating, turn.key)
        if turn.state.position.theirs:
            worths[_SOFT] -= self.soft_loss * own_error(worths, self.seating)
        return worths


def own_error(worths: Floats, seating: Seating) -> float:
    """Return the network's assumed error about one of these worths, as a standard deviation.

    It shrinks as a round comes nearer to being decided, as all differences between plans do.
    """
    value = RoundObjective(by_difference=seating.setting.rules.by_difference)
    chance = float(worths.max())  # The error of a margin does not depend on it.
    return float(value.shown(own_error_sd(np.array([chance, 0, 1 - chance, 0]), value.unit)))
