"""What a fit shows of a player beyond fair doubt, whether it agrees with the sheet, and what to record next."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import bdtr, chdtrc, expit, logit

from crokistats.analysis.statistics.intervals import Estimate
from crokistats.engine.layout import Floats
from crokistats.fitting.player import prior
from crokistats.fitting.player.batches import added
from crokistats.fitting.player.drills import MADE, WAYS, goal_drill, open_twenty_drill, stop_drill
from crokistats.fitting.player.likelihood import KNACK_SD, THE_REST, Evidence
from crokistats.fitting.player.posterior import Posterior
from crokistats.fitting.player.prior import hands_at
from crokistats.game.position import Position
from crokistats.players.profile import RATE
from crokistats.records.practice.wording.labels import OPEN_TWENTY, STOP, TAKEOUT

if TYPE_CHECKING:
    from crokistats.fitting.player.fit import Fit

AIM, WEIGHT, EVEN, UNKNOWN = "aim", "weight", "even", "unknown"
LEAN_WAYS = {"speed_bias": ("short", "long"), "aim_bias": ("left", "right")}
_SURE = 0.975


_COLUMNS = ["shots", "result", "n", "seen", "expected", "low", "high", "agrees"]
_FALSE_ALARMS = 0.05  # at most, for a whole sheet


DRILL_SHOTS = 50
TAKEOUT_POSITION = "far-takeout"
NEXT_DRILLS = (OPEN_TWENTY, STOP, TAKEOUT)  # that `next_drill` chooses among


class Lean(NamedTuple):
    """A player's bias: `parameter` is "aim_bias" or "speed_bias", with its posterior median and 95% interval."""

    parameter: str
    size: float
    low: float
    high: float

    @property
    def ways(self) -> tuple[str, str]:
        """The words for a negative and a positive bias: short and long, or left and right."""
        return LEAN_WAYS[self.parameter]

    @property
    def way(self) -> str:
        """The word for the direction of this bias: short, long, left or right."""
        return self.ways[int(self.size > 0)]


def parameter_estimate(fit: "Fit", parameter: str = RATE) -> Estimate:
    """Return the estimate in one row of a fit's table: by default the open-20 rate, but any parameter may be named."""
    row = fit.table.loc[parameter].to_dict()
    return Estimate(row["estimate"], row["low"], row["high"], int(row["n"]))


def weaker_half(posterior: Posterior) -> str:
    """Return `AIM` or `WEIGHT` if that is surely worse than is typical at the player's rate, and else `EVEN`.

    It is `UNKNOWN` if the data did not decide the balance of the two.
    """
    if not posterior.is_decided("aim_sd"):
        return UNKNOWN
    return {1: AIM, -1: WEIGHT, 0: EVEN}[sure_sign(posterior.points[:, prior.BALANCE])]


def leans(posterior: Posterior) -> list[Lean]:
    """Return the biases that the data decided and whose 95% interval is clear of zero."""
    biases = {name: getattr(posterior.hands, name) for name in LEAN_WAYS if posterior.is_decided(name)}
    shares = (0.5, 0.025, 0.975)
    return [Lean(name, *np.quantile(draws, shares).tolist()) for name, draws in biases.items() if sure_sign(draws)]


def lopsided_misses(posterior: Posterior) -> Iterator[dict[str, int]]:
    """Yield each pair of opposite ways of missing a 20 whose counts differ by more than luck, the larger first."""
    tally = added(posterior.batches.of(OPEN_TWENTY)).misses
    for ways in LEAN_WAYS.values():
        if set(ways) <= set(tally):
            fewer, more = sorted(ways, key=tally.__getitem__)
            if bdtr(tally[fewer], tally[fewer] + tally[more], 0.5) < 1 - _SURE:
                yield {more: tally[more], fewer: tally[fewer]}


def sure_sign(values: Floats) -> int:
    """Return 1 or -1 if the draws' central 95% interval is wholly above or below zero, and else 0."""
    return int((values > 0).mean() > _SURE) - int((values < 0).mean() > _SURE)


def checks_of(posterior: Posterior) -> pd.DataFrame:
    """Return a table of posterior predictive checks: each count on the sheet, beside what the fitted players give.

    A count `agrees` unless it is in a far tail, with Bonferroni's correction for the number of counts.
    """
    random, rows = np.random.default_rng(0), []
    counts = [count for part in posterior.evidence for count in _counts(part, posterior, random)]
    for shots, result, n, seen, shares in counts:
        again = random.binomial(n, shares.clip(0, 1))
        rarity = min((again <= seen).mean(), (again >= seen).mean())
        low, high = np.quantile(again, (0.025, 0.975), method="nearest")
        rows.append((shots, result, n, seen, n * shares.mean(), low, high, rarity > _FALSE_ALARMS / 2 / len(counts)))
    return pd.DataFrame(rows, columns=_COLUMNS).astype({"agrees": bool})


def _counts(
    part: Evidence, posterior: Posterior, random: np.random.Generator
) -> Iterator[tuple[str, str, int, int, Any]]:
    """Yield each count of one kind of batch as (shots in words, result in words, n, count seen, each draw's chance).

    The shots made come first, and then the misses under each heading.
    """
    points = posterior.points
    chances = part.drill.chances(hands_at(points, posterior.board, part.kind.lane, part.kind.context))
    own_rates = chances[:, MADE]
    if part.kind.is_own:
        own_rates = expit(logit(own_rates.clip(1e-6, 1 - 1e-6)) + random.normal(0, KNACK_SD, len(points)))
    yield str(part.kind), "made", part.total.attempts, part.total.made, own_rates
    for tally in part.tallies:
        fits = tally.log_likelihoods(chances)
        habits = (fits + random.gumbel(size=fits.shape)).argmax(axis=0)  # each drawn by its likelihood
        shares = tally.shares(chances)[habits, np.arange(len(points))]
        for column, (heading, seen) in enumerate(tally.counts.items()):
            result = "missed another way" if heading == THE_REST else f"missed {heading}"
            yield (
                str(part.kind),
                result.replace("peg", "off a peg"),
                sum(tally.counts.values()),
                seen,
                shares[:, column],
            )


def is_streaky(posterior: Posterior) -> bool:
    """Return whether batches of one kind differ more than luck explains, by Pearson's chi-squared test at 1%."""
    scatter, freedom = 0.0, 0
    for part in posterior.evidence:
        rate = part.total.made / part.total.attempts
        if 0 < rate < 1:
            scatter += sum((b.made - rate * b.attempts) ** 2 / (b.attempts * rate * (1 - rate)) for b in part.batches)
            freedom += len(part.batches) - 1
    return freedom > 0 and bool(chdtrc(freedom, scatter) < 0.01)


def next_drill(posterior: Posterior) -> str:
    """Return the one of `NEXT_DRILLS` with the most expected information: where the possible players disagree most."""
    board, hands = posterior.board, posterior.hands
    across = Position(theirs=[(0, (board.ten_radius + board.shooting_radius) / 2)])
    takeouts = goal_drill(across, "takeout", 0.0, board).rate(hands)
    results = (
        _by_way(open_twenty_drill("middle", board).chances(hands)),
        _by_way(stop_drill(board).chances(hands)),
        np.column_stack([takeouts, 1 - takeouts]),
    )
    return NEXT_DRILLS[int(np.argmax([_expected_information(chances) for chances in results]))]


def _by_way(chances: Floats) -> Floats:
    """Return each player's chances of made, short, long, left and right. Pegs and lip-outs count under their way."""
    return np.column_stack([chances[:, 0], chances[:, 1:].reshape(len(chances), -1, len(WAYS)).sum(axis=1)])


def _expected_information(chances: Floats) -> float:
    """Return the expected information gain, in nats, of `DRILL_SHOTS` shots with these chances by player and outcome.

    It treats the counts as normal. The square root is the variance-stabilising transform, which makes their noise even.
    """
    spread = np.cov(2 * np.sqrt(chances.clip(0)).T)
    return float(np.linalg.slogdet(np.eye(len(spread)) + DRILL_SHOTS * spread)[1]) / 2
