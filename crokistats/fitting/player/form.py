"""A player's current form: whether their open 20 has moved, and which dates stand for today.

The rate may have stayed level, moved along a line, or stepped at some date. Today's is the average
of those curves, each weighted by how well it explains the record (Bayesian model averaging).
"""

import datetime as dt
import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from crokistats.analysis.statistics.intervals import Z
from crokistats.analysis.statistics.special import softmax
from crokistats.engine.layout import Floats
from crokistats.fitting.player.batches import Batch, Batches, BatchKind, usual_lane
from crokistats.fitting.player.fit import Fit
from crokistats.fitting.player.posterior import Posterior
from crokistats.fitting.player.prior import Axis
from crokistats.fitting.player.trend import Change, DatedCounts, Kinds, dated_counts, dispersion_of
from crokistats.players.drill_rates import logit
from crokistats.records.practice.wording.labels import OPEN_TWENTY

_CHANGE_SD = 0.2  # the prior's, for a change in the rate over a whole record
# Form has moved if its change is so many standard errors from none. Those who practise mostly
# improve, so a rise needs odds of 9 to 1, and a fall 39 to 1.
_TELLING_RISE = 1.28
_TELLING_FALL = Z
_CLOSE_ENOUGH = 0.0075  # dates stand for today if their rate is this near to today's
_NEWTON_STEPS = 3
_FEWEST_SHOTS = 50  # open 20s, in the dates that stand for today


@dataclass(frozen=True)
class Form:
    """How a player's open-20 rate has moved over their record.

    Attributes:
        first: The first date of an open 20.
        change: The change in the rate from then to the last date.
        has_moved: Whether that change is likely enough to coach by.
        start: The first of the dates that stand for today. It is `first` if they all do.
    """

    first: dt.datetime
    change: Change
    has_moved: bool
    start: dt.datetime

    @property
    def is_sure(self) -> bool:
        """Whether the change's interval leaves out zero."""
        return self.change.low > 0 or self.change.high < 0


class _Curves(NamedTuple):
    """The shapes of change that are tried, each with its posterior size and its evidence.

    `fitted_sizes` are those of least squares, which the prior has not shrunk.
    """

    shapes: Floats
    fitted_sizes: Floats
    sizes: Floats
    variances: Floats
    log_odds: Floats


def form_of(batches: Batches) -> Form | None:
    """Return a player's form, or None unless some lane and context was shot on two dates."""
    cells = dated_counts(batches)
    if not cells.can_show_change:
        return None
    curves = _curves(cells)
    chances = softmax(curves.log_odds)
    size = float(chances @ curves.sizes)
    error = math.sqrt(chances @ (curves.variances + (curves.sizes - size) ** 2))
    change = Change(size, size - Z * error, size + Z * error, int(cells.n.sum()))
    has_moved = size > _TELLING_RISE * error or size < -_TELLING_FALL * error
    first = cells.distinct_dates[0]
    if not has_moved:
        return Form(first, change, False, first)
    # A shrunken curve would leave every improver short of where they are.
    behind = (chances * curves.fitted_sizes) @ (curves.shapes - 1)
    return Form(first, change, True, _start_of_today(cells, behind))


def _curves(cells: DatedCounts) -> _Curves:
    """Return a line and each step, fitted with a level for each lane and context.

    Each shape runs from 0 to 1. A step needs two dates after it, so that one odd night is none.
    """
    days = cells.days
    steps = [days >= day for day in np.unique(days)[1:-1]]
    shapes = np.array([days / days.max(), *steps], float)
    priors = np.array([max(len(steps), 1)] + [1] * len(steps), float)  # half is for the line

    kinds = cells.kinds
    weights = cells.weights
    rates = cells.rates
    gaps = rates - _means_by_kind(rates, weights, kinds)
    centred = np.array([shape - _means_by_kind(shape, weights, kinds) for shape in shapes])
    information = centred**2 @ weights
    scores = centred @ (weights * gaps)

    fitted_sizes = scores / information.clip(1e-9)
    explained = (scores * fitted_sizes).max()
    freedom = len(kinds) - cells.kind_count - 1
    dispersion = max(dispersion_of(weights @ gaps**2 - explained, freedom), 1)
    variances = 1 / (information / dispersion + _CHANGE_SD**-2)
    sizes = variances * scores / dispersion
    log_odds = (np.log(variances / _CHANGE_SD**2) + sizes**2 / variances) / 2
    return _Curves(shapes, fitted_sizes, sizes, variances, log_odds + np.log(priors))


def _means_by_kind(values: Floats, weights: Floats, kinds: Kinds) -> Floats:
    """Return, for each value, the weighted mean of those of its kind."""
    means = np.bincount(kinds, weights * values) / np.bincount(kinds, weights)
    return np.asarray(means[kinds])


def _start_of_today(cells: DatedCounts, behind: Floats) -> dt.datetime:
    """Return the first date of the longest run of latest dates whose rate is about today's.

    `behind` is how far the curve is from today's rate at each cell.
    """
    rates = cells.rates
    todays = _means_by_kind(rates - behind, cells.weights, cells.kinds)
    shots = cells.by_date(cells.n)[::-1].cumsum()[::-1]
    excess = cells.by_date(cells.n * (rates - todays))[::-1].cumsum()[::-1]
    misfits = np.maximum(abs(excess / shots), _CLOSE_ENOUGH)
    has_enough = shots >= min(_FEWEST_SHOTS, shots.max())
    return cells.distinct_dates[int(misfits[has_enough].argmin())]


def fit_of_today(fit: Fit, form: Form) -> Fit:
    """Return a player fitted to the dates that stand for today.

    Undated open 20s cannot be placed among those, and any other undated drill is kept. Unless the
    move is sure, those dates set only the level, and the whole record still shows the faults.
    """
    if form.start == form.first:
        return fit

    def is_of_today(kind: BatchKind, batch: Batch) -> bool:
        return batch.date >= form.start if batch.date else kind.drill != OPEN_TWENTY

    whole = fit.posterior
    by_kind = {
        kind: latest
        for kind, alike in whole.batches.by_kind.items()
        if (latest := [batch for batch in alike if is_of_today(kind, batch)])
    }
    batches = replace(whole.batches, by_kind=by_kind, lane=usual_lane(by_kind))
    context = whole.context if whole.context in batches.contexts else batches.contexts[-1]
    today = Posterior.of(batches, None, context, whole.setting)
    if not form.is_sure:
        today = _with_traits_of(whole, today)
    return Fit(fit.question.source, fit.name, today)


def _with_traits_of(whole: Posterior, today: Posterior) -> Posterior:
    """Return today's posterior with the whole record's players, each moved to a rate of today's.

    The players keep their order by rate, and only their touch is moved, by Newton's method.
    """

    def moved(steps: Floats) -> Posterior:
        points = whole.points.copy()
        points[:, Axis.TOUCH] += steps
        return replace(today, points=points, evidence=whole.evidence)

    steps = np.zeros(len(whole.points))
    before = logit(moved(steps).rates())
    slope = np.median(logit(moved(steps + 1).rates()) - before)
    wanted = np.sort(logit(today.rates()))[before.argsort().argsort()]
    for _ in range(_NEWTON_STEPS):
        steps += (wanted - logit(moved(steps).rates())) / slope
    return moved(steps)
