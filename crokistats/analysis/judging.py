"""Which attempts meet a goal."""

import numpy as np
from numpy.typing import NDArray

from crokistats.engine.ends import Ends
from crokistats.engine.scene import Attempts
from crokistats.errors import InputError
from crokistats.game.goals import And, Ditches, Earns, Gains, Goal, Not, Or, StopsWithin


def meets(goal: Goal, attempts: Attempts) -> NDArray[np.bool_]:
    """Return whether each attempt meets a goal."""
    met: NDArray[np.bool_]
    match goal:
        case Earns(tag):
            met = attempts.bits & tag.bit != 0
        case Gains(relation, points):
            met = relation.holds(attempts.points, points)
        case StopsWithin(x, y, radius):
            shooter_x, shooter_y = ends_of(attempts).shooter
            met = np.hypot(shooter_x - np.float64(x), shooter_y - np.float64(y)) <= radius
        case Ditches(number):
            met = _is_ditched(ends_of(attempts), number)
        case Not(part):
            met = ~meets(part, attempts)
        case And(parts):
            met = np.logical_and.reduce([meets(part, attempts) for part in parts])
        case Or(parts):
            met = np.logical_or.reduce([meets(part, attempts) for part in parts])
        case _:
            raise TypeError(f"{type(goal).__name__} is no kind of goal that can be judged.")
    return met


def ends_of(attempts: Attempts) -> Ends:
    """Return where the discs ended, in attempts from a scene that was made to keep that."""
    assert attempts.ends, "the scene must come from scene_for"
    return attempts.ends


def _is_ditched(ends: Ends, number: int) -> NDArray[np.bool_]:
    """Return whether their disc of this number, counted from 1, was ditched in each attempt."""
    check_ditched_number(number, ends.their_count)
    return ends.is_ditched(ends.my_count + number - 1)


def check_ditched_number(number: int, their_count: int) -> None:
    """Raise InputError unless a goal's `out(number)` names one of so many discs of theirs."""
    if not 1 <= number <= their_count:
        raise InputError(
            f"The goal has out({number}), but the position has {their_count} of their discs. "
            "Count them from 1, in the order in which the position gives them."
        )
