"""Choosing a shot in self-play, by successive halving of a shortlist under the player's error."""

import numpy as np

from crokistats.engine.draws import branch, uniform
from crokistats.engine.jit.compiling import compiled, inlined
from crokistats.engine.kernel import attempt
from crokistats.engine.layout import Hand, Setup, World
from crokistats.engine.referee.tagging import BIT, tag
from crokistats.engine.value.network import EvaluationContext, Network, evaluate
from crokistats.strategy.self_play.combinations import propose_combinations
from crokistats.strategy.self_play.goals import BY_GOALS, Goals, goals_met
from crokistats.strategy.self_play.proposals import keep_plainest, propose, propose_more
from crokistats.strategy.self_play.shortlist import SETTLED, TOTAL, Shortlist
from crokistats.strategy.self_play.stages import (
    CAREFUL,
    HASTY,
    STAGES,
    USUAL,
    climb,
    draw_stage_errors,
    vary,
)
from crokistats.strategy.styles import Style

# Compiled code knows a style by its code.
_BEST = Style.BEST.code
_TWENTY = Style.TWENTY.code
_PEEL = Style.PEEL.code
_HIDE = Style.HIDE.code
_USUAL = Style.USUAL.code

# A habit or a goal breaks ties by the points that a shot gains, at this much for each.
_POINT_WORTH = 0.002

# The sub-streams of a turn's key. They draw for choosing the shot, for measuring what is expected
# of it, for playing it, and for replaying the turn with counterfactual players.
CHOOSING, EXPECTING, PLAYING, REPLAYING = range(4)
# The sub-streams of the key for choosing.
_PROPOSING, _VARYING, _TRYING, _LAPSING, _EXPLORING, _COMBINING = range(6)


@compiled
def choose(
    setup: Setup,
    network: Network,
    world: World,
    context: EvaluationContext,
    hand: Hand,
    style: int,
    goals: Goals,
    shortlist: Shortlist,
    key: np.uint64,
) -> None:
    """Choose the shot for a hand and style, and leave it first on the shortlist.

    Each stage gives fewer of the proposed shots more quasi-Monte Carlo draws. The shortlist ends
    empty only if discs block the whole line. The `usual` style sees no combinations, and on a
    turn when it lapses it tries nothing. The `goals` count only if the style is `BY_GOALS`.
    """
    propose(setup, world, hand, shortlist, branch(key, _PROPOSING))
    if style == _USUAL:
        if _is_lapse(context, shortlist, key) and keep_plainest(setup, world, hand, shortlist):
            return
    else:
        propose_combinations(setup, world, hand, shortlist, branch(key, _COMBINING))
    if style == BY_GOALS and goals.needs_more_shots:
        propose_more(setup, world, hand, goals, shortlist, branch(key, _EXPLORING))

    first, last = HASTY if shortlist.is_hasty else CAREFUL
    if style == _USUAL:
        first, last = USUAL
    shots = shortlist.shots
    drawn = 0
    for index in range(first, last):
        stage = STAGES[index]
        # Once a stage forgets the totals, it only tunes, and a settled shot needs no tuning.
        if stage.memory < 1 and shortlist.count and shots[0, SETTLED]:
            return
        if stage.pairs:
            vary(hand, shortlist, stage, branch(branch(key, _VARYING), drawn))
        errors = shortlist.errors[: stage.draws]
        spreads = draw_stage_errors(hand, stage, branch(key, _TRYING), drawn, errors)
        drawn += stage.draws
        for row in range(shortlist.count):
            shots[row, TOTAL] *= stage.memory
            for draw in range(stage.draws):
                attempt(setup, world, hand, shots[row], errors[draw])
                shortlist.scores[draw] = _score(setup, network, world, context, style, goals)
                shots[row, TOTAL] += shortlist.scores[draw]
            if stage.step and not shots[row, SETTLED]:
                climb(setup, hand, shots[row], stage.step, spreads, errors, shortlist.scores)
        _keep_leaders(shortlist, stage.survivors)


@inlined
def _is_lapse(context: EvaluationContext, shortlist: Shortlist, key: np.uint64) -> bool:
    """Return whether a player of the `usual` style asks only for a valid shot on this turn.

    Nobody does with their side's last disc, when anyone can see what the shot must do.
    """
    if context.shots_left < 2:
        return False
    return uniform(branch(key, _LAPSING), 0, 0, quasi=False) < shortlist.lapse_rate


@inlined
def _score(
    setup: Setup,
    network: Network,
    world: World,
    context: EvaluationContext,
    style: int,
    goals: Goals,
) -> float:
    """Return what the shot just played is worth to a player of a style."""
    if style in (_BEST, _USUAL):
        return evaluate(setup, network, world, context)
    if style == BY_GOALS:
        tags = tag(setup, world, int(goals.needs_hides))
        met = goals_met(setup, network, world, context, goals, tags)
    else:
        met = _habits_met(setup, world, style)
    return met + _POINT_WORTH * world.points


@inlined
def _habits_met(setup: Setup, world: World, style: int) -> int:
    """Return how many of the tags that a fixed style wants the shot just played has."""
    if style == _HIDE:
        wanted = BIT.HIDE, BIT.TAKEOUT
    elif style == _TWENTY or not world.has_theirs:
        wanted = BIT.TWENTY, 0
    elif style == _PEEL:
        wanted = BIT.TAKEOUT, BIT.PEEL
    else:
        wanted = BIT.TAKEOUT, 0
    hide_groups = 1 if style == _HIDE else 0
    bits = tag(setup, world, hide_groups)
    return int(bits & wanted[0] != 0) + int(bits & wanted[1] != 0)


@inlined
def _keep_leaders(shortlist: Shortlist, count: int) -> None:
    """Cut the shortlist to the `count` shots with the highest totals, by a selection sort."""
    shots = shortlist.shots
    count = min(count, shortlist.count)
    for rank in range(count):
        best = rank
        for row in range(rank + 1, shortlist.count):
            if shots[row, TOTAL] > shots[best, TOTAL]:
                best = row
        for column in range(shots.shape[1]):
            shots[rank, column], shots[best, column] = shots[best, column], shots[rank, column]
    shortlist.count = count
