"""A board's constants from the slides and bounces of ordinary play on film."""

import math
from collections.abc import Sequence

import numpy as np

from crokistats.camera.faults import pace_words
from crokistats.camera.film.deceleration import Deceleration
from crokistats.camera.film.film import Film
from crokistats.camera.film.for_fitting import checked_slowing
from crokistats.camera.film.pace import possible_paces
from crokistats.fitting.board.constants import (
    BOUNCE_GOAL,
    FRICTION_GOAL,
    MOST_MORE,
    BoardConstant,
    Interval,
    MeasuredConstants,
)
from crokistats.fitting.board.estimates import shrunk_scatter, shrunk_t
from crokistats.game.board import GRAVITY, Board

_BOUNCE_SCATTER = 0.08  # the assumed standard deviation of one bounce's restitution
_SHARED_ERROR = 0.015  # that of an error that all share, from a disc's true size and its spin
_OUTLIER_GAP = 0.3  # a restitution this far from the median, or above 1, is an outlier


def filmed_constants(film: Film, board: Board) -> MeasuredConstants:
    """Return the friction that a film measures, and each restitution that it has bounces for."""
    slowing = checked_slowing(film, board)
    friction = _friction(slowing)
    restitutions = [
        _restitution("disc_restitution", film.footage.disc_bounces),
        _restitution("peg_restitution", film.footage.peg_bounces),
    ]
    constants = [friction, *filter(None, restitutions)]
    notes = [_pace_note(friction.estimate, film.question.slowed)]
    return MeasuredConstants(film.question.source, constants, notes)


def _pace_note(friction: float, slowed: float) -> str:
    """Return the pace that was assumed, and the friction at any other that the film allows."""
    others = [
        f"If it runs {pace_words(pace)}, which would look the same, the friction is {other:.3f}."
        for pace, other in possible_paces(friction, slowed).items()
        if pace != slowed
    ]
    return " ".join([f"It is assumed that the film runs {pace_words(slowed)}.", *others])


def _friction(slowing: Deceleration) -> BoardConstant:
    deceleration, log_margin, slides = slowing
    found = Interval.scaled_around(deceleration / GRAVITY, log_margin)
    more = _more_needed(slides, log_margin, FRICTION_GOAL)
    return BoardConstant.measured("friction", found, slides, more)


def _restitution(constant: str, bounces: Sequence[float]) -> BoardConstant | None:
    """Return the mean of the bounces that are not outliers, or None if there are none."""
    kept = [
        bounce
        for bounce in bounces
        if abs(bounce - np.median(bounces)) < _OUTLIER_GAP and 0 < bounce < 1 + _OUTLIER_GAP
    ]
    if not kept:
        return None
    mean = float(np.mean(kept))
    scatter = shrunk_scatter(np.subtract(kept, mean), _BOUNCE_SCATTER)
    margin = shrunk_t(len(kept) - 1) * math.sqrt(scatter**2 / len(kept) + _SHARED_ERROR**2)
    found = Interval.around(mean, margin).clipped_to_unit()
    more = _more_needed(len(kept), margin, BOUNCE_GOAL)
    return BoardConstant.measured(constant, found, len(kept), more)


def _more_needed(count: int, margin: float, goal: float) -> int:
    """Return about how many more such measurements would bring a margin down to the goal."""
    needed = math.ceil(count * (margin / goal) ** 2)
    return min(max(needed - count, 0), MOST_MORE)
