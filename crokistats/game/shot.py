"""A shot as three numbers."""

from dataclasses import dataclass

from crokistats.errors import InputError, instance, number
from crokistats.game.board import DEFAULT_BOARD, BoardLike, as_board, open_twenty_speed
from crokistats.game.position import Position, as_position
from crokistats.game.primitives import MAX_AIM, MAX_SPEED
from crokistats.game.rules import Rules

OPEN_TWENTY_HINT = f"An open 20 takes about {open_twenty_speed(DEFAULT_BOARD):.2f} m/s on the tournament board."


SHOT_COLUMNS = ["place", "aim", "speed"]


@dataclass(frozen=True)
class Shot:
    """Where the disc starts, where it is sent, and how hard.

    place: degrees along the shooting line from the middle of the quadrant, positive to the right.
    aim: degrees from the straight line to the hole, positive to the right.
    speed: metres per second.
    """

    place: float
    aim: float
    speed: float

    def __post_init__(self) -> None:
        object.__setattr__(self, "place", number("place", self.place, unit="degrees from the middle"))
        object.__setattr__(self, "aim", number("aim", self.aim, -MAX_AIM, MAX_AIM, "degrees"))
        object.__setattr__(self, "speed", number("speed", self.speed, 0, MAX_SPEED, "metres per second"))
        if self.speed == 0:
            raise InputError(f"speed is 0, so the disc is never shot. {OPEN_TWENTY_HINT}")

    def describe(self, position: Position | str = "open", *, board: BoardLike = DEFAULT_BOARD) -> str:
        """The shot as a player would say it: where to put the disc, what to aim at, and how hard."""
        from crokistats.words.shots import shot_words

        board = as_board(board)
        return shot_words(self.place, self.aim, self.speed, as_position(position, board), board)


def as_shot(shot: object) -> Shot:
    """The caller's `shot` argument, checked."""
    return instance("shot", shot, Shot, "Make one with Shot(place, aim, speed).")


def as_place(place: object, rules: Rules) -> float:
    """The caller's place on the shooting line, if the rules let a shot start there."""
    degrees = number("place", place, unit="degrees from the middle")
    if abs(degrees) > rules.max_place:
        raise InputError(
            f"place {degrees:g} is outside the quadrant. "
            f"Shoot from between {-rules.max_place:g} and {rules.max_place:g} degrees."
        )
    return degrees
