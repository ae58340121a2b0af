"""How often a fit's intervals hold the truth, and how long a fit takes. Run: python -m benchmarks.fitting"""

import math
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

import crokistats as cs
from crokistats.players.player import TYPICAL
from scripts.simulated_sheets import OPEN_TWENTY, by_the_line_first, open_twenties, stops

PLAYERS = 200
Rows = Callable[[cs.Player, int], list[dict[str, Any]]]

SHEETS: dict[str, Rows] = {
    "200 open 20s, misses tallied": lambda player, seed: [open_twenties(player, 200, seed)],
    "150 such, and 50 stops": lambda player, seed: [open_twenties(player, 150, seed), stops(player, 50, seed)],
    "200 open 20s, attempts and made only": lambda player, seed: [open_twenties(player, 200, seed, None)],
    "200 open 20s, misses called another way": lambda player, seed: [
        open_twenties(player, 200, seed, by_the_line_first)
    ],
}


def someone(random: np.random.Generator) -> cs.Player:
    """Not from the fit's prior: aim and weight are drawn apart and evenly, and half the players lean."""
    leans = random.random() < 0.5
    return replace(
        TYPICAL,
        aim_sd=math.exp(random.uniform(math.log(0.8), math.log(2.6))),
        speed_sd=math.exp(random.uniform(math.log(0.05), math.log(0.2))),
        aim_bias=leans * random.uniform(-0.7, 0.7),
        speed_bias=leans * random.uniform(-0.06, 0.06),
        flub_rate=random.uniform(0, 0.1),
    )


def coverage(rows: Rows) -> dict[str, float]:
    random, results = np.random.default_rng(1), []
    for seed in range(PLAYERS):
        player = someone(random)
        rate = cs.simulate("open", OPEN_TWENTY, player, 200_000, seed=10**7 + seed)["open_twenty"].mean()
        sheet, start = pd.DataFrame(rows(player, seed)), time.perf_counter()
        found = cs.fit(sheet, seed=seed)
        words, seconds = str(found), time.perf_counter() - start
        truths = {"open_twenty": rate, "aim_sd": player.aim_sd, "speed_sd": player.speed_sd}
        held = {name: found.table["low"][name] <= truth <= found.table["high"][name] for name, truth in truths.items()}
        false_lean = math.nan if player.speed_bias else "You miss" in words
        results.append(
            held | {"false lean": false_lean, "check fails": not found.checks["agrees"].all(), "seconds": seconds}
        )
    return {str(name): value for name, value in pd.DataFrame(results).astype(float).mean().items()}


def told_long(lean: float) -> float:
    player = replace(cs.Player.level("competitive"), speed_bias=lean)
    fits = (cs.fit(pd.DataFrame([open_twenties(player, 200, seed)])) for seed in range(50))
    return float(np.mean(["You miss long" in str(found) for found in fits]))


def main() -> None:
    print(pd.DataFrame({name: coverage(rows) for name, rows in SHEETS.items()}).T.round(3).to_string())
    for lean in (0.05, 0.10):
        print(f"Of 50 competitive players who shoot {lean:.0%} too hard, told so: {told_long(lean):.0%}")


if __name__ == "__main__":
    main()
