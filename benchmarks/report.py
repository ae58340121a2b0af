"""A report's prices beside whole rounds played again, and its time. Run: python -m benchmarks.report"""

import dataclasses
import tempfile
import time
from pathlib import Path

import numpy as np

import crokistats as cs
from benchmarks.manual import publish, table
from crokistats.game.board import DEFAULT_BOARD
from crokistats.game.setting import Setting
from crokistats.players.scaling import rate_as_played
from crokistats.strategy.pricing import DRAWS, PricedRounds, StandIn, replayed
from crokistats.strategy.seating import Seating

ROOT = Path(__file__).parents[1]
MANY = 600  # draws of 20 rounds, for the rounds played again
CHANGES = {"aim_sd": "aim", "speed_sd": "weight"}
CUT = 0.3


def replays(player: cs.Player, rival: cs.Player, others: list[cs.Player], draws: int, seed: int) -> PricedRounds:
    seating = Seating.of(player, rival, ("best", "best"), Setting(seed=seed), allow_for_bias=False)
    rates = np.full(draws, rate_as_played(player, DEFAULT_BOARD))
    return replayed(seating, StandIn((player,) * draws), rates, [StandIn((each,) * draws) for each in others])


def rows_for(rate: float) -> list[list[str]]:
    player, rival = cs.Player.from_open_twenty(rate), cs.Player.from_open_twenty(rate + 0.1)
    better = [dataclasses.replace(player, **{field: (1 - CUT) * getattr(player, field)}) for field in CHANGES]
    priced, before, rows = replays(player, rival, better, DRAWS, 0), replays(player, rival, [], MANY, 1), []
    for words, changed in zip(CHANGES.values(), better, strict=True):
        after = replays(changed, rival, [], MANY, 1)
        whole = dataclasses.replace(after, points=after.points - before.points).result
        gains = priced.gain(StandIn((changed,) * DRAWS)), whole
        rows.append([f"{rate:.0%}", words, *(f"{gain:.2f} ({low:.2f} to {high:.2f})" for gain, low, high, _ in gains)])
        print(rows[-1], flush=True)
    return rows


def seconds() -> float:
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        cs.report(ROOT / "data" / "season.csv", Path(folder) / "report.pdf")
        return time.perf_counter() - start


def main() -> None:
    rows = [row for rate in (0.35, 0.5, 0.65) for row in rows_for(rate)]
    header = ["Open 20s", f"{CUT:.0%} less error in", "The report's price", "Whole rounds, played again"]
    taken = f"The report on `data/season.csv` takes {seconds():.0f} s on two cores, once compiled."
    publish("prices", f"{table(header, rows)}\n\n{taken}", ROOT / "docs" / "report.md")


if __name__ == "__main__":
    main()
