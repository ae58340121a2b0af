"""Choosing a shot in self-play, by successive halving of a shortlist under the player's error."""

import math
from typing import NamedTuple

import numpy as np

from crokistats.engine.draws import branch, fill_errors, uniform
from crokistats.engine.jit.compiling import compiled, inlined
from crokistats.engine.kernel import AIM, PLACE, SPEED, attempt
from crokistats.engine.layout import Hand, Setup, World
from crokistats.engine.referee.tagging import BIT, tag
from crokistats.engine.value.network import EvaluationContext, Network, evaluate
from crokistats.strategy.self_play.goals import BY_GOALS, Goals, goals_met
from crokistats.strategy.self_play.proposals import keep_plainest, propose, propose_more
from crokistats.strategy.self_play.shortlist import SETTLED, TOTAL, Shortlist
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
_PROPOSING, _VARYING, _TRYING, _LAPSING, _EXPLORING = range(5)


class _Stage(NamedTuple):
    """One stage of successive halving.

    Attributes:
        draws: How many times each shot is tried.
        survivors: How many of the shots then go on.
        pairs: How many mirrored pairs of variants of each shot are added before the stage.
        reach: How far those variants stray, where 1 is about the player's usual error.
    """

    draws: int
    survivors: int
    pairs: int = 0
    reach: float = 0.0


_STAGES = (
    _Stage(draws=5, survivors=14),
    _Stage(draws=12, survivors=7),
    _Stage(draws=12, survivors=6, pairs=2, reach=1.2),
    _Stage(draws=20, survivors=4, pairs=1, reach=0.7),
    _Stage(draws=28, survivors=3, pairs=1, reach=0.4),
    _Stage(draws=48, survivors=1),
)
_HASTY_STAGES = (
    _Stage(draws=2, survivors=16),
    _Stage(draws=3, survivors=8),
    _Stage(draws=6, survivors=4),
    _Stage(draws=8, survivors=3, pairs=1, reach=1.1),
    _Stage(draws=12, survivors=2, pairs=1, reach=0.6),
    _Stage(draws=20, survivors=1),
)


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
    empty only if discs block the whole line. The `usual` style takes the hasty stages, and on a
    turn when it lapses it takes none. The `goals` count only if the style is `BY_GOALS`.
    """
    propose(setup, world, hand, shortlist, branch(key, _PROPOSING))
    if style == BY_GOALS and goals.needs_more_shots:
        propose_more(setup, world, hand, goals, shortlist, branch(key, _EXPLORING))
    if style == _USUAL:
        is_lapse = uniform(branch(key, _LAPSING), 0, 0, quasi=False) < shortlist.lapse_rate
        if is_lapse and keep_plainest(setup, world, hand, shortlist):
            return

    stages = _HASTY_STAGES if shortlist.is_hasty or style == _USUAL else _STAGES
    is_by_value = style in (_BEST, _USUAL)
    drawn = 0
    for stage in stages:
        if stage.pairs:
            if shortlist.count and shortlist.shots[0, SETTLED]:
                return
            _vary(hand, shortlist, stage, branch(branch(key, _VARYING), drawn))
        fill_errors(hand, branch(key, _TRYING), drawn, True, shortlist.errors[: stage.draws])
        drawn += stage.draws
        for row in range(shortlist.count):
            for draw in range(stage.draws):
                attempt(setup, world, hand, shortlist.shots[row], shortlist.errors[draw])
                if is_by_value:
                    score = evaluate(setup, network, world, context)
                elif style == BY_GOALS:
                    tags = tags_of(setup, world, int(goals.needs_hides))
                    met = goals_met(setup, network, world, context, goals, tags)
                    score = met + _POINT_WORTH * world.points
                else:
                    score = _by_habit(setup, world, style)
                shortlist.shots[row, TOTAL] += score
        _keep_leaders(shortlist, stage.survivors)


@compiled
def tags_of(setup: Setup, world: World, hide_groups: int) -> int:
    """Return what `tag` does. Self-play has this one copy of it, which is quicker to compile."""
    return tag(setup, world, hide_groups)


@inlined
def _by_habit(setup: Setup, world: World, style: int) -> float:
    """Return a fixed style's score for the shot just played.

    It is 1 for each tag that the style wants, and a little for points.
    """
    if style == _HIDE:
        wanted = BIT.HIDE, BIT.TAKEOUT
    elif style == _TWENTY or not world.has_theirs:
        wanted = BIT.TWENTY, 0
    elif style == _PEEL:
        wanted = BIT.TAKEOUT, BIT.PEEL
    else:
        wanted = BIT.TAKEOUT, 0
    hide_groups = 1 if style == _HIDE else 0
    bits = tags_of(setup, world, hide_groups)
    met = int(bits & wanted[0] != 0) + int(bits & wanted[1] != 0)
    return met + _POINT_WORTH * world.points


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


@inlined
def _vary(hand: Hand, shortlist: Shortlist, stage: _Stage, key: np.uint64) -> None:
    """Add variants on opposite sides of each shot that is not settled, and reset all the totals."""
    shots = shortlist.shots
    aim_step = 0.8 * (hand.aim_sd + 0.2)
    speed_step = min(hand.speed_sd + 0.05, 0.25)
    for leader in range(shortlist.count):
        shots[leader, TOTAL] = 0.0
        if shots[leader, SETTLED]:
            continue
        for _ in range(stage.pairs):
            aim_draw = uniform(key, shortlist.count, AIM, quasi=True)
            speed_draw = uniform(key, shortlist.count, SPEED, quasi=True)
            aim_change = stage.reach * aim_step * (2 * aim_draw - 1)
            log_speed_change = stage.reach * speed_step * (2 * speed_draw - 1)
            for sign in (1, -1):
                row = shortlist.count
                shots[row, PLACE] = shots[leader, PLACE]
                shots[row, TOTAL] = 0.0
                shots[row, SETTLED] = 0.0
                shots[row, AIM] = shots[leader, AIM] + sign * aim_change
                shots[row, SPEED] = shots[leader, SPEED] * math.exp(sign * log_speed_change)
                shortlist.count += 1
