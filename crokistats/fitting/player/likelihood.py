"""How likely a sheet is, for each possible player.

All log likelihoods here are up to a constant.
"""

from collections import defaultdict
from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from crokistats.engine.layout import Floats
from crokistats.fitting.player.batches import Batch, BatchKind, Stroke, added
from crokistats.fitting.player.calls import (
    HEADINGS,
    LIP_OUT,
    PEG,
    call_chances,
    called_cells,
    habits,
)
from crokistats.fitting.player.drills import (
    STOP_WAYS,
    WAYS,
    ZONES,
    DrillModel,
    resting_drill,
    stop_drill,
    zones_of,
)
from crokistats.game.board import Board
from crokistats.game.goals import Earns
from crokistats.game.position import Position
from crokistats.game.tags import Tag
from crokistats.players.drill_rates import logit
from crokistats.players.hands import Hands
from crokistats.players.parameters import FLUB_SCALE
from crokistats.records.practice.wording.labels import STOP

THE_REST = "the rest"  # the heading for misses of a way that was not tallied

# This share of misses is assumed to be written under a heading at random.
_MISWRITTEN = 0.03
# This share of resting places is assumed to be anywhere, through a bounce or a careless look.
_STRAY_RESTS = 0.15
# A player is assumed to be better or worse at a drill of their own than the model says, by a
# normal effect on the log odds with this standard deviation.
DRILL_EFFECT_SD = 0.7
# Measuring a stroke is assumed to add these standard deviations.
_MEASURING_SD = Stroke(aim=0.15, log_speed=0.015)

# Past these counts, the likelihood is tempered so that the data count as only so many.
# For shots of one kind, the model is not true enough to learn from more.
_MOST_TRUSTED_SHOTS = 5000
# For the missed open 20s of one tally, more would only pick one of a finite set of habits.
_MOST_TRUSTED_CALLS = 300
# For resting places in a drill at a disc, the shot that they depend on is only assumed.
_MOST_TRUSTED_RESTS = 10


class MissTally(NamedTuple):
    """The misses of batches for which the same headings were recorded.

    Attributes:
        counts: The number of misses under each heading.
        board: The board that they were shot on.
        cells: For open 20s, those of `called_cells` for each of the headings. A stop's misses
            depend on no habit of calling, and have none.
    """

    counts: dict[str, int]
    board: Board
    cells: NDArray[np.float32] | None

    @classmethod
    def of(cls, batch: Batch, kind: BatchKind, board: Board) -> "MissTally | None":
        """Return the tally of a batch's misses, or None if it tells nothing.

        Lip-outs are set aside, because no two players count them alike. If every way was recorded,
        misses beyond those tallied say nothing. If some way was not, they are `THE_REST`.
        """
        counts = {way: count for way, count in batch.misses.items() if way != LIP_OUT}
        untallied = batch.missed - sum(batch.misses.values())
        ways = STOP_WAYS if kind.drill == STOP else WAYS
        if any(way not in counts for way in ways):
            counts[THE_REST] = untallied
        if len(counts) < 2 or not any(counts.values()):
            return None
        if kind.drill == STOP:
            return cls(counts, board, None)
        set_apart = frozenset(
            heading for heading in (PEG, LIP_OUT) if untallied or heading in batch.misses
        )
        cells = _by_heading(called_cells(kind.lane, board, set_apart), HEADINGS, batch.misses)
        return cls(counts, board, np.stack([cells[heading] for heading in counts]))

    @property
    def total(self) -> int:
        """The number of misses in the tally."""
        return sum(self.counts.values())

    @property
    def trust(self) -> float:
        """The share of these misses that count. It is 1 unless there are very many."""
        most = _MOST_TRUSTED_SHOTS if self.cells is None else _MOST_TRUSTED_CALLS
        return min(most / self.total, 1)

    def shares(self, hands: Hands) -> NDArray[np.float32]:
        """Return each heading's expected share of the tally, by heading, habit and player."""
        if self.cells is None:
            missed_stops = stop_drill(self.board).chances(hands).T[1:, None]
            stops = _by_heading(missed_stops, STOP_WAYS, self.counts)
            chances = np.array([stops[heading] for heading in self.counts], np.float32)
        else:
            chances = call_chances(self.cells, hands)
        chances += 1e-12
        chances *= (1 - _MISWRITTEN) / chances.sum(axis=0)
        chances += _MISWRITTEN / len(self.counts)
        return chances

    def log_likelihoods(self, hands: Hands) -> Floats:
        """Return the tally's multinomial log likelihood, indexed by habit and player."""
        counts = np.array(list(self.counts.values()), np.float32)
        return np.tensordot(self.trust * counts, np.log(self.shares(hands)), 1).astype(float)


def _by_heading(
    rows: NDArray[Any], headings: tuple[str, ...], recorded: Collection[str]
) -> dict[str, NDArray[Any]]:
    """Return the row of each heading, and as `THE_REST` the sum of those that were not recorded."""
    is_unrecorded = [heading not in recorded for heading in headings]
    return dict(zip(headings, rows, strict=True)) | {THE_REST: rows[is_unrecorded].sum(axis=0)}


class OverHabits(NamedTuple):
    """A likelihood with the habit of calling misses integrated out.

    Attributes:
        log_likelihoods: Each player's marginal log likelihood.
        habit_chances: The posterior chance of each habit, indexed by habit and player.
    """

    log_likelihoods: Floats
    habit_chances: Floats

    @classmethod
    def of(cls, log_likelihoods: Floats) -> "OverHabits":
        """Return the average over the habits of log likelihoods by habit and player."""
        joint = log_likelihoods + habits().log_shares[:, None]
        most = joint.max(axis=0)
        weights = np.exp(joint - most)
        total = weights.sum(axis=0)
        return cls(most + np.log(total), weights / total)


class _RestingPlaces(NamedTuple):
    """Where some misses stopped: the model of their zones, and the trusted count in each."""

    model: DrillModel
    counts: Floats

    @classmethod
    def of(cls, kind: BatchKind, drill: DrillModel, total: Batch) -> "_RestingPlaces":
        zones = zones_of(np.array(total.rests), drill.meant.place)
        counts = np.bincount(zones, minlength=ZONES).astype(float)
        if kind.position is not None:
            counts *= min(_MOST_TRUSTED_RESTS / len(zones), 1)
        position = kind.position or Position()
        goal = kind.goal or Earns(Tag.OPEN_TWENTY)
        return cls(resting_drill(position, goal, drill.meant, drill.board), counts)

    def log_likelihoods(self, hands: Hands, trust: float) -> Floats:
        """Return each player's multinomial log likelihood, tempered by `trust`."""
        zones = self.model.chances(hands)[:, 1:].clip(1e-12)
        modelled = (1 - _STRAY_RESTS) * zones / zones.sum(axis=1, keepdims=True)
        return np.asarray(trust * np.log(modelled + _STRAY_RESTS / ZONES) @ self.counts)


class Evidence:
    """The batches of one kind, with their drill's model, their total and their tallies."""

    def __init__(self, kind: BatchKind, batches: list[Batch], board: Board) -> None:
        self.kind = kind
        self.drill = kind.model(board)
        self.batches = batches
        self.total = added(batches)
        self.tallies = _tallies(kind, batches, board)
        self._unmeasured = added([batch for batch in batches if not batch.strokes])
        self._rests = _RestingPlaces.of(kind, self.drill, self.total) if self.total.rests else None

    def log_likelihoods(self, hands: Hands) -> Floats:
        """Return the log likelihood of these batches, indexed by habit of calling and player.

        Where no habit matters there is one row. The shots made are binomial. Tallies of misses are
        multinomial, as are resting places by zone. A measured stroke counts by its errors, and not
        again by whether it dropped.
        """
        rates = self.drill.rate(hands).clip(1e-6, 1 - 1e-6)
        trust = min(_MOST_TRUSTED_SHOTS / self.total.attempts, 1)
        if self.kind.is_own:
            total = _with_drill_effect(self._unmeasured, rates)
        else:
            total = trust * binomial_log_likelihood(self._unmeasured, rates)
        if self.total.strokes:
            total += trust * _of_strokes(np.array(self.total.strokes), hands)
        if self._rests:
            total += self._rests.log_likelihoods(hands, trust)
        return sum((tally.log_likelihoods(hands) for tally in self.tallies), total[None])


def _tallies(kind: BatchKind, batches: list[Batch], board: Board) -> list[MissTally]:
    """Return a tally for each set of headings under which misses were recorded."""
    by_headings = defaultdict(list)
    for batch in batches:
        by_headings[tuple(batch.misses)].append(batch)
    tallies = (MissTally.of(added(alike), kind, board) for alike in by_headings.values())
    return [tally for tally in tallies if tally]


def binomial_log_likelihood(batch: Batch, rates: Floats) -> Floats:
    """Return the log likelihood of a batch's count of shots made, at each rate."""
    return np.asarray(batch.made * np.log(rates) + batch.missed * np.log1p(-rates))


def _with_drill_effect(batch: Batch, rates: Floats) -> Floats:
    """Return the log likelihood of a count at each rate, under a random effect of the drill.

    The count's own log odds are taken as normal. However many shots it has, it then says no more
    than the effect allows.
    """
    hits = batch.made + 0.5
    misses = batch.missed + 0.5
    squared_gaps: Floats = (logit(rates.clip(0.02, 0.98)) - np.log(hits / misses)) ** 2
    variance = DRILL_EFFECT_SD**2 + 1 / hits + 1 / misses
    return -squared_gaps / variance / 2


def _of_strokes(errors: Floats, hands: Hands) -> Floats:
    """Return each player's log likelihood of some rows of errors of aim and of log speed.

    The errors are a mixture of two normals, for usual shots and for flubs.
    """
    biases = np.column_stack([hands.aim_bias, np.log1p(hands.speed_bias)])
    spreads = np.column_stack([hands.aim_sd, hands.speed_sd])
    squares = (errors[:, None] - biases) ** 2
    log_densities = []
    for share, scale in ((1 - hands.flub_rate, 1.0), (hands.flub_rate, FLUB_SCALE)):
        variances = (scale * spreads) ** 2 + np.square(_MEASURING_SD)
        deviances = (squares / variances + np.log(variances)).sum(axis=-1)
        log_densities.append(np.log(share) - deviances / 2)
    total: Floats = np.logaddexp(*log_densities).sum(axis=0)
    return total
