"""The text form of a position, `opp 15 @ 2:00; me 20,-60`, and the named positions of `named.toml`."""

import functools
import re
import tomllib
import unicodedata
from importlib import resources
from typing import NamedTuple

from crokistats.errors import InputError, did_you_mean, number, quoted
from crokistats.game.board import Board
from crokistats.game.clock import clock_text, point_at, read_clock
from crokistats.game.primitives import PEG_HOURS, Point

_MINE = ("me", "my", "mine")
_THEIRS = ("opp", "opponent", "them", "their", "theirs")
_MM_PER_UNIT = {"": 1.0, "mm": 1.0, "cm": 10.0, "in": 25.4, "inch": 25.4, "inches": 25.4, '"': 25.4}
_LEANER_DEPTH = 0.65  # of the tipping radius: about where the 3D model leaves a leaner
_LONGEST_PART = 200  # characters; also keeps the patterns below quick

_NUMBER = r"([+-]?(?:(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]+)?|nan|inf))"
_UNIT = r'([a-z"]*)'
_AT = r" ?(?:@|at) ?"
_COORDINATES = re.compile(rf"(?:{_AT})?\(? ?{_NUMBER} ?{_UNIT} ?, ?{_NUMBER} ?\)? ?{_UNIT} ?\)?")
_RING = re.compile(rf"([0-9]+){_AT}(.+)")
_BEHIND_PEG = re.compile(rf"behind (?:the )?peg(?:{_AT}| )(.+)")
_BETWEEN_DISCS = re.compile(rf"[;\r\n]|(?:,? and |, ?)(?=(?:{'|'.join(_MINE + _THEIRS)}) )")
_LEANER = re.compile(rf"leaner{_AT}(.+)")


def read(text: str, board: Board) -> tuple[list[Point], list[Point]]:
    """Return my discs and theirs from a position's text. Whether they can lie there is not checked."""
    plain = re.sub("[−–—]", "-", unicodedata.normalize("NFKC", text)).lower().replace("\ufeff", "")
    parts = [" ".join(part.split()) for part in _BETWEEN_DISCS.split(plain) if part.strip()]
    if not parts:
        raise InputError("The position is empty. Type 'open' for a board with no discs.")
    mine: list[Point] = []
    theirs: list[Point] = []
    for part in parts:
        side, _, where = part.partition(" ")
        name = re.sub("[ _]", "-", re.sub("['’]", "", part))
        if name in named_positions():
            more_mine, more_theirs = _read_named(name, board)
            mine += more_mine
            theirs += more_theirs
        elif side in _MINE + _THEIRS:
            try:
                (mine if side in _MINE else theirs).append(_read_point(where, board))
            except InputError as error:
                raise InputError(f"In the position, {quoted(part)}: {error}") from None
        else:
            raise InputError(
                f"Cannot read {quoted(part)} as a position.{did_you_mean(name, named_positions())} "
                "Start each disc with 'me' or 'opp', as in 'opp 15 @ 2:00', or give a named position."
            )
    return mine, theirs


def write(mine: tuple[Point, ...], theirs: tuple[Point, ...]) -> str:
    """Return text that `read` turns back into exactly these discs, on any board."""
    parts = [
        f"{side} {','.join(repr(value).removesuffix('.0') for value in point)}"
        for side, discs in (("opp", theirs), ("me", mine))
        for point in discs
    ]
    return "; ".join(parts) or "open"


def _read_named(name: str, board: Board) -> tuple[list[Point], list[Point]]:
    discs = named_positions()[name].discs
    return read(discs, board) if discs else ([], [])


def _read_point(where: str, board: Board) -> Point:
    """Return a disc's centre from the text after its owner, such as `15 @ 2:00` or `20,-60`."""
    if len(where) <= _LONGEST_PART:
        if match := _COORDINATES.fullmatch(where):
            return _length("x", match[1], match[2] or match[4]), _length("y", match[3], match[4] or match[2])
        if match := _RING.fullmatch(where):
            return point_at(read_clock(match[2]), _ring_middle(int(match[1]), board))
        if match := _BEHIND_PEG.fullmatch(where):
            return _behind_peg(match[1], board)
        if match := _LEANER.fullmatch(where):
            return point_at(read_clock(match[1]), round(_LEANER_DEPTH * board.tipping_radius, 1))
    raise InputError(
        "cannot tell where the disc is. Say '15 @ 2:00', '20,-60', 'behind peg 11:15' or 'leaner @ 3:00', "
        "with ';' between discs."
    )


def _length(name: str, digits: str, unit: str) -> float:
    """Return a coordinate in mm, from its digits and its unit as typed."""
    if unit not in _MM_PER_UNIT:
        raise InputError(f"unknown unit {quoted(unit)}. Use mm, cm or in.")
    return number(name, float(digits)) * _MM_PER_UNIT[unit]


def _ring_middle(ring: int, board: Board) -> float:
    """Return the distance in mm from the hole to the middle of the 15, the 10 or the 5."""
    edges = {
        15: (board.hole_radius, board.fifteen_radius),
        10: (board.fifteen_radius, board.ten_radius),
        5: (board.ten_radius, board.shooting_radius),
    }
    if ring not in edges:
        raise InputError(f"there is no {ring} ring to rest in. Use 15, 10 or 5.")
    return round(sum(edges[ring]) / 2, 1)


def _behind_peg(direction: str, board: Board) -> Point:
    """Return the centre of a disc 1 mm clear of the peg in this clock direction, on the side away from the hole."""
    hours = read_clock(direction)
    if hours not in PEG_HOURS:
        raise InputError(f"there is no peg at {direction}. Use {', '.join(map(clock_text, board.pegs))}.")
    return point_at(hours, board.fifteen_radius + board.peg_radius + board.disc_radius + 1)


class NamedPosition(NamedTuple):
    """An entry of `named.toml`: a position's text, and a line on what it teaches."""

    discs: str  # in the notation; empty for the open board
    teaches: str


@functools.cache
def named_positions() -> dict[str, NamedPosition]:
    """Return the entries of `named.toml`, by name."""
    text = resources.files("crokistats.game").joinpath("named.toml").read_text(encoding="utf-8")
    return {name: NamedPosition(**entry) for name, entry in tomllib.loads(text).items()}


def positions() -> dict[str, str]:
    """Return the names of the built-in positions, each with a line on what it teaches.

    `Position.parse` knows these names, and so does every function that takes a position.

    Example:
        >>> cs.positions()["open"]
        'The open 20: line and weight, with nothing in the way.'
        >>> "hogans-alley" in cs.positions()
        True
    """
    return {name: entry.teaches for name, entry in named_positions().items()}
