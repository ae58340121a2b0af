"""Makes `data/league.csv`: the scorecards of an invented league, from simulated rounds.

Eight players meet one another once on each of six evenings. It takes a few seconds.
"""

import itertools
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

import crokistats as cs
from crokistats.storage import write_atomically

LEAGUE = Path(__file__).parent.parent / "data" / "league.csv"
EVENINGS = ["2026-02-17", "2026-03-17", "2026-04-21", "2026-09-15", "2026-10-20", "2026-11-17"]
# Each player's true open-20 rate on the first evening and on the last. Only Sample C improves.
RATES = {
    "Sample A": (0.60, 0.60),
    "Sample B": (0.35, 0.35),
    "Sample C": (0.30, 0.55),
    "Sample D": (0.72, 0.72),
    "Sample E": (0.55, 0.55),
    "Sample F": (0.48, 0.48),
    "Sample G": (0.65, 0.65),
    "Sample H": (0.42, 0.42),
}
_ROUNDS = ["Round1", "Round2", "Round3", "Round4"]

Row = dict[str, object]


def league() -> pd.DataFrame:
    """Return the league's scorecards, in the layout of Crokinole Reference."""
    rows = []
    seeds = itertools.count(step=2)
    for evening, date in enumerate(EVENINGS):
        rates = {name: np.linspace(*ends, len(EVENINGS))[evening] for name, ends in RATES.items()}
        for game, pair in enumerate(itertools.combinations(RATES, 2), start=1):
            first, hammer = pair[::-1] if evening % 2 else pair
            occasion = {"Date": date, "Tournament": "Invented league", "Category": "Singles"}
            for row in _cards(first, hammer, rates, next(seeds)):
                rows.append(occasion | {"StageGame": game} | row)
    return pd.DataFrame(rows)


def _cards(first: str, hammer: str, rates: dict[str, float], seed: int) -> Iterator[Row]:
    """Yield both players' rows of points and of 20s for one game, which `first` starts."""
    styles = ("usual", "usual")
    odd = cs.play_rounds(rates[first], rates[hammer], 2, styles=styles, seed=seed)
    even = cs.play_rounds(rates[hammer], rates[first], 2, styles=styles, seed=seed + 1)
    sides = [(first, hammer, "first", "hammer"), (hammer, first, "hammer", "first")]
    for player, opponent, in_odd, in_even in sides:
        card = {"Player": player, "Opponent": opponent, "First/Hammer": in_odd.title()}
        for label, column in (("Pts", "points"), ("20s", "twenties")):
            by_pair = np.column_stack([odd[f"{in_odd}_{column}"], even[f"{in_even}_{column}"]])
            counts = dict(zip(_ROUNDS, by_pair.ravel(), strict=True))
            yield {**card, "Pts/20s": label, "Total": by_pair.sum(), **counts}


if __name__ == "__main__":
    write_atomically(LEAGUE, league().to_csv(index=False, lineterminator="\n").encode())
