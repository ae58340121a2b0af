"""The drill for each thing to practise.

They are suggestions: nobody has measured which improves a player most.
"""

from typing import NamedTuple

from crokistats.coaching.exercises import EXERCISES, Exercise, exercise_for
from crokistats.coaching.pupil import Pupil
from crokistats.fitting.player.information import NextDrill
from crokistats.fitting.player.shot_effects import purpose_of
from crokistats.game.board import Board
from crokistats.players.drill_rates import TAKEOUT_DRILL
from crokistats.strategy.turn_kinds import Purpose

# The drills that train one thing, by their keys. The usual one is first, then easier and harder.
_ON_AN_OPEN_BOARD = ("middle", "left", "right", "fifteen", "follow", "takeout-20")
_FOR_WEIGHT = ("stop", "tap", "fifteen")
_EXERCISE_KEYS = {
    Purpose.FAR_TAKEOUT: ("far", TAKEOUT_DRILL, "wide", "alley", "alley-stay", "takeout-20"),
    Purpose.FOR_A_TWENTY: ("ricochet", "hanger", "follow", "takeout-20", "near-hanger"),
    Purpose.STAYING_ON: ("stick", "stay", "near", "close", "roll", "far-stick", "takeout-20"),
}


class Measurement(NamedTuple):
    """A drill that is set in order to learn about the player, with the `reason` to record it."""

    title: str
    reason: str
    drill: Exercise


def _open_twenties(words: str, lane: str = "middle", in_match: bool = False) -> Exercise:
    """Return a drill of open 20s that are shot in the way that `words` describe."""
    exercise = EXERCISES[lane]._replace(words=words)
    return exercise.for_matches(how="") if in_match else exercise


OPEN_TWENTIES = _open_twenties(
    "Shoot open 20s from one spot, with the same grip and the same pause before each."
)
GATE = _open_twenties(
    "Warm up through a gate: two discs halfway to the hole, a disc and a half apart. "
    "Then count open 20s without it."
)
STOPS = EXERCISES["stop"]._replace(
    words=(
        "Slide your disc to rest on the near 15 line. "
        "Before each one stops, call it short, long or good."
    )
)
TAKEOUTS = EXERCISES[TAKEOUT_DRILL]
ROUTINE = _open_twenties(
    "Shoot open 20s, setting your hand the same way each time. Watch for the wild ones."
)
PRESSURE = _open_twenties(
    "Shoot open 20s in turn with a partner, with something at stake. "
    "Get up and sit down between shots.",
    in_match=True,
)
CALLING = _open_twenties(
    "Before each shot of a practice game, say the 20s, who has the hammer, "
    "and what the score asks of you. Count your open 20s as you go.",
    in_match=True,
)

# There is one for each drill that `next_drill` may choose.
MEASUREMENTS = {
    NextDrill.OPEN_TWENTY: Measurement(
        "Record how you miss",
        "It shows whether aim or weight costs you more, and if you lean one way.",
        _open_twenties("Shoot open 20s, and tally each miss as short, long, left or right."),
    ),
    NextDrill.STOP: Measurement(
        "Test your weight alone",
        "Aim plays no part in this one, so it measures your weight by itself.",
        STOPS,
    ),
    NextDrill.TAKEOUT: Measurement(
        "Record your takeouts",
        "It shows how well your aim holds up on a hard shot.",
        TAKEOUTS,
    ),
}


def evening_out(one: str, other: str) -> Exercise:
    """Return the drill that cures a lean between two ways of missing, such as short and long."""
    return _open_twenties(
        f"Shoot open 20s, and count the misses. Adjust until as many go {one} as {other}."
    )


def from_lane(lane: str) -> Exercise:
    """Return the drill that makes a lane the player's own."""
    words = f"Play every open 20 of your games from the {lane}, and keep count."
    return _open_twenties(words, lane, in_match=True)


def for_purpose(purpose: Purpose, pupil: Pupil) -> Exercise:
    """Return the drill for the shots that have one purpose, before it is sized for the pupil."""
    if purpose is Purpose.FAR_TAKEOUT and not pupil.knows_firm_aim:
        return TAKEOUTS  # which also measures their firm aim
    if purpose in pupil.shot_effects:
        return _most_practised(purpose, pupil)
    return EXERCISES[_EXERCISE_KEYS[purpose][0]]


def alike(exercise: Exercise, board: Board) -> list[Exercise]:
    """Return the easier and harder drills that train the same thing as one, the likest first."""
    if exercise.practice_row == STOPS.row:
        return [EXERCISES[key] for key in _FOR_WEIGHT]
    kind = exercise.kind(board)
    purpose = Purpose.FAR_TAKEOUT if kind.is_takeout_drill else purpose_of(kind, board)
    keys = _EXERCISE_KEYS[purpose] if purpose else _ON_AN_OPEN_BOARD
    return [EXERCISES[key] for key in keys]


def for_the_record(exercise: Exercise) -> Measurement:
    """Return the measurement of any drill."""
    reason = "It suits your level, and shows the next report more of your game."
    return Measurement(f"Record “{exercise.title}”", reason, exercise)


def _most_practised(purpose: Purpose, pupil: Pupil) -> Exercise:
    """Return the drill with this purpose of which the pupil has recorded most tries."""
    evidence = pupil.shot_effects[purpose].evidence
    own = max(evidence, key=lambda part: part.total.attempts).kind
    return exercise_for(own, pupil.board) or Exercise.of(own, pupil.board)
