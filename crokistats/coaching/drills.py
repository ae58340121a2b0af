"""Drills in a player's words. They are suggestions: nobody has measured which drill improves a player most."""

from typing import NamedTuple

from crokistats.fitting.player.findings import FAR_TAKEOUT
from crokistats.players.profile import MATCH
from crokistats.records.practice.wording.labels import OPEN_TWENTY, STOP, TAKEOUT


class Drill(NamedTuple):
    """A practice exercise: its instructions, and the cells that record it on a practice sheet."""

    words: str
    row: dict[str, str]  # how it is written on a practice sheet


def _open(lane: str = "middle", **more: str) -> dict[str, str]:
    """Return the practice-sheet cells for open 20s from `lane`, with any `more` cells by column."""
    return {"drill": OPEN_TWENTY, "from": lane, **more}


def _takeout(position: str) -> dict[str, str]:
    """Return the practice-sheet cells for takeouts in a named position."""
    return {"drill": TAKEOUT, "position": position}


OPEN_TWENTIES = Drill("Shoot 50 open 20s from one spot, with the same grip and the same pause before each.", _open())
GATE = Drill(
    "Set two discs halfway to the hole, with a gap of a disc and a half between them. "
    "Shoot 25 open 20s through the gap, then take them away and count the next 25.",
    _open(),
)
FAR_TAKEOUTS = Drill(
    "Put their disc straight across, in the middle of the far 5. Take it out through the pegs, 25 times.",
    _takeout(FAR_TAKEOUT),
)
STOPS = Drill(
    "Slide 25 discs to stop on the near 15 line. Before each one stops, call it short, long or good.", {"drill": STOP}
)
ROLLS = Drill(
    "Put their disc in the near 10. Take it out 25 times with a half hit, and try to leave yours on one spot.",
    _takeout("near-takeout"),
)
LADDER = Drill(
    "Take out a disc in the middle of the far 5, starting as softly as will do it. Go harder only after five in a row.",
    _takeout(FAR_TAKEOUT),
)
ROUTINE = Drill(
    "Shoot open 20s, setting your hand the same way each time. Count your longest run without a wild one.", _open()
)
PRESSURE = Drill(
    "Shoot open 20s in turn with a partner, first to ten, with something at stake. Get up and sit down between shots.",
    _open(context=MATCH),
)
CALLING = Drill(
    "Before each shot of a practice game, say the 20s and who has the hammer. Then look at “What to play when”.",
    _open(context=MATCH),
)

# What to record, by the keys of findings.NEXT_DRILLS: a title, what it will show, and the drill.
TO_RECORD = {
    OPEN_TWENTY: (
        "Record how you miss",
        "It shows whether aim or weight costs you more, and if you lean one way.",
        _open(),
    ),
    STOP: (
        "Test your weight alone",
        "Aim plays no part in this one, so it measures your weight by itself.",
        {"drill": STOP},
    ),
    TAKEOUT: (
        "Record your takeouts",
        "It shows how well your aim holds up on a hard shot.",
        _takeout(FAR_TAKEOUT),
    ),
}


def evening_out(one: str, other: str) -> Drill:
    """Return the drill that cures a lean by balancing two opposite ways of missing, such as short and long."""
    return Drill(f"Shoot open 20s in tens and count the misses. Adjust until as many go {one} as {other}.", _open())


def from_lane(lane: str) -> Drill:
    """Return the drill of shooting every open 20 of five games from `lane`."""
    return Drill(
        f"Play your next five games with every open 20 from the {lane}, and keep count.", _open(lane, context=MATCH)
    )
