"""Whether the advice holds on other real boards."""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from crokistats.analysis.compare import PAIRS
from crokistats.analysis.objectives import as_goal
from crokistats.analysis.search.best_shot import as_places, search_for
from crokistats.analysis.simulate import as_attempts
from crokistats.analysis.statistics.intervals import Estimate
from crokistats.analysis.statistics.paired import WORSE, paired_comparison
from crokistats.game.board import DEFAULT_BOARD, FRICTION_RANGE, SLOW_BOARD, Board, open_twenty_speed
from crokistats.game.position import Position
from crokistats.game.rules import Rules
from crokistats.game.shot import SHOT_COLUMNS
from crokistats.players.player import Player

AS_GIVEN = "as given"
WORTH_CHANGING = 0.02  # the least gain for which a player is told to change their shot
_FRESHLY_WAXED = 0.015  # friction; assumed, from a little under the slickest filmed slide
_WEIGHTS = np.geomspace(0.7, 1.4, 12)


def other_boards(board: Board) -> dict[str, Board]:
    """The board, and four that span real ones. A board that is itself near an end of the span is passed by a step."""
    slow, fast = max(1.4 * board.friction, SLOW_BOARD.friction), min(0.7 * board.friction, _FRESHLY_WAXED)
    return {
        AS_GIVEN: board,
        "slow board": replace(board, friction=min(slow, FRICTION_RANGE[1])),
        "fast board": replace(board, friction=max(fast, FRICTION_RANGE[0])),
        "dead pegs": replace(board, peg_restitution=max(board.peg_restitution - 0.2, 0)),
        "lively pegs": replace(board, peg_restitution=(board.peg_restitution + 1) / 2),
    }


def sensitivity(
    position: Position | str,
    player: Player,
    goal: str,
    places: Iterable[float] | None = None,
    *,
    n: int = PAIRS,
    board: Board = DEFAULT_BOARD,
    rules: Rules | str = "tournament",
    seed: int = 0,
) -> pd.DataFrame:
    """Ask the same question on a slow and a freshly waxed board, and with dead and lively pegs. One row per board.

    Each row has that board's `friction` and `peg_restitution` and its best shot with `rate`, `low`, `high`, `n`.
    `usual_rate`, `usual_low` and `usual_high` are for the first row's shot, from the same place and with only its
    weight and fine aim adapted, as a player would after a few shots. The best choice `changes` if the usual
    shot is surely worse there, and by 2 percentage points or more. The player's hand is the same throughout.
    """
    aim, n = as_goal(goal), as_attempts(n)
    first = search_for(position, player, aim, board, rules, seed)
    places = as_places(places, first.scene.rules)
    usual = first.best_anywhere([aim], places)[0]
    rows: dict[str, dict[Hashable, Any]] = {}
    for name, other in other_boards(first.scene.board).items():
        search = search_for(first.scene.position, player, aim, other, rules, seed)
        shots = [usual]
        if name != AS_GIVEN:
            speeds = _WEIGHTS * usual.speed * open_twenty_speed(other) / open_twenty_speed(first.scene.board)
            adapted = search.race(np.array([(usual.place, usual.aim, speed) for speed in speeds]), aim)
            shots = [adapted, search.best_anywhere([aim], places)[0]]
        table = paired_comparison([search] * len(shots), shots, aim, n, searched=True)
        kept = table.loc[0].to_dict()
        rows[name] = {
            "friction": other.friction,
            "peg_restitution": other.peg_restitution,
            **table.iloc[0][[*SHOT_COLUMNS, *Estimate._fields]].to_dict(),
            **{f"usual_{column}": kept[column] for column in ("rate", "low", "high")},
            "changes": kept["verdict"] == WORSE and kept["difference"] <= -WORTH_CHANGING * aim.unit,
        }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("board")
