"""What the table of shots and a strategy of one's own cost, and what pairing gains.

Run: python -m benchmarks.toolkit
"""

import statistics
import time
import tracemalloc
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

import crokistats as cs
from benchmarks.manual import publish, summarise, table
from crokistats.api.seating import StrategyLike

_PLAYER = "60%"
_TIMED_ROUNDS = 300
_PAIRED_ROUNDS = 1000
_TRIALS = 200
_TRIAL_ROUNDS = 40
_SHORT = cs.Rules(discs=4)  # so that many trials can be afforded


def peel_when_ahead(state: cs.RoundState) -> str:
    mine, theirs = state.score
    return "peel" if mine > theirs else "best"


def peel_by_goals(state: cs.RoundState) -> object:
    return ("takeout", "peel") if state.position.theirs else "valid and twenty"


def time_ratio(work: Callable[[], object], plain: Callable[[], object]) -> str:
    """Return the median of three turns of one time over another."""

    def seconds(call: Callable[[], object]) -> float:
        start = time.perf_counter()
        call()
        return time.perf_counter() - start

    return f"{statistics.median(seconds(work) / seconds(plain) for _ in range(3)):.2f}"


def costs() -> list[tuple[str, str]]:
    def call(play: Callable[..., pd.DataFrame], style: object) -> Callable[[], pd.DataFrame]:
        return partial(play, _PLAYER, _PLAYER, _TIMED_ROUNDS, styles=(style, style))

    call(cs.play_shots, "usual")()
    rows = [
        (
            f"`play_shots` over `play_rounds`, `{style}`",
            time_ratio(call(cs.play_shots, style), call(cs.play_rounds, style)),
        )
        for style in ("best", "usual")
    ]
    copies = {"best": lambda state: "best", "usual": lambda state: "usual", "peel": peel_by_goals}
    rows += [
        (
            f"A function that copies `{style}`, over that style",
            time_ratio(call(cs.play_rounds, copy), call(cs.play_rounds, style)),
        )
        for style, copy in copies.items()
    ]

    tracemalloc.start()
    shots = cs.play_shots(_PLAYER, _PLAYER, 4000, styles=("usual", "usual"))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    size = shots.memory_usage(deep=True).sum()
    memory = f"{size / len(shots):.0f} bytes a row, and {peak / size:.1f} times that at the peak"
    return [*rows, (f"A table of {len(shots):,} shots", memory)]


def width_over_independent() -> float:
    """Return the width of a paired interval over that of as many plain, independent rounds."""
    strategies: dict[str, StrategyLike] = {"peel when ahead": peel_when_ahead, "best": "best"}
    worse = cs.compare_strategies(strategies, _PLAYER, _PLAYER, _PAIRED_ROUNDS).iloc[-1]
    a_game = 4 * cs.play_rounds(_PLAYER, _PLAYER, _PAIRED_ROUNDS)["first_points"]
    independent = 2 * 1.96 * a_game.std() * np.sqrt(2 / _PAIRED_ROUNDS)
    return float((worse["difference_high"] - worse["difference_low"]) / independent)


def holds_zero(seed: int) -> bool:
    """Return whether two copies of a strategy, which toss their own coins, are found level."""
    random = np.random.default_rng(seed)

    def either(state: cs.RoundState) -> str:
        return "twenty" if random.random() < 0.5 else "takeout"

    copies = {"one": either, "other": either}
    found = cs.compare_strategies(copies, _PLAYER, _PLAYER, _TRIAL_ROUNDS, rules=_SHORT, seed=seed)
    return bool(found["verdict"].iloc[-1] != "worse")


def main() -> None:
    publish("toolkit", table(["", "Found"], costs()))
    held = sum(map(holds_zero, range(_TRIALS)))
    summarise(
        "pairing",
        f"For “peel when ahead” against `best`, over {_PAIRED_ROUNDS:,} rounds, the interval of the"
        f" difference is {width_over_independent():.2f} as wide as independent rounds give. For two"
        f" copies of a strategy that chooses at random, over {_TRIAL_ROUNDS} short rounds, it holds"
        f" zero in {held} of {_TRIALS} trials.",
    )


if __name__ == "__main__":
    main()
