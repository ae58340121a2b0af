"""Tables of attempts at one shot, and the rates and means in them.

The ranges over a player's possible hands travel in a table's `attrs`, which pandas copies to every
frame made from it. A range is true only of all the attempts as they were played, so their number
and each column's total travel with it, and are checked.
"""

import json
import math
from typing import Any

import numpy as np
import pandas as pd

from crokistats.analysis.outcomes import TABLE_DETAILS, outcome_columns
from crokistats.analysis.simulate import (
    ATTEMPTS,
    MOST_COUNTED,
    ShotSummary,
    as_attempts,
    attempts_at,
    count_attempts,
    summarise_attempts,
)
from crokistats.analysis.statistics.intervals import Z, wilson
from crokistats.api.players import PlayerLike, as_player
from crokistats.engine.layout import Floats, Ints
from crokistats.engine.scene import Scene
from crokistats.errors import InputError, instance, quoted
from crokistats.frames import data_frame, tag_table
from crokistats.game.board import DEFAULT_BOARD, BoardLike
from crokistats.game.position import Position, as_position
from crokistats.game.rules import Rules
from crokistats.game.setting import Setting
from crokistats.game.shot import Shot, as_shot

_RANGES = "hand_ranges"  # the key in a table's `attrs`


def simulate(
    position: Position | str,
    shot: Shot,
    player: PlayerLike,
    n: int = ATTEMPTS,
    *,
    discs: bool = False,
    board: BoardLike = DEFAULT_BOARD,
    rules: Rules | str = "tournament",
    seed: int = 0,
) -> pd.DataFrame:
    """Return a row for each of `n` attempts that a player makes at one shot.

    Args:
        position: The discs on the board: a Position, or text such as "opp 15 @ 2:00".
        shot: The Shot that the player intends. Each attempt strays from it by the player's error.
        player: Who shoots: a Player, a Fit, a level such as "expert", rates such as "64%", 0.64 or
            "60%, takeouts 85%", or the path of a profile, sheet or match file.
        n: The number of attempts, up to 50 million. `tally` takes more.
        discs: Whether to add where each disc of the position is after the ruling: `mine_1_x`,
            `mine_1_y`, `theirs_1_x` and so on, in mm, and NaN once it has left the board.
        board: A Board, "tournament", "slow" or the path of a saved board.
        rules: A Rules, "tournament", "classic" or a race such as "race-to-9".
        seed: The seed of the random draws. The same seed gives the same result.

    Returns:
        A table with the `place`, `aim` and `speed` really played; one boolean for each tag;
        `points`, the change in my total less theirs; the shooter's `x` and `y` in mm, NaN unless it
        stays on the board; and `capped`, for the rare attempt that was stopped before its discs
        came to rest. The attempts are those of the player's typical hand. The table's `attrs` keep
        the ranges over their other hands, for `rates` and `means`.

    Example:
        >>> attempts = cs.simulate("open", cs.Shot(0, 0, 0.45), "70%", n=2000)
        >>> len(attempts), round(float(attempts["twenty"].mean()), 1)
        (2000, 0.7)
    """
    setting = Setting.of(board, rules, seed)
    shot = as_shot(shot)
    n = as_attempts(n)
    scene = Scene(as_position(position, setting.board), setting, ends=bool(discs))
    player = as_player(player, setting.board)
    attempts = attempts_at(scene, player, shot, n, TABLE_DETAILS)
    table = data_frame(outcome_columns(attempts))
    _attach_ranges(table, summarise_attempts(attempts, scene, player, shot))
    return table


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
    """Return the table of `rates(simulate(...))`, counted without keeping the attempts.

    Any `n` takes the same memory.

    Args:
        position: The discs on the board: a Position, or text such as "opp 15 @ 2:00".
        shot: The Shot that the player intends.
        player: Who shoots: a Player, a Fit, a level such as "expert", rates such as "64%", 0.64 or
            "60%, takeouts 85%", or the path of a profile, sheet or match file.
        n: The number of attempts, up to 10¹².
        board: A Board, "tournament", "slow" or the path of a saved board.
        rules: A Rules, "tournament", "classic" or a race such as "race-to-9".
        seed: The seed of the random draws. The same seed gives the same result.

    Returns:
        A row for each tag, with its `rate`, the 95% Wilson interval `low` to `high`, `n`, and the
        95% range `hand_low` to `hand_high` over the hands that the player may have.

    Example:
        >>> shot = cs.Shot(0, 0, 0.45)
        >>> table = cs.tally("open", shot, "expert", n=1000)
        >>> table.equals(cs.rates(cs.simulate("open", shot, "expert", n=1000)))
        True
    """
    setting = Setting.of(board, rules, seed)
    shot = as_shot(shot)
    n = as_attempts(n, MOST_COUNTED)
    scene = Scene(as_position(position, setting.board), setting)
    return tag_table(count_attempts(scene, as_player(player, setting.board), shot, n))


def rates(outcomes: pd.DataFrame, by: Any = None, *, cluster: Any = None) -> pd.DataFrame:
    """Return how often each tag occurs in a table of attempts, with its 95% interval.

    Args:
        outcomes: The table that `simulate` returned. A boolean column of your own counts as a tag.
        by: Whatever `DataFrame.groupby` takes, such as a column's name, to get the rates within
            each group.
        cluster: What tells the rows that go together, as in `means`. The interval is then that of
            the effective sample size (Korn and Graubard, 1998).

    Returns:
        Each tag's `rate`, its 95% Wilson interval `low` to `high`, and `n`, indexed by tag. With
        `by`, the groups come first in the index. The whole of a table from `simulate`, without
        `by`, also gives `hand_low` and `hand_high`, which are NaN for a column of your own. They
        are not known for only some of its rows.

    Example:
        >>> attempts = cs.simulate("open", cs.Shot(0, 0, 0.45), "expert", n=1000)
        >>> list(cs.rates(attempts).columns)
        ['rate', 'low', 'high', 'n', 'hand_low', 'hand_high']
        >>> attempts["straight"] = attempts["aim"].abs() < 1
        >>> rate = cs.rates(attempts, by="straight")["rate"]
        >>> print(rate[True, "twenty"] > rate[False, "twenty"])
        True
    """
    instance("outcomes", outcomes, pd.DataFrame, "Give the table that simulate returned.")
    flags = outcomes.select_dtypes(["bool", "boolean"]).drop(columns="capped", errors="ignore")
    if flags.columns.empty:
        raise InputError(
            "The outcomes have no true-or-false column. Give the table that simulate returned."
        )
    if by is None:
        flags = flags.rename_axis(columns="tag")
        found = _rates_of(flags.sum(), flags.count())
    else:
        groups = _grouped(outcomes, by, "the outcomes", "their")[list(flags.columns)]
        found = _rates_of(_by_tag(groups.sum()), _by_tag(groups.count()))
    if cluster is not None and len(flags):
        group_numbers = np.zeros(len(flags), int) if by is None else groups.ngroup().to_numpy()
        clusters = _grouped(outcomes, cluster, "the outcomes", "their").ngroup().to_numpy()
        found = _widened(found, *_clustered_half_widths(flags, group_numbers, clusters))
    return _with_ranges(found, outcomes) if by is None else found


def _clustered_half_widths(
    values: pd.DataFrame, groups: Ints, clusters: Ints
) -> tuple[Floats, Ints]:
    """Return the 95% half-width of each group's mean of each column, and its number of clusters.

    The variance is the sandwich estimate, with Student's t on one degree of freedom fewer than the
    clusters. `groups` and `clusters` number each row's. The results run by group, then by column.
    """
    from scipy.special import stdtrit  # it is slow to import

    numbers = values.astype(float).reset_index(drop=True)
    residuals = numbers - numbers.groupby(groups).transform("mean")
    sums = residuals.groupby([groups, clusters]).sum(min_count=1)
    counts = sums.groupby(level=0).count()
    variances = (sums**2).groupby(level=0).sum() * counts / (counts - 1)
    errors = variances**0.5 / numbers.groupby(groups).count()
    half_widths = stdtrit(counts.to_numpy() - 1, 0.975) * errors.to_numpy()
    return half_widths.ravel(), counts.to_numpy().ravel()


def _widened(found: pd.DataFrame, half_widths: Floats, clusters: Ints) -> pd.DataFrame:
    """Return rates with the Wilson interval of as many independent rows as would be so exact."""
    rate = found["rate"]
    # Where no spread can be seen, each cluster counts as one row.
    effective = (rate * (1 - rate) * Z**2 / half_widths**2).where(half_widths > 0, clusters)
    effective = effective.clip(upper=found["n"])
    low, high = wilson(rate.fillna(0) * effective, effective)
    return found.assign(low=low, high=high)


def _by_tag(counts: pd.DataFrame) -> Any:
    """Return a table of groups and tags as one series, indexed by both."""
    return counts.rename_axis(columns="tag").stack(future_stack=True)


def _rates_of(hits: "pd.Series[Any]", n: "pd.Series[Any]") -> pd.DataFrame:
    """Return the `rate`, `low`, `high` and `n` of each count of hits in `n` attempts."""
    hits = hits.astype(np.int64)
    n = n.astype(np.int64)
    low, high = wilson(hits, n)
    return pd.DataFrame({"rate": hits / n, "low": low, "high": high, "n": n})


def means(table: pd.DataFrame, column: str, by: Any = None, *, cluster: Any = None) -> pd.DataFrame:
    """Return the mean of a column of numbers, with its 95% interval.

    Args:
        table: A DataFrame, such as the attempts of `simulate` or the rounds of `play_rounds`.
        column: The name of the column. Missing values are left out.
        by: Whatever `DataFrame.groupby` takes, such as a column's name, to get a row for each
            group.
        cluster: What tells the rows that go together, such as "round" in a table of shots, in any
            of the forms of `by`. The interval then takes only those clusters as independent. By
            default, every row is.

    Returns:
        The `mean`, its Student's t interval `low` to `high`, and `n`. Without `by`, one row named
        after the column. For `points` or a tag in the whole of a table from `simulate`, that row
        also has `hand_low` and `hand_high`. A column of truths has the interval of `rates`.

    Example:
        >>> import pandas as pd
        >>> cs.means(pd.DataFrame({"points": [0, 1, 2, 2]}), "points").round(2)
                mean   low  high  n
        points  1.25 -0.27  2.77  4
    """
    from scipy.special import stdtrit  # it is slow to import

    instance("table", table, pd.DataFrame, "Give a table such as simulate or play_rounds returns.")
    numeric = list(table.select_dtypes(["number", "bool", "boolean"]).columns)
    if not isinstance(column, str) or column not in numeric:
        raise InputError(
            f"The table has no column of numbers {quoted(column)}. Give one of {quoted(numeric)}."
        )
    keys = [0] * len(table) if by is None else by
    groups = _grouped(table.astype({column: float}), keys, "the table", "its")[column]
    n = groups.count()
    clustered = None
    if cluster is not None and len(table):
        clusters = _grouped(table, cluster, "the table", "its").ngroup().to_numpy()
        clustered = _clustered_half_widths(table[[column]], groups.ngroup().to_numpy(), clusters)
    if pd.api.types.is_bool_dtype(table[column]):
        shares = _rates_of(groups.sum(), n)
        found = _widened(shares, *clustered) if clustered else shares
        found = found.rename(columns={"rate": "mean"})
    else:
        mean = groups.mean()
        half_width = clustered[0] if clustered else stdtrit(n - 1, 0.975) * groups.sem()
        ends = {"low": mean - half_width, "high": mean + half_width}
        found = pd.DataFrame({"mean": mean, **ends, "n": n})
    if by is None:
        return _with_ranges(found.rename(index={0: column}), table)
    return found


def _grouped(table: pd.DataFrame, by: Any, noun: str, pronoun: str) -> Any:
    """Return a table's groups, or raise an InputError that calls the table by these words."""
    try:
        return table.groupby(by, observed=True, dropna=False)
    except (KeyError, TypeError, ValueError):
        alike = [name for name in map(str, table.columns) if isinstance(by, str) and by in name]
        hint = f", such as {quoted(alike[0])}" if alike else ""
        raise InputError(
            f"Cannot group {noun} by {quoted(by)}. Give one of {pronoun} columns{hint}."
        ) from None


def _attach_ranges(attempts: pd.DataFrame, summary: ShotSummary) -> None:
    """Keep the ranges with a table of attempts, as one text that pandas copies cheaply."""
    attempts.attrs[_RANGES] = json.dumps(
        {
            "n": summary.n,
            "totals": {**summary.hits, "points": summary.points},
            "ranges": {**summary.tag_ranges, "points": summary.points_range},
        }
    )


def attached_ranges(attempts: pd.DataFrame) -> dict[str, tuple[float, float]]:
    """Return the range of each column of a table of attempts, if its rows are still as played."""
    if _RANGES not in attempts.attrs or not attempts.columns.is_unique:
        return {}
    kept = json.loads(attempts.attrs[_RANGES])
    totals = {column: total for column, total in kept["totals"].items() if column in attempts}
    is_as_played = len(attempts) == kept["n"] and all(
        _adds_up_to(attempts[column], total) for column, total in totals.items()
    )
    return {column: kept["ranges"][column] for column in totals} if is_as_played else {}


def _adds_up_to(values: "pd.Series[Any]", total: int) -> bool:
    if not pd.api.types.is_numeric_dtype(values) or values.hasnans:
        return False
    return bool(values.sum() == total)


def _with_ranges(estimates: pd.DataFrame, attempts: pd.DataFrame) -> pd.DataFrame:
    """Return rates or means with the ranges that their attempts carry. Other rows get NaN."""
    ranges = attached_ranges(attempts)
    if not any(label in ranges for label in estimates.index):
        return estimates
    ends = np.array([ranges.get(label, (math.nan, math.nan)) for label in estimates.index])
    return estimates.assign(hand_low=ends[:, 0], hand_high=ends[:, 1])
