"""A game that a phone records: from its taps to a record of shots, and to the score."""

import functools
import time
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

from crokistats.errors import InputError
from crokistats.game.board import Board
from crokistats.game.goal_notation import parse_goal
from crokistats.game.position import Position
from crokistats.game.recorded_round import (
    RECORD_COLUMNS,
    BoardState,
    RecordedRound,
    RecordedShot,
    seats_of,
)
from crokistats.game.rules import Rules
from crokistats.game.tags import Tag
from crokistats.records.shots.rounds import impossibilities
from crokistats.text import as_name
from crokistats.web.club.folder import Folder, files_in
from crokistats.web.club.members import guesses_of
from crokistats.web.club.sheets import FILE_NAME, PhoneSheet, date_text, stamp_of
from crokistats.web.discs import Disc, discs_in, laid, position_of
from crokistats.web.fields import RELOAD, RULES, Fields

MOST_ROUNDS = 40
# What a player may say that a shot was meant as, each with its label.
PLANS = {
    Tag.TWENTY.value: "A 20",
    Tag.TAKEOUT.value: "A takeout",
    Tag.TAKEOUT_TWENTY.value: "A takeout and a 20",
    Tag.STICK.value: "Hit and stick",
    Tag.ROLL.value: "Hit and roll",
    Tag.PEEL.value: "A peel",
    Tag.DOUBLE.value: "A double takeout",
    Tag.HIDE.value: "A hide",
}
_HEADER = ("round", *RECORD_COLUMNS, "plan")
_MOST_LISTED = 30


@dataclass(frozen=True)
class GameScore:
    """How a game stands. Each pair is mine and theirs.

    Attributes:
        totals: The points of each round, on the board and in 20s.
        points: The game's points.
        next_starter: The index of the seat that starts the next round, once a round has ended.
    """

    totals: list[tuple[int, int]]
    points: tuple[int, int]
    is_over: bool
    next_starter: int | None


@dataclass(frozen=True)
class PhoneGame:
    """A game as a phone sent it, checked. A round that has no shots yet is left out of `rounds`."""

    sheet: PhoneSheet
    rounds: list[RecordedRound]
    rules: Rules

    def score(self, board: Board) -> GameScore:
        rules = self.rules
        totals = [played.shots[-1].after.totals(board) for played in self.rounds]
        mine = 0
        theirs = 0
        counted_rounds = 0
        next_starter = None
        for played, total in zip(self.rounds, totals, strict=True):
            # A phone that cannot reach the laptop does not know that the game has ended, and may
            # record more rounds.
            if not played.is_finished or rules.is_over(counted_rounds, mine, theirs):
                break
            won, lost = rules.award(*total)
            mine += won
            theirs += lost
            counted_rounds += 1
            starter = seats_of(rules).index(played.shots[0].seat)
            next_starter = rules.next_starter(starter, mine, theirs)
        is_over = rules.is_over(counted_rounds, mine, theirs)
        return GameScore(totals, (mine, theirs), is_over, next_starter)


class ListedGame(TypedDict):
    """A game in the page's list. All but its file and date are from its stamp, if it has one."""

    file: str
    date: str
    me: str | None
    them: str | None
    shots: int | None


def game_in(request: Fields, folder: Folder, board: Board) -> PhoneGame:
    """Return the game in a request, or raise InputError if it cannot have happened."""
    rules = request.rules()
    rounds = [
        _round_in(part, number, rules, board)
        for number, part in enumerate(request.parts("rounds", MOST_ROUNDS), start=1)
    ]
    if not all(played.is_finished for played in rounds[:-1]):
        raise InputError(f"A round starts before the last has ended. {RELOAD}")
    rows = [_row(played.number, shot) for played in rounds for shot in played.shots]
    about = game_stamp(request, folder, len(rows)) | {"saved": round(time.time())}
    sheet = PhoneSheet.of(request, folder.rounds, about, _HEADER, rows)
    return PhoneGame(sheet, [played for played in rounds if played.shots], rules)


def game_stamp(game: Fields, folder: Folder, shots: int) -> dict[str, object]:
    """Return what a game's stamp says of it, from a request or from another copy's stamp."""
    me = as_name(game.text("me"))
    them = as_name(game.text("them"))
    return {
        "me": me,
        "them": them,
        "rules": game.word("rules", RULES),
        "doubles": game.flag("doubles"),
        "shots": shots,
        "guesses": guesses_of(folder, [me, them]),
    }


def _row(round_number: int, shot: RecordedShot) -> list[object]:
    after = shot.after
    plan = "" if shot.plan is None else str(shot.plan)
    return [round_number, shot.seat.name, *after.twenties, str(after.position), plan]


def _round_in(request: Fields, number: int, rules: Rules, board: Board) -> RecordedRound:
    seats = seats_of(rules)
    starter = request.whole_number("starter", 0, len(seats) - 1)
    before = BoardState()
    shots = list[RecordedShot]()
    for index, part in enumerate(request.parts("shots", 2 * rules.side_discs)):
        position = _laid_position(tuple(discs_in(part).values()), board)
        after = BoardState(position, part.pair("twenties"))
        plan = parse_goal(part.word("plan", PLANS)) if part.has("plan") else None
        seat = seats[(starter + index) % len(seats)]
        shot = RecordedShot(index + 1, seat, before, after, plan, None, "")
        if any(impossibilities(shot)):
            raise InputError(
                f"Shot {shot.number} of round {number} has a disc too many, or a 20 too few. "
                "Undo it."
            )
        shots.append(shot)
        before = after
    return RecordedRound(number, tuple(shots), rules)


@functools.lru_cache(maxsize=8192)
def _laid_position(discs: tuple[Disc, ...], board: Board) -> Position:
    """Return where the discs can lie. It is cached, as each tap sends the earlier shots again."""
    return position_of(laid(dict(enumerate(discs)), board))


def games_in(folder: Folder) -> list[ListedGame]:
    """Return the latest games that have any shots, newest first."""
    paths = [path for path in files_in(folder.rounds) if FILE_NAME.fullmatch(path.name)]
    dates = {date_text(path) for path in paths[-_MOST_LISTED:]}
    latest = [path for path in paths if date_text(path) in dates]
    latest.sort(key=_age, reverse=True)
    return [game for game in map(_listed, latest[:_MOST_LISTED]) if game["shots"]]


def _age(path: Path) -> tuple[str, int, float]:
    """Return the order of a game. A file's own time is lost when it is copied, so it comes last."""
    saved = stamp_of(path).get("saved")
    return date_text(path), saved if isinstance(saved, int) else 0, path.stat().st_mtime


def _listed(path: Path) -> ListedGame:
    stamp = stamp_of(path)
    return ListedGame(
        file=path.name,
        date=date_text(path),
        me=stamp.get("me"),
        them=stamp.get("them"),
        shots=stamp.get("shots"),
    )
