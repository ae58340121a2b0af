"""Set the model beside real play, and write the tables of docs/accuracy.md.

About ten minutes on two cores.

    python -m scripts.validate FOLDER

The folder holds Crokinole Reference's `Crokinole Match Detail.xlsx` as match-detail.xlsx, and The
Pudding's counts of open 20s as open-twenties.csv. The rounds between players who are in both are
summed in known-pairs.csv, and those whose hammer is known are listed in known-rounds.csv. The cards
of those rounds are from 2012 to 2019, and the counts from 2023 and 2024.

The model's players are drawn from the population, and play the `usual` style. The emulator only
fits the constants here: every figure of the model is from rounds that are played.

The cards of London in 2013 have the hammer the wrong way round: it takes 21% of the points of 62
rounds with level 20s. The fit and the manual's real figures leave those hammers out. The whole
tables, which are printed, also have the figures as they were typed.
"""

import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

import crokistats as cs
from benchmarks import manual
from crokistats.analysis.statistics.intervals import Z, share_from_count
from crokistats.engine.layout import Floats
from crokistats.game.setting import Setting
from crokistats.strategy.styles import Style
from scripts import thin_figures
from scripts.filmed_shots import filmed_shots, replay
from scripts.fit_population import fitted_points
from scripts.population.emulator import Emulator
from scripts.population.model import known_players, unknowns_at, with_firm_aim_moved
from scripts.population.records import (
    KnownRecords,
    Records,
    hammer_counts,
    pair_figures,
    published_in,
)
from scripts.population.self_play import known_records_of, play, simulated_pools
from scripts.self_play_fields import Field, typical_traits
from scripts.tournament_figures import SHARES, figures, half

SEED = 1
# Each of these draws from the posterior plays the known pairs' rounds, and so many pools of four.
DRAWS = 20
POOLS = 70
HALVES = ("working", "judging")
STEADIEST = "Model, at the steady end"

FIELD_FIGURES = {
    "tied": "Rounds tied",
    "hammer_share": "The hammer's share of the points",
    "hammer_share_behind": "… with one 20 fewer",
    "hammer_share_level": "… with level 20s",
    "hammer_share_ahead": "… with one more",
    "twenties_mean": "20s a player a round",
    "twenties_variance": "… their variance",
    "twenties_correlation": "… their correlation between the two players",
}
HAMMER_FIGURES = ("hammer_share", "hammer_share_level")
JUDGED_FIGURES = (*HAMMER_FIGURES, "tied", "twenties_correlation")
KNOWN_FIGURES = {
    "lost_when_level": "The hammer loses, with level 20s",
    "not_won_when_ahead": "It does not win, with one 20 more",
    "twenties": "20s a player a round",
    "favourites_points": "Points a round of the one with more open 20s",
}


def cell(value: float, low: float, high: float, n: float, is_share: bool) -> str:
    """Return a figure with its interval and its number of rounds."""
    form = ".1%" if is_share else ".2f"
    least = format(low, form).removesuffix("%")
    return f"{value:{form}} ({least}–{high:{form}}), n = {n:,.0f}"


def field_column(rounds: pd.DataFrame) -> dict[str, str]:
    """Return a cell for each figure of a field's rounds."""
    cells = {}
    for name, value, low, high, n in figures(rounds).itertuples():
        cells[name] = cell(value, low, high, n, is_share=name in SHARES)
    return cells


def known_column(known: KnownRecords) -> dict[str, str]:
    """Return a cell for each figure of the rounds between known players."""
    cells = {}
    for name, count, n in hammer_counts(known.rounds).itertuples():
        share = share_from_count(count, n)
        cells[name] = cell(share.rate, share.low, share.high, n, is_share=True)
    pairs = known.pairs
    resampled = pair_figures(known.pairs)
    favourites = pairs[pairs["rate"] > pairs["opponent_rate"]]
    for name, rows in (("twenties", pairs), ("favourites_points", favourites)):
        low, high = resampled[name].iloc[1:].quantile([0.025, 0.975])
        cells[name] = cell(resampled[name].iloc[0], low, high, rows["rounds"].sum(), is_share=False)
    return cells


def side_by_side(
    names: dict[str, str], columns: dict[str, dict[str, str]], shown: Sequence[str]
) -> str:
    """Print a table of all the named figures, and return the part of it that the manual shows.

    That has the `shown` figures, and leaves out the last column.
    """
    header = ["", *columns]
    rows = {
        name: [words, *(column[name] for column in columns.values())]
        for name, words in names.items()
    }
    print(manual.table(header, rows.values()))
    return manual.table(header[:-1], [rows[name][:-1] for name in shown])


def predicted_field(points: Floats, random: np.random.Generator) -> pd.DataFrame:
    """Return pools of players who are drawn from a posterior.

    A pool's rounds are resampled together, as one game.
    """
    parts = [simulated_pools(unknowns_at(point), POOLS, 4, random) for point in points[:DRAWS]]
    numbered = [part.assign(game=part["group"] + POOLS * k) for k, part in enumerate(parts)]
    return pd.concat(numbered, ignore_index=True)


def _seated_rates(pairs: pd.DataFrame, repeats: int) -> Floats:
    """Return both published rates for each round of the known pairs, all so many times over."""
    rates = pairs[["rate", "opponent_rate"]].to_numpy().repeat(pairs["rounds"], axis=0)
    return np.tile(rates, (repeats, 1))


def predicted_known(
    pairs: pd.DataFrame, points: Floats, random: np.random.Generator
) -> KnownRecords:
    """Return the known pairs' rounds between players who are drawn from a posterior."""
    rates = _seated_rates(pairs, 1)
    parts = []
    for unknowns in map(unknowns_at, points[:DRAWS]):
        scores = random.standard_normal((*rates.shape, 3))
        halls = random.standard_normal((len(rates), 1))
        players = known_players(unknowns, rates, published_in(rates), scores, halls)
        rounds = play(players, unknowns.population.hole_forgiveness, random)
        parts.append(rounds.assign(first_rate=rates[:, 0], hammer_rate=rates[:, 1]))
    return known_records_of(pd.concat(parts, ignore_index=True))


def at_face_value(pairs: pd.DataFrame, random: np.random.Generator) -> KnownRecords:
    """Return the known pairs' rounds between the typical players of their published rates."""
    rates = _seated_rates(pairs, repeats=8)
    rounds = Field.of(typical_traits(rates), Setting(), random, Style.USUAL).played()
    return known_records_of(rounds.assign(first_rate=rates[:, 0], hammer_rate=rates[:, 1]))


def known_table(
    typed: KnownRecords, mended: KnownRecords, points: Floats, random: np.random.Generator
) -> str:
    """Return the table of the rounds between known players."""
    columns = {
        "Model": predicted_known(typed.pairs, points, random),
        "Real": mended,
        STEADIEST: predicted_known(typed.pairs, with_firm_aim_moved(points, -Z), random),
        "Model, with no shrinking": at_face_value(typed.pairs, random),
        "Real, as typed": typed,
    }
    cells = {title: known_column(known) for title, known in columns.items()}
    return side_by_side(KNOWN_FIGURES, cells, ("lost_when_level", "twenties", "favourites_points"))


def halves_table(
    typed: Records, mended: Records, emulator: Emulator, random: np.random.Generator
) -> str:
    """Return the table of each half of the tournaments, beside a fit to the other half alone."""
    halves = typed.field["event"].map(half)
    rows = {}
    for judged in HALVES:
        points = fitted_points(Records(mended.field[halves != judged], None), emulator)
        fields = (
            predicted_field(points, random),
            mended.field[halves == judged],
            typed.field[halves == judged],
        )
        columns = list(map(field_column, fields))
        for name in JUDGED_FIGURES:
            cells = [column[name] for column in columns]
            rows[judged, name] = [judged, FIELD_FIGURES[name], *cells]
    header = ["Half", "", "Predicted", "Real"]
    print(manual.table([*header, "Real, as typed"], rows.values()))
    shown = [row[:-1] for (_, name), row in rows.items() if name in HAMMER_FIGURES]
    return manual.table(header, shown)


def film_table() -> str:
    """Return the table of how closely the engine retraces each filmed shot.

    Only each shot's place, aim, speed and start are fitted here.
    """
    rows = []
    for filmed in filmed_shots():
        played, rms = replay(filmed, cs.Board())
        ending = "drops as filmed" if filmed.tags <= played.tags else "no such 20"
        rows.append([filmed.name.capitalize(), f"{rms:.1f} mm; {ending}"])
    return manual.table(["Shot", "RMS distance from the track"], rows)


def tournaments_table(
    typed: Records, mended: Records, points: Floats, random: np.random.Generator
) -> str:
    """Return the table of all the tournaments' rounds, beside the model's."""
    fields = {
        "Model": predicted_field(points, random),
        "Real": mended.field,
        STEADIEST: predicted_field(with_firm_aim_moved(points, -Z), random),
        "Real, as typed": typed.field,
    }
    cells = {title: field_column(rounds) for title, rounds in fields.items()}
    return side_by_side(FIELD_FIGURES, cells, ("tied", *HAMMER_FIGURES, "twenties_mean"))


def thin_table(folder: Path, points: Floats, random: np.random.Generator) -> str:
    """Return the table of the real figures that each rest on little."""
    entrants = unknowns_at(np.median(points, axis=0)).entrants
    open_twenties = cs.read_practice(folder / "open-twenties.csv")
    shown, others = thin_figures.rows(open_twenties, entrants, random)
    header = ["", "Real", "Model"]
    print(manual.table(header, others))
    return manual.table(header, shown)


def main(folder: Path) -> None:
    typed = Records.in_folder(folder)
    emulator = Emulator.stored()
    mended = typed.without_reversed_hammers()
    assert typed.known and mended.known
    points = fitted_points(mended, emulator)
    streams = iter(np.random.default_rng(SEED).spawn(4))

    def publish(name: str, table: str) -> None:
        manual.publish(name, table, manual.ACCURACY)

    manual.publish("film", film_table(), manual.MODEL)
    publish("pairs", known_table(typed.known, mended.known, points, next(streams)))
    publish("halves", halves_table(typed, mended, emulator, next(streams)))
    publish("tournaments", tournaments_table(typed, mended, points, next(streams)))
    publish("thin", thin_table(folder, points, next(streams)))


if __name__ == "__main__":
    if len(sys.argv) != 2 or not Path(sys.argv[1], "known-pairs.csv").is_file():
        sys.exit("Give the folder that holds known-pairs.csv and the other real records.")
    main(Path(sys.argv[1]))
