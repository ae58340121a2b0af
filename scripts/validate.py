"""Set the model beside real tournaments, and write docs/validation.md. About six minutes on two cores.

python -m scripts.validate path/to/match-detail.xlsx
"""

import sys
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import crokistats as cs
from crokistats.records.scorecards import read_rounds
from crokistats.storage import write_atomically
from crokistats.strategy.rounds import awards
from crokistats.strategy.styles import STYLES
from scripts.self_play_fields import play_among, random_keys, rounds_among
from scripts.tournament_figures import figures, half, paired_singles

ROOT = Path(__file__).parent.parent
SEED = 1
# The field, set from the working half: pools differ in strength, and players within a pool.
MEAN, POOL_SD, PLAYER_SD, LIMITS = 0.53, 0.075, 0.085, (0.25, 0.78)
FIELD_ROUNDS, LEVEL_ROUNDS = 12_000, 5_000
LEVELS = (0.45, 0.55, 0.65, 0.70)

# Each figure's words, and the range that it should lie in for players of 45 to 70%.
FIGURES = {
    "tied": ("Rounds tied", (0.03, 0.09)),
    "hammer_share": ("The hammer's share of the points", (0.52, 0.58)),
    "hammer_share_behind": ("… with one 20 fewer", (0.08, 0.22)),
    "hammer_share_level": ("… with as many", (0.68, 0.82)),
    "hammer_share_ahead": ("… with one more", (0.89, 1.0)),
    "twenties_mean": ("20s a player a round", None),
    "twenties_variance": ("… their variance", None),
    "twenties_correlation": ("… their correlation between the two players", (0.4, 0.7)),
}


def simulated(skills: Any, random: np.random.Generator, style: str = "best") -> pd.DataFrame:
    rules = cs.Rules()
    rounds = rounds_among(random_keys(random, len(skills)), skills, rules)
    rounds["styles"] = list(STYLES).index(style)
    play_among(rounds, rules)
    first, hammer = rounds["twenties"].T
    columns = {"a_points": awards(rounds, rules)[:, 0], "a_twenties": first, "b_twenties": hammer}
    return figures(pd.DataFrame(columns | {"a_hammer": 0.0, "game": np.arange(len(rounds))}))


def shown(figure: str, value: float) -> str:
    return f"{value:.2f}" if figure.startswith("twenties") else f"{value:.1%}"


def cell(table: pd.DataFrame, figure: str) -> str:
    value, low, high = (shown(figure, table[column][figure]) for column in ("value", "low", "high"))
    return f"{value} ({low.removesuffix('%')}–{high}), n = {table['n'][figure]:,}"


def markdown(columns: dict[str, list[str]]) -> str:
    rows = [["", *columns], ["---"] * (1 + len(columns))]
    rows += [[words, *cells] for (words, _), *cells in zip(FIGURES.values(), *columns.values(), strict=True)]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def against_tournaments(model: pd.DataFrame, halves: dict[str, pd.DataFrame]) -> str:
    """A miss is a difference from the judging half that is outside the two intervals, joined in quadrature."""
    real = halves["judging"]
    gap = model["value"] - real["value"]
    doubt: Any = np.hypot(model["high"] - model["low"], real["high"] - real["low"]) / 2
    verdicts = [f"**too {'high' if gap[f] > 0 else 'low'}**" if abs(gap[f]) > doubt[f] else "agrees" for f in FIGURES]
    tables = {"Model": model, "Working half": halves["working"], "Judging half": real}
    columns = {name: [cell(table, figure) for figure in FIGURES] for name, table in tables.items()}
    return markdown(columns | {"Model against the judging half": verdicts})


def by_skill(tables: dict[str, pd.DataFrame]) -> str:
    def marked(table: pd.DataFrame, figure: str) -> str:
        low, high = FIGURES[figure][1] or (-np.inf, np.inf)
        return cell(table, figure) + ("" if low <= table["value"][figure] <= high else " **miss**")

    ranges = [" to ".join(shown(figure, end) for end in ends or ()) for figure, (_, ends) in FIGURES.items()]
    return markdown(
        {"Expected": ranges} | {name: [marked(table, f) for f in FIGURES] for name, table in tables.items()}
    )


def page(workbook: str) -> str:
    paired, random = paired_singles(read_rounds(workbook)), np.random.default_rng(SEED)
    halves = {str(name): figures(part) for name, part in paired.groupby(paired["event"].map(half))}
    field = random.normal(random.normal(MEAN, POOL_SD, (FIELD_ROUNDS, 1)), PLAYER_SD, (FIELD_ROUNDS, 4)).clip(*LIMITS)
    model = simulated(field, random)
    levels = {"Each from 45 to 70%": simulated(random.uniform(0.45, 0.7, (LEVEL_ROUNDS, 4)), random)}
    levels |= {f"Both {rate:.0%}": simulated(np.full((LEVEL_ROUNDS, 4), rate), random) for rate in LEVELS}
    habits = {style: simulated(field[:LEVEL_ROUNDS], random, style) for style in ("takeout", "peel")}
    return (
        (ROOT / "scripts" / "validation_page.md")
        .read_text(encoding="utf-8")
        .format(
            tournaments=against_tournaments(model, halves),
            skills=by_skill(levels),
            habits=markdown({f"Both `{style}`": [cell(table, f) for f in FIGURES] for style, table in habits.items()}),
            events=paired["event"].nunique(),
            rounds=len(paired),
            top=levels["Both 65%"]["value"]["twenties_mean"],
            mean=MEAN,
            pool_sd=100 * POOL_SD,
            player_sd=100 * PLAYER_SD,
            limits=LIMITS,
        )
    )


if __name__ == "__main__":
    try:
        if len(sys.argv) != 2:
            raise cs.InputError("Give the workbook's path: python -m scripts.validate match-detail.xlsx")
        write_atomically(ROOT / "docs" / "validation.md", page(sys.argv[1]).encode())
    except cs.InputError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
