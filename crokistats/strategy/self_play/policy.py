"""Choosing a shot in self-play: the shortlist is raced under the player's error, and scored as the style demands."""

import math

import numpy as np

from crokistats.engine.draws import branch, fill_slips, uniform
from crokistats.engine.jit.compiling import compiled, inlined
from crokistats.engine.kernel import attempt
from crokistats.engine.layout import RESTING, SLOTS, Hand, Setup, World
from crokistats.engine.referee.tagging import HIDE, PEEL, TAKEOUT, TWENTY, tag
from crokistats.engine.value.network import Network, Stakes, evaluate
from crokistats.strategy.self_play.shortlist import AIM, PLACE, REMEMBERED, SETTLED, SPEED, TOTAL, Shortlist, propose

STYLE_ORDER = ("best", "twenty", "takeout", "peel", "hide")  # compiled code knows a style by its index here
_BEST, _TWENTY, _TAKEOUT, _PEEL, _HIDE = range(len(STYLE_ORDER))
_POINT_WORTH = 0.002  # to a style with a habit, which breaks ties by the points that a shot gains

# Every style gets the same race. After each heat so many shots go on; after the second, each is also varied.
_FIRST_DRAWS, _SECOND_DRAWS, _THIRD_DRAWS, _FINAL_DRAWS = 5, 14, 24, 80
_SECOND_FIELD, _THIRD_FIELD, _FINAL_FIELD = 14, 4, 3
_VARIATIONS = 3


@compiled
def choose(
    setup: Setup,
    network: Network,
    world: World,
    stakes: Stakes,
    hand: Hand,
    style: int,
    shortlist: Shortlist,
    key: np.uint64,
) -> None:
    """Choose the shot for a hand and style, and leave it first on the shortlist.

    Proposed shots race by successive halving: each heat gives fewer of them more quasi-Monte Carlo draws. The shortlist
    ends empty only if discs block the whole line.
    """
    propose(setup, world, hand, shortlist, branch(key, 0))
    shortlist.outcomes[:], first = -1, 0
    for draws, field in (
        (_FIRST_DRAWS, _SECOND_FIELD),
        (_SECOND_DRAWS, _THIRD_FIELD),
        (_THIRD_DRAWS, _FINAL_FIELD),
        (_FINAL_DRAWS, 1),
    ):
        if draws == _THIRD_DRAWS:
            if shortlist.count and shortlist.shots[0, SETTLED]:
                return
            _vary(hand, shortlist, branch(key, 1))
        fill_slips(hand, branch(key, 2), first, True, shortlist.slips[:draws])
        first += draws
        for row in range(shortlist.count):
            for slip in range(draws):
                attempt(setup, world, hand, shortlist.shots[row], shortlist.slips[slip])
                shortlist.shots[row, TOTAL] += (
                    _by_value(setup, network, world, stakes, shortlist)
                    if style == _BEST
                    else _by_habit(setup, world, style)
                )
        _keep_leaders(shortlist, field)


@inlined
def _by_value(setup: Setup, network: Network, world: World, stakes: Stakes, shortlist: Shortlist) -> float:
    """Return the value network's score for the shot just played, which is what the `best` style maximises.

    A 20, a peel or a foul mostly leaves a position that another try has left already. Such outcomes, with no disc
    anywhere new, are cached for the turn, and the network is not run again.
    """
    outcome, repeats = (world.my_twenties * SLOTS + world.their_twenties) << SLOTS, True
    for disc in range(world.count):
        outcome |= int(world.moved[disc]) << disc
        repeats &= (world.moved[disc] == 0) | (world.kept[disc] != RESTING)
    slot = outcome % REMEMBERED
    if repeats and shortlist.outcomes[slot] == outcome:
        return float(shortlist.outcome_worths[slot])
    worth = evaluate(setup, network, world, stakes)
    if repeats:
        shortlist.outcomes[slot], shortlist.outcome_worths[slot] = outcome, worth
    return worth


@inlined
def _by_habit(setup: Setup, world: World, style: int) -> float:
    """Return a fixed style's score for the shot just played: 1 for each tag that it wants, and a little for points."""
    bits = tag(setup, world, int(style == _HIDE))
    if style == _HIDE:
        met = int(bits & HIDE != 0) + int(bits & TAKEOUT != 0)
    elif style == _TWENTY or not world.has_theirs:
        met = int(bits & TWENTY != 0)
    else:
        met = int(bits & TAKEOUT != 0) + int(style == _PEEL and bits & PEEL != 0)
    return met + _POINT_WORTH * world.points


@inlined
def _keep_leaders(shortlist: Shortlist, field: int) -> None:
    """Cut the shortlist to the `field` shots with the highest totals, best first."""
    shots, field = shortlist.shots, min(field, shortlist.count)
    for rank in range(field):
        best = rank
        for row in range(rank + 1, shortlist.count):
            if shots[row, TOTAL] > shots[best, TOTAL]:
                best = row
        for column in range(shots.shape[1]):
            shots[rank, column], shots[best, column] = shots[best, column], shots[rank, column]
    shortlist.count = field


@inlined
def _vary(hand: Hand, shortlist: Shortlist, key: np.uint64) -> None:
    """Add shots of slightly different aim and speed for each leader that is not settled, and reset all the totals."""
    shots = shortlist.shots
    for leader in range(shortlist.count):
        shots[leader, TOTAL] = 0.0
        for _ in range(0 if shots[leader, SETTLED] else _VARIATIONS):
            row = shortlist.count
            shots[row, PLACE], shots[row, TOTAL], shots[row, SETTLED] = shots[leader, PLACE], 0.0, 0.0
            shots[row, AIM] = shots[leader, AIM] + (hand.aim_sd + 0.2) * (1.6 * uniform(key, row, 1, True) - 0.8)
            shots[row, SPEED] = shots[leader, SPEED] * math.exp(0.4 * uniform(key, row, 2, True) - 0.2)
            shortlist.count += 1
