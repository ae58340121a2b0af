"""Recorded rounds as a caller gives them, and their table of shots."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import pandas as pd

from crokistats.api.seating import Side, as_seating
from crokistats.camera.film.film import Film, as_film
from crokistats.camera.film.for_review import filmed_rounds
from crokistats.errors import InputError
from crokistats.frames import zone_category
from crokistats.game.board import DEFAULT_BOARD, Board, BoardLike
from crokistats.game.position import Position
from crokistats.game.rules import Rules
from crokistats.game.setting import Setting
from crokistats.game.tags import Tag
from crokistats.messages import Message, Terms
from crokistats.players.rates import DEFAULT_LEVEL
from crokistats.presentation import frame
from crokistats.records.sheets.cells import decimal
from crokistats.records.shots.files import ShotsSource
from crokistats.records.shots.reader import ShotRecord, shot_record_in
from crokistats.strategy.recorded_shots import ShotTexts, recorded_rows
from crokistats.strategy.seating import Seating
from crokistats.strategy.styles import BOTH_BEST

_TRUTHS = {"true": True, "false": False, "1": True, "0": False}


@dataclass(frozen=True)
class ColourWithoutFilm(Message):
    """My colour is given, but the record is not a film."""

    def words(self, terms: Terms) -> str:
        return (
            "A colour is given, but a record of shots says who 'me' is. "
            f"Leave {terms.argument('mine')} out."
        )


def as_recorded(
    record: ShotsSource | Film, mine: str | None, setting: Setting, allows_gaps: bool = False
) -> ShotRecord:
    """Return a caller's record of shots, or that of a film in which my colour is `mine`."""
    if film := as_film(record):
        return filmed_rounds(film, mine, setting)
    if mine is not None:
        raise InputError(ColourWithoutFilm())
    assert not isinstance(record, Film)
    return shot_record_in(record, setting, allows_gaps=allows_gaps)


def seating_of(read: ShotRecord, player: Side, opponent: Side | None, setting: Setting) -> Seating:
    """Return a caller's two sides, seated for a record, which shows whether it is doubles."""
    setting = replace(setting, rules=read.rounds[0].rules)
    opponent = DEFAULT_LEVEL if opponent is None else opponent
    seating = as_seating(player, opponent, BOTH_BEST, setting)
    if seating.setting.rules != setting.rules:
        raise InputError(
            f"{read.source} is a record of singles, but a side has two players. "
            "Give one for each side."
        )
    return seating


def shot_table(
    record: ShotsSource | Film,
    player: Side,
    opponent: Side | None = None,
    *,
    mine: str | None = None,
    board: BoardLike = DEFAULT_BOARD,
    rules: Rules | str = "tournament",
    seed: int = 0,
) -> pd.DataFrame:
    """Return recorded rounds with the columns of `play_shots`, missing where they cannot be known.

    The chances come from the value network, as there, and no shot is searched for.

    Args:
        record: Whatever `review` takes, or any rows of a table of shots.
        player, opponent, mine, board, rules, seed: As in `review`.

    Returns:
        The table of shots, whose tags are pandas' nullable truths. They are those that the boards
        around a shot settle. So `stick`, `roll`, `combination` and the ways into the hole are
        missing, and so are `valid`, `hide` and `leaner` if any disc is told by ring and clock. The
        target is missing among several discs, and `result` in an unfinished round. What a table of
        shots has already is kept. `.attrs["notes"]` has sentences on how the record was read.

    Example:
        >>> shots = cs.shot_table("data/round.csv", "60%", "60%")
        >>> print(*shots.iloc[-1][["by", "twenty", "stick", "result"]])
        me False <NA> 0.0
    """
    setting = Setting.of(board, rules, seed)
    read = as_recorded(record, mine, setting, allows_gaps=True)
    seating = seating_of(read, player, opponent, setting)
    rows = recorded_rows(read.rounds, list(_texts(read)), seating)
    table = frame(rows.columns(seating.setting))
    if any(line.situation for line in read.lines):
        _fill_from(read.table, table, setting.board)
    table.attrs = {"notes": read.news}
    return table


def _texts(read: ShotRecord) -> Iterator[ShotTexts]:
    """Yield the plan and the positions of each shot, in its record's words."""
    lines = iter(read.lines)
    for played in read.rounds:
        position = str(Position())
        last_number = 0
        for shot, line in zip(played.shots, lines, strict=False):
            follows = shot.number == last_number + 1
            before = position if follows else str(line.cells["position_before"])
            position = str(line.cells["position"])
            last_number = shot.number
            plan = None if shot.plan is None else str(line.cells["plan"])
            yield ShotTexts(plan, before, position)


def _fill_from(given: pd.DataFrame, table: pd.DataFrame, board: Board) -> None:
    """Fill in what is missing from a table, wherever the one that it was read from has it."""
    for name in given.columns.intersection([tag.value for tag in Tag]):
        truths = given[name].astype("string").str.lower().map(_TRUTHS).astype("boolean")
        table[name] = table[name].fillna(truths)
    for name in given.columns.intersection(["target_x", "target_y", "end_x", "end_y", "result"]):
        table[name] = table[name].fillna(given[name].map(_number))
    if "plan_kind" in given:
        kinds = table["plan_kind"]
        known = given["plan_kind"].where(given["plan_kind"].isin(kinds.cat.categories))
        table["plan_kind"] = kinds.fillna(known.astype(kinds.dtype))
    table["target_zone"] = zone_category(table["target_x"], table["target_y"], board)


def _number(cell: object) -> float:
    number = decimal(cell) if isinstance(cell, str) else None
    return math.nan if number is None else number
