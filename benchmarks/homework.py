"""Whether a player with one planted weakness gets its drill first. Exits 1 on a miss.

python -m benchmarks.homework [FIRST_SEED] [TRIALS]
"""

import dataclasses
import multiprocessing
import sys
from collections import Counter

import pandas as pd

import crokistats as cs
from benchmarks import manual
from benchmarks.photos import out_of
from crokistats.coaching.assessment import Assessment
from crokistats.coaching.exercises import EXERCISES
from crokistats.coaching.options import as_options
from crokistats.coaching.pupil_sources import as_pupil
from crokistats.game.setting import Setting
from crokistats.players.drill_rates import TAKEOUT_DRILL
from scripts.simulated_sheets import WORSE, drills_at_a_disc, open_twenties, stops

FIRST_SEED = 70_000  # the ranking was tuned on lower seeds, so these are held out
TRIALS = 50
# Each weakness has the field of `Player` or the exercise in which it is planted, and some words
# from the title of the action that should come first.
PLANTED = {
    "Weight": ("speed_sd", "weight"),
    "Aim": ("aim_sd", "aim"),
    "Far takeouts": ("far", "far takeouts"),
    "Ricochets": ("ricochet", "ricochet"),
    "Hit and stick": ("stick", "stick"),
}


def sheet_of(weakness: str, seed: int) -> pd.DataFrame:
    """Return the sheet of a 55% player who has twice the errors in one thing.

    It has 100 open 20s, and 50 tries of each of four other drills.
    """
    player = cs.Player.from_open_twenty(0.55)
    if hasattr(player, weakness):
        player = dataclasses.replace(player, **{weakness: WORSE * getattr(player, weakness)})
    rows = [open_twenties(player, 100, seed), stops(player, 50, seed)]
    rows += drills_at_a_disc(player, 50, seed, weakness)
    return pd.DataFrame(rows)


def first_action(weakness: str, seed: int) -> str:
    """Return the first action's title, or `far takeouts` if its drill is a far takeout."""
    setting = Setting(seed=seed)
    pupil = as_pupil(sheet_of(weakness, seed), None, setting)
    options = as_options(setting, positions=["open"])
    first = Assessment(pupil, options).priorities[0].weakness
    is_far = first.drill.row in (EXERCISES["far"].row, EXERCISES[TAKEOUT_DRILL].row)
    return "far takeouts" if is_far else first.title


def main(first_seed: int = FIRST_SEED, trials: int = TRIALS) -> bool:
    counts = []
    least = trials
    with multiprocessing.get_context("spawn").Pool() as pool:
        for name, (weakness, words) in PLANTED.items():
            firsts = pool.starmap(
                first_action, [(weakness, first_seed + trial) for trial in range(trials)]
            )
            right = sum(words in title and "miss" not in title for title in firsts)
            print(name, Counter(firsts), flush=True)
            counts.append(f"{out_of(right, trials)} for {name.lower()}")
            least = min(least, right)
    if (first_seed, trials) == (FIRST_SEED, TRIALS):
        manual.summarise("homework", f"The right drill comes first in {manual.listed(counts)}.")
    return least >= 0.8 * trials


if __name__ == "__main__":
    sys.exit(not main(*map(int, sys.argv[1:])))
