"""Whole rounds between two sides."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from crokistats.engine.layout import Floats, dtype_of
from crokistats.errors import whole_number
from crokistats.game.board import DEFAULT_BOARD, BoardLike
from crokistats.game.rules import Rules
from crokistats.game.setting import Setting
from crokistats.strategy.seating import Seating, Side, clockwise_from
from crokistats.strategy.self_play.playout import Round, play_out
from crokistats.strategy.styles import BOTH_BEST

MOST_ROUNDS = 1_000_000


def play_rounds(
    first: Side,
    hammer: Side,
    n: int = 1000,
    *,
    styles: Sequence[str] = BOTH_BEST,
    allow_for_bias: bool = True,
    board: BoardLike = DEFAULT_BOARD,
    rules: Rules | str = "tournament",
    seed: int = 0,
) -> pd.DataFrame:
    """Play `n` rounds in which `first` starts and `hammer` has the last shot. One row per round.

    A side is a `Player`, or two for doubles in the order in which they shoot. `styles` gives each side's habit:
    "best", "twenty", "takeout", "peel" or "hide". The columns are each side's `_total`, its `_twenties`, and the
    `_points` that the rules award it. `replay` shows any row shot by shot.

    A player with a bias corrects for it, unless `allow_for_bias` is False.
    """
    seating = Seating.of(first, hammer, styles, Setting.of(board, rules, seed), allow_for_bias)
    n = whole_number("n, the number of rounds,", n, 1, MOST_ROUNDS)
    rounds, _ = play_from(seating, np.zeros(n, int), [round_key(seating.setting, number) for number in range(n)])
    return rounds_table(rounds, seating.setting.rules)


def rounds_table(rounds: Any, rules: Rules) -> pd.DataFrame:
    columns = {"total": rounds["totals"], "twenties": rounds["twenties"], "points": awards(rounds, rules)}
    sides = list(enumerate(("first", "hammer")))
    table = pd.DataFrame({f"{side}_{name}": pairs[:, k] for name, pairs in columns.items() for k, side in sides})
    return table.rename_axis("round")


def round_key(setting: Setting, number: int, game: int | None = None) -> int:
    """Each round has its own draws, so that any one can be played again alone."""
    return setting.key("round", number, "alone" if game is None else game)


def new_rounds(seating: Seating, starters: ArrayLike, keys: Sequence[int]) -> Any:
    """Rounds on an empty board, one for each starting seat."""
    seats = clockwise_from(starters)
    rounds = np.zeros(len(keys), dtype_of(Round))
    rounds["key"], rounds["shots_left"] = np.array(keys, np.uint64), 2 * seating.setting.rules.side_discs
    rounds["skills"], rounds["styles"] = seating.skills[seats], np.array(seating.styles)[seats[:, :2] % 2]
    rounds["keeps_bias"] = not seating.allow_for_bias
    return rounds


def play_from(
    seating: Seating, starters: ArrayLike, keys: Sequence[int], logged: int = 0, what: str = "Playing rounds"
) -> tuple[Any, Floats]:
    """The played `Round`s, in which side 0 is the one that started, and their log."""
    rounds = new_rounds(seating, starters, keys)
    return rounds, play_out(rounds, seating.hands(starters), seating.setting, logged, what)


def awards(rounds: Any, rules: Rules) -> Any:
    """What each round gives its two sides."""
    return np.array([rules.award(*totals) for totals in rounds["totals"].tolist()])
