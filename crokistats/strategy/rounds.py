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
    """Return a row for each of `n` simulated rounds between two sides.

    `replay` shows any row shot by shot.

    Args:
        first, hammer: The side that starts, and the side that has the last shot. Each is a Player, a Fit, a level such
            as "expert", a rate such as "64%" or 0.64, or the path of a profile, sheet or match file. A list of two, in
            the order in which they shoot, makes it doubles.
        n: The number of rounds.
        styles: How each side chooses its shots, as a pair of "best", "twenty", "takeout", "peel" or "hide".
        allow_for_bias: Whether a player with a bias in aim or speed corrects for it.
        board: A Board, "tournament", "slow" or the path of a saved board.
        rules: A Rules, "tournament", "classic" or a race such as "race-to-9".
        seed: The seed of the random draws. The same seed gives the same result.

    Returns:
        A table indexed by `round`. It has each side's score (`first_total`, `hammer_total`), its 20s (`first_twenties`,
        `hammer_twenties`) and the points that the rules award it (`first_points`, `hammer_points`).

    Example:
        >>> rounds = cs.play_rounds("champion", "novice", n=20)
        >>> print(len(rounds), rounds["first_points"].mean() > rounds["hammer_points"].mean())
        20 True
    """
    seating = Seating.of(first, hammer, styles, Setting.of(board, rules, seed), allow_for_bias)
    n = whole_number("n, the number of rounds,", n, 1, MOST_ROUNDS)
    rounds, _ = play_seated_rounds(
        seating, np.zeros(n, int), [round_key(seating.setting, number) for number in range(n)]
    )
    return rounds_table(rounds, seating.setting.rules)


def rounds_table(rounds: Any, rules: Rules) -> pd.DataFrame:
    """Return the table of `play_rounds` for an array of played `Round` records."""
    columns = {"total": rounds["totals"], "twenties": rounds["twenties"], "points": awards(rounds, rules)}
    sides = list(enumerate(("first", "hammer")))
    table = pd.DataFrame({f"{side}_{name}": pairs[:, k] for name, pairs in columns.items() for k, side in sides})
    return table.rename_axis("round")


def round_key(setting: Setting, number: int, game: int | None = None) -> int:
    """Return the key of one round's random draws. Each has its own, so that any round can be played again alone."""
    return setting.key("round", number, "alone" if game is None else game)


def new_rounds(seating: Seating, starters: ArrayLike, keys: Sequence[int]) -> Any:
    """Return an array of unplayed `Round` records on an empty board, one for each starting seat and key."""
    seats = clockwise_from(starters)
    rounds = np.zeros(len(keys), dtype_of(Round))
    rounds["key"], rounds["shots_left"] = np.array(keys, np.uint64), 2 * seating.setting.rules.side_discs
    rounds["skills"], rounds["styles"] = seating.skills[seats], np.array(seating.styles)[seats[:, :2] % 2]
    rounds["keeps_bias"] = not seating.allow_for_bias
    return rounds


def play_seated_rounds(
    seating: Seating, starters: ArrayLike, keys: Sequence[int], logged: int = 0, what: str = "Playing rounds"
) -> tuple[Any, Floats]:
    """Play a round for each starting seat and key, and return the `Round` records and their log.

    In each record, side 0 is the one that started. `logged` is how many columns of the log to keep, and `what` names
    the work in reports of progress.
    """
    rounds = new_rounds(seating, starters, keys)
    return rounds, play_out(rounds, seating.hands(starters), seating.setting, logged, what)


def awards(rounds: Any, rules: Rules) -> Any:
    """Return the points that each played round gives, as rows of (starter's side, hammer's side)."""
    return np.array([rules.award(*totals) for totals in rounds["totals"].tolist()])
