"""What a study asks for, as plain values, and how it divides into parts.

A study may have many boards. Its `setting` is on the first, and the work moves it to each with `Setting.on`.
"""

import math
from dataclasses import asdict, dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from crokistats.game.board import Board
from crokistats.game.position import Position
from crokistats.game.setting import Setting
from crokistats.players.player import Player
from crokistats.players.profile import Profile
from crokistats.players.sources import as_player

T = TypeVar("T")

FORMAT_VERSION = 2  # of the folder; docs/files.md says what each version means
Skill = float | Player | Profile  # a rate, or a profile's recorded rate, is solved for on each board

# The division is part of the folder's format. It depends on the study alone, so that any machine can resume it.
_PARTS_WANTED = 64
_PART_SEARCHES, _PART_SHOTS = 64, 20_000_000
_PART_ROUNDS = (16, 4096)


class Named(NamedTuple, Generic[T]):
    name: str
    value: T


def player_on(board: Board, skill: Skill) -> Player:
    """Return a study's player on one of its boards. `Study.notes` tells of any profile that had to be moved."""
    return skill.on(board).player if isinstance(skill, Profile) else as_player(skill, board)


class Case(NamedTuple):
    """The cells that share one survey: they differ only in the goal."""

    board: Named[Board]
    player: Named[Skill]
    position: Named[Position]


class ShotsPart(NamedTuple):
    cases: list[Case]
    goals: tuple[str, ...]
    places: tuple[float, ...]
    search: str
    n: int
    setting: Setting


class RoundsPart(NamedTuple):
    board: Named[Board]
    first: Named[Skill]
    hammer: Named[Skill]
    numbers: range
    styles: tuple[str, ...]
    setting: Setting


@dataclass(frozen=True)
class ShotsPlan:
    """Boards × players × positions × goals, in that order. A position has its discs for each board."""

    boards: list[Named[Board]]
    players: list[Named[Skill]]
    positions: list[Named[tuple[Position, ...]]]
    goals: tuple[str, ...]
    places: tuple[float, ...]  # none for the whole line
    search: str
    n: int
    setting: Setting

    @property
    def rows(self) -> int:
        return self._cases * len(self.goals)

    @property
    def parts(self) -> int:
        return math.ceil(self._cases / self._part_size)

    def rows_in(self, index: int) -> int:
        return len(_slice(self._cases, self._part_size, index)) * len(self.goals)

    def part(self, index: int) -> ShotsPart:
        cases = [self._case(number) for number in _slice(self._cases, self._part_size, index)]
        return ShotsPart(cases, self.goals, self.places, self.search, self.n, self.setting)

    def inputs(self) -> dict[str, Any]:
        """Everything but the seed that decides the rows."""
        return {
            "kind": "shots",
            "positions": [
                {"name": name, "discs": [str(position) for position in dict.fromkeys(by_board)]}
                for name, by_board in self.positions
            ],
            "players": _described(self.players),
            "boards": _described(self.boards),
            "goals": list(self.goals),
            "places": list(self.places),
            "search": self.search,
            "n": self.n,
            "rules": asdict(self.setting.rules),
        }

    @property
    def _cases(self) -> int:
        return len(self.boards) * len(self.players) * len(self.positions)

    @property
    def _part_size(self) -> int:
        return max(1, min(self._cases // _PARTS_WANTED, _PART_SEARCHES, _PART_SHOTS // (self.n * len(self.goals))))

    def _case(self, number: int) -> Case:
        board, player, position = _digits(number, len(self.players), len(self.positions))
        name, by_board = self.positions[position]
        return Case(self.boards[board], self.players[player], Named(name, by_board[board]))


@dataclass(frozen=True)
class RoundsPlan:
    """Boards × players × opponents, with `rounds` rounds for each. The opponent has the hammer."""

    boards: list[Named[Board]]
    players: list[Named[Skill]]
    opponents: list[Named[Skill]]
    rounds: int
    styles: tuple[str, ...]
    setting: Setting

    @property
    def rows(self) -> int:
        return self._pairings * self.rounds

    @property
    def parts(self) -> int:
        return self._pairings * self._parts_each

    def rows_in(self, index: int) -> int:
        return len(self.part(index).numbers)

    def part(self, index: int) -> RoundsPart:
        pairing, piece = divmod(index, self._parts_each)
        board, first, hammer = _digits(pairing, len(self.players), len(self.opponents))
        sides, numbers = (self.players[first], self.opponents[hammer]), _slice(self.rounds, self._part_size, piece)
        return RoundsPart(self.boards[board], *sides, numbers, self.styles, self.setting)

    def inputs(self) -> dict[str, Any]:
        """Everything but the seed that decides the rows."""
        return {
            "kind": "rounds",
            "players": _described(self.players),
            "opponents": _described(self.opponents),
            "boards": _described(self.boards),
            "rounds": self.rounds,
            "styles": list(self.styles),
            "rules": asdict(self.setting.rules),
        }

    @property
    def _pairings(self) -> int:
        return len(self.boards) * len(self.players) * len(self.opponents)

    @property
    def _part_size(self) -> int:
        fewest, most = _PART_ROUNDS
        return max(fewest, min(self.rows // _PARTS_WANTED, most))

    @property
    def _parts_each(self) -> int:
        return math.ceil(self.rounds / self._part_size)


Plan = ShotsPlan | RoundsPlan
Part = ShotsPart | RoundsPart


def _slice(count: int, size: int, index: int) -> range:
    return range(count)[index * size : (index + 1) * size]


def _digits(number: int, middle: int, inner: int) -> tuple[int, int, int]:
    """The three indexes of a grid's cell, from the lengths of its two inner axes."""
    return number // (middle * inner), number // inner % middle, number % inner


def _described(entries: list[Named[Any]]) -> list[dict[str, Any]]:
    return [{"name": name, **_fields(value)} for name, value in entries]


def _fields(value: Skill | Board) -> dict[str, Any]:
    if isinstance(value, Profile):
        return asdict(value.player) | {"open_twenty": value.rate, "board": value.board and asdict(value.board)}
    return {"open_twenty": value} if isinstance(value, float) else asdict(value)
