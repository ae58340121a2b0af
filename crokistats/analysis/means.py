"""Means of any table's numbers, with intervals."""

from typing import Any

import pandas as pd
from scipy.special import stdtrit

from crokistats.errors import InputError, instance, quoted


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
