"""DataFrames from the core's rows. The core holds frozen rows, and knows nothing of pandas."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from crokistats.analysis.compare import Comparison
from crokistats.analysis.sensitivity import Sensitivity
from crokistats.analysis.simulate import ShotSummary
from crokistats.game.board import Board
from crokistats.game.tags import Tag
from crokistats.game.zones import zone_column
from crokistats.rows import Categories, Mixed, Texts, Truths, columns_of

# Keys of a table's `attrs`, which `plot_comparison` reads.
GOAL = "goal"
NEEDS_THE_DRILL = "needs_takeout_drill"

Rows = Sequence[Any] | NDArray[np.void] | Mapping[str, Any]


def data_frame(rows: Rows, index: str | None = None) -> pd.DataFrame:
    """Return a table of rows, indexed by one of its columns if `index` names one.

    The rows are frozen dataclasses, a structured array, or a mapping from names to columns.
    """
    if isinstance(rows, np.ndarray):
        table = pd.DataFrame(rows)
    elif isinstance(rows, Mapping):
        table = pd.DataFrame({name: _column(cells) for name, cells in rows.items()}, copy=False)
    else:
        table = pd.DataFrame([columns_of(row) for row in rows])
    return table if index is None else table.set_index(index)


def _column(cells: Any) -> Any:
    if isinstance(cells, Categories):
        return pd.Categorical.from_codes(cells.codes, pd.Index(cells.words), cells.ordered)
    if isinstance(cells, Truths):
        return pd.array(list(cells.cells), dtype="boolean")
    if isinstance(cells, Texts):
        return pd.Series(cells.cells, dtype=pd.Series([""]).dtype)  # pandas' default for text
    if isinstance(cells, Mixed):
        return pd.Series(cells.cells, dtype=object)
    return cells


def zone_category(x: ArrayLike, y: ArrayLike, board: Board) -> Any:
    """Return the zone of each disc, as an ordered Categorical."""
    return _column(zone_column(x, y, board))


def flat(table: pd.DataFrame) -> pd.DataFrame:
    """Return the table with its index as a column, if the index has a name."""
    return table.reset_index(drop=table.index.name is None)


def tag_table(summary: ShotSummary) -> pd.DataFrame:
    """Return the table of `tally`: a row for each tag, with its rate."""
    table = data_frame([summary.rate_of(tag) for tag in Tag])
    return table.set_axis(pd.Index([tag.value for tag in Tag], name="tag"))


def comparison_table(comparison: Comparison) -> pd.DataFrame:
    """Return the table of `compare` or of `compare_players`."""
    table = data_frame(comparison.rows, index="label")
    table.index.name = "player" if comparison.is_of_players else "option"
    table.attrs = {NEEDS_THE_DRILL: comparison.needs_the_drill, GOAL: comparison.objective.text}
    return table


def sensitivity_table(found: Sensitivity) -> pd.DataFrame:
    """Return the table of `sensitivity`."""
    table = data_frame(found.rows, index="variant").rename_axis("board")
    table.attrs = {NEEDS_THE_DRILL: found.needs_the_drill}
    return table
