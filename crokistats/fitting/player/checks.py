"""Posterior predictive checks: would the fitted players have made the counts on the sheet?"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from crokistats.analysis.statistics.special import chi_squared_tail
from crokistats.engine.layout import Floats
from crokistats.fitting.player.batches import BatchKind
from crokistats.fitting.player.calls import PEG
from crokistats.fitting.player.likelihood import DRILL_EFFECT_SD, THE_REST, Evidence
from crokistats.fitting.player.posterior import Posterior
from crokistats.players.drill_rates import expit, logit
from crokistats.presentation import frame

if TYPE_CHECKING:
    import pandas as pd

_FALSE_ALARMS = 0.05  # the most that are allowed for a whole sheet
_COLUMNS = ["shots", "result", "n", "seen", "expected", "low", "high", "agrees"]
_UNUSUAL_MISSES = {THE_REST: "another way", PEG: "off a peg"}


@dataclass(frozen=True)
class CountCheck:
    """One count on the sheet, beside what the fitted players give.

    Attributes:
        kind: The kind of batch, which the table leaves out.
        shots: That kind, in words.
        result: What was counted, such as "made" or "missed short".
        n: The number of shots that could have had that result.
        seen: The number that did.
        expected, low, high: The fitted players' mean count, and its 95% interval.
        agrees: Whether the count is in no far tail, with Bonferroni's correction for the number of
            counts.
    """

    shots: str
    result: str
    n: int
    seen: int
    expected: float
    low: int
    high: int
    agrees: bool
    kind: BatchKind


class _Count(NamedTuple):
    """A count on the sheet, with each sampled player's chance of adding one to it."""

    kind: BatchKind
    result: str
    n: int
    seen: int
    chances: Floats


def checks_of(posterior: Posterior) -> list[CountCheck]:
    """Return a check of each count on the sheet."""
    random = np.random.default_rng(0)
    counts = [count for part in posterior.evidence for count in _counts(part, posterior, random)]
    return [_checked(count, _FALSE_ALARMS / 2 / len(counts), random) for count in counts]


def checks_table(checks: list[CountCheck]) -> "pd.DataFrame":
    """Return some checks as `Fit.checks`, which has its columns even if there are none."""
    return frame(checks).reindex(columns=_COLUMNS).astype({"agrees": bool})


def _checked(count: _Count, least_tail: float, random: np.random.Generator) -> CountCheck:
    """Return the check of a count against its replicates, one from each sampled player."""
    replicates = random.binomial(count.n, count.chances.clip(0, 1))
    tail = min((replicates <= count.seen).mean(), (replicates >= count.seen).mean())
    low, high = np.quantile(replicates, (0.025, 0.975), method="nearest")
    return CountCheck(
        shots=str(count.kind),
        result=count.result,
        n=count.n,
        seen=count.seen,
        expected=float(count.n * count.chances.mean()),
        low=int(low),
        high=int(high),
        agrees=bool(tail > least_tail),
        kind=count.kind,
    )


def _counts(part: Evidence, posterior: Posterior, random: np.random.Generator) -> Iterator[_Count]:
    """Yield the counts of one kind of batch: the shots made, and then each heading's misses."""
    hands = posterior.hands_in(part.kind.lane, part.kind.context)
    rates = part.drill.rate(hands)
    if part.kind.is_own:
        effects = random.normal(0, DRILL_EFFECT_SD, len(hands))
        rates = expit(logit(rates) + effects)
    yield _Count(part.kind, "made", part.total.attempts, part.total.made, rates)

    for tally in part.tallies:
        by_heading = posterior.under_drawn_habits(tally.shares(hands), random)
        for (heading, seen), shares in zip(tally.counts.items(), by_heading, strict=True):
            result = f"missed {_UNUSUAL_MISSES.get(heading, heading)}"
            chances = _overdispersed(shares, tally.total, tally.trust, random)
            yield _Count(part.kind, result, tally.total, seen, chances)


def _overdispersed(shares: Floats, n: int, trust: float, random: np.random.Generator) -> Floats:
    """Return shares with the scatter that makes `n` misses only as telling as the fit allows."""
    extra_variance = shares * (1 - shares) * (1 / trust - 1) / n
    return np.asarray(shares + random.normal(0, np.sqrt(extra_variance)))


def is_streaky(posterior: Posterior) -> bool:
    """Return whether batches of one kind differ by more than luck, by a chi-squared test at 1%."""
    chi_squared = 0.0
    freedom = 0
    for part in posterior.evidence:
        rate = part.total.made / part.total.attempts
        if not 0 < rate < 1:
            continue
        for batch in part.batches:
            expected = rate * batch.attempts
            chi_squared += (batch.made - expected) ** 2 / (expected * (1 - rate))
        freedom += len(part.batches) - 1
    return freedom > 0 and chi_squared_tail(freedom, chi_squared) < 0.01
