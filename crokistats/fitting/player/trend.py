"""Is a player's open 20 improving?"""

import datetime as dt
import functools
import math
from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from crokistats.analysis.results import Result
from crokistats.analysis.statistics.intervals import Z, wilson
from crokistats.analysis.statistics.special import student_t
from crokistats.engine.layout import Floats
from crokistats.fitting.player.batches import Batch, Batches, added
from crokistats.fitting.player.fit import Fit
from crokistats.game.board import Board
from crokistats.presentation import draw, frame
from crokistats.records.practice.wording.labels import OPEN_TWENTY

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

Kinds = NDArray[np.integer[Any]]  # for each row of counts, the number of its lane and context

_STEADY_WITHIN = 0.05  # a change in the open-20 rate that is too small to matter
# In judging how much form varies, the scatter seen is pooled with this many days of pure luck.
_PRIOR_DAYS = 6


class Change(NamedTuple):
    """A change in the open-20 rate, as a share, with its 95% interval and its `n` shots."""

    estimate: float
    low: float
    high: float
    n: int


class TrendVerdict(StrEnum):
    """What the interval of a change shows."""

    IMPROVING = "improving"
    SLIPPING = "slipping"
    STEADY = "steady"
    TOO_FEW = "too few shots to tell"


def verdict_on(change: Change) -> TrendVerdict:
    """Return what a change's interval shows. One that is NaN shows nothing."""
    if change.low > 0:
        return TrendVerdict.IMPROVING
    if change.high < 0:
        return TrendVerdict.SLIPPING
    if max(-change.low, change.high) <= _STEADY_WITHIN:
        return TrendVerdict.STEADY
    return TrendVerdict.TOO_FEW


class Day(NamedTuple):
    """One date's open 20s, with the 95% interval of their rate."""

    date: dt.datetime
    rate: float
    low: float
    high: float
    n: int
    made: int


@dataclass(frozen=True)
class DatedCounts:
    """The open 20s, with an entry in each array for each date, lane and context, in that order."""

    dates: NDArray[np.datetime64]
    kinds: Kinds
    n: NDArray[np.int64]
    made: NDArray[np.int64]

    @property
    def rates(self) -> Floats:
        return self.made / self.n

    @property
    def days(self) -> Floats:
        """The days since the first date."""
        return np.asarray((self.dates - self.dates.min()) / np.timedelta64(1, "D"))

    @property
    def kind_count(self) -> int:
        return len(set(self.kinds.tolist()))

    @property
    def can_show_change(self) -> bool:
        """Whether some lane and context was shot on two dates."""
        return self.kind_count < len(self.kinds)

    @property
    def weights(self) -> Floats:
        """The inverse of each entry's binomial variance, at the usual rate of its kind."""
        kinds = self.kinds
        usual = (np.bincount(kinds, self.made) + 1) / (np.bincount(kinds, self.n) + 2)
        return np.asarray(self.n / (usual * (1 - usual))[kinds])

    @property
    def distinct_dates(self) -> list[dt.datetime]:
        return list(np.unique(self.dates).tolist())

    def by_date(self, values: NDArray[Any]) -> Floats:
        """Return the sum of the entries' values for each of the `distinct_dates`."""
        _, which = np.unique(self.dates, return_inverse=True)
        return np.asarray(np.bincount(which, values), float)


class TrendQuestion(NamedTuple):
    """The checked arguments of `trend`. `source` is the name of the file."""

    source: str
    name: str
    board: Board


@dataclass(frozen=True, eq=False, repr=False)
class Trend(Result):
    """A player's open-20 rate over time, as `trend` returns it.

    Attributes:
        question: What was asked: the file's name as `source`, the player's `name` and the `board`.
        table: A row for each date, with the open-20 `rate`, its 95% interval `low` to `high`, `n`
            and `made`.
        change: The change in the rate from the first date to the last, along the best straight
            line, as `estimate`, `low`, `high` and `n`. It is NaN unless some lane and context was
            shot on two dates.
        verdict: "improving", "slipping", "steady" or "too few shots to tell".
        undated: The number of open 20s that were left out for want of a date.

    Example:
        >>> found = cs.trend("data/season.csv")
        >>> found.table["made"].tolist()
        [27, 28, 38, 21, 31, 28, 39, 28]
        >>> round(found.change.estimate, 1), found.verdict
        (0.1, 'too few shots to tell')
    """

    question: TrendQuestion
    rows: tuple[Day, ...]
    change: Change
    undated: int
    notes: tuple[str, ...] = ()
    _PARTS = "table change verdict undated"

    @functools.cached_property
    def table(self) -> "pd.DataFrame":
        table = frame(self.rows).reindex(columns=Day._fields)
        return table.astype({"date": "datetime64[ns]", "n": int, "made": int}).set_index("date")

    @property
    def verdict(self) -> str:
        """What the change's interval shows.

        It is "steady" if it holds zero and stays within 5 percentage points.
        """
        return verdict_on(self.change).value

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw each date's rate with its interval, and return the axes.

        Args:
            ax: The matplotlib axes to draw on. By default, a new figure.
        """
        return draw(self, ax)


def trend_of(fit: Fit) -> Trend:
    """Return the trend in the batches that a fit was made from."""
    question = TrendQuestion(fit.question.source, fit.name, fit.posterior.board)
    return trend_in(fit.posterior.batches, question)


def trend_in(batches: Batches, question: TrendQuestion) -> Trend:
    """Return the trend of the open 20s among one player's batches."""
    cells = dated_counts(batches)
    undated = added(batches.of(OPEN_TWENTY)).attempts - int(cells.n.sum())
    n = cells.by_date(cells.n).astype(int)
    made = cells.by_date(cells.made).astype(int)
    columns = [column.tolist() for column in (made / n, *wilson(made, n), n, made)]
    return Trend(question, tuple(map(Day, cells.distinct_dates, *columns)), _change(cells), undated)


def dated_counts(batches: Batches) -> DatedCounts:
    """Return the counts of the open 20s that have a date."""
    groups: dict[tuple[dt.datetime, str, str], list[Batch]] = defaultdict(list)
    for kind, alike in batches.by_kind.items():
        for batch in alike:
            if kind.drill == OPEN_TWENTY and batch.date:
                groups[batch.date, kind.lane, kind.context].append(batch)
    keys = sorted(groups)
    kinds = sorted({key[1:] for key in keys})
    return DatedCounts(
        dates=np.array([key[0] for key in keys], "datetime64[us]"),
        kinds=np.array([kinds.index(key[1:]) for key in keys], int),
        n=np.array([sum(batch.attempts for batch in groups[key]) for key in keys], int),
        made=np.array([sum(batch.made for batch in groups[key]) for key in keys], int),
    )


def dispersion_of(chi_squared: float, freedom: int) -> float:
    """Return how many times as much as by luck alone the rate varies from day to day."""
    return (chi_squared + _PRIOR_DAYS) / (freedom + _PRIOR_DAYS)


def _change(cells: DatedCounts) -> Change:
    """Return the change in rate over all the dates, from a row for each date, lane and context.

    It is the slope of a weighted least-squares line, which has an intercept for each lane and
    context.
    """
    shots = int(cells.n.sum())
    if not cells.can_show_change:
        return Change(math.nan, math.nan, math.nan, shots)
    days = cells.days
    design = np.column_stack([days / days.max(), np.eye(cells.kind_count)[cells.kinds]])
    rates = cells.rates
    weights = cells.weights

    covariance = np.linalg.inv(design.T * weights @ design)
    coefficients = covariance @ (design.T * weights) @ rates
    chi_squared = float(weights @ (rates - design @ coefficients) ** 2)
    freedom = len(rates) - design.shape[1]
    slope = coefficients[0]
    half_width = _critical_value(chi_squared, freedom) * math.sqrt(covariance[0, 0])
    estimate, low, high = np.clip([slope, slope - half_width, slope + half_width], -1, 1).tolist()
    return Change(estimate, low, high, shots)


def _critical_value(chi_squared: float, freedom: int) -> float:
    """Return how many binomial standard errors the 95% interval reaches each way.

    Form that varies from day to day by more than luck (overdispersion) makes it more than `Z`.
    """
    dispersion = dispersion_of(chi_squared, freedom)
    if freedom == 0 or dispersion <= 1:
        return Z
    return max(Z, math.sqrt(dispersion) * student_t(freedom + _PRIOR_DAYS))
