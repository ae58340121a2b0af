"""Naming a shot's plan in players' words, from what its attempts most often do."""

from crokistats.analysis.objectives import as_objective
from crokistats.engine.scene import Attempts

# Each row is a plan's name, its goal and a share. A shot takes the first plan whose goal it meets at least that often.
# The shares of hard plans are low, because such a shot is still that plan at long odds.
_AGAINST_DISCS = [
    ("Take out and go for the 20", "takeout_twenty", 0.15),
    ("Go for the 20 off their disc", "twenty", 0.15),
    ("Take out two", "double", 0.25),
    ("Take out and hide", "takeout and hide", 0.45),
    ("Peel: clear both discs", "peel", 0.4),
    ("Take out and stick", "stick and not hide", 0.4),
    ("Take out and roll away", "roll and not hide", 0.4),
    ("Take out", "takeout", 0.45),
    ("Touch and hide", "hide and not takeout", 0.4),
    ("Just touch theirs", "valid and not takeout", 0.75),
    ("Try for the takeout", "takeout", 0.15),
    ("Try a long shot at the 20", "twenty", 0.03),
    ("Try a long shot at their disc", "valid", 0.05),
]
_ON_AN_OPEN_BOARD = [
    ("Go for the open 20", "open_twenty", 0.08),
    ("Go for a 20 with a bump or a bounce", "twenty and not open_twenty", 0.08),
    ("Hide", "hide", 0.3),
    ("Play for points, away from the hole", "valid and not twenty and not hanger", 0.4),
    ("Try a long shot at the 20", "twenty", 0.01),
]
_OTHERWISE = "Throw the disc away"
# Worth naming only when nothing is better.
LAST_RESORTS = {"Try for the takeout", "Try a long shot at the 20", "Try a long shot at their disc", _OTHERWISE}


def plan_goals(has_theirs: bool) -> list[str]:
    """Return the plans' distinct goals, whose best shots are worth valuing, with or without opposing discs."""
    return list(dict.fromkeys(goal for _, goal, _ in (_AGAINST_DISCS if has_theirs else _ON_AN_OPEN_BOARD)))


def is_same_plan(one: str, other: str) -> bool:
    """Return whether two plans' names differ at most in how likely the shot is, and so have the same goal."""
    goals = {name: goal for name, goal, _ in _AGAINST_DISCS}
    return goals.get(one, one) == goals.get(other, other)


def plan_of(attempts: Attempts, has_theirs: bool) -> tuple[str, str]:
    """Return the name of the plan that a shot's attempts show, and the goal that counts as that plan's success."""
    for name, goal, least in _AGAINST_DISCS if has_theirs else _ON_AN_OPEN_BOARD:
        if as_objective(goal).values(attempts).mean() >= least:
            return name, goal
    return _OTHERWISE, "not valid"
