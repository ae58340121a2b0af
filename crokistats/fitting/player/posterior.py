"""The players who could have made a record, and the one who stands for them."""

import dataclasses
import functools
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import brentq
from scipy.special import logit
from threadpoolctl import threadpool_limits

from crokistats.engine.layout import Floats
from crokistats.engine.threads import run_jobs
from crokistats.fitting.player import prior
from crokistats.fitting.player.batches import Batches, added
from crokistats.fitting.player.drills import open_twenty_drill
from crokistats.fitting.player.likelihood import Evidence
from crokistats.fitting.player.prior import hands_at, kl_divergence
from crokistats.fitting.player.sampler import POINTS, sample
from crokistats.fitting.ratings.match_skill import MatchSkill
from crokistats.game.board import Board
from crokistats.game.setting import Setting
from crokistats.players.hands import Hands
from crokistats.players.player import HIGHEST_RATE, LOWEST_RATE, Player
from crokistats.players.profile import DATA, PRIOR, RATE
from crokistats.records.practice.wording.labels import OPEN_TWENTY

_DECISIVE = 0.2  # nats: as much as narrowing an interval by two fifths
_AXES = {
    "aim_sd": prior.BALANCE,
    "speed_sd": prior.BALANCE,
    "aim_bias": prior.AIM_LEAN,
    "speed_bias": prior.WEIGHT_LEAN,
    "aim_growth": prior.GROWTH,
    "flub_rate": prior.FLUBS,
}
_UNLESS_SHOWN = ("aim_bias", "speed_bias", "aim_growth", "flub_rate")  # these stay typical


@dataclass(frozen=True, eq=False)
class Posterior:
    """A posterior sample of the players who could have made a record, with the evidence behind it.

    `points` has an equally likely row for each, on the axes of `prior`. The player is the one in `context`, shooting
    from the batches' usual lane.
    """

    points: Floats
    batches: Batches
    evidence: list[Evidence]
    skill: MatchSkill | None
    context: str
    setting: Setting

    @property
    def board(self) -> Board:
        return self.setting.board

    @classmethod
    def of(cls, batches: Batches, skill: MatchSkill | None, context: str, setting: Setting) -> "Posterior":
        """Return a sample of the players who could have shot these batches, or have made the 20s behind this skill."""
        board = setting.board
        evidence = [Evidence(kind, rows, board) for kind, rows in batches.by_kind.items()]

        def log_likelihood(points: Floats) -> Floats:
            def of_one(part: Evidence) -> Floats:
                return part.log_likelihood(hands_at(points, board, part.kind.lane, part.kind.context))

            total: Floats = np.sum([np.zeros(len(points)), *run_jobs(of_one, evidence)], axis=0)
            if skill:
                total -= ((logit(_rates(points, "middle", context, board)) - skill.logit) / skill.logit_sd) ** 2 / 2
            return total

        with threadpool_limits(1):  # the products are small, and BLAS's own threads only wait on one another
            points = sample(log_likelihood, prior.DIMENSIONS, np.random.default_rng(setting.key("fit")))
        return cls(points, batches, evidence, skill, context, setting)

    @functools.cached_property
    def hands(self) -> Hands:
        """The sampled players' parameters, as they shoot from the usual lane in the fit's context."""
        return hands_at(self.points, self.board, self.batches.lane, self.context)

    def rates(self, lane: str | None = None, context: str | None = None) -> Floats:
        """Return each sampled player's open-20 rate as played, by default from the usual lane in the fit's context."""
        return _rates(self.points, lane or self.batches.lane, context or self.context, self.board)

    @property
    def has_only_a_rate(self) -> bool:
        """Whether the record tells only how often open 20s drop, with nothing on the misses and no other drill."""
        details = (part.tallies or part.total.rests or part.total.strokes for part in self.evidence)
        return not any(details) and all(part.kind.drill == OPEN_TWENTY for part in self.evidence)

    def is_decided(self, parameter: str) -> bool:
        """Return whether the data decided a parameter: its KL divergence from the prior is over `_DECISIVE`.

        Never if the record has only a rate, nor if the data leave the parameter torn between two far sides, as stops do
        that are not tallied short or long.
        """
        values = self.points[:, _AXES[parameter]]
        is_torn = values.std() > max(1, abs(values.mean()) / 2)
        return not (self.has_only_a_rate or is_torn) and kl_divergence(values) > _DECISIVE

    @functools.cached_property
    def player(self) -> Player:
        """The one player who stands for the sample: the posterior medians, resized to make the median open-20 rate.

        A bias, flub rate or growth of aim that the data did not decide stays typical.
        """
        rate = float(np.median(self.rates()))
        if self.has_only_a_rate:
            return Player.from_open_twenty(round(min(max(rate, LOWEST_RATE), HIGHEST_RATE), 4), board=self.board)
        fields = {name: np.median(values, keepdims=True) for name, values in dataclasses.asdict(self.hands).items()}
        typical = {
            name: np.array([getattr(Player.from_open_twenty(0.55, board=self.board), name)])
            for name in _UNLESS_SHOWN
            if not self.is_decided(name)
        }
        middle, drill = Hands(**fields | typical), open_twenty_drill(self.batches.lane, self.board)

        def excess(factor: float) -> float:
            """Return how far the open-20 rate is above the target, with the error scaled by `factor`."""
            return float(drill.rate(middle.scaled(np.array([factor])))[0]) - rate

        factor = brentq(excess, 0.7, 1.4, xtol=1e-4) if excess(1.4) < 0 < excess(0.7) else 1.0
        return middle.scaled(np.array([factor])).player(0)

    def table(self) -> pd.DataFrame:
        """Return `Fit.table`: rows for the open-20 rate, each parameter, and each lane and context if several."""
        lanes, contexts = self.batches.lanes, self.batches.contexts
        usual, rows = self.batches.lane, {}
        rows[RATE] = self._rate_row(usual, self.context)
        shots = sum(part.total.attempts for part in self.evidence)
        for name in _AXES:
            estimate = getattr(self.player, name)
            rows[name] = _row(estimate, getattr(self.hands, name), self.is_decided(name), shots)
        for lane in lanes if len(lanes) > 1 else ():
            rows[f"{RATE}_{lane}"] = self._rate_row(lane, contexts[0])
        for each in contexts if len(contexts) > 1 else ():
            rows[f"{RATE}_{each}"] = self._rate_row(usual, each)
        return pd.DataFrame.from_dict(rows, orient="index").rename_axis("parameter")

    def _rate_row(self, lane: str, context: str) -> dict[str, Any]:
        """Return the table's row for the open 20 from one lane in one context. Its `n` counts only such shots."""
        rates, shots = self.rates(lane, context), added(self.batches.of(OPEN_TWENTY, lane=lane, context=context))
        before = _rates(np.random.default_rng(0).standard_normal((POINTS, prior.DIMENSIONS)), lane, context, self.board)
        decided = kl_divergence(logit(rates), logit(before)) > _DECISIVE
        return _row(float(np.median(rates)), rates, decided, self.skill.rounds if self.skill else shots.attempts)


def _rates(points: Floats, lane: str, context: str, board: Board) -> Floats:
    """Return the open-20 rate of the player at each point, kept just inside 0 and 1 so that its logit is finite."""
    return open_twenty_drill(lane, board).rate(hands_at(points, board, lane, context)).clip(1e-4, 1 - 1e-4)


def _row(estimate: float, values: Floats, decided: bool, n: int) -> dict[str, Any]:
    """Return a row of the fit's table. Its interval is the central 95% of `values`, stretched to hold the estimate."""
    low, high = np.quantile(values, (0.025, 0.975))
    return {
        "estimate": estimate,
        "low": min(low, estimate),
        "high": max(high, estimate),
        "decided_by": DATA if decided else PRIOR,
        "n": n,
    }
