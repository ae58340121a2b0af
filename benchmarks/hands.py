"""Whether a partly known player's range holds their true rate, and how far a drill narrows it.

Players are drawn from the population. Each is given to `sweep` by their open-20 rate alone, and
then with a count of takeouts too. Their true rate is that of their own best shot, which need not be
the one that is advised.
"""

import functools
import sys
from concurrent.futures import ProcessPoolExecutor

import numba
import numpy as np

import crokistats as cs
from benchmarks import manual
from crokistats.analysis.statistics.intervals import share_from_count, widest
from crokistats.engine.threads import keep_to_this_thread
from crokistats.words.numbers import rate_words

PLAYERS = 200
RATES = (0.3, 0.8)
TAKEOUTS = 50
DRILL = "takeout-drill"
# Each position is searched from the places that hold its best takeouts.
POSITIONS = {
    DRILL: [0],
    "opp 15 @ 2:00": [-48, -18, -16, -14, -12, 24],
    "opp 10 @ 12:00": [0, 2, 4, 38, 42],
    "opp 5 @ 1:30": [0, 24, 36, 42, 48],
}
WANTED_COVER = (0.90, 0.99)
MOST_WIDTH = 0.6


def true_and_stated(number: int, count: int) -> list[list[float]]:
    """Return one drawn player's true rate in each position, and the ends of their two ranges."""
    keep_to_this_thread()
    rate = f"{np.interp(number + 0.5, (0, count), RATES):.1%}"
    random = np.random.default_rng(number)
    player = cs.draw_players(rate, 1, seed=number)[0]

    def best_rate(position: str, who: cs.Player | str) -> cs.Estimate:
        return cs.sweep(position, who, "takeout", POSITIONS[position], seed=number).best_rate

    truths = {position: best_rate(position, player).rate for position in POSITIONS}
    counted = f"{rate}, takeouts {random.binomial(TAKEOUTS, truths[DRILL])}/{TAKEOUTS}"
    return [
        [truth, *widest(best_rate(position, rate)), *widest(best_rate(position, counted))]
        for position, truth in truths.items()
    ]


def measured(count: int) -> tuple[list[list[str]], bool]:
    """Return a row for each position and one for all, and whether that last meets the targets."""
    for_player = functools.partial(true_and_stated, count=count)
    with ProcessPoolExecutor(numba.config.NUMBA_NUM_THREADS) as pool:
        found = np.array(list(pool.map(for_player, range(count))))
    # These are indexed by player, by position, and by whether the takeout drill is known.
    truth = found[..., :1]
    lows = found[..., 1::2]
    highs = found[..., 2::2]
    is_held = (lows <= truth) & (truth <= highs)
    widths = highs - lows

    def row(name: str, which: slice) -> list[str]:
        held = is_held[:, which].mean(axis=(0, 1))
        alone, with_drill = widths[:, which].mean(axis=(0, 1))
        estimates = [share_from_count(share * count, count) for share in held]
        shares = [rate_words(each.rate, each.low, each.high) for each in estimates]
        return [
            name,
            shares[0],
            f"{100 * alone:.0f}",
            shares[1],
            f"{100 * with_drill:.0f}",
            f"{with_drill / alone:.2f}",
        ]

    rows = [
        row(f"`{position}`", slice(index, index + 1)) for index, position in enumerate(POSITIONS)
    ]
    held = is_held.mean(axis=(0, 1))
    alone, with_drill = widths.mean(axis=(0, 1))
    is_true = all(WANTED_COVER[0] <= share <= WANTED_COVER[1] for share in held)
    return [*rows, row("All", slice(None))], is_true and with_drill <= MOST_WIDTH * alone


def main() -> bool:
    rows, is_met = measured(PLAYERS)
    header = [
        "Their disc",
        "Held, by open 20s alone",
        "Mean width, in points",
        f"Held, with {TAKEOUTS} takeouts",
        "Mean width, in points",
        "Ratio of the widths",
    ]
    print(manual.table(header, rows))
    _, held, width, held_with_drill, width_with_drill, _ = rows[-1]
    manual.summarise(
        "hands",
        f"For {PLAYERS} players who are known by their open 20s, the range holds the true rate in"
        f" {held} of cases, and is {width} points wide on average. With a count of {TAKEOUTS}"
        f" takeouts it holds it in {held_with_drill}, and is {width_with_drill} points wide.",
    )
    return is_met


if __name__ == "__main__":
    sys.exit(not main())
