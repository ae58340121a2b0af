"""What a whole-board map loses by sharing its searches, and whether its intervals hold.

At some of a map's points, its shot and that of a search of that point alone are both judged on many
draws. Exits 1 if a map is half a percentage point behind on average, or if under 90% of its
intervals hold their shot's rate.
"""

import sys

import pandas as pd

import crokistats as cs
from crokistats.analysis.objectives import as_objective
from crokistats.analysis.search.best_shot import QUICK, Search
from crokistats.game.setting import Setting

CASES = (
    ("novice", "takeout"),
    ("recreational", "ricochet_twenty"),
    ("competitive", "takeout and stay"),
    ("champion", "twenty"),
)
POINTS = 150
JUDGING_DRAWS = 10_000


def judged(level: str, goal: str) -> pd.DataFrame:
    """Some rows of a map, with the rates of the `shared` shot and of one that is found `alone`."""
    player = cs.Player.level(level)
    objective = as_objective(goal)
    rows = cs.board_map(player, goal).table.query("x >= 0").sample(POINTS, random_state=0)
    rates = []
    for row in rows.to_dict("records"):
        position = cs.Position(theirs=[(row["x"], row["y"])])
        search = Search.of(position, player, objective, Setting(), QUICK)
        shots = cs.Shot(row["place"], row["aim"], row["speed"]), *search.best_anywhere([objective])
        tried = (search.scene.sample(player, shot, JUDGING_DRAWS, 1, quasi=True) for shot in shots)
        rates.append([objective.values(attempts).mean() for attempts in tried])
    return rows.join(pd.DataFrame(rates, rows.index, ["shared", "alone"]))


def summary(rows: pd.DataFrame) -> dict[str, float]:
    behind = 100 * (rows["alone"] - rows["shared"])
    return {
        "points behind": behind.mean(),
        "standard error": float(behind.std() / len(behind) ** 0.5),
        "% over 5 behind": 100 * (behind > 5).mean(),
        "% over 5 ahead": 100 * (behind < -5).mean(),
        "% of intervals hold": 100 * rows["shared"].between(rows["low"], rows["high"]).mean(),
    }


if __name__ == "__main__":
    table = pd.DataFrame([summary(judged(*case)) for case in CASES], list(map(", ".join, CASES)))
    print(table.round(2).to_string())
    sys.exit(int(table["points behind"].max() > 0.5 or table["% of intervals hold"].min() < 90))
