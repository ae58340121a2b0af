"""Whether advice leads with simple shots, what that costs, and whether "worse" is true.

Exits 1 on a miss. An argument gives the number of positions.

python -m benchmarks.simplicity    # about a quarter of an hour on two cores

The positions are turns of self-play. Plans that advice leaves out are not played.
"""

import sys
from typing import NamedTuple

import numpy as np

import crokistats as cs
from benchmarks.manual import summarise
from crokistats.analysis.statistics.intervals import Z
from crokistats.analysis.statistics.verdicts import Verdict
from crokistats.engine.layout import Floats
from crokistats.strategy.advising.simplicity import Intricacy
from crokistats.strategy.played_out import chance_of, rollouts
from crokistats.strategy.seating import Seating

PLAYER = cs.Player.from_open_twenty(0.65)
POSITIONS = 200
ROLLOUTS = 100  # of each plan, to the round's end, less the luck of their shots


class Case(NamedTuple):
    """One position's lead plan, and its plans' rollouts in points, with the lead's first."""

    is_clever: bool
    words: int
    results: Floats
    is_called_worse: list[bool]


def position_from_self_play(number: int) -> cs.RoundState | None:
    """Return a random turn of a round in which a straight shot at their disc exists, if any."""
    state = cs.RoundState("open")
    states = []
    for turn in cs.replay(PLAYER, PLAYER, number, seed=2029).turns[:-1]:
        state = state.after(turn.play)
        if any(cs.exposure(state.position.seen_from("12:00"), "12:00")):
            states.append(state)
    return states[np.random.default_rng(number).integers(len(states))] if states else None


def measured(state: cs.RoundState, number: int) -> Case:
    """Advise in a state, and play each plan out on the same draws, which advice has not seen."""
    advice = cs.advise(state, PLAYER, PLAYER, seed=number)
    candidates = advice.turn.candidates
    seating = Seating.between([PLAYER], [PLAYER], advice.question.setting)
    keys = [seating.setting.key("benchmark", each) for each in range(ROLLOUTS)]
    results = [
        100 * chance_of(rollouts(seating, state, each.shot, keys, sum(state.discs_left))[0].T)
        for each in candidates
    ]
    return Case(
        candidates[0].intricacy is Intricacy.CLEVER,
        len(str(advice).split()),
        np.array(results),
        [each.verdict is Verdict.WORSE for each in candidates],
    )


def shortfall(results: Floats) -> float:
    """Return how far the lead is behind the best plan.

    The best is chosen on one half of the rollouts and scored on the other, both ways round, because
    the highest of several noisy means is too high.
    """
    one, other = (half.mean(axis=1) for half in np.hsplit(results, 2))
    return float(other[one.argmax()] - other[0] + one[other.argmax()] - one[0]) / 2


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else POSITIONS
    cases: list[Case] = []
    number = 0
    while len(cases) < count:
        number += 1
        if state := position_from_self_play(number):
            cases.append(measured(state, number))
    clever = sum(case.is_clever for case in cases)
    behind = np.array([shortfall(case.results) for case in cases])
    are_worse = [
        row.mean() < case.results[0].mean()
        for case in cases
        for row, is_called_worse in zip(case.results, case.is_called_worse, strict=True)
        if is_called_worse
    ]
    longest = max(case.words for case in cases)
    half_width = Z * behind.std() / count**0.5
    print(f"The longest answer has {longest} words.")
    summarise(
        "simplicity",
        f"The advised shot needs a peg or a second kiss in {clever} of {count} positions, and is"
        f" {behind.mean():z.2f} ± {half_width:.2f} points behind the best plan shown. Of"
        f" {len(are_worse)} plans that are called worse, {sum(are_worse)} are so.",
    )
    is_simple = clever <= 0.1 * count and behind.mean() <= 0.3
    sys.exit(not (is_simple and np.mean(are_worse) >= 0.95 and longest <= 100))
