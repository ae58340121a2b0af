"""The plans among which a playbook chooses.

A plan of advice names one shot that has been found. A tactic must serve a whole zone, in parts of
which its best result is not on. So it is a few goals whose truths add, and its shot is the one with
the highest mean sum. A hide that cannot be had then leaves the surest takeout.
"""

from enum import Enum

from crokistats.game.position import Position

# A tactic is not taught where its goal comes off less often than this. Its shot may be a good one,
# but its name would mislead.
LEAST_RATE = 0.05


class Tactic(Enum):
    """A plan for many positions. Each value is its goals."""

    TAKEOUT = ("takeout",)
    STICK = ("takeout", "stick")
    TAKEOUT_TWENTY = ("takeout_twenty",)
    TAKEOUT_AND_HIDE = ("takeout", "takeout and hide")
    TWENTY_OR_HIDE = ("takeout", "twenty", "twenty", "hide")
    TWENTY_HIDE_OR_STICK = ("takeout", "takeout", "twenty or hide", "twenty or hide or stick")
    PEEL = ("takeout", "peel")
    ROLL_OUT = ("takeout", "stay and not in_15")
    TWENTY = ("twenty",)
    POINTS = ("points",)
    TOUCH_AND_HIDE = ("valid", "hide and not takeout")
    HIDE = ("valid", "hide")
    LAY_UP = ("valid and not hanger and not twenty",)

    @property
    def goals(self) -> tuple[str, ...]:
        """What a strategy returns to play it."""
        return tuple(self.value)

    @property
    def goal(self) -> str:
        """The one goal that counts as its coming off, as `advise` and `sweep` take it."""
        if self is Tactic.TWENTY_OR_HIDE:
            return "takeout and (twenty or hide)"
        if self is Tactic.TWENTY_HIDE_OR_STICK:
            return "takeout and (twenty or hide or stick)"
        return self.goals[-1]


# Each list has the simplest to play and to remember first.
AGAINST_DISCS = (
    Tactic.TAKEOUT,
    Tactic.STICK,
    Tactic.TAKEOUT_TWENTY,
    Tactic.TAKEOUT_AND_HIDE,
    Tactic.PEEL,
    Tactic.ROLL_OUT,
    Tactic.TWENTY_OR_HIDE,
    Tactic.TWENTY_HIDE_OR_STICK,
    Tactic.TWENTY,
    Tactic.POINTS,
    Tactic.TOUCH_AND_HIDE,
)
ON_AN_OPEN_BOARD = (Tactic.TWENTY, Tactic.HIDE, Tactic.LAY_UP, Tactic.POINTS)


def tactics_in(position: Position) -> tuple[Tactic, ...]:
    """Return the tactics that make sense in a position."""
    return AGAINST_DISCS if position.theirs else ON_AN_OPEN_BOARD
