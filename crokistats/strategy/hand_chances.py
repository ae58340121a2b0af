"""How the chances of a round and of a game shift over the hands that players may have.

A shift is a figure for one possible hand, less that figure for the player's typical hand. It has
two parts. The part from the next shot is simulated, by `shifts_by_hand`. The part from the rest of
the round is the value network's, which is told each seat's skills. The network is run at about a
dozen sets of skills, and interpolated to the others.
"""

import functools
import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crokistats.analysis.objectives import Objective
from crokistats.analysis.search.grid import SEARCH_KEY
from crokistats.analysis.statistics.hand_ranges import shifts_by_hand
from crokistats.engine.layout import Floats
from crokistats.engine.scene import Attempts
from crokistats.engine.threads import run_jobs
from crokistats.engine.value.features import OPEN_TWENTY_RATE
from crokistats.engine.value.network import MARGIN, OUTCOME_FIELDS
from crokistats.engine.value.valued_scene import ValuedScene
from crokistats.engine.value.weights import TRAINED_SKILLS
from crokistats.game.board import Board
from crokistats.game.round_state import RoundState
from crokistats.game.rules import ROUND_POINTS, Rules
from crokistats.game.shot import Shot
from crokistats.players.drill_rates import expit, logit, open_twenty_logits
from crokistats.players.hands import Hands
from crokistats.players.parameters import FLUB_RATE, FLUB_SCALE
from crokistats.players.player import possible_hands
from crokistats.players.possible import RANGE_HANDS, range_hands
from crokistats.strategy.played_out import chance_of, theirs_as_mine
from crokistats.strategy.rounds import chosen_shots
from crokistats.strategy.seating import Seating
from crokistats.strategy.skills import skills_of
from crokistats.strategy.styles import Style

_DRAWS = 192  # quasi-Monte Carlo attempts, whose outcomes the network values at each set of skills
_SHOTS_IN_CELL = 2  # in each cell of the grid of errors that `shifts_by_hand` plays
_REACH = 1.8  # the network is run this many standard deviations either way along an axis of skill
_LEAST_SPREAD = 0.02  # an axis is ignored if the hands' standard deviation along it is less
_LEAST_CHANCE = 1e-4  # this keeps logarithms and probits finite
_USUAL_MARGIN = 35  # the points that a round is assumed to give when it is scored by difference


class _SkillAxis(NamedTuple):
    """A principal axis of the skills that one person may have."""

    seats: list[int]  # where the person sits
    step: Floats  # the change in skills at which the network is run, on the scale of `_skills`
    steps: Floats  # how many such steps each draw lies from the typical hand


class SeatedHands:
    """The hands that the players of a seating may have, drawn for all the seats at once.

    Every array that it gives has a row for each draw, so figures are paired. If all are exact there
    is one draw. Different people's hands are independent, and seat 0 has those of `range_hands`, in
    their order.
    """

    def __init__(self, seating: Seating) -> None:
        self.seating = seating
        self.are_exact = all(possible_hands(player) is None for player in seating.players)
        self.count = 1 if self.are_exact else RANGE_HANDS

    def shifts(
        self,
        state: RoundState,
        shot: Shot | None = None,
        goals: Sequence[Objective] = (),
        *,
        seat: int = 0,
    ) -> Floats:
        """Return each draw's shifts of the figures of a turn of the player in `seat`.

        The columns are the `OUTCOME_FIELDS` of that player's side, and then the rate of each goal.
        With no `shot`, they play the one that self-play chooses for their typical hand.
        """
        return self._typical_and_shifts(state, shot, goals, seat)[1]

    def rough_shifts(
        self, state: RoundState, shots: Sequence[Shot], probabilities: Sequence[Floats]
    ) -> list[Floats]:
        """Return `shifts` for many shots of seat 0 with these probabilities, but faster.

        The effect of skills on the rest of the round is measured after the first of the shots, and
        is taken to be the same after the others.
        """
        if self.are_exact or not shots:
            return [np.zeros((self.count, len(OUTCOME_FIELDS))) for _ in shots]
        scene = ValuedScene(state, self.seating.setting, self.seating.skills, hides=False)
        _, effects = self._later_effects(state, shots[0], 0)

        def shifts_of(index: int) -> Floats:
            shot_shifts = shifts_by_hand(
                scene,
                self.seating.players[0],
                shots[index],
                lambda tried: tried.outcome_probabilities,
            )
            return shot_shifts + _later_shifts(probabilities[index] + shot_shifts, effects)

        return run_jobs(shifts_of, range(len(shots)))

    @functools.cached_property
    def new_rounds(self) -> tuple[Floats, Floats]:
        """Side 0's outcome probabilities as a round begins, and each draw's shift of them.

        Each side has the hammer half the time.
        """
        setting = self.seating.setting
        state = RoundState("open", board=setting.board, rules=setting.rules)
        mine, my_shifts = self._typical_and_shifts(state, None, (), seat=0)
        theirs, their_shifts = self._typical_and_shifts(state, None, (), seat=1)
        probabilities = (mine + theirs_as_mine(theirs)) / 2
        shifts = (my_shifts + theirs_as_mine(their_shifts)) / 2
        return probabilities, shifts

    def game_chances(self, chance: float) -> Floats:
        """Return each draw's chance that side 0 wins a game, given the typical hands' `chance`.

        A shift in the probit of a round's chance moves the game's by `_leverage` times as much. The
        chance may count tied games as won, as lost or as half.
        """
        if self.are_exact or chance in (0, 1):
            return np.full(self.count, float(chance))
        probit_shifts = _leverage(self.seating.setting.rules) * self._round_probit_shifts
        probits = _probits(np.array([chance])) + probit_shifts
        return np.array([NormalDist().cdf(probit) for probit in probits])

    def game_shifts(self, share: float, games: int) -> Floats:
        """Return each draw's shift of the `share` of so many `games` that side 0 won."""
        # Half a game is added each way, so that a share of 0 or 1 can still shift.
        chance = (share * games + 0.5) / (games + 1)
        return self.game_chances(chance) - chance

    @functools.cached_property
    def _round_probit_shifts(self) -> Floats:
        """Each draw's shift in the probit of side 0's chance in a new round."""
        probabilities, shifts = self.new_rounds
        by_draw = _probits(chance_of((probabilities + shifts).T))
        return by_draw - _probits(chance_of(probabilities[:, None]))

    def _typical_and_shifts(
        self, state: RoundState, shot: Shot | None, goals: Sequence[Objective], seat: int
    ) -> tuple[Floats, Floats]:
        """Return the network's probabilities for the typical hands, and `shifts`.

        Where there can be no shifts, the network is not run, and the probabilities are zeros.
        """
        seating = self.seating.from_seat(seat)
        shifts = np.zeros((self.count, len(OUTCOME_FIELDS) + len(goals)))
        if shot is None and not self.are_exact and not state.is_over:
            chosen = chosen_shots(seating, state, [Style.BEST], [SEARCH_KEY])
            shot = chosen[0] if chosen else None
        if self.are_exact or shot is None:
            return np.zeros(len(OUTCOME_FIELDS)), shifts

        def measure(attempts: Attempts) -> Floats:
            return np.vstack(
                [attempts.outcome_probabilities, *(goal.values(attempts) for goal in goals)]
            )

        skills = np.roll(self.seating.skills, -seat, axis=0)
        hides = any(goal.needs_hides for goal in goals)
        ends = any(goal.needs_ends for goal in goals)
        scene = ValuedScene(state, seating.setting, skills, hides=hides, ends=ends)
        shot_shifts = shifts_by_hand(scene, seating.players[0], shot, measure, _SHOTS_IN_CELL)
        if len(shot_shifts) > 1:  # an exact shooter has one hand, with no shift
            shifts += shot_shifts[self._hand_indices(seat)]

        probabilities, effects = self._later_effects(state, shot, seat)
        by_draw = probabilities + shifts[:, : len(OUTCOME_FIELDS)]
        shifts[:, : len(OUTCOME_FIELDS)] += _later_shifts(by_draw, effects)
        return probabilities, shifts

    def _later_effects(self, state: RoundState, shot: Shot, seat: int) -> tuple[Floats, Floats]:
        """Return a shot's probabilities, and the effect of each draw's skills in later shots.

        Effects are on the scale of `_additive`. The effect along each axis of skill is a parabola
        through three runs of the network, and the axes' effects are added.
        """
        skills = self.seating.skills
        shooter = self.seating.players[seat]

        def probabilities_with(other_skills: Floats) -> Floats:
            from_seat = np.roll(other_skills, -seat, axis=0)
            valued = ValuedScene(state, self.seating.setting, from_seat, hides=False)
            attempts = valued.sample(shooter, shot, _DRAWS, SEARCH_KEY, quasi=True)
            return np.asarray(attempts.outcome_probabilities.mean(axis=1))

        probabilities = probabilities_with(skills)
        effects = np.zeros((self.count, len(OUTCOME_FIELDS)))
        if sum(state.discs_left) <= 1:  # no shot follows
            return probabilities, effects
        middle = _additive(probabilities)
        for seats, step, steps in self._axes:
            below = _additive(probabilities_with(_moved(skills, seats, -step))) - middle
            above = _additive(probabilities_with(_moved(skills, seats, step))) - middle
            slope = (above - below) / 2
            curvature = (above + below) / 2
            effects += np.outer(steps, slope) + np.outer(steps**2, curvature)
        return probabilities, effects

    @functools.cached_property
    def _axes(self) -> list[_SkillAxis]:
        """The principal axes of the skills of each person who is known only in part."""
        axes = []
        board = self.seating.setting.board
        for seats in self.seating.seats_by_person:
            player = self.seating.players[seats[0]]
            hands = range_hands(player)
            if hands is None:
                continue
            from_typical = _skills(hands, board) - _skills(Hands.of(player), board)
            from_typical = from_typical[self._hand_indices(seats[0])]
            _, _, directions = np.linalg.svd(from_typical, full_matrices=False)
            for direction in directions:
                along = from_typical @ direction
                spread = math.sqrt(np.mean(along**2))
                if spread > _LEAST_SPREAD:
                    reach = _REACH * spread
                    axes.append(_SkillAxis(seats, reach * direction, along / reach))
        return axes

    def _hand_indices(self, seat: int) -> NDArray[np.int64]:
        """Return which of their `range_hands` the person in a seat has in each draw."""
        first_seat = next(seats[0] for seats in self.seating.seats_by_person if seat in seats)
        if first_seat == 0:
            return np.arange(self.count)
        return np.random.default_rng(first_seat).permutation(self.count)


def _skills(hands: Hands, board: Board) -> Floats:
    """Return a row of `skills_of` for each hand, but with the open-20 rate as log odds."""
    spreads = np.maximum([hands.aim_sd, hands.speed_sd], 1e-9)
    biases = np.array([hands.aim_bias, np.log1p(hands.speed_bias)])

    def rates_with_errors_times(scale: float) -> Floats:
        # The table knows no bias, so it is given each error's root mean square.
        aim_error, speed_error = np.log(np.hypot(scale * spreads, biases))
        return expit(open_twenty_logits(aim_error, speed_error, board))

    usual = rates_with_errors_times(1)
    flubbed = rates_with_errors_times(FLUB_SCALE)
    # The table of rates already allows for the usual share of flubs, so only the excess counts.
    rates = usual + (hands.flub_rate - FLUB_RATE) * (flubbed - usual)
    skills = skills_of(vars(hands) | {"flub_scale": FLUB_SCALE}, rates)
    skills[:, OPEN_TWENTY_RATE] = logit(skills[:, OPEN_TWENTY_RATE])
    return skills


def _moved(skills: Floats, seats: list[int], step: Floats) -> Floats:
    """Return a table of skills with some seats' moved by a step on the scale of `_skills`."""
    moved = skills.copy()
    moved[seats] += step
    rates = expit(logit(skills[seats, OPEN_TWENTY_RATE]) + step[OPEN_TWENTY_RATE])
    moved[seats, OPEN_TWENTY_RATE] = rates.clip(*TRAINED_SKILLS)
    return moved


def _additive(probabilities: Floats) -> Floats:
    """Return probabilities on the scale on which effects add: log chances, and the margin."""
    return np.append(np.log(probabilities[:MARGIN] + _LEAST_CHANCE), probabilities[MARGIN])


def _later_shifts(probabilities: Floats, effects: Floats) -> Floats:
    """Return how far rows of effects, on the scale of `_additive`, move rows of probabilities."""
    chances = np.maximum(probabilities[:, :MARGIN], _LEAST_CHANCE)
    moved = _as_shares(chances * np.exp(effects[:, :MARGIN])) - _as_shares(chances)
    return np.column_stack([moved, effects[:, MARGIN]])


def _as_shares(weights: Floats) -> Floats:
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def _probits(chances: Floats) -> Floats:
    inside = chances.clip(_LEAST_CHANCE, 1 - _LEAST_CHANCE)
    return np.array([NormalDist().inv_cdf(chance) for chance in inside])


def _leverage(rules: Rules) -> float:
    """Return how many times as far the probit of a game's chance moves as that of a round's.

    Over n rounds it is the root of n if margins count. If only results do, each round after the
    first counts 2/π, the efficiency of the sign test. A race is decided by whoever has most of
    twice its points.
    """
    round_points = _USUAL_MARGIN if rules.by_difference else ROUND_POINTS
    rounds = rules.game_rounds or 2 * (rules.game_points or 0) / round_points
    efficiency = 1 if rules.by_difference else 2 / math.pi
    return math.sqrt(1 + max(rounds - 1, 0) * efficiency)
