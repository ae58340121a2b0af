"""The inputs of the value network: the score, the players, the board, and each side's discs."""

import math

from crokistats.engine.jit.compiling import inlined
from crokistats.engine.jit.masks import each_bit
from crokistats.engine.layout import Floats, Setup, Singles, World
from crokistats.engine.referee.ruling import points_at
from crokistats.game.primitives import TWENTY_POINTS

# The index of each feature. The trained weights depend on these, so a change means new training.
# "Shots left" are those of both sides after this one, and "root" is the square root of that.
# The first are those of the position that a shot leaves.
LEAD = 0
LEAD_PER_ROOT = 1
TWENTY_LEAD = 2
EMPTY_BOARD = 3
TWENTY_LEADS = 4  # a one-hot code of a lead of -3 to 3 in 20s
CLOSE_LEADS = 11  # a one-hot code of a lead of -30 to 30 points
MY_DISCS = 24  # a block of the features of one side's discs
THEIR_DISCS = 37
MY_GUARDS = 50  # a block of the features of one side's guards
THEIR_GUARDS = 56
POSITION_FEATURES = 64  # Each count is rounded up to whole vectors of 16.
# The rest are those of the turn, which no shot of it can change.
SHOTS_LEFT = 64
NEARNESS_OF_END = 65
HAMMER = 66
SKILL_EDGE = 67
SKILLS = 68  # four open-20 rates, by seat
LAST_SIX_SHOTS = 72  # a one-hot code of 1 to 6 shots left
SLOWNESS = 78
MY_LOGIT = 79
THEIR_LOGIT = 80
LOGIT_EDGE = 81
FIRM_ERRORS = 82  # four, by seat
WEIGHT_ERRORS = 86  # four, by seat
FIRM_EDGE = 90
WEIGHT_EDGE = 91
FORGIVENESS = 92
HAMMERS_TOUCH = 93  # This and the next are both sides' skill, signed by who has the hammer.
HAMMERS_FIRMNESS = 94
FEATURES = 96
TURN_FEATURES = FEATURES - POSITION_FEATURES

# The offsets within a block of discs. A chance of a takeout or a 20 is the other side's, against a
# lone disc at that spot, and safety is the chance that such a takeout fails.
ANY = 0
SEVERAL = 1
COUNT = 2
POINTS = 3
MOST_POINTS = 4
SAFE_POINTS = 5
SAFETY = 6
MOST_SAFETY = 7
LATER_SAFETY = 8  # against the second opponent, in doubles
BEST_TAKEOUT = 9
BEST_TWENTY = 10
TWENTIES = 11
NEARNESS_TO_HOLE = 12

# The offsets within a block of guards.
BEHIND_OWN = 0  # how well the side's discs are covered by its own
BEHIND_OTHER = 1  # how well they are covered by the other side's
BACKED = 2  # how squarely any disc stands behind them
BEST_OPEN_TAKEOUT = 3  # the best takeout that the guards leave
NEAR_OWN = 4  # how near they lie to each other
NEAR_OTHER = 5  # how near they lie to the other side's

# The table of chances has so many cells from the centre to the shooting line, and this last axis.
CHANCE_CELLS = 30
TAKEOUT_CHANCE, TWENTY_CHANCE = range(2)

# The columns of a table of skills, which has a row for each seat: the open-20 rate, and the
# logarithms of the mean error of aim on a firm shot and of the mean error of weight, each over a
# middling player's.
OPEN_TWENTY_RATE, FIRM_ERROR, WEIGHT_ERROR = range(3)
SKILLS_SHAPE = (4, 3)

_MIDDLING_SKILL = 0.55
_MIDDLING_DECELERATION = 265.0  # mm/s², about that of a tournament board
# Guards are judged from three places: 35° left, the middle and 35° right, as cosines and sines.
_VIEWS = ((0.819, -0.574), (1.0, 0.0), (0.819, 0.574))
_NEAR = 4.0  # disc widths between centres, beyond which two discs are not near


@inlined
def encode_turn(setup: Setup, skills: Floats, left: int, features: Singles) -> None:
    """Fill in the features that no shot of this turn can change.

    Those are of the shots `left` after it, the skills and the board. `skills` has a row for each
    seat, clockwise from mine.
    """
    root = math.sqrt(left)
    features[SHOTS_LEFT] = left / 16
    features[NEARNESS_OF_END] = 1 / root
    has_hammer = left % 2 == 0
    features[HAMMER] = has_hammer
    for seat in range(4):
        features[SKILLS + seat] = 5 * (skills[seat, OPEN_TWENTY_RATE] - _MIDDLING_SKILL)
        features[FIRM_ERRORS + seat] = skills[seat, FIRM_ERROR]
        features[WEIGHT_ERRORS + seat] = skills[seat, WEIGHT_ERROR]
    my_rate, their_rate = _by_side(skills, OPEN_TWENTY_RATE)
    my_firm_error, their_firm_error = _by_side(skills, FIRM_ERROR)
    my_weight_error, their_weight_error = _by_side(skills, WEIGHT_ERROR)
    # An edge in skill tells more, the more shots are left.
    features[SKILL_EDGE] = (my_rate - their_rate) * root
    features[FIRM_EDGE] = (their_firm_error - my_firm_error) * root / 4
    features[WEIGHT_EDGE] = (their_weight_error - my_weight_error) * root / 4
    # Near 0 and 100%, a point of open-20 rate matters far more than in the middle, which the logits
    # show.
    mine = _logit(my_rate)
    theirs = _logit(their_rate)
    features[MY_LOGIT] = mine / 2
    features[THEIR_LOGIT] = theirs / 2
    features[LOGIT_EDGE] = (mine - theirs) * root / 6
    # What the hammer is worth depends on the level of the game.
    hammer_sign = 1 if has_hammer else -1
    features[HAMMERS_TOUCH] = hammer_sign * (mine + theirs) / 4
    features[HAMMERS_FIRMNESS] = hammer_sign * (my_firm_error + their_firm_error) / 2
    features[FORGIVENESS] = 2 * math.log(setup.hole_forgiveness)
    features[SLOWNESS] = math.log(setup.deceleration / _MIDDLING_DECELERATION)
    if left <= 6:
        features[LAST_SIX_SHOTS + left - 1] = 1


@inlined
def encode_score(left: int, lead: int, twenty_lead: int, features: Singles) -> None:
    """Fill in the features of the score, after those of the discs.

    `lead` is my total less theirs, in points.
    """
    features[LEAD] = min(max(lead / 50, -4.0), 4.0)
    features[LEAD_PER_ROOT] = lead / (TWENTY_POINTS * math.sqrt(left))
    features[TWENTY_LEAD] = min(max(twenty_lead / 3, -3.0), 3.0)
    features[EMPTY_BOARD] = features[MY_DISCS + ANY] + features[THEIR_DISCS + ANY] == 0
    if abs(twenty_lead) <= 3:
        features[TWENTY_LEADS + 3 + twenty_lead] = 1
    if abs(lead) <= 30:
        features[CLOSE_LEADS + 6 + lead // 5] = 1


@inlined
def _by_side(skills: Floats, column: int) -> tuple[float, float]:
    """Return the mean of one skill over my side's seats, and over theirs."""
    mine = (skills[0, column] + skills[2, column]) / 2
    theirs = (skills[1, column] + skills[3, column]) / 2
    return mine, theirs


@inlined
def _logit(share: float) -> float:
    return math.log(share / (1 - share))


@inlined
def _keep_greatest(features: Singles, index: int, value: float) -> None:
    """Raise a feature to `value`, unless it is greater already."""
    features[index] = max(features[index], value)


@inlined
def encode_discs(
    setup: Setup, chances: Singles, doubles: bool, world: World, features: Singles
) -> int:
    """Fill in the features of both sides' discs, and return my lead in points, without 20s."""
    lead = 0
    for disc in each_bit(world.staying):
        x = world.x[disc]
        y = world.y[disc]
        points = points_at(setup, x, y)
        # My discs face the next shooter. Theirs face me, or in doubles first my partner.
        if world.mine[disc]:
            side = MY_DISCS
            lead += points
            seat_x = setup.seat_x
            seat_y = setup.seat_y
        else:
            side = THEIR_DISCS
            lead -= points
            seat_x = 0.0
            seat_y = 1.0 if doubles else -1.0
        towards = x * seat_x + y * seat_y
        aside = abs(y * seat_x - x * seat_y)
        takeout, twenty = _chances(setup, chances, towards, aside)
        later = _chances(setup, chances, -towards, aside)[TAKEOUT_CHANCE] if doubles else takeout
        safety = 3 * (1 - takeout)
        worth = points * (1 / 15)
        features[side + SEVERAL] = features[side + ANY]
        features[side + ANY] = 1
        features[side + COUNT] += 0.5
        features[side + POINTS] += worth / 2
        features[side + SAFETY] += safety / 2
        features[side + SAFE_POINTS] += safety * worth / 2
        features[side + LATER_SAFETY] += 1.5 * (1 - later)
        features[side + TWENTIES] += twenty
        nearness = max(1 - math.sqrt(x * x + y * y) / setup.centre_limit, 0.0)
        _keep_greatest(features, side + MOST_POINTS, worth)
        _keep_greatest(features, side + MOST_SAFETY, safety)
        _keep_greatest(features, side + BEST_TAKEOUT, takeout)
        _keep_greatest(features, side + BEST_TWENTY, 2 * twenty)
        _keep_greatest(features, side + NEARNESS_TO_HOLE, nearness)
        _encode_guards(setup, world, disc, seat_x, seat_y, takeout, worth, features)
    return lead


@inlined
def _encode_guards(
    setup: Setup,
    world: World,
    disc: int,
    seat_x: float,
    seat_y: float,
    takeout: float,
    worth: float,
    features: Singles,
) -> None:
    """Add to a side's guards what the other discs do for one disc that is shot at from a seat.

    `takeout` is the chance against it if it were alone, and `worth` is its points over 15.
    """
    side = MY_GUARDS if world.mine[disc] else THEIR_GUARDS
    x = world.x[disc]
    y = world.y[disc]
    behind_own = behind_other = backed = 0.0
    for other in each_bit(world.staying & ~(1 << disc)):
        to_x = world.x[other] - x
        to_y = world.y[other] - y
        is_own = world.mine[other] == world.mine[disc]
        in_front, behind = _shade(setup, x, y, to_x, to_y, seat_x, seat_y)
        backed += behind
        # Multiplying by a truth spares a branch that the processor could not predict.
        behind_own += in_front * is_own
        behind_other += in_front * (not is_own)
        nearness = 1 - math.sqrt(to_x * to_x + to_y * to_y) / (_NEAR * setup.disc_width)
        _keep_greatest(features, side + (NEAR_OWN if is_own else NEAR_OTHER), nearness)
    features[side + BEHIND_OWN] += 2 * worth * min(behind_own, 1.0)
    features[side + BEHIND_OTHER] += 2 * worth * min(behind_other, 1.0)
    features[side + BACKED] += 2 * worth * min(backed, 1.0)
    _keep_greatest(features, side + BEST_OPEN_TAKEOUT, takeout * (1 - min(behind_other, 1.0)))


@inlined
def _shade(
    setup: Setup, x: float, y: float, to_x: float, to_y: float, seat_x: float, seat_y: float
) -> tuple[float, float]:
    """Return how squarely a second disc stands in front of the one at x, y, and behind it.

    The second is `to_x`, `to_y` from the first. Each figure runs from 0 to 1, and is the mean over
    three places on the seat's line.
    """
    in_front = behind = 0.0
    for cosine, sine in _VIEWS:
        back_x = setup.shooting_radius * (seat_x * cosine - seat_y * sine) - x
        back_y = setup.shooting_radius * (seat_y * cosine + seat_x * sine) - y
        # `along` and `aside` are times the distance back to the place. That distance needs a root,
        # which is taken only for a disc that is near the line.
        along = to_x * back_x + to_y * back_y
        aside = abs(to_x * back_y - to_y * back_x)
        square = back_x * back_x + back_y * back_y
        reach = 1.5 * setup.disc_width
        if aside * aside < reach * reach * square:
            cover = (1 - aside / (reach * math.sqrt(square))) * (1 / len(_VIEWS))
            in_front += cover * (0 < along < square)
            behind += cover * (along < 0)
    return in_front, behind


@inlined
def _chances(setup: Setup, chances: Singles, towards: float, aside: float) -> tuple[float, float]:
    """Return a middling player's best chances of a takeout and of a 20 against a lone disc.

    The disc lies `towards` mm from the hole in the direction of their seat, and `aside` mm to
    either side. The table is read by bilinear interpolation.
    """
    cells_per_mm = CHANCE_CELLS / setup.shooting_radius
    row = towards * cells_per_mm + CHANCE_CELLS
    column = aside * cells_per_mm
    i = math.floor(row)
    j = math.floor(column)
    takeout = twenty = 0.0
    for a in range(2):
        for b in range(2):
            weight = (row - i if a else 1 + i - row) * (column - j if b else 1 + j - column)
            takeout += weight * chances[i + a, j + b, TAKEOUT_CHANCE]
            twenty += weight * chances[i + a, j + b, TWENTY_CHANCE]
    return takeout, twenty
