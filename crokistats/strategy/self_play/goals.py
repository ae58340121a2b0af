"""A strategy's goals as a table, and the score that compiled code gives a shot by them.

Each goal is its binary decision diagram. A node tests one thing about the shot, and leads to one
node if that is so and to another if not, until the path ends at `MET` or `MISSED`.
"""

from typing import Annotated

from crokistats.engine.jit.compiling import inlined
from crokistats.engine.jit.masks import has_bit
from crokistats.engine.layout import SHOOTER, Floats, Ints, Setup, World
from crokistats.engine.value.features import ANY, BEST_TAKEOUT, MY_DISCS
from crokistats.engine.value.network import EvaluationContext, Network, assess

BY_GOALS = -2  # This stands for a style, and means to play for the turn's `Goals`.
MOST_GOALS = 4
MOST_NODES = 64
MET = -1
MISSED = -2

# The kinds of node. The figures of each are, in this order: a tag's bit; a number of points, and a
# bit each for whether fewer, as many and more will do; x, y and a radius; the number of their disc.
EARNS, GAINS, STOPS_WITHIN, DITCHES = range(4)


class Goals:
    """What one turn is played for. A shot scores 1 for each goal that it meets."""

    count: int
    roots: Annotated[Ints, MOST_GOALS]  # each goal's first node
    kinds: Annotated[Ints, MOST_NODES]
    figures: Annotated[Floats, (MOST_NODES, 3)]
    if_so: Annotated[Ints, MOST_NODES]
    if_not: Annotated[Ints, MOST_NODES]
    node_count: int
    needs_hides: bool
    wants_safety: bool  # A shot also scores the chance that none of my discs is then taken out.
    # The usual proposals are takeouts and 20s. Any other goal needs some of its own.
    needs_more_shots: bool


@inlined
def goals_met(
    setup: Setup,
    network: Network,
    world: World,
    context: EvaluationContext,
    goals: Goals,
    tags: int,
) -> float:
    """Return how many of the goals the shot just played meets, given its `tags`."""
    met = 0.0
    for goal in range(goals.count):
        node = goals.roots[goal]
        while node >= 0:
            node = goals.if_so[node] if _holds(world, goals, node, tags) else goals.if_not[node]
        met += node == MET
    if goals.wants_safety:
        assess(setup, network, world, context)
        features = context.features
        met += features[MY_DISCS + ANY] * (1 - features[MY_DISCS + BEST_TAKEOUT])
    return met


@inlined
def _holds(world: World, goals: Goals, node: int, tags: int) -> bool:
    """Return whether what a node tests is true of the shot just played."""
    kind = goals.kinds[node]
    first = goals.figures[node, 0]
    second = goals.figures[node, 1]
    if kind == EARNS:
        return tags & int(first) != 0
    if kind == GAINS:
        standing = int(world.points >= first) + int(world.points > first)
        return has_bit(int(second), standing)
    if kind == STOPS_WITHIN:
        square = (world.x[SHOOTER] - first) ** 2 + (world.y[SHOOTER] - second) ** 2
        return has_bit(world.staying, SHOOTER) and bool(square <= goals.figures[node, 2] ** 2)
    number = 0
    for disc in range(1, world.count):
        number += not world.mine[disc]
        if number == first:
            return not has_bit(world.staying | world.sunk, disc)
    return False
