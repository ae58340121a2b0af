"""Fit the population of players to real rounds, and write its posterior draws.

About seven minutes on two cores.

    python -m scripts.fit_population FOLDER

The folder holds match-detail.xlsx, known-rounds.csv and known-pairs.csv. The median of the hole's
forgiveness is copied into `Board` by hand, and a test compares the two.

The fit has three steps. First, `population.records` takes its figures from the scorecards, the
players whose open-20 rates were published, and two divisions' 20s. Second, rounds of `usual` play
teach an emulator what a round between any two hands gives on any hole. Third, the figures are taken
as normal about the emulator's, with an assumed allowance for the model's own error, and sequential
Monte Carlo draws from that posterior.

The plain shots of a lapse were shaped so that juniors can make as few 20s as they do, so the
divisions' rates are no test of the fit. The hole's forgiveness moves by about 0.06 with the learned
value that the simulated players choose by.
"""

import io
import sys
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks import manual
from crokistats.engine.layout import Floats
from crokistats.engine.matrices import one_blas_thread
from crokistats.players.population import Population
from crokistats.storage import write_atomically
from scripts import stamps
from scripts.population.emulator import STORED, Emulator
from scripts.population.inference import Expectations, posterior
from scripts.population.model import PRIORS, unknowns_at
from scripts.population.records import Records, observed_in
from scripts.population.self_play import Design, played_design

SEED = 0
PAGE = manual.SPEED.with_name("players.md")
# The rounds of each wave. The first are spread over the prior, and the next about the posterior.
WAVES = (70_000, 170_000)
POINTS = 1200
SHIPPED_DRAWS = 400
# The constants that the manual shows, in its words.
_SHOWN = {
    "firm_aim_sd": "A 55% player's aim error on a firm shot, in degrees",
    "firm_spread": "The spread of its logarithm among such players",
    "balance_spread": "The spread of their balance",
    "lapse_midpoint": "The open-20 rate at which half of the turns lapse",
    "hole_forgiveness": "The hole's forgiveness",
}
_WIDENING = 1.5  # the next wave is spread this many times as widely as the posterior so far


def emulator_for(records: Records) -> Emulator:
    """Return an emulator that is best where these records lead, by waves of history matching."""
    random = np.random.default_rng(SEED)
    designs: list[Design] = []
    emulator = None
    for rounds in WAVES:
        if emulator is None:
            points = random.standard_normal((rounds, len(PRIORS)))
        else:
            likely = fitted_points(records, emulator)
            covariance = _WIDENING**2 * np.cov(likely.T)
            points = random.multivariate_normal(likely.mean(axis=0), covariance, rounds)
        designs.append(played_design(points, random))
        emulator = Emulator.fitted_to(Design.joined(designs))
        print(f"Played {rounds:,} rounds.", flush=True)
    assert emulator is not None
    return emulator


def fitted_points(records: Records, emulator: Emulator) -> Floats:
    """Return the posterior's points. The same records and emulator give the same ones."""
    with one_blas_thread():
        return posterior(records, emulator, POINTS, np.random.default_rng(SEED))


def constants_table(points: Floats) -> str:
    """Print each unknown's prior, posterior and width left, and return the manual's table."""
    priors = _intervals(np.outer([0, -1.96, 1.96], np.ones(len(PRIORS))))
    fitted = _intervals(np.quantile(points, (0.5, 0.025, 0.975), axis=0))
    widths = points.std(axis=0)
    rows = [
        [name, before, after, f"{width:.0%}"]
        for name, before, after, width in zip(PRIORS, priors, fitted, widths, strict=True)
    ]
    print(manual.table(["Constant", "Assumed beforehand", "Fitted", "Doubt left"], rows))
    shown = [[_SHOWN[name], after, left] for name, _, after, left in rows if name in _SHOWN]
    return manual.table(["Constant", "Fitted", "Doubt left"], shown)


def _intervals(points: Floats) -> list[str]:
    """Return a cell for each unknown, from three points: the middle, the low end and the high."""
    population, entrants = unknowns_at(points)
    return [
        f"{middle:z.2f} ({low:z.2f} to {high:z.2f})".replace("-", "−")
        for middle, low, high in (*population, *entrants)
    ]


def misfits(records: Records, emulator: Emulator, points: Floats) -> pd.DataFrame:
    """Return each figure as observed and as expected, and their gap in standard errors."""
    observed = observed_in(records)
    expected = Expectations(records, emulator).at(points).mean(axis=0)
    table = pd.DataFrame({"observed": observed.values, "expected": expected})
    standard_errors = np.sqrt(np.diag(observed.covariance))
    return table.assign(gap=(expected - observed.values) / standard_errors)


def write_draws(points: Floats) -> None:
    """Write the population's part of some points as the shipped draws."""
    rows = np.transpose(unknowns_at(points[:SHIPPED_DRAWS]).population)
    names = ",".join(Population._fields)
    heading = f"Format 1. Posterior draws, made by scripts/fit_population.py\n{names}"
    content = io.BytesIO()
    np.savetxt(content, rows, "%.4f", ",", header=heading)
    stamps.write_table(stamps.POPULATION, content.getvalue())


def main(folder: Path) -> None:
    records = Records.in_folder(folder).without_reversed_hammers()
    emulator = emulator_for(records)
    content = io.BytesIO()
    np.savez_compressed(content, **emulator._asdict())
    write_atomically(STORED, content.getvalue())
    points = fitted_points(records, emulator)
    write_draws(points)
    print(misfits(records, emulator, points).round(3))
    manual.publish("constants", constants_table(points), PAGE)


if __name__ == "__main__":
    if len(sys.argv) != 2 or not Path(sys.argv[1], "known-rounds.csv").is_file():
        sys.exit("Give the folder that holds known-rounds.csv and the other real records.")
    main(Path(sys.argv[1]))
