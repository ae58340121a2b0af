"""What the name of a player's own drill says: what counts as made, and perhaps the position.

A name is either a goal, such as `takeout and hide`, or a player's own words, such as `hanger 20`.
Only the latter are searched for keywords. A goal goes by what it means.
"""

import re
from collections.abc import Mapping
from typing import TypeVar

from crokistats.errors import InputError
from crokistats.game.goal_notation import parse_goal
from crokistats.game.goals import Earns, Goal, all_of
from crokistats.game.notation import positions
from crokistats.game.tags import Tag

T = TypeVar("T")

_TAKEOUT = r"take\W?out"
# A count of shots or a place, as in `x20`, `20 shots` and `from -20`, is no 20 to try for.
_OTHER_NUMBER = re.compile(
    r"(\bx|[×#/]|\b(of|from|at|set|week)\b) ?[-+]?20\b"
    r"|\b20 ?(x\b|[×°]|(shots?|tries|attempts|times|reps|discs|min\w*|cm|mm|deg\w*)\b)"
    r"|\(20\)|^20 (?=takeouts|peels|hides|doubles)",
    re.IGNORECASE,
)
# Keywords cannot tell what a name with one of these words asks for.
_LOGIC = re.compile(r"\b(no|not|without|avoid\w*|don.?t|never|or)\b", re.IGNORECASE)

# A drill that a report sets goes by its name, if a player could not read its goal.
_GOALS_OF_SET_DRILLS = {"tap into the 15": "in_5 and points == -5"}

# In each of these tables, the first entry that fits decides.
_TAG_BY_KEYWORD = {
    r"(?<!\d)20(?!\d)|twent": Tag.TWENTY,
    r"stick": Tag.STICK,
    r"\broll": Tag.ROLL,
    r"stay": Tag.STAY,
    r"triple": Tag.TRIPLE,
    r"double": Tag.DOUBLE,
    r"peel": Tag.PEEL,
    r"\bhid(e|ing)": Tag.HIDE,
    _TAKEOUT: Tag.TAKEOUT,
    # These name a position, whose usual shot is for a 20 unless the name says otherwise.
    r"ricochet|follow|hanger|rebound": Tag.TWENTY,
}
_POSITION_BY_KEYWORD = {
    r"ricochet": "ricochet",
    r"hanger": "hanger",
    r"follow": "follow-through",
    r"stick|stay|roll": "near-takeout",
}
_POSITION_BY_TAG = {
    Tag.RICOCHET_TWENTY: "ricochet",
    Tag.HANGER: "hanger",
    Tag.FOLLOW_THROUGH_TWENTY: "follow-through",
    Tag.STAY: "near-takeout",
}


def written_goal(text: str) -> Goal | None:
    """Return the goal that a text spells out in full, or None if it is no goal of tags."""
    try:
        goal = parse_goal(text)
    except InputError:
        return None
    return goal if isinstance(goal, Goal) else None


def goal_named(drill: str) -> Goal | None:
    """Return what counts as made in a drill, or None if its name does not say."""
    if goal := written_goal(_GOALS_OF_SET_DRILLS.get(drill.casefold(), drill)):
        return goal
    words = _OTHER_NUMBER.sub(" ", drill.replace("_", " "))
    tag = _first_match(_TAG_BY_KEYWORD, words)
    if tag is None or _LOGIC.search(words):
        return None
    needs_a_takeout_too = tag in (Tag.TWENTY, Tag.HIDE) and re.search(
        _TAKEOUT, words, re.IGNORECASE
    )
    return all_of(Tag.TAKEOUT, tag) if needs_a_takeout_too else Earns(tag)


def position_named(drill: str) -> str | None:
    """Return the built-in position that a drill's name implies, or None if it implies none.

    That is a position of two words or more that it names, or else the usual one for its shot.
    """
    if goal := written_goal(drill):
        return next((name for tag, name in _POSITION_BY_TAG.items() if goal.requires(tag)), None)
    built_in = {name.replace("-", r"[\W_]*"): name for name in positions() if "-" in name}
    return _first_match(built_in | _POSITION_BY_KEYWORD, drill)


def _first_match(by_pattern: Mapping[str, T], name: str) -> T | None:
    """Return the value of the first pattern that is found in a name."""
    for pattern, value in by_pattern.items():
        if re.search(pattern, name, re.IGNORECASE):
            return value
    return None
