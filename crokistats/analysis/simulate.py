"""Many attempts at one shot, and the rates and means among them."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import stdtrit

from crokistats.analysis.statistics.counting import summed
from crokistats.analysis.statistics.intervals import wilson
from crokistats.engine.kernel import DETAILS
from crokistats.engine.referee.tagging import CAPPED
from crokistats.engine.scene import Attempts, Scene
from crokistats.errors import InputError, instance, quoted, whole_number
from crokistats.game.board import DEFAULT_BOARD, BoardLike
from crokistats.game.position import Position
from crokistats.game.rules import Rules
from crokistats.game.setting import Setting
from crokistats.game.shot import Shot, as_shot
from crokistats.game.tags import TAG_BITS
from crokistats.players.sources import PlayerLike, as_player

ATTEMPTS = 10_000  # gives a rate to within one point
MOST_ATTEMPTS = 50_000_000  # a table of about 3.5 GB
MOST_COUNTED = 10**12


def as_attempts(n: object, most: int = MOST_ATTEMPTS) -> int:
    return whole_number("n, the number of attempts,", n, 1, most)


def simulate(
    position: Position | str,
    shot: Shot,
    player: PlayerLike,
    n: int = ATTEMPTS,
    *,
    board: BoardLike = DEFAULT_BOARD,
    rules: Rules | str = "tournament",
    seed: int = 0,
) -> pd.DataFrame:
    """Let a player try one shot `n` times. One row per attempt.

    Columns: the `place`, `aim` and `speed` really played; one boolean for each tag; `points`, the change in my
    total less theirs; the shooter's `x` and `y`, NaN unless it stays on the board; and `capped`, for the rare
    attempt that was stopped before its discs came to rest.
    """
    setting, shot, n = Setting.of(board, rules, seed), as_shot(shot), as_attempts(n)
    attempts = Scene(position, setting).repeat(
        as_player(player, setting.board), shot, n, setting.key("attempts"), details=5
    )
    details = dict(zip(DETAILS, attempts.details, strict=False))
    seen = int(np.bitwise_or.reduce(attempts.bits))
    columns: dict[str, Any] = {name: details[name] for name in ("place", "aim", "speed")}
    columns |= {tag: _flags(attempts.bits, bit, seen) for tag, bit in TAG_BITS.items()}
    columns |= {
        "points": attempts.points,
        "x": details["x"],
        "y": details["y"],
        "capped": _flags(attempts.bits, CAPPED, seen),
    }
    return pd.DataFrame(columns, copy=False)


def _flags(bits: NDArray[np.int32], bit: int, seen: int) -> NDArray[np.bool_]:
    """Most tags never occur in one shot's attempts, and zeros cost nothing until they are read."""
    flags = np.zeros(len(bits), bool)
    return np.bitwise_and(bits, bit, out=flags, casting="unsafe") if seen & bit else flags


def tally(
    position: Position | str,
    shot: Shot,
    player: PlayerLike,
    n: int = ATTEMPTS,
    *,
    board: BoardLike = DEFAULT_BOARD,
    rules: Rules | str = "tournament",
    seed: int = 0,
) -> pd.DataFrame:
    """The table of `rates(simulate(...))`, counted without keeping the attempts: any `n` takes the same memory."""
    setting, shot, n = Setting.of(board, rules, seed), as_shot(shot), as_attempts(n, MOST_COUNTED)

    def count(attempts: Attempts) -> list[int]:
        return [int(np.count_nonzero(attempts.bits & bit)) for bit in TAG_BITS.values()]

    hits = summed(Scene(position, setting), as_player(player, setting.board), shot, n, setting.key("attempts"), count)
    return _rates_of(pd.Series(hits, pd.Index(list(TAG_BITS), name="tag")), n)


def rates(outcomes: pd.DataFrame, by: Any = None) -> pd.DataFrame:
    """Each tag's `rate`, its 95% Wilson interval `low` to `high`, and `n`, indexed by tag.

    A boolean column of your own counts as a tag. `by` is whatever `DataFrame.groupby` takes; the groups then
    come first in the index.
    """
    instance("outcomes", outcomes, pd.DataFrame, "Give the table that simulate returned.")
    flags = (
        outcomes.select_dtypes(["bool", "boolean"]).drop(columns="capped", errors="ignore").rename_axis(columns="tag")
    )
    if flags.columns.empty:
        raise InputError("The outcomes have no true-or-false column. Give the table that simulate returned.")
    hits: Any
    n: Any
    if by is None:
        hits, n = flags.sum(), flags.count()
    else:
        try:
            groups = outcomes.groupby(by, observed=True, dropna=False)[list(flags.columns)]
        except (KeyError, TypeError, ValueError):
            raise InputError(f"Cannot group the outcomes by {quoted(by)}. Give one of their columns.") from None
        hits, n = (
            counts.rename_axis(columns="tag").stack(future_stack=True) for counts in (groups.sum(), groups.count())
        )
    return _rates_of(hits.astype(np.int64), n.astype(np.int64))


def _rates_of(hits: "pd.Series[int]", n: "pd.Series[int] | int") -> pd.DataFrame:
    low, high = wilson(hits, n)
    return pd.DataFrame({"rate": hits / n, "low": low, "high": high, "n": n})


def means(table: pd.DataFrame, column: str, by: Any = None) -> pd.DataFrame:
    """A column's `mean`, its 95% interval `low` to `high`, and `n`, for independent rows such as attempts or rounds.

    `by` is whatever `DataFrame.groupby` takes, and gives a row for each group. Missing values are left out.
    """
    instance("table", table, pd.DataFrame, "Give a table such as simulate or play_rounds returns.")
    numeric = list(table.select_dtypes(["number", "bool", "boolean"]).columns)
    if not isinstance(column, str) or column not in numeric:
        raise InputError(f"The table has no column of numbers {quoted(column)}. Give one of {quoted(numeric)}.")
    values = table.astype({column: float})
    try:
        groups = values.groupby([0] * len(table) if by is None else by, observed=True, dropna=False)[column]
    except (KeyError, TypeError, ValueError):
        raise InputError(f"Cannot group the table by {quoted(by)}. Give one of its columns.") from None
    mean, n = groups.mean(), groups.count()
    half = stdtrit(n - 1, 0.975) * groups.sem()
    found = pd.DataFrame({"mean": mean, "low": mean - half, "high": mean + half, "n": n})
    return found.rename(index={0: column}) if by is None else found
