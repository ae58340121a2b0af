"""What a position is worth to the side that has just shot: a small network, run on each outcome of a search.

The network adds to a plain guess from the score alone, so with no weights it plays for points, and it stays
sensible at leads that it has never seen. docs/rounds.md says how it is trained.
"""

import math
from typing import Annotated, Any

from crokistats.engine.jit.compiling import compiled, inlined
from crokistats.engine.jit.vectors import as_bits, dense, load, lowest_bit, maximum, store
from crokistats.engine.layout import RESTING, Floats, Setup, Singles, World, compiled_type
from crokistats.engine.referee.ruling import points_at
from crokistats.game.primitives import TWENTY_POINTS

# An outlook: the chances of the round's three results, and the expected final lead in points.
OUTLOOK = ("win", "tie", "loss", "margin")
WIN, TIE, LOSS, MARGIN = range(len(OUTLOOK))

# The features' indexes. Those of the second line start blocks (the seats' skills, three one-hot codes, and each side's
# discs), and `FEATURES` is their total number.
LEAD, LEAD_PER_ROOT, TWENTY_LEAD, SHOTS_LEFT, NEARNESS_OF_END, HAMMER, SKILL_EDGE, EMPTY_BOARD = range(8)
SKILLS, LAST_SIX_SHOTS, TWENTY_LEADS, CLOSE_LEADS, MY_DISCS, THEIR_DISCS, FEATURES = 8, 12, 18, 25, 38, 51, 64
# Offsets within a side's block. A chance of a takeout or a 20 is the other side's, against a lone disc at that spot.
ANY, SEVERAL, COUNT, POINTS, MOST_POINTS, SAFE_POINTS, SAFETY, MOST_SAFETY, LATER_SAFETY = range(9)
BEST_TAKEOUT, BEST_TWENTY, TWENTIES, NEARNESS_TO_HOLE = range(9, 13)

WIDE, NARROW = 48, 16  # the two hidden layers
CHANCE_CELLS = 30  # cells of `Network.chances` from the centre to the shooting line
_TAKEOUT, _TWENTY = range(2)
_MIDDLING_SKILL = 0.55
_MARGIN_WORTH = 1e-4  # of a round's win, for each point: so that a decided round is still played well


class Network:
    """The value network's weights, and the table of chances that its features use.

    The layers come first, so that each row of weights starts a line of the cache.
    """

    weights_1: Annotated[Singles, (FEATURES, WIDE)]
    biases_1: Annotated[Singles, WIDE]
    weights_2: Annotated[Singles, (WIDE, NARROW)]
    biases_2: Annotated[Singles, NARROW]
    weights_3: Annotated[Singles, (NARROW, len(OUTLOOK))]
    biases_3: Annotated[Singles, len(OUTLOOK)]
    by_difference: bool  # a round gives the difference of the totals
    doubles: bool
    # A middling player's best takeout and best 20, by where the disc is: towards their seat, and aside.
    chances: Annotated[Singles, (2 * CHANCE_CELLS + 1, CHANCE_CELLS + 1, 2)]


class Stakes:
    """The state of the round around one shot, and scratch space for the network. Each thread has its own."""

    twenty_lead: int  # my 20s less theirs, before the shot
    shots_left: int  # of both sides, after it
    skills: Annotated[Floats, 4]  # open-20 rates, clockwise from mine; in singles each player has two seats
    features: Annotated[Singles, FEATURES]
    layer_1: Annotated[Singles, WIDE]
    layer_2: Annotated[Singles, NARROW]
    layer_3: Annotated[Singles, len(OUTLOOK)]
    outlook: Annotated[Floats, len(OUTLOOK)]


def round_value(outlook: Any, by_difference: bool) -> Any:
    """Return what a round is expected to give: 2 × win + tie, or under scoring by difference the margin.

    The first axis of `outlook` is that of `OUTLOOK`. Compiled code calls this as `value_of`.
    """
    return outlook[MARGIN] if by_difference else 2 * outlook[WIN] + outlook[TIE]


value_of = inlined(round_value)


@compiled
def evaluate(setup: Setup, network: Network, world: World, stakes: Stakes) -> float:
    """Return the value to me of the position after a ruled shot, and fill in `stakes.outlook`.

    The value is the round's expected points under these rules: 2 for a win and 1 for a tie, with a slight liking for a
    wide margin, or else the expected difference. It is what a search maximises.
    """
    twenty_lead = stakes.twenty_lead + world.my_twenties - world.their_twenties
    for slot in range(FEATURES):
        stakes.features[slot] = 0
    lead = TWENTY_POINTS * twenty_lead + _describe_discs(setup, network, world, stakes)
    outlook = stakes.outlook
    if stakes.shots_left == 0:
        outlook[WIN], outlook[TIE], outlook[LOSS], outlook[MARGIN] = lead > 0, lead == 0, lead < 0, lead
    else:
        _describe_round(stakes, lead, twenty_lead)
        _run(network, stakes, lead)
    tie_break = 0.0 if network.by_difference else 2 * _MARGIN_WORTH * outlook[MARGIN]
    return float(value_of(outlook, network.by_difference) + tie_break)


@inlined
def _describe_round(stakes: Stakes, lead: int, twenty_lead: int) -> None:
    """Fill in the features of the score, the shots left and the skills. `lead` is my total less theirs, in points."""
    features, left, skills = stakes.features, stakes.shots_left, stakes.skills
    root = math.sqrt(left)
    features[LEAD], features[LEAD_PER_ROOT] = min(max(lead / 50, -4.0), 4.0), lead / (TWENTY_POINTS * root)
    features[TWENTY_LEAD] = min(max(twenty_lead / 3, -3.0), 3.0)
    features[SHOTS_LEFT], features[NEARNESS_OF_END], features[HAMMER] = left / 16, 1 / root, left % 2 == 0
    features[SKILL_EDGE] = (skills[0] + skills[2] - skills[1] - skills[3]) * root / 2
    for seat in range(4):
        features[SKILLS + seat] = 5 * (skills[seat] - _MIDDLING_SKILL)
    features[EMPTY_BOARD] = features[MY_DISCS + ANY] + features[THEIR_DISCS + ANY] == 0
    if left <= 6:
        features[LAST_SIX_SHOTS + left - 1] = 1
    if abs(twenty_lead) <= 3:
        features[TWENTY_LEADS + 3 + twenty_lead] = 1
    if abs(lead) <= 30:
        features[CLOSE_LEADS + 6 + lead // 5] = 1


@inlined
def _describe_discs(setup: Setup, network: Network, world: World, stakes: Stakes) -> int:
    """Fill in the features of both sides' discs, and return my lead on the board in points, without the 20s."""
    features, lead = stakes.features, 0
    for disc in range(world.count):
        if world.kept[disc] != RESTING:
            continue
        x, y = world.x[disc], world.y[disc]
        points = points_at(setup, x, y)
        # My discs face the next shooter. Theirs face me, or in doubles first my partner.
        if world.mine[disc]:
            side, lead, seat_x, seat_y = MY_DISCS, lead + points, setup.seat_x, setup.seat_y
        else:
            side, lead, seat_x, seat_y = THEIR_DISCS, lead - points, 0.0, 1.0 if network.doubles else -1.0
        towards, aside = x * seat_x + y * seat_y, abs(y * seat_x - x * seat_y)
        takeout, twenty = _chances(setup, network, towards, aside)
        later = _chances(setup, network, -towards, aside)[_TAKEOUT] if network.doubles else takeout
        safety, worth = 3 * (1 - takeout), points / 15
        features[side + SEVERAL] = features[side + ANY]
        features[side + ANY] = 1
        features[side + COUNT] += 0.5
        features[side + POINTS] += worth / 2
        features[side + SAFETY] += safety / 2
        features[side + SAFE_POINTS] += safety * worth / 2
        features[side + LATER_SAFETY] += 1.5 * (1 - later)
        features[side + TWENTIES] += twenty
        nearness = max(1 - math.sqrt(x * x + y * y) / setup.centre_limit, 0.0)
        for slot, value in (
            (MOST_POINTS, worth), (MOST_SAFETY, safety), (BEST_TAKEOUT, takeout),
            (BEST_TWENTY, 2 * twenty), (NEARNESS_TO_HOLE, nearness),
        ):  # fmt: skip
            features[side + slot] = max(features[side + slot], value)
    return lead


@inlined
def _chances(setup: Setup, network: Network, towards: float, aside: float) -> tuple[float, float]:
    """Return a middling player's best chances of a takeout and of a 20 against a lone disc, by bilinear interpolation.

    The disc lies `towards` mm from the hole in the direction of their seat, and `aside` mm to either side.
    """
    cells_per_mm = CHANCE_CELLS / setup.shooting_radius
    row, column = towards * cells_per_mm + CHANCE_CELLS, aside * cells_per_mm
    i, j = math.floor(row), math.floor(column)
    takeout = twenty = 0.0
    for a in range(2):
        for b in range(2):
            weight = (row - i if a else 1 + i - row) * (column - j if b else 1 + j - column)
            takeout += weight * network.chances[i + a, j + b, _TAKEOUT]
            twenty += weight * network.chances[i + a, j + b, _TWENTY]
    return takeout, twenty


@inlined
def _first_layer(network: Network, stakes: Stakes) -> None:
    """Compute the first hidden layer and its ReLU. Most features are 0 and are skipped; 48 units make 3 vectors."""
    present = 0
    for first in range(0, FEATURES, 16):
        present |= as_bits(load(stakes.features, first) != 0) << first
    low, middle, high = load(network.biases_1, 0), load(network.biases_1, 16), load(network.biases_1, 32)
    while present:
        level, weights = stakes.features[lowest_bit(present)], network.weights_1[lowest_bit(present)]
        present &= present - 1
        low, middle = low + level * load(weights, 0), middle + level * load(weights, 16)
        high = high + level * load(weights, 32)
    store(stakes.layer_1, 0, maximum(low, 0))
    store(stakes.layer_1, 16, maximum(middle, 0))
    store(stakes.layer_1, 32, maximum(high, 0))


@inlined
def _run(network: Network, stakes: Stakes, lead: int) -> None:
    """Run the network's forward pass on `stakes.features`, and fill in `stakes.outlook`. `lead` is mine, in points.

    `forward` in `scripts/train_value.py` has the same sums in NumPy, and that script has their gradients.
    """
    _first_layer(network, stakes)
    dense(stakes.layer_1, network.weights_2, network.biases_2, stakes.layer_2)
    store(stakes.layer_2, 0, maximum(load(stakes.layer_2, 0), 0))
    dense(stakes.layer_2, network.weights_3, network.biases_3, stakes.layer_3)
    win, tie, loss, margin = stakes.layer_3[WIN], stakes.layer_3[TIE], stakes.layer_3[LOSS], stakes.layer_3[MARGIN]
    guess = stakes.features[LEAD_PER_ROOT]
    win_odds, loss_odds = math.exp(min(win + guess - tie, 200.0)), math.exp(min(loss - guess - tie, 200.0))
    share = 1 / (win_odds + 1 + loss_odds)
    stakes.outlook[WIN], stakes.outlook[TIE], stakes.outlook[LOSS] = win_odds * share, share, loss_odds * share
    stakes.outlook[MARGIN] = lead + TWENTY_POINTS * margin


NETWORK, STAKES = compiled_type(Network), compiled_type(Stakes)
