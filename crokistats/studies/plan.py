"""What a study asks for, as plain values, and how it divides into parts.

A study may have many boards. Its `setting` is on the first, and the work moves it to each with
`Setting.on`.
"""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from crokistats.game.board import Board
from crokistats.game.position import Position
from crokistats.game.setting import Setting
from crokistats.players.player import Player
from crokistats.players.possible import range_hands
from crokistats.players.profile import Profile
from crokistats.players.rates import Rates
from crokistats.strategy.styles import Style
from crokistats.studies.fingerprint import fingerprint

if TYPE_CHECKING:  # It loads the engine, which a study that is refused never needs.
    from crokistats.strategy.strategies import Strategies, Strategy

T = TypeVar("T")

FORMAT_VERSION = 3  # of the folder; docs/files.md says what each version means

# Rates and a profile become a different Player on each board.
Skill = Rates | Player | Profile

# The division into parts belongs to the folder's format. It depends on the study alone, so that any
# machine can resume it.
_PARTS_WANTED = 64
_MOST_CASES_IN_A_PART = 64
_MOST_SHOTS_IN_A_PART = 20_000_000
_FEWEST_ROUNDS_IN_A_PART = 16
_MOST_ROUNDS_IN_A_PART = 4096
_MOST_ROUNDS_IN_A_PART_OF_SHOTS = 512


class Named(NamedTuple, Generic[T]):
    """A value with the name that a study's rows give it."""

    name: str
    value: T


class SearchDepth(StrEnum):
    """How hard each cell's best shot is searched for."""

    FULL = "full"
    QUICK = "quick"


class RowsAre(StrEnum):
    """What a study of rounds has a row for."""

    ROUNDS = "rounds"
    SHOTS = "shots"


@dataclass(frozen=True)
class Case:
    """One board, player and position. It has a cell, which is a row, for each goal."""

    board: Named[Board]
    player: Named[Skill]
    position: Named[Position]


@dataclass(frozen=True)
class ShotsPart:
    """The work for one file of a study of positions: some cases, each searched for every goal."""

    cases: list[Case]
    goals: tuple[str, ...]
    places: tuple[float, ...]
    search: SearchDepth
    n: int
    setting: Setting


@dataclass(frozen=True)
class RoundsPart:
    """The work for one file of a study of rounds: the rounds with these `numbers`, of one pairing.

    `first` is the player who starts, and `hammer` is the one who shoots last.
    """

    board: Named[Board]
    first: Named[Skill]
    hammer: Named[Skill]
    numbers: range
    styles: "Strategies"
    table: RowsAre
    setting: Setting


@dataclass(frozen=True)
class ShotsPlan:
    """A study of positions: a cell for each of boards × players × positions × goals, in that order.

    Attributes:
        positions: Each has its discs for every board.
        goals: Each in its standard spelling, which also names it in the rows.
        places: The places to shoot from, in degrees. With none, the whole line is searched.
        n: The attempts that measure each cell's best shot.
    """

    boards: list[Named[Board]]
    players: list[Named[Skill]]
    positions: list[Named[tuple[Position, ...]]]
    goals: tuple[str, ...]
    places: tuple[float, ...]
    search: SearchDepth
    n: int
    setting: Setting
    notes: tuple[str, ...] = field(default=(), compare=False)  # on how the study's file was read

    @property
    def rows(self) -> int:
        """The number of rows in the whole study, one for each cell."""
        return self._case_count * len(self.goals)

    @property
    def parts(self) -> int:
        """The number of parts that the study is divided into."""
        return math.ceil(self._case_count / self._part_size)

    def rows_in(self, index: int) -> int:
        """Return the number of rows in a part."""
        return len(_piece(self._case_count, self._part_size, index)) * len(self.goals)

    def part(self, index: int) -> ShotsPart:
        """Return the work of a part. Parts are counted from 0."""
        cases = [self._case(number) for number in _piece(self._case_count, self._part_size, index)]
        return ShotsPart(cases, self.goals, self.places, self.search, self.n, self.setting)

    def inputs(self) -> dict[str, Any]:
        """Return, for the manifest, everything but the seed that decides the rows."""
        return {
            "kind": "shots",
            "positions": [
                {"name": name, "discs": [str(position) for position in dict.fromkeys(by_board)]}
                for name, by_board in self.positions
            ],
            "players": _players_as_json(self.players),
            "boards": _boards_as_json(self.boards),
            "goals": list(self.goals),
            "places": list(self.places),
            "search": self.search.value,
            "n": self.n,
            "rules": asdict(self.setting.rules),
        }

    @property
    def _case_count(self) -> int:
        return len(self.boards) * len(self.players) * len(self.positions)

    @property
    def _part_size(self) -> int:
        """The number of cases in a full part."""
        shots_in_a_case = self.n * len(self.goals)
        most = min(_MOST_CASES_IN_A_PART, _MOST_SHOTS_IN_A_PART // shots_in_a_case)
        return max(1, min(self._case_count // _PARTS_WANTED, most))

    def _case(self, number: int) -> Case:
        """Return a case. Their numbers run through positions first, then players, then boards."""
        board_and_player, position = divmod(number, len(self.positions))
        board, player = divmod(board_and_player, len(self.players))
        name, by_board = self.positions[position]
        return Case(self.boards[board], self.players[player], Named(name, by_board[board]))


@dataclass(frozen=True)
class RoundsPlan:
    """A study of rounds: `rounds` of them for each of boards × players × opponents.

    The opponent has the hammer.
    """

    boards: list[Named[Board]]
    players: list[Named[Skill]]
    opponents: list[Named[Skill]]
    rounds: int
    styles: "Strategies"
    table: RowsAre
    setting: Setting
    notes: tuple[str, ...] = field(default=(), compare=False)  # on how the study's file was read

    @property
    def rows(self) -> int:
        """The number of rows in the whole study, one for each round or for each shot."""
        return self.pairings * self.rounds * self._rows_in_a_round

    @property
    def pairings(self) -> int:
        """The number of boards × players × opponents."""
        return len(self.boards) * len(self.players) * len(self.opponents)

    @property
    def parts(self) -> int:
        """The number of parts that the study is divided into."""
        return self.pairings * self._parts_in_a_pairing

    def rows_in(self, index: int) -> int:
        """Return the number of rows in a part."""
        return len(self.part(index).numbers) * self._rows_in_a_round

    def part(self, index: int) -> RoundsPart:
        """Return the work of a part. Parts are counted from 0."""
        pairing, piece = divmod(index, self._parts_in_a_pairing)
        board_and_player, opponent = divmod(pairing, len(self.opponents))
        board, player = divmod(board_and_player, len(self.players))
        return RoundsPart(
            board=self.boards[board],
            first=self.players[player],
            hammer=self.opponents[opponent],
            numbers=_piece(self.rounds, self._part_size, piece),
            styles=self.styles,
            table=self.table,
            setting=self.setting,
        )

    def inputs(self) -> dict[str, Any]:
        """Return, for the manifest, everything but the seed that decides the rows."""
        return {
            "kind": "rounds" if self.table is RowsAre.ROUNDS else "shots of rounds",
            "players": _players_as_json(self.players),
            "opponents": _players_as_json(self.opponents),
            "boards": _boards_as_json(self.boards),
            "rounds": self.rounds,
            "styles": list(map(_strategy_as_json, self.styles)),
            "rules": asdict(self.setting.rules),
        }

    @property
    def _rows_in_a_round(self) -> int:
        return 2 * self.setting.rules.side_discs if self.table is RowsAre.SHOTS else 1

    @property
    def _part_size(self) -> int:
        """The number of rounds in a full part."""
        wanted = self.pairings * self.rounds // _PARTS_WANTED
        is_of_shots = self.table is RowsAre.SHOTS
        most = _MOST_ROUNDS_IN_A_PART_OF_SHOTS if is_of_shots else _MOST_ROUNDS_IN_A_PART
        return max(_FEWEST_ROUNDS_IN_A_PART, min(wanted, most))

    @property
    def _parts_in_a_pairing(self) -> int:
        return math.ceil(self.rounds / self._part_size)


StudyPlan = ShotsPlan | RoundsPlan
Part = ShotsPart | RoundsPart
PartColumns = dict[str, Any]  # a finished part: each column as a list or an Arrow array, by name


def _piece(count: int, size: int, index: int) -> range:
    """Return the numbers in one piece, when `range(count)` is cut into pieces of `size`."""
    return range(count)[index * size : (index + 1) * size]


def _strategy_as_json(strategy: "Strategy") -> object:
    if isinstance(strategy, Style):
        return strategy.value
    return {"name": str(strategy), "fingerprint": fingerprint(strategy)}


def _boards_as_json(boards: Sequence[Named[Board]]) -> list[dict[str, Any]]:
    return [{"name": name, **asdict(board)} for name, board in boards]


def _players_as_json(players: Sequence[Named[Skill]]) -> list[dict[str, Any]]:
    return [{"name": name, **_skill_as_json(skill)} for name, skill in players]


def _skill_as_json(skill: Skill) -> dict[str, Any]:
    """Return all that is known of a player. An open-20 rate goes under `open_twenty`."""
    if isinstance(skill, Profile):
        board = skill.board and asdict(skill.board)
        return asdict(skill.player) | {"open_twenty": skill.rate, "board": board}
    if isinstance(skill, Rates):
        figures = {
            "open_twenty": skill.open_twenties.share,
            "open_twenty_tries": skill.open_twenties.tries,
        }
        if skill.takeouts:
            figures |= {"takeouts": skill.takeouts.share, "takeout_tries": skill.takeouts.tries}
        return {name: figure for name, figure in figures.items() if figure is not None}
    if (hands := range_hands(skill)) is not None:
        # This tells a partly known player from an exact one with the same fields, whose rows would
        # have no range.
        return asdict(skill) | {"firm_aim_sd_spread": round(float(hands.firm_aim_sd.std()), 3)}
    return asdict(skill)
