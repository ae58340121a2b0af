"""Rollouts with a control variate: playing a position out, to correct the value network.

A round is judged by its outcome probabilities: the chances to win, tie and lose it, with the
expected margin as a fourth entry. A shot's luck is the probabilities after it less those that were
expected of it. Luck is zero on average, whatever the network's faults, so a result less the luck
of its shots has the result's mean and far less scatter. Backgammon programs reduce the variance of
their rollouts in the same way.

As in those programs, a long rollout is truncated. After a few shots the board is mostly simple
again, and the network's errors over many such boards mostly cancel.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from crokistats.engine.layout import Floats
from crokistats.engine.value.network import LOSS, MARGIN, OUTCOME_FIELDS, TIE, WIN, round_value
from crokistats.game.round_state import RoundState
from crokistats.game.rules import ROUND_POINTS, Rules
from crokistats.game.shot import Shot
from crokistats.strategy.rounds import play_on
from crokistats.strategy.seating import Seating
from crokistats.strategy.self_play.playout import AFTER, DESCRIBED, EXPECTED

HORIZON = 5  # the shots in a truncated rollout

# The network has seen few players beyond these limits, so their rollouts are never truncated.
_NEARLY_PERFECT = 0.96  # an open-20 rate
_LOPSIDED = 0.8  # an `aim_growth` at which a firm shot strays over twice as far as a soft one

# The error that the network is assumed to leave in a truncated rollout.
_TRUNCATION_ERROR = 0.011  # in won rounds, for an even round
_TRUNCATION_ERROR_OF_MARGIN = 0.07  # in 20s
# Boards stay crowded in doubles, where truncated rollouts are about 3 points off.
_TIMES_THE_ERROR_IN_DOUBLES = 2.7

# Large corrections are rare, so a small sample looks surer than it is. These allow for that.
_UNSEEN_CORRECTION = 0.25  # in won rounds: the size of one that the sample may have missed
_HEAVY_TAILS = 2.0  # times the sample's variance
# Rollouts stop once their standard error is under half of the error that truncation leaves.
_SURE_ENOUGH = 0.005  # in won rounds
_SURE_ENOUGH_OF_MARGIN = 0.5  # in points

LEAST_ROUNDS = 16  # in a batch, because a smaller one could leave a plan with no rollout
_BATCH = 64  # rollouts before the first check of whether to stop, and twice those after it
_WORK_PER_DISC = 0.3  # the share that each disc on the board adds to the time to choose a shot
_USUAL_SD = 0.1  # of one rollout's result, in won rounds
_MOST_WORK = 4  # times the usual, for rollouts that scatter more than that


def theirs_as_mine(probabilities: Floats) -> Floats:
    """Return outcome probabilities, along the last axis, as the other side sees them."""
    turned: Floats = probabilities[..., [LOSS, TIE, WIN, MARGIN]] * (1, 1, 1, -1)
    return turned


def probabilities_of(leads: Any) -> Floats:
    """Return the outcome probabilities, along a last axis, of each final lead of mine."""
    columns = [np.greater(leads, 0), np.equal(leads, 0), np.less(leads, 0), leads]
    return np.stack(columns, axis=-1).astype(float)


def chance_of(probabilities: Any) -> Any:
    """Return the chance to win the round, with a tie as half.

    The outcome probabilities lie along the first axis.
    """
    return round_value(probabilities, False) / ROUND_POINTS


def outcome_sd(probabilities: Floats) -> float:
    """Return the standard deviation of a round's result, as a share of an even round's.

    It is nearly 0 if one side is sure to win.
    """
    chance = float(chance_of(probabilities))
    return 2 * math.sqrt(max(chance * (1 - chance), 1e-4))


def as_chances(probabilities: Floats) -> Floats:
    """Return corrected probabilities with the three chances from 0 to 1, and adding up to 1."""
    chances = probabilities[:MARGIN].clip(0, 1)
    return np.append(chances / chances.sum(), probabilities[MARGIN])


def shots_played(seating: Seating, state: RoundState) -> int:
    """Return how many shots a rollout from this state has.

    The round is played to its end if it has a player of a kind that the network has seldom seen: a
    nearly perfect one, or one whose aim falls apart on firm shots. So is a round of doubles,
    unless it is played in haste.
    """
    is_careful_doubles = seating.setting.rules.doubles and not seating.is_hasty
    is_nearly_perfect = seating.open_twenty_rates.max() > _NEARLY_PERFECT
    is_lopsided = max(player.aim_growth for player in seating.players) > _LOPSIDED
    if is_nearly_perfect or is_lopsided or is_careful_doubles:
        return sum(state.discs_left)
    return _shots_to_horizon(state)


def network_error_factor(rules: Rules) -> float:
    """Return how many times its error in singles the network has under some rules."""
    return _TIMES_THE_ERROR_IN_DOUBLES if rules.doubles else 1.0


def truncation_of(state: RoundState, rules: Rules, shots: int) -> float:
    """Return the `network_error_factor` of a rollout of so many shots, or 0 if it is whole."""
    return network_error_factor(rules) if shots < sum(state.discs_left) else 0.0


def _shots_to_horizon(state: RoundState) -> int:
    """Return `HORIZON`, or all the shots that are left if that is at most one more."""
    left = sum(state.discs_left)
    return left if left <= HORIZON + 1 else HORIZON


def rollouts(
    seating: Seating, state: RoundState, shot: Shot | None, keys: Sequence[int], shots: int
) -> Floats:
    """Play a rollout of so many `shots` for each key, with seat 0 intending `shot` if one is given.

    Returns:
        Two tables of outcome probabilities, with a row for each rollout. The first has the final
        ones less the luck of all the shots. The second has those expected of the first shot.
    """
    unplayed = sum(state.discs_left) - shots
    _, log = play_on(seating, state, shot, keys, DESCRIBED, unplayed)
    after = _as_seat_zero_sees(log[:, :shots], AFTER)
    expected = _as_seat_zero_sees(log[:, :shots], EXPECTED)
    luck = (after - expected).sum(axis=1)
    return np.array([after[:, -1] - luck, expected[:, 0]])


def _as_seat_zero_sees(log: Floats, column: int) -> Floats:
    """Return the probabilities that start at a column of the log, all from seat 0's side."""
    probabilities = log[..., column : column + len(OUTCOME_FIELDS)].copy()
    probabilities[:, 1::2] = theirs_as_mine(probabilities[:, 1::2])
    return probabilities


def played_until_sure(
    play: Callable[[range], Floats], state: RoundState, work: float, *, by_difference: bool
) -> Floats:
    """Return the results of batches of rollouts, once their mean is sure or the `work` is done.

    `play` plays the rollouts with some numbers. Work is counted in shots on an empty board.
    Rollouts that scatter more than usual get more work, so that their mean is as sure.
    """
    work_each = _shots_to_horizon(state) * (1 + _WORK_PER_DISC * len(state.position.discs))
    usual_budget = max(int(work / work_each), LEAST_ROUNDS)
    budget = usual_budget
    results = np.empty((0, len(OUTCOME_FIELDS)))
    while budget - len(results) >= LEAST_ROUNDS:
        done = len(results)
        batch = _BATCH // 2 if done else _BATCH
        is_last_batch = budget - done < 1.5 * batch
        end = budget if is_last_batch else done + batch
        results = np.vstack([results, play(range(done, end))])
        if _is_sure(results, by_difference):
            break
        variance_ratio = chance_of(results.T).var() / _USUAL_SD**2
        budget = int(usual_budget * np.clip(variance_ratio, 1, _MOST_WORK))
    return results


def _is_sure(results: Floats, by_difference: bool) -> bool:
    """Return whether some rollouts have settled the figure that the round is played for."""
    if by_difference:
        return bool(results[:, MARGIN].var() < _SURE_ENOUGH_OF_MARGIN**2 * len(results))
    return bool(chance_of(results.T).var() < _SURE_ENOUGH**2 * len(results))


def variance_of_mean(
    figures: Floats, unit: float, probabilities: Floats, truncation: float
) -> float:
    """Return the variance of the mean of one figure of rollouts.

    `unit` is what one win, or one 20 of margin, adds to the figure. The variance includes the
    network's own error, times the factor from `truncation_of`.
    """
    count = len(figures)
    unseen = (_UNSEEN_CORRECTION * unit) ** 2 / count
    variance = float((_HEAVY_TAILS * figures.var() + unseen) / count)
    is_margin = unit > ROUND_POINTS
    error = (
        _TRUNCATION_ERROR_OF_MARGIN if is_margin else _TRUNCATION_ERROR * outcome_sd(probabilities)
    )
    return variance + (truncation * error * unit) ** 2
