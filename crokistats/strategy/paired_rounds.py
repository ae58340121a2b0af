"""Ways to play, or sides, compared in points a game: each plays rounds on the same draws.

Two things sharpen a difference. The rounds have common random numbers, so they run alike until a
choice or a hand differs. And each shot's luck is taken off the result, as a control variate.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from crokistats.analysis.objectives import RoundObjective
from crokistats.analysis.statistics.hand_ranges import ranged
from crokistats.analysis.statistics.intervals import Estimate, clipped, mean_of
from crokistats.analysis.statistics.verdicts import Gap, Verdict, paired_gaps
from crokistats.engine.layout import Floats
from crokistats.reporting import reporter, silenced
from crokistats.rows import spread
from crokistats.strategy.hand_chances import SeatedHands
from crokistats.strategy.pricing import points_without_luck
from crokistats.strategy.rounds import play_seated_rounds, round_key
from crokistats.strategy.seating import Seating
from crokistats.strategy.self_play.playout import DESCRIBED

FEWEST_ROUNDS = 20
_ROUNDS_IN_A_BATCH = 512


@dataclass(frozen=True)
class ComparedSeating:
    """A row of a comparison of rounds, in points a game for side 0.

    Where a game has no fixed length, the points are those of a round. The difference from the best
    is that of the typical hands.
    """

    label: str
    estimate: Estimate = spread(
        rate="points", low="low", high="high", n="n", hand_low="hand_low", hand_high="hand_high"
    )
    difference: Estimate = spread(rate="difference", low="difference_low", high="difference_high")
    verdict: Verdict = spread(value="verdict")


def compare_seatings(
    seatings: Mapping[str, Seating], n: int, hammer: bool | None = None, chosen: str | None = None
) -> list[ComparedSeating]:
    """Return a row for each seating, best first, from `n` rounds of each. All have one setting.

    `hammer` is whether side 0 has it in every round, or None for every other round. A `chosen`
    seating is the baseline: it comes first, and the differences are from it.
    """
    labels = list(seatings)
    rules = seatings[labels[0]].setting.rules
    objective = RoundObjective(by_difference=rules.by_difference)
    length = rules.game_rounds or 1
    bounds = length * objective.bounds[0], length * objective.bounds[1]

    # The rounds with and without the hammer are averaged in pairs, which are independent.
    in_a_group = 2 if hammer is None else 1
    n += n % in_a_group
    has_hammer = np.arange(n) % 2 == 1 if hammer is None else np.full(n, hammer)
    points = [
        length * _points_by_round(seating, has_hammer, label).reshape(-1, in_a_group).mean(axis=1)
        for label, seating in seatings.items()
    ]

    # A sample may have missed a rare round that swings by this much.
    swing = length * objective.unit / in_a_group / 2
    gaps = paired_gaps(points, swing, 0.0, None if chosen is None else labels.index(chosen))
    rows = []
    for index, gap in gaps.items():
        middle = float(points[index].mean())
        mean = clipped(mean_of(points[index], (middle - swing, middle + swing)), *bounds)
        _, shifts = SeatedHands(seatings[labels[index]]).new_rounds
        estimate = ranged(mean._replace(n=n), length * objective.worth(shifts.T), bounds)
        difference = Estimate(gap.difference, gap.difference_low, gap.difference_high, n)
        verdict = gap.verdict if chosen is None else _beside_a_baseline(gap)
        rows.append(ComparedSeating(labels[index], estimate, difference, verdict))
    return rows


def _beside_a_baseline(gap: Gap) -> Verdict:
    if gap.verdict is Verdict.BEST:
        return Verdict.BASELINE
    return Verdict.BETTER if gap.difference_low > 0 else gap.verdict


def _points_by_round(seating: Seating, has_hammer: NDArray[np.bool_], label: str) -> Floats:
    """Return what each round gives side 0, without the luck of its shots.

    Whichever side starts, partners shoot in the order in which they are seated.
    """
    me, them, partner, their_partner = seating.players
    # In this seating they have the seat before mine, so the first of them can start.
    theirs_first = replace(seating, players=(me, their_partner, partner, them))
    report = reporter(f"Playing {label}", len(has_hammer))
    points = np.empty(len(has_hammer))
    done = 0
    for side, seated, starter in ((0, seating, 0), (1, theirs_first, 3)):
        numbers = np.flatnonzero(has_hammer == side)
        for first in range(0, len(numbers), _ROUNDS_IN_A_BATCH):
            report(done)
            batch = numbers[first : first + _ROUNDS_IN_A_BATCH]
            keys = [round_key(seating.setting, number) for number in batch.tolist()]
            with silenced():
                rounds, log = play_seated_rounds(seated, [starter] * len(keys), keys, DESCRIBED)
            sides = np.full(len(keys), side)
            points[batch] = points_without_luck(rounds, log, sides, seating.setting.rules)
            done += len(batch)
    report(done)
    return points
