"""A round as it was played: who shot, what they meant, and what each shot left."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from crokistats.game.board import Board
from crokistats.game.clock import seen_from
from crokistats.game.goal_notation import Quantity
from crokistats.game.goals import Goal
from crokistats.game.position import Position, score, unchecked_position
from crokistats.game.primitives import Point
from crokistats.game.round_state import RoundState, discs_left_of
from crokistats.game.rules import Rules
from crokistats.game.shot import Shot

# The names of the seats, as the `by` column of a record has them.
ME = "me"
THEM = "them"
LEFT = "left"
PARTNER = "partner"
RIGHT = "right"
SEAT_NAMES = (ME, THEM, LEFT, PARTNER, RIGHT)

# The columns that every record of shots has.
RECORD_COLUMNS = ["by", "my_twenties", "their_twenties", "position"]


class Seat(NamedTuple):
    """A shooter's seat: its `name` in a record, and the clock direction that I see it `at`."""

    name: str
    at: str

    @property
    def mine_at(self) -> str:
        """Where this shooter sees my seat."""
        return {"9:00": "3:00", "3:00": "9:00"}.get(self.at, self.at)

    @property
    def is_my_side(self) -> bool:
        """Whether this shooter is me or my partner."""
        return self.name in (ME, PARTNER)

    def their_view(self, position: Position) -> Position:
        """Return a position of my view as this shooter sees it, with their discs as `mine`."""
        return self._turned(position, self.at)

    def my_view(self, position: Position) -> Position:
        """Return a position of this shooter's view as I see it."""
        return self._turned(position, self.mine_at)

    def swapped(self, pair: tuple[int, int]) -> tuple[int, int]:
        """Return a pair of my view as this shooter has it, or the other way round."""
        return pair if self.is_my_side else (pair[1], pair[0])

    def _turned(self, position: Position, seat: str) -> Position:
        mine = [seen_from(seat, disc) for disc in position.mine]
        theirs = [seen_from(seat, disc) for disc in position.theirs]
        if self.is_my_side:
            return unchecked_position(mine, theirs)
        return unchecked_position(theirs, mine)


_MINE = Seat(ME, "6:00")
SINGLES = (_MINE, Seat(THEM, "12:00"))
DOUBLES = (_MINE, Seat(LEFT, "9:00"), Seat(PARTNER, "12:00"), Seat(RIGHT, "3:00"))


def seats_of(rules: Rules) -> tuple[Seat, ...]:
    """Return the seats in the order of play, which is clockwise from mine."""
    return DOUBLES if rules.doubles else SINGLES


@dataclass(frozen=True)
class BoardState:
    """The discs and the 20s between two shots, from my seat.

    `depths` has the `Spot.depth` of each disc that was told roughly, by its centre.
    """

    position: Position = field(default_factory=Position)
    twenties: tuple[int, int] = (0, 0)
    depths: Mapping[Point, float] = field(default_factory=dict, compare=False)

    def totals(self, board: Board) -> tuple[int, int]:
        """Return the two totals, `(mine, theirs)`: the discs on the board plus the 20s."""
        return score(self.position, self.twenties, board=board)


def shot_as_a_plan(place: float, aim: float, speed: float) -> str:
    """Return an intended shot as the `plan` column of a record has it."""
    return f"{place:z.3f}, {aim:z.3f}, {speed:.4f}"


class RecordedShot(NamedTuple):
    """One shot of a round.

    Attributes:
        number: Its place in the round, from 1.
        plan: What was meant, if that is known: a Shot, a goal, or a quantity to make the most of.
        played: What left the hand, if that was measured.
        row: How a message names its row of the record.
    """

    number: int
    seat: Seat
    before: BoardState
    after: BoardState
    plan: Shot | Goal | Quantity | None
    played: Shot | None
    row: str

    @property
    def twenties(self) -> tuple[int, int]:
        """The 20s that it added, `(mine, theirs)`."""
        return (
            self.after.twenties[0] - self.before.twenties[0],
            self.after.twenties[1] - self.before.twenties[1],
        )


class RecordedRound(NamedTuple):
    """A round's `shots`, under its `rules`.

    The record may start after the round's first shot, and stop before its end.
    """

    number: int
    shots: tuple[RecordedShot, ...]
    rules: Rules

    @property
    def is_finished(self) -> bool:
        """Whether the record has the round's last shot."""
        return self.shots[-1].number == 2 * self.rules.side_discs

    def turns(self) -> Iterator[tuple[Seat, BoardState, int]]:
        """Yield each turn's seat, the board that it faces, and the shots left, counting its own.

        The last item is the turn that would follow the last recorded shot.
        """
        seats = seats_of(self.rules)
        shots_left = 2 * self.rules.side_discs - self.shots[0].number + 1
        starter = seats.index(self.shots[0].seat)
        boards = [self.shots[0].before, *(shot.after for shot in self.shots)]
        for played, faced in enumerate(boards):
            yield seats[(starter + played) % len(seats)], faced, shots_left - played


def state_for(
    seat: Seat, faced: BoardState, shots_left: int, board: Board, rules: Rules
) -> RoundState:
    """Return a turn of `RecordedRound.turns` as its shooter sees it."""
    position = seat.their_view(faced.position)
    twenties = seat.swapped(faced.twenties)
    return RoundState(position, twenties, discs_left_of(shots_left), board=board, rules=rules)
