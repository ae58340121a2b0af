"""A player and a board as short text, so that a link gives the same answer on any phone.

A link comes from anybody, so all of it is checked. Links are kept and passed on: a notation may be
added under a new letter, but never changed.

    r0.6         a typical player who makes 60% of open 20s
    r0.6_42_50   the same, with 42 of 50 in the takeout drill
    e...         an exact player: `Player`'s fields as float32, in base 64
    f... F...    a fitted player: those, and then `NormalHands`. F has a measured firm aim
"""

import base64
import re
import struct
from dataclasses import astuple, fields

from crokistats.errors import InputError
from crokistats.game.board import DEFAULT_BOARD, Board
from crokistats.players.hands_with_rates import HandsWithRates
from crokistats.players.normal_hands import NormalHands
from crokistats.players.player import Player, known_in_part, possible_hands, typical_player
from crokistats.players.rates import Rate, Rates, as_open_twenty_rate

_RATES = re.compile(r"r(0\.[0-9]{1,20})(?:_([0-9]{1,4})_([1-9][0-9]{0,3}))?")
_PACKED = re.compile(r"([efF])([\w-]+)", re.ASCII)
_PLAYER = struct.Struct(f"<{len(fields(Player))}f")
_DIGITS = 5  # as `player_at` rounds a fitted player
_DEFAULT_BOARD = "default"
_DAMAGED = "The link's {} is damaged. Ask for the link again, or choose another."


def player_notation(player: Player, board: Board) -> str:
    """Return the text for a player on a board, with their doubt."""
    possible = possible_hands(player)
    if isinstance(possible, HandsWithRates):
        open_twenties, takeouts = possible.rates
        notation = f"r{open_twenties.share}"
        if takeouts and takeouts.tries:
            notation += f"_{round(takeouts.share * takeouts.tries)}_{takeouts.tries}"
        return notation
    packed = _PLAYER.pack(*astuple(player))
    letter = "e"
    if possible:
        packed += NormalHands.of(possible, board).packed
        letter = "F" if possible.is_firm_aim_measured else "f"
    return letter + base64.urlsafe_b64encode(packed).decode().rstrip("=")


def player_in(notation: str, board: Board) -> Player:
    """Return the player of some text from `player_notation`, or raise InputError."""
    if rates := _RATES.fullmatch(notation):
        return typical_player(_rates_in(rates), board)
    try:
        return _unpacked(notation, board)
    except (ValueError, struct.error):
        raise InputError(_DAMAGED.format("player")) from None


def _rates_in(match: re.Match[str]) -> Rates:
    share, made, tries = match.groups()
    takeouts = Rate(int(made) / int(tries), int(tries)) if tries else None
    if takeouts and takeouts.share > 1:
        raise InputError(_DAMAGED.format("player"))
    return Rates(Rate(as_open_twenty_rate(float(share))), takeouts)


def _unpacked(notation: str, board: Board) -> Player:
    match = _PACKED.fullmatch(notation)
    if not match:
        raise ValueError("It is no notation of a player.")
    letter, text = match.groups()
    packed = base64.urlsafe_b64decode(f"{text}==")
    values = zip(fields(Player), _PLAYER.unpack(packed[: _PLAYER.size]), strict=True)
    player = Player(**{field.name: round(value, _DIGITS) for field, value in values})
    if letter == "e":
        return player
    return known_in_part(player, NormalHands(packed[_PLAYER.size :], board, letter == "F"))


def board_notation(board: Board) -> str | None:
    """Return a board's fields in order, with a blank for each usual one. The default has none."""
    pairs = zip(astuple(board), astuple(DEFAULT_BOARD), strict=True)
    parts = ["" if value == usual else repr(value) for value, usual in pairs]
    return "_".join(parts).rstrip("_") or None


def board_in(notation: str) -> Board:
    """Return the board of some text from `board_notation`, or of `default`, or raise InputError."""
    if notation == _DEFAULT_BOARD:
        return DEFAULT_BOARD
    names = [field.name for field in fields(Board)]
    try:
        parts = enumerate(notation.split("_"))
        return Board(**{names[index]: float(part) for index, part in parts if part})
    except (ValueError, IndexError):
        raise InputError(_DAMAGED.format("board")) from None
