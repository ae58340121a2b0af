"""A strategy's goals, written as the table that self-play reads."""

import functools
from collections.abc import Hashable
from typing import Any, cast

from crokistats.engine.layout import blank
from crokistats.errors import InputError
from crokistats.game.goal_notation import Quantity
from crokistats.game.goals import Atom, Ditches, Earns, Gains, Goal, StopsWithin
from crokistats.game.tags import Tag
from crokistats.strategy.self_play import goals as compiled
from crokistats.strategy.self_play.goals import MET, MISSED, MOST_GOALS, MOST_NODES, Goals

Wanted = tuple[Goal | Quantity, ...]


@functools.lru_cache(maxsize=256)
def goal_table(wanted: Wanted) -> Goals:
    """Return the record of some goals. It is cached, so it must not be changed.

    The goal `points` adds nothing to it, since self-play breaks every tie by points.
    """
    if not 1 <= len(wanted) <= MOST_GOALS:
        raise InputError(f"That is {len(wanted)} goals. Give from 1 to {MOST_GOALS}, or 'points'.")
    table: Goals = blank(Goals)

    @functools.cache
    def node_of(diagram: Hashable) -> int:
        if isinstance(diagram, bool):
            return MET if diagram else MISSED
        atom, if_so, if_not = cast("tuple[Atom, Hashable, Hashable]", diagram)
        node = table.node_count
        if node == MOST_NODES:
            raise InputError("The goal has too many parts for self-play. Simplify it.")
        table.node_count += 1
        table.kinds[node], table.figures[node] = _test_of(atom)
        table.if_so[node] = node_of(if_so)
        table.if_not[node] = node_of(if_not)
        return node

    trees = [goal for goal in wanted if isinstance(goal, Goal)]
    table.count = len(trees)
    table.roots[: len(trees)] = [node_of(tree.meaning) for tree in trees]
    table.needs_hides = any(Earns(Tag.HIDE) in tree.atoms for tree in trees)
    table.wants_safety = Quantity.SAFETY in wanted
    table.needs_more_shots = not any(map(_is_usually_proposed, trees))
    return table


def _is_usually_proposed(goal: Goal) -> bool:
    return goal.requires(Tag.TAKEOUT) or goal.requires(Tag.TWENTY)


def _test_of(atom: Atom) -> tuple[int, Any]:
    """Return the kind and the figures of the node that tests an atom."""
    match atom:
        case Earns(tag):
            return compiled.EARNS, (tag.bit, 0, 0)
        case Gains(relation, points):
            will_do = [relation.holds(excess, 0) for excess in (-1, 0, 1)]
            bits = sum(1 << standing for standing, does in enumerate(will_do) if does)
            return compiled.GAINS, (points, bits, 0)
        case StopsWithin(x, y, radius):
            return compiled.STOPS_WITHIN, (x, y, radius)
        case Ditches(number):
            return compiled.DITCHES, (number, 0, 0)
    raise TypeError(f"{type(atom).__name__} is no kind of goal that can be judged.")
