"""The four seats, and a position as it looks from another one."""

from crokistats.errors import InputError, quoted
from crokistats.game.clock import Point, point_at, read_clock
from crokistats.game.position import Position
from crokistats.game.rules import Rules

_SEATS = {"6:00": "mine", "9:00": "left", "12:00": "opposite", "3:00": "right"}


def as_seat(seat: object, rules: Rules) -> str:
    """The caller's seat as a clock direction; None is the next shooter's."""
    if seat is None:
        return rules.opposing_seats[0]
    for clock, word in _SEATS.items():
        if str(seat).strip().lower() in (clock, word, clock.removesuffix(":00")):
            return clock
    known = ", ".join(f"{clock} ({word})" for clock, word in _SEATS.items())
    raise InputError(f"Unknown seat {quoted(seat)}. Use {known}.")


def turned(seat_x: float, seat_y: float, x: float, y: float) -> Point:
    """A point as seen from the seat in the direction of a unit vector. Self-play compiles this very function."""
    return y * seat_x - x * seat_y, -(x * seat_x + y * seat_y)


def seen_from(seat: str, point: Point) -> Point:
    """A point of my view, in the coordinates of the player in that seat."""
    return turned(*point_at(read_clock(seat), 1), *point)


def opponents_view(position: Position, seat: str) -> Position:
    """The position for the opponent in that seat: turned, and with the sides swapped."""
    return Position(
        mine=[seen_from(seat, disc) for disc in position.theirs],
        theirs=[seen_from(seat, disc) for disc in position.mine],
    )
