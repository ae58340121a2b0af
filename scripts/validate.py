"""Set the model beside real play, and write the tables of docs/accuracy.md. About ten minutes on two cores.

    python -m scripts.validate FOLDER

The folder holds match-detail.xlsx, known-pairs.csv and open-twenties.csv. The page says where each comes from.
"""

import sys
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import crokistats as cs
from benchmarks import manual
from scripts import thin_figures
from scripts.filmed_shots import filmed_shots, replay
from scripts.self_play_fields import field, played_rounds
from scripts.tournament_figures import figures, half, paired_singles

SEED = 1
FIELD_ROUNDS, LEVEL_ROUNDS, PAIR_REPEATS = 40_000, 2_500, 8
LEVELS = (0.3, 0.4, 0.5, 0.6, 0.7)

# Each figure's words, and whether it tests the model.
FIGURES = {
    "tied": ("Rounds tied", True),
    "hammer_share": ("The hammer's share of the points", True),
    "hammer_share_behind": ("… with one 20 fewer", True),
    "hammer_share_level": ("… with as many", True),
    "hammer_share_ahead": ("… with one more", True),
    "twenties_mean": ("20s a player a round", False),
    "twenties_variance": ("… their variance", False),
    "twenties_correlation": ("… their correlation between the two players", False),
}


def simulated(skills: Any, random: np.random.Generator) -> pd.DataFrame:
    rounds = played_rounds(skills, random)
    columns = {"first_points": "a_points", "first_twenties": "a_twenties", "hammer_twenties": "b_twenties"}
    return figures(rounds.rename(columns=columns).assign(a_hammer=0.0, game=rounds.index))


def cell(table: pd.DataFrame, figure: str) -> str:
    form = ".2f" if figure.startswith("twenties") else ".1%"
    value, low, high = (format(table[column][figure], form) for column in ("value", "low", "high"))
    return f"{value} ({low.removesuffix('%')}–{high}), n = {table['n'][figure]:,}"


def side_by_side(tables: dict[str, pd.DataFrame], verdicts: dict[str, str] | None = None) -> str:
    rows = [
        [words, *(cell(table, figure) for table in tables.values()), *([verdicts[figure]] if verdicts else [])]
        for figure, (words, _) in FIGURES.items()
    ]
    return manual.table(["", *tables, *["Model less all real rounds"] * bool(verdicts)], rows)


def against_tournaments(workbook: Path, random: np.random.Generator) -> str:
    paired = paired_singles(cs.read_rounds(workbook))
    tables = {"Model": simulated(field(FIELD_ROUNDS, random), random), "All real rounds": figures(paired)}
    tables |= {
        f"The {name} half": figures(paired[paired["event"].map(half) == name]) for name in ("working", "judging")
    }
    verdicts = {}
    for figure, (_, is_a_test) in FIGURES.items():
        gap = tables["Model"]["value"][figure] - tables["All real rounds"]["value"][figure]
        verdicts[figure] = f"{100 * gap:+.1f} points" if is_a_test else "no test: the field was chosen by it"
    return side_by_side(tables, verdicts)


def known_pairs(path: Path, random: np.random.Generator, repeats: int = PAIR_REPEATS) -> pd.DataFrame:
    """The real rows, each with the 20s and the points that the model expects of its rounds."""
    pairs = pd.read_csv(path)
    rows = pairs.index.repeat(repeats * pairs["rounds"])
    starts = np.arange(len(rows)) % 2 == 0
    skills = pairs.loc[rows, ["rate", "opponent_rate"]].to_numpy()
    rounds = played_rounds(np.where(starts[:, None], skills, skills[:, ::-1]), random)
    for name in ("twenties", "points"):
        own = rounds[f"first_{name}"].where(starts, rounds[f"hammer_{name}"])
        pairs[f"model_{name}"] = own.groupby(rows).sum() / repeats
    return pairs


def known_pairs_table(pairs: pd.DataFrame, random: np.random.Generator) -> str:
    """The intervals resample pairs of players, since a pair's rounds share their form and their boards."""
    pairs = pairs.assign(pair=[str(sorted(rates)) for rates in zip(pairs["rate"], pairs["opponent_rate"], strict=True)])
    edge = pairs["rate"] - pairs["opponent_rate"]
    measures = {
        "20s a player a round": (pairs, "twenties"),
        "… of players under 57%": (pairs[pairs["rate"] < 0.57], "twenties"),
        "… of players over 65%": (pairs[pairs["rate"] > 0.65], "twenties"),
        "Points a round of the one with more open 20s": (pairs[edge > 0], "points"),
    }
    rows = []
    for words, (part, name) in measures.items():
        sums = part.groupby("pair")[[name, f"model_{name}", "rounds"]].sum().to_numpy()
        draws = np.vstack([sums.sum(axis=0), sums[random.integers(len(sums), size=(2000, len(sums)))].sum(axis=1)])
        cells = [
            f"{means[0]:.2f} ({np.quantile(means[1:], 0.025):.2f}–{np.quantile(means[1:], 0.975):.2f})"
            for means in (draws[:, :2] / draws[:, 2:]).T
        ]
        rows.append([words, f"{draws[0, 2]:,.0f}", *cells, f"{draws[0, 1] / draws[0, 0] - 1:+.0%}"])
    return manual.table(["", "Real rounds", "Real", "Model", "Model against real"], rows)


def film_table() -> str:
    rows = []
    for filmed in filmed_shots():
        replays = [replay(filmed, cs.Board.named(name)) for name in ("tournament", "slow")]
        cells = [
            f"{rms:.1f} mm; {'drops as filmed' if filmed.tags <= played.tags else 'no such 20'}"
            for played, rms in replays
        ]
        rows.append([filmed.name.capitalize(), str(len(filmed.seen)), *cells])
    return manual.table(["", "Points of track", "On the tournament board", "On the slow board"], rows)


def main(folder: Path) -> None:
    streams = iter(np.random.default_rng(SEED).spawn(4))
    manual.publish("film", film_table(), manual.ACCURACY)
    random = next(streams)
    manual.publish("pairs", known_pairs_table(known_pairs(folder / "known-pairs.csv", random), random), manual.ACCURACY)
    manual.publish("tournaments", against_tournaments(folder / "match-detail.xlsx", next(streams)), manual.ACCURACY)
    random = next(streams)
    levels = {f"Both {rate:.0%}": simulated(np.full((LEVEL_ROUNDS, 4), rate), random) for rate in LEVELS}
    manual.publish("skills", side_by_side(levels), manual.ACCURACY)
    rows = thin_figures.rows(cs.read_practice(folder / "open-twenties.csv"), next(streams))
    manual.publish("thin", manual.table(["", "Real", "Model"], rows), manual.ACCURACY)


if __name__ == "__main__":
    if len(sys.argv) != 2 or not Path(sys.argv[1], "known-pairs.csv").is_file():
        sys.exit("Give the folder that holds known-pairs.csv and the other real records.")
    main(Path(sys.argv[1]))
