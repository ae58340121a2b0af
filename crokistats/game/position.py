"""The discs on the board, seen from my seat, and what they score."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from crokistats.errors import InputError, instance, number, pair, quoted
from crokistats.game import notation
from crokistats.game.board import DEFAULT_BOARD, Board, BoardLike, as_board
from crokistats.game.clock import as_seat, clock_text, seen_from
from crokistats.game.primitives import MAX_DISCS, SLACK, TWENTY_POINTS, Point, ring_points

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True, init=False)
class Position:
    """Disc centres `(x, y)` in mm. The hole is the origin, I sit at -y, and x runs to my right.

    A position does not know its board, so whatever uses it on a board refuses discs that cannot lie there.
    """

    mine: tuple[Point, ...]
    theirs: tuple[Point, ...]

    def __init__(self, mine: Iterable[Sequence[float]] = (), theirs: Iterable[Sequence[float]] = ()) -> None:
        object.__setattr__(self, "mine", _points("mine", mine))
        object.__setattr__(self, "theirs", _points("theirs", theirs))
        check_count(self)

    @classmethod
    def parse(cls, text: str, board: BoardLike = DEFAULT_BOARD) -> "Position":
        """Read a position as players say it, such as `opp 15 @ 2:00; me 10 @ 6:30`, `open` or `hanger`."""
        text = instance("The position's text", text, str, "Give one such as 'opp 15 @ 2:00'.")
        board = as_board(board)
        return as_position(cls(*notation.read(text, board)), board)

    @property
    def discs(self) -> tuple[Point, ...]:
        """Mine, then theirs."""
        return self.mine + self.theirs

    def seen_from(self, seat: str) -> "Position":
        """Return the same discs as the opponent in that seat sees them: turned, and with the sides swapped."""
        seat = as_seat(seat)
        mine, theirs = ([seen_from(seat, disc) for disc in discs] for discs in (self.theirs, self.mine))
        return unchecked_position(mine, theirs)

    def __str__(self) -> str:
        return notation.write(self.mine, self.theirs)

    def plot(self, ax: "Axes | None" = None, *, board: BoardLike = DEFAULT_BOARD) -> "Axes":
        """Draw the board with these discs."""
        from crokistats.plots.board import plot_position

        board = as_board(board)
        return plot_position(as_position(self, board), board, ax)

    def _repr_png_(self) -> bytes:
        from crokistats.plots.board import position_png

        return position_png(self)


def unchecked_position(mine: Iterable[Point], theirs: Iterable[Point]) -> Position:
    """Return a position of any size. A shot into a full board can leave one disc more than a caller may give."""
    position = Position()
    vars(position).update(mine=_points("mine", mine), theirs=_points("theirs", theirs))
    return position


def _points(side: str, discs: Iterable[Sequence[float]]) -> tuple[Point, ...]:
    try:
        pairs = [(x, y) for x, y in discs]
    except (TypeError, ValueError):
        raise InputError(f"{side} is {quoted(discs)}. Give a list of (x, y) pairs, such as [(20, -60)].") from None
    return tuple(
        (
            number(f"The x of a disc in {side}", x, unit="mm"),
            number(f"The y of a disc in {side}", y, unit="mm"),
        )
        for x, y in pairs
    )


def check_count(position: Position) -> None:
    if len(position.discs) > MAX_DISCS:
        raise InputError(f"A position holds up to {MAX_DISCS} discs, not {len(position.discs)}. Remove some.")


def faults(position: Position, board: Board) -> Iterator[str]:
    """Each reason why these discs cannot lie on this board, with its remedy."""
    named = [
        (f"{owner} disc at {x:.4g},{y:.4g}", (x, y))
        for owner, discs in (("my", position.mine), ("their", position.theirs))
        for x, y in discs
    ]
    pegs, limit = board.pegs, board.ring_limits[-1]
    for name, point in named:
        if math.hypot(*point) >= limit:
            yield f"{name} is on or past the shooting line. Put it under {limit:.1f} mm from the centre."
        if math.hypot(*point) <= board.flat_radius:
            yield f"{name} lies flat in the hole. That is a 20: leave it out of the position."
        for peg in pegs:
            if (overlap := board.disc_radius + board.peg_radius - math.dist(point, peg)) > SLACK:
                yield f"{name} overlaps the {clock_text(peg)} peg by {overlap:.2g} mm. Move it clear."
    for (name, point), (other_name, other) in itertools.combinations(named, 2):
        if (overlap := 2 * board.disc_radius - math.dist(point, other)) > SLACK:
            yield f"{name} overlaps {other_name} by {overlap:.2g} mm. Move them apart."


def as_position(position: "Position | str", board: Board) -> Position:
    """The caller's `position` argument, or its text, if it can lie on this board."""
    if isinstance(position, str):
        return Position.parse(position, board)
    position = instance("position", position, Position, "Make one with Position.parse('opp 15 @ 2:00').")
    for fault in faults(position, board):
        raise InputError(f"Impossible position: {fault}")
    return position


def disc_points(disc: Point, board: Board) -> int:
    """What one resting disc scores."""
    return ring_points(*disc, *board.ring_limits)


def score(
    position: Position | str, twenties: tuple[int, int] = (0, 0), *, board: BoardLike = DEFAULT_BOARD
) -> tuple[int, int]:
    """The two totals, `(mine, theirs)`: the discs on the board plus the 20s."""
    board = as_board(board)
    position = as_position(position, board)
    on_board = [sum(disc_points(disc, board) for disc in discs) for discs in (position.mine, position.theirs)]
    mine, theirs = pair("twenties", twenties)
    return on_board[0] + TWENTY_POINTS * mine, on_board[1] + TWENTY_POINTS * theirs
