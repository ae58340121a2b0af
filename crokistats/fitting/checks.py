"""Setting a fit beside the sheet that it came from."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import chdtrc

from crokistats.fitting.drills import MADE
from crokistats.fitting.likelihood import THE_REST, Evidence
from crokistats.fitting.posterior import Posterior
from crokistats.fitting.prior import hands_at

_COLUMNS = ["shots", "result", "n", "seen", "expected", "low", "high", "agrees"]
_FALSE_ALARMS = 0.05  # at most, for a whole sheet


def checks_of(posterior: Posterior) -> pd.DataFrame:
    """For each count on the sheet, what the fitted players give when they shoot the same drills again."""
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
    points = posterior.points
    chances = part.drill.chances(hands_at(points, posterior.board, part.kind.lane, part.kind.context))
    yield str(part.kind), "made", part.total.attempts, part.total.made, chances[:, MADE]
    for tally in part.tallies:
        fits = tally.fits(chances)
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
    """Whether batches of one kind differ more than luck explains, by Pearson's test at the 1% level."""
    scatter, freedom = 0.0, 0
    for part in posterior.evidence:
        rate = part.total.made / part.total.attempts
        if 0 < rate < 1:
            scatter += sum((b.made - rate * b.attempts) ** 2 / (b.attempts * rate * (1 - rate)) for b in part.batches)
            freedom += len(part.batches) - 1
    return freedom > 0 and bool(chdtrc(freedom, scatter) < 0.01)
