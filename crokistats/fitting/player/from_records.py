"""A fit or a trend from any record that a caller gives."""

from dataclasses import replace

import pandas as pd

from crokistats.errors import InputError, one_of, quoted
from crokistats.fitting.player.batches import Batches
from crokistats.fitting.player.fit import Fit
from crokistats.fitting.player.posterior import Posterior
from crokistats.fitting.player.sources import PlayerRecords, RecordSource, as_record
from crokistats.fitting.player.trend import Trend, TrendQuestion, trend_in
from crokistats.game.board import DEFAULT_BOARD, BoardLike, as_board
from crokistats.game.rules import Rules
from crokistats.game.setting import Setting
from crokistats.players.profile import Context
from crokistats.records.practice.choices import ColumnChoices


def fit(
    path_or_frame: RecordSource | PlayerRecords,
    name: str | None = None,
    *,
    context: str | None = None,
    columns: ColumnChoices | None = None,
    board: BoardLike = DEFAULT_BOARD,
    rules: Rules | str = "tournament",
    seed: int = 0,
) -> Fit:
    """Return a player fitted to a practice sheet, a match file, recorded rounds or a film.

    A sheet's drill is a goal, or a name that says what is tried, such as "hanger 20". A name such
    as "far takeout" gives the position too, and one with "no", "without" or "or" is used only if it
    is a goal. A "takeout" with no position is the takeout drill, unless it was shot in a match. In
    that drill the player is taken to choose the weight that suits them, and in any other to try
    what is best for a typical player. Where a miss stopped counts if each row is one shot with `x`
    and `y`, and for a shot at a disc it needs `from` too. Lip-outs are not fitted.

    Args:
        path_or_frame: The path of a practice sheet, a match file or a record of shots, a folder or
            a list of them, or a DataFrame. A Film, or its path, gives each open 20's aim and weight
            directly.
        name: The player to fit. It may be left out if there is only one. In a record of shots it is
            a seat, such as "them", and by default "me". In a film it is a colour.
        context: "drill" or "match", for the player as they shoot in practice or in matches. By
            default it is "match" if the record has such rows.
        columns: What to take a sheet's columns as, where it leaves a doubt, as in `read_practice`.
        board: The board that the record was made on: a Board, "tournament", "slow" or the path of a
            saved board.
        rules: A Rules, "tournament", "classic" or a race such as "race-to-9". The drills are the
            same under all.
        seed: The seed of the random draws. The same seed gives the same result.

    Example:
        >>> found = cs.fit("data/club-night.csv", "Sample A")  # 61 of 100 open 20s
        >>> rate = found.table.loc["open_twenty"]
        >>> print(rate["low"] < 0.61 < rate["high"], rate["n"])
        True 100
    """
    setting = Setting.of(board, rules, seed)  # the drills are the same under all rules
    record = as_record(path_or_frame, columns, setting)
    player = record.pick(name)
    skill = None
    if record.is_matches:
        from crokistats.fitting.ratings.from_results import skill_in  # It is slow to import.

        skill = skill_in(record.rows, record.rounds, player)
    batches = record.batches_of(player, setting.board)
    recorded_contexts = [Context.MATCH] if skill else batches.contexts
    chosen = _context_to_fit(context, recorded_contexts, batches, record.source, player)
    posterior = Posterior.of(batches, skill, chosen, setting)

    # A file's reading is always given, but a DataFrame's only if it holds news.
    if record.reading and not isinstance(path_or_frame, pd.DataFrame):
        reading = (record.reading, *map(str, record.notes))
    else:
        reading = record.news
    return Fit(record.source, player, posterior, reading)


def _context_to_fit(
    asked: str | None, recorded: list[Context], batches: Batches, source: str, player: str
) -> Context:
    """Return the context that a caller asked for, or raise InputError if it has no shots."""
    whose = f" by {quoted(player)}" if player else ""
    if not recorded:
        remedy = batches.notes[0] if batches.notes else "Add a row of open 20s."
        raise InputError(f"{source} has no shots{whose} to fit. {remedy}")
    if asked is None:
        return recorded[-1]
    chosen = Context(one_of("context", asked, map(str, Context)))
    if chosen not in recorded:
        raise InputError(
            f"{source} has no shots{whose} whose context is '{chosen}'. Leave out the context."
        )
    return chosen


def trend(
    path_or_frame: RecordSource,
    name: str | None = None,
    *,
    columns: ColumnChoices | None = None,
    board: BoardLike = DEFAULT_BOARD,
) -> Trend:
    """Return how one player's open-20 rate has changed over the dates of a practice sheet.

    Each lane and context is compared only with itself, so a move to a harder drill is not taken for
    a slump.

    Args:
        path_or_frame: The path of a practice sheet with a `date` column, or a DataFrame of one.
        name: The player. It may be left out if there is only one.
        columns: What to take a sheet's columns as, where it leaves a doubt, as in `read_practice`.
        board: The board that the record was made on: a Board, "tournament", "slow" or the path of a
            saved board.

    Example:
        >>> import pandas as pd
        >>> dates = ["2026-01-06", "2026-03-03"]
        >>> sheet = pd.DataFrame({"date": dates, "attempts": [200, 200], "made": [80, 120]})
        >>> found = cs.trend(sheet)
        >>> found.verdict, round(found.change.estimate, 2)
        ('improving', 0.2)
    """
    record = as_record(path_or_frame, columns)
    if record.is_matches:
        raise InputError(
            f"{record.source} holds matches, which record no open 20s. Give a practice sheet."
        )
    name = record.pick(name)
    board = as_board(board)
    question = TrendQuestion(record.source, name, board)
    found = trend_in(record.batches_of(name, board), question)
    return replace(found, notes=record.news)
