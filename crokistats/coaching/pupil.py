"""The player whom a report is for, and how much is known of them."""

import dataclasses
import functools
import math
import os
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from crokistats.engine.layout import Floats
from crokistats.errors import InputError, quoted
from crokistats.fitting.player import findings
from crokistats.fitting.player.findings import Lean
from crokistats.fitting.player.fit import Fit, fit
from crokistats.fitting.player.sources import PlayerRecords, RecordSource, as_record
from crokistats.game.board import Board
from crokistats.players.player import TYPICAL, Player
from crokistats.players.profile import RATE, Fitted, Profile, load_profile
from crokistats.players.scaling import rate_as_played, resized
from crokistats.records.kinds import holds_profile
from crokistats.text import LONGEST_NAME, as_name
from crokistats.words.fits import rate_in

_LOPSIDED = 1.25  # times the typical ratio of aim's error to weight's


@dataclass(frozen=True, eq=False)
class Pupil:
    """Without a `fit`, the player is taken as given. A `profile` may still say what an earlier fit found."""

    name: str
    player: Player
    fit: Fit | None
    board: Board
    profile: Profile | None = None
    note: str = ""  # on a profile that was moved to this board

    @property
    def rate(self) -> float:
        return self.open_twenty.estimate

    @functools.cached_property
    def open_twenty(self) -> Fitted:
        return self.measured(RATE)

    @property
    def counted(self) -> str:
        """What the open 20's `n` counts."""
        if self.fit:
            return "rounds" if self.fit._posterior.skill else "shots"
        return "shots or rounds"  # a profile does not say

    def measured(self, parameter: str) -> Fitted:
        """What is merely given has an interval of no width."""
        if self.fit:
            return Fitted(*rate_in(self.fit, parameter))
        if self.profile and parameter in self.profile.decided:
            return self.profile.decided[parameter]
        given = rate_as_played(self.player, self.board) if parameter == RATE else getattr(self.player, parameter)
        return Fitted(given, given, given, 0)

    def knows(self, parameter: str) -> bool:
        """Whether it is the player's own, and not an assumption. A level or a rate has only assumptions."""
        if self.fit:
            return self.fit._posterior.is_decided(parameter)
        if self.profile and self.profile.decided:
            return parameter in self.profile.decided
        return not _is_typical(self.player)

    @property
    def weaker_half(self) -> str:
        if self.fit:
            return findings.weaker_half(self.fit._posterior)
        if not self.knows("aim_sd"):
            return findings.UNKNOWN
        aim, weight = self.player.aim_sd / TYPICAL.aim_sd, self.player.speed_sd / TYPICAL.speed_sd
        return (
            findings.AIM if aim > _LOPSIDED * weight else findings.WEIGHT if weight > _LOPSIDED * aim else findings.EVEN
        )

    @property
    def leans(self) -> list[Lean]:
        if self.fit:
            return findings.leans(self.fit._posterior)
        sizes = {name: self.measured(name) for name in findings.LEAN_WAYS if self.knows(name)}
        return [Lean(name, *size[:3]) for name, size in sizes.items() if size.low * size.high > 0]

    @functools.cached_property
    def straight(self) -> Player:
        """The player without their leans. Shots are shown for this one, so that they are drawn as they should run."""
        return dataclasses.replace(self.player, aim_bias=0, speed_bias=0)

    def draws(self, count: int) -> tuple[list[Player], Floats]:
        """Players who could be this one, and their open-20 rates."""
        if self.fit is None:
            return [self.player] * count, np.full(count, self.rate)
        return self.fit.draws(count), self.fit._posterior.rates()[:count]


def as_pupil(player: Player | Fit | RecordSource | PlayerRecords, name: str | None, board: Board, seed: int) -> Pupil:
    """From the caller's arguments. `name` picks the rows of a sheet that names players, and otherwise is the title."""
    if name is not None and (not isinstance(name, str) or len(name) > LONGEST_NAME):
        raise InputError(f"name is {quoted(name)}. Give text of up to {LONGEST_NAME} characters.")
    if isinstance(player, str | os.PathLike) and holds_profile(player):
        saved = load_profile(os.fspath(player))
        profile, note = saved.on(board), "" if saved.is_for(board) else saved.moved_words(as_name(Path(player).name))
        return Pupil(as_name(name or profile.name), profile.player, None, board, profile, note)
    if isinstance(player, Player):
        return Pupil(as_name(name), player, None, board)
    if isinstance(player, str | os.PathLike | pd.DataFrame | PlayerRecords):
        record = as_record(player)
        player = fit(record, None if record.players == [""] else name, board=board, seed=seed)
        name = player.name or name
    if not isinstance(player, Fit):
        raise InputError(f"player is {quoted(player)}. Give a Player, a fit, or the path of a sheet.")
    return Pupil(as_name(name or player.name), player.player, player, board)


def _is_typical(player: Player) -> bool:
    scaled = dataclasses.asdict(resized(TYPICAL, player.aim_sd / TYPICAL.aim_sd))
    return all(math.isclose(getattr(player, name), value, rel_tol=0.01) for name, value in scaled.items())
