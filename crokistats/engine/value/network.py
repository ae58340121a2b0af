"""The value network: what a position is worth to the side that has just shot.

The network adds to a plain guess from the score alone, so with no weights it plays for points, and
it stays sensible at leads that it has never seen. docs/rounds.md says how it is trained.

It has two hidden layers. Beside the first is a turn layer, which sees only the features of the turn
and learns what the skills are worth together. All that depends on the turn alone is worked out
once for all its shots.
"""

import math
from typing import Annotated, Any

from crokistats.engine.jit.compiling import compiled, entry_point, inlined
from crokistats.engine.jit.masks import each_bit
from crokistats.engine.jit.vectors import as_bits, dense, load_16, maximum, store
from crokistats.engine.layout import (
    SETUP,
    SLOTS,
    WORLD,
    Floats,
    Ints,
    Setup,
    Singles,
    World,
    compiled_type,
)
from crokistats.engine.value.features import (
    CHANCE_CELLS,
    FEATURES,
    LEAD_PER_ROOT,
    POSITION_FEATURES,
    SKILLS_SHAPE,
    TURN_FEATURES,
    encode_discs,
    encode_score,
    encode_turn,
)
from crokistats.game.primitives import TWENTY_POINTS

# What the network foresees of a round. These "outcome probabilities" are the chances of its three
# results, followed by the expected final lead in points.
OUTCOME_FIELDS = ("win", "tie", "loss", "margin")
WIN, TIE, LOSS, MARGIN = range(len(OUTCOME_FIELDS))

# The units in the first hidden layer and in the turn layer, and those in the second.
WIDE = 64
NARROW = 32

_CACHE_SLOTS = 13  # positions whose evaluation is kept for the turn
# Each point of margin is worth this share of a win, so that a decided round is still played well.
_MARGIN_WORTH = 1e-4
_LARGEST_LOG_ODDS = 200.0  # A limit keeps the odds finite.


class Network:
    """The value network's weights, and the table of chances that its features use.

    The layers come first, so that each row of weights starts a line of the cache.
    """

    weights_1: Annotated[Singles, (FEATURES, WIDE)]
    biases_1: Annotated[Singles, WIDE]
    turn_weights_1: Annotated[Singles, (TURN_FEATURES, WIDE)]
    turn_biases_1: Annotated[Singles, WIDE]
    turn_weights_2: Annotated[Singles, (WIDE, NARROW)]
    weights_2: Annotated[Singles, (WIDE, NARROW)]
    biases_2: Annotated[Singles, NARROW]
    weights_3: Annotated[Singles, (NARROW, len(OUTCOME_FIELDS))]
    biases_3: Annotated[Singles, len(OUTCOME_FIELDS)]
    by_difference: bool  # A round gives the difference of the totals.
    doubles: bool
    # A middling player's best takeout and best 20, by where the disc is: towards their seat, and
    # aside.
    chances: Annotated[Singles, (2 * CHANCE_CELLS + 1, CHANCE_CELLS + 1, 2)]


class EvaluationContext:
    """The state of the round around one shot, and scratch space for the network.

    Each thread has its own.
    """

    twenty_lead: int  # my 20s less theirs, before the shot
    shots_left: int  # of both sides, after it
    # There is a row for each seat, clockwise from mine. In singles each player has two seats.
    skills: Annotated[Floats, SKILLS_SHAPE]
    features: Annotated[Singles, FEATURES]
    turn_layer: Annotated[Singles, WIDE]
    # These are the two hidden layers' biases, plus what the turn adds to them.
    turn_sums_1: Annotated[Singles, WIDE]
    turn_sums_2: Annotated[Singles, NARROW]
    layer_1: Annotated[Singles, WIDE]
    layer_2: Annotated[Singles, NARROW]
    layer_3: Annotated[Singles, len(OUTCOME_FIELDS)]
    probabilities: Annotated[Floats, len(OUTCOME_FIELDS)]  # of the last evaluation
    # This is the cache of `evaluate`, which is a hash table.
    cached_keys: Annotated[Ints, _CACHE_SLOTS]
    cached_probabilities: Annotated[Floats, (_CACHE_SLOTS, len(OUTCOME_FIELDS))]


NETWORK = compiled_type(Network)
CONTEXT = compiled_type(EvaluationContext)


def round_value(probabilities: Any, by_difference: bool) -> Any:
    """Return what a round is expected to give: 2 × win + tie, or by difference the margin.

    The first axis of `probabilities` is that of `OUTCOME_FIELDS`. Compiled code calls this as
    `compiled_round_value`.
    """
    if by_difference:
        return probabilities[MARGIN]
    return 2 * probabilities[WIN] + probabilities[TIE]


compiled_round_value = inlined(round_value)


@compiled
def begin_turn(setup: Setup, network: Network, context: EvaluationContext) -> None:
    """Prepare to `evaluate` a turn's shots, once the context has its score, shots and skills."""
    context.cached_keys[:] = -1
    for slot in range(FEATURES):
        context.features[slot] = 0
    if context.shots_left:
        encode_turn(setup, context.skills, context.shots_left, context.features)
        _turn_pass(network, context)


@compiled
def evaluate(setup: Setup, network: Network, world: World, context: EvaluationContext) -> float:
    """Return the value to me of the position after a ruled shot, and set its probabilities.

    The value is the round's expected points under these rules: 2 for a win and 1 for a tie, with a
    slight liking for a wide margin, or else the expected difference. It is what a search maximises.

    A 20, a peel or a foul mostly leaves a position that another try has left already. Such
    positions, with no disc anywhere new, are cached for the turn, and the network is not run again.
    """
    is_cacheable = not world.moved & world.staying
    # Such a position is known by the 20s that were made and the discs that have gone.
    key = (world.my_twenties * SLOTS + world.their_twenties) << SLOTS | world.moved
    slot = key % _CACHE_SLOTS
    probabilities = context.probabilities
    if is_cacheable and context.cached_keys[slot] == key:
        _copy(context.cached_probabilities[slot], probabilities)
    else:
        assess(setup, network, world, context)
        if is_cacheable:
            context.cached_keys[slot] = key
            _copy(probabilities, context.cached_probabilities[slot])
    tie_break = 0.0 if network.by_difference else 2 * _MARGIN_WORTH * probabilities[MARGIN]
    return float(compiled_round_value(probabilities, network.by_difference) + tie_break)


@inlined
def _copy(source: Floats, target: Floats) -> None:
    """Copy outcome probabilities. Assigning a slice would need numba's runtime."""
    for column in range(len(OUTCOME_FIELDS)):
        target[column] = source[column]


@entry_point(SETUP, NETWORK, WORLD, CONTEXT)
def assess(setup: Setup, network: Network, world: World, context: EvaluationContext) -> None:
    """Set the context's features and probabilities after a ruled shot, using no cache."""
    twenty_lead = context.twenty_lead + world.my_twenties - world.their_twenties
    for slot in range(POSITION_FEATURES):
        context.features[slot] = 0
    board_lead = encode_discs(setup, network.chances, network.doubles, world, context.features)
    lead = TWENTY_POINTS * twenty_lead + board_lead
    probabilities = context.probabilities
    if context.shots_left == 0:
        probabilities[WIN] = lead > 0
        probabilities[TIE] = lead == 0
        probabilities[LOSS] = lead < 0
        probabilities[MARGIN] = lead
    else:
        encode_score(context.shots_left, lead, twenty_lead, context.features)
        _forward_pass(network, context, lead)


@inlined
def _turn_pass(network: Network, context: EvaluationContext) -> None:
    """Set the context's two sums for the turn, while the features of the position are all 0."""
    dense(context.features, network.weights_1, network.biases_1, context.turn_sums_1)
    of_the_turn = context.features[POSITION_FEATURES:]
    dense(of_the_turn, network.turn_weights_1, network.turn_biases_1, context.turn_layer)
    _rectify(context.turn_layer)
    dense(context.turn_layer, network.turn_weights_2, network.biases_2, context.turn_sums_2)


@inlined
def _rectify(layer: Singles) -> None:
    """Apply the ReLU to a layer."""
    for first in range(0, len(layer), 16):
        store(layer, first, maximum(load_16(layer, first), 0))


@inlined
def _first_layer(network: Network, context: EvaluationContext) -> None:
    """Compute the first hidden layer and its ReLU.

    Most features are 0, and are skipped. The 64 units are summed as four vectors of 16.
    """
    sums = context.turn_sums_1
    a = load_16(sums, 0)
    b = load_16(sums, 16)
    c = load_16(sums, 32)
    d = load_16(sums, 48)
    for first in range(0, POSITION_FEATURES, 16):
        for offset in each_bit(as_bits(load_16(context.features, first) != 0)):
            level = context.features[first + offset]
            weights = network.weights_1[first + offset]
            a = a + level * load_16(weights, 0)
            b = b + level * load_16(weights, 16)
            c = c + level * load_16(weights, 32)
            d = d + level * load_16(weights, 48)
    store(context.layer_1, 0, maximum(a, 0))
    store(context.layer_1, 16, maximum(b, 0))
    store(context.layer_1, 32, maximum(c, 0))
    store(context.layer_1, 48, maximum(d, 0))


@inlined
def _forward_pass(network: Network, context: EvaluationContext, lead: int) -> None:
    """Run the rest of the network after `_turn_pass`, and set `context.probabilities`.

    `lead` is mine, in points. `ValueModel` in `scripts/value_model.py` is what is trained, and a
    test holds the two to the same results.
    """
    _first_layer(network, context)
    dense(context.layer_1, network.weights_2, context.turn_sums_2, context.layer_2)
    _rectify(context.layer_2)
    dense(context.layer_2, network.weights_3, network.biases_3, context.layer_3)
    win = context.layer_3[WIN]
    tie = context.layer_3[TIE]
    loss = context.layer_3[LOSS]
    margin = context.layer_3[MARGIN]
    # This is a softmax, taken as odds against a tie, of the logits plus a guess from the score.
    guess = context.features[LEAD_PER_ROOT]
    win_odds = math.exp(min(win + guess - tie, _LARGEST_LOG_ODDS))
    loss_odds = math.exp(min(loss - guess - tie, _LARGEST_LOG_ODDS))
    share = 1 / (win_odds + 1 + loss_odds)
    context.probabilities[WIN] = win_odds * share
    context.probabilities[TIE] = share
    context.probabilities[LOSS] = loss_odds * share
    context.probabilities[MARGIN] = lead + TWENTY_POINTS * margin
