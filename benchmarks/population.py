"""Whether the fit of the population finds constants that are known.

Exits 1 if its 90% intervals hold under 85%.

Each trial draws all the unknowns from their prior, plays a set of records with them in the engine,
and fits those. About a quarter of an hour on two cores.

The trials share one emulator, which is taught over the whole prior. A whole fit would refine its
own, where its records lead. An interval that stays as wide as the prior holds the truth too, so
passing does not show that the records decide a constant.
"""

import sys

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks import manual
from crokistats.analysis.statistics.intervals import share_from_count
from crokistats.engine.layout import Floats
from crokistats.players.population import Population
from crokistats.words.numbers import percent_range
from scripts.population.emulator import Emulator
from scripts.population.inference import posterior
from scripts.population.model import PRIORS, unknowns_at
from scripts.population.self_play import played_design, simulated_records

TRIALS = 40
POOLS = 24
POOL_SIZE = 8
POINTS = 600
EMULATED_ROUNDS = 120_000
LEAST_HELD = 0.85


def is_held(emulator: Emulator, random: np.random.Generator) -> Floats:
    """Return whether each constant of one invented population is within its 90% interval."""
    truth = random.standard_normal(len(PRIORS))
    records = simulated_records(unknowns_at(truth), POOLS, POOL_SIZE, random)
    with threadpool_limits(1):
        low, high = np.quantile(posterior(records, emulator, POINTS, random), (0.05, 0.95), axis=0)
    return np.asarray((low <= truth) & (truth <= high))[: len(Population._fields)]


def held_words(held: Floats) -> str:
    """Return a count of intervals that held, with the interval of its share."""
    share = share_from_count(int(held.sum()), held.size)
    return f"{held.sum()} of {held.size} ({percent_range(share.low, share.high)})"


if __name__ == "__main__":
    random = np.random.default_rng(3)
    design = played_design(random.standard_normal((EMULATED_ROUNDS, len(PRIORS))), random)
    emulator = Emulator.fitted_to(design)
    held = np.array([is_held(emulator, stream) for stream in random.spawn(TRIALS)])
    rows = [
        [f"`{name}`", held_words(column)]
        for name, column in zip(Population._fields, held.T, strict=True)
    ]
    print(manual.table(["Constant", "90% intervals that hold it"], rows))
    worst, next_worst = (rows[index] for index in held.mean(axis=0).argsort()[:2])
    manual.summarise(
        "population",
        f"Its 90% intervals hold the truth in {held_words(held)}. The lowest of the ten are"
        f" {worst[0]}, in {worst[1]}, and {next_worst[0]}, in {next_worst[1]}.",
    )
    sys.exit(int(held.mean() < LEAST_HELD))
