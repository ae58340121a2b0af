"""The two tables that every match file becomes."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import pandas as pd

from crokistats.errors import InputError, quoted
from crokistats.game.rules import ROUND_POINTS
from crokistats.records.names import spellings

CATEGORIES = {False: "Singles", True: "Doubles"}  # by `doubles`, where a file has none of its own
USUAL_ROUNDS = 4  # in a tournament game
MOST_TWENTIES = 12  # a side never has more discs in a round
MOST_IN_A_ROUND = {"points": ROUND_POINTS, "twenties": MOST_TWENTIES}
MOST_IN_A_GAME = 10_000  # far above any game's count, and far below what overflows a sum

_TEXT = pd.Series([""]).dtype  # what this pandas uses for text
_CARD: dict[str, Any] = {
    "date": "datetime64[ns]",
    **dict.fromkeys(("tournament", "category", "stage", "pool"), _TEXT),
    "game": "int64",
    "doubles": "bool",
    "player": _TEXT,
    "opponent": _TEXT,
}
_COUNTS = {"points": "Int64", "twenties": "Int64"}
GAME_COLUMNS = _CARD | _COUNTS
ROUND_COLUMNS = _CARD | {"round": "int64", "hammer": "boolean"} | _COUNTS

Pair = tuple[int | None, int | None]  # by side; None where not recorded


class MatchTables(NamedTuple):
    """What a match file holds: `games` has a row for each side and game, and `rounds` for each side and round."""

    games: pd.DataFrame
    rounds: pd.DataFrame
    notes: tuple[str, ...] = ()  # what was left out or taken on trust, in sentences


class RecordedRound(NamedTuple):
    """One round as a file records it, with each side's points and 20s."""

    points: Pair
    twenties: Pair
    first: int | None  # the side that shot first


@dataclass(frozen=True)
class Game:
    """One game as a file records it, before it becomes rows of the two tables."""

    place: str  # how a message names it
    sides: tuple[str, str]
    doubles: bool
    rounds: list[RecordedRound]
    date: dt.date | None
    tournament: str | None
    stage: str | None


def in_schema(games: pd.DataFrame, rounds: pd.DataFrame, notes: Iterable[str]) -> MatchTables:
    """Return the two tables with exactly the columns and dtypes of `GAME_COLUMNS` and `ROUND_COLUMNS`."""
    games, rounds = (
        table[list(columns)].astype(columns).reset_index(drop=True)
        for table, columns in ((games, GAME_COLUMNS), (rounds, ROUND_COLUMNS))
    )
    return MatchTables(games, rounds, tuple(notes))


def tables_from_games(games: list[Game], notes: Iterable[str] = ()) -> MatchTables:
    """Return the two tables for these games, with a row for each side of every game and of every round."""
    usual = spellings(name for game in games for name in game.sides)
    cards, rounds = [], []
    for number, game in enumerate(games):
        names = [usual[name] for name in game.sides]
        if names[0] == names[1]:
            raise InputError(f"{game.place}: both sides are named {quoted(names[0])}. Give them different names.")
        category = CATEGORIES[game.doubles]
        for side in (0, 1):
            card = (game.date, game.tournament, category, game.stage, None, number, game.doubles)
            whose = (*card, names[side], names[1 - side])
            points, twenties = [r.points[side] for r in game.rounds], [r.twenties[side] for r in game.rounds]
            cards.append((*whose, _total(points), _total(twenties)))
            for index, played in enumerate(game.rounds):
                hammer = None if played.first is None else played.first != side
                rounds.append((*whose, index + 1, hammer, points[index], twenties[index]))
    return in_schema(
        pd.DataFrame(cards, columns=list(GAME_COLUMNS)), pd.DataFrame(rounds, columns=list(ROUND_COLUMNS)), notes
    )


def _total(counts: list[int | None]) -> int | None:
    """Return the sum of a side's counts over a game's rounds, or None if any is missing or there are none.

    A sum over only some of the rounds would pass for a poor game.
    """
    return sum(count or 0 for count in counts) if counts and None not in counts else None
