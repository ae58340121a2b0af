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
from crokistats.presentation import draw, draw_png

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True, init=False)
class Position:
    """The discs on the board, as I see them from my seat.

    The hole is the origin, I sit at -y, and x runs to my right. A position does not know its board,
    so whatever uses it on a board refuses discs that cannot lie there. `str` gives text that
    `parse` reads back.

    Args:
        mine, theirs: The centres `(x, y)` of each side's discs, in mm. There may be up to 24 in
            all.

    Example:
        >>> print(cs.Position(mine=[(0, -150)], theirs=[(20, -60)]))
        opp 20,-60; me 0,-150
    """

    mine: tuple[Point, ...]
    theirs: tuple[Point, ...]

    def __init__(
        self, mine: Iterable[Sequence[float]] = (), theirs: Iterable[Sequence[float]] = ()
    ) -> None:
        object.__setattr__(self, "mine", _points("mine", mine))
        object.__setattr__(self, "theirs", _points("theirs", theirs))
        check_count(self)

    @classmethod
    def parse(cls, text: str, board: BoardLike = DEFAULT_BOARD) -> "Position":
        """Return the position that text describes, if its discs can lie on the board.

        Args:
            text: Discs such as "opp 15 @ 2:00; me 10 @ 6:30", "opp 20,-60" (in mm, unless cm or in
                follows), "me behind peg 6:45" or "opp leaner @ 3:00", or a name from `positions()`,
                such as "open" or "hanger".
            board: A Board, "tournament", "slow" or the path of a saved board.

        Example:
            >>> cs.Position.parse("opp 10 @ 3:00; me 2,-6 cm")
            Position(mine=((20.0, -60.0),), theirs=((152.4, 0.0),))
        """
        text = instance("The position's text", text, str, "Give one such as 'opp 15 @ 2:00'.")
        board = as_board(board)
        return as_position(cls(*notation.read(text, board)), board)

    @property
    def discs(self) -> tuple[Point, ...]:
        """The centres of all the discs: mine, then theirs."""
        return self.mine + self.theirs

    def seen_from(self, seat: str) -> "Position":
        """Return the discs as the opponent in a seat sees them: turned, and with sides swapped.

        Args:
            seat: Where they sit: "9:00" (left), "12:00" (opposite), "3:00" (right) or "6:00"
                (mine).

        Example:
            >>> print(cs.Position.parse("me 20,-60").seen_from("12:00"))
            opp -20,60
        """
        seat = as_seat(seat)
        return unchecked_position(
            mine=[seen_from(seat, disc) for disc in self.theirs],
            theirs=[seen_from(seat, disc) for disc in self.mine],
        )

    def __str__(self) -> str:
        return notation.write(self.mine, self.theirs)

    def plot(self, ax: "Axes | None" = None, *, board: BoardLike = DEFAULT_BOARD) -> "Axes":
        """Draw the board with these discs, and return the axes.

        Args:
            ax: The matplotlib axes to draw on. By default, a new figure.
            board: A Board, "tournament", "slow" or the path of a saved board.
        """
        board = as_board(board)
        return draw(as_position(self, board), board, ax)

    def _repr_png_(self) -> bytes:
        return draw_png(self)


def unchecked_position(mine: Iterable[Point], theirs: Iterable[Point]) -> Position:
    """Return a position of any size.

    A shot into a full board can leave one disc more than a caller may give.
    """
    position = Position()
    vars(position).update(mine=_points("mine", mine), theirs=_points("theirs", theirs))
    return position


def _points(side: str, discs: Iterable[Sequence[float]]) -> tuple[Point, ...]:
    """Return one side's discs as pairs of floats, or raise InputError."""
    try:
        pairs = [(x, y) for x, y in discs]
    except (TypeError, ValueError):
        raise InputError(
            f"{side} is {quoted(discs)}. Give a list of (x, y) pairs, such as [(20, -60)]."
        ) from None
    return tuple(
        (
            number(f"The x of a disc in {side}", x, unit="mm"),
            number(f"The y of a disc in {side}", y, unit="mm"),
        )
        for x, y in pairs
    )


def check_count(position: Position) -> None:
    """Raise InputError if the position has more discs than a caller may give."""
    if len(position.discs) > MAX_DISCS:
        raise InputError(
            f"A position holds up to {MAX_DISCS} discs, not {len(position.discs)}. Remove some."
        )


def faults(position: Position, board: Board) -> Iterator[str]:
    """Yield each reason why these discs cannot lie on this board, with its remedy."""
    named = [
        (f"{owner} disc at {x:.4g},{y:.4g}", (x, y))
        for owner, discs in (("my", position.mine), ("their", position.theirs))
        for x, y in discs
    ]
    pegs = board.pegs
    five_limit = board.ring_limits[-1]
    for name, point in named:
        from_the_hole = math.hypot(*point)
        if from_the_hole >= five_limit:
            yield (
                f"{name} is on or past the shooting line. "
                f"Put it under {five_limit:.1f} mm from the centre."
            )
        if from_the_hole <= board.flat_radius:
            yield f"{name} lies flat in the hole. That is a 20: leave it out of the position."
        for peg in pegs:
            overlap = board.disc_radius + board.peg_radius - math.dist(point, peg)
            if overlap > SLACK:
                hour = clock_text(peg)
                yield f"{name} overlaps the {hour} peg by {overlap:.2g} mm. Move it clear."
    for (name, point), (other_name, other) in itertools.combinations(named, 2):
        overlap = 2 * board.disc_radius - math.dist(point, other)
        if overlap > SLACK:
            yield f"{name} overlaps {other_name} by {overlap:.2g} mm. Move them apart."


def as_position(position: "Position | str", board: Board) -> Position:
    """Return the position that a caller gave, whole or as text, if it can lie on this board."""
    if isinstance(position, str):
        return Position.parse(position, board)
    remedy = "Make one with Position.parse('opp 15 @ 2:00')."
    position = instance("position", position, Position, remedy)
    if fault := next(faults(position, board), None):
        raise InputError(f"Impossible position: {fault}")
    return position


def disc_points(disc: Point, board: Board) -> int:
    """Return what one resting disc scores: 15, 10, 5 or 0."""
    return ring_points(*disc, *board.ring_limits)


def score(
    position: Position | str,
    twenties: tuple[int, int] = (0, 0),
    *,
    board: BoardLike = DEFAULT_BOARD,
) -> tuple[int, int]:
    """Return the two totals, `(mine, theirs)`: the discs on the board plus the 20s.

    A disc that touches a line scores the lower value.

    Args:
        position: The discs on the board: a Position, or text such as "opp 15 @ 2:00".
        twenties: The 20s so far, `(mine, theirs)`.
        board: A Board, "tournament", "slow" or the path of a saved board.

    Example:
        >>> cs.score("me 15 @ 2:00; me 5 @ 6:00; opp 10 @ 9:00", twenties=(0, 1))
        (20, 30)
    """
    board = as_board(board)
    return totals(as_position(position, board), pair("twenties", twenties), board)


def totals(position: Position, twenties: tuple[int, int], board: Board) -> tuple[int, int]:
    """Return the `score` of values that are already checked."""
    my_twenties, their_twenties = twenties
    return _total(position.mine, my_twenties, board), _total(position.theirs, their_twenties, board)


def _total(discs: Iterable[Point], twenties: int, board: Board) -> int:
    """Return one side's total, from its discs on the board and its count of 20s."""
    return sum(disc_points(disc, board) for disc in discs) + TWENTY_POINTS * twenties
