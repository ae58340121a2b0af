"""Works out one part of a study of rounds."""

import numpy as np
import pandas as pd
import pyarrow as pa  # type: ignore[import-untyped]

from crokistats.api.rounds import shots_table
from crokistats.engine.threads import run_jobs
from crokistats.game.round_state import state_in
from crokistats.players.on_board import player_on
from crokistats.reporting import stop_if_cancelled
from crokistats.strategy.rounds import Rounds, play_seated_rounds, round_columns, round_key
from crokistats.strategy.seating import Seating
from crokistats.studies.plan import PartColumns, RoundsPart, RowsAre

# Work can be cancelled between batches of so many rounds, which take a fraction of a second.
_BATCH = 8
_BATCH_OF_SHOTS = 32


def rounds_columns(part: RoundsPart) -> PartColumns:
    """Play a part's rounds, and return its pairing's names and the columns of its table."""
    board = part.board.value
    stop_if_cancelled()
    first = player_on(part.first.value, board)
    stop_if_cancelled()
    hammer = player_on(part.hammer.value, board)
    seating = Seating.between([first], [hammer], part.setting.on(board), part.styles)
    columns_of = _by_shot if part.table is RowsAre.SHOTS else _by_round
    columns = columns_of(seating, part.numbers)
    count = len(columns["round"])
    return {
        "first": [part.first.name] * count,
        "hammer": [part.hammer.name] * count,
        "board": [part.board.name] * count,
        **columns,
    }


def _by_round(seating: Seating, numbers: range) -> PartColumns:
    """Return the columns of `play_rounds` for the rounds with these numbers."""

    def play(batch: range) -> Rounds:
        stop_if_cancelled()
        keys = [round_key(seating.setting, number) for number in batch]
        rounds, _ = play_seated_rounds(seating, np.zeros(len(keys), int), keys)
        return rounds

    played = np.concatenate(run_jobs(play, _batches(numbers, _BATCH)))
    results = round_columns(played, seating.setting.rules)
    return {"round": list(numbers), **{name: values.tolist() for name, values in results.items()}}


def _by_shot(seating: Seating, numbers: range) -> PartColumns:
    """Return the columns of `play_shots` for the rounds with these numbers."""
    start = state_in("open", (0, 0), None, seating.setting)

    def play(batch: range) -> pd.DataFrame:
        stop_if_cancelled()
        return shots_table(seating, start, None, batch)

    table = pd.concat(run_jobs(play, _batches(numbers, _BATCH_OF_SHOTS)))
    return {str(name): pa.array(column) for name, column in table.items()}


def _batches(numbers: range, size: int) -> list[range]:
    return [numbers[start : start + size] for start in range(0, len(numbers), size)]
