"""How likely a sheet is, for each possible player."""

import itertools
from collections import defaultdict
from typing import NamedTuple

import numpy as np
from scipy.special import logit, logsumexp

from crokistats.engine.layout import Floats
from crokistats.fitting.player.batches import Batch, BatchKind, added
from crokistats.fitting.player.drills import (
    MADE,
    OFF_A_PEG,
    OFF_THE_LIP,
    WAYS,
    ZONES,
    resting_drill,
    zones_of,
)
from crokistats.game.board import Board
from crokistats.game.position import Position
from crokistats.players.hands import Hands
from crokistats.players.player import FLUB_SCALE
from crokistats.records.practice.wording.labels import STOP

PEG, LIP_OUT, THE_REST = "peg", "lip_out", "the rest"
_SLIPS_OF_THE_PEN = 0.03  # the share of misses that is assumed to be written under any heading, at random
_STRAY_RESTS = 0.15  # the share of resting places that is assumed to be anywhere, by a bounce or a slip of the eye
_MOST_RESTS_AT_A_DISC = 10  # that count in full: the shot that was meant is only assumed, and they depend on it
KNACK_SD = 0.7  # assumed: in logits, how much better or worse a player is at a drill of their own than the model says
_MEASURING = 0.15, 0.015  # assumed: the standard deviations that measuring adds to aim and to log speed
_MOST_TRUSTED = 5000  # shots of one kind; the model is not true enough to learn more from more

# People differ in what they call a peg or a lip-out. These are the shares of each that they may write down as
# such, the others going under the way that they missed. The fit averages over them.
_HABITS = np.array(list(itertools.product((0.05, 0.5, 0.95), repeat=2)))


class MissTally(NamedTuple):
    """Misses by heading, in batches for which the same headings were `recorded`."""

    counts: dict[str, int]
    recorded: tuple[str, ...]

    @classmethod
    def of(cls, batch: Batch, drill: str) -> "MissTally":
        """Return the tally of a batch's misses. Lip-outs are set aside, because no two players count them alike.

        If every way was recorded, misses beyond those tallied say nothing. If some way was not, they are "the rest".
        """
        counts = {way: count for way, count in batch.misses.items() if way != LIP_OUT}
        if not set(WAYS[:2] if drill == STOP else WAYS) <= set(counts):
            counts[THE_REST] = batch.attempts - batch.made - sum(batch.misses.values())
        return cls(counts, tuple(batch.misses))

    def shares(self, chances: Floats) -> Floats:
        """Return the share of the tally that is expected under each heading, indexed by habit, player and heading.

        `chances` are those of `DrillModel.chances`, and a habit is a row of `_HABITS`.
        """
        misses = chances[:, 1:].reshape(len(chances), -1, len(WAYS))
        pegs, lips = (_HABITS[:, k, None, None] * misses[:, kind] for k, kind in enumerate((OFF_A_PEG, OFF_THE_LIP)))
        by_way = np.moveaxis(misses.sum(axis=1) - pegs - lips, -1, 0)
        written = dict(zip(WAYS, by_way, strict=True)) | {PEG: pegs.sum(axis=-1), LIP_OUT: lips.sum(axis=-1)}
        written[THE_REST] = sum(share for heading, share in written.items() if heading not in self.recorded)
        shares = np.stack([written[heading] for heading in self.counts], axis=-1).clip(1e-12)
        shares *= (1 - _SLIPS_OF_THE_PEN) / shares.sum(axis=-1, keepdims=True)
        mixed: Floats = shares + _SLIPS_OF_THE_PEN / len(self.counts)
        return mixed

    def log_likelihoods(self, chances: Floats) -> Floats:
        """Return the tally's multinomial log likelihood, up to a constant, indexed by habit and player."""
        fits: Floats = np.log(self.shares(chances)) @ np.array(list(self.counts.values()))
        return fits


class Evidence:
    """The batches of one kind, with their drill's model, their total and their tallies of misses."""

    def __init__(self, kind: BatchKind, batches: list[Batch], board: Board) -> None:
        self.kind, self.drill, self.batches, self.total = kind, kind.model(board), batches, added(batches)
        meant, rests = self.drill.meant, np.reshape(self.total.rests, (-1, 2))
        shot = kind.position or Position(), kind.goal or "open_twenty", meant
        self._resting = resting_drill(*shot, board) if len(rests) else None
        self._in_zones = np.bincount(zones_of(rests, meant.place), minlength=ZONES).astype(float)
        if kind.position is not None:
            self._in_zones *= min(_MOST_RESTS_AT_A_DISC / max(len(rests), 1), 1)
        self._counted = added([batch for batch in batches if not batch.strokes])
        by_headings = defaultdict(list)
        for batch in batches:
            by_headings[tuple(batch.misses)].append(batch)
        tallies = (MissTally.of(added(alike), kind.drill) for alike in by_headings.values())
        self.tallies = [tally for tally in tallies if len(tally.counts) > 1 and any(tally.counts.values())]

    def log_likelihood(self, hands: Hands) -> Floats:
        """Return each player's log likelihood of these batches, up to a constant.

        The shots made are binomial, and each tally of misses is averaged over the habits of recording. Resting places
        are multinomial, by zone. A measured stroke counts by its errors, and not again by whether it dropped. Past
        `_MOST_TRUSTED` shots, the likelihood is tempered to count as that many.
        """
        chances = self.drill.chances(hands) if self.tallies else self.drill.rate(hands)[:, None]
        rate, attempts, made = chances[:, MADE].clip(1e-6, 1 - 1e-6), self._counted.attempts, self._counted.made
        trust = min(_MOST_TRUSTED / self.total.attempts, 1)
        total: Floats = trust * (made * np.log(rate) + (attempts - made) * np.log1p(-rate))
        if self.kind.is_own:
            total = _with_any_knack(rate, attempts, made)
        if self.total.strokes:
            total += trust * _of_strokes(np.array(self.total.strokes), hands)
        if self._resting:
            zones = self._resting.chances(hands)[:, 1:].clip(1e-12)
            shares = (1 - _STRAY_RESTS) * zones / zones.sum(axis=1, keepdims=True) + _STRAY_RESTS / ZONES
            total += trust * np.log(shares) @ self._in_zones
        for tally in self.tallies:
            total += logsumexp(trust * tally.log_likelihoods(chances), axis=0)
        return total


def _of_strokes(errors: Floats, hands: Hands) -> Floats:
    """Return each player's log likelihood of some open 20s' errors of aim and log speed: normal, but for the flubs."""
    misses = (errors[:, None] - np.column_stack([hands.aim_bias, np.log1p(hands.speed_bias)])) ** 2
    spreads, densities = np.column_stack([hands.aim_sd, hands.speed_sd]), []
    for share, scale in ((1 - hands.flub_rate, 1.0), (hands.flub_rate, FLUB_SCALE)):
        variances = (scale * spreads) ** 2 + np.square(_MEASURING)
        densities.append(np.log(share) - (misses / variances + np.log(variances)).sum(axis=-1) / 2)
    total: Floats = np.logaddexp(*densities).sum(axis=0)
    return total


def _with_any_knack(rates: Floats, attempts: int, made: int) -> Floats:
    """Return the log likelihood of a count at each rate, if a knack for the drill moves that rate's logit at random.

    The count's own logit is taken as normal, so that however many shots it has, it says no more than the knack allows.
    """
    hits, misses = made + 0.5, attempts - made + 0.5
    misfit: Floats = (logit(rates.clip(0.02, 0.98)) - np.log(hits / misses)) ** 2
    return -misfit / (KNACK_SD**2 + 1 / hits + 1 / misses) / 2
