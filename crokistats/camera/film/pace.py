"""Checking that a film plays at the pace that was stated, from its first shot to its last.

A film that is k times slower than was stated shows 1/k of each speed, and 1/k² of the friction.
Real boards' frictions span a factor of about 16. So a pace that is wrong by 4 or more gives a
friction that no board has, while one that is wrong by 2 may not.
"""

import math
import statistics
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from crokistats.camera import faults
from crokistats.camera.film.analysis import find_shots
from crokistats.camera.film.deceleration import Deceleration, fit_deceleration
from crokistats.camera.film.detections import VideoSegment
from crokistats.errors import InputError
from crokistats.game.board import FRICTION_RANGE, GRAVITY

# The frictions of waxed boards. They span a factor of 16, so a pace that is wrong by 4 leaves them.
_SLICKEST = FRICTION_RANGE[0]
_SLOWEST = 16 * _SLICKEST
# A slower board is believed only at normal speed, since no wrong `slowed` can then be the cause.
_SLOWEST_UNWAXED = 0.3
_CAMERA_PACES = (1, 2, 4, 8, 16, 32)  # times slower than life

# Shots are found at up to about four times their true speed, or a quarter of it. So a search at
# each of these paces finds those that a wrongly stated pace would hide.
_TRIAL_PACES = (1, 8)
# A shot that shows a friction beyond these is poorly tracked at that pace, and is left to another.
_TRACKED_FRICTIONS = (_SLICKEST / 4, FRICTION_RANGE[1])
# Shots on one real board differ in friction by up to about 2 times, and a doubled pace gives 4.
_MOST_FRICTION_RATIO = 3
# The stated pace must find this share of the shots that another possible pace does, less one.
_LEAST_SHARE_FOUND = 0.8
# Shots that two paces find within so many seconds of the film are one shot.
_SAME_START = 1.0


class _ShotFriction(NamedTuple):
    """The friction that one shot shows at the stated pace, and its `time` in the film.

    `margin` is as in `Deceleration`.
    """

    friction: float
    margin: float
    time: float


def check_pace(
    file: str, segments: Sequence[VideoSegment], slowed: float, slowing: Deceleration | None
) -> None:
    """Raise InputError unless all of a film may be `slowed` times slower than life.

    The segments are in the film's own seconds. `slowing` is what the film gave at that pace.
    """
    paces = sorted({slowed, *_TRIAL_PACES})
    by_pace = {pace: list(_shot_frictions(segments, pace, slowed)) for pace in paces}
    if shots := _each_once(list(by_pace.values())):
        usual = statistics.median_low(shots)
        if odd_times := [shot.time for shot in shots if _differ(shot, usual)]:
            raise InputError(faults.PaceChanges(file, min(odd_times), usual.time))
        _check_friction(file, usual.friction, slowed)
        for pace in possible_paces(usual.friction, slowed):
            if _LEAST_SHARE_FOUND * len(by_pace.get(pace, ())) > len(by_pace[slowed]) + 1:
                raise InputError(faults.ShotsLostAtPace(file, slowed, pace))
    if slowing:
        _check_friction(file, slowing.deceleration / GRAVITY, slowed)


def is_real_friction(friction: float, slowed: float) -> bool:
    """Return whether a friction can be believed of a film that is said to be so much slowed."""
    slowest = _SLOWEST_UNWAXED if slowed == 1 else _SLOWEST
    return _SLICKEST <= friction <= slowest


def possible_paces(friction: float, slowed: float) -> dict[int, float]:
    """Return the friction at each pace of a camera that gives a real one.

    `friction` is what the film shows if it is `slowed` times slower than life.
    """
    frictions = {pace: friction * (pace / slowed) ** 2 for pace in _CAMERA_PACES}
    return {pace: each for pace, each in frictions.items() if is_real_friction(each, pace)}


def _shot_frictions(
    segments: Sequence[VideoSegment], pace: float, slowed: float
) -> Iterator[_ShotFriction]:
    """Yield the friction of each shot that is found, and measured, at a trial pace."""
    least, most = _TRACKED_FRICTIONS
    found = find_shots([segment.in_real_time(pace) for segment in segments])
    for shot in found.shots:
        slowing = fit_deceleration(shot.runs, found.clock_error or 0.0)
        if slowing and least <= slowing.deceleration / GRAVITY <= most:
            friction = slowing.deceleration / GRAVITY * (slowed / pace) ** 2
            yield _ShotFriction(friction, slowing.margin, shot.start * pace)


def _each_once(by_pace: Sequence[Sequence[_ShotFriction]]) -> list[_ShotFriction]:
    """Return the shots that some paces find, each from the pace that measures it most exactly."""
    kept = []
    for found in by_pace:
        others = [other for each in by_pace if each is not found for other in each]
        for shot in found:
            copies = [other for other in others if abs(other.time - shot.time) < _SAME_START]
            if all(shot.margin <= copy.margin for copy in copies):
                kept.append(shot)
    return kept


def _differ(shot: _ShotFriction, usual: _ShotFriction) -> bool:
    """Return whether two shots differ by more than the board and their errors can explain."""
    log_ratio = abs(math.log(shot.friction / usual.friction))
    return log_ratio > max(math.log(_MOST_FRICTION_RATIO), math.hypot(shot.margin, usual.margin))


def _check_friction(file: str, friction: float, slowed: float) -> None:
    if not is_real_friction(friction, slowed):
        paces = tuple(possible_paces(friction, slowed))
        raise InputError(faults.WrongPace(file, slowed, friction, paces))
