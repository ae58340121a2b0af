"""The players who could have made a record, and the one who stands for them."""

import functools
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from crokistats.analysis.statistics.special import root_between
from crokistats.engine.layout import Floats
from crokistats.engine.matrices import one_blas_thread
from crokistats.engine.threads import run_jobs
from crokistats.fitting.player.batches import Batches, added
from crokistats.fitting.player.drills import open_twenty_drill, standard_takeout_drill
from crokistats.fitting.player.likelihood import Evidence, OverHabits
from crokistats.fitting.player.prior import Axis, error_factors, hands_at, kl_divergence
from crokistats.fitting.player.sampler import POINTS, sample
from crokistats.game.board import Board
from crokistats.game.setting import Setting
from crokistats.players.drill_rates import logit
from crokistats.players.hands import Hands
from crokistats.players.player import Player, known_in_part, player_at
from crokistats.players.population import central_population, hands_with, traits_of
from crokistats.players.profile import RATE, TAKEOUT_RATE, Context, DecidedBy
from crokistats.players.rates import HIGHEST_RATE, LOWEST_RATE
from crokistats.players.sampled_hands import SampledHands
from crokistats.records.practice.wording.labels import OPEN_TWENTY

if TYPE_CHECKING:
    from crokistats.fitting.ratings.match_skill import MatchSkill

# The data decide a parameter if they tell this many nats, as by narrowing its interval by 40%.
_DECISIVE = 0.2
# This many tries of the standard drill measure the firm aim, even if they find it typical.
_ENOUGH_TAKEOUTS = 25
_AXES = {
    "aim_sd": Axis.BALANCE,
    "speed_sd": Axis.BALANCE,
    "aim_bias": Axis.AIM_LEAN,
    "speed_bias": Axis.WEIGHT_LEAN,
    "aim_growth": Axis.FIRM,
    "flub_rate": Axis.FLUBS,
}
_TYPICAL_UNLESS_DECIDED = ("aim_bias", "speed_bias", "flub_rate")
_PRIOR_POINTS = np.random.default_rng(0).standard_normal((POINTS, len(Axis)))


@dataclass(frozen=True)
class ParameterRow:
    """A row of `Fit.table`."""

    parameter: str
    estimate: float
    low: float
    high: float
    decided_by: DecidedBy
    n: int

    @classmethod
    def of(
        cls, parameter: str, estimate: float, draws: Floats, is_decided: bool, n: int
    ) -> "ParameterRow":
        """Return the row whose interval is the central 95% of some draws and holds the estimate."""
        low, high = np.quantile(draws, (0.025, 0.975))
        decided_by = DecidedBy.DATA if is_decided else DecidedBy.PRIOR
        return cls(parameter, estimate, min(low, estimate), max(high, estimate), decided_by, n)


@dataclass(frozen=True, eq=False)
class Posterior:
    """A posterior sample of the players who could have made a record, with the evidence behind it.

    `points` has an equally likely row for each, with a column for each `Axis`. The player is the
    one in `context`, shooting from the batches' usual lane.
    """

    points: Floats
    batches: Batches
    evidence: list[Evidence]
    skill: "MatchSkill | None"
    context: Context
    setting: Setting

    @property
    def board(self) -> Board:
        return self.setting.board

    @classmethod
    def of(
        cls, batches: Batches, skill: "MatchSkill | None", context: Context, setting: Setting
    ) -> "Posterior":
        """Return a sample of the players who could have shot these batches, or shown this skill."""
        board = setting.board
        evidence = [Evidence(kind, rows, board) for kind, rows in batches.by_kind.items()]

        def log_likelihood(points: Floats) -> Floats:
            hands = hands_at(points, board)
            total = OverHabits.of(_log_likelihoods(evidence, points, hands)).log_likelihoods
            if skill:
                in_context = hands.scaled(error_factors(points, "middle", context))
                log_odds = logit(_rates(in_context, "middle", board))
                total -= ((log_odds - skill.logit) / skill.logit_sd) ** 2 / 2
            return total

        random = np.random.default_rng(setting.key("fit"))
        with one_blas_thread():
            points = sample(log_likelihood, len(Axis), random)
        return cls(points, batches, evidence, skill, context, setting)

    @functools.cached_property
    def _hands_in_drills(self) -> Hands:
        return hands_at(self.points, self.board)

    def hands_in(self, lane: str, context: Context) -> Hands:
        """Return the sampled players as they shoot from that lane in that context."""
        return self._hands_in_drills.scaled(error_factors(self.points, lane, context))

    @functools.cached_property
    def hands(self) -> Hands:
        """The sampled players as they shoot from the usual lane in the fit's context."""
        return self.hands_in(self.batches.lane, self.context)

    @functools.cached_property
    def habit_chances(self) -> Floats:
        """The chance of each habit of calling misses, given each sampled player.

        It is indexed by habit and player.
        """
        by_habit = _log_likelihoods(self.evidence, self.points, self._hands_in_drills)
        return OverHabits.of(by_habit).habit_chances

    def under_drawn_habits(self, chances: NDArray[Any], random: np.random.Generator) -> Floats:
        """Return chances by heading and player, from those by heading, habit and player.

        Each player's habit is drawn from its posterior.
        """
        cumulative = self.habit_chances.cumsum(axis=0)
        players = np.arange(cumulative.shape[1])
        drawn = (cumulative < random.random(len(players))).sum(axis=0)
        last_habit = chances.shape[1] - 1
        return np.asarray(chances[:, drawn.clip(max=last_habit), players], float)

    def rates(self, lane: str | None = None, context: Context | None = None) -> Floats:
        """Return each sampled player's open-20 rate as played.

        By default it is from the usual lane, in the fit's context.
        """
        lane = lane or self.batches.lane
        return _rates(self.hands_in(lane, context or self.context), lane, self.board)

    @functools.cached_property
    def imbalances(self) -> Floats:
        """How far each sampled player's trait `balance` is above what is typical of their touch."""
        return _imbalances(self._hands_in_drills, self.board)

    @property
    def drill_takeouts(self) -> int:
        """The number of tries of the standard takeout drill in the record."""
        return sum(part.total.attempts for part in self.evidence if part.kind.is_takeout_drill)

    @property
    def has_only_a_rate(self) -> bool:
        """Whether the record has only counts of open 20s, with nothing on how they missed."""
        details = (part.tallies or part.total.rests or part.total.strokes for part in self.evidence)
        return not any(details) and all(part.kind.drill == OPEN_TWENTY for part in self.evidence)

    def is_decided(self, parameter: str) -> bool:
        """Return whether the data moved a parameter far enough from its prior to decide it.

        They never do if the record has only a rate, or if they leave the parameter torn between two
        far sides, as stops do that are not tallied short or long. Only shots at a disc can decide
        the growth of aim.
        """
        values = self.points[:, _AXES[parameter]]
        if parameter == "aim_growth":
            has_firm_shots = any(part.kind.position is not None for part in self.evidence)
            has_enough_takeouts = self.drill_takeouts >= _ENOUGH_TAKEOUTS
            return has_enough_takeouts or (has_firm_shots and kl_divergence(values) > _DECISIVE)
        if _AXES[parameter] == Axis.BALANCE:
            values = self._balance_scores
        is_torn = values.std() > max(1, abs(values.mean()) / 2)
        return not (self.has_only_a_rate or is_torn) and kl_divergence(values) > _DECISIVE

    @functools.cached_property
    def _balance_scores(self) -> Floats:
        """The `imbalances`, standardised by those of players from the prior with the same touches.

        The axis of balance will not do, since a steady firm aim also limits the error of a soft
        one.
        """
        unseen = _PRIOR_POINTS.copy()
        unseen[:, Axis.TOUCH] = self.points[:, Axis.TOUCH]
        before = _imbalances(hands_at(unseen, self.board), self.board)
        return np.asarray((self.imbalances - before.mean()) / before.std())

    @functools.cached_property
    def player(self) -> Player:
        """The one player who stands for the sample, and carries it as their possible hands."""
        possible = SampledHands.of(self.hands, is_firm_aim_measured=self.is_decided("aim_growth"))
        return known_in_part(self._central_player(), possible)

    def _central_player(self) -> Player:
        """Return the player at the posterior's medians, with the touch for the median open-20 rate.

        A trait on which the record is silent is thus typical of that rate. A lean or a flub rate
        that the data did not decide stays typical too.
        """
        rate = float(np.median(self.rates()))
        lane = self.batches.lane
        if self.has_only_a_rate:
            covered_rate = min(max(rate, LOWEST_RATE), HIGHEST_RATE)
            return Player.from_open_twenty(round(covered_rate, 4), board=self.board)
        middle = np.median(self.points, axis=0, keepdims=True)
        for name in _TYPICAL_UNLESS_DECIDED:
            if not self.is_decided(name):
                middle[:, _AXES[name]] = 0

        def with_touch_moved(step: float) -> Hands:
            moved = middle.copy()
            moved[:, Axis.TOUCH] += step
            return hands_at(moved, self.board, lane, self.context)

        def excess(step: float) -> float:
            return float(_rates(with_touch_moved(step), lane, self.board)[0]) - rate

        is_bracketed = excess(-1) < 0 < excess(1)
        step = root_between(excess, -1, 1, absolute=1e-3) if is_bracketed else 0.0
        return player_at(with_touch_moved(step), 0)

    def rows(self) -> list[ParameterRow]:
        """Return a row for each standard drill and each parameter, and for lanes and contexts."""
        lanes = self.batches.lanes
        contexts = self.batches.contexts
        usual = self.batches.lane
        rows = [
            self.rate_row(RATE, usual, self.context),
            *map(self._error_row, _AXES),
            self._takeout_row(),
        ]
        if len(lanes) > 1:
            rows += [self.rate_row(f"{RATE}_{lane}", lane, contexts[0]) for lane in lanes]
        if len(contexts) > 1:
            rows += [self.rate_row(f"{RATE}_{each}", usual, each) for each in contexts]
        return rows

    def rate_row(self, name: str, lane: str, context: Context) -> ParameterRow:
        """Return the row for the open 20 in one lane and context, which counts only such shots."""
        rates = self.rates(lane, context)
        prior_rates = _rates(hands_at(_PRIOR_POINTS, self.board, lane, context), lane, self.board)
        is_decided = kl_divergence(logit(rates), logit(prior_rates)) > _DECISIVE
        shots = added(self.batches.of(OPEN_TWENTY, lane=lane, context=context)).attempts
        n = self.skill.rounds if self.skill else shots
        return ParameterRow.of(name, float(np.median(rates)), rates, is_decided, n)

    def _error_row(self, name: str) -> ParameterRow:
        """Return the row for one field of `Player`, which counts all the shots."""
        estimate = getattr(self.player, name)
        draws = getattr(self.hands, name)
        shots = sum(part.total.attempts for part in self.evidence)
        return ParameterRow.of(name, estimate, draws, self.is_decided(name), shots)

    def _takeout_row(self) -> ParameterRow:
        """Return the row for the standard takeout drill, which counts only tries of that drill."""
        drill = standard_takeout_drill(self.board)
        estimate = float(drill.rate(Hands.of(self.player))[0])
        draws = drill.rate(self.hands)
        is_decided = self.is_decided("aim_growth")
        return ParameterRow.of(TAKEOUT_RATE, estimate, draws, is_decided, self.drill_takeouts)


def _log_likelihoods(evidence: list[Evidence], points: Floats, hands: Hands) -> Floats:
    """Return the log likelihood of all the evidence, by habit and point.

    `hands` are the points' own, in drills.
    """

    def of_one(part: Evidence) -> Floats:
        factors = error_factors(points, part.kind.lane, part.kind.context)
        return part.log_likelihoods(hands.scaled(factors))

    return sum(run_jobs(of_one, evidence), np.zeros((1, len(points))))


def _rates(hands: Hands, lane: str, board: Board) -> Floats:
    """Return each hand's open-20 rate from a lane, kept inside 0 and 1 for a finite logit."""
    return open_twenty_drill(lane, board).rate(hands).clip(1e-4, 1 - 1e-4)


def _imbalances(hands: Hands, board: Board) -> Floats:
    """Return how far each hand's trait `balance` is above what is typical of its touch."""
    traits = traits_of(hands, board)
    typical = hands_with(central_population().traits(traits.touch), board)
    return np.asarray(traits.balance - traits_of(typical, board).balance)
