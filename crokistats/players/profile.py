"""A profile: a saved player with a summary of the fit that made it, and the board that it was fitted on."""

import dataclasses
import datetime as dt
from pathlib import Path
from typing import Any, NamedTuple

from crokistats import storage
from crokistats.errors import InputError, instance, number, one_of, whole_number
from crokistats.game.board import SLOW_BOARD, Board
from crokistats.game.sight import LANES
from crokistats.players.player import HIGHEST_RATE, LOWEST_RATE, Player
from crokistats.storage import File, FilePath

RATE = "open_twenty"  # the parameter that holds the open-20 rate
DATA, PRIOR = "data", "prior"  # what may have decided a parameter
DRILL, MATCH = "drill", "match"  # the contexts in which a player may shoot
_SAME_RATE = 0.01


class Fitted(NamedTuple):
    """A fitted parameter: its estimate, the ends of its 95% interval, and the `n` shots or rounds behind it."""

    estimate: float
    low: float
    high: float
    n: int


class Profile(NamedTuple):
    """A saved player, with what is known of their fit. One saved without a fit has no `rate`, and nothing `decided`.

    last_date: the latest date in the record, if it has any.
    decided: the open-20 rate, and the other parameters that data decided, each with its interval.
    rate: the open-20 rate, as recorded.
    board: the one that the record was made on. Format version 1 did not say.
    context, lane: those in which the player was fitted. Format version 1 did not give the lane.
    """

    player: Player
    name: str
    last_date: dt.date | None
    decided: dict[str, Fitted]
    rate: float | None = None
    board: Board | None = None
    context: str | None = None
    lane: str | None = None

    def on(self, board: Board) -> "Profile":
        """Return the profile with all its errors resized alike, so that it makes its recorded rate on `board`."""
        if self.is_for(board):
            return self
        from crokistats.players.scaling import factor_for_played_rate, scaled_parameter, with_errors_scaled

        factor = factor_for_played_rate(self.player, min(max(self.rate or 0, LOWEST_RATE), HIGHEST_RATE), board)
        decided = {
            name: Fitted._make([*(scaled_parameter(name, end, factor) for end in row[:3]), row.n])
            for name, row in self.decided.items()
        }
        return self._replace(player=with_errors_scaled(self.player, factor), decided=decided, board=board)

    def is_for(self, board: Board) -> bool:
        """Return whether the saved player serves on this board as it is, with no need to resize their errors.

        A fitted profile that names no board serves only on the slow board, and only if it makes its recorded rate
        there.
        """
        if self.rate is None or self.board is not None:
            return self.rate is None or self.board == board
        from crokistats.players.scaling import rate_as_played

        return board == SLOW_BOARD and abs(rate_as_played(self.player, board) - self.rate) < _SAME_RATE

    def moved_words(self, source: str) -> str:
        """Return the note that a command prints when it uses the profile on another board. `source` starts it."""
        fitted = "was fitted on another board" if self.board else "is an older profile, which names no board"
        return (
            f"{source} {fitted}. It keeps its recorded open-20 rate, {self.rate:.0%}, on the board in use: "
            "its errors are resized to give that. Fit the sheet again for a closer match."
        )


def save_profile(path: str | Path, player: Player, board: Board, summary: dict[str, Any], **beside: object) -> None:
    """Write a player's file with a `fit` entry, which holds the fit's `summary` and the board that it was made on."""
    storage.save(player, "player", path, fit=summary | {"board": dataclasses.asdict(board)}, **beside)


def load_profile(source: FilePath | File) -> Profile:
    """Return the profile in a file that `Player.save` or `save_profile` wrote."""
    stored = storage.read(source, "player")
    player, summary = stored.as_value(Player), stored.document.get("fit")
    if summary is None:
        return Profile(player, "", None, {})
    try:
        last, parameters = summary["last_date"] and dt.date.fromisoformat(summary["last_date"]), summary["parameters"]
        return Profile(
            player,
            instance("name", summary["name"], str, ""),
            last or None,
            {name: _fitted(row) for name, row in parameters.items() if name == RATE or row["decided_by"] == DATA},
            number(RATE, parameters[RATE]["estimate"], 0, 1),
            None if stored.version == 1 else Board(**summary["board"]),
            one_of("context", summary.get("context", DRILL), (DRILL, MATCH)),
            one_of("lane", summary["lane"], LANES) if "lane" in summary else None,
        )
    except (AttributeError, KeyError, TypeError, ValueError):
        raise InputError(
            f"{stored.path}: its 'fit' entry is damaged. Remove that entry, or fit the player again."
        ) from None


def _fitted(row: dict[str, Any]) -> Fitted:
    """Return one saved row of a fit's parameters as a `Fitted`, with its numbers checked."""
    estimate, low, high = (number(key, row[key], -100, 100) for key in Fitted._fields[:3])
    return Fitted(estimate, low, high, whole_number("n", row["n"], 0, 10**15))
