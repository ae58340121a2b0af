"""What each cell of a record of shots says. A cell that cannot be read raises CellError."""

import re

from crokistats.errors import InputError, messages_of
from crokistats.game import notation
from crokistats.game.board import Board
from crokistats.game.goal_notation import MalformedGoal, Quantity, UnknownGoal, parse_goal
from crokistats.game.goals import Goal
from crokistats.game.recorded_round import SEAT_NAMES
from crokistats.game.shot import Shot
from crokistats.game.spots import Spot
from crokistats.records.sheets.cells import Cell, CellError, decimal, text
from crokistats.records.shots.plan_names import goal_named
from crokistats.records.vocabulary import is_word_for

MOST_NUMBER = 999_999_999  # A study numbers up to so many rounds.

Spots = tuple[list[Spot], list[Spot]]  # where my discs are, and where theirs are
RecordedPlan = Shot | Goal | Quantity

_LONGEST_SHOT = 200  # characters
_WORD_BEFORE_A_NUMBER = re.compile(r"^[^\W\d_]{0,12}[ .#]*")
_UNITS_AND_LABELS = re.compile(r"(?i)°|º|\bdeg(rees?)?\b|m/s|\b(place|aim|speed)\b[ =:]*")
_IN_BRACKETS = re.compile(r"(?i)^(?:shot)?\(([^()]*)\)$")
# What may stand between a shot's numbers. A bare comma is tried late, as it may be a decimal mark.
_SEPARATORS = (r"\s*[;/]\s*", r",\s+", r"\s*,\s*", r"\s+")


def shooter(cell: Cell) -> str:
    """Return the name of the seat that a cell names."""
    for name in SEAT_NAMES:
        if is_word_for(text(cell), name):
            return name
    raise CellError("Write me or them, or in doubles me, left, partner or right.")


def count(cell: Cell) -> int:
    """Return a cell's count of 20s."""
    return _whole_number(cell, "Give the round's count after the shot, as a whole number.")


def round_number(cell: Cell) -> int:
    """Return the number of a round, from text such as `3` or `Round 3`."""
    return _whole_number(_WORD_BEFORE_A_NUMBER.sub("", text(cell)), "Give the round's number.")


def shot_number(cell: Cell) -> int:
    """Return a shot's place in its round."""
    return _whole_number(cell, "Give the shot's number in its round, from 1.", least=1)


def discs_left(cell: Cell) -> int:
    """Return how many discs the shooter's side had left."""
    return _whole_number(cell, "Give the side's discs left, with the one in hand.", least=1)


def _whole_number(cell: Cell, remedy: str, least: int = 0) -> int:
    value = decimal(cell)
    if value is None or not value.is_integer() or not least <= value <= MOST_NUMBER:
        raise CellError(remedy)
    return int(value)


def spots(cell: Cell, board: Board) -> Spots:
    """Return where a position's text puts the discs."""
    try:
        return notation.read_spots(text(cell), board)
    except InputError as error:
        raise CellError(messages_of(error)[0]) from None


def measure(cell: Cell) -> float:
    """Return a place, an aim or a speed, which may have its unit after it."""
    value = decimal(_UNITS_AND_LABELS.sub("", text(cell)))
    if value is None:
        raise CellError("Give a number: degrees for the place and the aim, and m/s for the speed.")
    return value


def plan(cell: Cell) -> RecordedPlan:
    """Return what was meant: a shot from its three numbers, or a goal by its name or its text."""
    typed = text(cell)
    try:
        return _shot_in(typed) or goal_named(typed) or parse_goal(typed)
    except InputError as error:
        fault = messages_of(error)[0]
    if isinstance(fault, UnknownGoal | MalformedGoal):
        raise CellError(
            "Write a goal such as 'twenty' or 'takeout and hide', or a shot's place, aim and speed."
        )
    raise CellError(fault)


def _shot_in(typed: str) -> Shot | None:
    """Return the shot in text such as `-12, 4.5, 1.2`, or None if that is not three numbers."""
    bare = _UNITS_AND_LABELS.sub("", typed[:_LONGEST_SHOT]).strip()
    bare = _IN_BRACKETS.sub(r"\1", bare)
    for separator in _SEPARATORS:
        parts = re.split(separator, bare)
        numbers = [number for part in parts if (number := decimal(part)) is not None]
        if len(numbers) == len(parts) == 3:
            return Shot(*numbers)
    return None
