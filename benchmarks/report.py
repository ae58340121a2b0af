"""A report's prices beside whole rounds played again.

Exits 1 on a miss. Run: python -m benchmarks.report
"""

import dataclasses
import functools
import sys

import numpy as np

import crokistats as cs
from benchmarks import manual
from crokistats.analysis.statistics.intervals import Z
from crokistats.coaching.prices import gain_per_game, rounds_counted
from crokistats.engine.layout import Floats
from crokistats.game.setting import Setting
from crokistats.strategy.pricing import DRAWS, Counterfactual, points_without_luck, priced_rounds
from crokistats.strategy.rounds import play_seated_rounds
from crokistats.strategy.seating import Seating
from crokistats.strategy.self_play.playout import DESCRIBED

CUT = 0.3
LIMIT = 0.08
CHANGES = {"aim_sd": "aim", "speed_sd": "weight"}
# Batches of rounds are played until a gain's 95% margin is this share of it.
KNOWN_WITHIN = 0.03
BATCH = 4_000


def seated(player: cs.Player, rival: cs.Player, seed: int) -> Seating:
    return Seating.between([player], [rival], Setting(seed=seed), allow_for_bias=False)


@functools.cache
def whole_rounds(player: cs.Player, rival: cs.Player, batch: int) -> Floats:
    """Return the points a game from each pair of a batch's rounds, one with each side's hammer."""
    seating = seated(player, rival, 1)
    starters = np.arange(BATCH) % 2
    keys = [seating.setting.key("whole", batch * BATCH + number) for number in range(BATCH)]
    rules = seating.setting.rules
    rounds, log = play_seated_rounds(seating, starters, keys, DESCRIBED)
    points = points_without_luck(rounds, log, starters, rules)
    return np.asarray(points.reshape(-1, 2).mean(axis=1) * rounds_counted(rules))


def true_gain(player: cs.Player, changed: cs.Player, rival: cs.Player) -> tuple[float, float, int]:
    """Return a change's gain in whole rounds on the same draws, its 95% margin and the rounds."""
    gains = np.empty(0)
    while True:
        batch = 2 * len(gains) // BATCH
        gains = np.append(
            gains, whole_rounds(changed, rival, batch) - whole_rounds(player, rival, batch)
        )
        margin = Z * gains.std(ddof=1) / np.sqrt(len(gains))
        if margin <= KNOWN_WITHIN * gains.mean():
            return gains.mean(), margin, 2 * len(gains)


def cases_at(rate: float) -> list[tuple[list[str], float]]:
    """Return each change's cells, and its price's error as a share."""
    player = cs.Player.from_open_twenty(rate)
    # A copy is exact, as the rival is in the whole rounds.
    rival = dataclasses.replace(cs.Player.from_open_twenty(rate + 0.1))
    better = [
        dataclasses.replace(player, **{field: (1 - CUT) * getattr(player, field)})
        for field in CHANGES
    ]
    me, *versions = (Counterfactual((each,) * DRAWS) for each in (player, *better))
    priced = priced_rounds(seated(player, rival, 0), me, np.full(DRAWS, rate), versions)
    cases = []
    for words, changed, version in zip(CHANGES.values(), better, versions, strict=True):
        whole, margin, count = true_gain(player, changed, rival)
        price = gain_per_game(priced, version)
        cells = [f"{rate:.0%}", words, f"{price.rate:.3f} ± {price.high - price.rate:.3f}"]
        cells += [f"{whole:.3f} ± {margin:.3f}, n = {count:,}", f"{price.rate / whole - 1:+.0%}"]
        print(cells, flush=True)
        cases.append((cells, price.rate / whole - 1))
    return cases


if __name__ == "__main__":
    cases = [case for rate in (0.35, 0.5, 0.65) for case in cases_at(rate)]
    rows, errors = zip(*cases, strict=True)
    header = [
        "Open 20s",
        f"{CUT:.0%} less error in",
        "The report's price",
        "Whole rounds, played again",
        "Difference",
    ]
    print(manual.table(header, rows))
    manual.summarise(
        "prices",
        f"In {len(errors)} cases of {CUT:.0%} less error in aim or in weight, the price is off by"
        f" {min(errors):+.0%} to {max(errors):+.0%}.",
    )
    sys.exit(int(np.abs(errors).max() > LIMIT))
