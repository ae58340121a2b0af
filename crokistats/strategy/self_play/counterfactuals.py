"""Replaying one turn of self-play with counterfactual players, to see what each would have made."""

import math
from typing import Annotated, Any

import numpy as np

from crokistats.engine.draws import branch, fill_errors
from crokistats.engine.jit.compiling import compiled, inlined
from crokistats.engine.jit.masks import has_bit
from crokistats.engine.kernel import AIM, PLACE, SPEED, attempt
from crokistats.engine.layout import SHOOTER, Floats, Hand, Ints, Setup, World
from crokistats.engine.value.network import (
    EvaluationContext,
    Network,
    compiled_round_value,
    evaluate,
)
from crokistats.strategy.self_play.goals import Goals
from crokistats.strategy.self_play.policy import CHOOSING, REPLAYING, choose
from crokistats.strategy.self_play.shortlist import Shortlist

MOST_COUNTERFACTUALS = 16
# These stand for styles. One plays the shot that the real player chose, and the other chooses in
# the way that they did on this turn.
SAME_SHOT = -1
SAME_WAY = -3
_DRAWS = 48


class TurnReplay:
    """The record of one replayed turn."""

    reviewed: bool  # The turn was replayed.
    nearest_x: float  # the opposing disc nearest the hole, or NaN on an open board
    nearest_y: float
    # These are shares of the first counterfactual player's attempts: those that made a 20, and
    # those that took a disc out and stayed on.
    twenty_share: float
    staying_share: float
    # The round's expected points after each counterfactual player's shot.
    worths: Annotated[Floats, MOST_COUNTERFACTUALS]


@compiled
def replay_turn(
    setup: Setup,
    network: Network,
    world: World,
    context: EvaluationContext,
    hands: Any,
    styles: Ints,
    real_style: int,
    goals: Goals,
    shortlist: Shortlist,
    key: np.uint64,
    replay: TurnReplay,
) -> None:
    """Replay one turn with each of some counterfactual `hands`, and fill in `replay`.

    `styles` has one for each, and all face the same draws. The real player's chosen shot is first
    on the shortlist, before and afterwards.
    """
    _note_nearest(world, replay)
    shot = shortlist.shots[0]
    chosen = shot[PLACE], shot[AIM], shot[SPEED]
    for index in range(len(styles)):
        hand: Hand = hands[index]
        style = real_style if styles[index] == SAME_WAY else styles[index]
        if style != SAME_SHOT:
            # Like the real player, this one does not know of its biases. So it chooses without
            # them, and then plays with them.
            biases = hand.aim_bias, hand.speed_bias
            hand.aim_bias = hand.speed_bias = 0.0
            choosing = branch(key, CHOOSING)
            choose(setup, network, world, context, hand, style, goals, shortlist, choosing)
            hand.aim_bias, hand.speed_bias = biases
        fill_errors(hand, branch(key, REPLAYING), 0, True, shortlist.errors[:_DRAWS])
        for draw in range(_DRAWS):
            attempt(setup, world, hand, shot, shortlist.errors[draw])
            if index == 0:
                _count_attempt(world, replay)
            evaluate(setup, network, world, context)
            worth = compiled_round_value(context.probabilities, network.by_difference)
            replay.worths[index] += worth / _DRAWS
        shot[PLACE], shot[AIM], shot[SPEED] = chosen
        shortlist.count = 1
    replay.reviewed = True


@inlined
def _count_attempt(world: World, replay: TurnReplay) -> None:
    """Add the attempt just played to the replay's shares."""
    is_twenty = world.valid and world.my_twenties > 0
    is_hit_and_stay = world.valid and world.takeouts > 0 and has_bit(world.staying, SHOOTER)
    replay.twenty_share += is_twenty / _DRAWS
    replay.staying_share += is_hit_and_stay / _DRAWS


@inlined
def _note_nearest(world: World, replay: TurnReplay) -> None:
    """Record where the opposing disc nearest the hole lies, or NaN if there is none."""
    replay.nearest_x = math.nan
    replay.nearest_y = math.nan
    least_square = math.inf
    for disc in range(1, world.count):
        x = world.home_x[disc]
        y = world.home_y[disc]
        square = x * x + y * y
        if not world.mine[disc] and square < least_square:
            replay.nearest_x = x
            replay.nearest_y = y
            least_square = square
