"""The names by which a record of shots may give a plan, and the goal that each stands for.

These names are part of the file's format. They began as the names that advice prints, but they
stay readable however advice is reworded. To accept a new name, add a line.
"""

import functools
import re

from crokistats.game.goals import Goal, all_of
from crokistats.game.tags import Tag
from crokistats.records.vocabulary import key_of

_GOALS_BY_NAME = {
    "Take out and 20": all_of(Tag.TAKEOUT_TWENTY),
    "Take out and go for the 20": all_of(Tag.TAKEOUT_TWENTY),
    "Go for the 20 off their disc": all_of(Tag.TWENTY),
    "Take out two": all_of(Tag.DOUBLE),
    "Take out and hide": all_of(Tag.TAKEOUT, Tag.HIDE),
    "Peel: clear both discs": all_of(Tag.PEEL),
    "Take out and stick": all_of(Tag.STICK, but_not=(Tag.HIDE,)),
    "Take out and stay on": all_of(Tag.STAY),
    "Take out and roll away": all_of(Tag.ROLL, but_not=(Tag.HIDE,)),
    "Touch and hide": all_of(Tag.HIDE, but_not=(Tag.TAKEOUT,)),
    "Just touch theirs": all_of(Tag.VALID, but_not=(Tag.TAKEOUT,)),
    "Try for the takeout": all_of(Tag.TAKEOUT),
    "Try a long shot at the 20": all_of(Tag.TWENTY),
    "Make sure to hit theirs": all_of(Tag.VALID),
    "Hit theirs": all_of(Tag.VALID),
    "Try a long shot at their disc": all_of(Tag.VALID),
    "Go for the open 20": all_of(Tag.OPEN_TWENTY),
    "Go for a 20 with a bump or a bounce": all_of(Tag.TWENTY, but_not=(Tag.OPEN_TWENTY,)),
    "Lay it in the 15": all_of(Tag.IN_15),
    "Play for points, away from the hole": all_of(Tag.VALID, but_not=(Tag.TWENTY, Tag.HANGER)),
    "Try for a valid shot": all_of(Tag.VALID),
}
_LONGEST_NAME = 80


def goal_named(name: str) -> Goal | None:
    """Return the goal of a plan's name, or of a tag's such as `hit and stick`, or else None.

    Letter case, spaces and punctuation do not matter.
    """
    return _goals_by_key().get(key_of(name[:_LONGEST_NAME]))


@functools.cache
def _goals_by_key() -> dict[str, Goal]:
    goals: dict[str, Goal] = {}
    for tag in Tag:
        without_article = re.sub("^an? ", "", tag.caption)
        goals |= dict.fromkeys([tag.value, tag.caption, without_article], all_of(tag))
    return {key_of(name): goal for name, goal in (goals | _GOALS_BY_NAME).items()}
