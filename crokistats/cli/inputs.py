"""From what was typed to the library's values. Everything is checked before any slow work starts."""

import re
import sys
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypedDict

from crokistats.errors import InputError, quoted
from crokistats.game.board import DEFAULT_BOARD, Board, as_board
from crokistats.game.position import Position
from crokistats.game.rules import Rules
from crokistats.game.shot import Shot, as_place
from crokistats.game.sight import LANES
from crokistats.players.player import DEFAULT_LEVEL, Player
from crokistats.players.profile import Profile
from crokistats.studies.who import typed_player
from crokistats.text import sentence

if TYPE_CHECKING:
    from crokistats.fitting.player.fit import Fit
    from crokistats.fitting.player.recorded import SheetPlayer


class Setting(TypedDict):
    """The keywords that every simulating function takes."""

    board: Board
    rules: Rules
    seed: int


@dataclass(frozen=True)
class Who:
    """A player as given on the command line: by their open-20 rate, whole, or by their records."""

    name: str
    words: str
    source: "float | Profile | SheetPlayer"

    @property
    def has_records(self) -> bool:
        return not isinstance(self.source, float | Profile)

    def player(self, board: Board) -> Player:
        if isinstance(self.source, float):
            return Player.from_open_twenty(self.source, board=board)
        if not isinstance(self.source, Profile):
            return self.source.fitted(board).player
        if not self.source.is_for(board):
            print(self.source.moved_words(sentence(self.words)), file=sys.stderr)
        return self.source.on(board).player

    def fit(self, board: Board) -> "Fit":
        """For --doubt."""
        if isinstance(self.source, float | Profile):
            raise InputError("--doubt needs the player's records. Give a sheet or a match file as --player.")
        return self.source.fitted(board)


def read_setting(board: str | None, rules: str, doubles: bool, seed: int) -> Setting:
    return Setting(
        board=DEFAULT_BOARD if board is None else as_board(board),
        rules=Rules.named(rules, doubles=doubles),
        seed=seed,
    )


def default_goal(position: Position) -> str:
    return "takeout" if position.theirs else "twenty"


def read_place(text: str, rules: Rules) -> float:
    word = text.strip().lower()
    return as_place(LANES[word] if word in LANES else _read_number("place", word.removesuffix("°")), rules)


def read_shot(place: str, aim: str, speed: str, rules: Rules) -> Shot:
    return Shot(read_place(place, rules), _read_number("aim", aim.removesuffix("°")), _read_number("speed", speed))


def read_pair(option: str, text: str) -> tuple[int, int]:
    """Such as `2-1`: mine, then theirs."""
    match = re.fullmatch(r"\s*(-?[0-9]{1,9})\s*[-–:,/]\s*(-?[0-9]{1,9})\s*", text)
    if not match:
        raise InputError(f"{option} is {quoted(text)}. Give yours and then theirs, as in 2-1.")
    return int(match[1]), int(match[2])


def _read_number(name: str, text: str) -> float:
    try:
        return float(text.replace(",", ".").replace("−", "-"))
    except ValueError:
        raise InputError(f"{name} is {quoted(text)}, which is not a number. Give one such as 1.5.") from None


def read_who(text: str | None, name: str | None = None, option: str = "--player") -> Who:
    """A level, a rate, a saved profile, or a sheet and a name in it."""
    text = DEFAULT_LEVEL if text is None else text.strip()
    if (typed := typed_player(text, option)) is None:
        return _from_sheet(text, name, option)
    if name is not None:
        raise InputError(
            f"A name picks a player from a sheet, but {option} is {quoted(text)}. Give a sheet, or no name."
        )
    return Who(*typed)


def is_sheet(text: str) -> bool:
    return typed_player(text, "--player") is None


def _from_sheet(path: str, name: str | None, option: str) -> Who:
    from crokistats.fitting.player.recorded import SheetPlayer

    try:
        found = SheetPlayer.read(path, name)
    except InputError as error:
        raise InputError(
            str(error).replace("--name", "--opponent-name" if option == "--opponent" else "--name")
        ) from None
    return Who(found.label, found.words, found)
